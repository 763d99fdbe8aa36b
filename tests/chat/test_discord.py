import json
import math
import random

import pytest

from genesys_journal.core.errors import JournalError
from genesys_journal.core.messages import LANGUAGES, Message
from genesys_journal.importers import discord

ANA = {"id": "7", "name": "ana_r", "nickname": "Ana", "isBot": False}
BETO = {"id": "8", "name": "Beto", "nickname": None, "isBot": False}
BOT = {"id": "9", "name": "Dados", "discriminator": "4821", "isBot": True}
ROLL = "` 3 ` ⟵ [3] 1d6"


def said(content, author=ANA, **fields):
    return {
        "type": "Default",
        "timestamp": "2024-03-02T21:00:00-03:00",
        "content": content,
        "author": author,
    } | fields


def export(*records, kind="GuildTextChat"):
    messages = [{"id": str(number)} | record for number, record in enumerate(records, 1)]
    head = {"guild": {"id": "5", "name": "Rio Alto"}, "channel": {"type": kind, "name": "mesa"}}
    return json.dumps(head | {"messages": messages}, indent=2)


def messages(*records):
    return discord.read(export(*records)).messages


def test_a_channel_is_read():
    log = discord.read(export(said("**Olá**, <@8>", mentions=[BETO]), said("Oi", BETO)))
    assert (log.tool, log.title, log.marks_whispers) == ("Discord", "Rio Alto #mesa", False)
    assert [(each.speaker, each.text) for each in log.messages] == [("Ana", "Olá, @Beto"), ("Beto", "Oi")]
    assert log.messages[0].time.isoformat() == "2024-03-02T21:00:00-03:00"


@pytest.mark.parametrize("kind", ["GuildTextChat", "DirectTextChat", "GuildPrivateThread", 12])
def test_no_channel_is_taken_for_public(kind):
    assert not discord.read(export(said("psiu"), kind=kind)).marks_whispers


def test_an_export_is_recognised_by_its_content():
    assert discord.recognises(export())
    assert discord.recognises(export(said("Oi"))[:30])
    assert discord.recognises(export(said('{"_id": 1, "speaker": 2}')))
    assert discord.recognises(json.dumps({"messages": [said("Oi")]}))
    assert not discord.recognises(json.dumps({"messages": [said("Oi", _id="a", speaker={})]}))
    assert not discord.recognises('{"messages": [{"role": "user", "content": "Oi"}]}')
    assert not discord.recognises("")


def test_ids_agree_across_time_zones_and_differ_across_instants():
    times = ("2024-03-02T21:00:00.5-03:00", "2024-03-03T00:00:00.5000000Z", "2024-03-02T21:00:00.5Z")
    here, there, other = (messages(said("Oi", timestamp=time))[0].id for time in times)
    assert here == there != other


def test_like_records_without_an_id_stay_apart():
    first, second = messages(said("Oi", id=None), said("Oi", id=None))
    assert first.id != second.id


def test_messages_are_in_order_of_time_and_then_of_the_file():
    early = said("a", timestamp="2024-03-02T23:00:00Z")
    assert [each.text for each in messages(said("c"), said("d"), early, said("b", timestamp="?"))] == list(
        "abcd"
    )


def test_only_known_system_types_and_what_is_no_record_are_skipped():
    records = [said("x", type=kind) for kind in ("GuildMemberJoin", "8", "20", "Reply", "Novelty", [])]
    log = discord.read(json.dumps({"messages": [*records, None]}))
    assert len(log.messages) == 4
    assert log.skipped == {Message("discord.skipped.system"): 2, Message("discord.skipped.malformed"): 1}


def test_files_and_forwarded_text_are_kept_and_previews_are_not():
    link = "https://example.org/rio"
    preview = [{"url": link, "title": "Preview"}]
    read = messages(
        said("Eis", attachments=[{"fileName": "_mapa_.png"}], stickers=[{"name": "Aceno"}]),
        said("", forwardedMessage={"content": "A carta"}),
        said(link, embeds=preview),
        said(
            link, BOT, embeds=[*preview, {"title": "Maré", "fields": [{"name": "Hoje", "value": "*alta*"}]}]
        ),
    )
    texts = ["Eis\n[_mapa_.png]\n[Aceno]", "A carta", link, f"{link}\nMaré\nHoje\nalta"]
    assert [each.text for each in read] == texts


@pytest.mark.parametrize(
    ("content", "manner"),
    [
        ("*Ana ergue o remo.*", "action"),
        ("_nunca_", "speech"),
        ("*Ana sorri* e diz *oi*", "speech"),
        ("((já volto (pizza)))", "table_talk"),
        ("OOC: já volto", "table_talk"),
        ("((ops)) Remem! ((rápido))", "speech"),
        ("!r 4dF", "card"),
        ("4dF é o que rolo?", "speech"),
        (ROLL, "speech"),
    ],
)
def test_the_manner_of_what_a_person_writes(content, manner):
    (message,) = messages(said(content))
    assert (message.manner, message.rolls) == (manner, ())


