"""Rewrites the firmware's source so that it takes less of a board's heap, before it is compiled.

So that the source can go on having small files and names that explain themselves, this

- replaces each `const` with its value, in the modules that import it too,
- drops what is only there for the type checker and for CPython,
- joins modules that are always loaded together (merge.py),
- gives most names one of a few short ones (short_names.py),
- keeps passing modules' short strings from becoming names (short_strings.py), and
- sets apart the methods that the search can do without (spare_methods.py).

Except in joined modules, statements keep their line numbers. docs/memory.md gives the reasons.
"""

import ast
import posixpath
from collections.abc import Collection
from typing import Any

from wordle32_host.board.deploy.merge import Groups, merge
from wordle32_host.board.deploy.short_names import shorten_names
from wordle32_host.board.deploy.short_strings import gather_short_strings, strings_in
from wordle32_host.board.deploy.spare_methods import Spare, find_spare_methods, move_methods


def shrink(
    sources: dict[str, str],
    groups: Groups | None = None,
    passing: Collection[str] = (),
    spare: Spare | None = None,
) -> dict[str, str]:
    """`sources` is a whole program, by POSIX path, since one module may use another's names.

    `passing` are the modules that a board drops again.
    """
    groups = groups or {}
    trees = {path: ast.parse(source) for path, source in sources.items()}
    constants = {path: _constants(tree) for path, tree in trees.items()}
    nodes = (node for tree in trees.values() for node in ast.walk(tree))
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    for path, tree in trees.items():
        _InlineConstants(_known_constants(path, tree, constants), attributes).visit(tree)
        _DropScaffolding().visit(tree)
    merge(trees, groups)
    moved = find_spare_methods(trees, spare) if spare else []
    shorten_names(trees)
    lasting = {text for home in groups for text in strings_in(trees[home])}
    for path in passing:
        gather_short_strings(trees[path], lasting)
    if spare:
        move_methods(trees, spare, moved)
    return {path: _unparse_on_the_same_lines(tree) for path, tree in trees.items()}


def _constants(tree: ast.Module) -> dict[str, Any]:
    """A module's `NAME = const(...)` values. The compiler, too, folds these from earlier ones."""
    values: dict[str, Any] = {}
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [expression])):
                values[name] = eval(ast.unparse(expression), {"__builtins__": {}}, values)
    return values


def _known_constants(
    path: str, tree: ast.Module, constants: dict[str, dict[str, Any]]
) -> dict[str, Any]:
    """A module's own constants and those it imports, which it then no longer imports."""
    values = dict(constants[path])
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level and node.module:
            folder = posixpath.join(path, *[".."] * node.level, *node.module.split("."))
            module = posixpath.normpath(folder)
            known = constants.get(module + ".py") or constants.get(module + "/__init__.py", {})
            for alias in [alias for alias in node.names if alias.name in known]:
                values[alias.asname or alias.name] = known[alias.name]
                node.names.remove(alias)
    return values


class _InlineConstants(ast.NodeTransformer):
    def __init__(self, values: dict[str, Any], attributes: set[str]) -> None:
        self._values, self._attributes = values, attributes

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"))):
                node.value = ast.Constant(self._values[name])
                return node if name in self._attributes else None  # as in module.NAME
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if isinstance(node.ctx, ast.Load) and node.id in self._values:
            # Parsed, since a negative number is an operation and may need brackets.
            return ast.parse(repr(self._values[node.id]), mode="eval").body
        return node


class _DropScaffolding(ast.NodeTransformer):
    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        needed = node.names and node.module not in ("__future__", "compat")
        return node if needed else ast.copy_location(ast.Pass(), node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        is_docstring = isinstance(node.value, ast.Constant)
        return ast.copy_location(ast.Pass(), node) if is_docstring else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST:
        if isinstance(node.test, ast.Constant) and not node.test.value and not node.orelse:
            return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """Spell an f-string as MicroPython does: ast.unparse may quote it in ways that it lacks."""
        values: list[ast.expr] = []
        method = ast.Attribute(ast.Constant(self._template(node, values)), "format", ast.Load())
        return ast.Call(method, values, [])

    def _template(self, node: ast.expr, values: list[ast.expr]) -> str:
        if isinstance(node, ast.JoinedStr):
            return "".join(self._template(part, values) for part in node.values)
        if isinstance(node, ast.FormattedValue):
            values.append(self.visit(node.value))
            conversion = "" if node.conversion < 0 else "!" + chr(node.conversion)
            spec = ":" + self._template(node.format_spec, values) if node.format_spec else ""
            return "{" + conversion + spec + "}"
        return str(ast.literal_eval(node)).replace("{", "{{").replace("}", "}}")


def _unparse_on_the_same_lines(tree: ast.Module) -> str:
    """Unparsing puts each statement on one line, so blank lines can move it back to its own."""
    lines = [line for line in ast.unparse(tree).split("\n") if line]
    statements = zip(_statements(ast.parse("\n".join(lines))), _statements(tree), strict=True)
    wanted = {new.lineno: old.lineno for new, old in statements}
    placed: list[str] = []
    for number, line in enumerate(lines, 1):
        placed += [""] * (wanted.get(number, 0) - len(placed) - 1) + [line]
    return "\n".join(placed) + "\n"


def _statements(tree: ast.Module) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
