"""The campaign in numbers."""

from .counting import Stats, stats_of
from .luck import Luck
