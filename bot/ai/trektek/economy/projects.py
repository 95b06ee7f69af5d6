"""The civil works that a nation could pay for, and what each is worth (TREK-79 to TREK-87)."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from bot.ai.trektek.base.assessment import Assessment
from bot.ai.trektek.base.funds import Funds
from bot.ai.trektek.base.temperaments import NATIVE_LEVEL
from bot.ai.trektek.base.worth import HORIZON, SPECIAL, effects_worth, needs_worth
from bot.ai.trektek.economy.technology import is_within_reach, opening_worths
from bot.games.core.hexes import Hex
from bot.games.core.refusal import Refusal
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.state import Settlement
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.rules.base.technology import attained, under_way
from bot.games.trektek.rules.realm import settlements


class Project(NamedTuple):
    order: o.Paid
    cost: int
    worth: float
    upkeep: int = 0
    earnings: float = 0
    levels: int = 0
    """These three are what it adds to the nation's."""


# The turn by which the capital should reach each level, from 2, to bring Elite and Legendary units in time.
_DUE = (3, 5, 8, 10)
_EMPTY_LAND = 4
"""Turns in which the land beyond the fog is taken to be unsettled."""
_HOARD = 800
_BARRACKS = 600
"""What it is worth to raise one more troop with every action."""
_LEARNING = 1.2
"""What any technology that does no harm is worth beyond its effects, for each resource that it costs."""
_LEVEL = 40
"""What a level is worth beyond its income: a slot, a longer siege, and score."""


class CivilOptions:
    """What is worth building in a settlement is weighed again only once something has been bought for it."""

    def __init__(self, assessment: Assessment, plan: Plan) -> None:
        self._assessment, self._plan = assessment, plan
        self._site = best_site(assessment, plan)
        self._improvements: dict[Hex, list[Project]] = {}

    def projects(self, funds: Funds, homes: list[Settlement]) -> Iterator[Project]:
        assessment, plan, world = self._assessment, self._plan, self._plan.world
        if self._site:
            yield _founding(assessment, plan, funds, self._site)
        raised = {order.at for order in plan.orders if isinstance(order, o.Upgrade)}
        ceiling = _ceiling(assessment, world)
        self._improvements |= _improvements(
            assessment, plan, funds, [home for home in homes if home.at not in self._improvements]
        )
        for home in homes:
            if home.at not in raised and home.level < ceiling:
                yield _upgrade(assessment, world, funds, home, ceiling)
            yield from self._improvements[home.at]

    def bought(self, order: o.Paid) -> None:
        if isinstance(order, o.Found):
            self._site = best_site(self._assessment, self._plan)
        elif isinstance(order, o.Upgrade | o.Build) or (isinstance(order, o.Research) and not order.army):
            del self._improvements[order.at]


def _improvements(
    assessment: Assessment, plan: Plan, funds: Funds, homes: list[Settlement]
) -> dict[Hex, list[Project]]:
    """The structures and decrees of each of these settlements."""
    if not homes:
        return {}
    world = plan.world
    openings = opening_worths(assessment, world)
    offered = world.book.offered("structures", plan.me.id)
    buildable = [name for name in offered if is_within_reach(world, plan.me, world.book.structures[name])]
    found: dict[Hex, list[Project]] = {home.at: [] for home in homes}
    for home in homes:
        if len(settlements.structures_begun(home)) < settlements.structure_slots(world, home):
            found[home.at] += _structures(assessment, world, funds, home, buildable, openings)
        if home.at == plan.me.capital:
            found[home.at] += _decrees(assessment, world, home, openings)
    return found


