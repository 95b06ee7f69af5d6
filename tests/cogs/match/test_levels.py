import threading

import pytest

from bot.ai.tactics.levels import LEVELS
from bot.games.registry import GAMES
from tests.support.server.messages import text_of
from tests.support.tactics.matches import Arena


@pytest.fixture
def arena(world):
    return Arena(world)


@pytest.fixture
def asked(monkeypatch):
    """The level and the thread of each move that the computer chooses."""
    found = []
    for name, level in LEVELS.items():

        def move(*position, name=name, choose=level.move):
            found.append((name, threading.current_thread()))
            return choose(*position)

        monkeypatch.setitem(LEVELS, name, level._replace(move=move))
    return found


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.usefixtures("real_threads")
async def test_hard_plays_on_after_a_restart_and_off_the_event_loop(world, arena, asked, game):
    await arena.begin(game, {"alice": None}, level="Hard")
    await world.restart()
    asked.clear()
    await arena.play_on(until=lambda match: asked)
    assert {level for level, _ in asked} == {"hard"}
    assert threading.current_thread() not in {thread for _, thread in asked}
    assert "The computer plays Blue on hard." in text_of(arena.board())


async def test_whoever_opened_the_match_changes_the_level_in_the_lobby(arena, asked):
    await arena.open(computer=True)
    assert "the computer, on normal" in text_of(arena.posts())
    assert "whoever opened the match" in text_of(await arena.tap("bob", arena.posts(), "Hard"))
    assert "**Blue** on easy" in text_of(await arena.tap("alice", arena.posts(), "Easy"))
    assert "the computer, on easy" in text_of(arena.posts())
    await arena.choose_force("alice")
    await arena.tap("alice", arena.posts(), "Start")
    await arena.play_on(until=lambda match: asked)
    assert {level for level, _ in asked} == {"easy"}


async def test_each_computer_has_a_level_of_its_own(arena):
    await arena.open("noba", level="hard")
    await arena.tap("alice", arena.posts(), "Add the computer")
    await arena.tap("alice", arena.posts(), "Green: easy")
    assert (await arena.match()).levels() == {"Blue": "hard", "Green": "easy"}


async def test_a_level_that_cannot_be_played_opens_nothing(world, arena):
    offered = await arena.offered("alice", "match new", "level", game="nsa")
    assert list(offered) == ["easy", "normal", "hard"]
    assert "easy, normal or hard" in await arena.say("alice", "match new", game="nsa", level="brutal")
    both = await arena.say("alice", "match new", game="nsa", level="hard", opponent=world.member("bob"))
    assert "Only the computer has a level" in both
    assert not world.channel.threads
