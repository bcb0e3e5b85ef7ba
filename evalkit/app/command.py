"""The command line: `evalkit report FILE`."""

import argparse
import errno
import io
import json
import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from evalkit._support.findings import Finding, python_spelling
from evalkit._support.language import N_, _, languages
from evalkit._support.settings import set_language
from evalkit.app.typed import header_row, number, typed_value

READING = ("encoding", "sep", "decimal", "sheet", "header")
COLUMNS = ("label", "scores", "pos_label", "lower_is_positive")
GOAL = {
    "cost_fn": N_("the cost of a miss"),
    "cost_fp": N_("the cost of a false alarm"),
    "prevalence": N_("the real share of positives, if the file was rebalanced"),
    "threshold": N_("a threshold to check as it is, with no tuning"),
    "min_recall": N_("a limit in place of costs: the lowest recall"),
    "min_precision": N_("a limit in place of costs: the lowest precision"),
    "max_fpr": N_("a limit in place of costs: the highest false positive rate"),
    "max_alerts": N_("a limit in place of costs: the most rows to flag"),
}
FLAGS = {name: "--" + name.replace("_", "-") for name in (*READING, *COLUMNS, *GOAL)}
FLAGS["scores"] = "--score"


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that lacks a character shows its code, as stderr does already.
        sys.stdout.reconfigure(errors="backslashreplace")
    # The language is read first, as the help is written in it.
    first = argparse.ArgumentParser(prog="evalkit", add_help=False, allow_abbrev=False)
    first.add_argument("--lang", choices=languages(), default="en")
    set_language(first.parse_known_args(arguments)[0].lang)
    options = _parser().parse_args(arguments)
    try:
        with warnings.catch_warnings(action="default", category=UserWarning):
            warnings.showwarning = lambda message, *where: _tell(_("Warning: {message}"), message)
            _report(options)
            sys.stdout.flush()
    except (ValueError, OSError) as error:
        if getattr(error, "errno", None) in (errno.EPIPE, errno.EINVAL):  # The second is Windows'.
            # The pipe was closed, as by `head`. Python flushes again at exit, so give it a place.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        _tell(_("Error: {message}"), error)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _report(options: argparse.Namespace) -> None:
    # Imported here, so that --help and --version need not wait for pandas.
    from evalkit.app.reporting.goal import Goal
    from evalkit.app.reporting.numbers import measure
    from evalkit.app.reporting.result import Report
    from evalkit.app.tables.load import load_table
    from evalkit.app.tables.scores import choose_scores

    def given(names: Iterable[str]) -> dict[str, Any]:
        return {name: getattr(options, name) for name in names}

    goal = Goal(**given(GOAL))  # Checked before a long read, not after it.
    table = load_table(options.file, **given(READING))
    data = choose_scores(table, **given(COLUMNS), allow_one_class=goal.threshold is not None)
    result = Report(measure(data, goal, random_state=0), options.file.expanduser(), _as_flag)
    out = options.out or f"{options.file.stem}-report.html"
    if options.out or not options.json:
        result.save(out)
    if options.json:
        print(json.dumps(result.to_dict(), indent=2, allow_nan=False))
    else:
        print(result, _("The full report is in {path}").format(path=out), sep="\n\n")


def _tell(template: str, message: object) -> None:
    worded = message.worded(_as_flag) if isinstance(message, Finding) else message
    print(template.format(message=worded), file=sys.stderr)


def _as_flag(name: str, value: str) -> str:
    if name not in FLAGS:
        return python_spelling(name, value)
    return f"{FLAGS[name]} {typed_value(value)}".strip()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="evalkit", description=_("Judge classifiers."))
    parser.add_argument("--version", action="version", version=f"evalkit {version('evalkit')}")
    purpose = _("Say which model is better, which threshold to use, and what is doubtful.")
    commands = parser.add_subparsers(dest="command", required=True)
    # With no abbreviations, a flag added later cannot break a script.
    add = commands.add_parser(
        "report", help=purpose, description=purpose, allow_abbrev=False
    ).add_argument
    add("file", metavar="FILE", type=Path, help=_("a CSV, TSV or Excel file, one row a case"))
    add("--label", metavar="COL", help=_("the column of true outcomes"))
    several = _("the columns of scores, one for each model")
    add("--score", metavar="COL", dest="scores", nargs="+", action="extend", help=several)
    add("--pos-label", metavar="V", help=_("the outcome that counts as positive"))
    low = _("the columns in which a low score means positive")
    add("--lower-is-positive", metavar="COL", nargs="+", action="extend", help=low)
    for name, meaning in GOAL.items():
        add(FLAGS[name], metavar="X", type=number, help=_(meaning))
    add("--out", metavar="FILE.html", help=_("the page to write; by default NAME-report.html"))
    add("--json", action="store_true", help=_("print JSON, and write a page only with --out"))
    add("--lang", choices=languages(), default="en", help=_("the language of the report"))
    add("--encoding", help=_("the text encoding, such as utf-8 or gbk"))
    add("--sep", help=_("the character between columns, or tab"))
    add("--decimal", metavar="MARK", help=_("the decimal mark: a point or a comma"))
    add("--sheet", help=_("the sheet's name, or its number from 1"))
    add("--header", metavar="ROW", type=header_row, help=_("the row of column names, or none"))
    return parser
