"""Judge classifiers: one table of counts at every threshold, and its views."""

from evalkit import datasets, plots, widgets
from evalkit.analyzer import ROCAnalyzer
from evalkit.demos import (
    auc_intuition_demo,
    calculate_business_metrics,
    comprehensive_evaluation_demo,
    create_imbalanced_dataset,
    fraud_detection_case_study,
    manual_auc,
)
from evalkit.evaluator import ModelEvaluator
from evalkit.language import set_language
from evalkit.practice.checking import check
from evalkit.practice.quizzes import quiz
from evalkit.reporting import report
from evalkit.stats.bootstrap import average_precision_interval, pr_band, roc_band
from evalkit.stats.calibration import calibration, net_benefit
from evalkit.stats.confusion import Confusion
from evalkit.stats.costs import cost_curve, total_cost
from evalkit.stats.ranking import roc_auc
from evalkit.stats.sweep import Sweep, sweep
from evalkit.stats.uncertainty import auc_interval, compare_auc, positives_needed
from evalkit.stats.validation import cross_validate_threshold
from evalkit.tables import read_scores
from evalkit.widgets.explorer import explore
from evalkit.workbench import workbench

__all__ = [
    "Confusion",
    "ModelEvaluator",
    "ROCAnalyzer",
    "Sweep",
    "auc_interval",
    "auc_intuition_demo",
    "average_precision_interval",
    "calculate_business_metrics",
    "calibration",
    "check",
    "compare_auc",
    "comprehensive_evaluation_demo",
    "cost_curve",
    "create_imbalanced_dataset",
    "cross_validate_threshold",
    "datasets",
    "explore",
    "fraud_detection_case_study",
    "manual_auc",
    "net_benefit",
    "plots",
    "positives_needed",
    "pr_band",
    "quiz",
    "read_scores",
    "report",
    "roc_auc",
    "roc_band",
    "set_language",
    "sweep",
    "total_cost",
    "widgets",
    "workbench",
]
