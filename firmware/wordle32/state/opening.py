"""Opening a pack, at the start and on /lang. Each step makes room for the next."""

from __future__ import annotations

from ..compat import const
from ..errors import PackError
from ..memory import make_room
from ..pack import open_pack
from ..solver import Solver
from ..stats import COUNTS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Session


def begin(session: Session, packs: list[tuple[str, str]]) -> None:
    from .names import store_names

    store_names()
    del store_names
    session.pack_names = [name for name, _ in packs]
    session.pack_paths = [path for _, path in packs]
    session.on_busy = bool
    session.clock = session.round = session.opener = session.held_guess = None
    session.problem, session.colour, session.strategy = "Starting.", "auto", "best"
    session.pack_name = session.message = ""
    session.solving = session.hard = session.contrast = session.unsaved = False
    session.json = session.terminal_has_colour = session.asked_date = False
    session.last_daily = session.today = session.revision = 0
    session.counts = [0] * COUNTS
    session.records = {}
    session.warnings, session.unwritten, session.left_alone = [], [], []
    if not session.pack_names:
        session.problem = "No word list is installed. Run `wordle32 flash` to install one."
        return
    session.pack_name = session.pack_names[0]
    _restore(session, games=False)
    try:
        switch_pack(session, session.pack_name)
    except PackError as error:
        session.problem = f"Word list {session.pack_name}: {error}"
        if len(session.pack_names) > 1:
            session.problem += " /lang lists the others."
    session.save()  # which only notes what the records are now


def switch_pack(session: Session, name: str) -> None:
    make_room()
    pack = open_pack(session.pack_paths[session.pack_names.index(name)])
    session.close()
    # If this is interrupted, a half-loaded state must not be saved over the whole one.
    session.problem = "No word list is open. /lang NAME opens one."
    make_room()
    if hasattr(session, "solver"):
        session.solver.use(pack)
    else:
        session.solver = Solver(pack)
    session.pack, session.pack_name = pack, name
    _restore(session, games=True)
    session.problem, session.unsaved = "", True


def _restore(session: Session, games: bool) -> None:
    from .restore import restore_games, restore_settings

    (restore_games if games else restore_settings)(session)
