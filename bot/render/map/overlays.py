"""Colour laid over whole hexes: territory and its borders, fog, magic and highlights."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from PIL import Image, ImageChops

from bot.games.core.hexes import Hex, neighbours
from bot.render.common.pen import INK, PAPER, WHITE, Pen, Sprite, mix, paint, solid, stamp, star
from bot.render.map.grid import Grid, half_height, hexagon
from bot.render.map.scene import NationId
from bot.render.map.terrain import terrain_at
from bot.render.map.tiles import hex_mask
from bot.render.map.viewport import Viewport

FOG = "#2a303c"
HIGHLIGHT = "#fffb8f"

_MAGIC = "#9a4fe0"


@lru_cache(maxsize=1024)
def _sides_mask(radius: int, sides: tuple[bool, ...], width: float, wash: int) -> Sprite:
    """A band inside the given sides of a hex, over a thin wash."""
    pen = Pen(radius, 1.05, 0.95)
    pen.shape(hexagon(radius, 1.2), f"#ffffff{wash:02x}")
    corners = hexagon(radius)
    for colour, spread in ((f"#ffffff{min(wash * 5, 110):02x}", 4.2), (WHITE, 2)):
        for side in range(6):
            if sides[side]:
                pen.line([corners[side], corners[(side + 1) % 6]], colour, width * spread)
    return ImageChops.multiply(pen.mask(), hex_mask(radius))


@lru_cache(maxsize=256)
def _border(radius: int, sides: tuple[bool, ...], weight: float) -> tuple[Sprite, int, int]:
    """The thin line along those sides, cut to its bounds, and its corner from the hex's centre."""
    mask = _sides_mask(radius, sides, weight * (0.012 + 0.9 / radius), 0)
    box = mask.getbbox() or (0, 0, 1, 1)
    return mask.crop(box), box[0] - mask.width // 2, box[1] - mask.height // 2


@lru_cache(maxsize=256)
def _bold_claim(radius: int, sides: tuple[bool, ...], colour: str, land: bool) -> Sprite:
    """The nation's colour over a pale wash."""
    wash = hex_mask(radius, opacity=50 if land else 30)
    claim, tint = Image.new("RGBA", wash.size, PAPER), Image.new("RGBA", wash.size, colour)
    claim.putalpha(wash)
    tint.putalpha(_sides_mask(radius, sides, 0.08 + 3.4 / radius, 40 if land else 18))
    return Image.alpha_composite(claim, tint)


@lru_cache(maxsize=256)
def _column_mask(radius: int, hexes: int, opacity: int) -> Sprite:
    """So many hexes, one below another."""
    one, step = hex_mask(radius, opacity=opacity), 2 * half_height(radius)
    mask = Image.new("L", (one.width, one.height + step * (hexes - 1)))
    for number in range(hexes):
        mask.paste(255, (0, step * number), one)
    return mask


def _wash_columns(board: Image.Image, view: Viewport, colours: Mapping[NationId, str]) -> None:
    """A political map has thousands of hexes, so like ones that lie one below another are painted at once."""
    grid = view.grid
    # Down a column, a hex less its place in the list stays the same.
    claims = [
        (at - place, owner, terrain_at(view.scene, at).land, at)
        for place, (at, owner) in enumerate(sorted(view.territory.items()))
    ]
    for (_, owner, land), run in groupby(claims, key=itemgetter(0, 1, 2)):
        hexes = [claim[-1] for claim in run]
        (x, top), (_, bottom) = grid.centre(hexes[0]), grid.centre(hexes[-1])
        mask = _column_mask(grid.radius, len(hexes), 165 if land else 70)
        paint(board, colours[owner], mask, (x, (top + bottom) // 2))


def draw_territory(board: Image.Image, view: Viewport) -> None:
    """On a GM's picture, whose own colours and lines may be as strong as any nation's, it is bolder."""
    radius, on_picture = view.grid.radius, view.scene.picture is not None
    colours = {owner: view.arms(owner).colour for owner in set(view.territory.values())}
    inks = {owner: mix(colour, INK, 0.7) for owner, colour in colours.items()}
    is_political = view.grid.style == "political"
    if is_political:
        _wash_columns(board, view, colours)
    for at, owner in sorted(view.territory.items()):
        sides = tuple([view.claims.get(near) != owner for near in neighbours(at)])
        if is_political and not any(sides):
            continue
        centre = view.grid.centre(at)
        if on_picture and not is_political:
            stamp(board, _bold_claim(radius, sides, colours[owner], terrain_at(view.scene, at).land), centre)
        elif not is_political:
            # Any stronger, and red plains would pass for hills, and tinted water for land.
            wash = 20 if terrain_at(view.scene, at).land else 8
            paint(board, colours[owner], _sides_mask(radius, sides, 0.06 + 2.4 / radius, wash), centre)
        if any(sides):
            line, x, y = _border(radius, sides, 1.8 if on_picture else 1)
            board.paste(
                solid(inks[owner], board.mode, line.size), (round(centre[0]) + x, round(centre[1]) + y), line
            )


def fog_mask(radius: int) -> Sprite:
    return hex_mask(radius, opacity=112)


def draw_fog(board: Image.Image, grid: Grid, hexes: Collection[Hex]) -> None:
    for at in hexes:
        paint(board, FOG, fog_mask(grid.radius), grid.centre(at))


@lru_cache(maxsize=32)
def magic(radius: int) -> Sprite:
    pen = Pen(radius)
    pen.shape(hexagon(radius, 0.95), _MAGIC + "d0")
    pen.shape(hexagon(radius, 0.87), _MAGIC + "38")
    for x, y, size in ((-0.12, 0.18, 0.42), (0.45, -0.08, 0.22), (0.3, 0.5, 0.16)):
        pen.shape(star(4, size, size * 0.3, x, y), WHITE, _MAGIC, 0.035)
    return pen.sprite()


def draw_magic(board: Image.Image, grid: Grid, hexes: Collection[Hex]) -> None:
    for at in sorted(hexes):
        stamp(board, magic(grid.radius), grid.centre(at))


@lru_cache(maxsize=32)
def highlight(radius: int) -> Sprite:
    """A bright ring inside the hex, which no border resembles."""
    pen = Pen(radius, 1.1, 1)
    corners = hexagon(radius, 0.86)
    pen.shape(corners, HIGHLIGHT + "60")
    for colour, width in ((INK, 0.04 + 4 / radius), (HIGHLIGHT, 0.03 + 2 / radius)):
        pen.line([*corners, corners[0]], colour, width)
    return pen.sprite()


def draw_highlights(board: Image.Image, grid: Grid, hexes: Collection[Hex]) -> None:
    for at in hexes:
        stamp(board, highlight(grid.radius), grid.centre(at))
