"""Founding, upgrading and building (TREK-79, TREK-83 to TREK-87)."""

from msgspec.structs import replace

from bot.games.core.hexes import Hex, distance, hex_name
from bot.games.core.input.names import counted, new_name, spare_name
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.geography import UNKNOWN
from bot.games.trektek.model.orders import Build, Claim, Found, Research, Upgrade
from bot.games.trektek.model.sight import from_outside, knows_of
from bot.games.trektek.model.state import Nation, Settlement, Training, Undertaking, Unit
from bot.games.trektek.model.vocabulary import STATS
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base.armies import is_garrison
from bot.games.trektek.rules.base.technology import require_prerequisites, require_unresearched
from bot.games.trektek.rules.base.turn import TurnInProgress


def working_settlement(world: World, nation: Nation, at: Hex, rule: str) -> Settlement:
    settlement = world.own_settlement(nation, at, rule)
    if settlement.given == world.state.turn:
        raise Refusal(f"{settlement.name} is a gift, which you can use from the next turn.", "TREK-114")
    if world.besiegers(settlement):
        raise Refusal(
            f"{settlement.name} is besieged, so it builds and recruits nothing. "
            "March a defender in to lift the siege.",
            "TREK-77",
        )
    return settlement


def settle(world: World, nation: Nation, name: str, at: Hex) -> Settlement:
    name = spare_name(name, (other.name for other in world.settlements_of(nation.id)))
    settlement = Settlement(
        at=at, name=name, owner=nation.id, age=world.state.next_number(), founder=nation.id
    )
    world.put_settlement(settlement)
    nation.capital = nation.capital or at
    world.changed(nation.id)
    return settlement


def rename(world: World, settlement: Settlement, text: str) -> None:
    """Its garrison takes the new name too."""
    others = (other.name for other in world.settlements_of(settlement.owner) if other is not settlement)
    name, armies = new_name(text, "settlement", others), world.armies_of(settlement.owner)
    for army in armies:
        if is_garrison(army, settlement):
            army.name = spare_name(f"{name} Garrison", (other.name for other in armies if other is not army))
    settlement.name = name


def welcome(world: World, settlement: Settlement) -> None:
    """Give a new settlement its starting Happiness (TREK-93)."""
    shift_morale(world, settlement, happiness=world.local(settlement, "starting_happiness").total)


def shift_morale(world: World, settlement: Settlement, happiness: int = 0, order: int = 0) -> None:
    limit = world.book.number("morale.limit")
    settlement.happiness = max(-limit, min(limit, settlement.happiness + happiness))
    settlement.order = max(-limit, min(limit, settlement.order + order))


def found_cost(world: World, nation: Nation) -> int:
    others = max(0, len(world.settlements_of(nation.id)) - 1)
    base = world.book.number("found.cost") + world.book.number("found.cost_step") * others
    return max(0, world.national(nation.id, "found_cost", base).total)


def upgrade_cost(world: World, settlement: Settlement) -> int:
    base = world.book.number("upgrade.cost_per_level") * settlement.level
    return max(0, world.local(settlement, "upgrade_cost", base).total)


def structure_cost(world: World, settlement: Settlement, structure: str) -> int:
    return max(0, world.local(settlement, "structure_cost", world.book.structures[structure].cost).total)


def structure_slots(world: World, settlement: Settlement) -> int:
    base = settlement.level + world.book.number("structures.base_slots")
    return world.local(settlement, "structure_slots", base).total


def structures_begun(settlement: Settlement) -> list[str]:
    """Those that stand and those under way, which fill a slot too (TREK-149)."""
    return [
        *settlement.structures,
        *(each.name for each in settlement.under_way if each.table == "structures"),
    ]


def check_site(world: World, nation: Nation, at: Hex) -> None:
    """TREK-79."""
    world.map.require(at)
    here, spacing, reach = hex_name(at), world.book.number("found.spacing"), world.book.number("found.reach")
    if world.map.is_water(at):
        raise Refusal(f"{here} is {world.map.terrain[at]}. Settlements stand on land.", "TREK-79")
    if not world.map.is_habitable(at):
        raise Refusal(f"{here} is {world.map.terrain[at]}, which is closed to settlers.", "TREK-146")
    crowding = [other for other in world.state.settlements.values() if distance(at, other.at) < spacing]
    if crowding:
        known = [other for other in crowding if knows_of(world, nation, other)]
        gap = (
            f"{counted(distance(at, known[0].at), 'hex')} from {known[0].name}"
            if known
            else "too near a settlement that you have not seen"
        )
        raise Refusal(
            f"{here} is {gap}. A settlement must be at least {spacing} from every other.", "TREK-79"
        )
    holder = world.territory().get(at, nation.id)
    if holder != nation.id:
        whose = world.name(holder) if world.in_contact(nation.id, holder) else "another nation"
        raise Refusal(f"{here} is in the territory of {whose}.", "TREK-79")
    near = any(distance(at, own.at) <= reach for own in world.settlements_of(nation.id))
    if not near and not any(army.at == at for army in world.armies_of(nation.id)):
        raise Refusal(
            f"{here} is more than {reach} hexes from your settlements. "
            "Choose a nearer hex, or march a unit there first.",
            "TREK-79",
        )


