"""A template and some answers make a line, and the fields that ask for the rest.

An answer is never notation: it picks an option, or is typed text that nothing can break out of.
"""

import datetime as dt
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from genesys_journal.core import JournalError, Keyword, Message, limits
from genesys_journal.notation.tokens import tidy
from .options import Option, Stage, found_in, label_of
from .template import PEOPLE, TYPED, Echo, Group, Hole, Item, holes_in, joined

TEXT_CHARACTERS = 500
"""In what a player types."""
GAP = "…"
FEW = 13
"""So many options are shown without being asked for."""
_IN_A_CLAUSE = 9
"""The column of a field that is in a row, but in an optional clause of it."""

Answers = Mapping[str, str]
Row = tuple[int, ...]
"""Which copy it is of each group that repeats."""


class Field(NamedTuple):
    name: str
    label: object
    kind: str
    """One of `TYPED`, `flag`, or the kind of its first option."""
    answer: str = ""
    options: Sequence[Option] = ()
    """For a typed field they are only hints."""
    is_required: bool = False
    is_tucked: bool = False
    is_closed: bool = False
    """It has many options, which are neither tried nor shown until it is opened."""
    may_be_needed: bool = False
    row: int = 0
    """Its row in a list, from 1."""
    column: int = 0
    """Its place in that row, from 1, if the row has several."""

    @property
    def is_typed(self) -> bool:
        return self.kind in TYPED


def key_of(name: str, row: Row) -> str:
    return re.sub(r"(\.1)+$", "", ".".join((name, *map(str, row))))


def with_defaults(template: tuple[Item, ...], stage: Stage, answers: Answers) -> dict[str, str]:
    """A default is for the first rows, with commas between. `$` takes it from the Contrato."""
    known = {f"${key}": value for key, value in stage.state.contract.items()}
    known |= {"$today": f"{dt.date.today()}", "$dice": stage.game.taps.dice}
    defaults = {
        key_of(hole.name, (row,)): known.get(default, "") if default[0] == "$" else default
        for hole in holes_in(template)
        for row, default in enumerate(filter(None, hole.default.split(",")), 1)
    }
    return defaults | dict(answers)


