"""One language's pages, from its executed notebooks. The site's own text is in the templates."""

import re
from html import escape
from pathlib import Path

from babel import Locale
from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from evalkit._support.findings import Finding
from evalkit._support.language import N_, languages
from tools import sources
from tools.site import cells, contents, downloads, outline, practice, runtime, your_scores
from tools.site.cache import PACKAGE
from tools.site.outline import CHECK, tags

TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
TEMPLATES.filters |= {"markdown": cells.text, "code": cells.code}
TEMPLATES.globals |= {"contents": contents, "downloads": downloads, "outline": outline}
TEMPLATES.globals |= {"practice": practice, "runtime": runtime}
ESTIMATE = re.compile(r'<em class="estimate">.*?</em>')
ABOUT_THE_FORM = re.compile(r'<p>(?:(?!</p>).)*href="(00_start_here|09_your_own_data).*?</p>')
ON_YOUR_SCORES = N_(
    "This page shows an example. To explore your own table with nothing to install, open "
    "[Your own scores](your_scores.html)."
)
EXAMPLE = N_("This needs Python, so here it shows an example. To use it, open JupyterLab.")
OPENING = """\
import evalkit as ek

ek.set_language({language!r})
mail = ek.datasets.spam()
ek.explore(mail.spam, mail.logistic, class_names={names!r}, optima=[],
           panels=["scores", "matrix", "metrics", "roc"],
           metrics=["accuracy", "precision", "recall"])
"""


