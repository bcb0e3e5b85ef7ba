"""The file that keeps a learner's answers, outside every notebook.

Each line is one entry, in JSON. Lines are only added, so two notebooks cannot undo each other's
work. `static/review_record.js` writes the entries, and knows what they mean.
"""

import json
import os
from pathlib import Path
from typing import Any


def path() -> Path | None:
    """In the user's own folder, where a new copy of the course finds it. Tests name no file."""
    named = os.environ.get("EVALKIT_RECORD", "~/.evalkit/review.jsonl")
    return Path(named).expanduser() if named else None


def lines() -> list[str]:
    file = path()
    if file is None or not file.exists():
        return []
    return file.read_text(encoding="utf-8-sig", errors="replace").splitlines()


def add(entries: list[Any]) -> bool:
    """Whether the entries are now kept."""
    file = path()
    if file and entries:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("a", encoding="utf-8") as record:
            # The line break comes first, so a line that a crash cut short spoils no other.
            record.write("".join(f"\n{json.dumps(entry)}" for entry in entries))
    return file is not None
