"""The command line: `evalkit report FILE`."""

import argparse
import io
import json
import sys
import warnings
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from evalkit._support.findings import Finding, python_spelling
from evalkit._support.language import _, languages, set_language
from evalkit.app.typed import header_row, typed_value

READING = ("label", "scores", "pos_label", "encoding", "sep", "decimal", "sheet", "header")
FLAGS = {name: "--" + name.replace("_", "-") for name in (*READING, "cost_fn", "cost_fp")}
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
    except (ValueError, OSError) as error:
        _tell(_("Error: {message}"), error)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _report(options: argparse.Namespace) -> None:
    # Imported here, so that --help and --version need not wait for pandas.
    from evalkit.app.reporting import report
    from evalkit.app.reporting.numbers import check_both_costs
    from evalkit.app.tables import read_scores

    check_both_costs(options.cost_fn, options.cost_fp)  # before a long read, not after it
    data = read_scores(options.file, **{name: getattr(options, name) for name in READING})
    result = report(data, cost_fn=options.cost_fn, cost_fp=options.cost_fp)
    out = options.out or f"{options.file.stem}-report.html"
    if options.out or not options.json:
        replace(result, _input=options.file.expanduser()).save(out)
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
    add("--cost-fn", metavar="X", type=float, help=_("the cost of a miss"))
    add("--cost-fp", metavar="Y", type=float, help=_("the cost of a false alarm"))
    add("--out", metavar="FILE.html", help=_("the page to write; by default NAME-report.html"))
    add("--json", action="store_true", help=_("print JSON, and write a page only with --out"))
    add("--lang", choices=languages(), default="en", help=_("the language of the report"))
    add("--encoding", help=_("the text encoding, such as utf-8 or gbk"))
    add("--sep", help=_("the character between columns, or tab"))
    add("--decimal", metavar="MARK", help=_("the decimal mark: a point or a comma"))
    add("--sheet", help=_("the sheet's name, or its number from 1"))
    add("--header", metavar="ROW", type=header_row, help=_("the row of column names, or none"))
    return parser
