"""The advancements that a nation could teach its soldiers, judged by trying each on one of them (TREK-87)."""

from collections import Counter
from collections.abc import Iterator

from bot.ai.trektek.base.assessment import Assessment
from bot.ai.trektek.base.strength import unit_strength
from bot.ai.trektek.base.worth import HORIZON, needs_worth
from bot.ai.trektek.economy.projects import Project
from bot.ai.trektek.economy.technology import is_within_reach
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.state import Army, Training, Unit
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.rules.realm.settlements import suits_units

_CLASSES = 2
_FEWEST_PUPILS = 3


class TrainingOptions:
    def __init__(self, assessment: Assessment) -> None:
        self._assessment = assessment
        offered = assessment.book.offered("advancements", assessment.me.id)
        self._subjects = [name for name in offered if suits_units(assessment.view, name)]
        self._tried: dict[tuple[str, tuple[str, ...]], tuple[float, int]] = {}

    def projects(self, plan: Plan, keenness: float) -> Iterator[Project]:
        """It is done in the capital, which is the last settlement to be lost. `keenness` prices strength."""
        assessment, world, book = self._assessment, plan.world, plan.world.book
        most = book.number("research.per_unit")
        classes = Counter(
            (army.id, unit.design, tuple([each.name for each in unit.advancements]))
            for army in world.armies_of(plan.me.id)
            for unit in world.ready(army)
            if len(unit.advancements) < most and not unit.serves_until
        )
        for (army, design, known), pupils in classes.most_common(_CLASSES):
            if pupils < _FEWEST_PUPILS or design not in assessment.view.state.designs:
                continue
            strength, upkeep = self._on_paper(design, known)
            for name in self._subjects:
                advancement = book.advancements[name]
                if name in known or not is_within_reach(world, plan.me, advancement):
                    continue
                new_strength, new_upkeep = self._on_paper(design, (*known, name))
                gain = (new_strength - strength) * keenness + (upkeep - new_upkeep) * HORIZON
                if pupils * gain > advancement.cost + needs_worth(assessment, advancement.needs):
                    order = o.Research(advancement=name, at=plan.me.capital, army=army, design=design)
                    yield Project(order, advancement.cost, pupils * gain, pupils * (new_upkeep - upkeep))

    def _on_paper(self, design: str, known: tuple[str, ...]) -> tuple[float, int]:
        """The strength and the upkeep of one unit with these advancements."""
        if (design, known) not in self._tried:
            unit = Unit(id=0, design=design, advancements=tuple(Training(name=n, origin=0) for n in known))
            army = Army(id="", name="", owner=self._assessment.me.id, at=0, units=[unit])
            [profile] = self._assessment.view.profiles(army)
            self._tried[design, known] = unit_strength(profile), profile.upkeep
        return self._tried[design, known]
