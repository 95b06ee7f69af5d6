"""A player who vanishes is warned, covered for, and waited for by no one."""

from datetime import timedelta

import pytest

from tests.support.server.messages import text_of
from tests.support.storage.exports import exported, import_campaign
from tests.support.trektek.campaigns import COUNTING_ABSENCES, Table
from tests.support.trektek.gm import whispers
from tests.support.trektek.matters import answer

HOUR = timedelta(hours=1)


@pytest.fixture
async def table(world):
    return await Table(world).create(COUNTING_ABSENCES)


async def play_without_carol(table, turns):
    """alice orders, and bob is only ready."""
    for _ in range(turns):
        await table.slash("alice", "orders paste", text="give 1 to Brack")
        await table.slash("bob", "orders ready")
        await table.update()


async def missed(table):
    loaded = await table.loaded()
    return {loaded.world.name(seat.nation_id): loaded.missed(seat) for seat in loaded.seats}


async def ready(table, *names):
    for name in names:
        await table.slash(name, "orders ready")


@pytest.mark.rule("TREK-127")
async def test_two_warnings_and_then_the_caretaker_until_a_tap(world, table):
    await play_without_carol(table, 1)
    assert "has missed the last turn. If it misses 2 more" in whispers(table, "Corvin")
    await play_without_carol(table, 1)
    assert "2 turns in a row. If it misses this one too" in whispers(table, "Corvin")
    assert not (await table.nation("Corvin")).away
    await world.restart()
    await play_without_carol(table, 1)
    assert (await table.nation("Corvin")).away
    assert "No orders yet" not in await table.say("gm", "gm orders", nation="Corvin")
    assert world.pinged(table.thread("GM desk").history()[-1]) == [world.gm.id]

    await play_without_carol(table, 1)
    assert whispers(table, "Corvin").count("the caretaker holds **Corvin**") == 1
    assert whispers(table, "Avalon") == whispers(table, "Brack") == ""
    assert "yours again" in text_of(
        await table.tap("carol", table.thread("Corvin").history(), "Take it back")
    )
    await play_without_carol(table, 1)
    assert ((await table.nation("Corvin")).away, (await missed(table))["Corvin"]) == (False, 0)


@pytest.mark.rule("TREK-127")
async def test_an_order_that_takes_effect_at_once_ends_the_run(table):
    await play_without_carol(table, 2)
    await table.slash("carol", "army rename", army="Guard", name="Watch")
    await play_without_carol(table, 1)
    assert await missed(table) == {"Avalon": 0, "Brack": 0, "Corvin": 0}


async def test_neither_a_rollback_nor_an_export_changes_the_count(world, table):
    async def roll_back(label, **options):
        await table.tap("gm", await table.slash("gm", "gm rollback", **options), label)

    await play_without_carol(table, 2)
    counted = {"Avalon": 0, "Brack": 0, "Corvin": 2}
    await roll_back("Run it again")
    assert await missed(table) == counted
    await roll_back("Reopen turn 1", turn="1")
    assert await missed(table) == counted | {"Corvin": 0}
    await roll_back("Return", undo=True)
    assert (await missed(table))["Brack"] == 0
    assert (await missed(table))["Corvin"] > 0

    await table.slash("dave", "campaign waitlist")
    moved = Table(world, world.guild.create_text_channel("moved"))
    await import_campaign(moved, await exported(table), name="Sequel")
    assert await missed(moved) == await missed(table)
    assert world.member("dave").mention in await moved.say("gm", "campaign waitlist")


async def test_an_update_in_review_tells_no_one_until_it_is_published(table):
    await table.slash("gm", "gm rule", name="absence.turns", value="1")
    await table.slash("gm", "gm rule", name="review", value="on")
    await play_without_carol(table, 1)
    assert whispers(table, "Corvin") == ""
    await table.slash("gm", "gm publish")
    assert "After 1 missed turn, the caretaker" in whispers(table, "Corvin")


