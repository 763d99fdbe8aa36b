"""The samples give the same game however they are saved, and nothing in a file can drive the terminal."""

import json
import re
import shlex
import unicodedata
from functools import cache
from pathlib import Path

import pytest

from genesys_journal import Journal
from genesys_journal.core.events import encode_event
from genesys_journal.core.names import simple

SAMPLES = sorted((Path(__file__).parents[2] / "sample_sessions").glob("*.txt"))


def curled(text):
    return re.sub(r'"([^"\n]*)"', r"“\1”", text).replace("'", "’")


def as_word_types(text):
    return re.sub(r"(?<= )-(?=[1-9])", "–", curled(text).replace(" -- ", " – "))


def in_windows_1252(text):
    """It has no suit symbols, so whoever saves in it types their letters."""
    return text.translate(str.maketrans("♠♥♦♣", "SHDC")).encode("cp1252")


SAVINGS = {
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16 and CR": lambda text: text.replace("\n", "\r").encode("utf-16"),
    "UTF-16 BE, no BOM, CR CR LF": lambda text: text.replace("\n", "\r\r\n").encode("utf-16-be"),
    "Word in Windows-1252": lambda text: in_windows_1252(as_word_types(text)),
    "upper case in Windows-1252": lambda text: in_windows_1252(curled(text).upper()),
    "decomposed, with tabs": lambda text: unicodedata.normalize("NFD", text).replace(" ", "\t").encode(),
    "no-break and doubled spaces": lambda text: text.replace(" ", "\u00a0 ").encode(),
    "long dashes and minus signs": lambda text: re.sub(
        r"(?<=[ +0])-(?=[0-9+]| )", "−", text.replace(" -- ", " — ")
    ).encode(),
}


def game(path):
    with Journal.from_notation(path) as journal:
        events = [[encode_event(event) for event in step.events] for step in journal.read().steps()]
    # Free text stays as it was typed, so its typography is all that may differ.
    plain = re.sub("[“”]", r'\\"', json.dumps(events, ensure_ascii=False))
    return simple(plain.replace("—", "--")).replace(" -- ", " - ")


original = cache(game)


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_sample_is_the_same_game_however_it_is_saved(tmp_path, sample, saving):
    (saved := tmp_path / "saved.txt").write_bytes(SAVINGS[saving](sample.read_text(encoding="utf-8")))
    assert game(saved).split("topic") == original(sample).split("topic")


@pytest.mark.parametrize(
    "date",
    [
        *(
            "2026-04-03",
            "2026/4/3",
            "03/04/2026",
            "3-4-2026",
            "3.4.2026",
            "3.4.2026.",
            "3/4/26",
            "03–04–2026",
        ),
        *(
            "3 de abril de 2026",
            "3  DE  ABRIL  DE  2026",
            "3-abr-26",
            "3rd of April, 2026",
            "April 3rd, 2026",
        ),
        *("3 / 4 / 2026", "(03/04/2026)", "2026-04-03 -"),
    ],
)
def test_a_date_is_read_day_first_and_echoed_in_words(gj, date):
    gj("init")
    assert gj(f"do 'session {date} Rain'").out.strip() == "1  A session begins on 3 April 2026: Rain"


@pytest.mark.parametrize("date", ["03/14/2026", "31.4.2026", "2026-02-30", "30 de fevereiro de 2026"])
def test_a_date_that_cannot_be_says_so(gj, date):
    gj("init")
    assert f"There is no such day as {date}." in gj(f"do 'session {date} Rain'").err


@pytest.mark.parametrize("command", ["check", "load", "status -j", "do end -j"])
@pytest.mark.parametrize(
    ("name", "content", "said"),
    [("night.docx", b"PK\3\4\x14\0", "an office document"), ("night.pdf", b"%PDF-1.7\n", "a PDF")],
)
def test_a_document_is_named_for_what_it_is(gj, command, name, content, said):
    gj("init")
    Path(name).write_bytes(content)
    assert gj(f"{command} {name}").err.startswith(f"gj: {name} is {said}")


@pytest.mark.parametrize("code", ["\x1b]0;title\x07", "\x9b2J", "\r\x08", "\u202e"])
def test_no_control_character_reaches_the_terminal(gj, code):
    name = f"a{code}b"
    try:
        Path(f"{name}.txt").write_text(f"note a{code}b\nplayer {name}\n{name}\n", encoding="utf-8")
    except OSError:
        pytest.skip("this system allows no such file name")
    gj("init")
    commands = (
        *(
            "check {}.txt",
            "check {}.txt --json",
            "load {}.txt",
            "load {}",
            "status -j {}.txt",
            "status -j {}",
        ),
        *("init -j {}.db", "init -j {}.db", "do -j {}.db end", "init {} -j new.db", "do note {}", "history"),
        *("{}", "--{}", "status --{}", "status {}", "status --at {}", "status --lang {}", "status --view {}"),
        *(
            "sheet {}",
            "audit {}",
            "search {}",
            "search {} --json",
            "help {}",
            "odds {}",
            "recap --session {}",
        ),
        *("export --format {}", "export --format html -o {}.html", "export --format html -o {}.html"),
    )
    for command in commands:
        answer = gj(command.format(shlex.quote(name)))
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", answer.out + answer.err), command
