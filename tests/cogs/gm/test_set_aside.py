"""What a rollback does with the orders, bids, stories and Ready of the turns that it leaves."""

import pytest

from bot.games.core.dice import fingerprint
from bot.games.trektek.model.rulebook import Rulebook
from bot.services.campaigns.turns import updates
from data.store import snapshots
from data.store.tables.campaigns import OPEN
from tests.cogs.gm.test_rollback import head, roll_back
from tests.support.server.messages import buttons_of, text_of
from tests.support.storage.exports import exported, import_campaign, server
from tests.support.trektek.campaigns import THREE_REALMS, Table
from tests.support.trektek.gm import FOGGY, public, whispers
from tests.support.trektek.matters import TWO_PLAYERS, from_inbox

SPOON = "[content.lots.Spoon]\nreserve = 3\ngives = { resources = 1 }\n"
PREPARED = ["Recruit 2 Infantry at Camelot", "Move Van to C3"]


@pytest.fixture
async def selling(world, monkeypatch):
    """A table at which each turn's one lot is the Spoon."""
    deck = Rulebook.deck
    monkeypatch.setattr(Rulebook, "deck", lambda book, of: ["Spoon"] if of == "lots" else deck(book, of))
    return await Table(world).create(THREE_REALMS.replace('"auction.lots" = 0', '"auction.lots" = 1') + SPOON)


async def prepare(table):
    await table.slash("alice", "orders paste", text="split 1 Infantry from First as Van; recruit 2 Infantry")
    await table.slash("alice", "move", army="Van", to="C3")
    await table.slash("alice", "orders story", text="The long march.")
    await table.slash("alice", "orders ready")


async def orders_of(table, name="Avalon"):
    campaign, nation = await table.loaded(), await table.nation(name)
    async with table.world.services.db.read() as session:
        return [each.order for each in await snapshots.orders_of(session, campaign.head, nation.id)]


async def texts(table, name="Avalon"):
    return [order.text for order in await orders_of(table, name)]


async def ready(table):
    campaign = await table.loaded()
    return [campaign.world.name(seat.nation_id) for seat in campaign.seats if seat.ready_in == campaign.head]


def private(table, nation="Avalon"):
    return table.thread(f"{nation}: private").history()


async def test_running_it_again_and_again_brings_the_next_turn_back_whole(world, selling):
    table = selling
    await table.update()
    await prepare(table)
    await table.confirm("bob", "bid", lot="Spoon", amount=20)
    await table.confirm("carol", "bid", lot="Spoon", amount=9)
    await table.slash("bob", "diplomacy propose", nation="Corvin", treaty="alliance")
    await table.tap("carol", table.thread("Brack and Corvin").history(), "Accept")
    await table.slash("gm", "gm narrate", text="A hard frost.")
    before = await table.state()
    for _ in range(2):
        await roll_back(table, "Run it again")
        after = await table.state()
        assert (after.lots, after.armies, after.nations) == (before.lots, before.armies, before.nations)
        assert (await texts(table), await ready(table)) == (PREPARED, ["Avalon"])
        await world.restart()
    assert "for turn 2: 3 orders, your story and your **Ready**" in text_of(private(table)[-1])
    assert (await table.loaded()).laggards() == []
    update = text_of(await table.update())
    assert (update.count("The long march."), update.count("A hard frost.")) == (1, 1)


async def test_what_no_longer_holds_is_told_and_no_order_goes_to_another_army(table):
    await table.update()
    await table.say("gm", "gm edit", text="army Loaned create Avalon at C2 with 2 Infantry")
    await table.say("gm", "gm lot add", name="Leather Jerkin")
    await table.slash("alice", "move", army="Loaned", to="D2")
    await table.confirm("alice", "bid", lot="Leather", amount=40)
    await prepare(table)
    loaned = await table.army("Loaned")
    await table.say("gm", "gm rule", name="types.troop.price", value="90")
    await table.slash("alice", "orders ready")
    await roll_back(table, "Run it again")
    van = await table.army("Van")
    assert van.id == loaned.id
    assert [(each.text, getattr(each, "army", "")) for each in await orders_of(table)] == [
        (PREPARED[0], ""),
        (PREPARED[1], van.id),
    ]
    notice = text_of(private(table)[-1])
    assert "3 orders no longer hold" in notice
    assert "**Move Loaned to D2**: The army that it names is not there" in notice
    assert "**Bid 40 on Leather Jerkin**: The lot that" in notice
    assert "**Recruit 2 Infantry at Camelot**" in notice
    assert ("no longer marked as ready" in notice, await ready(table)) == (True, [])
    await table.update()
    assert "1 order failed" in await table.say("alice", "report")


async def test_under_fog_designs_merges_and_the_orders_of_one_who_is_away_come_back(world):
    table = await Table(world).create(FOGGY)
    await table.update()
    await table.slash("alice", "design new", name="Pikes", type="troop")
    given = "split 1 Infantry from First as Van; merge First into Van; rename Van to Host; move Host to C3"
    await table.slash("alice", "orders paste", text=f"{given}; recruit 1 Pikes")
    await table.slash("bob", "move", army="Raiders", to="I4")
    await table.slash("bob", "orders away")
    await roll_back(table, "Run it again")
    assert await texts(table) == ["Move Host to C3", "Recruit 1 Pike at Camelot"]
    assert (await table.army("First"), len((await table.army("Host")).units)) == (None, 3)
    assert "Move Raiders to I4" in await texts(table, "Brack")
    assert "no longer" not in whispers(table, "Avalon")
    assert "Pikes" not in public(table) + whispers(table, "Brack")


