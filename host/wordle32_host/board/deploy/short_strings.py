"""Keeps a module's short strings from outliving it.

MicroPython's compiler makes a name of every string of up to ten bytes, and a board keeps names for
ever. Strings in a constant tuple are ordinary objects, which go when their module is dropped.
"""

import ast

_LONGEST_NAME = 10
_TUPLE = "__doc__"  # a name that is in ROM, and that no module uses


def gather_short_strings(tree: ast.Module, names: set[str]) -> None:
    """Move the short strings into one tuple, except those that the board has as `names` anyway."""
    gatherer = _Gatherer(names)
    gatherer.visit(tree)
    if gatherer.strings:
        # In place of the docstring, so that no line moves.
        start = 1 if isinstance(tree.body[0], ast.Pass) else 0
        tree.body[:start] = ast.parse(f"{_TUPLE} = {tuple(gatherer.strings)!r}").body


def strings_in(tree: ast.Module) -> set[str]:
    values = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {value for value in values if isinstance(value, str)}


class _Gatherer(ast.NodeTransformer):
    def __init__(self, names: set[str]) -> None:
        self._names = names
        self.strings: list[str] = []

    def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
        is_constant = all(isinstance(item, ast.Constant) for item in node.elts)
        return node if is_constant else self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        text = node.value
        if not isinstance(text, str) or len(text.encode()) > _LONGEST_NAME or text in self._names:
            return node
        if text not in self.strings:
            self.strings.append(text)
        return ast.parse(f"{_TUPLE}[{self.strings.index(text)}]", mode="eval").body
