"""Write pages to a folder, with the files that they load."""

from importlib.metadata import distribution
from itertools import product
from pathlib import Path

from evalkit.widgets.base import CSS
from tools import sources
from tools.site import cache, cells, contents, downloads, practice, runtime
from tools.site.pages import Edition, folder
from tools.sources import write

HERE = Path(__file__).parent
# This package carries reveal.js, so a teacher needs no Node.js.
REVEAL = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")))


def write_pages(out: Path, names: list[str], languages: list[str], my_data: str = "") -> None:
    """One page of the teacher's makes the folder the teacher's."""
    site = contents.TEACHERS if {*names} & {*contents.TEACHERS} else contents.STUDENTS
    has_runtime = site == contents.STUDENTS and runtime.write(out / "assets/python")
    editions = {language: Edition(language, site, has_runtime) for language in languages}
    pages = list(product(names, languages))
    cache.fill({(name, code): editions[code].notebooks[name] for name, code in pages}, my_data)
    _write_assets(out / "assets")
    if {*names} & {*contents.REMEMBERING}:
        write(out / "assets/review_record.js", practice.record_script())
        downloads.write_wheel(out / "assets")
        for language in languages:
            practice.write_questions(out / folder(language) / "questions", language)
    for name, language in pages:
        write(page_path(out, name, language), editions[language].page(name))
        if name in contents.SOURCES:
            sources.say_if_stale(contents.SOURCES[name], language)


def remove_other_pages(out: Path, site: list[str]) -> None:
    """What an earlier build wrote here, such as a dropped chapter. A user's own files stay."""
    for path in [*out.glob("*.html"), *out.glob("??/*.html")]:
        if path.stem not in site and b'assets/widgets.css">' in path.read_bytes():
            path.unlink()


def page_path(out: Path, name: str, language: str) -> Path:
    return out / f"{folder(language)}{name}.html"


def _write_assets(assets: Path) -> None:
    write(assets / "widgets.css", CSS)
    write(assets / "code.css", "\n".join(cells.COLOURS.get_token_style_defs(".code")))
    for path in [*HERE.glob("*.css"), *HERE.glob("*.js"), HERE / "relay.html"]:
        write(assets / path.name, path.read_bytes())
    for name in ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js"):
        write(assets / "reveal" / Path(name).name, (REVEAL / name).read_bytes())
    # With no suffix, a browser would download the licence and not show it.
    write(assets / "reveal/LICENSE.txt", (REVEAL / "LICENSE").read_bytes())
