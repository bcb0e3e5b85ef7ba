"""The language of everything evalkit prints and draws.

`make translations` compiles each `locale/LANGUAGE.po` to the `.mo` file that gettext reads.
"""

import gettext
from pathlib import Path

LOCALES = Path(__file__).parent.parent / "locale"

_language = "en"
_catalogue = gettext.NullTranslations()


def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in LOCALES.glob("*.mo"))]


def get_language() -> str:
    return _language


def switch_to(language: str) -> None:
    """Use one of `languages()` from now on."""
    global _language, _catalogue
    if language == "en":
        _catalogue = gettext.NullTranslations()
    else:
        with (LOCALES / f"{language}.mo").open("rb") as file:
            _catalogue = gettext.GNUTranslations(file)
    _language = language


def _(message: str) -> str:
    """`message` in the current language, or in English if its translation is missing or stale."""
    return message and _catalogue.gettext(message)  # For "", gettext gives the file's header.


def N_(message: str) -> str:
    """Mark a constant for the catalogue; `_` translates it when it is shown."""
    return message
