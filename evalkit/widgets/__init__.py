"""Things to drag. Each draws itself in the browser, so none waits for the kernel."""

from evalkit.widgets.corrected_share import CorrectedShare as CorrectedShare
from evalkit.widgets.detection import RadarOperator as RadarOperator
from evalkit.widgets.detection import SignalAndNoise as SignalAndNoise
from evalkit.widgets.distortion import Distortion as Distortion
from evalkit.widgets.final_test import FinalTest as FinalTest
from evalkit.widgets.honest_forecast import HonestForecast as HonestForecast
from evalkit.widgets.many_classes import ManyClasses as ManyClasses
from evalkit.widgets.pairs import PairGrid as PairGrid
from evalkit.widgets.pairs import RandomPairs as RandomPairs
from evalkit.widgets.sampling import SamplingNoise as SamplingNoise
from evalkit.widgets.two_groups import TwoGroups as TwoGroups

__all__ = [name for name in dir() if callable(globals()[name])]  # For help(): the names above.
