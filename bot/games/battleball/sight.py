"""Lines of fire (BALL-24)."""

from collections.abc import Iterable
from enum import IntEnum

from bot.games.battleball.state import Figure, Match
from bot.games.tactics.board import Space


class Line(IntEnum):
    """From the best for the attacker to the worst."""

    CLEAR = 0
    HINDERED = 1
    BLOCKED = 2
    TOO_FAR = 3


def line_of_fire(
    match: Match, figure: Figure, spaces: Iterable[Space], most: int, obstacles: set[Space]
) -> Line:
    """The best line, no longer than `most`, from either of a figure's spaces to any of these (BALL-21)."""
    field, own = match.field, figure.spaces

    def terrain(at: Space) -> Line:
        if at in obstacles:
            return Line.BLOCKED
        return Line.HINDERED if at in match.markers and at not in own else Line.CLEAR

    best = Line.TOO_FAR
    for there in spaces:
        for here in own:
            if field.distance(here, there) <= most:
                crossed = [min(map(terrain, choices)) for choices in field.between(here, there)]
                best = min(best, max([terrain(there), *crossed]))
    return best
