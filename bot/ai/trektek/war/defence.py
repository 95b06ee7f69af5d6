"""Relieving sieges, manning threatened settlements and hunting raiders (TREK-60, TREK-77)."""

import math
from collections import Counter

from bot.ai.trektek.base.assessment import STRIKING_DISTANCE, Assessment
from bot.ai.trektek.base.planner import Planner
from bot.ai.trektek.base.strength import unit_strength
from bot.ai.trektek.war.organising import with_role
from bot.ai.trektek.war.scouting import go
from bot.games.core.hexes import Hex, distance
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.state import Army

_TRANSFER = 2
"""The hexes that an army would walk in the turn that a transfer takes."""
_HUNTING_RANGE = 4
_HUNTING_EDGE = 1.5
_SAFE_EDGE = 2
_LAIR_EDGE = 2.2


def _trouble_spots(assessment: Assessment) -> list[Hex]:
    """The settlements in danger: from nations before raiders, who capture nothing, and then the greatest."""
    places = assessment.view.state.settlements
    return sorted(
        assessment.dangers,
        key=lambda at: (_only_raiders(assessment, at), at != assessment.me.capital, -places[at].level, at),
    )


def _only_raiders(assessment: Assessment, at: Hex) -> bool:
    near = assessment.foes_near(at, STRIKING_DISTANCE)
    return all(assessment.is_wild(foe) or assessment.view.shelters(foe.at, foe.owner) for foe in near)


def detach_raider_hunters(planner: Planner) -> None:
    """Split off just enough to deal with each band of raiders, so that the main host stays free."""
    for at in _trouble_spots(planner.assessment):
        assessment = planner.assessment
        hosts = with_role(assessment, "host")
        if not hosts or assessment.from_home(hosts[0].at) or not _only_raiders(assessment, at):
            continue
        host, needed = hosts[0], _SAFE_EDGE * assessment.dangers[at]
        if (
            assessment.total(army for army in hosts[1:] if distance(army.at, at) <= STRIKING_DISTANCE)
            >= needed
        ):
            continue
        soldiers = Counter(unit.design for unit in host.units if not assessment.view.is_character(unit))
        for design, count in soldiers.most_common():
            each = unit_strength(assessment.view.profile(host.owner, design))
            wanted = math.ceil(needed / each) if each else count + 1
            if wanted <= count and needed < assessment.strength(host) / 2:
                planner.submit(o.Split(army=host.id, design=design, count=wanted))
                break


def defend(planner: Planner, free: list[Army]) -> list[Army]:
    """Give the armies that are needed at home their orders, and return the rest."""
    assessment = planner.assessment
    for at in _trouble_spots(assessment):
        danger, raiders = assessment.dangers[at], _only_raiders(assessment, at)
        besieged = bool(assessment.view.besiegers(assessment.view.state.settlements[at]))
        posted = assessment.total(army for army in with_role(assessment, "watch", "fleet") if army.at == at)
        # A siege abroad is not given up for raiders, or for a mere threat.
        near = [army for army in free if (besieged and not raiders) or not besieging(assessment, army)]
        near = [army for army in near if besieged or _arrives(assessment, army, at)]
        # An army that outlives a settlement can win it back.
        last_stand = len(assessment.homes) == 1
        if posted + assessment.total(near) < danger * (1 if besieged else 0.75) and not last_stand:
            continue
        for army in _call_up(assessment, near, at, _HUNTING_EDGE * danger - posted):
            if (not assessment.foes_near(at, 0) and _hunt(planner, army, at)) or _come(planner, army, at):
                free = [other for other in free if other is not army]
    return free


def _call_up(assessment: Assessment, armies: list[Army], at: Hex, needed: float) -> list[Army]:
    """One army that is enough, the smaller and nearer the better; or else as many as it takes."""
    if needed <= 0:
        return []
    if enough := [army for army in armies if assessment.strength(army) >= needed]:
        return [min(enough, key=lambda a: assessment.strength(a) / needed + min(6, distance(a.at, at)) / 3)]
    called: list[Army] = []
    for army in armies:
        if assessment.total(called) < needed:
            called.append(army)
    return called


def besieging(assessment: Assessment, army: Army) -> bool:
    place = assessment.view.state.settlements.get(army.at)
    return place is not None and assessment.view.hostile(army.owner, place.owner)


