import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.games.core.hexes import hex_at, parse_hex, within
from bot.render.common.heraldry import BANDITS, arms_for
from bot.render.common.pen import rgb
from bot.render.map import terrain
from bot.render.map.drawing import draw_map
from bot.render.map.frame import board_corner
from bot.render.map.layout import MapLayout
from bot.render.map.legend import key_entries, nation_entries
from bot.render.map.overlays import draw_territory
from bot.render.map.scene import (
    STOCK_TERRAIN,
    UNEXPLORED,
    UNKNOWN_GROUND,
    Arrow,
    Focus,
    Location,
    MapArmy,
    MapNation,
    MapSettlement,
    PlannedSettlement,
    Resource,
    Scene,
)
from bot.render.map.viewport import Viewport

NATIONS = [MapNation(f"n{n}", f"Nation {n}", arms_for(n).colour, arms_for(n).emblem) for n in range(50)]
PLAINS = Scene(rows=["." * 20] * 15, nations=NATIONS)
E5, H5, R12 = map(parse_hex, ("E5", "H5", "R12"))


def picture(scene):
    return Image.open(io.BytesIO(draw_map(scene))).convert("RGB")


def patch(scene, at, reach=0.5):
    """The middle of one hex, cut from the finished picture."""
    view = Viewport(scene)
    (left, top), (x, y), half = board_corner(view), view.grid.centre(at), round(view.grid.radius * reach)
    return picture(scene).crop((left + x - half, top + y - half, left + x + half, top + y + half))


def share(image, colour):
    alike = sum(
        count
        for count, found in image.getcolors(1 << 16)
        if all(abs(one - other) <= 10 for one, other in zip(found, rgb(colour), strict=True))
    )
    return alike / (image.width * image.height)


def differ(one, other):
    """Whether they differ by more than a change of palette could explain."""
    return ImageChops.difference(one, other).convert("L").getextrema()[1] > 60


def legend(scene):
    view = Viewport(scene)
    return [entry.text for entry in (*nation_entries(view, view.owners(), 24), *key_entries(view, 24))]


def overlap(one, other):
    across, down = (
        (one.size[axis] + other.size[axis]) / 2 - abs(one.centre[axis] - other.centre[axis])
        for axis in (0, 1)
    )
    return max(0, across) * max(0, down) / min(it.size[0] * it.size[1] for it in (one, other))


TERRAIN = {**STOCK_TERRAIN, UNEXPLORED: UNKNOWN_GROUND}


@pytest.mark.parametrize("character", TERRAIN)
def test_a_hex_shows_its_terrain(character):
    scene = Scene(rows=["~~~~", f"~{character}~~", "~~~~"])
    assert share(patch(scene, parse_hex("B2"), 0.7), TERRAIN[character].colour) > 0.2


@pytest.mark.rule("TREK-8")
def test_even_columns_sit_half_a_hex_lower():
    a2, b2, a3 = (Viewport(PLAINS).grid.centre(parse_hex(name))[1] for name in ("A2", "B2", "A3"))
    assert a2 < b2 == (a2 + a3) / 2


def test_pieces_wear_their_owners_colour():
    scene = replace(
        PLAINS,
        settlements=[MapSettlement(E5, "Ys", "n0")],
        armies=[MapArmy(H5, "n1", 4), MapArmy(R12, "stranger", 4)],
    )
    for at, colour in ((E5, NATIONS[0].colour), (H5, NATIONS[1].colour), (R12, BANDITS.colour)):
        assert share(patch(scene, at), colour) > 0.15


def test_a_border_runs_round_a_territory_and_not_through_it():
    scene = replace(PLAINS, territory=dict.fromkeys(within(E5, 2, 20, 15), "n1"))
    assert share(patch(scene, E5, 1), NATIONS[1].colour) == 0
    assert share(patch(scene, parse_hex("E3"), 1), NATIONS[1].colour) > 0.02


def test_a_political_map_colours_each_hex_of_a_column_for_its_own_nation():
    owners = {"E3": "n1", "E4": "n1", "E5": "n1", "E6": "n2", "E8": "n2", "F3": "n2"}
    bare = replace(PLAINS, nations=NATIONS[:3], style="political")
    scene = replace(bare, territory={parse_hex(name): owner for name, owner in owners.items()})
    view = Viewport(scene)
    board, ground = terrain.terrain_layer(scene, view.grid), terrain.terrain_layer(scene, view.grid)
    draw_territory(board, view)
    for name in ("E2", *owners, "E7", "E9"):
        centre = view.grid.centre(parse_hex(name))
        under = ground.getpixel(centre)[:3]
        over = rgb(view.arms(owners[name]).colour) if name in owners else under
        expected = [(165 * top + 90 * below) / 255 for top, below in zip(over, under, strict=True)]
        assert board.getpixel(centre)[:3] == pytest.approx(expected, abs=3)


def test_every_mark_looks_unlike_every_other():
    town, army = MapSettlement(E5, "Ys", "n0"), MapArmy(E5, "n0", 4)
    towns = [{}, {"level": 2}, {"capital": True}, {"besieged": True}, {"great_work": True}]
    armies = [{}, {"strength": 5}, {"hero": True}, {"overwatch": True}]
    armies += [{"kind": kind} for kind in ("sea", "air", "monster", "civilian")]
    kinds = ("moved", "ordered", "later", "attack", "bombard")
    changes = [
        {},
        *({"settlements": [replace(town, **change)]} for change in towns),
        *({"armies": [replace(army, **change)]} for change in armies),
        *({"arrows": [Arrow([H5, E5], "n0", kind)]} for kind in kinds),
        *({"resources": [Resource(E5, special)]} for special in (None, "Iron")),
        *({field: [E5]} for field in ("magical", "battles", "highlights")),
        {"locations": [Location(E5)]},
        {"planned": [PlannedSettlement(E5, "n0")]},
        {"in_sight": []},
    ]
    patches = [(change, patch(replace(PLAINS, **change), E5, 1.5)) for change in changes]
    for (one, first), (other, second) in combinations(patches, 2):
        assert differ(first, second), (one, other)


