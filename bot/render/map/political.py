"""The political map: each nation's name on its land, with small pieces that bear no lettering."""

import math
from collections import defaultdict
from functools import lru_cache

from PIL import Image

from bot.games.core.hexes import Hex, hex_name, neighbours
from bot.render.common.heraldry import describe_arms
from bot.render.common.lettering import legible, lettering
from bot.render.common.pen import GOLD, INK, WHITE, Point, Sprite, arc
from bot.render.common.placing import Occupancy, spiral
from bot.render.map import marks, pieces
from bot.render.map.layout import Placed, region_names
from bot.render.map.scene import MapNation, NationId
from bot.render.map.viewport import Viewport

_LONGEST_NAME = 16
_HALO = 3
_NAME_WEIGHT, _PIECE_WEIGHT = 12, 0.5
_MOST_COVERED = 0.5


class PoliticalLayout:
    """It has the lists of a `MapLayout`. A nation whose name finds no room gets its shield instead."""

    def __init__(self, view: Viewport) -> None:
        self._view = view
        self._space = Occupancy(view.grid.size)
        unit, symbols = view.grid.unit, view.scene.symbols
        self.occupied = {piece.at for pieces_ in (view.settlements, view.armies) for piece in pieces_}
        self.marks = [
            self._put(marks.battle(max(20, unit * 3 // 2), symbols=symbols), at) for at in view.battles
        ]
        self.towns = [
            self._put(
                pieces.settlement(
                    view.arms(town.owner),
                    unit,
                    None,
                    town.capital,
                    town.besieged,
                    town.great_work,
                    symbols=symbols,
                ),
                town.at,
            )
            for town in view.settlements
        ]
        self.towns += [
            self._put(pieces.planned_settlement(view.arms(it.owner), unit, symbols=symbols), it.at)
            for it in view.planned
        ]
        self.counters = [
            self._put(
                pieces.counter(view.arms(army.owner, army.kind), unit, army.kind, "", symbols=symbols),
                army.at,
            )
            for army in view.armies
        ]
        self.labels: list[Placed] = []
        self.unnamed: list[NationId] = []
        for at in view.highlights:
            plate = pieces.choice_plate(hex_name(at), view.grid.type_size)
            x, y = view.grid.centre(at)
            self._label(plate, [(x, y + side * plate.height) for side in (-1, 1)], (x, y))
        self._name_nations()
        self.labels += region_names(view, self._space)

    def _put(self, sprite: Sprite, at: Hex) -> Placed:
        centre, size = self._view.grid.centre(at), (sprite.width / 2, sprite.height / 2)
        self._space.reserve(centre, size, _PIECE_WEIGHT)
        return Placed(sprite, centre, size)

    def _label(self, sprite: Sprite, spots: list[Point], home: Point | None) -> bool:
        size = sprite.width, sprite.height * 0.85
        spot, covered = self._space.find(spots, size)
        if covered <= _MOST_COVERED:
            self._space.reserve(spot, size, _NAME_WEIGHT)
            self.labels.append(Placed(sprite, spot, size, home))
        return covered <= _MOST_COVERED

    def _name_nations(self) -> None:
        """The reader's first, and then the smallest, which have the fewest places to put a name."""
        view = self._view
        lands: defaultdict[NationId, set[Hex]] = defaultdict(set)
        for at, owner in view.territory.items():
            lands[owner].add(at)
        nations = [nation for nation in view.scene.nations if nation.id in lands]
        for nation in sorted(nations, key=lambda it: (it.id != view.scene.reader, len(lands[it.id]))):
            self._name(nation, [view.grid.centre(at) for at in _largest_part(lands[nation.id])])
        self.unnamed += [owner for owner in view.owners() if owner not in lands]

    def _name(self, nation: MapNation, land: list[tuple[int, int]]) -> None:
        view, size = self._view, self._view.grid.type_size
        arms = view.arms(nation.id)
        text = legible(nation.name, describe_arms(arms), _LONGEST_NAME)
        sprite = _haloed(text, size, GOLD if nation.id == view.scene.reader else WHITE)
        mean = sum(x for x, _ in land) / len(land), sum(y for _, y in land) / len(land)
        inwards: list[Point] = sorted(land, key=lambda point: (math.dist(point, mean), point))
        middle = inwards[0]
        on_land = inwards[: max(1, len(inwards) * 2 // 3) : max(1, len(inwards) // 30)]
        if not self._label(sprite, on_land, None) and not self._label(
            sprite, list(spiral(middle, size * 0.8, 3)), middle
        ):
            self.counters.append(Placed(pieces.shield(arms, size * 3 // 4), middle, (size, size)))
            self.unnamed.append(nation.id)


def _largest_part(land: set[Hex]) -> list[Hex]:
    """The most hexes of it that touch one another."""
    left, parts = set(land), []
    while left:
        part = [min(left)]
        left.remove(part[0])
        for at in part:
            joined = left.intersection(neighbours(at))
            left -= joined
            part += joined
        parts.append(part)
    return max(parts, key=len)


@lru_cache(maxsize=256)
def _haloed(text: str, size: int, halo: str) -> Sprite:
    letters = lettering(text, size)
    outline = Image.new("L", (letters.width + 2 * _HALO, letters.height + 2 * _HALO))
    for x, y in arc(_HALO, _HALO, _HALO)[::2]:
        outline.paste(255, (round(x), round(y)), letters)
    sprite = Image.new("RGBA", outline.size, halo)
    sprite.paste(INK, (_HALO, _HALO), letters)
    sprite.putalpha(outline)
    return sprite
