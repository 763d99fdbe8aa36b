"""`about` and `threads`: the campaign by name, and by question."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from genesys_journal_projections import about as told
from genesys_journal_projections.common import Line, Styled
from genesys_journal_projections.threads import threads_lines, threads_of
from .. import Invocation
from .completion import names

Name = Annotated[list[str], Argument(metavar="NAME", help="about.help.name", autocompletion=names)]


def about(call: Invocation, name: Name, whole: bool = Option(False, "--all", help="about.help.all")) -> None:
    moment = call.read()
    voice = call.voice(moment)
    found = told.about(moment, " ".join(name), voice.language, session=call.session, whole=whole)
    call.answer(
        told.about_json(found, voice),
        [*told.about_lines(found, voice), *_more(call, "left_out", found.left_out)],
    )


def threads(call: Invocation, whole: bool = Option(False, "--all", help="about.help.all")) -> None:
    moment = call.read()
    found = threads_of(moment, call.language, whole=whole)
    call.answer(
        asdict(found),
        [*threads_lines(found, call.voice(moment)), *_more(call, "threads_left_out", found.left_out)],
    )


def _more(call: Invocation, key: str, count: int) -> list[Line]:
    said = f"{call.say(f'about.{key}', count=count)} {call.say('about.with_all')}"
    return [Line(), Line(Styled(said, "dim"))] if count else []
