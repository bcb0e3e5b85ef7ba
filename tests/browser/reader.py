"""What a reader does to a widget, with real pointer and key events, and what the reader sees.

explorer = reader.open_chapter_widget(page, "04", 2)
reader.drag_to_ends(explorer, 0, 1)
reader.drag_to_lowest_point(explorer)
assert reader.cost(explorer) == 7280
"""

import json
import re
from functools import cache

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from evalkit.widgets.base import CSS, standalone
from tests import chapters
from tools.notebooks import WIDGET_VIEW

TOY = [0, 0, 1, 0, 1, 1], [0.1, 0.3, 0.4, 0.6, 0.7, 0.9]  # Labels and scores.
PHONE = {"width": 360, "height": 740}
SLIP = 3  # The pixels by which a hand misses what it aims at.


# Opening


def visit(page, path):
    """Open a page from a folder, and wait for its widgets."""
    missing = []
    page.on("requestfailed", lambda request: missing.append(request.url))
    page.goto(path.as_uri())
    page.wait_for_function("() => !document.querySelector('[data-ek-waiting]')")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert missing == []


def drawn(widget):
    expect(widget).to_be_visible()
    expect(widget.locator(".ek-panel:empty")).to_have_count(0)
    return widget


def show(page, widget):
    """Put one widget, or its saved state, on the page, with no JupyterLab and no kernel."""
    is_state = isinstance(widget, dict)
    page.set_content(f"<style>{CSS}</style>{standalone(widget)}" if is_state else widget.to_html())
    return drawn(page.locator(".ek"))


@cache
def chapter_widgets(chapter):
    """The states of the widgets that a chapter, as "04", shows, less its quizzes and its form."""
    notebook = chapters.executed(chapters.source(chapter))
    [saved] = notebook.metadata.widgets.values()
    cells = [cell for cell in notebook.cells if "ek.quiz(" not in cell.source]
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    models = [saved.state[data[WIDGET_VIEW].model_id] for data in shown if WIDGET_VIEW in data]
    return [model.state for model in models if "_esm" in model.state]


def open_chapter_widget(page, chapter, number):
    """Show a chapter's widget, counting from 0 and skipping the quizzes."""
    return show(page, chapter_widgets(chapter)[number])


# Doing


def centre(locator):
    """Scroll to something and point at its middle. Returns that place."""
    locator.scroll_into_view_if_needed()
    locator.hover(force=True)
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag_between(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def drag(handle, across, down=0):
    x, y = centre(handle.locator(".ek-reach"))
    drag_between(handle.page, (x, y), (x + across, y + down))


def drag_to(widget, panel, across, up=0.5, slip=SLIP):
    """Drag a panel's handle to about this point. Both axes run from 0 to 1."""
    panel = widget.locator(f"[data-panel={panel}]")
    start = centre(panel.locator(".ek-reach").first)
    frame = panel.locator(".ek-frame").evaluate("frame => frame.getBoundingClientRect().toJSON()")
    x, y = frame["left"] + across * frame["width"], frame["bottom"] - up * frame["height"]
    drag_between(widget.page, start, (x + slip, y + slip / 2))


def drag_slowly(explorer, pixels):
    """Drag the first handle to its panel's edge, and yield the counts whenever they change."""
    panel, mouse = explorer.locator("[data-panel]:has(.ek-handle)").first, explorer.page.mouse
    x, y = centre(panel.locator(".ek-reach"))
    box, last = panel.bounding_box(), counts(explorer)
    mouse.down()
    try:
        for across in np.arange(x, box["x"] + box["width"] * (pixels > 0), pixels):
            mouse.move(across, y)
            if (now := counts(explorer)) != last:
                yield (last := now)
    finally:  # The caller may stop at the counts that it wants.
        mouse.up()


def first_panel(widget):
    return widget.locator("[data-panel]:has(.ek-handle)").first.get_attribute("data-panel")


def drag_to_score(explorer, score, panel=None, slip=SLIP):
    """Drag the threshold to about a score, on the first panel with a handle unless one is named."""
    panel = panel or first_panel(explorer)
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


def drag_to_lowest_point(widget, panel=None, slip=SLIP):
    """Aim at the lowest point of the curve that has been drawn."""
    panel = panel or widget.locator("[data-panel]:has(.ek-curve)").first.get_attribute("data-panel")
    x, y = points(curve(widget, panel)).T
    frame = widget.locator(f"[data-panel={panel}] .ek-frame")
    left, width = (float(frame.get_attribute(key)) for key in ("x", "width"))
    drag_to(widget, panel, (x[y.argmax()] - left) / width, slip=slip)


def drag_to_ends(widget, *ends):
    """Drag the first handle to the left end, 0, or the right end, 1."""
    for end in ends:
        drag_to(widget, first_panel(widget), end, slip=0)


def swipe(page, places):
    """Put a finger on the first place, move it through the others, and lift it."""
    device = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(places):
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        device.send("Input.dispatchTouchEvent", touch)
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag_slider(widget, label, shown):
    """Drag the slider with this label until it shows this text, such as "200" or "5%"."""
    slider, mouse = widget.get_by_label(label, exact=True), widget.page.mouse
    readout, last = slider.locator("xpath=../b"), int(slider.get_attribute("max"))
    centre(slider)
    box, seen = slider.bounding_box(), []
    mouse.down()
    for x in np.linspace(box["x"] + 1, box["x"] + box["width"] - 1, int(1.3 * last) + 2):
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


def metrics(widget, *keys):
    return [metric(widget, key) for key in keys]


def rule(widget):
    """The sentence that sums up a widget, such as "Flag when score ≥ 0.5"."""
    return widget.locator(".ek-rule").text_content()


def title(widget, panel):
    """The line over a panel, such as "ROC · AUC 0.750"."""
    return widget.locator(f"[data-panel={panel}] .ek-title").text_content()


def curve(widget, panel):
    return widget.locator(f"[data-panel={panel}] .ek-curve").get_attribute("d")


def points(path):
    """The x and y of each corner of an SVG path."""
    return np.array(re.findall(r"([-\d.]+),([-\d.]+)", path), float)


def cost(explorer):
    return number(title(explorer, "cost").split()[-1])


def threshold(explorer):
    return float(explorer.locator("[data-threshold]").get_attribute("data-threshold"))


def counts(explorer):
    """TP, FP, FN and TN, from the matrix or the corners of the scores."""
    keys = ["tp", "fp", "fn", "tn"]
    if explorer.locator("[data-count]").count():
        return [number(explorer.locator(f"[data-count={key}]").text_content()) for key in keys]
    corners = dict(map(str.split, explorer.locator(".ek-strong").all_text_contents()))
    return [number(corners[key.upper()]) for key in keys]


def flagged(explorer):
    """TP and FP, which every explorer tells a screen reader, whatever panels it has."""
    drawn(explorer)  # After a change of model, the panels are empty until the next frame.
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
    if (handle := widget.locator(".ek-handle").first).count():
        for move in ((-70, 25), (140, -50)):  # A point in a corner can only go one way.
            drag(handle, *move)
            if widget.text_content() != before:
                break
    elif "ek-review" in kind:
        for tick in widget.locator("input[type=checkbox]").all()[:1]:
            tick.check()
        widget.locator(".ek-start").click()
        expect(widget.locator(".ek-stage")).not_to_be_empty()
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
