"""Install the course in an environment of its own: `python -m tools.install EXTRA`.

This runs before anything is installed, and on a Python that may be too old for the course.
So it uses only the standard library, and syntax that Python 3.6 can read.
"""

import argparse
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
# Every pinned package has a wheel for these, so that nobody needs a compiler.
OLDEST, NEWEST = (3, 11), (3, 14)
# uv reads none of pip's settings. These say that it must not, or cannot, go straight to PyPI.
MIRROR_SETTINGS = ("index-url", "no-index", "proxy")

WRONG_PYTHON = """\
The course needs Python {oldest} to {newest}, and this is Python {found}. Nothing was installed.
Get Python 3.13 from https://www.python.org/downloads/ and run one of these:
    make lab PYTHON=python3.13
    py -3.13 -m tools.lab        (on Windows)
docs/install.md has other ways, such as conda."""
NO_VENV = """\
This Python cannot make an environment. Nothing was installed.
On Debian or Ubuntu, run this and try again:
    sudo apt install python{found}-venv"""
OLD_VENV = """\
The folder {venv} is left from another Python, and the course cannot use it.
Delete that folder and try again."""
FAILED = """\
The installation stopped, and the lines above say why. Run the same command to try again.
If the network is slow or closed, see "Behind a mirror" in docs/install.md."""


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def dotted(version: tuple) -> str:
    return f"{version[0]}.{version[1]}"


def check_this_python() -> None:
    found = dotted(sys.version_info)
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        sys.exit(WRONG_PYTHON.format(oldest=dotted(OLDEST), newest=dotted(NEWEST), found=found))
    if not find_spec("ensurepip"):
        sys.exit(NO_VENV.format(found=found))


def check_environment(venv: Path) -> None:
    check = f"import sys; sys.exit(not {OLDEST} <= sys.version_info[:2] <= {NEWEST})"
    if not python_in(venv).exists() or not call(str(python_in(venv)), "-c", check):
        sys.exit(OLD_VENV.format(venv=venv))


def has_mirror(python: Path) -> bool:
    settings = subprocess.check_output([str(python), "-m", "pip", "config", "list"])
    return any(f".{name}=".encode() in settings for name in MIRROR_SETTINGS)


def call(*command: str) -> bool:
    """Run a program in the course's folder, with its progress in view. Say whether it worked."""
    return subprocess.call(command, cwd=str(ROOT)) == 0


def run(python: Path, module: str, *arguments: str) -> bool:
    return call(str(python), "-m", module, *arguments)


def say(message: str) -> None:
    print(f"==> {message}", flush=True)


def install_packages(venv: Path, extra: str) -> bool:
    python, packages = python_in(venv), ["-c", "requirements.txt", "-e", f".[{extra}]"]
    pip_install = ["pip", "install", "--disable-pip-version-check", "--no-compile"]
    # Giving the environment a pip of its own takes seconds, so this Python's pip fetches uv.
    with_pip = Path(sys.executable) if find_spec("pip") else python
    if with_pip == python and not run(python, "ensurepip", "--default-pip"):
        return False
    if not has_mirror(with_pip):
        say("Fetching uv, a fast installer, and then the packages")
        folder = venv / "installer"
        fetch = ["--quiet", "--upgrade", "--only-binary=uv", "--root-user-action=ignore"]
        if run(with_pip, *pip_install, *fetch, "--target", str(folder), "uv"):
            uv = shutil.which("uv", path=str(folder / "bin"))
            if uv and call(uv, "pip", "install", "--python", str(python), "pip", *packages):
                return True
    say("pip will install, as it has a mirror or a proxy set, or uv failed. This takes minutes.")
    return run(python, "ensurepip", "--default-pip") and run(python, *pip_install, *packages)


def install(extra: str, venv: Path = VENV, stamp: str = "") -> None:
    """Give `venv` an extra's packages. The time of a stamp file says whether it has them."""
    done = venv / (stamp or f".{extra}")
    changed = max((ROOT / name).stat().st_mtime for name in ("pyproject.toml", "requirements.txt"))
    if done.exists() and done.stat().st_mtime >= changed:
        return
    if venv.is_dir() and any(venv.iterdir()):
        check_environment(venv)
    else:
        check_this_python()
        say(f"Making the environment {venv.name} with Python {dotted(sys.version_info)}")
        if not run(Path(sys.executable), "venv", "--without-pip", str(venv)):
            sys.exit(FAILED)
    if not install_packages(venv, extra):
        sys.exit(FAILED)
    done.touch()
    say("Installed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Install the course in an environment.")
    parser.add_argument("extra", help="an extra of pyproject.toml, such as course, site or dev")
    parser.add_argument("--venv", type=Path, default=VENV, help="the environment's folder")
    parser.add_argument("--stamp", default="", help="the file there that marks success, for make")
    options = parser.parse_args()
    install(options.extra, options.venv.absolute(), options.stamp)
