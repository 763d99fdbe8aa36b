"""A form as it stands with some answers: its fields, and the lines that it would record."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from genesys_journal.core import Frozen, JournalError, Keyword, Message, Voice, simple
from genesys_journal.core.names import is_secret
from genesys_journal.games import SHEET, Command, EntryCommand, phrase
from genesys_journal.games.common import Expect
from genesys_journal.games.common.disputes import Settle
from genesys_journal.journal.recording.grammar import After, Amend, Reveal, Undo, verbs_of
from genesys_journal.notation.tokens import PUBLIC, ROLLED, RULING, SECRET, tidy
from .amending import Answering
from .filling import Answers, Field, Filling, with_defaults
from .narrowing import Narrowing
from .options import Option, Sitter, Stage, label_of
from .template import template_of

LINE = "line"
"""The form of an amendment that no other form could hold: the line itself."""
_THE_MESAS = ("amends", "after", "settles", "ruling", "public")
_NOTATION = re.compile(
    r"`|“[a-zà-ú-]|: [a-z]+ |\b[A-Z]{3,}(?<!PCN)\b|\bN\b"
    r"|[Ff]ree text|[Tt]exto livre|\w\.\w|[Ww]rite|[Ee]screva"
)
PROGRAMS_DICE = re.compile(rf" (?:{'|'.join(ROLLED.spellings)})(?: (?!-- )[-+0-9]+)+")

Verb = type[Command] | None
"""None is a whole sheet."""


class Form(Frozen):
    name: str
    """Its verb in English, or `SHEET`."""
    answers: Answers
    title: object = ""
    meaning: "InPlainWords | None" = None
    fields: Sequence[Field] = ()
    lines: Sequence[str] = ()
    """Empty until it lacks nothing."""
    shown: Sequence[str] = ()
    """With a gap for each thing that it lacks."""
    lack: Message | None = None
    secrets: Sequence[Option] = ()
    has_more: bool = False


class InPlainWords(NamedTuple):
    """A refusal or a verb's help, without the sentences that are about the notation."""

    message: Message

    def spoken(self, voice: Voice, style: str) -> str:
        first, *others = re.split(r"(?<=[.?]) (?=[A-ZÀ-Ú“])", voice.text(self.message))
        return " ".join((first, *(it for it in others if not _NOTATION.search(it))))


def form_of(sitter: Sitter, name: str, answers: Answers, *, is_final: bool = False) -> Form:
    """If it is final, an answer that is no longer an option is refused. Until then it is asked again."""
    if name == Amend.verb.english and answers.get("entry"):
        return _amendment(sitter, answers["entry"])
    if name == After.verb.english and answers.get("entry"):  # The menu is next, for what happened there.
        return Form(name, {"after": answers["entry"], "settles": answers.get("settles", "")})
    if name in (SECRET.english, RULING.english, PUBLIC.english):
        return Form(name, {**answers, name: "yes"})
    answers = {key: it for key, it in answers.items() if not (sitter.player and key in _THE_MESAS)}
    if amends := answers.get("amends"):
        sitter = replace(sitter, rehearsal=sitter.rehearsal.before(amends))
    elif after := answers.get("after"):
        sitter = replace(sitter, rehearsal=sitter.rehearsal.following(after))
    stage = Stage(sitter, answers.values())
    if name == LINE and amends:
        field = Field(LINE, Message("form.line"), "text", answers.get(LINE, ""), is_required=True)
        lines = [f"{Amend.verb.in_language(sitter.language)} {amends} {field.answer}"]
        return Form(name, answers, Message("form.verb-amend"), None, [field], lines, lines)
    verb = next((it for it in verbs_of(stage.game) if it.verb.english == name), None)
    if verb is None and name != SHEET:
        raise JournalError("web.refused.gone")
    template = template_of(stage.game, name)
    answers = with_defaults(template, stage, answers)
    prefixes = partial(_prefixes, sitter, verb, answers)
    can_be_tried = verb not in (None, Undo, Amend, After, Reveal, Expect)
    narrowing = Narrowing(template, stage, answers, prefixes, is_final)
    filling = Filling(template, stage, answers, narrowing if can_be_tried else None)
    if filling.lost and is_final:
        raise JournalError("web.refused.choice", field=filling.lost[0].label)
    if filling.lost:
        return form_of(sitter, name, answers | {it.name: "" for it in filling.lost})
    wanting = [it for it in filling.fields if it.may_be_needed and it.options and not it.answer]
    if wanting and not filling.missing and narrowing.refuses(filling):
        if wanting[0].is_closed:
            return form_of(sitter, name, answers | {"open": wanting[0].name})
        filling.missing.append(wanting[0]._replace(is_required=True))
        filling.fields[filling.fields.index(wanting[0])] = filling.missing[0]
    words = [word.in_language(sitter.language) for word in prefixes(filling)]
    start = int(PUBLIC in prefixes(filling))  # Only `public` goes before the words that name an entry.
    words[start:start] = _in_the_past(sitter, answers)
    lines, shown = ([" ".join((*words, it)) for it in made if it] for made in (filling.lines, filling.shown))
    return Form(
        name,
        answers | filling.answers,
        label_of(stage.state, f"verb-{name}") or (verb and verb.verb),
        InPlainWords(verb.help(stage.game, "meaning")) if verb else None,
        [*filling.fields, *_flags(sitter, verb, answers, filling)],
        () if filling.missing else lines,
        shown,
        _lack(filling, narrowing) if filling.missing else None,
        filling.secrets,
        has_more=not sitter.player or "[~" in (verb.asks if verb else stage.game.taps.sheet),
    )


