"""Judge classifiers: one table of counts at every threshold, and its views.

To see how it works, read four files in this order: `confusion.py`, `roc.py`, `evaluator.py` and
`analyzer.py`.
"""

import ast
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The public names. Editors read these imports, and so does the code below.
    from evalkit import datasets as datasets
    from evalkit import plots as plots
    from evalkit import widgets as widgets
    from evalkit._support.settings import set_language as set_language
    from evalkit.analyzer import ROCAnalyzer as ROCAnalyzer
    from evalkit.app.form import workbench as workbench
    from evalkit.app.own_data import my_data as my_data
    from evalkit.app.reporting import report as report
    from evalkit.app.tables import read_scores as read_scores
    from evalkit.confusion import Confusion as Confusion
    from evalkit.demos import auc_intuition_demo as auc_intuition_demo
    from evalkit.demos import calculate_business_metrics as calculate_business_metrics
    from evalkit.demos import comprehensive_evaluation_demo as comprehensive_evaluation_demo
    from evalkit.demos import create_imbalanced_dataset as create_imbalanced_dataset
    from evalkit.demos import fraud_detection_case_study as fraud_detection_case_study
    from evalkit.demos import manual_auc as manual_auc
    from evalkit.evaluator import ModelEvaluator as ModelEvaluator
    from evalkit.practice.checking import check as check
    from evalkit.practice.exercises.base import exercise as exercise
    from evalkit.practice.quizzes import quiz as quiz
    from evalkit.roc import Sweep as Sweep
    from evalkit.roc import roc_auc as roc_auc
    from evalkit.roc import sweep as sweep
    from evalkit.stats.bootstrap import average_precision_interval as average_precision_interval
    from evalkit.stats.bootstrap import pr_band as pr_band
    from evalkit.stats.bootstrap import roc_band as roc_band
    from evalkit.stats.calibration import calibration as calibration
    from evalkit.stats.calibration import net_benefit as net_benefit
    from evalkit.stats.costs import cost_curve as cost_curve
    from evalkit.stats.costs import total_cost as total_cost
    from evalkit.stats.cross_validation import cross_validate_threshold as cross_validate_threshold
    from evalkit.stats.uncertainty import auc_interval as auc_interval
    from evalkit.stats.uncertainty import compare_auc as compare_auc
    from evalkit.stats.uncertainty import positives_needed as positives_needed
    from evalkit.widgets.explorer import explore as explore
else:
    # A module is loaded when one of its names is first used, so counting never waits for drawing.
    _MODULE_OF = {
        alias.name: node.module
        for node in ast.walk(ast.parse(Path(__file__).read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("evalkit")
        for alias in node.names
    }
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'evalkit' has no attribute {name!r}")
        if _MODULE_OF[name] == "evalkit":
            return import_module(f"evalkit.{name}")
        return getattr(import_module(_MODULE_OF[name]), name)

    def __dir__() -> list[str]:
        return __all__
