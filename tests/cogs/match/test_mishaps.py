"""Races, lost threads, odd lobbies and players who leave."""

import asyncio
from datetime import timedelta

import pytest

from bot.games.core.refusal import Refusal
from bot.games.tactics.events import MatchEvent
from bot.present.common.paging import paginate
from bot.present.tactics.board_post import past_post
from bot.present.tactics.narration import LoggedMove
from bot.services.common.caller import Caller
from bot.services.matches import clocks, play
from bot.services.matches.posting import last_moves
from tests.support.server.messages import buttons_of, text_of
from tests.support.server.saved_worlds import built_once
from tests.support.tactics.matches import Arena


@pytest.fixture
@built_once
async def arena(world):
    arena = await Arena(world).begin(forces={"alice": "Knight", "bob": "Pikemen"}, clock="1 hour")
    await arena.pass_to("alice")
    return arena


async def end_turn(arena, match):
    world = arena.world
    caller = Caller(world.member("alice").id, world.guild.id, arena.channel.id)
    return await play.choose(world.services.matches, caller, match.row.id, match.row.step, ["end"])


@pytest.mark.usefixtures("real_threads")
async def test_of_two_clicks_at_once_one_counts(world, arena):
    match = await arena.match()
    answers = await asyncio.gather(end_turn(arena, match), end_turn(arena, match), return_exceptions=True)
    await world.settle()
    assert sorted(isinstance(answer, Refusal) for answer in answers) == [False, True]
    assert (await arena.match()).row.step == match.row.step + 1


@pytest.mark.usefixtures("real_threads")
async def test_of_a_move_and_its_time_out_one_counts(world, arena):
    match = await arena.match()
    world.clock.advance(timedelta(hours=1))
    time_out = clocks.run_due(world.services.matches, world.clock.now())
    await asyncio.gather(end_turn(arena, match), time_out, return_exceptions=True)
    await world.settle()
    assert ((await arena.match()).row.step, await arena.mover()) == (match.row.step + 1, "bob")


async def test_another_servers_control_is_refused(world, arena):
    row = (await arena.match()).row
    stranger = Caller(world.member("alice").id, world.guild.id + 1, arena.channel.id)
    with pytest.raises(Refusal, match="another server"):
        await play.choose(world.services.matches, stranger, row.id, row.step, ["end"])


async def test_a_match_outlives_its_deleted_thread(world, arena):
    home = Arena(world)
    assert "Continue here" not in buttons_of(await home.slash("bob", "match board"))
    await (await world.bot.fetch_channel(arena.channel.id)).delete()
    await home.play("alice", "end")
    await world.settle()
    (notice,) = world.dms(world.member("bob"))
    assert "has been deleted" in text_of(notice)
    await home.tap("bob", await home.slash("bob", "match list"), "alice", "Continue here")
    await home.tap("bob", home.board(), "End turn")
    assert world.pinged(home.board()) == [world.member("alice").id]


async def test_players_are_told_of_a_lost_permission_and_still_see_the_board(world, arena):
    await world.deny("attach_files")
    await arena.play("alice", "end")
    assert "Attach Files" in text_of(world.dms(world.member("bob")))
    assert "End turn" in buttons_of(await arena.slash("bob", "match board"))


async def test_an_undo_strikes_out_a_move_in_an_earlier_post(arena):
    await arena.rule("R1 at G3")
    await arena.play("alice", "R1 move G5; end")
    for _ in range(2):
        await arena.say("alice", "match undo")
    assert "~~Knight R1 moves to G5.~~" in text_of(arena.posts())


async def test_the_result_is_said_once(arena):
    assert "wins" not in text_of(await arena.play("bob", "concede"))
    assert text_of(arena.board()).count("🏆") == 1
    assert "wins the battle!" not in text_of(arena.board())


async def test_an_endless_log_becomes_a_file(arena):
    moves = [LoggedMove([], f"Move {number} of the computers' long match") for number in range(3000)]
    pages = paginate(post := past_post((await arena.match()).position(), moves))
    assert len(pages) <= 3
    assert "Move 2999 " in post.embeds[0].body
    assert len(post.files[0].data.splitlines()) == 3000


def test_the_picture_traces_only_the_side_that_moved_last():
    red, blue = (MatchEvent(kind="moved", side=side, path=(1001, 1002)) for side in ("Red", "Blue"))
    assert last_moves([("Blue", [blue]), ("Red", [red]), ("Blue", []), ("Red", [red])]) == [red, red]
    assert last_moves([]) == []


@pytest.mark.parametrize("game", ["nsa", "noba", "battleball"])
async def test_time_outs_finish_a_set_up(world, game):
    arena = await Arena(world).begin(game, clock="1 hour", deploy=False)
    for _ in range(2):
        await world.tick(timedelta(hours=1))
    assert (await arena.waiting())[0][1].kind != "setup"


async def test_sides_close_up_when_one_leaves_the_lobby(world):
    arena = await Arena(world).open("noba")
    for player in ("alice", "bob", "carol"):
        await arena.choose_force(player)
    for _ in range(2):
        await arena.tap("alice", arena.posts(), "Add the computer")
    await arena.tap("bob", arena.posts(), "Leave")
    await arena.tap("alice", arena.posts(), "Start")
    ids = [world.member(name).id for name in ("alice", "carol")]
    assert (await arena.match()).players() == {"Red": ids[:1], "Blue": ids[1:], "Green": [], "Gold": []}
    assert "A side is free" not in text_of(arena.posts())


async def test_a_side_that_has_resigned_is_not_asked_about_an_undo(world):
    arena = await Arena(world).begin("noba", dict.fromkeys(("alice", "bob", "carol")))
    await arena.play("carol", "concede")
    assert "must agree" in await arena.say("alice", "match undo")
    assert world.pinged(arena.posts()[-1]) == [world.member("bob").id]


async def test_computers_finish_a_match_that_its_last_player_leaves(world):
    arena = await Arena(world).open("noba", computer=True)
    await arena.tap("alice", arena.posts(), "Add the computer")
    await arena.choose_force("alice")
    await arena.tap("alice", arena.posts(), "Start")
    await arena.play("alice", "concede")
    assert await arena.waiting() == []
    assert "Dice seed" in text_of(arena.posts())


@pytest.mark.parametrize(
    ("game", "settings"),
    [("noba", "party.size = 5"), ("nsa", "battle.budget = 2"), ("battleball", "team.points = 50")],
)
async def test_ready_made_forces_suit_odd_settings(world, game, settings):
    arena = await Arena(world).begin(game, {"alice": None}, settings, computer=True, deploy=False)
    assert (await arena.match()).row.changes


@pytest.mark.parametrize(("game", "rows"), [("nsa", 6), ("noba", 4)])
async def test_a_map_too_small_for_the_forces_leaves_the_lobby_open(world, game, rows):
    arena = Arena(world)
    ledge = f"[maps.Ledge]\nsize = [2, {rows}]".encode()
    assert "can be used" in await arena.say("gm", "card upload", game=game, file=("map.toml", ledge))
    await arena.open(game, computer=True, map="ledge")
    if game == "noba":
        form = await arena.tap("alice", arena.posts(), "Settings")
        await arena.fill("alice", form, settings="board.count = 1")
        for _ in range(4):
            await arena.tap("alice", arena.posts(), "Add the computer")
    await arena.choose_force("alice")
    assert "lobby is still open" in text_of(await arena.tap("alice", arena.posts(), "Start"))