def sites(world: World, nation: Nation) -> list[Hex]:
    """Every hex where the nation could found a settlement, but for unexplored ones, which may be sea."""
    reach = world.book.number("found.reach")
    hexes = {at for own in world.settlements_of(nation.id) for at in world.map.within(own.at, reach)}
    found = []
    for at in sorted(hexes | {army.at for army in world.armies_of(nation.id)}):
        try:
            check_site(world, nation, at)
        except Refusal:
            continue
        if world.map.terrain[at] != UNKNOWN:
            found.append(at)
    return found


def found(turn: TurnInProgress, nation: Nation, order: Found) -> None:
    world = turn.world
    check_site(world, nation, order.at)
    name = new_name(order.name, "settlement", (own.name for own in world.settlements_of(nation.id)))
    turn.pay(nation, f"Founding {name}", found_cost(world, nation), actions=1)
    welcome(world, settle(world, nation, name, order.at))
    turn.tell("witnesses", "founded", nation.id, at=order.at)
    for witness in turn.witnesses(order.at) or ():  # Their eyes may be gone by the end of the update.
        turn.state.nations[witness].memory.settlements[order.at] = from_outside(
            world.state.settlements[order.at]
        )


def upgrade(turn: TurnInProgress, nation: Nation, order: Upgrade) -> None:
    world = turn.world
    settlement = working_settlement(world, nation, order.at, "TREK-79")
    if settlement.level >= world.book.number("settlement.max_level"):
        raise Refusal(f"{settlement.name} is level {settlement.level}, the highest there is.", "TREK-79")
    if order.at in turn.upgraded:
        raise Refusal(f"{settlement.name} already rises a level this turn. The next must wait.", "TREK-79")
    gap = world.national(nation.id, "level_gap").total
    others = [other for other in world.settlements_of(nation.id) if other is not settlement]
    lowest = min(others, key=lambda other: other.level, default=None)
    if gap and lowest and settlement.level + 1 - lowest.level > gap:
        raise Refusal(
            f"Your settlements stay within {counted(gap, 'level')} of each other. "
            f"Upgrade {lowest.name} first.",
            "TREK-97",
        )
    turn.pay(nation, f"Upgrading {settlement.name}", upgrade_cost(world, settlement), actions=1)
    settlement.level += 1
    turn.upgraded.add(order.at)
    world.changed(nation.id)
    turn.tell("witnesses", "upgraded", nation.id, at=order.at, count=settlement.level)


def check_structure(world: World, settlement: Settlement, name: str) -> None:
    structure, slots = world.book.structures[name], structure_slots(world, settlement)
    begun = structures_begun(settlement)
    if structure.unique and name in begun:
        raise Refusal(
            f"{settlement.name} has {name} already, and may have only one.", structure.rule or "TREK-83"
        )
    if structure.coastal and not world.map.is_coastal(settlement.at):
        raise Refusal(f"{name} needs a coast, and {settlement.name} is inland.", structure.rule or "TREK-83")
    if len(begun) >= slots:
        grows = settlement.level < world.book.number("settlement.max_level")
        raise Refusal(
            f"{settlement.name} has no free slot: it holds {counted(slots, 'structure')} "
            f"at level {settlement.level}."
            + (f" Upgrading it for {upgrade_cost(world, settlement)} adds one." if grows else ""),
            "TREK-83",
        )


def build(turn: TurnInProgress, nation: Nation, order: Build) -> None:
    world = turn.world
    settlement = working_settlement(world, nation, order.at, "TREK-83")
    _require_offered(world, nation, "structures", order.structure)
    check_structure(world, settlement, order.structure)
    structure = world.book.structures[order.structure]
    cost = structure_cost(world, settlement, order.structure)
    turn.pay(nation, f"{order.structure} at {settlement.name}", cost, actions=1, needs=structure.needs)
    _begin(
        turn, settlement, Undertaking(table="structures", name=order.structure, turns_left=structure.turns)
    )


def _begin(turn: TurnInProgress, settlement: Settlement, undertaking: Undertaking) -> None:
    """What takes one turn is finished at once, so that later orders can use it."""
    if undertaking.turns_left == 1:
        _finish(turn, settlement, undertaking)
        return
    settlement.under_way = (*settlement.under_way, undertaking)
    name, turns = undertaking.name, undertaking.turns_left
    turn.tell("nation", "begun", settlement.owner, at=settlement.at, thing=name, count=turns)


def advance_undertakings(turn: TurnInProgress, owner: str = "") -> None:
    """Each comes a turn nearer its end, unless it is besieged (TREK-149). A forecast gives its `owner`."""
    for at, settlement in sorted(turn.state.settlements.items()):
        if not (under_way := settlement.under_way) or owner not in ("", settlement.owner):
            continue
        if turn.world.besiegers(settlement):
            for each in under_way:
                turn.tell("nation", "work_halted", settlement.owner, at=at, thing=each.name)
            continue
        settlement.under_way = tuple(
            replace(each, turns_left=each.turns_left - 1) for each in under_way if each.turns_left > 1
        )
        for each in under_way:
            if each.turns_left <= 1:
                _finish(turn, settlement, each)


