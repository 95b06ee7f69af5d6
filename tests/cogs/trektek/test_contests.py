"""Matches for stakes, and battles that are fought out, through Discord."""

from unittest.mock import Mock

import pytest

from bot.services.contests import following, results
from tests.support.server.messages import text_of
from tests.support.storage.exports import exported, import_campaign, server
from tests.support.tactics.matches import Arena
from tests.support.trektek.campaigns import THREE_REALMS, Table
from tests.support.trektek.matters import answer, from_inbox

rule = pytest.mark.rule
MEETING = (
    THREE_REALMS.replace("[settings]", "[settings]\nfog.enabled = true")
    .replace('"I3"', '"D2"')
    .replace('leader = "Arthur"', 'leader = "Arthur"\nat_war = ["Brack"]')
    .replace("Infantry = 3", "Infantry = 6")
)


async def arena_of(table, name):
    await table.world.tick()
    arena = Arena(table.world, table.thread(name))
    arena.game_name = "nsa"
    return arena


async def asked(table):
    await table.create(MEETING)
    await table.say("alice", "orders paste", text="fight it out with Brack\nattack Raiders with First")


async def held(table):
    await asked(table)
    assert "You have both asked" in text_of(
        await table.turn("bob", "More", "Diplomacy", "Avalon", "Fight it out")
    )
    assert "fighting it out" not in text_of(await table.update())
    return await arena_of(table, "Battle: Avalon v Brack")


async def sizes(table):
    return [len(army.units) if (army := await table.army(name)) else 0 for name in ("First", "Raiders")]


async def standing(arena):
    state = (await arena.match()).state
    return [len(state.living(side)) for side in ("Avalon", "Brack")]


@rule("TREK-154", "TREK-155")
async def test_a_battle_is_fought_out_and_written_back_across_a_restart(world):
    table = Table(world)
    arena = await held(table)
    members = world.env.backend.get_channel(arena.channel.id).thread_members
    assert {world.member(name).id for name in ("alice", "bob", "gm", "carol")} - {*members} == {
        world.member("carol").id
    }
    assert await sizes(table) == await standing(arena) == [6, 2]
    assert "Your battle with **Avalon** at D2" in await table.say("bob", "turn")
    assert "battle" not in await table.say("carol", "turn")
    await arena.play_on(lambda match: match.row.step > 4)
    await world.restart()
    await arena.play_on()
    await world.restart()
    left = await standing(arena)
    await world.tick()
    assert "At the campaign's update, **Avalon** loses" in await table.say("bob", "turn")
    await table.update()
    assert await sizes(table) == left != [6, 2]
    assert "At the campaign's update" in text_of(arena.posts())
    assert "**Avalon**" in await table.say("bob", "report")
    assert "Brack" not in await table.say("carol", "report")


@rule("TREK-154")
async def test_the_computer_finishes_a_battle_whose_result_outlasts_a_rollback_and_an_import(world):
    table = Table(await server(world))
    arena = await held(table)
    there = Table(await server(world, 2))
    assert "is imported" in await import_campaign(there, await exported(table))
    assert await standing(await arena_of(there, "Battle: Avalon v Brack")) == [6, 2]

    await table.update()
    assert "the computer finishes the match" in text_of(arena.posts())
    left = await standing(arena)
    assert await sizes(table) == left != [6, 2]
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Reopen")
    assert (await arena_of(table, "Battle: Avalon v Brack")).channel.id == arena.channel.id
    assert await sizes(table) == [6, 2]
    await table.update()
    assert await sizes(table) == left


@rule("TREK-154")
async def test_a_rollback_to_before_the_battle_calls_its_match_off(world):
    table = Table(world)
    arena = await held(table)
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Reopen")
    await world.tick()
    assert "called off" in text_of(arena.posts())
    await table.update()
    again = await arena_of(table, "Battle: Avalon v Brack")
    assert (await again.match()).row.id != (await arena.match()).row.id


async def run_again(table):
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Run it again")
    # In a turn that no one has touched yet, the GM's update would ask first.
    await table.slash("carol", "orders ready")


@rule("TREK-154")
async def test_a_battle_waits_for_the_review_and_is_the_same_when_an_update_is_run_again(world):
    table = Table(world)
    await asked(table)
    assert "asks to fight out your next battle" in await table.say("bob", "turn")
    talks = table.thread("Avalon and Brack")
    assert "You have both asked" in text_of(await table.tap("bob", talks.history(), "Fight it out"))
    assert "**Avalon** asked **Brack**" in text_of(talks.history())
    await table.say("gm", "gm rule", name="review", value="on")
    await table.say("gm", "gm update")
    await world.tick()
    assert not any("Battle" in thread.name for thread in table.channel.threads)
    await table.say("gm", "gm publish")
    await table.say("gm", "gm rule", name="review", value="off")
    arena = await arena_of(table, "Battle: Avalon v Brack")
    begun = await arena.play_on(lambda match: match.row.step > 3)

    await run_again(table)
    assert (await arena_of(table, "Battle: Avalon v Brack")).channel.id == arena.channel.id
    assert (await arena.match()).row.step == begun.row.step
    await table.update()
    left = await standing(arena)
    await run_again(table)
    assert await sizes(table) == left != [6, 2]
    assert "Saga" in await table.say("bob", "campaign chronicle")


