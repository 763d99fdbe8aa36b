"""Stored projections change how long a command takes, and nothing else."""

import datetime as dt
import gzip
import inspect
import shlex
import zlib
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from chat_logs import discord
from databases import PASSWORD, SCHEMA, connect, only_sqlite, sql
from genesys_journal import Journal, backup
from genesys_journal.core import LANGUAGES, catalogue_page
from genesys_journal.core.dice import no_dice
from genesys_journal.core.registry import GAMES
from genesys_journal.store.tables import TableRow
from genesys_journal_cli.html import replay  # noqa: F401 (the page's projection)
from genesys_journal_projections.appearances import Appearances
from genesys_journal_projections.history import History
from genesys_journal_projections.stored import projection, wording
from genesys_journal_projections.stored.verifying import projections_of
from playing import example

ROOT = Path(__file__).parents[2]
EVENINGS = ROOT / "tests" / "examples" / "10-two-evenings.txt"
TABLES = ("projected_players", "projected_mesa", "projections", "tracking")
QUESTIONS = ("history", "search a", "stats", "experience", "audit", "audit 40", "audit --session 1", "recap")
QUESTIONS += ("recap --short", "export --format html")
RIVER = """
player Ana
character Iara of Ana
skill Iara: Remo Good
character Guarda
skill Guarda: Clã Boa
session
test Guarda.Clã vs Fair dice 0000
test Iara.Remo vs Fair dice 0000 -- rema
"""


@pytest.fixture
def ask(gj, place):
    def answer(*questions, journal=place):
        answers = [gj(f"-j {shlex.quote(str(journal))} {question}") for question in questions]
        assert [(it.status, it.err) for it in answers] == [(0, "")] * len(questions)
        return [it.out for it in answers]

    return answer


@pytest.fixture
def evenings(place):
    example(EVENINGS, place).close()


@pytest.fixture
def river(place):
    with Journal.create(place) as journal:
        journal.record_all(f'{RIVER}grant Ana 1\nexperience Iara: "Enchente"\nsecret note Hush.')


@pytest.fixture
def folds(monkeypatch):
    """The entries that the history's policy was given."""
    given, policy = [], History.policy
    monkeypatch.setattr(History, "policy", lambda self, step: given.append(step.number) or policy(self, step))
    return given


def record(place, text):
    with Journal.open(place) as journal:
        journal.record_all(text)


def without_tables(place):
    backup(place, "bare.db", overwrite=True)
    return "bare.db"


@pytest.mark.parametrize(
    "loss",
    [
        [f"DROP TABLE {table}" for table in TABLES],
        *([f"{how} {table}"] for table in TABLES[1:] for how in ("DROP TABLE", "DELETE FROM")),
    ],
    ids=lambda loss: loss[-1] * (len(loss) == 1) or "all",
)
def test_deleting_them_changes_no_output(ask, place, river, loss):
    questions = ("history", "audit", "verify", "export --format jsonl")
    before, count = ask(*questions), "SELECT count(*) FROM projected_mesa"
    rows = sql(place, count)
    for statement in loss:
        sql(place, statement)
    assert ask("verify") == [before[2]]
    assert ask(*questions) == before
    assert sql(place, count) == rows > [(10,)]


def test_a_second_question_reads_only_what_is_new_or_corrected(ask, place, folds):
    with Journal.create(place) as journal:
        journal.record_all(RIVER)
    ask("history")
    for lines, expected in (
        ("", []),
        ("note Chove.\nsecret note Hush.", ["9", "s1"]),
        ("undo 9", ["9", "s1", "10"]),
        ("character Boto\nnote Nada.", ["11", "12"]),
        ("rename Boto to Golfinho", ["11", "12", "13"]),
    ):
        record(place, lines)
        folds.clear()
        ask("search rema")
        assert folds == expected