def _finish(turn: TurnInProgress, settlement: Settlement, undertaking: Undertaking) -> None:
    if undertaking.table == "structures":
        _finish_structure(turn, settlement, undertaking.name)
    else:
        _finish_research(turn, settlement, undertaking)


def _finish_structure(turn: TurnInProgress, settlement: Settlement, name: str) -> None:
    world = turn.world
    settlement.structures.append(name)
    world.changed(settlement.owner)
    if world.book.structures[name].public_service:
        lift = world.local(settlement, "public_service").total
        shift_morale(world, settlement, lift, lift)
    turn.tell("nation", "built", settlement.owner, at=settlement.at, thing=name)


def _finish_research(turn: TurnInProgress, settlement: Settlement, research: Undertaking) -> None:
    """Those of its pupils that the nation still has learn it, wherever they are."""
    nation, name = turn.state.nations[settlement.owner], research.name
    enrolled = set(research.pupils)
    pupils = [unit for _, unit in turn.world.units_of(nation.id) if unit.id in enrolled] if enrolled else []
    for unit in pupils:
        unit.advancements = (*unit.advancements, Training(name=name, origin=settlement.at))
    if not enrolled and name not in settlement.decrees:
        settlement.decrees.append(name)
    nation.credit("advancements")
    turn.world.changed(nation.id)
    turn.tell("nation", "researched", nation.id, at=settlement.at, thing=name, count=len(pupils))


def suits_units(world: World, advancement: str) -> bool:
    """Whether an advancement can go on units. Any can be a decree, which serves those in the settlement."""
    card = world.book.advancements[advancement]
    return not card.technology and all(
        STATS[effect.stat].subject == "unit" and effect.scope != "nation" for effect in card.effects
    )


def research(turn: TurnInProgress, nation: Nation, order: Research) -> None:
    """TREK-87."""
    world, name = turn.world, order.advancement
    settlement = working_settlement(world, nation, order.at, "TREK-87")
    _require_offered(world, nation, "advancements", name)
    pupils = _pupils(world, nation, order) if order.army else []
    if not pupils and name in settlement.decrees:
        raise Refusal(f"{settlement.name} has the decree {name} already.", "TREK-87")
    if not pupils and any(each.name == name and not each.pupils for each in settlement.under_way):
        raise Refusal(f"{settlement.name} is researching {name} already.", "TREK-149")
    advancement = world.book.advancements[name]
    if advancement.technology:
        require_unresearched(world, nation, name)
    turn.pay(nation, f"Researching {name}", advancement.cost, actions=1, needs=advancement.needs)
    enrolled = tuple(unit.id for unit in pupils)
    _begin(
        turn,
        settlement,
        Undertaking(table="advancements", name=name, turns_left=advancement.turns, pupils=enrolled),
    )


def _pupils(world: World, nation: Nation, order: Research) -> list[Unit]:
    army, most = world.own_army(nation, order.army), world.book.number("research.per_unit")
    if not suits_units(world, order.advancement):
        raise Refusal(f"{order.advancement} is a decree for a settlement. Leave out the unit.", "TREK-87")
    units = [unit for unit in world.ready(army) if unit.design == order.design]
    if not units:
        raise Refusal(f"{army.name} has no such unit ready to train.", "TREK-87")
    courses = {unit.id: [known.name for known in unit.advancements] for unit in units}
    for each in (each for home in world.settlements_of(nation.id) for each in home.under_way):
        for id_ in courses.keys() & each.pupils:
            courses[id_].append(each.name)
    pupils = [
        unit for unit in units if len(courses[unit.id]) < most and order.advancement not in courses[unit.id]
    ]
    if not pupils:
        raise Refusal(
            f"Those units have {order.advancement} already, or {most} advancements each.", "TREK-87"
        )
    return pupils


def _require_offered(world: World, nation: Nation, table: str, name: str) -> None:
    if name not in world.book.offered(table, nation.id):
        raise Refusal(f"{name} is not open to your nation.", "TREK-116")
    require_prerequisites(world, nation, name, world.book.table(table)[name].prerequisites)


def fief_sites(world: World, nation: Nation) -> list[Hex]:
    """The unclaimed hexes beside a feudal nation's territory, while it has its claim to make (TREK-96)."""
    if nation.fief or world.national(nation.id, "fief").total < 1:
        return []
    territory = world.territory()
    border = {near for at, owner in territory.items() if owner == nation.id for near in world.map.around(at)}
    return sorted(border - territory.keys())


def claim(turn: TurnInProgress, nation: Nation, order: Claim) -> None:
    if order.at not in fief_sites(turn.world, nation):
        raise Refusal(
            "A feudal nation claims one hex, once: an unclaimed one next to its territory.", "TREK-96"
        )
    nation.fief = order.at
    turn.world.changed(nation.id)
    turn.tell("witnesses", "claimed", nation.id, at=order.at)
