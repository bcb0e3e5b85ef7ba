"""The command line: `evalkit report FILE`."""

import argparse
import errno
import io
import json
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from evalkit._support.findings import Finding
from evalkit._support.language import _, languages
from evalkit._support.settings import set_language
from evalkit.app.fields import FIELDS, as_flag, conditions, flag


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
        _report(options)
        sys.stdout.flush()
    except (ValueError, OSError) as error:
        if getattr(error, "errno", None) in (errno.EPIPE, errno.EINVAL):  # The second is Windows'.
            # The pipe was closed, as by `head`. Python flushes again at exit, so give it a place.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        message = error.worded(as_flag) if isinstance(error, Finding) else error
        print(_("Error: {message}").format(message=message), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _report(options: argparse.Namespace) -> None:
    from evalkit.app.reporting import report, wording  # --help need not wait for pandas.

    given = {name: value for name in FIELDS if (value := getattr(options, name)) is not None}
    given["where"] = conditions(options.where or [])
    result = report(options.file, **given)
    out = options.out or f"{options.file.stem}-report.html"
    if options.out or not options.json:
        result.save(out)
    if options.json:
        print(json.dumps(result.to_dict(), indent=2, allow_nan=False))
    else:
        findings = wording.Wording(result._numbers, as_flag).plain_text()
        print(findings, _("The full report is in {path}").format(path=out), sep="\n\n")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="evalkit", description=_("Judge classifiers."))
    parser.add_argument("--version", action="version", version=f"evalkit {version('evalkit')}")
    purpose = _("Say which model is better, which threshold to use, and what is doubtful.")
    commands = parser.add_subparsers(dest="command", required=True)
    # With no abbreviations, a flag added later cannot break a script.
    command = commands.add_parser("report", help=purpose, description=purpose, allow_abbrev=False)
    add = command.add_argument
    add("file", metavar="FILE", type=Path, help=_("a CSV, TSV or Excel file, one row a case"))
    for name, field in FIELDS.items():
        takes: dict[str, Any] = {"nargs": "+", "action": "extend"} if field.kind == "many" else {}
        meaning = f"{_(field.label)}: {_(field.hint)}".replace("%", "%%")
        kind = field.kind if callable(field.kind) else str
        add(flag(name), dest=name, metavar="X", type=kind, help=meaning, **takes)
    add("--out", metavar="FILE.html", help=_("the page to write; by default NAME-report.html"))
    add("--json", action="store_true", help=_("print JSON, and write a page only with --out"))
    add("--lang", choices=languages(), default="en", help=_("the language of the report"))
    return parser
