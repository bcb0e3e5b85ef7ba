"""The report, and the four ways to get it out: words, data, a page and a file."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.app.reporting.findings import findings
from evalkit.app.reporting.numbers import Numbers, check_both_costs, measure
from evalkit.app.reporting.page import page
from evalkit.app.reporting.record import record
from evalkit.app.tables import Scores, read_scores
from evalkit.stats.bootstrap import Seed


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
        """Every number at full precision, ready for `json.dumps`.

        Returns
        -------
        dict

        Examples
        --------
        >>> import evalkit as ek
        >>> report = ek.report(ek.datasets.example_file())
        >>> report.to_dict()["format_version"]
        1
        """
        return record(self._numbers)

    def to_html(self) -> str:
        """One page that works with no Python and no network.

        Returns
        -------
        str

        Examples
        --------
        >>> import evalkit as ek
        >>> report = ek.report(ek.datasets.example_file())
        >>> report.to_html()[:15]
        '<!doctype html>'
        """
        return page(self._numbers)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page, whole or not at all. The only file it may replace is another page.

        Parameters
        ----------
        path : str or Path
            The file to write.

        Returns
        -------
        None

        Examples
        --------
        >>> import evalkit as ek
        >>> report = ek.report(ek.datasets.example_file())
        >>> report.save("report.html")
        """
        target = Path(os.path.realpath(os.path.expanduser(path)))
        try:
            if target.exists() and self._must_keep(target):
                raise InputError("file_in_the_way", path=path)
            with TemporaryDirectory(dir=target.parent) as folder:
                draft = Path(folder, "report.html")
                draft.write_text(self.to_html(), encoding="utf-8", errors="replace")
                draft.replace(target)
        except OSError as error:
            raise InputError("cannot_write", path=path, reason=error.strerror) from None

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
    """Say which model is better, which threshold to use, and what is doubtful.

    Parameters
    ----------
    data : str, Path, DataFrame or Scores
        A file, a data frame, or the result of `read_scores`.
    label : str, optional
        The column of true outcomes.
    scores : str or list of str, optional
        The columns of scores, one for each model.
    pos_label : object, optional
        The positive class. Not needed for 0/1, true/false or yes/no.
    cost_fn, cost_fp : float, optional
        The cost of one miss, and of one false alarm. Without them the threshold has the best F1.
    random_state : int, default 0
        The seed for the folds.

    Returns
    -------
    Report
        It prints as the findings. It also has `to_dict`, `to_html` and `save`.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.report(ek.datasets.example_file()).to_dict()["best_model"]
    'logistic'
    """
    costs = check_both_costs(cost_fn, cost_fp)
    path = Path(os.path.expanduser(data)) if isinstance(data, str | os.PathLike) else None
    if not isinstance(data, Scores):
        data = read_scores(data, label, scores, pos_label)
    elif any(choice is not None for choice in (label, scores, pos_label)):
        raise InputError("columns_already_chosen")
    return Report(measure(data, costs, random_state), path and path.absolute())
