"""What `undo` and `amend` allow, and the entries that they make. An import is undone as a whole."""

from collections.abc import Iterator, Mapping
from dataclasses import field, replace
from typing import cast

from genesys_journal.core import Aside, Dice, Entry, Event, LineError, Message, Refused, Span, Throw, Version
from genesys_journal.core.names import is_secret
from genesys_journal.games import Context, Typist
from genesys_journal.games.common import Expect, Remarked
from genesys_journal.games.common.chat import ImportedSessionResumed, ImportEnded
from genesys_journal.notation import EntryClause
from ..timeline.index import (
    AmendmentReverted,
    Correction,
    EntryAmended,
    EntryReplaced,
    EntryUndone,
    ImportUndone,
    UndoneImport,
    UndoReverted,
)
from ..timeline.timeline import EntriesBefore, Timeline
from ..timeline.undoable import obstacle_to_undoing
from .deciding import Decision, decide
from .grammar import CASCADE, Amend, ParsedLine, Undo, parse
from .trial import Dependent, Trial, verdicts, verdicts_turned


def end_of(timeline: Timeline, position: int) -> int | None:
    """Of the import that begins or ends at a position, if one stands there."""
    imports, stands = timeline.index.imports, timeline.index.stands
    return next((last for last, first in imports.items() if position in (first, last) and stands(last)), None)


def within(timeline: Timeline, last: int) -> Iterator[int]:
    index = timeline.index
    stretch = UndoneImport(index.imports[last], last, is_secret(index.number_at(last)), by=0)
    for at in range(stretch.first, last):
        if stretch.takes(at, is_secret=is_secret(index.number_at(at))) and at not in index.corrections:
            yield at


def as_it_stood(timeline: Timeline, undoing: int) -> dict[int, Version]:
    """What the correction at `undoing` took along with an import, if it took one."""
    withdrawal = next((it for it in timeline.index.withdrawals if it.by == undoing), None)
    if withdrawal is None:
        return {}
    taken = set(within(timeline, withdrawal.last))
    entries = (it for it in timeline.entries(withdrawal.first - 1, withdrawal.last) if it.position in taken)
    return {it.position: version for it in entries if (version := timeline.standing(it, undoing - 1))}


def leave_unlisted(
    trial: Trial, timeline: Timeline, last: int, restored: Mapping[int, Version] | None
) -> None:
    """Only an entry that comes back otherwise than it stood needs an event of its own."""
    implied = {timeline.index.number_at(at): (restored or {}).get(at) for at in within(timeline, last)}
    trial.replacements = [
        event
        for event in trial.replacements
        if event.entry not in implied or event.version != implied[event.entry]
    ]


def is_a_seam(was: Version, becomes: Version) -> bool:
    """A longer export's first session goes on from the import before it, or else starts by itself."""
    return ImportedSessionResumed in (type(was.events[0]), type(becomes.events[0]))


DEPENDENTS_LISTED = 8


class MadeSecret(Decision):
    """`amend N secret …` makes two entries: a public undo of N, and then the secret line."""

    undoing: Version = field(kw_only=True)


def undo(line: ParsedLine, command: Undo, timeline: Timeline, dice: Dice) -> Decision:
    span, trial = command.entry.span, Trial(timeline, dice)
    target = _named(command.entry, line, timeline)
    canonical = line.typed if line.names_an_entry else line.canonical({span: f" {target.number}"})
    scope = timeline.index.corrections.get(target.position)
    if (obstacle := obstacle_to_undoing(timeline, target.position)) is not None:
        raise Refused(obstacle.key, span, **obstacle.params)
    asked: Correction
    notices: tuple[Message, ...] = ()
    if last := end_of(timeline, target.position):
        end = timeline.entry(last)
        ended = cast(ImportEnded, end.version.events[0])
        asked = ImportUndone(entry=end.number, line=end.version.line, since=ended.since, tool=ended.tool)
        struck = dict.fromkeys([*within(timeline, last), last])
        _strike_dependents(trial, struck, command, asked.entry)
        leave_unlisted(trial, timeline, last, None)
    elif scope is None:
        standing = timeline.standing_at(target.position)
        assert standing
        asked = EntryUndone(entry=target.number, line=standing.line)
        _strike_dependents(trial, {target.position: None}, command, target.number)
    elif scope.topic in (EntryUndone.topic, ImportUndone.topic):
        taken = _taken_by(timeline, target)
        asked = UndoReverted(entry=target.number, line=taken[scope.target].line)
        along = as_it_stood(timeline, target.position)
        _strike_dependents(trial, dict(along | taken), command, target.number)
        if along:
            leave_unlisted(trial, timeline, scope.target, along)
    else:
        amended = timeline.entry(scope.target)
        before = timeline.standing(amended, target.position - 1)
        standing = timeline.standing_at(amended.position)
        assert before
        assert standing
        notices = verdicts_turned(amended.number, standing, before)
        asked = AmendmentReverted(entry=target.number, line=before.line)
        _rework_dependents(trial, {scope.target: before}, span, afresh=True)
    return Decision(_recorded(line, Version(line.typed, canonical, (asked,)), trial), notices)


