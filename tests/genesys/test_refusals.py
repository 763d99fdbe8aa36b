"""A line for each of the game's refusals and notation errors: its words, and whether `ruling` lifts it."""

import pytest

from answers import error_of, key_of
from genesys.quay import at_the_quay, latest, told
from genesys_journal import Malformed, Refused, UnknownName, Unmet, Voice
from genesys_journal.core.errors import SoftRefusal
from genesys_journal.core.messages import catalogue_page

HURT = 'damage Iara Bom\nconsequence Iara: "Galo" 2 on Remo\n'
MISS = "test Iara.Remo vs Lendário dice +000\n"
BOAT = "track Iara.Barco stages Casco 1, Vela 1\n"
TIDE = 'create Ana event "A maré sobe"\n'
LESSON = 'experience Iara: "Enchente"\n'

# The key, the lines (the last is refused), and some of its words.
SOFT = [
    ("beyond_gap", "e Iara.Corrida with Vel +4", "Velocidade is 3 levels above Corrida, so +4 is too much"),
    ("beyond_gap", "e Iara.Corrida with Reflexos -2", "Reflexos is 1 level below Corrida, so -2 is too much"),
    ("beyond_gap", "damage Iara Bom\nabsorb Iara with Luta -3", "Luta is 2 levels below the Good hit, so -3"),
    ("beyond_relevance", "e Iara.Remo with Filha -3", "“Filha do rio” has Relevância 2, so -3 is too much"),
    ("source_in_use", "e Iara.Remo with Luta\nc Iara.Remo with Luta", "Luta already bears on Remo"),
    ("moderates_too_many", "moderate Téo: Luta Ruim, Saúde Ruim", "1 of Téo's 3, and this makes 2"),
    ("counter_below_zero", "counter Iara: Iscas 2\ncount Iara.Iscas -3", "is at 2, so 3 cannot be taken"),
    ("defeated_tests", "damage Iara Bom\nt Iara.Remo Boa 0000", "Iara is defeated"),
    (
        "too_late_to_refuse",
        "c Iara.Remo with Luta\nt Iara.Remo Boa 0000\nrefuse",
        "compulsion of entry 16: the roll of entry 17",
    ),
    ("harm_is_permanent", f"{HURT}permanent Iara.Galo\nheal Iara.Galo", "“Galo” is permanent"),
    ("beyond_stages", "mark Iara Bom", "goes up to Fair, so it has no Stage Good"),
    ("scene_is_over", f"{TIDE}scene A ponte\ncontest Beto", "that of entry 16 has ended"),
]
FIRM = [
    ("not_on_ladder", "t Iara.Filha Boa", "“Filha do rio” has no level"),
    ("not_a_counter", "count Iara.Remo -1", "Remo is not a counter"),
    ("already_at_level", "t Iara.Remo=Ruim Boa", "already has Remo at Good"),
    ("attribute_name", "quale Iara existir: Pensar Bom", "“Pensar” is the name of an Attribute"),
    ("attribute_is_fixed", "remove Iara.Existir", "Change the Qualia of Exist"),
    ("has_qualia", "modify Ana Iara.Existir Bom", "the median of its Qualia"),
    ("is_a_mirror", "mirror Iara.Remo as Deriva\nmodify Ana Iara.Deriva Bom", "the mirror of Remo"),
    ("mirror_of_itself", "mirror Iara.Remo as Deriva\nmirror Iara.Deriva as Remo", "Remo would be"),
    ("other_kind", "counter Iara: Remo 2", "already has Remo, of another kind"),
    ("predicate_exists", 'experience Iara: "Filha do Rio"', "already has “Filha do rio”"),
    ("built_on", "track Iara.Fôlego from Remo\nremove Iara.Remo", "holds up Fôlego"),
    ("at_the_top", f"{LESSON}skill Iara: Remo Lendário\nconsolidate Iara.Ench into Remo", "Legendary"),
    ("counter_is_no_source", "counter Iara: Iscas 2\ne Iara.Remo with Iscas +1", "Iscas is a counter"),
    ("struck_out", f"{LESSON}consolidate Iara.Ench into Remo\ne Iara.Luta with Ench +1", "Relevância 0"),
    ("predicate_needs_shift", "e Iara.Remo with Filha", "up to +2 or down to -2"),
    ("predicate_needs_shift", "e Iara.Remo with Filha +0", "up to +2 or down to -2"),
    ("shift_across_scales", "e Iara.Remo with Motor.Empuxo +1", "Drop the +1"),
    ("same_level", "e Iara.Remo with Velocidade", "Velocidade and Remo are both Good"),
    ("shift_away", "e Iara.Corrida with Velocidade -1", "Write up to +3, not -1"),
    (
        "pick_between",
        "t Iara.Remo Boa e Motor.Faísca e Motor.Empuxo",
        "from Legendary (Trivial) to Insignificant (Extreme)",
    ),
    ("pick_between", "t Iara.Remo Boa e Motor.Faísca e Motor.Empuxo to Ridículo Extremo", "Add “to LEVEL”"),
    ("nothing_to_pick", "e Iara.Corrida with Velocidade to Boa", "Give a shift instead"),
    ("compels_own", "c Iara.Remo with Luta by Ana", "Iara is Ana's own"),
    ("free_reward", "e Iara.Remo with Luta free reward Beto", "none to reward"),
    ("nothing_to_release", "release Iara.Remo with Luta", "No use of Luta bears on Iara's Remo"),
    ("no_compulsion", "e Iara.Remo with Luta\nrefuse", "no compulsion"),
    ("compulsion_not_in_force", "c Iara.Remo with Luta\nrelease Iara.Remo\nrefuse", "entry 16"),
    ("compulsion_on_the_mesas", "c Guarda.Luta with Força by Ana\nrefuse", "entry 16 is on Guarda"),
    (
        "roll_was_answered",
        "a Iara.Remo on Téo Ruim c Luta 0000\ntake Téo\nrefuse",
        "entry 16 cannot be judged again, since entry 17",
    ),
    ("no_latest_test", "partial", "there is none"),
    ("partial_of_success", "t Iara.Remo Ruim 0000\npartial", "in entry 16, succeeded"),
    (
        "which_damage",
        "element Faca of Téo: Dano Ruim\nelement Arpão of Téo: Dano Bom\na Téo.Luta on Iara Boa",
        'Faca."Dano" or Arpão."Dano"',
    ),
    ("no_damage", "a Téo.Luta on Iara Boa", "Add “damage LEVEL”"),
    ("no_attack", "a Guarda.Luta on Iara Boa 0000\nd Iara.Esquiva", "No attack on Iara"),
    ("no_hit", f"{MISS}absorb Iara to Ruim", "no hit in this scene"),
    (
        "attack_unanswered",
        "a Téo.Luta on Iara Ruim damage Bom ++++\nconsequence Iara: Remo -1",
        "entry 16 has not hit Iara yet. Answer it first, with “defend” or: take Iara",
    ),
    (
        "attack_unanswered",
        "a Téo.Luta on Iara Ruim damage Bom ++++\nabsorb Iara to Ruim",
        "entry 16 has not hit Iara yet",
    ),
    ("nothing_to_rework", "consequence Iara: Remo -1", "Iara has neither"),
    ("ruled_impossible", f"{MISS}t Iara.Luta impossible\nconsequence Iara: Remo -1", "entry 17"),
    ("hit_has_healed", "damage Iara Ruim\nrecover Iara\nabsorb Iara to Pequeno", "entry 16 is gone"),
    ("hit_has_healed", "damage Iara Ruim\nunmark Iara\nconsequence Iara: Remo -1", "entry 16 is gone"),
    ("not_lower", "damage Iara Ruim\nabsorb Iara with Remo", "The hit is Poor, and Good is no lower"),
    (
        "harms_exceed_hit",
        "damage Iara Ruim\nconsequence Iara: Remo -4",
        "shed 3 levels in its Scale, and the harms add up to 4",
    ),
    (
        "harms_must_add_up",
        "damage Iara Pequeno Heroico\nconsequence Iara to Razoável: Remo -6",
        "sheds 7 levels. The harms must add up to exactly that, and they make 6",
    ),
    ("attempt_leaves_scale", f"{MISS}consequence Iara: Remo -3", "from Great, by at most 2"),
    ("attempt_misses_goal", f"{MISS}consequence Iara to Lendário: Remo -1", "from Great to Exceptional"),
    ("harm_on_another", "damage Iara Bom\nconsequence Iara: Téo.Luta -1", "Luta is Téo's"),
    ("harm_too_deep", "damage Iara Bom\nconsequence Iara: Reflexos -4", "lose 3 levels and not 4"),
    ("no_hidden_cause", "condition Iara.Remo: cause 1 Força", "no hidden cause"),
    ("no_harm", f"{HURT}heal Iara.Remo", "Name the Predicate: “Galo”"),
    ("already_permanent", f"{HURT}permanent Iara.Galo\npermanent Iara.Galo", "only once"),
    ("is_dead", "damage Iara Ruim\ndeath Iara\nrecover Iara", "Iara is dead"),
    ("already_defeated", "damage Iara Bom\ndefeat Iara", "defeated already"),
    ("not_defeated", "revive Iara", "Iara is standing"),
    ("not_a_condition_track", f"{BOAT}damage Iara.Barco Ruim", "Barco is a process Track"),
    ("shields_itself", "track Iara.Vitalidade from Saúde shields Vitalidade", "shielding itself"),
    ("marks_do_not_fit", f"{BOAT}mark Iara.Barco\nmark Iara.Barco\ntrack Iara.Barco stages Tudo 2", "Unmark"),
    ("track_is_full", f"{BOAT}mark Iara.Barco\nmark Iara.Barco\nt Iara.Remo Boa on Barco", "Barco is full"),
    ("stage_is_a_level", "mark Iara Casco", "“Casco” is not one"),
    ("stage_is_full", "mark Iara Ruim\nmark Iara Ruim", "The Stage Poor of Vitality is full"),
    ("stage_is_clear", "mark Iara Ruim\nunmark Iara Pequeno", "has no mark"),
    ("stage_out_of_order", f"{BOAT}mark Iara.Barco Vela", "Casco is next"),
    ("no_marks", "recover Iara", "Vitality has no marks"),
    ("modifies_nothing", "modify Ana Iara.Remo Bom", "Remo is Good already"),
    ("no_creation", "veto", "Nothing has been created"),
    ("not_a_creation", f"{TIDE}contest Beto on 15", "Entry 15 is no creation"),
    ("wrong_step", f"{TIDE}insist", "“insist” does not apply: the creation of entry 16 stands uncontested"),
    ("contests_own", f"{TIDE}contest Beto, Ana", "Ana's own"),
    ("contests_twice", f"{TIDE}contest Beto\ncontest Beto", "Beto contests it already"),
    ("not_a_contester", f"{TIDE}contest Beto\ninsist\noverrule Beto 1, Caio 1", "Beto, and not Caio"),
    (
        "wrong_price",
        f"{TIDE}contest Beto, Caio\ninsist\noverrule Beto 2, Caio 2",
        "exactly 3 PCNs (1, and 2 for those who contested), and these add up to 4",
    ),
    ("not_experience", "deepen Iara.Filha", "not an Experience Predicate"),
    ("consolidates_another", f"{LESSON}consolidate Iara.Enchente into Téo.Luta", "not of Téo"),
]
MALFORMED = [
    ("unknown_level", "skill Iara: Nado Razoavle", "“Razoavle” is not a level. Did you mean Razoável?"),
    ("unknown_level", "skill Iara: Nado raz", "Did you mean Razoável?"),
    ("unknown_level", "t Iara.Remo descente", "Did you mean Decente?"),
    ("unknown_level", "a Iara.Remo on Téo descente", "Did you mean Decente?"),
    ("ends_in_no_level", "skill Iara: Reza Ótima", "“Ótima” is not one. The levels are Insignificant, "),
    ("no_difficulty", "t Iara.Remo difícil", "“difícil” is not one. The levels are Insignificant, "),
    ("no_difficulty", "t Iara.Remo hard +0-0", "“hard” is not one"),
    ("no_difficulty", "a Iara.Remo on Téo hard evoke Luta", "“hard” is not one"),
    ("not_an_attribute", "attribute Iara: Força Boa", "Declare “Força” with “minutia”"),
    ("unknown_scale", "skill Iara: Nado Bom (Extrena)", "Did you mean Extrema?"),
    ("unknown_setting", "contract setting Animes", "Did you mean Anime?"),
    ("too_many_scales", "contract setting P, Q, R, S, U, V, W, Z", "only 7 Scales"),
    ("scale_name_taken", "contract setting Bicho, Grande", "“Grande” cannot name this Scale"),
    ("harm_lowers", "consequence Iara: Remo +2", "write -2"),
    ("harm_lowers", "consequence Iara: Remo 2", "write -2"),
    ("harm_in_quotes", "consequence Iara: Braço quebrado 2 on Remo 3 4", 'write "Braço quebrado"'),
]
UNMET = [
    ("pcn", "expect pcn Ana 2", "Ana's PCNs to be 2, but the journal says 3"),
    ("level", "expect level Iara.Remo Ruim", "to be Poor, but the journal says Good"),
    ("relevance", "expect relevance Iara.Filha 1", "to be 1, but the journal says 2"),
    ("count", "counter Iara: Iscas 2\nexpect count Iara.Iscas 3", "to be 3, but the journal says 2"),
    ("cost", "expect cost Téo 2 30", "to be 2 and 30, but the journal says 2 and 34"),
    ("stages", "expect stages Iara 5", "to be 5, but the journal says 6"),
    ("steps", "expect steps Iara 1", "to be 1, but the journal says 0"),
    ("marks", "expect marks Iara Ruim", "to be Poor, but the journal says none"),
    ("defeated", "expect defeated Iara", "to be defeated, but the journal says standing"),
    ("standing", "death Iara\nexpect standing Iara", "to be standing, but the journal says defeated"),
    ("attempt", f"{MISS}expect attempt Bom", "to be Good, but the journal says Great"),
    ("success", f"{MISS}expect success", "to be success, but the journal says failure"),
    ("failure", "t Iara.Remo auto\nexpect failure", "to be failure, but the journal says success"),
    ("creation", f"{TIDE}expect creation vetoed", "to be vetoed, but the journal says standing"),
]
STATUSES = {
    "standing": ("", "insist"),
    "contested": ("contest Beto", "overrule Beto 2"),
    "upheld": ("contest Beto\ninsist", "withdraw"),
    "withdrawn": ("contest Beto\nwithdraw", "veto"),
    "overruled": ("contest Beto\ninsist\noverrule Beto 2", "veto"),
    "vetoed": ("veto", "veto"),
}


