"""The same maps on the stock tiles and on a GM's picture."""

import io
from collections.abc import Callable, Iterator
from random import Random

from PIL import Image, ImageChops

from benchmarks.measuring import Row, Section, percentile, table, verdict
from benchmarks.trektek.position import describe, mid_game
from bot.games.trektek.model.state import Backdrop
from bot.games.trektek.model.view import view_of
from bot.games.trektek.model.world import World
from bot.games.trektek.setup.settings import tuned
from bot.render.common.pen import rgb
from bot.render.map import terrain
from bot.render.map.drawing import draw_map
from bot.render.map.scene import STOCK_TERRAIN, Scene
from bot.render.map.trektek import scene_of
from bot.services.campaigns.own_map.opening import kept_copy

MOST_SLOWER = 1.5
RUNS = 6


def painting(world: World, size: tuple[int, int], kind: str) -> bytes:
    """The world's terrain in soft colours, with a grain that is hard to compress."""
    colours = bytes(
        level for mark in "".join(world.state.board.rows) for level in rgb(STOCK_TERRAIN[mark].colour)
    )
    ground = Image.frombytes("RGB", (world.map.columns, world.map.rows), colours)
    grain = Image.frombytes("L", (400, 300), Random(1).randbytes(120_000)).point(
        lambda level: 96 + level // 4
    )
    soft = ground.resize((1200, 900), Image.Resampling.BICUBIC)
    picture = ImageChops.overlay(soft, grain.resize(soft.size, Image.Resampling.BICUBIC).convert("RGB"))
    picture.resize(size, Image.Resampling.NEAREST).save(
        file := io.BytesIO(), kind, compress_level=1, method=0
    )
    return file.getvalue()


def measure() -> Section:
    world, events = mid_game()
    picture = kept_copy(painting(world, (2400, 1800), "PNG"))
    world.state.board.backdrop = Backdrop()
    foggy = World(world.state, tuned(world.book, {"fog.enabled": True}))
    public, nations = view_of(world, None), world.nations()[:6]
    views: dict[str, Callable[[bytes], Iterator[Scene]]] = {
        "The update's map": lambda on: (scene_of(public, events=events, picture=on) for _ in nations),
        "9 hexes across": lambda on: (scene_of(public, focus=it.capital, picture=on) for it in nations),
        "21 hexes across": lambda on: (
            scene_of(public, focus=it.capital, radius=10, picture=on) for it in nations
        ),
        "A nation's, under fog": lambda on: (scene_of(view_of(foggy, it.id), picture=on) for it in nations),
    }
    lines = [("Map", "View", "Stock CPU", "Picture CPU", "Times", "Target")]
    for name, scenes in views.items():
        pairs = list(zip(scenes(b""), scenes(picture), strict=True))
        for is_new in (False, True):
            stock, own = _medians(pairs, is_new)
            times = own / stock
            lines.append(
                (
                    name,
                    "new" if is_new else "drawn lately",
                    f"{stock:.0f}",
                    f"{own:.0f}",
                    f"{times:.2f}",
                    verdict(str(MOST_SLOWER), times <= MOST_SLOWER),
                )
            )
    setting = f"Medians of {RUNS * len(nations)} maps of {describe(world)}"
    return Section("On a GM's picture", setting, [], [table(lines)])


def _medians(pairs: list[tuple[Scene, Scene]], is_new: bool) -> list[float]:
    """The two kinds take turns, so that a change in the machine's load falls on both."""
    rows = Row("stock"), Row("picture")
    for pair in pairs:
        for scene in pair:
            draw_map(scene)
        for _ in range(RUNS):
            for row, scene in zip(rows, pair, strict=True):
                if is_new:
                    terrain._layers.clear()
                with row.timing():
                    draw_map(scene)
    return [percentile(row.cpu, 50) for row in rows]
