"""Steps 7 and 8 of the update: income and upkeep (TREK-57, TREK-59, TREK-80 to TREK-82, TREK-89)."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from bot.games.core.effects import Value
from bot.games.core.hexes import Hex, hex_name
from bot.games.trektek.model.events import AccountLine
from bot.games.trektek.model.state import Army, Nation, Settlement, Unit
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base import raiders
from bot.games.trektek.rules.base.turn import TurnInProgress

UNHAPPINESS = "Unhappiness"
OVER_THE_CAP = "Over the income cap"


def income_cap(world: World, nation: Nation) -> int:
    levels = sum(settlement.level for settlement in world.settlements_of(nation.id))
    base = world.book.number("income.cap_base") + world.book.number("income.cap_per_level") * levels
    return max(0, world.national(nation.id, "income_cap", base).total)


def held_resources(world: World, nation: str) -> list[Hex]:
    """The natural resources to which it alone has a claim."""
    territory, camps = world.territory(), {army.at for army in world.armies_of(nation)}
    nearby = world.state.board.resources.keys() & camps.union(world.claims_of(nation))
    within_reach = {at for at in nearby if at in camps or territory.get(at) == nation}
    return [at for at, nations in claimants(world, within_reach).items() if nations == [nation]]


def claimants(world: World, resources: Collection[Hex]) -> dict[Hex, list[str]]:
    """Who has a claim to each natural resource: those who occupy it, else its territory's owner (TREK-81)."""
    territory = world.territory()
    standing: dict[Hex, list[str]] = {}
    for army in world.state.armies.values():
        if army.at in resources and world.military(army):
            holder = territory.get(army.at, army.owner)
            if holder == army.owner or world.hostile(army.owner, holder):
                standing.setdefault(army.at, []).append(army.owner)
    return {
        at: world.by_name(standing.get(at) or [territory[at]])
        for at in sorted(resources)
        if at in standing or at in territory
    }


def penalty_points(world: World, settlement: Settlement, stat: str, value: int) -> int:
    """TREK-89: the points below 0, as the government multiplies them."""
    if value >= 0 or not world.book.flag("morale.enabled"):
        return 0
    return max(0, world.local(settlement, stat, -value).total)


def income_lines(
    world: World, nation: Nation, resources: Sequence[Hex], stacks: Mapping[Hex, list[Army]]
) -> list[AccountLine]:
    """A nation's recurring income, line by line, given the resource hexes that it holds."""
    book = world.book
    lines: list[AccountLine] = []
    unrest = Fraction(0)
    for settlement in world.settlements_of(nation.id):
        if world.besiegers(settlement, stacks.get(settlement.at, [])):
            continue
        first, step = (
            ("capital", "capital_per_level")
            if settlement.at == nation.capital
            else ("settlement", "per_level")
        )
        base = book.number(f"income.{first}") + book.number(f"income.{step}") * (settlement.level - 1)
        earned = world.local(settlement, "income", base)
        lines.append(AccountLine("income", f"{settlement.name}, level {settlement.level}", base))
        lines += _breakdown(earned, base, f" at {settlement.name}")
        percent = book.number("morale.income_percent") * penalty_points(
            world, settlement, "happiness_penalty", settlement.happiness
        )
        unrest += Fraction(max(0, earned.total) * min(100, percent), 100)
    plain = [at for at in resources if not world.state.board.resources[at]]
    lines += [
        AccountLine("income", f"Resource at {hex_name(at)}", book.number("income.resource")) for at in plain
    ]
    lines += _breakdown(world.national(nation.id, "tribute"), 0, "")
    gross = sum(line.amount for line in lines)
    if gross <= 0:
        return []
    capped = min(gross, income_cap(world, nation))
    lines.append(AccountLine("income", f"{OVER_THE_CAP} of {capped}", capped - gross))
    # The cap takes the same share of every settlement's income, and unhappiness comes after it.
    net = max(0, math.ceil(capped - unrest * capped / gross))
    lines.append(AccountLine("income", UNHAPPINESS, net - capped))
    return [line for line in lines if line.amount]


def _breakdown(value: Value, base: int, where: str) -> list[AccountLine]:
    """The lines that take `base` to the value's total, which is never below 0."""
    lines = [
        AccountLine("income", part.source + where, int(part.amount))
        for part in value.parts
        if part.operation == "add"
    ]
    rest = max(0, value.total) - base - sum(line.amount for line in lines)
    scaling = [part.source for part in value.parts if part.operation != "add"]
    return [*lines, AccountLine("income", (", ".join(scaling) or "Income is never below 0") + where, rest)]


def collect_income(turn: TurnInProgress) -> None:
    world, stacks = turn.world, turn.world.stacks()
    held: dict[str, list[Hex]] = {}
    for at, nations in claimants(world, turn.state.board.resources).items():
        held.setdefault(turn.decide(nations, f"resource/{at}", f"the yield of {hex_name(at)}"), []).append(at)
    for nation in world.nations():
        for line in income_lines(world, nation, held.get(nation.id, []), stacks):
            turn.enter(nation, line)
        for special in filter(None, (turn.state.board.resources[at] for at in held.get(nation.id, []))):
            nation.special[special] = nation.special.get(special, 0) + turn.book.number("income.special")
            turn.tell("nation", "yield", nation.id, thing=special, count=turn.book.number("income.special"))


def payroll(world: World, nation: Nation) -> list[tuple[Army, Unit, int]]:
    """Each unit that is owed upkeep, in the order in which it is paid (TREK-59)."""
    rank = {army: place for place, army in enumerate(nation.priority)}
    owed = [
        (army, unit, profile.upkeep)
        for army in world.armies_of(nation.id)
        for unit, profile in zip(army.units, world.profiles(army), strict=True)
        if profile.upkeep and not unit.serves_until
    ]
    return sorted(owed, key=lambda entry: (rank.get(entry[0].id, len(rank)), entry[1].id))


def upkeep_lines(world: World, paid: Sequence[tuple[Army, Unit, int]]) -> list[AccountLine]:
    groups = Counter((world.unit_name(unit), upkeep) for _, unit, upkeep in paid)
    return [
        AccountLine("upkeep", f"{world.counted_units(count, name)} at {each}", -count * each)
        for (name, each), count in groups.items()
    ]


def pay_upkeep(turn: TurnInProgress) -> None:
    world = turn.world
    needs = turn.book.number("upkeep.bandit_on")
    for nation in world.nations():
        left, paid, unpaid = nation.treasury, [], []
        for entry in payroll(world, nation):
            if entry[2] <= left:
                left -= entry[2]
                paid.append(entry)
            else:
                unpaid.append(entry)
        for line in upkeep_lines(world, paid):
            turn.enter(nation, line)
        if unpaid:
            turn.tell("nation", "unpaid", nation.id, count=len(unpaid))
        deserters: dict[str, list[Unit]] = {}
        for army, unit, _ in unpaid:
            purpose = f"Unpaid {world.unit_name(unit)} in {army.name} turns bandit"
            if turn.check(nation.id, f"upkeep/{nation.id}", purpose, needs) >= needs:
                deserters.setdefault(army.id, []).append(unit)
        for army_id, units in deserters.items():
            army = turn.state.armies[army_id]
            turn.tell("witnesses", "deserted", nation.id, at=army.at, thing=army.name, count=len(units))
            raiders.turn_bandit(world, army, units)
