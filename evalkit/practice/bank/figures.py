"""The tables and pictures that several questions show.

Colour is never the only difference between two things, as an exam is printed in black and white.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from evalkit._support.language import _
from evalkit.plots.style import GREY, MODEL_COLORS, NEGATIVE, POSITIVE
from evalkit.practice.bank.picture import INK, PAPER, WIDTH, Dot, Label, Line, Picture, Point
from evalkit.practice.bank.question import Table, filled, written
from evalkit.practice.bank.skill import Draw

GRID = "#ccc"
DASHES: list[tuple[float, ...]] = [(), (8, 4), (2, 3)]  # Of the first, second and third curve.
TENTHS = [tenth / 10 for tenth in range(11)]
MARGIN = 22
LEFT, RIGHT = 64, WIDTH - MARGIN  # The edges of a chart with two axes.
ROW = 18  # The height of a line of text.


def listed(values: Iterable[object]) -> str:
    return ", ".join(map(written, values))


def pairs(points: Iterable[Point]) -> str:
    return ", ".join(f"({written(x)}, {written(y)})" for x, y in points)


def matrix(draw: Draw, tp: int, fp: int, fn: int, tn: int) -> Table:
    """A confusion matrix, with either class first."""
    head = ["", _("Flagged"), _("Not flagged")]
    rows: list[Sequence[object]] = [[_("Truly positive"), tp, fn], [_("Truly negative"), fp, tn]]
    if draw.choice([True, False]):
        return Table([head, *rows])
    return Table([[name, second, first] for name, first, second in [head, *reversed(rows)]])


@dataclass
class Axis:
    """It runs from its first tick to its last. Every tick has a grid line."""

    name: str
    ticks: Sequence[float] = tuple(TENTHS)
    label_every: int = 2
    margin: float = 0  # How far it goes on beyond them.

    @property
    def low(self) -> float:
        return self.ticks[0] - self.margin

    @property
    def high(self) -> float:
        return self.ticks[-1] + self.margin

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def labelled(self) -> Sequence[float]:
        return self.ticks[:: self.label_every]


class Chart(Picture):
    """A grid with its axes. Its methods take the chart's own units, not pixels."""

    def __init__(self, alt: str, x: Axis, y: Axis | None = None, height: int = 280) -> None:
        super().__init__(alt, height)
        self.x, self.y = x, y or Axis("", [0, 1])
        self.left, self.top, self.bottom = LEFT if y else MARGIN, 12, height - 46
        low, high = self.y.low, self.y.high
        for tick in x.ticks:
            self.line([(tick, low), (tick, high)], GRID)
        for tick in x.labelled():
            self.label((tick, low), written(tick), down=ROW)
        self.line([(x.low, low), (x.high, low)])
        self.marks.append(Label(((self.left + RIGHT) / 2, height - 8), x.name))
        if y:
            for tick in y.ticks[1:]:
                self.line([(x.low, tick), (x.high, tick)], GRID)
            for tick in y.labelled():
                self.label((x.low, tick), written(tick), right=-7, down=5, anchor="end")
            self.line([(x.low, low), (x.low, high)])
            self.marks.append(Label((16, (self.top + self.bottom) / 2), y.name, upright=True))

    def pixel(self, point: Point) -> Point:
        across, up = self.x.share(point[0]), self.y.share(point[1])
        return self.left + across * (RIGHT - self.left), self.bottom - up * (self.bottom - self.top)

    def line(
        self,
        points: Iterable[Point],
        colour: str = INK,
        width: float = 1,
        dashes: tuple[float, ...] = (),
    ) -> None:
        self.marks.append(Line([*map(self.pixel, points)], colour, width, dashes))

    def label(
        self, point: Point, text: str, right: float = 0, down: float = 0, anchor: str = "middle"
    ) -> None:
        x, y = self.pixel(point)
        self.marks.append(Label((x + right, y + down), text, anchor))

    def dot(self, point: Point, colour: str = INK, hollow: bool = False, radius: float = 3) -> None:
        self.marks.append(Dot(self.pixel(point), colour, hollow, radius))

    def diagonal(self) -> None:
        self.line([(0, 0), (1, 1)], GREY, 1.5, dashes=(3, 3))

    def curve(self, points: Sequence[Point], index: int = 0) -> None:
        self.line(points, MODEL_COLORS[index], 2.5, DASHES[index])
        for point in points:
            self.dot(point, MODEL_COLORS[index], hollow=index > 0)

    def steps(self, points: Sequence[Point]) -> None:
        """Each point's height holds from the point before it."""
        for (before, _height), (x, y) in pairwise([(self.x.low, 0), *points]):
            self.line([(before, y), (x, y)], MODEL_COLORS[0], 2.5)
            self.dot((x, y), MODEL_COLORS[0], radius=4)
        for (x, y), (_after, lower) in pairwise(points):
            self.line([(x, y), (x, lower)], MODEL_COLORS[0], 2.5)

    def bar(self, left: float, right: float, top: float, colour: str, hollow: bool = False) -> None:
        if top == 0:
            return
        corners = [(left, 0), (left, top), (right, top), (right, 0)]
        self.marks.append(
            Line([*map(self.pixel, corners)], colour, 2, fill=PAPER if hollow else colour)
        )

    def class_legend(self) -> None:
        """A row under the chart, which says that negatives are hollow."""
        self.height += ROW + 6
        y, middle = self.height - 12, (self.left + RIGHT) / 2
        self.marks += [Dot((self.left, y), NEGATIVE, True, 6), Dot((middle, y), POSITIVE, False, 6)]
        self.marks.append(Label((self.left + 12, y + 5), _("Negatives"), "start"))
        self.marks.append(Label((middle + 12, y + 5), _("Positives"), "start"))

    def legend(self, names: Sequence[str]) -> None:
        """A row under the chart, with the names of the first, second and third curve."""
        self.height += ROW + 6
        y = self.height - 12
        for index, name in enumerate(names):
            x = MARGIN + index * (WIDTH - MARGIN) / len(names)
            self.marks.append(Line([(x, y), (x + 32, y)], MODEL_COLORS[index], 2.5, DASHES[index]))
            self.marks.append(Label((x + 38, y + 5), name, "start"))


