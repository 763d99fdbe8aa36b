"""Tries a loose line's readings on the game. It takes one only if no other could be meant, and else asks."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from genesys_journal.core import MESA, Choice, Event, Handle, Message, State, simple
from genesys_journal.core.errors import AmbiguousName, LineError, Malformed, Refused, SoftRefusal, UnknownName
from genesys_journal.games.common import Expect, Imported, Note
from genesys_journal.notation import Slot
from genesys_journal.notation.tokens import PUBLIC, RULING, SECRET, token_at
from ..grammar import After, Amend, ParsedLine, Reveal, parse
from ..slips import States
from .draft import ALIKE, RIVAL, UNKNOWN, Draft
from .readings import Readings, readings
from .sentence import Sentence

MOST_WORDS, MOST_CHOICES = 60, 12
_NO_VERB = ("notation.unknown_verb", "notation.speech_without_verb")
_VAGUE = ("notation.missing", "notation.unexpected", "notation.out_of_place", "notation.needs_owner")
Trial = Callable[[ParsedLine], Sequence[Event]]
"""Gives the events that a line would make, with dice that always fall alike, or raises its refusal."""


class Tried(NamedTuple):
    line: str
    events: tuple[Event, ...] = ()
    error: LineError | None = None
    cost: float = 0
    gist: tuple[object, ...] = ()

    @property
    def is_possible(self) -> bool:
        """A line that only wants a `ruling`, or a PCN, may well be the one that was meant."""
        return isinstance(self.error, SoftRefusal | None)

    @property
    def substance(self) -> str:
        return self.line if self.error else repr([(it.topic, it.data) for it in self.events])

    def refusal(self) -> LineError:
        assert self.error
        self.error.span, self.error.read_as = None, self.line
        return self.error


class Listener:
    def __init__(self, error: LineError, states: States, trial: Trial, latest: Callable[[], str]) -> None:
        """`error` is the notation's own. It is raised again, with a question or choices if there are any."""
        self.error, self.states, self.trial, self.latest = error, states, trial, latest
        self._language = states("players").contract.get("language")
        key, guess = error.message.key, error.message.params.get("guess")
        self._is_vague = key in _NO_VERB or (key in _VAGUE and not guess)
        """Otherwise the notation knows what is wrong, such as a misspelt level, and its word stands."""

    def strict(self, text: str) -> str:
        """The line of the notation that a loose one means."""
        if self.error.fixes:
            return self._one_of(_different(list(self._tried(text))))
        if re.search(r"^dice\.|too_|copies", self.error.message.key):  # Past a limit, however it is read.
            raise self.error
        head, body = _split(self._with_a_strict_amend(text))
        is_secret = bool(re.search(rf"(?i)\b(?:{'|'.join(SECRET.spellings)}|s[0-9]+)\b", head))
        sentence = Sentence(body, self.states("mesa" if is_secret else "players"))
        if not sentence.words or sentence.words[0] in Expect.verb.spellings | Imported.verb.spellings:
            raise self.error
        if sentence.words[0] in Reveal.verb.spellings:
            sentence = Sentence(body, self.states("mesa"))
        elif not is_secret and (hushed := sentence.without_hush()):
            return self.strict(f"{head}{SECRET.in_language(self._language)} {hushed}")
        return self._chosen(sentence.with_its_subject_first(), head, is_secret=is_secret)

    def _with_a_strict_amend(self, text: str) -> str:
        """“Fix the last entry: …” and “corrige a 12 para …” are `amend N …`."""
        sentence = Sentence(text, self.states("players"))
        if not (verb := [it for it in sentence.said("amend") if it.start == 0]):
            return text
        idle = sentence.articles | sentence.places("entry")
        at = next((at for at in range(verb[-1].end, len(sentence.words) - 1) if at not in idle), 0)
        is_last = (sentence.words[at],) in sentence.vocabulary.phrases("last")
        if not (is_last or re.fullmatch("#?s?[0-9]+", sentence.words[at])):
            return text
        leads = (idle - sentence.articles) | sentence.pauses | sentence.places("amend_to")
        rest = next((it for it in range(at + 1, len(sentence.words)) if it not in leads), at)
        if is_last and rest == at + 1:  # “The last scene” need not be the last entry.
            return text
        number = self.latest() if is_last else sentence.words[at]
        return f"{Amend.verb.in_language(self._language)} {number} {sentence.rest_from(rest)}"

    def _chosen(self, sentence: Sentence, head: str, *, is_secret: bool) -> str:
        # A text runs to the end, so only the words before it are searched.
        is_short = len(sentence.words) <= MOST_WORDS or ":" in sentence.words[:8]
        found = readings(sentence, head) if is_short else Readings([])
        whole = [it for it in found.whole if not it.gaps]
        lacking = [it for it in found.whole if it.gaps and not it.is_doubtful]
        if self.error.message.key == "notation.missing":  # A line cut short is no other verb that lacks more.
            lacking = [it for it in lacking if it.search.is_terse or len(it.gaps) == 1]
        sure = [it for it in found.sure if found.is_thorough and not self._hides_a_wrong_word(it)]
        tried = sorted((it for draft in sure for it in self._tried_draft(draft)), key=lambda it: it.cost)
        meant = [it for it in tried if not isinstance(it.error, UnknownName | _OtherSubject)]
        if meant and not (lacking and lacking[0].cost + RIVAL < meant[0].cost):
            verbs = {it.search.command for it in sure}
            plainest = self._plainest(meant, [it for it in lacking if it.search.command not in verbs])
            lines = _different(plainest)
            if not is_secret and _names_a_hush(sentence, plainest[0]):
                lines += [f"{SECRET.in_language(self._language)} {line}" for line in lines]
            return self._one_of(lines)
        least_doubtful = min((it.cost for it in whole if it.is_doubtful), default=inf)
        if self._is_vague and lacking and lacking[0].cost < least_doubtful:
            raise self._question([it for it in lacking if it.cost <= lacking[0].cost + ALIKE])

        is_a_new_name = isinstance(self.error, UnknownName)  # Silva, in “character Maria da Silva”.
        unsure = [it for it in whole if it not in sure and (self._is_vague or (is_a_new_name and it.coined))]
        doubtful = [it for draft in unsure for it in self._tried_draft(draft)]
        offered = [it.line for it in doubtful if it.is_possible]
        # The Mesa may take it upon herself, as when a character “defeats” another.
        offered += [it.line for it in tried if isinstance(it.error, _TheMesaActs)]
        if 0 in sentence.articles and sentence.is_prose and not tried:  # That `a` is no attack.
            self.error.message = Message("notation.unknown_verb", found=sentence.typed(0, 2), guess=None)
            self.error.hint = self.error.span = None
        has_no_verb = self.error.message.key in _NO_VERB
        note = f"{head}{Note.verb.in_language(self._language)} {sentence.text}"
        if is_secret and has_no_verb and not (tried or offered) and sentence.is_prose:
            return note
        is_narration = has_no_verb and sentence.is_prose and not sentence.cast
        unknown = [it for it in doubtful if has_no_verb or isinstance(it.error, UnknownName | AmbiguousName)]
        refused = tried if is_narration else tried + unknown
        if refused and not offered and isinstance(self.error, Malformed):
            raise refused[0].refusal()
        if offered and has_no_verb and not any(it.search.verb.is_begun for it in whole):
            raise self._asking(Message("spoken.ask.meant"), _choices(offered))
        if has_no_verb and not offered:
            self._say_what_is_left(sentence, found.closest)
            fewest_words = 2 if sentence.names_at(0) else 3
            if len(sentence.words) >= fewest_words and not self._is_about_a_secret(sentence):
                offered.append(note)
        self.error.choices = _choices(offered)
        raise self.error

    def _hides_a_wrong_word(self, draft: Draft) -> bool:
        """Whether it only gets round one, such as `d7`, by putting it in a new name or a remark."""
        error = self.error
        wants_quotes = error.message.params.get("expected") == [Slot("phrase")]
        if self._is_vague or wants_quotes or not (isinstance(error, Malformed) and error.span):
            return False
        wrong = error.line[error.span.start : error.span.end]
        return any(wrong in name.split() for name in (*draft.coined, draft.remark))

    def _plainest(self, meant: list[Tried], lacking: list[Draft]) -> list[Tried]:
        """With its rivals, among which is a line of the notation that lacks just one thing."""
        least = meant[0].cost
        if not any(it.is_possible for it in meant if it.cost <= least + ALIKE):
            raise meant[0].refusal()
        terse = [it for it in lacking if it.search.is_terse and 0 not in it.sentence.articles]
        rivals = [it for draft in terse if len(draft.gaps) == 1 for it in self._filled(draft)]
        near = [it for it in (*meant, *rivals) if it.cost <= least + RIVAL and it.is_possible]
        best = {it.gist: it.cost for it in reversed(near)}
        return [it for it in near if it.cost == best[it.gist]]

    def _say_what_is_left(self, sentence: Sentence, closest: Draft | None) -> None:
        if closest and closest.search.verb.places:
            left = " ".join(closest.sentence.typed(at, at + 1) for at in closest.left)
            self.error.message = Message("spoken.ask.left_over", verb=closest.search.command.verb, words=left)
            self.error.span = None
        elif subjects := [it for it in sentence.names_at(0) if not it.is_begun]:
            self.error.message = Message("spoken.ask.no_verb", name=sentence.typed(*subjects[-1][:2]))
        elif sentence.is_prose and self.error.message.key == "notation.unknown_verb":
            # A verb that is spelt like its first word was tried, and did not fit.
            self.error.message = Message(self.error.message.key, found=sentence.typed(0, 1), guess=None)

    def _is_about_a_secret(self, sentence: Sentence) -> bool:
        """If it names one, the Mesa is told so, and is not offered a public note."""
        named = (it.thing for it in Sentence(sentence.text, self.states("mesa")).owners if not it.is_begun)
        hidden = [owner.name for owner in named if owner.id not in sentence.state.owners]
        if hidden:
            self.error.mesa_hint = Message("spoken.ask.names_a_secret", names=hidden[:1], secret=SECRET)
        return bool(hidden)

    def _tried(self, line: str) -> Iterator[Tried]:
        """Several, if a rule says what the line lacks."""
        try:
            yield Tried(line, tuple(self.trial(replace(parse(line, self.states("players")), public=True))))
        except LineError as error:
            if not (error.fixes and error.span):
                yield Tried(line, error=error)
                return
            for fix in error.fixes:
                fixed = f"{line[: error.span.end]} {fix}{line[error.span.end :]}"
                yield from (it._replace(gist=(fix, *it.gist)) for it in self._tried(fixed))

    def _tried_draft(self, draft: Draft, choice: str = "") -> Iterator[Tried]:
        """`choice` fills its gap."""
        cost = draft.cost + UNKNOWN * draft.place.is_out_of_habit()
        gist = draft.search.command, frozenset(draft.named), choice
        for it in self._tried(draft.filled(choice) if choice else draft.written):
            error = it.error or _other_subject(it.events, draft) or _not_theirs(it.events, draft)
            yield it._replace(error=error, cost=cost, gist=gist + it.gist)

    def _filled(self, draft: Draft) -> Iterator[Tried]:
        return (it for choice in draft.gaps[0].choices for it in self._tried_draft(draft, choice))

    def _one_of(self, lines: list[str]) -> str:
        if len(set(lines)) == 1:
            return lines[0]
        raise self._asking(Message("spoken.ask.which"), _choices(lines))

    def _question(self, lacking: list[Draft]) -> LineError:
        lacking = [it for it in lacking if self._may_be_filled(it)] or lacking
        draft, offered = lacking[0], _instead(lacking[0])
        gap, shown = draft.gaps[0], draft.filled("…")
        alike = [it for it in lacking if it.cost == draft.cost]
        lines = [it.filled(None) for it in alike]
        # Which line it is comes before what it lacks.
        if len(set(lines)) > 1 and any(it.filled("…") != shown for it in alike):
            return self._asking(Message("spoken.ask.which"), _choices([*offered, *lines]))
        words = gap.choices
        if len(draft.gaps) == 1 and words:
            words = tuple(it for it in words if self._is_possible(draft, it))
            if not (words or offered):
                return next(self._filled(draft))._replace(line=shown).refusal()
        choices = (*_choices(offered), *(Choice(it.strip('"'), draft.filled(it)) for it in words))
        return self._asking(Message("spoken.ask.lacks", line=shown, what=gap.slot), choices[:MOST_CHOICES])

    def _may_be_filled(self, draft: Draft) -> bool:
        choices = draft.gaps[0].choices if len(draft.gaps) == 1 else ()
        return any(self._is_possible(draft, it) for it in choices or [""])

    def _is_possible(self, draft: Draft, choice: str) -> bool:
        return any(it.is_possible for it in self._tried_draft(draft, choice))

    def _asking(self, question: Message, choices: tuple[Choice, ...]) -> LineError:
        self.error.choices = choices
        if self.error.message.key in _NO_VERB or (self._is_vague and choices):
            self.error.message, self.error.span, self.error.hint = question, None, None
        return self.error


