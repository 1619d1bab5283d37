"""Joins modules that are always loaded together, since each costs a board half a kilobyte."""

import ast
import posixpath
from collections.abc import Mapping, Sequence

Groups = Mapping[str, Sequence[str]]


def merge(trees: dict[str, ast.Module], groups: Groups) -> None:
    """Each group is modules in import order, under the path that they then share.

    `trees` is a whole package, by POSIX path.
    """
    homes = {member: home for home, members in groups.items() for member in members}
    for path, tree in trees.items():
        _Redirect(path, homes).visit(tree)
    for home, members in groups.items():
        body = [statement for member in members for statement in trees.pop(member).body]
        _check_names(home, body)
        trees[home] = ast.Module(body, [])


def _module_of(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__")


class _Redirect(ast.NodeTransformer):
    """Points one module's relative imports at where it, and what it imports, will end up."""

    def __init__(self, path: str, homes: dict[str, str]) -> None:
        self._path, self._homes = path, homes

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        if not node.level:
            return node
        steps = [".."] * node.level + (node.module or "").split(".")
        source = posixpath.normpath(posixpath.join(self._path, *steps))
        for alias in node.names:
            if f"{source}/{alias.name}.py" in self._homes:
                raise ValueError(f"{self._path} must import names from {alias.name}, not all of it")
        source = _module_of(self._homes.get(source + ".py", source))
        home = self._homes.get(self._path, self._path)
        if node.module and source == _module_of(home):
            return ast.copy_location(ast.Pass(), node)
        steps = posixpath.relpath(source, posixpath.dirname(home)).split("/")
        node.level = 1 + steps.count("..")
        node.module = ".".join(step for step in steps if step.strip(".")) or None
        return node


def _check_names(home: str, body: list[ast.stmt]) -> None:
    names = set()
    for statement in body:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                if name in names:
                    raise ValueError(f"{name} is defined twice among the modules joined in {home}")
                names.add(name)
