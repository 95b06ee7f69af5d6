"""Deals: accepted, carried out whole, paid each turn, and broken."""

import msgspec
import pytest

from bot.games.core.hexes import parse_hex
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.orders import Leave, Renounce, Reply
from bot.games.trektek.model.state import Offer
from bot.games.trektek.planning.deal_notation import mirrored
from bot.games.trektek.setup.integrity import flaws
from tests.support.trektek.deals import agree, offer
from tests.support.trektek.positions import Game, nation, rule

FOG = {"fog.enabled": True}


def pair(ardor=None, borea=None, **keys):
    ours = nation(**{"Van": "G5: 3 Foot", "towns": {"Ford": "E5"}, "items": ["Blade"], **(ardor or {})})
    theirs = nation(**{"Foe": "H5: 2 Bow", "towns": {"Fort": "K9"}, "special": {"Iron": 3}, **(borea or {})})
    return Game(ours, theirs, nation(), **keys)


def accept(game, who="Borea"):
    return Reply(offer=game.view(who).state.offers[0].id, accepts=True)


def told(game):
    return {event.kind: event.audience for event in game.accepted.events}


@rule("TREK-121", "TREK-122")
@pytest.mark.parametrize("fog", [False, True])
def test_both_sides_clauses_pass_at_the_update_as_both_forecasts_say(fog):
    game = pair(settings={"fog.enabled": fog})
    agree(game, "Ford; Blade; 2 Foot; 5 a turn for 2 turns", "100; 2 Iron; Foe")
    assert game.town("Ford")["owner"] == "Ardor"
    assert not list(flaws(game.world.state, game.world.book))
    closing = [game.plan(name).forecast().closing for name in ("Ardor", "Borea")]
    game.update()
    assert closing == [game.ardor["treasury"], game.borea["treasury"]]
    assert (game.town("Ford")["owner"], game.borea["items"], game.borea["units"]) == ("Borea", ["Blade"], 2)
    assert (game.ardor["special"], game.units("Van"), game.ardor["units"]) == ({"Iron": 2}, {"Foot": 1}, 3)


@rule("TREK-122")
def test_if_one_clause_fails_none_holds_and_the_war_goes_on():
    game = agree(pair(war=True), "Ford; 5 a turn for 9 turns; peace", "400")
    assert game.ardor["at_war"] == []
    game.state_of("Borea").treasury = 399
    game.update(dice=1)
    assert (game.town("Ford")["owner"], game.ardor["at_war"], game.world.state.deals) == (
        "Ardor",
        ["Borea"],
        [],
    )
    assert (game.news("deal_void")[0].audience, game.news("paid")) == (("n1", "n2"), [])


@rule("TREK-122")
def test_what_is_promised_cannot_be_spent_worn_or_promised_again():
    game = agree(pair({"Court": "A1: Lord"}), "480; Blade", "1 Iron")
    assert "20 left to spend" in game.refusal("Ardor", "upgrade Alba").reason
    assert game.refusal("Ardor", "equip Blade on Lord").rule == "TREK-122"
    with pytest.raises(Refusal, match="20 to spare"):
        offer(game, "21", to="Cyrene")


@rule("TREK-122", "TREK-11")
def test_an_offer_tells_its_sender_nothing_of_the_receivers_treasury():
    game = offer(pair(), "Ford", "9000; Plate").update()
    assert "have 5" in game.refusal("Borea", accept(game)).reason
    assert len(game.world.state.offers) == 1


@rule("TREK-121")
def test_a_counter_offer_takes_the_place_of_the_offer_and_may_name_what_it_showed():
    game = offer(pair({"towns": {"Ford": "A5"}}, settings=FOG).update(), "Ford", "100")
    assert parse_hex("A5") not in game.view("Borea").state.settlements
    game.order("Borea", mirrored(game.world.state.offers[0]))
    game.order("Ardor", accept(game, "Ardor")).update()
    assert (game.town("Ford")["owner"], game.world.state.offers) == ("Borea", [])


@rule("TREK-121")
def test_a_third_nation_learns_nothing_of_a_deal():
    game = pair()
    before = game.view("Cyrene").state.encode()
    agree(game, '10 a turn for 2 turns; "Down with Cyrene"', "50; peace")
    assert game.view("Cyrene").state.encode() == before
    assert not [event for event in game.accepted.events if event.seen_by("n3")]


@rule("TREK-121", "TREK-11")
def test_sight_is_shared_one_way_for_its_turns():
    game = pair(settings=FOG).update()

    def sees():
        return [
            parse_hex(at) in game.view(who).knowledge.sight for who, at in (("Borea", "A1"), ("Ardor", "N10"))
        ]

    agree(game, "sight for 2 turns", "5")
    assert sees() == [True, False]
    game.update()
    assert sees() == [True, False]
    game.update()
    assert sees() == [False, False]


@rule("TREK-123")
def test_a_payment_is_made_for_its_turns_and_no_longer():
    game, idle = agree(pair(), "10 a turn for 3 turns").update(turns=5), pair().update(turns=5)
    assert (
        game.ardor["treasury"] - idle.ardor["treasury"]
        == idle.borea["treasury"] - game.borea["treasury"]
        == -30
    )
    assert game.world.state.deals == []


