"""Write the two sites, or some of their pages: `python -m tools.site [NAME ...]`."""

import argparse
import os
import webbrowser
from pathlib import Path

import evalkit as ek
from evalkit._support.findings import InputError
from evalkit._support.language import languages
from tools.site import contents, dropped
from tools.site.build import page_path, remove_other_pages, write_pages
from tools.sources import ROOT

WHAT_PAGES_HOLD = """\
The students' pages will hold the data of {path}:
its file name, the names of its columns, classes and groups, your costs, and its cases' labels and
scores, all of them or a sample. Anyone with the site can read these. To stop now, press Ctrl+C."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a page, or the start of its name")
    parser.add_argument("--language", choices=languages(), help="write this edition alone")
    parser.add_argument(
        "--slides", nargs="?", const="en", choices=languages(), help="write and open the slides"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "site", help="the students' folder")
    parser.add_argument("--teacher-out", type=Path, default=ROOT / "site-teacher")
    parser.add_argument("--data", default="", help="a settings file or a table, for ek.my_data()")
    options = parser.parse_args()

    names = [*contents.TEACHERS] if options.slides else []
    for start in options.names:
        found = [name for name in contents.PAGES if name.startswith(start)]
        if not found:
            parser.error(f"no page is named {start}. There are: {', '.join(contents.PAGES)}")
        names += [start] if start in found else found
    if options.teacher_out.resolve().is_relative_to(options.out.resolve()):
        parser.error("the teacher's folder must lie outside the students'")
    language = options.slides or options.language
    editions = [language] if language else languages()

    for whose, out, site, data in [
        ("students'", options.out, contents.STUDENTS, options.data and _announce(options.data)),
        ("teacher's", options.teacher_out, contents.TEACHERS, ""),
    ]:
        remove_other_pages(out, [*site, "credits"])
        if wanted := [name for name in site if name in (names or site)]:
            write_pages(out, [*wanted, "credits"], editions, data)
            print(f"The {whose} site: {page_path(out, wanted[0], editions[0]).resolve()}")
    dropped.list_mentions()
    if options.slides:
        webbrowser.open(page_path(out, contents.DECKS[0], options.slides).resolve().as_uri())


def _announce(data: str) -> str:
    """The file's full path, once it has been read and the teacher knows what pages will hold."""
    os.environ["EVALKIT_MY_DATA"] = path = str(Path(data).expanduser().resolve())
    try:
        ek.my_data()
    except InputError as problem:
        raise SystemExit(problem) from None
    print(WHAT_PAGES_HOLD.format(path=path), flush=True)
    return path


if __name__ == "__main__":
    main()