class _OtherSubject(Refused):
    """The line's subject is not the one who would act."""


class _TheMesaActs(_OtherSubject):
    """It is the Mesa who would."""


def _other_subject(events: tuple[Event, ...], draft: Draft) -> LineError | None:
    state, owner, doer = draft.search.state, draft.first_owner, draft.doer
    agents = next((event.agents() for event in events if event.agents()), ())
    if doer and doer != MESA and not agents and owner and draft.search.verb.thing.kind == "does":
        character = state.character_of(owner.handle) or owner
        player = state.controller(owner.handle) or MESA
        agents = (player if doer.id in state.players else character.handle,)
    expected = agents or (MESA,)
    if not doer or _acts_as(doer, state).intersection(expected):
        return None
    refusal = _TheMesaActs if expected == (MESA,) else _OtherSubject
    return refusal("spoken.ask.other_subject", subject=doer, expected=expected)


def _not_theirs(events: tuple[Event, ...], draft: Draft) -> LineError | None:
    authors = (draft.place.author_of(entry) for event in events for entry in event.recalls())
    if draft.about and _acts_as(draft.about, draft.search.state).isdisjoint(authors):
        return Refused("spoken.ask.not_theirs", name=draft.about)
    return None


def _acts_as(who: Handle, state: State) -> set[Handle]:
    """A character and their player stand for each other."""
    played = (it.handle for it in state.owners.kept_by(who.id) if it.is_character)
    return {who, state.controller(who) or who, *played}


