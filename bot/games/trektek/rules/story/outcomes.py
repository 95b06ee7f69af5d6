"""Carrying out what an event, a lot, a quest or the GM hands to a nation."""

from collections.abc import Iterator
from typing import Any

import msgspec

from bot.games.core.effects import Modifier
from bot.games.core.hexes import distance
from bot.games.core.input.names import spare_name
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.content import Outcome
from bot.games.trektek.model.deals import spoken_for, units_in
from bot.games.trektek.model.events import AccountLine, StoryEvent
from bot.games.trektek.model.state import Army, Nation, Quest, Settlement, Unit
from bot.games.trektek.rules.base import armies, raiders
from bot.games.trektek.rules.base.designs import stock_design
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.realm.items import characters_of
from bot.games.trektek.rules.realm.settlements import check_structure, shift_morale
from bot.games.trektek.rules.story.objectives import begin_step
from bot.games.trektek.rules.story.tellings import new_telling, retold
from bot.games.trektek.rules.war.aftermath import lose

FOES_APPEAR_AT = 3
"""Hexes from the settlement: near enough to matter, and a turn's warning at least."""


def apply_outcome(
    turn: TurnInProgress,
    nation: Nation,
    outcome: Outcome,
    source: str,
    settlement: Settlement | None = None,
    first_turn: int = 0,
    *,
    of_action: bool = False,
) -> Outcome:
    """Apply it at a settlement, the capital by default, and return the part that really happened.

    Lasting effects count their turns from `first_turn`, which is the next turn unless it is given.
    The outcome `of_action`, a custom one, renews no effect, and can cost troops afield (TREK-119).
    """
    world = turn.world
    home = settlement or turn.state.settlements[nation.capital]
    until = outcome.turns and (first_turn or turn.state.turn + 1) + outcome.turns - 1
    real: dict[str, Any] = {"resources": max(outcome.resources, -turn.spendable(nation))}
    turn.enter(nation, AccountLine("windfall", source, real["resources"]))
    changes = {name: _store_change(turn, nation, name, count) for name, count in outcome.special.items()}
    real["special"] = {name: count for name, count in changes.items() if count}
    for name, count in real["special"].items():
        nation.special[name] = nation.special.get(name, 0) + count
    real["happiness"], real["order"], real["spread"] = _shift_moods(turn, home, outcome)
    nation.items += outcome.items
    real["units"] = dict(_muster(turn, nation, home, outcome, until))
    real["ruin"] = min(outcome.ruin, len(home.structures))
    del home.structures[len(home.structures) - real["ruin"] :]
    real["structure"] = _erect(turn, home, outcome.structure)
    real["casualties"] = _casualties(turn, home, outcome.casualties, afield=of_action)
    if outcome.foes and not raiders.spawn(world, outcome.faction, outcome.foes, home.at, FOES_APPEAR_AT):
        real["foes"] = {}
    for scope, bearer in (("nation", nation.modifiers), ("bearer", home.modifiers)):
        if effects := tuple(effect for effect in outcome.effects if effect.scope == scope):
            modifier = Modifier(source=source, effects=effects, until=until)
            bearer[:] = [*bearer, modifier] if of_action else _renewed(bearer, modifier)
    if outcome.quest and not start_quest(turn, nation, outcome.quest):
        real["quest"] = ""
    world.changed(nation.id)
    return msgspec.structs.replace(outcome, **real)


def _renewed(modifiers: list[Modifier], new: Modifier) -> list[Modifier]:
    """The same passing trouble or boon is not doubled, and not cut short."""
    alike = [old for old in modifiers if old.until and (old.source, old.effects) == (new.source, new.effects)]
    until = new.until and max(each.until for each in (new, *alike))
    return [*(old for old in modifiers if old not in alike), msgspec.structs.replace(new, until=until)]


def _store_change(turn: TurnInProgress, nation: Nation, name: str, count: int) -> int:
    held, counter = nation.special.get(name, 0), turn.book.counters.get(name)
    return counter.bounded(held + count) - held if counter else max(count, -held)


