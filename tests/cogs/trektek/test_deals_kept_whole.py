"""What else could spoil a deal, and what its two sides are told of it."""

import pytest

from tests.support.server.messages import buttons_of, text_of
from tests.support.trektek.campaigns import QUIET, THREE_REALMS, Table

pytestmark = pytest.mark.rule("TREK-122")

RICH = f"""turn = 20
{QUIET}
[map]
size = [14, 8]
[nations.Avalon]
treasury = 2000
special = {{ Coffee = 4 }}
settlements = {{ Camelot = {{ at = "B2", level = 4 }}, Dover = {{ at = "B6", level = 3 }} }}
designs = {{ Infantry = {{ type = "troop" }} }}
armies = {{ First = {{ at = "C2", units = {{ Infantry = 3 }} }} }}
[nations.Brack]
treasury = 2000
settlements = {{ Brackholm = {{ at = "L2", level = 4 }} }}
designs = {{ Infantry = {{ type = "troop" }} }}
armies = {{ Second = {{ at = "K2", units = {{ Infantry = 1 }} }} }}
"""
CRAMPED = RICH.replace("[settings]", "[settings]\nunits.cap_per_level = 1") + (
    '[lots]\nTroupe = { reserve = 10, gives = { units = { "Strolling Players" = 2 } } }'
)
TWO = {"alice": "Avalon", "bob": "Brack"}


def talks(table):
    return table.thread("Avalon and Brack").history()


async def agree(table, **terms):
    await table.slash("alice", "diplomacy deal", nation="Brack", **terms)
    return text_of(await table.tap("bob", talks(table), "Accept"))


@pytest.mark.parametrize(("promised", "answer"), [(4, "you have promised 4 of your 4"), (3, "Bid 10")])
async def test_a_bid_cannot_spend_a_special_resource_that_is_promised(world, promised, answer):
    table = await Table(world).create(RICH + "[lots]\nRelic = { reserve = 10, needs = { Coffee = 1 } }", TWO)
    await agree(table, give=f"{promised} Coffee", get="peace for 10 turns")
    assert answer in await table.say("alice", "bid", lot="Relic", amount=10)


async def test_a_bid_cannot_fill_the_room_that_promised_units_need(world):
    table = await Table(world).create(CRAMPED, TWO)
    await agree(table, give="First", get="300")
    assert "over your cap of 4" in await table.say("bob", "bid", lot="Troupe", amount=10)


async def test_units_cannot_be_accepted_into_the_room_that_a_bid_needs(world):
    table = await Table(world).create(CRAMPED, TWO)
    await table.confirm("bob", "bid", lot="Troupe", amount=10)
    assert "no room under your cap" in await agree(table, give="First", get="300")


async def test_an_offer_says_when_its_mercenaries_leave(world):
    table = await Table(world).create(RICH, TWO)
    await table.slash("alice", "army hire", company="Tollgate Company", at="Dover")
    await table.update()
    await table.slash("alice", "diplomacy deal", nation="Brack", give="3 Tollgate Pikes", get="300")
    assert "(3 hired through turn 25)" in text_of(talks(table))
    assert "need upkeep" not in text_of(talks(table))


async def test_a_buyer_is_told_that_a_settlement_does_not_score_at_once(world):
    table = await Table(world).create(RICH, TWO)
    await agree(table, give="Dover", get="1500")
    assert "It scores nothing for 5 turns" in text_of(talks(table))
    await table.update()
    assert "2 settlements (1 too lately given to score)" in await table.say("bob", "standings")


async def test_what_was_sent_to_a_nation_that_falls_comes_back_under_its_name(world):
    siege = (
        THREE_REALMS.replace('"I3", units = { Infantry = 2', '"F7", units = { Infantry = 6')
        .replace('Guard = { at = "E7"', 'Guard = { at = "M5"')
        .replace("[settings]", "[settings]\nsiege.grace_turns = 0")
    )
    table = await Table(world).create(siege)
    await table.slash("alice", "diplomacy deal", nation="Corvin", give="50", get="20")
    await table.tap("carol", table.thread("Avalon and Corvin").history(), "Accept")
    await table.confirm("bob", "attack", army="Raiders", target="Corvale")
    await table.update()
    report = await table.say("alice", "report")
    assert "Returned from Corvin" in report
    assert "fell before 50 resources could reach it" in report


