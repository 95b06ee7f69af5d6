"""What differs between two positions, in words. Given two views, it says only what their viewer may know."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from bot.games.core.hexes import hex_name, middle_of
from bot.games.core.input.names import counted, listed
from bot.games.trektek.model.deals import treaty_words, updates_left
from bot.games.trektek.model.state import Army, Deal, Design, Nation, Settlement, Unit
from bot.games.trektek.model.world import World
from bot.present.trektek.words.wording import tally

_MOST_NAMED = 8
Key: TypeAlias = tuple[str, str, str]
"""A kind of thing, its ID, and one of its facts. With no fact, the thing itself has come or gone."""


class _Thing(NamedTuple):
    name: str
    summary: str
    facts: dict[str, object]


def differences(before: World, after: World, names: Mapping[str, str]) -> dict[Key, str]:
    """Lines of plain text. `names` has every nation's present name, by ID."""
    found = dict(_hexes(before, after))
    old, new = dict(_things(before, after, names)), dict(_things(after, before, names))
    for key in {**old, **new}:
        if key not in new:
            found[*key, ""] = f"Gone: {old[key].name}, {old[key].summary}"
        elif key not in old:
            found[*key, ""] = f"New: {new[key].name}, {new[key].summary}"
        else:
            for fact, value in new[key].facts.items():
                if (was := old[key].facts[fact]) != value:
                    found[*key, fact] = f"{old[key].name}, {fact}: {was} → {value}"
    return found | dict(_regions(before, after)) | dict(_relations(before, after))


def _hexes(before: World, after: World) -> Iterator[tuple[Key, str]]:
    old, new = _ground(before), _ground(after)
    for fact in (each for each in old if old[each] != new[each]):
        for at in sorted(old[fact].keys() | new[fact].keys()):
            if (was := old[fact].get(at, "none")) != (now := new[fact].get(at, "none")):
                yield ("hex", str(at), fact), f"{hex_name(at)}, {fact}: {was} → {now}"


def condensed(changes: Mapping[Key, str]) -> list[str]:
    """Their lines, with one for all the hexes that have changed alike."""
    alike: dict[Key | str, list[str]] = {}
    for key, line in changes.items():
        alike.setdefault(line.partition(", ")[2] if key[0] == "hex" else key, []).append(line)
    return [
        f"{_hexes_in(lines)}, {change}" if len(lines) > 1 else lines[0] for change, lines in alike.items()
    ]


def _hexes_in(lines: list[str]) -> str:
    names = [line.partition(", ")[0] for line in lines]
    return (
        listed(names) if len(names) <= _MOST_NAMED else f"{len(names):,} hexes from {names[0]} to {names[-1]}"
    )


def _regions(before: World, after: World) -> Iterator[tuple[Key, str]]:
    old, new = before.state.board.regions, after.state.board.regions
    for name in {**old, **new}:
        if name not in new:
            yield ("region", name, ""), f"Gone: the region {name}"
        elif (hexes := new[name]) != old.get(name):
            extent = f"{counted(len(hexes), 'hex')} round {hex_name(middle_of(hexes))}"
            yield ("region", name, ""), f"{'Redrawn' if name in old else 'New'}: the region {name}, {extent}"


def _ground(world: World) -> dict[str, Mapping[int, str]]:
    board, quests = world.state.board, world.book.quests
    return {
        "terrain": world.map.terrain,
        "resource": {at: name or "plain" for at, name in board.resources.items()},
        "magical terrain": {at: f"costs {cost}" for at, cost in board.magical.items()},
        "unique location": {at: quests[name].location or "unnamed" for at, name in board.locations.items()},
        "start": dict.fromkeys(board.starts, "yes"),
    }


def _things(world: World, other: World, names: Mapping[str, str]) -> Iterator[tuple[tuple[str, str], _Thing]]:
    """Without the settlements and armies that are the same in the other world, which are nearly all."""
    theirs = other.state
    same_designs = all(theirs.designs.get(id_, each) == each for id_, each in world.state.designs.items())
    for nation in world.nations():
        yield ("nation", nation.id), _nation(world, nation)
    for at, settlement in world.state.settlements.items():
        if settlement != theirs.settlements.get(at):
            yield ("settlement", str(at)), _settlement(settlement, names[settlement.owner])
    for army in world.armies():
        if not same_designs or army != theirs.armies.get(army.id):
            yield ("army", army.id), _army(world, army, names[army.owner])
    for design in world.state.designs.values():
        if design.owner and design != theirs.designs.get(design.id):
            yield ("design", design.id), _design(world, design, names[design.owner])
    for deal in world.state.deals:
        if deal not in theirs.deals:
            yield ("deal", deal.offer.id), _deal(world, deal, names)