def cases(rows):
    return pytest.mark.parametrize(("key", "lines", "words"), rows, ids=[row[0] for row in rows])


def refused(lines, words):
    before, _, line = lines.rpartition("\n")
    journal = at_the_quay(before)
    error = error_of(journal, line)
    assert words in str(error)
    return journal, line, error


@cases(SOFT)
def test_a_soft_check_yields_to_a_ruling(key, lines, words):
    journal, line, error = refused(lines, words)
    assert (type(error), error.message.key) == (SoftRefusal, f"genesys.refusal.{key}")
    assert "“ruling”" in str(error)
    journal.record(f"ruling {line}")
    assert latest(journal).events[-1].checks == (f"genesys.{key}",)
    assert told(journal)[-1] != told(journal, "pt-BR")[-1]


@cases(FIRM)
def test_a_firm_check_does_not(key, lines, words):
    journal, line, error = refused(lines, words)
    assert (type(error), error.message.key) == (Refused, f"genesys.refusal.{key}")
    assert "“ruling”" not in str(error)
    assert key_of(journal, f"ruling {line}") == error.message.key


@cases(MALFORMED)
def test_a_notation_error(key, lines, words):
    _, _, error = refused(lines, words)
    assert (type(error), error.message.key) == (Malformed, f"genesys.notation.{key}")


