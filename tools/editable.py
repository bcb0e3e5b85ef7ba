"""A build hook for `pip install -e`: it writes the .pth file in ASCII.

Python 3.11 reads that file in the system's own encoding. On Windows that is seldom UTF-8, so a
folder such as 桌面 would hide the package, or stop Python from starting.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AsciiPath(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            # Editors follow only a plain path, so it is kept wherever it is safe.
            root = self.root
            line = root if root.isascii() else f"import sys; sys.path.append({root!a})"
            self.folder = TemporaryDirectory()
            file = Path(self.folder.name, "evalkit.pth")
            file.write_text(line, encoding="ascii")
            build_data["force_include_editable"] = {str(file): file.name}
