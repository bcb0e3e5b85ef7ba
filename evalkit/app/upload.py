"""An upload button. ipywidgets' own sends one message, and a server drops a large one unsaid."""

from collections.abc import Callable
from typing import Any

from evalkit._support.language import _
from evalkit.widgets.base import Widget, module

MAX_BYTES = 100 * 10**6
PIECE_BYTES = 4 * 10**6  # a Jupyter server takes messages of up to 10 MiB by default


class Upload(Widget):
    """Receives a file piece by piece. It calls `on_start`, then `on_file` or `on_failure`."""

    _esm = module("upload.js")

    def __init__(
        self,
        on_start: Callable[[], None],
        on_file: Callable[[str, bytes], None],
        on_failure: Callable[[str], None],
    ) -> None:
        super().__init__(_data={"limit": MAX_BYTES, "piece": PIECE_BYTES})
        self._on_start, self._on_file, self._on_failure = on_start, on_file, on_failure
        self._ticket, self._received = None, bytearray()
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return _("Upload a file of up to {limit} MB").format(limit=MAX_BYTES // 10**6)

    def _still(self) -> dict[str, str]:
        return {}

    def _receive(self, widget: Widget, message: dict[str, Any], buffers: list[bytes]) -> None:
        if "problem" not in message and message["size"] and not any(map(len, buffers)):
            message = {
                "problem": _("The browser could not read {name}. Choose it again.").format(
                    **message
                )
            }
        if "problem" in message:
            self._ticket, self._received = None, bytearray()
            self._on_failure(message["problem"])
            return
        if message["offset"] == 0:
            self._ticket, self._received = message["ticket"], bytearray()
            self._on_start()
        if (message["ticket"], message["offset"]) != (self._ticket, len(self._received)):
            return  # a piece of a file that another has replaced
        self._received += b"".join(buffers)
        self.send({"ticket": self._ticket, "received": len(self._received)})
        if len(self._received) == message["size"]:
            content, self._received = bytes(self._received), bytearray()
            self._on_file(message["name"], content)
