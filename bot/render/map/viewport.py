"""A scene cut down to what one picture shows, so that the board and the legend cannot disagree."""

from dataclasses import replace

from bot.games.core.hexes import Hex, column_and_row, hex_at
from bot.render.common.heraldry import BANDITS, MONSTERS, Arms
from bot.render.map.grid import Grid
from bot.render.map.scene import UNKNOWN_GROUND, ArmyKind, MapArmy, NationId, Scene
from bot.render.map.terrain import terrain_at


class Viewport:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.grid = grid = Grid.of(scene)
        self._arms = {nation.id: Arms(nation.colour, nation.emblem) for nation in scene.nations}
        held = (at for at in grid.hexes(bleed=1) if at in scene.territory and self._explored(at))
        self.claims = {at: scene.territory[at] for at in held}
        """Territory just beyond the focus too, so that the edge of a crop is not taken for a border."""
        self.territory = {at: owner for at, owner in self.claims.items() if at in grid}
        self.settlements = [settlement for settlement in scene.settlements if self._shown(settlement.at)]
        self.armies = _merged([army for army in scene.armies if self._shown(army.at)])
        self.resources = [resource for resource in scene.resources if self._shown(resource.at)]
        self.locations = [location for location in scene.locations if self._shown(location.at)]
        self.magical = sorted(set(filter(self._shown, scene.magical)))
        regions = ((name, list(filter(self._shown, hexes))) for name, hexes in scene.regions.items())
        self.regions = {name: hexes for name, hexes in regions if hexes}
        self.battles = sorted(set(filter(self._shown, scene.battles)))
        # A player's own intentions may point into the unknown.
        self.planned = [plan for plan in scene.planned if plan.at in grid]
        self.highlights = [at for at in dict.fromkeys(scene.highlights) if at in grid]
        arrows = (replace(arrow, path=list(filter(self._on_map, arrow.path))) for arrow in scene.arrows)
        self.arrows = [it for it in arrows if len(set(it.path)) > 1 and any(at in grid for at in it.path)]
        self.dimmed: list[Hex] = []
        if scene.in_sight is not None:
            in_sight = set(scene.in_sight)
            hidden = (at for at in grid.hexes(bleed=1) if _nearest_on_map(scene, at) not in in_sight)
            self.dimmed = [at for at in hidden if terrain_at(scene, at) is not UNKNOWN_GROUND]

        if grid.style == "political":
            self._thin_out()

    def _thin_out(self) -> None:
        """A political map keeps what tells the course of the game, as far as its hexes have room."""
        self.resources, self.locations, self.magical = [], [], []
        towns = {town.at for town in self.settlements}
        self.armies = [
            replace(army, hero=False, overwatch=False) for army in self.armies if army.at not in towns
        ]
        if not self.grid.has_room_for_armies:
            self.settlements = [town for town in self.settlements if town.capital or town.great_work]
            self.armies, self.arrows, self.planned = [], [], []

    def _on_map(self, at: Hex) -> bool:
        column, row = column_and_row(at)
        return 0 < row <= len(self.scene.rows) and 0 < column <= len(self.scene.rows[0])

    def _shown(self, at: Hex) -> bool:
        return at in self.grid and self._explored(at)

    def _explored(self, at: Hex) -> bool:
        return self._on_map(at) and terrain_at(self.scene, at) is not UNKNOWN_GROUND

    def owners(self) -> list[NationId]:
        """The scene's nations that have something on the picture."""
        present = set(self.territory.values())
        for things in (self.settlements, self.armies, self.planned, self.arrows):
            present.update(thing.owner for thing in things)
        return [nation.id for nation in self.scene.nations if nation.id in present]

    def arms(self, owner: NationId, kind: ArmyKind = "land") -> Arms:
        return self._arms.get(owner) or (MONSTERS if kind == "monster" else BANDITS)


def _nearest_on_map(scene: Scene, at: Hex) -> Hex:
    column, row = column_and_row(at)
    return hex_at(min(max(column, 1), len(scene.rows[0])), min(max(row, 1), len(scene.rows)))


def _merged(armies: list[MapArmy]) -> list[MapArmy]:
    counters: dict[tuple[Hex, NationId, ArmyKind], MapArmy] = {}
    for army in armies:
        key = army.at, army.owner, army.kind
        if other := counters.get(key):
            strength = army.strength + other.strength
            hero, overwatch = army.hero or other.hero, army.overwatch or other.overwatch
            counters[key] = replace(army, strength=strength, hero=hero, overwatch=overwatch)
        else:
            counters[key] = army
    return list(counters.values())
