"""Read a jupytext source, in English or with its text translated."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from pathlib import Path

import jupytext
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from tools import study_time

ROOT = Path(__file__).parent.parent
START, *_OTHERS = sorted((ROOT / "notebooks" / "src").glob("*.py"))
_ROW = re.compile(r"^\| \[.*?\]\((\w+)\.ipynb\).*", re.MULTILINE)
# The rows of the map in chapter 0 say which chapters the course has, and in what order.
MAP: dict[Path, str] = {
    START.with_stem(row[1]): row[0] for row in _ROW.finditer(START.read_text(encoding="utf-8"))
}
CHAPTERS = [START, *MAP, *(path for path in _OTHERS if not path.stem[0].isdigit())]
DROPPED = [path for path in _OTHERS if path not in CHAPTERS]
TEACHING = [ROOT / "teaching" / "README.md", *sorted((ROOT / "teaching" / "src").glob("*.py"))]
ASSIGNMENTS = sorted((ROOT / "teaching" / "homework").glob("*.py"))
SITE, MARKING = ROOT / "tools" / "site", ROOT / "tools" / "homework"
ASSESSMENT = ROOT / "tools" / "assessment"
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}

Translate = Callable[[str], str]

# A literal is for the reader if it has a capitalised word or two words in a row. Keys have neither.
_PROSE = re.compile(r"\b[A-Z][a-z]|[a-zA-Z]{2}[,:;.]? [a-zA-Z]{2}| [a-z]{2}")
_COMMENT = r"# ?(?P<comment>[^\n]*)"
# A colour map's name, such as "Blues", looks like a word. Like a raw string, it is left alone.
_STRING = r"""(?P<prefix>cmap=|\w*)(?P<quote>"{3}|'{3}|"|')(?P<text>(?:\\.|.)*?)(?P=quote)"""
# Text is translated in small pieces, so that one edit makes one paragraph or table row stale.
_BETWEEN_PIECES = re.compile(r"(\n*```\w*\n.*?```\n*|\n\n+|\n(?=\|))", re.DOTALL)
_MARKUP = re.compile(r"</?\w+>|<div .*?>")
NOT_TRANSLATED = "Part of this text has changed, and is shown in English until it is translated."
NEXT = "Next: {chapter}."
LAST = (
    "This is the last chapter. Go back to [the map](00_start_here.ipynb), "
    "or try the course on [your own data](09_your_own_data.ipynb)."
)
LESSON_TIME = "Estimated time: {lesson} for the lesson, and {optional} for all the optional parts."
PART_TIME = "Optional. Estimated time: {time}."
MINUTES, HOURS, WHOLE_HOURS = "{minutes} min", "{hours} h {minutes} min", "{hours} h"
WORDS = (NOT_TRANSLATED, NEXT, LAST, LESSON_TIME, PART_TIME, MINUTES, HOURS, WHOLE_HOURS)
_SIGNPOST = re.compile(r"^(Next: \[|This is the last chapter).*", re.MULTILINE)
_LINK = re.compile(r"\[([^][]*)\]\((\w+)\.ipynb(#.*?)?\)")


class Translations(dict[str, str]):
    """Finished translations by their English text."""

    def gettext(self, english: str) -> str:
        return self.get(english, english)


def read(source: Path, language: str = "en") -> NotebookNode:
    """The source as a notebook that has not been run, with links that follow the map."""
    notebook = _as_written(source)
    known, words = translations(source, language), translations(SITE, language)
    for cell in notebook.cells:
        if source in (START, *MAP) and (signpost := _SIGNPOST.search(cell.source)):
            known[signpost[0]] = _signpost(source, language, words)
        is_stale = language != "en" and not all(map(known.get, _pieces([cell])))
        _translate(cell, known.gettext)
        if source in CHAPTERS and cell.cell_type == "markdown":
            cell.source = _LINK.sub(_link_or_text, cell.source)
            cell.source += f"\n\n*{words.gettext(NOT_TRANSLATED)}*" if is_stale else ""
        if language != "en":
            # A translated notebook lies one folder further down.
            cell.source = cell.source.replace("](../evalkit/", "](../../evalkit/")
            switch = rf'\g<0>\n\nek.set_language("{language}")'
            cell.source = re.sub(r"^import evalkit as ek$", switch, cell.source, flags=re.MULTILINE)
    if source in MAP:
        _show_times(notebook, sections(source), words)
    if source == START:
        _fill_in_the_map(notebook, words)
    return notebook


def for_jupyter(source: Path, language: str = "en") -> NotebookNode:
    """The notebook without the text that is meant for the site alone."""
    notebook = read(source, language)
    notebook.cells = [c for c in notebook.cells if "site" not in c.metadata.get("tags", [])]
    return notebook


def sections(source: Path) -> list[study_time.Section]:
    """Every language shows the times of the English."""
    return study_time.sections(_as_written(source).cells)


def _show_times(
    notebook: NotebookNode, chapter: list[study_time.Section], words: Translations
) -> None:
    """Write a time under the title, and under the heading of each optional part."""
    headed = iter(chapter[1:])

    def with_its_time(heading: re.Match[str]) -> str:
        minutes = study_time.part_minutes(next(headed))
        time = words.gettext(PART_TIME).format(time=_duration(minutes, words))
        return heading[0] + _estimate(time) if minutes else heading[0]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = study_time.HEADING.sub(with_its_time, cell.source)
    title, line_end, rest = notebook.cells[0].source.partition("\n")
    time = _with_times(words.gettext(LESSON_TIME), [chapter], words)
    notebook.cells[0].source = title + _estimate(time) + line_end + rest


def _fill_in_the_map(notebook: NotebookNode, words: Translations) -> None:
    """A line's times are those of the chapters that it links to. With no link, of them all."""
    chapters = {source.stem: sections(source) for source in MAP}
    for cell in notebook.cells:
        if "map" in cell.metadata.get("tags", []):
            lines = []
            for line in cell.source.split("\n"):
                linked = {link[2] for link in _LINK.finditer(line)} & chapters.keys()
                lines.append(_with_times(line, [chapters[n] for n in linked or chapters], words))
            cell.source = "\n".join(lines)


def _with_times(text: str, chapters: list[list[study_time.Section]], words: Translations) -> str:
    lesson = _duration(sum(map(study_time.lesson_minutes, chapters)), words)
    optional = _duration(sum(map(study_time.optional_minutes, chapters)), words)
    return text.replace("{lesson}", lesson).replace("{optional}", optional)


def _duration(minutes: int, words: Translations) -> str:
    hours, minutes = divmod(minutes, 60)
    form = MINUTES if not hours else HOURS if minutes else WHOLE_HOURS
    return words.gettext(form).format(hours=hours, minutes=minutes)


def _estimate(text: str) -> str:
    return f'\n\n<em class="estimate">{text}</em>'


def _signpost(source: Path, language: str, words: Translations) -> str:
    """A chapter's last line, which leads to the next row of the map."""
    row = dict(zip([START, *MAP], MAP.values(), strict=False)).get(source, "")
    link = _LINK.search(translations(START, language).gettext(row))
    return words.gettext(NEXT).format(chapter=link[0]) if link else words.gettext(LAST)


def _link_or_text(link: re.Match[str]) -> str:
    is_gone = link[2][0].isdigit() and START.with_stem(link[2]) not in CHAPTERS
    return link[1] if is_gone else link[0]


def _as_written(source: Path) -> NotebookNode:
    return deepcopy(_parsed(source.read_text(encoding="utf-8"), source.suffix))


@cache
def _parsed(text: str, suffix: str) -> NotebookNode:
    """jupytext is slow, and a build reads each source many times."""
    if suffix == ".md":
        sections = re.split(r"\n\n(?=## )", text.strip())
        notebook = new_notebook(cells=[*map(new_markdown_cell, sections)])
    else:
        notebook = jupytext.reads(text, "py")
    notebook.metadata = NotebookNode(kernelspec=NotebookNode(KERNEL))
    for number, cell in enumerate(notebook.cells):
        cell.id = cell.metadata.pop("place", f"cell-{number}")  # A link can name a place.
        for layout in ("cell_marker", "lines_to_next_cell"):
            cell.metadata.pop(layout, None)
    return notebook


def messages(source: Path) -> list[str]:
    """All that needs translating in a source, in order."""
    return _pieces(_as_written(source).cells)


def say_if_stale(source: Path, language: str) -> None:
    known = translations(source, language)
    if language != "en" and (stale := [m for m in messages(source) if not known.get(m)]):
        path = catalogue_path(source, language).relative_to(ROOT)
        print(f"Notice: {path} lacks {len(stale)} of its entries. Those stay in English.")


def name(source: Path) -> str:
    return source.parent.name if source.stem == "README" else source.stem


def catalogue_path(source: Path, language: str) -> Path:
    return ROOT / "translations" / language / f"{name(source)}.po"


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)


