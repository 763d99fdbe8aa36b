"""The story: `recap` tells it in full or for the group's chat, `about` by name, and `threads` by question."""

import re
from pathlib import Path
from typing import Annotated

from typer import Option

from genesys_journal_projections import about as told
from genesys_journal_projections.common import Line, Styled, picked
from genesys_journal_projections.recap import previously_of, recap_of
from genesys_journal_projections.recap.markdown import for_a_chat, markdown, screen_lines
from genesys_journal_projections.threads import threads_lines, threads_of
from .. import Invocation, WrongUsage
from .completion import a_name

_SESSIONS = re.compile(r"0*([1-9][0-9]{0,8})(?:(?:-|–|\.\.)0*([1-9][0-9]{0,8}))?")
Name = Annotated[list[str], a_name("NAME", "about.help.name")]


def recap(
    call: Invocation,
    character: Annotated[str | None, a_name("CHARACTER", "recap.help.character")] = None,
    short: bool = Option(False, "--short", help="recap.help.short"),
    previously: bool = Option(False, "--previously", help="recap.help.previously"),
    sessions: str | None = Option(None, "--session", metavar="K|K-L", help="recap.help.session"),
    output: str | None = Option(None, "-o", "--output", metavar="FILE", help="recap.help.output"),
    force: bool = Option(False, "--force", help="export.help.force"),
) -> None:
    wanted = None if sessions is None else _sessions(sessions)
    moment = call.read("players")
    if previously:
        story = previously_of(moment, call.language, wanted[-1] if wanted else None)
    else:
        story = recap_of(moment, call.language, sessions=wanted, character=character, short=short)
    if output not in (None, "-") and story.chapters:
        content = f"{markdown(story)}\n".encode()
        call.save(Path(str(output)), [content], call.view or "players", force=force)
    elif call.json or not story.chapters:
        call.answer(picked(story, "title", "chapters"), [call.say("recap.nothing")])
    elif call.out.is_screen and not short:
        call.out.show(screen_lines(story))
    else:
        # The short form is copied from the screen into a chat, so it keeps its whole lines.
        call.out.show_text(for_a_chat(story) if story.short else markdown(story))


def _sessions(typed: str) -> range:
    found = _SESSIONS.fullmatch(typed.strip())
    if not found or not (sessions := range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise WrongUsage("recap.error.sessions", typed=typed)
    return sessions


def about(call: Invocation, name: Name, whole: bool = Option(False, "--all", help="about.help.all")) -> None:
    found = told.about(call.read(), " ".join(name), call.language, session=call.session, whole=whole)
    lines = [*told.about_lines(found, call.voice()), *_more(call, "left_out", found.earlier_sessions)]
    call.answer(found, lines)


def threads(call: Invocation, whole: bool = Option(False, "--all", help="about.help.all")) -> None:
    found = threads_of(call.read(), call.language, whole=whole)
    call.answer(found, threads_lines(found, call.voice()) + _more(call, "threads_left_out", found.left_out))


def _more(call: Invocation, key: str, count: int) -> list[Line]:
    said = f"{call.say(f'about.{key}', count=count)} {call.say('about.with_all')}"
    return [Line(), Line(Styled(said, "dim"))] if count else []
