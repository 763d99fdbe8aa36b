"""The events and rules that several subjects share. There is no verb here."""

from .clauses import DESCRIPTOR, LADDER, Mention, TrackMention, read_level, read_relevance, read_track
from .declaring import DescriptorRaised, GenesysTurn, LevelDeclared, declare_level, obstacle_to_raising
from .hits import CompletionLifted, Defeated, HitTaken, TrackCompleted, defeat, land, lift, next_stage, strike
from .pcn import account_of, pay
from .rolls import AttemptRaised, RollEvent, RollMade, RollRejudged, RollRetold, follow_through, lands_a_hit
