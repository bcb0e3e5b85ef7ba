"""The form itself: its controls, and under them the report that follows from the answers."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import ipywidgets as ui

from evalkit import datasets
from evalkit._support.findings import Finding, InputError
from evalkit._support.language import _
from evalkit.app import fields, settings_file
from evalkit.app.form import screen, upload
from evalkit.app.form.answers import COSTS, Answers, column_of
from evalkit.app.reporting import Report, report
from evalkit.app.reporting.page import MARKUP, explorer, figures
from evalkit.app.reporting.wording import Wording
from evalkit.app.tables import PRIVATE_CODES, Scores
from evalkit.app.tables.load import load_table
from evalkit.app.tables.question import Question
from evalkit.app.tables.table import Table
from evalkit.widgets.base import CSS, STATIC, Widget, module
from evalkit.widgets.explorer import Explorer


class Controls(Widget):
    """The fields, the table of columns and any question, which quote columns that are not used.

    So they travel as messages: a widget's state may be saved, and a message is not.
    """

    _esm = module("form.js")
    _css = CSS + (STATIC / "form.css").read_text(encoding="utf-8")


class Workbench(ui.VBox):
    """What `workbench` returns. `data`, `report` and `explorer` follow the screen, or are None."""

    _ipython_display_ = None  # ipywidgets 7 would use this in place of _repr_mimebundle_.

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self.data: Scores | None = None
        self.report: Report | None = None
        self.explorer: Explorer | None = None
        self._name, self._answers = "", Answers()
        self._content: bytes | None = None  # That of an upload.
        self._table: Table | None = None
        self._upload: upload.Upload | None = None
        self._no_file: str | None = None  # While an upload runs, or none could be opened: why.
        self._shown: dict[str, Any] = {}
        super().__init__(self._build())
        self.add_class("ek-form")
        if path is None:
            self._open_named()
        else:
            self._open(os.fspath(path))

    def __repr__(self) -> str:
        return repr(self.report) if self.report else "\n".join(self._shown["problem"])

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = self.explorer._still() if self.explorer else {}
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        # This text is saved too, and a question may quote any column.
        text = repr(self.report) if self.report else _("The form has a question about the file.")
        return {"application/vnd.jupyter.widget-view+json": view, **still, "text/plain": text}

    def _build(self) -> list[ui.Widget]:
        sizes = {"limit": upload.MAX_BYTES, "piece": upload.PIECE_BYTES}
        self._controls = Controls(_data=screen.layout() | sizes)
        self._controls.on_msg(self._receive)
        self._findings, self._explorer_box, self._evidence = ui.HTML(), ui.VBox(), ui.HTML()
        asleep = _("This form has lost its kernel. Run its cell again to change anything.")
        return [
            ui.HTML(MARKUP.alert(asleep)).add_class("ek-asleep"),
            ui.VBox([self._controls]).add_class("ek-controls"),
            *(self._findings, self._explorer_box, self._evidence),
        ]

    def _receive(self, controls: Controls, message: dict[str, Any], buffers: list[bytes]) -> None:
        match message:
            case {"action": "show"}:
                controls.send({"screen": self._shown})
            case {"action": "answer", "name": name, "value": value}:
                self._answers.set(name, value)
                self._refresh(load_again=name in fields.READING)
            case {"action": "role", "column": column, "role": role} if self._table:
                self._answers.give_role(self._table, self._screen.roles(), column, role)
                self._refresh()
            case {"action": "accept"}:
                self._answers.edits |= (suggested := self._screen.suggested)
                self._refresh(load_again=any(name in fields.READING for name in suggested))
            case {"action": "open", "path": path}:
                self._open_path(path)
            case {"action": "example"}:
                self._open(os.fspath(datasets.example_file()))
            case {"action": "piece"}:
                self._add_piece(message, b"".join(buffers))
            case {"action": "no_upload", "problem": problem}:
                self._close_file(problem)
            case {"action": "download", "ticket": ticket}:
                self._send_page(ticket)
            case {"action": "keep"}:
                self._use_everywhere()

    # Opening a file

    def _open_named(self) -> None:
        try:
            path, _settings = _named_data()
        except InputError as problem:
            self._close_file(str(problem))
        else:
            self._open(os.fspath(path or datasets.example_file()))

    def _open_path(self, typed: str) -> None:
        if path := typed.strip().strip('"'):  # Windows' "Copy as path" adds the quotes.
            self._open(path)
        elif self._no_file is None:
            self._open(self._name, self._content)

    def _open(self, name: str, content: bytes | None = None) -> None:
        """Open a file. What was set for another file does not carry over."""
        if not _is_it(self._name, name, content):
            self._answers = Answers()
        self._name, self._content, self._no_file = name, content, None
        self._answers.named = self._named_settings()
        self._refresh(load_again=True)

    def _named_settings(self) -> dict[str, Any]:
        """What the settings file says now about the open file, or else what it said last."""
        try:
            path, settings = _named_data()
        except InputError:
            return self._answers.named
        return settings if path and _is_it(path, self._name, self._content) else self._answers.named

    def _close_file(self, why: str) -> None:
        self._content, self._upload, self._no_file = None, None, why
        self._refresh(load_again=True)

    def _add_piece(self, message: dict[str, Any], piece: bytes) -> None:
        ticket, offset = message["ticket"], message["offset"]
        if offset == 0:
            self._close_file("")
            self._upload = upload.Upload(ticket, message["name"], message["size"])
        if not (file := self._upload) or not file.is_next(ticket, offset):
            return
        if file.size and not piece:
            problem = _("The browser could not read {name}. Choose it again.")
            self._close_file(problem.format(name=file.name))
            return
        file.received += piece
        self._controls.send({"ticket": ticket, "received": len(file.received)})
        if file.is_whole:
            self._upload = None
            self._open(file.name, bytes(file.received))

    # Showing the report, or what stands in its way

    def _refresh(self, load_again: bool = False) -> None:
        old_explorer, error = self.explorer, None
        self.data = self.report = self.explorer = None
        self._table = None if load_again else self._table
        self._findings.value, self._evidence.value, self._explorer_box.children = "", "", []
        self._controls.send({"note": _("Working…")})
        try:
            if self._no_file is None:
                self._show_report()
        except InputError as problem:
            error = problem
        except Exception as problem:  # JupyterLab would hide it in the log console.
            error = InputError("form_failed", reason=str(problem) or repr(problem))
        self._show_controls(error)
        if old_explorer:  # Only now: closing one that the browser still loads raises an error.
            old_explorer.close()

    def _show_report(self) -> None:
        reading = self._answers.parsed(fields.READING)
        self._table = self._table or load_table(self._name, self._content, **reading)
        given = self._answers.arguments(self._table)
        if _has_one_cost(given):  # The findings go on asking for both.
            given = {name: value for name, value in given.items() if name not in COSTS}
        result = report(self._table, **given)
        data, words = result._numbers.data, Wording(result._numbers, fields.as_label)
        evidence, widget = MARKUP.form_evidence(words, figures(words)), explorer(result._numbers)
        shared = tuple(found for found in data.findings if found.code not in PRIVATE_CODES)
        summary = replace(data, findings=shared)._summary(fields.as_label)
        self._findings.value = MARKUP.form_findings(words, summary)
        self._evidence.value, self._explorer_box.children = evidence, [widget] if widget else []
        self.data, self.report, self.explorer = data, result, widget

    def _show_controls(self, error: InputError | None) -> None:
        self._screen = screen.Screen(self._table, self._answers, self.data, error)
        named: list[str] = []  # The fields that the problem names are opened and outlined.

        def spell(name: str, value: str) -> str:
            named.append(name)
            return fields.as_label(name, value)

        problem = [self._no_file] if self._no_file else []
        if error:
            first, *more = (
                error.points(spell) if isinstance(error, Question) else [error.worded(spell)]
            )
            problem = [f"{Path(self._name).name}: {first}", *more]
        findings = self.data.findings if self.data else ()
        private = [found for found in findings if found.code in PRIVATE_CODES]
        suggested = self._screen.suggested.items()
        is_example = settings_file.is_same_place(self._name, datasets.example_file())
        has_path = self._content is None and self._no_file is None and not is_example
        self._shown = {
            "path": self._name if has_path else "",
            "file": Path(self._name).name if self._no_file is None else "",
            "problem": problem,
            "suggestion": ", ".join(fields.as_label(n, repr(value)) for n, value in suggested),
            "asked": [*named, *self._screen.candidates],
            "columns": self._screen.columns(),
            "fields": self._screen.fields(),
            "notes": [n.worded(fields.as_label) for n in private if n.code != "unused_columns"],
            "hasReport": self.report is not None,
        }
        self._controls.send({"screen": self._shown})

    # The two buttons

    def _use_everywhere(self) -> None:
        # The settings file may have been edited since the form opened, and those edits stay.
        if (named := self._named_settings()) != self._answers.named:
            self._answers.named = named
            self._refresh(load_again=True)
        if not (self.report and self._table):
            return
        try:
            settings = self._settings(self.report, self._table)
            file = settings_file.save(Path(self._name), self._content, settings)
        except (ValueError, OSError) as error:
            reason = error.worded(fields.as_label) if isinstance(error, InputError) else str(error)
            self._controls.send({"refusal": str(Finding("settings_not_saved", reason=reason))})
        else:
            self._answers = Answers(named=settings)
            self._show_controls(None)
            self._controls.send({"note": str(Finding("settings_saved", file=file))})

    def _settings(self, shown: Report, table: Table) -> dict[str, Any]:
        """The answers, if every chapter can use them."""
        data = shown._numbers.data
        given = self._answers.parsed(fields.READING) | self._answers.arguments(table)
        if _has_one_cost(given):
            raise InputError("both_costs_needed")
        if data.y_true.all() == data.y_true.any():
            raise InputError("one_class_for_chapters")
        # The columns are written down, so that a change in the file cannot swap them in silence.
        settings = {"label": data.label, "pos_label": data.pos_label} | given
        keeps_its_order = "scores" in given and "scores" not in self._answers.edits
        are_columns = all(column_of(table, name) in table.columns for name in data.scores)
        if are_columns and not keeps_its_order:
            settings["scores"] = [model.name for model in shown._numbers.ranking]
        predicted = [line.name for line in data.columns if line.role == "predicted"]
        if predicted and are_columns and data.scores.keys() - table.columns.keys():
            settings.setdefault("predicted", predicted)  # A score is rebuilt from it.
        return {name: settings[name] for name in fields.FIELDS if name in settings}

    def _send_page(self, ticket: str) -> None:
        html = self.report.to_html() if self.report else MARKUP.alert(repr(self))
        name = f"{Path(self._name).stem}-report.html"
        self._controls.send({"ticket": ticket, "name": name}, [html.encode(errors="replace")])


def workbench(path: str | os.PathLike[str] | None = None) -> Workbench:
    """A form, in a notebook, that reports on a file of outcomes and scores.

    Parameters
    ----------
    path : str or Path, optional
        The file to open first. By default, the one that `my_data.toml` names, or else an example.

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
    return Workbench(path)


def _named_data() -> tuple[Path | None, dict[str, Any]]:
    """The data that `my_data` would read, if there is any, and its settings."""
    if (file := settings_file.find()) is None or file.suffix != ".toml":
        return file, {}
    try:
        return settings_file.load(file)
    except InputError as problem:
        raise InputError("bad_settings_in_form", file=file, problem=problem) from None


def _is_it(known: str | Path, name: str, content: bytes | None) -> bool:
    """Whether the file that is being opened is a known one. An upload has only a name to go by."""
    if content is None:
        return settings_file.is_same_place(known, name)
    return Path(known).name == name


def _has_one_cost(given: dict[str, Any]) -> bool:
    return sum(name in given for name in COSTS) == 1
