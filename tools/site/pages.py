"""One language's pages, from its executed notebooks."""

import re
from html import escape
from pathlib import Path

from babel import Locale
from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from evalkit._support.language import languages
from tools import sources
from tools.site import cells, contents, runtime
from tools.site.cache import PACKAGE
from tools.site.words import CHECKING, WORDS

TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
TEMPLATES.filters["markdown"] = cells.text
CHECK = re.compile(r"^ek\.check\((\w+)\).*", re.MULTILINE)
QUIZ = re.compile(r"""^ek\.quiz\(\s*(["'])(.*?)\1""", re.MULTILINE)
LINK = re.compile(r'<a href="(\w+)\.html[^"]*">(.*?)</a>', re.DOTALL)
OPENING = """\
import evalkit as ek

ek.set_language({language!r})
mail = ek.datasets.spam()
ek.explore(mail.spam, mail.logistic, class_names=({real!r}, {spam!r}), optima=[],
           panels=["scores", "matrix", "metrics", "roc"],
           metrics=["accuracy", "precision", "recall"])
"""


class Edition:
    def __init__(self, language: str, site: list[str] = contents.STUDENTS) -> None:
        self.language, self.root = language, "" if language == "en" else "../"
        self.site, self.has_runtime = site, False
        known = sources.translations(sources.SITE, language)
        self.words = {key: known.get(english) or english for key, english in WORDS.items()}
        self.notebooks = {
            name: sources.read(path, language) for name, path in contents.SOURCES.items()
        }
        opening = new_code_cell(OPENING.format(language=language, **self.words))
        self.notebooks["index"] = new_notebook(
            cells=[opening], metadata={"kernelspec": sources.KERNEL}
        )
        self.titles = {name: self._title(name) for name in site if name != "index"}

    def page(self, name: str) -> str:
        """A whole page. The notebook that it shows must have its outputs by now."""
        if name in contents.DECKS:
            return self._fill("slides.html", name, slides=self._sections(name))
        if name in contents.PRINTED:
            body = "".join(map("<section>{}</section>".format, self._sections(name)))
            return self._fill("page.html", name, body=body, kind="worksheet")
        if name == "index":
            explorer = cells.outputs(self.notebooks[name].cells[0], self.notebooks[name])
            return self._fill("index.html", name, explorer=explorer, map=self._map())
        if name == "credits":
            return self._fill("page.html", name, body=self._credits())
        kind = "sheet" if name in contents.SHEETS else "chapter"
        if name == "which_metric":
            body = "\n".join(self._tagged("sheet")).replace("h2>", "h1>")
            return self._fill("page.html", name, body=body, kind=kind)
        return self._fill("page.html", name, body=self._chapter(name), kind=kind)

    def _title(self, name: str) -> str:
        if name == contents.CHAPTERS[0]:
            return self.words["start"]
        if name == "which_metric":
            html = self._tagged("sheet")[0]
        else:
            html = cells.text(self.notebooks[name].cells[0].source)
        heading = re.findall(r"<h[12]>(.*?)</h[12]>", html)[0]
        return f"{self.words['slides']} · {heading}" if name in contents.DECKS else heading

    def _map(self) -> str:
        """The index has its own opening, as the notebook's is for a reader who has Python."""
        return "\n".join(html for html in self._tagged("map") if "<h1>" not in html)

    def _credits(self) -> str:
        words, assets = self.words, f"{self.root}assets"
        data = (PACKAGE / "datasets/CREDITS.md").read_text(encoding="utf-8").partition("\n")[2]
        software = [words["reveal"].format(licence=f"{assets}/reveal/LICENSE.txt")]
        if self.has_runtime:
            software += [
                words["pyodide"].format(
                    version=runtime.PYODIDE_VERSION,
                    source="https://github.com/pyodide/pyodide",
                    licence="https://www.mozilla.org/MPL/2.0/",
                    python="https://docs.python.org/3/license.html",
                ),
                words["numpy"].format(
                    version=runtime.NUMPY_VERSION, licence=f"{assets}/python/numpy-licences.txt"
                ),
            ]
        return (
            cells.text(f"# {words['credits']}\n## {words['data']}")
            + f'<div lang="en">{cells.text(data.replace("## ", "### "))}</div>'
            + cells.MARKDOWN.render("\n\n".join([f"## {words['software']}", *software]))
        )

    def _chapter(self, name: str) -> str:
        notebook = self.notebooks[name]
        shown = [cell for cell in notebook.cells if "jupyter" not in _tags(cell)]
        return "\n".join(self._cell(cell, notebook) for cell in shown)

    def _tagged(self, tag: str) -> list[str]:
        every = [cell for notebook in self.notebooks.values() for cell in notebook.cells]
        return [cells.text(cell.source) for cell in every if tag in _tags(cell)]

    def _cell(self, cell: NotebookNode, notebook: NotebookNode) -> str:
        if cell.cell_type == "markdown":
            return cells.text(cell.source)
        if quiz := QUIZ.search(cell.source):
            return f'<div data-quiz="{escape(quiz[2])}">{cells.outputs(cell, notebook)}</div>'
        if "@ek.exercise(" in cell.source:  # The checker needs it, and it holds the solution.
            return cells.code(cell.source, kind="cell unseen")
        if check := CHECK.search(cell.source):
            return self._exercise(check[1], CHECK.sub("", cell.source).strip())
        notice = self._notice("python") if "needs-python" in _tags(cell) else ""
        shown = cells.outputs(cell, notebook, for_phones=True)
        return cells.code(cell.source, kind="cell") + notice + shown

    def _exercise(self, name: str, starter: str) -> str:
        if not self.has_runtime:
            return cells.code(starter) + self._notice("no_runtime")
        template = TEMPLATES.get_template("exercise.html")
        return template.render(name=name, starter=starter, words=self.words)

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
        others = [
            (code, Locale(code).display_name, f"{self.root}{folder(code)}{name}.html")
            for code in languages()
            if code != self.language
        ]
        html = TEMPLATES.get_template(template).render(
            home=self.site[0],
            language=self.language,
            name=name,
            titles=self.titles,
            words=self.words,
            checking={key: self.words[key] for key in CHECKING},
            contents=contents,
            root=self.root,
            other_languages=others,
            **values,
        )
        # A link to the other site would be dead once this one is copied.
        elsewhere = set(contents.PAGES) - set(self.site)
        return LINK.sub(lambda link: link[2] if link[1] in elsewhere else link[0], html)


def folder(language: str) -> str:
    return "" if language == "en" else f"{language}/"


def _tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])
