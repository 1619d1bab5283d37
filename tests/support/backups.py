"""A player's games on this computer, and backup files that have been tampered with."""

import hashlib
import io
import json
import zipfile
from contextlib import redirect_stderr, redirect_stdout

from support.owner import Outcome
from support.packs import make_pack_bytes
from support.player import WORDS
from wordle32_host import cli
from wordle32_host.console.backups.archive import MANIFEST
from wordle32_host.console.local import open_session
from wordle32_host.resources import data_dir

OWN_PACK = make_pack_bytes(WORDS, language="en-small")


def here(command, *options, local=True):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = cli.main([command, *map(str, options), *(["--local"] if local else [])])
    return Outcome(status, out.getvalue(), err.getvalue())


def ask_here(*lines):
    replies = []
    with open_session(None, saved=True) as session:
        for line in lines:
            replies.append(session.handle(line))
            session.save()
            assert replies[-1]["ok"], replies[-1]
    return replies


def play_here(own):
    """Leaves settings, statistics, a history, past answers and a game in progress."""
    if own:
        (data_dir() / "packs").mkdir()
        (data_dir() / "packs" / "mine.w32").write_bytes(OWN_PACK)
        ask_here("/lang mine")
    ask_here("/hard on", "/seen could", "/play 1", "moist", "/giveup")
    ask_here("/daily 2031-03-05", "crane", "/giveup", "/play 4", "llama")


def seen_by_player(ask):
    info, shown, stats, seen = ask("/info", "/show", "/stats", "/seen")
    assert info["warnings"] == []
    stats.pop("text", None)
    return {
        "pack": info["pack"],
        "rows": shown["rows"],
        "hard": info["hard"],
        "stats": stats,
        "seen": seen["seen"],
    }


def games_here():
    return seen_by_player(ask_here)


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, changes, manifest=None, listed=True):
    """A copy with `changes`, where None removes a file. If `listed`, the manifest follows them."""
    files = {name: data for name, data in (members(path) | changes).items() if data is not None}
    if MANIFEST not in changes:
        fields = json.loads(files.pop(MANIFEST))
        if listed:
            fields["files"] = {name: hashlib.sha256(files[name]).hexdigest() for name in files}
        files[MANIFEST] = json.dumps(fields | (manifest or {}))
    with zipfile.ZipFile(path.with_name("rewritten.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path.with_name("rewritten.zip")
