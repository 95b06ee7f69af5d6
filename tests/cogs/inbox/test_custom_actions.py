"""Actions in a player's own words, from the order to the report."""

import pytest

from tests.support.server.messages import buttons_of, text_of
from tests.support.storage.exports import exported, import_campaign
from tests.support.trektek.campaigns import THREE_REALMS, Table
from tests.support.trektek.chronicles import chronicle, words_in
from tests.support.trektek.matters import NOT_GM, answer, from_inbox, in_thread, verdicts

FEAST = "Hold a grand festival"


async def order(table, who="alice", text=FEAST, **options):
    return await table.slash(who, "orders custom", text=text, **options)


async def rule_certain(table, success="+70 resources"):
    return await from_inbox(table, "Open", "Certain", success)


def cards(table):
    return table.thread("Custom actions (Avalon)").history()


async def treasury(table, name="Avalon"):
    return (await table.nation(name)).treasury


@pytest.mark.rule("TREK-118", "TREK-119")
async def test_a_usual_ruling_takes_three_taps_and_the_sealed_dice_roll_it(world, table):
    form = await table.turn("alice", "Custom")
    receipt = text_of(
        await world.fill(world.member("alice"), form, words=FEAST, stake="50", secrecy="Secret")
    )
    assert "Costs 50 resources and 1 paid action" in receipt
    assert in_thread(table, table.thread("Custom actions"), "gm", "alice", "bob") == ["gm", "alice"]
    assert NOT_GM in text_of(await table.tap("alice", cards(table), "Even"))

    seen, taps = await table.slash("gm", "gm inbox"), 0
    assert FEAST in text_of(seen)
    assert "Stake 50 · secret" in text_of(seen)
    for label in ("Even 50%", "+140 resources", "Half the stake back"):
        assert await verdicts(table) == [""]
        seen, taps = await world.click(world.gm, seen, label), taps + 1
        assert not seen.modal
    assert (taps, await verdicts(table)) == (3, ["Ruled on"])
    assert "Nothing waits" in await table.say("gm", "gm inbox")
    assert "Success: +140 resources" in text_of(cards(table))

    await world.restart()
    assert "festival" not in text_of(await table.update()) + await table.say("bob", "report")
    report, (verdict,) = await table.say("alice", "report"), await verdicts(table)
    assert {"Succeeded": "+140 resources", "Failed": "+25 resources"}[verdict] in report
    assert f"Custom action: {FEAST}" in text_of(
        await table.tap("alice", await table.slash("alice", "report"), "dice")
    )
    assert "❌" not in await table.say("bob", "dice verify")

    await order(table, "bob", "Hold a small one")
    await order(table, "carol", "Hold a wake")
    asked = await from_inbox(table, "1. Likely")
    assert f"+140 resources, as for “{FEAST}”" in text_of(asked)
    following = await table.tap("gm", asked, "+140 resources", "Nothing")
    assert "Hold a wake" in text_of(following)
    assert "Success: +140" in text_of(await table.tap("gm", following, "The last ruling"))


async def test_a_pasted_line_that_is_no_order_offers_to_become_one(world, table):
    assert "Make it a custom action" not in buttons_of(
        await table.slash("alice", "orders paste", text="recruit 99 Infantry")
    )
    pasted = await table.slash("alice", "orders paste", text=f"recruit 99 Infantry; - {FEAST}.")
    assert FEAST in str((await table.tap("alice", pasted, "Make it a custom action")).modal)
    pasted = await table.slash("alice", "orders paste", text=f"{FEAST}; Bribe the ferryman")
    form = await table.tap("alice", pasted, "Bribe the ferryman")
    refused = await world.fill(world.member("alice"), form, words="Bribe him", stake="lots", secrecy="Secret")
    assert "Here is what you wrote:\nBribe him" in text_of(refused)
    assert await verdicts(table) == []


