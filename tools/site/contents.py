"""Which pages the two sites have, and which file of the repository each one stands for."""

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
DECKS = [path.stem for path in sources.DECKS]
PRINTED = [path.stem for path in sources.PRINTED]
WORKSHEETS = [name for name in PRINTED if name.startswith("worksheet")]
# Each site's pages, from its home page. All that holds a key or a speaker's note is the teacher's.
STUDENTS = ["index", *CHAPTERS, *REFERENCE]
TEACHERS = ["teaching", *DECKS, *PRINTED]
PAGES = STUDENTS + TEACHERS  # Each site also has a page of credits.


def address(link: str) -> str | None:
    """Where a link that was written for the repository leads on the site, if anywhere."""
    parts = urlsplit(link)
    if parts.scheme or not parts.path:
        return link
    path = PurePosixPath(parts.path)
    name = path.name.partition(".")[0]
    if path.match("teaching/README*.md"):
        name = "teaching"
    elif path.name == "CREDITS.md":
        name = "credits"
    elif path.suffix not in (".ipynb", ".pdf", ".html"):
        return None
    fragment = parts.fragment and f"#{parts.fragment}"
    return f"{name}.html{fragment}" if name in (*PAGES, "credits") else None
