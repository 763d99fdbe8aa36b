"""The prompt on a terminal."""

import asyncio
import os
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.styles import Style

from genesys_journal import JournalError, LineError, Message, State, Step, StoreError
from genesys_journal.core import simple
from genesys_journal.games import game_of
from genesys_journal.games.common import DiceRolled
from genesys_journal.guidance.completion import Completion, line_to_amend
from genesys_journal.guidance.questions import is_a_loose_line
from genesys_journal.journal.recording.grammar import parse
from genesys_journal.notation import NO, YES, quote
from genesys_journal.notation.files import lines_of
from genesys_journal_projections.common import Line, Styled, view_of
from .. import Invocation, cut, padded, report, stop_progress, writable
from .bar import bar_rows
from .dialogue import Dialogue, means_replaced
from .keys import Menu, bindings, picked, typed_ahead
from .views import hint, offers, view_in

SECONDS_BETWEEN_LOOKS = 0.25
_NOTICE = "bold ansiyellow"
_STYLE = Style.from_dict({"bottom-toolbar": "noreverse"})


def open_prompt(call: Invocation) -> None:
    # A campaign in a database is never offered: a mistyped name should list the others.
    is_missing = isinstance(call.location, Path) and not os.path.lexists(call.location)
    if is_missing and not _start_a_journal(call):
        call.out.show([call.say("play.start.declined")])
        return
    prompt = Prompt(Dialogue(call))
    stop_progress(call)
    with prompt.session.input.raw_mode():  # Or keys typed ahead would be echoed into the answers.
        prompt.run()


def _start_a_journal(call: Invocation) -> bool:
    voice, session = call.voice(), PromptSession[str]()
    try:
        answer = None
        while answer not in ("", "y", "s", *YES.spellings):
            answer = simple(session.prompt(voice.say("play.start.offer", path=call.location)))
            if answer in ("n", *NO.spellings):
                return False
        while True:
            try:
                call.create_journal(session.prompt(voice.say("play.start.title")))
                return True
            except StoreError:
                raise
            except JournalError as error:
                report(call, error)
    except (EOFError, KeyboardInterrupt):
        return False


