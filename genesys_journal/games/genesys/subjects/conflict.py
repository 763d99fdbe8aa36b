"""A conflict: declared actions, attacks, the two answers to an attack, and plain damage."""

from dataclasses import replace
from functools import partial

from genesys_journal.core import Event, Handle, Keyword, Name, Part, Refused, State
from genesys_journal.games import Command
from genesys_journal.games.common import Told
from genesys_journal.notation import EntryClause, Reader
from genesys_journal.notation.tokens import ON, VS, quote, reference, verbatim
from ..model import Action, Blow, GenesysState, Level, Roll
from ..rules import GenesysTurn, Mention, TrackMention, lookup, read_track, strike
from ..rules.clauses import LEVEL, accept_difficulty, accept_level, fail_for_difficulty, read_level_or_mention
from ..rules.rolls import AttackMade, DefenceMade, answer
from .testing import DICE_AND_INTENT, IN_A_SCALE, Side, make_roll, set_up
from .uses import USES

DAMAGE = Keyword("damage", "dano")
DIRECT = Keyword("direct", "direto")
BYPASS = Keyword("bypass", "atravessa")
_DEFAULT_DAMAGE = (("dano", "damage"), ("forca", "strength"), ("interagir",))


class AttackTaken(Event):
    topic = "genesys.attack_taken.v1"
    touches = ("attack",)
    attack: str
    owner: Handle

    def apply(self, state: GenesysState) -> None:
        answer(state, self.attack)


class Attack(Command):
    verb = Keyword("attack", "ataque", "a", "atacar")
    asks = (
        f"<tested:.descriptor!> on <victim:.track> vs <difficulty:@level> {IN_A_SCALE} {USES} [damage "
        f"<damage:^@level|.descriptor!?>] [^direct] [^bypass] {DICE_AND_INTENT}"
    )

    def __init__(self, line: Reader) -> None:
        self.side = Side(line)
        self.damage: Level | Mention | None = None
        self.options: list[Keyword] = []
        target: TrackMention | None = None
        bar: Level | Mention | None = None
        while True:
            if target is None and line.accept(ON):
                target = read_track(line, always_an_owner=True)
            elif self.damage is None and line.accept(DAMAGE):
                self.damage = read_level_or_mention(line, hurried=True)
            elif option := line.accept(*(word for word in (DIRECT, BYPASS) if word not in self.options)):
                self.options.append(option)
            elif bar is None and (bar := accept_difficulty(line)):
                continue
            elif not self.side.accept_clause(line):
                break
        if line.at_end and target is None:
            line.expected = [ON]
        self.target, self.bar = target or line.fail(), bar or fail_for_difficulty(line)
        self.intent = line.free_text()

    def decide(self, turn: GenesysTurn) -> None:
        part = self.side.prepare(turn)
        track = lookup.condition_track(turn, self.target)
        roll = set_up(turn, "attack", part, self.bar, self.intent)
        given = self.damage and lookup.damage(turn, self.damage)
        damage, dealt_by = given or self._default_damage(turn.state, part)
        blow = Blow(track, damage, DIRECT in self.options, BYPASS in self.options, dealt_by)
        make_roll(turn, AttackMade, replace(roll, blow=blow), self.side.dice)

    def _default_damage(self, state: GenesysState, tested: Part) -> tuple[Level, Part]:
        attacker = state.owners[state.actor(tested.owner).id]
        held = [o for o in state.owners.kept_by(attacker.id) if not state.sheet(o.handle).defeated_at]
        span = self.side.descriptor.ref.span
        for names in _DEFAULT_DAMAGE:
            owners = (attacker, *(held if names is _DEFAULT_DAMAGE[0] else ()))
            found = [part for owner in owners for part in state.levels_named(owner.handle, names)]
            # Whoever attacks with a weapon's own descriptor has chosen the weapon.
            found = [part for part in found if part.owner == tested.owner != attacker.handle] or found
            if len(found) > 1:
                refs = [reference(part) for part in found]
                raise Refused("genesys.refusal.which_damage", span, owner=attacker.handle, refs=refs)
            if found:
                return state.level(found[0]), found[0]
        raise Refused("genesys.refusal.no_damage", span, owner=attacker.handle)


