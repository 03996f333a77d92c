"""Where each mark of a chart goes. Places are percentages, so a chart fits any width and its text keeps its size."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from bench.board import Row
from bench.publish.history import ReleaseView
from bench.publish.view import ModelView

# A scatter plot's least width in pixels on a phone, a tablet and a desktop; charts.css has the same.
_WIDTHS = {"narrow": 270, "medium": 600, "wide": 1000}
_CROWD = 15  # dots beyond which a plot is taller, and its intervals fainter
_LETTER, _LINE = 6.2, 13  # pixels
_LONGEST_LABEL = 22  # letters, of which a Chinese character takes two
_WORD = re.compile(r"[ /_-]*[^ /_-]+")  # with the separators before it

Box = tuple[float, float, float, float]  # left, top, right, bottom


class Axis:
    """From a round number below the values to one above them. A cost's axis is logarithmic."""

    def __init__(self, values: Sequence[float], *, logarithmic: bool = False) -> None:
        self._logarithmic = logarithmic
        low, high = self._scaled(min(values)), self._scaled(max(values))
        steps = (1, 2, 5, 10, 20, 25)
        step = next((step for step in steps if (high - low) / step <= 4.5), steps[-1])
        self._low = step * math.floor(low / step)
        self._high = max(step * math.ceil(high / step), self._low + step)
        if not logarithmic and self._low == 100:
            self._low, self._high = 100 - step, 100
        marks = range(self._low, self._high + 1, step)
        self.ticks = [(self.place(tick), f"{tick:g}") for tick in (10.0**at if logarithmic else at for at in marks)]

    def _scaled(self, value: float) -> float:
        return math.log10(value) if self._logarithmic else value

    def place(self, value: float) -> float:
        return round(100 * (self._scaled(value) - self._low) / (self._high - self._low), 2)


class StretchedAxis:
    """From 0 to 100 by square roots, so that one model which refuses everything does not crowd the rest together."""

    def __init__(self) -> None:
        self.ticks = [(self.place(tick), str(tick)) for tick in (0, 5, 20, 50, 100)]

    def place(self, value: float) -> float:
        return round(10 * math.sqrt(value), 2)


class Span(NamedTuple):
    value: float
    low: float
    high: float


class DotLabel(NamedTuple):
    text: str
    anchor: str
    dx: int
    dy: int
    needs: str  # the narrowest of the widths that has room for it


@dataclass
class Dot:
    model: ModelView
    x: Span
    y: Span  # from the top
    label: DotLabel | None = None


class Scatter(NamedTuple):
    x: Axis | StretchedAxis
    y: Axis
    dots: list[Dot]

    @property
    def is_stretched(self) -> bool:
        return isinstance(self.x, StretchedAxis)

    @property
    def is_crowded(self) -> bool:
        return len(self.dots) > _CROWD

    @property
    def height(self) -> int:
        return 460 if self.is_crowded else 300


def scatter(models: Sequence[ModelView], across: str, up: str) -> Scatter | None:
    """`across` may be `cost`. Models that lack either number are left out, and one dot is no chart."""
    found = [(model, x, y) for model in models if (x := _span(model, across)) and (y := _span(model, up))]
    if len(found) < 2:
        return None
    ends = [end for _, x, _ in found for end in x]
    has_outlier = across == "over_refusal" and max(ends) > 60 and median(ends) < 25
    x_axis = StretchedAxis() if has_outlier else Axis(ends, logarithmic=across == "cost")
    y_axis = Axis([end for _, _, y in found for end in y])
    dots = [Dot(model, Span(*map(x_axis.place, x)), _from_top(y_axis, y)) for model, x, y in found]
    chart = Scatter(x_axis, y_axis, dots)
    names = short_names([dot.model.name for dot in dots])
    for size in _WIDTHS:
        _label(chart, names, size)
    return chart


def _span(model: ModelView, metric: str) -> Span | None:
    if metric == "cost":
        return Span(model.cost, model.cost, model.cost) if model.cost else None
    row = model.row(metric)
    return Span(row.value, row.low, row.high) if row else None


