"""The one choice that holds for the whole package: its language."""

from evalkit._support.findings import InputError
from evalkit._support.language import languages, switch_to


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
    if language not in languages():
        raise InputError("unknown_language", language=language, choices=", ".join(languages()))
    switch_to(language)
