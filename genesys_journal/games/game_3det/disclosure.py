"""The public lines that `reveal` stands for."""

from collections.abc import Iterator

from genesys_journal.core import Owner, Part, Refused, is_secret
from genesys_journal.games import sheetkit
from genesys_journal.notation import quote
from .budget import spending
from .sheet import ATTRIBUTES, CURRENCY_WORDS
from .state import VictoryState


def disclose(state: VictoryState, owner: Owner, part: Part | None) -> list[str]:
    """A character comes with its attributes, archetype and resources. The rest is revealed piece by piece."""
    lines = list(_character(state, owner)) if is_secret(owner.id) else []
    if part and not ATTRIBUTES.word(part.name):
        lines += [_ruling(state, owner, part) + line for line in sheetkit.disclose(state, owner, part)]
    return lines + (_resources(state, owner) if is_secret(owner.id) else [])


def _ruling(state: VictoryState, owner: Owner, part: Part | None) -> str:
    known = [
        stat
        for stat in state.stats(owner.handle)
        if not is_secret(stat.id) or stat.section == ATTRIBUTES.key or (part and stat.id == part.id)
    ]
    # A sheet may be over its budget by a ruling, or until a secret disadvantage comes out.
    it = spending(state, owner, known)
    return "ruling " if it.overspent or it.excess_disadvantages else ""


def _character(state: VictoryState, owner: Owner) -> Iterator[str]:
    for blow in state.blows:
        if owner.handle in (blow.attacker, blow.target):
            raise Refused("reveal.attack_awaits", entry=blow.entry)
    name = quote(owner.name)
    ruling = _ruling(state, owner, None)
    if owner.id in state.budgets:
        yield f"points {name} {state.budgets[owner.id]}"
    if stats := state.stats(owner.handle, ATTRIBUTES):
        yield f"{ruling}attribute {name}: " + ", ".join(f"{stat.name} {stat.number}" for stat in stats)
    if archetype := state.archetypes.get(owner.id):
        called = f" as {quote(archetype.called)}" if archetype.called else ""
        yield ", ".join((f"{ruling}archetype {name}: {archetype.kind}{called}", *archetype.choices))


def _resources(state: VictoryState, owner: Owner) -> list[str]:
    """They come last, and an overdraft last of all: every line after one would need a ruling too."""
    name = quote(owner.name)
    who = owner.handle
    lines = [f"damage {name} {state.wounds[who.id]}"] if state.wounds.get(who.id) else []
    if who.id in state.went_beyond:
        lines.append(f"beyond {name}")
    for currency in sorted(CURRENCY_WORDS, key=lambda currency: state.balance(who, currency) < 0):
        held = state.balance(who, currency)
        if change := held - state.full(who, currency):
            verb = "grant" if change > 0 else "charge" if held >= 0 else "ruling charge"
            lines.append(f"{verb} {name} {abs(change)} {CURRENCY_WORDS[currency].english}")
    return lines