def _attack_on(turn: GenesysTurn, owner: Handle, name: Name, clause: EntryClause) -> tuple[Roll, Blow]:
    for attack in turn.state.attacks_on(owner):
        if attack.blow and clause.number in (None, attack.entry):
            turn.pin_entry(clause, attack.entry)
            return attack, attack.blow
    raise Refused("genesys.refusal.no_attack", name.span, owner=turn.state.actor(owner))


class Defend(Command):
    verb = Keyword("defend", "defesa", "d", "defender")
    asks = (
        f"<tested:.descriptor!> [~on <attack:entry>] [^vs <difficulty:shift|@level>] {USES} {DICE_AND_INTENT}"
    )

    def __init__(self, line: Reader) -> None:
        self.side = Side(line)
        self.bar: Level | Mention | int | None = None
        self.attack = EntryClause(None, line.here)
        while True:
            if self.attack.number is None and line.accept(ON):
                self.attack = line.entry()
            elif self.bar is None and line.accept(VS):
                shift = line.accept_shift()
                self.bar = read_level_or_mention(line, hurried=True) if shift is None else shift
            elif self.bar is None and (typed := accept_level(line, hurried=True)):
                self.bar = typed.level
            elif not self.side.accept_clause(line):
                break
        self.intent = line.free_text()

    def decide(self, turn: GenesysTurn) -> None:
        part, name = self.side.prepare(turn), self.side.descriptor.ref.owner
        attack, blow = _attack_on(turn, part.owner, name, self.attack)
        bar = self.bar
        if bar is None or isinstance(bar, int):
            bar = attack.effort.attempt.shifted(bar or 0)
        roll = set_up(turn, "defence", part, bar, self.intent)
        make_roll(turn, partial(DefenceMade, attack=attack.entry), replace(roll, blow=blow), self.side.dice)


class Take(Command):
    verb = Keyword("take", "sofrer")
    asks = "<who:owner!> [~on <attack:entry>]"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner()
        self.attack = line.on_entry()

    def decide(self, turn: GenesysTurn) -> None:
        attack, blow = _attack_on(turn, turn.owner(self.owner).handle, self.owner, self.attack)
        turn.emit(AttackTaken(attack=attack.entry, owner=blow.track.owner))
        strike(turn, blow.track, blow.damage, blow.dealt_by, bypass=blow.bypass)


class Damage(Command):
    verb = DAMAGE
    asks = f"(<track:.track>),… {LEVEL} [^bypass]"

    def __init__(self, line: Reader) -> None:
        self.tracks = line.listed(lambda: read_track(line, always_an_owner=True))
        self.level = read_level_or_mention(line)
        self.bypass = bool(line.accept(BYPASS))

    def decide(self, turn: GenesysTurn) -> None:
        tracks = [lookup.condition_track(turn, mention) for mention in self.tracks]
        level, dealt_by = lookup.damage(turn, self.level)
        for track in tracks:
            strike(turn, track, level, dealt_by, bypass=self.bypass)


class ActionDeclared(Told):
    topic = "genesys.action_declared.v1"
    owner: Handle

    def apply(self, state: GenesysState) -> None:
        state.actions[state.slot(self.owner)] = Action(self.owner, self.text)

    def disclosure(self, today: State) -> str:
        return f"declare {quote(today.name_of(self.owner))}: {verbatim(self.text)}"


class ActionsOrdered(Event):
    topic = "genesys.actions_ordered.v1"
    touches = ()
    owners: tuple[Handle, ...]

    def apply(self, state: GenesysState) -> None:
        ordered = {state.slot(o): state.actions.pop(state.slot(o), Action(o, "")) for o in self.owners}
        state.actions = ordered | state.actions


class Declare(Command):
    verb = Keyword("declare", "declarar")
    asks = "<who:character!> : <text>"
    may_be_whispered = True

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner_and_colon()
        self.text = line.rest()

    def decide(self, turn: GenesysTurn) -> None:
        turn.emit(ActionDeclared(owner=turn.owner(self.owner).handle, text=self.text))


class Order(Command):
    verb = Keyword("order", "ordem")
    asks = "(<who:character>),…"

    def __init__(self, line: Reader) -> None:
        self.names = line.listed(line.owner)

    def decide(self, turn: GenesysTurn) -> None:
        owners: list[Handle] = []
        for name in self.names:
            owner = turn.owner(name).handle
            turn.check_named_once(owner, name.span, *owners)
            owners.append(owner)
        turn.emit(ActionsOrdered(owners=tuple(owners)))
