"""Pictures of tactical boards and cards."""

from collections.abc import Collection, Mapping, Sequence

from PIL import Image

from bot.games.core.hexes import hex_name
from bot.games.tactics.board import Board, CardFace, Space
from bot.games.tactics.events import Event
from bot.render.boards.layout import lay_out, space_mask
from bot.render.lettering import fitted, legible
from bot.render.pen import INK, PAPER, RED, paint
from bot.render.png import encode


def draw_board(
    board: Board,
    *,
    title: str = "",
    events: Sequence[Event] = (),
    focus: Space = 0,
    reach: Collection[Space] = (),
    targets: Mapping[Space, float | None] | None = None,
    area: Collection[Space] = (),
) -> bytes:
    """A PNG. `events` are the last moves. With `focus` it is zoomed on that piece and what is marked."""
    layout = lay_out(board, [focus, *reach, *(targets or ()), *area] if focus else ())
    picture = Image.new("RGB", layout.size, INK)
    names = {piece.at: piece.id for piece in board.pieces}
    for at in layout.spaces():
        colour = RED if at in names else "#999999" if at in board.tiles else PAPER
        paint(picture, colour, space_mask(board.grid, layout.cell, 0.95), layout.centre(at))
        name = fitted(names.get(at, hex_name(at)), layout.cell // 3, layout.cell)
        paint(picture, INK, name, layout.centre(at))
    return encode(picture, [INK])


def draw_card(face: CardFace) -> bytes:
    picture = Image.new("RGB", (600, 100), PAPER)
    paint(picture, INK, fitted(legible(face.name), 48, 560), (300, 50))
    return encode(picture, [INK])
