"""Which pages the site has, and which file of the repository each one stands for."""

from pathlib import PurePosixPath
from urllib.parse import urlsplit

from tools import sources

SOURCES = {sources.name(path): path for path in sources.CHAPTERS + sources.TEACHING}
CHAPTERS = [path.stem for path in sources.CHAPTERS if path.stem[0].isdigit()]
REFERENCE = ["which_metric", *(path.stem for path in sources.CHAPTERS if path.stem not in CHAPTERS)]
DECKS = [path.stem for path in sources.DECKS]
WORKSHEETS = [path.stem for path in sources.WORKSHEETS]
# An exam is printed, but stays off a site that students are given.
PRINTED = [path.stem for path in sources.PRINTED]
SHEETS = [name for name in REFERENCE if name == "which_metric" or name.endswith("_sheet")]
CLASSROOM = ["teaching", *DECKS, *WORKSHEETS]
LISTED = CHAPTERS + REFERENCE + CLASSROOM
PAGES = ["index", *LISTED, "credits"]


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
    return f"{name}.html{fragment}" if name in PAGES else None
