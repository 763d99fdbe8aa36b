"""What was typed into Roll20's chat, as plain text: its Markdown, its HTML and its roll templates."""

import re
from collections.abc import Iterable

from genesys_journal.importers.common import markup

_TAG = re.compile(r"</[a-z][a-z0-9]*+>|<(?:br|hr|img)\b", re.I)
_LINK = re.compile(r"\[([^\[\]]*+)\]\((?:[^()]++|\([^()]*+\))*+\)")
_CODE = re.compile(r"``([^`]++)``")
_EMPHASIS = re.compile(r"(?<![*\d])(\*{1,3})(?!\s)([^*]++)(?<!\s)\1(?!\*)")
_TRANSLATED = re.compile(r"\^\{([^{}]*+)\}")
_FIELD = re.compile(r"\{\{((?:(?!\{\{).)*?)\}\}(?!\})", re.S)
_NAME_FIELDS = ("name", "rname", "rollname", "roll_name", "title", "header")
_LAYOUT_SWITCHES = frozenset({"normal", "always", "query"})


def readable(content: str) -> str:
    text = _CODE.sub(r"\1", _LINK.sub(r"\1", content))
    for _ in ("inner", "outer"):
        text = _EMPHASIS.sub(r"\2", text)
    # Without a sure sign of HTML, `<sighs>` is what a player wrote.
    return markup.parse(text if _TAG.search(text) else text.replace("<", "&lt;")).lines()


def shown_and_hidden(content: str) -> tuple[str, str]:
    """A script's HTML may conceal a part of itself."""
    if _TAG.search(content):
        shown = markup.parse(content)
        if hidden := shown.take_if(lambda part: part.is_concealed).lines():
            return shown.lines(), hidden
    return content, ""


def template_fields(content: str) -> dict[str, str]:
    """Each `{{key=value}}`. As in Roll20, the last value of a key wins, and the rest is not shown."""
    content = _TRANSLATED.sub(lambda key: key[1].removesuffix("-u").replace("-", " "), content)
    pairs = (field.partition("=") for field in _FIELD.findall(content))
    fields = {key.strip(): value if equals else None for key, equals, value in pairs}
    return {
        key: value or ""
        for key, value in fields.items()
        if value is None or (value.strip() and not (key in _LAYOUT_SWITCHES and value == "1"))
    }


def take_name(fields: dict[str, str]) -> str:
    return next((fields.pop(key) for key in _NAME_FIELDS if key in fields), "")


def card_text(name: str, rows: Iterable[Iterable[str]]) -> str:
    lines = (": ".join(cell.removesuffix(":") for cell in row if cell) for row in rows)
    return " — ".join(filter(None, (name, "; ".join(filter(None, lines)))))
