"""Choosing a settlement to take, gathering a force for it, and marching (TREK-66, TREK-77, TREK-99)."""

import math
from collections import Counter
from collections.abc import Iterator

from bot.ai.trektek.base.aims import covets, edge, fights_on
from bot.ai.trektek.base.assessment import STRIKING_DISTANCE, WAR_RANGE, Assessment
from bot.ai.trektek.base.planner import Planner
from bot.ai.trektek.war.defence import besieging, is_exposed
from bot.ai.trektek.war.organising import role_of, with_role
from bot.ai.trektek.war.scouting import go
from bot.games.core.hexes import Hex, distance
from bot.games.core.refusal import Refusal
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.state import Army, Settlement
from bot.games.trektek.rules.base.routes import ArmyMovement, Route
from bot.games.trektek.rules.war.conquest import siege_needed

_TRIES = 3
_LONGEST_MARCH = 2 * WAR_RANGE
"""Hexes."""
_LONGEST_CAMPAIGN = 8
"""Turns, for the march and the siege."""
_WEARY = 0.3
"""The share of its strength that an army keeps after a forced march."""
_PACE = 3
"""The hexes that an army is taken to cover in a turn, and as many again by a forced march."""
_RESERVE = 0.7
"""The share of an enemy's armies within call that is expected to come to a settlement's aid."""
_SECOND_FRONT = 0.4
"""An army with this share of the main host's strength takes a target of its own."""
_BATTLE_EDGE = 1.5
_WORTH_A_BATTLE = 0.1
"""An army does not turn aside for an enemy with less than this share of its strength."""
_DIVISIBLE = 16
"""The fewest units of one design that are worth dividing."""


def _turns_to_take(assessment: Assessment, army: Army, place: Settlement, away: int) -> int:
    """The first siege points come in the turn in which it arrives."""
    siege = math.ceil((siege_needed(assessment.view, place) - place.siege) / len(army.units))
    return math.ceil(max(0, away - _PACE) / (2 * _PACE)) + max(1, siege)


def resistance(assessment: Assessment, place: Settlement, turns: int) -> float:
    """Its garrison, and whatever could relieve it in so many turns. Relief sets out a turn late."""
    view = assessment.view
    armies = view.armies_of(place.owner)
    total = _RESERVE * (assessment.might(place.owner) - assessment.total(armies))
    # An enemy with several wars cannot come to every one.
    reserve = _RESERVE / len({assessment.me.id, *view.state.nations[place.owner].at_war})
    for army in armies:
        away = distance(army.at, place.at)
        transfers = turns > 1 and view.shelters(army.at, army.owner)
        if not away:
            total += 1.1 * assessment.strength(army)
        elif role_of(assessment, army) in ("host", "wing"):
            share = _RESERVE if away <= _PACE + 1 else reserve if transfers or away <= _PACE * turns else 0
            total += share * assessment.strength(army)
    return total + assessment.total(
        foe for foe in assessment.foes_near(place.at, 2) if foe.owner != place.owner
    )


def targets(assessment: Assessment, conquers: bool = True) -> list[Settlement]:
    """The settlements that it would take. Unless it `conquers`, it wants only its own back."""
    view, me = assessment.view, assessment.me
    enemies = [other for other in me.at_war if fights_on(assessment, other)]
    grasping = {other for other in assessment.neighbours if conquers and covets(assessment, other)}
    grasping.update(enemies if conquers and assessment.character.appetite else ())
    return [
        place
        for place in view.state.settlements.values()
        if (place.owner in grasping or (place.owner in enemies and place.founder == me.id))
        and not view.is_sheltered(place)
        and assessment.from_home(place.at) <= WAR_RANGE
    ]


