"""What a reader does to a widget, with real pointer and key events, and what the reader sees.

explorer = reader.open_chapter_widget(page, "04", 1)
reader.drag_to_valley(explorer)
assert reader.cost(explorer) == 7280
"""

import ast
import json
import re
from contextlib import chdir, redirect_stdout
from functools import cache
from io import StringIO

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from matplotlib import pyplot as plt
from playwright.sync_api import expect

from evalkit.practice.quizzes import Quiz
from evalkit.widgets.base import Widget
from tools import sources

SLIP = 3  # The pixels by which a hand misses what it aims at.


# Opening a widget


def show(page, widget):
    """Put one widget on the page, with no JupyterLab and no kernel."""
    page.set_content(widget.to_html())
    expect(page.locator(".ek")).to_be_visible()
    expect(page.locator(".ek-panel:empty")).to_have_count(0)
    return page.locator(".ek")


@cache
def chapter_widgets(chapter):
    """The widgets that end a chapter's cells, less its quizzes. The chapter, as "04", runs once."""
    [source] = [path for path in sources.CHAPTERS if path.name.startswith(chapter)]
    names, shown = {"__name__": "__main__", "display": print}, []
    plt.switch_backend("agg")
    with chdir(source.parent.parent), redirect_stdout(StringIO()), plt.rc_context():
        for cell in sources.read(source).cells:
            if cell.cell_type == "code" and (body := ast.parse(cell.source).body):
                last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
                exec(compile(ast.Module(body, []), source, "exec"), names)
                shown.append(eval(ast.unparse(last), names))
                plt.close("all")
    return [each for each in shown if isinstance(each, Widget) and not isinstance(each, Quiz)]


def open_chapter_widget(page, chapter, number):
    """Show a chapter's widget, counting from 0 and skipping the quizzes."""
    return show(page, chapter_widgets(chapter)[number])


# Doing


def centre(locator):
    locator.scroll_into_view_if_needed()
    locator.hover(force=True)
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(handle, across, down=0):
    x, y = centre(handle.locator(".ek-reach"))
    mouse = handle.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + across, y + down, steps=4)
    mouse.up()


def drag_to(widget, panel, across, up=0.5, slip=SLIP):
    """Drag a panel's handle to about this point. Both axes run from 0 to 1."""
    panel, mouse = widget.locator(f"[data-panel={panel}]"), widget.page.mouse
    mouse.move(*centre(panel.locator(".ek-reach").first))
    frame = panel.locator(".ek-frame").evaluate("frame => frame.getBoundingClientRect().toJSON()")
    x, y = frame["left"] + across * frame["width"], frame["bottom"] - up * frame["height"]
    mouse.down()
    mouse.move(x + slip, y + slip / 2, steps=4)
    mouse.up()


def drag_to_score(explorer, score, panel=None, slip=SLIP):
    """Drag the threshold to about a score, on the first panel with a handle unless one is named."""
    panel = panel or explorer.locator("[data-panel]:has(.ek-handle)").first.get_attribute(
        "data-panel"
    )
    script = explorer.evaluate("root => root.parentElement.nextElementSibling.textContent")
    traits = json.loads(re.search(r"^const traits = (.*);$", script, re.MULTILINE)[1])
    pressed = explorer.locator(".ek-models [aria-pressed=true]").all_text_contents()
    data = traits["_data"]
    stops = next(m["stops"] for m in data["models"] if pressed in ([], [m["name"]]))
    _value, _text, place, tp, fp, _rests = min(stops, key=lambda stop: abs(float(stop[0]) - score))
    tpr, fpr, share = tp / stops[-1][3], fp / stops[-1][4], traits["prevalence"]
    points = {
        "roc": (fpr / data["max_fpr"], tpr),
        "pr": (tpr, tpr * share / (tpr * share + fpr * (1 - share) or 1)),
    }
    drag_to(explorer, panel, *points.get(panel, (place, 0.5)), slip)


def drag_to_valley(explorer, slip=SLIP):
    """Drag to about the lowest point of the cost curve. Where it is hidden, sweep it first."""
    if explorer.get_by_role("button", name="Show the answer").count():
        for end in (0, 1):
            drag_to(explorer, "cost", end, slip=0)
    panel = explorer.locator("[data-panel=cost]")
    path = panel.locator(".ek-curve").get_attribute("d")
    x, y = np.array(re.findall(r"([-\d.]+),([-\d.]+)", path), float).T
    left, width = (float(panel.locator(".ek-frame").get_attribute(key)) for key in ("x", "width"))
    drag_to(explorer, "cost", (x[y.argmax()] - left) / width, slip=slip)


