"""The values in which a game's events are told: sheet rows, story beats, audit notes and lines of text."""

from .accounting import Accounting, Effect, Rule
from .beats import Beat, Revision, Weight, named_in, one_or_many, remark_of
from .fudge_curve import CURVE, OUTCOMES
from .lines import (
    GLUE,
    GUTTER,
    Line,
    Piece,
    Style,
    Styled,
    entry_marks,
    gutter,
    prose,
    session_title,
    unbroken,
)
from .readings import Boxes, Reading
from .view import GameView, Role, Usage, view_of
