"""Choosing how a campaign ends, a season, and the players' vote."""

import pytest

from tests.support.server.messages import buttons_of, text_of
from tests.support.trektek.campaigns import THREE_REALMS, Table
from tests.support.trektek.gm import public
from tests.support.trektek.matters import NOT_GM, verdicts

VOTING = THREE_REALMS.replace("vote.enabled = false", "")


async def call_vote(table, who="alice"):
    return await table.tap(who, await table.slash(who, "campaign vote"), "Call the vote")


async def test_a_new_campaign_asks_its_gm_and_the_opening_post_gives_the_answer(world):
    table = Table(world)
    made = await table.slash("gm", "campaign create", name="Saga", scenario=("s.toml", VOTING.encode()))
    assert "How does it end?" in text_of(made)
    assert "after **turn 26**" in text_of(await table.tap("gm", made, "Season of 26"))
    assert "Season of 26 turns" not in buttons_of(await table.slash("alice", "campaign ending"))
    assert NOT_GM in await table.say("alice", "campaign ending", turns=3)
    assert "finale begins in turn 22" in await table.say("alice", "campaign ending")


@pytest.mark.rule("TREK-131")
async def test_a_season_is_counted_down_to_its_finale_and_closes_with_honours(world):
    table = await Table(world).create(start=False)
    started = await table.slash("gm", "campaign start")
    assert "no set end" in text_of(started)
    assert "Season of 12 turns" in buttons_of(await table.tap("gm", started, "Choose the ending"))
    await table.slash("gm", "campaign ending", turns=3)
    assert "ends after **turn 3**" in text_of(table.posts()[-1])
    await table.slash("alice", "orders paste", text="give 5 to Corvin")
    assert "Turn 2 of 3: 1 more turn after this one. The finale begins in turn 3." in text_of(
        await table.update()
    )
    finale = text_of(await table.update())
    assert "This is the last turn" in finale
    assert "In the lead: **Brack**" in finale
    assert "The finale" in text_of(await table.turn("alice"))
    closing = text_of(await table.update())
    assert all(words in closing for words in ("Victory to **Brack**", "Standings", "Open Hand: **Avalon**"))


@pytest.mark.rule("TREK-132")
async def test_the_players_vote_to_end_across_a_restart_and_a_rollback_undoes_it(world):
    table = await Table(world).create(VOTING)
    assert "Only those who play" in await table.say("gm", "campaign vote")
    await table.turn("alice", "More", "Campaign", "The ending", "Vote to end it", "Call the vote")
    await table.update()
    await world.restart()
    assert "Only those who play" in text_of(await table.tap("dave", table.posts(), "End it"))
    assert "1 of the 2" in text_of(await table.tap("bob", table.posts(), "Play on"))
    assert "is carried" in text_of(await table.tap("bob", table.posts(), "End it"))
    assert all(
        words in public(table) for words in ("**Carried.**", "voted to end it", "Victory to **Brack**")
    )
    assert world.file_bytes(table.posts()[-1])["map.png"]
    assert "by 2 to 0" in await table.say("carol", "gm log")
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Reopen")
    state = await table.state()
    assert (state.vote, state.winners) == (None, None)


@pytest.mark.rule("TREK-132")
async def test_absent_players_do_not_block_it(world):
    table = await Table(world).create(VOTING)
    await call_vote(table)
    for player in ("bob", "carol"):
        await table.slash(player, "orders away")
    await table.update()
    assert (await table.loaded()).row.status == "ended"


@pytest.mark.rule("TREK-132")
async def test_a_vote_that_is_not_carried_lapses(world):
    table = await Table(world).create(VOTING.replace("[settings]", "[settings]\nvote.turns = 1"))
    await call_vote(table)
    old = await table.slash("bob", "campaign vote")
    assert "has not been carried" in text_of(await table.update())
    assert "End it" not in buttons_of(table.posts())
    await call_vote(table, "carol")
    assert "That vote is over" in text_of(await table.tap("bob", old, "End it"))


@pytest.mark.rule("TREK-132")
async def test_a_new_player_does_not_inherit_a_ballot(world):
    table = await Table(world).create(VOTING)
    await call_vote(table, "carol")
    await table.slash("gm", "gm substitute", nation="Corvin", member=world.member("dave"))
    assert "0 of the 2 votes needed" in public(table)
    assert "has 1 of the 2 votes needed" in text_of(await table.tap("bob", table.posts(), "End it"))


@pytest.mark.rule("TREK-132")
@pytest.mark.parametrize("way", ["Reopen", "Run it again"])
@pytest.mark.parametrize("back_to", ["1", "3"])
async def test_a_vote_stays_open_across_a_rollback(world, way, back_to):
    table = await Table(world).create(VOTING)
    for _ in range(3):
        await table.update()
    await call_vote(table)
    await table.tap("gm", await table.slash("gm", "gm rollback", turn=back_to), way)
    assert "The vote is carried" in text_of(await table.tap("bob", table.posts(), "End it"))


async def test_no_action_waits_for_a_ruling_once_a_vote_has_ended_the_campaign(world):
    table = await Table(world).create(VOTING)
    await table.slash("alice", "orders custom", text="Dig a canal")
    await call_vote(table)
    await table.tap("bob", table.posts(), "End it")
    assert await verdicts(table) == ["Called off"]


@pytest.mark.rule("TREK-132")
@pytest.mark.parametrize("is_called_meanwhile", [False, True])
async def test_a_vote_has_its_time_after_a_long_rollback_is_undone(world, is_called_meanwhile):
    table = await Table(world).create(VOTING)
    for _ in range(4):
        await table.update()
    if not is_called_meanwhile:
        await call_vote(table)
    await table.tap("gm", await table.slash("gm", "gm rollback", turn="1"), "Reopen")
    if is_called_meanwhile:
        await call_vote(table)
    await table.tap("gm", await table.slash("gm", "gm rollback", undo=True), "Return")
    await table.tap("carol", table.posts(), "Play on")
    assert "until turn 7 ends" in public(table)
