"""The events and rules that several subjects share. There is no verb here."""

from .clauses import DESCRIPTOR, HarmClause, Mention, TrackMention, read_level, read_mention, read_relevance
from .declaring import DescriptorRaised, GenesysTurn, LevelDeclared, MirrorDeclared, raise_descriptor
from .hits import Defeated, DefeatLifted, HitTaken, ShieldMended, TrackEvent, clear_step, defeat, strike
from .pcn import account_of, pay
from .rolls import AttackMade, AttemptRaised, RollEvent, RollMade, TestMade, actor_of, follow_through