def _arrives(assessment: Assessment, army: Army, at: Hex) -> bool:
    """Whether it could be there in a few turns, counting a transfer between settlements (TREK-63)."""
    return distance(army.at, at) <= 6 or assessment.from_home(army.at) <= 2


def _come(planner: Planner, army: Army, at: Hex) -> bool:
    """March there, or by way of the nation's settlements if a transfer between them saves time."""
    assessment = planner.assessment
    gates = [home.at for home in assessment.view.unbesieged(assessment.me.id)]
    if gates:
        bound = army.march.to if army.march else 0
        entry = min(gates, key=lambda gate: distance(gate, army.at) - (2 if gate == bound else 0))
        exit_ = min(gates, key=lambda gate: distance(gate, at))
        by_transfer = distance(army.at, entry) + _TRANSFER + distance(exit_, at)
        saves = entry != exit_ and by_transfer < distance(army.at, at)
        if saves and go(planner, army, exit_ if army.at == entry else entry):
            return True
    return go(planner, army, at)


def _hunt(planner: Planner, army: Army, around: Hex) -> bool:
    assessment = planner.assessment
    reach = 1 if assessment.character.stays_home else _HUNTING_RANGE
    for foe in sorted(assessment.foes_near(around, reach), key=lambda foe: distance(foe.at, army.at)):
        edge = _LAIR_EDGE if assessment.keeps_off(foe) else _HUNTING_EDGE
        if (
            distance(foe.at, army.at) <= _HUNTING_RANGE + 1
            and foe.at not in assessment.view.state.settlements
            and not assessment.view.map.is_water(foe.at)
            and assessment.strength(army) >= edge * assessment.total(assessment.foes_near(foe.at, 1))
            and planner.order(o.Attack(army=army.id, foe=foe.id))
        ):
            return True
    return False


def hunt(planner: Planner, free: list[Army]) -> list[Army]:
    """Send the strongest free army after any enemy in the open near home that it clearly outmatches."""
    if free and _hunt(planner, free[0], planner.assessment.nearest_home(free[0].at).at):
        return free[1:]
    return free


def is_exposed(assessment: Assessment, at: Hex, strength: float) -> bool:
    """Whether a force of this strength could be caught there by a greater one."""
    near = assessment.foes_near(at, STRIKING_DISTANCE + 1)
    return any(
        assessment.strength(foe) > _HUNTING_EDGE * strength and not assessment.keeps_off(foe) for foe in near
    )


def haven(assessment: Assessment, rally: Hex, strength: float) -> Hex:
    """The rallying point if it is safe, or else the greatest settlement that is."""
    homes = sorted(assessment.homes, key=lambda home: (home.at != rally, -home.level, home.at))
    safe = (
        home.at
        for home in homes
        if assessment.dangers.get(home.at, 0) <= strength and not is_exposed(assessment, home.at, strength)
    )
    return next(safe, rally)


def stand_down(planner: Planner, army: Army, rally: Hex) -> None:
    """Make for the rallying point, by way of the nearest settlement if a transfer from there is quicker."""
    assessment = planner.assessment
    safe = [
        home.at
        for home in assessment.homes
        if assessment.dangers.get(home.at, 0) <= assessment.strength(army)
    ]
    nearest = min(safe, key=lambda at: distance(at, army.at), default=rally)
    stops = [rally, nearest] if army.at == nearest or distance(army.at, rally) <= 3 else [nearest, rally]
    if not any(go(planner, army, stop) for stop in stops):
        go(planner, army, army.at)


def patrol(planner: Planner, fleet: Army) -> None:
    """Ships fight weaker ships, shell enemies on the shore, and otherwise lie in port."""
    assessment = planner.assessment
    view = assessment.view
    for foe in assessment.foes_near(fleet.at, _HUNTING_RANGE):
        if view.map.is_water(foe.at):
            outmatched = assessment.strength(fleet) >= _HUNTING_EDGE * assessment.total(
                assessment.foes_near(foe.at, 0)
            )
            if outmatched and planner.order(o.Attack(army=fleet.id, foe=foe.id)):
                return
        elif distance(foe.at, fleet.at) == 1 and planner.order(o.Bombard(army=fleet.id, foe=foe.id)):
            return
    ports = [home.at for home in assessment.homes if view.map.is_coastal(home.at)]
    ports.sort(key=lambda at: (at not in assessment.dangers, distance(at, fleet.at)))
    any(go(planner, fleet, port) for port in ports[:2])
