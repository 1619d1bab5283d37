"""The backup that comes before a board's games are removed or erased."""

import sys

from wordle32_host.board.deploy.inventory import Inventory
from wordle32_host.board.deploy.remote import RemoteFiles
from wordle32_host.console.backups import board, safekeeping
from wordle32_host.errors import CommandError


def offer_backup(files: RemoteFiles, found: Inventory, occasion: str, yes: bool) -> None:
    """A script is not asked, and gets a backup if one can be written. It goes on either way."""
    owned = board.read(files, found)
    if not owned:
        return
    path = safekeeping.unused_path(f"board-before-{occasion}")
    asking = not yes and all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    if asking and not _wants(f"The board holds {owned}.\nBack that up first?"):
        return
    try:
        safekeeping.keep(owned, path)
    except CommandError as error:
        if asking:
            raise CommandError(f"{error}\nThe board was left as it is.") from None
        print(f"No backup was made. {error}", file=sys.stderr)
    else:
        print(f"The board's games are backed up in {path}", file=sys.stderr)
        print("`wordle32 restore` with that file brings them back.", file=sys.stderr)


def _wants(question: str) -> bool:
    """Only a plain no declines."""
    print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() not in ("n", "no")
