"""One language's pages, from its executed notebooks."""

import re
from pathlib import Path

from babel import Locale
from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode

from evalkit._support.language import N_, languages
from tools import sources
from tools.site import cells, contents
from tools.site.contents import SOURCES

TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
WORDS = {
    "course": N_("Judging classifiers"),
    "contents": N_("Contents"),
    "previous": N_("Previous"),
    "next": N_("Next"),
    "start": N_("Start here"),
    "slides": N_("Slides"),
    "teaching": N_("Teacher's page"),
    "more": N_("To keep and to teach"),
    "credits": N_("Data credits"),
    "exercise": N_("Checking your answer needs Python: open this chapter in JupyterLab."),
    "python": N_("This needs Python, so here it shows an example. To use it, open JupyterLab."),
}


class Edition:
    def __init__(self, language: str) -> None:
        self.language = language
        self.notebooks = {name: sources.read(path, language) for name, path in SOURCES.items()}
        known = sources.translations(sources.SITE, language)
        self.words = {key: known.get(english) or english for key, english in WORDS.items()}
        self.titles = {name: self._title(name) for name in contents.LISTED}

    def page(self, name: str) -> str:
        """A whole page. The notebook that it shows must have its outputs by now."""
        if name in contents.DECKS:
            return self._fill("slides.html", name, slides=self._sections(name))
        if name == "index":
            return self._fill("page.html", name, body=self._tagged("map"), more=contents.MORE)
        if name in contents.PRINTED:
            body = "".join(map("<section>{}</section>".format, self._sections(name)))
            return self._fill("page.html", name, body=body, kind="worksheet")
        if name == "which_metric":
            return self._fill("page.html", name, body=self._tagged("sheet").replace("h2>", "h1>"))
        return self._fill("page.html", name, body=self._chapter(name))

    def _title(self, name: str) -> str:
        if name == contents.CHAPTERS[0]:
            return self.words["start"]
        if name == "which_metric":
            html = self._tagged("sheet")
        else:
            html = cells.text(self.notebooks[name].cells[0].source)
        heading = re.findall(r"<h[12]>(.*?)</h[12]>", html)[0]
        return f"{self.words['slides']} · {heading}" if name in contents.DECKS else heading

    def _chapter(self, name: str) -> str:
        notebook = self.notebooks[name]
        shown = [cell for cell in notebook.cells if "jupyter" not in _tags(cell)]
        return "\n".join(self._cell(cell, notebook) for cell in shown)

    def _tagged(self, tag: str) -> str:
        every = [cell for notebook in self.notebooks.values() for cell in notebook.cells]
        return "\n".join(cells.text(cell.source) for cell in every if tag in _tags(cell))

    def _cell(self, cell: NotebookNode, notebook: NotebookNode) -> str:
        if cell.cell_type == "markdown":
            return cells.text(cell.source)
        if cell.source.startswith("ek.quiz("):
            return cells.outputs(cell, notebook)
        if "ek.check(" in cell.source:
            return cells.code(cell.source) + self._notice("exercise")
        notice = self._notice("python") if "needs-python" in _tags(cell) else ""
        return cells.code(cell.source) + notice + cells.outputs(cell, notebook)

    def _notice(self, key: str) -> str:
        return f'<p class="needs-python">{self.words[key]}</p>'

    def _sections(self, name: str) -> list[str]:
        """Slides or sheets of paper: each heading starts one, and code shows only its output."""
        notebook = self.notebooks[name]
        sections: list[str] = []
        for cell in notebook.cells:
            if cell.cell_type == "code":
                sections[-1] += cells.outputs(cell, notebook)
            elif "notes" in _tags(cell):
                sections[-1] += f'<aside class="notes">{cells.text(cell.source)}</aside>'
            elif cell.source.startswith("#"):
                sections.append(cells.text(cell.source))
            else:
                sections[-1] += cells.text(cell.source)
        return sections

    def _fill(self, template: str, name: str, **values: object) -> str:
        root = "" if self.language == "en" else "../"
        others = [
            (code, Locale(code).display_name, f"{root}{folder(code)}{name}.html")
            for code in languages()
            if code != self.language
        ]
        return TEMPLATES.get_template(template).render(
            language=self.language,
            name=name,
            titles=self.titles,
            words=self.words,
            root=root,
            other_languages=others,
            **values,
        )


def folder(language: str) -> str:
    return "" if language == "en" else f"{language}/"


def _tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])
