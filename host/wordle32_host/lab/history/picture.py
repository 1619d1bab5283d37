"""Draws a player's record: guesses, their course over time, skill, and a calendar of dailies."""

import io
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator

from wordle32.game import DAILY
from wordle32.rules import MAX_TURNS
from wordle32_host.board.link import Reply
from wordle32_host.lab.history import Record, by_wordles_rules, counted, guesses_to_win, headline

_LOST = MAX_TURNS + 1
_RESULTS = range(1, _LOST + 1)
_LABELS = (*map(str, _RESULTS[:-1]), "lost")
# Darker for fewer guesses, so that the order survives colour blindness and grey print.
_COLOURS = ("#123d1b", "#1f6330", "#3a8a48", "#6aaa64", "#9ccb8f", "#c9e4bb", "#c2410c")
_INK, _FAINT, _EMPTY = "#1a1a1b", "#6b6f71", "#eceef0"
_WEEKS = 53
_WINDOWS = (5, 10, 20, 50)  # of a running mean


def draw(record: Record, kind: str) -> bytes:
    """`kind` is a file ending: png, svg or pdf."""
    games = by_wordles_rules(record.games)[::-1]
    figure = Figure(figsize=(11, 8), layout="constrained")
    figure.get_layout_engine().set(w_pad=0.2, h_pad=0.12)  # type: ignore[union-attr, call-arg]
    panels = figure.subplot_mosaic("AB;CC;DD", height_ratios=(1.15, 1, 0.9))
    title = headline(games) if games else "No game by Wordle's rules has been finished yet"
    figure.suptitle(title, fontsize=18, fontweight="bold", color=_INK)
    for axes in panels.values():
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, colors=_FAINT)
        axes.set_axisbelow(True)
    results = [_result(game) for game in games]
    _distribution(panels["A"], results)
    _skill(panels["B"], record.progress)
    _course(panels["C"], results)
    _calendar(panels["D"], [game for game in games if game["kind"] == DAILY.name], record.stats)
    file = io.BytesIO()
    figure.savefig(file, format=kind.lower(), dpi=110)
    return file.getvalue()


def _distribution(axes: Axes, results: Sequence[int]) -> None:
    _title(axes, "Guesses to win")
    counts = Counter(results)
    bars = axes.barh(_LABELS, [counts[result] for result in _RESULTS], color=_COLOURS)
    axes.bar_label(bars, padding=4, color=_INK)
    axes.set(xticks=[], xlim=(0, 1.1 * max(counts.values(), default=1)))
    axes.invert_yaxis()


def _skill(axes: Axes, progress: Reply) -> None:
    skills, trend = progress["skills"], progress["trend"]
    change = f" is {trend}: from {progress['earlier']} to {progress['recent']}" if trend else ""
    _title(axes, f"Skill{change}")
    if not skills:
        _say(axes, "No unhinted game with this word list yet")
        return
    axes.plot(range(1, len(skills) + 1), skills, "o-", color=_COLOURS[2], clip_on=False)
    if trend:
        ends = 0.5, len(skills) // 2 + 0.5, len(skills) + 0.5
        axes.hlines([progress["earlier"], progress["recent"]], ends[:2], ends[1:], _INK, "dashed")
    note = f"the last {counted(len(skills), 'unhinted game')}, each out of 99"
    slip = f"\nCommonest slip: {progress['slip']}" if progress["slip"] else ""
    axes.set(xticks=[], ylim=(0, 100))
    axes.set_xlabel(note + slip, color=_FAINT)
    axes.grid(axis="y", color=_EMPTY)


def _course(axes: Axes, results: Sequence[int]) -> None:
    _title(axes, "Game by game")
    if not results:
        _say(axes, "No game yet")
        return
    numbers, colours = range(1, len(results) + 1), [_COLOURS[result - 1] for result in results]
    axes.scatter(numbers, results, min(60, max(8, 4000 / len(results))), colours, linewidths=0)
    window = max(size for size in _WINDOWS if size == _WINDOWS[0] or 6 * size <= len(results))
    if len(results) > window:
        means = np.convolve(results, np.ones(window) / window, "valid")
        axes.plot(numbers[window - 1 :], means, color=_INK)
        _title(axes, f"the line is the mean of {window} games, with a loss as {_LOST}", aside=True)
    axes.set_yticks(_RESULTS, _LABELS)
    axes.set(ylim=(_LOST + 0.5, 0.5), xlim=(0.5 - len(results) / 100, 1.01 * len(results) + 0.5))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.grid(axis="y", color=_EMPTY)


def _calendar(axes: Axes, dailies: Sequence[Reply], stats: Reply) -> None:
    """The year up to the latest daily. A date that was played with several packs shows its best."""
    if not dailies:
        _title(axes, "Dailies")
        _say(axes, "No daily yet: /daily plays today's")
        return
    streak, best = stats["daily"]["streak"], stats["daily"]["best_streak"]
    _title(axes, f"Dailies: a streak of {counted(streak, 'day')}, and {best:,} at best")
    worst_first = sorted(dailies, key=_result, reverse=True)
    results = {date.fromisoformat(game["date"]): _result(game) for game in worst_first}
    last = max(results)
    first = last - timedelta(weeks=_WEEKS - 1, days=last.weekday())
    months = {}
    for number in range((last - first).days + 1):
        day, (week, weekday) = first + timedelta(number), divmod(number, 7)
        colour = _COLOURS[results[day] - 1] if day in results else _EMPTY
        axes.add_patch(Rectangle((week - 0.42, weekday - 0.42), 0.84, 0.84, color=colour, lw=0))
        if day.day == 1:
            months[week] = f"{day:%Y}" if day.month == 1 else f"{day:%b}"
    axes.set(xlim=(-0.5, _WEEKS - 0.5), ylim=(6.5, -0.5), aspect="equal")
    axes.set_xticks(list(months), list(months.values()))
    axes.set_yticks((0, 2, 4, 6), ("Mon", "Wed", "Fri", "Sun"))
    axes.legend(
        [Patch(color=colour) for colour in _COLOURS],
        _LABELS,
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=len(_LABELS),
        frameon=False,
        labelcolor=_FAINT,
        borderpad=0,
        handlelength=0.8,
        handletextpad=0.4,
        columnspacing=1,
    )


def _result(game: Reply) -> int:
    return guesses_to_win(game) or _LOST


def _title(axes: Axes, text: str, aside: bool = False) -> None:
    if aside:
        axes.set_title(text, loc="right", fontsize=10, color=_FAINT)
    else:
        axes.set_title(text, loc="left", fontsize=13, fontweight="bold", color=_INK)


def _say(axes: Axes, text: str) -> None:
    axes.set(xticks=[], yticks=[])
    axes.text(0.5, 0.5, text, ha="center", va="center", color=_FAINT)
