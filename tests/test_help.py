"""What help(), tab completion and a type checker show, and what an import loads."""

import ast
import doctest
import inspect
import subprocess
import sys
from functools import cached_property
from importlib import import_module
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import evalkit as ek

PACKAGE = Path(ek.__file__).parent
WITH_EXAMPLES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


def public():
    for module in (ek, ek.plots, ek.widgets, ek.datasets):
        for name in module.__all__:
            if not inspect.ismodule(found := getattr(module, name)):
                yield pytest.param(found, id=f"{module.__name__}.{name}")
    for kind in (ek.Confusion, ek.Sweep, ek.ModelEvaluator, ek.ROCAnalyzer):
        for name, member in vars(kind).items():
            is_code = isinstance(member, property | cached_property) or inspect.isfunction(member)
            if is_code and not name.startswith("_"):
                yield pytest.param(member, id=f"{kind.__name__}.{name}")


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    failed, tried = doctest.testmod(import_module(name))
    plt.close("all")
    assert tried and not failed


@pytest.mark.parametrize("thing", list(public()))
def test_help_has_every_parameter_a_result_and_an_example(thing):
    text = inspect.getdoc(thing)
    assert "Examples\n--------" in text and ">>> import evalkit as ek" in text
    if inspect.isfunction(thing):
        assert "Returns\n-------" in text
    if callable(thing):
        heads = [line.partition(" : ")[0] for line in text.splitlines() if " : " in line]
        described = {"self", "traits", *", ".join(heads).split(", ")}
        for parameter in inspect.signature(thing).parameters.values():
            assert parameter.name in described
            assert len(str(parameter.annotation)) < 80


def test_a_plot_takes_what_its_signature_says():
    sw = ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    assert inspect.signature(ek.plots.roc).parameters["ax"].default is None
    for ax in (ek.plots.roc(sw=sw), ek.plots.roc(result=sw)):
        assert ax.lines[-1].get_ydata().tolist() == sw.tpr.tolist()
    plt.close("all")


def test_completion_and_type_checkers_see_every_name():
    tree = ast.parse((PACKAGE / "__init__.py").read_text(encoding="utf-8"))
    typed = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias)} - {None}
    assert typed == set(ek.__all__) == set(dir(ek))


def loaded_by(code):
    script = f"import sys\ntry: {code}\nfinally: print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    return set(done.stderr.decode().split())


def test_counting_loads_numpy_alone():
    code = "import evalkit as ek; ek.roc_auc([0, 1], [1, 2]); str(ek.sweep([0, 1], [1, 2]).best())"
    heavy = {"matplotlib", "ipywidgets", "pandas", "scipy", "sklearn", "babel", "evalkit.app"}
    assert loaded_by(code).isdisjoint(heavy)


def test_the_version_loads_nothing():
    assert "numpy" not in loaded_by("from evalkit.cli import main; main(['--version'])")
