"""What happens to matches, factions and a server's cards at the same moment, on each kind of database."""

from dataclasses import replace

import pytest
from sqlmodel import select

from bot.games.registry import game_named
from bot.services.campaigns.turns import lifecycle
from bot.services.factions import alliances_and_artifacts, members, store
from bot.services.matches import collection, lobby, play, seating
from data.content import stock_library
from data.store.tables.campaigns import ServerRow
from data.store.tables.matches import CardRow
from tests.support.faults import jobs
from tests.support.faults.jobs import ARENA, caller
from tests.support.faults.racing import outcomes, taken
from tests.support.tactics.factions import SURE_CARDS

pytestmark = pytest.mark.usefixtures("real_threads")


def member(number):
    return replace(caller("alice", ARENA), user_id=1000 + number)


async def moves(services):
    return [(line, note) for _, _, line, _, note in (await jobs.record(services))["moves"]]


async def realm(services):
    async with store.read(services.matches, caller("gm")) as loaded:
        return loaded.realm


async def test_a_move_that_is_tapped_or_typed_several_times_at_once_is_made_once(services):
    await jobs.start_match(services)
    match, before = await jobs.match_in(services), await moves(services)
    who, line = jobs.next_move(match)

    def make(line, *control):
        return play.make(services.matches, caller(who, ARENA), line, *control, sure=True)

    assert len(taken(await outcomes(*(make(line, match.row.id, match.row.step) for _ in range(3))))) == 1
    assert len(taken(await outcomes(*(make("end") for _ in range(3))))) == 1
    assert await moves(services) == [*before, (line, ""), ("end", "")]


async def test_a_move_that_races_the_clock_ends_one_turn(services):
    await jobs.start_match(services)
    match, before = await jobs.match_in(services), await moves(services)
    who, _ = jobs.next_move(match)
    services.clock.set(match.row.due_at)
    own, *_ = await outcomes(
        play.make(services.matches, caller(who, ARENA), "end", match.row.id, match.row.step, sure=True),
        jobs.wake(services),
    )
    [(_, note)] = (await moves(services))[len(before) :]
    assert ("out of time" in note) == (not taken([own]))


async def test_a_doubled_new_opens_one_match(services):
    assert len(taken(await outcomes(*(jobs.open_match(services) for _ in range(3))))) == 1


async def test_a_doubled_start_begins_the_match_once(services):
    match_id = await jobs.fill_lobby(services)
    starts = (lobby.start(services.matches, caller(who, ARENA), match_id) for who in ("alice", "bob"))
    assert len(taken(await outcomes(*starts))) == 1
    assert [line for line, _ in await moves(services)] == ["start"]


async def test_those_who_join_a_lobby_at_once_fill_its_sides_and_no_more(services):
    await jobs.open_match(services)
    match, force = await jobs.match_in(services), next(iter(stock_library(jobs.GAME).forces))
    await outcomes(
        *(seating.pick_force(services.matches, member(n // 2), match.row.id, force) for n in range(20))
    )
    seats = (await jobs.match_in(services)).seats
    assert (
        len(seats) == len({s.side for s in seats}) == len({s.user_id for s in seats}) == match.game.most_sides
    )


async def test_a_servers_first_factions_are_all_kept_and_no_name_is_given_twice(services):
    names = ["Avalon", "Brack", "Corvin"] * 2
    results = await outcomes(*(members.create(services.matches, member(n), it) for n, it in enumerate(names)))
    assert len(taken(results)) == 3
    assert sorted((await realm(services)).factions) == names[:3]


async def test_those_who_enlist_at_once_are_each_in_one_faction(services):
    names = ("Avalon", "Brack")
    for number, name in enumerate(names):
        await members.create(services.matches, member(number), name)
    results = await outcomes(
        *(members.join(services.matches, member(n), name) for n in range(2, 10) for name in names)
    )
    enlisted = [user for each in (await realm(services)).factions.values() for user in each.members]
    assert (len(taken(results)), sorted(enlisted)) == (8, [str(member(n).user_id) for n in range(10)])


async def test_offers_of_alliance_that_cross_make_the_alliance(services):
    await members.create(services.matches, member(0), "Avalon")
    await members.create(services.matches, member(1), "Brack")
    await outcomes(
        alliances_and_artifacts.ally(services.matches, member(0), "Brack", "", end=False),
        alliances_and_artifacts.ally(services.matches, member(1), "Avalon", "", end=False),
    )
    assert [list(each.allies) for each in (await realm(services)).factions.values()] == [
        ["Brack"],
        ["Avalon"],
    ]


async def test_a_doubled_upload_keeps_each_card_once(services):
    game = game_named(jobs.GAME)
    await outcomes(
        *(collection.upload(services.matches, caller("gm"), game, SURE_CARDS.encode()) for _ in range(3))
    )
    async with services.db.read() as session:
        assert sorted(await session.exec(select(CardRow.name))) == ["Herald", "Lawn", "Marksman", "Sunspear"]


async def test_a_servers_first_two_roles_chosen_at_once_are_both_kept(services):
    await outcomes(
        collection.choose_referees(services.matches, caller("gm"), 7),
        lifecycle.choose_hosts(services.campaigns, caller("gm"), 8),
    )
    async with services.db.read() as session:
        server = await session.get(ServerRow, jobs.GUILD)
    assert (server.referee_role_id, server.host_role_id) == (7, 8)
