"""Things to drag. Each draws itself in the browser, so none waits for the kernel."""

from evalkit.widgets.corrected_share import CorrectedShare
from evalkit.widgets.detection import RadarOperator, SignalAndNoise
from evalkit.widgets.distortion import Distortion
from evalkit.widgets.final_test import FinalTest
from evalkit.widgets.honest_forecast import HonestForecast
from evalkit.widgets.many_classes import ManyClasses
from evalkit.widgets.pairs import PairGrid, RandomPairs
from evalkit.widgets.sampling import SamplingNoise
from evalkit.widgets.two_groups import TwoGroups

__all__ = [
    "CorrectedShare",
    "Distortion",
    "FinalTest",
    "HonestForecast",
    "ManyClasses",
    "PairGrid",
    "RadarOperator",
    "RandomPairs",
    "SamplingNoise",
    "SignalAndNoise",
    "TwoGroups",
]