async def test_after_reopen_each_turn_is_given_again_by_a_button_once_it_opens(world, table):
    await table.update()
    await table.slash("bob", "recruit", design="Infantry")
    await table.update()
    await prepare(table)
    await table.slash("gm", "gm narrate", text="A hard frost.")
    await roll_back(table, turn="1")
    kept = private(table)[-1]
    assert all(words in text_of(kept) for words in (*PREPARED, "The long march.", "for turn 3"))
    assert "Move Van" not in public(table) + whispers(table, "Brack")
    assert "for turn 3, and it is turn 1" in text_of(await table.tap("alice", kept, "Give them again"))

    await table.update()
    await roll_back(table)
    await world.restart()
    await table.update()
    assert await texts(table, "Brack") == []
    await table.tap("bob", private(table, "Brack")[-1], "Give them again")
    assert await texts(table, "Brack") == ["Recruit 1 Infantry at Brackholm"]
    await table.update()
    assert "Turn 3 is open" in text_of(private(table)[-1])
    for _ in range(2):
        await table.tap("alice", kept, "Give them again")
        assert await texts(table) == PREPARED
    assert len((await table.army("First")).units) == 2
    await table.tap("gm", table.thread("GM desk").history(), "Tell it again")
    update = text_of(await table.update())
    assert (update.count("The long march."), update.count("A hard frost.")) == (1, 1)
    assert "turn 3, which is over" in text_of(await table.tap("alice", kept, "Give them again"))


async def test_an_undo_brings_ready_back_and_offers_what_was_ordered_since(table):
    await table.update()
    await prepare(table)
    await roll_back(table, "Run it again")
    await table.slash("bob", "recruit", design="Infantry")
    await table.slash("alice", "orders ready", ready=False)
    told = len(private(table))
    await roll_back(table, "Return", undo=True)
    assert (await texts(table), await ready(table), len(private(table))) == (PREPARED, ["Avalon"], told)
    await table.tap("bob", private(table, "Brack")[-1], "Give them again")
    assert await texts(table, "Brack") == ["Recruit 1 Infantry at Brackholm"]


async def test_it_all_comes_back_after_a_review_on_another_server(world):
    here = await Table(await server(world)).create()
    await here.update()
    await prepare(here)
    await here.say("gm", "gm rule", name="review", value="on")
    await roll_back(here, "Run it again")
    await roll_back(here, "Run it again")
    there = Table(await server(world, 2))
    assert "is imported" in await import_campaign(there, await exported(here))
    await there.say("gm", "gm publish")
    assert (await texts(there), await ready(there)) == (PREPARED, ["Avalon"])
    await roll_back(there)
    assert "Split 1 Infantry from First as Van" in whispers(there, "Avalon")


async def test_superseded_posts_are_marked_until_the_rollback_is_undone(selling):
    table = selling
    await table.update()
    await table.update()

    def marked():
        posts = [post for post in table.posts() if "Superseded" in post.content]
        assert not any(buttons_of(post) or post.attachments for post in posts)
        return [post.content.splitlines()[1].lstrip("# 🔨") for post in posts]

    await roll_back(table)
    assert marked() == ["The Auctioneer, turn 2", "Saga: turn 2", "The Auctioneer, turn 3"]
    await roll_back(table, "Return", undo=True)
    assert marked() == ["The Auctioneer, turn 2", "The Auctioneer, turn 3"]
    await roll_back(table, "Run it again", turn="1")
    assert {"Saga: turn 1", "Saga: turn 2"} <= set(marked())
    assert sum(post.content.count("# Saga: turn 1") for post in table.posts()) == 2


async def test_a_turn_that_fails_to_run_again_reopens_under_a_new_seed(table, monkeypatch, error_log):
    posted = (await head(table)).seed
    assert posted in text_of(await table.update())
    await prepare(table)
    with monkeypatch.context() as patched:
        patched.setattr(updates, "resolve_world", lambda *_: 1 / 0)
        assert "the update failed" in text_of(await roll_back(table, "Run it again"))
    assert len(error_log.take()) == 1
    reopened = await head(table)
    assert ((await table.loaded()).row.phase, reopened.turn) == (OPEN, 1)
    assert reopened.seed != posted
    assert reopened.fingerprint == fingerprint(reopened.seed)
    assert f"turn 1's seed: {reopened.fingerprint}" in public(table)
    await table.update()
    await table.tap("alice", private(table)[-1], "Give them again")
    assert await texts(table) == PREPARED


@pytest.mark.rule("TREK-125")
@pytest.mark.parametrize(("verdict", "gain"), [("Accept", 20), ("Decline", 0)])
async def test_the_gms_answer_for_a_computer_nation_is_given_again(world, verdict, gain):
    scenario = THREE_REALMS.replace('"Federation"', '"Federation"\ntemperament = "peaceful"')
    table = await Table(world).create(scenario, TWO_PLAYERS)
    await table.slash("gm", "gm npc offers", nation="Corvin")
    await table.update()
    await table.slash("alice", "diplomacy deal", nation="Corvin", get="20 resources")
    await from_inbox(table, "Open the offer", verdict)
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Run it again")
    assert "offer" not in await table.say("gm", "gm inbox")
    await table.slash("bob", "orders ready")
    await table.update()
    assert (await table.nation("Avalon")).treasury == 110 + gain
