import pytest

from bot.ai.trektek import planner_for, play_turn
from bot.ai.trektek.base.funds import Funds
from bot.ai.trektek.economy.projects import CivilOptions
from bot.games.core.hexes import parse_hex
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.state import OpenEvent
from bot.games.trektek.rules.realm.items import characters_of
from tests.ai.trektek.staging import US, advance, given, nation, news, stage

pytestmark = pytest.mark.rule("TREK-111")

TRADER = nation("Avalon", "J8", temperament="trading", more="treasury = 300")


def test_it_bids_on_what_a_lot_gives_and_below_its_worth():
    lots = """
[lots]
"Priceless Crown" = { reserve = 10, gives = { resources = 5 } }
"Old Sack" = { reserve = 10, gives = { resources = 60 } }
"""
    world = stage(TRADER, lots, turn=5)
    play_turn(world, US)
    bids = {lot.name: [bid.amount for bid in lot.bids] for lot in world.state.lots.values()}
    assert bids["Priceless Crown"] == []
    assert 10 <= bids["Old Sack"][0] < 60


def test_it_leaves_a_lot_that_costs_more_than_it_gives():
    world = stage(TRADER, "[lots]\nSack = { reserve = 70, gives = { resources = 60 } }", turn=5)
    play_turn(world, US)
    assert not any(lot.bids for lot in world.state.lots.values())


def test_it_wears_the_better_item_and_never_a_cursed_one():
    items = """
[content.items]
Cap = { slots = ["head"], effects = [{ stat = "defense", add = 1 }] }
Pot = { slots = ["head"], effects = [{ stat = "defense", add = 3 }] }
Charm = { effects = [{ stat = "hp", add = -1 }] }
"""
    us = nation("Avalon", "J8", temperament="trading", more='new = true\nitems = ["Cap", "Charm"]')
    world = stage(us, items)
    play_turn(world, US)
    ((_, leader),) = characters_of(world, US)
    assert leader.items == ("Cap",)
    world.state.nations[US].items.append("Pot")
    play_turn(world, US)
    assert leader.items == ("Pot",)


def test_it_pays_to_end_a_worsening_event_by_the_best_choice():
    event = """
[content.events.Leak]
text = "A leak."
stages = [{ text = "It grows.", outcome = { resources = -15 } }]
choices = [{ label = "Gild it", cost = 200 }, { label = "Mend it", cost = 10 }]
"""
    world = stage(TRADER, event)
    world.state.nations[US].happenings.append(OpenEvent(id="e", event="Leak", at=parse_hex("J8"), began=1))
    assert given(world, o.Answer) == [o.Answer(happening="e", choice=1)]


def test_it_disbands_what_it_cannot_pay_before_it_deserts():
    us = nation("Avalon", "J8", temperament="warlike", infantry=10, more="treasury = 0")
    _, events = advance(stage(us), 2)
    assert news(events, "disbanded")
    assert not news(events, "unpaid")


def test_it_settles_beside_a_resource():
    world, _ = advance(stage(TRADER, land='resources = ["N8"]'), 1)
    assert world.territory()[parse_hex("N8")] == US


def test_a_feudal_nation_claims_a_resource_as_its_fief():
    us = nation("Avalon", "J8", temperament="peaceful", more='government = "Feudalism"\ntreasury = 0')
    assert given(stage(us, land='resources = ["J10"]'), o.Claim) == [o.Claim(at=parse_hex("J10"))]


def test_it_explores_a_unique_location():
    quest = '[content.quests.Well]\nlocation = "The Well"\nsteps = [{ title = "Look in" }]'
    world, _ = advance(stage(TRADER, quest, land='locations = { P8 = "Well" }'), 3)
    assert [quest.name for quest in world.state.nations[US].quests] == ["Well"]


def test_under_fog_its_scouts_map_the_land():
    poor = nation("Avalon", "J8", temperament="expanding", infantry=4, more="treasury = 0")
    world = stage(poor, fog=True)
    known = len(world.state.nations[US].memory.explored)
    world, events = advance(world, 4)
    assert not news(events, "founded")
    assert len(world.state.nations[US].memory.explored) > 2 * known


@pytest.mark.parametrize(
    ("doctrines", "arm"),
    [('["Air Raid", "Air Shows"]', "aircraft"), ('["Hold The Line", "Gotta Go Fast"]', "vehicle")],
)
def test_it_fields_legendary_units_and_the_arm_of_its_doctrines(doctrines, arm):
    us = nation(
        "Avalon", "J8", temperament="warlike", level=5, more=f"doctrines = {doctrines}\ntreasury = 900"
    )
    world, _ = advance(stage(us, turn=20), 10)
    fielded = [world.state.designs[unit.design] for _, unit in world.units_of(US)]
    assert any(design.tier == "Legendary" for design in fielded)
    assert any(design.type == arm for design in fielded)


def test_its_estimate_after_a_purchase_is_what_a_forecast_gives():
    planner = planner_for(stage(TRADER, turn=5), US)
    before = Funds.of(planner.plan)
    civil = CivilOptions(planner.assessment, planner.plan)
    upgrade = next(
        p for p in civil.projects(before, planner.assessment.homes) if isinstance(p.order, o.Upgrade)
    )
    assert planner.order(upgrade.order)
    estimate = before.after(planner.plan.spendable, upgrade.upkeep, upgrade.earnings, upgrade.levels)
    assert estimate == Funds.of(planner.plan) != before
