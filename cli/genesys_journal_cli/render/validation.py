"""A checklist for each sheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from genesys_journal import Voice
from genesys_journal.model.events import Json
from genesys_journal_cli.lines import Line, Styled
from genesys_journal_projections.genesys.validation import Budget, Model, Validation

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
