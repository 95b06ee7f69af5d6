"""The units that a nation could raise or retrain, within the upkeep that it can bear (TREK-23, TREK-55)."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial

from bot.ai.trektek.base.assessment import Assessment
from bot.ai.trektek.base.funds import Funds
from bot.ai.trektek.base.strength import unit_strength
from bot.ai.trektek.economy.designing import arm_of, arms, merit, tier_at
from bot.ai.trektek.economy.projects import Project
from bot.ai.trektek.economy.technology import most_to_raise
from bot.ai.trektek.economy.training import TrainingOptions
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.profiles import Profile
from bot.games.trektek.model.state import TIERS, Design, Settlement
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.rules.base import armies
from bot.games.trektek.rules.base.technology import lacking
from bot.games.trektek.rules.realm.economy import penalty_points
from bot.games.trektek.rules.realm.recruiting import per_action, recruitable

MOST_UPKEEP = 0.85
"""The share of its income that a nation pays its army in its worst hour."""
_GROWING_YEARS = 14
_STRENGTH = 50
"""What one Infantry's strength is worth to a nation that wants more."""
_BETTER = 90
"""The least that it is worth in the units that it has, which take no more room under the cap."""
_FIRST_OF_TIER = 400
_FIXED_SHARE = 0.2
"""Of its upkeep, for an arm that it would not design but can buy ready-made (TREK-150)."""
_WATCH = 2
_GOOD_DRAFT = 3
_RIVALS_WITHIN = 9
_RIVALS_WEIGHED = 2
_REARMING = 0.4
"""The further share of its income that it pays when a neighbour is twice as strong."""


def _shortlist(assessment: Assessment) -> list[Design]:
    """Of other nations' troops it weighs only the best of each sort, and upgrades of any that it has."""
    view, me = assessment.view, assessment.me
    designs = recruitable(view, me)
    fielded = {unit.design for army in assessment.armies for unit in army.units}
    sorts: dict[object, list[Profile]] = {}
    for profile in (view.plain(design) for design in designs if design.owner not in ("", me.id)):
        sort = (arm_of(profile), profile.design.tier, *profile.needs, *profile.prerequisites)
        sorts.setdefault(sort, []).append(profile)
    best = {max(profiles, key=merit).design.id for profiles in sorts.values()}
    return [
        design
        for design in designs
        if design.owner in ("", me.id)
        or design.id in best
        or not fielded.isdisjoint(_ancestors(view, design))
    ]


def _ancestors(world: World, design: Design) -> tuple[str, ...]:
    parent = world.state.designs.get(design.parent)
    return (parent.id, parent.parent) if parent else ()


def _bulk(assessment: Assessment, nation: str) -> int:
    """A glance at a nation's might: its units by their tiers, and the levels that may hide more."""
    designs, units = assessment.view.state.designs, assessment.view.units_of(nation)
    return assessment.size(nation) + sum([1 + TIERS.index(designs[unit.design].tier) for _, unit in units])


