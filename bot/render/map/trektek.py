"""A Trektek position as a scene to draw."""

import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import cast

from bot.games.core.hexes import Hex
from bot.games.trektek.model import orders as o
from bot.games.trektek.model import state
from bot.games.trektek.model.events import AnyEvent, Battle, Marched
from bot.games.trektek.model.profiles import Profile
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.view import WorldView
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.rules.base.obstacles import up_to_first_enemy
from bot.games.trektek.words.stock import STOCK
from bot.render.common.heraldry import BANDITS, arms_for
from bot.render.common.pen import mix
from bot.render.map.grid import Grid
from bot.render.map.scene import (
    STOCK_TERRAIN,
    ArmyKind,
    Arrow,
    Focus,
    Location,
    MapArmy,
    MapNation,
    MapPicture,
    MapSettlement,
    MapStyle,
    MapTerrain,
    PlannedSettlement,
    Resource,
    Scene,
    Symbols,
)

_STOCK_BY_NAME = {terrain.name.lower(): terrain for terrain in STOCK_TERRAIN.values()}
_TINTS = ("#b0609a", "#c9743c", "#5a6fc0", "#3f9c93", "#c9584c", "#8a66bd", "#c2a53a")


def colour_of(nation: state.Nation) -> int:
    if nation.colour is not None:
        return nation.colour
    return int((BANDITS if nation.kind == "wild" else arms_for(nation.banner)).colour[1:], 16)


def map_picture(data: bytes, backdrop: state.Backdrop) -> MapPicture:
    return MapPicture(data, backdrop.east / 4, backdrop.south / 4)


def scene_of(
    view: World,
    *,
    title: str = "",
    subtitle: str = "",
    events: Sequence[AnyEvent] = (),
    plan: Plan | None = None,
    focus: Hex = 0,
    radius: int = 4,
    highlights: Collection[Hex] = (),
    style: MapStyle | None = None,
    reader: str = "",
    picture: bytes = b"",
) -> Scene:
    """What a `WorldView` holds, or all of a plain `World`. `events` must be those its reader may know."""
    board, stacks = view.state.board, view.stacks()
    centre = Focus(focus, radius) if focus else None
    # Counters and sieges take long to work out, so a close-up has only its own.
    window = Grid.of(Scene(rows=board.rows, focus=centre, highlights=highlights, style=style))
    in_sight = view.knowledge.sight if isinstance(view, WorldView) else None
    # Under fog the picture is cut down to what is known, which may give it room.
    has_armies = window.has_room_for_armies or in_sight is not None
    nations = sorted(view.state.nations.values(), key=lambda nation: nation.name.casefold())
    return Scene(
        rows=board.rows,
        symbols=cast(Symbols, view.book.word("symbols")),
        words=view.book.words,
        terrain=terrain_of(view.book, board.rows),
        picture=map_picture(picture, board.backdrop) if picture and board.backdrop else None,
        title=title,
        subtitle=subtitle,
        in_sight=in_sight,
        nations=[
            MapNation(nation.id, nation.name, f"#{colour_of(nation):06x}", arms_for(nation.banner).emblem)
            for nation in nations
            if nation.kind != "wild"
        ],
        territory=view.territory(),
        settlements=[
            MapSettlement(
                at,
                town.name,
                town.owner,
                town.level,
                capital=view.state.nations[town.owner].capital == at,
                besieged=bool(view.besiegers(town, stacks.get(at, []))),
                great_work=bool(town.works),
            )
            for at, town in view.state.settlements.items()
            if at in window
        ],
        armies=[
            _counter(view, army)
            for at, stack in stacks.items()
            if has_armies and at in window
            for army in stack
            if army.units
        ],
        resources=[Resource(at, special or None) for at, special in board.resources.items()],
        magical=list(board.magical),
        locations=[Location(at, view.book.quests[quest].location) for at, quest in board.locations.items()],
        regions=board.regions,
        arrows=[*_past(events), *(_intended(plan) if plan else ())],
        battles=[event.at for event in events if isinstance(event, Battle)],
        planned=_planned(plan) if plan else (),
        highlights=highlights,
        focus=centre,
        style=style,
        reader=plan.me.id if plan else reader,
    )


