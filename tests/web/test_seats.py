"""What each seat is shown and offered, and what it is not."""

import json
import sqlite3
from contextlib import closing

from lxml import html

from serving import next_message


def first_message(table, who):
    with table.open(who, "stream") as page:
        return next_message(page)


def picture(table, who):
    return str(first_message(table, who)[1])


def button_on_page(table, who, form):
    """What its tap would send."""
    page = html.fromstring(
        "".join(it for its in first_message(table, who)[1]["lists"].values() for it in its["items"].values())
    )
    (button,) = page.xpath(f'//button[@data-form="{form}"]')
    return {"form": form, "terms": button.get("data-terms"), **json.loads(button.get("data-answers"))}


def test_the_tv_shows_no_secret(untouched):
    for who, is_shown in (("Mesa", True), ("TV", False)):
        assert ("ferryman" in picture(untouched, who)) == is_shown
        assert ("ferryman" in untouched.ask(who, "replay")[1]) == is_shown


def test_the_recap_is_for_reading_aloud_so_even_the_mesas_has_no_secret(untouched):
    status, recap = untouched.ask("Mesa", "recap?session=0")
    assert status == 200 and "Iara" in recap and "ferryman" not in recap


def test_only_the_mesa_is_told_where_the_journal_is_damaged(served):
    served.record("secret note The ferryman is a spy")
    with closing(sqlite3.connect(served.path)) as database, database:
        database.execute("INSERT INTO stored_events VALUES ('campaign', 15, 'entry.v1', x'00')")
    told = {who: first_message(served, who) for who in ("Mesa", "Ana", "TV")}
    assert {kind for kind, _ in told.values()} == {"trouble"}
    assert [who for who, (_, said) in told.items() if "15" in said] == ["Mesa"]


def test_a_player_is_offered_their_own_tracks_and_the_mesas_but_no_other_players(served):
    served.journal.record_all("""
        track Iara.Raft stages Logs 2
        track Bandit.Trap stages Rope 2
        track "Old Tom".Bargain stages Talk 2
    """)
    answers = {"tested": "Iara.Rowing", "difficulty": "Good", "more": "yes"}
    form = served.ask("Ana", "form", {"form": "test", "answers": answers, "tapped": ""})[1]
    assert [track for track in ("Raft", "Trap", "Bargain") if track in form] == ["Raft", "Trap"]


def test_nobody_insists_at_a_higher_price_than_their_page_showed(served):
    served.journal.record_all('create Ana event "A ford"\ncontest Ben')
    shown = button_on_page(served, "Ana", "insist")
    served.record("contest Cris")
    assert (served.tap("Ana", **shown)[0], served.balances()) == (422, [2, 3, 3])
    assert served.tap("Ana", **button_on_page(served, "Ana", "insist"))[0] == 200
    assert served.balances() == [0, 3, 3]


def test_the_mesas_undo_goes_further_back_each_time(served):
    served.journal.record_all("charge Ana 1\ncharge Ben 1")
    for left in ([2, 3, 3], [3, 3, 3]):
        assert served.tap("Mesa", **button_on_page(served, "Mesa", "undo"))[0] == 200
        assert served.balances() == left


def test_a_players_text_may_have_500_characters(served):
    assert [served.tap("Ana", "dispute", text="x" * n)[0] for n in (500, 501)] == [
        200,
        422,
    ]
