"""Judge classifiers: one table of counts at every threshold, and its views."""

from evalkit.language import set_language
from evalkit.stats.confusion import Confusion
from evalkit.stats.ranking import roc_auc
from evalkit.stats.sweep import Sweep, sweep

__all__ = ["Confusion", "Sweep", "roc_auc", "set_language", "sweep"]
