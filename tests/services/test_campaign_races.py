"""What happens at the same moment, and what a crash leaves behind."""

import asyncio
from datetime import timedelta

import pytest

from bot.games.core.refusal import Refusal
from bot.services.campaigns import orders, publishing, updates
from tests.support.empire import caller
from tests.support.messages import text_of

DAY = timedelta(days=1)


def give(table, who, draft):
    return orders.give(table.world.services.campaigns, caller(table, who), draft, sure=True)


async def outcomes(*requests):
    results = await asyncio.gather(*requests, return_exceptions=True)
    assert not [each for each in results if isinstance(each, Exception) and not isinstance(each, Refusal)]
    return results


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


@pytest.mark.rule("TREK-3")
async def test_an_order_that_races_the_update_is_carried_out_or_refused_but_never_lost(table):
    def gift():
        return give(table, "alice", lambda draft: draft.give("Corvin", count=1))

    update = updates.run_now(table.world.services.campaigns, caller(table, "gm"))
    results = await outcomes(*(gift() for _ in range(5)), update, *(gift() for _ in range(5)))
    await table.world.settle()
    head = (await table.loaded()).head
    in_time = [each for each in results if getattr(each, "snapshot", head) != head]
    assert 5 <= len(in_time) < 10
    assert (await table.nation("Corvin")).treasury == 100 + 20 - 5 + len(in_time)


@pytest.mark.rule("TREK-3")
async def test_a_bid_after_the_deadline_is_refused_though_the_timer_has_not_woken(table):
    await table.slash("gm", "campaign schedule", when="every 24h")
    table.world.clock.advance(DAY)
    with pytest.raises(Refusal, match="has just closed"):
        await give(table, "alice", lambda draft: draft.bid(20, "Chalice"))


@pytest.mark.rule("TREK-101")
async def test_many_bids_at_once_leave_the_best_in_the_lead(table):
    bids = [(("alice", "bob", "carol")[amount % 3], amount) for amount in range(25, 55)]
    await outcomes(
        *(give(table, who, lambda draft, amount=amount: draft.bid(amount, "Chalice")) for who, amount in bids)
    )
    await table.world.settle()
    [lot] = [lot for lot in (await table.state()).lots.values() if lot.bids]
    assert sorted(bid.amount for bid in lot.bids) == [52, 53, 54]
    assert "**Avalon** leads at **54**" in text_of(table.posts())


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
