"""The small file in which a reader names their own data once, for every chapter."""

import json
import os
import tomllib
from pathlib import Path
from typing import Any

from evalkit._support.findings import Finding, InputError
from evalkit._support.language import _, languages
from evalkit.app.fields import FIELDS

NAME, FORMAT_VERSION = "my_data.toml", 1
UPLOADS = "my_data_uploads"


def find() -> Path | None:
    """The settings in force. Tests and builds set the variable, so that they read nobody's data."""
    if (named := os.environ.get("EVALKIT_MY_DATA")) is not None:
        return Path(named) if named else None
    places = (folder / NAME for folder in (Path.cwd(), *Path.cwd().parents))
    return next(filter(Path.is_file, places), None)


def load(file: Path) -> tuple[Path, dict[str, Any]]:
    """The data's path, and the other settings."""
    try:
        settings = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError("unreadable_settings", reason=str(error)) from None
    if settings.pop("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError("newer_settings")
    if unknown := [name for name in settings if name not in (*FIELDS, "path")]:
        raise InputError("unknown_settings", names=unknown)
    if not isinstance(path := settings.pop("path", None), str):
        raise InputError("settings_need_path")
    return file.parent / Path(path).expanduser(), settings


def save(path: Path, upload: bytes | None, settings: dict[str, Any]) -> Path:
    """Write the settings where both editions of the course find them, and return the file."""
    here, file = Path.cwd(), find()
    if file is None or file.suffix != ".toml":  # The variable may name a table, which must stay.
        file = (here.parent if here.name in languages() else here) / NAME
    if upload is not None:
        path = file.parent / UPLOADS / path.name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(upload)
    path = path.expanduser().absolute()
    path = path.relative_to(file.parent) if path.is_relative_to(file.parent) else path
    hints = {name: f"{_(field.label)}: {_(field.hint)}" for name, field in FIELDS.items()}
    lines = ["# " + str(Finding("settings_heading")), f"format_version = {FORMAT_VERSION}"]
    lines.append(f"path = {_toml(path.as_posix())}")
    lines += [f"{name} = {_toml(value)}  # {hints[name]}" for name, value in settings.items()]
    lines += [f"# {name} =  # {hint}" for name, hint in hints.items() if name not in settings]
    if file.exists():
        file.replace(file.with_suffix(".previous.toml"))  # It may hold someone's own edits.
    file.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return file


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)  # Texts, numbers and lists are the same in JSON.
