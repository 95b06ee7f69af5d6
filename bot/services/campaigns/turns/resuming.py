"""Opening a turn after its update has been run again: with the orders that it had, each checked afresh."""

from collections.abc import Collection, Iterable, Sequence

from bot.games.core.dice import SeededDice
from bot.games.core.refusal import Refusal
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.events import AnyEvent, Refused
from bot.games.trektek.model.view import view_of
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.planning.reissuing import Given, as_given, reissued
from bot.games.trektek.planning.submit import submit
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.story.custom_actions import call_off, under_way
from bot.services.campaigns.base.computer import ComputerTurns, answer_all, caretakers_orders
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.turns.set_aside import is_gms_answer
from data.store import immediate_orders


def _refund(world: World, called_off: Collection[str]) -> list[AnyEvent]:
    """It comes first, since the orders that follow may have been paid for with these actions' stakes."""
    turn = TurnInProgress(world, SeededDice(), {})
    for nation_id, action in list(under_way(world.state, {})):
        if action.id in called_off:
            call_off(turn, world.state.nations[nation_id], action.id)
    return turn.events


class ResumedTurn:
    """The computer's turns, and then whatever people had `given` for this one. It changes `world`.

    Each order that no longer holds is a `Refused` among `events`, until its nation is told.
    """

    def __init__(
        self,
        world: World,
        given: Sequence[Given] = (),
        ready: Collection[str] = (),
        called_off: Collection[str] = (),
    ) -> None:
        refunds = _refund(world, called_off)
        playing = world.nations() if world.state.winners is None else []
        resumed = {each.id for each in playing if not each.temperament} & {each.nation for each in given}
        self._world = world
        self._computer = ComputerTurns(world, [each.id for each in playing if each.id not in resumed])
        self._at_once: list[Given] = []
        self.events = [*refunds, *self._computer.events]
        pending: dict[str, list[Given]] = {nation: [] for nation in sorted(resumed)}
        for each in (each for each in given if each.nation in resumed or is_gms_answer(world, each)):
            if isinstance(each.order, o.AtOnce):
                self._take_effect(each)
            else:
                pending[each.nation].append(each)
        for nation, orders in pending.items():
            kept = self._recheck(nation, orders)
            is_held = world.state.nations[nation].away and nation not in ready
            self._computer.orders[nation] = caretakers_orders(world, nation, kept) if is_held else kept

    async def file(self, campaign: LockedCampaign, snapshot_id: int) -> None:
        await self._computer.file(campaign, snapshot_id)
        immediate_orders.add(campaign.session, snapshot_id, self._at_once)

    def _take_effect(self, given: Given) -> None:
        world = self._world
        try:
            view = view_of(world, given.nation)
            order = reissued(given, view)
            again = as_given(view, given.nation, order)
            self.events += submit(world, given.nation, [], order).events
        except Refusal as refusal:
            self._refuse(given.nation, given.order, refusal)
            return
        if not isinstance(order, o.PlaceBid):
            self._at_once.append(again)
        self.events += answer_all(world)

    def _recheck(self, nation: str, given: Iterable[Given]) -> list[o.Pending]:
        """An order that would fail stays in the list, as after a GM's edit, if all it names is there."""
        view, orders = view_of(self._world, nation), []
        for each in given:
            try:
                order = reissued(each, view)
            except Refusal as refusal:
                self._refuse(nation, each.order, refusal)
                continue
            assert not isinstance(order, o.AtOnce)
            orders.append(order)
        for step in Plan(view, orders).steps:
            if step.refusal:
                self._refuse(nation, step.order, step.refusal)
        return orders

    def _refuse(self, nation: str, order: o.Order, refusal: Refusal) -> None:
        self.events.append(
            Refused(
                audience=(nation,), nation=nation, text=order.text, rule=refusal.rule, reason=refusal.reason
            )
        )
