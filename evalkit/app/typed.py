"""What people type into the command or the form, as Python's values."""


def header_row(typed: str) -> int:
    """The `header` argument for a row's number, or for "none"."""
    return False if typed.lower() == "none" else int(typed)


def number(typed: str) -> float:
    """A number as people write it: 1,000 or 0,5 or 5%."""
    from evalkit.app.tables import cells

    readings = (cells.number(cells.fold(typed), mark) for mark in ".,")
    value = next((reading for reading in readings if reading is not None), None)
    return float(typed) if value is None else value


def typed_value(python_value: str) -> str:
    """What to type where Python takes this value. Nothing, if the value is only a placeholder."""
    return {"...": "", "[...]": "", "False": "none"}.get(python_value, python_value)
