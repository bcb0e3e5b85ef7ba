"""A form for your own data: choose a file, its columns and your goal, and read the report."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as ui

from evalkit import datasets
from evalkit._support.findings import InputError, python_spelling
from evalkit._support.language import _
from evalkit.app import typed
from evalkit.app.download import Download
from evalkit.app.reporting import Report, page, wording
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.numbers import measure, quietly
from evalkit.app.tables import Scores
from evalkit.app.tables.load import load_table
from evalkit.app.tables.scores import choose_scores
from evalkit.app.tables.table import Table
from evalkit.app.upload import Upload
from evalkit.widgets.explorer import Explorer


class Workbench(ui.VBox):
    """What `workbench` returns. `data`, `report` and `explorer` follow the screen, or are None."""

    _ipython_display_ = None  # ipywidgets 7 would use this in place of _repr_mimebundle_.

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.data: Scores | None = None
        self.report: Report | None = None
        self.explorer: Explorer | None = None
        self._table: Table | None = None
        self._file: tuple[Any, bytes | None] = (path, None)
        self._choices: dict[str, Any] = {}  # The columns that the user chose for this file.
        self._guesses: dict[str, Any] = {}  # Those that the form filled in itself.
        self._problem, self._busy = "", False
        super().__init__(self._build())
        self.add_class("ek-form")
        self._load()

    def __repr__(self) -> str:
        return repr(self.report) if self.report else self._problem

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = self.explorer._still() if self.explorer else {}
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {"application/vnd.jupyter.widget-view+json": view, **still, "text/plain": repr(self)}

    def _build(self) -> list[ui.Widget]:
        def box(name: str, hint: str, react: Callable[[], None] = self._refresh) -> ui.Text:
            return self._control(ui.Text, name, react, placeholder=hint, continuous_update=False)

        self._path = box(_("Path"), "scores.csv", self._open_path)
        self._upload = Upload(self._forget, self._open, self._refuse)
        self._upload.layout.flex = "1 1 340px"
        self._download = Download(self._page)
        reopen = ui.Button(description=_("Open"), layout={"width": "auto"})
        reopen.on_click(lambda button: self._open_path())
        self._columns = columns = {
            "label": self._control(ui.Dropdown, _("Label"), self._relabel),
            "pos_label": self._control(ui.Dropdown, _("Positive class"), self._refresh),
            "scores": self._control(ui.SelectMultiple, _("Scores"), self._refresh, rows=4),
            "lower_is_positive": self._control(
                ui.SelectMultiple, _("Low means positive"), self._refresh, rows=4
            ),
        }
        self._costs = {
            "cost_fn": box(_("Cost of a miss"), _("optional")),
            "cost_fp": box(_("Cost of a false alarm"), _("optional")),
        }
        self._questions = {
            "min_recall": box(_("Recall at least"), "90%"),
            "min_precision": box(_("Precision at least"), "50%"),
            "max_fpr": box(_("FPR at most"), "1%"),
            "max_alerts": box(_("Alerts at most"), "200"),
            "prevalence": box(_("Real base rate"), _("if the file was rebalanced")),
            "threshold": box(_("Threshold to check"), _("the one that you use now")),
        }
        self._reading = {
            "sheet": box(_("Sheet"), _("automatic"), self._load),
            "header": box(_("Header row"), _("a number, or none"), self._load),
            "sep": box(_("Separator"), _("automatic"), self._load),
            "decimal": box(_("Decimal mark"), _("automatic"), self._load),
            "encoding": box(_("Encoding"), _("automatic"), self._load),
        }
        self._fields = columns | self._costs | self._questions | self._reading
        self._sections = ui.Accordion(
            [_row(*self._questions.values()), _row(*self._reading.values())]
        )
        self._sections.set_title(0, _("A limit, the real base rate, or a threshold to check"))
        self._sections.set_title(1, _("How to read the file"))
        self._sections.selected_index = None
        several = _("Ctrl-click picks several columns, or drops one. On a Mac, use Cmd-click.")
        asleep = _("This form has lost its kernel. Run its cell again to change anything.")
        controls = [
            _row(self._path, reopen, self._upload),
            _row(columns["label"], columns["pos_label"]),
            _row(columns["scores"], columns["lower_is_positive"]),
            ui.HTML(_styled(f"<p>{escape(several)}</p>")),
            _row(*self._costs.values()),
            self._sections,
        ]
        self._status, self._findings, self._evidence = ui.HTML(), ui.HTML(), ui.HTML()
        self._download_box, self._explorer_box = ui.VBox().add_class("ek-controls"), ui.VBox()
        return [
            ui.HTML(_alert(asleep)).add_class("ek-asleep"),
            ui.VBox(controls).add_class("ek-controls"),
            self._status,
            self._findings,
            self._download_box,
            self._explorer_box,
            self._evidence,
        ]

    def _control(self, kind: Any, name: str, react: Callable[[], None], **options: Any) -> Any:
        style, layout = {"description_width": "150px"}, {"width": "350px", "max_width": "98%"}
        control = kind(description=name, style=style, layout=layout, **options)
        control.observe(lambda change: None if self._busy else react(), "value")
        return control

    def _open_path(self) -> None:
        # Windows' "Copy as path" adds the quotes.
        if path := self._path.value.strip().strip('"'):
            self._open(path, None)
        else:
            self._load()

    def _open(self, name: str, content: bytes | None) -> None:
        """Open a file. What was set for another file does not carry over."""
        if name != self._file[0]:
            self._choices = {}
            with self._step():
                for field in self._reading.values():
                    field.value = ""
        self._file = name, content
        self._load()

    def _forget(self) -> None:
        with self._step():
            self._path.value = ""
            self._drop_table()

    def _refuse(self, problem: str) -> None:
        self._forget()
        self._say(problem)

    def _drop_table(self) -> None:
        self._table, self._guesses = None, {}
        for field in self._columns.values():
            field.options = ()

    def _load(self) -> None:
        with self._step():
            self._drop_table()
            options = {name: field.value or None for name, field in self._reading.items()}
            options["header"] = _typed(self._reading["header"], typed.header_row)
            self._table = table = load_table(*self._file, **options)
            label, likely = self._columns["label"], table.likely_labels()
            label.options = table.label_candidates() or list(table.columns)
            label.value = (
                self._choices.get("label") if self._choices.get("label") in label.options else None
            )
            if label.value is None and len(likely) == 1:
                label.value = self._guesses["label"] = likely[0]
            self._offer_columns(table)
            self._show(table)

    def _relabel(self) -> None:
        if self._table is not None:
            self._choices, self._guesses = {}, {}
            with self._step():
                self._offer_columns(self._table)
                self._show(self._table)

    def _refresh(self) -> None:
        if self._table is not None:
            with self._step():
                self._show(self._table)

    def _offer_columns(self, table: Table) -> None:
        """Offer the classes and scores that go with the label, and keep earlier choices."""
        label, positive, *lists = self._columns.values()
        earlier = self._choices
        is_class = label.value is not None and table.column(label.value).class_count
        positive.options = table.label_values(label.value) if is_class else ()
        positive.value = (
            earlier.get("pos_label") if earlier.get("pos_label") in positive.options else None
        )
        for name, field in zip(("scores", "lower_is_positive"), lists, strict=True):
            field.options = [found for found in table.score_candidates() if found != label.value]
            field.value = [found for found in earlier.get(name) or () if found in field.options]

    def _show(self, table: Table) -> None:
        # A guess is not passed on as a choice, or the reader would stop asking about it.
        self._choices = {
            name: None if field.value == self._guesses.get(name) else field.value or None
            for name, field in self._columns.items()
        }
        asked = {name: _typed(field, typed.number) for name, field in self._questions.items()}
        costs = {name: _typed(field, typed.number) for name, field in self._costs.items()}
        # While only one cost is filled in, the findings go on asking for both.
        goal = Goal(**asked, **({} if None in costs.values() else costs))
        label, positive, scores, _lower = self._columns.values()
        try:
            data = choose_scores(table, **self._choices, allow_one_class=goal.threshold is not None)
        except InputError as error:
            if error.code == "prediction_or_truth":
                label.value = None
            raise
        if self._choices["scores"] is None:
            scores.options = list(dict.fromkeys([*scores.options, *data.scores]))
            scores.value = self._guesses["scores"] = tuple(data.scores)
        if data.pos_label in positive.options:
            positive.value = data.pos_label

        numbers = measure(data, goal, random_state=0)
        evidence, explorer = page.evidence_html(numbers), page.explorer(numbers)
        source, *summary = data._summary(self._as_field) + wording.base_rate_note(numbers)
        read = f"<p><b>{escape(source)}</b><br>{escape(' '.join(summary))}</p>"
        self._findings.value = _styled(read + page.findings_html(numbers, self._as_field))
        self._download_box.children, self._evidence.value = [self._download], _styled(evidence)
        self._explorer_box.children = [explorer] if explorer else []
        self.data, self.report, self.explorer = data, Report(numbers), explorer

    def _page(self) -> tuple[str, str]:
        """The name and the HTML of the report on screen."""
        html = self.report.to_html() if self.report else _alert(self._problem)
        return f"{Path(self._file[0]).stem}-report.html", html

    @contextmanager
    def _step(self) -> Iterator[None]:
        """Take the old results away, then run a step that may bring new ones or a problem."""
        self._findings.value, self._evidence.value = "", ""
        self._download_box.children, self._explorer_box.children = [], []
        if self.explorer:
            self.explorer.close()
        self.data = self.report = self.explorer = None
        self._status.value = _styled('<p role="status">' + escape(_("Working…")) + "</p>")
        self._busy, problem = True, ""
        try:
            with quietly():
                yield
        except InputError as error:
            problem = f"{Path(self._file[0]).name}: {error.worded(self._as_open_field)}"
        except Exception as error:  # JupyterLab would hide it in the log console.
            problem = str(error) or repr(error)
        finally:
            self._busy = False
            self._say(problem)

    def _as_field(self, name: str, value: str) -> str:
        if name not in self._fields:
            return python_spelling(name, value)
        return f"“{self._fields[name].description}” {typed.typed_value(value)}".strip()

    def _as_open_field(self, name: str, value: str) -> str:
        """When a problem names a field, open the section that holds it."""
        for index, section in enumerate([self._questions, self._reading]):
            if name in section:
                self._sections.selected_index = index
        return self._as_field(name, value)

    def _say(self, problem: str) -> None:
        self._problem = problem
        self._status.value = problem and _alert(problem)


def workbench(path: str | os.PathLike[str] | None = None) -> Workbench:
    """A form, in a notebook, that reports on a file of outcomes and scores.

    Parameters
    ----------
    path : str or Path, optional
        The file to open first. By default, an example.

    Returns
    -------
    Workbench
        A widget. Its `data`, `report` and `explorer` follow the screen.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.workbench().data.rows_used
    1000
    """
    return Workbench(datasets.example_file() if path is None else path)


def _typed(field: ui.Text, convert: Callable[[str], Any]) -> Any:
    try:
        return convert(field.value.strip()) if field.value.strip() else None
    except ValueError:
        raise InputError("not_a_typed_number", field=field.description, text=field.value) from None


def _row(*children: ui.Widget) -> ui.HBox:
    return ui.HBox(children, layout={"flex_flow": "row wrap"})


def _alert(problem: str) -> str:
    return _styled(f'<p class="ek-problem" role="alert">{escape(problem)}</p>')


def _styled(html: str) -> str:
    return f'<style>{page.CSS}</style><div class="ek-report">{html}</div>'
