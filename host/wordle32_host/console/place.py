"""Whose games a command means: a board's, or this computer's."""

import argparse
import sys

from wordle32_host.board import ports
from wordle32_host.board.link import add_port_arguments
from wordle32_host.console.adviser import refuse_pack_with_port
from wordle32_host.errors import UsageError


def add_place_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--local", action="store_true", help="this computer, and not a board")
    parser.add_argument("--pack", help="this computer, turned to en, fr or a pack file")
    add_port_arguments(parser)


def choose_device(args: argparse.Namespace, advice: str = "--port names it.") -> str | None:
    """The port that was named, or else the remembered board's. None is this computer."""
    refuse_pack_with_port(args)
    if args.local and args.port:
        raise UsageError("Give --local or --port, not both.")
    if args.port or args.local or args.pack:
        return str(args.port) if args.port else None
    board = ports.find_remembered()
    if others := [port for port in ports.likely_ports() if port != board]:
        print(f"There may be a board at {ports.listed(others)}. {advice}", file=sys.stderr)
    return board.device if board else None


def name_of(device: str | None) -> str:
    return f"the board at {device}" if device else "this computer"
