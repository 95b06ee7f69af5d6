from collections import Counter
from functools import cache

import pytest

from bot.games.trektek.model.events import Accounts, Refused
from bot.games.trektek.rules.base.armies import unit_count
from tests.ai.trektek.staging import THEM, US, advance, nation, news, stage

pytestmark = pytest.mark.rule("TREK-111")


@cache
def beside_a_weak_neighbour(temperament, turns=18):
    return advance(
        stage(nation("Avalon", "J8", temperament=temperament), nation("Brack", "Q8", infantry=1)), turns
    )


def upkeep_share(temperament):
    _, events = beside_a_weak_neighbour(temperament)
    last = [event for event in events if isinstance(event, Accounts) and event.nation == US][-1]
    return -last.total("upkeep") / last.total("income")


@pytest.mark.parametrize("temperament", ["peaceful", "trading", "expanding", "warlike"])
def test_every_temperament_grows_pays_its_way_and_fields_elite_units(temperament):
    world, events = beside_a_weak_neighbour(temperament)
    assert len(world.settlements_of(US)) >= 4
    assert any(world.state.designs[unit.design].tier != "Basic" for _, unit in world.units_of(US))
    assert not news(events, "unpaid")
    assert not [event for event in events if isinstance(event, Refused)]


def test_a_tribal_neighbours_militia_does_not_double_a_settlements_watch():
    tribe = nation("Brack", "Q8", temperament="peaceful", more='government = "Tribalism"')
    world, _ = advance(stage(nation("Avalon", "J8", temperament="peaceful"), tribe), 26)
    militia = [army.at for army, unit in world.units_of(US) if world.profile(US, unit.design).can("militia")]
    assert max(Counter(militia).values()) == 2


def test_a_peaceful_nation_fortifies_and_starts_no_war():
    world, events = beside_a_weak_neighbour("peaceful", turns=22)
    assert not news(events, "war")
    assert any("Walls" in home.structures for home in world.settlements_of(US))
    assert any(world.profile(US, unit.design).can("militia") for _, unit in world.units_of(US))


def test_a_trading_nation_courts_a_person_once_and_waits():
    world, events = beside_a_weak_neighbour("trading")
    assert [(offer.receiver, offer.treaty) for offer in world.state.offers] == [(THEM, "alliance")]
    assert not news(events, "war")


def test_a_trading_nation_sends_its_ally_small_gifts():
    trader = nation("Avalon", "J8", temperament="trading", more='allies = ["Brack"]\ntreasury = 2000')
    world, events = advance(stage(trader, nation("Brack", "Q8")), 6)
    assert [gift.thing for gift in news(events, "gift")] == ["5 resources"]
    assert world.state.nations[US].allies == [THEM]


def test_an_expanding_nation_founds_the_most():
    founded = {
        temperament: len(news(beside_a_weak_neighbour(temperament)[1], "founded"))
        for temperament in ("peaceful", "trading", "warlike", "expanding")
    }
    assert founded.pop("expanding") > max(founded.values())


def test_a_warlike_nation_keeps_a_larger_army_and_conquers():
    world, _ = beside_a_weak_neighbour("warlike")
    assert world.state.nations[THEM].out
    assert upkeep_share("warlike") > max(upkeep_share("peaceful"), upkeep_share("trading"))


@pytest.mark.rule("TREK-112")
def test_natives_stay_small_and_at_home():
    natives = nation("Avalon", "J8", temperament="warlike", more="native = true")
    world, events = advance(stage(natives, nation("Brack", "N8", infantry=0)), 15)
    (home,) = world.settlements_of(US)
    assert home.level <= 2
    assert unit_count(world, US) >= 3
    assert {army.at for army in world.armies_of(US)} == {home.at}
    assert not news(events, "war")
