"""Two processes on one database hear the same interaction."""

import asyncio
import copy
import logging
from datetime import timedelta

import discord
import pytest
from sqlmodel import select

from cogs.ui import replies
from data.store import interactions
from data.store.database import Database
from data.store.tables.interactions import InteractionRow
from tests.support.server.messages import is_private, text_of
from tests.support.server.world import START
from tests.support.trektek.campaigns import Table

pytestmark = pytest.mark.usefixtures("real_threads")


@pytest.fixture
def world_database(database_url):
    return database_url


@pytest.fixture(autouse=True)
def no_warnings(caplog):
    yield
    assert [each.message for each in caplog.get_records("call") if each.levelno >= logging.WARNING] == []


def hear_twice(world, monkeypatch):
    """From now on each interaction is served by two tasks, which share nothing of it but its ID and token."""
    emit = world.env.backend.emit

    def twice(event, payload):
        if event == "INTERACTION_CREATE":
            emit(event, copy.deepcopy(payload))
        emit(event, payload)

    monkeypatch.setattr(world.env.backend, "emit", twice)


async def treasury(table):
    return (await table.nation("Avalon")).treasury


async def claims(db):
    async with db.read() as session:
        return len((await session.exec(select(InteractionRow))).all())


async def test_commands_buttons_forms_and_autocomplete_take_effect_and_are_answered_once(world, monkeypatch):
    hear_twice(world, monkeypatch)
    table = await Table(world).create()
    before = await treasury(table)

    granted = await table.slash("gm", "gm grant", nation="Avalon", outcome="+50 resources")
    assert await treasury(table) == before + 50
    assert text_of(granted).count("+50") == 1

    form = await table.slash("alice", "orders paste")
    [field] = (label["component"]["custom_id"] for label in form.modal["components"])
    await world.fill(world.member("alice"), form, **{field: "recruit 1 Infantry"})
    assert (await table.say("alice", "orders list")).count("Infantry") == 1

    ready = await table.tap("alice", await table.turn("alice"), "Ready")
    assert not ready.followups
    assert await table.offered("alice", "move", "army")
    assert not (await table.slash("alice", "roll", dice="d6")).followups
    assert not any("Discord lost" in text_of(world.dms(world.member(who))) for who in ("gm", "alice"))


async def test_a_process_that_lags_says_nothing_though_it_would_refuse(world, monkeypatch):
    table = await Table(world).create()
    heard, emit = [], world.env.backend.emit
    monkeypatch.setattr(
        world.env.backend, "emit", lambda *event: (heard.append(copy.deepcopy(event)), emit(*event))
    )
    await table.slash("gm", "campaign pause")
    await world.restart()
    answers = []
    monkeypatch.setattr(replies, "_show", lambda *answer, **_: answers.append(answer))
    emit(*next(event for event in heard if event[0] == "INTERACTION_CREATE"))
    await world.settle()
    assert answers == []


async def test_the_process_that_made_the_change_answers_though_the_other_deferred(world, monkeypatch):
    table = await Table(world).create()
    show = replies._show

    async def after_the_others_deferral(interaction, *post, **how):
        await discord.InteractionResponse(interaction).defer(thinking=True)
        await show(interaction, *post, **how)

    monkeypatch.setattr(replies, "_show", after_the_others_deferral)
    granted = await table.slash("gm", "gm grant", nation="Avalon", outcome="+50 resources")
    assert "+50" not in text_of(granted.response)
    [answer] = granted.followups
    assert "+50" in text_of(answer)
    assert is_private(answer)


async def test_only_changes_are_recorded_and_only_for_a_day(world):
    table = await Table(world).create()
    db = world.services.db
    before = await claims(db)
    assert before
    await table.slash("alice", "orders list")
    await table.offered("alice", "move", "army")
    await table.slash("alice", "gm grant", nation="Avalon", outcome="+50 resources")
    await world.tick(interactions.LIFETIME - timedelta(minutes=1))
    assert await claims(db) == before
    await world.tick(timedelta(minutes=1))
    assert await claims(db) == 0


async def test_of_two_connections_that_race_one_commits_unless_it_rolls_back(db, database_url):
    other, done = Database(database_url), []

    async def act(database, interaction_id, fails=False):
        interactions.serve(interaction_id, START)
        for step in ("first", "second"):
            async with database.write():
                await asyncio.sleep(0)
                if fails:
                    raise ValueError
            done.append((interaction_id, step))

    try:
        await asyncio.gather(act(db, 2**62), act(other, 2**62), return_exceptions=True)
        await asyncio.gather(act(db, 7, fails=True), act(other, 7), return_exceptions=True)
    finally:
        await other.close()
    assert done == [(2**62, "first"), (2**62, "second"), (7, "first"), (7, "second")]
