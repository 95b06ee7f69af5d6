import asyncio
from datetime import timedelta

import pytest

from bot.games.core.dice import SeededDice
from bot.games.core.refusal import Refusal
from bot.services.common.caller import Caller
from bot.services.factions import battles
from tests.support.server.messages import buttons_of, text_of
from tests.support.server.saved_worlds import built_once
from tests.support.tactics.factions import Realm


@pytest.fixture
@built_once
async def realm(world):
    return await Realm(world).found()


async def make_next_d6(field, face):
    """Give the match a seed under which the next move's second die, a d6, shows this face."""
    row = (await field.match()).row

    def second(seed):
        dice = SeededDice(seed)
        return [dice.roll(6, stream=str(row.step + 1)) for _ in range(2)][1]

    async with field.world.services.matches.write(None, row.id) as match:
        match.row.seed = next(seed for seed in map("{:032x}".format, range(1000)) if second(seed) == face)


@pytest.mark.rule("NSA-5", "NSA-30", "NSA-33", "NSA-34", "NSA-35", "NSA-36", "NSA-37")
async def test_a_war_of_two_battles_with_an_upset_loot_and_a_treaty(world, realm):
    await realm.do("gm", "artifact", name="Sunspear", faction="Avalon")
    await realm.do("alice", "war", enemy="Brack", objectives="Ford, Mill, Keep")
    declaration = realm.posts()[-1]
    assert world.pinged(declaration) == [world.member("bob").id]
    form = await realm.tap("bob", declaration, "Name our objectives")
    await realm.fill("bob", form, objectives="Camelot\nThe Lake, at dawn\nTintagel")
    await realm.do("alice", "army", pieces="Marksman + Sunspear, 2 Marksman")
    assert "called to arms" in await realm.press("alice", declaration, "Attack", "Mill", "Lawn")
    challenge = realm.posts()[-1]
    assert "for the leader of Brack" in await realm.press("alice", challenge, "Take the field")
    opened = await realm.press(
        "bob", challenge, "Set our army", "Marksman (1)", "Save the army", "Take the field"
    )
    assert "has begun" in opened
    field = await realm.deploy("bob")
    assert "seizes" in text_of(await field.play("bob", "B2 attack A3; end"))
    await make_next_d6(field, 3)
    await field.play("alice", "concede")
    report = realm.posts()[-1]
    for words in ("**Brack** wins an upset, and holds **Mill**", "takes **Sunspear**", "(+1 damage)"):
        assert words in text_of(report)

    await world.restart()
    assert "Stole Enemy Equipment" in await realm.do("carol", "show")
    await realm.tap("bob", report, "Set our army", "Sunspear", "Herald", "Save the army")
    await realm.tap("bob", report, "Attack", "The Lake", "Lawn")
    await realm.tap("alice", realm.posts()[-1], "Take the field")
    field = await realm.deploy("bob")
    shown = text_of(await field.play("bob", "B1 attack A1; B2 attack A2"))
    assert "Sunbeam" in shown
    assert "+ 1 Stole Enemy Equipment" in shown
    await field.play("bob", "end")
    await field.tap("alice", field.board(), "End")
    await field.pass_to("bob")
    await field.play("bob", "B1 attack A3; B2 attack A4; end")
    await field.pass_to("bob")
    await field.play("bob", "B1 attack A5")
    assert "conquers **The Lake, at dawn**" in realm.news()

    await realm.do("alice", "treaty", artifacts="Sunspear", alliance=True, terms="Avalon pays for the mill")
    treaty = realm.posts()[-1]
    assert "for the leader of Brack" in await realm.press("alice", treaty, "Sign")
    await realm.tap("bob", treaty, "Sign")
    assert "A treaty ends the war" in realm.news()
    avalon, war = await realm.faction("Avalon"), await realm.war()
    assert (avalon.artifacts, avalon.allies, war.effects) == (["Sunspear"], ["Brack"], {})
    assert "pays for the mill" in await realm.do("bob", "show")
    assert "is over" in await realm.press("alice", declaration, "Attack")


@pytest.mark.rule("NSA-2", "NSA-35")
async def test_a_silent_defender_fights_after_three_days_with_what_fits(world, realm):
    await realm.do("dave", "join", faction="Brack")
    await realm.do("bob", "army", pieces="Marksman, Pikemen")
    await realm.do("dave", "leave")
    await realm.declare()
    await realm.do("alice", "army", pieces="Marksman")
    assert "called to arms" in await realm.do("alice", "battle")
    assert "costs 4 Manpower" in await realm.press("bob", realm.posts()[-1], "Take the field")
    assert "challenged already" in await realm.refused("alice", "battle")
    await world.tick(timedelta(days=3))
    assert "has begun" in await realm.do("alice", "battle")
    assert "Marksman" not in text_of([*realm.posts(), *world.posts(realm.channel.threads[-1])])
    field = await realm.deploy("alice")
    assert [each.card for each in (await field.pieces()).values() if each.side == "Brack"] == [
        "Herald",
        "Marksman",
    ]


