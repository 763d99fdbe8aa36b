"""The events and rules that several subjects share. There is no verb here."""

from .clauses import DESCRIPTOR, Duration, Mention, TrackMention, read_level, read_relevance, read_track
from .declaring import DescriptorRaised, GenesysTurn, obstacle_to_raising
from .hits import Defeated, DefeatLifted, HitTaken, ShieldBroken, ShieldMended, defeat, land, lift, strike
from .marks import CompletionLifted, StepEvent, StepMarked, TrackCompleted, TrackEvent, clear_step
from .pcn import account_of, pay
from .rolls import AttackMade, AttemptRaised, DefenceMade, RollEvent, RollMade, TestMade, follow_through
