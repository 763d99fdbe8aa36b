"""Each Experience Predicate under its owner's name, with its life scene by scene."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from genesys_journal import Voice
from genesys_journal.model.events import Json
from genesys_journal_cli.lines import Line, Styled
from genesys_journal_cli.render.telling import GUTTER, entry_marks, gutter, prose, unbroken
from genesys_journal_projections.genesys.experience import Life


def experience_lines(lives: Sequence[Life], voice: Voice) -> Iterator[Line]:
    if not lives:
        yield Line(voice.say("genesys.experience.none"))
    owners = list(dict.fromkeys(life.owner for life in lives))
    for index, life in enumerate(sorted(lives, key=lambda life: owners.index(life.owner))):
        if index:
            yield Line()
        yield from _life_lines(life, voice)


def life_json(life: Life, voice: Voice) -> Json:
    return {
        "owner": voice.text(life.owner),
        "predicate": voice.text(life.predicate, "bare"),
        "relevance": life.relevance,
        "life": [
            {
                "entry": episode.entry,
                "kind": episode.kind,
                "session": episode.session,
                "scene": episode.scene,
                "descriptor": voice.text(episode.target, "bare") or None,
                "relevance": episode.relevance,
                "text": prose((episode.sentence, *episode.outcome), voice),
            }
            for episode in life.episodes
        ],
    }


def _life_lines(life: Life, voice: Voice) -> Iterator[Line]:
    fate = "removed" if life.relevance is None else "living" if life.relevance else "struck_out"
    now = voice.say(f"genesys.experience.{fate}", relevance=life.relevance)
    title = f"{voice.text(life.owner)} · {voice.text(life.predicate)}"
    yield Line(
        Styled(title, "title"), *entry_marks(life.predicate.id, None, voice), aside=Styled(now, "bold")
    )
    relevance = life.episodes[0].relevance
    for (session, scene), episodes in groupby(life.episodes, key=lambda e: (e.session, e.scene)):
        key = "genesys.experience.session" if session else "genesys.experience.preparation"
        yield Line(Styled(voice.say(key, session=session, scene=scene), "bold"), lead=GUTTER)
        for episode in episodes:
            changed = episode.relevance not in (None, relevance)
            aside = Styled(f"|{relevance}| → |{episode.relevance}|" if changed else "", "notice")
            yield Line(voice.text(episode.sentence), lead=gutter(episode.entry), aside=aside)
            for sentence in episode.outcome:
                yield Line(Styled(unbroken(voice.text(sentence)), "dim"), lead=GUTTER + "  ")
            relevance = episode.relevance