@rule("TREK-123", "TREK-124")
def test_falling_short_is_a_warning_and_twice_running_a_default():
    game = agree(pair({"treasury": 0}), "30 a turn for 5 turns")
    assert [(each.paid, each.defaults) for each in game.plan().forecast().short] == [(20, False)]
    assert [(each.count, each.audience) for each in game.update().news("arrears")] == [(10, ("n1", "n2"))]
    assert [(each.due, each.defaults) for each in game.plan().forecast().short] == [(40, True)]
    assert game.update().news("defaulted")[0].audience == ("n1", "n2")
    assert (game.world.state.deals, game.state_of("Borea").betrayed_by) == ([], {"n1": 2})


@rule("TREK-123")
def test_arrears_are_paid_even_after_the_last_turn():
    game = agree(pair({"treasury": 0}), "30 a turn for 1 turn").update(turns=2)
    assert (game.ardor["treasury"], game.world.state.deals, game.news("defaulted")) == (10, [], [])


@rule("TREK-124")
@pytest.mark.parametrize(
    ("terms", "who", "news", "grudge"),
    [
        ("10 a turn for 5 turns", "Ardor", {"defaulted"}, True),
        ("10 a turn for 5 turns", "Borea", {"deal_ended"}, False),
        ('"Friends for ever"', "Ardor", {"deal_ended"}, False),
        ("alliance for 5 turns", "Borea", {"deal_ended", "pact_broken", "alliance_ended"}, True),
    ],
)
def test_ending_a_deal_is_told_by_what_was_still_owed(terms, who, news, grudge):
    game = agree(pair(), terms).update()
    game.order(who, Renounce(deal=game.world.state.deals[0].offer.id))
    assert (set(told(game)), game.world.state.deals, game.ardor["allies"]) == (news, [], [])
    assert {kind for kind, audience in told(game).items() if audience is None} == news - {
        "defaulted",
        "deal_ended",
    }
    assert any(each.betrayed_by for each in game.world.nations()) == grudge


@rule("TREK-124")
@pytest.mark.parametrize(("waited", "broken"), [(1, ["n1"]), (2, [])])
@pytest.mark.parametrize("order", ["war on Borea", "attack Foe with Van"])
def test_a_war_breaks_a_pact_until_its_term_is_over(order, waited, broken):
    game = agree(pair(), "peace for 2 turns").update(turns=waited).order("Ardor", order).update(dice=1)
    assert [each.nation for each in game.news("pact_broken")] == broken


@rule("TREK-124")
def test_when_both_declare_war_both_have_broken_the_pact():
    game = agree(pair(), "peace").order("Ardor", "war on Borea").order("Borea", "war on Ardor").update()
    assert [each.nation for each in game.news("pact_broken")] == ["n1", "n2"]


@rule("TREK-124")
def test_an_alliance_ends_with_its_last_term_unless_it_had_none():
    game = agree(agree(pair(), "alliance for 1 turn"), "alliance for 2 turns")
    assert [game.update().ardor["allies"] for _ in range(2)] == [["Borea"], []]
    game = agree(pair({"allies": ["Borea"]}), "alliance for 1 turn").update()
    assert game.ardor["allies"] == ["Borea"]
    assert "pact_broken" in told(agree(game, "alliance for 3 turns").order("Ardor", Leave(ally="n2")))


@rule("TREK-124", "TREK-78")
def test_a_fallen_nations_deals_end_with_no_blame():
    victim = nation(treasury=50)
    game = Game(nation(Van="N10: 9 Foot"), victim, nation(), war=True, turn=9)
    agree(game, "5 a turn for 9 turns", by="Borea", to="Cyrene").update()
    assert (game.borea["out"], game.world.state.deals, game.state_of("Cyrene").betrayed_by) == (True, [], {})


def test_an_offer_of_gifts_in_an_earlier_save_is_read_as_clauses():
    game = pair()
    ford = msgspec.to_builtins(game.world.state.settlements[parse_hex("E5")])
    saved = {"id": "o", "sender": "n1", "receiver": "n2", "treaty": "gift", "settlements": [ford]}
    game.world.state.offers = [msgspec.json.decode(msgspec.json.encode(saved), type=Offer)]
    assert game.order("Borea", accept(game)).update().town("Ford")["owner"] == "Borea"


@rule("TREK-121")
def test_a_last_turn_that_is_named_holds_however_late_the_offer_is_accepted():
    game = offer(pair(), "10 a turn until turn 4; 1 a turn for 4 turns", "peace until turn 5")
    game.update()
    game.update()
    game.order("Borea", accept(game))
    (deal,) = game.world.state.deals
    spans = [*(clause.term.turns for clause in deal.offer.clauses), deal.offer.turns]
    assert [deal.signed + turns - 1 for turns in spans] == [4, 6, 5]


@rule("TREK-121")
@pytest.mark.parametrize("terms", ["10 a turn until turn 2", "alliance until turn 2"])
def test_an_offer_lapses_once_a_last_turn_that_it_names_has_passed(terms):
    game = offer(pair(), terms)
    game.update()
    assert game.world.state.offers
    game.update()
    assert not game.world.state.offers
