"""The line of the notation that a form's answers stand for."""

from __future__ import annotations

from genesys_journal.games.genesys.model.levels import Level
from genesys_journal.games.genesys.model.state import GenesysState
from genesys_journal.games.genesys.subjects import conflict, creations
from genesys_journal.games.genesys.subjects.actions import Declare
from genesys_journal.games.genesys.subjects.descriptors import Element, Predicate
from genesys_journal.games.genesys.subjects.testing import Test
from genesys_journal.games.genesys.subjects.uses import EVOKE
from genesys_journal.model.names import Handle, Part
from genesys_journal.notation.keywords import DICE, ON, SECRET, VS, WITH, quote, reference, verbatim
from genesys_journal_cli.web.offers import (
    Answers,
    Words,
    free_text,
    phrase,
)


def _level(given: Answers) -> Level:
    return Level(given["scale"], given["rank"])


def _use(state: GenesysState, given: Answers) -> Words:
    source: Part = given["source"]
    descriptor = state.sheet(source.owner).descriptors[source.id]
    shift = given.get("shift") or (None if descriptor.on_ladder else descriptor.number)
    return [reference(source), *([f"{shift:+}"] if shift else [])]


def roll_line(state: GenesysState, attack: str | None, given: Answers) -> Words:
    target = reference(given["target"])
    words: list[object] = (
        [conflict.Defend.verb, target, ON, attack] if attack else [Test.verb, target, VS, _level(given)]
    )
    if given.get("track"):
        words += [ON, reference(given["track"])]
    if given["source"]:
        words += [EVOKE, *_use(state, given)]
    if given.get("dice"):
        words += [DICE, given["dice"]]
    return [*words, *free_text(given["intent"])]


def evocation_line(state: GenesysState, given: Answers) -> Words:
    return [EVOKE, reference(given["target"]), WITH, *_use(state, given)]


def creation_line(player: Handle, given: Answers) -> Words:
    if given["kind"] == "modification":
        return [creations.Modify.verb, quote(player.name), reference(given["target"]), _level(given)]
    start, text = (creations.Create.verb, quote(player.name)), phrase(given["text"])
    if given["kind"] == "predicate":
        return [*start, Predicate.verb, f"{quote(given['owner'])}:", text, str(given["relevance"])]
    return [*start, creations.EVENT if given["kind"] == "event" else Element.verb, text]


def declaration_line(given: Answers) -> Words:
    secret = [SECRET] if given["secret"] else []
    return [*secret, Declare.verb, f"{quote(given['owner'])}:", verbatim(given["text"])]
