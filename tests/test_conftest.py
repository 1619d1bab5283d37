"""The rules in conftest.py that keep CI honest."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = """
import pytest
def test_needs_lists(lists): pass
def test_needs_a_tool(): pytest.skip("no tool")
"""


@pytest.mark.parametrize(
    ("ci", "summary"), [("", "3 skipped"), ("true", "1 failed, 1 skipped, 1 error")]
)
def test_in_ci_only_a_test_of_the_real_lists_may_skip(tmp_path, ci, summary):
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path)
    (tmp_path / "test_some.py").write_text(TESTS)
    (tmp_path / "test_module.py").write_text("import pytest; pytest.importorskip('absent')")
    command = [sys.executable, "-m", "pytest", "--continue-on-collection-errors"]
    environment = {**os.environ, "CI": ci, "WORDLE32_LISTS": str(tmp_path / "nowhere")}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert f"= {summary} in" in done.stdout