@only_sqlite
@pytest.mark.parametrize(
    ("line", "was", "now"),
    [
        ("rename Iara to Janaína", "Iara testa Remo", "Janaína testa Remo"),
        ("rename Iara.Remo to Canoagem", "Remo Bom", "Canoagem Boa"),
        ("skill Iara: Remo Boa", "Remo Bom", "Remo Boa"),
        ("speaker zefa as Iara", "zefa: “Olá”", "Iara: “Olá”"),
        ("character Zefa", "zefa: “Olá”", "Zefa: “Olá”"),
    ],
)
def test_the_past_is_told_in_todays_words(ask, place, line, was, now):
    Path("log.json").write_text(discord([(0, "zefa", "Olá")]), encoding="utf-8")
    with Journal.create(place) as journal:
        journal.record_all(RIVER)
        journal.import_log("log.json", public=True)
    questions = [f"{it} --lang pt-BR" for it in ("history", "search zefa", "recap", "export --format html")]
    assert was in ask(*questions)[0]
    record(place, line)
    assert now in (answers := ask(*questions))[0]
    assert answers == ask(*questions, journal=without_tables(place))
    record(place, "undo")
    assert was in ask(*questions)[0]


def forged(place):
    query = "SELECT place, words, data FROM projected_mesa WHERE place = 2"
    [row] = sql(place, query)
    *_, data, checksum = TableRow.of(*row[:2], bytes(row[2]).replace(b'"line":"', b'"line":"x'))
    sql(place, "UPDATE projected_mesa SET data = ?, checksum = ? WHERE place = 2", data, checksum)


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE projected_mesa SET data = '[]' WHERE place = 2",
        "UPDATE projected_mesa SET words = 'other' WHERE place = 2",
        "UPDATE projected_mesa SET place = 100000 WHERE place = 2",
        "DELETE FROM projected_mesa WHERE place = 2",
        forged,
    ],
)
def test_verify_finds_an_edited_one_and_says_how_to_rebuild_it(gj, ask, place, river, edit):
    [history], journal = ask("history"), f"-j {shlex.quote(str(place))}"
    sql(place, edit) if isinstance(edit, str) else edit(place)
    answer = gj(f"verify {journal}")
    assert (answer.status, answer.out) == (1, "")
    assert "“history” does not match them at entry 2" in answer.err
    assert "gj verify --drop-projections" in answer.err
    assert gj(f"verify --view players {journal}").status == 0
    assert (ask("history") == [history]) == (edit is not forged)
    assert "dropped" in ask("verify --drop-projections")[0]
    assert ask("history", "verify")[0] == history


@only_sqlite
def test_verify_checks_each_kind(gj, ask, place, river):
    ask("history", "history Iara", "stats", "experience", "audit", "recap", "export --format html")
    names = [name for (name,) in sql(place, "SELECT name FROM projections")]
    assert {name.split("/")[2] for name in names} == {kind.name for kind in projections_of("genesys")}
    for name in names:
        change = f"UPDATE projected_{name.split('/')[1]} SET checksum = checksum + ? WHERE projection = ?"
        sql(place, change, 1, name)
        assert f"“{name.split('/')[2]}”" in gj("verify").err
        sql(place, change, -1, name)


def test_a_journal_that_is_only_read_gets_no_tables_and_uses_those_that_it_has(place, evenings, folds):
    def entries():
        with Journal.open(place, read_only=True) as journal:
            return [row.number for row in History(journal.read(), "en").rows()]

    assert entries() == folds[:] == entries()
    with Journal.open(place) as journal:
        list(History(journal.read(), "en").rows())
        last = journal.record("note Later.").step.number
    folds.clear()
    assert (entries()[-1], entries()[-1], folds) == (last, last, [last, last])


