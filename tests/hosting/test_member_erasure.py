"""A member has their data deleted, or the host erases them or a server, and the others play on."""

import pytest

from tests.support.server.messages import text_of
from tests.support.storage.rows import all_rows, tables_naming
from tests.support.tactics.factions import Realm
from tests.support.tactics.matches import Arena


@pytest.fixture
def world_database(database_url):
    return database_url


@pytest.fixture
def erase(warpost, database_url):
    async def run(*words, status=0):
        done, said = await warpost(database_url, "erase", *words)
        assert done == status, said
        return said

    return run


async def delete_data(table, who):
    asked = await table.tap(who, await table.slash(who, "privacy"), "Delete my data")
    question = text_of(asked)
    assert "is deleted" in text_of(await table.tap(who, asked, "Confirm"))
    rows = await all_rows(table.world.settings.database_url)
    assert not tables_naming(table.world.member(who).id, rows)
    return question, rows


async def test_a_nation_stays_with_its_orders_and_can_be_handed_on(world, table):
    await table.say("alice", "orders paste", text="recruit 1 Infantry")
    await table.say("gm", "council members", member=world.member("alice"))
    await table.say("alice", "team save", game="nsa", name="Lancers", pieces="Knight")
    await table.update()
    await table.say("alice", "orders paste", text="recruit 1 Infantry")
    before = await all_rows(world.settings.database_url)

    asked, rows = await delete_data(table, "alice")
    assert "You leave **Saga**" in asked
    assert (rows["snapshot"], rows["nation_order"]) == (before["snapshot"], before["nation_order"])
    assert rows["nation_order"]
    assert not rows["team"]
    assert "alice" not in repr(rows["audit"])
    assert "The player of **Avalon** has left" in text_of(table.thread("GM desk").history())
    await world.restart()
    await table.update()
    assert (await table.state()).turn == 3
    assert "passes to" in await table.say("gm", "gm substitute", nation="Avalon", member=world.member("dave"))
    assert world.file_bytes(await table.slash("gm", "campaign export"))


async def test_the_only_gm_must_hand_over_first(world, table):
    refused = await table.tap("gm", await table.slash("gm", "privacy"), "Delete my data")
    assert "Saga would have no GM" in text_of(refused)
    await table.say("gm", "gm cohost", member=world.member("dave"))
    await delete_data(table, "gm")
    assert (await table.loaded()).staff_ids() == [world.member("dave").id]


async def test_the_computer_takes_over_a_match_whose_title_loses_the_name(world):
    # With lucky dice, the computer would finish a lone Knight, and the match with it.
    arena = await Arena(world).begin(
        forces={"alice": "Knight", "bob": "3 Knight"}, opponent=world.member("bob")
    )
    await arena.pass_to("alice")
    _, rows = await delete_data(arena, "alice")
    assert "alice" not in repr(rows["match"])
    assert (await arena.match()).levels() == {"Red": "normal"}
    assert await arena.mover() == "bob"
    await arena.play("bob", "end")
    assert await arena.mover() == "bob"
    await delete_data(arena, "bob")
    assert "called off" in text_of(arena.posts()[-1])
    assert world.file_bytes(await arena.slash("gm", "match replay"))


async def test_a_battle_goes_on_under_a_new_leader_and_a_last_member_surrenders(world):
    realm = await Realm(world).found()
    await realm.declare()
    field = await realm.fight()
    await delete_data(realm, "alice")
    assert (await realm.faction("Avalon")).leader == str(world.member("carol").id)
    assert await field.mover() == "carol"
    await field.play("carol", "end")
    assert await field.mover() == "bob"
    asked, _ = await delete_data(realm, "bob")
    assert "surrenders 1 war" in asked
    assert (await realm.war()).peace.winner == "Avalon"


async def test_the_host_erases_a_member_and_then_a_server_that_removed_the_bot(world, table, erase):
    url, guild, bob = world.settings.database_url, world.guild.id, world.member("bob").id
    await table.say("bob", "faction create", name="Brack")
    assert "Nothing is deleted yet" in await erase("member", bob)
    assert tables_naming(bob, await all_rows(url))
    assert "is erased from 1 server" in await erase("member", bob, "--yes")
    assert not tables_naming(bob, await all_rows(url))
    await world.tick()

    assert "has a game under way" in await erase("server", guild, "--yes", status=2)
    world.bot.dispatch("guild_remove", world.bot.get_guild(guild))
    await world.settle()
    listed = await erase("server")
    assert listed.split() == f"{guild} no bot since {world.clock.now():%Y-%m-%d} 1 campaign".split()
    assert "Nothing is deleted yet" in await erase("server", guild)
    assert "is erased" in await erase("server", guild, "--yes")
    assert not tables_naming(guild, await all_rows(url))


async def test_a_server_with_no_game_under_way_is_listed_once_the_bot_is_gone(world, erase):
    await Arena(world).say("alice", "team save", game="nsa", name="Lancers", pieces="Knight")
    assert "not seen to leave" in await erase("server")
    world.bot._connection._remove_guild(world.bot.get_guild(world.guild.id))
    await world.tick()
    assert "no bot since" in await erase("server")
