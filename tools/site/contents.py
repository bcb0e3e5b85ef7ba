"""Which pages the two sites have, and which file of the repository each one stands for."""

import re
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from tools import sources

SOURCES = {sources.name(path): path for path in sources.CHAPTERS + sources.TEACHING}
CHAPTERS = [path.stem for path in sources.CHAPTERS if path.stem[0].isdigit()]
# The which-metric page is a cell of a chapter, and goes if that chapter goes.
_HAS_SHEET = any('"sheet"' in path.read_text(encoding="utf-8") for path in sources.CHAPTERS)
REFERENCE = ["which_metric"] if _HAS_SHEET else []
REFERENCE += [path.stem for path in sources.CHAPTERS if path.stem not in CHAPTERS]
SHEETS = [name for name in REFERENCE if name == "which_metric" or name.endswith("_sheet")]
DECKS = [name for name in SOURCES if name.startswith("slides")]
WORKSHEETS = [name for name in SOURCES if name.startswith("worksheet")]
# Each site's pages, from its home page. All that holds a key or a speaker's note is the teacher's.
STUDENTS = ["index", *CHAPTERS, "review", "your_scores", *REFERENCE]
REMEMBERING = ["index", *CHAPTERS, "review"]  # The pages that keep the learner's work.
TEACHERS = ["teaching", *DECKS, *WORKSHEETS]
PAGES = STUDENTS + TEACHERS  # Each site also has a page of credits.


def kind(name: str) -> str:
    """What sort of page this is. It chooses the template, and the rules in site.css."""
    for sort, names in {"slides": DECKS, "worksheet": WORKSHEETS, "sheet": SHEETS}.items():
        if name in names:
            return sort
    return name if name in ("index", "credits", "review", "your_scores") else "chapter"


def number(chapter: str) -> int:
    return int(re.split(r"\D", chapter)[0])


def relink(html: str, site: list[str]) -> str:
    """A link to a file of the repository leads to its page. With no page on this site, it is text.

    A link to the other site would be dead once this one is copied.
    """

    def link(found: re.Match[str]) -> str:
        address = urlsplit(found[1].replace("#cell-id=", "#"))
        if address.scheme:
            return found[0]
        if not address.path:
            return f'<a href="{address.geturl()}">{found[2]}</a>'
        name = _page_for(PurePosixPath(address.path))
        page = address._replace(path=f"{name}.html").geturl()
        return f'<a href="{page}">{found[2]}</a>' if name in (*site, "credits") else found[2]

    return re.sub(r'<a href="(.*?)".*?>(.*?)</a>', link, html, flags=re.DOTALL)


def _page_for(file: PurePosixPath) -> str | None:
    if file.match("teaching/README*.md"):
        return "teaching"
    if file.name == "CREDITS.md":
        return "credits"
    return file.name.partition(".")[0] if file.suffix in (".ipynb", ".pdf", ".html") else None
