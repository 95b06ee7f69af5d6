"""The turns of the nations that the computer plays (TREK-111), or holds while their players are away."""

from collections.abc import Sequence
from contextlib import suppress

from bot.ai.trektek import answer_offer, counter_offer, play_turn
from bot.ai.trektek.adviser import take_care
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.events import AnyEvent
from bot.games.trektek.model.many_views import ManyViewsWorld
from bot.games.trektek.model.orders import Pending, Propose, Reply
from bot.games.trektek.model.state import Nation, Offer, State
from bot.games.trektek.model.view import WorldView, view_of
from bot.games.trektek.model.world import World
from bot.games.trektek.order_kinds.table import worded
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.planning.submit import OrderTaker
from bot.games.trektek.rules.trade.offers import declined, waiting_for_gm
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.common.collector import collector_paused
from data.store import snapshots


class ComputerTurns:
    """Gives orders as the turn opens, so that the GM can read and override them. It changes `world`."""

    def __init__(self, world: World, nations: list[str] | None = None) -> None:
        self.orders: dict[str, list[Pending]] = {}
        self.events: list[AnyEvent] = []
        before = {offer.id for offer in world.state.offers}
        with collector_paused():
            self._play_all(ManyViewsWorld(world), nations)
        world.changed()
        self.offers = [offer for offer in world.state.offers if offer.id not in before]
        """Those newly made to players."""

    def _play_all(self, world: World, nations: list[str] | None) -> None:
        for nation in world.nations() if world.state.winners is None else ():
            if nations is None or nation.id in nations:
                self._play(world, nation)
        self.events += answer_all(world)

    def _play(self, world: World, nation: Nation) -> None:
        if nation.away:
            self.orders[nation.id] = caretakers_orders(world, nation.id)
        elif nation.temperament:
            played = play_turn(world, nation.id)
            plan = played.plan
            self.orders[nation.id] = [worded(plan, order) for order in played.orders] if plan else []
            self.events += played.events

    async def file(self, campaign: LockedCampaign, snapshot_id: int) -> None:
        await snapshots.replace_orders(campaign.session, snapshot_id, self.orders)


def caretakers_orders(world: World, nation: str, pending: Sequence[Pending] = ()) -> list[Pending]:
    """`pending` and those that the caretaker adds. It changes `world`."""
    orders = take_care(world, nation, pending)
    plan = Plan(view_of(world, nation), orders)
    return [order if order.text else worded(plan, order) for order in orders]


def answers(state: State, offer: Offer) -> bool:
    return bool(state.nations[offer.receiver].temperament) and offer not in waiting_for_gm(state)


def answer_all(world: World) -> list[AnyEvent]:
    events = []
    for offer in list(world.state.offers):
        if answers(world.state, offer) and offer in world.state.offers:
            events += answer(world, offer)
    return events


def choice(view: WorldView, offer: Offer, *, haggles: bool = True) -> Reply | Propose:
    if answer_offer(view, offer):
        return Reply(offer=offer.id, accepts=True)
    return (counter_offer(view, offer) if haggles else None) or Reply(offer=offer.id, accepts=False)


def answer(world: World, offer: Offer) -> list[AnyEvent]:
    """It declines an offer that it would like, but that can no longer be kept. A player is told its price."""
    haggles = not world.state.nations[offer.sender].temperament
    taker = OrderTaker(world, offer.receiver)
    order = choice(taker.view, offer, haggles=haggles)
    with suppress(Refusal):
        events = list(taker.take(order).events)
        return [declined(offer)] if isinstance(order, Propose) else events
    return list(taker.take(Reply(offer=offer.id, accepts=False)).events)
