"""A case file in lines: each entry with its versions and movements, then the outcome and the rules."""

from collections.abc import Iterable, Iterator

from genesys_journal import Message, Step, Voice
from genesys_journal_projections.common.lines import Line, Piece, Style, Styled, section, unbroken
from genesys_journal_projections.whatif import what_if_lines
from . import wording
from .books import Books, Move, Source
from .cases import Case
from .posting import source_of

ENTRY_WIDTH = 7
MARGIN = " " * (ENTRY_WIDTH + 2)


def numbered(entry: str, *pieces: Piece) -> Line:
    return Line(*pieces, lead=Styled(f"{entry:>{ENTRY_WIDTH}}  ", "dim"))


def detail(text: str, style: Style = "") -> Line:
    return Line(Styled(text, style), lead=MARGIN)


def headed(voice: Voice, name: str, lines: Iterable[Line]) -> list[Line]:
    return section(voice.say(f"audit.heading.{name}"), lines, "notice" if name == "open" else "title")


def case_lines(case: Case, voice: Voice) -> Iterator[Line]:
    at = source_of(case.subject)
    yield Line(Styled(voice.say("audit.case.title", entry=at.entry, scene=at.scene), "bold"))
    yield Line(Styled(voice.text(wording.session_of(at)), "dim"))
    for exhibit in case.exhibits:
        yield Line()
        yield from _exhibit(case, exhibit, voice)
    yield from headed(voice, "outcome", _outcome(case, voice))
    yield from _without(case, voice)
    rules = [(voice.text(wording.rule_source(rule)), voice.text(rule.text)) for rule in case.rules]
    width = max((len(source) for source, _ in rules), default=0)
    listed = (Line(text, lead=Styled(f"  {source:{width}}  ", "dim")) for source, text in rules)
    yield from headed(voice, "rules", listed)
    if case.books.currencies and not case.books.moves:
        yield Line()
        yield Line(voice.say("audit.case.no_moves", currencies=list(map(voice.unit, case.books.currencies))))


def _without(case: Case, voice: Voice) -> Iterator[Line]:
    if it := case.without:
        yield from (Line(), Line(Styled(voice.say("whatif.without"), "title")))
        if it.line:
            _, entry, *line = it.line.split(" ", 2)
            key = "whatif.supposing" if line else "whatif.supposing_none"
            yield detail(voice.say(key, entry=entry, line=line), "dim")
        for shown in what_if_lines(it, voice, is_brief=True):
            yield numbered(shown.lead.text.strip(), *shown.pieces)


def _exhibit(case: Case, exhibit: Step, voice: Voice) -> Iterator[Line]:
    at, number = source_of(exhibit), exhibit.number
    books = case.books.only(lambda source: source.entry == number)
    style: Style = "bold" if exhibit is case.subject else ""
    put_by = {version.corrected_by: version.line for version in exhibit.superseded}
    if not exhibit.is_struck:
        put_by[exhibit.corrected_by] = exhibit.line
    # A version that a correction only worked out again has the same line, which is then not repeated.
    shown = None
    for index, old in enumerate(exhibit.superseded):
        successor = put_by.get(old.undone_by)
        if old.line != shown:
            stands = not exhibit.is_struck and all(v.line == at.line for v in exhibit.superseded[index:])
            yield numbered(number, Styled(old.line, style if stands else "struck"))
        if index == 0:
            yield _signature(at, voice)
        yield from _postings([move for move in books.moves if move.undone_by == old.undone_by], voice)
        fate = "struck" if successor is None else "reworked" if successor == old.line else "replaced"
        yield detail(voice.say(f"audit.case.{fate}", by=old.undone_by), "notice")
        shown = old.line if successor else None
    if not exhibit.is_struck and at.line != shown:
        yield numbered(number, Styled(at.line, style))
    if not exhibit.superseded:
        yield _signature(at, voice)
    yield from _postings([move for move in books.moves if not move.undone_by], voice)
    yield from map(detail, _findings(books, at, voice))


def _signature(at: Source, voice: Voice) -> Line:
    late = at.late and Message("audit.case.late", after=at.late.after, when=wording.when(at.late.happened))
    said = voice.say("audit.case.recorded", author=at.author, when=wording.when(at.time), late=late)
    return detail(said, "dim")


def _postings(moves: list[Move], voice: Voice) -> Iterator[Line]:
    for move, side in ((it, side) for it in moves for side in it.players):
        name, change, words = voice.text(side), move.change(side), voice.text(wording.words_for(move, side))
        if move.undone_by:
            figures = f"{name} ({change:+} {voice.unit(move.currency)})"
            yield Line(Styled(words, "struck"), lead=MARGIN, aside=Styled(figures, "struck"))
        else:
            after = move.balances[side]
            figures = f"{name} {after - change} → {after} {voice.unit(move.currency)}"
            yield Line(words, lead=MARGIN, aside=Styled(figures, "good" if change > 0 else "notice"))


def _findings(books: Books, at: Source, voice: Voice) -> Iterator[str]:
    yield from (voice.text(ruling.words) + "." for ruling in books.rulings)
    for made in books.corrections:
        if made.at.entry == at.entry and not at.late:
            yield wording.effect_on_books(made, voice)
    for tally in books.tallies:
        kind = "agrees" if tally.counted == tally.booked else "differs"
        yield voice.say(f"audit.case.tally.{kind}", it=tally)
    for dispute in books.disputes:
        if dispute.at.entry == at.entry and not dispute.about:
            yield from wording.evidence(dispute, voice)


def _outcome(case: Case, voice: Voice) -> Iterator[Line]:
    for contest in case.books.contests:
        yield numbered(contest.rounds[-1].at.entry, wording.outcome(contest, voice))
    yield from (numbered(at.entry, voice.say("audit.case.uncontested")) for at in case.books.uncontested)
    previous = None
    for effect in case.effects:
        text = Styled(unbroken(voice.text(effect.text)), "bold" if effect.decisive else "")
        yield numbered("" if effect.entry == previous else effect.entry, text)
        previous = effect.entry
    for it in case.books.overdrafts:
        yield numbered(it.at.entry, Styled(voice.say("audit.overdraft", it=it), "bad"))
    for dispute in case.books.disputes:
        if settled := dispute.settlement:
            yield numbered(settled.at.entry, voice.say("audit.case.settled", it=settled))
            for remedy in (it for it in case.exhibits if it.number == settled.remedy):
                key = "refunded" if remedy.number == settled.at.entry else "remedy"
                yield detail(voice.say(f"audit.case.{key}", entry=remedy.number, line=remedy.line))
        else:
            yield numbered(dispute.at.entry, Styled(voice.say("audit.case.open", it=dispute), "notice"))
