"""A file that the journal already holds is noticed, and a few common lines are not."""

from pathlib import Path

import pytest

from genesys_journal import Journal, JournalError

TABLE = "player Ana, Ben\ncharacter Iara of Ana\nskill Iara: Direção Good\n"
NIGHT = """# A fictional evening.
session 14/03/2026 A fuga
scene “A ponte”
test Iara.Direção vs Fair -- the program rolls
secret note It is a trap.
reveal s1
grant Ana 1
expect pcn Ana 4
"""


def write(name, text, encoding="utf-8"):
    Path(name).write_text(text, encoding=encoding)


@pytest.fixture(autouse=True)
def loaded(folder):
    write("night.txt", NIGHT)
    with Journal.create("campaign.db") as journal:
        journal.record_all(TABLE)
        journal.load("night.txt")


def count(gj):
    return gj("status --json").json["entries"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (NIGHT, "utf-8"),
        (NIGHT.upper().replace("\n", "\r\n\r\n"), "utf-16"),
        (NIGHT.replace("--", "—").replace("“", '"').replace("”", '"').replace(" ", "\t"), "cp1252"),
        (NIGHT.replace("ção", "cao").replace("--", "–").replace("fictional", "second"), "utf-8-sig"),
    ],
)
def test_it_is_noticed_however_it_was_saved_again(gj, text, encoding):
    write("copy.txt", text, encoding)
    answer = gj("load copy.txt")
    assert (answer.status, count(gj)) == (1, 8)
    assert "already holds copy.txt (entries 4–8). To record it a second time, add --again." in answer.err


def test_a_file_that_grows_is_loaded_piece_by_piece(transcript, gj):
    write("night.txt", NIGHT + "grant Ana 1\n")
    transcript("""
        $ gj load night.txt
        gj: ... the start of night.txt (entries 4–8). To record only what is new, from line 9 on, add --new...
        [1]
        $ gj do note Typed in between.
        ...
        $ gj load night.txt --new
        Recorded 1 entry in campaign.db.
        $ gj load night.txt --new
        Nothing is new, so nothing was recorded.
        $ gj load night.txt
        gj: ... already holds night.txt (entries 4–8 and 10)...
        [1]
        $ gj load night.txt --new --again
        gj: Choose --again or --new, not both.
        [2]
    """)
    write("night.txt", NIGHT + "grant Ana 1\ngrant Ana 1\nexpect pcn Ana 6\n")
    assert gj("load night.txt --new --json").json == {"recorded": 1}


def test_again_records_it_anyway_and_the_date_is_echoed_in_words(transcript):
    write("short.txt", "session 3/4/2026 Rain\ngrant all 1\n")
    transcript("""
        $ gj load short.txt
           9  A session begins on 3 April 2026: Rain
        Recorded 2 entries in campaign.db.
        $ gj load short.txt --again --lang pt-BR
          11  Começa uma sessão em 3 de abril de 2026: Rain
        O diário campaign.db recebeu 2 entradas.
    """)


def test_a_file_changed_in_the_middle_is_noticed_and_never_partly_skipped(gj):
    write("night.txt", NIGHT.replace("session", "note One more thing.\nsession"))
    for command in ("load night.txt", "load night.txt --new"):
        assert "holds part of night.txt (entries 4–8), but not its line 2" in gj(command).err
    assert count(gj) == 8


def test_a_file_named_twice_is_noticed_however_short(gj):
    write("one.txt", "grant Ben 1\n")
    assert "one.txt repeats a file named before it" in gj("load one.txt one.txt").err
    assert gj("load one.txt one.txt --new --json").json == {"recorded": 1}
    assert "(entries 9)" in gj("load one.txt").err


def test_lines_that_were_typed_at_the_table_are_noticed_too(gj):
    lines = [f"note Part {number} of the story." for number in range(5)]
    for line in lines:
        gj(f"do {line}")
    write("notes.txt", "\n".join(lines))
    assert "(entries 9–13)" in gj("load notes.txt").err


@pytest.mark.parametrize(
    "text",
    [
        "grant Ana 1\n",
        "scene “A ponte”\ntest Iara.Direção vs Fair -- the program rolls\nnote Again.\n",
        "session 21/03/2026 A fuga\nscene “A ponte”\ntest Iara.Direção vs Fair -- the program rolls\n",
        "grant all 1\nend\nsession Next\n",
        "t iara.dir fair\n" * 30,
    ],
)
def test_common_lines_are_no_repeat(gj, text):
    write("upkeep.txt", "grant all 1\nend\n")
    write("next.txt", text)
    gj("load upkeep.txt")
    with Journal.open("campaign.db") as journal:
        journal.record_all("t iara.dir fair\n" * 30)
    assert gj("load next.txt").err == ""


def test_a_file_that_was_undone_may_be_loaded_afresh(gj):
    write("short.txt", "session 3/4/2026 Rain\ngrant all 1\n")
    for command in ("load short.txt", "do undo", "do undo", "load short.txt"):
        assert gj(command).err == ""


def test_of_two_racing_loads_one_is_told(gj):
    write("roll.txt", "roll 1d6\n")
    with Journal.open("campaign.db") as slow:
        slow.dice = lambda sides: gj("load roll.txt").status + 1
        with pytest.raises(JournalError, match="already holds"):
            slow.load("roll.txt")
    assert count(gj) == 9