def amend(
    line: ParsedLine, command: Amend, timeline: Timeline, dice: Dice, typist: Typist | None
) -> Decision:
    span, new = command.entry.span, command.line
    target = _named(command.entry, line, timeline)
    standing = timeline.standing_at(target.position)
    if standing is None:
        raise Refused("refusal.not_in_story", span, entry=target.number)
    if isinstance(new.command, Undo | Amend | Expect):
        raise Refused("refusal.amend_with_correction", Span(new.start, len(new.text)))
    before, earlier = target.position - 1, _events_with_dice(timeline, target)
    context = Context(
        target.number,
        EntriesBefore(timeline, target.position),
        dice,
        earlier_throws=[throw for event in earlier for throw in event.mentions(Throw)],
        earlier_events=earlier,
        later_names=timeline.state("mesa" if line.secret else "players").renamed,
        typist=typist,
    )
    if new.secret and not line.secret:
        return _make_secret(line, command, standing, timeline, context)
    # Read again as it would have been then, when the Contrato may have had other words.
    new = parse(new.text, timeline.state("players", before), new.start)
    meant = replace(new, ruling=new.ruling or line.ruling, public=line.public)
    decision = decide(meant, lambda view: timeline.state(view, before), context)
    version = decision.version
    if line.ruling and not new.ruling and not version.is_a_reveal:
        version = replace(version, canonical=f"ruling {version.canonical}")
    trial = Trial(timeline, dice)
    _rework_dependents(trial, {target.position: version}, span)
    head = line.text[line.start : new.start]
    aside = Aside(line.typed, head + version.canonical_for_the_mesa) if version.is_a_reveal else None
    asked = EntryAmended(entry=target.number, line=version.line)
    own = Version(head + version.line, head + version.canonical, (asked,), aside)
    notices = (*verdicts_turned(target.number, standing, version), *decision.notices)
    return Decision(_recorded(line, own, trial), notices)


def _make_secret(
    line: ParsedLine, command: Amend, standing: Version, timeline: Timeline, then: Context
) -> Decision:
    """The secret cannot stand in a public entry's place, so it follows the undo, with that entry's dice."""
    text = f"{Undo.verb.in_language(line.language)} {then.number}"
    target, trial = _named(command.entry, line, timeline), Trial(timeline, then.dice)
    _strike_dependents(trial, {target.position: None}, command, target.number)
    asked = Version(text, text, (EntryUndone(entry=target.number, line=standing.line),))
    undoing = _recorded(replace(line, remark=""), asked, trial)
    draft, index = timeline.draft(), timeline.index
    position, number = index.length + 1, index.next_number(secret=False)
    draft.add(replace(target, position=position, number=number, previous=index.last_hash, version=undoing))
    now = replace(then, number=index.next_number(secret=True), past=EntriesBefore(draft, position + 1))
    new = command.line
    decision = decide(replace(new, ruling=new.ruling or line.ruling), draft.state, now)
    canonical = "ruling " * (line.ruling and not new.ruling) + decision.version.canonical
    # A file is known again by its lines as they were typed.
    version = replace(decision.version, line=line.typed, canonical=canonical)
    notice = Message("replay.made_secret", entry=target.number, by=number, line=standing.line)
    return MadeSecret(version, (notice, *decision.notices), undoing=undoing)


