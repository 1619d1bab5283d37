"""The commands that say what is at the other end: its colours, whether a program, and its date."""

from __future__ import annotations

from ..actions.settings import set_colour, set_contrast, set_today
from ..compat import const
from .parsing import read_choice, read_switch

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .replies import Connection, Reply


def do_colour(connection: Connection, argument: str) -> Reply:
    colour = read_choice(argument, ["on", "off", "auto"]) or connection.player.state.colour
    set_colour(connection.player, colour)
    setting = "on where the terminal has it" if colour == "auto" else colour
    return {"colour": colour, "message": f"Colour is {setting}."}


do_color = do_colour


def do_contrast(connection: Connection, argument: str) -> Reply:
    contrast = read_switch(argument, connection.player.state.contrast)
    set_contrast(connection.player, contrast)
    colours = "orange and blue" if contrast else "green and yellow"
    return {"contrast": contrast, "message": f"Tiles are {colours}."}


def do_terminal(connection: Connection, argument: str) -> Reply:
    if argument:
        connection.has_colour = read_choice(argument, ["colour", "plain"]) == "colour"
    terminal = "colour" if connection.has_colour else "plain"
    return {"terminal": terminal, "message": f"This is a {terminal} terminal."}


def do_json(connection: Connection, argument: str) -> Reply:
    connection.json = read_switch(argument, connection.json)
    return {"json": connection.json}


def do_date(connection: Connection, argument: str) -> Reply:
    from ..daily import format_date, read_date

    set_today(connection.player, read_date(argument))
    date = format_date(connection.player.state.today)
    return {"date": date, "message": f"Today is {date}."}
