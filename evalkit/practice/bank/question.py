"""A question, with its answer, the slips that lead to other answers, and its worked solution."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import combinations
from random import Random
from string import Formatter
from typing import Any

from evalkit.practice.bank.picture import Picture


def written(value: object) -> str:
    """A number as a question shows it: 1,200 or 0.667."""
    if isinstance(value, int | float):
        return f"{value:,.3f}".rstrip("0").rstrip(".").replace("-", "−")
    return str(value)


class Blanks(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec) if format_spec else written(value)


def filled(text: str, /, **blanks: object) -> str:
    """Like `text.format`, with the numbers written for a reader."""
    return Blanks().vformat(text, (), blanks)


@dataclass
class Table:
    """Rows of cells. The first row and the first column are headings."""

    rows: Sequence[Sequence[object]]

    def html(self) -> str:
        def cell(value: object, tag: str, scope: str = "") -> str:
            look = 'style="border: 1px solid #999; padding: 4px 6px; text-align: center"'
            return f"<{tag} {scope}{look}>{escape(written(value))}</{tag}>"

        head, *body = self.rows
        rows = [[cell(name, "th", 'scope="col" ') if name else cell("", "td") for name in head]]
        for name, *values in body:
            rows.append([cell(name, "th", 'scope="row" '), *(cell(v, "td") for v in values)])
        lines = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
        return f'<table style="border-collapse: collapse">{lines}</table>'


@dataclass
class Steps:
    """The numbered steps of a piece of work."""

    lines: Sequence[str]

    def html(self) -> str:
        return f"<ol>{''.join(f'<li>{escape(line)}</li>' for line in self.lines)}</ol>"


class Question:
    """All its texts are plain text. If `blanks` is given, it fills their {blanks}."""

    kind: str
    tolerance = 0.0  # How far a typed number may lie from the answer, or from a slip.

    def __init__(
        self,
        *,
        text: str,
        ask: str,
        answer: Any,
        slips: Iterable[tuple[Any, str]],
        solution: str,
        shown: Picture | Table | Steps | None = None,
        blanks: Mapping[str, object] | None = None,
    ) -> None:
        def fill(value: Any) -> Any:
            return filled(value, **blanks) if blanks and isinstance(value, str) else value

        self.text, self.shown, self.ask = fill(text), shown, fill(ask)
        self.answer, self.solution = fill(answer), fill(solution)
        self.slips = [(fill(wrong), fill(why)) for wrong, why in slips]
        self.options: list[str] = []

    @property
    def picture(self) -> Picture | None:
        return self.shown if isinstance(self.shown, Picture) else None

    @property
    def written(self) -> str:
        """The answer, as a key prints it."""
        return written(self.answer)

    def answers(self) -> list[Any]:
        """The right answer, and then the wrong ones."""
        return [self.answer, *(wrong for wrong, why in self.slips)]

    def tells_slips_apart(self) -> bool:
        pairs = combinations(self.answers(), 2)
        return all(abs(one - other) > 2 * self.tolerance for one, other in pairs)

    def arrange(self, draw: Random) -> None:
        """Put the options in order, if there are any."""

    def html(self, image: str | None = None) -> str:
        """What is asked, without the options. `image` is the address of the picture's file."""
        shown = self.shown.html() if self.shown else ""
        if self.picture and image:
            shown = self.picture.linked(image)
        return f"<p>{escape(self.text)}</p>{shown}<p><b>{escape(self.ask)}</b></p>"


class Count(Question):
    """The answer is an exact number, such as a count or a sum of money."""

    kind = "count"


class Share(Question):
    """The answer lies between 0 and 1, and may be rounded to two decimals."""

    kind = "share"
    tolerance = 0.0051  # A little over 0.005, so that 0.125 may be rounded either way.

    @property
    def written(self) -> str:
        is_short = round(self.answer, 3) == round(self.answer, 9)
        return written(self.answer) if is_short else f"{self.answer:.2f}"


class Choice(Question):
    """The answer is one of a few options. `slips` has the others, and may list the answer too.

    Options such as "Curve A" and "Curve B" keep the order of `slips` if `in_order` is true.
    """

    kind = "choice"

    def __init__(self, *, in_order: bool = False, **parts: Any) -> None:
        super().__init__(**parts)
        self.in_order = in_order
        listed = [option for option, why in self.slips]
        self.options = listed if self.answer in listed else [self.answer, *listed]
        self.slips = [(option, why) for option, why in self.slips if option != self.answer]

    def tells_slips_apart(self) -> bool:
        return len(set(self.options)) == len(self.options)

    def arrange(self, draw: Random) -> None:
        if not self.in_order:
            draw.shuffle(self.options)
