"""The ladder, a sheet, a scene and the state that holds them. Nothing here emits an event."""

from .agreement import Rated, form_of, of_whom
from .data import PCN
from .levels import ADJECTIVES, LEGENDARY, ORDINARY, SCALES, Level, ScaleName, adjective, level_data, ordinary
from .scene import Creation, Hit, Rework, Roll, Shift, Working
from .sheet import ATTRIBUTES, VITALITY, Descriptor, Harm, Track, attribute_of, hidden_on, points_spent
from .state import GenesysState
