"""The commands that a page names without running them exist, and have those options."""

import re
import shlex
from functools import cache
from itertools import pairwise, takewhile

import pytest

from genesys_journal.core.names import simple
from genesys_journal.core.registry import GAMES
from genesys_journal.games.game import load_game
from genesys_journal.journal.recording.grammar import verbs_of
from genesys_journal_cli.terminal.names import COMMANDS
from manual import CONSOLE, ROOT, blocks, code_spans, found_in_pages

CALL = re.compile(r"(?:^(?:\$ )?(?:\w+=\S+ )*|\$\(|<\(|[|&;] )(?:gj|genesys-journal) ([^)\n]*)", re.MULTILINE)
OPTION = re.compile(r"--?[a-z][a-z-]*")
LISTED = re.compile(r"^  (?:(-\w), )?(--[\w-]+)(?: (\S+))?", re.MULTILINE)


@cache
def options_of(command):
    """What `--help` lists, each option with the form of its value."""
    lines, _ = CONSOLE["answer_to"](f"$ gj {command} --help --lang en")
    listed = LISTED.findall("\n".join(lines))
    return {"--help": "", "-h": ""} | {name: value for *names, value in listed for name in names if name}


@cache
def verbs():
    return {
        word for game in GAMES for command in verbs_of(load_game(game)) for word in command.verb.spellings
    }


def is_a_placeholder(word):
    return word.isupper() or word in ("…", "...")


def faults_of(call):
    words = list(
        takewhile(lambda word: word not in ("<", ">", ">>", "|", "&&"), shlex.split(call, comments=True))
    )
    takes_a_value = options_of("")
    plain = [
        word for before, word in pairwise(["", *words]) if word[:1] != "-" and not takes_a_value.get(before)
    ]
    command, *arguments = plain or [""]
    if is_a_placeholder(command):
        return
    if command and command not in COMMANDS:
        yield f"gj has no command {command}"
        return
    for word, value in pairwise([*words, ""]):
        if not OPTION.fullmatch(word):
            continue
        if (form := options_of(command).get(word)) is None:
            yield f"gj {command} has no {word}"
        elif "|" in form and not any(map(is_a_placeholder, [value or "…", *form.split("|")])):
            yield from (f"{word} cannot be {it}" for it in value.split("|") if it not in form.split("|"))
    if command == "do" and arguments:
        verb = arguments[0].split()[0]
        if not is_a_placeholder(verb) and simple(verb) not in verbs():
            yield f"no game has the verb {verb}"


def faults_in(text):
    code = "\n".join([*code_spans(text), *blocks(text, "sh", "bat", "")])
    for call in CALL.findall(code):
        yield from faults_of(call)
    known = {option for command in ("", *COMMANDS) for option in options_of(command)}
    for option in re.findall(r"^--[a-z][a-z-]*", code, re.MULTILINE):
        if option not in known and f'"{option}"' not in scripts():
            yield f"nothing has {option}"
    for target in re.findall(r"^(?:\w+=\S+ )*make (\w+)", code, re.MULTILINE):
        if f"\n{target}:" not in (ROOT / "Makefile").read_text(encoding="utf-8"):
            yield f"make has no {target}"


@cache
def scripts():
    paths = [*ROOT.glob("scripts/*.py"), *ROOT.glob("benchmarks/*.py")]
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def test_every_command_and_option_that_a_page_names_exists():
    assert found_in_pages(faults_in) == []


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("`gj -j a.db export --format html -o a.html`, `gj do sessão`, `--short`, `make demo`", []),
        ("`gj summary`", ["gj has no command summary"]),
        ("`gj audit --short`", ["gj audit has no --short"]),
        ("`gj export --format pdf`", ["--format cannot be pdf"]),
        ("`gj do 'dance Ana'`", ["no game has the verb dance"]),
        ("```sh\nLANG=C gj serve --public  # --share\n```", ["gj serve has no --public"]),
        ("Add `--brief`.", ["nothing has --brief"]),
        ("`make party`", ["make has no party"]),
    ],
)
def test_what_does_not_exist_is_noticed(text, faults):
    assert list(faults_in(text)) == faults
