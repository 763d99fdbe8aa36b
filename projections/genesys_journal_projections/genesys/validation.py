"""How a sheet stands against the Contrato and the book's Predicate models. It reports, and never blocks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from genesys_journal import Handle, JournalError, Message, Part, State
from genesys_journal.games.genesys.model.costs import points_spent
from genesys_journal.games.genesys.model.levels import ScaleName
from genesys_journal.games.genesys.model.scales import ORDINARY
from genesys_journal.games.genesys.model.sheet import ATTRIBUTES, Descriptor
from genesys_journal.games.genesys.model.state import GenesysState
from genesys_journal.model.state import Owner
from genesys_journal.notation.keywords import Keyword
from genesys_journal_projections.genesys.guard import as_genesys
from genesys_journal_projections.sheets import owners_named

Place = tuple[str, int]
"""A Predicate's type and Relevância."""

_SINGLE_TYPES = ("conceptual", "journey", "historical")
_HIGH_RELEVANCES = (3, 4, 5)


@dataclass(frozen=True, slots=True)
class Budget:
    kind: str
    spent: int
    rate: int | None
    """None if the Contrato sets no budget."""
    number: int
    """Of Qualia or of Skills."""
    is_the_sheets_number: bool

    @property
    def points(self) -> int | None:
        return None if self.rate is None else self.rate * self.number

    @property
    def is_met(self) -> bool:
        return self.points is None or self.spent <= self.points


@dataclass(frozen=True, slots=True)
class Quota:
    of: str
    scale: ScaleName
    bound: str
    limit: int
    counted: tuple[Part, ...]

    @property
    def is_met(self) -> bool:
        return len(self.counted) <= self.limit if self.bound == "max" else len(self.counted) >= self.limit


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    relevance: int
    lacking: tuple[Place, ...]
    surplus: tuple[Place, ...]

    @property
    def fits(self) -> bool:
        return not self.lacking and not self.surplus

    @staticmethod
    def told(places: tuple[Place, ...]) -> list[Message]:
        return [
            Message(
                "genesys.validate.place", count=count, type=Message(f"genesys.sheet.nature.{t}"), relevance=r
            )
            for (t, r), count in Counter(places).items()
        ]


@dataclass(frozen=True, slots=True)
class Validation:
    character: Handle
    missing: tuple[Keyword, ...]
    budgets: tuple[Budget, ...]
    quotas: tuple[Quota, ...]
    model: Model | None
    """The nearest, unless no Predicate has a type."""
    untyped: tuple[Part, ...]

    @property
    def is_in_order(self) -> bool:
        """The models are only a suggestion, so they have no say."""
        budgets, quotas = (budget.is_met for budget in self.budgets), (quota.is_met for quota in self.quotas)
        return not self.missing and all(budgets) and all(quotas)


def validate(state: State, name: str | None = None) -> list[Validation]:
    """Of one character, of a player's, or of every player's."""
    game = as_genesys(state, "validate")
    owners = owners_named(game, name) if name else _player_characters(game)
    if element := next((owner for owner in owners if not owner.is_character), None):
        raise JournalError("refusal.not_a_character", owner=element.handle)
    return [_validation(game, owner) for owner in owners]


def _player_characters(state: State) -> list[Owner]:
    return [owner for owner in state.owners.values() if owner.is_character and owner.keeper]


def _validation(state: GenesysState, owner: Owner) -> Validation:
    descriptors = list(state.sheet(owner.handle).descriptors.values())
    present = {d.attribute for d in descriptors if d.kind == "attribute"}
    predicates = [d for d in descriptors if d.kind == "predicate"]
    typed = Counter((d.nature, d.number) for d in predicates if d.nature in (*_SINGLE_TYPES, "relational"))
    others = sum(other.id != owner.id for other in _player_characters(state))
    return Validation(
        owner.handle,
        tuple(word for which, word in ATTRIBUTES.items() if which not in present),
        tuple(_budgets(state, owner, descriptors)),
        tuple(_quotas(state, owner, descriptors)),
        min(_models(typed, others), key=lambda m: len(m.lacking) + len(m.surplus)) if typed else None,
        tuple(state.part(owner, d) for d in predicates if not d.nature),
    )


def _budgets(state: GenesysState, owner: Owner, descriptors: list[Descriptor]) -> Iterator[Budget]:
    # An Attribute has a level of its own only if it has no Qualia, and then it counts as one.
    bought = Counter(d.kind for d in descriptors if d.level and not d.on_the_spot)
    qualia, skills = points_spent(state.sheet(owner.handle))
    for kind, setting, spent, own in (
        ("qualia", "qualia-points", qualia, bought["quale"] + bought["attribute"]),
        ("skills", "skill-points", skills, bought["skill"]),
    ):
        rate, number = state.contract.get(setting), state.contract.get(kind)
        yield Budget(kind, spent, int(rate) if rate else None, int(number or own), number is None)


def _quotas(state: GenesysState, owner: Owner, descriptors: list[Descriptor]) -> Iterator[Quota]:
    for key, limit in state.contract.items():
        if key.startswith("quota "):
            _, of, scale, bound = key.split()
            counted = (state.part(owner, d) for d in descriptors if _standing(d, of) == int(scale))
            yield Quota(of, ScaleName(int(scale)), bound, int(limit), tuple(counted))


def _standing(descriptor: Descriptor, of: str) -> int | None:
    """The Scale or the Class under which a quota counts it. Attributes are exempt, and so are mirrors."""
    if of == "scale":
        return descriptor.level.scale if descriptor.level and descriptor.kind != "attribute" else None
    if descriptor.kind != "skill":
        return None
    return ORDINARY if descriptor.scale_class is None else descriptor.scale_class


def _models(typed: Counter[Place], others: int) -> Iterator[Model]:
    def compared(name: str, high: int, singles: list[int], relational: list[int]) -> Model:
        wanted = Counter(
            [*zip(_SINGLE_TYPES, singles, strict=True), *(("relational", r) for r in relational)]
        )
        return Model(name, high, tuple((wanted - typed).elements()), tuple((typed - wanted).elements()))

    for high in _HIGH_RELEVANCES:
        yield compared("Dedicado", high, [high, 2, 2], [1] * others)
        yield compared("Predestinado", high, [2, high, 2], [1] * others)
        for singles in ([2, 1, 1], [1, 2, 1], [1, 1, 2]):
            yield compared("Celebridade", high, singles, [high, high] + [2] * others)
