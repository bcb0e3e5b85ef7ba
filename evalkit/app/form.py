"""A form for your own data: choose a file, its columns and your costs, and read the report."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets as ui

from evalkit import datasets
from evalkit._support.findings import InputError, python_spelling
from evalkit._support.language import _
from evalkit.app.reporting import Report, page, report
from evalkit.app.reporting.numbers import quietly
from evalkit.app.tables import Scores
from evalkit.app.tables.load import load_table
from evalkit.app.tables.scores import choose_scores
from evalkit.app.tables.table import Table
from evalkit.app.typed import header_row, typed_value
from evalkit.app.upload import Upload
from evalkit.widgets.explorer import Explorer


class Workbench(ui.VBox):
    """What `workbench` returns. `data`, `report` and `explorer` follow the screen, or are None."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.data: Scores | None = None
        self.report: Report | None = None
        self.explorer: Explorer | None = None
        self._table: Table | None = None
        self._file: tuple[Any, bytes | None] = (path, None)
        self._problem, self._busy = "", False
        super().__init__(self._build())
        self._load()

    def __repr__(self) -> str:
        return repr(self.report) if self.report else self._problem

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = self.explorer._still() if self.explorer else {}
        return {**super()._repr_mimebundle_(**options), **still, "text/plain": repr(self)}

    def _build(self) -> list[ui.Widget]:
        def typed(name: str, hint: str, react: Callable[[], None]) -> ui.Text:
            return self._control(ui.Text, name, react, placeholder=hint, continuous_update=False)

        self._path = typed(_("Path"), "scores.csv", self._open_path)
        self._upload = Upload(self._forget, self._open, self._refuse)
        reopen = ui.Button(description=_("Open"), layout={"width": "auto"})
        reopen.on_click(lambda button: self._open_path())
        self._upload.layout.flex = "1 1 340px"
        scores = self._control(ui.SelectMultiple, _("Scores"), self._refresh, rows=7)
        self._fields = fields = {
            "label": self._control(ui.Dropdown, _("Label"), self._relabel),
            "pos_label": self._control(ui.Dropdown, _("Positive class"), self._refresh),
            "scores": scores,
            "cost_fn": typed(_("Cost of a miss"), _("optional"), self._refresh),
            "cost_fp": typed(_("Cost of a false alarm"), _("optional"), self._refresh),
        }
        self._reading = {
            "sheet": typed(_("Sheet"), _("automatic"), self._load),
            "header": typed(_("Header row"), _("a number, or none"), self._load),
            "sep": typed(_("Separator"), _("automatic"), self._load),
            "decimal": typed(_("Decimal mark"), _("automatic"), self._load),
            "encoding": typed(_("Encoding"), _("automatic"), self._load),
        }
        self._status, self._findings, self._evidence = ui.HTML(), ui.HTML(), ui.HTML()
        self._explorer_box = ui.VBox()
        return [
            _row(self._path, reopen, self._upload),
            _row(ui.VBox([f for f in fields.values() if f is not scores]), scores),
            ui.Accordion([_row(*self._reading.values())], titles=[_("How to read the file")]),
            self._status,
            self._findings,
            self._explorer_box,
            self._evidence,
        ]

    def _control(self, kind: Any, name: str, react: Callable[[], None], **options: Any) -> Any:
        style, layout = {"description_width": "150px"}, {"width": "350px"}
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
        """Start afresh on a file: what was set for the last one does not carry over."""
        if name != self._file[0]:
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
        self._table = None
        for name in ("label", "pos_label", "scores"):
            self._fields[name].options = ()

    def _load(self) -> None:
        with self._step():
            self._drop_table()
            options = {name: field.value or None for name, field in self._reading.items()}
            options["header"] = self._typed(self._reading["header"], header_row)
            self._table = table = load_table(*self._file, **options)
            label, likely = self._fields["label"], table.likely_labels()
            label.options = table.label_candidates() or list(table.columns)
            label.value = likely[0] if len(likely) == 1 else None
            self._suggest(table)
            self._show(table)

    def _relabel(self) -> None:
        if self._table is not None:
            with self._step():
                self._suggest(self._table)
                self._show(self._table)

    def _refresh(self) -> None:
        if self._table is not None:
            with self._step():
                self._show(self._table)

    def _suggest(self, table: Table) -> None:
        """Offer the classes and scores that go with the label, and pick those beyond doubt."""
        label, positive, scores = (self._fields[name] for name in ("label", "pos_label", "scores"))
        is_class = label.value is not None and table.column(label.value).class_count
        positive.options = table.label_values(label.value) if is_class else ()
        scores.options = [name for name in table.score_candidates() if name != label.value]
        positive.value, scores.value = None, ()

    def _show(self, table: Table) -> None:
        label, positive, scores = (self._fields[name] for name in ("label", "pos_label", "scores"))
        data = choose_scores(table, label.value, scores.value or None, positive.value)
        scores.options = list(dict.fromkeys([*scores.options, *data.scores]))
        scores.value = tuple(data.scores)
        if data.pos_label in positive.options:
            positive.value = data.pos_label
        costs = {name: self._typed(self._fields[name], float) for name in ("cost_fn", "cost_fp")}
        # While only one cost is filled in, the findings go on asking for both.
        result = report(data, **({} if None in costs.values() else costs))
        numbers = result._numbers
        evidence, explorer = page.evidence_html(numbers), page.explorer(numbers)
        source, *account = data._summary(self._as_field)
        read = f"<p><b>{escape(source)}</b><br>{escape(' '.join(account))}</p>"
        self._findings.value = _styled(read + page.findings_html(numbers))
        self._explorer_box.children, self._evidence.value = [explorer], _styled(evidence)
        self.data, self.report, self.explorer = data, result, explorer

    def _typed(self, field: ui.Text, convert: Callable[[str], Any]) -> Any:
        try:
            return convert(field.value.strip()) if field.value.strip() else None
        except ValueError:
            raise InputError(
                "not_a_typed_number", field=field.description, text=field.value
            ) from None

    @contextmanager
    def _step(self) -> Iterator[None]:
        """Take the old results away, then run a step that may bring new ones or a problem."""
        self._findings.value, self._evidence.value, self._explorer_box.children = "", "", []
        if self.explorer:
            self.explorer.close()
        self.data = self.report = self.explorer = None
        self._status.value = _styled('<p role="status">' + escape(_("Working…")) + "</p>")
        self._busy, problem = True, ""
        try:
            with quietly():
                yield
        except InputError as error:
            problem = error.worded(self._as_field)
        except Exception as error:  # JupyterLab would hide it in the log console
            problem = str(error) or repr(error)
        finally:
            self._busy = False
            self._say(problem)

    def _as_field(self, name: str, value: str) -> str:
        field = (self._fields | self._reading).get(name)
        if field is None:
            return python_spelling(name, value)
        return f"“{field.description}” {typed_value(value)}".strip()

    def _say(self, problem: str) -> None:
        self._problem = problem
        alert = f'<p class="ek-problem" role="alert">{escape(problem)}</p>'
        self._status.value = problem and _styled(alert)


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


def _row(*children: ui.Widget) -> ui.HBox:
    return ui.HBox(children, layout={"flex_flow": "row wrap"})


def _styled(html: str) -> str:
    return f'<style>{page.CSS}</style><div class="ek-report">{html}</div>'
