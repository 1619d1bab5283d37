"""Moves the methods that one job never calls to a module that can be dropped for that job.

class Pack:                          from .app import Pack
    def close(self): ...      =>     def _(self): ...
                                     Pack.close = _
                                     def put_away():
                                         Pack.close = None
"""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_MODULE = "__main__"  # any name that is in ROM and that no program uses


@dataclass(frozen=True)
class Spare:
    """Paths of modules, once they are joined, and names of methods."""

    source: str  # has the classes
    home: str  # a sibling that ends with an empty function, which is to take the methods away
    job: tuple[str, ...]  # the modules that run without them
    entries: tuple[str, ...]  # the methods that start the job
    waiting: tuple[str, ...]  # those that wait for it, and so stay in the heap whatever is done


def find_spare_methods(trees: dict[str, ast.Module], spare: Spare) -> list[ast.FunctionDef]:
    """Going by the names that are called, so before they are shortened. Properties stay."""
    source = trees[spare.source]
    functions = [node for node in ast.walk(source) if isinstance(node, ast.FunctionDef)]
    needed = {*spare.entries, *_callable_names(trees[path] for path in spare.job)}
    while more := set(_callable_names(f for f in functions if f.name in needed)) - needed:
        needed |= more
    needed = (needed - {"__init__"}) | set(spare.waiting)
    return [f for _, f in _functions(source) if f.name not in needed and not f.decorator_list]


def move_methods(trees: dict[str, ast.Module], spare: Spare, moved: list[ast.FunctionDef]) -> None:
    """A plain function counts as a method of its module."""
    source, put_away = trees[spare.source], trees[spare.home].body[-1]
    assert isinstance(put_away, ast.FunctionDef)
    body: list[ast.stmt] = []
    wanted: set[str] = set()
    for owner, method in list(_functions(source)):
        if method in moved:
            owner.body[owner.body.index(method)] = ast.copy_location(ast.Pass(), method)
            target = f"{_MODULE}.{method.name}"
            if isinstance(owner, ast.ClassDef):
                _spell_out_super(owner, method)
                wanted.add(owner.name)
                target, method.name = f"{owner.name}.{method.name}", "_"
            wanted.update(_variables(method))
            body += [method, _statement(f"{target} = {method.name}")]
            put_away.body.append(_statement(f"{target} = None"))  # `del` leaves it in the table
    names = ", ".join(sorted(wanted & set(_globals(source))))
    trees[spare.home].body = [
        _statement(f"from {_dotted(spare.source)} import {names}"),
        _statement(f"{_MODULE} = __import__({_dotted(spare.source)!r}, None, None, True)"),
        *body,
        put_away,
    ]
    source.body.append(_statement(f"__import__({_dotted(spare.home)!r})"))


def _dotted(path: str) -> str:
    return path.removesuffix(".py").replace("/", ".")


def _statement(text: str) -> ast.stmt:
    return ast.parse(text).body[0]


def _functions(
    owner: ast.Module | ast.ClassDef,
) -> Iterator[tuple[ast.Module | ast.ClassDef, ast.FunctionDef]]:
    for node in owner.body:
        if isinstance(node, ast.ClassDef):
            yield from _functions(node)
        elif isinstance(node, ast.FunctionDef):
            yield owner, node


def _callable_names(roots: Iterable[ast.AST]) -> Iterator[str]:
    for node in (node for root in roots for node in ast.walk(root)):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
                yield name


def _variables(function: ast.FunctionDef) -> Iterator[str]:
    for part in [*function.body, *function.args.defaults]:
        yield from (node.id for node in ast.walk(part) if isinstance(node, ast.Name))


def _globals(tree: ast.Module) -> Iterator[str]:
    for statement in tree.body:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                yield name
            case ast.Import(aliases) | ast.ImportFrom(names=aliases):
                yield from (alias.asname or alias.name for alias in aliases)


def _spell_out_super(owner: ast.ClassDef, method: ast.FunctionDef) -> None:
    """`super()` works only inside a class."""
    for node in ast.walk(method):
        match node:
            case ast.Call(ast.Attribute(ast.Call(ast.Name("super"))) as function):
                function.value = owner.bases[0]
                node.args.insert(0, ast.Name("self", ast.Load()))