def roc_chart(alt: str) -> Chart:
    chart = Chart(alt, Axis(_("False positive rate (FPR)")), Axis(_("True positive rate (TPR)")))
    chart.diagonal()
    return chart


def roc_curves(curves: Mapping[str, Sequence[Point]]) -> Chart:
    names = sorted(curves)
    points = "; ".join(f"{name}: {pairs(curves[name])}" for name in names)
    chart = roc_chart(
        filled(_("ROC curves through these points, as (FPR, TPR). {points}."), points=points)
    )
    for index, name in enumerate(names):
        chart.curve(curves[name], index)
    chart.legend(names)
    return chart


def draw_scores(draw: Draw, positives: int, negatives: int) -> tuple[list[float], list[float]]:
    """Scores in tenths, mostly higher for the positives. At most two of a class are equal."""
    high, low = TENTHS[3:10] * 2, TENTHS[1:8] * 2
    scores = sorted(draw.sample(high, positives)), sorted(draw.sample(low, negatives))
    draw.require(fmean(scores[0]) > fmean(scores[1]) + 0.1)
    return scores


def score_dots(
    positives: Sequence[float], negatives: Sequence[float], threshold: float | None = None
) -> Chart:
    """Each case as a dot over its score, which is in tenths. Equal scores are piled up."""
    alt = _("Cases as dots on a score axis. Positives: {positives}. Negatives: {negatives}.")
    alt = filled(alt, positives=listed(sorted(positives)), negatives=listed(sorted(negatives)))
    chart = Chart(alt, Axis(_("Score"), label_every=1), height=160)
    chart.class_legend()
    chart.line([(0, 0.5), (1, 0.5)], GRID)
    if threshold is not None:
        chart.line([(threshold, 0), (threshold, 1)], width=2)
    for scores, colour, floor in [(positives, POSITIVE, 0.65), (negatives, NEGATIVE, 0.15)]:
        for index, score in enumerate(scores):
            below = scores[:index].count(score)
            chart.dot((score, floor + 0.18 * below), colour, hollow=colour == NEGATIVE, radius=6)
    return chart


def intervals(axis: Axis, rows: dict[str, tuple[float, float, float]]) -> Chart:
    """Named intervals, each as its lower end, its estimate and its upper end."""
    sentence = _("{name}: {estimate}, with an interval from {low} to {high}.")
    alt = " ".join(
        filled(sentence, name=name, low=low, estimate=estimate, high=high)
        for name, (low, estimate, high) in rows.items()
    )
    chart = Chart(alt, axis, height=58 + 52 * len(rows))
    if axis.low < 0:
        chart.line([(0, 0), (0, 1)], width=1.5)
    for index, (name, (low, estimate, high)) in enumerate(rows.items()):
        y = 1 - (index + 0.7) / len(rows)
        chart.line([(low, y), (high, y)], MODEL_COLORS[0], 3)
        for end in (low, high):
            chart.line([(end, y - 0.1 / len(rows)), (end, y + 0.1 / len(rows))], MODEL_COLORS[0], 2)
        chart.dot((estimate, y), MODEL_COLORS[0], radius=4)
        above = [(axis.low, y + 0.45 / len(rows)), (axis.high, y + 0.45 / len(rows))]
        chart.line(above, PAPER, ROW + 10)  # So that no grid line runs through the name.
        chart.label(above[0], name, right=2, down=5, anchor="start")
    return chart


def stacked(upper: Picture, lower: Picture) -> Picture:
    """One picture above the other."""
    moved = [mark.moved_down(upper.height) for mark in lower.marks]
    return Picture(f"{upper.alt} {lower.alt}", upper.height + lower.height, upper.marks + moved)
