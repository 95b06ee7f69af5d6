"""Three nations play five turns by commands and buttons alone."""

import re
from datetime import timedelta

import pytest

from tests.support.server.messages import is_private, text_of
from tests.support.trektek.campaigns import Table

pytestmark = pytest.mark.usefixtures("real_threads")

# Every roll but a natural 1 hits, so that the stronger side wins whatever the live dice say.
SCENARIO = """
[settings]
events.enabled = false
morale.enabled = false
quests.enabled = false
combat.hit_on = 1
combat.rounds = 10

[map]
rows = ["-............", "-............", "-............", "-............", "-............", "-............"]
starts = ["B2", "I2", "L6"]
resources = []

[lots]
Chalice = { reserve = 10 }
"""


async def test_three_nations_play_five_turns(world):
    table = await Table(world).create(SCENARIO, players={}, start=False)
    land = {"doctrine1": "Ration Hoarding", "doctrine2": "Hold The Line"}
    for player, nation in (("alice", "Avalon"), ("bob", "Brack"), ("carol", "Corvin")):
        joined = await table.slash(player, "join", name=nation, government="Federation", **land)
        form = await table.tap(player, joined, "Names and flag")
        await world.fill(world.member(player), form, capital=f"{nation}ia", leader=player.title())
    await table.say("gm", "campaign schedule", when="every 24h")
    await table.say("gm", "campaign start")

    # Turn 1: a contested auction, recruits, and a settlement on the frontier.
    assert "You lead" in text_of(await table.confirm("alice", "bid", lot="Chalice", amount=67))
    outbid = await table.tap("bob", table.posts(), "Bid: Chalice", "25", "Confirm")
    assert "Avalon had bid as much or more, and leads at 26" in text_of(outbid)
    receipts = [
        await table.slash("alice", "recruit", design="Infantry", count=3),
        await table.slash("bob", "build settlement", name="Farwatch", at="F2"),
    ]
    assert all(map(is_private, receipts))
    for reader in ("bob", "carol"):
        seen = text_of(table.channel.history(viewer=world.member(reader)))
        for command in ("auction list", "campaign status", "orders list"):
            seen += await table.say(reader, command)
        seen += await table.say(reader, "nation", name="Avalon")
        assert not re.search(r"\b67\b", seen)
        assert "Recruit 3" not in seen
    assert "Farwatch" not in text_of(table.channel.history(viewer=world.member("alice")))
    assert "Farwatch" not in await table.offered("alice", "attack", "target")
    update = await table.update(story="The **first** frost.")
    assert "The **first** frost." in text_of(update)
    assert "Farwatch" in text_of(update)
    assert world.file_bytes(update)["map.png"].startswith(b"\x89PNG")
    avalon = await table.nation("Avalon")
    assert (avalon.items, avalon.treasury) == (["Chalice"], 100 - 26 - 30 + 20 - 6 * 3)

    # Turn 2: orders survive a restart, and so do the buttons of the last post.
    await table.slash("bob", "army split", army="Brackia Garrison", unit="Infantry", name="Picket")
    await table.slash("bob", "move", army="Picket", to="Farwatch")
    await world.restart()
    assert "Move Picket to Farwatch" in await table.say("bob", "orders list")
    assert "Recruit 1 Infantry" in text_of(await table.turn("carol", "Recruit", "Infantry", "1 Infantry"))
    assert "Auction: Chalice" in text_of(await table.tap("alice", update, "My report"))
    await table.turn("alice", "Armies", "Move", "D2")
    await table.update()

    # Turn 3, closed by the scheduler: a battle, and a capture.
    question = await table.turn("alice", "Armies", "Attack", "Farwatch")
    assert "declares war" in text_of(question)
    await table.tap("alice", question, "Confirm")
    before = len(table.posts())
    await world.tick(timedelta(hours=24))
    update = table.posts()[before:]
    assert "Saga: turn 3" in text_of(update)
    state = await table.state()
    assert [
        state.nations[each.owner].name for each in state.settlements.values() if each.name == "Farwatch"
    ] == ["Avalon"]
    assert await table.army("Picket") is None
    rolls = await table.tap("carol", update, "Battle rolls")
    assert is_private(rolls)
    assert "Round 1" in text_of(rolls)

    # Turns 4 and 5: peace by button, and the captor builds in its prize.
    await table.slash("bob", "diplomacy propose", nation="Avalon", treaty="peace")
    await table.tap("alice", table.thread("Avalon and Brack").history(), "Accept")
    await table.turn("alice", "Build", "Farwatch", "Market")
    await table.update()
    await table.update()
    assert (await table.state()).turn == 6
    assert (await table.nation("Avalon")).at_war == []
    assert "Market at Farwatch" in await table.say("alice", "report", turn=5)