class RecruitOptions:
    def __init__(self, assessment: Assessment) -> None:
        self.assessment = assessment
        view, me = assessment.view, assessment.me
        self._profile = cache(partial(view.profile, me.id))
        profiles = (self._profile(design.id) for design in _shortlist(assessment))
        self._profiles = [
            profile
            for profile in profiles
            if profile.is_military and not lacking(view, me.id, profile.prerequisites)
        ]
        self._militias = [profile for profile in self._profiles if arm_of(profile) == "militia"]
        self._merit, self._arm = cache(merit), cache(arm_of)
        self._training = TrainingOptions(assessment)
        might = assessment.might(me.id)
        self._in_peril = 1.3 * sum(assessment.dangers.values()) > might
        rivals = [
            other
            for other, away in assessment.neighbours.items()
            if away <= _RIVALS_WITHIN and other not in me.allies
        ]
        rivals.sort(key=lambda other: -_bulk(assessment, other))
        outgunned = max(map(assessment.might, rivals[:_RIVALS_WEIGHED]), default=0) / max(1, might) - 1
        share = assessment.character.army + _REARMING * max(0, min(1, outgunned))
        share = share * min(1, assessment.turn / _GROWING_YEARS) ** 2 + (0.2 if me.at_war else 0)
        self._share = MOST_UPKEEP if self._in_peril else min(MOST_UPKEEP, share)

    def projects(self, plan: Plan, funds: Funds, homes: list[Settlement]) -> Iterator[Project]:
        world = plan.world
        if not homes:
            return
        fielded = [
            self._profile(unit.design)
            for _, unit in world.units_of(plan.me.id)
            if not world.is_character(unit) and not unit.serves_until
        ]
        # Saved money does nothing, so a rich nation spends more freely.
        hoard = max(0, funds.cash - 2 * funds.income - 100) / 10
        if not self.assessment.character.appetite:
            hoard = min(hoard, funds.income / 10)
        room = min(self._share * funds.income + hoard, MOST_UPKEEP * funds.income + hoard / 2) - funds.upkeep
        wanting = max(0, room) / max(1, self._share * funds.income)
        keenness = _STRENGTH * (5 if self._in_peril else 0.6 + 2 * min(1, wanting))
        places = armies.unit_cap(world, plan.me) - armies.unit_count(world, plan.me.id)
        depot = max(homes, key=lambda home: (home.level, home.at == plan.me.capital))
        tier = tier_at(self.assessment, depot.level)
        first = tier != "Basic" and all(
            not (p.design.owner or p.fixed) or p.design.tier != tier for p in fielded
        )
        # Retraining gives more strength for the upkeep than any recruit, so it may go over the budget.
        yield from self._retraining(plan, funds, homes, max(room, funds.balance), max(keenness, _BETTER))
        for project in (
            self._recruits(plan, funds, depot, fielded, room, keenness, places) if places > 0 else ()
        ):
            upkeep = project.upkeep
            design = (
                world.state.designs[project.order.design] if isinstance(project.order, o.Recruit) else None
            )
            if (
                first
                and design
                and (design.type, design.tier) == ("troop", tier)
                and upkeep <= funds.balance / 2
            ):
                yield project._replace(worth=project.worth + _FIRST_OF_TIER)
            elif upkeep <= room or (upkeep <= 2 * room and upkeep <= funds.balance):
                yield project
        yield from self._training.projects(plan, max(keenness, _BETTER))
        if places > 0:
            yield from self._watches(plan, funds, homes, places)

    def _open_at(self, home: Settlement) -> list[Profile]:
        best = TIERS.index(tier_at(self.assessment, home.level))
        return [profile for profile in self._profiles if TIERS.index(profile.design.tier) <= best]

    def _recruits(
        self,
        plan: Plan,
        funds: Funds,
        depot: Settlement,
        fielded: list[Profile],
        room: float,
        keenness: float,
        places: int,
    ) -> Iterator[Project]:
        """An arm short of its share comes before more troops."""
        stocked = [each for each in self._open_at(depot) if most_to_raise(plan.world, plan.me, each.needs, 1)]
        ready_made = {each.design.type: _FIXED_SHARE for each in stocked if each.fixed and not each.is_naval}
        for arm, share in (ready_made | arms(self.assessment)).items():
            designs = [profile for profile in stocked if self._arm(profile) == arm]
            if not designs:
                continue
            profile = max(designs, key=self._merit)
            paid = sum(each.upkeep for each in fielded if self._arm(each) == arm)
            short = paid + profile.upkeep / 2 < share * self._share * funds.income
            if arm != "troop" and (not short or self._in_peril):
                continue
            price, draft = profile.price.total, per_action(plan.world, depot, profile)
            bearable = min(funds.cash // max(1, price), int(2 * room // max(1, profile.upkeep)))
            # Actions are scarce, so in quiet times it waits until it can pay for a good draft.
            least = 1 if self._in_peril else _GOOD_DRAFT
            count = min(draft or places, places, max(least, bearable))
            count = most_to_raise(plan.world, plan.me, profile.needs, count)
            worth = count * unit_strength(profile) * keenness * (1 if paid or arm == "troop" else 3)
            order = o.Recruit(design=profile.design.id, count=count, at=depot.at)
            yield Project(order, count * price, worth, count * profile.upkeep)

    def _retraining(
        self, plan: Plan, funds: Funds, homes: list[Settlement], room: float, keenness: float
    ) -> Iterator[Project]:
        view, me = self.assessment.view, plan.me.id
        fielded = plan.world.armies_of(me)
        for home in homes:
            present = Counter([unit.design for army in fielded if army.at == home.at for unit in army.units])
            for new in self._open_at(home) if present else ():
                for ancestor in _ancestors(view, new.design):
                    if not present[ancestor]:
                        continue
                    old = self._profile(ancestor)
                    each = max(1, view.book.number("retrain.min_price"), new.price.total - old.price.total)
                    more = new.upkeep - old.upkeep
                    count = max(1, min(present[ancestor], funds.cash // each, int(room // max(1, more))))
                    worth = count * (unit_strength(new) - unit_strength(old)) * keenness
                    order = o.Retrain(design=ancestor, into=new.design.id, count=count, at=home.at)
                    if count * more <= room:
                        yield Project(order, count * each, worth, count * more)

    def _watches(self, plan: Plan, funds: Funds, homes: list[Settlement], places: int) -> Iterator[Project]:
        """Militia for unruly settlements, and for all if that is the nation's way or they cost nothing."""
        world, me = plan.world, plan.me.id
        own = [(army.at, unit.design) for army, unit in world.units_of(me) if not unit.serves_until]
        posted = Counter([at for at, design in own if self._profile(design).can("militia")])
        # A revolt raises a bandit for each level, and they besiege an empty town at once (TREK-89).
        unruly = {home.at for home in homes if penalty_points(world, home, "order_penalty", home.order) > 0}
        for profile in self._militias:
            free = not profile.price.total
            everywhere = free or (
                self.assessment.character.walls and self.assessment.turn > _GROWING_YEARS / 2
            )
            for home in homes:
                size = max(_WATCH if everywhere else 0, home.level if free or home.at in unruly else 0)
                wanted = min(size - posted[home.at], places - 2)
                if wanted <= 0:
                    continue
                count = min(wanted, per_action(world, home, profile) or wanted)
                bearable = funds.upkeep + count * profile.upkeep <= (self._share + 0.1) * funds.income
                if (free or bearable) and TIERS[0] == profile.design.tier:
                    worth = count * (120 if home.at in self.assessment.dangers else 30)
                    order = o.Recruit(design=profile.design.id, count=count, at=home.at)
                    yield Project(order, count * profile.price.total, worth, count * profile.upkeep)
