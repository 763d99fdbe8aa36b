"""The public lines that `reveal` stands for."""

from __future__ import annotations

from genesys_journal import sheetkit
from genesys_journal.games.ludosystem.model.presets import SPACES
from genesys_journal.games.ludosystem.model.sheet import Trait
from genesys_journal.games.ludosystem.model.state import LudoState
from genesys_journal.games.ludosystem.subjects.conditions import FATES
from genesys_journal.games.ludosystem.views.readings import GAUGES, WITH_TERMS
from genesys_journal.model.names import Part, exactly, is_secret
from genesys_journal.model.state import Owner
from genesys_journal.notation.keywords import quote


def disclose(state: LudoState, owner: Owner, part: Part | None) -> list[str]:
    name = quote(owner.name)
    if part is None:
        return _challenge(state, owner) + _condition(state, owner)
    trait = state.trait(part)
    if trait.kind in WITH_TERMS:
        load = state.load(owner.id) if trait.kind == "item" else None
        ruling = "ruling " if load and load[0] > load[1] else ""
        return [f"{ruling}{trait.kind} {name}: {quote(trait.name)} {_typed(state, owner, trait)}".rstrip()]
    lines = sheetkit.disclose(state, owner, part)
    for gauge in GAUGES:
        found = state.gauge(owner.id, gauge)
        if found and found[0] < found[1] and state.gauge_source(owner.id, gauge) == trait:
            lines.append(f"hurt {name} {found[1] - found[0]} {gauge}")
    return lines


def _typed(state: LudoState, owner: Owner, trait: Trait) -> str:
    terms = trait.terms
    if trait.kind == "item":
        size = next(size.english for size, spaces in SPACES.items() if spaces == terms.spaces)
        words = [terms.die and f"d{terms.die}", size, terms.holds and f"holds {terms.holds}"]
        words.append("ruined" * terms.is_ruined)
    else:
        hindered = exactly(terms.on, state.traits(owner.id, "attribute", "skill"))
        on = terms.on if trait.kind == "feat" else quote(hindered.name if hindered else terms.on)
        words = [
            terms.die and f"+d{terms.die}",
            terms.amount and f"{terms.amount:+}",
            terms.on and f"on {on}",
        ]
        words.append(terms.cost and f"cost {terms.cost}")
    return " ".join(str(typed) for typed in words if typed)


def _challenge(state: LudoState, owner: Owner) -> list[str]:
    if not (challenge := state.challenge(owner.id)):
        return []
    is_mystery = challenge.kind == "mystery"
    words = ["challenge", quote(owner.name), challenge.kind]
    words += [str(challenge.needed)] * (challenge.kind == "complex")
    words += ["vs", ", ".join(map(str, challenge.difficulties))] * bool(challenge.difficulties)
    done = ", ".join(map(str, challenge.done)) if is_mystery else str(len(challenge.done))
    return [" ".join(words + ["done", done] * bool(challenge.done))]


def _condition(state: LudoState, owner: Owner) -> list[str]:
    """The public lines that say how a secret owner stands. They cannot name a holder who is still secret."""
    name, condition = quote(owner.name), state.condition(owner.id)
    said: list[str] = [condition.fate] if condition.fate in FATES.values() else []
    if condition.is_possessed:
        said.append("possessed")
    if (holder := condition.held_by) and not is_secret(holder.id):
        said.append(f"held by {quote(state.name_of(holder))}")
    if owner.id in state.initiative:
        said.append(f"initiative {state.initiative[owner.id]}")
    lines = [f"condition {name}: {', '.join(said)}"] if said else []
    return lines + [f"death {name}"] * (condition.fate == "dead")
