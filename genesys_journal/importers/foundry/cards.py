"""What the HTML of a Foundry message holds: words, secret blocks, and the rolls drawn into a card."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from urllib.parse import unquote

from genesys_journal.core import FUDGE
from ..common.log import ChatDice, ChatRoll
from ..common.loose_json import number
from ..common.markup import Element, parse
from ..common.rolls import FUDGE_FACES, Fallen, adds_up, roll_of
from .rolls import fallen_dice, stored_roll

# The classes with which systems and modules hide a part of a public card, always or by a setting.
_NOT_FOR_PLAYERS = re.compile(
    r"""(?:^|[-_])(?:gm|GM)(?![a-z])
      | (?i:(?:^|[-_])(?:[gd]m|owner|keeper)[-_]?(?:only|secret|notes?|info|visible)(?![a-z]))
      | (?i:only[-_]?[gd]m|-gm$)
      | ^midi-qol-(?:npc-ac|npc-save-|saveDC|save-tooltip)
      | ^polyglot-journal""",
    re.VERBOSE,
)
_LABELLED_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
_OLD_ESCAPE = re.compile(r"%u([0-9A-Fa-f]{4})")
_LAYOUT = frozenset({"div", "table", "header", "footer", "section", "article", "h1", "h2", "h3", "h4"})
_DIE_CLASS = re.compile(r"d(\d{1,9})")
_DICE = re.compile(r"(?<![a-z])d(?:\d|[a-z%](?![a-z]{3})|\()", re.I)
_OUTCOME = re.compile(r"(?:dice|roll)[-_]*(?:total|result)|^dice-rolls?$", re.I)
_WORKING = ("dice", "dice-rolls", "part-header", "part-formula", "part-total")


def shown_and_hidden(html: str) -> tuple[Element, Element]:
    """What every player sees of it, and what Foundry hides from some of them."""
    shown = parse(html)
    hidden = shown.take_if(_is_secret)
    # midi-qol gives each target two names, which differ only for one in disguise.
    if len(hidden):
        known = {name.line() for name in shown.find_all("midi-qol-playerTokenName")}
        hidden.take_if(lambda part: part.has("midi-qol-gmTokenName") and part.line() in known)
    return shown, hidden


def _is_secret(element: Element) -> bool:
    if not element.attrib:
        return False
    classes = element.classes
    return (
        ("secret" in classes and "revealed" not in classes)
        or element.get("data-visibility", "all") not in ("all", "")
        or (element.is_concealed and "dice-tooltip" not in classes)  # That one is only folded.
        or any(_NOT_FOR_PLAYERS.search(name) for name in classes)
    )


def words(element: Element) -> str:
    return with_link_labels(element.lines())


def with_link_labels(text: str) -> str:
    """`@UUID[Actor.x]{Iara}` as Foundry shows it: Iara."""
    return _LABELLED_LINK.sub(lambda link: link[1], text)


def is_laid_out(element: Element) -> bool:
    """Whether it has the styled blocks of a template, which nobody types into the chat."""
    blocks = (part for part in element.descendants() if part.name in _LAYOUT)
    return any(block.classes and not block.has("secret") for block in blocks)


def inline_rolls(element: Element) -> Iterator[ChatRoll | str]:
    """One without `data-roll` is only a button that offers a roll."""
    for link in element.find_all("inline-roll"):
        if escaped := link.get("data-roll"):
            yield stored_roll(_unescaped(escaped))


def _unescaped(escaped: str) -> str:
    # Older versions use JavaScript's `escape`, which writes Latin-1 and %uXXXX.
    escaped = _OLD_ESCAPE.sub(r"\\u\1", escaped)
    try:
        return unquote(escaped, errors="strict")
    except UnicodeDecodeError:
        return unquote(escaped, encoding="latin-1")


@dataclass
class DrawnRolls:
    """What has been taken out of a card's words."""

    stored: list[ChatRoll]
    rolls: list[ChatRoll] = field(default_factory=list)
    discarded: list[ChatDice] = field(default_factory=list)
    """The dice of throws that a reroll or an advantage set aside."""
    unread: int = 0

    def take_from(self, card: Element) -> None:
        card.take("die-icon")  # Better Rolls repeats the face beside the total.
        discarded = card.take_if(lambda part: any(name.endswith("reroll-discard") for name in part.classes))
        self.discarded += (each.dice for each in _fallen(discarded))
        for save in card.find_all("midi-qol-save-tooltip"):  # A target's roll, and not the speaker's.
            save.rewrite(save.line())
        seen = set()
        for block in card.find_all("dice-roll"):
            # Lancer draws its one throw of damage again for each target. Attacks are thrown one by one.
            if "lancer-dice-roll" in block.classes and not block.first("d20"):
                look = (block.line(), *(name for part in block.descendants() for name in part.classes))
                if look in seen:
                    block.rewrite("")
                seen.add(look)
            self._take(block)
            if not block.line():
                block.attrib.clear()

    def _take(self, block: Element) -> None:
        # Better Rolls draws a critical hit's damage in two parts, with its kind beside them.
        damage = block.find_all("red-base-damage") + block.find_all("red-crit-damage")
        totals = damage or block.find_all("dice-total")
        formula = ""
        if drawn_formula := block.first("dice-formula"):
            bare = deepcopy(drawn_formula)
            bare.take("dice-total")
            formula = bare.line()
        if totals and formula and not _DICE.search(formula):
            if formula == totals[0].line():  # A flat number is no roll, and is said once.
                totals[0].rewrite("")
            for part in (block, *block.descendants()):
                part.attrib.clear()
            return
        unread = 0
        for stated, fallen in zip(totals, _shared_out(block, len(totals)), strict=True):
            total = number(stated.line())
            roll = roll_of(formula, total, fallen) if total is not None else None
            if "ignored" in stated.classes:
                self.discarded += (each.dice for each in fallen[:1])
            elif roll and formula and adds_up(roll):
                self.rolls.append(roll)
            elif all(total != each.total for each in self.stored):
                unread += 1
                continue
            stated.rewrite("")
        self.unread += unread
        if totals and not unread:
            block.take_if(lambda part: part is drawn_formula or part.has(*_WORKING))


def looks_like_a_roll(card: Element) -> bool:
    outcomes = (part for part in card.descendants() if any(map(_OUTCOME.search, part.classes)))
    return any(re.search(r"\d", part.line()) for part in outcomes)


def _shared_out(block: Element, totals: int) -> list[list[Fallen]]:
    """The dice of each total. Each of several has a tooltip, and any further ones are a bonus to all."""
    if totals == 1:
        return [list(_fallen(block))]
    tooltips = [dice for part in block.find_all("dice-tooltip") if (dice := list(_fallen(part)))]
    bonus = [each for dice in tooltips[totals:] for each in dice]
    return [tooltips[at] + bonus if len(tooltips) >= totals else [] for at in range(totals)]


def _fallen(element: Element) -> Iterator[Fallen]:
    for dice in element.find_all("dice-rolls"):
        faces = dice.find_all("roll")
        classes = faces[0].classes if faces else []
        sides = next((int(match[1]) for name in classes if (match := _DIE_CLASS.fullmatch(name))), None)
        results = [(face.line(), face.has("discarded", "rerolled")) for face in faces]
        if "fatedie" in classes:
            yield from fallen_dice(FUDGE, [(FUDGE_FACES.get(text, text), lost) for text, lost in results])
        else:
            yield from fallen_dice(sides or None, results)
