"""The language of everything evalkit prints and draws."""

import gettext
import io
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALES = Path(__file__).parent / "locale"

_language = "en"


def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in LOCALES.glob("*.po"))]


def get_language() -> str:
    return _language


def set_language(language: str) -> None:
    """Print and draw in "en" (English) or "zh" (Chinese) from now on."""
    global _language
    if language not in languages():
        raise ValueError(
            _("There is no language {language!r}. Choose from: {choices}.").format(
                language=language, choices=", ".join(languages())
            )
        )
    _language = language


def _(message: str) -> str:
    """`message` in the current language."""
    return _translations(_language).gettext(message)


def N_(message: str) -> str:
    """Mark a constant for the catalogue; `_` translates it when it is shown."""
    return message


def browser_messages() -> dict[str, str]:
    """The translations that the widgets' JavaScript needs."""
    return {
        str(message.id): _(str(message.id))
        for message in _catalogue(_language)
        if any(file.endswith(".js") for file, _line in message.locations)
    }


@cache
def _catalogue(language: str) -> Catalog:
    if language == "en":
        return Catalog()
    with (LOCALES / f"{language}.po").open("rb") as file:
        return read_po(file)


@cache
def _translations(language: str) -> gettext.NullTranslations:
    # Compiled in memory, so no binary .mo file can fall behind its source.
    compiled = io.BytesIO()
    write_mo(compiled, _catalogue(language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
