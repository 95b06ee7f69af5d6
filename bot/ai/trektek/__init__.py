"""Computer nations (TREK-111). Only this module holds the real world: the rest decide from a view."""

from dataclasses import dataclass

from bot.ai.trektek.mind import Mind
from bot.ai.trektek.routine import ROUTINE
from bot.ai.trektek.survey import Survey
from bot.ai.trektek.treaties import accepts
from bot.games.trektek import desk
from bot.games.trektek.content import Temperament
from bot.games.trektek.events import AnyEvent
from bot.games.trektek.orders import Pending
from bot.games.trektek.plan import Plan
from bot.games.trektek.state import Offer
from bot.games.trektek.view import View, view_of
from bot.games.trektek.world import World

__all__ = ["Played", "answer_offer", "play_turn", "seat"]


@dataclass(frozen=True)
class Played:
    orders: list[Pending]
    """For the update, each with an empty `text`."""
    events: list[AnyEvent]
    """From the orders that took effect at once."""


def play_turn(world: World, nation_id: str, temperament: Temperament | None = None) -> Played:
    """A nation's whole turn. Designs, splits, merges, equipment, bids and treaties change `world` at once.

    It also answers the offers that wait for the nation. The same view always gives the same orders.
    """
    if not world.settlements_of(nation_id) or world.state.winners is not None:
        return Played([], [])
    mind = seat(world, nation_id, temperament)
    for step in ROUTINE:
        step(mind)
    return Played(mind.plan.orders, mind.events)


def seat(world: World, nation_id: str, temperament: Temperament | None = None) -> Mind:
    """A player that has the nation's view and a way to hand in orders, and nothing else of the world."""
    return Mind(
        Plan(view_of(world, nation_id)),
        lambda pending, order: desk.submit(world, nation_id, pending, order),
        temperament,
    )


def answer_offer(view: View, offer: Offer) -> bool:
    """Whether the computer nation whose view this is accepts a peace or an alliance."""
    return accepts(Survey(view), offer)
