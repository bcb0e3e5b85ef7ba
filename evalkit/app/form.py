"""A form for your own data: choose a file, its columns and your goal, and read the report."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as ui

from evalkit import datasets
from evalkit._support.findings import Finding, InputError
from evalkit._support.language import N_, _
from evalkit._support.text import listed
from evalkit.app import fields, settings_file, transfer
from evalkit.app.reporting import Report, report
from evalkit.app.reporting.page import MARKUP, explorer, figures
from evalkit.app.reporting.wording import Wording
from evalkit.app.tables import Scores
from evalkit.app.tables.load import load_table
from evalkit.app.tables.question import Question
from evalkit.app.tables.table import Table
from evalkit.widgets.explorer import Explorer

SECTIONS = {
    N_("A limit, the real base rate, or a threshold to check"): fields.GOAL,
    N_("Rows to keep, clusters, weights and counts"): fields.ROLES,
    N_("Groups, title and unit"): fields.PAGE,
    N_("How to read the file"): fields.READING,
}


class Workbench(ui.VBox):
    """What `workbench` returns. `data`, `report` and `explorer` follow the screen, or are None."""

    _ipython_display_ = None  # ipywidgets 7 would use this in place of _repr_mimebundle_.

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.data: Scores | None = None
        self.report: Report | None = None
        self.explorer: Explorer | None = None
        self._table: Table | None = None
        self._name, self._is_updating = "", False
        self._no_file: str | None = None  # While an upload runs or has failed: what to say.
        # Only what the user set is passed on. What the reader found is merely shown.
        self._answers: dict[str, Any] = {}
        super().__init__(self._build())
        self.add_class("ek-form")
        self._open(os.fspath(path), None)

    def __repr__(self) -> str:
        return repr(self.report) if self.report else self._problem

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = self.explorer._still() if self.explorer else {}
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {"application/vnd.jupyter.widget-view+json": view, **still, "text/plain": repr(self)}

    def _build(self) -> list[ui.Widget]:
        self._path = self._control(fields.Field(N_("Path"), "scores.csv"), self._open_path)
        self._fields = {
            name: self._control(field, partial(self._answer, name))
            for name, field in fields.FIELDS.items()
        }
        self._upload = transfer.Upload(self._close_file, self._open)
        self._upload.layout.flex = "1 1 340px"
        self._sections = {}
        for title, names in SECTIONS.items():
            section = ui.Accordion([_row(self._fields[name] for name in names)])
            section.set_title(0, _(title))
            section.selected_index = None
            self._sections.update(dict.fromkeys(names, section))
        several = _("Ctrl-click picks several columns, or drops one. On a Mac, use Cmd-click.")
        asleep = _("This form has lost its kernel. Run its cell again to change anything.")
        # The buttons stay in place while the form works, or a click on them would be lost.
        download = transfer.Download()
        download.on_msg(self._send_page)
        keep = _button(_("Use this in every chapter"), self._use_everywhere)
        self._buttons = _row([download, keep])
        controls = [
            _row([self._path, _button(_("Open"), self._open_path), self._upload]),
            _row(self._fields[name] for name in fields.COLUMNS),
            ui.HTML(MARKUP.note(several)),
            *dict.fromkeys(self._sections.values()),
            self._buttons,
        ]
        self._status, self._findings, self._evidence = ui.HTML(), ui.HTML(), ui.HTML()
        self._explorer_box = ui.VBox()
        results = self._status, self._findings, self._explorer_box, self._evidence
        warning = ui.HTML(MARKUP.alert(asleep)).add_class("ek-asleep")
        return [warning, ui.VBox(controls).add_class("ek-controls"), *results]

    def _control(self, field: fields.Field, react: Callable[[Any], None]) -> Any:
        if callable(field.kind):
            control = ui.Text(placeholder=_(field.hint), continuous_update=False)
        else:
            control = ui.SelectMultiple(rows=4) if field.kind == "many" else ui.Dropdown()
        control.description, control.style.description_width = _(field.label), "150px"
        control.layout = {"flex": "1 1 45%", "width": "auto", "min_width": "min(340px, 98%)"}
        control.observe(lambda change: None if self._is_updating else react(change.new), "value")
        return control

    def _answer(self, name: str, value: Any) -> None:
        self._answers[name] = value
        if name == "label":
            self._answers.pop("pos_label", None)
        if name in fields.READING:
            self._table = None
        self._refresh()

    def _open_path(self, event: object = None) -> None:
        if path := self._path.value.strip().strip('"'):  # Windows' "Copy as path" adds the quotes.
            self._open(path, None)
        elif self._no_file is None:
            self._open(self._name, self._content)

    def _open(self, name: str, content: Any) -> None:
        """Open a file. What was set for another file does not carry over."""
        self._answers = self._answers if name == self._name else {}
        self._name, self._content, self._table, self._no_file = name, content, None, None
        self._refresh()

    def _close_file(self, problem: str) -> None:
        self._content, self._table, self._no_file = None, None, problem
        self._path.value = ""
        self._refresh()

    def _refresh(self) -> None:
        old_explorer = self.explorer
        self.data = self.report = self.explorer = None
        self._findings.value, self._evidence.value, self._explorer_box.children = "", "", []
        self._status.value, self._problem = MARKUP.note(_("Working…")), self._no_file or ""
        asked, label = {}, None
        try:
            if self._no_file is None:
                self._show_report()
        except InputError as error:
            self._problem = f"{Path(self._name).name}: {error.worded(self._as_open_field)}"
            asked = error.answers if isinstance(error, Question) else {}
            if "pos_label" in asked:  # That point comes first, and says which label was found.
                label = error.facts["column"]
        except Exception as error:  # JupyterLab would hide it in the log console.
            self._problem = str(error) or repr(error)
        finally:
            self._show_fields(asked, label)
            self._buttons.layout.display = None if self.report else "none"
            self._status.value = self._problem and MARKUP.alert(self._problem)
        if old_explorer:  # Only now: closing one that the browser still loads raises an error.
            old_explorer.close()

    def _show_report(self) -> None:
        given = {name: _parsed(name, value) for name, value in self._answers.items() if value}
        if ("cost_fn" in given) != ("cost_fp" in given):  # The findings go on asking for both.
            del given["cost_fn" if "cost_fn" in given else "cost_fp"]
        self._given = dict(given)
        reading = {name: given.pop(name, None) for name in fields.READING}
        self._table = self._table or load_table(self._name, self._content, **reading)
        result = report(self._table, **given)
        data, words = result._numbers.data, Wording(result._numbers, fields.as_label)
        evidence, widget = MARKUP.form_evidence(words, figures(words)), explorer(result._numbers)
        self._findings.value = MARKUP.form_findings(words, data._summary(fields.as_label))
        self._evidence.value, self._explorer_box.children = evidence, [widget] if widget else []
        self.data, self.report, self.explorer = data, result, widget

    def _show_fields(self, asked: dict[str, list[Any]], label: str | None) -> None:
        """Show each answer, or else what the reader found, and outline what is asked for."""
        found: dict[str, Any] = {"label": label}
        if data := self.data:
            found = {"label": data.label, "pos_label": data.pos_label, "scores": (*data.scores,)}
            found["cluster"] = data.roles.get("cluster")
        shown = found | {name: value for name, value in self._answers.items() if value}
        self._is_updating = True
        for name, control in self._fields.items():
            value, kind = shown.get(name), fields.FIELDS[name].kind
            control.layout.border = "2px solid #d55e00" if name in asked else None
            if not callable(kind):
                offered = self._options(name, shown.get("label"), asked.get(name, []))
                blank = [""] if kind == "one" else []
                control.options = tuple(dict.fromkeys(blank + offered + listed(value)))
                # A long name gets a whole row, or it would be cut.
                is_long = any(len(str(option)) > 24 for option in control.options)
                control.layout.flex = "1 1 95%" if is_long else "1 1 45%"
            control.value = value or (() if kind == "many" else "")
        self._is_updating = False

    def _options(self, name: str, label: str | None, candidates: list[Any]) -> list[str]:
        """What a list offers: a question's candidates first, then whatever else would fit."""
        columns = self._table.columns if self._table else {}
        few = {c.name: c.few_classes for c in columns.values() if c.few_classes}
        if name == "where":
            pairs = [pair for candidate in candidates for pair in candidate.items()]
            pairs += [(column, value) for column in few for value in few[column]]
            return [f"{column}={value}" for column, value in pairs]
        fitting = {"label": few, "by": few, "pos_label": few.get(label or "", [])}
        return [*candidates, *fitting.get(name, [other for other in columns if other != label])]

    def _as_open_field(self, name: str, value: str) -> str:
        """When a problem names a field, open the section that holds it."""
        if name in self._sections:
            self._sections[name].selected_index = 0
        return fields.as_label(name, value)

    def _use_everywhere(self, event: object = None) -> None:
        if not (self.report and self.data and self._table):
            return
        # The columns are written down, so that a change in the file cannot swap them in silence.
        found: dict[str, Any] = {"label": self.data.label, "pos_label": self.data.pos_label}
        if self.data.scores.keys() <= self._table.columns.keys():
            found["scores"] = [model.name for model in self.report._numbers.ranking]
        try:
            file = settings_file.save(Path(self._name), self._content, self._given | found)
            self._status.value = MARKUP.note(str(Finding("settings_saved", file=file.name)))
        except OSError as error:
            self._status.value = MARKUP.alert(str(error))

    def _send_page(self, button: ui.Widget, click: dict[str, str], buffers: list[bytes]) -> None:
        html = self.report.to_html() if self.report else MARKUP.alert(self._problem)
        name = f"{Path(self._name).stem}-report.html"
        button.send({**click, "name": name}, [html.encode(errors="replace")])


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


def _parsed(name: str, value: Any) -> Any:
    field = fields.FIELDS[name]
    if not callable(field.kind):
        return fields.conditions(value) if name == "where" else value
    try:
        return field.kind(value.strip() or value)
    except ValueError:
        raise InputError("not_a_typed_number", field=_(field.label), text=value) from None


def _row(children: Iterable[ui.Widget]) -> ui.HBox:
    return ui.HBox([*children], layout={"flex_flow": "row wrap"})


def _button(label: str, action: Callable[[Any], None]) -> ui.Button:
    button = ui.Button(description=label, layout={"width": "auto"})
    button.on_click(action)
    return button
