"""The plots' look, and their SVG for a file or for a page."""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

# A page swaps these for its own, which follow the reader's light or dark setting.
INK, PAPER = "#1f2329", "#fffffe"
MUTED = "#858b94"
# Told apart by colour-blind readers, and visible on both light and dark.
_COLOURS = ("#2b87d1", "#e0701a", "#12a37f", "#c765a5", "#b39700", "#8878e0")
_MARKERS = "osD^vP"
_STYLE: dict[Any, Any] = {
    "font.size": 9.5,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Arial"],
    "svg.fonttype": "none",
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": INK,
    "figure.facecolor": PAPER,
    "axes.facecolor": "none",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": MUTED,
    "grid.alpha": 0.2,
    "xtick.color": INK,
    "ytick.color": INK,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "lines.linewidth": 1.7,
    "lines.markersize": 5,
}


def colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def look(index: int) -> dict[str, Any]:
    """The colour and marker of the model at this position."""
    return {"color": colour(index), "marker": _MARKERS[index % len(_MARKERS)]}


def panels(figure: Figure, count: int, height: float) -> list[Axes]:
    """Lay out plots of this height, two to a row."""
    columns, rows = min(count, 2), (count + 1) // 2
    figure.set_size_inches(5.4 * columns, height * rows)
    return [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def legend(figure: Figure, labels: Sequence[str], handles: Iterable[Artist] = ()) -> None:
    """Name the models, or else these handles, below the plot where no data can be hidden."""
    marks = list(handles) or [Line2D([], [], **look(index)) for index in range(len(labels))]
    columns = 1 if figure.get_figwidth() < 6 else min(len(labels), 4)
    figure.legend(marks, labels, loc="outside lower center", ncols=columns)


def draw_svg(name: str, draw: Callable[[Figure], None]) -> str:
    """The same figures always give the same bytes."""
    with rc_context(_STYLE | {"svg.hashsalt": name}), warnings.catch_warnings():
        # The text stays text, so the reader's fonts supply what matplotlib's lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure, file = Figure(layout="constrained"), io.StringIO()
        draw(figure)
        unsigned = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(file, format="svg", metadata=unsigned)
    svg = file.getvalue()
    unindented = re.sub(r"(?m)^ +", "", svg[svg.index("<svg") :])
    return re.sub(r"<[^>]+>", _shorten_tag, unindented)


def _shorten_tag(tag: re.Match[str]) -> str:
    """Drop needless digits, and the group ids that would repeat among a page's plots."""
    short = re.sub(r'^<g id="[^"]*"', "<g", " ".join(tag[0].split()))
    return re.sub(r"(\d\.\d\d)\d+", r"\1", short)
