"""LudoSystem's rules that take several lines. The `expect` lines are the assertions."""

import pytest

from ludosystem.ogre_fight import HIT, INITIATIVE, PUNCH, at_table

SCENES = {
    "a complex test counts within one turn": """
        challenge Bomba complex 2 vs 5
        test Ana.Vigor on Bomba dice 5
        test Ana.Vigor on Bomba dice 4
        expect successes Bomba 1
        turn
        expect successes Bomba 0
        test Ana.Vigor on Bomba dice 5
        test Beto.Vigor on Bomba dice 5
        turn
        expect successes Bomba 2""",
    "a prolonged test lasts until it fails": """
        challenge Pedra prolonged vs 5
        test Ana.Vigor on Pedra dice 5
        turn
        test Ana.Vigor on Pedra dice 6
        expect successes Pedra 2
        test Ana.Vigor on Pedra vs 7 dice 6
        expect successes Pedra 0""",
    "each clue has its own ND": """
        challenge Crime mystery vs 9, 5
        test Ana.Vigor on Crime dice 8
        expect failure
        test Ana.Vigor on Crime clue 2 dice 8
        scene Depois
        expect successes Crime 1""",
    "points buy a d20, a Façanha, an Aspecto and an answer": """
        feat Ana: Fúria +2 on attack cost 2, Alerta +d6 on initiative
        aspect Ana: Filha do mar
        transfer Davi 3 to Rita
        attack Ana unarmed on Ogro with Fúria with Filha +1 d20 Movimento dice 19
        expect total 22
        expect points Rita 2
        answer Ana -- a sombra
        expect success
        use Ana.Filha
        initiative Ana
        expect pool d8, d4, d6
        expect points Rita 0""",
    "a Consequência lasts until it is removed": """
        consequence Ana: Febre -1, Manca -2 on Movimento
        test Ana.Vigor vs 5 dice 5
        expect total 4
        move Ana dice 5
        expect total 2
        remove Ana.Manca
        move Ana dice 5
        expect total 4""",
    "a dodge that ties avoids the hit": PUNCH
    + "defend Ana dodge dice 10\nexpect tie\nexpect refused damage Ogro",
    "a failed dodge lets the damage through": PUNCH
    + "defend Ana dodge dice 3\ndamage Ogro dice 7\ntake Ana\nexpect health Ana 13",
    "absorption stops at nothing": HIT + "defend Ana fortitude dice 15\nexpect health Ana 20",
    "armour that holds is whole": HIT + "defend Ana armour with Cota dice 10\nexpect ruined Ana.Cota no",
    "beaten armour is ruined": HIT
    + "defend Ana armour with Cota dice 9\nexpect ruined Ana.Cota\nexpect health Ana 19",
    "a failed block costs the difference": PUNCH
    + "defend Ana block dice 6\nexpect health Ana 16\nexpect refused damage Ogro",
    "a block hurts only the unarmed": PUNCH
    + """defend Ana block dice 13
        expect health Ogro 15
        attack Ana melee on Ogro with Espada dice 2
        defend Ogro block dice 9
        expect health Ana 20""",
    "a grapple is one action and several successes": INITIATIVE
    + """attack Ana grapple on Ogro successes 2 dice 9
        defend Ogro grapple dice 3
        expect state Ogro standing
        attack Ana grapple on Ogro vs 5 dice 9
        expect state Ogro standing, held
        attack Ogro grapple on Ana dice 9
        take Ana
        expect state Ogro standing
        expect state Ana standing""",
    "a grapple goes on after a tie": INITIATIVE
    + """attack Ana grapple on Ogro dice 9
        defend Ogro grapple dice 9
        attack Ana grapple on Ogro vs 5 dice 9
        expect state Ogro standing, held""",
    "the highest starts the narrative turn, whoever plays it": """
        contract narrative-turn yes
        initiative Ana dice 2, Ogro dice 7
        expect refused act Ana
        act Ogro
        next Ana
        act Ana""",
    "the supernatural drains and possesses": """
        test Ana psychic vs 9 drain 4 dice 3
        expect energy Ana 18
        test Ana spiritual vs 9 drain 5 dice 3
        expect health Ana 15
        test Ana possession vs 9 dice 3
        expect state Ana standing, possessed
        test Ana.Vigor vs 5 d20 Vigor
        expect points Rita 3
        oppose Ana possession dice 3 vs Ogro.Vontade dice 3
        expect state Ana standing, possessed
        test Ana possession vs 9 d20 Vontade dice 9
        expect state Ana standing
        expect points Rita 2""",
    "death takes its tests": """
        hurt Beto 40
        death-test Beto dice 6 2 2
        expect health Beto 1
        hurt Beto 4
        expect state Beto dying
        death-test Beto vs 5 dice 3 2
        hurt Beto 5
        expect state Beto dead
        death-test Beto pay dice 10
        expect points Davi 2
        expect state Beto brink
        heal Beto 1
        hurt Beto 9
        death-test Beto dice 9
        expect state Beto dead""",
    "a turn holds one full action or two halves": INITIATIVE
    + """expect order Ana, Ogro, Beto
        attack Ana unarmed on Ogro
        attack Ogro unarmed on Ana counter
        move Ogro
        act Ogro
        next
        turn
        act Ana full""",
    "in the narrative turn each names the next": "contract narrative-turn yes\n"
    + INITIATIVE
    + """act Ana full
        act Ogro full
        expect refused act Ogro
        next Beto
        act Beto
        act Ogro
        turn
        expect refused act Ana
        initiative Ana dice 2, Beto dice 9
        act Beto""",
    "an amendment keeps the dice": """
        test Ana.Vigor+Movimento vs 10 dice 7 2
        amend 12 test Ana.Vigor+Intelecto vs 10 +1
        expect total 10""",
    "a reveal brings wounds and progress": """
        secret npc Vulto: Vigor d8
        secret item Vulto: Manto d4 light holds 2 ruined
        secret hurt Vulto 5
        secret challenge Crime mystery vs 5, 9 done 2
        reveal Vulto
        reveal Vulto.Vigor
        reveal Vulto.Manto
        reveal Crime
        hurt Vulto 1
        expect health Vulto 12
        expect load Vulto 1 10
        test Ana.Vigor on Crime dice 5
        expect successes Crime 2""",
    "a reveal brings initiative, possession, a hold and the brink": INITIATIVE
    + """secret npc Vulto: Vigor d8, Movimento d4, Percepção d4, Vontade d4
        secret initiative Vulto dice 6
        secret test Vulto possession vs 9 dice 1
        secret attack Ana grapple on Vulto vs 5 dice 9
        secret hurt Vulto 18
        secret death-test Vulto dice 10
        rename Ana to Aninha
        reveal Vulto
        expect order Aninha, Ogro, Vulto, Beto
        expect state Vulto brink, possessed, held
        reveal Vulto.Vigor
        expect health Vulto 1
        release Vulto
        hurt Vulto 5
        expect state Vulto dead, possessed""",
    "the dying, the slain and the wrecked are revealed as they are": """
        secret npc Vulto: Vigor d8, Vontade d4
        secret hurt Vulto 18
        reveal Vulto
        expect state Vulto dying
        secret npc Sombra: Vigor d8, Vontade d4
        secret condition Sombra: slain
        reveal Sombra.Vigor
        reveal Sombra.Vontade
        death-test Sombra pay dice 10
        expect health Sombra 1
        secret vehicle Barco: Estrutura d4
        secret hurt Barco 14
        reveal Barco
        expect state Barco dead""",
    "a hold is revealed whether or not its holder is public": """
        secret npc Vulto
        secret npc Presa
        secret npc Isca
        secret condition Presa: held by Vulto, initiative -1
        secret condition Isca: held by Vulto
        reveal Isca
        expect state Isca standing, held
        reveal Vulto
        reveal Presa
        expect state Presa standing, held
        expect order Presa""",
    "a holder who is removed lets go": """
        condição Ana: por-um-fio, presa por Ogro
        expect health Ana 1
        expect state Ana brink, held
        remove Ogro
        expect state Ana brink""",
}


@pytest.mark.parametrize("scene", SCENES)
def test_scene(scene):
    at_table(SCENES[scene])
