"""What a chronicle tells, and of which timeline."""

import asyncio
import io
import threading

import pytest
from PIL import Image
from sqlmodel import update

from bot.games.core.refusal import Refusal
from bot.services.archive.chronicle import fitting
from bot.services.archive.chronicle.requests import ChronicleWriter
from bot.services.campaigns.base import stories
from bot.services.common.caller import Caller
from data.store.tables.campaigns import UploadRow
from tests.support.server.messages import text_of
from tests.support.server.pictures import png
from tests.support.storage.exports import exported, import_campaign
from tests.support.trektek.campaigns import THREE_REALMS, Table
from tests.support.trektek.chronicles import chronicle, maps_in, page_in, photograph, pictures_in, words_in

pytestmark = pytest.mark.usefixtures("scenes_for_maps")

AT_WAR = 'story = "Three realms, one road."\n' + THREE_REALMS.replace(
    'leader = "Arthur"', 'leader = "Arthur"\nat_war = ["Brack"]'
).replace('at = "I3"', 'at = "D2"')


async def test_the_ending_post_gives_the_whole_story_even_after_a_restart(world):
    table = await Table(world).create(AT_WAR)
    await table.slash("alice", "attack", army="First", target="Raiders")
    await table.slash("bob", "orders story", text="Brack *feasts*.")
    await table.slash("gm", "gm narrate", text="Snow *falls*.", picture=("snow.jpg", photograph(1600, 800)))
    await table.slash("gm", "gm narrate", picture=("torn.png", png()))
    # As an earlier release could store it.
    async with world.services.db.write() as session:
        await session.exec(update(UploadRow).where(UploadRow.data == png()).values(data=png()[:28]))
    assert "one road" not in text_of(await table.update())
    await table.slash("carol", "build settlement", name="Farwatch", at="H7")
    await table.update()
    await table.tap("gm", await table.slash("gm", "campaign end"), "End")
    await world.restart()

    answer = await table.tap("dave", table.posts(), "Read the chronicle")

    assert list(world.file_bytes(answer)) == ["saga-chronicle.html"]
    assert "1 picture could not be read" in text_of(answer)
    page = page_in(world, answer)
    prologue, first, second = map(words_in, page.split("<article")[1:])
    assert "Three realms, one road." in prologue
    assert "Snow <em>falls</em>." in page
    assert "From Brack Brack feasts." in first
    assert "Brack <em>feasts</em>." in page
    assert "Battles" in first
    assert "3 Infantry" in first
    assert "Farwatch" in second
    assert "Farwatch" not in first
    assert "Victory to" in words_in(page)
    assert len(set(maps_in(page).values())) == 3
    with Image.open(io.BytesIO(pictures_in(page)["A picture from the GM"])) as picture:
        assert (picture.size, dict(picture.getexif())) == ((1000, 500), {})
    treasury = (await table.nation("Corvin")).treasury
    assert f"Corvin {treasury} " in words_in(page.partition("<h3>Treasuries")[2])


async def test_it_follows_a_rollback_and_leaves_out_what_is_not_published(table):
    await table.update(story="The first snow.")
    await table.slash("bob", "build settlement", name="Nevermore", at="L5")
    await table.update()
    await table.update(story="A flood that never was.")
    await table.tap("gm", await table.slash("gm", "gm rollback", turn="2"), "Reopen")
    await table.slash("gm", "campaign settings", name="review", value="on")
    await table.update(story="Still being written.")
    assert "Nevermore" in text_of(table.thread("GM desk").history())

    page = await chronicle(table, "gm")
    assert list(maps_in(page)) == ["The world as play began", "The world after turn 1"]
    assert "The first snow." in words_in(page)
    assert not any(words in words_in(page) for words in ("Nevermore", "never was", "Still being written"))

    await table.slash("gm", "gm publish")
    told = words_in(await chronicle(table, "gm"))
    assert "Still being written." in told
    assert "Nevermore" in told
    assert "never was" not in told


async def test_there_is_none_before_the_start_and_then_an_opening_that_an_export_keeps(world):
    table = Table(world)
    assert "No campaign uses this channel" in await table.say("alice", "campaign chronicle")
    await table.create(AT_WAR, start=False)
    assert "has not started" in await table.say("alice", "campaign chronicle")
    await table.slash("gm", "campaign start")
    assert "No turn has been played yet" in words_in(await chronicle(table, "alice"))
    moved = Table(world, world.guild.create_text_channel("elsewhere"))
    await import_campaign(moved, await exported(table), name="Moved")
    assert "Three realms, one road." in words_in(await chronicle(moved, "alice"))


@pytest.mark.usefixtures("real_threads")
async def test_the_game_goes_on_while_maps_are_drawn_and_a_second_request_is_turned_away(
    world, table, monkeypatch
):
    drawing, may_finish, draw, drawn = threading.Event(), threading.Event(), fitting.draw_map, []

    def held_up(scene):
        drawing.set()
        assert may_finish.wait(60)
        drawn.append(scene)
        return draw(scene)

    monkeypatch.setattr(fitting, "draw_map", held_up)
    campaigns = world.services.campaigns
    writer = ChronicleWriter(campaigns)
    alice, dave, erin = (
        Caller(world.member(name).id, world.guild.id, table.channel.id) for name in ("alice", "dave", "erin")
    )
    writing = asyncio.create_task(writer.write(alice))
    try:
        assert await asyncio.to_thread(drawing.wait, 60)
        assert "goes into the update" in await stories.hand_in(campaigns, alice, "Meanwhile.")
        with pytest.raises(Refusal, match="still being written"):
            await writer.write(alice)
    finally:
        may_finish.set()
    await writing
    assert await writer.write(dave) == await writer.write(erin)
    assert len(drawn) == 2
