"""Slow work holds up neither the event loop nor the write lock, and commits only if its facts still hold."""

import asyncio
import gc
import threading
import weakref
from contextlib import asynccontextmanager
from contextvars import ContextVar
from datetime import timedelta

import chardet
import pytest
from cachetools import LRUCache
from sqlmodel import select

from bot.games.core.refusal import Refusal
from bot.games.trektek.model.orders import Give
from bot.games.trektek.model.view import view_of
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.rules.base.paths import Ground, forget_paths
from bot.services.archive.exports import campaign_import, staging
from bot.services.campaigns.base import plans
from bot.services.campaigns.base.computer import ComputerTurns
from bot.services.campaigns.players import orders
from bot.services.common.off_lock import repeatable
from bot.services.gm import edits
from bot.services.matches import posting
from bot.services.matches.batch import MoveBatch
from data.store.database import Database
from data.store.tables.campaigns import CampaignRow, SnapshotRow
from data.store.tables.matches import NOWHERE
from tests.support.server.messages import text_of
from tests.support.storage.exports import frozen, import_campaign, import_match, server
from tests.support.tactics.factions import Realm
from tests.support.tactics.matches import Arena
from tests.support.trektek.campaigns import Table
from tests.support.trektek.empire import caller, empire

pytestmark = pytest.mark.usefixtures("real_threads")

SLOW = (
    (Ground, "_search"),
    (Plan, "__init__"),
    (Plan, "marches"),
    (ComputerTurns, "__init__"),
    (MoveBatch, "computers"),
    (edits, "apply_edits"),
    (posting, "draw_board"),
    (chardet, "detect"),
)


@pytest.fixture
async def table(world):
    return await empire(world)


@pytest.fixture
def calls(monkeypatch):
    """The slow work that is done. Any on the loop's thread or inside a write fails the test."""
    writes, made, misplaced = ContextVar("writes", default=()), [], []
    write = Database.write

    @asynccontextmanager
    async def watched_write(*args, **options):
        async with write(*args, **options) as session:
            writes.set(still_open := [True])
            try:
                yield session
            finally:
                still_open.clear()

    def watch(owner, name):
        work, label = getattr(owner, name), f"{owner.__name__}.{name}"

        def watched(*args, **options):
            made.append(label)
            if writes.get() or threading.current_thread() is threading.main_thread():
                misplaced.append(label)
            return work(*args, **options)

        monkeypatch.setattr(owner, name, watched)

    monkeypatch.setattr(Database, "write", watched_write)
    for owner, name in SLOW:
        watch(owner, name)
    forget_paths()
    yield made
    assert misplaced == []


async def test_a_turn_is_played_with_no_slow_work_on_the_loop_or_under_the_lock(calls, table):
    pasted = await table.say("alice", "orders paste", text="move First to F3 via E4; rename Home to Keep")
    assert pasted.count("✅") == 2
    assert "✅" in await table.say("alice", "move", army="Guns", to="F4")
    assert await table.offered("alice", "army raze", "settlement")
    for command in ("turn", "nation", "map", "orders suggest", "orders ready", "orders away", "orders back"):
        await table.slash("alice", command)
    assert "orders for turn" in await table.say("alice", "orders reorder", order="2")
    assert "Cancelled" in await table.say("alice", "orders cancel", order="1")
    assert "1 change" in await table.say("gm", "gm edit", text="nation Avalon treasury +1")
    assert "🎁" in await table.say("gm", "gm grant", nation="all", outcome="+5 resources")
    assert "computer" in await table.say("gm", "gm substitute", nation="Avalon", computer="warlike")
    assert "now act for" in await table.say("gm", "gm act-as", nation="Avalon")
    await table.update()
    rolled_back = await table.tap("gm", await table.slash("gm", "gm rollback"), "Reopen turn 1")
    assert "Rolled back" in text_of(rolled_back)
    assert {"Ground._search", "ComputerTurns.__init__"} <= set(calls)


async def test_keystrokes_rehearse_nothing_and_a_later_order_searches_only_for_its_own_path(calls, table):
    await table.slash("alice", "move", army="First", to="F3", via="E4")
    searches = calls.count("Ground._search")
    calls.clear()
    for typed in ("", "f", "fi"):
        assert await table.offered("alice", "move", "army", typed)
    assert (searches, calls) == (2, [])
    await table.slash("alice", "move", army="Guns", to="F4")
    assert calls.count("Ground._search") == 1


async def test_an_imported_match_has_its_computer_side_played_outside_the_lock(calls, world):
    arena = Arena(await server(world))
    assert "imported" in await import_match(arena, frozen("noba"), seats="blue=computer")
    assert "MoveBatch.computers" in calls


@asynccontextmanager
async def paused(monkeypatch, owner, name, request):
    """Run the block while the request's first call of this slow work waits."""
    begun, go_on, work = threading.Event(), threading.Event(), getattr(owner, name)

    def waiting(*args):
        if not begun.is_set():
            begun.set()
            go_on.wait()
        return work(*args)

    monkeypatch.setattr(owner, name, waiting)
    task = asyncio.create_task(request)
    await asyncio.to_thread(begun.wait)
    try:
        yield task
    finally:
        go_on.set()
        await asyncio.wait([task])


