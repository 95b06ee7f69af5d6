"""The GM's picture under the hexes, with what a player needs in order to play on it."""

import io
import math
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import TypeAlias

from PIL import Image, ImageFilter, ImageOps

from bot.games.core.hexes import Hex, neighbours
from bot.render.common.lettering import lettering
from bot.render.common.pen import INK, PAPER, WHITE, Pen, Sprite, mix, moved, paint, rgb, stamp
from bot.render.map.grid import Grid, half_height, hexagon
from bot.render.map.picture.tiled_jpeg import Area, cut
from bot.render.map.scene import UNKNOWN_GROUND, MapPicture, MapTerrain, Scene
from bot.render.map.tiles import hex_mask, tile

Box: TypeAlias = tuple[int, int, int, int]

_BLUR = {"close": 1.5, "poster": 1.25, "political": 2}
"""The most that it is enlarged from a smaller copy, where that saves decoding all of it."""
_BEYOND = "#59606b"
_WASH = "#f0f0f0"
_MIST = mix(UNKNOWN_GROUND.colour, WHITE, 0.16)
_SMEAR = 14
"""How far, in its own pixels, scaling and a JPEG's blocks may carry one pixel of a picture into others."""
_FADE = {"close": 0.12, "poster": 0.06, "political": 0.3}
"""How far it is washed out, for what is drawn over it to stand out."""
_LEAST_FOR_LINES = 10
HALO = 2


def picture_layer(scene: Scene, grid: Grid, ground: Mapping[Hex, MapTerrain]) -> Image.Image:
    """`ground` has the grid's hexes, and the two rings beyond. No unexplored pixel has a part in it."""
    assert scene.picture is not None
    known = {at for at, terrain in ground.items() if terrain is not UNKNOWN_GROUND}
    layer, hidden = Image.new("RGB", grid.size, _MIST), ground.keys() - known
    if hidden:
        _repeat(layer, _unexplored_period(grid.radius), grid)
    if box := _bounds(grid, known):
        whole = len(scene.rows[0]), len(scene.rows)
        part, scale = under_grid(scene.picture, whole, grid, box, _FADE[grid.style])
        if grid.style != "political":
            draw_hex_lines(part, grid, box[:2])
        if hidden:
            rim = sorted({near for at in known for near in neighbours(at)} & hidden)
            _lay_explored(layer, part, box[:2], grid, known, rim, math.ceil(_SMEAR * scale) + 2)
        else:
            layer.paste(part, box)
    if grid.style != "political":
        _mark_terrain(layer, scene, grid, ground)
    return layer


def _lay_explored(
    layer: Image.Image,
    part: Image.Image,
    corner: tuple[int, int],
    grid: Grid,
    known: set[Hex],
    rim: list[Hex],
    smear: int,
) -> None:
    """`part` is the picture from `corner` on, and `rim` the unexplored hexes that touch the `known` ones."""
    (left, top), rise = corner, half_height(grid.radius)
    for x, y in map(grid.centre, rim):
        # The mist also covers those pixels of explored hexes that unexplored ones may have tinted.
        paint(part, _MIST, _mist(grid.radius, smear), (x - left, y - top))
    # Each stretch of a column is copied as a box, whose corners lie in explored hexes or under the mist.
    for x, first, last in _stretches(sorted(map(grid.centre, known)), 2 * rise):
        x0, y0 = max(x - grid.radius, left), max(first - rise, top)
        x1, y1 = min(x + grid.radius, left + part.width), min(last + rise, top + part.height)
        if x0 < x1 and y0 < y1:
            layer.paste(part.crop((x0 - left, y0 - top, x1 - left, y1 - top)), (x0, y0))
    for at in rim:
        stamp(layer, tile(UNKNOWN_GROUND, grid.radius), grid.centre(at))


def _stretches(centres: list[tuple[int, int]], step: int) -> Iterator[tuple[int, int, int]]:
    """Each unbroken run of these sorted centres down a column: its x, and its first and last y."""
    for (x, _), run in groupby(enumerate(centres), lambda each: (each[1][0], each[1][1] - each[0] * step)):
        down = [y for _, (_, y) in run]
        yield x, down[0], down[-1]


def _bounds(grid: Grid, hexes: Collection[Hex]) -> Box | None:
    """The part of the board that holds them, if any does."""
    if not hexes:
        return None
    (across, down), reach = zip(*map(grid.centre, hexes), strict=True), grid.radius
    left, top = max(0, min(across) - reach), max(0, min(down) - reach)
    right, bottom = min(grid.size[0], max(across) + reach), min(grid.size[1], max(down) + reach)
    return (left, top, right, bottom) if left < right and top < bottom else None


def under_grid(
    picture: MapPicture, whole: tuple[int, int], grid: Grid, box: Box | None = None, fade: float = 0
) -> tuple[Image.Image, float]:
    """What lies under this box of the board, or under all of it, and how far that is enlarged.

    The picture spans the `whole` map's columns and rows.
    """
    radius, rise, box = grid.radius, half_height(grid.radius), box or (0, 0, *grid.size)
    width, height = (3 * whole[0] + 1) * radius // 2, (2 * whole[1] + 1) * rise
    left = box[0] + (grid.columns.start - 1) * radius * 3 // 2 + round(picture.east * radius)
    top = box[1] + (grid.rows.start - 1) * 2 * rise + round(picture.south * radius)
    with Image.open(io.BytesIO(picture.data)) as stored:
        across, down = stored.width / width, stored.height / height
    scale = 1 / min(across, down)
    size, beyond = (box[2] - box[0], box[3] - box[1]), mix(_BEYOND, _WASH, fade)
    x0, y0, x1, y1 = max(left, 0), max(top, 0), min(left + size[0], width), min(top + size[1], height)
    if x0 >= x1 or y0 >= y1:
        return Image.new("RGB", size, beyond), scale
    shrink = max((n for n in (2, 4, 8) if n * scale <= _BLUR[grid.style]), default=1)
    taken, margin = (x0 * across, y0 * down, x1 * across, y1 * down), _SMEAR + max(across, down)
    source, taken = _decoded(picture.data, stored.size, taken, margin, shrink)
    source = source.point(_faded(fade) * len(source.getbands()))
    scaled = source.resize((x1 - x0, y1 - y0), Image.Resampling.BILINEAR, taken)
    if (scaled.size, scaled.mode) == (size, "RGB"):
        return scaled, scale
    part = Image.new("RGB", size, beyond)
    part.paste(scaled, (x0 - left, y0 - top))
    return part, scale


