"""Spending a turn's actions on whatever gives most for its cost, and living within the income."""

from bot.ai.trektek.base.funds import Funds
from bot.ai.trektek.base.planner import Planner
from bot.ai.trektek.base.strength import unit_strength
from bot.ai.trektek.economy.projects import CivilOptions, Project
from bot.ai.trektek.economy.recruiting import RecruitOptions
from bot.games.core.hexes import distance
from bot.games.trektek.model import orders as o
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.planning.town_names import suggested_name
from bot.games.trektek.rules.realm.economy import payroll
from bot.games.trektek.rules.realm.settlements import fief_sites

_SAVING_TURNS = 3
"""It saves up for nothing that takes longer."""
_CREDIT = 3
"""Turns of a deficit that the treasury must cover, or units are disbanded."""


def spend(planner: Planner) -> None:
    assessment, plan = planner.assessment, planner.plan
    if plan.actions_left <= 0:
        return
    levies, civil, funds = RecruitOptions(assessment), CivilOptions(assessment, plan), Funds.of(plan)
    while plan.actions_left > 0:
        homes = plan.world.unbesieged(plan.me.id)
        chosen = _buy(planner, funds, [*civil.projects(funds, homes), *levies.projects(plan, funds, homes)])
        if chosen is None:
            return
        civil.bought(chosen.order)
        funds = funds.after(plan.spendable, chosen.upkeep, chosen.earnings, chosen.levels)


def _buy(planner: Planner, funds: Funds, projects: list[Project]) -> Project | None:
    cash = funds.cash + min(0, funds.balance)
    # The richer the nation, the more its actions limit it, rather than its money.
    action = 5 + max(0, cash) / 10
    for project in sorted(projects, key=lambda project: -project.worth / (project.cost + action)):
        if project.worth <= 0:
            break
        if project.cost <= max(0, cash):
            if planner.order(_named(planner.plan, project.order)):
                return project
        elif (turns := _wait(project.cost - cash, funds.balance)) <= _SAVING_TURNS:
            # Only what would not delay the better project is left to spend.
            cash = min(cash, cash + turns * funds.balance - project.cost)
    return None


def _named(plan: Plan, order: o.Paid) -> o.Paid:
    """A settlement is named only once it is chosen."""
    if isinstance(order, o.Found):
        return o.Found(name=suggested_name(plan.world, plan.me, order.at), at=order.at)
    return order


def _wait(shortfall: int, balance: int) -> int:
    return -(-shortfall // balance) if balance > 0 else _SAVING_TURNS + 1


def cut_upkeep(planner: Planner) -> None:
    """Disband what cannot be paid, least useful first, before it turns bandit (TREK-59)."""
    assessment, funds = planner.assessment, Funds.of(planner.plan)
    view = assessment.view
    # In danger it keeps every unit that it can pay this once.
    deficit = -funds.balance - funds.cash / (1 if assessment.dangers else _CREDIT)
    if deficit <= 0:
        return
    owed = payroll(view, assessment.me)
    owed.sort(key=lambda due: unit_strength(view.profile(assessment.me.id, due[1].design)) / due[2])
    for army, unit, upkeep in owed:
        if deficit > 0 and planner.order(o.Disband(army=army.id, design=unit.design, count=1)):
            deficit -= upkeep


def claim_fief(planner: Planner) -> None:
    """TREK-96. It waits a while for a resource to come within reach."""
    assessment, world = planner.assessment, planner.plan.world
    sites, resources = fief_sites(assessment.view, assessment.me), world.state.board.resources
    sites = [at for at in sites if at not in world.territory() and (at in resources or assessment.turn > 6)]
    if sites:
        planner.order(
            o.Claim(at=max(sites, key=lambda at: (at in resources, distance(at, assessment.me.capital))))
        )
