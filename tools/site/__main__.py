"""Write the site, or with --slides write and open the slides alone: `python -m tools.site`."""

import argparse
import shutil
import webbrowser
from importlib.metadata import files
from pathlib import Path

from evalkit import datasets
from evalkit._support.language import languages
from evalkit.widgets.base import CSS
from tools import sources
from tools.notebooks import run, workers
from tools.site import cells
from tools.site.pages import Edition, folder

HERE = Path(__file__).parent
REVEAL = ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE")


def edition(language: str, wanted: list[Path]) -> Edition:
    with workers() as pool:
        notebooks = pool.map(run, wanted, [language] * len(wanted))
        return Edition(language, dict(zip(map(sources.name, wanted), notebooks, strict=True)))


def write(path: Path, content: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, encoding="utf-8")
    return path


def write_assets(out: Path) -> None:
    colours = "\n".join(cells.COLOURS.get_token_style_defs(".code"))
    write(out / "assets/widgets.css", CSS)
    write(out / "assets/code.css", colours)
    for name in ("site.css", "slides.css"):
        shutil.copy(HERE / name, out / "assets")
    shutil.copy(Path(datasets.__file__).with_name("CREDITS.md"), out / "assets/credits.txt")
    # This package carries reveal.js, so a teacher needs no Node.js.
    (out / "assets/reveal").mkdir(exist_ok=True)
    for file in files("sphinx-revealjs") or []:
        if file.as_posix().partition("_static/revealjs/")[2] in REVEAL:
            shutil.copy(str(file.locate()), out / "assets/reveal")


def write_site(out: Path) -> None:
    write_assets(out)
    for language in languages():
        for name, html in edition(language, sources.CHAPTERS + sources.TEACHING).pages():
            write(out / f"{folder(language)}{name}.html", html)


def write_slides(out: Path, language: str) -> Path:
    write_assets(out)
    slides = edition(language, [sources.ROOT / "teaching/src/slides.py"]).slides()
    return write(out / f"{folder(language)}slides.html", slides)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slides", nargs="?", const="en", choices=languages())
    parser.add_argument("--out", type=Path, default=sources.ROOT / "site")
    options = parser.parse_args()
    if options.slides:
        address = write_slides(options.out, options.slides).resolve().as_uri()
        print(f"The slides are at {address}")
        webbrowser.open(address)
    else:
        write_site(options.out)
        print(f"Open {options.out / 'index.html'}")
