"""An `OrderTaker` saves work, and must show what a view and a plan made afresh would."""

import pytest

from bot.ai.trektek.base.planner import Planner
from bot.ai.trektek.simulation.campaign import play_campaign
from bot.ai.trektek.simulation.setup import deal_world
from bot.ai.trektek.steps import STEPS
from bot.games.core.hexes import parse_hex
from bot.games.trektek.model.orders import NewDesign, PlaceBid
from bot.games.trektek.model.state import Lot, Training
from bot.games.trektek.model.view import view_of
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.planning.submit import OrderTaker
from bot.games.trektek.rules.base.designs import add_design
from bot.games.trektek.setup.settings import tuned
from data.content import stock_rulebook
from tests.support.trektek.positions import BOOK, Game, nation


@pytest.mark.parametrize("fog", [False, True])
def test_a_takers_view_and_plan_are_never_out_of_date(fog):
    book = tuned(stock_rulebook(), {"fog.enabled": fog})
    world = play_campaign(deal_world(book, seed=5, game=0, nations=4), "taker", 5).world
    for each in world.nations():
        each.treasury += 500
        taker = OrderTaker(world, each.id)
        planner = Planner(taker, None)
        for step in STEPS:
            step(planner)
            afresh = Plan(view_of(World(world.state.copy(), book), each.id), taker.plan.orders)
            assert (taker.view.state, taker.view.knowledge) == (afresh.view.state, afresh.view.knowledge)
            assert taker.plan.world.state == afresh.world.state
            assert taker.plan.forecast() == afresh.forecast()
    assert any(lot.bids for lot in world.state.lots.values())


def test_an_order_to_raze_takes_nothing_from_foreign_units_until_the_update():
    game = Game(nation(towns={"Elm": "G6"}), nation(Gift="N9: Foot"))
    [unit] = next(army for army in game.world.armies() if army.name == "Gift").units
    unit.advancements = learned = (Training(name=next(iter(BOOK.advancements)), origin=parse_hex("G6")),)
    game.order("Ardor", "raze Elm")
    assert unit.advancements == learned
    game.update()
    assert not any(unit.advancements for _, unit in game.world.units_of(game.ids["Borea"]))


def test_a_plan_loses_the_effects_of_a_special_resource_that_its_leading_bid_needs():
    def pace(world):
        return world.profile("n1", cart.id).movement

    world = deal_world(stock_rulebook(), seed=5, game=0, nations=2)
    me, card = world.state.nations["n1"], world.book.lots["Walking Citadel"]
    cart = add_design(world, me, NewDesign(name="Cart", type="vehicle", keywords=("Poor Armour",)))
    without = pace(world)
    me.special, me.treasury = dict(card.needs), 1000
    world.state.lots = {"l1": Lot(id="l1", name="Walking Citadel", card=card)}
    world.changed()
    taker = OrderTaker(world, me.id)
    assert pace(taker.view) == pace(taker.plan.world) == without + 1
    taker.take(PlaceBid(lot="l1", amount=900))
    assert (pace(taker.view), pace(taker.plan.world)) == (without + 1, without)
