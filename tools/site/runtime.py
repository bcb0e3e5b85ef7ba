"""Python for the browser: fetch Pyodide and NumPy, and write them as scripts that a page can load.

A page opened from a folder may load a script, but may fetch nothing. So each file goes in as text.
"""

import base64
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import pooch

from tools import sources
from tools.site.cache import PACKAGE

PYODIDE_VERSION, PYTHON_VERSION, NUMPY_VERSION = "314.0.8", "3.14", "2.6.0"
PLATFORM = "pyemscripten_2026_0_wasm32"
PYODIDE = f"pyodide-{PYODIDE_VERSION}.tgz"
NUMPY = f"numpy-{NUMPY_VERSION}-cp314-cp314-{PLATFORM}.whl"
SHA256 = {
    PYODIDE: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    NUMPY: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
NEEDED = (".mjs", ".wasm", ".zip", "-lock.json")  # How the names end, of what a browser loads.
NPM = os.environ.get("npm_config_registry", "https://registry.npmjs.org")  # noqa: SIM112
FOLDER = sources.ROOT / "build" / "runtime"
OURS = Path(__file__).parent / "python"


def write(out: Path) -> bool:
    """Say whether the files could be fetched. A site is of use without them too."""
    try:
        pyodide = _fetch(PYODIDE, f"{NPM.rstrip('/')}/pyodide/-/{PYODIDE}")
        numpy = _fetch(NUMPY, f"numpy=={NUMPY_VERSION}", _by_pip)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(f"Notice: Pyodide or NumPy could not be fetched: {error}")
        print("The site is written, but cannot check exercises. See docs/hosting.md.")
        return False
    with tarfile.open(pyodide) as archive:
        members = {Path(m.name).name: archive.extractfile(m) for m in archive}
        files = {name: m.read() for name, m in members.items() if m and name.endswith(NEEDED)}
    # Two scripts, so that a browser can keep the large one when the course changes.
    _write_script(out / "runtime.js", files | {"numpy.whl": numpy.read_bytes()})
    worker = (OURS / "worker.js").read_bytes()
    _write_script(out / "course.js", {"course.zip": _course(), "worker.js": worker})
    with zipfile.ZipFile(numpy) as wheel:
        names = [name for name in wheel.namelist() if re.search(r"/licenses/.*[^/]$", name)]
        licences = [name.encode() + b"\n\n" + wheel.read(name) for name in names]
    (out / "numpy-licences.txt").write_bytes(b"\n\n".join(licences))
    return True


def _fetch(name: str, url: str, downloader: Callable | None = None) -> Path:
    """A file with its pinned hash: the one in FOLDER, or else a new download."""
    return Path(pooch.retrieve(url, SHA256[name], name, FOLDER, downloader=downloader))


def _by_pip(requirement: str, target: str, _pooch: object) -> None:
    """pip knows the user's mirror, and the wheel's address on it."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--retries=1"]
    command += ["--only-binary=:all:", "--platform", PLATFORM, "--python-version", PYTHON_VERSION]
    subprocess.run([*command, "--dest", str(FOLDER), requirement], check=True)
    (FOLDER / NUMPY).replace(target)  # pooch moves it back if its hash is right.


def _course() -> bytes:
    """The package's own source, and the modules that call it."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(OURS.glob("*.py")):
            archive.write(path, path.relative_to(sources.ROOT))
        for path in sorted(PACKAGE.rglob("*")):
            if path.suffix in (".py", ".toml", ".mo"):
                archive.write(path, path.relative_to(PACKAGE.parent))
    return packed.getvalue()


def _write_script(path: Path, files: dict[str, bytes]) -> None:
    encoded = {name: base64.b64encode(content).decode() for name, content in files.items()}
    sources.write(path, f"Object.assign(pythonFiles, {json.dumps(encoded)});\n")