@only_sqlite
def test_a_question_is_answered_while_another_process_holds_the_lock(ask, place, evenings):
    expected = ask("audit", journal=without_tables(place))
    with closing(connect(place)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert ask("audit") == expected


def test_lines_are_recorded_between_the_batches_of_a_first_build(place, evenings, monkeypatch):
    monkeypatch.setattr(projection, "BATCH", 10)
    with Journal.open(place) as reader, Journal.open(place) as writer:
        moment, seen = reader.read(), []
        for row in History(moment, "en").rows():
            seen.append(row.line)
            if len(seen) == 50:
                assert sql(place, "SELECT filled FROM projections") == [(50,)]
                writer.record("amend 1 campaign Another")
                assert next(History(writer.read(), "en").rows()).line == "campaign Another"
                assert len(list(History(writer.read(), "en").rows())) == moment.length + 1
        assert seen == [row.line for row in History(moment).rows()]
        assert seen == [row.line for row in History(moment, "en").rows()]
        assert next(History(reader.read(), "en").rows()).line == "campaign Another"


@only_sqlite
def test_only_a_projection_whose_version_was_raised_is_built_again(ask, evenings, folds, monkeypatch):
    ask("history Jurema", "history")
    folds.clear()
    monkeypatch.setattr(Appearances, "version", 2)
    ask("history Jurema", "history")
    assert folds == []
    monkeypatch.setattr(History, "version", History.version + 1)
    ask("history", "verify")
    assert folds[:2] == ["1", "2"]


@only_sqlite
def test_a_journal_of_the_first_format_gets_them_and_keeps_its_seal(ask, place):
    place.write_bytes(gzip.decompress((ROOT / "tests" / "formats" / "1.db.gz").read_bytes()))
    kept = ask("export --format jsonl")
    assert ask("history", "audit") == ask("history", "audit", journal=without_tables(place))
    assert len(sql(place, "SELECT * FROM projections")) == 2
    assert ask("export --format jsonl", "verify")[:1] == kept


def test_a_member_who_may_only_read_gets_the_same_answers(gj, postgres):
    with Journal.create(postgres.url()) as journal:
        journal.load(EVENINGS)
    postgres.administer(
        "DROP ROLE IF EXISTS guest",
        f"CREATE ROLE guest LOGIN PASSWORD '{PASSWORD}'",
        f"GRANT USAGE ON SCHEMA {SCHEMA} TO guest",
        f"GRANT SELECT ON ALL TABLES IN SCHEMA {SCHEMA} TO guest",
    )
    for question in ("history", "history", "verify"):
        guests, owners = (gj(f"{question} -j '{postgres.url(user)}'") for user in ("guest", "ana"))
        assert guests[::2] == (0, "")
        assert question == "verify" or guests == owners


def test_the_page_on_adding_one_shows_the_real_example():
    page = (ROOT / "docs" / "adding-a-projection.md").read_text(encoding="utf-8")
    shown = page.partition("```python\n")[2].partition("```")[0]
    assert "class Appearances" in shown
    assert shown in Path(inspect.getfile(Appearances)).read_text(encoding="utf-8")


def test_history_can_follow_one_character(gj, transcript):
    with Journal.create("campaign.db") as journal:
        journal.record_all(f"{RIVER}secret character Boto\nsecret say Boto: Psiu.\nreveal Boto\nundo 7")
    assert [it["entry"] for it in gj("history guarda --json").json] == ["4", "5"]
    assert [it["entry"] for it in gj("history Ana --json --session 1").json] == ["8"]
    assert [it["entry"] for it in gj("history Boto --json").json] == ["s1", "s2", "9"]
    assert [it["entry"] for it in gj("history Boto --json --view players").json] == ["9"]
    assert "Did you mean “Iara”?" in gj("history Iarra").err


def test_the_wordings_version_is_raised_whenever_a_sentence_changes():
    """If a sentence was changed, raise `wording.VERSION`. If one was only added, just write the digest."""
    pages = ("event", "genesys.books", *(f"{game}.event" for game in GAMES))
    words = repr([catalogue_page(language, page) for language in LANGUAGES for page in pages])
    assert (wording.VERSION, sha256(words.encode()).hexdigest()[:8]) == (2, "a0c9d2a8")


def test_a_version_is_raised_whenever_its_rows_would_be_others(folder):
    """If this fails, raise that projection's `version`, and only then write the new digest here."""
    digests = {}
    for path in (EVENINGS, *sorted((ROOT / "sample_sessions").glob("*.txt"))):
        with Journal.create(place := folder / f"{path.stem}.db") as journal:
            journal.dice, journal.clock = no_dice, lambda: dt.datetime(2026, 1, 1, tzinfo=dt.UTC)
            journal.load(path)
            moment = journal.read()
            for kind in projections_of(moment.state.game_name):
                for language in LANGUAGES:
                    list(kind(moment, language).rows())
        for name, *row, data in sql(
            place, "SELECT projection, place, words, data FROM projected_mesa ORDER BY 1, 2"
        ):
            kind = name.split("/")[2]
            data = zlib.decompress(data) if kind == "page" else data
            digests.setdefault(kind, sha256()).update(repr((row, data)).encode())

    found = {
        kind.name: (kind.version, digests[kind.name].hexdigest()[:8]) for kind in projections_of("genesys")
    }
    assert found == {
        "appearances": (1, "d7d5ab54"),
        "experience": (1, "fa9dda00"),
        "history": (2, "cbbf2611"),
        "ledger": (4, "74bae9af"),
        "page": (4, "401851c7"),
        "stats": (3, "f76a24c4"),
        "story": (6, "3ca1cf58"),
    }