async def test_a_paste_that_an_edit_overtakes_is_checked_against_the_edited_world(table, monkeypatch):
    campaigns = table.world.services.campaigns
    paste = orders.paste(campaigns, caller(table, "alice"), "rename Home to Keep\nmove First to F3")
    async with paused(monkeypatch, orders, "parse_order", paste) as pasting:
        await edits.edit(campaigns, caller(table, "gm"), "army First remove")
    verdicts, desk = pasting.result()
    assert [isinstance(verdict.answer, Refusal) for verdict in verdicts] == [False, True]
    names = {army.name for army in (await table.state()).armies.values()}
    assert ("Keep" in names, "First" in names, desk.ids) == (True, False, [])


async def test_an_edit_that_an_order_overtakes_keeps_the_order_and_is_made_once(table, monkeypatch):
    campaigns, treasury = table.world.services.campaigns, (await table.nation("Avalon")).treasury
    edit = edits.edit(campaigns, caller(table, "gm"), "nation Avalon treasury +7")
    async with paused(monkeypatch, edits, "apply_edits", edit) as editing:
        await orders.paste(campaigns, caller(table, "alice"), "rename Home to Keep")
    assert "1 change" in editing.result().embeds[0].title
    assert (await table.nation("Avalon")).treasury == treasury + 7
    assert await table.army("Keep")


async def test_a_service_whose_facts_never_repeat_still_commits_once(table, caplog):
    @repeatable
    async def unsteady():
        async with table.world.services.campaigns.write(caller(table, "gm")) as campaign:
            campaign.edit().state.turn += 1
            return await campaign.off_lock(lambda world: world.state.turn)

    assert await unsteady() == (await table.state()).turn == 2
    assert "is not repeatable" in caplog.text


async def rows_of(world, table):
    async with world.services.db.read() as session:
        return list(await session.exec(select(table)))


async def test_an_import_that_is_refused_at_its_last_step_leaves_nothing(world, monkeypatch):
    async def refuse(*_):
        assert [row.guild_id for row in await rows_of(world, CampaignRow)] == [NOWHERE]
        raise Refusal("Not now.")

    monkeypatch.setattr(campaign_import, "_open", refuse)
    assert await import_campaign(Table(await server(world)), frozen("campaign")) == "Not now."
    assert await rows_of(world, CampaignRow) == await rows_of(world, SnapshotRow) == []


async def test_a_wake_up_leaves_an_import_under_way_alone(world, monkeypatch, error_log):
    @asynccontextmanager
    async def staged_with_a_wake_up(db, row):
        async with staging.staged(db, row):
            await world.services.run_due(world.clock.now())
            yield

    monkeypatch.setattr(campaign_import, "staged", staged_with_a_wake_up)
    assert "is imported" in await import_campaign(Table(await server(world)), frozen("campaign"))
    assert error_log.take() == []


async def test_what_a_crash_leaves_of_an_import_is_deleted_later(world, monkeypatch):
    async def refuse(*_):
        raise Refusal("Not now.")

    async def keep(*_):
        pass

    with monkeypatch.context() as crash:
        crash.setattr(campaign_import, "_open", refuse)
        crash.setattr(staging, "_discard", keep)
        await import_campaign(Table(await server(world)), frozen("campaign"))
    await world.tick(timedelta(minutes=1))
    assert await rows_of(world, SnapshotRow)
    await world.tick(staging.ABANDONED_AFTER)
    assert await rows_of(world, CampaignRow) == await rows_of(world, SnapshotRow) == []


async def test_a_file_of_edits_is_read_on_a_thread(table, calls):
    await table.say("gm", "gm edit", file=("edits.txt", b"nation Avalon treasury +1"))
    assert calls.count("chardet.detect") == calls.count("bot.services.gm.edits.apply_edits") == 1


async def test_a_faction_battle_is_opened_and_conceded_outside_the_lock(world, calls):
    realm = await Realm(world).found()
    await realm.declare()
    await realm.do("bob", "army", pieces="Marksman")
    await realm.do("alice", "army", pieces="2 Marksman")
    assert "has begun" in await realm.do("alice", "battle", map="Lawn")
    await realm.tap("bob", await realm.slash("bob", "faction surrender"), "Surrender")
    assert (await realm.war()).peace
    assert calls.count("bot.services.matches.posting.draw_board") == 2


async def world_of(table):
    async with table.world.services.campaigns.read(caller(table, "gm")) as campaign:
        return campaign.world


async def test_a_failing_order_does_not_keep_its_plan_alive(table):
    world = await world_of(table)
    giver, taker = world.nations()[:2]
    gc.disable()
    try:
        plan = Plan(view_of(world, giver.id), [Give(to=taker.id, amount=giver.treasury + 1)])
        (step,), alive = plan.steps, weakref.ref(plan.world)
        del plan
        assert step.refusal
        assert alive() is None
    finally:
        gc.enable()


async def test_plans_of_large_worlds_make_way_for_the_latest(table, monkeypatch):
    world = await world_of(table)
    first, second = (nation.id for nation in world.nations()[:2])
    monkeypatch.setattr(plans, "MOST_PIECES", 1)
    monkeypatch.setattr(plans, "_plans", LRUCache(1, plans._plans.getsizeof))
    plans.plan_of(world, first, [])
    latest = plans.plan_of(world, second, [])
    assert (plans.known(world, first, []), plans.known(world, second, [])) == (None, latest)
