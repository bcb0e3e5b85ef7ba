"""Python for the browser: fetch Pyodide and NumPy, and write them as scripts that a page can load.

A page opened from a folder may load a script, but may fetch nothing. So each file goes in as text.
"""

import base64
import hashlib
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import requests

from tools.site.cache import PACKAGE
from tools.sources import ROOT

PYODIDE_VERSION, PYTHON_VERSION, NUMPY_VERSION = "314.0.8", "3.14", "2.6.0rc1"
PLATFORM = "pyemscripten_2026_0_wasm32"
PYODIDE = f"pyodide-{PYODIDE_VERSION}.tgz"
NUMPY = f"numpy-{NUMPY_VERSION}-cp314-cp314-{PLATFORM}.whl"
SHA256 = {
    PYODIDE: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    NUMPY: "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
}
NEEDED = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
FOLDER = ROOT / "build" / "runtime"
OURS = Path(__file__).parent / "python"


class UnavailableError(Exception):
    """A file could not be fetched, or is not the one that is pinned."""


def write(out: Path) -> None:
    pyodide, numpy = _pinned(PYODIDE, _from_npm), _pinned(NUMPY, _from_pypi)
    with tarfile.open(pyodide) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in NEEDED}
        files = {name: member.read() for name, member in members.items() if member}
    out.mkdir(parents=True, exist_ok=True)
    # Two scripts, so that a browser can keep the large one when the course changes.
    _write_script(out / "runtime.js", files | {"numpy.whl": numpy.read_bytes()})
    worker = (OURS / "worker.js").read_bytes()
    _write_script(out / "course.js", {"course.zip": _course(), "worker.js": worker})
    with zipfile.ZipFile(numpy) as wheel:
        names = [name for name in wheel.namelist() if re.search(r"/licenses/.*[^/]$", name)]
        licences = [name.encode() + b"\n\n" + wheel.read(name) for name in names]
    (out / "numpy-licences.txt").write_bytes(b"\n\n".join(licences))


def npm_registry() -> str:
    """The registry that npm would use: from the environment, or else from the user's .npmrc."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    npmrc = Path(settings.get("npm_config_userconfig") or Path.home() / ".npmrc")
    lines = npmrc.read_text(encoding="utf-8") if npmrc.is_file() else ""
    in_file = re.findall(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", lines, re.MULTILINE)
    choices = ["https://registry.npmjs.org", *in_file, settings.get("npm_config_registry")]
    return [choice for choice in choices if choice][-1].rstrip("/")


def _from_npm(folder: Path) -> None:
    response = requests.get(f"{npm_registry()}/pyodide/-/{PYODIDE}", timeout=30)
    response.raise_for_status()
    (folder / PYODIDE).write_bytes(response.content)


def _from_pypi(folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--retries=1"]
    command += ["--only-binary=:all:", "--platform", PLATFORM, "--python-version", PYTHON_VERSION]
    if subprocess.call([*command, "--dest", str(folder), f"numpy=={NUMPY_VERSION}"]):
        raise OSError("pip failed, and says why above")


def _pinned(name: str, download: Callable[[Path], None]) -> Path:
    def is_right(path: Path) -> bool:
        return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256[name]

    if not is_right(FOLDER / name):
        print(f"Fetching {name}", flush=True)
        FOLDER.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
            try:
                download(Path(scratch))
            except OSError as error:
                raise UnavailableError(f"{name} could not be fetched: {error}") from error
            if not is_right(Path(scratch, name)):
                raise UnavailableError(f"{name} was fetched, but its hash is not the pinned one")
            Path(scratch, name).replace(FOLDER / name)
    return FOLDER / name


def _course() -> bytes:
    """The package's own source, and the module that calls it."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(OURS / "answers.py", "answers.py")
        for path in sorted(PACKAGE.rglob("*")):
            if path.suffix in (".py", ".toml", ".mo"):
                archive.write(path, path.relative_to(PACKAGE.parent))
    return packed.getvalue()


def _write_script(path: Path, files: dict[str, bytes]) -> None:
    encoded = {name: base64.b64encode(content).decode() for name, content in files.items()}
    path.write_text(f"Object.assign(pythonFiles, {json.dumps(encoded)});\n", encoding="ascii")
