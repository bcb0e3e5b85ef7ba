"""A file from the browser, wherever the kernel runs."""

from dataclasses import dataclass, field

MAX_BYTES = 100 * 10**6
PIECE_BYTES = 4 * 10**6  # A Jupyter server takes messages of up to 10 MiB by default.


@dataclass
class Upload:
    """A file that comes piece by piece: a server drops ipywidgets' one large message, unsaid."""

    ticket: str
    name: str
    size: int
    received: bytearray = field(default_factory=bytearray)

    def is_next(self, ticket: str, offset: int) -> bool:
        """A piece that does not fit is from a file that another has replaced."""
        return (ticket, offset) == (self.ticket, len(self.received))

    @property
    def is_whole(self) -> bool:
        return len(self.received) == self.size
