"""The report, and the four ways to get it out: words, data, a page and a file."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from evalkit.language import _
from evalkit.reporting.findings import findings
from evalkit.reporting.numbers import Numbers, check_both_costs, measure
from evalkit.reporting.page import page
from evalkit.reporting.record import record
from evalkit.stats.bootstrap import Seed
from evalkit.tables import Scores, read_scores


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """What `report` found. Its `repr` is the findings in plain words."""

    _numbers: Numbers
    _input: Path | None = None

    def __repr__(self) -> str:
        data = self._numbers.data
        opening = _("{source}: {rows:,} rows, of which {positives:,} have {label} = {positive}.")
        facts = {"source": data.source, "label": data.label, "positive": data.pos_label}
        parts = [opening.format(rows=data.rows_used, positives=data.y_true.sum(), **facts)]
        for question, answers in findings(self._numbers).items():
            parts.append("\n- ".join([question, *answers]))
        return "\n\n".join(parts)

    def to_dict(self) -> dict[str, Any]:
        """Every number at full precision, ready for `json.dumps`."""
        return record(self._numbers)

    def to_html(self) -> str:
        """One page that works with no Python and no network."""
        return page(self._numbers)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page, whole or not at all. The only file it may replace is another page."""
        target = Path(os.path.realpath(os.path.expanduser(path)))
        try:
            if target.exists() and self._must_keep(target):
                raise ValueError(
                    _(
                        "{path} is the input, or something else that a report must not replace. "
                        "Choose a new name that ends in .html."
                    ).format(path=path)
                )
            with TemporaryDirectory(dir=target.parent) as folder:
                draft = Path(folder, "report.html")
                draft.write_text(self.to_html(), encoding="utf-8", errors="replace")
                draft.replace(target)
        except OSError as error:
            problem = _("Cannot write {path} ({reason}). Choose another place.")
            raise ValueError(problem.format(path=path, reason=error.strerror)) from None

    def _must_keep(self, file: Path) -> bool:
        is_page = file.is_file() and file.suffix.lower() in (".html", ".htm")
        is_input = self._input and self._input.exists() and file.samefile(self._input)
        # A result of `read_scores` knows its file's name, but not its folder.
        return bool(is_input) or file.name == self._numbers.data.source or not is_page


def report(
    data: Any,
    label: str | None = None,
    scores: str | Iterable[str] | None = None,
    pos_label: object = None,
    *,
    cost_fn: float | None = None,
    cost_fp: float | None = None,
    random_state: Seed = 0,
) -> Report:
    """Which model is better, which threshold to use, and what is doubtful.

    `data` is a path, a data frame or the result of `read_scores`. Given the costs of a miss and of
    a false alarm, the threshold is the cheapest; without them it has the best F1.
    """
    costs = check_both_costs(cost_fn, cost_fp)
    path = Path(os.path.expanduser(data)) if isinstance(data, str | os.PathLike) else None
    if not isinstance(data, Scores):
        data = read_scores(data, label, scores, pos_label)
    elif any(choice is not None for choice in (label, scores, pos_label)):
        raise ValueError(
            _("These columns are chosen already. Pass label, scores and pos_label to read_scores.")
        )
    return Report(measure(data, costs, random_state), path and path.absolute())
