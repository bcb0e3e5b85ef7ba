"""Update the catalogues from the English: `python -m tools.translations [NEW LANGUAGE]`."""

import sys
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import write_po

from evalkit._support.findings import messages
from evalkit._support.language import LOCALES, languages
from evalkit.practice.quizzes import questions
from tools import sources
from tools.sources import ASSESSMENT, MARKING, ROOT, SITE, catalogue_path

EXTRACTORS = {"*.py": "python", "*.js": "javascript", "*.html": "jinja2.ext:babel_extract"}
# Babel's own header is full of placeholders for people and dates.
HEADER = 'msgid ""\nmsgstr ""\n"Language: {}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n\n'


def marked_strings(folder: Path) -> Iterator[str]:
    """What `_`, `N_` and `gettext` mark, in Python, JavaScript and templates."""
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
    course = sources.CHAPTERS + sources.TEACHING + sources.ASSIGNMENTS
    return {
        LOCALES / f"{language}.po": [*package_strings()],
        catalogue_path(SITE, language): [*marked_strings(SITE), *sources.WORDS],
        catalogue_path(MARKING, language): [*marked_strings(MARKING)],
        catalogue_path(ASSESSMENT, language): [*marked_strings(ASSESSMENT)],
        **{catalogue_path(source, language): sources.messages(source) for source in course},
    }


def update(path: Path, english: Iterable[str], language: str) -> None:
    """Where the English has changed, the old translation is kept and marked fuzzy."""
    catalogue, template = sources.catalogue(path), Catalog()
    for text in english:
        template.add(text)
    catalogue.update(template)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # "95% of" is no placeholder, though Babel flags it as one.
        if any(line.startswith("|") for line in message.user_comments):
            message.user_comments = []  # Babel reads the old English, after "#|", as a comment.
    file = BytesIO()
    write_po(file, catalogue, 0, omit_header=True, ignore_obsolete=True, include_previous=True)
    sources.write(path, HEADER.format(language).encode() + file.getvalue())
    if waiting := sum(bool(m.id) and (m.fuzzy or not m.string) for m in catalogue):
        print(f"{path.relative_to(ROOT)}: {waiting} to translate")


def compile_catalogue(path: Path) -> None:
    """Write the finished entries of a .po file to the .mo file beside it."""
    catalogue = sources.catalogue(path)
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
