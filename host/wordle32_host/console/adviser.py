"""Suggestions for a position, from the solver on a board or the same solver on this computer."""

import argparse
import contextlib
from collections.abc import Callable, Iterator, Sequence

from wordle32.solver import STRATEGIES
from wordle32_host.board.link import Link, Reply, add_port_arguments, open_port
from wordle32_host.console.local import open_session
from wordle32_host.errors import CommandError, UsageError
from wordle32_host.resources import DEFAULT_PACK


class Adviser:
    """Asks with `/suggest`, so a game in progress is not disturbed."""

    def __init__(self, request: Callable[[str], Reply], strategy: str | None = None) -> None:
        self._request = request
        self._command = f"/suggest --strategy {strategy}" if strategy else "/suggest"

    def ask(self, rows: Sequence[str], hard: bool = False) -> Reply:
        """The reply, "ok" or not, to rows written as WORD:FEEDBACK."""
        return self._request(" ".join([self._command, *(["--hard"] if hard else []), *rows]))

    def advise(
        self, rows: Sequence[tuple[str, str]], hard: bool = False, refused: Sequence[str] = ()
    ) -> Reply:
        """An "ok" reply, which suggests none of the words that the game `refused`."""
        written = [f"{word}:{feedback}" for word, feedback in rows]
        return _ok(self.ask(written + [f"{word}:0" for word in refused], hard))


def add_adviser_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pack", help="en, fr or a pack file, to use on this computer")
    parser.add_argument("--strategy", choices=STRATEGIES, help="how the solver chooses")
    add_port_arguments(parser)


def refuse_pack_with_port(args: argparse.Namespace) -> None:
    if args.pack and args.port:
        raise UsageError(
            "--pack is for this computer, and a board uses its own. "
            "Leave out --port, or put the pack on the board with `wordle32 flash --pack`."
        )


@contextlib.contextmanager
def open_adviser(args: argparse.Namespace) -> Iterator[Adviser]:
    """The board's if --port names one, else this computer's."""
    refuse_pack_with_port(args)
    if args.port:
        with open_port(args.port, args.no_dtr_rts) as port, Link(port) as link:
            _ok(link.info)
            yield Adviser(link.request, args.strategy)
    else:
        with open_session(args.pack or DEFAULT_PACK, saved=False) as session:
            yield Adviser(session.handle, args.strategy)


def _ok(reply: Reply) -> Reply:
    if not reply["ok"]:
        raise CommandError(reply["error"])
    return reply