def _events_with_dice(timeline: Timeline, entry: Entry) -> tuple[Event, ...]:
    """Those of its latest version that had any, so that two amendments cannot add up to a second roll."""
    changes = timeline.index.changes_of(entry.position, timeline.index.length)
    for as_of in reversed([entry.position, *(change.by for change in changes)]):
        version = timeline.standing(entry, as_of)
        if version and any(event.holds_chance() for event in version.events):
            return version.events
    return ()


def _named(clause: EntryClause, line: ParsedLine, timeline: Timeline) -> Entry:
    position = timeline.index.position_of(clause.number or "")
    if position is None:
        raise Refused("refusal.no_such_entry", clause.span, entry=clause.number)
    if line.secret and not is_secret(clause.number or ""):
        raise Refused("refusal.secret_correction_of_public", clause.span, entry=clause.number)
    return timeline.entry(position)


def _taken_by(timeline: Timeline, undoing: Entry) -> dict[int, Version]:
    taken = {}
    for event in undoing.version.events_for("mesa"):
        if isinstance(event, EntryReplaced) and event.version is None:
            position = timeline.index.position(event.entry)
            version = timeline.standing_at(position, undoing.position - 1)
            assert version
            if not timeline.index.withdrawn_by(position, timeline.index.length):
                taken[position] = version
    return taken


def _strike_dependents(
    trial: Trial, named: dict[int, Version | None], command: Undo | Amend, number: str
) -> None:
    dependents = []
    for dependent in trial.walk(named, afresh=True):
        if dependent.is_named:
            raise _no_longer_fits(dependent, command.entry.span)
        becomes = dependent.becomes
        if isinstance(becomes, Version) and is_a_seam(dependent.was, becomes):
            trial.replace(dependent.number, becomes, "dependent")
        else:
            dependents.append(dependent)
            trial.replace(dependent.number, None, "dependent")
    if dependents and not (isinstance(command, Undo) and command.cascade):
        first = dependents[:DEPENDENTS_LISTED]
        listed = [Message("refusal.dependent", entry=d.number, line=d.was.line_for("mesa")) for d in first]
        rest = [dependent.number for dependent in dependents[DEPENDENTS_LISTED:]]
        said = {"entry": number, "dependents": listed, "rest": rest}
        raise Refused("refusal.has_dependents", command.entry.span, undo=Undo.verb, cascade=CASCADE, **said)


def _rework_dependents(
    trial: Trial, named: dict[int, Version | None], span: Span, *, afresh: bool = False
) -> None:
    for dependent in trial.walk(named, afresh=afresh):
        if isinstance(dependent.becomes, LineError) or verdicts(dependent.becomes) != verdicts(dependent.was):
            raise _no_longer_fits(dependent, span)
        trial.replace(dependent.number, dependent.becomes, "dependent")


def _no_longer_fits(dependent: Dependent, span: Span) -> Refused:
    entry, line = dependent.number, dependent.was.line_for("mesa")
    if not isinstance(dependent.becomes, LineError):
        return Refused("refusal.would_turn", span, entry=entry, line=line)
    refusal = Refused("refusal.would_be_refused", span, entry=entry, line=line, why=dependent.becomes.message)
    refusal.state = dependent.becomes.state
    return refusal


def _recorded(line: ParsedLine, own: Version, trial: Trial) -> Version:
    """Adds the effects to a correction. What a public one does to secrets goes in its aside."""
    public: list[Event] = [*own.events, *([Remarked(text=line.remark)] if line.remark else ())]
    hidden: list[Event] = []
    for event in trial.replacements:
        if is_secret(event.entry) and not line.secret:
            hidden.append(event)
        elif event.version and event.version.aside:
            public.append(event.model_copy(update={"version": replace(event.version, aside=None)}))
            hidden.append(event)
        else:
            public.append(event)
    aside = replace(own.aside or Aside(), events=tuple(hidden)) if hidden else own.aside
    return Version(own.line, own.canonical, tuple(public), aside)