@rule("TREK-154")
async def test_a_gm_turns_it_off_and_the_dice_decide(world):
    table = Table(world)
    await asked(table)
    await table.say("bob", "diplomacy fight", nation="Avalon")
    assert "is to be fought out" in await table.say("bob", "turn")
    await table.say("gm", "gm rule", name="fight.enabled", value="off")
    assert "fought out" not in await table.say("bob", "turn") + await table.say("gm", "diplomacy list")
    assert "are not fought out" in await table.say("bob", "diplomacy fight", nation="Avalon")
    await table.update()
    assert await sizes(table) != [6, 2]


@rule("TREK-154")
async def test_no_update_waits_for_a_match_that_cannot_be_finished(world, monkeypatch):
    table = Table(world)
    arena = await held(table)
    monkeypatch.setattr(results, "greedy_move", lambda *_: "no move at all")
    monkeypatch.setattr(following, "log", logged := Mock())
    await table.update()
    await world.tick()
    logged.exception.assert_called_once()
    assert await sizes(table) != [6, 2]
    assert "called off" in text_of(arena.posts())


async def accepted(table):
    await table.tap("bob", table.thread("Avalon and Brack").history(), "Accept")
    return await arena_of(table, "Stakes: Avalon v Brack")


async def started(arena):
    for player in ("alice", "bob"):
        await arena.choose_force(player)
    assert "has begun" in text_of(await arena.tap("bob", arena.posts(), "Start"))


@rule("TREK-152", "TREK-153")
async def test_a_challenge_is_made_by_buttons_and_lost_by_resigning(world):
    table = await Table(world).create()
    draft = await table.turn("alice", "More", "Diplomacy", "Brack", "Challenge", "NSA", "Type it")
    draft = await world.fill(world.member("alice"), draft, give="60 resources", get="Outpost")
    assert "both stakes are held" in text_of(await table.tap("alice", draft, "Send"))
    arena = await accepted(table)
    assert "**40 resources**" in await table.say("alice", "turn")
    assert "Brack stakes Outpost" in await table.say("gm", "diplomacy list")
    await started(arena)
    assert "stake" not in text_of(await table.update()).lower()
    await world.restart()
    await arena.play("bob", "concede")
    await table.update()
    report = await table.say("alice", "report")
    assert "won its match against **Brack**, and with it Outpost" in report
    assert "Stake returned" in report
    assert (await table.loaded()).world.settlements_of((await table.nation("Avalon")).id)[
        -1
    ].name == "Outpost"


@rule("TREK-153")
async def test_a_match_for_stakes_goes_on_when_the_update_before_it_is_run_again(world):
    table = await Table(world).create()
    await table.update()
    await table.say("alice", "diplomacy challenge", nation="Brack", game="nsa", give="60", get="10")
    arena = await accepted(table)
    await started(arena)
    assert "Your match for stakes with **Avalon**" in await table.say("bob", "turn")
    await run_again(table)
    assert (await arena_of(table, "Stakes: Avalon v Brack")).channel.id == arena.channel.id
    await arena.play("alice", "concede")
    await table.update()
    assert "won its match against **Avalon**, and with it 60" in await table.say("bob", "report")


@rule("TREK-153")
async def test_leaving_the_lobby_gives_the_stakes_back(world):
    table = await Table(world).create()
    await table.say("alice", "diplomacy challenge", nation="Brack", game="battleball", give="60", get="10")
    arena = await accepted(table)
    await arena.tap("alice", arena.posts(), "Leave")
    await world.tick()
    assert "There is no winner" in text_of(arena.posts())
    await table.update()
    assert "each kept its stake" in await table.say("bob", "report")


@rule("TREK-153")
async def test_the_computer_finishes_an_abandoned_match_and_a_side_follows_its_nation(world):
    table = await Table(world).create(THREE_REALMS.replace("[settings]", "[settings]\nstakes.turns = 1"))
    await table.say("alice", "diplomacy challenge", nation="Brack", game="nsa", give="60", get="10")
    arena = await accepted(table)
    await started(arena)
    await table.slash("gm", "gm substitute", nation="Brack", member=world.member("dave"))
    await world.tick()
    assert (await arena.match()).players()["Blue"] == [world.member("dave").id]
    await table.update()
    assert "the computer finishes the match" in text_of(arena.posts())
    assert (await table.state()).wagers == []


@pytest.mark.rule("TREK-119")
async def test_a_plot_takes_no_unit_from_a_held_battle(world):
    table = Table(world)
    await asked(table)
    await table.turn("bob", "More", "Diplomacy", "Avalon", "Fight it out")
    await table.slash("carol", "orders custom", text="Poison their camp")
    card = await from_inbox(table, "Open")
    card = await answer(table, "gm", card, "Target and time", target_nation="Brack", turns="1")
    await answer(table, "gm", card, "Write it out", needs="100%", to_target="casualties 2")
    await table.update()
    assert (await table.state()).held_battles
    assert len((await table.army("Raiders")).units) == 2
