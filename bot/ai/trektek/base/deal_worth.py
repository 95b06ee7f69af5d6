"""What a deal is worth to a nation, in resources (TREK-125).

It pays less for a thing than the thing costs to make, and asks more for one than it would pay. So no round
of deals leaves it the poorer. Promises may be broken, so they buy a treaty and never its goods.
"""

import math

from bot.ai.trektek.base.aims import covets, fights_on
from bot.ai.trektek.base.assessment import Assessment
from bot.ai.trektek.base.funds import Funds
from bot.ai.trektek.base.worth import HORIZON, SPECIAL, item_worth
from bot.games.trektek.model.deals import spoken_for, units_in
from bot.games.trektek.model.state import Clause, Offer, Settlement, Unit
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.rules.realm import diplomacy
from bot.games.trektek.rules.trade.consent import can_give, can_house
from bot.games.trektek.rules.trade.deals import payments_due

NEVER = math.inf
USUAL_PACT = 10
"""The turns of peace that its prices are for."""
DEAREST_PEACE = 900
ALLIANCE = 200
"""What it asks for an alliance that it has no wish for."""
BUYS_AT, SELLS_AT = 0.4, 2.5
"""Shares of what a thing is worth."""
TRUST = 0.6
"""The share of promised payments that it expects to see."""
CREDIT_PER_LEVEL = 10
"""The payment a turn that it believes of a nation, for each settlement level that it knows of."""
SIGHT_A_TURN = 3
ENOUGH_SPECIAL, ENOUGH_ITEMS = 3, 2


def has_grudge(assessment: Assessment, other: str) -> bool:
    return diplomacy.has_grudge(assessment.view, assessment.me, other)


def would_ally(assessment: Assessment, other: str, *, spare_places: int = 0) -> bool:
    me, them = assessment.me, assessment.view.state.nations[other]
    if other in me.at_war or set(them.at_war) & set(me.allies):
        return False
    if covets(assessment, other) or has_grudge(assessment, other):
        return False
    common_enemy = bool(set(me.at_war) & set(them.at_war))
    # A person's offer is not crowded out by the computer nations, which ask sooner.
    room = (
        assessment.character.allies
        + (1 if common_enemy else 0)
        + (1 if them.kind == "player" and assessment.character.allies > 0 else 0)
    )
    return len(me.allies) < room + spare_places


def shortfall(assessment: Assessment, offer: Offer) -> float:
    """How many more resources would make it agree: 0 if it does, and `NEVER` if none would.

    It cannot read written terms, so they count for nothing.
    """
    if not assessment.homes:
        return NEVER
    if offer.clauses or offer.turns:
        return _Appraisal(assessment, offer).shortfall()
    # Computer nations offer each other these at every turn, so they are told without a forecast.
    other = offer.other_than(assessment.me.id)
    if offer.treaty == "peace":
        return NEVER if fights_on(assessment, other) else 0
    if offer.treaty == "deal" or not would_ally(assessment, other, spare_places=1):
        return NEVER
    return 0 if would_ally(assessment, other) else ALLIANCE


