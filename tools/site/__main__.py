"""Write the site, or some of its pages: `python -m tools.site [NAME ...]`."""

import argparse
import webbrowser
from pathlib import Path

from evalkit._support.language import languages
from tools.site import contents
from tools.site.build import page_path, write_pages
from tools.sources import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a page, or the start of its name")
    parser.add_argument("--language", choices=languages(), help="write this edition alone")
    parser.add_argument(
        "--slides", nargs="?", const="en", choices=languages(), help="write and open the slides"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "site")
    options = parser.parse_args()

    names: list[str] = []
    for start in options.names:
        found = [name for name in contents.PAGES if name.startswith(start)]
        if not found:
            parser.error(f"no page is named {start}. There are: {', '.join(contents.PAGES)}")
        names += [start] if start in found else found
    if options.slides:
        # The slides link to the teacher's page, and that to the worksheets.
        names = [*contents.DECKS, "teaching", *contents.WORKSHEETS, *names]
    names = names or contents.PAGES
    language = options.slides or options.language
    write_pages(options.out, names, [language] if language else languages())

    first = page_path(options.out, names[0], language or "en").resolve()
    if options.slides:
        print(f"The slides are at {first.as_uri()}")
        webbrowser.open(first.as_uri())
    else:
        print(f"Open {first}")


if __name__ == "__main__":
    main()
