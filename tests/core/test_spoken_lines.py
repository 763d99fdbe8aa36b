"""A line as people say it makes the same events as the line of the notation that it means."""

import datetime as dt

import pytest

from answers import error_of, numbers
from genesys_journal import Journal, JournalError, LinesRejected, Voice
from genesys_journal.guidance.questions import as_a_test, view_asked_for
from playing import play

MANGUE = """
contrato idioma pt-BR
jogador Carol, Rafa, "João Pedro"
contrato vitalidade Saúde
personagem Lia de Carol
habilidade Lia: Lábia Boa, Esquiva Decente, Primeiros Socorros Razoável
minúcia Lia: Saúde Boa
predicado Lia: "Nunca largo uma pauta" 2
personagem "Zé Caranguejo" de Rafa
habilidade Caranguejo: Briga Boa, Esquiva Ruim
minúcia Caranguejo: Saúde Boa
predicado Caranguejo: "Pavio curto" 1
elemento Peixeira de Caranguejo: Dano Decente
pnj "Dona Zefa": Reza Grande
pnj "Capanga do Porto" x2: Saúde Medíocre, Briga Razoável, Dano Medíocre
sessão
"""
RIVER = """
contract language en
player Ana, Ben
contract vitality Health
character Mara of Ana
skill Mara: Rowing Decent, Dodge Fair, Lock Picking Good
minutia Mara: Health Decent
predicate Mara: "Raised on this river" 2
npc "Captain Edmund Graves": Health Good, Notice Fair, Bite Good, Damage Fair
session
"""
VICTORY = """
contract game 3det
player Bia
character "Capitão Nemo" of Bia
attribute Nemo: P3 H2 R2
npc Orc: P1 H1 R1"""
LUDO = """
contract game ludosystem
player Ana
character "Old Tom" of Ana
attribute Tom: Vigour d8
skill Tom: Climb d6"""
CHASE = 'contract game savage-worlds\nnpc "Jack Flint": Driving d8\nnpc Thug: Driving d6'
MYTHOS = 'contract game cthulhu\nnpc "Deep One": DEX 10\nnpc "Harvey Walters": DEX 12, Heavy Revolver +2'
ATTACKED = MANGUE + "ataque Porto1.Briga em Lia contra Razoável dados +000"
CREATED = MANGUE + 'criar Rafa evento "Chove"\n'


def rows(table, text):
    pairs = (line.split(" => ") for line in text.strip().splitlines())
    return [pytest.param(table, loose.strip(), strict, id=loose.strip()) for loose, strict in pairs]


