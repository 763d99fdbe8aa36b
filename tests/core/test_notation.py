import datetime as dt

import pytest

from answers import balances, error_of, numbers, owners, pointed_at, sentences, standing
from genesys_journal import AmbiguousName, Journal, JournalError, LinesRejected, Malformed, UnknownName
from genesys_journal.core.dice import Throw
from playing import play

TABLE = """
player Ana, "João Pedro", Mariana, Marina
character Iara of Ana
character "Velho do Rio"
skill Iara: Remo Bom, Armas de Fogo Razoável, Armas Brancas Ruim
"""


@pytest.fixture
def journal():
    return play(after=TABLE)


def happened(line):
    return [event.substance() for event in play(after=TABLE).record(line).step.events]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("CONCEDER ana 1", "grant Ana 1"),
        ("jogador Beto, Caio e Duda", "player Beto, Caio, Duda"),
        ("player E and And", 'player "E", "And"'),
        ("saldo Ana 3 e Marina 2", "tally Ana 3, Marina 2"),
        ('predicado Iara: "Teimosa" 2 e "Leal" 1', 'predicate Iara: "Teimosa" 2, "Leal" 1'),
        ("habilidade Iara: Corte e Costura Boa", 'skill Iara: "Corte e Costura" Boa'),
        ("Cena: O porto", "scene O porto"),
        ("nota :) ufa", 'note ":) ufa"'),
        ("transferir Ana 1 to joao", 'transfer Ana 1 to "João Pedro"'),
        ("transfer Ana 1 PARA pedro", 'transfer Ana 1 to "João Pedro"'),
        ("grant “João  Pedro” 1", 'grant "João Pedro" 1'),
        ("grant Joa\u0303o 1", 'grant "João Pedro" 1'),
        ("\tgrant\u00a0Ana\u20031  ", "grant Ana 1"),
        ("\ufeffgrant A\u200bna 1", "grant Ana 1"),
        ("grant Ana 1 — pela pizza", "grant Ana 1 -- pela pizza"),
        ("sessao A volta", "session A volta"),
        ("n Chove.", "note Chove."),
        ("tally Ana −1", "tally Ana -1"),
        ("tally Ana –1", "tally Ana -1"),
        ("t iar.fogo raz +0-+", 'test Iara."Armas de Fogo" vs Razoável dice +0-+'),
        ("teste Iara.Remo contra Good dados +0−+", "test Iara.Remo vs Boa dice +0-+"),
        ("test Iara.Remo vs Boa dice + 0 - +", "test Iara.Remo vs Boa dice +0-+"),
        ("test Iara.Remo vs Boa dice [+0-+]", "test Iara.Remo vs Boa dice +0-+"),
        ("test Iara.Remo vs Boa ---- -- tudo errado", "test Iara.Remo vs Boa dice ---- -- tudo errado"),
    ],
)
def test_two_spellings_make_the_same_events(typed, meant):
    assert happened(typed) == happened(meant)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("note D'Artagnan -- o quarto — chega # tarde", "D'Artagnan -- o quarto — chega # tarde"),
        ('note "Chove."', "Chove."),
        ("note “Chove.”", "Chove."),
        ('note "Sim", disse, "agora"', '"Sim", disse, "agora"'),
        ('note Um cano de 2" estoura', 'Um cano de 2" estoura'),
        ("note {text} [red]100%[/red]", "{text} [red]100%[/red]"),
        ('grant Ana 1 -- "pela pizza"', "pela pizza"),
        ('grant Ana 1 -- um "quase', 'um "quase'),
    ],
)
def test_text_is_the_rest_of_the_line_as_typed(journal, line, text):
    assert sentences(journal.record(line).step)[-1] == text


def test_a_dash_in_quotes_or_in_a_word_starts_no_text(journal):
    journal.record_all('character "Um -- Dois"\ncharacter Guarda-Chuva')
    assert owners(journal)[-2:] == ["Um -- Dois", "Guarda-Chuva"]


@pytest.mark.parametrize(
    ("dice", "throw"),
    [
        ("dice +000", Throw(0, (1, 0, 0, 0), 1, physical=True)),
        ("dice +2", Throw(0, (), 2, physical=True)),
        ("dice 0", Throw(0, (), 0, physical=True)),
        ("dice −4", Throw(0, (), -4, physical=True)),
        ("", Throw(0, (1, 1, 1, 1), 4, physical=False)),
    ],
)
def test_dice_are_the_tables_or_else_the_programs(journal, dice, throw):
    journal.dice = lambda sides: sides
    events = journal.record(f"test Iara.Remo vs Boa {dice}").step.events
    assert {found for event in events for found in event.mentions(Throw)} == {throw}