class Prompt:
    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue
        self.out = dialogue.call.out
        self.is_guiding = not dialogue.moment.state.players
        self.lesson: Message | None = None
        self.returned = Document()
        menu = Menu(self._offers)
        self.session = PromptSession[str](
            [("bold ansicyan", "> ")],
            history=InMemoryHistory(dialogue.earlier_lines()),
            completer=menu,
            key_bindings=bindings(menu, self._example),
            bottom_toolbar=self._toolbar,
            placeholder=lambda: [("dim", self._example())],
            prompt_continuation="  ",
            reserve_space_for_menu=6,
            style=_STYLE,
        )

    def run(self) -> None:
        dialogue = self.dialogue
        title = dialogue.moment.state.title or dialogue.voice.say("sheet.status.untitled")
        self.out.show([Line(Styled(title, "title")), Line(Styled(dialogue.voice.say("play.welcome"), "dim"))])
        ask = partial(self.session.prompt, pre_run=self._watch, set_exception_handler=False)
        while not dialogue.is_over:
            try:
                self.out.show(dialogue.news())
                self._guide()
                self.returned = self._enter(ask(default=self.returned))
            except KeyboardInterrupt:
                self.returned = Document()
                self.out.show(["", dialogue.voice.say("play.interrupted")])
            except EOFError:
                break
        self.out.show(dialogue.news())
        if not dialogue.is_replaced:
            goodbye = dialogue.voice.say("play.goodbye", path=dialogue.call.location)
            self.out.show([Line(Styled(goodbye, "dim"))])

    def _enter(self, text: str) -> Document:
        """Answers each line in turn. A refused one comes back, with those after it."""
        lines = list(lines_of(text))
        meant = line_typed_into(self.returned, text, self.dialogue.moment.state)
        for index, line in enumerate(lines):
            is_a_view = view_in(line.text, self.dialogue.moment.state) is not None
            # In a paste, the next line must not be taken for the answer to a question.
            pick = self._pick if index == len(lines) - 1 and not meant else None
            # Ctrl-C stops a long view, and never a line halfway through being recorded.
            with self.session.input.cooked_mode() if is_a_view else nullcontext():
                fault = self.dialogue.answer(line, pick)
            if fault:
                later = [*lines[index + 1 :], *lines_of(typed_ahead(self.session.input))]
                if later:
                    self._notice("play.held_back", count=len(later))
                elif meant:
                    self._notice("play.typed_into")
                    return Document(meant)
                return Document("\n".join([fault.line, *(line.text for line in later)]), fault.cursor)
            if self.dialogue.is_over:
                break
        return Document()

    def _pick(self) -> str:
        return picked(self.dialogue.voice.say("spoken.ask.pick"), self.session)

    def _notice(self, key: str, **params: object) -> None:
        self.out.show([Line(Styled(self.dialogue.voice.say(key, **params), "notice"), lead="    ")])

    def _watch(self) -> None:
        async def watch() -> None:
            while True:
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
                if await self._answers() and (news := self.dialogue.news()):
                    await run_in_terminal(partial(self.out.show, news))

        self.session.app.create_background_task(watch())

    async def _answers(self) -> bool:
        """Asks a server from another thread first, so that typing goes on while it is out of reach."""
        try:
            if not isinstance(self.dialogue.call.location, Path):
                await asyncio.to_thread(self.dialogue.journal.seal)
        except Exception as error:
            return means_replaced(error)
        return True

    def _guide(self) -> None:
        if not self.is_guiding:
            return
        dialogue, voice = self.dialogue, self.dialogue.voice
        if dialogue.latest and is_a_roll(dialogue.latest.step):
            self.is_guiding, self.lesson = False, None
            self.out.show(["", Line(Styled(voice.say("play.guide.done"), "notice"))])
        elif (lesson := next_lesson(dialogue.moment.state)) != self.lesson:
            self.lesson = lesson
            asked = Styled(voice.text(lesson), "notice")
            self.out.show(["", Line(asked, " ", Styled(voice.say("play.guide.example"), "dim"))])

    def _example(self) -> str:
        return self.dialogue.voice.text(self.lesson.params["example"]) if self.lesson else ""

    def _offers(self, text: str) -> list[Completion]:
        with suppress(Exception):  # Losing a suggestion is better than losing the line.
            moment = self.dialogue.moment
            return [*line_to_amend(text, moment), *offers(text, moment.state, self.dialogue.call.language)]
        return []

    def _toolbar(self) -> StyleAndTextTuples:
        state, voice = self.dialogue.moment.state, self.dialogue.voice
        width = self.session.output.get_size().columns - 1
        rows: StyleAndTextTuples = []
        with suppress(Exception):  # Or every redraw would fail again.
            line = self.session.default_buffer.document.current_line_before_cursor
            rows.append(("dim", cut(hint(line, state, voice.language), width)))
            if self.returned.text and self.returned.text == self.session.default_buffer.text:
                rows += [("", "\n"), (_NOTICE, cut(voice.say("play.came_back"), width))]
            stopped = [Styled(cut(voice.say("play.replaced"), width), "notice")]
            for text, style in stopped if self.dialogue.is_replaced else bar_rows(state, voice, width):
                rows += [("", "\n"), (_NOTICE if style else "reverse", padded(text, width))]
        encoding = self.session.output.encoding() or "utf-8"
        return [(style, writable(text, encoding, same_width=True)) for style, text, *_ in rows]


def line_typed_into(returned: Document, entered: str, state: State) -> str | None:
    """What was put in at the cursor, if that is the only change and a whole line by itself."""
    before, after = returned.text_before_cursor, returned.text_after_cursor
    typed = entered[len(before) : len(entered) - len(after)]
    if returned.line_count > 1 or not returned.text or entered != before + typed + after:
        return None
    if view_in(typed, state) is None:
        try:
            parse(typed, state)
        except LineError:
            return typed if is_a_loose_line(typed, state) else None
    return typed


def next_lesson(state: State) -> Message:
    """What leads a newcomer on to a first roll. It follows from the state, so lines may come in any order."""
    if not state.players:
        return Message("play.guide.players.ask", example=Message("play.guide.players.line"))
    if not state.played():
        name = next(iter(state.players.values())).name
        example = Message("play.guide.character.line", player=quote(name))
        return Message("play.guide.character.ask", player=name, example=example)
    if not state.sessions:
        return Message("play.guide.session.ask", example=Message("play.guide.session.line"))
    name = state.played()[0].name
    example = Message(game_of(state).suggestions.first_roll, character=quote(name))
    return Message("play.guide.roll.ask", character=name, example=example)


def is_a_roll(step: Step) -> bool:
    usage = view_of(step.after).usage
    return any(isinstance(it, DiceRolled) or any(used.throw for used in usage(it)) for it in step.events)
