"""Drive a real JupyterLab in Chromium, for the browser tests and the benchmark."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

from tools.sources import KERNEL, ROOT

PROJECTOR = ViewportSize(width=1280, height=720)
NOTEBOOK = "jupyterapp.shell.currentWidget"
# Chromium starts these parts of its own window for each new page, at a second of work each time.
# The flag replaces Playwright's own list, of which we need PaintHolding: it delays the first input.
UNUSED = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "InitialWebUI,WebUIReloadButton,PaintHolding"
)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[offline, UNUSED]
        )


@dataclass(frozen=True)
class Lab:
    root: Path
    url: str
    token: str

    def write(self, name: str, *code: str) -> str:
        notebook = new_notebook(cells=[*map(new_code_cell, code)], metadata={"kernelspec": KERNEL})
        nbformat.write(notebook, self.root / name)
        return name

    def open(self, page: Page, path: str) -> None:
        """Open a notebook in an empty workspace, and wait for its kernel."""
        page.goto(f"{self.url}lab/tree/{path}?reset&token={self.token}")
        wait_for_kernel(page, path)

    def switch_to(self, page: Page, path: str) -> None:
        """Like `open`, but quicker where the page has JupyterLab loaded and no notebook open."""
        if page.url.startswith(self.url):
            command(page, "docmanager:open", path=path)
            wait_for_kernel(page, path)
        else:
            self.open(page, path)


def wait_for_kernel(page: Page, path: str) -> None:
    page.wait_for_function(
        f"window.jupyterapp && {NOTEBOOK}?.context?.path === {json.dumps(path)}"
        f" && {NOTEBOOK}.sessionContext.session?.kernel?.status === 'idle'",
        polling=100,
    )


def command(page: Page, name: str, **arguments: object) -> None:
    """Do what a menu item does, and wait until it is done."""
    script = "async ([name, options]) => { await jupyterapp.commands.execute(name, options) }"
    page.evaluate(script, [name, arguments])


def cell(page: Page, index: int) -> Locator:
    """Scroll a cell into view: JupyterLab draws only those near the screen."""
    page.evaluate(f"index => {NOTEBOOK}.content.scrollToItem(index, 'center')", index)
    return page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')


def run_cell(page: Page, index: int) -> Locator:
    page.evaluate(f"index => {{ {NOTEBOOK}.content.activeCellIndex = index }}", index)
    command(page, "notebook:run-cell")
    return cell(page, index).locator(".jp-OutputArea")


def python(page: Page, expression: str) -> Any:
    """Ask the open notebook's kernel for a value that JSON can carry."""
    asked = f"__import__('json').dumps({expression})"
    reply = page.evaluate(
        f"""async value => (await {NOTEBOOK}.sessionContext.session.kernel.requestExecute(
            {{ code: "", silent: true, user_expressions: {{ value }} }}).done).content""",
        asked,
    )["user_expressions"]["value"]
    if reply["status"] != "ok":
        raise RuntimeError(f"{reply['ename']}: {reply['evalue']}")
    return json.loads(ast.literal_eval(reply["data"]["text/plain"]))


def cells(page: Page) -> list[dict]:
    """The open notebook's cells, as they would be saved."""
    return page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")


@contextmanager
def serve(root: Path) -> Iterator[Lab]:
    """JupyterLab as `make lab` starts it, but blind to this user's own Jupyter settings."""
    with tempfile.TemporaryDirectory() as home:
        private = {f"JUPYTER_{kind}_DIR": home for kind in ("CONFIG", "RUNTIME")}
        # The signatures of trusted notebooks must outlive the server, as a user's do.
        private["JUPYTER_DATA_DIR"] = str(root / ".jupyter")
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", "--config", f"{ROOT}/tools/lab/config.py"]
            + ["--no-browser", "--expose-app-in-browser", "--port=0"]
            + ["--log-level=ERROR", "--LabApp.log_level=ERROR"],
            cwd=root,
            env=os.environ | private,
        )
        try:
            while not (found := [p for p in Path(home).glob("jpserver-*.json") if p.read_text()]):
                if server.poll() is not None:
                    raise RuntimeError("JupyterLab did not start")
                time.sleep(0.1)
            info = json.loads(found[0].read_text())
            yield Lab(root, info["url"], info["token"])
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):  # With a page still open, it may never end.
                server.wait(20)
            server.kill()
