"""All that draws: the screens, which describe boxes, and the painters, which make them pixels.

Nothing here has to last. When the heap is short the whole package is dropped, and with it the
painter's fonts and buffer, so that the solver can use their memory.
"""

from __future__ import annotations

from ...compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from ..canvas import Painter

_painters: dict[bool, Painter] = {}  # at most one, by its contrast


def painter_for(panel: Any, contrast: bool) -> Painter:
    if contrast not in _painters:
        _painters.clear()
        if panel.mono:
            from .mono_painter import MonoPainter

            _painters[contrast] = MonoPainter(panel)
        else:
            from .colour_painter import ColourPainter

            _painters[contrast] = ColourPainter(panel, contrast)
    return _painters[contrast]
