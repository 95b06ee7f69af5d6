"""A scene in, a PNG out."""

from PIL import Image

from bot.render import washes
from bot.render.arrows import draw_arrow, draw_line
from bot.render.frame import framed
from bot.render.layout import Layout
from bot.render.pen import GOLD, INK, PAPER, RED, WHITE, stamp
from bot.render.png import encode
from bot.render.scene import Scene
from bot.render.terrain import terrain_layer
from bot.render.tiles import TERRAIN
from bot.render.view import View


def draw_map(scene: Scene) -> bytes:
    """The same scene always gives the same bytes. Safe to call from several threads at once.

    Whatever stands off the map, outside the focus or on an unexplored hex is left out.
    """
    view = View(scene)
    board = terrain_layer(scene.rows, view.grid)
    _draw_washes(board, view)
    _draw_pieces(board, view)
    colours = [
        INK,
        PAPER,
        WHITE,
        GOLD,
        RED,
        washes.HIGHLIGHT,
        *(terrain.colour for terrain in TERRAIN.values()),
    ]
    # Only nations on the picture, or the palette would tell a player about those they have not met.
    colours += [view.arms(owner).colour for owner in view.owners()]
    return encode(framed(board, view), colours)


def _draw_washes(board: Image.Image, view: View) -> None:
    grid = view.grid
    washes.draw_territory(board, view)
    washes.draw_magic(board, grid, view.magical)
    washes.draw_fog(board, grid, view.dimmed)
    washes.draw_highlights(board, grid, view.highlights)


def _draw_pieces(board: Image.Image, view: View) -> None:
    grid, layout = view.grid, Layout(view)
    strikes = []
    # Later turns go underneath, so that they do not cover the head of this turn's arrow.
    for arrow in sorted(view.arrows, key=lambda arrow: arrow.kind != "later"):
        short_by = grid.unit * 1.1 if arrow.path[-1] in layout.occupied else 0
        points = [grid.centre(at) for at in arrow.path]
        head = draw_arrow(board, points, arrow.kind, view.arms(arrow.owner).colour, grid.unit, short_by)
        if head and arrow.kind in ("attack", "bombard"):
            strikes.append(head)
    placed = [*layout.marks, *layout.towns, *layout.counters, *layout.labels]
    for piece in placed:
        if piece.tether:
            for colour, width in ((WHITE, 0.17), (INK, 0.08)):
                draw_line(board, [piece.centre, piece.tether], colour, width * grid.unit)
                draw_line(board, [piece.tether, piece.tether], colour, (width + 0.16) * grid.unit)
    # Strikes go over the pieces, which would hide all of one between neighbours, and under the names.
    pieces = [(piece.sprite, piece.centre) for piece in (*layout.marks, *layout.towns, *layout.counters)]
    for sprite, centre in (*pieces, *strikes, *((label.sprite, label.centre) for label in layout.labels)):
        stamp(board, sprite, centre)
