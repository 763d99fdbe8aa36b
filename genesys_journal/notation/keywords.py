"""Words of the notation. Each has an English and a Portuguese spelling, and may have more."""

import re

from genesys_journal.core import RESERVED, Keyword, Part, simple
from .tokens import QUOTES

OF = Keyword("of", "de", "do", "da")
FROM = Keyword("from", "de", "do", "da")
WITH = Keyword("with", "com")
BY = Keyword("by", "por", "pelo", "pela")
VS = Keyword("vs", "contra")
ON = Keyword("on", "em", "no", "na")
INTO = Keyword("into", "em", "no", "na")
TO = Keyword("to", "para", "pra", "pro")
AS = Keyword("as", "como")
AND = Keyword("and", "e")
ALL = Keyword("all", "todos", "todas")
YES = Keyword("yes", "sim")
NO = Keyword("no", "não")
DICE = Keyword("dice", "dados")
ROLLED = Keyword("rolled", "rolados")
THE_MESA = Keyword("Mesa", "Mesa")
RULING = Keyword("ruling", "arbitrar")
SECRET = Keyword("secret", "segredo")
PUBLIC = Keyword("public", "público", "pública", reserved=False)


def quote(name: str) -> str:
    """A name as it must be typed to mean itself wherever it stands, and not an entry or a number."""
    plain = re.fullmatch(r"[^\W\d][\w'’-]*", name) and simple(name) not in RESERVED
    return name if plain and not re.fullmatch(r"s[0-9]+|[0-9].*", simple(name)) else f'"{name}"'


def reference(part: Part) -> str:
    return f"{quote(part.owner.name)}.{quote(part.name)}"


def verbatim(text: str) -> str:
    """A text as it must be typed to keep quotes that stand around the whole of it."""
    return f'"{text}"' if text[0] in QUOTES and text[-1] in QUOTES else text
