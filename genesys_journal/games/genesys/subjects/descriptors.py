"""The verbs that fill in sheets, count on them and moderate them."""

from genesys_journal.core import Keyword, Malformed, Name, Owner, Part, Refused, limits, nearest
from genesys_journal.games import Command
from genesys_journal.games.common import PartEvent, accept_keeper, enter
from genesys_journal.notation import AS, Reader, Ref, read_copies, read_item
from ..model import ATTRIBUTES, GenesysState
from ..model.sheet import LadderKind
from ..rules import DESCRIPTOR, GenesysTurn, LevelDeclared, declare_level, lookup, read_level, read_relevance
from ..rules.clauses import LEVEL, LEVELS, TypedLevel, accept_class, accept_level, suspect_level
from ..rules.declaring import CounterDeclared, MirrorDeclared, PredicateDeclared, follows_others, place_for

NATURES = (
    Keyword("relational", "relacional"),
    Keyword("conceptual", "conceitual"),
    Keyword("journey", "jornada"),
    Keyword("historical", "histórico", "histórica"),
)

Levels = list[tuple[Name, TypedLevel]]


SKILLS = f"(<skill:name|@new_name> {LEVEL} [~class <class:@scale>]),…"
PREDICATE = "<predicate:phrase> <relevance:1..5> [<nature:word>]"


def read_levels(line: Reader, kind: str = "new_name") -> Levels:
    return line.listed(lambda: read_item(line, kind, lambda: accept_level(line), line.subject, suspect_level))


def declare_levels(turn: GenesysTurn, owner: Owner, levels: Levels, kind: LadderKind, **facts: str) -> None:
    for name, typed in levels:
        declare_level(turn, owner, name, typed, kind, **facts)


def read_predicate(line: Reader) -> tuple[Name, int, str]:
    text, relevance = read_phrase(line), read_relevance(line)
    nature = line.accept(*NATURES)
    return text, relevance, nature.english if nature else ""


def read_phrase(line: Reader) -> Name:
    phrase = line.phrase()
    if len(phrase.text) > limits.NAME_CHARACTERS:
        raise Malformed("notation.name_too_long", phrase.span, limit=limits.NAME_CHARACTERS)
    return phrase


class Npc(Command):
    verb = Keyword("npc", "pnj", "pdm")
    asks = f"<name> [<copies>] [: (<descriptor:name|@new_name=$vitality> {LEVEL}),…] [-- <concept:text>]"

    def __init__(self, line: Reader) -> None:
        self.names = read_copies(line)
        self.levels = read_levels(line) if line.accept_mark(":") else []
        self.concept = line.free_text()

    def decide(self, turn: GenesysTurn) -> None:
        for name in self.names:
            npc = enter(turn, name, is_character=True, concept=self.concept)
            declare_levels(turn, npc, self.levels, "minutia")


class Element(Command):
    verb = Keyword("element", "elemento")
    asks = f"<name> [of <keeper:character>] [: {LEVELS}] [-- <concept:text>]"

    def __init__(self, line: Reader) -> None:
        self.name = line.name("new_name")
        self.holder = accept_keeper(line, "owner")
        self.levels = read_levels(line) if line.accept_mark(":") else []
        self.concept = line.free_text()

    def decide(self, turn: GenesysTurn) -> None:
        holder = turn.character(self.holder).handle if self.holder else None
        element = enter(turn, self.name, is_character=False, keeper=holder, concept=self.concept)
        declare_levels(turn, element, self.levels, "minutia")


class Quale(Command):
    verb = Keyword("quale", "quale", "qualia")
    asks = f"<who:owner> <attribute:word> : {LEVELS}"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner()
        self.attribute = line.require(*ATTRIBUTES.values()).english.lower()
        line.require_mark(":")
        self.levels = read_levels(line)

    def decide(self, turn: GenesysTurn) -> None:
        declare_levels(turn, turn.character(self.owner), self.levels, "quale", attribute=self.attribute)


def _read_attribute(line: Reader) -> tuple[Name, TypedLevel]:
    attributes = list(ATTRIBUTES.values())
    _, typed, span = line.peek()
    if found := line.accept(*attributes):
        return Name(found.english, span), read_level(line)
    spellings = [spelling for attribute in attributes for spelling in attribute.spellings]
    if line.word() and not nearest(line.word(), spellings):
        raise Malformed("genesys.notation.not_an_attribute", span, typed=typed, attributes=attributes)
    return line.fail()


class Attribute(Command):
    verb = Keyword("attribute", "atributo", "attributes", "atributos")
    asks = f"<who:owner> : (<attribute:word> {LEVEL}),…"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner_and_colon()
        self.levels = line.listed(lambda: _read_attribute(line))

    def decide(self, turn: GenesysTurn) -> None:
        declare_levels(turn, turn.character(self.owner), self.levels, "attribute")


