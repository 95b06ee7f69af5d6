import pytest

from bot.games.core.hexes import hex_name, parse_hex
from bot.games.trektek.model.events import Battle, Refused
from bot.games.trektek.model.view import view_of
from tests.support.trektek.positions import Game, nation, play, rule

FOG = {"fog.enabled": True}


def armies(view):
    return sorted(army.name for army in view.armies())


def towns(view):
    return {each.name: view.name(each.owner) for each in view.state.settlements.values()}


@rule("TREK-11")
def test_a_nation_sees_two_hexes_from_its_units_and_one_past_its_territory():
    theirs = nation(Near="G7: Foot", Far="G8: Foot", Border="A3: Foot", Beyond="A4: Foot")
    game = Game(nation(Van="G5: Foot"), theirs, settings=FOG)
    assert armies(game.view()) == ["Border", "Near", "Van"]
    assert armies(view_of(game.world, None)) == []
    assert len(armies(Game(nation(), theirs).view())) == 4


@rule("TREK-11")
def test_allies_share_sight():
    game = Game(nation(allies=["Cyrene"]), nation(Foe="A8: Foot"), nation(), settings=FOG)
    assert armies(game.view()) == ["Foe"]


@rule("TREK-11")
def test_terrain_and_settlements_are_remembered_as_they_were_seen():
    game = play(
        nation("move Van to G1", Van="G5: Foot"),
        nation(Foe="G7: Foot", towns={"Fort": "G7"}),
        settings=FOG,
        terrain={"m": "G6 G9"},
    )
    view = game.order("Borea", "upgrade Fort").update().view()
    assert (armies(view), view.state.settlements[parse_hex("G7")].level) == (["Van"], 1)
    assert [view.map.terrain[parse_hex(name)] for name in ("G6", "G9")] == ["mountains", "unexplored"]


@rule("TREK-11")
def test_contact_begins_when_either_sees_the_other():
    game = Game(nation(Van="N6: Foot"), nation(), settings=FOG)
    assert game.refusal("Borea", "give 5 to Ardor").rule == "TREK-11"
    game.order("Ardor", "move Van to N8").update()
    assert game.order("Borea", "give 5 to Ardor").update().borea["treasury"] == 535


def test_an_order_barred_by_the_unseen_is_accepted_and_its_failure_names_nothing():
    game = Game(nation("found Ford at A5"), nation(towns={"Secret": "A7"}), settings=FOG)
    assert game.refused == []
    (failed,) = game.update().events(Refused)
    assert failed.rule == "TREK-79"
    assert "Secret" not in failed.reason


def test_a_march_into_unseen_ocean_halts_at_the_shore():
    game = play(nation("move Van to G9", Van="G1: Cart"), terrain={"~": "G5"}, settings=FOG)
    assert (game.at("Van"), [news.place for news in game.news("halted")]) == ("G4", ["G5"])


def test_a_pursuer_does_not_follow_what_it_cannot_see():
    theirs = nation("move Foe to Brum", Foe="G7: Foot", towns={"Fort": "G7"})
    game = play(nation("attack Foe with Van", Van="G5: Foot"), theirs, settings=FOG)
    assert game.at("Van") == "G7"
    assert {hex_name(news.at) for news in game.news("marching")} <= {"G7"}


@pytest.mark.parametrize(
    ("order", "left"), [("raze Ford", {}), ("give Ford to Borea for peace", {"Ford": "Borea"})]
)
def test_a_nation_knows_what_became_of_its_own_settlement(order, left):
    game = play(nation(order, towns={"Ford": "G5"}), nation(), war=True, settings=FOG)
    assert towns(game.view()) == {"Alba": "Ardor", **left}


def test_a_capital_that_falls_unseen_is_still_remembered_as_the_capital():
    game = play(
        nation("move Van to N5", Van="N8: Foot"),
        nation(towns={"Fort": "G5"}),
        nation(Third="N10: Foot", at_war=["Borea"]),
        settings=FOG,
        turns=3,
    )
    assert game.borea["capital"] == "Fort"
    assert hex_name(game.view().state.nations["n2"].capital) == "N10"


def test_only_those_who_see_a_battle_are_told_of_it():
    game = play(nation(Van="G5: Foot"), nation(Foe="G5: Foot"), nation(), war=True, settings=FOG)
    assert [battle.audience for battle in game.events(Battle)] == [("n1", "n2")]


def test_without_fog_treasuries_structures_and_orders_are_still_secret():
    theirs = nation(
        Foe="G5: Foot / intercept", items=["Blade"], capital={"structures": ["Walls"], "order": -2}
    )
    view = Game(nation(), theirs).view()
    borea, brum = view.state.nations["n2"], view.state.settlements[parse_hex("N10")]
    assert (borea.treasury, borea.items, brum.structures, brum.order) == (0, [], [], 0)
    assert view.armies()[0].overwatch is None