def _shift_moods(turn: TurnInProgress, home: Settlement, outcome: Outcome) -> tuple[int, int, int]:
    """The greatest change in Happiness and in Order, and how many other settlements were reached."""
    if not (turn.book.flag("morale.enabled") and (outcome.happiness or outcome.order)):
        return 0, 0, 0
    others = [each for each in turn.world.settlements_of(home.owner) if each is not home]
    others = sorted(others, key=lambda each: distance(home.at, each.at))[: outcome.spread]
    happiness, order = [], []
    for settlement in (home, *others):
        before = settlement.happiness, settlement.order
        shift_morale(turn.world, settlement, outcome.happiness, outcome.order)
        happiness.append(settlement.happiness - before[0])
        order.append(settlement.order - before[1])
    return max(happiness, key=abs), max(order, key=abs), len(others)


def _muster(
    turn: TurnInProgress, nation: Nation, home: Settlement, outcome: Outcome, until: int
) -> Iterator[tuple[str, int]]:
    """Enlist as many of the units as the caps allow. Mercenaries need no room (TREK-102)."""
    world = turn.world
    for name, wanted in outcome.units.items():
        design = stock_design(world, name)
        hero = design.type == "character"
        room = wanted
        if hero:
            room = armies.hero_cap(world, nation) - armies.hero_count(world, nation.id)
        elif not until:
            room = armies.unit_cap(world, nation) - armies.unit_count(world, nation.id)
        ports = [
            s
            for s in (home, *world.settlements_of(nation.id))
            if design.type != "naval" or world.map.is_coastal(s.at)
        ]
        if room < 1 or not ports:
            continue
        # Ships get an army of their own, so that they do not tie the garrison to the water.
        army = (
            armies.new_army(world, nation, name, ports[0].at)
            if design.type == "naval"
            else armies.garrison_of(world, home)
        )
        for unit in armies.enlist(world, army, design.id, min(room, wanted), turn.state.turn):
            unit.serves_until = until
            if hero:
                unit.name = spare_name(name, (other.name for _, other in characters_of(world, nation.id)))
        yield name, min(room, wanted)


def _erect(turn: TurnInProgress, home: Settlement, structure: str) -> str:
    if not structure:
        return ""
    try:
        check_structure(turn.world, home, structure)
    except Refusal:
        return ""
    home.structures.append(structure)
    return structure


def _casualties(turn: TurnInProgress, home: Settlement, count: int, *, afield: bool) -> int:
    """The nearest first, and of those the newest. None afield is at sea, staked or in a held battle."""
    if not count:
        return 0
    world, held = turn.world, turn.state.held_battles
    staked = {unit.id for unit in units_in(spoken_for(turn.state))}

    def is_exposed(army: Army, unit: Unit) -> bool:
        if army.at == home.at or not afield:
            return army.at == home.at
        return not (
            world.map.is_water(army.at) or unit.id in staked or any(each.has(unit.id) for each in held)
        )

    soldiers = [(army, unit) for army, unit in world.units_of(home.owner) if not world.is_character(unit)]
    exposed = [pair for pair in soldiers if is_exposed(*pair)]
    victims = sorted(exposed, key=lambda pair: (distance(pair[0].at, home.at), -pair[1].id))[:count]
    for army, unit in victims:
        lose(turn, army, [unit], None)
    return len(victims)


def start_quest(turn: TurnInProgress, nation: Nation, name: str) -> bool:
    """A nation takes each quest once."""
    if name in nation.finished_quests or any(quest.name == name for quest in nation.quests):
        return False
    quest = Quest(name=name, telling=new_telling(turn, nation, name))
    nation.quests.append(quest)
    begin_step(turn.world, nation, quest)
    text = retold(turn.book.quests[name].text, quest)
    turn.events.append(
        StoryEvent(audience=(nation.id,), kind="quest", title=name, text=text, nation=nation.id)
    )
    return True


def expire_modifiers(turn: TurnInProgress) -> None:
    for modifiers in (
        *(nation.modifiers for nation in turn.state.nations.values()),
        *(settlement.modifiers for settlement in turn.state.settlements.values()),
    ):
        modifiers[:] = [each for each in modifiers if not each.until or each.until > turn.state.turn]