@cases(UNMET)
def test_a_false_expectation_shows_both_values(key, lines, words):
    _, _, error = refused(lines, words)
    assert (type(error), error.message.params["what"].key) == (Unmet, f"genesys.refusal.fact.{key}")


@pytest.mark.parametrize("status", STATUSES)
def test_a_wrong_step_says_where_the_contest_stands(status):
    path, step = STATUSES[status]
    error = error_of(at_the_quay(TIDE + path), step)
    assert error.message.params["status"].key == f"genesys.refusal.status.{status}"


def test_an_unknown_skill_is_offered_at_both_levels():
    _, _, error = refused("t Iara.Nado Boa", "Nado=Mediocre if anyone could try it, or Nado=Insignificant")
    assert error.hint.key == "genesys.refusal.unknown_skill"


def test_an_unknown_difficulty_is_answered_with_the_levels():
    refused("t Iara.Remo vs difícil", "“difícil” is not one. The levels are Insignificant, ")


def test_a_missing_main_track_is_an_unknown_name_that_no_ruling_lifts():
    for line in ("damage Lama Ruim", "ruling damage Lama Ruim"):
        _, _, error = refused(line, "track Lama.Vitality from")
        assert (type(error), error.message.key) == (UnknownName, "genesys.refusal.no_main_track")


