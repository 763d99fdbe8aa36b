"""The public lines that `reveal` stands for."""

from __future__ import annotations

from collections.abc import Iterator

from genesys_journal import sheetkit
from genesys_journal.games.game_3det.model.sheet import ATTRIBUTES
from genesys_journal.games.game_3det.model.state import VictoryState
from genesys_journal.games.game_3det.model.words import CURRENCY_WORDS
from genesys_journal.games.game_3det.subjects.budget import spending
from genesys_journal.model.names import Part, is_secret
from genesys_journal.model.state import Owner
from genesys_journal.notation.keywords import quote


def disclose(state: VictoryState, owner: Owner, part: Part | None) -> list[str]:
    """A character comes with its attributes, archetype and resources. The rest is revealed piece by piece."""
    if part and ATTRIBUTES.word(part.name):
        return []
    known = [
        stat
        for stat in state.stats(owner.handle)
        if not is_secret(stat.id) or stat.section == ATTRIBUTES.key or (part and stat.id == part.id)
    ]
    # A sheet may be over its budget by a ruling, or until a secret disadvantage comes out.
    it = spending(state, owner, known)
    ruling = "ruling " if it.overspent or it.excess_disadvantages else ""
    if part:
        return [ruling + line for line in sheetkit.disclose(state, owner, part)]
    name = quote(owner.name)
    budget = [f"points {name} {state.budgets[owner.id]}"] if owner.id in state.budgets else []
    return [*budget, *(ruling + line for line in _build(state, owner)), *_resources(state, owner)]


def _build(state: VictoryState, owner: Owner) -> Iterator[str]:
    name = quote(owner.name)
    if stats := state.stats(owner.handle, ATTRIBUTES):
        yield f"attribute {name}: " + ", ".join(f"{stat.name} {stat.number}" for stat in stats)
    if archetype := state.archetypes.get(owner.id):
        called = f" as {quote(archetype.called)}" if archetype.called else ""
        yield ", ".join((f"archetype {name}: {archetype.kind}{called}", *archetype.choices))


def _resources(state: VictoryState, owner: Owner) -> Iterator[str]:
    name, who = quote(owner.name), owner.handle
    if wounds := state.wounds.get(who.id):
        yield f"damage {name} {wounds}"
    for currency, word in CURRENCY_WORDS.items():
        held = state.balance(who, currency)
        if change := held - state.full(who, currency):
            verb = "grant" if change > 0 else "charge" if held >= 0 else "ruling charge"
            yield f"{verb} {name} {abs(change)} {word.english}"
