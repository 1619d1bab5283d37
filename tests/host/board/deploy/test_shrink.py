"""A shrunk program must do what its source does, and fail on the same lines."""

import ast
import subprocess
import sys

import pytest

from wordle32_host import resources
from wordle32_host.board.deploy.shrink import shrink
from wordle32_host.board.deploy.spare_methods import Spare

PROGRAM = {
    "demo/__init__.py": "",
    "demo/compat.py": "def const(value):\n    return value\n",
    "demo/shapes.py": '''
"""A docstring
of two lines."""
from __future__ import annotations
from .compat import const

SIDES = const(4)
BELOW = const(-SIDES)
_EDGE = const(SIDES * 2)
FORMAT = const(3)
TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    import nowhere

calls_made = 0


class Shape:
    corners = SIDES

    def __init__(self, width_given, scale=1):
        self._width = width_given * scale

    def area_of(self):
        global calls_made
        calls_made += 1
        return self._width**2


class Box(Shape):
    def __init__(self, depth_given):
        super().__init__(depth_given, scale=2)
        self._depth = depth_given

    @property
    def volume(self):
        return self.area_of() * self._depth

    def count(self, things):
        return things.count(1) + BELOW**2 + _EDGE


def do_label(shape, places):
    def padded(shape):
        return f"{{{shape!r:>{places}} }} {'x'.upper()} {(lambda places: places + 1)(2)}"

    return padded(shape.volume)


def fail(reason):
    total = (
        1
        + 2
    )
    raise ValueError(reason, total)
''',
    "demo/app.py": """
from . import shapes
from .shapes import SIDES, Box, fail as give_up


def run():
    box = Box(SIDES)
    label = getattr(shapes, "do_" + "label")(box, 6)
    print(label, box.count([1, 1]), box.corners, shapes.FORMAT, shapes.calls_made)
    print([index * SIDES for index in range(2)], end="\\n")
    give_up("stop")
""",
}


def run(program, folder, interpreter):
    for path, source in program.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(source)
    call = [interpreter, "-c", "from demo.app import run; run()"]
    return subprocess.run(call, cwd=folder, capture_output=True, text=True)


def test_it_behaves_and_fails_as_the_source_does(tmp_path, micropython):
    plain = run(PROGRAM, tmp_path / "plain", sys.executable)
    assert plain.stdout == "{   256 } X 3 26 4 3 1\n[0, 4]\n"
    line = PROGRAM["demo/shapes.py"].count("\n")
    for interpreter in (sys.executable, micropython):
        shrunk = run(shrink(PROGRAM), tmp_path / "shrunk", interpreter)
        assert shrunk.stdout.startswith(plain.stdout)
        assert f'shapes.py", line {line},' in shrunk.stdout + shrunk.stderr
        assert "ValueError: ('stop', 3)" in shrunk.stdout + shrunk.stderr


@pytest.mark.parametrize("name", ["SIDES", "width_given", "area_of", "Box", "nowhere", "compat"])
def test_names_are_gone(name):
    assert name not in shrink(PROGRAM)["demo/shapes.py"]


def test_no_name_of_micropythons_own_objects_is_shortened(micropython):
    script = """
import framebuf, select, hashlib, array, collections
kinds = [framebuf.FrameBuffer, select.poll(), hashlib.sha256, array.array, collections.deque]
kinds += [str, bytes, bytearray, list, dict, set, int, open("/dev/null", "rb"), (x for x in "")]
print(*{name for kind in kinds for name in dir(kind)})
"""
    theirs = set(subprocess.check_output([micropython, "-c", script], text=True).split())
    firmware = resources.firmware_dir()
    sources = {
        path.relative_to(firmware).as_posix(): path.read_text(encoding="utf-8")
        for path in firmware.glob("wordle32/**/*.py")
    }
    used = attributes(sources) & theirs
    assert {"fill_rect", "register", "append"} <= used
    assert used <= attributes(shrink(sources))


def attributes(sources):
    nodes = (node for source in sources.values() for node in ast.walk(ast.parse(source)))
    return {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def test_joined_modules_and_gathered_strings_behave_as_the_source_does(tmp_path, micropython):
    program = PROGRAM | {
        "demo/app.py": "from .core import area\ndef run():\n    print('area', area(), 'cm')\n",
        "demo/core.py": "from .shapes import Box\ndef area():\n    return Box(2).area_of()\n",
    }
    shrunk = shrink(program, {"demo/core.py": ["demo/shapes.py", "demo/core.py"]}, ["demo/app.py"])
    assert "demo/shapes.py" not in shrunk
    assert "('area', 'cm')" in shrunk["demo/app.py"]
    assert run(shrunk, tmp_path, micropython).stdout.startswith("area 16 cm\n")


def test_a_name_that_two_joined_modules_define_is_refused():
    program = {"demo/a.py": "size = 1\n", "demo/b.py": "size = 2\n"}
    with pytest.raises(ValueError, match="size is defined twice"):
        shrink(program, {"demo/b.py": list(program)})


def test_spare_methods_go_and_come_back(tmp_path, micropython):
    program = {
        "demo/__init__.py": "",
        "demo/core.py": "class Job:\n def work(self): return self.aid()\n"
        " def aid(self): return 1\n def rest(self): return 2\n",
        "demo/spare.py": "def put_away():\n    pass\n",
        "demo/app.py": """
import sys
from .core import Job
from .spare import put_away
def run():
    put_away()
    print(Job().work(), Job.rest)
    del sys.modules["demo.spare"]
    __import__("demo.spare")
    print(Job().rest())
""",
    }
    spare = Spare("demo/core.py", "demo/spare.py", job=(), entries=("work",), waiting=())
    assert run(shrink(program, spare=spare), tmp_path, micropython).stdout == "1 None\n2\n"
