"""The scripts in tools/ install only some of the packages. These must be enough."""

import runpy
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

BOOTSTRAP = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "bootstrap.py"))
LIST_IMPORTS = """
import importlib, sys
before = set(sys.modules)
for command in sys.argv[1:]:
    importlib.import_module("wordle32_host.commands." + command)
print(*{name.partition(".")[0] for name in set(sys.modules) - before})
"""


@pytest.mark.parametrize(
    ("use", "commands"),
    [("FOR_PLAYING", ["play", "solve", "suggest"]), ("FOR_DEPLOYING", ["flash", "doctor"])],
)
def test_the_commands_import_only_what_is_installed_for_them(use, commands):
    modules = subprocess.check_output([sys.executable, "-c", LIST_IMPORTS, *commands], text=True)
    owners = packages_distributions()
    needed = {owners[name][0].replace("_", "-") for name in modules.split() if name in owners}
    assert "pyserial" in needed
    assert needed <= {"wordle32", *BOOTSTRAP[use]}


def test_each_package_comes_with_its_versions_and_systems():
    names = BOOTSTRAP["FOR_DEPLOYING"]
    requirements = BOOTSTRAP["requirements_of"](names)
    assert sorted(text.partition(">=")[0] for text in requirements) == sorted(names)


def test_playing_on_windows_gets_what_its_colours_need():
    requirements = BOOTSTRAP["requirements_of"](BOOTSTRAP["FOR_PLAYING"])
    assert any(text.startswith("colorama") and "win32" in text for text in requirements)
