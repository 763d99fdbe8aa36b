"""A game of LudoSystem at one moment: its sheets, the challenges, and the combat under way."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from genesys_journal.core import MESA, Frozen, Handle, Owner, Part, is_secret, simple
from genesys_journal.core.indexed import IndexedDict
from genesys_journal.games import Turn
from genesys_journal.games.sheetkit import SheetState
from . import sheet

Outcome = Literal["decisive", "success", "tie", "failure", "grave"]
Stage = Literal["grapple", "defence", "damage", "absorption"]
ChallengeKind = Literal["prolonged", "complex", "mystery"]


class Challenge(Frozen):
    kind: ChallengeKind
    needed: int
    difficulties: tuple[int, ...]
    done: tuple[int, ...]

    @property
    def is_complete(self) -> bool:
        return 0 < self.needed <= len(self.done)


class Challenges(IndexedDict[Challenge]):
    def labels(self, key: str, thing: Challenge) -> set[str]:
        if thing.is_complete:
            return set()
        return {"open", "lapses"} if thing.kind == "complex" and thing.done else {"open"}


class Blow(Frozen):
    """An attack that waits for its defence, its damage or its absorption."""

    entry: str
    kind: str
    attacker: Handle
    target: Handle
    total: int
    weapon: Part | None
    vehicle: Handle | None
    successes: int
    awaits: Stage
    damage: int = 0


class Grapple(Frozen):
    needed: int
    wins: int
    losses: int


@dataclass
class LudoState(SheetState):
    game_name = "ludosystem"
    currencies = (sheet.PL,)
    sections = sheet.SECTIONS
    by_owner = ("conditions", "challenges", "initiative")

    conditions: sheet.Conditions = field(default_factory=sheet.Conditions)
    challenges: Challenges = field(default_factory=Challenges)
    is_in_combat: bool = False
    turn: int = 1
    initiative: dict[str, int] = field(default_factory=dict)
    spent: dict[str, int] = field(default_factory=dict)
    """The halves of this turn that each has used."""
    acting: str = ""
    named: str = ""
    narrador_may_act: bool = False
    last_attack: tuple[str, ...] = ()
    """The ids of its attacker and its target, while it may be countered."""
    blows: dict[str, Blow] = field(default_factory=dict)
    grapples: dict[str, Grapple] = field(default_factory=dict)

    def condition(self, owner: str) -> sheet.Condition:
        return self.conditions.get(owner) or sheet.Condition()

    def change_condition(self, owner: Handle, **changes: Any) -> None:
        self.conditions[owner.id] = replace(self.condition(owner.id), **changes)

    def set_terms(self, part: Part, terms: sheet.Terms) -> None:
        self.change_condition(part.owner, terms=self.condition(part.owner.id).terms | {part.id: terms})

    def traits(self, owner: str, *kinds: str) -> list[sheet.Trait]:
        if not (holder := self.owners.get(owner)):
            return []
        stats = (stat for stat in self.stats(holder.handle) if stat.section in kinds)
        return [self.trait(self.part(holder, stat)) for stat in stats]

    def trait(self, part: Part) -> sheet.Trait:
        stat = self.stat(part.owner, part)
        assert stat
        terms = self.condition(part.owner.id).terms.get(stat.id, sheet.Terms())
        return sheet.Trait(**vars(stat), die=stat.number or terms.die, terms=terms, part=part)

    def best(self, owner: str, choice: sheet.Choice) -> sheet.Trait | None:
        stats = (stat for wanted in choice if (stat := self.stat(Handle(owner, ""), wanted)))
        stat = max(stats, key=lambda stat: stat.number, default=None)
        return self.trait(self.part(self.owners[owner], stat)) if stat else None

    def gauge_source(self, owner: str, gauge: sheet.Gauge) -> sheet.Trait | None:
        """A public die comes before a secret one, so that the Mesa reads what the players do."""
        holder, names = self.owners.get(owner), {it for word in sheet.GAUGES[gauge] for it in word.spellings}
        stats = self.stats(holder.handle, sheet.ATTRIBUTES) if holder else []
        dice = [self.trait(self.part(self.owners[owner], it)) for it in stats if simple(it.name) in names]
        return max(dice, key=lambda trait: (not is_secret(trait.id), trait.die), default=None)

    def gauge(self, owner: str, gauge: sheet.Gauge) -> tuple[int, int] | None:
        """What is left and the most, if the sheet has the die that gives them."""
        source = self.gauge_source(owner, gauge)
        condition = self.condition(owner)
        if not source:
            return None
        lost = condition.lost_in_secret if source.is_veiled else condition.lost
        most = sheet.BASE_POINTS + source.die
        return max(most - lost.get(gauge, 0), 0), most

    def load(self, owner: str, *, with_secrets: bool = True) -> tuple[int, int] | None:
        """The spaces taken, and those there are."""
        vigour = self.best(owner, (sheet.VIGOUR,))
        if not vigour or (is_secret(vigour.id) and not with_secrets):
            return None
        items = [item.terms for item in self.traits(owner, "item") if with_secrets or not is_secret(item.id)]
        return sum(item.spaces for item in items), vigour.die + sum(item.holds for item in items)

    def player_of(self, owner: Handle) -> Handle | None:
        return super().controller(owner)

    def controller(self, owner: Handle) -> Handle | None:
        return None if self.condition(owner.id).is_possessed else self.player_of(owner)

    def grapple(self, attacker: str, target: str) -> Grapple | None:
        return self.grapples.get(f"{attacker}/{target}")

    @property
    def has_narrative_turns(self) -> bool:
        return self.contract.get("narrative-turn") == "yes"

    @property
    def order(self) -> list[str]:
        """Those who tie stay in the order in which they rolled."""
        return sorted(self.initiative, key=lambda owner: -self.initiative[owner])

    @property
    def due(self) -> str:
        """The id of whoever is next to start acting, if that is known."""
        if self.has_narrative_turns and (self.named or self.spent):
            return self.named
        waiting = (owner for owner in self.order if owner not in self.spent and not is_secret(owner))
        return next((owner for owner in waiting if self.condition(owner).fate in ("standing", "brink")), "")

    def join_combat(self, who: Handle, initiative: int) -> None:
        self.initiative[who.id] = initiative
        self.is_in_combat |= not is_secret(who.id)

    def begin_turn(self, number: int) -> None:
        self.turn = number
        self.spent = {}
        self.grapples = {}
        self.last_attack = ()
        self.acting = ""
        self.named = ""
        self.narrador_may_act = False
        if self.has_narrative_turns:
            self.initiative = {}
        for key in self.challenges.keys_labelled("lapses"):
            self.challenges[key] = replace(self.challenges[key], done=())

    def end_combat(self) -> None:
        self.begin_turn(1)
        self.is_in_combat = False
        self.initiative = {}
        self.blows = {}

    def end_scene(self) -> None:
        super().end_scene()
        self.end_combat()

    def merge_revealed(self, public: Owner, secret: Owner | None) -> None:
        """What a secret owner has lost stays the Mesa's to know until the die behind it is revealed."""
        if secret:
            was = self.condition(secret.id)
            terms = self.condition(public.id).terms
            self.change_condition(public.handle, terms=was.terms | terms, lost_in_secret=was.lost)
            if was.held_by and self.condition(public.id).held_by == MESA:
                self.change_condition(public.handle, held_in_secret_by=was.held_by.id)
            self._pass_holds(secret.handle, public.handle)
        super().merge_revealed(public, secret)

    def forget(self, owner: Handle) -> None:
        super().forget(owner)
        self._pass_holds(owner, None)
        self.named = "" if self.named == owner.id else self.named
        self.blows = {key: b for key, b in self.blows.items() if owner not in (b.attacker, b.target)}

    def _pass_holds(self, holder: Handle, successor: Handle | None) -> None:
        """Whoever it holds passes to the successor, or goes free."""
        for held in self.conditions.keys_labelled("held"):
            if self.condition(held).held_by == holder:
                self.conditions[held] = replace(self.condition(held), held_by=successor)


LudoTurn = Turn[LudoState]
