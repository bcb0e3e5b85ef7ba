import pytest


@pytest.fixture
def saved(tmp_path):
    """Write text to a CSV file and give its path."""

    def save(text, encoding="utf-8"):
        (tmp_path / "data.csv").write_bytes(text.encode(encoding))
        return tmp_path / "data.csv"

    return save