SAID = [
    *rows(
        MANGUE,
        """
        hoje jogam Tati, Ana Clara e Bia => jogador Tati, "Ana Clara", Bia
        personagem Irmã Benta do João Pedro -- freira => personagem "Irmã Benta" de "João Pedro" -- freira
        João Pedro joga com Maria do Brejo => personagem "Maria do Brejo" de "João Pedro"
        a personagem do João Pedro é Luzia => personagem Luzia de "João Pedro"
        lugar Cais de Santa Rita => elemento "Cais de Santa Rita"
        pnj 3 Siris: Saúde Ruim => pnj Siri x3: Saúde Ruim
        predicado Zé: Filho do mangue 3 => predicado Caranguejo: "Filho do mangue" 3
        Zé tem Lábia Ruim e Mergulho Bom => habilidade Caranguejo: Lábia Ruim, Mergulho Bom
        a esquiva do Zé agora é Decente => habilidade Caranguejo: Esquiva Decente
        Lia testa Lábia contra Boa => teste Lia.Lábia contra Boa
        Carol rola Primeiros Socorros, dificuldade Boa => teste Lia."Primeiros Socorros" contra Boa
        teste de Lábia da Lia contra Boa, dados -1 0 1 1 => teste Lia.Lábia contra Boa dados -0++
        Lia testa Lábia contra Boa para entrar na festa => teste Lia.Lábia contra Boa -- para entrar na festa
        Lia evoca Nunca largo 2 e testa Lábia contra Boa => teste Lia.Lábia contra Boa evocar Nunca +2
        Lia testa Lábia contra Boa usando pauta +1 => teste Lia.Lábia contra Boa evocar Nunca +1
        compelir Zé Briga com Pavio curto => compelir Caranguejo.Briga com Pavio -1
        Zé ataca o capanga 2 com Briga contra Boa com a peixeira => a cara.briga em Porto2 boa dano Peix.Dano
        com Briga, o Zé ataca o Capanga1 contra Boa => ataque Caranguejo.Briga em Porto1 contra Boa
        Lia: Tem alguém aí? => fala Lia: Tem alguém aí?
        Zefa diz pro Zé: O mar não devolve. => fala Zefa: (pro Zé) O mar não devolve.
        Lia (sussurrando): Eu vi. => fala Lia: Eu vi.
        Rafa gasta 1 PCN => cobrar Rafa 1
        Zé ganha dois PCNs pela piada => conceder Rafa 2 -- piada
        Rafa dá 1 PCN pra Carol => transferir Rafa 1 para Carol
        rolar 2d6 pro Zé => rolar Caranguejo 2d6
        Rafa cria: a Zefa conhece o vigia => criar Rafa evento "a Zefa conhece o vigia"
        Rafa rola 1d8! => rolar Rafa 1d8!
        Lia ganha 1 xp -- ouviu o afogado => experiência Lia: "ouviu o afogado"
        segredo: a Zefa matou o irmão em 1931 => segredo nota a Zefa matou o irmão em 1931
        Zefa testa Reza em segredo contra Boa => segredo teste Zefa.Reza contra Boa
        corrige a última: cena O cais => corrigir 15 cena O cais
        descanso uma noite => descanso 8 horas
        fim da sessão => fim
        """,
    ),
    *rows(ATTACKED, "Lia se esquiva, dados ++00 => defesa Lia.Esquiva dados ++00\nsofrer => sofrer Lia"),
    *rows(CREATED, "Carol e João Pedro contestam => contestar Carol, João\nA Mesa veta => vetar"),
    *rows(CREATED, "Lia contesta a criação do Rafa => contestar Carol"),
    *rows(CREATED + "contestar Carol", "Rafa insiste => insistir\nZé desiste da ideia => desistir"),
    *rows(
        RIVER,
        """
        character Old Tom played by Ben -- a poacher => character "Old Tom" of Ben -- a poacher
        Ben plays Sister Agnes, a nun => character "Sister Agnes" of Ben -- a nun
        add 3 Plague Hounds with Bite Decent => npc "Plague Hound" x3: Bite Decent
        Mara learns Sabre Fencing at Mediocre => skill Mara: Sabre Fencing Mediocre
        Mara has the predicate Knows every eddy, level 1 => predicate Mara: "Knows every eddy" 1
        Ana evokes Raised on this river +2 and tests Rowing vs Great => t mara.row great e raised +2
        Mara rolls Rowing at Good difficulty and gets +2 => test Mara.Rowing vs Good dice +2
        Mara opens it with Lock Picking against Good => test Mara.Lock vs Good -- opens it
        test Mara's Rowing vs Captain Graves's Notice => test Mara.Rowing vs Graves.Notice
        Graves bites Mara against Fair => attack Graves.Bite on Mara vs Fair
        Mara takes Poor damage => damage Mara Poor
        everyone gets 1 PCN => grant all 1
        rename Ben as Benny => rename Ben to Benny
        hidden npc Spy => secret npc Spy
        Mara learns Fencing at Good => skill Mara: Fencing Good
        Mara's Toughness is Fair => minutia Mara: Toughness Fair
        Mara's Rowing against Graves's Notice => oppose Mara.Rowing vs Graves.Notice
        Mara tries Rowing on the weir, difficulty Fair => test Mara.Rowing vs Fair -- on the weir
        Joao Pedro joins the table => player "Joao Pedro"
        next scene - The mill => scene The mill
        """,
    ),
    *rows(
        VICTORY,
        """
        inimigo Rato de Esgoto P1 H1 R1 => npc "Rato de Esgoto": P1 H1 R1
        Nemo testa Poder contra 9 => test Nemo Poder vs 9
        Nemo ataca o Orc gastando 1 PA => attack Nemo vs Orc spend 1 AP
        Nemo perde 3 PV => damage Nemo 3
        """,
    ),
    *rows(VICTORY + "\nattack Orc vs Nemo dice 4", "defende => defend Nemo"),
    *rows(LUDO, "Old Tom tests Vigour + Climb against 10 => test Tom.Vigour+Climb vs 10"),
    *rows(CHASE, "chase Jack's Driving vs the Thug's Driving => chase Jack.Driving vs Thug.Driving"),
    *rows(
        MYTHOS, "initiative Harvey with his Heavy Revolver and the Deep One => ini Harvey with Heavy, Deep"
    ),
]


def at_table(table):
    return play(dice=lambda sides: 2, after=table)


def outcome(receipt):
    return receipt.step.number, [(event.topic, event.data) for event in receipt.step.events]


@pytest.mark.parametrize(("table", "loose", "strict"), SAID)
def test_it_is_recorded_as_the_notation_would_be(table, loose, strict):
    receipt, expected = at_table(table).record(loose), at_table(table).record(strict)
    assert outcome(receipt) == outcome(expected)
    assert "spoken.ask.read_as" not in [notice.key for notice in expected.notices]
    said = Voice("en").text(receipt.notices[0]).removeprefix("Read as: ")
    assert outcome(at_table(table).record(said)) == outcome(expected)


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("Lia testa Lábia", ["Insignificante", "Ridícula", "Pequena"]),
        ("o capanga cai", ['derrota "Capanga do Porto1"', 'derrota "Capanga do Porto2"']),
        ("Zefa tem Coragem Boa", ['minúcia "Dona Zefa": Coragem Boa', 'habilidade "Dona Zefa": Coragem Boa']),
        ('compelir Zé "Pavio curto" -- xinga', ['aceitar Rafa evento "Pavio curto" -- xinga']),
        ("Chove muito no cais", ["nota Chove muito no cais"]),
    ],
)
def test_a_doubt_records_nothing_and_offers_lines_that_work(line, labels):
    choices = error_of(at_table(MANGUE), line).choices[: len(labels)]
    assert sorted(choice.label for choice in choices) == sorted(labels)
    for choice in choices:
        assert at_table(MANGUE).record(choice.line).step.events


