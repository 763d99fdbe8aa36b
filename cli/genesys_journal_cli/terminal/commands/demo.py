"""`demo`: a sample campaign, and a taste of the three jobs."""

import os
import shlex
import sysconfig
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, islice
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from genesys_journal import Journal, Moment, StoreError, Voice
from genesys_journal.core import ENGLISH, PORTUGUESE
from genesys_journal.notation import quote
from genesys_journal.store.files import check_no_leftover
from genesys_journal_projections.common import Line, Styled
from genesys_journal_projections.ledger import books_of, case_of
from genesys_journal_projections.ledger.case_file import case_lines
from genesys_journal_projections.recap import recap_of
from genesys_journal_projections.recap.markdown import screen_lines
from genesys_journal_projections.replay import replay_of
from .. import Invocation, column_width, padded
from ..render.replay import replay_lines

DEMO_JOURNAL = Path("demo.db")
SAMPLES = {ENGLISH: "en-the-last-ferry.txt", PORTUGUESE: "pt-o-trem-das-almas.txt"}
EXCHANGES_SHOWN = 2


def demo(call: Invocation) -> None:
    sample = sample_path(call.language)
    is_saved = save_sample(sample)
    with Journal.open(DEMO_JOURNAL, read_only=True) if is_saved else Journal.from_notation(sample) as journal:
        moment = journal.read("players")
        where = str(DEMO_JOURNAL) if is_saved else shlex.quote(str(sample))
        voice = call.voice(moment)
        key = "cli.demo.loaded" if is_saved else "cli.demo.left_alone"
        opening = voice.say(key, title=moment.state.title, count=moment.entries, path=DEMO_JOURNAL)
        call.out.show([opening, *_tour(moment, voice, f"-j {where}")], always_wrap=True)


def sample_path(language: str) -> Path:
    package = Path(__file__).parents[2]
    # An editable install does not see the wheel's copy.
    folder = next(f for f in (package, package.parents[1]) if (f / "sample_sessions").is_dir())
    return folder / "sample_sessions" / SAMPLES[language]


def save_sample(sample: Path) -> bool:
    """Makes demo.db hold the sample, unless there is anything in it but a sample."""
    try:
        if os.path.lexists(DEMO_JOURNAL):
            held = _lines(Journal.open(DEMO_JOURNAL))
            if held == _lines(Journal.from_notation(sample)):
                return True
            samples = map(Journal.from_notation, map(sample_path, SAMPLES))
            if held not in map(_lines, samples):
                return False
        check_no_leftover(DEMO_JOURNAL)
        with TemporaryDirectory(prefix=".demo-", dir=".") as folder:
            with Journal.create(draft := Path(folder, DEMO_JOURNAL)) as journal:
                journal.load(sample)
            draft.replace(DEMO_JOURNAL)
    except (OSError, StoreError):
        return False
    return True


def _lines(journal: Journal) -> list[str]:
    with journal:
        return [step.line for step in journal.read().steps()]


def _tour(moment: Moment, voice: Voice, journal: str) -> Iterator[Line]:
    """The first contest as the replay shows it and as the audit does, then the first session's recap."""
    contest = books_of(moment).contests[0]
    entry = contest.at.entry
    before = dropwhile(lambda exchange: all(e.number != entry for e in exchange.entries), replay_of(moment))
    actions = islice((exchange for exchange in before if exchange.kind == "action"), EXCHANGES_SHOWN)
    yield from _heading(voice.say("cli.demo.replay"), f"gj replay {journal}")
    yield from replay_lines(actions, voice)
    yield from _heading(voice.say("cli.demo.audit"), f"gj audit {entry} {journal}")
    yield from case_lines(replace(case_of(moment, entry), without=None), voice)
    yield from _heading(voice.say("cli.demo.recap"), f"gj recap --session 1 --short {journal}")
    yield from screen_lines(recap_of(moment, voice.language, sessions=range(1, 2), short=True))
    yield from _heading(voice.say("cli.demo.next"), "")
    character = next(owner for owner in moment.state.owners.values() if owner.keeper == contest.creator.id)
    names = {"character": quote(character.name), "player": quote(contest.creator.name), "journal": journal}
    tries = {
        voice.say(f"cli.demo.try.{name}.command", **names): voice.say(f"cli.demo.try.{name}.why")
        for name in ("replay", "sheet", "audit", "init")
    }
    width = column_width(tries, most=40)
    for command, why in tries.items():
        if len(command) > width:
            yield Line(lead=Styled(f"  {command}", "bold"))
        else:
            yield Line(Styled(why, "dim"), lead=Styled(f"  {padded(command, width)}    ", "bold"))
    # After `make demo`, the program is in a virtual environment that nobody has activated.
    if not which("gj") and (program := which("gj", path=sysconfig.get_path("scripts"))):
        near = Path(program).is_relative_to(Path.cwd())
        yield Line(voice.say("cli.demo.program", path=os.path.relpath(program) if near else program))


def _heading(title: str, command: str) -> list[Line]:
    return [Line(), Line(Styled(f"══ {title} ══", "title"), aside=Styled(command, "dim"))]
