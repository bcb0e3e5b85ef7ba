"""A button that saves a file through the browser, wherever the kernel runs."""

from collections.abc import Callable

from evalkit._support.language import _
from evalkit.widgets.base import Widget, module


class Download(Widget):
    """On each click it calls `make_file` for a name and a page, and sends them to the browser."""

    _esm = module("download.js")

    def __init__(self, make_file: Callable[[], tuple[str, str]]) -> None:
        super().__init__()
        self._make_file = make_file
        self.on_msg(self._send_file)

    def __repr__(self) -> str:
        return _("Download this report")

    def _still(self) -> dict[str, str]:
        return {}

    def _send_file(self, widget: Widget, message: dict[str, str], buffers: list[bytes]) -> None:
        name, page = self._make_file()
        self.send({**message, "name": name}, [page.encode(errors="replace")])
