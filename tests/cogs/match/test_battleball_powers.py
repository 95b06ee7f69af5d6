"""Battleball's powers in Discord."""

import pytest

from tests.support.server.messages import text_of
from tests.support.tactics.matches import Arena

CARDS = {
    "Brawler": (40, "6 20 15 1 flurry, outwit, smoke cloud"),
    "Schemer": (90, "6 9 10 1 mastermind, super senses"),
}


@pytest.mark.rule("BALL-66", "BALL-77", "BALL-84", "BALL-96")
async def test_powers_are_used_by_buttons_and_by_standing_order_across_a_restart(world):
    arena = Arena(world)
    for name, (points, click) in CARDS.items():
        card = f"points = {points}\ndial = {[click] * 6}"
        form = await arena.slash("gm", "card new", game="battleball", toml=True)
        await arena.fill("gm", form, name=name, card=card)
    await arena.begin("battleball", {"alice": "2 Brawler", "bob": "Schemer, Patch Kit, Marathon Moth"})
    await arena.set_seed("a hit")
    await arena.rule("turn Red; R1 at H10; B1 at H11; B2 at H12; B3 at G11")
    await arena.slash("bob", "match standing", orders="B1 mastermind B2")
    await arena.tap("alice", arena.board(), "R1", "Schemer B1", "Super Senses")
    await arena.tap("alice", arena.board(), "R1", "Schemer B1 · 97%")
    assert "second close attack" in text_of(arena.board())
    await world.restart()
    await arena.tap("alice", arena.board(), "Skip")
    assert "lets" in text_of(arena.posts())
    figures = (await arena.match()).state.figures
    assert [figures[name].click for name in ("B1", "B2", "B3")] == [1, 2, 1]
    await arena.rule("turn Red; R2 at C14")
    await arena.tap("alice", arena.board(), "R2", "Smoke Cloud", "Row 15", "D15", "In a clump", "Confirm")
    assert len((await arena.match()).state.smoke) == 6
