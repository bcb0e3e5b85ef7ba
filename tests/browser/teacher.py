"""A teacher who follows the "Do" column word for word, with real pointer and key events."""

import re
from dataclasses import dataclass

from tests.browser import reader


@dataclass
class View:
    """What a slide shows at one moment."""

    text: str
    curves: dict  # The path in each panel.
    point: list  # Where the handle on the ROC curve is.
    dots: list  # The AUC of each simulated test set,
    lines: list  # and the length of its interval.

    def shows(self, text):
        return bool(re.search(rf"(?<![\w.]){re.escape(text)}(?![.,]?\d)", self.text))


LOOK = """slide => {
    const all = (selector) => [...slide.querySelectorAll(selector)];
    const words = all(".ek :not(small)").filter(node => node.checkVisibility())
        .flatMap(node => [...node.childNodes].filter(child => child.data).map(child => child.data));
    const point = all("[data-panel=roc] .ek-knob")[0]?.getBoundingClientRect();
    const frame = all("[data-panel=intervals] .ek-frame")[0]?.getBBox();
    return {
        text: words.join(" "),
        curves: Object.fromEntries(all(".ek-curve").map(
            curve => [curve.closest("[data-panel]").dataset.panel, curve.getAttribute("d")])),
        point: point ? [point.x, point.y] : [],
        // That panel's axis runs from 1 down to 0.4.
        dots: all("[data-panel=intervals] circle").map(
            dot => 1 - 0.6 * (dot.cy.baseVal.value - frame.y) / frame.height),
        lines: all(".ek-interval").map(line => line.getTotalLength()),
    };
}"""


def look(slide):
    return View(**slide.evaluate(LOOK))


def do(slide, instructions):
    """Do each sentence, and return what the slide showed after each action."""
    views, widget = [], slide.locator(".ek")
    for sentence in instructions.split(". "):
        known = [(re.fullmatch(words, sentence), action) for words, action in ACTIONS.items()]
        [(match, action)] = [each for each in known if each[0]]
        for _ in range(10 if sentence.endswith("ten times") else 1):
            action(widget, *match.groups())
            views.append(look(slide))
    return views


def drag_until(widget, direction, name, count):
    column = ["TP", "FP", "FN", "TN"].index(name)
    seen = reader.drag_slowly(widget, 12 if direction == "right" else -12)
    assert any(counts[column] == int(count) for counts in seen)


def drag_lowest_circle(widget):
    def places(kind):
        return [reader.centre(case) for case in widget.locator(f".ek-case.ek-{kind}").all()]

    x, y = min(places("positive"))
    first, second, *_ = sorted(across for across, _ in places("negative") if across > x)
    reader.drag_between(widget.page, (x, y), ((first + second) / 2, y))


def drag_threshold(widget, to):
    reader.drag_to(widget, "shares", float(to), slip=1)


ACTIONS = {
    'Press "(.*)"': reader.click,
    'Slide "(.*)" to (.*)': reader.drag_slider,
    "Click the handle": reader.press,
    "Press the left arrow key ten times": lambda widget: widget.page.keyboard.press("ArrowLeft"),
    "Drag the handle to the left end": lambda widget: reader.drag_to_ends(widget, 0),
    "Drag the handle to both ends": lambda widget: reader.drag_to_ends(widget, 0, 1),
    r"Drag the handle (left|right) until (\w\w) is (\d+)": drag_until,
    "Drag the threshold to (.*)": drag_threshold,
    "Drag the handle to the lowest point": reader.drag_to_lowest_point,
    "Drag the lowest circle right, past one square": drag_lowest_circle,
}
