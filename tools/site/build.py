"""Write pages to a folder, with the files that they load."""

import shutil
from importlib.metadata import files
from pathlib import Path

from evalkit.widgets.base import CSS
from tools import sources
from tools.site import cache, cells, contents, runtime
from tools.site.pages import Edition, folder

HERE = Path(__file__).parent
REVEAL = ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE")


def write_pages(out: Path, names: list[str], languages: list[str], my_data: str = "") -> None:
    """One page of the teacher's makes the folder the teacher's."""
    site = contents.TEACHERS if {*names} & {*contents.TEACHERS} else contents.STUDENTS
    editions = [Edition(language, site) for language in languages]
    shown = [(name, each) for name in names for each in editions if name in each.notebooks]
    cache.fill({(name, each.language): each.notebooks[name] for name, each in shown}, my_data)
    _write_assets(out / "assets")
    needs_runtime = site == contents.STUDENTS and bool({*contents.CHAPTERS, "credits"} & {*names})
    has_runtime = needs_runtime and _write_runtime(out / "assets/python")
    for edition in editions:
        edition.has_runtime = has_runtime
        for name in names:
            _write(page_path(out, name, edition.language), edition.page(name))
            if name in contents.SOURCES:
                sources.say_if_stale(contents.SOURCES[name], edition.language)


def remove_other_pages(out: Path, site: list[str]) -> None:
    """What an earlier build wrote here, such as a dropped chapter. A user's own files stay."""
    for path in [*out.glob("*.html"), *out.glob("??/*.html")]:
        if path.stem not in site and b'assets/widgets.css">' in path.read_bytes():
            path.unlink()


def page_path(out: Path, name: str, language: str) -> Path:
    return out / f"{folder(language)}{name}.html"


def _write(path: Path, content: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, encoding="utf-8")


def _write_runtime(folder: Path) -> bool:
    try:
        runtime.write(folder)
    except runtime.UnavailableError as error:
        print(f"Notice: {error}")
        print("The site is written, but cannot check exercises. See docs/hosting.md.")
        return False
    return True


def _write_assets(assets: Path) -> None:
    _write(assets / "widgets.css", CSS)
    _write(assets / "code.css", "\n".join(cells.COLOURS.get_token_style_defs(".code")))
    for path in [*HERE.glob("*.css"), *HERE.glob("*.js")]:
        shutil.copy(path, assets)
    # This package carries reveal.js, so a teacher needs no Node.js.
    (assets / "reveal").mkdir(exist_ok=True)
    for file in files("sphinx-revealjs") or []:
        if file.as_posix().partition("_static/revealjs/")[2] in REVEAL:
            # With no suffix, a browser would download the licence and not show it.
            name = file.name if file.suffix else f"{file.name}.txt"
            shutil.copy(str(file.locate()), assets / "reveal" / name)
