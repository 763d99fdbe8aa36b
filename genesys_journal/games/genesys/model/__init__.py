"""The ladder, a sheet, a scene and the state that holds them. Nothing here emits an event."""

from .agreement import Rated, form_of, of_whom
from .levels import ADJECTIVES, FORMS, GREAT, LEGENDARY, ORDINARY, SMALL, Level, ScaleName, ordinary
from .scene import Action, Blow, Creation, Effort, Hit, Made, Payment, Roll, RollKind, Shift, Use, Working
from .sheet import ATTRIBUTES, VITALITY, Descriptor, Harm, Modification, Stage, Track, hidden_on, points_spent
from .state import GenesysState