async def test_a_nation_that_the_gm_puts_out_leaves_nothing_open(world):
    table = await Table(world).create()
    await agree(table, give="50", get="20")
    await table.slash("alice", "diplomacy deal", nation="Brack", give="5")
    await table.slash("alice", "orders custom", text="Dig a canal")
    await table.slash("gm", "gm edit", text="settlement Camelot remove anyway")
    assert "Dig a canal" not in await table.say("gm", "gm inbox")
    assert "Accept" not in buttons_of(talks(table))
    await table.update()
    assert "ended with the fall of **Avalon**" in await table.say("bob", "report")


async def test_an_offer_that_runs_out_is_closed_and_reported(world):
    table = await Table(world).create()
    await table.slash("alice", "diplomacy deal", nation="Brack", give="10 a turn until turn 1")
    await table.update()
    assert "no longer open" in text_of(talks(table))
    assert "its last turn has passed" in await table.say("alice", "report")


async def test_a_peace_that_falls_through_is_no_headline(world):
    table = await Table(world).create()
    await table.slash("gm", "gm edit", text="nation Avalon war Brack")
    await agree(table, give="100", get="peace")
    await table.slash("gm", "gm edit", text="nation Avalon treasury 0")
    await table.update()
    front_page = next(
        text for post in reversed(table.posts()) if "their war goes on" in (text := text_of(post))
    )
    assert "peace" not in front_page


async def test_the_sender_hears_that_the_caretaker_answers_no_offer(world):
    table = await Table(world).create()
    await table.slash("carol", "orders away")
    assert "your offer waits" in await table.say("bob", "diplomacy deal", nation="Corvin", give="10")


async def test_a_computer_nation_says_that_it_remembers_a_betrayal(world):
    scenario = RICH.replace("[nations.Brack]", '[nations.Brack]\ntemperament = "trading"')
    table = await Table(world).create(scenario, {"alice": "Avalon"})
    await table.slash("alice", "diplomacy deal", nation="Brack", give="500", get="peace for 10 turns")
    assert "remembers" not in await table.say("alice", "diplomacy deal", nation="Brack", get="1500")
    await table.confirm("alice", "diplomacy war", nation="Brack")
    await table.update()
    assert "you broke your word" in await table.say("alice", "diplomacy deal", nation="Brack", get="5")


async def test_a_bid_has_room_beside_an_even_swap_of_armies(world):
    even = CRAMPED.replace("Infantry = 1 }", "Infantry = 2 }").replace("Infantry = 3 }", "Infantry = 2 }")
    table = await Table(world).create(even, TWO)
    await agree(table, give="First", get="Second")
    await table.confirm("bob", "bid", lot="Troupe", amount=10)
    await table.update()
    assert "handed over First" in await table.say("bob", "report")


async def test_an_offer_that_a_rollback_opens_again_can_be_accepted_from_its_post(world):
    table = await Table(world).create()
    await table.slash("alice", "diplomacy deal", nation="Brack", give="10 a turn until turn 1")
    await table.update()
    await table.tap("gm", await table.slash("gm", "gm rollback"), "Reopen")
    assert "through turn 1" in text_of(await table.tap("bob", talks(table), "Accept"))


async def test_each_kind_in_a_company_is_named_as_it_leaves(world):
    table = await Table(world).create(RICH, TWO)
    await table.slash("alice", "army hire", company="Family Reunion", at="Dover")
    for _ in range(6):
        await table.update()
    report = await table.say("alice", "report")
    assert all(f"{units} served out" in report for units in ("3 Grandmother", "2 Tollgate Pikes"))
