"""What the HTML of a Foundry message holds: words, secret blocks and inline rolls."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import unquote

from genesys_journal.chat.foundry.rolls import stored_roll
from genesys_journal.chat.log import ChatRoll
from genesys_journal.chat.markup import Element, parse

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


def shown_and_hidden(html: str) -> tuple[Element, Element]:
    """What every player sees of it, and what Foundry hides from some of them."""
    shown = parse(html)
    hidden = shown.take(_is_secret)
    # midi-qol gives each target two names, which differ only for one in disguise.
    if known := {name.text() for name in shown.find_all("midi-qol-playerTokenName")}:
        hidden.take(lambda part: "midi-qol-gmTokenName" in part.classes and part.text() in known)
    return shown, hidden


def _is_secret(element: Element) -> bool:
    attributes, classes = element.attributes, element.classes
    return bool(attributes) and (
        ("secret" in classes and "revealed" not in classes)
        or attributes.get("data-visibility", "all") not in ("all", "")
        or (element.is_concealed and "dice-tooltip" not in classes)  # That one is only folded.
        or any(_NOT_FOR_PLAYERS.search(name) for name in classes)
    )


def is_taken_back(element: Element) -> bool:
    """How Lancer and Pathfinder mark damage that was undone."""
    return not {"strikethrough", "reverted"}.isdisjoint(element.classes)


def words(element: Element) -> str:
    return with_link_labels(element.lines())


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
