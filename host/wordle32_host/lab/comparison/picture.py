"""Draws standings as one bar each, divided by the number of guesses that the games took."""

import io
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from wordle32.rules import MAX_TURNS
from wordle32_host.lab.comparison import Standing

# Darker for fewer guesses, so that the order survives colour blindness and grey print.
_COLOURS = ("#08306b", "#1c5fa5", "#4b97c9", "#9ecae1", "#deebf7", "#fdd49e", "#d7301f")
_DARK_COLOURS = 3
_ROOM_FOR_A_LABEL = 4  # percent


def draw(standings: Sequence[Standing], names: Sequence[str], hard: bool, kind: str) -> bytes:
    """`kind` is a file ending: png, svg or pdf."""
    figure = Figure(figsize=(9, 1.5 + 0.36 * len(standings)), layout="constrained")
    axes = figure.subplots()
    places = range(len(standings))
    shares = np.array([100 * np.array(each.outcomes()) / each.games for each in standings])
    starts = shares.cumsum(axis=1) - shares
    for i, legend in enumerate([*map(str, range(1, MAX_TURNS + 1)), "lost"]):
        bars = axes.barh(places, shares[:, i], left=starts[:, i], color=_COLOURS[i], label=legend)
        labels = [f"{share:.0f}" if share >= _ROOM_FOR_A_LABEL else "" for share in shares[:, i]]
        ink = "white" if i < _DARK_COLOURS else "black"
        axes.bar_label(bars, labels, label_type="center", color=ink, fontsize=9)

    axes.set(xlim=(0, 100), ylim=(len(standings) - 0.5, -0.5), xlabel="% of games")
    axes.set_yticks(places, names)
    notes = [f"mean {each.mean:.3f}, {each.outcomes()[-1]:.0f} lost" for each in standings]
    axes.secondary_yaxis("right").set_ticks(places, notes)
    mode = " in hard mode" if hard else ""
    axes.set_title(f"Guesses to find each of {standings[0].games:,} answers{mode}")
    figure.legend(loc="outside lower center", ncols=len(_COLOURS), frameon=False)
    file = io.BytesIO()
    figure.savefig(file, format=kind.lower(), dpi=100)
    return file.getvalue()
