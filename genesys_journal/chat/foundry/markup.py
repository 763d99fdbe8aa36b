"""What the HTML of a Foundry message holds: words, secret blocks, inline rolls and drawn rolls."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import unquote

from genesys_journal.chat.foundry.records import number
from genesys_journal.chat.foundry.rolls import Fallen, fallen_dice, roll_of, stored_roll
from genesys_journal.chat.log import ChatRoll
from genesys_journal.chat.markup import Element, parse
from genesys_journal.model.dice import FUDGE

_FOR_THE_GM = re.compile(
    r"(?:^|[-_])(?:[gd]m[-_]?(?:only|secret|notes?|info|visible)|only[-_]?[gd]m)(?:$|[-_])|(?:^|-)gm$", re.I
)
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.I)
_LABELLED_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
_OLD_ESCAPE = re.compile(r"%u([0-9A-Fa-f]{4})")
_DIE_CLASS = re.compile(r"d(\d{1,9})")
_FUDGE_FACES = {"+": 1, "-": -1, "−": -1, "": 0}
_LAYOUT = frozenset({"div", "table", "header", "footer", "section", "article", "h1", "h2", "h3", "h4"})


def shown_and_hidden(html: str) -> tuple[Element, Element]:
    """What every player sees of it, and what Foundry hides from some of them."""
    shown, hidden = parse(html), Element("")
    _move_secrets(shown, hidden)
    return shown, hidden


def _move_secrets(element: Element, hidden: Element) -> None:
    for index, child in enumerate(element.children):
        if isinstance(child, str):
            continue
        if _is_secret(child):
            hidden.children += (child, " ")
            element.children[index] = " "
        else:
            _move_secrets(child, hidden)


def _is_secret(element: Element) -> bool:
    attributes, classes = element.attributes, element.classes
    return bool(attributes) and (
        ("secret" in classes and "revealed" not in classes)
        or attributes.get("data-visibility", "all") not in ("all", "")
        or "hidden" in attributes
        or bool(_NOT_DISPLAYED.search(attributes.get("style", "")))
        or any(_FOR_THE_GM.search(name) for name in classes)
    )


def words(element: Element) -> str:
    return with_link_labels(element.text())


def with_link_labels(text: str) -> str:
    """`@UUID[Actor.x]{Iara}` as Foundry shows it: Iara."""
    return _LABELLED_LINK.sub(r"\1", text)


def is_laid_out(element: Element) -> bool:
    """Whether it has the styled blocks of a template, which nobody types into the chat."""
    return any(
        (child.tag in _LAYOUT and bool(child.classes) and "secret" not in child.classes) or is_laid_out(child)
        for child in element.children
        if isinstance(child, Element)
    )


def inline_rolls(element: Element) -> Iterator[ChatRoll | str]:
    """One without `data-roll` is only a button that offers a roll."""
    for link in element.find_all("inline-roll"):
        if escaped := link.attributes.get("data-roll"):
            yield stored_roll(_unescaped(escaped))


def _unescaped(escaped: str) -> str:
    # Older versions use JavaScript's `escape`, which writes Latin-1 and %uXXXX.
    escaped = _OLD_ESCAPE.sub(r"\\u\1", escaped)
    try:
        return unquote(escaped, errors="strict")
    except UnicodeDecodeError:
        return unquote(escaped, encoding="latin-1")


def take_drawn_rolls(element: Element) -> Iterator[ChatRoll | None]:
    """Takes the rolls that a card has drawn out of its words. None for one that is left there, unread."""
    for drawn in list(element.find_all("dice-roll")):
        formula, stated = drawn.find("dice-formula"), drawn.find("dice-total")
        if formula is None or stated is None:
            continue
        if (total := number(stated.text())) is None or not formula.text():
            yield None
            continue
        fallen = [each for dice in drawn.find_all("dice-rolls") for each in _drawn_dice(dice)]
        yield roll_of(formula.text(), total, fallen)
        # Some cards draw several totals in one block. Those after the first stay as words.
        for part in (formula, stated, *drawn.find_all("dice-tooltip")):
            part.children.clear()
        if not drawn.text():
            drawn.attributes.clear()
            drawn.children.clear()


def _drawn_dice(dice: Element) -> list[Fallen]:
    faces = list(dice.find_all("roll"))
    classes = faces[0].classes if faces else []
    is_fudge = "fatedie" in classes
    sides = next((int(match[1]) for name in classes if (match := _DIE_CLASS.fullmatch(name))), None)
    results = [(face.text(), not {"discarded", "rerolled"}.isdisjoint(face.classes)) for face in faces]
    if is_fudge:
        return fallen_dice(FUDGE, [(_FUDGE_FACES.get(text, text), dropped) for text, dropped in results])
    return fallen_dice(sides or None, results)
