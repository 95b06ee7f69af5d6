"""The waiting list, and a seat from falling vacant to being filled."""

import pytest

from tests.support.server.messages import buttons_of, text_of
from tests.support.storage.rows import all_rows, tables_naming
from tests.support.trektek.campaigns import COUNTING_ABSENCES, THREE_REALMS, Table
from tests.support.trektek.gm import FOGGY
from tests.support.trektek.matters import from_inbox

DUNMARK = {
    "name": "Dunmark",
    "government": "Monarchy",
    "doctrine1": "Built Ground Tough",
    "doctrine2": "Hold The Line",
}


def advertisement(table):
    return next(post for post in reversed(table.posts()) if "🪑" in text_of(post))


async def open_corvin(table):
    await table.slash("alice", "orders ready")
    await table.update()
    await table.tap("gm", table.thread("GM desk").history(), "Cover Corvin", "Open the seat")


async def test_a_seat_is_opened_advertised_with_its_map_and_filled_from_the_list(world, table):
    dave, erin = world.member("dave"), world.member("erin")
    assert "number 1" in text_of(await table.tap("erin", table.posts(), "Wait for a seat"))
    for _ in range(2):
        assert "number 2" in await table.say("dave", "campaign waitlist")
    assert "number" not in await table.say("bob", "campaign waitlist")
    await open_corvin(table)
    post = advertisement(table)
    assert "Corvin needs a player" in text_of(post)
    assert (set(world.pinged(post)), len(post.attachments)) == ({dave.id, erin.id}, 1)
    assert "You have no nation" in await table.say("carol", "turn")
    assert "No orders yet" not in await table.say("gm", "gm orders", nation="Corvin")

    await world.restart()
    await table.tap("dave", post, "Ask for this seat")
    assert "number 2 on the waiting list" in await table.say("gm", "gm briefing")
    before = (await table.nation("Corvin")).treasury
    await from_inbox(table, "Admit")
    corvin = await table.nation("Corvin")
    assert (corvin.away, corvin.treasury) == (False, before)
    assert ("no longer vacant" in text_of(advertisement(table)), buttons_of(advertisement(table))) == (
        True,
        [],
    )
    listed = await table.slash("erin", "campaign waitlist")
    assert dave.mention not in text_of(listed)
    assert "No one is waiting" in text_of(await table.tap("erin", listed, "Leave the list"))


async def test_under_fog_a_seat_is_advertised_without_its_land(world):
    table = await Table(world).create(FOGGY)
    await open_corvin(table)
    assert not advertisement(table).attachments
    assert "settlement" not in text_of(advertisement(table))


async def test_a_seat_that_has_changed_hands_is_not_opened_by_an_old_button(world, table):
    await table.slash("alice", "orders ready")
    await table.update()
    card = await table.tap("gm", table.thread("GM desk").history(), "Cover Corvin")
    await table.slash("gm", "gm substitute", nation="Corvin", member=world.member("dave"))
    assert "changed hands" in text_of(await table.tap("gm", card, "Open the seat"))


async def test_deleting_ones_data_leaves_the_list_and_opens_the_seat(world):
    table = await Table(world).create(COUNTING_ABSENCES)
    await table.slash("dave", "campaign waitlist")
    for name in ("carol", "dave"):
        await table.tap(name, await table.slash(name, "privacy"), "Delete my data", "Confirm")
        assert not tables_naming(world.member(name).id, await all_rows(world.settings.database_url))
    assert "Corvin needs a player" in text_of(advertisement(table))
    assert (await table.nation("Corvin")).away


@pytest.mark.rule("TREK-129")
async def test_a_late_joiner_is_found_a_site_that_a_rollback_keeps(world):
    table = await Table(world).create(THREE_REALMS.replace('starts = ["M7"]', 'starts = ["B2"]'))
    await table.update()
    await table.slash("dave", "join", **DUNMARK)
    await from_inbox(table, "Admit")
    capital, resources = (await table.nation("Dunmark")).capital, (await table.state()).board.resources
    assert len(resources) == 4
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Reopen turn 1")
    assert ((await table.nation("Dunmark")).capital, (await table.state()).board.resources) == (
        capital,
        resources,
    )


async def test_applicants_are_told_apart_and_one_who_has_left_is_not_seated(world):
    table = await Table(world).create()
    await table.update()
    await table.tap("gm", await table.slash("gm", "gm briefing"), "Cover Corvin", "Open the seat")
    for who in ("dave", "erin"):
        await table.tap(who, table.posts(), "Ask for this seat")
    inbox = await table.say("gm", "gm inbox")
    assert inbox.index(world.member("dave").mention) < inbox.index(world.member("erin").mention)
    world.guild.remove_member(world.member("dave"))
    assert "left the server" in text_of(await from_inbox(table, "1. Admit"))
    assert "Admitted as Corvin" in text_of(await from_inbox(table, "2. Admit"))
