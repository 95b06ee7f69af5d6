"""Whom a nation wants to fight, and whom it leaves alone (TREK-143, TREK-144)."""

from bot.ai.trektek.base.assessment import WAR_RANGE, Assessment
from bot.games.trektek.model.deals import has_pact

SEASON = 8
"""Turns for which an appetite lasts, so that a peace is not broken on the morrow."""
_RESTLESS_FROM, _RESTLESS_BY = 20, 40
"""Between these turns the land fills up, and a nation can grow only by war."""


def spares(assessment: Assessment, other: str) -> bool:
    """A player who is new, away or hard pressed already is left alone, unless they are on the attack."""
    view = assessment.view
    them = view.state.nations[other]
    if them.kind != "player" or other == assessment.runaway:
        return False
    at_war = other in assessment.me.at_war
    if at_war and (_robbed_by(assessment, other) or _invaded_by(assessment, other)):
        return False
    if them.away:
        return True
    new = them.sheltered_until > 0 and assessment.turn <= them.sheltered_until + view.book.number(
        "computer.grace_turns"
    )
    pressed = bool(them.at_war) and assessment.size(other) <= assessment.size(assessment.me.id)
    return not at_war and (new or pressed)


def has_appetite(assessment: Assessment, other: str) -> bool:
    character = assessment.character
    if character.stays_home or other in assessment.me.allies:
        return False
    if assessment.neighbours.get(other, WAR_RANGE + 1) > WAR_RANGE:
        return False
    if has_pact(assessment.view.state, assessment.me.id, other):
        return False
    season = (assessment.turn + int(assessment.whim("season") * SEASON)) // SEASON
    appetite = character.appetite + character.late_appetite * _restlessness(assessment)
    hungry = assessment.turn >= character.first_war and assessment.whim("appetite", other, season) < appetite
    return (hungry or other == assessment.runaway) and not spares(assessment, other)


def _restlessness(assessment: Assessment) -> float:
    return min(1, max(0, (assessment.turn - _RESTLESS_FROM) / (_RESTLESS_BY - _RESTLESS_FROM)))


def edge(assessment: Assessment) -> float:
    """How many times stronger it wants to be before it attacks."""
    return 1 + (assessment.character.edge - 1) * (1 - _restlessness(assessment))


def covets(assessment: Assessment, other: str) -> bool:
    """Whether it wants a war with this nation. It takes more to start one than to go on with it.

    A runaway is fought at any odds, for its army cannot be everywhere, and its enemies are left in peace.
    """
    if not has_appetite(assessment, other):
        return False
    leader = assessment.runaway
    fighting_it = assessment.view.state.nations[leader].at_war if leader not in ("", assessment.me.id) else []
    if assessment.me.id in fighting_it or other in fighting_it:
        return other == leader
    wanted = 1 if other in assessment.me.at_war else edge(assessment)
    return other == leader or assessment.might(assessment.me.id) >= wanted * assessment.might(other)


def fights_on(assessment: Assessment, other: str) -> bool:
    view, me = assessment.view, assessment.me
    if covets(assessment, other):
        return True
    if spares(assessment, other):
        return False
    robbed = _robbed_by(assessment, other)
    if assessment.might(me.id) < assessment.might(other):
        # Under fog it forgets an army once out of sight, and would make peace only to declare war again.
        hidden = view.knowledge.sight is not None
        return hidden and has_appetite(assessment, other) and not (robbed or _invaded_by(assessment, other))
    if robbed and not assessment.character.stays_home:
        return True
    posts = {army.at for army in assessment.armies}
    return assessment.character.appetite > 0 and any(
        place.at in posts for place in view.settlements_of(other)
    )


def _robbed_by(assessment: Assessment, other: str) -> bool:
    return any(place.founder == assessment.me.id for place in assessment.view.settlements_of(other))


def _invaded_by(assessment: Assessment, other: str) -> bool:
    return any(foe.owner == other for at in assessment.dangers for foe in assessment.foes_near(at, 2))
