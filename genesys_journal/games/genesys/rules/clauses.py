"""Reading the pieces that GeneSys lines share: levels, Scales, Relevâncias, durations and harms."""

from typing import NamedTuple, NoReturn

from genesys_journal.core import Keyword, Malformed, Message, Name, Span, Voice, nearest, simple
from genesys_journal.notation import Reader, Ref, Slot, at_item_end
from genesys_journal.notation.tokens import AND, ON, VS, token_at
from ..model import ADJECTIVES, LEGENDARY, ORDINARY, Level, ordinary
from ..model.levels import PLAIN_NAMES, SINGULARS, scale_words

SCALE = Keyword("scale", "escala")
CLASS = Keyword("class", "classe")
LADDER = [ordinary(rank) for rank in range(LEGENDARY + 1)]
DESCRIPTOR = "genesys.descriptor"
MOST_RELEVANCE = 100
WORDS_IN_A_SCALE = 4


LEVEL = "<level:@level> [~<scale:@scale:bracketed>]"
LEVELS = f"(<descriptor:name|@new_name> {LEVEL}),…"
"""Pieces of the verbs' forms."""


class TypedLevel(NamedTuple):
    level: Level
    form: str
    span: Span


class Mention(NamedTuple):
    """A descriptor in a line, which `=LEVEL` declares on the spot."""

    ref: Ref
    declared: TypedLevel | None = None


class TrackMention(NamedTuple):
    """`Owner.Track`, or a bare word: first a Track of `first_owner`, if there is one, and else an owner."""

    name: Name | Ref
    first_owner: Name | None = None


def accept_level(line: Reader, *, hurried: bool = False) -> TypedLevel | None:
    word, start = line.word(), line.peek().span
    found = ADJECTIVES.get(word)
    if found is None and hurried and len(word) >= 3:
        found = next(((rank, "") for full, (rank, _) in ADJECTIVES.items() if full.startswith(word)), None)
    if found is None or line.text.startswith(".", start.end):
        line.expect(Slot("genesys.level"))
        return None
    line.advance()
    scale = _accept_bracketed_scale(line)
    return TypedLevel(Level(ORDINARY if scale is None else scale, found[0]), found[1], line.since(start))


def read_level(line: Reader, *, hurried: bool = False) -> TypedLevel:
    if level := accept_level(line, hurried=hurried):
        return level
    check_misspelt_level(Name(*line.peek()[1:]))
    return line.fail()


def misspelt_level(word: Name) -> Message | None:
    typed = simple(word.text)
    begun = (full for full in SINGULARS if len(typed) >= 3 and simple(full).startswith(typed))
    guess = max(begun, key=len, default=None) or nearest(word.text, SINGULARS)
    return Message("genesys.notation.unknown_level", typed=word.text, guess=guess) if guess else None


def check_misspelt_level(word: Name) -> None:
    if slip := misspelt_level(word):
        raise Malformed(slip, word.span)


def accept_scale(line: Reader) -> int | None:
    words: list[str] = []
    known, found, end = scale_words(line.contract.get("scales", "")), None, line.position
    while line.peek().kind == "word" and len(words) < WORDS_IN_A_SCALE:
        words.append(line.word())
        line.advance()
        if " ".join(words) in known and not line.text.startswith(".", line.position):
            found, end = known[" ".join(words)], line.position
    line.position = end
    if found is None:
        line.expect(Slot("genesys.scale"))
    return found


def read_scale(line: Reader) -> int:
    scale = accept_scale(line)
    if scale is None and line.peek().kind == "word":
        token = line.peek()
        guess = nearest(token.text, [*PLAIN_NAMES[0], *PLAIN_NAMES[1]])
        raise Malformed("genesys.notation.unknown_scale", token.span, typed=token.text, guess=guess)
    return line.fail() if scale is None else scale


def accept_class(line: Reader) -> int | None:
    return read_scale(line) if line.accept(CLASS) else None


def read_relevance(line: Reader, least: int = 1) -> int:
    closing = {"|": "|", "(": ")"}.get(line.peek().text) if line.peek().kind == "mark" else None
    if closing:
        line.advance()
    relevance = line.number(least, MOST_RELEVANCE, "genesys.relevance")
    if closing:
        line.require_mark(closing)
    return relevance


def read_mention(line: Reader) -> Mention:
    ref = line.ref(DESCRIPTOR)
    return Mention(ref, read_level(line, hurried=True) if line.accept_mark("=") else None)


def read_level_or_mention(line: Reader, *, hurried: bool = False) -> Level | Mention:
    typed = accept_level(line, hurried=hurried)
    return typed.level if typed else read_mention(line)


