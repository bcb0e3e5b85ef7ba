"""What people type into the command or the form, as Python's values."""


def header_row(typed: str) -> int:
    """The `header` argument for a row's number, or for "none"."""
    return False if typed.lower() == "none" else int(typed)


def typed_value(python_value: str) -> str:
    """What to type where Python takes this value. Nothing, if the value is only a placeholder."""
    return {"...": "", "[...]": "", "False": "none"}.get(python_value, python_value)