def ransom(assessment: Assessment, other: str) -> int:
    """The most that it would pay for the usual peace: nothing, unless a stronger enemy is at its gates."""
    invaded = any(foe.owner == other for at in assessment.dangers for foe in assessment.foes_near(at, 2))
    if not invaded or has_grudge(assessment, other):
        return 0
    is_outmatched = assessment.might(other) > 1.5 * assessment.might(assessment.me.id)
    return min(assessment.me.treasury // 3, DEAREST_PEACE // 3) if is_outmatched else 0


class _Appraisal:
    def __init__(self, assessment: Assessment, offer: Offer) -> None:
        self.assessment = assessment
        self.view, self.me = assessment.view, assessment.me
        self.offer = offer
        self.other = offer.other_than(self.me.id)
        self.coming, self.going = offer.given_by(self.other), offer.given_by(self.me.id)
        self.funds = Funds.of(Plan(self.view))
        self.promised = spoken_for(self.view.state)

    def shortfall(self) -> float:
        if not self._welcomes() or (self.going and not self._will_trade()):
            return NEVER
        treaty = self._treaty()
        cash = sum(self._pays_for(each, self.coming[:index]) for index, each in enumerate(self.coming))
        goodwill = max(0, sum(map(self._worth, self.coming)) - cash)
        balance = cash - sum(map(self._asks_for, self.going)) + min(treaty + goodwill, max(0, treaty))
        return max(0, -balance)

    def _welcomes(self) -> bool:
        """It takes no units that it cannot house, use or pay, and no gift that would hold its towns back."""
        if profiles := [self.view.profile(self.me.id, unit.design) for unit in units_in(self.coming)]:
            if not can_house(self.view, self.me.id, self.offer):
                return False
            if not all(profile.is_military for profile in profiles):
                return False
            if sum(profile.upkeep for profile in profiles) > self.funds.balance:
                return False
        places = [each.settlement for each in self.coming if each.settlement]
        return self.offer.treaty == "peace" or all(map(self._fits, places))

    def _fits(self, place: Settlement) -> bool:
        gap = self.view.national(self.me.id, "level_gap").total
        return not gap or max(home.level for home in self.assessment.homes) - place.level <= gap

    def _will_trade(self) -> bool:
        """It gives an enemy nothing without a peace, and keeps half its cash and most of its army."""
        assessment, me = self.assessment, self.me
        if has_grudge(assessment, self.other) or (self.other in me.at_war and self.offer.treaty == "deal"):
            return False
        going = [*self.going, *(each for each in self.promised if each.giver == me.id)]
        cash = sum(each.term.amount for each in going if each.term.kind == "resources")
        paying = sum(due for _, clause, due in payments_due(self.view.state) if clause.giver == me.id)
        pledged = sum(each.term.amount for each in self.going if each.term.kind == "payment")
        return (
            can_give(self.view, me.id, self.going)
            and 2 * cash <= me.treasury
            and (not pledged or 3 * (paying + pledged) <= self.funds.balance)
            and 4 * len(units_in(going)) <= sum(len(army.units) for army in assessment.armies)
        )

    def _treaty(self) -> float:
        """Above 0 if it would pay for the treaty, and below if it must be paid."""
        assessment, other = self.assessment, self.other
        seasons = (self.offer.turns or USUAL_PACT) / USUAL_PACT
        if self.offer.treaty == "alliance":
            if other in self.me.allies or would_ally(assessment, other):
                return 0
            return -ALLIANCE * max(1, seasons) if would_ally(assessment, other, spare_places=1) else -NEVER
        if self.offer.treaty != "peace":
            return 0
        at_war = other in self.me.at_war
        if fights_on(assessment, other) if at_war else covets(assessment, other):
            return -self._price_of_peace() * max(0.5, seasons)
        if at_war:
            return ransom(assessment, other) * min(1, self.offer.turns / USUAL_PACT)
        # It may come to want a war before the pact is over.
        return -self._price_of_peace() * seasons * assessment.character.appetite / 4

    def _price_of_peace(self) -> float:
        assessment = self.assessment
        edge = min(4, assessment.might(self.me.id) / max(1, assessment.might(self.other)))
        price = min(DEAREST_PEACE, (60 + self.funds.income) * (1 + edge) / 2)
        return price * (2 if has_grudge(assessment, self.other) else 1)

    def _worth(self, clause: Clause) -> float:
        """What a clause counts for toward a treaty."""
        term = clause.term
        if clause.settlement:
            return self._earnings(clause.settlement) if self._fits(clause.settlement) else 0
        match term.kind:
            case "payment" if not has_grudge(self.assessment, self.other):
                levels = sum(place.level for place in self.view.settlements_of(self.other))
                payments = sum(each.term.kind == "payment" for each in self.coming)
                believed = min(term.amount, CREDIT_PER_LEVEL * max(2, levels) / payments)
                return TRUST * believed * min(term.turns, self.offer.turns or USUAL_PACT)
            case "resources":
                return term.amount
            case "special":
                return SPECIAL * min(term.amount, 2 * ENOUGH_SPECIAL)
            case "item":
                return max(0, item_worth(self.assessment, term.name))
            case "sight":
                return min(term.turns, USUAL_PACT)
        return sum(map(self._price, units_in([clause])))

    def _pays_for(self, clause: Clause, earlier: list[Clause]) -> float:
        """What it would give for a clause in cash, once it has the `earlier` ones."""
        term, book = clause.term, self.view.book
        on_the_way = [each.term for each in (*earlier, *self.promised) if each.taker == self.me.id]
        match term.kind:
            case "resources":
                return term.amount
            case "special":
                stock = self.me.special.get(term.name, 0)
                stock += sum(each.amount for each in on_the_way if each.name == term.name)
                return BUYS_AT * SPECIAL * min(term.amount, max(0, ENOUGH_SPECIAL - stock))
            case "item":
                spare = len(self.me.items) + sum(each.kind == "item" for each in on_the_way)
                return BUYS_AT * self._worth(clause) if spare < ENOUGH_ITEMS else 0
            case "settlement" if clause.settlement and self._worth(clause):
                upgrades = book.number("upgrade.cost_per_level") * sum(range(clause.settlement.level))
                return BUYS_AT * (book.number("found.cost") + upgrades)
            case "units":
                return BUYS_AT * self._worth(clause)
        return 0

    def _asks_for(self, clause: Clause) -> float:
        term, assessment = clause.term, self.assessment
        if place := clause.settlement:
            is_prized = place.founder == self.me.id or place.works or place.building
            return NEVER if is_prized else SELLS_AT * self._earnings(place)
        if units := units_in([clause]):
            is_needed = self.me.at_war or assessment.dangers or any(map(self.view.is_character, units))
            is_hired = any(unit.serves_until for unit in units)
            return NEVER if is_needed or is_hired else SELLS_AT * sum(map(self._price, units))
        match term.kind:
            case "payment":
                return term.amount * term.turns
            case "special":
                return SELLS_AT * SPECIAL * term.amount
            case "item":
                return SELLS_AT * max(SPECIAL, item_worth(assessment, term.name))
            case "sight":
                return NEVER if covets(assessment, self.other) else SIGHT_A_TURN * term.turns
        return term.amount

    def _earnings(self, place: Settlement) -> float:
        book = self.view.book
        return HORIZON * (
            book.number("income.settlement") + book.number("income.per_level") * (place.level - 1)
        )

    def _price(self, unit: Unit) -> float:
        """A mercenary may be on the last turn of its contract."""
        prices = (self.view.profile(nation, unit.design).price.total for nation in (self.me.id, self.other))
        return 0 if unit.serves_until else min(prices)