def best_site(assessment: Assessment, plan: Plan) -> Hex:
    """Where it would found its next settlement, or 0 for nowhere."""
    world, homes = plan.world, plan.world.settlements_of(plan.me.id)
    most = assessment.character.settlements
    if assessment.character.founding and plan.spendable > _HOARD:
        most += 2
    capital = world.state.settlements[plan.me.capital]
    # Under a level gap, every village holds the capital back (TREK-97).
    if world.national(plan.me.id, "level_gap").total and capital.level < _top(assessment):
        most = min(most, 4 if capital.level < 3 else 0)
    if sum(home.founder == plan.me.id for home in homes) >= most:
        return 0
    reach, spacing = world.book.number("found.reach"), world.book.number("found.spacing")
    near = {at for home in homes for at in world.map.disc(home.at, reach)}
    zone = set().union(*[world.map.disc(home.at, reach + spacing) for home in homes])
    for place in world.state.settlements.keys() & zone:
        near.difference_update(world.map.disc(place, spacing - 1))
    for foe in assessment.foes:
        if not near.isdisjoint(world.map.disc(foe.at, 3)):
            near.difference_update(world.map.disc(foe.at, 1 if assessment.keeps_off(foe) else 3))
    territory = world.territory()
    sites = [
        at
        for at in sorted(near)
        if world.map.terrain[at] in world.book.terrain
        and world.map.is_habitable(at)
        and territory.get(at, plan.me.id) == plan.me.id
    ]
    sight = assessment.view.knowledge.sight
    if sight is None:
        return max(sites, key=lambda at: _promise(assessment, world, at) + 3 * assessment.whim(at), default=0)
    # A settlement out of sight may bar a site, and a failure leaves no trace. So it gambles only now and
    # then, and not on the same hex each time.
    if assessment.turn > _EMPTY_LAND and not assessment.every(3, "gamble"):
        sites = [at for at in sites if sight.issuperset(world.map.disc(at, spacing - 1))]
    return max(
        sites,
        key=lambda at: _promise(assessment, world, at) + 20 * assessment.whim(at, assessment.turn),
        default=0,
    )


def _promise(assessment: Assessment, world: World, at: Hex) -> float:
    """A site that a neighbour could settle too may be lost to the die (TREK-3)."""
    reach = world.book.number("found.reach")
    places = world.state.settlements
    disputed = any(
        places[near].owner != assessment.me.id for near in places.keys() & world.map.disc(at, reach)
    )
    yields = _yield_within(world, at, 1) + _yield_within(world, at, 2) / 2
    return _earnings(assessment, world, at) + yields - (6 if disputed else 0)


def _earnings(assessment: Assessment, world: World, at: Hex) -> int:
    village = Settlement(at=at, name="", owner=assessment.me.id, age=0, founder=assessment.me.id)
    return world.local(village, "income", world.book.number("income.settlement")).total


def _yield_within(world: World, at: Hex, radius: int) -> float:
    """What the unclaimed resources there would bring each turn."""
    resources = world.state.board.resources
    return sum(
        SPECIAL / 2 if resources[place] else world.book.number("income.resource")
        for place in resources.keys() & world.map.disc(at, radius)
        if place not in world.territory()
    )


def _founding(assessment: Assessment, plan: Plan, funds: Funds, site: Hex) -> Project:
    world = plan.world
    earns = _earnings(assessment, world, site) + _yield_within(
        world, site, world.book.number("territory.radius")
    )
    # It brings slots as well, and the best use of a slot is more income.
    worth = (funds.gain(earns + 5, levels=1) * HORIZON + _LEVEL) * assessment.character.founding
    return Project(
        o.Found(name="", at=site), settlements.found_cost(world, plan.me), worth, earnings=earns, levels=1
    )


def _top(assessment: Assessment) -> int:
    most = assessment.book.number("settlement.max_level")
    return min(most, NATIVE_LEVEL) if assessment.character.stays_home else most


def _ceiling(assessment: Assessment, world: World) -> int:
    """The highest level to which it would and may raise a settlement now."""
    gap = world.national(assessment.me.id, "level_gap").total
    lowest = min((home.level for home in world.settlements_of(assessment.me.id)), default=0)
    return min(_top(assessment), lowest + gap) if gap else _top(assessment)


