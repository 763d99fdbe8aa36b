"""What a line cannot do without and does not give: it is filled in if obvious, and else asked for."""

from collections.abc import Iterator

from genesys_journal.core import (
    Keyword,
    LineError,
    Message,
)
from genesys_journal.notation import VS, Slot, quote
from ..grammar import parse
from .draft import END, LEFT_OUT, Draft, Probe
from .naming import with_gap
from .search import Search

_NAMES = ("player", "owner", "keeper", "new_name", "phrase", "thread", "end", "text")


def gaps(search: Search, draft: Draft, probe: Probe) -> Iterator[Draft]:
    """What the line cannot do without, and nothing in it gives."""
    if probe.may_end or draft.bound == -1 or draft.subject is not None:
        return
    if (probe.keywords and draft.first_owner and search.left_in(draft)) or (
        any(draft.to_check) and not draft.named
    ):
        return
    place = search.naming.place(probe, draft.first_owner)
    if probe.wants("owner") or (probe.reference and not draft.first_owner):
        for owner in (search.state.owners[key] for key in place.obvious_owners()):
            it = draft._replace(
                text=f"{draft.text} {quote(owner.name)}", cost=draft.cost + LEFT_OUT, bound=None
            )
            it = it._replace(first_owner=draft.first_owner or owner, named=(*it.named, owner.id))
            offers = sorted(place.parts(probe.reference or "", owner), key=lambda offer: offer.rank)
            gap = with_gap(it, Slot(probe.reference or ""), ".", [o.written or quote(o.text) for o in offers])
            yield from [it] if probe.wants("owner") else [gap] if gap else []
    try:
        parse(draft.text, search.state)
    except LineError as error:
        needed = _needed(search, draft.text, error)
    else:
        return
    for lead, slot in needed[:1]:
        if slot.kind in ("new_name", "phrase") and search.left_in(draft):
            return
        choices = list(_choices(search, slot, search.probe(draft.text + lead.rstrip()), draft))
        stand_in = "1" if slot.kind in ("number", "entry") else "+1" if slot.kind == "shift" else '"X"'
        gap = with_gap(draft, slot, lead, choices, stand_in)
        yield from [gap] if gap and search.probe(gap.text).wanted else []


def _needed(search: Search, text: str, error: LineError) -> list[tuple[str, Slot]]:
    """The slot at which the line stops too soon, with the keyword or the mark that leads to it."""
    shown = error.message.params.get("expected")
    expected = (
        [it.params["word"] if isinstance(it, Message) else it for it in shown]
        if isinstance(shown, list)
        else []
    )
    if error.message.key != "notation.missing" or not expected:
        return []
    keywords = [it for it in expected if isinstance(it, Keyword)]
    slots = [it for it in expected if isinstance(it, Slot)]
    if keywords and (len(keywords) == 1 or keywords[-1] is VS):
        lead = f" {keywords[-1].in_language(search.language)} "
        return [(lead, it) for it in search.probe(text + lead).slots if it != END]
    if keywords and not slots:
        return [(" ", Slot("word"))]
    return [(" ", slots[-1])] if slots else []


def _choices(search: Search, slot: Slot, probe: Probe, draft: Draft) -> Iterator[str]:
    place, state = search.naming.place(probe, draft.first_owner), search.state
    if slot.kind == "word":
        yield from (
            keyword.in_language(search.language) for keyword in probe.keywords if keyword in probe.needed
        )
    elif slot.kind == "player":
        yield from (quote(player.name) for player in state.players.values())
    elif slot.kind == "owner":
        ranked = [key for key, _ in sorted(place.owner_ranks().items(), key=lambda it: it[1])]
        played = [it.id for player in state.players for it in state.owners.kept_by(player)]
        keys = dict.fromkeys(
            [
                *played,
                *(key for key, _ in zip(reversed(state.owners), range(9), strict=False)),
                *ranked[:9],
            ]
        )
        yield from (quote(state.owners[key].name) for key in keys if key in state.owners)
    elif slot.owner and draft.first_owner:
        offers = sorted(place.parts(slot.kind, draft.first_owner), key=lambda it: it.rank)
        yield from (it.written or quote(it.text) for it in offers)
    elif slot.kind not in _NAMES:
        yield from (it.written or quote(it.text) for it in place.in_order(slot))
