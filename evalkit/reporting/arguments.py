"""Messages name Python's arguments. The command line and the form have other names for them."""

import re
from collections.abc import Mapping

# "label=...", "scores=[...]" and the start of "header=3"; three names also stand alone.
_ARGUMENT = re.compile(
    r"""(?<![A-Za-z_'"“])
    (?: (label|scores|pos_label|encoding|sep|decimal|sheet|header) = (\[\.\.\.\]|\.\.\.)?
      | (pos_label|cost_fn|cost_fp) (?![A-Za-z_'"”]) )""",
    re.VERBOSE,
)


def rename_arguments(message: str, names: Mapping[str, str]) -> str:
    def renamed(match: re.Match[str]) -> str:
        value_follows = match[1] and not match[2]
        return names[match[1] or match[3]] + (" " if value_follows else "")

    return _ARGUMENT.sub(renamed, message.replace("header=False", "header=none"))


def header_row(typed: str) -> int:
    """The `header` argument for what was typed: a row's number, or "none"."""
    return False if typed.lower() == "none" else int(typed)
