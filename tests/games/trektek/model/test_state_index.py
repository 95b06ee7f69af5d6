"""The index follows a state that is changed under it."""

from bot.games.trektek.rules.base.armies import new_army
from tests.ai.trektek.staging import THEM, US, nation, stage


def test_a_nations_armies_are_found_after_one_has_taken_anothers_place():
    world = stage(nation("Avalon", "J8"), nation("Brack", "Q8"))
    gone, before = world.armies_of(US)[0], len(world.armies_of(THEM))
    del world.state.armies[gone.id]
    raised = new_army(world, world.state.nations[THEM], "New", gone.at)
    assert gone not in world.armies_of(US)
    assert world.armies_of(THEM)[before:] == [raised]


def test_converts_are_counted_again_after_a_change():
    world = stage(nation("Avalon", "J8"), nation("Brack", "Q8"))
    assert world.converts(US) == 0
    for place in world.state.settlements.values():
        place.faith = US
    world.changed(THEM)
    assert (world.converts(US), world.converts(THEM)) == (1, 0)
