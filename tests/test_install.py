"""The installer's choices, with a stand-in for pip and uv, and the bounds that it relies on."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from tools import install

PROJECT = tomllib.loads((install.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Notes which installers are `asked` for the course. Those named in `broken` fail."""
    machine = SimpleNamespace(venv=tmp_path / "我的 course", asked=[], broken=[], mirror=False)

    def call(program, *arguments):
        name = arguments[1] if arguments[0] == "-m" else Path(program).stem
        machine.venv.mkdir(exist_ok=True)
        if ".[course]" in arguments:
            assert "requirements.txt" in arguments
            machine.asked.append(name)
        return name not in machine.broken

    monkeypatch.setattr(install, "call", call)
    monkeypatch.setattr(shutil, "which", lambda name, path: str(Path(path, name)))
    monkeypatch.setattr(install, "has_mirror", lambda python: machine.mirror)
    return machine


@pytest.mark.parametrize("asked", [["uv"], ["pip"], ["uv", "pip"]], ids=" then ".join)
def test_it_installs_once_and_again_when_the_pins_change(machine, monkeypatch, asked):
    """A mirror means pip, and pip takes over when uv fails."""
    monkeypatch.setattr(install, "python_in", lambda venv: Path(sys.executable))
    machine.mirror, machine.broken = "uv" not in asked, asked[:-1]
    install.install("course", machine.venv)
    install.install("course", machine.venv)
    assert machine.asked == asked
    os.utime(machine.venv / ".course", (0, 0))
    install.install("course", machine.venv)
    assert machine.asked == asked * 2


def test_a_failed_install_is_not_marked_as_done(machine):
    machine.broken = ["uv", "pip"]
    with pytest.raises(SystemExit, match="try again"):
        install.install("course", machine.venv)
    assert not (machine.venv / ".course").exists()


@pytest.mark.parametrize("version", [(3, 9, 6), (3, 15, 0)])
def test_a_wrong_python_is_refused_before_anything_is_made(machine, monkeypatch, version):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as refusal:
        patch.setattr(sys, "version_info", version)
        install.install("course", machine.venv)
    assert f"this is Python 3.{version[1]}." in str(refusal.value)
    assert not machine.venv.exists()


def test_a_broken_environment_is_named_and_left_alone(machine):
    machine.venv.mkdir()
    (machine.venv / "pyvenv.cfg").touch()
    with pytest.raises(SystemExit, match="Delete that folder"):
        install.install("course", machine.venv)
    assert os.listdir(machine.venv) == ["pyvenv.cfg"]


def test_pips_own_settings_tell_of_a_mirror(tmp_path, monkeypatch):
    for name in ("PIP_INDEX_URL", "PIP_NO_INDEX", "PIP_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)  # pip then reads no file of settings.
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", tmp_path.as_uri())
    assert not install.has_mirror(sys.executable)
    monkeypatch.setenv("PIP_INDEX_URL", tmp_path.as_uri())
    assert install.has_mirror(sys.executable)


@pytest.mark.parametrize("file", ["__init__.py", "install.py", "lab/__main__.py"])
def test_an_old_python_can_read_as_far_as_the_refusal(file):
    source = (install.ROOT / "tools" / file).read_text(encoding="utf-8")
    tree = ast.parse(source, feature_version=(3, 6))
    # Python 3.6 parses `list[str]` and `str | None`, and then stops on them.
    for node in ast.walk(tree):
        hint = getattr(node, "annotation", None) or getattr(node, "returns", None)
        assert isinstance(hint, ast.Name | ast.Constant | None)


@pytest.mark.parametrize("folder", ["my course", "我的 桌面"])
def test_an_editable_install_is_found_through_an_ascii_file(tmp_path, folder):
    clone, packages = tmp_path / folder, tmp_path / "site-packages"
    shutil.copytree(install.ROOT / "tools", clone / "tools")
    (clone / "evalkit").mkdir()
    for name in ("pyproject.toml", "README.md", "LICENSE", "evalkit/__init__.py"):
        shutil.copy(install.ROOT / name, clone / name)
    build = "from hatchling.build import build_editable; build_editable('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=clone, check=True)
    shutil.unpack_archive(*clone.glob("dist/*.whl"), packages, "zip")
    [settings] = packages.glob("*.data/data/etc/jupyter/**/*.json")
    assert settings.parts[-2:] == ("default_setting_overrides.d", "evalkit.json")
    assert json.loads(settings.read_text()) == {}
    assert len([*packages.glob("*.data/data/share/jupyter/labextensions/evalkit/*")]) == 2
    [pth] = packages.glob("*.pth")
    assert pth.read_bytes().isascii()
    find = "import site; site.addsitedir('.'); import evalkit; print(ascii(evalkit.__file__))"
    found = subprocess.check_output([sys.executable, "-IS", "-c", find], cwd=packages, text=True)
    assert Path(ast.literal_eval(found)).samefile(clone / "evalkit/__init__.py")


def test_the_bounds_fit_the_installer_and_colab():
    assert PROJECT["requires-python"] == f">={install.dotted(install.OLDEST)}"
    bounds = {each.name: each.specifier for each in map(Requirement, PROJECT["dependencies"])}
    assert "7.7.1" in bounds["ipywidgets"]
