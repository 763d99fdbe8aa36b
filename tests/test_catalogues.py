"""Every sentence that the code can ask for exists in both languages, with the parameters that it is given."""

import ast
import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

import genesys_journal
from genesys_journal.core.events import EVENT_TYPES, Event
from genesys_journal.core.messages import ENGLISH, LANGUAGES, PORTUGUESE, Voice, catalogue_page
from genesys_journal.core.registry import GAMES, name_of, package_of
from genesys_journal.games.game import load_game
from genesys_journal.journal.recording.grammar import verbs_of

PACKAGE = Path(genesys_journal.__file__).parent
SOURCES = [PACKAGE, PACKAGE.parent / "projections", PACKAGE.parent / "cli"]
KEY = re.compile(r"\d*[a-z][\w-]*(\.[\w-]+)+")
FILE_NAME = re.compile(r".*\.(css|db|html|js|json|md|toml|txt)")
TAKE_A_KEY = {
    "Message",
    "say",
    "soft",
    "notice",
    "JournalError",
    "StoreError",
    "Malformed",
    "Refused",
    "Unmet",
}
TAKE_A_SLOT = {"name", "ref", "owner", "owner_or_ref", "accept_number"}


@cache
def whole_file(game, language):
    path = PACKAGE / "games" / package_of(game) / "locales" / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8"))


@cache
def pages(language):
    core = {path.stem for path in PACKAGE.glob(f"locales/{language}/*.toml")}
    return core | {f"{game}.{page}" for game in GAMES for page in whole_file(game, language)}


@cache
def catalogue(language):
    return {key: text for page in pages(language) for key, text in catalogue_page(language, page).items()}


def parameters(text):
    return set(re.findall(r"\{(\w+)", text))


def absent(keys):
    return sorted({key for key in keys for language in LANGUAGES if key not in catalogue(language)})


def has_keys_under(prefix):
    return any(key.startswith(prefix) for key in catalogue(ENGLISH))


@cache
def all_nodes():
    paths = [path for root in SOURCES for path in root.rglob("*.py")]
    return [(path.name, node) for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]


def nodes(kind):
    return [(file, node) for file, node in all_nodes() if type(node) is kind]


def literals(node):
    """The strings that an expression may come to, where they are written out."""
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def called(call):
    return getattr(call.func, "attr", None) or getattr(call.func, "id", None)


def is_on_a_page(text):
    """The kit's topics and slots start as its page does, and have their own tests."""
    scope, _, slot = text.partition(":")[0].rpartition(".")
    if re.search(r"\.v\d+$", text) or f"{scope}.notation.slot.{slot}" in catalogue(ENGLISH):
        return False
    return any(text.startswith(f"{page}.") for page in pages(ENGLISH))


@pytest.mark.parametrize(
    ("name", "package"), [("genesys", "genesys"), ("savage-worlds", "savage_worlds"), ("3det", "game_3det")]
)
def test_a_game_and_its_package_find_each_other(name, package):
    assert (package_of(name), name_of(package)) == (package, name)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_no_table_of_a_games_file_stands_outside_its_page(game, language):
    def count(table):
        return sum(count(value) if isinstance(value, dict) else 1 for value in table.values())

    for page, table in whole_file(game, language).items():
        assert len(catalogue_page(language, f"{game}.{page}")) == count(table)


def test_both_languages_have_the_same_pages():
    assert pages(ENGLISH) == pages(PORTUGUESE)


@pytest.mark.parametrize("page", sorted(pages(ENGLISH)))
def test_both_languages_have_the_same_keys_and_parameters(page):
    english, portuguese = (
        {key: parameters(text) for key, text in catalogue_page(language, page).items()}
        for language in LANGUAGES
    )
    assert english == portuguese


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_brace_belongs_to_a_field_that_the_voice_fills(language):
    class Anything:
        def __getattr__(self, name):
            return self

        def spoken(self, voice, style):
            return "x"

    said = {
        key: Voice(language).fill(text, dict.fromkeys(parameters(text), Anything()))
        for key, text in catalogue(language).items()
    }
    assert {key: text for key, text in said.items() if "{" in text or "}" in text} == {}


