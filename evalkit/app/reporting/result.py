"""The report, and the four ways to get it out: words, data, a page and a file."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evalkit._support.findings import InputError, Spelling, python_spelling
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.numbers import Numbers, measure
from evalkit.app.reporting.record import record
from evalkit.app.reporting.wording import answers, introduction
from evalkit.app.tables import Scores, read
from evalkit.app.tables.scores import negate
from evalkit.stats.bootstrap import Seed


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """What `report` found. Its `repr` is the findings in plain words."""

    _numbers: Numbers
    _input: Path | None = None
    _spell: Spelling = python_spelling

    def __repr__(self) -> str:
        return self._text(self._spell)

    def _text(self, spell: Spelling) -> str:
        parts = ["\n".join(introduction(self._numbers, spell))]
        for question, sentences in answers(self._numbers, spell).items():
            parts.append("\n- ".join([question, *sentences]))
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
        from evalkit.app.reporting.page import page  # Only a page needs matplotlib.

        return page(self._numbers, self._spell)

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
        draft = target.parent / f".{target.name}.{os.getpid()}.draft"
        try:
            if target.exists() and self._must_keep(target):
                raise InputError("file_in_the_way", path=path)
            try:
                draft.write_text(self.to_html(), encoding="utf-8", errors="replace")
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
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
    prevalence: float | None = None,
    threshold: float | None = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    max_fpr: float | None = None,
    max_alerts: float | None = None,
    lower_is_positive: str | Iterable[str] | None = None,
    random_state: Seed = 0,
    **reading: Any,
) -> Report:
    """Say which model is better, which threshold to use, and what is doubtful.

    Given costs or a limit, it recommends the model that does best by them on held-out rows.
    Given neither, it recommends the highest AUC, at the threshold with the best F1.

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
        The cost of one miss, and of one false alarm.
    prevalence : float, optional
        The real share of positives, if the sample was rebalanced.
    threshold : float, optional
        A threshold to check as it is. Nothing is tuned, and one class is enough.
    min_recall, min_precision, max_fpr, max_alerts : float, optional
        Limits, in place of costs. `max_alerts` counts alerts among all rows of the file.
    lower_is_positive : str or list of str, optional
        The columns in which a low score means positive.
    random_state : int, default 0
        The seed for the folds.
    **reading
        Any other argument of `read_scores`.

    Returns
    -------
    Report
        It prints as the findings. It also has `to_dict`, `to_html` and `save`.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.report(ek.datasets.example_file()).to_dict()["recommended_model"]
    'logistic'
    """
    limits = min_recall, min_precision, max_fpr, max_alerts
    goal = Goal(cost_fn, cost_fp, prevalence, threshold, *limits)
    path = Path(os.path.expanduser(data)) if isinstance(data, str | os.PathLike) else None
    if not isinstance(data, Scores):
        data = read(
            data,
            label=label,
            scores=scores,
            pos_label=pos_label,
            lower_is_positive=lower_is_positive,
            allow_one_class=threshold is not None,
            **reading,
        )
    elif any(choice is not None for choice in (label, scores, pos_label, *reading.values())):
        raise InputError("columns_already_chosen")
    elif lower_is_positive is not None:
        names = [lower_is_positive] if isinstance(lower_is_positive, str) else [*lower_is_positive]
        data = negate(data, names)
    return Report(measure(data, goal, random_state), path and path.absolute())