def accept_difficulty(line: Reader) -> Level | Mention | None:
    if line.accept(VS):
        return read_level_or_mention(line, hurried=True)
    typed = accept_level(line, hurried=True)
    return typed and typed.level


def fail_for_difficulty(line: Reader) -> NoReturn:
    """Since `vs` may be dropped, the word in the way may be a misspelt level."""
    if line.at_end:
        line.expected = [VS, Slot("genesys.level")]
    elif not any(nearest(line.word(), sorted(k.spellings)) for k in line.expected if isinstance(k, Keyword)):
        check_misspelt_level(word := Name(*line.peek()[1:]))
        following = token_at(line.text, word.span.end)
        clauses = (it for it in line.expected if isinstance(it, Keyword) and it is not VS)
        is_a_clause = any(simple(following.text) in clause.spellings for clause in clauses)
        is_dice = set(following.text) <= set("+-0")
        if word.text.isalpha() and (following.kind == "end" or is_a_clause or is_dice):
            raise Malformed("genesys.notation.no_difficulty", word.span, typed=word.text, ladder=LADDER)
    line.fail()


def read_track(line: Reader, *, always_an_owner: bool = False) -> TrackMention:
    first_owner = None if always_an_owner else line.subject
    if first_owner:
        line.expect(Slot("genesys.track", first_owner))
    return TrackMention(line.owner_or_ref("genesys.track"), first_owner)


def suspect_level(line: Reader, word: Name) -> None:
    """Finds the fault in a list's item, if it is the word that stands where a level should."""
    if Slot("genesys.level") in line.expected:
        check_misspelt_level(word)
        if word.text.isalpha() and at_item_end(line):
            raise Malformed("genesys.notation.ends_in_no_level", word.span, typed=word.text, ladder=LADDER)


def _accept_bracketed_scale(line: Reader) -> int | None:
    if line.peek()[:2] != ("mark", "("):
        return read_scale(line) if line.word() in SCALE.spellings and line.advance() else accept_scale(line)
    line.advance()
    line.accept(SCALE)
    scale = read_scale(line)
    line.accept(SCALE)
    line.require_mark(")")
    return scale


_DAY = 24 * 60
WEEK = 7 * _DAY
_UNITS = {
    Keyword("years", "anos", "year", "ano"): 365 * _DAY,
    Keyword("months", "meses", "month", "mês"): 30 * _DAY,
    Keyword("weeks", "semanas", "week", "semana"): WEEK,
    Keyword("days", "dias", "day", "dia"): _DAY,
    Keyword("hours", "horas", "hour", "hora", "h"): 60,
    Keyword("minutes", "minutos", "minute", "minuto", "min"): 1,
}


class Duration(NamedTuple):
    minutes: int

    def spoken(self, voice: Voice, style: str) -> str:
        unit, length = next((unit, length) for unit, length in _UNITS.items() if self.minutes % length == 0)
        return voice.say(f"genesys.event.duration.{unit.english}", count=self.minutes // length)


def read_duration(line: Reader) -> int:
    return line.number(least=1) * _UNITS[line.require(*_UNITS)]


class HarmClause(NamedTuple):
    target: Ref
    levels: int
    text: Name | None = None

    @classmethod
    def read(cls, line: Reader) -> "HarmClause":
        start = line.position
        line.expect(Slot("phrase"))
        if line.peek().kind == "quoted":
            text = line.name("phrase")
            if not line.text.startswith(".", line.position) and line.word()[:1] not in ("+", "-"):
                levels = read_relevance(line)
                line.require(ON)
                return cls(cls._read_target(line), levels, text)
            line.position = start
        target, span = cls._read_target(line), line.peek().span
        shift = line.number() if line.word().isdecimal() else line.shift()
        if shift >= 0 and line.accept(ON):
            raise Malformed(
                "genesys.notation.harm_in_quotes",
                target.span,
                text=target.name.text,
                expected=[Slot("phrase")],
            )
        if shift >= 0:
            raise Malformed("genesys.notation.harm_lowers", span, shift=-(shift or 1))
        return cls(target, -shift)

    @staticmethod
    def _read_target(line: Reader) -> Ref:
        ref = line.ref(DESCRIPTOR)
        while not at_item_end(line) and line.peek().kind == "word" and line.word()[:1] not in "+-0123456789":
            if line.word() in AND.spellings and token_at(line.text, line.peek().span.end).kind == "quoted":
                break  # The next harm, and not a name such as Força e Fé.
            ref = ref._replace(name=line.lengthened(ref.name))
        return ref
