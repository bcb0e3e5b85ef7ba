"""The language of everything evalkit prints and draws."""

from functools import cache
from pathlib import Path
from typing import Any

LOCALES = Path(__file__).parent.parent / "locale"

_language = "en"


def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in LOCALES.glob("*.po"))]


def get_language() -> str:
    return _language


def set_language(language: str) -> None:
    """Choose the language of figures, widgets and messages. Keys in results stay English.

    Parameters
    ----------
    language : str
        "en" for English, or "zh" for Chinese.

    Returns
    -------
    None

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.set_language("zh")
    >>> ek.Confusion(0.5, tp=0, fp=0, fn=1, tn=9).interval("precision")
    无定义
    >>> ek.set_language("en")
    """
    from evalkit._support.findings import InputError  # That module needs this one.

    global _language
    if language not in languages():
        raise InputError("unknown_language", language=language, choices=", ".join(languages()))
    _language = language


def _(message: str) -> str:
    """`message` in the current language, or in English if its translation is missing or stale."""
    entry = _catalogue(_language).get(message)
    return entry.string if entry else message


def N_(message: str) -> str:
    """Mark a constant for the catalogue; `_` translates it when it is shown."""
    return message


def browser_messages() -> dict[str, str]:
    """The translations that the widgets' JavaScript needs."""
    return {
        english: entry.string
        for english, entry in _catalogue(_language).items()
        if any(file.endswith(".js") for file, _line in entry.locations)
    }


@cache
def _catalogue(language: str) -> dict[str, Any]:
    if language == "en":
        return {}
    from babel.messages.pofile import read_po  # Slow to import, and English does not need it.

    with (LOCALES / f"{language}.po").open("rb") as file:
        return {str(e.id): e for e in read_po(file) if e.id and e.string and not e.fuzzy}
