"""Deadlines, reminders, stories, review, and what goes wrong on the way to the channel."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.services.campaigns.turns import updates
from tests.support.server.messages import buttons_of, text_of
from tests.support.server.pictures import png
from tests.support.trektek.campaigns import THREE_REALMS, Table

PNG = png()
HOUR = timedelta(hours=1)


async def deadline(table):
    return (await table.loaded()).row.deadline


async def turn(table):
    return (await table.state()).turn


async def test_a_weekly_deadline_keeps_its_local_hour_whatever_is_run_early_or_extended(table):
    world = table.world
    world.clock.set(datetime(2030, 3, 19, tzinfo=UTC))
    await table.slash("gm", "campaign schedule", when="sunday 18:00", timezone="Europe/London")
    sunday = datetime(2030, 3, 24, 18, tzinfo=UTC)
    await table.update()
    assert await deadline(table) == sunday

    await table.slash("gm", "campaign extend", by="2 days")
    await world.tick(sunday - world.clock.now())
    assert await turn(table) == 2
    await world.restart()
    await world.tick(48 * HOUR)
    assert await turn(table) == 3
    assert await deadline(table) == datetime(2030, 3, 31, 17, tzinfo=UTC)
    assert f"<t:{int((await deadline(table)).timestamp())}:F>" in text_of(table.posts())


async def test_the_first_turn_is_never_too_short_to_play(world):
    table = await Table(world).create(start=False)
    await table.slash("gm", "campaign schedule", when="monday 12:05")
    await table.slash("gm", "campaign start")
    assert await deadline(table) == world.clock.now() + timedelta(days=7, minutes=5)


async def test_nothing_runs_while_paused_and_resuming_leaves_time_to_play(table):
    await table.slash("gm", "campaign schedule", when="every 24h")
    await table.slash("gm", "campaign pause")
    await table.world.tick(100 * HOUR)
    assert "✅" in await table.say("alice", "recruit", design="Infantry")
    assert "paused" in await table.say("bob", "campaign status")
    await table.slash("gm", "campaign resume")
    await table.world.tick()
    assert (await turn(table), await deadline(table)) == (1, table.world.clock.now() + 20 * HOUR)


async def test_the_last_nation_to_be_ready_sets_off_the_update(table):
    await table.slash("gm", "campaign schedule", when="when all ready")
    await table.slash("alice", "orders ready")
    await table.turn("bob", "Ready")
    await table.turn("alice", "Not ready")
    await table.slash("carol", "orders ready")
    await table.world.tick()
    assert await turn(table) == 1
    assert "here comes the update" in await table.say("alice", "orders ready")
    await table.world.tick()
    assert await turn(table) == 2


async def test_those_with_no_orders_are_reminded_once_in_the_way_that_they_chose(table):
    world = table.world
    await table.slash("gm", "campaign schedule", when="every 48h")
    await table.slash("alice", "recruit", design="Infantry")
    await table.tap("bob", await table.slash("bob", "recruit", design="Infantry"), "Cancel")
    await table.slash("carol", "remind", by="dm", reports=True)
    before = len(table.posts())
    await world.tick(36 * HOUR)
    await world.tick(HOUR)
    assert [world.pinged(post) for post in table.posts()[before:]] == [[world.member("bob").id]]
    [reminder] = world.dms(world.member("carol"))
    assert "Corvin, turn 1" in text_of(await table.tap("carol", reminder, "My turn"))
    await world.tick(11 * HOUR)
    assert "Treasury" in text_of(world.dms(world.member("carol")))

    await table.slash("alice", "orders ready")
    await table.slash("bob", "remind", by="off")
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    await world.tick(36 * HOUR)
    assert world.pinged(table.posts()[-1]) == [world.member("carol").id]


@pytest.mark.rule("TREK-117")
async def test_stories_and_their_pictures_go_into_one_update(table):
    world, alice, gm = table.world, table.world.member("alice"), table.world.gm
    await table.tap("gm", await table.slash("gm", "gm narrate", text="A false start"), "Clear it all")
    await world.fill(
        gm, await table.slash("gm", "gm narrate"), text="Snow *falls*.", pictures=[("a.png", PNG)]
    )
    await gm.context_menu(table.channel, "Add to update", await gm.send(table.channel, "Wolves howl."))
    await table.slash("bob", "orders story", text="A first draft")
    await world.fill(
        world.member("bob"), await table.turn("bob", "More", "Story", "Write a story"), text="Brack feasts."
    )
    post = await alice.send(table.channel, "Arthur rides. " * 100, attachments=[("b.png", png("blue"))])
    assert "your own" in text_of(
        await world.member("bob").context_menu(table.channel, "Use as my story", post)
    )
    await alice.context_menu(table.channel, "Use as my story", post)
    await world.restart()

    update = await table.update()
    text = text_of(update)
    assert text.index("Snow *falls*.") < text.index("Wolves howl.") < text.index("Brack feasts.")
    assert f"/{post.id})" in text
    assert "false start" not in text
    assert "first draft" not in text
    assert {PNG, png("blue")} <= set(world.file_bytes(update).values())
    assert "Snow" not in text_of(await table.update())


async def test_with_review_on_the_update_waits_for_the_gm_across_a_restart(table):
    world = table.world
    await table.slash("gm", "campaign settings", name="review", value="on")
    await table.slash("gm", "campaign schedule", when="every 24h")
    await table.slash("bob", "build settlement", name="Farwatch", at="L6")
    await world.tick(24 * HOUR)
    await world.restart()
    await world.tick(24 * HOUR)
    draft = world.posts(table.thread("GM desk"))
    assert text_of(draft).count("waits for you") == 1
    assert "Farwatch" in text_of(draft)
    assert "Farwatch" not in text_of(table.posts()) + await table.say("alice", "nation", name="Brack")
    assert "waits for the GM" in await table.say("alice", "recruit", design="Infantry")
    assert "waits for the GM" in await table.say("alice", "turn")
    assert "/gm publish" in await table.say("gm", "gm update")

    await table.slash("gm", "gm narrate", text="An afterthought.")
    await table.tap("gm", draft, "Publish")
    assert "nothing was done" in text_of(await table.tap("gm", draft, "Publish"))
    assert text_of(table.posts()).count("An afterthought.") == 1
    assert (await turn(table), await deadline(table)) == (2, world.clock.now() + 24 * HOUR)


async def test_a_gm_who_just_missed_the_timer_is_asked_before_a_second_update(table):
    await table.slash("gm", "campaign schedule", when="every 24h")
    await table.world.tick(24 * HOUR)
    question = await table.slash("gm", "gm update", story="Late words.")
    assert await turn(table) == 2
    await table.tap("gm", question, "Resolve turn 2 too")
    assert (await turn(table), text_of(table.posts()).count("Late words.")) == (3, 1)


async def test_a_failing_update_loses_nothing_and_is_not_retried_for_ever(table, monkeypatch, error_log):
    await table.slash("gm", "campaign schedule", when="every 24h")
    await table.slash("alice", "move", army="First", to="D2")
    due = await deadline(table)
    with monkeypatch.context() as patch:
        patch.setattr(updates, "resolve_world", lambda *_: 1 / 0)
        assert "failed" in await table.say("gm", "gm update")
        assert await deadline(table) == due
        await table.world.tick(24 * HOUR)
        await table.world.tick(HOUR)
    errors = error_log.take()
    assert len(errors) == 2
    assert errors[-1].split()[1] in text_of(table.thread("GM desk").history())
    assert "is delayed" in table.posts()[-1].content
    await table.update()
    assert "D2" in await table.say("alice", "report")
    assert await deadline(table) == due + 24 * HOUR


async def test_an_update_that_cannot_be_posted_is_kept_and_the_gm_told(table):
    world = table.world
    world.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=403, code=50013, times=1)
    assert "Saga: turn 1" not in text_of(await table.update())
    assert "could not be sent" in text_of(world.dms(world.gm))
    assert "Send them again" not in buttons_of(await table.slash("alice", "campaign status"))
    await world.restart()
    await table.tap("gm", await table.slash("gm", "campaign status"), "Send them again")
    assert text_of(table.posts()).count("Saga: turn 1") == 1
    assert "No post is waiting" in text_of(await table.tap("gm", world.dms(world.gm), "Send it again"))


@pytest.mark.rule("TREK-111", "TREK-114")
async def test_a_computer_nation_orders_as_the_turn_opens_and_deals_with_players(world):
    scenario = THREE_REALMS.replace(
        'government = "Federation"', 'temperament = "peaceful"\nat_war = ["Avalon", "Brack"]'
    )
    table = await Table(world).create(scenario, {"alice": "Avalon", "bob": "Brack"})
    corvin = await table.nation("Corvin")
    async with world.services.campaigns.read((await table.loaded()).row.id) as campaign:
        assert await campaign.filed(corvin.id)
    assert "Played by the computer\nCorvin" in await table.say("alice", "campaign status")
    assert "Corvin accepts" in await table.say("alice", "diplomacy propose", nation="Corvin", treaty="peace")

    for _ in range(6):
        if any(offer.receiver in corvin.at_war for offer in (await table.state()).offers):
            break
        await table.update()
    await table.tap("bob", world.posts(table.thread("Brack and Corvin")), "Accept")
    assert (await table.nation("Corvin")).at_war == []