def _split(text: str) -> tuple[str, str]:
    """The prefixes, such as `secret` or `amend 12`, and the line that they stand before."""
    position = 0
    while (token := token_at(text, position)).kind == "word":
        word, after = simple(token.text), token.span.end
        if word in Amend.verb.spellings | After.verb.spellings:
            if not (number := re.match(r"(?: +d[eao])? +#?s?[0-9]+(?= )", text[after:])):
                break
            after += number.end()
        elif word not in PUBLIC.spellings | SECRET.spellings | RULING.spellings:
            break
        position = after + text.startswith(":", after)
    head = text[:position].replace(":", "").strip()
    return f"{head} " if head else "", text[position:].strip()


def _names_a_hush(sentence: Sentence, tried: Tried) -> bool:
    """Whether it brings in something whose name may rather say that it is secret."""
    hushes = {it.thing[0] for it in sentence.said("secret")}
    new = (it for each in tried.events for it in each.mentions(Handle) if it.id not in sentence.state.owners)
    return any(hushes.intersection(simple(it.name).split()) for it in new)


def _different(tried: list[Tried]) -> list[str]:
    """The lines that are possible, and of those that come to the same only the first."""
    distinct = {it.substance: it.line for it in reversed(tried) if it.is_possible}
    if not distinct:
        raise tried[0].refusal()
    return [it.line for it in tried if it.line in distinct.values()]


def _instead(draft: Draft) -> list[str]:
    """What the game offers for a line that names no descriptor of its first owner."""
    lines = draft.place.instead() if [gap.lead for gap in draft.gaps] == ["."] else ()
    remark = draft.remark or draft.sentence.remark
    return [draft.search.head + line + (f" -- {remark}" if remark else "") for line in lines]


def _choices(lines: Sequence[str]) -> tuple[Choice, ...]:
    return tuple(Choice(line, line) for line in dict.fromkeys(lines))[:MOST_CHOICES]
