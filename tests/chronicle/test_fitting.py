"""A chronicle always fits its limit, and says what it gave up. Lower limits stand in for larger games."""

import re

import pytest

from bot.present.paging import FILE_BYTES
from bot.services.chronicle import chronicler
from bot.services.chronicle.plates import spread
from data.store import snapshots
from data.store.tables.campaigns import SnapshotRow, StoryRow
from tests.support.campaigns import QUIET, Table
from tests.support.chronicles import maps_in, page_in, photograph, pictures_in, words_in
from tests.support.messages import text_of

HUGE = QUIET + '[map]\nsize = [100, 100]\n[nations.Avalon]\nsettlements.Camelot = { at = "B2" }'


async def lengthen(table, turns, story=""):
    """The last update, over and over."""
    async with table.world.services.campaigns.write((await table.loaded()).row.id) as sitting:
        world, last = sitting.edit(), await snapshots.snapshot(sitting.session, sitting.head)
        for _ in range(turns):
            world.state.turn += 1
            sitting.session.add(StoryRow(snapshot_id=last.id, text=story))
            changes = {"parent_id": last.id, "turn": world.state.turn, "state": world.state.encode()}
            last = SnapshotRow(**last.model_dump(exclude={"id"}) | changes)
            sitting.session.add(last)
            await sitting.session.flush()
        sitting.row.head_id = last.id


async def within(table, limit, monkeypatch):
    """The page, and what both it and the answer say was thinned."""
    monkeypatch.setattr(chronicler, "LIMIT", limit)
    await table.slash("gm", "gm narrate", text="A change, so that the last copy is not handed out again.")
    answer = await table.slash("gm", "campaign chronicle")
    page, notes = page_in(table.world, answer), re.findall("✂️ (.*)", text_of(answer))
    assert len(page.encode()) <= limit
    assert " ".join(notes) in words_in(page)
    return page, " ".join(notes)


def test_the_limit_is_within_discords():
    assert chronicler.LIMIT <= FILE_BYTES


async def test_a_long_campaign_gives_up_maps_and_reports_then_words_then_turns(table, monkeypatch):
    await table.update()
    story = "The rain went on. " * 100 + "And then it stopped."
    await lengthen(table, 119, story)

    page, notes = await within(table, 640_000, monkeypatch)
    maps = list(maps_in(page))
    assert "reports are left out" in notes
    assert f"room for {len(maps)} of 121 maps" in notes
    assert {"The world as play began", "The world after turn 60", "The world after turn 120"} <= set(maps)
    assert words_in(page).count("And then it stopped.") == 119

    page, notes = await within(table, 260_000, monkeypatch)
    assert "Stories are cut" in notes
    assert re.search(r"It tells \d+ of 120 turns", notes)
    assert 'id="turn-120"' in page


async def test_one_that_cannot_fit_is_refused(table, monkeypatch):
    monkeypatch.setattr(chronicler, "LIMIT", 50_000)
    assert "too large" in await table.say("alice", "campaign chronicle")


async def test_the_largest_map_is_reduced_and_then_left_out(world, monkeypatch):
    table = await Table(world).create(HUGE, {"alice": "Avalon"})
    await lengthen(table, 5)
    page, notes = await within(table, 400_000, monkeypatch)
    assert "The maps are reduced" in notes
    assert f"room for {len(maps_in(page))} of 6 maps" in notes
    assert "The world after turn 5" in maps_in(page)


async def test_uploaded_pictures_leave_room_for_maps(table, monkeypatch):
    for _ in range(5):
        await table.slash("gm", "gm narrate", picture=("view.jpg", photograph(800, 800)))
    await table.update()
    page, notes = await within(table, 400_000, monkeypatch)
    assert f"room for {page.count('A picture from the GM')} of 5 uploaded pictures" in notes
    assert len(pictures_in(page)) > len(maps_in(page)) == 2


@pytest.mark.parametrize("count", [0, 1, 2, 3, 100])
def test_spreading_keeps_each_item_once(count):
    assert sorted(spread(range(count))) == list(range(count))
