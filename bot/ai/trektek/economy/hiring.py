"""Hiring mercenaries, to save a settlement or to press a war (TREK-137)."""

from bot.ai.trektek.base.assessment import Assessment
from bot.ai.trektek.base.planner import Planner
from bot.ai.trektek.base.strength import unit_strength
from bot.ai.trektek.base.worth import stock_profile
from bot.games.core.hexes import Hex
from bot.games.trektek.model.orders import Hire
from bot.games.trektek.rules.trade.mercenaries import for_hire, mercenary_cap, mercenary_count

_MARGIN = 1.3
"""How many times stronger than its enemies it wants to be, to attack them."""
_PURSE_FOR_A_WAR = 0.35
"""The share of its money that it stakes on a war that is not yet at its gates."""
_NEAR = 6
"""An enemy farther off could not be reached and beaten before a contract ends."""


def hire(planner: Planner) -> None:
    assessment = planner.assessment
    view, me = assessment.view, assessment.me
    if not (assessment.dangers or me.at_war) or not view.book.companies:
        return
    might = assessment.might(me.id)
    shortfall, purse = sum(assessment.dangers.values()) - might, 1.0
    in_peril = shortfall > 0
    if not in_peril:
        enemies = sum(
            assessment.might(enemy)
            for enemy in me.at_war
            if assessment.neighbours.get(enemy, _NEAR + 1) <= _NEAR
        )
        shortfall, purse = _MARGIN * enemies - might, _PURSE_FOR_A_WAR
    if shortfall <= 0 or not (at := _muster_point(assessment)):
        return
    strengths = {name: _strength(assessment, name) for name in for_hire(view)}
    # It leaves an action for its own recruits, who stay.
    while shortfall > 0 and planner.plan.actions_left > 1:
        room = mercenary_cap(view, me) - mercenary_count(planner.plan.world, me.id)
        offers = [
            (min(strength, shortfall), -company.cost, name)
            for name, strength in strengths.items()
            if strength
            and (company := view.book.companies[name]).cost <= purse * planner.plan.spendable
            and sum(company.units.values()) <= room
            # Abroad, a company is wasted unless it tips the balance.
            and (in_peril or strength >= shortfall)
        ]
        if not offers or not planner.order(Hire(company=(best := max(offers)[2]), at=at)):
            return
        shortfall -= strengths[best]


def _muster_point(assessment: Assessment) -> Hex:
    """The settlement that holds most of its soldiers, or else the capital: a lone company is soon lost."""
    homes = [home.at for home in assessment.view.unbesieged(assessment.me.id)]
    return max(
        homes,
        key=lambda at: (
            assessment.total(army for army in assessment.armies if army.at == at),
            at == assessment.me.capital,
        ),
        default=0,
    )


def _strength(assessment: Assessment, company: str) -> float:
    """Only those who can march with the main army count."""
    units = assessment.book.companies[company].units
    profiles = [(stock_profile(assessment, name), count) for name, count in units.items()]
    return sum(count * unit_strength(profile) for profile, count in profiles if profile.walks)
