"""Where a nation hands in an order, in the same way from Discord, scenarios and computer players."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from bot.games.core.refusal import Refusal
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.events import AnyEvent
from bot.games.trektek.model.many_views import ManyViewsWorld
from bot.games.trektek.model.state import Offer
from bot.games.trektek.model.view import WorldView, view_of
from bot.games.trektek.model.world import World
from bot.games.trektek.order_kinds.immediate import Done, Submission
from bot.games.trektek.order_kinds.table import execute_at_once
from bot.games.trektek.planning.plan import Plan, PlannedOrder, replaced
from bot.games.trektek.rules.war.army_orders import target_of

OrderT = TypeVar("OrderT", bound=o.Order)


@dataclass(frozen=True)
class Accepted:
    order: o.AnyOrder
    plan: Plan
    """The nation's pending orders from now on, rehearsed."""
    step: PlannedOrder | None = None
    """None for an order that took effect at once."""
    made: str = ""
    """The ID of the army, design or offer that it made or changed."""
    events: list[AnyEvent] = field(default_factory=list)


def submit(
    world: World,
    nation_id: str,
    pending: Sequence[o.Pending],
    order: o.AnyOrder,
    view: WorldView | None = None,
) -> Accepted:
    """Check an order against the nation's view. One that takes effect at once (TREK-2) changes `world`.

    A refusal changes nothing. `view` saves making the view again, if the caller has it as it stands.
    """
    at_once = isinstance(order, o.AtOnce)
    taker = OrderTaker(world, nation_id, pending, None if at_once else view)
    done = taker.take(order)
    step = None if at_once else taker.plan.steps[-1]
    return Accepted(order, taker.plan, step, done.made, list(done.events))


class OrderTaker:
    """Takes one nation's orders, one after another. Nothing else may change the world meanwhile.

    The view and the plan are each a copy of the world, so they are made again only when they are asked for.
    """

    def __init__(
        self, world: World, nation_id: str, pending: Sequence[o.Pending] = (), view: WorldView | None = None
    ) -> None:
        """An order that takes effect at once may change `view`."""
        self._world, self._nation = world, world.state.nations[nation_id]
        self._pending, self._view = pending, view
        self._plan: Plan | None = None

    @property
    def view(self) -> WorldView:
        if self._view is None:
            world, viewer = self._world, self._nation.id
            self._view = (
                world.view_for(viewer) if isinstance(world, ManyViewsWorld) else view_of(world, viewer)
            )
        return self._view

    @property
    def plan(self) -> Plan:
        self._plan = self._plan or Plan(self.view, self._pending)
        return self._plan

    def take(self, order: o.AnyOrder) -> Done:
        """A refusal changes nothing."""
        world, nation = self._world, self._nation
        if nation.out:
            raise Refusal(f"{nation.name} has lost its last settlement, and is out.", "TREK-78")
        if world.state.winners is not None:
            raise Refusal("The campaign is over.", "TREK-7")
        kept = replaced(pending := self._plan.orders if self._plan else self._pending, order)
        if not isinstance(order, o.AtOnce):
            plan = self.plan if len(kept) == len(pending) else Plan(self.view, kept)
            plan.add(order)
            self._plan = plan
            return Done()
        done = execute_at_once(Submission(world, nation, lambda: self.plan), order)
        self._pending, self._plan = kept, None
        if not _only_asks_or_declines(order):
            self._view = None
            world.changed(nation.id)  # The rules tell it of any other nation that they have changed.
        elif self._view and _has_units([*self._view.state.offers, *world.state.offers]):
            self._view = None  # An offer shows the designs of its units.
        elif self._view:
            self._view.see_bids_and_offers(world)
        return done


def _only_asks_or_declines(order: o.Immediate) -> bool:
    return isinstance(order, o.PlaceBid | o.Propose) or (isinstance(order, o.Reply) and not order.accepts)


def _has_units(offers: list[Offer]) -> bool:
    return any(clause.army for offer in offers for clause in offer.clauses)


def war_started_by(plan: Plan, order: o.Order) -> str:
    """The nation on which this order would declare war, so that the player can be asked first (TREK-114)."""
    if isinstance(order, o.War):
        return order.on
    if isinstance(order, o.Strike):
        owner, _, _ = target_of(plan.view, order)
        me = plan.me.id
        if not plan.view.hostile(me, owner) and not plan.world.friendly(me, owner):
            return owner
    return ""


def confirmed(plan: Plan, order: OrderT) -> OrderT:
    """The order, with the player's agreement to any war that it starts."""
    enemy = war_started_by(plan, order) if isinstance(order, o.Strike) else ""
    return msgspec.structs.replace(order, declares_on=enemy) if enemy else order


def cancelled_with(kept: Sequence[o.Pending], cancelled: Sequence[o.Pending]) -> list[o.Pending]:
    """The attacks that go when a war is cancelled, since they would declare it all the same (TREK-114)."""
    spared = {war.on for war in cancelled if isinstance(war, o.War)}
    spared -= {war.on for war in kept if isinstance(war, o.War)}
    return [order for order in kept if isinstance(order, o.Strike) and order.declares_on in spared]
