import pytest

from bot.ai.trektek.adviser import advise
from bot.ai.trektek.base.aims import covets, fights_on
from bot.ai.trektek.base.assessment import Assessment
from bot.games.core.hexes import parse_hex
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.view import view_of
from tests.ai.trektek.staging import THEM, US, given, nation, stage

HUNGRY = 16
"""A turn in a season in which a warlike Avalon has an appetite for Brack."""
TOWNS = 'settlements = { Near = { at = "L8" }, Far = { at = "R12", level = 3 }, '


def ours(world):
    return Assessment(view_of(world, US))


def beside_an_empire(founder="n3", temperament="peaceful", more=""):
    """Brack's army is far the largest, and is abroad."""
    world = stage(
        nation("Avalon", "J8", temperament=temperament, infantry=8, level=2, more=more),
        nation("Brack", "R4", infantry=40, level=3).replace("settlements = { ", TOWNS),
        nation("Cawl", "F3", level=2),
        turn=HUNGRY,
    )
    world.armies_of(THEM)[0].at = parse_hex("W15")
    for at in ("L8", "R12"):
        world.state.settlements[parse_hex(at)].founder = founder
    return world


@pytest.mark.rule("TREK-143")
def test_even_the_peaceful_raid_a_runaway_whose_army_is_elsewhere():
    (raid,) = given(beside_an_empire(), o.Attack)
    assert (raid.at, raid.declares_on) == (parse_hex("L8"), THEM)


@pytest.mark.rule("TREK-143")
def test_a_nation_that_built_its_size_is_no_runaway():
    world = beside_an_empire(founder=THEM)
    assert not ours(world).runaway
    assert not given(world, o.Attack)


def test_no_raid_walks_into_the_runaways_army():
    world = beside_an_empire()
    world.armies_of(THEM)[0].at = parse_hex("M8")
    assert not given(world, o.Attack)


def test_the_adviser_urges_no_conquest():
    world = beside_an_empire(temperament=None, more='at_war = ["Brack"]')
    assert not [each for each in advise(world, US, []) if isinstance(each.order, o.Attack)]


def beside_a_weak_player(more=""):
    us = nation("Avalon", "J8", temperament="warlike", infantry=10, level=3, more=more)
    return stage(us, nation("Brack", "O8", infantry=1), nation("Cawl", "W15"), turn=HUNGRY)


@pytest.mark.rule("TREK-144")
@pytest.mark.parametrize(
    ("field", "value", "spared"),
    [
        ("away", True, True),
        ("sheltered_until", HUNGRY - 5, True),
        ("sheltered_until", HUNGRY - 6, False),
        ("at_war", ["n3"], True),
    ],
)
def test_a_player_who_is_away_new_or_at_war_is_spared(field, value, spared):
    world = beside_a_weak_player()
    setattr(world.state.nations[THEM], field, value)
    assert covets(ours(world), THEM) is not spared


@pytest.mark.rule("TREK-144")
def test_a_war_on_an_absent_player_stops_unless_they_invade():
    world = beside_a_weak_player('at_war = ["Brack"]')
    world.state.nations[THEM].away = True
    assert not fights_on(ours(world), THEM)
    world.armies_of(THEM)[0].at = parse_hex("K8")
    assert fights_on(ours(world), THEM)


@pytest.mark.rule("TREK-144", "TREK-143")
def test_going_away_does_not_shield_a_runaway():
    world = beside_an_empire()
    world.state.nations[THEM].away = True
    assert covets(ours(world), THEM)


def test_it_forces_a_long_march_but_not_the_last_steps():
    world = beside_a_weak_player()
    assert [attack.forced for attack in given(world, o.Attack)] == [True]
    world = beside_a_weak_player('at_war = ["Brack"]')
    world.armies_of(US)[0].at = parse_hex("M8")
    assert [attack.forced for attack in given(world, o.Attack)] == [False]