def drag_slider(widget, label, shown):
    """Drag the slider with this label until it shows this text, such as "200" or "5%"."""
    slider, mouse = widget.get_by_label(label, exact=True), widget.page.mouse
    readout, last = slider.locator("xpath=../b"), int(slider.get_attribute("max"))
    mouse.move(*centre(slider))
    box, seen = slider.bounding_box(), []
    mouse.down()
    for x in np.linspace(box["x"] + 1, box["x"] + box["width"] - 1, 2 * last + 2):
        mouse.move(x, box["y"] + box["height"] / 2)
        seen.append(readout.text_content())
        if seen[-1] == shown:
            break
    mouse.up()
    assert shown in seen, f"{label} shows only {list(dict.fromkeys(seen))}"


def press(widget, *keys, panel=None):
    """Click a handle, the first unless a panel is named, and press keys such as "ArrowLeft"."""
    within = widget.locator(f"[data-panel={panel}]") if panel else widget
    widget.page.mouse.click(*centre(within.locator(".ek-reach").first))
    for key in keys:
        widget.page.keyboard.press(key)


def click(widget, button):
    widget.get_by_role("button", name=button, exact=True).click()


# Seeing


def number(text):
    return np.nan if text == "undefined" else float(text.replace(",", ""))


def metric(widget, key):
    """The value beside a bar, such as "precision" or "brier"."""
    return number(widget.locator(f"[data-metric={key}] b").text_content())


def title(widget, panel):
    """The line over a panel, such as "ROC · AUC 0.750"."""
    return widget.locator(f"[data-panel={panel}] .ek-title").text_content()


def cost(explorer):
    return number(title(explorer, "cost").split()[-1])


def threshold(explorer):
    return float(explorer.locator("[data-threshold]").get_attribute("data-threshold"))


def counts(explorer):
    """TP, FP, FN and TN, from the matrix or the corners of the scores."""
    keys = ["tp", "fp", "fn", "tn"]
    if explorer.locator("[data-count]").count():
        shown = [explorer.locator(f"[data-count={key}]").text_content() for key in keys]
    else:
        corners = dict(map(str.split, explorer.locator(".ek-strong").all_text_contents()))
        shown = [corners[key.upper()] for key in keys]
    return [*map(number, shown)]


def flagged(explorer):
    """TP and FP, which every explorer tells a screen reader, whatever panels it has."""
    if not explorer.locator(".ek-handle").count():  # Its threshold is set by a slider.
        return counts(explorer)[:2]
    said = explorer.locator(".ek-handle").first.get_attribute("aria-valuetext")
    return [*map(number, re.search("TP (.*), FP (.*)", said).groups())]


def counted(y_true, y_score, at):
    positive, flagged = np.asarray(y_true) == 1, np.asarray(y_score) >= at
    boxes = [flagged & positive, flagged & ~positive, ~flagged & positive, ~flagged & ~positive]
    return [box.sum() for box in boxes]


def play(widget):
    """Do what a widget of any kind invites, and see that it gives the right kind of answer."""
    kind, before = widget.get_attribute("class"), widget.text_content()
    if "ek-explorer" in kind:
        old_threshold, old_counts = threshold(widget), np.array(flagged(widget))
    if widget.locator(".ek-handle").count():
        handle = widget.locator(".ek-handle").first
        for move in ((-70, 25), (140, -50)):  # A point in a corner can only go one way.
            drag(handle, *move)
            if widget.text_content() != before:
                break
    elif widget.locator("button").count() > 1 and "ek-explorer" not in kind:
        widget.locator("button:not([aria-pressed=true])").first.click()
    else:
        widget.locator("input[type=range]").first.press("End")
    assert widget.text_content() != before
    assert not re.search(r"NaN|Infinity|\[object", widget.inner_html())
    if "ek-explorer" in kind:  # A higher threshold can only flag fewer of each class.
        direction = np.sign(threshold(widget) - old_threshold)
        assert direction and np.all(direction * (flagged(widget) - old_counts) <= 0)
    if "ek-quiz" in kind:
        assert widget.locator(".ek-reason").first.text_content()[0] in "✓✗"


def serious_violations(page, within=None):
    found = Axe().run(page, context=within).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in serious]


def clipped_labels(scope):
    """Text that runs out of its widget, or out of the panel that it is drawn in."""
    return scope.locator(".ek :is(text, button, td, th, .ek-meter > span)").evaluate_all(
        """labels => labels.filter(label => {
            const box = label.getBoundingClientRect();
            const frame = label.closest(".ek-panel, .ek").getBoundingClientRect();
            return box.width && (box.left < frame.left - 6 || box.right > frame.right + 6
                || label.localName !== "text" && label.scrollWidth > label.clientWidth + 1);
        }).map(label => label.textContent)"""
    )
