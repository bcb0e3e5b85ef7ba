"""Update the .po files from the English: `python -m tools.translations [NEW LANGUAGE]`."""

import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from evalkit._support.findings import MESSAGE_FILES
from evalkit._support.language import LOCALES, languages
from evalkit.practice.quizzes import questions
from tools import sources
from tools.homework import ASSIGNMENTS
from tools.sources import ROOT

MARKING = ROOT / "tools/homework"

Found = Iterator[tuple[str, Path]]


def marked_strings(folder: Path) -> Found:
    """What `_` and `N_` mark, in Python and in JavaScript."""
    for pattern, method in {"*.py": "python", "*.js": "javascript"}.items():
        for path in sorted(folder.rglob(pattern)):
            for found in extract_from_file(method, path, options={"parse_template_string": True}):
                yield str(found[1]), path


def package_strings() -> Found:
    yield from marked_strings(ROOT / "evalkit")
    for path in MESSAGE_FILES:
        for sentence in tomllib.loads(path.read_text(encoding="utf-8")).values():
            yield sentence, path
    path = ROOT / "evalkit/practice/questions"
    for entry in questions().values():
        yield entry["question"], path
        for option in (entry["right"], *entry["wrong"]):
            yield option["text"], path
            yield option["why"], path


def site_strings() -> Found:
    yield from marked_strings(sources.SITE)
    yield sources.NOT_TRANSLATED, ROOT / "tools/sources.py"


def templates(language: str) -> dict[Path, Catalog]:
    """For each .po file of a language, the English that it should hold today."""

    def template(found: Found) -> Catalog:
        catalogue = Catalog()
        for english, path in found:
            catalogue.add(english, locations=[(path.relative_to(ROOT).as_posix(), 0)])
            # "95% of" is no placeholder, though Babel takes it for one.
            catalogue[english].flags.discard("python-format")
        return catalogue

    wanted = {
        LOCALES / f"{language}.po": package_strings(),
        sources.catalogue_path(sources.SITE, language): site_strings(),
        sources.catalogue_path(MARKING, language): marked_strings(MARKING),
    }
    for source in sources.CHAPTERS + sources.TEACHING + ASSIGNMENTS:
        found = [(english, source) for english in sources.messages(source)]
        wanted[sources.catalogue_path(source, language)] = iter(found)
    return {path: template(found) for path, found in wanted.items()}


def load(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def stale(language: str) -> dict[str, list[str]]:
    """For each catalogue that is behind the English, the entries that it lacks."""
    lacking = {}
    for path, template in templates(language).items():
        known = sources.finished(path)
        lacking[path.name] = [str(m.id) for m in template if m.id and m.id not in known]
    return {name: entries for name, entries in lacking.items() if entries}


def update(path: Path, template: Catalog, language: str) -> None:
    """Where the English has changed, the old translation is kept and marked fuzzy."""
    catalogue = load(path) if path.exists() else Catalog(language)
    catalogue.update(template)
    for message in catalogue:
        message.flags &= {"fuzzy"}
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        # Babel's own header is full of placeholders for people and dates.
        file.write(f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'.encode())
        file.write(b'"Content-Type: text/plain; charset=utf-8\\n"\n\n')
        options = {"omit_header": True, "ignore_obsolete": True, "include_previous": True}
        write_po(file, catalogue, width=0, include_lineno=False, **options)
    if waiting := sum(bool(m.id) and (m.fuzzy or not m.string) for m in catalogue):
        print(f"{path.relative_to(ROOT)}: {waiting} to translate")


def teachers_page(language: str) -> str:
    page = sources.read(ROOT / "teaching/README.md", language)
    text = "\n\n".join(cell.source for cell in page.cells) + "\n"
    return text.replace("](../site/", f"](../site/{language}/")


if __name__ == "__main__":
    for language in {*languages(), *sys.argv[1:]} - {"en"}:
        for path, template in templates(language).items():
            update(path, template, language)
        page = ROOT / f"teaching/README.{language}.md"
        page.write_text(teachers_page(language), encoding="utf-8")
