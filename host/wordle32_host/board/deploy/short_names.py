"""Renames a program's own names to `a`, `b`..., using as few of those as it can.

A name gets the same short name everywhere, so imports and attributes need no tracing. Two names
may share one unless they meet: in one function and its module, or in one family of classes.
"""

import array
import ast
import builtins
import collections
import io
import itertools
import string
import types
from collections.abc import Iterable, Iterator

# What main.py calls, and enough to try the solver at the REPL.
_ENTRY_POINTS = "run open_pack Solver advise alphabet size block_count read_block"
# Attributes of MicroPython's own objects that CPython's do not have: pins, buses, frame buffers
# and pollers. A method of ours that is spelled like one of them must keep its name.
_MICROPYTHON_NAMES = """
    value on off init deinit irq freq duty_u16 scan writeto writevto readfrom readfrom_into
    write_readinto fill pixel hline vline line rect fill_rect ellipse poly text scroll blit
    register unregister modify poll ipoll digest ptr8 ptr16 ptr32 uint micropython viper
    readblocks writeblocks ioctl reset soft_reset unique_id
"""
# These cost a board nothing. It keeps the letters as names as soon as it spells a word, and has
# the others in ROM, for its `math` and `errno` modules.
_FREE_NAMES = f"""
    {" ".join(string.ascii_lowercase)} pi cos sin tan exp log EIO acos asin atan ceil fabs fmod
    modf sqrt atan2 floor frexp isinf isnan ldexp trunc EBADF EPERM EACCES EAGAIN EINVAL EISDIR
"""
_BY_NAME = ("getattr", "hasattr", "setattr", "delattr", "namedtuple")
_BUILT_IN_TYPES = (
    *(int, str, bytes, bytearray, memoryview, list, dict, set, range, property, OSError),
    *(array.array, collections.deque, io.BufferedRandom, io.TextIOWrapper, types.GeneratorType),
)


def shorten_names(trees: dict[str, ast.Module]) -> None:
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    meetings = [*_class_families(classes)]
    for tree in trees.values():
        meetings += _scopes(tree)
    fixed = _fixed_names(trees, nodes)
    prefixes = tuple(name for name in fixed if name.endswith("_") and name.strip("_").isalpha())
    own = {
        name
        for meeting in meetings
        for name in meeting
        if name not in fixed
        and not name.startswith(prefixes)
        and not name.endswith(("__", "Error"))
    }
    numbers = _colour([meeting & own for meeting in meetings])
    staying = fixed | ({name for node in nodes for name in _names_in(node).values()} - own)
    spare = itertools.chain(_FREE_NAMES.split(), (f"_{number}" for number in range(len(own))))
    short = [name for name in spare if name not in staying]
    _rename(nodes, {name: short[number] for name, number in numbers.items()})


def _fixed_names(trees: dict[str, ast.Module], nodes: list[ast.AST]) -> set[str]:
    """Names that something outside the program, or a string inside it, may refer to."""
    fixed = {"self", *_ENTRY_POINTS.split(), *_MICROPYTHON_NAMES.split(), *dir(builtins)}
    fixed.update(name for built_in in _BUILT_IN_TYPES for name in dir(built_in))
    fixed.update(part for path in trees for part in path.removesuffix(".py").split("/"))
    imported = {
        alias.asname or alias.name
        for node in nodes
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level)
        for alias in node.names
    }
    for node in nodes:
        match node:
            case ast.Call(ast.Name(function)) if function in _BY_NAME:
                # A string that ends in "_" is the start of a name.
                parts = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
                fixed.update(part for part in parts if isinstance(part, str))
            case ast.keyword(str(name)):
                fixed.add(name)
            case ast.Attribute(ast.Name(owner) | ast.Attribute(ast.Name(owner)), name):
                if owner in imported:
                    fixed.add(name)
    return fixed | imported


def _scopes(tree: ast.Module) -> Iterator[set[str]]:
    """For each function and method: its names, with those of its module."""
    module = set(_bound_in(tree.body))
    yield module
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef | ast.Lambda):
            inner = (node for node in ast.walk(function) if node is not function)
            yield module | {name for node in inner for name in _bound_by(node)}


def _class_families(classes: list[ast.ClassDef]) -> Iterator[set[str]]:
    """For each class: its members, with those that it inherits."""
    by_name = collections.defaultdict(list)
    for definition in classes:
        by_name[definition.name].append(definition)
    for definition in classes:
        family = [definition]
        members: set[str] = set()
        for relative in family:
            members.update(_bound_in(relative.body), _members_of(relative))
            for base in relative.bases:
                name = ast.unparse(base).rpartition(".")[2]
                family += [other for other in by_name[name] if other not in family]
        yield members


def _members_of(definition: ast.ClassDef) -> Iterator[str]:
    for node in ast.walk(definition):
        match node:
            case ast.Attribute(ast.Name("self"), name):
                yield name
    # The body of a class is a scope too, where a member could hide a global.
    for statement in definition.body:
        parts = [statement]
        if isinstance(statement, ast.FunctionDef):
            parts = [*statement.decorator_list, *statement.args.defaults]  # type: ignore[list-item]
        names = (node for part in parts for node in ast.walk(part))
        yield from (node.id for node in names if isinstance(node, ast.Name))


def _bound_in(body: Iterable[ast.AST]) -> Iterator[str]:
    for node in body:
        yield from _bound_by(node)
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield from _bound_in(ast.iter_child_nodes(node))


def _bound_by(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ExceptHandler(name=str(name)):
            yield name
        case ast.FunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.alias(name, other_name):
            yield other_name or name


def _colour(meetings: list[set[str]]) -> dict[str, int]:
    """Greedy graph colouring, the names with most neighbours first."""
    neighbours: dict[str, set[str]] = collections.defaultdict(set)
    for meeting in meetings:
        for name in meeting:
            neighbours[name] |= meeting
    numbers: dict[str, int] = {}
    for name in sorted(neighbours, key=lambda name: (-len(neighbours[name]), name)):
        taken = {numbers.get(other) for other in neighbours[name]}
        numbers[name] = next(number for number in itertools.count() if number not in taken)
    return numbers


def _names_in(node: ast.AST) -> dict[str, str]:
    fields = ("id", "arg", "attr", "name", "asname")
    return {field: getattr(node, field) for field in fields if getattr(node, field, None)}


def _rename(nodes: list[ast.AST], names: dict[str, str]) -> None:
    for node in nodes:
        for field, name in _names_in(node).items():
            setattr(node, field, names.get(name, name))
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]