def test_every_key_written_in_the_source_exists():
    pieces = {piece for _, text in nodes(ast.JoinedStr) for piece in text.values}
    texts = {text for _, node in nodes(ast.Constant) if node not in pieces for text in literals(node)}
    keys = {
        text for text in texts if KEY.fullmatch(text) and is_on_a_page(text) and not FILE_NAME.fullmatch(text)
    }
    for _, call in nodes(ast.Call):
        if called(call) in TAKE_A_KEY and call.args:
            keys.update(filter(KEY.fullmatch, literals(call.args[0])))
    assert "refusal.overdrawn" in keys
    assert absent(key for key in keys if not has_keys_under(f"{key}.")) == []


def test_every_computed_key_starts_like_one_that_exists():
    starts = {
        start for _, text in nodes(ast.JoinedStr) for first in text.values[:1] for start in literals(first)
    }
    starts = {start for start in starts if is_on_a_page(start) and " " not in start}
    assert "file.is_" in starts
    assert [start for start in starts if not has_keys_under(start)] == []


def test_every_sentence_is_given_the_parameters_that_it_names():
    lacking = []
    for file, call in nodes(ast.Call):
        given = {keyword.arg for keyword in call.keywords}
        if called(call) in TAKE_A_KEY and call.args and None not in given:
            for key in literals(call.args[0]):
                if missing := parameters(catalogue(ENGLISH).get(key, "")) - given:
                    lacking.append((file, call.lineno, key, missing))
    assert lacking == []


def test_every_slot_of_a_line_has_a_name():
    kinds = set()
    for _, call in nodes(ast.Call):
        on_a_line = getattr(getattr(call.func, "value", None), "id", None) in ("line", "reader")
        if called(call) == "Slot" or (on_a_line and called(call) in TAKE_A_SLOT):
            kinds.update(kind for first in call.args[:1] for kind in literals(first))
        if on_a_line:
            kinds.update(
                kind for word in call.keywords if word.arg == "kind" for kind in literals(word.value)
            )
    assert "player" in kinds
    parts = (kind.rpartition(".") for kind in kinds)
    assert absent(f"{game}{dot}notation.slot.{kind}" for game, dot, kind in parts) == []


def test_every_soft_check_can_be_named_in_a_ruling():
    keys = [key for _, call in nodes(ast.Call) if called(call) == "soft" for key in literals(call.args[0])]
    scopes = {key: "" if key.startswith("refusal.") else f"{key.partition('.')[0]}." for key in keys}
    assert "refusal.overdrawn" in scopes
    assert absent(f"{scope}event.check.{key.rpartition('.')[2]}" for key, scope in scopes.items()) == []


def test_every_cause_of_a_pcn_can_be_told_and_audited():
    paths = (PACKAGE / "games" / "genesys").rglob("*.py")
    found = (node for path in paths for node in ast.walk(ast.parse(path.read_bytes())))
    payments = (node for node in found if isinstance(node, ast.Call) and called(node) == "pay")
    causes = {cause for call in payments for cause in literals(call.args[4])}
    assert {"evocation", "veto"} < causes
    keys = [f"genesys.{page}.{cause}" for page in ("event.cause", "books.words") for cause in causes]
    keys += [
        f"genesys.books.rule.{cause}" for cause in causes - {"refusal_return"}
    ]  # It cites the refusal's.
    assert absent(key for key in keys if not has_keys_under(f"{key}.")) == []


def test_every_event_has_a_sentence():
    for name in GAMES:
        load_game(name)
    keys = {
        event.sentence_key()
        for event in EVENT_TYPES.values()
        if event.__module__.startswith("genesys_journal")
        # A roll that spells itself out is said in those parts.
        if event.spelled_out is Event.spelled_out or event.sentence is not Event.sentence
    }
    assert absent(key for key in keys if not has_keys_under(f"{key}.")) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_sentence_of_an_event_ends_in_a_full_stop(language):
    sentences = catalogue(language).items()
    assert [key for key, text in sentences if "event" in key.split(".")[:2] and text.endswith(".")] == []


@pytest.mark.parametrize("name", GAMES)
def test_every_verb_setting_and_fact_has_a_form_and_a_meaning(name):
    game = load_game(name)
    rows = [(verb, "") for verb in verbs_of(game)]
    rows += [(command, verb.verb.english) for verb in verbs_of(game) for command in verb.subcommands(game)]
    assert (
        absent(
            command.help(game, about, after).key for command, after in rows for about in ("form", "meaning")
        )
        == []
    )
    for language in LANGUAGES:
        for command, after in rows:
            words = Voice(language).text(command.help(game, "form", after)).split()
            assert words[1 if after else 0].rstrip(":") == command.verb.in_language(language)
