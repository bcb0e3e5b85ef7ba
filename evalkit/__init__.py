"""Judge classifiers: one table of counts at every threshold, and its views.

To see how it works, read four files in this order: `confusion.py`, `roc.py`, `evaluator.py` and
`analyzer.py`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# The public names, by module. A module is loaded when one of its names is first used, so that
# counting never waits for drawing.
_SUBPACKAGES = ["datasets", "plots", "widgets"]
_NAMES = {
    "_support.settings": ["set_language"],
    "analyzer": ["ROCAnalyzer"],
    "app.form": ["workbench"],
    "app.own_data": ["my_data"],
    "app.reporting": ["report"],
    "app.tables": ["read_scores"],
    "confusion": ["Confusion"],
    "demos": [
        "auc_intuition_demo",
        "calculate_business_metrics",
        "comprehensive_evaluation_demo",
        "create_imbalanced_dataset",
        "fraud_detection_case_study",
        "manual_auc",
    ],
    "evaluator": ["ModelEvaluator"],
    "practice.checking": ["check"],
    "practice.exercises.base": ["exercise"],
    "practice.quizzes": ["quiz"],
    "practice.review": ["review"],
    "roc": ["Sweep", "roc_auc", "sweep"],
    "stats.bootstrap": ["average_precision_interval", "pr_band", "roc_band"],
    "stats.calibration": ["calibration", "net_benefit"],
    "stats.corrected_share": ["corrected_share"],
    "stats.costs": ["cost_curve", "total_cost"],
    "stats.cross_validation": ["cross_validate_threshold"],
    "stats.uncertainty": ["auc_interval", "compare_auc", "positives_needed"],
    "widgets.explorer": ["explore"],
}

if TYPE_CHECKING:  # The same names, for editors and type checkers.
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
    from evalkit.practice.review import review as review
    from evalkit.roc import Sweep as Sweep
    from evalkit.roc import roc_auc as roc_auc
    from evalkit.roc import sweep as sweep
    from evalkit.stats.bootstrap import average_precision_interval as average_precision_interval
    from evalkit.stats.bootstrap import pr_band as pr_band
    from evalkit.stats.bootstrap import roc_band as roc_band
    from evalkit.stats.calibration import calibration as calibration
    from evalkit.stats.calibration import net_benefit as net_benefit
    from evalkit.stats.corrected_share import corrected_share as corrected_share
    from evalkit.stats.costs import cost_curve as cost_curve
    from evalkit.stats.costs import total_cost as total_cost
    from evalkit.stats.cross_validation import cross_validate_threshold as cross_validate_threshold
    from evalkit.stats.uncertainty import auc_interval as auc_interval
    from evalkit.stats.uncertainty import compare_auc as compare_auc
    from evalkit.stats.uncertainty import positives_needed as positives_needed
    from evalkit.widgets.explorer import explore as explore
else:
    __all__ = sorted(_SUBPACKAGES + [name for names in _NAMES.values() for name in names])

    def __getattr__(name: str) -> object:
        if name in _SUBPACKAGES:
            return import_module(f"evalkit.{name}")
        for module, names in _NAMES.items():
            if name in names:
                return getattr(import_module(f"evalkit.{module}"), name)
        raise AttributeError(f"module 'evalkit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