def test_a_close_up_tells_special_resources_apart():
    iron, oil = (replace(PLAINS, resources=[Resource(E5, it)], focus=Focus(E5)) for it in ("Iron", "Oil"))
    assert differ(patch(iron, E5), patch(oil, E5))
    assert "Iron" in legend(iron)


@pytest.mark.parametrize("focus", [None, Focus(E5, 3)])
@pytest.mark.parametrize("at", [E5, parse_hex("A1")])
def test_a_crowd_in_a_settlement_stays_readable(at, focus):
    scene = replace(
        PLAINS,
        rows=["." * 40] * 30,
        style=None if focus else "poster",
        settlements=[MapSettlement(at, "Camelot", "n0", 3, capital=True)],
        armies=[MapArmy(at, f"n{number}", 12) for number in range(5)],
        battles=[at],
        focus=focus and replace(focus, at=at),
    )
    layout = MapLayout(Viewport(scene))
    assert len(layout.counters) == 6
    for pair in combinations([*layout.towns, *layout.counters, *layout.labels], 2):
        assert overlap(*pair) < 0.2


def test_armies_of_one_owner_and_kind_share_a_counter():
    scene = replace(PLAINS, armies=[MapArmy(E5, "n0", 3, hero=True), MapArmy(E5, "n0", 4)])
    assert draw_map(scene) == draw_map(replace(PLAINS, armies=[MapArmy(E5, "n0", 7, hero=True)]))


def test_labels_avoid_each_other():
    towns = [
        MapSettlement(hex_at(column, row), "Long Harbour", "n0") for column in (5, 8, 11) for row in (5, 8)
    ]
    layout = MapLayout(Viewport(replace(PLAINS, rows=["." * 40] * 30, settlements=towns, style="poster")))
    assert len(layout.labels) == len(towns)
    assert all(overlap(*pair) < 0.05 for pair in combinations([*layout.labels, *layout.towns], 2))


def test_the_legend_lists_only_what_is_on_the_picture():
    scene = replace(PLAINS, armies=[MapArmy(E5, "n1", 2), MapArmy(R12, "wild", 9, "monster")], battles=[R12])
    assert legend(scene) == ["Nation 1", "Monsters", "Plains", "Army, strength", "Monster", "Battle"]
    assert legend(replace(scene, focus=Focus(E5, 2))) == ["Nation 1", "Plains", "Army, strength"]


def test_nothing_unexplored_or_off_the_map_leaves_a_trace():
    empty = Scene(rows=["....????"] * 6)
    hidden = [E5, R12]
    scene = replace(
        empty,
        nations=NATIONS,
        territory=dict.fromkeys(hidden, "n0"),
        settlements=[MapSettlement(at, "Ys", "n0") for at in hidden],
        armies=[MapArmy(at, "n1", 1) for at in hidden],
        resources=[Resource(at, "Oil") for at in hidden],
        locations=[Location(at) for at in hidden],
        magical=hidden,
        battles=hidden,
        arrows=[Arrow([], "n0"), Arrow([E5, E5], "n0"), Arrow([E5, R12], "n0")],
    )
    assert draw_map(scene) == draw_map(empty)


def test_a_focus_zooms_in_and_slides_inside_the_map():
    grid = Viewport(replace(PLAINS, focus=Focus(parse_hex("T1"), 3))).grid
    assert (grid.columns, grid.rows) == (range(14, 21), range(1, 8))
    assert grid.radius >= 2 * Viewport(PLAINS).grid.radius


@pytest.mark.parametrize(
    "name", ["", " ", "東京", "🐉", "a\nb\x00", "W" * 500, "e" + "\u0301" * 90, "\ud800"]
)
def test_any_name_can_be_drawn(name):
    scene = Scene(
        rows=["."],
        title=name,
        subtitle=name,
        nations=[MapNation("n", name, "#336699", 3)],
        settlements=[MapSettlement(hex_at(1, 1), name, "n")],
        resources=[Resource(hex_at(1, 1), name)],
    )
    assert picture(scene).width == picture(Scene(rows=["."])).width


@pytest.mark.parametrize("rows", [[], [""], ["..", "."]])
def test_ragged_rows_are_an_error(rows):
    with pytest.raises(ValueError, match="rows"):
        draw_map(Scene(rows=rows))


def test_threads_draw_the_same_bytes():
    scenes = [
        Scene(rows=["~.fm"] * 3, settlements=[MapSettlement(hex_at(2, 2), f"Town {n}", "n")])
        for n in range(4)
    ]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw_map, scenes * 2)) == [draw_map(scene) for scene in scenes] * 2


def test_the_largest_map_fits_an_upload_and_the_cache_stays_bounded():
    towns = [MapSettlement(hex_at(2 * n + 1, 7 * n % 99 + 1), "Town", f"n{n}") for n in range(50)]
    for shift in range(3):
        rows = ["".join(".dfhsm-~"[(x * y + shift) % 8] for x in range(100)) for y in range(100)]
        png = draw_map(Scene(rows=rows, nations=NATIONS, settlements=towns, style="poster"))
        assert len(png) < 10 * 2**20
        width, height = Image.open(io.BytesIO(png)).size
        assert terrain.cached_pixels() <= width * height
    assert Image.open(io.BytesIO(png)).mode == "P"
