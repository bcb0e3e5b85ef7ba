"""A build hook for `pip install -e`: it adds JupyterLab's settings, and a .pth file in ASCII.

Python 3.11 reads that file in the system's own encoding. On Windows that is seldom UTF-8, so a
folder such as 桌面 would hide the package, or stop Python from starting.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The course's settings make plain `jupyter lab` save widgets. The package alone does not bring
# them, as they would also write the widgets of a user's other notebooks into their files.
LAB_DEFAULTS = "etc/jupyter/labconfig/default_setting_overrides.d/evalkit.json"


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
            build_data["shared_data"]["tools/lab/overrides.json"] = LAB_DEFAULTS
