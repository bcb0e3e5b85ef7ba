"""Things to drag. Each draws itself in the browser, so none waits for the kernel."""

from evalkit.widgets.detection import RadarOperator, SignalAndNoise
from evalkit.widgets.distortion import Distortion
from evalkit.widgets.pairs import PairGrid, RandomPairs
from evalkit.widgets.sampling import SamplingNoise

__all__ = [
    "Distortion",
    "PairGrid",
    "RadarOperator",
    "RandomPairs",
    "SamplingNoise",
    "SignalAndNoise",
]
