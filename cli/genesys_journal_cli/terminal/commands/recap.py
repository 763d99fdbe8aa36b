"""`recap`: the story, in full or for the group's chat."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from genesys_journal import Moment, Voice
from genesys_journal_cli.terminal.invocation import Invocation, WrongUsage, save_and_tell
from genesys_journal_cli.terminal.render.recap import as_json, markdown, screen_lines
from genesys_journal_projections.common import Line
from genesys_journal_projections.recap import recap_of

_SESSIONS = re.compile(r"0*([1-9][0-9]{0,8})(?:(?:-|–|\.\.)0*([1-9][0-9]{0,8}))?")


def recap(
    call: Invocation,
    character: Annotated[str | None, Argument(metavar="CHARACTER", help="recap.help.character")] = None,
    short: Annotated[bool, Option("--short", help="recap.help.short")] = False,
    sessions: Annotated[str | None, Option("--session", metavar="K|K-L", help="recap.help.session")] = None,
    output: Annotated[str | None, Option("-o", "--output", metavar="FILE", help="recap.help.output")] = None,
    force: Annotated[bool, Option("--force", help="export.help.force")] = False,
) -> None:
    if output == "":
        raise WrongUsage("cli.usage.needs_value", option="--output")
    wanted = None if sessions is None else _sessions(sessions)
    story = recap_of(call.read("players"), call.language, sessions=wanted, character=character, short=short)
    if output not in (None, "-") and story.chapters:
        save_and_tell(
            call, Path(str(output)), [f"{markdown(story)}\n".encode()], call.view or "players", force=force
        )
    elif call.json:
        call.out.show_json(as_json(story))
    elif not story.chapters:
        call.out.show([call.voice().say("recap.nothing")])
    elif call.out.is_screen and not short:
        call.out.show(screen_lines(story))
    else:
        # The short form is copied from the screen into a chat, so it keeps its marks and its whole lines.
        call.out.show_text(markdown(story))


def recap_lines(
    moment: Moment, voice: Voice, session: int | None = None, *, short: bool = False
) -> list[Line]:
    """A recap for a screen, for `demo` and the prompt. Give it the players' moment."""
    sessions = None if session is None else range(session, session + 1)
    story = recap_of(moment, voice.language, sessions=sessions, short=short)
    return list(screen_lines(story)) if story.chapters else [Line(voice.say("recap.nothing"))]


def _sessions(typed: str) -> range:
    found = _SESSIONS.fullmatch(typed.strip())
    if not found or not (sessions := range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise WrongUsage("recap.error.sessions", typed=typed)
    return sessions
