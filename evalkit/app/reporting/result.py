"""The report, and the four ways to get it out: words, data, a page and a file."""

import os
import shutil
import stat
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evalkit._support.findings import InputError
from evalkit.app.reporting.arguments import understand
from evalkit.app.reporting.numbers import Numbers
from evalkit.app.reporting.record import record
from evalkit.app.reporting.wording import Wording
from evalkit.stats.bootstrap import Seed

Names = str | Iterable[str] | None


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """What `report` found. Its `repr` is the findings in plain words."""

    _numbers: Numbers
    _input: Path | None

    def __repr__(self) -> str:
        return Wording(self._numbers).plain_text()

    def _repr_html_(self) -> str:
        """In a notebook, plain text would break its long lines in the middle of words."""
        from evalkit.app.reporting import page

        words = Wording(self._numbers)
        return str(page.MARKUP.in_notebook(words, page.table_charts(words)))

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
        draft = target.parent / f".{target.name}.{os.getpid()}.draft"
        try:
            if self._must_keep(target):
                raise InputError("file_in_the_way", path=path)
            try:
                draft.touch()
                if target.exists():
                    shutil.copymode(target, draft)  # A private page stays private.
                draft.write_text(self.to_html(), encoding="utf-8", errors="replace")
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise InputError("cannot_write", path=path, reason=error.strerror) from None

    def _must_keep(self, file: Path) -> bool:
        if file.suffix.lower() not in (".html", ".htm"):
            return True
        if not file.exists():
            return False
        is_input = self._input and self._input.exists() and file.samefile(self._input)
        is_writable = file.is_file() and file.stat().st_mode & stat.S_IWUSR
        # A result of `read_scores` knows its file's name, but not its folder.
        return bool(is_input) or file.name == self._numbers.data.source or not is_writable


def report(
    data: Any,
    label: Any = None,
    scores: Any = None,
    pos_label: object = None,
    *,
    cost_fn: Any = None,
    cost_fp: Any = None,
    prevalence: float | None = None,
    threshold: float | None = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    max_fpr: float | None = None,
    max_alerts: float | None = None,
    by: Any = None,
    time: Any = None,
    missing: str | None = None,
    title: str | None = None,
    unit: str | None = None,
    random_state: Seed = 0,
    lower_is_positive: Names = None,
    predicted: Names = None,
    where: Mapping[str, Any] | None = None,
    cluster: Any = None,
    weight: Any = None,
    count: Any = None,
    ignore: Names = None,
    seen: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    header: int | None = None,
) -> Report:
    """Say which model is better, which threshold to use, and what is doubtful.

    Given costs or a limit, it recommends the model and threshold that should do best on new cases.
    Given neither, it says which model ranks best, and recommends no threshold.

    Parameters
    ----------
    data : str, Path, DataFrame, Scores or array-like
        A file, a data frame, the result of `read_scores`, or an array of true outcomes.
    label : str, array-like or dict, optional
        The column of true outcomes. After an array of outcomes: the scores, or a dict of them.
    scores : str or list of str, optional
        The columns of scores, one for each model.
    pos_label : object, optional
        The positive class. Not needed for 0/1, true/false or yes/no.
    cost_fn, cost_fp : float, str or array-like, optional
        The cost of a miss, and of a false alarm: one number, or a column with each row's own.
    prevalence : float, optional
        The real share of positives, if the sample was rebalanced.
    threshold : float, optional
        The threshold that you use now. With costs, the report says whether to keep it.
    min_recall, min_precision, max_fpr, max_alerts : float, optional
        Limits, in place of costs. `max_alerts` counts alerts among all rows of the file.
    by : str or array-like, optional
        A column of groups, such as sites. Each is judged at the same threshold.
    time : str or array-like, optional
        A column of dates. The earlier cases choose the threshold, and the later ones judge it.
    missing : {"not_flagged", "leave_out"}, optional
        What to do with a case that has no score. It is asked for if such cases are unlike the rest.
    title, unit : str, optional
        The page's title, and the unit of the costs, such as "EUR".
    random_state : int, default 0
        The seed for the resamples.
    lower_is_positive : str or list of str, optional
        The columns in which a low score means positive.
    predicted : str or list of str, optional
        The column of predicted classes, if a score is only the confidence in that class.
    where : dict, optional
        The rows to keep, as in {"set": "test"}. A list keeps several values.
    cluster : str or array-like, optional
        The column that says which rows belong together, such as a patient's id or a site.
    weight, count : str or array-like, optional
        A column of sampling weights, and one that says how many cases each row stands for.
    ignore : str or list of str, optional
        Columns that mean nothing here, so that nothing is asked about them.
    seen : {"drop", "keep"}, optional
        What to do with test rows whose ids are among the training rows too.
    date_order : {"dmy", "mdy", "ymd"}, optional
        The order of day, month and year, for dates such as 01/02/2025 that do not show it.
    encoding, sep, decimal : str, optional
        The text encoding, the character between columns, and the decimal mark.
    sheet : str or int, optional
        A sheet's name, or its number, counting from 1.
    header : int or False, optional
        The row with the column names, counting from 1, or False if there is none.

    Returns
    -------
    Report
        It prints as the findings. It also has `to_dict`, `to_html` and `save`.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.report(ek.datasets.example_file()).to_dict()["recommended_model"]
    'logistic'
    >>> loans = ek.datasets.credit()
    >>> found = ek.report(loans.bad, loans.logistic, cost_fn=5, cost_fp=1).to_dict()
    >>> round(found["recommended_threshold"], 3)
    0.128
    """
    given = dict(locals())
    del given["data"], given["random_state"]
    path = Path(data).expanduser().absolute() if isinstance(data, str | os.PathLike) else None
    cases, goal = understand(data, given, allow_one_class=threshold is not None)
    return Report(Numbers(cases, goal, random_state), path)