def test_the_whole_name_wins_over_a_longer_one(journal):
    journal.record_all("player Anabela\ngrant ana 1\ngrant anab 2")
    assert (balances(journal)["Ana"], balances(journal)["Anabela"]) == (4, 5)


def test_a_name_being_declared_is_never_completed(journal):
    journal.record("character Iar")
    assert owners(journal) == ["Iara", "Velho do Rio", "Iar"]


def test_players_and_owners_are_separate_sets_of_names(journal):
    journal.record_all("character Ana of Marina\ngrant Ana 1\nremove Ana")
    assert (balances(journal)["Ana"], owners(journal)) == (4, ["Iara", "Velho do Rio"])


def test_a_keyword_is_a_name_where_one_is_required(journal):
    journal.record_all(
        "player Para\ncharacter Dano of Para\ntransfer Para 1 to Ana\nremove Dano\nundo 2 cascade"
    )
    assert balances(journal)["Para"] == 2


def test_two_matches_are_both_listed(journal):
    error = error_of(journal, "grant mari 1")
    assert isinstance(error, AmbiguousName)
    assert (str(error), error.column) == (
        "“mari” could be Mariana or Marina. Type more of the name. "
        "It could be “grant Mariana 1” or “grant Marina 1”.",
        7,
    )
    assert "Armas de Fogo or Armas Brancas" in str(error_of(journal, "test Iara.armas vs Boa"))


@pytest.mark.parametrize(
    ("line", "slip", "guess"),
    [
        ("grant Anna 1", "Anna", "Ana"),
        ("grant Perdo 1", "Perdo", "João Pedro"),
        ("say Yara: Oi", "Yara", "Iara"),
        ("remove Iara.Rmeo", "Rmeo", "Remo"),
    ],
)
def test_a_misspelt_name_suggests_the_nearest(journal, line, slip, guess):
    error = error_of(journal, line)
    assert isinstance(error, UnknownName)
    assert pointed_at(error) == slip
    assert str(error).endswith(f"Did you mean “{guess}”?")


