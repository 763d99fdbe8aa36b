"""The rolls that a game system or a module has drawn into a card's HTML."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from genesys_journal.chat.foundry.records import number
from genesys_journal.chat.foundry.rolls import Fallen, fallen_dice, roll_of
from genesys_journal.chat.log import ChatDice, ChatRoll
from genesys_journal.chat.markup import Element
from genesys_journal.chat.totals import adds_up
from genesys_journal.model.dice import FUDGE

_DIE_CLASS = re.compile(r"d(\d{1,9})")
_DICE = re.compile(r"(?<![a-z])d(?:\d|[a-z%](?![a-z]{3})|\()", re.I)
_FUDGE_FACES = {"+": 1, "-": -1, "−": -1, "": 0}
_OUTCOME = re.compile(r"(?:dice|roll)[-_]*(?:total|result)|^dice-rolls?$", re.I)
_WORKING = ("dice", "dice-rolls", "part-header", "part-formula", "part-total")


@dataclass
class DrawnRolls:
    """What has been taken out of a card's words."""

    stored: list[ChatRoll]
    rolls: list[ChatRoll] = field(default_factory=list)
    discarded: list[ChatDice] = field(default_factory=list)
    """The dice of throws that a reroll or an advantage set aside."""
    unread: int = 0

    def take_from(self, card: Element) -> None:
        card.take(lambda part: "die-icon" in part.classes)  # Better Rolls repeats the face beside the total.
        discarded = card.take(lambda part: any(name.endswith("reroll-discard") for name in part.classes))
        self.discarded += (each.dice for each in _fallen(discarded))
        for save in card.find_all("midi-qol-save-tooltip"):  # A target's roll, and not the speaker's.
            save.children = [save.text()]
        seen = set()
        for block in list(card.find_all("dice-roll")):
            # Lancer draws its one throw of damage again for each target. Attacks are thrown one by one.
            if "lancer-dice-roll" in block.classes and not block.find("d20"):
                look = (block.text(), *(name for part in block.descendants() for name in part.classes))
                if look in seen:
                    block.children.clear()
                seen.add(look)
            self._take(block)
            if not block.text():
                block.attributes.clear()

    def _take(self, block: Element) -> None:
        drawn_formula, totals = block.find("dice-formula"), _totals(block)
        formula = drawn_formula.text(lambda part: "dice-total" in part.classes) if drawn_formula else ""
        if drawn_formula and totals and formula and not _DICE.search(formula):
            if formula == totals[0].text():  # A flat number is no roll, and is said once.
                totals[0].children.clear()
            for part in (block, *block.descendants()):
                part.attributes.clear()
            return
        unread = 0
        for stated, fallen in zip(totals, _shared_out(block, len(totals)), strict=True):
            total = number(stated.text())
            roll = roll_of(formula, total, fallen) if total is not None else None
            if "ignored" in stated.classes:
                self.discarded += (each.dice for each in fallen[:1])
            elif roll and formula and adds_up(roll):
                self.rolls.append(roll)
            elif all(total != each.total for each in self.stored):
                unread += 1
                continue
            stated.children.clear()
        self.unread += unread
        if totals and not unread:
            block.take(lambda part: part is drawn_formula or any(name in _WORKING for name in part.classes))


def looks_like_a_roll(card: Element) -> bool:
    outcomes = (part for part in card.descendants() if any(map(_OUTCOME.search, part.classes)))
    return any(re.search(r"\d", part.text()) for part in outcomes)


def _totals(block: Element) -> list[Element]:
    """Better Rolls draws a critical hit's damage in two parts, with its kind beside them."""
    damage = [*block.find_all("red-base-damage"), *block.find_all("red-crit-damage")]
    return damage or list(block.find_all("dice-total"))


def _shared_out(block: Element, totals: int) -> list[list[Fallen]]:
    """The dice of each total. Each of several has a tooltip, and any further ones are a bonus to all."""
    if totals == 1:
        return [list(_fallen(block))]
    tooltips = [dice for part in block.find_all("dice-tooltip") if (dice := list(_fallen(part)))]
    bonus = [each for dice in tooltips[totals:] for each in dice]
    return [tooltips[at] + bonus if len(tooltips) >= totals else [] for at in range(totals)]


def _fallen(element: Element) -> Iterator[Fallen]:
    for dice in element.find_all("dice-rolls"):
        faces = list(dice.find_all("roll"))
        classes = faces[0].classes if faces else []
        sides = next((int(match[1]) for name in classes if (match := _DIE_CLASS.fullmatch(name))), None)
        results = [(face.text(), not {"discarded", "rerolled"}.isdisjoint(face.classes)) for face in faces]
        if "fatedie" in classes:
            yield from fallen_dice(FUDGE, [(_FUDGE_FACES.get(text, text), lost) for text, lost in results])
        else:
            yield from fallen_dice(sides or None, results)
