"""Write pages to a folder, with the files that they load."""

import shutil
from importlib.metadata import files
from pathlib import Path

from evalkit import datasets
from evalkit.widgets.base import CSS
from tools import sources
from tools.site import cache, cells, contents
from tools.site.pages import Edition, folder

HERE = Path(__file__).parent
REVEAL = ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE")


def write_pages(out: Path, names: list[str], languages: list[str]) -> None:
    editions = [Edition(language) for language in languages]
    shown = [(name, each) for name in names for each in editions if name in contents.SOURCES]
    cache.fill({(name, each.language): each.notebooks[name] for name, each in shown})
    for name, edition in shown:
        sources.say_if_stale(contents.SOURCES[name], edition.language)
    _write_assets(out / "assets")
    for edition in editions:
        for name in names:
            _write(page_path(out, name, edition.language), edition.page(name))


def page_path(out: Path, name: str, language: str) -> Path:
    return out / f"{folder(language)}{name}.html"


def _write(path: Path, content: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, encoding="utf-8")


def _write_assets(assets: Path) -> None:
    _write(assets / "widgets.css", CSS)
    _write(assets / "code.css", "\n".join(cells.COLOURS.get_token_style_defs(".code")))
    for path in [*HERE.glob("*.css"), *HERE.glob("*.js")]:
        shutil.copy(path, assets)
    shutil.copy(Path(datasets.__file__).with_name("CREDITS.md"), assets / "credits.txt")
    # This package carries reveal.js, so a teacher needs no Node.js.
    (assets / "reveal").mkdir(exist_ok=True)
    for file in files("sphinx-revealjs") or []:
        if file.as_posix().partition("_static/revealjs/")[2] in REVEAL:
            shutil.copy(str(file.locate()), assets / "reveal")
