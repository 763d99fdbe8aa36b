"""Answers one line after another, and tells what others recorded in between."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby, islice
from typing import NamedTuple, TypeGuard

from genesys_journal import MESA, JournalError, LineError, Message, Receipt, StoreError, Voice
from genesys_journal.core import nearest
from genesys_journal.games.common import posted
from genesys_journal.notation.files import SourceLine
from genesys_journal_projections.common.lines import GUTTER, Line, Styled
from genesys_journal_projections.recap import previously_of
from genesys_journal_projections.recap.markdown import screen_lines
from genesys_journal_projections.telling import tell
from .. import DONE, INTERRUPTED, Invocation, report
from ..app import execute
from ..problems import KEYS
from ..render.telling import entry_lines, receipt_lines
from .views import NOT_HERE, QUIT, view_in, view_words

MOST_NEWS = 20
LINES_RECALLED = 500


class Fault(NamedTuple):
    """A line to be given back, and where its cursor goes."""

    line: str
    cursor: int


class Dialogue:
    def __init__(self, call: Invocation) -> None:
        self.call = call
        self.journal = call.journal(to_write=True)
        self.moment = self.journal.read()
        self.latest: Receipt | None = None
        self.is_over = False
        self.is_replaced = False
        self._told = self.moment.length

    @property
    def voice(self) -> Voice:
        return self.call.voice(self.moment)

    def answer(self, line: SourceLine, pick: Callable[[], str] | None = None) -> Fault | None:
        """Runs a view or records the line, and outlives any error. `pick` waits for a choice's key."""
        whole, before = Fault(line.text, len(line.text)), self._told
        try:
            if view := view_in(line.text, self.moment.state):
                return None if self._show(view) else whole
            self._record(line.text)
        except LineError as error:
            error.source, error.line_number = line.source, line.number
            self._suggest_a_view(error)
            report(self.call, error, as_a_menu=bool(pick and error.choices))
            key = pick() if pick and error.choices else ""
            if key.isalpha():  # The first letter of another line.
                passed_over = Styled(self.voice.say("spoken.ask.passed_over"), "bad")
                self.call.err.show([Line(passed_over, lead="    ")])
                return None
            if choice := dict(zip(KEYS, error.choices, strict=False)).get(key):
                return self.answer(line._replace(text=choice.line), pick)
            if not error.span and (error.choices or error.read_as):
                return whole
            return Fault(error.line, min(error.column - 1, len(error.line)))
        except Exception as error:
            crash = JournalError("play.crashed", cause=f"{type(error).__name__}: {error}")
            problem = error if isinstance(error, JournalError) else crash
            self.is_replaced |= means_replaced(error)
            report(self.call, problem)
            # A line that was recorded before the failure must not be offered again.
            return whole if self._told == before else None
        return None

    def news(self) -> list[Line]:
        """What others have recorded since the last answer. Of a busy or lost journal, the next line tells."""
        try:
            self._catch_up()
            first, self._told = self._told, self.moment.length
            return list(self._entries(first, self._told))
        except Exception as error:
            if self.is_replaced or not means_replaced(error):
                return []
            self.is_replaced = True
            return [Line(Styled(text, "bad")) for text in error.explain(self.call.language).splitlines()]

    def earlier_lines(self) -> list[str]:
        """The journal is the history, so no secret line is ever written anywhere else."""
        steps = self.moment.as_recorded().steps_after(max(0, self.moment.length - LINES_RECALLED))
        typed = (step for step in steps if not (step.is_withdrawn or posted(step.events)))
        return [step.line for step in typed if step.author == MESA.name]

    def _suggest_a_view(self, error: LineError) -> None:
        if error.message.key == "notation.unknown_verb" and error.column == 1:
            views = list(view_words(self.call.language).values())
            if near := nearest(str(error.message.params["found"]), views):
                error.hint = Message("play.near_view", view=near)

    def _record(self, line: str) -> None:
        receipt = self.journal.record(line)
        if receipt is None:
            self.call.out.show([Line(Styled(self.voice.say("cli.do.holds"), "good"), lead=GUTTER)])
            return
        first, self._told = self._told, self._told + 1
        self.latest = receipt
        with suppress(StoreError):  # The line is in, and no error may now say otherwise.
            self._catch_up()
            self._told = self.moment.as_recorded().place_of(receipt.step.number)
            own = 1 + any(notice.key in ("replay.made_secret", "replay.remedy") for notice in receipt.notices)
            self.call.out.show(self._entries(first, self._told - own))
        self.call.out.show(receipt_lines(receipt, Voice(self.call.language, receipt.step.after)))
        if receipt.step.after.sessions > receipt.step.before.sessions > 0 and not receipt.step.is_correction:
            with suppress(StoreError):
                story = previously_of(self.journal.read("players"), self.call.language)
                self.call.out.show([Line(), *screen_lines(story)] if story.chapters else [])

    def _catch_up(self) -> None:
        self.moment, self.is_replaced = self.journal.read(), False
        self.call.contract_language = self.moment.state.contract.get("language")

    def _entries(self, after: int, last: int) -> Iterator[Line]:
        if last <= after:
            return
        voice, first = self.voice, max(after, last - MOST_NEWS)
        if first > after:
            yield Line(Styled(voice.say("play.skipped", count=first - after), "dim"), lead=GUTTER)
        steps = islice(self.moment.as_recorded().steps_after(first), last - first)
        for author, theirs in groupby(steps, key=lambda step: step.author):
            heading = voice.say("play.elsewhere", author=author != MESA.name and author)
            yield Line(Styled(heading, "dim"), lead=GUTTER)
            for step in theirs:
                yield from entry_lines(tell(step), voice)

    def _show(self, words: list[str]) -> bool:
        """Runs a view on the journal that is open, and says whether it went well."""
        if words[0] == QUIT:
            self.is_over = True
            return True
        if words[0] in NOT_HERE:
            raise JournalError("play.not_here", command=words[0])
        call, voice = self.call, self.voice
        lent = None if self.is_replaced else self.journal
        status = execute(Invocation(call.named_journal, call.language, borrowed=lent), words)
        if status == INTERRUPTED:
            raise KeyboardInterrupt
        if words == ["help"]:
            views = [word for name, word in view_words(call.language).items() if name != QUIT]
            call.out.show(["", voice.say("play.views", views=views), voice.say("play.keys")])
        return status == DONE


def means_replaced(error: Exception) -> TypeGuard[StoreError]:
    return isinstance(error, StoreError) and error.message.key == "store.replaced"
