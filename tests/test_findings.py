import ast
import pickle
import tomllib
from string import Formatter

import pandas as pd
import pytest

import evalkit as ek
from evalkit._support.findings import MESSAGE_FILES, messages
from tools.sources import ROOT

KINDS = ("InputError", "Question", "Finding", "warn")


def test_each_code_has_one_sentence():
    files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in MESSAGE_FILES]
    assert sum(map(len, files)) == len(messages())


def test_each_finding_brings_the_facts_that_its_sentence_needs():
    sources = [path.read_text(encoding="utf-8") for path in (ROOT / "evalkit").rglob("*.py")]
    checked = 0
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        match node:
            case ast.Call(ast.Name(kind), [ast.Constant(code)]) if kind in KINDS:
                given = {keyword.arg for keyword in node.keywords}
                needed = {n for _, n, _, _ in Formatter().parse(messages()[code]) if n}
                if None not in given:  # Facts passed with ** are known only at run time.
                    assert needed <= given, code
                    checked += 1
            case ast.Raise(ast.Call(ast.Name("ValueError"))):
                pytest.fail(f"Raise an InputError in place of {ast.unparse(node)}")
    assert checked > len(messages()) / 2
    assert not [code for code in messages() if not any(f'"{code}"' in text for text in sources)]


def test_an_error_is_a_value_error_with_a_code_and_facts():
    with pytest.raises(ValueError) as caught:
        ek.sweep(["cat", "dog"], [1, 2])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.facts["found"]) == ("pos_label_needed", ["cat", "dog"])
    assert error.args == (str(error),) and "'cat', 'dog'" in str(error)


def test_a_doubt_outlives_a_change_of_language():
    report = ek.report(pd.DataFrame({"label": [0, 1] * 4, "score": range(8, 16)}))
    before = report.to_dict()["doubts"]
    ek.set_language("zh")
    try:
        after = report.to_dict()["doubts"]
    finally:
        ek.set_language("en")
    assert after[0]["code"] == "few_positives" and after[0]["message"] != before[0]["message"]
    assert [doubt["code"] for doubt in after] == [doubt["code"] for doubt in before]
