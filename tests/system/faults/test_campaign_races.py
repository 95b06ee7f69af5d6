"""What happens to a campaign at the same moment, on each kind of database."""

import asyncio
import random
from datetime import timedelta

import pytest

from bot.games.core.refusal import Refusal
from bot.services.campaigns.players import nations, orders
from bot.services.campaigns.turns import publishing, updates
from data.store import snapshots
from tests.support.faults import jobs
from tests.support.faults.racing import outcomes, taken
from tests.support.server.messages import text_of
from tests.support.trektek.campaigns import PLAYERS
from tests.support.trektek.empire import caller

pytestmark = pytest.mark.usefixtures("real_threads")

DAY = timedelta(days=1)
RICH_REALMS = jobs.SCENARIO.replace(b"government =", b"treasury = 5000\ngovernment =")


@pytest.fixture
def world_database(database_url):
    return database_url


def give(table, who, draft):
    return orders.give(table.world.services.campaigns, caller(table, who), draft, sure=True)


@pytest.mark.parametrize("gm_first", [True, False])
async def test_the_timer_and_the_gm_together_commit_one_update(table, gm_first):
    world, campaigns = table.world, table.world.services.campaigns
    await table.slash("gm", "campaign schedule", when="every 24h")
    world.clock.advance(DAY)
    racers = [
        updates.run_now(campaigns, caller(table, "gm")),
        *(updates.run_due(campaigns, world.clock.now()) for _ in range(2)),
    ]
    await outcomes(*(racers if gm_first else racers[::-1]))
    await world.settle()
    assert (await table.state()).turn == 2
    assert text_of(table.posts()).count("# Saga: turn") == 1


async def test_the_timer_does_not_work_out_again_an_update_that_is_under_way(table, monkeypatch):
    world, word, wordings = table.world, publishing.word_update, []

    async def word_as_the_timer_wakes(*args):
        wordings.append(args)
        if len(wordings) == 1:
            await updates.run_due(world.services.campaigns, world.clock.now())
        return await word(*args)

    monkeypatch.setattr(publishing, "word_update", word_as_the_timer_wakes)
    await table.slash("gm", "gm update")
    assert ((await table.state()).turn, len(wordings)) == (2, 1)


async def test_a_timer_that_wakes_as_the_gm_closes_the_turn_leaves_the_update_to_them(table, monkeypatch):
    world, word, wordings = table.world, publishing.word_update, []

    async def counted(*args):
        wordings.append(args)
        return await word(*args)

    monkeypatch.setattr(publishing, "word_update", counted)
    await asyncio.gather(
        updates.run_now(world.services.campaigns, caller(table, "gm")),
        updates.run_due(world.services.campaigns, world.clock.now()),
    )
    assert len(wordings) == 1
    await world.settle()
    assert "Turn 2 is resolved" in await table.say("gm", "gm update")


@pytest.mark.rule("TREK-3")
async def test_a_bid_after_the_deadline_is_refused_though_the_timer_has_not_woken(table):
    await table.slash("gm", "campaign schedule", when="every 24h")
    table.world.clock.advance(DAY)
    with pytest.raises(Refusal, match="has just closed"):
        await give(table, "alice", lambda draft: draft.bid(20, "Chalice"))


async def test_a_crash_between_closing_and_committing_is_resumed_after_a_restart(table, monkeypatch):
    async def crash(*_):
        raise asyncio.CancelledError

    await table.slash("alice", "recruit", design="Infantry")
    with monkeypatch.context() as patch:
        patch.setattr(publishing.auctions, "post_lots", crash)
        with pytest.raises(asyncio.CancelledError):
            await updates.run_now(table.world.services.campaigns, caller(table, "gm"), "Thunder.")
    assert "has just closed" in await table.say("bob", "recruit", design="Infantry")
    assert "Thunder." not in text_of(table.posts())

    await table.world.restart()
    await table.world.tick()
    assert text_of(table.posts()).count("Thunder.") == 1
    assert (await table.nation("Avalon")).treasury == 100 - 10 + 20 - 4 * 5


async def test_updates_that_overlap_resolve_one_turn_and_tell_its_story_once(table):
    sent = table.posts()[-1].id

    def tap():
        return updates.run_now(table.world.services.campaigns, caller(table, "gm"), "Thunder.", sent)

    await outcomes(tap(), tap())
    with pytest.raises(Refusal, match="counts once"):
        await tap()
    await table.world.settle()
    with pytest.raises(Refusal, match="counts once"):
        await tap()
    assert ((await table.state()).turn, text_of(table.posts()).count("Thunder.")) == (2, 1)
    await table.update()
    await table.update()
    assert (await table.state()).turn == 4


async def treasuries(services):
    return {each.name: each.treasury for each in (await jobs.campaign_in(services)).world.nations()}


