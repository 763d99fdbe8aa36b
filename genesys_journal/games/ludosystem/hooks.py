"""What the journal asks of the game besides its verbs: advice, completion, `reveal` and the pages' taps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from genesys_journal.core import Event, GameWord, Message, Owner, Refused, Voice
from genesys_journal.core.names import MESA, Handle, Part, exactly, is_secret
from genesys_journal.games import LIKELY, Cell, Command, Suggestion, sheetkit
from genesys_journal.games.offers import Fight, Offer, PendingAttack, Recent, Tapped, Taps
from genesys_journal.games.sheetkit import COUNTERS, DIE_SIZES, Section, SheetSuggestions
from genesys_journal.notation import ON, Slot, quote
from genesys_journal.notation.tokens import reference
from . import sheet
from .attacks import Attack, AttackMade, BlowEvent, Damage, Defend, Take
from .conditions import InitiativeGiven
from .declaring import COST, FEAT, HOLDS, ITEM, RUINED
from .health import DeathTest, FateChanged, Heal, Hurt
from .initiative import Act, Initiative, InitiativeRolled, Move, TurnBegan, TurnPassed
from .state import Blow, LudoState
from .testing import Answer, Oppose, Test, Use


def _answers(blow: Blow) -> tuple[type[Command], ...]:
    if blow.awaits == "defence":
        return Defend, Damage
    return (Damage,) if blow.awaits == "damage" else (Defend, Take)


def _dying(state: LudoState) -> dict[Handle, Message]:
    dying = (state.owners[key].handle for key in state.conditions.keys_labelled("dying"))
    return {owner: Message("ludosystem.notice.awaits.death_test", owner=owner) for owner in dying}


def awaiting(state: LudoState) -> list[Message]:
    waits = [Message(f"ludosystem.notice.awaits.{blow.awaits}", blow=blow) for blow in state.blows.values()]
    return [*waits, *_dying(state).values()]


def turn_order(state: LudoState) -> list[Message]:
    return [
        Message("ludosystem.notice.place", owner=state.owners[owner].handle, total=state.initiative[owner])
        for owner in state.order
    ]


def in_force(state: LudoState, order: Sequence[Message] = ()) -> list[Message]:
    if not state.is_in_combat:
        return []
    return [Message("ludosystem.notice.order", turn=state.turn, order=order, due=fight(state).due)]


def advice(state: LudoState, events: Sequence[Event]) -> list[Message]:
    return list(dict.fromkeys(message for event in events for message in _advice(state, event)))


def _advice(state: LudoState, event: Event) -> Iterator[Message]:
    if isinstance(event, InitiativeRolled | InitiativeGiven | TurnBegan | TurnPassed):
        yield from in_force(state, turn_order(state))
    elif isinstance(event, FateChanged) and event.fate in ("dying", "slain"):
        yield Message(f"ludosystem.notice.next.{event.fate}", name=quote(state.name_of(event.owner)))
    elif isinstance(event, AttackMade | BlowEvent) and (
        blow := state.blows.get(event.attack if isinstance(event, BlowEvent) else state.entry)
    ):
        attacker, target = (quote(state.name_of(who)) for who in (blow.attacker, blow.target))
        yield Message(f"ludosystem.notice.next.{blow.awaits}", attacker=attacker, target=target)


_SECTIONS = {
    "ludosystem.trait": (sheet.ATTRIBUTES, sheet.SKILLS),
    "ludosystem.skill": (sheet.SKILLS,),
    "ludosystem.aid": (sheet.FEATS, sheet.ASPECTS, sheet.ITEMS),
}


class LudoSuggestions(SheetSuggestions[LudoState]):
    answers = (Defend.verb, Take.verb, Damage.verb)

    def words(self, slot: Slot) -> Iterable[Suggestion]:
        if slot.kind in ("ludosystem.die", "ludosystem.added_die"):
            sign = "+" if slot.kind == "ludosystem.added_die" else ""
            return [Suggestion(f"{sign}d{sides}", written=f"{sign}d{sides}") for sides in DIE_SIZES]
        return super().words(slot)

    def sections_for(self, kind: str) -> Iterable[Section]:
        return _SECTIONS.get(kind) or super().sections_for(kind)

    def owner_ranks(self) -> dict[str, int]:
        due = {self.state.due: LIKELY} if self.state.due else {}
        return {} if self.names else due | super().owner_ranks()


def disclose(state: LudoState, owner: Owner, part: Part | None) -> list[str]:
    """A die and the Consequências on it come out together, and an owner with those on all its rolls."""
    lines = []
    traits = [state.trait(part)] if part else []
    harms = [harm for harm in state.traits(owner.id, "consequence") if is_secret(harm.id)]
    if traits and (die := _hindered(state, owner, traits[0])) and is_secret(die.id):
        traits = [die]
    traits += [harm for harm in harms if traits and _hindered(state, owner, harm) == traits[0]]
    if is_secret(owner.id):
        for blow in state.blows.values():
            if owner.handle in (blow.attacker, blow.target):
                raise Refused("reveal.attack_awaits", entry=blow.entry)
        lines = _challenge(state, owner) + _condition(state, owner)
        traits += [harm for harm in harms if not harm.terms.on and harm not in traits]
    return lines + [line for trait in traits for line in _trait(state, owner, trait)]


def _hindered(state: LudoState, owner: Owner, trait: sheet.Trait) -> sheet.Trait | None:
    dice = state.traits(owner.id, "attribute", "skill")
    return exactly(trait.terms.on, dice) if trait.section == "consequence" else None


def _trait(state: LudoState, owner: Owner, trait: sheet.Trait) -> list[str]:
    name = quote(owner.name)
    if trait.section in sheet.WITH_TERMS:
        load = state.load(owner.id) if trait.section == "item" else None
        ruling = "ruling " if load and load[0] > load[1] else ""
        terms = _typed(state, owner, trait, Voice())
        return [f"{ruling}{trait.section} {name}: {quote(trait.name)} {terms}".rstrip()]
    lines = sheetkit.disclose(state, owner, trait.part)
    for gauge in sheet.GAUGES:
        found = state.gauge(owner.id, gauge)
        if found and found[0] < found[1] and state.gauge_source(owner.id, gauge) == trait:
            lines.append(f"hurt {name} {found[1] - found[0]} {gauge}")
    return lines


def _typed(state: LudoState, owner: Owner, trait: sheet.Trait, voice: Voice) -> str:
    terms = trait.terms
    words: list[object]
    if trait.section == "item":
        size = next(size for size, spaces in sheet.SPACES.items() if spaces == terms.spaces)
        words = [terms.die and f"d{terms.die}", size, terms.holds and HOLDS, terms.holds]
        words.append(terms.is_ruined and RUINED)
    else:
        hindered = _hindered(state, owner, trait)
        name = quote(hindered.name if hindered else terms.on)
        on = sheet.OCCASIONS.get(terms.on) if trait.section == "feat" else name
        words = [terms.die and f"+d{terms.die}", terms.amount and f"{terms.amount:+}"]
        words += [terms.on and ON, terms.on and on, terms.cost and COST, terms.cost]
    return " ".join(voice.text(word) for word in words if word)


def _cells(state: LudoState, owner: Owner, voice: Voice) -> Iterator[Cell]:
    for cell in sheetkit.cells(state, owner, voice):
        if cell.part and (trait := state.trait(cell.part)).section in sheet.WITH_TERMS:
            cell = cell._replace(value=_typed(state, owner, trait, voice))
        yield cell


_GAUGES = GameWord("Health", "Saúde"), GameWord("Energy", "Energia")
COLUMNS = replace(sheetkit.columns(sheet.SECTIONS, sheet.SKILLS, COUNTERS), counted=_GAUGES, cells=_cells)


def _challenge(state: LudoState, owner: Owner) -> list[str]:
    if not (challenge := state.challenges.get(owner.id)):
        return []
    words = ["challenge", quote(owner.name), challenge.kind]
    if challenge.kind == "complex":
        words.append(str(challenge.needed))
    if challenge.difficulties:
        words += ["vs", ", ".join(map(str, challenge.difficulties))]
    if done := challenge.done:
        words += ["done", ", ".join(map(str, done)) if challenge.kind == "mystery" else str(len(done))]
    return [" ".join(words)]


def _condition(state: LudoState, owner: Owner) -> list[str]:
    """The public lines that say how a secret owner stands. A holder is named once it is public."""
    name = quote(owner.name)
    condition = state.condition(owner.id)
    said = [mark for mark in condition.marks if mark != "dead"]
    if (holder := condition.held_by) and holder != MESA and not is_secret(holder.id):
        said[said.index("held")] = f"held by {quote(state.name_of(holder))}"
    if owner.id in state.initiative:
        said.append(f"initiative {state.initiative[owner.id]}")
    lines = [f"condition {name}: {', '.join(said)}"] if said else []
    for key in state.conditions.keys_labelled("held"):
        if state.condition(key).held_in_secret_by == owner.id:
            lines.append(f"condition {quote(state.owners[key].name)}: held by {name}")
    if condition.fate == "dead":
        lines.append(f"death {name}")
    return lines


_OF_A_CHARACTER = ",".join(word.english for word in sheet.ATTRIBUTE_WORDS[:6])


def fight(state: LudoState) -> Fight:
    def is_out(owner: Handle) -> bool:
        return state.condition(owner.id).fate in sheet.DEAD

    attacks = [
        PendingAttack(it.entry, it.attacker, it.target, Message("ludosystem.form.force", blow=it))
        for it in state.blows.values()
    ]
    due = state.owners[state.due].handle if state.due else None
    return Fight([state.owners[key].handle for key in state.order], due, attacks, is_out=is_out)


def offers(state: LudoState, recent: Recent) -> Iterator[Offer]:
    for attack in fight(state).attacks:
        for it in _answers(state.blows[attack.entry]):
            who = attack.attacker if it is Damage else attack.target
            yield replace(Offer.to(state, who, it.verb, attack.lead, attack.entry), at_once=it is Take)
    for owner, lead in _dying(state).items():
        yield Offer.to(state, owner, DeathTest.verb, lead)


def from_sheet(state: LudoState, owner: Owner, part: Part | None) -> Tapped:
    if part is None:
        return [it.verb for it in (Attack, Test, Initiative, Act, Move, Hurt, Heal)], {}
    name, kind = quote(part.name), state.trait(part).section
    if kind in ("attribute", "skill"):
        return [Test.verb, Oppose.verb, Attack.verb], {"trait": name}
    if kind in ("feat", "aspect", "item"):
        return [(Attack if kind == "item" else Test).verb, Use.verb], {"aid": name, "used": reference(part)}
    return sheetkit.from_sheet(state, owner, part)


_FOR_PLAYERS = (Test, Attack, Initiative, Defend, Take, Damage, DeathTest, Act, Move, Use, Answer)
TAPS = Taps(
    usual=(Test.verb, Attack.verb, Initiative.verb),
    players=[it.verb for it in _FOR_PLAYERS],
    offers=offers,
    from_sheet=from_sheet,
    fight=fight,
    sheet=sheetkit.builder(
        f"attribute <=name> : (<attribute:@{sheet.ATTRIBUTES.slot}={_OF_A_CHARACTER}> <die:@die>),…",
        sheet.SKILLS,
        sheet.ASPECTS,
        f"[item <=name> : {ITEM}]",
        f"[~feat <=name> : {FEAT}]",
    ),
)
