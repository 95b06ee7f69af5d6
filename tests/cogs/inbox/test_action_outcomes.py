"""What a ruled action brings, beside other actions and after a rollback."""

import pytest

from tests.support.server.messages import text_of
from tests.support.trektek.campaigns import THREE_REALMS, Table
from tests.support.trektek.matters import answer, from_inbox

pytestmark = pytest.mark.rule("TREK-119")


async def aim(table, target="", turns="1"):
    card = await from_inbox(table, "Open")
    return await answer(table, "gm", card, "Target and time", target_nation=target, turns=turns)


async def last_turns(table, nation):
    return sorted(each.until for each in (await table.nation(nation)).modifiers)


async def test_two_actions_of_a_turn_each_keep_their_reward(table):
    for words, stake, reward in (("Forge swords", 100, "for 5 turns"), ("Give a speech", 0, "for 1 turn")):
        await table.slash("alice", "orders custom", text=words, stake=stake)
        await from_inbox(table, "Open", "Certain", f"+1 Off nationwide {reward}")
    await table.update()
    assert await last_turns(table, "Avalon") == [2, 6]


async def test_two_plots_against_one_nation_both_count(table):
    for who, stake, harm in (("alice", 100, "for 5 turns"), ("carol", 0, "for 1 turn")):
        await table.slash(who, "orders custom", text="Rot their shields", stake=stake)
        await table.tap("gm", await aim(table, "Brack"), "Certain", "Only the story", harm)
    await table.update()
    assert await last_turns(table, "Brack") == [2, 6]


async def test_a_grant_that_is_repeated_for_less_long_is_not_cut_short(table):
    for turns in (5, 1):
        await table.slash("gm", "gm grant", nation="Avalon", outcome=f"+1 off nationwide; for {turns} turns")
    assert await last_turns(table, "Avalon") == [5]


async def test_a_lost_unit_is_found_afield_when_the_capital_has_none(table):
    await table.slash("alice", "orders custom", text="Poison their camp", stake=30)
    await table.tap("gm", await aim(table, "Brack"), "Certain", "Only the story", "1 unit lost")
    await table.update()
    assert len((await table.army("Raiders")).units) == 1


@pytest.mark.parametrize(
    ("button", "fields", "gain"),
    [
        ("Write it out", {"needs": "100%", "success": "+50 resources"}, 50),
        ("Refuse", {"text": "No gold here"}, 0),
        ("", {}, 0),
    ],
)
async def test_the_gms_last_word_outlasts_an_update_that_is_run_again(table, button, fields, gain):
    await table.slash("alice", "orders custom", text="Dig for gold")
    await answer(
        table, "gm", await aim(table, turns="2"), "Write it out", needs="100%", success="+500 resources"
    )
    await table.update()
    await table.tap("gm", table.thread("Custom actions").history(), "Change the ruling")
    if button:
        await answer(table, "gm", await from_inbox(table, "Open"), button, **fields)
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Run it again")
    assert "Turn 1 has only just been resolved" in await table.say("gm", "gm update")
    await table.slash("bob", "orders ready")
    await table.update()
    assert (await table.nation("Avalon")).treasury == 110 + gain


async def test_a_target_that_a_rollback_took_away_is_said_to_be_gone(table):
    await table.slash("alice", "orders custom", text="Rob them")
    await table.update()
    await table.slash("gm", "gm npc add", name="Duchy of Lull", at="M7")
    await aim(table, "Duchy")
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Run it again")
    assert "a nation that is gone" in text_of(await from_inbox(table, "Open"))


@pytest.mark.parametrize(
    ("ending", "shown"),
    [
        (", staking 1,000", "Custom: Bribe the guards, staking 1000 (1000 resources"),
        (" staking 1000 gold.", "Custom: Bribe the guards, staking 1000 (1000 resources"),
        (" (stake: 1 000)", "Custom: Bribe the guards, staking 1000 (1000 resources"),
        (" with a stake of 1000 resources", "Custom: Bribe the guards, staking 1000 (1000 resources"),
        (", staking 2 Coffee", "A stake is a whole number of resources"),
        (", staking $1000", "Custom: Bribe the guards, staking 1000 (1000 resources"),
        (", staking 1000 gold pieces", "Custom: Bribe the guards, staking 1000 (1000 resources"),
        (", staking 100, in public", "comes last"),
        (" by staking 3 claims", "staking 3 claims (1 paid action)"),
        (", staking 1.5", "A stake is a whole number of resources"),
        (" by staking 3 claims in the north", "in the north (1 paid action)"),
    ],
)
async def test_a_stake_is_read_as_people_type_it(world, ending, shown):
    table = await Table(world).create(THREE_REALMS.replace('"Arthur"', '"Arthur"\ntreasury = 2000'))
    assert shown in await table.say("alice", "orders paste", text=f"custom Bribe the guards{ending}")


@pytest.mark.rule("TREK-120")
@pytest.mark.parametrize("title", ["Forests", "Markets", "Coffee"])
async def test_a_house_rule_comes_before_a_stock_entry_of_its_name(table, title):
    await table.slash("alice", "orders custom", text="Hold a feast")
    card = await from_inbox(table, "Open", "Certain", "Only the story")
    await answer(table, "gm", card, "house rule", title=title, text="Not in winter.")
    found = await table.say("bob", "rules", query=title)
    assert "Not in winter." in found
    assert "See also" in found


async def test_what_a_refunded_stake_paid_for_outlasts_an_update_that_is_run_again(world):
    table = await Table(world).create(THREE_REALMS.replace('"Arthur"', '"Arthur"\ntreasury = 2000'))
    await table.slash("alice", "orders custom", text="Dig", stake=1900)
    await table.update()
    await answer(table, "gm", await from_inbox(table, "Open"), "Refuse", text="No")
    await table.slash("alice", "diplomacy deal", nation="Brack", give="1500", get="peace for 10 turns")
    await table.tap("bob", table.thread("Avalon and Brack").history(), "Accept")
    refunded = (await table.nation("Avalon")).treasury
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Run it again")
    assert ((await table.nation("Avalon")).treasury, len((await table.state()).deals)) == (refunded, 1)
    await table.slash("bob", "orders ready")
    await table.update()
    report = await table.say("alice", "report")
    assert "A stake returned" in report
    assert "Changed by the GM" not in report


async def test_after_an_undo_the_card_has_the_ruling_that_was_rolled(table):
    async def reward_with(reward):
        await answer(
            table, "gm", await from_inbox(table, "Open"), "Write it out", needs="100%", success=reward
        )

    await table.slash("alice", "orders custom", text="Dig")
    await reward_with("+500 resources")
    await table.update()
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Reopen")
    await table.tap("gm", table.thread("Custom actions").history(), "Change the ruling")
    await reward_with("+50 resources")
    await table.tap("gm", await table.slash("gm", "gm rollback", undo=True), "Return")
    assert "Success: +500 resources" in text_of(table.thread("Custom actions").history()[0])
