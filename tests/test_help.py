"""What help(), tab completion and a type checker show, and what an import loads."""

import ast
import doctest
import inspect
import subprocess
import sys
from graphlib import TopologicalSorter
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
TAKE_NOTHING = [ek.Sweep, ek.ModelEvaluator, ek.ROCAnalyzer]  # Only their methods need examples.


def public():
    for module in (ek, ek.plots, ek.widgets, ek.datasets):
        for name in dir(module):
            found = getattr(module, name)
            if callable(found) and name[0] != "_" and found not in [*TAKE_NOTHING, Path]:
                yield pytest.param(found, id=f"{module.__name__}.{name}")
    for kind in (ek.Confusion, *TAKE_NOTHING):
        for name, member in vars(kind).items():
            if inspect.isfunction(member) and not name.startswith("_"):
                yield pytest.param(member, id=f"{kind.__name__}.{name}")


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    failed, tried = doctest.testmod(import_module(name), extraglobs={"ek": ek})
    plt.close("all")
    assert tried and not failed


@pytest.mark.parametrize("thing", list(public()))
def test_help_describes_exactly_the_parameters_and_shows_a_call(thing):
    text = inspect.getdoc(thing)
    section = text.partition("Parameters\n----------\n")[2].partition("\n\n")[0]
    heads = [line.partition(" : ")[0] for line in section.splitlines() if not line.startswith(" ")]
    taken = set(inspect.signature(thing).parameters) - {"self"}  # No `**options` may hide any.
    hidden = {"threshold_text", "weighted"} if thing is ek.Confusion else set()
    assert set(", ".join(heads).split(", ")) - {""} == taken - hidden
    assert thing.__name__ in text.partition("Examples\n--------")[2]


def test_completion_offers_the_documented_names():
    page = (PACKAGE.parent / "docs/package.md").read_text(encoding="utf-8")
    assert len(dir(ek)) > 30 and not [name for name in dir(ek) if name not in page]


def test_editors_see_the_same_names_as_python():
    source = ast.parse((PACKAGE / "__init__.py").read_text(encoding="utf-8"))
    imported = [node.asname for node in ast.walk(source) if isinstance(node, ast.alias)]
    assert sorted(filter(None, imported)) == dir(ek)


# From the bottom up. A module may import only from its own layer or those before it.
LAYERS = ["_support", "confusion", "roc", "stats", "datasets", "views", "plots", "widgets"]
LAYERS += ["practice", "evaluator", "analyzer", "demos", "app", "__main__"]


def imports_of(path):
    """The package's files that this one imports, also inside functions."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("evalkit"):
            for alias in node.names:
                base = PACKAGE.parent.joinpath(*node.module.split("."))
                places = (base / alias.name, base)
                files = [f for p in places for f in (p.with_suffix(".py"), p / "__init__.py")]
                yield next(filter(Path.exists, files))


def test_imports_point_one_way():
    files = [path for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py"]
    graph = {path: set(imports_of(path)) - {path} for path in files}
    TopologicalSorter(graph).prepare()  # Raises on a cycle.
    layer = {p: LAYERS.index(Path(p.relative_to(PACKAGE).parts[0]).stem) for p in files}
    assert not [(p, used) for p in files for used in graph[p] if layer[used] > layer[p]]


def loaded_by(code):
    script = f"import sys\ntry: {code}\nfinally: print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    return set(done.stderr.decode().split())


def test_counting_loads_numpy_alone():
    code = "import evalkit as ek; ek.roc_auc([0, 1], [1, 2]); str(ek.sweep([0, 1], [1, 2]).best())"
    heavy = {"matplotlib", "ipywidgets", "pandas", "scipy", "sklearn", "babel", "evalkit.app"}
    assert loaded_by(code).isdisjoint(heavy)


def test_the_version_loads_nothing():
    assert "numpy" not in loaded_by("from evalkit.app.command import main; main(['--version'])")
