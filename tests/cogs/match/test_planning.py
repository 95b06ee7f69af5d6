"""A suggested turn, and group orders."""

import pytest

from tests.support.server.messages import buttons_of, text_of
from tests.support.tactics.matches import Arena

MOST_TAPS = 15
DUELLISTS = """
[cards.Marksman]
kind = "unit"
cost = 1
move = 10
hp = 5
ra = 0
ma = 0
d = 0
attacks = [{ name = "Rifle", damage = "1d20", range = 30 }]

[cards.Dummy]
kind = "unit"
cost = 1
move = 0
hp = 2
ra = 0
ma = 0
d = 0
"""


class Thumb:
    """Counts a player's taps. A menu takes two: one to open it, and one to pick."""

    def __init__(self, arena, who):
        self.arena, self.who, self.seen, self.taps = arena, who, arena.board(), 0

    async def tap(self, *labels):
        for label in labels:
            self.taps += 1 if any(label in each for each in buttons_of(self.seen)) else 2
            self.seen = await self.arena.tap(self.who, self.seen, label)
        return text_of(self.seen)


async def test_a_turn_of_the_ready_army_takes_at_most_fifteen_taps(world):
    arena = await Arena(world).begin(pace="post")
    await arena.set_seed("taps")
    counts = []
    for _ in range(8):
        thumb = Thumb(arena, await arena.mover())
        own = [each for each in (await arena.pieces()).values() if each.id[0] == "RB"[thumb.who == "bob"]]
        first, *_, last = (f"{each.card} {each.id}" for each in own if not each.out)
        await thumb.tap("Suggest a turn", first, "Stand and fight", last, "Fall back")
        while "Play and end turn" in buttons_of(thumb.seen):
            await thumb.tap("Play and end turn")
        counts.append(thumb.taps)
        if not await arena.waiting():
            break
        assert await arena.mover() != thumb.who
    assert any(" attack " in move for move in await arena.moves())
    assert max(counts) <= MOST_TAPS, counts


@pytest.fixture
async def duel(world):
    arena = Arena(world)
    await arena.say("gm", "card upload", game="nsa", file=("cards.toml", DUELLISTS.encode()))
    await arena.begin(forces={"alice": "2 Marksman, Knight", "bob": "2 Dummy"})
    await arena.pass_to("alice")
    await arena.rule("R1 at F5; R2 at G5; R3 at A1; B1 at F7; B2 at G7")
    await arena.set_seed("duel")
    return arena


async def test_only_moves_that_were_shown_are_played_and_the_rest_is_planned_anew(world, duel):
    thumb, before = Thumb(duel, "alice"), len(await duel.moves())
    shown = await thumb.tap("Suggest a turn", "Knight R3", "Hold", "All Marksman", "Dummy B2")
    assert shown.count("attack Dummy B2") == 2
    await world.restart()
    rest = await thumb.tap("Play and end turn")
    assert (await duel.moves())[before:] == ["R1 attack B2 with Rifle"]
    assert "**Marksman R2**: attack Dummy B1" in rest
    assert "Holding: Knight R3" in rest
    assert "The match is over" in await thumb.tap("Play and end turn")


async def test_group_orders_leave_the_other_pieces_and_the_turn_to_the_player(duel):
    thumb = Thumb(duel, "alice")
    await thumb.tap("Group orders", "Knight R3", "Advance")
    assert "Your move" in await thumb.tap("Play these")
    assert (await duel.moves())[-1].startswith("R3 ")
    assert "What does Marksman R2 do?" in await thumb.tap("Marksman R1", "Next piece")


async def test_a_plan_is_only_for_the_player_on_turn_and_for_its_position(duel):
    assert "not your turn" in text_of(await duel.tap("bob", duel.board(), "Suggest a turn"))
    assert "not playing" in text_of(await duel.tap("carol", duel.board(), "Suggest a turn"))
    plan = await duel.tap("alice", duel.board(), "Suggest a turn")
    await duel.play("alice", "R1 move F4")
    assert "has changed" in text_of(await duel.tap("alice", plan, "Play and end turn"))


async def test_a_suggestion_rests_on_no_secret_and_shows_nothing_to_others(duel):
    posts = text_of(duel.posts())
    first = text_of(await duel.tap("alice", duel.board(), "Suggest a turn"))
    await duel.set_seed("other dice")
    assert "end" in await duel.say("bob", "match standing", orders="next end")
    assert text_of(await duel.tap("alice", duel.board(), "Suggest a turn")) == first
    assert text_of(duel.posts()) == posts