def _in_the_past(sitter: Sitter, answers: Answers) -> list[str]:
    """The words that make a line an amendment, a late line, or the late line that settles a dispute."""
    words: list[str] = []
    for key, verb in (("settles", Settle), ("amends", Amend), ("after", After)):
        entry = answers.get(key, "")
        if re.fullmatch("s?[0-9]+", entry) and (verb is not Settle or answers.get("after")):
            words += [verb.verb.in_language(sitter.language), entry]
            if verb is Settle and (decision := " ".join(tidy(answers.get("decision", "")).split())):
                words.append(phrase(decision))
    return words


def _may_be_secret(sitter: Sitter, verb: Verb) -> bool:
    if sitter.player:
        return verb is not None and verb.may_be_whispered
    return not (verb and issubclass(verb, EntryCommand | Reveal | Expect))


def _prefixes(sitter: Sitter, verb: Verb, answers: Answers, filling: Filling) -> list[Keyword]:
    """A line that names a secret is one, so no slip can show it."""
    asked = [word for word in (PUBLIC, RULING) if answers.get(word.english)]
    if _may_be_secret(sitter, verb) and (filling.secrets or answers.get("secret")):
        return [*(word for word in asked if word is not PUBLIC), SECRET]
    return asked


def _flags(sitter: Sitter, verb: Verb, answers: Answers, filling: Filling) -> list[Field]:
    label = Message("form.for_the_mesa_alone" if sitter.player else "form.secret")
    answer = "yes" if filling.secrets else answers.get("secret", "")
    secret = Field("secret", label, "flag", answer, is_required=bool(filling.secrets))
    flags = [secret] if _may_be_secret(sitter, verb) else []
    if answers.get("settles") and answers.get("after"):
        flags = [Field("decision", Message("form.decision"), "text", answers.get("decision", ""))]
    for name in () if sitter.player else ("ruling", "public"):
        if answers.get(name) or (answers.get("more") and name == "ruling"):
            flags.append(Field(name, Message(f"form.{name}"), "flag", answers.get(name, ""), is_tucked=True))
    return flags


def _lack(filling: Filling, narrowing: Narrowing) -> Message:
    field = filling.missing[0]
    if field.is_typed or field.options:
        before = filling.fields[: filling.fields.index(field)] if field.column > 1 else []
        row = next((it.answer for it in reversed(before) if it.column == 1), "")
        return Message("form.to_type" if field.is_typed else "form.to_choose", field=field.label, row=row)
    if refusal := narrowing.refusals.get(field.name):
        return Message("form.not_now", why=InPlainWords(refusal.message))
    return Message("form.no_option", field=field.label)


def _amendment(sitter: Sitter, entry: str) -> Form:
    """The form of the entry's own verb, filled in as the entry has it."""
    line = PROGRAMS_DICE.sub("", sitter.rehearsal.canonical(entry))
    if not line:
        raise JournalError("refusal.not_in_story", entry=entry)
    then, answers, words = sitter.rehearsal.before(entry), {"amends": entry}, line.split(" ")
    while prefix := next((it for it in (SECRET, RULING) if simple(words[0]) in it.spellings), None):
        answers[prefix.english] = "yes"
        del words[0]
    stage = Stage(Sitter(then, sitter.language))
    for verb in (it for it in verbs_of(stage.game) if simple(words[0]) in it.verb.spellings):
        template = template_of(stage.game, verb.verb.english)
        blank = dict.fromkeys(with_defaults(template, stage, {}), "")
        found = blank | Answering(template, stage, " ".join(words)).answers | answers
        try:
            form = form_of(sitter, verb.verb.english, found, is_final=True)
            again = form.lines[0].split(" ", 2)[2] if form.lines else ""
            if then.events(again) == then.events(line):
                return form
        except JournalError:
            break
    return form_of(sitter, LINE, {"amends": entry, LINE: line if not is_secret(entry) else " ".join(words)})
