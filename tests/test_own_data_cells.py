"""Each chapter's last cell, run on a user's file with nothing but the chapter's imports."""

import ast

import matplotlib.pyplot as plt
import numpy as np
import pytest

import evalkit as ek
from tools import sources


def own_data_code(source):
    """The chapter's first code cell, and the cell that reads the user's file."""
    code = [cell.source for cell in sources.read(source).cells if cell.cell_type == "code"]
    return code[0], *(cell for cell in code if "pos_label=None" in cell)


@pytest.mark.parametrize("source", sources.CHAPTERS[1:9], ids=lambda source: source.stem)
def test_a_cell_asks_for_the_positive_class_and_then_names_every_model(source, tmp_path, capsys):
    loans = ek.datasets.credit()
    frame = loans.assign(
        status=np.where(loans.bad, "churned", "stayed"), risk_new=9 * loans.boosting
    )
    frame.rename(columns={"logistic": "risk_old"})[["status", "risk_old", "risk_new"]].to_csv(
        tmp_path / "mine.csv", index=False
    )
    imports, cell = own_data_code(source)
    cell = cell.replace("ek.datasets.example_file()", repr(str(tmp_path / "mine.csv")))
    names = {}
    exec(imports, names)
    with pytest.raises(ValueError) as caught:
        exec(cell, names)
    message, where = caught.value._render_traceback_()
    assert "pos_label=" in message and "line 1" in where

    plt.switch_backend("agg")
    *steps, last = ast.parse(
        cell.replace("pos_label=None", "pos_label='churned'").replace("print(mine)", "")
    ).body
    exec(ast.unparse(steps), names)
    shown = (
        eval(ast.unparse(last), names)
        if isinstance(last, ast.Expr)
        else exec(ast.unparse(last), names)
    )
    legends = [text.get_text() for text in plt.gcf().findobj(plt.Text)]
    everything = " ".join([capsys.readouterr().out, *legends, shown.to_html() if shown else ""])
    plt.close("all")
    assert "risk_old" in everything and "risk_new" in everything
