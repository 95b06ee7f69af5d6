"""A season from its first turn to its closing post, with what a long campaign brings."""

from datetime import timedelta

import pytest

from tests.support.server.messages import buttons_of, text_of
from tests.support.trektek.campaigns import COUNTING_ABSENCES, Table
from tests.support.trektek.gm import public, whispers
from tests.support.trektek.matters import answer, from_inbox

pytestmark = pytest.mark.usefixtures("real_threads")

PLOT = "Bribe the keeper of the mint"


async def play_turn(table):
    """carol has vanished, so the deadline closes the turn unless the caretaker has her nation."""
    turn = (await table.state()).turn
    for player in ("alice", "bob"):
        await table.slash(player, "orders ready")
    if (await table.state()).turn == turn:
        await table.world.tick(timedelta(hours=48))
        return "at the deadline"
    return "when all were ready"


async def treasuries(table):
    return {nation.name: nation.treasury for nation in (await table.state()).nations.values()}


async def test_a_vanished_player_a_plot_a_default_a_rollback_and_a_restart(world):
    table = await Table(world).create(COUNTING_ABSENCES)
    await table.slash("gm", "campaign ending", turns=6)
    await table.slash("gm", "campaign schedule", when="every 48h or when all ready")

    await table.slash(
        "alice", "diplomacy deal", nation="Brack", give="10 a turn for 5 turns", get="peace for 5 turns"
    )
    await table.tap("bob", table.thread("Avalon and Brack").history(), "Accept")
    await table.slash("bob", "orders custom", text=PLOT, stake=20)
    assert await play_turn(table) == "at the deadline"
    assert "paid **Brack** 10, with 40 left to pay" in await table.say("alice", "report")
    assert "waits for the GM's ruling" in await table.say("bob", "report")
    assert "has missed the last turn" in whispers(table, "Corvin")

    card = await from_inbox(table, "Open")
    card = await answer(table, "gm", card, "Target and time", target_nation="Avalon", turns="1")
    await answer(
        table, "gm", card, "Write it out", needs="100%", success="+40 resources", to_target="-40 resources"
    )
    await world.restart()
    await play_turn(table)
    robbed = await table.say("alice", "report")
    assert "An unknown hand" in robbed
    assert "mint" not in robbed + public(table)

    before = await treasuries(table)
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Run it again")
    assert await treasuries(table) == before

    await table.tap("alice", await table.slash("alice", "diplomacy list"), "Brack, turn 1", "Confirm")
    assert "defaulted" in text_of(table.thread("Avalon and Brack").history())
    assert "its pact with **Brack**" in public(table)
    await play_turn(table)
    assert "paid **Brack**" not in await table.say("bob", "report")
    assert "Corvin" in text_of(briefing := await table.slash("gm", "gm briefing"))
    assert any("Cover" in label for label in buttons_of(briefing))
    assert (await table.nation("Corvin")).away

    await world.restart()
    assert [await play_turn(table) for _ in range(3)] == ["when all were ready"] * 3
    assert (await table.loaded()).row.status == "ended"
    assert not (await table.nation("Corvin")).out
    assert "Victory to" in public(table)
    checked = await table.say("carol", "dice verify")
    assert (checked.count("✅ **Turn") >= 6, "❌" in checked) == (True, False)