class Minutia(Command):
    verb = Keyword("minutia", "minúcia", "minutiae", "minúcias")
    asks = f"<who:owner> : {LEVELS}"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner_and_colon()
        self.levels = read_levels(line)

    def decide(self, turn: GenesysTurn) -> None:
        declare_levels(turn, turn.owner(self.owner), self.levels, "minutia")


class Skill(Command):
    verb = Keyword("skill", "habilidade", "skills", "habilidades")
    asks = f"<who:owner> : {SKILLS}"

    def __init__(self, line: Reader) -> None:
        def value() -> tuple[TypedLevel, int | None] | None:
            level = accept_level(line)
            return (level, accept_class(line)) if level else None

        self.owner = line.owner_and_colon()
        self.skills = line.listed(lambda: read_item(line, "new_name", value, suspect=suspect_level))

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.owner(self.owner)
        for name, (typed, scale_class) in self.skills:
            declare_level(turn, owner, name, typed, "skill", scale_class=scale_class)


class Predicate(Command):
    verb = Keyword("predicate", "predicado", "predicates", "predicados")
    asks = f"<who:owner> : ({PREDICATE}),…"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner_and_colon()
        self.predicates = line.listed(lambda: read_predicate(line))

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.owner(self.owner)
        for text, relevance, nature in self.predicates:
            part = place_for(turn, owner, text, "predicate")
            turn.emit(PredicateDeclared(part=part, relevance=relevance, nature=nature))


class Mirror(Command):
    verb = Keyword("mirror", "espelho")

    def __init__(self, line: Reader) -> None:
        self.of = line.ref(DESCRIPTOR)
        line.require(AS)
        self.name = line.name("new_name")

    def decide(self, turn: GenesysTurn) -> None:
        original = lookup.ladder(turn, self.of)
        part = place_for(turn, turn.state.owners[original.owner.id], self.name, "minutia")
        if self._rests_on(turn.state, original, part):
            raise Refused("genesys.refusal.mirror_of_itself", self.name.span, part=part)
        turn.emit(MirrorDeclared(part=part, of=original))

    @staticmethod
    def _rests_on(state: GenesysState, part: Part, base: Part) -> bool:
        while part != base and (found := state.descriptor(part)) and found.mirror_of:
            part = found.mirror_of
        is_median = (found := state.descriptor(part)) and found.kind == "attribute"
        return part == base or bool(is_median and any(quale.id == base.id for quale in state.qualia(part)))


class Counted(PartEvent):
    topic = "genesys.counted.v1"
    change: int

    def apply(self, state: GenesysState) -> None:
        state.change(self.part, number=state.descriptor_at(self.part).number + self.change)


class Counter(Command):
    verb = Keyword("counter", "contador", "counters", "contadores")
    asks = "<who:owner> : (<counter:name|@new_name> <number>),…"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner_and_colon()
        self.counters = line.listed(lambda: read_item(line, "new_name", line.accept_number))

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.owner(self.owner)
        for name, count in self.counters:
            part = place_for(turn, owner, name, "counter")
            has_a_count = any(word.rstrip(";").isdecimal() for word in name.text.split()[1:-1])
            if has_a_count and turn.state.descriptor(part) is None:
                turn.notice("genesys.notice.level_inside_name", part=part)
            turn.emit(CounterDeclared(part=part, count=count))


class Count(Command):
    verb = Keyword("count", "contar")
    asks = "<counter:.descriptor> <change>"

    def __init__(self, line: Reader) -> None:
        self.counter = line.ref(DESCRIPTOR)
        self.change = line.shift()

    def decide(self, turn: GenesysTurn) -> None:
        part = lookup.of_kind(turn, self.counter, "counter")
        has = turn.state.descriptor_at(part).number
        if self.change < 0 and has + self.change < 0:
            turn.soft("genesys.refusal.counter_below_zero", part=part, has=has, asked=-self.change)
        turn.emit(Counted(part=part, change=self.change))


class Moderate(Command):
    verb = Keyword("moderate", "moderar")
    asks = f"<who:owner> : (<descriptor:/descriptor> {LEVEL}),…"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner_and_colon()
        self.levels = read_levels(line, DESCRIPTOR)

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.character(self.owner)
        for name, (level, form, _) in self.levels:
            part = lookup.ladder(turn, Ref(self.owner, name))
            old = turn.state.descriptor_at(part)
            if old.level is None:
                raise follows_others(old, part, name.span)
            kept = {name: getattr(old, name) for name in ("kind", "attribute", "scale_class")}
            turn.emit(LevelDeclared(part=part, level=level, form=form, how="moderated", **kept))
        levelled = [d for d in turn.state.descriptors(owner.handle) if d.level]
        changed, most = sum(d.moderated for d in levelled), len(levelled) // 2
        if changed > most:
            key = "genesys.refusal.moderates_too_many"
            turn.soft(key, owner=owner.handle, changed=changed, most=most, total=len(levelled))