def terrain_of(book: Rulebook, rows: Sequence[str]) -> dict[str, MapTerrain]:
    """By symbol. Retired terrain is left out, unless it is still on the map."""
    offered = book.offered("terrain")
    return {
        terrain.symbol: _look(book, name)
        for name, terrain in book.terrain.items()
        if name in offered or any(terrain.symbol in row for row in rows)
    }


def _look(book: Rulebook, name: str) -> MapTerrain:
    """With no colour given, it is a tint of what it counts as, so that the two can be told apart."""
    terrain = book.terrain[name]
    land = "water" not in terrain.tags
    like = next((_STOCK_BY_NAME[tag] for tag in (name, *terrain.tags) if tag in _STOCK_BY_NAME), None)
    base = like or _STOCK_BY_NAME["plains" if land else "shallows"]
    tint = _TINTS[zlib.crc32(name.encode()) % len(_TINTS)]
    colour = terrain.colour or (base.colour if name in _STOCK_BY_NAME else mix(base.colour, tint, 0.45))
    pattern = terrain.pattern or ("none" if land and not like else base.pattern)
    own = (
        book.words[name][name in STOCK[name].many] if name in _STOCK_BY_NAME and name in book.words else name
    )
    return MapTerrain(own[0].upper() + own[1:], colour, pattern, land)


def _counter(world: World, army: state.Army) -> MapArmy:
    counts = Counter([unit.design for unit in army.units])
    profiles = {world.profile(army.owner, design): count for design, count in counts.items()}
    kinds: Counter[ArmyKind] = Counter()
    for profile in (profile for profile in profiles if profile.is_military):
        kinds[_kind(profile)] += profiles[profile]
    # A fleet is a fleet however many it carries.
    kind: ArmyKind = "sea" if "sea" in kinds else max(kinds, key=kinds.__getitem__, default="civilian")
    hero = any(profile.is_character for profile in profiles)
    return MapArmy(army.at, army.owner, len(army.units), kind, hero, army.overwatch is not None)


def _kind(profile: Profile) -> ArmyKind:
    if profile.design.monster:
        return "monster"
    return "sea" if profile.is_naval else "air" if profile.is_air else "land"


def _past(events: Sequence[AnyEvent]) -> Iterator[Arrow]:
    for event in events:
        if isinstance(event, Marched):
            yield Arrow(event.path, event.nation)
        elif isinstance(event, Battle) and event.fired_from:
            volleys = (blow for phase in event.phases if phase.kind == "volley" for blow in phase.blows)
            gunners = {event.fighters[blow.attacker].nation for blow in volleys}
            # The event does not say whose guns stood where, so a joint volley is in no nation's colour.
            owner = gunners.pop() if len(gunners) == 1 else ""
            yield from (Arrow((at, event.at), owner, "bombard") for at in event.fired_from)


def _intended(plan: Plan) -> Iterator[Arrow]:
    me, armies = plan.me.id, plan.world.state.armies
    for army in plan.world.armies_of(me):
        if army.march and (itinerary := plan.itinerary(army)):
            way = up_to_first_enemy(plan.world, army, itinerary.route.path)
            path, steps = (army.at, *way), itinerary.legs[0].steps
            strikes = (army.march.attack or len(way) < len(itinerary.route.path)) and steps >= len(way)
            yield Arrow(path[: steps + 1], me, "attack" if strikes else "ordered")
            if path[steps + 1 :]:
                yield Arrow(path[steps:], me, "later")
    for order in (step.order for step in plan.steps if not step.refusal):
        if isinstance(order, o.Drop) and order.army in armies:
            yield Arrow((armies[order.army].at, order.to), me, "ordered")
        elif isinstance(order, o.Bombard) and order.army in armies:
            foe = armies.get(plan.world.state.merged.get(order.foe, order.foe))
            yield Arrow((armies[order.army].at, foe.at if foe else order.at), me, "bombard")


def _planned(plan: Plan) -> list[PlannedSettlement]:
    return [
        PlannedSettlement(step.order.at, plan.me.id, step.order.name)
        for step in plan.steps
        if isinstance(step.order, o.Found) and not step.refusal
    ]
