"""What a reader does to a widget, and sees in it."""

import re

import numpy as np
from axe_playwright_python.sync_playwright import Axe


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
    return [float(number.replace(",", "")) for number in shown]


def flagged(explorer):
    """TP and FP, which every explorer tells a screen reader, whatever panels it has."""
    said = explorer.locator(".ek-handle").first.get_attribute("aria-valuetext")
    return [
        float(number.replace(",", "")) for number in re.search("TP (.*), FP (.*)", said).groups()
    ]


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
    elif widget.locator("button").count() > 1:
        widget.locator("button").first.click()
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
