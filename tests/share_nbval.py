"""A pytest plugin: nbval's run of a notebook fills the site's cache, so it need not run again."""

import ast
import json
from pathlib import Path

import pytest
from nbval.plugin import IPyNbCell

DRAW_FOR_PHONES = f"""import sys
sys.path.append({str(Path(__file__).parent.parent)!r})
from tools.site.stacking import STACKED, StackedFormatter
get_ipython().display_formatter.formatters[STACKED] = StackedFormatter()"""
WIDGETS = "__import__('json').dumps(__import__('ipywidgets').Widget.get_manager_state())"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    if not isinstance(item, IPyNbCell):
        return (yield)
    # Not at the top, where the test processes could not start until it had loaded.
    from tools.site import cache, stacking

    file, kernel = item.parent, item.parent.kernel.kc
    if item.cell_num == 0:
        # In a namespace of its own, or it could hide an import that the notebook lacks.
        kernel.execute(f"exec({DRAW_FOR_PHONES!r}, dict(get_ipython=get_ipython))", silent=True)
        file.skip_compare += (stacking.STACKED,)
    yield  # A cell that fails raises here, so its notebook is not kept.
    item.cell.outputs = item.test_outputs
    file.passed = getattr(file, "passed", 0) + 1
    if file.passed == sum(cell.cell_type == "code" for cell in file.nb.cells):
        reply = kernel.execute("", silent=True, user_expressions={"state": WIDGETS}, reply=True)
        state = ast.literal_eval(
            reply["content"]["user_expressions"]["state"]["data"]["text/plain"]
        )
        file.nb.metadata.widgets = {"application/vnd.jupyter.widget-state+json": json.loads(state)}
        cache.keep(file.nb, cache.path_of(file.path.stem, "en", file.nb))
