"""The events and rules that several subjects share. There is no verb here."""

from .clauses import (
    DESCRIPTOR,
    Duration,
    Mention,
    TrackMention,
    TypedLevel,
    accept_class,
    accept_level,
    read_item,
    read_level,
    read_mention,
    read_relevance,
    read_track,
)
from .declaring import DescriptorRaised, GenesysTurn, obstacle_to_raising
from .hits import (
    Defeated,
    DefeatLifted,
    HitTaken,
    ShieldMended,
    TrackEvent,
    clear_step,
    defeat,
    land,
    lift,
    next_stage,
    strike,
)
from .pcn import account_of, pay
from .rolls import (
    AttackMade,
    AttemptRaised,
    DefenceMade,
    RollEvent,
    RollMade,
    RollRejudged,
    RollRevised,
    TestMade,
    answer,
    follow_through,
    lands_a_hit,
)
