"""A teacher follows docs/adapting.md, in a copy of the course that an older build has used."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.reader import visit
from tools import sources
from tools.site import runtime

pytestmark = pytest.mark.extra


def test_a_short_course_with_its_own_question_and_exercise(page, tmp_path):
    for folder in ("tools", "notebooks", "teaching", "translations"):
        shutil.copytree(sources.ROOT / folder, tmp_path / folder)
    runtime.FOLDER.mkdir(parents=True, exist_ok=True)
    (tmp_path / "build").mkdir()
    (tmp_path / "build/runtime").symlink_to(runtime.FOLDER)
    (site := tmp_path / "site").mkdir()
    for name in ("worksheet", "08_choosing_a_metric", "mine"):
        (site / f"{name}.html").write_text("" if name == "mine" else '"assets/widgets.css">')

    rows, start = [*sources.MAP.values()], tmp_path / sources.START.relative_to(sources.ROOT)
    text = start.read_text(encoding="utf-8").replace(f"{rows[7]}\n", "")
    text = text.replace(f"{rows[0]}\n{rows[1]}", f"{rows[1]}\n{rows[0]}")
    steps = (sources.ROOT / "docs/adapting.md").read_text(encoding="utf-8")
    cells = re.findall(r"```python\n(# %%.*?)```", steps, re.DOTALL)[:2]
    start.write_text("\n".join([text, *cells]), encoding="utf-8")
    for command in ("tools.site 00 glossary teaching --language en", "tools.notebooks books/00"):
        subprocess.run([sys.executable, "-m", *command.split()], cwd=tmp_path, check=True)

    pages = {path.stem: path.read_text(encoding="utf-8") for path in site.glob("*.html")}
    assert set(pages) == {"00_start_here", "glossary", "credits", "mine"}
    assert not re.search(r"08_choosing|which_metric|(teaching|slides|worksheet)\.html", str(pages))
    assert 'href="worksheet.html"' in (tmp_path / "site-teacher/teaching.html").read_text("utf-8")
    notebook = (tmp_path / "notebooks/00_start_here.ipynb").read_text(encoding="utf-8")
    assert "Next: [2." in notebook and "make npv return" in notebook
    assert list(tmp_path.rglob("08*.ipynb")) == []

    visit(page, site / "00_start_here.html")
    expect(page.locator("footer a").first).to_contain_text("2.")
    page.locator("[data-quiz]").last.get_by_role("button", name="Undefined").click()
    expect(page.locator("[data-quiz]").last).to_contain_text("That is its precision.")
    assert "tn / (tn + fn)" not in page.locator("main").inner_text()
    exercise = page.locator(".exercise").last
    for other, said in [("fp", "✗ This is specificity"), ("fn", "✓ Right")]:
        exercise.locator("textarea").fill(f"def npv(tp, fp, fn, tn): return tn / (tn + {other})")
        exercise.locator(".check").click()
        expect(exercise.locator(".feedback")).to_contain_text(said, timeout=180_000)