class Edition:
    """The pages of one site in one language. Each page shows a notebook."""

    def __init__(self, language: str, site: list[str], has_runtime: bool) -> None:
        self.language, self.site, self.has_runtime = language, site, has_runtime
        self.words = sources.translations(sources.SITE, language)
        self.notebooks = {
            name: sources.read(path, language) for name, path in contents.SOURCES.items()
        }
        for name, made in self._without_a_source().items():
            self.notebooks[name] = new_notebook(cells=made, metadata={"kernelspec": sources.KERNEL})
        self.titles = {name: self._title(name) for name in site if name != "index"}

    def page(self, name: str) -> str:
        """A whole page. The notebook that it shows must have its outputs by now."""
        notebook, kind = self.notebooks[name], contents.kind(name)
        if kind in ("index", "slides", "worksheet"):
            parts = self._sections(notebook)
        elif name in contents.CHAPTERS:
            parts = [self._chapter_cell(name, cell) for cell in notebook.cells]
        else:
            parts = [self._cell(cell, notebook) for cell in outline.shown(notebook)]
        values: dict[str, object] = {"name": name, "kind": kind, "parts": parts}
        if name == "index":
            values["course_outline"] = self._course_outline()
        if name == "your_scores":
            values |= your_scores.page_values(self.language)
        return self._fill([f"{kind}.html", "page.html"], **values)

    def _course_outline(self) -> list[dict[str, object]]:
        """What the first page needs to tell a learner's progress."""
        skills = practice.skills_by_chapter(self.language)
        return [
            {
                "name": name,
                "number": contents.number(name),
                "title": outline.plain(self.titles[name]),
                "sections": outline.sections(name, self.notebooks[name]),
                "skills": skills.get(contents.number(name), []),
                **outline.work_in_lesson(name, self.notebooks[name]),
            }
            for name in contents.CHAPTERS
        ]

    def _without_a_source(self) -> dict[str, list[NotebookNode]]:
        """The cells of the pages that are put together from other things."""
        names = self.words.gettext("Real"), self.words.gettext("Spam")
        opening = new_code_cell(OPENING.format(language=self.language, names=names))
        # The index has its own first words, as chapter 0's are for a reader who has Python.
        the_map = [text for text in self._tagged("map") if not text.startswith("# ")]
        sheet = [ESTIMATE.sub("", text).replace("## ", "# ") for text in self._tagged("sheet")]
        credits = (PACKAGE / "datasets/CREDITS.md").read_text(encoding="utf-8").partition("\n")[2]
        return {
            "index": [opening, *map(new_markdown_cell, the_map)],
            "review": [new_markdown_cell("# " + self.words.gettext("Review"))],
            "your_scores": [new_markdown_cell("# " + self.words.gettext("Your own scores"))],
            "which_metric": [*map(new_markdown_cell, sheet)],
            "credits": [new_markdown_cell(credits.replace("## ", "### "))],
        }

    def _tagged(self, tag: str) -> list[str]:
        every = [cell for notebook in self.notebooks.values() for cell in notebook.cells]
        return [cell.source for cell in every if tag in tags(cell)]

    def _title(self, name: str) -> str:
        if name == contents.CHAPTERS[0]:
            return self.words.gettext("Start here")
        html = cells.text(self.notebooks[name].cells[0].source)
        heading = re.findall(r"<h[12]>(.*?)</h[12]>", html)[0]
        return self.words.gettext("Slides") + f" · {heading}" if name in contents.DECKS else heading

    def _text(self, cell: NotebookNode) -> str:
        return contents.relink(cells.text(cell.source), self.site)

    def _chapter_cell(self, name: str, cell: NotebookNode) -> str:
        """A link can lead to any cell, and to any heading."""
        place = f'<span id="{cell.id}"></span>'
        if "jupyter" in tags(cell):
            return place
        html = self._cell(cell, self.notebooks[name])
        takes_scores = any("ek.my_data(" in each.source for each in self.notebooks[name].cells)
        for anchor in outline.anchors(name)[cell.id]:
            before, _heading, after = html.partition("<h2>")
            if anchor == outline.OWN_DATA and takes_scores:  # Here a page replaces the form.
                after = ABOUT_THE_FORM.sub("", after) + self._note(ON_YOUR_SCORES)
            html = f'{before}<h2 id="{anchor}">{after}'
        return place + html

    def _cell(self, cell: NotebookNode, notebook: NotebookNode) -> str:
        if cell.cell_type == "markdown":
            return self._text(cell)
        if outline.QUIZ.search(cell.source) and (state := cells.widget_state(cell, notebook)):
            name = escape(state["_data"]["name"])
            quiz = cells.kept_widget(state, "showQuiz", practice.wordings(state["_data"]))
            return f'<div data-quiz="{name}" data-kept="quiz {name}">{quiz}</div>'
        if cell.source == "ek.review()":  # In a notebook it knows nothing of the map.
            return practice.whole_review(self.language)
        if cell.source.startswith("ek.review("):
            return cells.outputs(cell, notebook)
        if "@ek.exercise(" in cell.source:  # The checker needs it, and it holds the solution.
            return cells.code(cell.source, kind="cell unseen")
        if check := CHECK.search(cell.source):
            starter = CHECK.sub("", cell.source).strip()
            return self._fill("exercise.html", name=check[1], starter=starter, cell=cell.id)
        with practice.speaking(self.language):  # This sentence sends the reader to the form.
            cells.unsay(cell, str(Finding("example_data")))
        shown = cells.outputs(cell, notebook, for_phones=True)
        if "ek.widgets.RadarOperator(" in cell.source:
            game = cells.kept_widget(cells.widget_state(cell, notebook), "showGame")
            shown = f'<div data-kept="game radar">{game}</div>'
        if "ek.workbench(" in cell.source:
            shown = self._note(ON_YOUR_SCORES) + shown
        elif "needs-python" in tags(cell) and "ek.my_data(" not in cell.source:
            shown = self._note(EXAMPLE) + shown
        return cells.code(cell.source, kind="cell") + shown

    def _note(self, english: str) -> str:
        return f'<div class="needs-python">{cells.text(self.words.gettext(english))}</div>'

    def _sections(self, notebook: NotebookNode) -> list[str]:
        """Slides or sheets of paper: each heading starts one, and code shows only its output."""
        sections = [""]
        for cell in notebook.cells:
            if cell.cell_type == "code":
                sections[-1] += cells.outputs(cell, notebook)
            elif "notes" in tags(cell):
                sections[-1] += f'<aside class="notes">{self._text(cell)}</aside>'
            elif cell.source.startswith("#"):
                sections.append(self._text(cell))
            else:
                sections[-1] += self._text(cell)
        return [section for section in sections if section]

    def _fill(self, template: str | list, **values: object) -> str:
        """Of a list of templates, the first that exists is used."""
        root = "" if self.language == "en" else "../"
        others = [
            (code, Locale(code).display_name, root + folder(code))
            for code in languages()
            if code != self.language
        ]
        shared = {"_": self.words.gettext, "root": root, "other_languages": others}
        return TEMPLATES.get_or_select_template(template).render(vars(self) | shared | values)


def folder(language: str) -> str:
    return "" if language == "en" else f"{language}/"