@lru_cache
def _faded(share: float) -> list[int]:
    return [round(level + (rgb(_WASH)[0] - level) * share) for level in range(256)]


def _decoded(
    jpeg: bytes, whole: tuple[int, int], taken: Area, margin: float, shrink: int
) -> tuple[Image.Image, Area]:
    """A part that has this area and a margin, and the area's place in it. A shrunk one decodes faster."""
    left, top, right, bottom = taken
    part, (x, y) = cut(jpeg, whole, (left - margin, top - margin, right + margin, bottom + margin))
    source = Image.open(io.BytesIO(part))
    width, height = source.size
    source.draft("RGB", (max(1, width // shrink), max(1, height // shrink)))
    # A draft's size is rounded up, and it may shrink less than it was asked to.
    times = 2 ** round(math.log2(source.width / width))
    box = (
        (left - x) * times,
        (top - y) * times,
        min(right - x, width) * times,
        min(bottom - y, height) * times,
    )
    return source, box


@lru_cache(maxsize=32)
def _mist(radius: int, margin: int) -> Sprite:
    mask = hex_mask(radius, margin / radius + 0.12, 110).copy()
    cover = hex_mask(radius, margin / radius).point(lambda value: 255 if value else 0)
    mask.paste(255, ((mask.width - cover.width) // 2, (mask.height - cover.height) // 2), cover)
    return mask


def draw_hex_lines(layer: Image.Image, grid: Grid, corner: tuple[int, int] = (0, 0)) -> None:
    """`corner` is where the layer lies on the board."""
    if grid.radius >= _LEAST_FOR_LINES:
        _repeat(layer, _line_period(grid.radius), grid, corner)


def _repeat(layer: Image.Image, period: Sprite, grid: Grid, corner: tuple[int, int] = (0, 0)) -> None:
    """Cover the layer with a pattern that has a hex's centre at each corner."""
    x, y = grid.centre(next(grid.hexes()))
    row = Image.new(period.mode, (layer.width, period.height))
    for left in range((x - corner[0]) % period.width - period.width, layer.width, period.width):
        row.paste(period, (left, 0))
    for top in range((y - corner[1]) % period.height - period.height, layer.height, period.height):
        layer.paste(row, (0, top), row if row.has_transparency_data else None)


@lru_cache(maxsize=32)
def _unexplored_period(radius: int) -> Sprite:
    rise = half_height(radius)
    period = Image.new("RGB", (3 * radius, 2 * rise), _MIST)
    for x, y in ((0, 0), (0, 2), (1, 1), (2, 0), (2, 2)):
        stamp(period, tile(UNKNOWN_GROUND, radius), (x * radius * 3 // 2, y * rise))
    return period


@lru_cache(maxsize=32)
def _line_period(radius: int) -> Sprite:
    """The part of the grid that repeats, from a hex's centre. A dark line on a pale one shows anywhere."""
    corners, rise = hexagon(radius), half_height(radius) / radius
    pen, width = Pen(radius, 1.5, (half_height(radius) - 0.5) / radius), 1 / radius + 0.008
    for colour, times in (("#ffffff24", 2.6), ("#00000058", 1)):
        for x, y in ((-1.5, -rise), (-1.5, rise), (0, 0), (1.5, -rise), (1.5, rise)):
            pen.line(moved([*corners, corners[0]], x, y), colour, width * times)
    return pen.sprite()


def _mark_terrain(layer: Image.Image, scene: Scene, grid: Grid, ground: Mapping[Hex, MapTerrain]) -> None:
    """The rules go by the hex, whatever the picture shows. The usual ground and the open sea are bare."""
    usual, drop = next(iter(scene.terrain.values())), round(grid.radius * 0.5)
    size = max(6, round(grid.radius * 0.24))
    for at in grid.hexes():
        terrain = ground[at]
        if terrain is usual or terrain is UNKNOWN_GROUND:
            continue
        if terrain.land or any(ground[near] not in (terrain, UNKNOWN_GROUND) for near in neighbours(at)):
            x, y = grid.centre(at)
            stamp(layer, terrain_mark(terrain, size), (x, y + drop))


@lru_cache(maxsize=128)
def terrain_mark(terrain: MapTerrain, radius: int) -> Sprite:
    """The legend's tile, with a rim that shows on any ground."""
    pen = Pen(radius, 1.2 + 2 / radius, 1.1 + 2 / radius)
    pen.shape(hexagon(radius, 1.04 + 1.6 / radius), INK if terrain.land else PAPER)
    mark, inner = pen.sprite(), tile(terrain, radius)
    mark.alpha_composite(inner, ((mark.width - inner.width) // 2, (mark.height - inner.height) // 2))
    return mark


@lru_cache(maxsize=512)
def halo(text: str, size: int) -> Sprite:
    """To lie under a hex's name, or a half of it."""
    letters = ImageOps.expand(lettering(text, size, bold=False), HALO)
    return letters.filter(ImageFilter.BoxBlur(HALO)).point(lambda level: min(205, level * 6))