class Filling:
    """Where an answer is missing it writes a stand-in, so that even a form half filled in can be tried."""

    def __init__(
        self,
        template: tuple[Item, ...],
        stage: Stage,
        answers: Answers,
        narrow: "Callable[[Filling, Field], Sequence[Option]] | None" = None,
        attempt: int | None = None,
    ) -> None:
        """`narrow` leaves the legal options. An `attempt` is only for its line, and picks the stand-ins."""
        self._stage, self._sent, self._narrow, self._attempt = stage, answers, narrow, attempt or 0
        self._is_a_trial = attempt is not None
        self.lines, self.shown = [""], [""]
        """With stand-ins, and with gaps."""
        self.fields: list[Field] = []
        self.answers: dict[str, str] = {}
        self.ends: dict[str, int] = {}
        """Where each field's words end in the line."""
        self.missing: list[Field] = []
        self.lost: list[Field] = []
        """Those whose answer is no option."""
        self.secrets: list[Option] = []
        self._words: dict[str, str] = {}
        self._place, self._is_guessing = stage.start, False
        self._walk(template, (), Field("", "", "", is_required=True))

    def _walk(self, items: tuple[Item, ...], row: Row, like: Field) -> None:
        for item in items:
            if isinstance(item, Group):
                self._group(item, row, like)
            elif isinstance(item, Hole) and item.branches:
                self._branch(item, row, like)
            elif isinstance(item, Hole):
                self._fill(item, row, like)
                like = like._replace(column=like.column and like.column + 1)
            elif isinstance(item, Echo):
                self._write(self._words[item.name], is_a_gap=item.name not in self.answers)
            else:
                self._pass(item)
                self._write(item)

    def _group(self, group: Group, outer: Row, like: Field) -> None:
        if group.opening == "[^" and self._stage.player:
            return
        like = like._replace(is_tucked=like.is_tucked or group.opening in ("[~", "[^"))
        first = next(holes_in(group.items), None)
        if first is None:
            self._flag(group, outer, like)
            return
        rows = self._rows_answered(group, outer)
        is_needed = group.opening == "(" or (self._attempt > 1 and "?" in first.marks)
        is_needed |= bool(self._stage.player and "!" in first.marks and first.kinds[0] in PEOPLE)
        if not group.repeats:
            go_on = self._walk if is_needed or rows else self._offer
            go_on(group.items, outer, like._replace(column=like.column and _IN_A_CLAUSE))
            return
        rows = rows or ({1} if is_needed else set())
        for number in range(1, max(rows, default=0) + 1 + (not self.missing or group.is_wide)):
            in_row = like._replace(row=number, column=int(group.is_wide))
            if number in rows and number > min(rows) and group.repeats == ",…":
                self._pass(",")
                self._write(",")
            (self._walk if number in rows else self._offer)(group.items, (*outer, number), in_row)

    def _rows_answered(self, group: Group, outer: Row) -> set[int]:
        """A first row that the Contrato began is none, until somebody touches it."""
        first, *others = holes_in(group.items)
        found = set()
        for key in (key for key, answer in self._sent.items() if answer.strip()):
            if re.fullmatch(rf"{first.name}(\.[1-9][0-9]?)*", key):
                row = (*map(int, key.split(".")[1:]), 1, 1, 1)
                found |= {row[len(outer)]} if row[: len(outer)] == outer else set()
        begun = self._stage.state.contract.get(first.default.removeprefix("$"))
        is_touched = self._sent.get(first.name) != begun or any(self._sent.get(it.name) for it in others)
        return found - {1} if begun and not is_touched else found

    def _offer(self, items: tuple[Item, ...], row: Row, like: Field) -> None:
        """The field that would start a clause, or all those of a list's next row. It writes nothing."""
        place = self._place
        for item in () if self._is_a_trial else items:
            if isinstance(item, Keyword | str):
                self._pass(item)
            elif isinstance(item, Group) and item.opening == "(":
                self._offer(item.items, (*row, 1), like._replace(row=1, column=int(item.is_wide)))
                break
            elif isinstance(item, Hole):
                self._ask(self._field(item, row, like._replace(is_required=False)))
                if like.column in (0, _IN_A_CLAUSE):
                    break
                like = like._replace(column=like.column + 1)
        self._place = place

    def _flag(self, group: Group, row: Row, like: Field) -> None:
        word = next(item for item in reversed(group.items) if isinstance(item, Keyword))
        key, label = key_of(word.english, row), self._label(word.english) or word
        field = Field(key, label, "flag", "yes" if self._sent.get(key) else "", is_tucked=like.is_tucked)
        if self._ask(field).answer:
            self._walk(group.items, row, like)

    def _branch(self, item: Hole, row: Row, like: Field) -> None:
        field = self._ask(self._field(item, row, like))
        was, self._is_guessing = self._is_guessing, self._is_guessing or not field.answer
        self.ends[field.name] = len(self.lines[-1]) + 1
        names = list(item.branches)
        self._walk(item.branches[field.answer or names[self._attempt % len(names)]], row, like)
        self._is_guessing = was

    def _fill(self, hole: Hole, row: Row, like: Field) -> None:
        may_lapse = "?" in hole.marks and hole.kinds == ("shift",)
        field = self._ask(self._field(hole, row, like), may_lapse=may_lapse)
        if field.is_typed:
            word: Keyword | str = _written(field) if field.answer else TYPED[field.kind].sample
            self._place = replace(self._place, names=(*self._place.names, field.answer or GAP))
        elif option := found_in(field.options, field.answer) or self._stand_in(field, may_lapse):
            word, subject = option.word, self._place.subject
            subject = option.owner if not subject or hole.label in ("who", "rival") else subject
            self._place = replace(self._place, names=(*self._place.names, *option.names), subject=subject)
            if option.is_secret and field.answer:
                self.secrets.append(option)
        else:
            word = ""
        self._write(word, is_a_gap=field in self.missing)
        self._words[field.name], self.ends[field.name] = self._spelt(word), len(self.lines[-1])

    def _stand_in(self, field: Field, may_lapse: bool) -> Option | None:
        """Of shifts, the smallest are the likeliest to be allowed."""
        options = sorted(field.options, key=lambda it: {"+1": 0, "-1": 1}.get(it.id, 2))
        if not options or (may_lapse and self._attempt > 2):
            return None
        return options[max(self._attempt - 1, 0) % len(options)]

    def _field(self, hole: Hole, row: Row, like: Field) -> Field:
        kind = hole.kinds[0] if isinstance(hole.kinds[0], str) else "word"
        options = self._options(hole)
        field = like._replace(name=key_of(hole.name, row), label=self._label(hole.label) or hole.label)
        field = field._replace(kind=kind, options=options, may_be_needed="?" in hole.marks)
        sent = self._sent.get(field.name, "")
        if field.is_typed:
            limit = TEXT_CHARACTERS if self._stage.player else limits.LINE_CHARACTERS
            if len(sent) > limit:
                raise JournalError("web.refused.long", field=field.label, limit=limit)
            known = found_in(options, sent) if sent == hole.default else None
            return field._replace(answer=known.id if known else " ".join(tidy(sent).split()))
        if sent and (chosen := found_in(options, sent)):
            return field._replace(answer=chosen.id)
        if sent and not self._awaits_a_choice:
            self.lost.append(field)
        return field

    def _options(self, hole: Hole) -> list[Option]:
        me, state = self._stage.player, self._stage.state
        if hole.branches:
            return [Option(name, label_of(state, name) or it[0], "") for name, it in hole.branches.items()]
        kinds = [it for it in hole.kinds if it not in TYPED or it == "expression"]
        kinds = [it for it in kinds if not (me and it in hole.the_mesas)]
        options = [option for kind in kinds for option in self._stage.options(kind, self._place)]
        if isinstance(hole.kinds[0], Keyword):  # A number is then the exception.
            apart = Message("form.number")
            options = [replace(it, group=apart) if it.id.isdecimal() else it for it in options]
        if hole.label == "victim" and (doer := self._place.subject) and not self._awaits_a_choice:
            options = [it for it in options if it.owner not in (doer, state.character_of(doer.handle))]
        allowed = [me] if "!" in hole.marks else [me, None] if "~" in hole.marks else None
        return [it for it in options if it.player in allowed] if me and allowed else options

    def _ask(self, field: Field, *, may_lapse: bool = False) -> Field:
        """Shows a field, unless it depends on a choice that is still to be made."""
        is_early = self._is_guessing or self._awaits_a_choice
        is_put_away = field.is_tucked and not (field.answer or field.is_required or self._sent.get("more"))
        is_a_choice = not field.is_typed and field.kind != "flag"
        is_due = (field.is_required and not field.answer) or field.name == self._sent.get("open")
        is_next = field.row > 1 and not (field.answer or field.may_be_needed) and field.kind in PEOPLE
        if is_a_choice and len(field.options) > FEW and not (is_due or is_next or field.column):
            field = field._replace(is_closed=True)
        elif is_a_choice and self._narrow and not (is_early or is_put_away):
            field = field._replace(options=self._narrow(self, field))
        if is_a_choice and field.is_required and not field.answer and not is_early:
            if may_lapse and not field.options:
                return field
            if len(field.options) == 1 and not may_lapse:
                field = field._replace(answer=field.options[0].id)
        if field.answer:
            self.answers[field.name] = field.answer
        elif field.is_required:
            self.missing.append(field)
        is_empty = is_a_choice and not (field.options or field.is_required)
        can_wait = is_early and not (field.answer or (field.is_typed and field.is_required))
        if not (is_put_away or is_empty or self._is_guessing or can_wait):
            self.fields.append(field)
        return field

    @property
    def _awaits_a_choice(self) -> bool:
        """Nothing depends on what is typed, or on a row of a list."""
        return any(not (it.is_typed or it.column) for it in self.missing)

    def _label(self, name: str) -> Message | None:
        verb = self._place.verb
        return label_of(self._stage.state, f"{verb.english if verb else ''}-{name}", name)

    def _pass(self, word: Keyword | str) -> None:
        if word == "\n":
            self._place = self._stage.start
        elif self._place.verb is None and isinstance(word, Keyword):
            self._place = replace(self._stage.start, verb=word)
        else:
            self._place = replace(self._place, after=word)

    def _write(self, word: Keyword | str, *, is_a_gap: bool = False) -> None:
        text = self._spelt(word)
        for lines, said in ((self.lines, text), (self.shown, GAP if is_a_gap or self._is_guessing else text)):
            if word == "\n":
                lines += [""] if lines[-1] else []
            elif not (said == GAP and lines[-1].endswith(GAP)):
                lines[-1] = joined(lines[-1], said)

    def _spelt(self, word: Keyword | str) -> str:
        return word if isinstance(word, str) else word.in_language(self._stage.language)


def _written(field: Field) -> str:
    if not re.fullmatch(TYPED[field.kind].shape, field.answer):
        raise JournalError(f"form.takes.{field.kind}", field=field.label)
    return TYPED[field.kind].written(field.answer)
