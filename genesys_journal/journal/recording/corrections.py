"""What `undo`, `amend` and `after` allow, and the entries that they make. An import is undone as a whole."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import cast, get_args

from genesys_journal.core import Aside, Entry, Event, LineError, Message, Refused, Span, Throw, Version, View
from genesys_journal.core.names import is_secret
from genesys_journal.games import Context, Typist
from genesys_journal.games.common import Expect, Remarked
from genesys_journal.games.common.chat import ImportedSessionResumed, ImportEnded
from genesys_journal.notation import EntryClause
from ..timeline import EntriesBefore, Timeline, at_the_end, obstacle_to_undoing
from ..timeline.events import (
    AmendmentReverted,
    Correction,
    EntryAmended,
    EntryInserted,
    EntryReplaced,
    EntryUndone,
    ImportUndone,
    PlacedAfterSecret,
    UndoReverted,
)
from ..timeline.index import LogIndex
from .deciding import Decision, decide
from .grammar import CASCADE, Amend, ParsedLine, Rewrite, Undo, parse
from .slips import States
from .trial import Dependent, NewVersions, Trial, verdicts

DEPENDENTS_LISTED = 8


def correct(line: ParsedLine, trial: Trial, typist: Typist | None) -> Decision:
    if isinstance(command := line.command, Undo):
        return _undo(line, command, trial)
    assert isinstance(command, Rewrite)
    new = command.line
    if isinstance(new.command, Undo | Rewrite | Expect) or new.remedy:
        raise Refused("refusal.amend_with_correction", Span(new.start, len(new.text)))
    return (_amend if isinstance(command, Amend) else _insert)(line, command, trial, typist)


def with_entry(timeline: Timeline, version: Version, *, secret: bool = False) -> Timeline:
    """A draft with one more entry, to decide something else on. It is never saved."""
    draft, index = timeline.draft(), timeline.index
    position, number, last = index.length + 1, index.next_number(secret=secret), timeline.entry(index.length)
    draft.add(replace(last, position=position, number=number, previous=index.last_hash, version=version))
    return draft


def _undo(line: ParsedLine, command: Undo, trial: Trial) -> Decision:
    timeline, index = trial.timeline, trial.timeline.index
    span = command.entry.span
    target = _named(command.entry, line, timeline)
    canonical = line.typed if line.entries else line.canonical({span: f" {target.number}"})
    scope = index.corrections.get(target.position)
    if (obstacle := obstacle_to_undoing(timeline, target.position)) is not None:
        raise Refused(obstacle, span)
    asked: Correction
    notices: tuple[Message, ...] = ()
    within: NewVersions = {}
    if last := _end_of_the_import(index, target.position):
        end = timeline.entry(last)
        ended = cast(ImportEnded, end.version.events[0])
        asked = ImportUndone(entry=end.number, line=end.version.line, since=ended.since, tool=ended.tool)
        within = dict.fromkeys(index.import_ending_at(last))
        _strike_dependents(trial, within | {last: None}, command, asked.entry)
    elif scope is None or scope.topic == EntryInserted.topic:
        standing = timeline.standing_at(target.position)
        assert standing
        asked = EntryUndone(entry=target.number, line=standing.line)
        _take_out_or_back(trial, {target.position: None}, command, target.number)
    elif scope.topic in (EntryUndone.topic, ImportUndone.topic):
        taken = _taken_by(timeline, target)
        asked = UndoReverted(entry=target.number, line=taken[scope.target].line)
        if scope.topic == ImportUndone.topic:
            within = _import_as_it_stood(timeline, scope.target, target.position - 1)
        along = {at: version for at, version in within.items() if version}
        _take_out_or_back(trial, dict(along | taken), command, target.number)
    else:
        before = timeline.standing_at(scope.target, target.position - 1)
        standing = timeline.standing_at(scope.target)
        assert before
        assert standing
        notices = _verdicts_turned(index.number_at(scope.target), standing, before)
        asked = AmendmentReverted(entry=target.number, line=before.line)
        _rework_dependents(trial, {scope.target: before}, span, afresh=True)
    # Of an import's entries, only one that comes out otherwise than is implied needs an event of its own.
    implied = {index.number_at(at): version for at, version in within.items()}
    listed = [it for it in trial.replacements if (it.entry, it.version) not in implied.items()]
    return Decision(_recorded(line, Version(line.typed, canonical, (asked,)), listed), line.secret, notices)


def _amend(line: ParsedLine, command: Rewrite, trial: Trial, typist: Typist | None) -> Decision:
    timeline, span = trial.timeline, command.entry.span
    target = _named(command.entry, line, timeline)
    standing = timeline.standing_at(target.position)
    if standing is None:
        raise Refused("refusal.not_in_story", span, entry=target.number)
    context = context_in_place_of(target, trial, typist)
    if command.line.secret and not line.secret:
        return _make_secret(line, command, standing, trial, context)
    decision = _put_in_place(line, command, target, trial, context)
    version, head = decision.version, line.text[line.start : command.line.start]
    aside = Aside(line.typed, head + version.canonical_for_the_mesa) if version.is_a_reveal else None
    asked = EntryAmended(entry=target.number, line=version.line)
    own = Version(head + version.line, head + version.canonical, (asked,), aside)
    notices = (*_verdicts_turned(target.number, standing, version), *decision.notices)
    return Decision(_recorded(line, own, trial.replacements), line.secret, notices)


def _insert(line: ParsedLine, command: Rewrite, trial: Trial, typist: Typist | None) -> Decision:
    """A late line is an amendment of an empty entry, which is first put where the line happened."""
    timeline, index = trial.timeline, trial.timeline.index
    named = _named(command.entry, replace(line, secret=False), timeline)
    spot, number = index.spot_after(named.position), index.next_number(secret=line.secret)
    earlier = EntriesBefore(timeline, spot).backwards()
    if not (after := next((it for it in earlier if line.secret or not is_secret(it)), None)):
        raise Refused("refusal.before_all_that_is_public", command.entry.span, entry=named.number)
    placed = () if after == named.number else (PlacedAfterSecret(entry=named.number),)
    empty = EntryInserted(entry=after, line=""), EntryReplaced(entry=number, version=None, reason="named")
    for view in get_args(View):
        trial.state_before(view, spot)  # Folded here, so that the state outlives the draft.
    trial.timeline = with_entry(timeline, Version("", "", (*empty, *placed)), secret=line.secret)
    target = trial.timeline.entry(index.length + 1)
    decision = _put_in_place(line, command, target, trial, context_in_place_of(target, trial, typist))
    version, head = decision.version, line.text[line.start : command.line.start]
    is_hidden = placed or version.is_a_reveal
    aside = Aside(line.typed, head + version.canonical_for_the_mesa, placed) if is_hidden else None
    head = f"{line.text[line.start : command.entry.span.start]}{after} "
    asked = EntryInserted(entry=after, line=version.line)
    own = Version(head + version.line, head + version.canonical, (asked,), aside)
    pushed = [at for at in index.told_at(spot.position, index.length)[spot.late :] if index.stands(at)]
    others = [it for it in map(index.number_at, pushed) if line.secret or not is_secret(it)]
    notices = [Message("replay.before_other_late_lines", entries=others, verb=command.verb)] if others else []
    return Decision(_recorded(line, own, trial.replacements), line.secret, (*notices, *decision.notices))


def context_in_place_of(target: Entry, trial: Trial, typist: Typist | None) -> Context:
    """With the dice of its latest version that had any, so that no two amendments add up to a new roll."""
    timeline = trial.timeline
    version = timeline.standing(target, timeline.index.dice_from.get(target.position, target.position))
    earlier = version.events if version and any(event.holds_chance() for event in version.events) else ()
    return Context(
        target.number,
        EntriesBefore(timeline, timeline.index.spot(target.position)),
        trial.dice,
        earlier_throws=[throw for event in earlier for throw in event.mentions(Throw)],
        earlier_events=earlier,
        later_names=trial.present.state("mesa" if is_secret(target.number) else "players").renamed,
        typist=typist,
    )


def _put_in_place(
    line: ParsedLine, command: Rewrite, target: Entry, trial: Trial, context: Context
) -> Decision:
    states = partial(trial.state_before, spot=trial.timeline.index.spot(target.position))
    # Read again as it would have been then, when the Contrato may have had other words.
    new = parse(command.line.text, states("players"), command.line.start)
    decision = _decide_within(line, new, states, context)
    _rework_dependents(trial, {target.position: decision.version}, command.entry.span)
    return decision


def _decide_within(line: ParsedLine, new: ParsedLine, states: States, context: Context) -> Decision:
    """A `ruling` or a `public` before the correction counts for the new line too."""
    decision = decide(replace(new, ruling=new.ruling or line.ruling, public=line.public), states, context)
    version = decision.version
    if line.ruling and not new.ruling and not version.is_a_reveal:
        version = replace(version, canonical=f"ruling {version.canonical}")
    return replace(decision, version=version)


def _make_secret(
    line: ParsedLine, command: Rewrite, standing: Version, trial: Trial, then: Context
) -> Decision:
    """The secret cannot stand in a public entry's place, so it follows the undo, with that entry's dice."""
    text, timeline = f"{Undo.verb.in_language(line.language)} {then.number}", trial.timeline
    _strike_dependents(trial, {timeline.index.position(then.number): None}, command, then.number)
    asked = Version(text, text, (EntryUndone(entry=then.number, line=standing.line),))
    undoing = _recorded(replace(line, remark=""), asked, trial.replacements)
    draft = with_entry(timeline, undoing)
    now = replace(then, number=draft.index.next_number(secret=True), past=at_the_end(draft))
    decision = _decide_within(line, command.line, draft.state, now)
    version = replace(decision.version, line=line.typed)  # A file is known again by its lines as typed.
    by = timeline.index.next_number(secret=False)
    notice = Message("replay.made_secret", entry=then.number, by=by, line=standing.line)
    return replace(decision, version=version, notices=(notice, *decision.notices), correction=undoing)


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


def _take_out_or_back(trial: Trial, named: NewVersions, command: Undo, number: str) -> None:
    """What followed a late line was worked out again for it, so it is worked out again without it."""
    if named.keys() <= trial.timeline.index.follows.keys():
        with suppress(Refused):
            return _rework_dependents(trial, named, command.entry.span, afresh=True)
    return _strike_dependents(trial, named, command, number)


def _strike_dependents(trial: Trial, named: NewVersions, command: Undo | Rewrite, number: str) -> None:
    dependents = []
    for dependent in trial.walk(named, afresh=True):
        if trial.timeline.index.position(dependent.number) in named:  # It is coming back, and cannot.
            raise _no_longer_fits(dependent, command.entry.span)
        becomes = dependent.becomes
        if isinstance(becomes, Version) and _is_a_seam(dependent.was, becomes):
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


def _is_a_seam(was: Version, becomes: Version) -> bool:
    """A longer export's first session goes on from the import before it, or else starts by itself."""
    return ImportedSessionResumed in (type(was.events[0]), type(becomes.events[0]))