@pytest.mark.parametrize(
    ("line", "key", "column", "words"),
    [
        ("grnat Ana 1", "unknown_verb", 1, "Did you mean grant?"),
        ("trans Ana 1", "unknown_verb", 1, "Did you mean transfer?"),
        ("Zeca: Oi!", "speech_without_verb", 1, "If Zeca is speaking, bring them in first"),
        ("Scen: The quay", "speech_without_verb", 1, "Or did you mean scene?"),
        ('predicate Iara: "Teimosa"', "missing", 26, "expected a Relevância (1, 2, …)."),
        ("", "missing", 1, "expected a verb"),
        ("secret", "missing", 7, "expected a verb"),
        ("note", "missing", 5, "expected some text. Write it as: note TEXT"),
        ("grant Ana", "missing", 10, "expected a number. Write it as: grant PLAYER|all AMOUNT"),
        ("transfer Ana 1 paar Marina", "unexpected", 16, "Did you mean “para”?"),
        ("grant Ana 1 # pela pizza", "unexpected", 13, "the end of the line"),
        ("contract langage en", "unexpected", 10, "Did you mean “language”?"),
        ("test Remo vs Boa", "needs_owner", 6, "Owner.Remo"),
        ("test Iara.Remo vs Boa --cruza o rio", "out_of_place", 23, "Free text goes after “--”"),
        ("test Iara.Remo vs Boa evocando Fé", "out_of_place", 23, "Did you mean “evocar”? Write it as"),
        ('player "Zé', "unclosed_quote", 8, "never closed"),
        ('player " "', "empty_name", 8, "cannot be empty"),
        ("player " + "z" * 201, "name_too_long", 8, "at most 200"),
        ("note " + "z" * 10_000, "line_too_long", 1, "at most 10000"),
        ("player " + "z," * 200 + "z", "list_too_long", 408, "at most 200"),
        ("ruling " * 8 + "end", "too_nested", 57, "Too many verbs"),
        ("note Um\nnote Dois", "several_lines", 8, "more than one line"),
        ("note \x1b[2J", "control_character", 6, "U+001B"),
        ("note Jo\udce3o", "undecodable", 8, "another encoding"),
        ("grant Ana 0", "number_too_small", 11, "at least 1"),
        ("grant Ana " + "9" * 5000, "number_too_large", 11, "1000000"),
        ("test Iara.Remo vs Boa dice +0-", "fudge_dice", 28, "exactly four faces"),
        ("test Iara.Remo vs Boa dice +5", "fudge_dice", 28, "from -4 to +4"),
        ("session 30/02/2026 Nunca", "impossible_date", 9, "30/02/2026"),
        ("session 03/14/2026 Ao contrário", "impossible_date", 9, "with the day first"),
        ("contract game xadrez", "unknown_game", 15, "Choose genesys"),
        ("contract language klingon", "unknown_language", 19, "Choose en or pt-BR"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_line_says_where_why_and_what_to_do(journal, line, key, column, words):
    error = error_of(journal, line)
    assert isinstance(error, Malformed)
    assert (error.message.key, error.column) == (f"notation.{key}", column)
    assert words in str(error)


def test_an_error_in_portuguese_shows_the_portuguese_words(journal):
    assert error_of(journal, "transfer Ana 1 2").explain("pt-BR") == (
        "Há “2” onde deveria vir “para”. Escreva assim: transferir JOGADOR QUANTIA para JOGADOR"
    )


@pytest.mark.parametrize(
    "date",
    ["2026-03-04", "04/03/2026", "4/3/26", "4.3.2026", "4 de março de 2026", "4 Mar 2026", "March 4, 2026"],
)
@pytest.mark.parametrize("after", [" ", ": ", " -- ", " — ", " - "])
def test_a_date_has_the_year_or_the_day_first(journal, date, after):
    step = journal.record(f"session {date}{after}A fuga").step
    assert (step.after.session.date, step.after.session.title) == (dt.date(2026, 3, 4), "A fuga")
    assert sentences(step, "pt-BR") == ["Começa uma sessão em 4 de março de 2026: A fuga"]


@pytest.mark.parametrize("title", ["1984", "20 mil léguas", "12 homens 1957"])
def test_a_title_with_numbers_is_no_date(journal, title):
    session = journal.record(f"session {title}").step.after.session
    assert (session.date, session.title) == (None, title)


def test_a_file_reports_all_its_errors_with_line_and_column(tmp_path):
    path = tmp_path / "night.txt"
    path.write_text(
        "# A noite\nplayer Ana\n\ngrant Anna 1\n  grnat Ana 1\ncharge Ana 9\nexpect disputes 1\nend\n"
    )
    journal = Journal.in_memory()
    with pytest.raises(LinesRejected, match="4 lines need fixing") as caught:
        journal.load(path)
    assert [(e.source, e.line_number, e.column, e.line) for e in caught.value.errors] == [
        (str(path), 4, 7, "grant Anna 1"),
        (str(path), 5, 3, "  grnat Ana 1"),
        (str(path), 6, 1, "charge Ana 9"),
        (str(path), 7, 1, "expect disputes 1"),
    ]
    assert numbers(journal) == []


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, ending):
    lines = ["sessão “IRMÃ”", "nota Ação — já"]
    path = tmp_path / "night.txt"
    path.write_bytes(ending.join(["# Começo", "", *lines]).encode(encoding))
    assert standing(Journal.from_notation(path)) == lines


@pytest.mark.parametrize(
    ("content", "key"),
    [
        (b"%PDF-1.7", "is_pdf"),
        (b"PK\x03\x04", "is_office"),
        (b"{\\rtf1", "is_rtf"),
        (b"SQLite format 3\0", "is_database"),
        (b"GIF89a\0\0\x01", "is_binary"),
        ("note já\n".encode() + "note já".encode("cp1252"), "undecodable"),
        (b"#" * 101, "too_large"),
        (None, "missing"),
    ],
)
def test_what_is_no_notation_file_is_named_for_what_it_is(tmp_path, monkeypatch, content, key):
    monkeypatch.setattr("genesys_journal.core.limits.FILE_BYTES", 100)
    path = tmp_path / "night.txt"
    if content:
        path.write_bytes(content)
    with pytest.raises(JournalError, match=r"night\.txt") as caught:
        Journal.from_notation(path)
    assert caught.value.message.key == f"file.{key}"


@pytest.mark.parametrize("line", ["note NÃO→", "note coding: cp1252, Zé"])
def test_utf8_is_never_taken_for_another_encoding(tmp_path, line):
    (path := tmp_path / "night.txt").write_text(line, encoding="utf-8")
    assert standing(Journal.from_notation(path)) == [line]


def test_a_folder_is_no_file(tmp_path):
    with pytest.raises(JournalError, match="cannot be read"):
        Journal.from_notation(tmp_path)


def test_a_file_read_as_a_journal_must_give_its_dice(tmp_path):
    path = tmp_path / "night.txt"
    path.write_text("test Guarda.Faro=Bom vs Boa dice 0\ntest Guarda.Faro vs Boa\n")
    with pytest.raises(LinesRejected) as caught:
        Journal.from_notation(path)
    assert [(e.line_number, e.message.key) for e in caught.value.errors] == [(2, "refusal.dice_not_given")]


def test_swapped_letters_suggest_the_word_that_has_them():
    with pytest.raises(Malformed, match=r"Did you mean test\?"):
        play("").record("tsete Iara.Remo vs Boa")
