"""Scouts: they search unique locations, hold outlying resources and, under fog, map the land."""

from bot.ai.trektek.base.funds import Funds
from bot.ai.trektek.base.planner import Planner
from bot.ai.trektek.war.organising import SCOUTS, with_role
from bot.games.core.hexes import Hex, distance, neighbours
from bot.games.core.input.names import spare_name
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.geography import UNKNOWN
from bot.games.trektek.model.state import Army

_LOCATION_RANGE = 9
_RESOURCE_RANGE = 5
_RESOURCE_PULL = 3
_MAPPING_RANGE = 10
_TRIES = 4


def _errands(planner: Planner) -> list[tuple[Hex, int]]:
    """Each hex worth a scout's while, with how many hexes of extra walking it is worth."""
    assessment = planner.assessment
    view, me = assessment.view, assessment.me
    if assessment.character.stays_home:
        return []
    board, territory = view.state.board, view.territory()
    had = {*me.finished_quests, *(quest.name for quest in me.quests)}
    found = [(at, 8, _LOCATION_RANGE) for at, quest in board.locations.items() if quest not in had]
    held = {army.at for army in assessment.armies}
    free = [at for at, special in board.resources.items() if not special and at not in territory]
    free = [at for at in free if assessment.from_home(at) <= _RESOURCE_RANGE]
    free = [at for at in free if at in held or not any(map(view.military, view.armies_at(at)))]
    if free and (headroom := Funds.of(planner.plan).headroom) >= 0:
        found += [(at, _RESOURCE_PULL, _RESOURCE_RANGE) for at in free if at in held or headroom >= 10]
    if view.knowledge.sight is not None:
        terrain = view.map.terrain
        edge = (at for at in me.memory.explored if any(terrain.get(n) == UNKNOWN for n in neighbours(at)))
        found += [(at, 0, _MAPPING_RANGE) for at in edge]
    return [
        (at, pull)
        for at, pull, reach in found
        if not view.map.is_water(at)
        and at not in view.state.settlements
        and assessment.from_home(at) <= reach
        and not assessment.foes_near(at, 1)
    ]


def detach_scouts(planner: Planner) -> None:
    """Send out one more scout if there is work for it, or take back one that has none."""
    assessment = planner.assessment
    scouts, hosts = with_role(assessment, "scout"), with_role(assessment, "host")
    wanted = 0 if assessment.dangers else min(assessment.character.scouts, len(_errands(planner)))
    if len(scouts) > wanted:
        for scout in (scout for scout in scouts if assessment.strength(scout)):
            if host := next((host for host in hosts if host.at == scout.at), None):
                planner.submit(o.Merge(army=scout.id, into=host.id))
                return
    elif len(scouts) < wanted:
        name = spare_name(SCOUTS, (army.name for army in assessment.armies))
        for host in (host for host in hosts if len(host.units) > 2 and assessment.from_home(host.at) == 0):
            soldiers = [unit.design for unit in host.units if not assessment.view.is_character(unit)]
            if soldiers:
                design = min(soldiers, key=lambda each: assessment.view.profile(host.owner, each).upkeep)
                planner.submit(o.Split(army=host.id, design=design, count=1, name=name))
                return


def scout(planner: Planner) -> None:
    """The nearest pairs of scout and errand are matched first, so that scouts do not swap goals."""
    assessment = planner.assessment
    idle = {scout.id: scout for scout in with_role(assessment, "scout")}
    errands = _errands(planner) if idle else []
    pairs = sorted(
        (
            distance(scout.at, at)
            - pull
            + assessment.from_home(at) / 2
            - (2 if _bound_for(scout, at) else 0),
            at,
            scout.id,
        )
        for scout in idle.values()
        for at, pull in errands
        if pull != _RESOURCE_PULL or assessment.view.military(scout)  # TREK-81
    )
    taken: list[Hex] = []
    tries = _TRIES * len(idle)
    for _, at, id_ in pairs:
        if id_ not in idle or not tries or any(distance(at, other) <= 2 for other in taken):
            continue
        tries -= 1
        if go(planner, idle[id_], at):
            _search(planner, idle.pop(id_), at)
            taken.append(at)
    for scout in idle.values():
        home = (
            assessment.nearest_home(scout.at).at if assessment.from_home(scout.at) else assessment.me.capital
        )
        if not go(planner, scout, home):
            go(planner, scout, scout.at)


def _bound_for(scout: Army, at: Hex) -> bool:
    return at == (scout.march.to if scout.march else scout.at)


def _search(planner: Planner, scout: Army, at: Hex) -> None:
    """Explore a unique location in the turn that the scout reaches it (TREK-108)."""
    world = planner.plan.world
    if at in world.state.board.locations and scout.id in world.state.armies:
        way = planner.plan.itinerary(world.state.armies[scout.id])
        if way is None or len(way.legs) == 1:
            planner.order(o.Explore(army=scout.id))


def go(planner: Planner, army: Army, to: Hex) -> bool:
    """March there or, if it is there, drop any standing order."""
    if army.at != to:
        return planner.order(o.Move(army=army.id, to=to))
    return not (army.march or army.overwatch) or planner.order(o.Hold(army=army.id))
