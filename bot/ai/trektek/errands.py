"""Scouts: they search unique locations, hold outlying resources and, under fog, map the land."""

from bot.ai.trektek.mind import Mind
from bot.ai.trektek.organising import SCOUTS, with_role
from bot.ai.trektek.purse import Purse
from bot.ai.trektek.survey import Survey
from bot.games.core.hexes import Hex, distance, neighbours
from bot.games.core.names import spare_name
from bot.games.trektek import orders as o
from bot.games.trektek.geography import UNKNOWN
from bot.games.trektek.state import Army

_LOCATION_RANGE = 9
_RESOURCE_RANGE = 5
_MAPPING_RANGE = 10
_TRIES = 4


def _errands(mind: Mind) -> list[tuple[Hex, int]]:
    """Each hex worth a scout's while, with how many hexes of extra walking it is worth."""
    survey = mind.survey
    view, me = survey.view, survey.me
    if survey.character.stays_home:
        return []
    board, territory = view.state.board, mind.plan.world.territory()
    had = {*me.finished_quests, *(quest.name for quest in me.quests)}
    found = [(at, 8, _LOCATION_RANGE) for at, quest in board.locations.items() if quest not in had]
    held = {army.at for army in survey.armies}
    others = {army.at for army in view.state.armies.values()} - held
    free = [at for at, special in board.resources.items() if not special and at not in territory]
    free = [at for at in free if at not in others and survey.from_home(at) <= _RESOURCE_RANGE]
    if free and (headroom := Purse.of(mind.plan).headroom) >= 0:
        found += [(at, 3, _RESOURCE_RANGE) for at in free if at in held or headroom >= 10]
    if view.knowledge.sight is not None:
        terrain = view.map.terrain
        edge = (at for at in me.memory.explored if any(terrain.get(n) == UNKNOWN for n in neighbours(at)))
        found += [(at, 0, _MAPPING_RANGE) for at in edge]
    return [
        (at, pull)
        for at, pull, reach in found
        if not view.map.is_water(at)
        and at not in view.state.settlements
        and survey.from_home(at) <= reach
        and not survey.foes_near(at, 1)
    ]


def detach_scouts(mind: Mind) -> None:
    """Send out one more scout if there is work for it, or take back one that has none."""
    survey = mind.survey
    scouts, hosts = with_role(survey, "scout"), with_role(survey, "host")
    wanted = 0 if survey.dangers else min(survey.character.scouts, len(_errands(mind)))
    if len(scouts) > wanted:
        for scout in (scout for scout in scouts if survey.strength(scout)):
            if host := next((host for host in hosts if host.at == scout.at), None):
                mind.submit(o.Merge(army=scout.id, into=host.id))
                return
    elif len(scouts) < wanted:
        name = spare_name(SCOUTS, (army.name for army in survey.armies))
        for host in (host for host in hosts if len(host.units) > 2 and survey.from_home(host.at) == 0):
            soldiers = [unit.design for unit in host.units if not survey.view.is_character(unit)]
            if soldiers:
                design = min(soldiers, key=lambda each: survey.view.profile(host.owner, each).upkeep)
                mind.submit(o.Split(army=host.id, design=design, count=1, name=name))
                return


def run_errands(mind: Mind) -> None:
    survey = mind.survey
    scouts = with_role(survey, "scout")
    errands = _errands(mind) if scouts else []
    # One that stands on its errand keeps it.
    for scout in sorted(scouts, key=lambda scout: all(scout.at != at for at, _ in errands)):
        errands.sort(key=lambda errand: distance(scout.at, errand[0]) - errand[1] + _aside(survey, errand[0]))
        goal = next((at for at, _ in errands[:_TRIES] if go(mind, scout, at)), 0)
        if goal in survey.view.state.board.locations:
            mind.order(o.Explore(army=scout.id))
        elif not goal and not go(
            mind,
            scout,
            survey.me.capital if not survey.from_home(scout.at) else survey.nearest_home(scout.at).at,
        ):
            go(mind, scout, scout.at)
        errands = [errand for errand in errands if not goal or distance(errand[0], goal) > 2]


def _aside(survey: Survey, at: Hex) -> float:
    """Nearer home is better, and no two hexes tie."""
    return survey.from_home(at) / 2 + survey.whim("errand", at) / 10


def go(mind: Mind, army: Army, to: Hex) -> bool:
    """March there or, if it is there, drop any standing order."""
    if army.at != to:
        return mind.order(o.Move(army=army.id, to=to))
    return not (army.march or army.overwatch) or mind.order(o.Hold(army=army.id))