@pytest.mark.rule("NSA-29", "NSA-36")
async def test_a_battle_won_on_time_in_the_channel_itself_can_win_the_war(world, realm):
    await world.deny("create_public_threads")
    for setting, value in {"war.objectives": "1", "battle.round_limit": "1", "clock": "1 day"}.items():
        await realm.do("gm", "rules", setting=setting, value=value)
    await realm.declare("Ford")
    field = await realm.fight()
    assert "set by a referee" in await field.say("alice", "match clock", time="10 minutes")
    for _ in range(2):
        await world.tick(timedelta(days=1))
    assert "Avalon wins the war" in realm.news()
    assert "Lost to **Avalon** by conquest" in await realm.do("bob", "show")


@pytest.mark.rule("NSA-3")
async def test_members_move_their_own_pieces_until_they_leave_or_take_over(realm):
    await realm.declare()
    field = await realm.fight()
    assert "another player's command" in text_of(await field.play("alice", "A3 attack B2"))
    assert "your side's leader" in text_of(await field.play("carol", "concede"))
    assert "next battle" in await realm.do("dave", "join", faction="Avalon")
    await realm.do("carol", "leave")
    assert "not playing" in text_of(await field.play("carol", "A3 attack B2"))
    await realm.do("alice", "leader", member="dave")
    assert "your side's leader" in text_of(await field.play("alice", "concede"))
    assert "destroyed" in text_of(await field.play("dave", "A3 attack B2"))
    await field.play("alice", "A4 attack B1")
    assert (await realm.war()).camps[0].conquered == ["Ford"]


@pytest.mark.rule("NSA-5", "NSA-36")
async def test_a_surrender_asks_first_and_concedes_the_battle(realm):
    await realm.do("gm", "artifact", name="Sunspear", faction="Brack")
    await realm.declare()
    field = await realm.fight(brack="Marksman + Sunspear")
    await field.play("carol", "A3 attack B2")
    assert "between battles" in await realm.refused("bob", "artifact", name="Sunspear", faction="Avalon")
    questions = [await realm.slash("bob", "faction surrender") for _ in range(2)]
    assert (await realm.war()).peace is None
    await realm.tap("bob", questions[0], "Surrender")
    assert "has surrendered" in realm.news()
    assert "attacks next" not in text_of(realm.posts())
    assert "is over" in await realm.press("bob", questions[1], "Surrender")
    assert (await realm.faction("Avalon")).artifacts == ["Sunspear"]
    assert not await field.waiting()


@pytest.mark.rule("NSA-36", "NSA-37")
async def test_a_treaty_calls_off_the_battle_and_only_its_latest_terms_can_be_signed(realm):
    await realm.declare()
    field = await realm.fight()
    await realm.do("bob", "treaty", terms="Brack pays")
    old = await realm.slash("alice", "faction show")
    await realm.do("bob", "treaty", terms="Avalon pays")
    assert "replaced" in await realm.press("alice", old, "Sign")
    await realm.tap("alice", realm.posts()[-1], "Sign")
    war = await realm.war()
    assert (war.peace.how, war.reports) == ("treaty", [])
    assert "called off" in text_of(field.posts()[-1])
    assert "is over" in text_of(await field.play("alice", "end"))
    assert buttons_of(field.posts()) == ["Replay"]


@pytest.mark.rule("NSA-38")
async def test_an_ally_pools_its_manpower_and_shares_the_side(world, realm):
    await realm.do("dave", "create", name="Corvin")
    await realm.do("gm", "ally", faction="Brack", arranged_with="Corvin")
    await realm.do("alice", "war", enemy="Brack", objectives="Ford, Mill, Keep")
    assert "Only an ally" not in await realm.press("dave", realm.posts()[-1], "Join our ally")
    assert "already in this war" in await realm.refused("dave", "aid", ally="Brack")
    assert await realm.offered("dave", "faction aid", "ally") == ["Brack"]
    await realm.do("dave", "army", pieces="Marksman")
    field = await realm.fight(brack="Pikemen")
    assert (await field.match()).players()["Brack"] == [world.member(name).id for name in ("bob", "dave")]
    await field.play("alice", "concede")
    await realm.tap("dave", await realm.slash("dave", "faction surrender"), "Withdraw")
    assert (await realm.war()).factions == ["Avalon", "Brack"]


@pytest.mark.rule("NSA-5")
async def test_an_artifact_found_on_the_map_is_kept_even_in_defeat(realm):
    await realm.declare()
    field = await realm.fight()
    await field.play("carol", "A3 move D4")
    await field.play("alice", "concede")
    assert "**Avalon** takes **Thunder Horn**" in realm.news()
    assert "Thunder Horn" in await realm.do("alice", "army", pieces="Marksman + Thunder Horn")


@pytest.mark.usefixtures("real_threads")
async def test_two_attacks_at_once_open_one_battle(world, realm):
    await realm.declare()
    for leader in ("alice", "bob"):
        await realm.do(leader, "army", pieces="Marksman")
    caller = Caller(world.member("alice").id, world.guild.id, realm.channel.id)
    attacks = [battles.attack(world.services.matches, caller, battles.AttackOrder(), None) for _ in range(2)]
    answers = await asyncio.gather(*attacks, return_exceptions=True)
    await world.settle()
    assert [isinstance(each, Refusal) for each in answers].count(True) == 1
    assert (await realm.say("alice", "match list")).count("The battle for Ford") == 1
