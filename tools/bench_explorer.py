"""Time the explorer in a real JupyterLab: `python -m tools.bench_explorer`."""

import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Locator, Page

from tools import jupyterlab

DATA = """import numpy as np, evalkit as ek
rng = np.random.default_rng(0)
y = rng.random({rows}) < 0.1
scores = rng.normal(size=len(y)) + 1.5 * y"""

# A task posted from an animation frame runs once that frame has been drawn.
RECORD = """() => {
    window.delays = [];
    addEventListener("pointermove", (event) => event.buttons && requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => delays.push(performance.now() - event.timeStamp);
        channel.port2.postMessage(0);
    }), true);
}"""


def frame_delays(page: Page, panel: Locator) -> list[float]:
    """Milliseconds from each move of a long drag to the frame that shows it."""
    panel.hover()
    box = panel.bounding_box()
    assert box
    page.evaluate("delays = []")
    page.mouse.down()
    for share in 0.5 + 0.4 * np.sin(np.linspace(0, 12, 200)):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 3)
    page.mouse.up()
    return page.evaluate("delays")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as root,
        jupyterlab.serve(Path(root)) as lab,
        jupyterlab.chromium() as browser,
    ):
        for rows in (1000, 1_000_000):
            page = browser.new_page(viewport=jupyterlab.PROJECTOR)
            code = DATA.format(rows=rows), "ek.explore(y, scores)"
            lab.open(page, lab.write(f"{rows}.ipynb", *code))
            jupyterlab.run_cell(page, 0)
            start = time.perf_counter()
            output = jupyterlab.run_cell(page, 1)
            output.locator(".ek-handle").first.wait_for()
            print(f"{rows:,} rows: on screen after {time.perf_counter() - start:.2f} s")
            page.evaluate(RECORD)
            for name in ("scores", "roc", "pr", "cost"):
                delays = frame_delays(page, output.locator(f"[data-panel={name}]"))
                print(f"  dragging on {name}: 95th percentile {np.percentile(delays, 95):.0f} ms")
            page.close()


if __name__ == "__main__":
    main()
