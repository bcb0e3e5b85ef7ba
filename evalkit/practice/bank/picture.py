"""Small pictures from lines, dots and labels: SVG for a page, and PNG for a file.

A figure from matplotlib would be twenty times the size, and a site holds hundreds of these.
Coordinates are pixels from the top left.
"""

import io
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon
from PIL import Image

from evalkit.plots.style import style

WIDTH = 340  # It fits a phone, so the labels keep their size there.
INK, PAPER, FONT_SIZE = "#111", "#fff", 14
POINTS_PER_INCH = 72  # In the PNG, one pixel of the SVG is one point.
PNG_SCALE, PNG_COLOURS = 2, 48
AS_DRAWN: Any = {"lines.scale_dashes": False, "figure.constrained_layout.use": False}

Point = tuple[float, float]


@dataclass
class Line:
    points: list[Point]
    colour: str = INK
    width: float = 1
    dashes: tuple[float, ...] = ()
    fill: str = "none"

    def svg(self) -> str:
        points = " ".join(f"{x:.4g},{y:.4g}" for x, y in self.points)
        dashes = f" stroke-dasharray='{' '.join(map(str, self.dashes))}'" if self.dashes else ""
        look = f"stroke='{self.colour}' stroke-width='{self.width}' fill='{self.fill}'{dashes}"
        return f"<polyline points='{points}' {look}/>"

    def draw(self, ax: Axes) -> None:
        line = Polygon(self.points, closed=False, ec=self.colour, fc=self.fill, lw=self.width)
        line.set_linestyle((0, self.dashes) if self.dashes else "-")
        ax.add_patch(line)

    def moved_down(self, distance: float) -> "Line":
        return replace(self, points=[(x, y + distance) for x, y in self.points])


@dataclass
class Dot:
    at: Point
    colour: str = INK
    hollow: bool = False
    radius: float = 4

    def svg(self) -> str:
        x, y = self.at
        look = f"stroke='{self.colour}' stroke-width='2' fill='{self.fill}'"
        return f"<circle cx='{x:.4g}' cy='{y:.4g}' r='{self.radius}' {look}/>"

    def draw(self, ax: Axes) -> None:
        ax.add_patch(Circle(self.at, self.radius, ec=self.colour, fc=self.fill, lw=2))

    def moved_down(self, distance: float) -> "Dot":
        return replace(self, at=(self.at[0], self.at[1] + distance))

    @property
    def fill(self) -> str:
        return PAPER if self.hollow else self.colour


@dataclass
class Label:
    at: Point  # A point on the line that the letters stand on.
    text: str
    anchor: str = "middle"  # Or "start", or "end".
    upright: bool = False

    def svg(self) -> str:
        x, y = (f"{value:.4g}" for value in self.at)
        look = f" text-anchor='{self.anchor}'" if self.anchor != "middle" else ""
        look += f" transform='rotate(-90 {x} {y})'" if self.upright else ""
        return f"<text x='{x}' y='{y}'{look}>{escape(self.text)}</text>"

    def draw(self, ax: Axes) -> None:
        side = {"start": "left", "middle": "center", "end": "right"}[self.anchor]
        label = ax.text(*self.at, self.text, ha=side, rotation=90 if self.upright else 0)
        # The font of the PNG is wider than a browser's.
        label.set(size=FONT_SIZE - 1, rotation_mode="anchor")

    def moved_down(self, distance: float) -> "Label":
        return replace(self, at=(self.at[0], self.at[1] + distance))


@dataclass
class Picture:
    """`alt` must hold all that the answer needs, and not the answer."""

    alt: str
    height: int
    marks: list[Line | Dot | Label] = field(default_factory=list)

    def svg(self) -> str:
        size = f"width='{WIDTH}' height='{self.height}'"
        return (
            f"<svg xmlns='http://www.w3.org/2000/svg' {size} viewBox='0 0 {WIDTH} {self.height}'"
            f" role='img' aria-label='{escape(self.alt)}' font-family='sans-serif'"
            f" font-size='{FONT_SIZE}' text-anchor='middle' fill='{INK}' stroke-linejoin='round'>"
            f"<rect {size} fill='{PAPER}'/>{''.join(mark.svg() for mark in self.marks)}</svg>"
        )

    def png(self) -> bytes:
        with mpl.rc_context({**style(), **AS_DRAWN}):
            inches = WIDTH / POINTS_PER_INCH, self.height / POINTS_PER_INCH
            figure = Figure(figsize=inches)
            ax = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(self.height, 0))
            ax.set_axis_off()
            for mark in self.marks:
                mark.draw(ax)
            drawn, file = io.BytesIO(), io.BytesIO()
            figure.savefig(drawn, format="png", dpi=PNG_SCALE * POINTS_PER_INCH)
        # With few colours the file is far smaller, and Moodle limits the size of an upload.
        few = Image.open(drawn).convert("RGB").quantize(PNG_COLOURS, Image.Quantize.MAXCOVERAGE)
        few.save(file, format="png", optimize=True)
        return file.getvalue()

    def html(self) -> str:
        return f"<p>{self.svg()}</p>"

    def linked(self, address: str) -> str:
        """HTML that shows the picture from a file."""
        return f'<p><img src="{escape(address)}" alt="{escape(self.alt)}" width="{WIDTH}"></p>'