def test_the_mesa_is_told_when_the_missing_track_is_only_secret():
    journal = at_the_quay(
        "character Boto\nsecret minutia Boto: Couro Bom\nsecret track Boto.Feridas from Couro"
    )
    error = error_of(journal, "damage Boto Ruim")
    assert "Feridas" not in str(error)
    assert "reveal Boto.Feridas" in Voice("en", journal.read().state).text(error.mesa_hint)


def test_an_unknown_damage_is_taken_for_a_level_and_never_for_a_skill():
    refused("damage Iara raz", "Did you mean Razoável?")
    assert error_of(at_the_quay(), "damage Iara Coice").hint is None


def test_only_a_predicate_has_a_relevance():
    assert key_of(at_the_quay(), "expect relevance Iara.Remo 1") == "genesys.refusal.not_a_predicate"


def names_on(page):
    return {key.split(".", 2)[2] for key in catalogue_page("en", f"genesys.{page}")}


def test_no_refusal_is_left_out():
    tested_alone, parts_of_others = (
        {"unknown_skill", "not_a_predicate", "no_main_track"},
        {"above", "below", "the_hit"},
    )
    covered = {row[0] for row in SOFT + FIRM} | tested_alone | parts_of_others
    covered |= {f"fact.{row[0]}" for row in UNMET} | {f"status.{status}" for status in STATUSES}
    assert names_on("refusal") == covered, "Give each refusal a row in SOFT, FIRM or UNMET."


def test_no_notation_error_is_left_out():
    assert {name for name in names_on("notation") if "." not in name} == {row[0] for row in MALFORMED}


def test_the_soft_checks_are_those_that_a_ruling_can_name():
    checks = {name for name in names_on("event") if name.startswith("check.")}
    assert checks == {f"check.{row[0]}" for row in SOFT}