def _rework_dependents(trial: Trial, named: NewVersions, span: Span, *, afresh: bool = False) -> None:
    for dependent in trial.walk(named, afresh=afresh):
        if isinstance(dependent.becomes, LineError) or verdicts(dependent.becomes) != verdicts(dependent.was):
            raise _no_longer_fits(dependent, span)
        trial.replace(dependent.number, dependent.becomes, "dependent")


def _verdicts_turned(number: str, was: Version, becomes: Version) -> tuple[Message, ...]:
    """Notices for the entry that a correction names, which is the only one that it may turn."""
    pairs = zip(verdicts(was), verdicts(becomes), strict=False)
    turned = dict.fromkeys("to_success" if new else "to_failure" for old, new in pairs if old != new)
    return tuple(Message(f"replay.turned.{way}", entry=number) for way in turned)


def _no_longer_fits(dependent: Dependent, span: Span) -> Refused:
    entry, line = dependent.number, dependent.was.line_for("mesa")
    if not isinstance(dependent.becomes, LineError):
        return Refused("refusal.would_turn", span, entry=entry, line=line)
    refusal = Refused("refusal.would_be_refused", span, entry=entry, line=line, why=dependent.becomes.message)
    refusal.state = dependent.becomes.state
    return refusal


def _recorded(line: ParsedLine, own: Version, effects: list[EntryReplaced]) -> Version:
    """Adds the effects to a correction. What a public one does to secrets goes in its aside."""
    public: list[Event] = [*own.events, *([Remarked(text=line.remark)] if line.remark else ())]
    hidden: list[Event] = []
    for event in effects:
        if is_secret(event.entry) and not line.secret:
            hidden.append(event)
        elif event.version and event.version.aside:
            public.append(event.model_copy(update={"version": replace(event.version, aside=None)}))
            hidden.append(event)
        else:
            public.append(event)
    aside = own.aside or Aside()
    aside = replace(aside, events=(*aside.events, *hidden))
    return Version(own.line, own.canonical, tuple(public), aside if hidden else own.aside)


def _end_of_the_import(index: LogIndex, position: int) -> int | None:
    """Of the one that begins or ends at a position, if one stands there."""
    ends = (last for last, first in index.imports.items() if position in (first, last))
    return next(filter(index.stands, ends), None)


def _import_as_it_stood(timeline: Timeline, last: int, as_of: int) -> NewVersions:
    within = set(timeline.index.import_ending_at(last))
    entries = timeline.entries(timeline.index.imports[last] - 1, last)
    return {it.position: timeline.standing(it, as_of) for it in entries if it.position in within}