def _from_top(axis: Axis, span: Span) -> Span:
    return Span(*(round(100 - axis.place(end), 2) for end in span))


def short_names(names: Sequence[str]) -> dict[str, str]:
    """A long name is cut to the fewest words, at least two, that tell it from all the others."""
    words = {name: _WORD.findall(" ".join(name.split())) for name in names}
    short = {}
    for name, own in words.items():
        others = [theirs for other, theirs in words.items() if other != name]
        telling = (count for count in range(2, len(own)) if all(theirs[:count] != own[:count] for theirs in others))
        kept = own if cell_len("".join(own)) <= _LONGEST_LABEL else own[: next(telling, len(own))]
        text = "".join(kept)
        if cell_len(text) > _LONGEST_LABEL:
            half = _LONGEST_LABEL // 2
            end = "".join(reversed(set_cell_size(text[::-1], half))).lstrip()
            text = f"{set_cell_size(text, half - 1).rstrip()}…{end}"
        short[name] = text + ("…" if kept != own else "")
    return short


def _label(chart: Scatter, names: dict[str, str], size: str) -> None:
    """Each name takes the first free side of its dot, or goes without: over-refusers, then in the board's order."""
    dots = sorted(chart.dots, key=lambda dot: dot.model.standing.apart != "over_refusal")
    width, height = _WIDTHS[size], chart.height

    def box(dot: Dot, label: DotLabel) -> Box:
        length = _LETTER * cell_len(label.text)
        left = dot.x.value * width / 100 + label.dx - length * {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
        bottom = dot.y.value * height / 100 + label.dy + 2
        return left, bottom - _LINE, left + length, bottom

    centres = [(dot.x.value * width / 100, dot.y.value * height / 100) for dot in dots]
    taken = [(x - 4, y - 4, x + 4, y + 4) for x, y in centres] + [box(dot, dot.label) for dot in dots if dot.label]
    sides = [("start", 7, -5), ("start", 7, 14), ("end", -7, -5), ("end", -7, 14), ("start", 8, 4), ("end", -8, 4)]
    for dot in (dot for dot in dots if not dot.label):
        for side in (*sides, ("middle", 0, -9), ("middle", 0, 18), ("start", 2, -10), ("start", 2, 19)):
            label = DotLabel(names[dot.model.name], *side, needs=size)
            left, top, right, bottom = new = box(dot, label)
            is_inside = left >= 0 and right <= width + 10 and bottom <= height
            if is_inside and not any(left < r and right > le and top < b and bottom > t for le, t, r, b in taken):
                dot.label = label
                taken.append(new)
                break


class Step(NamedTuple):
    release: ReleaseView
    x: float
    edge: float  # halfway back to the release before
    row: Row | None
    y: Span | None


class Trend(NamedTuple):
    y: Axis
    steps: list[Step]


def trend(releases: Sequence[ReleaseView], model: ModelView, metric: str) -> Trend | None:
    """Its axis holds every model, so that trends can be set side by side."""
    field = [[row for _, each in r.view.pages if (row := each.row(metric))] for r in releases]
    own = [then.row(metric) if (then := release.view.same_model(model.info)) else None for release in releases]
    if len(releases) < 2 or not any(own):
        return None
    axis = Axis([end for rows in field for row in rows for end in (row.low, row.high)])
    share, steps = 100 / len(releases), []
    for place, (release, row) in enumerate(zip(releases, own, strict=True)):
        y = _from_top(axis, Span(row.value, row.low, row.high)) if row else None
        steps.append(Step(release, round(share * (place + 0.5), 2), round(share * place, 2), row, y))
    return Trend(axis, steps)


def field_path(models: Sequence[ModelView], metric: str, slice_name: str) -> str:
    """One tick for each model, as an SVG path on a scale of 0 to 100."""
    return "".join(f"M{row.value:.1f} 0v1" for model in models if (row := model.row(metric, slice_name)))
