"""LudoSystem on a page: what waits for whom, what a tap on a sheet may mean, and how a fight stands."""

from collections.abc import Iterator

from genesys_journal.core import Handle, Message, Owner, Part
from genesys_journal.games import Command, Fight, Offer, PendingAttack, Recent, Tapped, Taps, sheetkit
from genesys_journal.notation.tokens import quote, reference
from .attacks import Attack, Damage
from .declaring import FEAT, ITEM
from .defences import Defend, Take
from .health import DeathTest, Heal, Hurt
from .initiative import Act, Initiative, Move
from .sheet import ASPECTS, ATTRIBUTE_WORDS, ATTRIBUTES, SKILLS
from .state import LudoState
from .testing import Answer, Oppose, Test, Use

_ANSWERS: dict[str, tuple[type[Command], ...]] = {"defence": (Defend, Damage), "damage": (Damage,)}
_OF_A_CHARACTER = ",".join(word.english for word in ATTRIBUTE_WORDS[:6])


def fight(state: LudoState) -> Fight:
    def is_out(owner: Handle) -> bool:
        return state.condition(owner.id).fate in ("slain", "dead", "wrecked")

    attacks = [
        PendingAttack(it.entry, it.attacker, it.target, Message("ludosystem.form.force", blow=it))
        for it in state.blows.values()
    ]
    due = state.owners[state.due].handle if state.due else None
    return Fight([state.owners[key].handle for key in state.order], due, attacks, is_out=is_out)


def offers(state: LudoState, recent: Recent) -> Iterator[Offer]:
    for attack in fight(state).attacks:
        for it in _ANSWERS.get(state.blows[attack.entry].awaits, (Defend, Take)):
            who = attack.attacker if it is Damage else attack.target
            answers, players = {"who": quote(state.name_of(who))}, [state.controller(who)]
            yield Offer(it.verb, answers, None, players, attack.entry, attack.lead, it is Take, urgent=True)
    for owner in (state.owners[key] for key in state.conditions.keys_labelled("dying")):
        lead = Message("ludosystem.notice.awaits.death_test", owner=owner.handle)
        players = [state.controller(owner.handle)]
        yield Offer(DeathTest.verb, {"who": quote(owner.name)}, None, players, lead=lead, urgent=True)


def from_sheet(state: LudoState, owner: Owner, part: Part | None) -> Tapped:
    if part is None:
        return [it.verb for it in (Attack, Test, Initiative, Act, Move, Hurt, Heal)], {}
    name, kind = quote(part.name), state.trait(part).kind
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
        f"attribute <=name> : (<attribute:@{ATTRIBUTES.slot}={_OF_A_CHARACTER}> <die:@die>),…",
        SKILLS,
        ASPECTS,
        f"[item <=name> : {ITEM}]",
        f"[~feat <=name> : {FEAT}]",
    ),
)
