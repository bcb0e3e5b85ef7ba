"""Files to and from the browser, wherever the kernel runs."""

from collections.abc import Callable
from typing import Any

from evalkit._support.language import _
from evalkit.widgets.base import Widget, module

MAX_BYTES = 100 * 10**6
PIECE_BYTES = 4 * 10**6  # a Jupyter server takes messages of up to 10 MiB by default


class Upload(Widget):
    """Receives a file piece by piece: a server drops ipywidgets' one large message, unsaid.

    While there is no whole file it calls `on_gap`, with the problem if there is one. At the end it
    calls `on_file` with the name and the bytes.
    """

    _esm = module("upload.js")

    def __init__(self, on_gap: Callable[[str], None], on_file: Callable[..., None]) -> None:
        super().__init__(_data={"limit": MAX_BYTES, "piece": PIECE_BYTES})
        self._on_gap, self._on_file = on_gap, on_file
        self._ticket, self._received = None, bytearray()
        self.on_msg(self._receive)

    def _receive(self, widget: Widget, message: dict[str, Any], buffers: list[bytes]) -> None:
        piece, problem = b"".join(buffers), message.get("problem", "")
        if not problem and message["size"] and not piece:
            problem = _("The browser could not read {name}. Choose it again.").format(**message)
        if problem or message["offset"] == 0:
            self._ticket, self._received = message.get("ticket"), bytearray()
            self._on_gap(problem)
        if problem or (message["ticket"], message["offset"]) != (self._ticket, len(self._received)):
            return  # A piece that does not fit is from a file that another has replaced.
        self._received += piece
        self.send({"ticket": self._ticket, "received": len(self._received)})
        if len(self._received) == message["size"]:
            content, self._received = bytes(self._received), bytearray()
            self._on_file(message["name"], content)


class Download(Widget):
    """A button that sends a message when clicked. Send that back with a `name` and the bytes."""

    _esm = module("download.js")
