"""Relieving sieges, manning threatened settlements and hunting raiders (TREK-60, TREK-77)."""

from bot.ai.trektek.errands import go
from bot.ai.trektek.mind import Mind
from bot.ai.trektek.survey import Survey
from bot.games.core.hexes import Hex, distance
from bot.games.trektek import orders as o
from bot.games.trektek.state import Army

_HUNTING_RANGE = 4
_HUNTING_EDGE = 1.5
_LAIR_EDGE = 2.2


def defend(mind: Mind, free: list[Army]) -> list[Army]:
    """Give the armies that are needed at home their orders, and return the rest."""
    survey = mind.survey
    places = survey.view.state.settlements
    for at in sorted(survey.dangers, key=lambda at: (at != survey.me.capital, -places[at].level, at)):
        danger, besieged = survey.dangers[at], bool(survey.view.besiegers(places[at]))
        raiders = all(survey.is_wild(foe) for foe in survey.foes_near(at, _HUNTING_RANGE))
        posted = survey.total(army for army in survey.armies if army.at == at and army not in free)
        # A siege abroad is not given up for raiders, who capture nothing.
        near = [
            army
            for army in free
            if _arrives(survey, army, at, besieged) and not (raiders and besieging(survey, army))
        ]
        last_stand = at == survey.me.capital and (not besieged or len(survey.homes) == 1)
        if posted + survey.total(near) < danger * (1 if besieged else 0.75) and not last_stand:
            continue
        for army in sorted(near, key=lambda army: (army.at != at, -survey.strength(army))):
            if posted >= 2 * danger:
                break
            sallies = raiders and not besieged and not survey.foes_near(at, 0) and _hunt(mind, army, at)
            if sallies or _come(mind, army, at, besieged):
                posted += survey.strength(army)
                free = [other for other in free if other is not army]
    return free


def besieging(survey: Survey, army: Army) -> bool:
    place = survey.view.state.settlements.get(army.at)
    return place is not None and survey.view.hostile(army.owner, place.owner)


def _arrives(survey: Survey, army: Army, at: Hex, besieged: bool) -> bool:
    """Whether it could be there in about two turns, counting a transfer between settlements (TREK-63)."""
    return distance(army.at, at) <= 6 or survey.from_home(army.at) <= (0 if besieged else 2)


def _come(mind: Mind, army: Army, at: Hex, besieged: bool) -> bool:
    survey = mind.survey
    if besieged and distance(army.at, at) > 3 and not survey.from_home(army.at):
        open_homes = [home.at for home in survey.homes if not survey.view.besiegers(home)]
        stage = min(open_homes, key=lambda home: distance(home, at), default=army.at)
        if distance(stage, at) + 2 < distance(army.at, at):
            return go(mind, army, stage)
    return go(mind, army, at)


def _hunt(mind: Mind, army: Army, around: Hex) -> bool:
    survey = mind.survey
    reach = 1 if survey.character.stays_home else _HUNTING_RANGE
    for foe in sorted(survey.foes_near(around, reach), key=lambda foe: distance(foe.at, army.at)):
        edge = _LAIR_EDGE if survey.keeps_off(foe) else _HUNTING_EDGE
        if (
            distance(foe.at, army.at) <= _HUNTING_RANGE + 1
            and foe.at not in survey.view.state.settlements
            and not survey.view.map.is_water(foe.at)
            and survey.strength(army) >= edge * survey.total(survey.foes_near(foe.at, 1))
            and mind.order(o.Attack(army=army.id, foe=foe.id))
        ):
            return True
    return False


def hunt(mind: Mind, free: list[Army]) -> list[Army]:
    """Send the strongest free army after any enemy in the open near home that it clearly outmatches."""
    if free and _hunt(mind, free[0], mind.survey.nearest_home(free[0].at).at):
        return free[1:]
    return free


def stand_down(mind: Mind, army: Army, rally: Hex) -> None:
    """Make for the rallying point, by way of the nearest settlement if a transfer from there is quicker."""
    survey = mind.survey
    safe = [home.at for home in survey.homes if survey.dangers.get(home.at, 0) <= survey.strength(army)]
    nearest = min(safe, key=lambda at: distance(at, army.at), default=rally)
    stops = [rally, nearest] if army.at == nearest or distance(army.at, rally) <= 3 else [nearest, rally]
    if not any(go(mind, army, stop) for stop in stops):
        go(mind, army, army.at)


def patrol(mind: Mind, fleet: Army) -> None:
    """Ships fight weaker ships, shell enemies on the shore, and otherwise lie in port."""
    survey = mind.survey
    view = survey.view
    for foe in survey.foes_near(fleet.at, _HUNTING_RANGE):
        if view.map.is_water(foe.at):
            outmatched = survey.strength(fleet) >= _HUNTING_EDGE * survey.total(survey.foes_near(foe.at, 0))
            if outmatched and mind.order(o.Attack(army=fleet.id, foe=foe.id)):
                return
        elif distance(foe.at, fleet.at) == 1 and mind.order(o.Bombard(army=fleet.id, foe=foe.id)):
            return
    ports = [home.at for home in survey.homes if view.map.is_coastal(home.at)]
    ports.sort(key=lambda at: (at not in survey.dangers, distance(at, fleet.at)))
    any(go(mind, fleet, port) for port in ports[:2])
