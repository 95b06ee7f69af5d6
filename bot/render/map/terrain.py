"""The layer that rarely changes: tiles, coasts and the name of every hex."""

import threading
import zlib
from collections import OrderedDict
from collections.abc import Mapping
from functools import lru_cache, partial

from PIL import Image, ImageDraw

from bot.games.core.hexes import Hex, column_and_row, column_name, neighbours
from bot.render.common.lettering import SMALLEST_TYPE, lettering
from bot.render.common.pen import INK, PAPER, WHITE, mix, paint, rgb, stamp
from bot.render.map.grid import Grid, half_height
from bot.render.map.picture.layer import HALO, halo, picture_layer
from bot.render.map.scene import STOCK_TERRAIN, UNKNOWN_GROUND, MapTerrain, Scene
from bot.render.map.tiles import VARIANTS, hex_mask, pale_tile, tile

# Pillow spends 4 bytes a pixel, so this is 18 MB: several ordinary maps. The newest is kept, however large.
CACHE_PIXELS = 4_500_000

_SURF = ((0.36, "#d9f0f0", 50), (0.2, "#d9f0f0", 130), (0.115, "#3f5a60", 255), (0.065, "#f2e4b6", 255))
_SHORE = ((0.08, "#6f8a94", 255),)
_PALE_NAMES_BELOW = 410
"""The sum of a ground's red, green and blue. The ocean is just under it, and forest just over."""

_layers: OrderedDict[tuple[object, ...], Image.Image] = OrderedDict()
_layers_lock = threading.Lock()


def terrain_at(scene: Scene, at: Hex) -> MapTerrain:
    """Beyond the map's edge the nearest terrain goes on."""
    column, row = column_and_row(at)
    rows = scene.rows
    if not (0 < row <= len(rows) and 0 < column <= len(rows[0])):
        column, row = min(max(column, 1), len(rows[0])), min(max(row, 1), len(rows))
    return scene.terrain.get(rows[row - 1][column - 1], UNKNOWN_GROUND)


def terrain_layer(scene: Scene, grid: Grid) -> Image.Image:
    """A copy that the caller may draw on."""
    key = (grid, tuple(scene.rows), scene.picture, *scene.terrain.items())
    with _layers_lock:
        layer = _layers.get(key)
    if layer is None:
        layer = _draw_on_picture(scene, grid) if scene.picture else _draw_layer(scene, grid)
    with _layers_lock:
        _layers[key] = layer
        _layers.move_to_end(key)
        while len(_layers) > 1 and cached_pixels() > CACHE_PIXELS:
            _layers.popitem(last=False)
    return layer.copy()


def cached_pixels() -> int:
    return sum(layer.width * layer.height for layer in _layers.values())


def _draw_on_picture(scene: Scene, grid: Grid) -> Image.Image:
    ground = {at: terrain_at(scene, at) for at in grid.hexes(bleed=2)}
    layer = picture_layer(scene, grid, ground)
    if grid.close_up or grid.style == "poster":
        _name_hexes(layer, grid, ground, haloed=True)
    return layer


def _draw_layer(scene: Scene, grid: Grid) -> Image.Image:
    layer = Image.new("RGB", grid.size, STOCK_TERRAIN["~"].colour)
    ground = {at: terrain_at(scene, at) for at in grid.hexes(bleed=1)}
    water = [at for at, terrain in ground.items() if not terrain.land and terrain is not UNKNOWN_GROUND]
    beside_water = {near for at in water for near in neighbours(at)}
    land = [at for at, terrain in ground.items() if terrain.land]
    coast = [grid.centre(at) for at in land if at in beside_water]

    political = grid.style == "political"
    is_dark = 2 * sum(sum(rgb(ground[at].colour)) < _PALE_NAMES_BELOW for at in land) > len(land)
    tile_of = partial(pale_tile, dark=is_dark) if political else tile

    def lay(hexes: list[Hex]) -> None:
        for at in hexes:
            variant = zlib.crc32(at.to_bytes(4)) % VARIANTS
            stamp(layer, tile_of(ground[at], grid.radius, variant), grid.centre(at))

    lay(water)
    boldness = 0.65 + 16 / grid.radius
    # Ever smaller copies of the coast, under the land, leave surf, an inked shore and a beach.
    is_sea = all(terrain.pattern in ("ripples", "waves") for terrain in {ground[at] for at in water})
    for spread, colour, opacity in _SURF if is_sea and not political else _SHORE:
        for centre in coast:
            paint(layer, colour, hex_mask(grid.radius, spread * boldness, opacity), centre)
    lay(land)
    lay([at for at, terrain in ground.items() if terrain is UNKNOWN_GROUND])
    if grid.close_up or grid.style == "poster":
        _name_hexes(layer, grid, ground)
    return layer


@lru_cache(maxsize=64)
def _name_colour(ground: str, close_up: bool) -> tuple[int, int, int]:
    return rgb(mix(ground, WHITE if sum(rgb(ground)) < _PALE_NAMES_BELOW else INK, 0.7 if close_up else 0.5))


def _name_hexes(
    layer: Image.Image, grid: Grid, ground: Mapping[Hex, MapTerrain], *, haloed: bool = False
) -> None:
    # A name is set from two cached halves: lettering each of 10,000 whole would take seconds.
    size = max(SMALLEST_TYPE, round(grid.radius * 0.3)) if grid.close_up else round(4.5 + grid.radius * 0.22)
    letters = {column: lettering(column_name(column), size, bold=False) for column in grid.columns}
    numbers = {row: lettering(str(row), size, bold=False) for row in grid.rows}
    rise, draw = half_height(grid.radius) - round(grid.radius * 0.09), ImageDraw.Draw(layer)
    for at in grid.hexes():
        (column, row), (x, y) = column_and_row(at), grid.centre(at)
        first, second, colour = letters[column], numbers[row], _name_colour(ground[at].colour, grid.close_up)
        x -= (first.width + second.width - 2) // 2
        if haloed and ground[at] is not UNKNOWN_GROUND:
            colour = rgb(INK)
            for text, left in ((column_name(column), x), (str(row), x + first.width - 2)):
                draw.bitmap((left - HALO, y - rise - HALO), halo(text, size), PAPER)
        draw.bitmap((x, y - rise), first, colour)
        draw.bitmap((x + first.width - 2, y - rise), second, colour)
