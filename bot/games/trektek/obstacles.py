"""What a march is expected to run into (TREK-65)."""

from collections.abc import Sequence

from bot.games.core.hexes import Hex
from bot.games.trektek.world import World


def up_to_first_enemy(world: World, nation: str, path: Sequence[Hex]) -> Sequence[Hex]:
    """The path as far as the first hex that holds an enemy now, or all of it."""
    for steps, at in enumerate(path, 1):
        owners = [army.owner for army in world.armies_at(at)]
        if settlement := world.state.settlements.get(at):
            owners.append(settlement.owner)
        if any(world.hostile(nation, owner) for owner in owners):
            return path[:steps]
    return path