@pytest.mark.rule("TREK-128")
async def test_a_silent_player_holds_up_when_all_ready_only_for_a_while(world, table):
    await table.slash("gm", "gm rule", name="absence.turns", value="1")
    await table.slash("gm", "campaign schedule", when="when all ready")
    await ready(table, "alice")
    assert (await table.loaded()).row.deadline is None
    await ready(table, "bob")
    assert world.pinged(table.posts()[-1]) == [world.member("carol").id]
    await world.tick(71 * HOUR)
    assert (await table.state()).turn == 1
    await world.tick(HOUR)
    assert (await table.loaded()).row.deadline is None
    await ready(table, "alice", "bob")
    assert (await table.state()).turn == 3


@pytest.mark.rule("TREK-128")
async def test_a_player_who_orders_and_vanishes_holds_it_up_no_longer_and_keeps_their_orders(world, table):
    await table.slash("gm", "campaign schedule", when="when all ready")
    await table.slash("carol", "orders paste", text="give 7 to Brack")
    await ready(table, "alice", "bob")
    assert world.pinged(table.posts()[-1]) == [world.member("carol").id]
    await world.tick(72 * HOUR)
    assert (await table.state()).turn == 2
    assert "A gift from Corvin" in await table.say("bob", "report")


@pytest.mark.rule("TREK-128")
async def test_the_gm_is_told_when_most_players_hold_up_when_all_ready(world, table):
    await table.slash("gm", "campaign schedule", when="when all ready")
    await ready(table, "alice")
    await world.tick(72 * HOUR)
    assert set(world.pinged(table.posts()[-1])) == {world.member(name).id for name in ("bob", "carol")}
    told = table.thread("GM desk").history()[-1]
    assert "Turn 1 still waits for **Brack** and **Corvin**" in text_of(told)
    assert (world.pinged(told), (await table.state()).turn) == ([world.gm.id], 1)
    assert "Turns missed in a row" in text_of(await table.tap("gm", [told], "Cover Brack"))


async def test_a_turn_closes_at_its_deadline_or_when_all_are_ready(world, table):
    said = await table.say("gm", "campaign schedule", when="every 48h or when all ready")
    assert "every 2 days, or sooner when every nation is ready" in said
    await world.tick(20 * HOUR)
    await ready(table, "alice", "bob", "carol")
    loaded = await table.loaded()
    assert (loaded.turn, round((loaded.row.deadline - world.clock.now()) / HOUR)) == (2, 48)

    await table.slash("gm", "campaign pause")
    await ready(table, "alice", "bob", "carol")
    await table.turn("carol", "Not ready")
    await table.slash("gm", "campaign resume")
    assert (await table.loaded()).row.deadline == loaded.row.deadline
    await world.tick(48 * HOUR)
    assert (await table.state()).turn == 3


@pytest.mark.rule("TREK-128")
async def test_the_council_does_not_wait_for_an_absent_member_whose_vote_still_counts(world, table):
    def card():
        return [message for message in table.thread("Proposal").history() if message.embeds][-1]

    for name in ("bob", "carol"):
        await table.slash("gm", "council members", member=world.member(name))
    await table.slash("carol", "orders away")
    await table.slash("alice", "council propose", kind="structure", name="Mill", idea="It grinds.")
    await answer(table, "bob", card(), "Edit and price", effects="+7 income", price="15")
    await table.tap("bob", card(), "Vote for")
    assert "The Council is for it" in text_of(card())
    await table.tap("carol", card(), "Vote against")
    assert "evenly split" in text_of(card())


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("orders list", {}),
        ("orders ready", {}),
        ("orders paste", {"text": "give 1 to Avalon"}),
        ("diplomacy deal", {"nation": "Avalon", "give": "1 a turn for 2 turns"}),
    ],
)
async def test_a_player_who_is_back_can_take_the_nation_from_any_answer(world, command, options):
    table = await Table(world).create()
    await table.slash("carol", "orders away")
    answer = await table.slash("carol", command, **options)
    assert "The caretaker holds **Corvin**" in text_of(answer)
    await table.tap("carol", answer, "Take it back")
    assert not (await table.nation("Corvin")).away
