"""A nation's orders, rehearsed on its own view: what each will cost, and what is left (TREK-5).

This one check serves receipts, refusals, menus and computer players.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from bot.games.core.dice import SeededDice
from bot.games.core.refusal import Refusal
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.events import AccountLine, CounterAccount
from bot.games.trektek.model.state import Army
from bot.games.trektek.model.view import WorldView
from bot.games.trektek.order_kinds.table import execute
from bot.games.trektek.planning.rehearsal import Rehearsal, rehearse_marches
from bot.games.trektek.rules.base.routes import ArmyMovement, MoveAllowance, Route
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.realm import economy
from bot.games.trektek.rules.realm.counters import counter_income
from bot.games.trektek.rules.realm.settlements import advance_undertakings
from bot.games.trektek.rules.trade.auctions import binding_bid
from bot.games.trektek.rules.trade.deals import (
    Payment,
    keep_promises,
    payment_line,
    payments_by,
    payments_due,
)
from bot.games.trektek.rules.trade.wagers import lodge_stakes

MOST_ORDERS = 500


@dataclass(frozen=True)
class PlannedOrder:
    order: o.Pending
    cost: int = 0
    actions: int = 0
    refusal: Refusal | None = None
    """Why an order that was accepted would fail now."""
    needs: dict[str, int] = field(default_factory=dict)
    """The special resources and counters that it spends."""


@dataclass(frozen=True)
class Itinerary:
    route: Route
    legs: list[MoveAllowance]
    """One for each turn that the march takes."""


@dataclass(frozen=True)
class Forecast:
    """The coming update's money, if no enemy or event interferes."""

    after_orders: int
    income: list[AccountLine]
    upkeep: list[AccountLine]
    deals: Sequence[AccountLine] = ()
    """What arrives and is paid after upkeep, if the others keep their word."""
    short: Sequence[Payment] = ()
    """The payments that the nation cannot make in full (TREK-123)."""

    @property
    def balance(self) -> int:
        """Income less upkeep."""
        return sum(line.amount for line in (*self.income, *self.upkeep))

    @property
    def after_upkeep(self) -> int:
        """Below 0, that much upkeep would go unpaid."""
        return self.after_orders + self.balance

    @property
    def closing(self) -> int:
        return self.after_upkeep + sum(line.amount for line in self.deals)

    @property
    def lost_to_cap(self) -> int:
        """TREK-82."""
        return -sum(line.amount for line in self.income if line.label.startswith(economy.OVER_THE_CAP))

    @property
    def lost_to_unhappiness(self) -> int:
        """TREK-89."""
        return -sum(line.amount for line in self.income if line.label == economy.UNHAPPINESS)


