"""Time the widgets in a real JupyterLab: `python -m tools.bench_explorer [PART OF A NAME ...]`.

The lag of a drag is given as a ratio to the lag of a bare mouse move over the same panel.
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import nbformat
import numpy as np
from playwright.sync_api import Locator, Page

from tools import jupyterlab, sources
from tools.notebooks import WIDGET_VIEW

DATA = """import numpy as np, evalkit as ek
rng = np.random.default_rng(0)
y = rng.random({rows}) < 0.1
scores = rng.normal(size=len(y)) + 1.5 * y"""

# A task posted from an animation frame runs once that frame has been drawn.
RECORD = """() => {
    window.delays = [];
    addEventListener("pointermove", (event) => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => delays.push(performance.now() - event.timeStamp);
        channel.port2.postMessage(0);
    }), true);
}"""
ROUNDS, MOVES = 3, 20


def frame_delays(page: Page, start: dict[str, float], reach: float, drag: bool) -> list[float]:
    """Milliseconds from each move of the mouse to the frame that shows it."""
    page.mouse.move(start["x"], start["y"])
    if drag:
        page.mouse.down()
    page.wait_for_timeout(100)
    page.evaluate("delays = []")
    for share in np.sin(np.linspace(0, 2 * np.pi, MOVES + 1)[1:]):
        page.mouse.move(start["x"] + share * reach, start["y"])
    delays = page.evaluate("delays")
    page.mouse.up()
    return delays


def lags(page: Page, target: Locator) -> tuple[float, float]:
    """The median lag of a drag and of a bare move. They take turns, so both meet the same noise."""
    target.hover(force=True)
    box = target.bounding_box()
    assert box
    start = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    found: dict[bool, list[float]] = {True: [], False: []}
    for drag in [False, True] * ROUNDS:
        found[drag] += frame_delays(page, start, max(0.3 * box["width"], 40), drag)
    return float(np.median(found[True])), float(np.median(found[False]))


def targets(page: Page) -> Iterator[tuple[str, Locator]]:
    """Every panel and slider that can be dragged in the open notebook. A grid gives one case."""
    for index, cell in enumerate(jupyterlab.cells(page)):
        if any(WIDGET_VIEW in output.get("data", {}) for output in cell.get("outputs", [])):
            widget = jupyterlab.cell(page, index).locator(".ek").first
            widget.scroll_into_view_if_needed()
            page.wait_for_timeout(300)
            for panel in widget.locator(".ek-panel:has(.ek-draggable)").all():
                name = panel.get_attribute("data-panel")
                yield f"cell {index}, {name}", panel.locator(".ek-draggable").last
            for slider in widget.locator("input[type=range]").all()[:1]:
                yield f"cell {index}, slider", slider


def report(name: str, page: Page) -> None:
    page.evaluate(RECORD)
    measured = {place: lags(page, target) for place, target in targets(page)}
    if measured:
        ratios = {place: drag / bare for place, (drag, bare) in measured.items()}
        worst = max(ratios, key=ratios.__getitem__)
        print(
            f"{name}: drag / bare move {np.median([*ratios.values()]):.2f}, at worst "
            f"{ratios[worst]:.2f} ({worst}: {measured[worst][0]:.0f} / {measured[worst][1]:.0f} ms)"
        )
    jupyterlab.command(page, "kernelmenu:shutdown")


def main(wanted: list[str]) -> None:
    def is_wanted(name: str) -> bool:
        return not wanted or any(part in name for part in wanted)

    with (
        tempfile.TemporaryDirectory() as root,
        jupyterlab.serve(Path(root)) as lab,
        jupyterlab.chromium() as browser,
    ):
        page = browser.new_page(viewport=jupyterlab.PROJECTOR)
        for rows in (1000, 1_000_000) if is_wanted("rows") else ():
            code = DATA.format(rows=rows), "ek.explore(y, scores)"
            lab.open(page, lab.write(f"{rows}.ipynb", *code))
            jupyterlab.run_cell(page, 0)
            start = time.perf_counter()
            jupyterlab.run_cell(page, 1).locator(".ek-handle").first.wait_for()
            print(f"{rows:,} rows: on screen after {time.perf_counter() - start:.2f} s")
            report(f"{rows:,} rows", page)
        for source in sources.CHAPTERS:
            if is_wanted(source.stem):
                nbformat.write(sources.read(source), lab.root / f"{source.stem}.ipynb")
                lab.open(page, f"{source.stem}.ipynb")
                jupyterlab.command(page, "notebook:run-all-cells")
                report(source.stem, page)


if __name__ == "__main__":
    main(sys.argv[1:])