@pytest.mark.rule("TREK-118")
async def test_cancelling_and_changing_an_order_that_was_ruled_on(table):
    receipt = await order(table, stake=50)
    await rule_certain(table)
    await table.tap("alice", receipt, "Cancel")
    assert await verdicts(table) == ["Called off"]
    changed = await order(table, stake=1)
    stale = await from_inbox(table, "Even", "Only the story")
    await table.tap("alice", changed, "Cancel")
    assert "settled already" in text_of(await table.tap("gm", stale, "Nothing"))
    await order(table, stake=50)
    assert await verdicts(table) == ["Ruled on", "Called off"]

    await table.tap("gm", cards(table), "Change the ruling")
    await table.update()
    assert "waits for the GM's ruling" in await table.say("alice", "report")
    assert FEAST in text_of(await table.turn("alice"))
    assert "since turn 1" in await table.say("gm", "gm inbox")


@pytest.mark.rule("TREK-118")
async def test_a_question_a_refusal_and_a_withdrawal(table):
    await order(table, stake=50)
    await answer(table, "gm", await from_inbox(table, "Open"), "Ask a question", text="Where?")
    assert "Waits for the player" in await table.say("gm", "gm inbox")
    await answer(table, "alice", cards(table), "Reply", text="Camelot")
    assert "Waits for the GM" in await table.say("gm", "gm inbox")
    await answer(table, "gm", await table.slash("gm", "gm inbox"), "Refuse", text="Not in winter")
    assert "**3 paid actions** and **100 resources**" in await table.say("alice", "orders list")

    await order(table, text="Dig a canal", stake=30)
    await order(table, text="Raise a statue", stake=20)
    await table.update()
    before = await treasury(table)
    await answer(table, "gm", await table.slash("gm", "gm inbox"), "1. Refuse", text="")
    await table.tap(
        "alice", await table.slash("alice", "inbox"), "Action (Avalon): Raise a statue", "Withdraw"
    )
    assert await treasury(table) == before + 50
    assert await verdicts(table) == ["Refused", "Refused", "Withdrawn"]
    await table.update()
    assert "`+30` A stake returned" in (await table.say("alice", "report")).replace("` +", "`+")


@pytest.mark.rule("TREK-119")
async def test_a_plot_written_out_in_full_crosses_an_export_and_keeps_its_secret(world):
    table = await Table(world).create(THREE_REALMS.replace("[settings]", "[settings]\nfog.enabled = true"))
    await order(table, text="Rob the *mint*")
    card = await from_inbox(table, "Open")
    assert "no nation" in text_of(
        await answer(table, "gm", card, "Target and time", target_nation="Z", turns="2")
    )
    card = await answer(table, "gm", card, "Target and time", target_nation="brack", turns="2")
    fields = {"needs": "100%", "success": "+40 resources", "told": "The vault was damp"}
    assert "-40 gould" in text_of(
        await answer(table, "gm", card, "Write it out", to_target="-40 gould", **fields)
    )
    await answer(table, "gm", card, "Write it out", to_target="-40 resources; -1 def nationwide", **fields)
    await order(table, "carol", "Crown a poet", public=True)
    await table.update()
    report = await table.say("alice", "report")
    assert "for 1 more turn" in report
    assert "damp" not in report + text_of(cards(table))

    there = Table(world, world.guild.create_text_channel("elsewhere"))
    await import_campaign(there, await exported(table), name="Copy")
    await rule_certain(there, "Only the story")
    update = text_of(await there.update())
    assert "An action of **Corvin** **succeeds**" in update
    assert "The vault was damp" in await there.say("alice", "report")
    theirs = await there.say("bob", "report")
    assert "An unknown hand" in theirs
    assert "−40 resources" in theirs
    assert "mint" not in theirs + update
    assert "Avalon" not in theirs
    for who, knows in (("bob", False), ("alice", True)):
        page = words_in(await chronicle(there, who))
        assert ("Crown a poet" in page, "Rob the *mint*" in page) == (True, knows)


