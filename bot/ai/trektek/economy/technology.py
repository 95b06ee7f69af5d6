"""Climbing the technology tree, and saving counters for it (TREK-148, TREK-149)."""

from collections import defaultdict
from collections.abc import Mapping

from bot.ai.trektek.base.assessment import Assessment
from bot.ai.trektek.base.worth import effects_worth
from bot.games.trektek.model.content import Priced
from bot.games.trektek.model.state import Nation
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base.technology import attained, lacking, tree, under_way
from bot.games.trektek.rules.base.turn import to_spare

_OPENING = 50
"""What it is worth to have one more thing open to it, whatever that is."""
_ONWARD = 0.6
"""The share of a thing's worth that goes to each of its prerequisites."""


def opening_worths(assessment: Assessment, world: World) -> Mapping[str, float]:
    """What each prerequisite that the nation has not begun is worth, for all that lies beyond it."""
    me, book = assessment.me.id, assessment.book
    worths: dict[str, float] = defaultdict(float)
    ranks = tree(book, me)
    begun = attained(world, me) | under_way(world, me).keys() if ranks else set()
    for table, name in (each for rank in reversed(ranks) for each in rank):
        entry = book.table(table)[name]
        worth = _OPENING + max(0, effects_worth(assessment, entry.effects)) + worths[name]
        for prerequisite in entry.prerequisites:
            if prerequisite not in begun and name not in begun:
                worths[prerequisite] += _ONWARD * worth
    return worths


def is_within_reach(world: World, nation: Nation, entry: Priced) -> bool:
    """Whether it has all that this takes, but for the money."""
    for name, count in entry.needs.items():
        if to_spare(world.book, nation, name) < count:
            return False
    return not lacking(world, nation.id, entry.prerequisites)


def most_to_raise(world: World, nation: Nation, needs: Mapping[str, int], wanted: int) -> int:
    """How many units its stores allow, after keeping back what its next technology will take."""
    for name, each in needs.items():
        wanted = min(wanted, (to_spare(world.book, nation, name) - _saved(world, nation, name)) // each)
    return max(0, wanted)


def _saved(world: World, nation: Nation, store: str) -> int:
    begun = attained(world, nation.id) | under_way(world, nation.id).keys()
    cards = (
        world.book.advancements[n] for n in world.book.offered("advancements", nation.id) if n not in begun
    )
    costs = (
        card.needs[store]
        for card in cards
        if card.technology and store in card.needs and begun.issuperset(card.prerequisites)
    )
    return min(costs, default=0)