@pytest.mark.parametrize(
    ("table", "line"),
    [
        (CREATED + "contestar Carol", "Carol insiste"),
        (CREATED, "Carol não contesta"),
        (CREATED, "Carol contesta a criação do João Pedro"),
        (MANGUE, "Lia testa Lábia no Zé contra Boa"),
        (MANGUE, "Rafa cria o plano perfeito"),
        (MANGUE, "Lia testa Lábia contra Boa e depois Esquiva contra Ruim"),
        (RIVER, "remove the Ana"),
        (RIVER, "npc Rat x101"),
        (RIVER, "Ana was paid 1 PCN"),
        (RIVER, "Mara is very Good"),
        (RIVER, "Mara is attacked with Rowing against Fair"),
        (RIVER, "npc Rat: Bite Good, Claws"),
        (RIVER, "change the last scene to Campfire"),
        (LUDO, "item Tom: Knife d7 light"),
        (MYTHOS, "initiative Harvey, Deep One dice 3 dice 4"),
    ],
    ids=lambda it: it[-40:],
)
def test_what_could_be_misread_is_not_recorded(table, line):
    error_of(at_table(table), line)


def test_the_wrong_subject_is_told_whose_turn_it_is():
    error = error_of(at_table(CREATED + "contestar Carol"), "Carol insiste")
    assert error.explain("pt-BR").startswith("Isso cabe a Rafa, e não a Carol.")


def test_a_file_lists_the_readings_and_records_nothing():
    journal = at_table(MANGUE)
    before = numbers(journal)
    with pytest.raises(LinesRejected) as caught:
        journal.record_all("Rafa gasta 1 PCN\no capanga cai")
    (error,) = caught.value.errors
    assert (error.line_number, numbers(journal)) == (2, before)
    assert "Porto1" in str(error)
    assert "Porto2" in str(error)


def test_a_player_learns_nothing_of_a_secret_and_records_none():
    innocent, journal = at_table(RIVER), at_table(RIVER + "secret npc Spy: Notice Good")
    for line in ("Spy tests Notice against Good", "Mara tests Rowing vs the Spy's Notice", "the Spy: Hello"):
        told = []
        for each in (innocent, journal):
            with pytest.raises(JournalError) as caught:
                each.record(line, author="Ana", view="players")
            told.append((caught.value.explain("en"), caught.value.mesa_hint))
        assert told[0] == told[1]
    for line in ("hidden npc Ghost", "oops, undo"):
        with pytest.raises(JournalError, match="Mesa"):
            journal.record(line, author="Ana", view="players")


@pytest.mark.parametrize(
    ("line", "title", "date"),
    [
        ("sessão 1 - O engenho", "O engenho", None),
        ("sessão 28/12 O sino", "O sino", dt.date(2026, 12, 28)),
        ("session #1: 3 March The bell", "The bell", dt.date(2027, 3, 3)),
        ("session 7 samurai", "7 samurai", None),
    ],
)
def test_a_sessions_number_and_date_are_no_part_of_its_title(line, title, date):
    journal = Journal.in_memory()
    journal.clock = lambda: dt.datetime(2026, 12, 31, 20, tzinfo=dt.UTC)
    (event,) = journal.record(line).step.events
    assert (event.title, event.date) == (title, date)


@pytest.mark.parametrize(("typed", "title"), [("2 - The weir", "The weir"), ("2 days later", "2 days later")])
def test_a_scenes_number_is_no_part_of_its_title(typed, title):
    assert at_table(RIVER).record(f"scene {typed}").step.events[0].title == title


@pytest.mark.parametrize(
    ("line", "view"),
    [
        ("quem é a Dona Zefa?", ["sheet", "Dona Zefa"]),
        ("show Lia's sheet", ["sheet", "Lia"]),
        ("quantos PCNs o Rafa tem?", ["status"]),
        ("auditoria do João Pedro", ["audit", "João Pedro"]),
        ("short recap", ["recap", "--short"]),
        ("qual a chance da Lia em Lábia contra Boa?", ["odds", "da Lia em Lábia contra Boa"]),
        ("Rafa tem 3 PCNs", None),
        ("Lia lê a ficha do hotel", None),
    ],
)
def test_a_question_finds_its_view(line, view):
    assert view_asked_for(line, at_table(MANGUE).read().state) == view


def test_the_odds_are_asked_for_in_the_same_words_as_a_test():
    assert as_a_test("da Lia em Lábia contra Boa", at_table(MANGUE).read().state) == "Lia.Lábia contra Boa"


def test_a_check_that_is_said_loosely_is_made_and_records_nothing():
    journal = play("player Ana")
    assert (journal.record("pcn expect Ana 3"), journal.read().entries) == (None, 1)
    assert error_of(journal, "pcn expect Ana 2").read_as == "expect pcn Ana 2"