async def test_rollbacks_keep_the_rulings(table):
    await order(table, stake=50)
    await from_inbox(table, "Even", "+140 resources", "Nothing")
    await table.update()
    first = await treasury(table), (await verdicts(table))[0]
    await order(table, text="Dig a canal")
    await rule_certain(table, "+20 resources")

    await table.tap("gm", await table.slash("gm", "gm rollback"), "Run it again")
    assert (await treasury(table), *await verdicts(table)) == (*first, "Ruled on")
    assert len((await table.state()).action_rulings) == 1

    back = await table.tap("gm", await table.slash("gm", "gm rollback"), "Reopen")
    assert await verdicts(table) == ["Ruled on", "Set aside by a rollback"]
    await table.tap("gm", back, "Undo", "Return to")
    assert await verdicts(table) == [first[1], "Ruled on"]
    await table.update()
    assert await verdicts(table) == [first[1], "Succeeded"]


async def test_a_gm_who_plays_rules_in_the_open(world):
    table = await Table(world).create(players={"gm": "Avalon", "bob": "Brack"})
    await order(table, "bob", "Poison the wells")
    await order(table, "bob", "Forge a will")
    assert "Poison" not in await table.say("gm", "gm inbox")
    await from_inbox(table, "1. Open, and tell all", "Even", "Only the story", "Nothing")
    assert "has looked at a matter of Brack" in text_of(table.posts())
    assert "Forge" not in await table.say("gm", "gm inbox") + text_of(table.thread("Poison").history())

    await order(table, "gm")
    await from_inbox(table, "2. Likely", "+30 resources", "Nothing")
    told = text_of(table.posts()[-1])
    assert "has ruled on an action of their own. Chance: 70%" in told
    assert "festival" not in told


async def test_an_action_outlasts_its_players_erasure_but_not_the_computers_orders(table):
    await order(table, stake=50)
    await order(table, "bob")
    await table.tap("alice", await table.slash("alice", "privacy"), "Delete my data", "Confirm")
    await table.slash("gm", "gm substitute", nation="Brack", computer="peaceful")
    await rule_certain(table)
    await table.update()
    assert await verdicts(table) == ["Succeeded", "Called off"]


@pytest.mark.rule("TREK-120")
async def test_rulings_become_house_rules_that_rules_finds(table):
    await order(table, stake=50)
    card = await rule_certain(table)
    assert "festival" not in str((await table.tap("gm", card, "house rule")).modal)
    await answer(table, "gm", card, "house rule", title="Festivals", text="A feast repays its *cost*.")
    assert NOT_GM in text_of(await table.tap("bob", table.posts(), "Amend"))
    await table.update()
    await table.slash("alice", "dispute", about="Fords")
    card = await answer(
        table, "gm", await table.slash("gm", "gm inbox"), "ruling", text="Fords freeze in winter."
    )
    assert "Fords freeze" in str((await table.tap("gm", card, "house rule")).modal)
    assert "is taken" in text_of(await answer(table, "gm", card, "house rule", title="festivals", text="x"))
    await answer(table, "gm", card, "house rule", title="Ice", text="Fords freeze in winter.")
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Reopen")

    assert r"A feast repays its \*cost\*" in await table.say("bob", "rules", query="festivals")
    assert "House rule 2: Ice" in await table.say("bob", "rules", query="fords freeze")
    assert "house rule 2" in await table.offered("bob", "rules", "query", "Ice")
    assert buttons_of(await table.slash("bob", "rules", query="house rule 1")) == []
    await answer(
        table,
        "gm",
        await table.slash("gm", "rules", query="house rule 1"),
        "Amend",
        title="Festivals",
        text="",
    )
    listed = await table.say("bob", "rules", query="house rules")
    assert "House rule 2: Ice" in listed
    assert "Festivals" not in listed


async def test_an_action_stays_withdrawn_when_its_update_is_run_again(table):
    await order(table, stake=50)
    await table.update()
    await table.tap("alice", await table.slash("alice", "inbox"), "Action (Avalon)", "Withdraw")
    refunded = await treasury(table)
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Run it again")
    assert (await treasury(table), await verdicts(table)) == (refunded, ["Withdrawn"])
    assert not (await table.nation("Avalon")).actions