def _prospects(
    assessment: Assessment, army: Army, places: list[Settlement]
) -> Iterator[tuple[Settlement, Hex]]:
    """What this army could take, the best first, each with the hex that it would set out from."""
    me, strength, at_home = assessment.me, assessment.strength(army), not assessment.from_home(army.at)
    # An army that has set out turns back only if the odds have really changed.
    wanted = max(1.25, edge(assessment)) if at_home else 1.1
    gates = [
        home.at for home in assessment.homes if at_home and not is_exposed(assessment, home.at, strength)
    ]

    leader = assessment.runaway
    garrisoned = {other.at for other in assessment.view.state.armies.values()}

    def setting_out(place: Settlement) -> Hex:
        return min((army.at, *gates), key=lambda at: distance(at, place.at) + (0 if at == army.at else 2))

    def cost(place: Settlement, start: Hex) -> float:
        # The whim changes now and then, so that a place with no road to it does not stay first for good.
        whim = 3 * assessment.whim("target", place.at, assessment.turn // 4) if at_home else 0
        preference = (
            place.level / 2 + (2 if place.founder == me.id else 0) + (6 if place.owner in me.at_war else 0)
        )
        preference += 8 if place.owner == leader else 0
        # It keeps to a march that it has begun, and would rather beat an army than leave it at large.
        preference += 6 if army.march and army.march.to == place.at else 0
        preference += 4 if place.at in garrisoned else 0
        return distance(start, place.at) + (0 if start == army.at else 2) - preference + whim

    starts = [(place, setting_out(place)) for place in places]
    for place, start in sorted(starts, key=lambda pair: (cost(*pair), pair[0].at)):
        turns = _turns_to_take(assessment, army, place, distance(start, place.at))
        if turns <= _LONGEST_CAMPAIGN and strength >= wanted * resistance(assessment, place, turns):
            yield place, start


def divide_host(planner: Planner) -> None:
    """A host that is twice what its enemies have takes two settlements at a time."""
    assessment = planner.assessment
    hosts = with_role(assessment, "host")
    if not hosts or not assessment.me.at_war or not assessment.character.appetite:
        return
    host, strength = hosts[0], assessment.strength(hosts[0])
    ((design, count),) = Counter(unit.design for unit in host.units).most_common(1)
    if (
        count >= _DIVISIBLE
        and assessment.total(hosts[1:2]) < _SECOND_FRONT * strength
        and strength >= 2 * max(map(assessment.might, assessment.me.at_war))
        and not besieging(assessment, host)
        and len(targets(assessment)) > 1
    ):
        planner.submit(o.Split(army=host.id, design=design, count=count // 2))


def press_sieges(planner: Planner, free: list[Army]) -> list[Army]:
    """An army at an enemy's gates stays while it is stronger than all that is there or about to be."""
    assessment, rest = planner.assessment, []
    for army in free:
        ours = assessment.total(each for each in assessment.armies if each.at == army.at)
        if besieging(assessment, army) and ours >= assessment.total(assessment.foes_near(army.at, 2)):
            go(planner, army, army.at)
        else:
            rest.append(army)
    return rest


def give_battle(planner: Planner, free: list[Army]) -> list[Army]:
    """An army falls on any enemy in the open that it can reach this turn and clearly outmatches."""
    assessment, view = planner.assessment, planner.assessment.view
    rest = []
    for army in free:
        strength = assessment.strength(army)
        prey = (
            foe
            for foe in assessment.foes_near(army.at, _PACE)
            if not assessment.is_wild(foe)
            and foe.at not in view.state.settlements
            and not view.map.is_water(foe.at)
            and assessment.strength(foe) >= _WORTH_A_BATTLE * strength
            and strength >= _BATTLE_EDGE * assessment.total(assessment.foes_near(foe.at, 2))
            and fights_on(assessment, foe.owner)
        )
        if not any(planner.order(o.Attack(army=army.id, foe=foe.id)) for foe in prey):
            rest.append(army)
    return rest


def attack(planner: Planner, armies: list[Army], host: Army, conquers: bool) -> tuple[list[Army], Hex]:
    """March the large armies on their targets. Returns the rest, and where they should gather, or 0.

    Advice does not conquer, and forces no march: a player's order stands, and would be forced into battle.
    """
    assessment = planner.assessment
    places, free, rally = targets(assessment, conquers) if armies else [], list(armies), 0
    least = _SECOND_FRONT * assessment.strength(host)
    for army in armies if places else ():
        if army not in free or role_of(assessment, army) != "host" or assessment.strength(army) < least:
            continue
        for _, (place, start) in zip(range(_TRIES), _prospects(assessment, army, places), strict=False):
            if not (way := _route(assessment, army, start, place)):
                continue
            if start != army.at and go(planner, army, start):
                free.remove(army)
            elif start == army.at and _strike(planner, army, place, conquers and _hurries(assessment, *way)):
                free.remove(army)
                near = distance(army.at, place.at)
                escorts = [
                    a for a in free if distance(a.at, place.at) <= near and assessment.strength(a) < least
                ]
                free = [other for other in free if other not in escorts or not _strike(planner, other, place)]
            else:
                continue
            # One new war at a time.
            at_war = (*assessment.me.at_war, place.owner)
            places = [other for other in places if other is not place and other.owner in at_war]
            rally = rally or assessment.nearest_home(place.at).at
            break
    return free, rally


def _route(
    assessment: Assessment, army: Army, start: Hex, place: Settlement
) -> tuple[ArmyMovement, Route] | None:
    """None if there is no way, or only a very long one."""
    pace = ArmyMovement(assessment.view, army, army.units, place.owner)
    try:
        route = pace.route(place.at, start=start)
    except Refusal:
        return None
    return (pace, route) if len(route.path) <= _LONGEST_MARCH else None


def _hurries(assessment: Assessment, pace: ArmyMovement, route: Route) -> bool:
    """A forced march costs nothing in a turn with no battle or siege (TREK-62)."""
    if len(pace.legs(route, forced=False)) < 2:
        return False
    halt = route.path[pace.legs(route, forced=True)[0].steps - 1]
    about = assessment.foes_near(halt, STRIKING_DISTANCE)
    return assessment.total(about) < _WEARY * assessment.strength(pace.army)


def _strike(planner: Planner, army: Army, place: Settlement, forced: bool = False) -> bool:
    me = planner.assessment.me
    declares_on = "" if place.owner in me.at_war else place.owner
    if not planner.order(o.Attack(army=army.id, at=place.at, declares_on=declares_on, forced=forced)):
        return False
    # A Holy War multiplies the cost of unhappiness, so an unhappy people is spared it (TREK-99).
    view = planner.assessment.view
    if view.national(me.id, "holy_war").total > 0 and view.morale(me.id)[0] >= -1:
        planner.order(o.War(on=place.owner, holy=True))
    return True
