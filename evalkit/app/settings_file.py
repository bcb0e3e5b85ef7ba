"""The small file in which a reader names their own data once, for every chapter."""

import os
import shutil
import stat
import tomllib
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit

from evalkit._support.findings import Finding, InputError
from evalkit._support.language import _, languages
from evalkit.app.fields import FIELDS, cost, number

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
    for name, value in settings.items():
        if not _fits(name, value):
            raise InputError("wrong_kind_of_setting", name=name, hint=_(FIELDS[name].hint))
    return file.parent / os.path.expanduser(path), settings


def _fits(name: str, value: Any) -> bool:
    """Whether a value is of its setting's kind. The reader and the report check the rest."""
    kind = FIELDS[name].kind
    if name == "where":
        return isinstance(value, dict)
    if kind in (number, cost):
        return type(value) in (int, float) or (kind is cost and isinstance(value, str))
    if name in ("title", "unit"):
        return isinstance(value, str)
    values = value if kind == "many" and isinstance(value, list) else [value]
    return all(isinstance(one, str | int | float) for one in values)


def save(path: Path, upload: bytes | None, settings: dict[str, Any]) -> Path:
    """Make the file say this and no more, and return it. No line of it is lost.

    A setting that is dropped becomes a comment, and the old text is kept in a backup.
    """
    file, contents = _place(), {}
    if upload is not None:
        path = file.parent / UPLOADS / path.name
        contents[path] = upload
    old = file.read_bytes() if file.exists() else None
    document = _document(old)
    settings = {"path": _as_written(path, file.parent, document.get("path")), **settings}
    new = _updated(document, settings).encode()
    if new != old:
        contents |= {file: new} if old is None else {_unused_backup(file): old, file: new}
    _write_whole(contents, like=file)
    return file


def _place() -> Path:
    """Where both editions of the course find the file. One in a folder above is other work's."""
    here, found = Path.cwd(), find()
    is_named = bool(os.environ.get("EVALKIT_MY_DATA"))  # It may name a table, which must stay.
    if found and found.suffix == ".toml" and (is_named or found.parent == here):
        return found.absolute()
    return (here.parent if here.name in languages() else here) / NAME


def _document(old: bytes | None) -> tomlkit.TOMLDocument:
    """The file with its comments and its layout. One that cannot be read is started afresh."""
    heading = Finding("settings_heading")
    fresh = f"# {heading}\nformat_version = {FORMAT_VERSION}\n"
    try:
        document = tomlkit.parse(fresh if old is None else old.decode("utf-8-sig"))
    except (ValueError, tomlkit.exceptions.TOMLKitError):
        document = tomlkit.parse(fresh)
    if document.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError("newer_settings")
    return document


def _as_written(path: Path, folder: Path, written: object) -> str:
    """The path as the file has it already, or else from the file's folder if it lies there."""
    path = path.expanduser().absolute()
    if isinstance(written, str) and is_same_place(folder / os.path.expanduser(written), path):
        return str(written)
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def is_same_place(one: str | Path, other: str | Path) -> bool:
    return len({os.path.realpath(os.path.expanduser(path)) for path in (one, other)}) == 1


def _updated(document: tomlkit.TOMLDocument, settings: dict[str, Any]) -> str:
    old, dropped = document.unwrap(), []
    for name in [name for name in old if name != "format_version"]:
        lines = tomlkit.dumps({name: document.item(name)}).strip().splitlines()
        # A value on several lines may have comments inside it, which a new value would lose.
        if name not in settings or (settings[name] != old[name] and len(lines) > 1):
            dropped += lines
            del document[name], old[name]
    for name, value in settings.items():
        item = _item(value)
        if name not in old and name in FIELDS:
            item.comment(f"{_(FIELDS[name].label)}: {_(FIELDS[name].hint)}")
        if name not in old or value != old[name]:
            document[name] = item
    text = tomlkit.dumps(document).rstrip("\r\n") + "\n"
    return text + "".join(f"# {line}\n" for line in dropped)


def _item(value: Any) -> Any:
    """A dict stays on one line. As a [table], it would swallow any setting typed below it."""
    if not isinstance(value, dict):
        return tomlkit.item(value)
    table = tomlkit.inline_table()
    table.update(value)
    return table


def _unused_backup(file: Path) -> Path:
    suffixes = (".previous.toml" if n == 1 else f".previous-{n}.toml" for n in count(1))
    return next(backup for backup in map(file.with_suffix, suffixes) if not backup.exists())


def _write_whole(contents: dict[Path, bytes], like: Path) -> None:
    """Write drafts first, so that a full disk or an interruption leaves each file as it was."""
    if like.exists() and not like.stat().st_mode & stat.S_IWUSR:
        raise InputError("read_only_settings", file=like)
    with TemporaryDirectory(prefix=".my_data_", dir=like.resolve().parent) as folder:
        drafts = {file: Path(folder, str(n)) for n, file in enumerate(contents)}
        for file, draft in drafts.items():
            draft.write_bytes(contents[file])
            if like.exists():
                shutil.copymode(like, draft)  # Private settings stay private.
        for file, draft in drafts.items():
            file.parent.mkdir(exist_ok=True)
            draft.replace(file.resolve())  # A link stays a link.
