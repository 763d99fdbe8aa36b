"""The values in which a game's events are told: sheet rows, story beats, audit notes and lines of text."""

from .beats import Beat, Revision, Weight, abridged, named_in, one_or_many, remark_of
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
from .view import Accounting, Boxes, Effect, GameView, Reading, Role, Rule, Usage, view_of
