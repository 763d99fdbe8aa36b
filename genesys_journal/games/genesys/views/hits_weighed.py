"""What a use did to the hits that followed: each lands again without it, on the Track as it then stood."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from genesys_journal.games.genesys.model.levels import Level, ordinary
from genesys_journal.games.genesys.model.scene import Hit
from genesys_journal.games.genesys.model.state import GenesysState
from genesys_journal.games.genesys.rules.hits import HitTaken, outcome_of
from genesys_journal.games.genesys.rules.rolls import AttackMade
from genesys_journal.language import Message
from genesys_journal.model.names import Part
from genesys_journal.rules.accounting import Effect

if TYPE_CHECKING:
    from genesys_journal.timeline.steps import Step


def weigh_hits(steps: Sequence[Step], target: Part, uses: set[str], supposition: Message) -> Iterator[Effect]:
    """For uses on what dealt a hit, such as Dano, or on what its Track is built on, such as Saúde."""
    # An attack fixes its damage, though the hit waits for the answer.
    damage_of_attacks: dict[str, Level] = {}
    for step in steps:
        state = step.before.fork()
        assert isinstance(state, GenesysState)
        state.entry = step.number
        waiting = [entry for entry in state.attacks if entry not in _attacks_after(step)]
        for event in step.events:
            if isinstance(event, AttackMade) and event.roll.blow and event.roll.blow.dealt_by == target:
                damage_of_attacks[step.number] = _without(state, uses).level(target)
            elif isinstance(event, HitTaken):
                hit, other = event.hit, _without(state, uses)
                level = hit.level
                if hit.dealt_by == target and waiting:
                    level = damage_of_attacks.get(waiting[0], level)
                elif hit.dealt_by == target:
                    level = other.level(target)
                source = state.sheet(hit.track.owner).tracks[hit.track.id].source
                if level != hit.level or (source and state.level(source) != other.level(source)):
                    outcome, stage = outcome_of(other, hit.aimed_at, hit.track, level)
                    yield from _compared(
                        hit, replace(hit, level=level, outcome=outcome, stage=stage), supposition
                    )
            event.apply(state)


def _attacks_after(step: Step) -> Sequence[str]:
    return list(step.after.attacks) if isinstance(step.after, GenesysState) else ()


def _without(state: GenesysState, uses: set[str]) -> GenesysState:
    other = state.fork()
    other.uses = {key: use for key, use in state.uses.items() if key not in uses}
    return other


def _compared(hit: Hit, other: Hit, supposition: Message) -> Iterator[Effect]:
    def result(of: Hit) -> Message:
        stage = None if of.stage is None else ordinary(of.stage)
        return Message(f"genesys.books.effect.hit.{of.outcome}", it=of, stage=stage)

    yield Effect(hit.entry, Message("genesys.books.effect.hit.taken", it=hit, result=result(hit)))
    told = Message(
        "genesys.books.effect.hit.otherwise", supposition=supposition, it=other, result=result(other)
    )
    yield Effect(hit.entry, told, decisive=other.outcome != hit.outcome)
