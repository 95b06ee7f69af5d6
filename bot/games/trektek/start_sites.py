"""Start hexes for a painted map that names none."""

from bot.games.core.hexes import Hex, distance
from bot.games.trektek.world import World


def choose_starts(world: World, count: int) -> list[Hex]:
    """Up to `count` hexes with land around them, each as far as can be from the others. Coasts come first."""
    land = {at for at in world.map.terrain if not world.map.is_water(at)}
    room = {
        at: sum(near in land for near in world.map.within(at, 2)) for at in land - world.territory().keys()
    }
    most = max(room.values(), default=0)
    roomy = [at for at in sorted(room) if 2 * room[at] >= most]
    spacing = world.book.number("found.spacing")
    gap = {at: min((distance(at, other) for other in world.state.settlements), default=1000) for at in roomy}
    coastal = {at for at in roomy if world.map.is_coastal(at)}
    starts: list[Hex] = []
    while len(starts) < count and (free := [at for at in roomy if gap[at] >= spacing]):
        starts.append(max(free, key=lambda at: (gap[at] + 2 * (at in coastal), room[at])))
        gap = {at: min(gap[at], distance(at, starts[-1])) for at in roomy}
    return starts