async def filed(services, snapshot):
    async with services.db.read() as session:
        by_nation = await snapshots.all_orders(session, snapshot)
    return sorted(order.text for each in by_nation.values() for order in each)


@pytest.mark.rule("TREK-101")
async def test_of_200_bids_and_orders_at_once_every_order_is_kept_and_the_best_bid_leads(
    services, file_discord
):
    await jobs.start_campaign(services, scenario=RICH_REALMS)
    players = list(PLAYERS)
    gifts = [(players[n % 3], f"give {n} to {PLAYERS[players[n % 3 - 1]]}") for n in range(1, 61)]
    bids = [(players[n % 3], f"bid {n} on Chalice") for n in range(61, 201)]
    requests = gifts + bids
    # Roughly rising, as in a bidding war, or nearly all the bids would be too low.
    dice = random.Random(0)
    requests.sort(key=lambda each: dice.uniform(0, 20) + amount(each[1]) * (1 if each in bids else 3))

    results = dict(zip(requests, await outcomes(*(jobs.order(services, *r) for r in requests)), strict=True))
    await jobs.deliver(services)

    campaign = await jobs.campaign_in(services)
    assert len(taken(results[gift] for gift in gifts)) == 60
    assert sorted(map(amount, await filed(services, campaign.head))) == list(range(1, 61))
    best = {}
    for who, line in bids:
        if isinstance(results[who, line], Refusal):
            assert "Bid at least" in str(results[who, line])
        else:
            best[PLAYERS[who]] = amount(line)
    [lot] = [lot for lot in campaign.world.state.lots.values() if lot.bids]
    assert {campaign.world.name(bid.nation): bid.amount for bid in lot.bids} == best
    assert best["Corvin"] == 200
    [post] = [each["words"] for each in file_discord.messages()[jobs.TABLE] if "leads at" in each["words"]]
    assert f"**Corvin** leads at **{campaign.world.standing(lot).price}**" in post


def amount(line):
    return next(int(word) for word in line.split() if word.isdigit())


@pytest.mark.rule("TREK-3")
@pytest.mark.parametrize("closer", ["timer", "gm"])
async def test_an_order_that_races_the_update_is_in_this_turn_or_is_told_that_it_is_not(services, closer):
    await jobs.start_campaign(services, scenario=RICH_REALMS)
    first, before = (await jobs.campaign_in(services)).head, await treasuries(services)
    results, closing, closed = {}, asyncio.Event(), asyncio.Event()
    amounts = iter(range(1, 1000))

    async def keep_giving():
        """From before the turn closes until the next one is open."""
        last = False
        while not last:
            last, gift = closed.is_set(), next(amounts)
            [results[gift]] = await outcomes(jobs.order(services, "alice", f"give {gift} to Corvin"))
            if len(results) == 8:
                closing.set()
            if isinstance(results[gift], Refusal) and "has just closed" in str(results[gift]):
                await closed.wait()

    async def close():
        await closing.wait()
        try:
            if closer == "timer":
                services.clock.set(jobs.DEADLINE)
            await (jobs.catch_up if closer == "timer" else jobs.gm_update)(services)
        finally:
            closed.set()

    await asyncio.gather(close(), *(keep_giving() for _ in range(6)))

    second = (await jobs.campaign_in(services)).head
    in_time, for_next = ([gift for gift in results if results[gift] == turn] for turn in (first, second))
    refused = [str(each) for each in results.values() if isinstance(each, Refusal)]
    assert len(in_time) >= 8
    assert all("Turn 1 has just closed, so this is not in it" in each for each in refused)
    assert sorted(map(amount, await filed(services, first))) == sorted(in_time)
    assert sorted(map(amount, await filed(services, second))) == sorted(for_next) != []
    income, upkeep = 20, 5
    assert (await treasuries(services))["Corvin"] == before["Corvin"] + income - upkeep + sum(in_time)


async def test_a_doubled_create_makes_one_campaign(services):
    same_channel = [jobs.create_campaign(services, jobs.TABLE, name) for name in ("Saga", "Epic", "Lay")]
    assert len(taken(await outcomes(*same_channel))) == 1
    same_name = [jobs.create_campaign(services, jobs.TABLE + n, "Edda") for n in (1, 2, 3)]
    assert len(taken(await outcomes(*same_name))) == 1


async def test_players_who_join_at_once_get_one_nation_each_and_share_none(services):
    await jobs.create_campaign(services)
    wishes = [(who, nation) for who in PLAYERS for nation in PLAYERS.values()]
    joined = await outcomes(
        *(nations.join(services.campaigns, jobs.caller(who), nations.Application(it)) for who, it in wishes)
    )
    seats = (await jobs.campaign_in(services)).seats
    assert len(taken(joined)) == len({s.user_id for s in seats}) == len({s.nation_id for s in seats}) == 3
