"""How a sheet stands against the Contrato and the book's Predicate models. It reports, and never blocks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from genesys_journal import Handle, JournalError, Message, Part, State, Voice
from genesys_journal.core import Json, Keyword, Owner
from genesys_journal.games.common import owners_named
from genesys_journal.games.genesys.model import ORDINARY, GenesysState, ScaleName
from genesys_journal.games.genesys.model.sheet import ATTRIBUTES, Descriptor, points_spent
from genesys_journal_projections.common import Line, Styled

from . import as_genesys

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


_MARKS = {True: Styled("  ✓ ", "good"), False: Styled("  ✗ ", "bad"), None: Styled("  · ", "dim")}


def validation_lines(validations: Sequence[Validation], voice: Voice) -> Iterator[Line]:
    if not validations:
        yield Line(voice.say("genesys.validate.nobody"))
    for index, validation in enumerate(validations):
        if index:
            yield Line()
        yield Line(Styled(voice.text(validation.character), "title"))
        yield from (Line(text, lead=_MARKS[is_met]) for is_met, text in _findings(validation, voice))


def validation_json(validation: Validation, voice: Voice) -> Json:
    model = validation.model
    return {
        "name": voice.text(validation.character),
        "in_order": validation.is_in_order,
        "missing_attributes": [word.english for word in validation.missing],
        "budgets": {
            budget.kind: {
                "spent": budget.spent,
                "budget": budget.points,
                "number": budget.number,
                "number_from": "sheet" if budget.is_the_sheets_number else "contract",
                "met": budget.is_met,
            }
            for budget in validation.budgets
        },
        "quotas": [
            {
                "of": quota.of,
                "scale": Voice().text(quota.scale),
                quota.bound: quota.limit,
                "counted": [voice.text(part) for part in quota.counted],
                "met": quota.is_met,
            }
            for quota in validation.quotas
        ],
        "model": model.name if model and model.fits else None,
        "findings": [text for _, text in _findings(validation, voice)],
    }


def _findings(validation: Validation, voice: Voice) -> Iterator[tuple[bool | None, str]]:
    """Each with whether it is in order, or None if it only informs."""
    key = "genesys.validate.missing" if validation.missing else "genesys.validate.all_attributes"
    yield not validation.missing, voice.say(key, missing=validation.missing)
    for budget in validation.budgets:
        yield None if budget.points is None else budget.is_met, _budget(budget, voice)
    for quota in validation.quotas:
        key = f"genesys.validate.quota.{quota.of}_{quota.bound}"
        names, count = quota.counted, len(quota.counted)
        yield quota.is_met, voice.say(key, scale=quota.scale, limit=quota.limit, count=count, names=names)
    yield (validation.model and validation.model.fits) or None, _model(validation.model, voice)
    if validation.untyped:
        yield None, voice.say("genesys.validate.untyped", names=validation.untyped)


def _budget(budget: Budget, voice: Voice) -> str:
    kind = voice.say(f"genesys.validate.{budget.kind}.title")
    if budget.points is None:
        return voice.say("genesys.validate.no_budget", kind=kind, spent=budget.spent)
    return voice.say(
        "genesys.validate.own_budget" if budget.is_the_sheets_number else "genesys.validate.budget",
        kind=kind,
        spent=budget.spent,
        points=budget.points,
        left=max(budget.points - budget.spent, 0),
        over=max(budget.spent - budget.points, 0),
        rate=budget.rate,
        number=voice.say(f"genesys.validate.{budget.kind}.number", number=budget.number),
    )


def _model(model: Model | None, voice: Voice) -> str:
    if model is None:
        return voice.say("genesys.validate.no_model")
    key = "genesys.validate.fits" if model.fits else "genesys.validate.nearest"
    lacking, surplus = model.told(model.lacking), model.told(model.surplus)
    return voice.say(key, name=model.name, relevance=model.relevance, lacking=lacking, surplus=surplus)
