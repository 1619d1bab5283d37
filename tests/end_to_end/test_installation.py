"""The ways in which people get the project. These tests fetch packages, as those people do."""

import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from support.serial_client import ask, connect

CHECKOUT = Path(__file__).parents[2]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
A_GUESS = "/play 7\ncrane\n"


def run(*command, cwd, typed=""):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 600}
    done = subprocess.run(command, cwd=cwd, env=environment, input=typed, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture
def repository(tmp_path):
    """The checkout as it stands, committed somewhere else."""
    copy = tmp_path / "repository"
    for folder in ("firmware", "host", "tools", "wordlists"):
        shutil.copytree(CHECKOUT / folder, copy / folder)
    for file in (".gitignore", "LICENSE", "README.md", "pyproject.toml"):
        shutil.copy(CHECKOUT / file, copy)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Test"]):
        run("git", *author, *arguments, cwd=copy)
    return copy


@pytest.fixture
def bare_python(tmp_path):
    venv.create(tmp_path / "python", symlinks=os.name != "nt")
    return tmp_path / "python" / SCRIPTS / "python"


def test_installed_from_a_wheel_and_from_a_git_url_it_plays_and_deploys(
    repository, bare_python, virtual_board, tmp_path
):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", "dist", repository, cwd=tmp_path)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    licences = [name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" in name]
    assert any(name.endswith("/licences/wordnet.txt") for name in licences)
    pip = [sys.executable, "-m", "pip", "--python", bare_python]
    command = bare_python.with_name("wordle32")
    for source in (wheel, f"git+{repository.as_uri()}"):
        run(*pip, "install", "--no-compile", source, cwd=tmp_path)
        hidden = repository.rename(tmp_path / "hidden")

        assert "1/6   crane" in run(command, "--local", cwd=tmp_path, typed=A_GUESS).stdout
        defined = run(command, "--local", cwd=tmp_path, typed="/define crane\n")
        assert "wading bird" in defined.stdout
        board = virtual_board()
        run(command, "flash", "--port", board.port, cwd=tmp_path)
        with connect(board) as port:
            ask(port, "/json on")
            assert ask(port, "/info")["packs"] == ["en", "fr"]
            assert "wading bird" in ask(port, "/define crane")["meaning"]

        hidden.rename(repository)
        run(*pip, "uninstall", "--yes", "wordle32", cwd=tmp_path)
        assert not command.exists()


def test_a_fresh_clone_plays_with_only_python(repository, bare_python, tmp_path):
    play = [bare_python, repository / "tools" / "play.py"]
    first = run(*play, "--local", cwd=tmp_path, typed=A_GUESS)
    assert "Setting up" in first.stderr
    assert first.stdout.startswith("Find the five-letter word")
    assert "1/6   crane" in first.stdout
    assert not list((repository / ".venv").rglob("numpy"))

    second = run(*play, "suggest", "--json", "crane:+++++", cwd=tmp_path)
    assert second.stderr == ""
    assert json.loads(second.stdout)["ok"]
    assert run("git", "status", "--porcelain", cwd=repository).stdout == ""
