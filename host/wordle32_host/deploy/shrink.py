"""Rewrites the firmware's source so that it takes less of a board's heap, before it is compiled.

MicroPython keeps every distinct name for ever, at about 24 bytes each, the names of parameters
included. So that the source can go on using names that explain themselves, this pass

- gives private names and positional parameters a few short names, shared by all modules,
- replaces each `const` with its value, in the modules that import it too, and
- drops what is only there for the type checker and for CPython.

Public functions, classes and attributes keep their names, and statements keep their line numbers,
so the REPL and tracebacks still match the source.
"""

import ast
import posixpath
from collections.abc import Iterable, Iterator
from typing import Any

_Function = ast.FunctionDef | ast.Lambda


def shrink(sources: dict[str, str]) -> dict[str, str]:
    """`sources` is a whole program, by POSIX path, since one module may use another's names."""
    trees = {path: ast.parse(source) for path, source in sources.items()}
    shared = _shared_names(trees.values())
    constants = {path: _constants(tree) for path, tree in trees.items()}
    shrunk = {}
    for path, tree in trees.items():
        _inline_constants(path, tree, constants, shared)
        _DropScaffolding().visit(tree)
        _shorten_parameters(tree, shared)
        _shorten_private_names(tree, shared)
        shrunk[path] = _unparse_on_the_same_lines(tree)
    return shrunk


def _shared_names(trees: Iterable[ast.Module]) -> set[str]:
    """Names that may be reached from outside the module or function that defines them."""
    names: set[str] = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.keyword) and node.arg:
            names.add(node.arg)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            names.add(node.value)  # for getattr()
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") != "self":
            names.add(node.attr)
        elif isinstance(node, ast.alias) and _is_private(node.name):
            names.add(node.name)
        elif isinstance(node, ast.ClassDef) and node.bases:
            names.update(name for name in _members(node) if _is_private(name))
    return names


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("_")


def _members(definition: ast.ClassDef) -> Iterator[str]:
    for node in ast.walk(definition):
        if isinstance(node, ast.Attribute):
            yield node.attr
    for statement in definition.body:
        yield from _defined_by(statement)


def _defined_by(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name
    elif isinstance(statement, ast.Assign | ast.AnnAssign):
        for node in ast.walk(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id


def _constants(tree: ast.Module) -> dict[str, Any]:
    """A module's `NAME = const(...)` values. The compiler, too, folds these from earlier ones."""
    values: dict[str, Any] = {}
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [expression])):
                values[name] = eval(ast.unparse(expression), {"__builtins__": {}}, values)
    return values


def _inline_constants(
    path: str, tree: ast.Module, constants: dict[str, dict[str, Any]], shared: set[str]
) -> None:
    values = dict(constants[path])
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level and node.module:
            folder = posixpath.join(path, *[".."] * node.level, *node.module.split("."))
            module = posixpath.normpath(folder)
            known = constants.get(module + ".py") or constants.get(module + "/__init__.py", {})
            for alias in [alias for alias in node.names if alias.name in known]:
                values[alias.asname or alias.name] = known[alias.name]
                node.names.remove(alias)
    _InlineConstants(values, shared).visit(tree)


class _InlineConstants(ast.NodeTransformer):
    def __init__(self, values: dict[str, Any], shared: set[str]) -> None:
        self._values, self._shared = values, shared

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"))):
                node.value = ast.Constant(self._values[name])
                return node if name in self._shared else None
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


def _shorten_parameters(tree: ast.Module, shared: set[str]) -> None:
    # Outer functions come first, and rename the inner ones' uses as well.
    for function in [node for node in ast.walk(tree) if isinstance(node, _Function)]:
        body = function.body if isinstance(function.body, list) else [function.body]
        nodes = [node for statement in body for node in ast.walk(statement)]
        taken = {node.id for node in nodes if isinstance(node, ast.Name)}
        taken |= {parameter.arg for parameter in function.args.args}
        free = (name for name in map("_p{}".format, range(100)) if name not in taken)
        rebound = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
        names = {
            parameter.arg: next(free)
            for parameter in function.args.args
            if parameter.arg != "self"
            and parameter.arg not in shared
            and parameter.arg not in rebound
        }
        _rename([*function.args.args, *nodes], names, attributes=False)


def _shorten_private_names(tree: ast.Module, shared: set[str]) -> None:
    defined = [name for statement in tree.body for name in _defined_by(statement)]
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            defined += _members(node)
    private = dict.fromkeys(name for name in defined if _is_private(name) and name not in shared)
    _rename(ast.walk(tree), {name: f"_{n}" for n, name in enumerate(private)}, attributes=True)


def _rename(nodes: Iterable[ast.AST], names: dict[str, str], attributes: bool) -> None:
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names.get(node.arg, node.arg)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler) and node.name:
            node.name = names.get(node.name, node.name)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]
        elif isinstance(node, ast.Attribute) and attributes:
            node.attr = names.get(node.attr, node.attr)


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
