"""What things are worth to a nation, in resources. Content is judged by its effects, never by its name."""

from collections.abc import Iterable, Mapping

from bot.ai.trektek.base.assessment import Assessment
from bot.ai.trektek.base.strength import unit_strength
from bot.games.core.effects import Effect
from bot.games.trektek.model.content import Outcome
from bot.games.trektek.model.profiles import Profile
from bot.games.trektek.model.vocabulary import STATS
from bot.games.trektek.rules.base.designs import stock_draft

HORIZON = 12
"""Turns over which something permanent is counted."""
STRENGTH_A_TURN = 5
"""What one Infantry's strength costs to keep."""
SPECIAL = 8
_COUNTER = 6
"""What a turn's income of a counter is worth."""
MORALE = 5

# For one point of the stat on one unit, settlement or nation, for one turn.
_A_TURN = {
    "hp": 2,
    "attacks": 2,
    "offense": 0.7,
    "defense": 0.7,
    "damage": 0.7,
    "save": 0.3,
    "movement": 0.3,
    "siege": 0.3,
    "price": -0.2,
    "upkeep": -1,
    "civilian": -3,
    "militia": -2,
    "no_melee": -2,
    "income": 1,
    "tribute": 1,
    "income_cap": 0.2,
    "structure_slots": 0.5,
    "structure_cost": -0.05,
    "upgrade_cost": -0.05,
    "found_cost": -0.05,
    "happiness_roll": 0.7,
    "order_roll": 0.7,
    "happiness_penalty": -0.7,
    "order_penalty": -0.7,
    "enemy_spies": -0.1,
    "level_gap": -2,
    "open_troops": 0,
    "paid_actions": 10,
}
_OTHER_STAT = 0.15
# A usual value of the stat, for an effect that multiplies it.
_USUAL = {"income": 30, "price": 15, "upkeep": 8, "movement": 3, "income_cap": 100, "structure_cost": 20}
_USUAL |= {"upgrade_cost": 80, "found_cost": 80, "siege_needed": 6}


def effects_worth(
    assessment: Assessment, effects: Iterable[Effect], turns: int = 0, bearers: int = 1
) -> float:
    """`bearers` is how many units an effect on a unit's stat serves, unless its scope is wider."""
    units = sum(len(army.units) for army in assessment.armies)
    total = 0.0
    for effect in effects:
        subject = STATS[effect.stat].subject
        usual = _USUAL.get(effect.stat, 0 if STATS[effect.stat].flag else 1)
        a_turn = _A_TURN.get(effect.stat, _OTHER_STAT)
        if effect.of:
            usual, a_turn = assessment.book.counters[effect.of].income, store_worth(assessment, effect.of)
        points = effect.add + (effect.times - 1) * usual + (0 if effect.set is None else effect.set - usual)
        served: float = 1
        if subject == "unit":
            served = {"bearer": bearers, "army": units / 2, "nation": units}[effect.scope]
        elif subject == "settlement" and effect.scope == "nation":
            served = len(assessment.homes)
        likelihood = 0.6 ** (len(effect.when) + (1 if effect.against else 0))
        total += a_turn * points * served * likelihood
    return total * min(turns or HORIZON, HORIZON)


def store_worth(assessment: Assessment, name: str) -> float:
    """Of one special resource, or one more point of a counter, which is a burden if its effects do harm."""
    counter = assessment.book.counters.get(name)
    if counter is None:
        return SPECIAL
    if assessment.me.special.get(name, 0) >= counter.most:
        return 0
    harms = effects_worth(assessment, [effect for effect in counter.effects if not effect.of]) < 0
    return (-_COUNTER if harms else _COUNTER) / max(1, abs(counter.income))


def needs_worth(assessment: Assessment, needs: Mapping[str, int]) -> float:
    """What it gives up in spending these. A counter cannot be sold, so is there to be spent."""
    if not needs:
        return 0
    return SPECIAL * sum(count for name, count in needs.items() if name not in assessment.book.counters)


def item_worth(assessment: Assessment, item: str) -> float:
    """A character counts double: it lasts longer than a soldier, and strikes more often."""
    return effects_worth(assessment, assessment.book.items[item].effects, bearers=2)


def outcome_worth(assessment: Assessment, outcome: Outcome) -> float:
    book = assessment.book
    worth: float = outcome.resources
    worth += sum(store_worth(assessment, name) * count for name, count in outcome.special.items())
    if book.flag("morale.enabled"):
        worth += MORALE * (outcome.happiness + outcome.order) * (1 + outcome.spread)
    worth += sum(item_worth(assessment, item) for item in outcome.items)
    worth += effects_worth(assessment, outcome.effects, outcome.turns, bearers=2)
    worth += (20 if outcome.quest else 0) - 25 * outcome.ruin - 15 * outcome.casualties
    if outcome.structure:
        worth += 10 + effects_worth(assessment, book.structures[outcome.structure].effects) / 2
    if outcome.units or outcome.foes:
        worth += _units_worth(assessment, outcome.units, outcome.turns)
        worth -= _units_worth(assessment, outcome.foes, 3)
    return worth


def stock_profile(assessment: Assessment, unit: str) -> Profile:
    return assessment.view.draft(assessment.me.id, stock_draft(assessment.view, unit))


def _units_worth(assessment: Assessment, units: Mapping[str, int], turns: int) -> float:
    worth = 0.0
    for name, count in units.items():
        profile = stock_profile(assessment, name)
        strength = unit_strength(profile) * (0.3 if profile.is_naval else 1)
        if turns:
            # Hired swords are of little use with no one to fight.
            busy = assessment.me.at_war or assessment.dangers
            worth += count * strength * STRENGTH_A_TURN * min(turns, HORIZON) * (1 if busy else 0.4)
        elif profile.is_character:
            worth += count * strength * STRENGTH_A_TURN * HORIZON / 2.5
            wider = [effect for effect in profile.design.effects if effect.scope != "bearer"]
            worth += effects_worth(assessment, wider)
        else:
            worth += count * max(5, 15 * strength + 2 * (strength * STRENGTH_A_TURN - profile.upkeep))
    return worth