def test_a_character_who_speaks_through_a_webhook_is_no_card():
    (message,) = messages(said("Remem!", {"name": "Iara", "discriminator": "0000", "isBot": True}))
    assert (message.speaker, message.manner) == ("Iara", "speech")


@pytest.mark.parametrize("link", [{"reference": {"messageId": "1"}}, {"mentions": [ANA]}])
def test_an_answered_command_is_a_card_and_no_second_roll(link):
    read = messages(said("1d6 Lutar"), said("d6 de novo?", BETO), said(ROLL, BOT, **link))
    assert [(each.manner, len(each.rolls)) for each in read] == [("card", 0), ("speech", 0), ("card", 1)]


def test_the_roller_is_found_by_the_surest_sign():
    signs = {
        "interaction": {"user": {"name": "Caio"}},
        "reference": {"messageId": "1"},
        "mentions": [BETO],
    }
    content = "Duda Request: `[1d6]` Roll: `[3]` Result: `3`"
    answers = [said(content, BOT, **dict(list(signs.items())[start:])) for start in range(4)]
    assert [each.speaker for each in messages(said("Oi"), *answers)[1:]] == ["Caio", "Ana", "Beto", "Duda"]


def refusal(text):
    with pytest.raises(JournalError) as caught:
        discord.read(text)
    assert all("-f Json" in caught.value.explain(language) for language in LANGUAGES)
    return caught.value.message


def test_a_file_cut_anywhere_is_called_cut_off():
    text = export(said("Olá 🎲", BETO))
    for end in range(1, len(text)):
        message = refusal(text[:end])
        assert (message.key, message.params["line"]) == (
            "discord.cut_off",
            len(text[:end].strip().split("\n")),
        )


def test_other_damage_is_named():
    message = refusal(export(said("Oi")).replace('"Rio Alto"', "Rio Alto"))
    assert (message.key, message.params["line"]) == ("discord.damaged", 4)
    assert refusal(export() * 2).key == "discord.damaged"
    assert refusal('{"guild": {}, "messages": 3}').key == "discord.no_messages"
    assert refusal('{"messages": ' + "[" * 100_000).key == "discord.too_deep"


ODD = [None, True, 3, math.nan, "", "\ud83c", [], [None], {}, "0001-01-01T00:00+09:00", "9" * 5000]


def mutated(value, chance):
    if chance.random() < 0.03:
        return chance.choice(ODD)
    if isinstance(value, dict):
        return {key: mutated(item, chance) for key, item in value.items()}
    if isinstance(value, list):
        return [mutated(item, chance) for item in value]
    if isinstance(value, str) and chance.random() < 0.5:
        at = chance.randrange(len(value) + 1)
        noise = chance.choice([*"`*[](),'⟵\n~0²", "", "9" * 5000])
        return value[:at] + noise + value[at + chance.randrange(4) :]
    return value


def test_mutated_exports_are_read_or_refused():
    embed = {"title": "Iara casts Fog!", "fields": [{"name": "Eel", "value": "**Save**: 1d20 (4) = `4`"}]}
    whole = json.loads(
        export(
            said("*Oi* <@8> <t:1:R>", mentions=[BETO], attachments=[{"fileName": "a.png"}]),
            said(f"'a', {ROLL}", BOT, reference={"messageId": "1"}),
            said(
                "🎲 **Ana** Request: `2d6 k1` Roll: `[6, 1]` ~~[1]~~ = **6**", BOT, interaction={"user": ANA}
            ),
            said("@Ana  🎲\n**Result**: 1d6 (3)\n**Total**: 3", BOT, embeds=[embed]),
        )
    )
    chance = random.Random(1)
    rolls = refused = 0
    for _ in range(400):
        try:
            log = discord.read(json.dumps(mutated(whole, chance)))
        except JournalError:
            refused += 1
            continue
        for message in log.messages:
            assert f"{message.id}{message.speaker}{message.text}".encode()
            assert all(math.isfinite(roll.total) for roll in message.rolls)
            rolls += len(message.rolls)
    assert rolls > 400 > refused > 0


def test_the_shape_decides_where_the_export_does_not_say_who_is_a_bot():
    roll, talk = messages(said(ROLL, {"name": "Dados"}, mentions=[ANA]), said("Oi", {"name": "Caio"}))
    assert (roll.speaker, [each.total for each in roll.rolls]) == ("Ana", [3])
    assert (talk.speaker, talk.manner, talk.text) == ("Caio", "speech", "Oi")
