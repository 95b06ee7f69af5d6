"""Maps that are drawn on a GM's picture."""

import io
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from bot.games.core.hexes import hex_at, parse_hex, within
from bot.render.map.drawing import draw_map
from bot.render.map.frame import board_corner
from bot.render.map.grid import Grid, hexagon
from bot.render.map.picture.tiled_jpeg import save_tiled
from bot.render.map.scene import Focus, MapNation, MapPicture, Scene
from bot.render.map.viewport import Viewport
from bot.services.campaigns.own_map.opening import kept_copy
from tests.support.trektek.map_pictures import saved


def twins(columns, rows, explored, shift):
    """Two uploads that are alike in the explored hexes, and in no other pixel."""
    grid = Grid(range(1, columns + 1), range(1, rows + 1), 2 * (480 // columns))
    for colour in ("black", "magenta"):
        picture = Image.new("RGB", grid.size, colour)
        for x, y in map(grid.centre, explored):
            corners = [
                (x + (dx + shift) * grid.radius, y + dy * grid.radius) for dx, dy in hexagon(grid.radius)
            ]
            ImageDraw.Draw(picture).polygon(corners, "#80c060")
        yield MapPicture(kept_copy(saved(picture, compress_level=0)), east=shift)


@pytest.mark.rule("TREK-11")
@pytest.mark.parametrize(("columns", "rows", "shift"), [(14, 10, 0), (60, 40, 0.5)])
def test_no_pixel_of_an_unexplored_hex_has_a_part_in_the_map(columns, rows, shift):
    explored = {*within(parse_hex("F5"), 3, columns, rows), parse_hex("K8")}
    lines = [
        "".join("." if hex_at(column, row) in explored else "?" for column in range(1, columns + 1))
        for row in range(1, rows + 1)
    ]
    pictures = list(twins(columns, rows, explored, shift))
    for view in ({}, {"style": "political"}, {"focus": Focus(parse_hex("G6"), 2)}, {"in_sight": explored}):
        one, other = (draw_map(Scene(rows=lines, picture=picture, **view)) for picture in pictures)
        assert one == other, view
    assert draw_map(Scene(rows=lines, **view)) != one


def colour_at(scene, at, drop=0):
    view = Viewport(scene)
    (left, top), (x, y) = board_corner(view), view.grid.centre(parse_hex(at))
    drawn = Image.open(io.BytesIO(draw_map(scene))).convert("RGB")
    return drawn.getpixel((left + x, top + y + round(drop * view.grid.radius)))


def test_a_hex_shows_the_same_spot_at_every_zoom_and_its_terrain_and_owner():
    grid = Grid(range(1, 31), range(1, 21), 20)
    picture = Image.new("RGB", grid.size, "#00c000")
    ImageDraw.Draw(picture).circle(grid.centre(parse_hex("T15")), 8, "#f00000")
    scene = Scene(rows=["." * 30] * 20, picture=MapPicture(saved(picture, "JPEG")))
    close = replace(scene, focus=Focus(parse_hex("S13"), 3))
    for each in (scene, close, replace(scene, style="poster")):
        red, green, _ = colour_at(each, "T15")
        assert red > green + 100
    assert colour_at(replace(close, rows=["m" * 30] * 20), "S13", 0.5) != colour_at(close, "S13", 0.5)
    blue = replace(
        close, nations=[MapNation("n1", "Avalon", "#0000ff", 0)], territory={parse_hex("S13"): "n1"}
    )
    assert colour_at(blue, "S13", 0.78)[2] > 200


@pytest.mark.parametrize("view", [{}, {"focus": Focus(parse_hex("S13"), 3)}])
def test_a_picture_that_was_kept_without_tiles_gives_the_same_map(view):
    picture = Image.radial_gradient("L").resize((2048, 1530)).convert("RGB")
    tiled, plain = save_tiled(picture, 85), saved(picture, "JPEG", quality=85, subsampling=0)
    one, other = (
        Image.open(io.BytesIO(draw_map(Scene(rows=["." * 30] * 20, picture=MapPicture(each), **view))))
        for each in (tiled, plain)
    )
    assert max(ImageStat.Stat(ImageChops.difference(one.convert("RGB"), other.convert("RGB"))).mean) < 0.1
