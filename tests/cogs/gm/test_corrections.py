"""Correcting an update in review, and previewing the whole post."""

import pytest

from bot.games.trektek.model.events import Accounts, decode_events
from data.store import snapshots
from tests.support.server.messages import text_of
from tests.support.server.pictures import png
from tests.support.storage.exports import exported, import_campaign
from tests.support.trektek.campaigns import THREE_REALMS, Table
from tests.support.trektek.gm import FOGGY, public, town, whispers, with_playing_gm
from tests.support.trektek.matters import NOT_GM, answer


def reviewed(scenario=THREE_REALMS, more=""):
    return scenario.replace("[settings]", f"[settings]\nreview = true\n{more}")


def desk(table):
    return table.thread("GM desk").history()


async def test_a_correction_is_kept_back_until_it_is_published_and_the_dice_still_verify(world):
    table = await Table(world).create(reviewed())
    await table.confirm("alice", "attack", army="First", target="Outpost")
    await table.update()
    assert NOT_GM in await table.say("alice", "gm edit", text="treasury Avalon 999")
    edits = "settlement Outpost owner Brack"
    fields = {"edits": edits, "nation": "Brack", "outcome": "+77 resources", "reason": "A misread wall"}
    assert "is corrected" in text_of(await answer(table, "gm", desk(table), "Correct", **fields))
    await table.slash("gm", "gm edit", text="army Guard add 2 Infantry")
    await table.slash("gm", "gm grant", nation="Brack", outcome="-7 resources")
    heard = public(table) + whispers(table, "Brack") + await table.say("bob", "gm log")
    assert "misread" not in heard
    assert "misread" in await table.say("gm", "gm log")
    assert "Outpost, owner: Avalon → Brack" in await table.say("gm", "gm preview")

    await world.restart()
    await table.tap("gm", desk(table), "Publish")
    assert (await town(table, "F2")).owner == (await table.nation("Brack")).id
    assert len((await table.army("Guard")).units) == 3
    assert "Outpost, owner: Avalon → Brack" in public(table)
    assert "77 resources" not in public(table)
    for told in (
        whispers(table, "Brack"),
        await table.say("bob", "report"),
        await table.say("bob", "gm log"),
    ):
        assert "77 resources" in told
    assert "77 resources" not in await table.say("alice", "report") + await table.say("alice", "gm log")
    brack = await table.nation("Brack")
    async with world.services.db.read() as session:
        events = decode_events((await snapshots.snapshot(session, (await table.loaded()).head)).events)
    (books,) = (each for each in events if isinstance(each, Accounts) and each.nation == brack.id)
    assert books.closing == brack.treasury == books.opening + sum(line.amount for line in books.lines)
    assert "✅ **Turn 1" in await table.say("alice", "dice verify")
    elsewhere = Table(world, world.guild.create_text_channel("elsewhere"))
    assert "is imported" in await import_campaign(elsewhere, await exported(table), name="Copy")


async def test_a_faulty_or_late_correction_changes_nothing_and_loses_no_words(world):
    table = await Table(world).create(reviewed())
    await table.update()
    fields = {"edits": "treasury Avalon 999", "nation": "Avalon", "outcome": "3 wishes"}
    assert "3 wishes" in text_of(await answer(table, "gm", desk(table), "Correct", **fields))
    assert "both a nation" in text_of(await answer(table, "gm", desk(table), "Correct", nation="Avalon"))
    form = await table.slash("gm", "gm edit")
    await table.slash("gm", "gm publish")
    assert "treasury Avalon 999" in text_of(await world.fill(world.gm, form, edits="treasury Avalon 999"))
    assert (await table.nation("Avalon")).treasury < 999
    assert "Corrected" not in public(table)


async def test_under_fog_only_those_who_see_it_are_told_and_a_playing_gm_is_announced(world):
    table = await with_playing_gm(world, reviewed(FOGGY))
    await table.update()
    await table.slash("gm", "gm edit", text="army Raiders name Kudzu")
    assert "to correct them" in public(table)
    assert "Kudzu" not in await table.say("gm", "gm preview") + text_of(desk(table))
    await table.slash("gm", "gm publish")
    assert "Kudzu" in whispers(table, "Brack")
    assert "Kudzu" not in public(table) + await table.say("carol", "report")


@pytest.mark.parametrize(
    ("ending", "winners"),
    [
        ('victory.condition = "turn limit"\nvictory.turns = 1', ["Corvin"]),
        ('victory.condition = "share"\nvictory.share = 50\nvictory.from_turn = 1', []),
    ],
)
async def test_the_victory_is_judged_again(world, ending, winners):
    table = await Table(world).create(reviewed(more=ending))
    await table.update()
    assert "**Brack** has won" in text_of(desk(table))
    await table.slash("gm", "gm edit", text="settlement Outpost remove; army Guard add 9 Infantry")
    await table.slash("gm", "gm publish")
    state = await table.state()
    assert [state.nations[each].name for each in state.winners or ()] == winners
    assert "**Brack** has won" not in public(table)
    assert ("Turn 2 is open" in public(table)) == (not winners)


async def test_a_preview_is_the_whole_post(world):
    table = await Table(world).create()
    await table.slash("gm", "gm narrate", text="The thaw.", picture=("thaw.png", png()))
    await table.slash("bob", "orders story", text="Brack waits.")
    shown = await table.slash("gm", "gm preview")
    assert any(name.startswith("story-") and data for name, data in world.file_bytes(shown).items())
    text = await world.read_pages(world.gm, shown)
    parts = ["Saga: turn 1", "The thaw.", "Headlines", "Turn 2 is open", "Brack waits.", "Treasuries"]
    assert sorted(parts, key=text.index) == parts


async def undo_after_correcting(table, **setting):
    await table.update()
    await table.slash("gm", "gm edit", text="nation Avalon treasury =777")
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Reopen")
    if setting:
        await table.slash("gm", "campaign settings", **setting)
    question = await table.slash("gm", "gm rollback", undo=True)
    asked = text_of(question)
    await table.tap("gm", question, "Return")
    await table.slash("gm", "gm publish")
    return asked


@pytest.mark.parametrize("scenario", [THREE_REALMS, FOGGY])
async def test_an_undo_brings_corrections_back(world, scenario):
    table = await Table(world).create(reviewed(scenario))
    assert "Your corrections" not in await undo_after_correcting(table)
    assert (await table.nation("Avalon")).treasury == 777
    assert "777" in whispers(table, "Avalon")


async def test_an_undo_under_other_settings_says_that_it_discards_corrections(world):
    table = await Table(world).create(reviewed())
    question = await undo_after_correcting(table, name="income.capital", value="1")
    assert "Your corrections to the update of turn 1" in question
    assert (await table.nation("Avalon")).treasury < 777


async def test_an_edit_that_names_a_fallen_nation_says_how_to_save_it(world):
    table = await Table(world).create()
    await table.slash("gm", "gm edit", text="nation Brack name Corvinia; settlement Corvale remove anyway")
    answer = await table.say("gm", "gm edit", text="nation Corvin treasury +5")
    assert "Corvin has fallen" in answer
    assert "/gm rollback" in answer
