"""Update the catalogues from the English: `python -m tools.translations [NEW LANGUAGE]`."""

import sys
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from evalkit._support.findings import messages
from evalkit._support.language import LOCALES, languages
from evalkit.practice.quizzes import questions
from tools import sources
from tools.homework import ASSIGNMENTS
from tools.sources import ROOT, SITE, catalogue_path

MARKING = ROOT / "tools/homework"
EXTRACTORS = {"*.py": "python", "*.js": "javascript", "*.html": "jinja2.ext:babel_extract"}


def marked_strings(folder: Path) -> Iterator[str]:
    """What `_` and `N_` mark, in Python, JavaScript and templates."""
    for pattern, method in EXTRACTORS.items():
        for path in sorted(folder.rglob(pattern)):
            for found in extract_from_file(method, path, options={"parse_template_string": "true"}):
                yield str(found[1])


def package_strings() -> Iterator[str]:
    yield from marked_strings(ROOT / "evalkit")
    yield from messages().values()
    for entry in questions().values():
        yield entry["question"]
        for option in (entry["right"], *entry["wrong"]):
            yield from (option["text"], option["why"])


def templates(language: str) -> dict[Path, list[str]]:
    """For each .po file of a language, the English that it should hold today."""
    course = sources.CHAPTERS + sources.TEACHING + ASSIGNMENTS
    return {
        LOCALES / f"{language}.po": [*package_strings()],
        catalogue_path(SITE, language): [*marked_strings(SITE), *sources.WORDS],
        catalogue_path(MARKING, language): [*marked_strings(MARKING)],
        **{catalogue_path(source, language): sources.messages(source) for source in course},
    }


def load(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def update(path: Path, english: Iterable[str], language: str) -> None:
    """Where the English has changed, the old translation is kept and marked fuzzy."""
    catalogue, template = load(path) if path.exists() else Catalog(language), Catalog()
    for text in english:
        template.add(text)
    catalogue.update(template)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # "95% of" is no placeholder, though Babel flags it as one.
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        # Babel's own header is full of placeholders for people and dates.
        file.write(f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'.encode())
        file.write(b'"Content-Type: text/plain; charset=utf-8\\n"\n\n')
        options = {"omit_header": True, "ignore_obsolete": True, "include_previous": True}
        write_po(file, catalogue, width=0, **options)
    if waiting := sum(bool(m.id) and (m.fuzzy or not m.string) for m in catalogue):
        print(f"{path.relative_to(ROOT)}: {waiting} to translate")


def compile_catalogue(path: Path) -> None:
    """Write the finished entries of a .po file to the .mo file beside it."""
    catalogue = load(path)
    catalogue.creation_date = datetime.fromtimestamp(0, UTC)  # The same entries, the same bytes.
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


def teachers_page(language: str) -> str:
    page = sources.read(ROOT / "teaching/README.md", language)
    text = "\n\n".join(cell.source for cell in page.cells) + "\n"
    return text.replace("](../site-teacher/", f"](../site-teacher/{language}/")


if __name__ == "__main__":
    for language in {*languages(), *sys.argv[1:]} - {"en"}:
        for path, english in templates(language).items():
            update(path, english, language)
        compile_catalogue(LOCALES / f"{language}.po")
        page = ROOT / f"teaching/README.{language}.md"
        page.write_text(teachers_page(language), encoding="utf-8")