class Plan:
    def __init__(self, view: WorldView, orders: Iterable[o.Pending] = ()) -> None:
        self.view = view
        """The world as it stands."""
        self.world = view.copy_for_orders()
        """The world as it will be after these orders, before anyone moves. Copy it to change it."""
        self.me = self.world.me
        self.steps: list[PlannedOrder] = []
        self._turn = TurnInProgress(self.world, SeededDice(), {})
        self._marches: Rehearsal | None = None
        self._forecasts: dict[bool, Forecast] = {}
        if bid := binding_bid(self.world, self.me.id):
            self._turn.held[self.me.id] = bid[1].amount
            for special, count in bid[0].card.needs.items():
                self.me.special[special] = max(0, self.me.special.get(special, 0) - count)
                self.world.changed(self.me.id)
        lodge_stakes(self._turn)
        keep_promises(self._turn)
        for order in orders:
            try:
                self.add(order)
            except Refusal as refusal:
                self.steps.append(PlannedOrder(order, refusal=refusal.without_frames()))

    @property
    def orders(self) -> list[o.Pending]:
        return [step.order for step in self.steps]

    @property
    def wars_ordered(self) -> list[str]:
        """The nations on which these orders declare war, by name or by an attack (TREK-114)."""
        return [enemy for enemy in self.me.at_war if enemy not in self.view.me.at_war]

    @property
    def held(self) -> int:
        return self._turn.held.get(self.me.id, 0)

    @property
    def spendable(self) -> int:
        return max(0, self._turn.spendable(self.me))

    @property
    def actions_left(self) -> int:
        return self._turn.actions_left(self.me)

    def add(self, order: o.Pending) -> PlannedOrder:
        """Put an order at the end of the list, or raise its refusal and change nothing."""
        if len(self.steps) >= MOST_ORDERS:
            raise Refusal(f"A nation gives at most {MOST_ORDERS} orders a turn.")
        treasury, used = self.me.treasury, self._turn.actions_used.get(self.me.id, 0)
        spent = self._turn.stores_spent.copy()
        self._marches, self._forecasts = None, {}
        if not isinstance(order, o.ArmyOrder) or (isinstance(order, o.Strike) and order.declares_on):
            self._turn.paces.clear()  # At the update this comes before the marches, and may alter their way.
        execute(self._turn, self.me, order)
        step = PlannedOrder(
            order,
            treasury - self.me.treasury,
            self._turn.actions_used.get(self.me.id, 0) - used,
            needs={name: count for (_, name), count in (self._turn.stores_spent - spent).items()},
        )
        self.steps.append(step)
        return step

    def refusal(self, order: o.Pending) -> Refusal | None:
        """Why this order would be refused, if it would be. The plan stays as it is."""
        try:
            Plan(self.view, replaced(self.orders, order)).add(order)
        except Refusal as refusal:
            return refusal.without_frames()
        return None

    def itinerary(self, army: Army) -> Itinerary | None:
        """The way of one of `world`'s armies under its new or standing order."""
        march, world = army.march, self.world
        if march is None:
            return None
        foe = world.state.armies.get(world.state.merged.get(march.foe, march.foe))
        pace = ArmyMovement(world, army, world.ready(army))
        try:
            route = pace.route(foe.at if foe else march.to, march.via)
        except Refusal:
            return None
        return Itinerary(route, pace.legs(route, march.forced))

    def marches(self) -> Rehearsal:
        """The update as it will stand once the nation's armies have moved, if no one else moves."""
        self._marches = self._marches or rehearse_marches(self.world, self._turn)
        return self._marches

    def after_marches(self) -> WorldView:
        moving = self._turn.drops or any(army.march for army in self.world.armies_of(self.me.id))
        return self.marches().world if moving else self.world

    def forecast(self, *, marching: bool = True) -> Forecast:
        """A leading bid counts at its maximum. Without `marching`, the armies count where they stand."""
        if marching not in self._forecasts:
            self._forecasts[marching] = self._money(
                _at_income(self.after_marches() if marching else self.world)
            )
        return self._forecasts[marching]

    def counters(self) -> list[CounterAccount]:
        """The coming update's accounts of its counters, with what a leading bid needs counted as spent."""
        accounts, world = [], _at_income(self.after_marches())
        for name in world.book.offered("counters"):
            now, left = self.view.me.special.get(name, 0), self.me.special.get(name, 0)
            income = counter_income(world, world.me, name)
            closing = self.world.book.counters[name].bounded(left + income)
            accounts.append(CounterAccount(name, now, now - left, income, closing))
        return accounts

    def _money(self, world: WorldView) -> Forecast:
        me = world.me
        stacks = world.stacks({home.at for home in world.settlements_of(me.id)})
        income = economy.income_lines(world, me, economy.held_resources(world, me.id), stacks)
        upkeep = economy.upkeep_lines(world, economy.payroll(world, me))
        return self._with_deals(Forecast(self.spendable, income, upkeep))

    def _with_deals(self, forecast: Forecast) -> Forecast:
        state, me = self.world.state, self.me.id
        lines = [
            line
            for clause, line in self._turn.in_transit
            if clause.taker == me and clause.term.kind == "resources"
        ]
        payments = payments_by(state, me, max(0, forecast.after_upkeep) + sum(line.amount for line in lines))
        lines += [payment_line(state, each.clause, me, each.paid) for each in payments]
        lines += [
            payment_line(state, each, me, due) for _, each, due in payments_due(state) if each.taker == me
        ]
        return replace(forecast, deals=lines, short=[each for each in payments if each.paid < each.due])


def _at_income(world: WorldView) -> WorldView:
    """With what the coming update finishes, which earns in that same update (TREK-149)."""
    if not any(each.turns_left == 1 for home in world.settlements_of(world.me.id) for each in home.under_way):
        return world
    later = world.copy_for_orders()
    advance_undertakings(TurnInProgress(later, SeededDice(), {}), later.me.id)
    return later


def replaced(orders: Iterable[o.Pending], new: o.AnyOrder) -> list[o.Pending]:
    """The orders that stay when a new one is given. Until the deadline, a player may change their mind."""
    return [old for old in orders if not _replaces(new, old)]


def _replaces(new: o.AnyOrder, old: o.Pending) -> bool:
    if isinstance(new, o.Overwatch) and isinstance(old, o.Move | o.Strike | o.Drop):
        return False  # TREK-67 refuses it instead.
    if isinstance(new, o.Answer) and isinstance(old, o.Answer):
        return new.happening == old.happening
    if isinstance(new, o.PlayScene):
        return isinstance(old, o.PlayScene) and new.scene == old.scene
    if isinstance(new, o.Claim):
        return isinstance(old, o.Claim)
    rivals: tuple[type, ...] = next((olds for kind, olds in _RIVALS if isinstance(new, kind)), ())
    return isinstance(old, rivals) and getattr(new, "army", "") == getattr(old, "army", "")


# A new order of each kind takes the place of these orders to the same army.
_RIVALS: tuple[tuple[type, tuple[type, ...]], ...] = (
    (o.ArmyOrder, (o.ArmyOrder,)),
    (o.Flee, (o.Flee,)),
    (o.Spy, (o.Overwatch,)),
    (o.Merge, (o.ArmyOrder, o.Flee, o.Explore)),
)