def _upgrade(assessment: Assessment, world: World, funds: Funds, home: Settlement, ceiling: int) -> Project:
    book, cost = world.book, settlements.upgrade_cost(world, home)
    earns: float = book.number("income.per_level")
    if home.level + 1 == book.number("territory.wide_level"):
        earns += _yield_within(assessment.view, home.at, book.number("territory.wide_radius"))
    worth = funds.gain(earns, levels=1) * HORIZON + _LEVEL
    capital = world.state.settlements[assessment.me.capital]
    late = assessment.turn - _DUE[min(capital.level, len(_DUE)) - 1]
    holds_back = ceiling <= capital.level < _top(assessment)
    if late >= 0 and (home is capital or holds_back):
        worth += cost * (1.5 + 0.5 * late)
    worth *= 0.3 if home.at in assessment.dangers else 1
    return Project(o.Upgrade(at=home.at), cost, worth, earnings=earns, levels=1)


def _structures(
    assessment: Assessment,
    world: World,
    funds: Funds,
    home: Settlement,
    names: list[str],
    openings: Mapping[str, float],
) -> Iterator[Project]:
    begun, has_morale = settlements.structures_begun(home), world.book.flag("morale.enabled")
    calming = {f"{mood}_roll": _calming(world, home, mood) for mood in ("happiness", "order") if has_morale}
    for name in names:
        structure = world.book.structures[name]
        if structure.unique and name in begun:
            continue
        worth, earns = openings[name], 0
        for effect in structure.effects:
            if effect.stat == "income" and effect.add and not effect.when and effect.scope == "bearer":
                worth += funds.gain(effect.add) * HORIZON
                earns += effect.add
            elif effect.stat == "recruits":
                drills = home.at == assessment.me.capital and "troop" in effect.against
                drills = drills and begun.count(name) < home.level - 2
                worth += _BARRACKS if drills else 0
            elif effect.stat == "defense":
                worth += 15 + 45 * assessment.character.walls + (70 if home.at in assessment.dangers else 0)
            elif effect.stat in calming:
                worth += effect.add * calming[effect.stat]
            else:
                worth += effects_worth(assessment, [effect])
        worth /= (1 + begun.count(name)) ** 1.5
        if worth > structure.cost + needs_worth(assessment, structure.needs):
            with suppress(Refusal):
                settlements.check_structure(world, home, name)
                cost = settlements.structure_cost(world, home, name)
                yield Project(o.Build(structure=name, at=home.at), cost, worth, earnings=earns)


def _calming(world: World, home: Settlement, mood: str) -> float:
    """What +1 to a roll is worth. A revolt shuts a settlement down, so Order is seen to before it falls."""
    if world.local(home, f"{mood}_roll").total >= world.book.number("morale.falls_on"):
        return 0
    harm, below = world.local(home, f"{mood}_penalty", 1).total, max(0, -int(getattr(home, mood)))
    return harm * home.level * (20 + 35 * below if mood == "order" else 3 + 5 * below)


def _decrees(
    assessment: Assessment, world: World, capital: Settlement, openings: Mapping[str, float]
) -> Iterator[Project]:
    """Research is done in the capital, which is the last settlement to be lost (TREK-87)."""
    me = world.state.nations[capital.owner]
    begun = {*capital.decrees, *under_way(world, me.id)}
    for name in world.book.offered("advancements", me.id):
        advancement = world.book.advancements[name]
        if name in begun or (settlements.suits_units(world, name) and not openings[name]):
            continue
        worth = effects_worth(assessment, advancement.effects) + openings[name]
        if advancement.technology and worth >= 0 and name not in attained(world, me.id):
            worth += _LEARNING * (advancement.cost + _LEVEL)
        elif advancement.technology or worth <= advancement.cost + needs_worth(assessment, advancement.needs):
            continue
        if is_within_reach(world, me, advancement):
            yield Project(o.Research(advancement=name, at=capital.at), advancement.cost, worth)
