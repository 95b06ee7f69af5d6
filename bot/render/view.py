"""A scene cut down to what one picture shows, so that the board and the legend cannot disagree."""

from dataclasses import replace

from bot.games.core.hexes import Hex, column_and_row, hex_at
from bot.render.grid import Grid
from bot.render.heraldry import BANDITS, MONSTERS, Arms
from bot.render.scene import UNEXPLORED, Army, ArmyKind, NationId, Scene
from bot.render.terrain import terrain_at


class View:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.grid = grid = Grid.of(scene)
        self._arms = {nation.id: Arms(nation.colour, nation.emblem) for nation in scene.nations}
        self.territory = {at: owner for at, owner in scene.territory.items() if at in grid}
        self.settlements = [settlement for settlement in scene.settlements if settlement.at in grid]
        self.armies = _merged([army for army in scene.armies if army.at in grid])
        self.resources = [resource for resource in scene.resources if resource.at in grid]
        self.locations = [location for location in scene.locations if location.at in grid]
        self.planned = [plan for plan in scene.planned if plan.at in grid]
        self.magical = sorted({at for at in scene.magical if at in grid})
        self.battles = sorted({at for at in scene.battles if at in grid})
        self.highlights = sorted({at for at in scene.highlights if at in grid})
        self.arrows = [
            arrow
            for arrow in scene.arrows
            if len(set(arrow.path)) > 1 and any(at in grid for at in arrow.path)
        ]
        self.dimmed: list[Hex] = []
        if scene.in_sight is not None:
            in_sight = set(scene.in_sight)
            hidden = (at for at in grid.hexes(bleed=1) if nearest_on_map(scene, at) not in in_sight)
            self.dimmed = [at for at in hidden if terrain_at(scene.rows, at) != UNEXPLORED]

    def owners(self) -> list[NationId]:
        """The scene's nations that have something on the picture."""
        present = set(self.territory.values())
        for things in (self.settlements, self.armies, self.planned, self.arrows):
            present.update(thing.owner for thing in things)
        return [nation.id for nation in self.scene.nations if nation.id in present]

    def arms(self, owner: NationId, kind: ArmyKind = "land") -> Arms:
        return self._arms.get(owner) or (MONSTERS if kind == "monster" else BANDITS)


def nearest_on_map(scene: Scene, at: Hex) -> Hex:
    column, row = column_and_row(at)
    return hex_at(min(max(column, 1), len(scene.rows[0])), min(max(row, 1), len(scene.rows)))


def _merged(armies: list[Army]) -> list[Army]:
    counters: dict[tuple[Hex, NationId, ArmyKind], Army] = {}
    for army in armies:
        key = army.at, army.owner, army.kind
        if other := counters.get(key):
            strength = army.strength + other.strength
            hero, overwatch = army.hero or other.hero, army.overwatch or other.overwatch
            counters[key] = replace(army, strength=strength, hero=hero, overwatch=overwatch)
        else:
            counters[key] = army
    return list(counters.values())