def catalogue(path: Path) -> Catalog:
    """The entries of a .po file, or none if there is no such file yet."""
    return read_po(path.read_bytes().splitlines() if path.exists() else [])


def translations(source: Path, language: str) -> Translations:
    return finished(catalogue_path(source, language))


def finished(path: Path) -> Translations:
    """A fuzzy entry is stale, and left out."""
    entries = [entry for entry in catalogue(path) if entry.id and entry.string and not entry.fuzzy]
    return Translations({str(entry.id): str(entry.string) for entry in entries})


def _pieces(cells: list[NotebookNode]) -> list[str]:
    found: dict[str, str] = {}
    for cell in cells:
        _translate(cell, lambda english: found.setdefault(english, english))
    return list(found)


def _translate(cell: NotebookNode, translate: Translate) -> None:
    if "alt" in cell.metadata:
        cell.metadata.alt = translate(cell.metadata.alt)
    if cell.cell_type == "code":
        cell.source = _translate_code(cell.source, translate)
    else:
        parts = _BETWEEN_PIECES.split(cell.source)
        parts[::2] = [translate(piece) if _has_words(piece) else piece for piece in parts[::2]]
        cell.source = "".join(parts)


def _has_words(piece: str) -> bool:
    return bool(re.search("[A-Za-z]", _MARKUP.sub("", piece)))


def _translate_code(code: str, translate: Translate) -> str:
    """Translate the comments of a code cell, and the strings that the reader will see."""

    def translated(found: re.Match[str]) -> str:
        text = found["comment"] or found["text"]
        is_plain_string = found["prefix"] in ("", "f") and found["quote"].startswith('"')
        if found["comment"] or (is_plain_string and _PROSE.search(re.sub(r"\{.*?\}", "", text))):
            return found[0].replace(text, translate(text), 1)
        return found[0]

    return re.sub(f"{_COMMENT}|{_STRING}", translated, code, flags=re.DOTALL)