def _nation(world: World, nation: Nation) -> _Thing:
    facts: dict[str, object] = {
        "name": nation.name,
        "treasury": nation.treasury,
        "government": nation.government or "none",
        "doctrines": _some(nation.doctrines),
        "capital": hex_name(nation.capital) if nation.capital else "unknown",
        "items": _some(nation.items),
        "special resources": _some(
            f"{count} {name}"
            for name, count in nation.special.items()
            if count and name in world.book.special
        ),
        **{f"its {name}": nation.special.get(name, 0) for name in world.book.counters},
        "lasting effects": _some(modifier.source for modifier in nation.modifiers),
    }
    return _Thing(nation.name, "a native people" if nation.kind == "native" else "a nation", facts)


def _settlement(settlement: Settlement, owner: str) -> _Thing:
    facts: dict[str, object] = {
        "name": settlement.name,
        "owner": owner,
        "level": settlement.level,
        "structures": _some(settlement.structures),
        "great works": _some(settlement.works),
        "work under way": settlement.building.work if settlement.building else "none",
        "decrees": _some(settlement.decrees),
        "Happiness": settlement.happiness,
        "Order": settlement.order,
        "siege": settlement.siege,
        "lasting effects": _some(modifier.source for modifier in settlement.modifiers),
    }
    summary = f"a level {settlement.level} settlement of {owner} at {hex_name(settlement.at)}"
    return _Thing(settlement.name, summary, facts)


def _army(world: World, army: Army, owner: str) -> _Thing:
    names = [_unit(world, unit) for unit in army.units]
    units = tally(names, (name for name, unit in zip(names, army.units, strict=True) if unit.name))
    facts: dict[str, object] = {
        "name": army.name,
        "place": hex_name(army.at),
        "units": units,
        "worn items": _some(item for unit in army.units for item in unit.items),
        "keeps to a lair": "yes" if army.lair else "no",
    }
    return _Thing(f"{army.name} ({owner})", f"{units} at {hex_name(army.at)}", facts)


def _design(world: World, design: Design, owner: str) -> _Thing:
    kind = f"{design.tier} {'monster ' if design.monster else ''}{design.type}"
    line = world.plain(design).line
    keywords = _some(filter(None, (*design.keywords, design.trait)))
    facts: dict[str, object] = {"name": design.name, "kind": kind, "stat line": line, "keywords": keywords}
    return _Thing(f"The design {design.name} ({owner})", f"{kind}, {line}, keywords: {keywords}", facts)


def _deal(world: World, deal: Deal, names: Mapping[str, str]) -> _Thing:
    offer = deal.offer
    parts = [
        f"{names[each.giver]} gives {replace(each.term, turns=left).words}"
        for each in offer.clauses
        if (left := updates_left(world.state, deal, each.term.turns))
    ]
    if left := updates_left(world.state, deal, offer.turns):
        parts.append(treaty_words(offer.treaty, left))
    terms = "; ".join([*parts, f'"{offer.terms}"'] if offer.terms else parts) or "arrears"
    parties = f"{names[offer.sender]} and {names[offer.receiver]}"
    return _Thing(f"The deal of {parties}", terms, {"parties": parties, "terms": terms})


def _unit(world: World, unit: Unit) -> str:
    return world.unit_name(unit) + (f" (wounds {unit.wounds})" if unit.wounds else "")


def _relations(before: World, after: World) -> Iterator[tuple[Key, str]]:
    nations = [nation for nation in after.nations() if nation.id in before.state.nations]
    for index, one in enumerate(nations):
        for other in nations[index + 1 :]:
            was, now = _relation(before.state.nations[one.id], other.id), _relation(one, other.id)
            if was != now:
                yield ("relation", one.id, other.id), f"{one.name} and {other.name}: {was} → {now}"


def _relation(nation: Nation, other: str) -> str:
    return "at war" if other in nation.at_war else "allied" if other in nation.allies else "at peace"


def _some(names: Iterable[str]) -> str:
    return ", ".join(sorted(names)) or "none"
