"""Discord's Markdown as plain text, in one pass."""

import datetime as dt
import re
from collections.abc import Mapping

from ..common.log import EPOCH

MASK = "[…]"

_MENTION = re.compile(r"<@!?([0-9]{1,25})>")
_TOKEN = re.compile(
    r"""
      (?P<verbatim> ¯\\_\(ツ\)_/¯ | https?://[^\s<>|]*[^\s<>*_~|] )
    | \\(?P<escaped> [^\w\s] | _ )
    | ```(?:[\w+-]{1,20}\n)?(?P<block> .+? )```
    | ``(?P<long_code> .+? )``
    | `(?P<code> [^`]++ )`
    | \[(?P<label> [^\[\]\n]++ )\]\(<?(?P<link> https?://(?>(?:[^\s()<>\[\]]++|\([^\s()]*+\))+) )>?\)
    | <(?P<address> https?://[^\s<>]++ )>
    | <a?(?P<emoji> :\w++: )[0-9]++>
    | <(?P<command> /[\w -]++ ):[0-9]++>
    | <(?P<channel_or_role> (?:\#|@&)[0-9]++ )>
    | <t:(?P<instant> -?[0-9]{1,10} )(?::[a-zA-Z])?>
    | ^(?P<margin> (?:>>>[ ]|>[ ])?(?:\#{1,3}|-\#)[ ] | >>>[ ] | >[ ] | >$ )
    | (?P<run> \*++ | _++ | \|\| )
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


def with_names(text: str, names: Mapping[str, str]) -> str:
    """Mentions by name, as the exporter writes them unless it is told not to."""
    return _MENTION.sub(lambda mention: f"@{names.get(mention[1], mention[1])}", text)


def plain(text: str, *, masked: bool = False) -> str:
    """What is struck out keeps its marks. Spoilers are opened, unless `masked`."""
    pieces: list[str] = []
    opened: dict[str, int] = {}
    position = 0
    for token in _TOKEN.finditer(text):
        pieces.append(text[position : token.start()])
        position = token.end()
        if token.lastgroup != "run":
            pieces.append(_shown(token, masked=masked))
            continue
        before, after = text[token.start() - 1 : token.start()] or " ", text[position : position + 1] or " "
        run = token[0]
        for mark in (run[:2], run[2]) if len(run) == 3 else (run,):
            opens, closes = _roles(mark, before, after)
            if closes and mark in opened:
                start = opened.pop(mark)
                pieces[start] = ""
                if masked and mark == "||":
                    pieces[start:] = [MASK]
                    opened = {other: at for other, at in opened.items() if at < start}
                continue
            if opens:
                opened[mark] = len(pieces)
            pieces.append(mark)
    return "".join([*pieces, text[position:]]).strip()


def _shown(token: re.Match[str], *, masked: bool) -> str:
    kind = token.lastgroup or ""
    value = token[kind]
    match kind:
        case "margin":
            return ""
        case "link" if token["label"] != value:
            return f"{plain(token['label'], masked=masked)} ({value})"
        case "instant":
            return f"{EPOCH + dt.timedelta(seconds=int(value)):%Y-%m-%d %H:%M} UTC"
        case "channel_or_role":
            return value.replace("&", "")
        case "block":
            return value.strip("\n")
    return value


def _roles(mark: str, before: str, after: str) -> tuple[bool, bool]:
    """Whether a mark between these characters may open a span, and whether it may close one."""
    is_product = (before.isdigit() or before == ")") and (after.isdigit() or after == "(")
    if len(mark) > 2 or (mark[0] == "*" and is_product):
        return False, False
    if mark in ("*", "_", "__"):
        return not (before.isalnum() or after.isspace()), not (after.isalnum() or before.isspace())
    return True, True
