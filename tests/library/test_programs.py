"""What other people's programs rely on, through the public API alone."""

import pytest

from databases import drop_guards, sql
from genesys_journal import (
    Journal,
    JournalError,
    LinesRejected,
    Retry,
    StoreError,
    Voice,
    backup,
    export_jsonl,
    restore,
    salvage,
    verify,
)

GAME = """
player Ana
character Iara of Ana
skill Iara: Rowing Decent
secret npc Spy: Stealth Good
grant Ana 1
note Rain.
"""


@pytest.fixture
def journal(tmp_path):
    with Journal.create(tmp_path / "river.db") as journal:
        journal.record_all(GAME)
        yield journal


@pytest.mark.parametrize(
    "line", ["secret note Hush.", "reveal Spy", "undo", "amend 4 grant Ana 2", "expect pcn Ana 4", "desfazer"]
)
def test_the_players_view_refuses_a_line_whose_answer_could_tell_a_secret(journal, line):
    with pytest.raises(JournalError, match="for the Mesa alone"):
        journal.record(line, view="players")
    assert journal.read().length == 6
    journal.record(line)


def test_a_bot_records_a_message_once_and_follows_the_game_without_its_secrets(journal):
    seen = journal.read("players").length
    for _ in range(2):
        receipt = journal.record("roll Iara 2d6", author="Ana", view="players", retry=Retry("message 1", 0))
    journal.record_all("secret note Hush.\nnote Dawn.")
    news = list(journal.read("players").steps_after(seen))
    assert [(step.number, step.author) for step in news] == [("6", "Ana"), ("7", "Mesa")]
    assert news[0].events == receipt.step.events


def test_a_rejected_text_tells_a_programmer_each_fault(journal):
    with pytest.raises(LinesRejected, match=r"\nnight:2:7: There is no player named “Anna”"):
        journal.record_all("note Fine.\ngrant Anna 1", source="night")


def test_a_mistyped_view_is_not_taken_for_the_mesas(journal):
    for call in (
        lambda: journal.read("player"),
        lambda: journal.record("undo", view="player"),
        lambda: verify(journal, view="player"),
    ):
        with pytest.raises(ValueError, match="'player'"):
            call()


def test_a_read_only_journal_takes_neither_entries_nor_snapshots(place):
    with Journal.create(place) as journal:
        journal.record_all(GAME + "note More.\n" * 10)
    verify(place, drop_snapshots=True)
    with Journal.open(place, read_only=True) as journal:
        assert journal.read().length == 16
        with pytest.raises(StoreError, match=r"(?i)read.only"):
            journal.record("note No.")
    assert (verify(place).entries, verify(place).snapshots) == (16, 0)
    with Journal.open(place) as journal:
        journal.read()
    assert verify(place).snapshots > 0


def test_a_backup_replaces_a_file_only_when_asked_and_never_the_journal(journal, tmp_path):
    (copy := tmp_path / "copy.db").write_text("mine")
    with pytest.raises(JournalError, match="already exists"):
        backup(journal, copy)
    assert copy.read_text() == "mine"
    for source in (journal, tmp_path / "river.db"):
        with pytest.raises(JournalError, match="is the journal itself"):
            backup(source, tmp_path / "river.db", overwrite=True)
    copied = backup(journal, copy, overwrite=True)
    assert (copied.entries, copied.seal) == (6, journal.seal())
    assert restore(copy, tmp_path / "again.db") == copied
    assert list(export_jsonl(tmp_path / "again.db")) == list(export_jsonl(journal))


def test_a_url_given_for_a_file_does_not_show_its_password(journal, tmp_path):
    url = "postgresql://ana:hunter2@example.invalid/club"
    for call in (lambda: backup(journal, url), lambda: restore(url, tmp_path / "again.db")):
        with pytest.raises(JournalError, match="is no file") as caught:
            call()
        assert "hunter2" not in str(caught.value)


def test_salvage_gives_what_comes_before_the_damage(place):
    with Journal.create(place) as journal:
        journal.record_all(GAME)
    whole, damage = salvage(place)
    assert (whole.read().length, damage) == (6, None)
    drop_guards(place)
    sql(place, "DELETE FROM stored_events WHERE originator_version = 5")
    part, damage = salvage(place)
    assert (damage.sound, damage.entries) == (4, ["4"])
    assert [step.number for step in part.read().steps()] == ["1", "2", "3", "s1"]


def test_a_voice_takes_a_language_as_people_write_it():
    assert Voice("pt_BR.UTF-8").language == "pt-BR"
    with pytest.raises(ValueError, match="'klingon'"):
        Voice("klingon")


def test_a_closed_or_read_only_journal_says_so(place):
    with Journal.create(place) as closed:
        closed.record("player Ana")
    for call in (closed.read, lambda: closed.record("note Late.")):
        with pytest.raises(StoreError, match="has been closed"):
            call()
    with Journal.open(place, read_only=True) as reader, pytest.raises(StoreError, match="opened read-only"):
        reader.record("note No.")
