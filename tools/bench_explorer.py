"""Time the widgets in a real JupyterLab: `python -m tools.bench_explorer [START OF A CHAPTER]`.

The lag of a drag is given as a ratio to the lag of a bare mouse move over the same panel.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import numpy as np
from playwright.sync_api import Locator, Page

from tools import jupyterlab, sources

DATA = "import numpy as np, evalkit as ek; y = np.random.default_rng(0).random({rows}) < 0.1"
EXPLORE = "ek.explore(y, np.random.default_rng(1).normal(1.5 * y))"
# A task posted from an animation frame runs once that frame has been drawn.
RECORD = """addEventListener("pointermove", (event) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => window.delays?.push(performance.now() - event.timeStamp);
    channel.port2.postMessage(0);
}), true)"""
TURNS, MOVES = 3, 20


def frame_delays(page: Page, target: Locator, drag: bool) -> list[float]:
    """Milliseconds from each move of the mouse to the frame that shows it."""
    target.hover(force=True)
    box = target.evaluate("element => element.getBoundingClientRect().toJSON()")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if drag:
        page.mouse.down()
    page.wait_for_timeout(100)
    page.evaluate("window.delays = []")
    for share in np.sin(np.linspace(0, 2 * np.pi, MOVES + 1)[1:]):
        page.mouse.move(x + share * max(0.3 * box["width"], 40), y)
    delays = page.evaluate("delays")
    page.mouse.up()
    return delays


def lags(page: Page, target: Locator) -> list[float]:
    """The median lag of a bare move and of a drag. They take turns, so both meet the same noise."""
    turns = [frame_delays(page, target, drag) for drag in [False, True] * TURNS]
    return [np.median(np.concatenate(delays)) for delays in (turns[::2], turns[1::2])]


def drag_everything(name: str, page: Page) -> None:
    """Each panel of the open notebook that can be dragged, and each widget's first slider."""
    found = []
    for index in range(len(jupyterlab.cells(page))):
        widget = jupyterlab.cell(page, index).locator(".ek").first
        page.wait_for_timeout(300)
        panels = widget.locator(".ek-panel:has(.ek-draggable)").all()
        targets = [panel.locator(".ek-draggable").last for panel in panels]
        for target in targets + widget.locator("input[type=range]").all()[:1]:
            found.append(lags(page, target))
    if found:
        bare, drag = np.transpose(found)
        ratios = f"{np.median(drag / bare):.2f}, at worst {max(drag / bare):.2f}"
        print(f"{name}: drag / bare move {ratios}; a bare move takes {np.median(bare):.0f} ms")


if __name__ == "__main__":
    os.environ["EVALKIT_MY_DATA"] = ""
    with (
        tempfile.TemporaryDirectory() as root,
        jupyterlab.serve(Path(root)) as lab,
        jupyterlab.chromium() as browser,
    ):
        page = browser.new_page(viewport=jupyterlab.PROJECTOR)
        page.add_init_script(RECORD)
        for rows in (1000, 1_000_000):
            lab.open(page, lab.write(f"{rows}.ipynb", DATA.format(rows=rows), EXPLORE))
            jupyterlab.run_cell(page, 0)
            start = time.perf_counter()
            jupyterlab.run_cell(page, 1).locator(".ek-handle").first.wait_for()
            print(f"{rows:,} rows: on screen after {time.perf_counter() - start:.2f} s")
            drag_everything(f"{rows:,} rows", page)
        for source in sources.CHAPTERS:
            if source.stem.startswith(tuple(sys.argv[1:]) or ""):
                jupyterlab.command(page, "kernelmenu:shutdown")
                nbformat.write(sources.read(source), lab.root / f"{source.stem}.ipynb")
                lab.open(page, f"{source.stem}.ipynb")
                jupyterlab.command(page, "notebook:run-all-cells")
                drag_everything(source.stem, page)
