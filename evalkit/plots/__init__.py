"""Figures. Each function takes a result and, if you like, the Axes to draw on."""

from evalkit.plots.counts import matrix as matrix
from evalkit.plots.counts import metrics as metrics
from evalkit.plots.curves import by_threshold as by_threshold
from evalkit.plots.curves import cost as cost
from evalkit.plots.curves import pr as pr
from evalkit.plots.curves import roc as roc
from evalkit.plots.curves import scores as scores
from evalkit.plots.style import panels as panels
from evalkit.plots.style import use_style as use_style
from evalkit.plots.trust import band as band
from evalkit.plots.trust import net_benefit as net_benefit
from evalkit.plots.trust import reliability as reliability

__all__ = [name for name in dir() if callable(globals()[name])]  # For help(): the names above.
