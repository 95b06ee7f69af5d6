"""The ground itself: terrain, coasts and distances on one board (TREK-8, TREK-9)."""

from collections.abc import Iterator
from functools import lru_cache

from bot.games.core.effects import Tags
from bot.games.core.hexes import Hex, hex_at, hex_name, neighbours, within
from bot.games.core.refusal import Refusal
from bot.games.trektek.rulebook import Rulebook
from bot.games.trektek.state import Board

UNKNOWN = "unexplored"


@lru_cache(maxsize=64)
def _terrain_by_hex(rows: tuple[str, ...], legend: tuple[tuple[str, str], ...]) -> dict[Hex, str]:
    names = dict(legend)
    return {
        hex_at(column, row): names.get(symbol, UNKNOWN)
        for row, line in enumerate(rows, 1)
        for column, symbol in enumerate(line, 1)
    }


class Geography:
    def __init__(self, board: Board, book: Rulebook) -> None:
        self._board = board
        self.columns, self.rows = len(board.rows[0]), len(board.rows)
        legend = tuple((terrain.symbol, name) for name, terrain in book.terrain.items())
        self.terrain = _terrain_by_hex(board.rows, legend)
        self._tags = {name: frozenset((name, *terrain.tags)) for name, terrain in book.terrain.items()}
        self._tags[UNKNOWN] = frozenset()

    def __contains__(self, at: Hex) -> bool:
        return at in self.terrain

    def require(self, at: Hex) -> None:
        if at not in self.terrain:
            corner = hex_name(hex_at(self.columns, self.rows))
            raise Refusal(f"{hex_name(at)} is off the map, which runs from A1 to {corner}.", "TREK-8")

    def within(self, centre: Hex, radius: int) -> Iterator[Hex]:
        return within(centre, radius, self.columns, self.rows)

    def around(self, at: Hex) -> list[Hex]:
        return sorted(near for near in neighbours(at) if near in self.terrain)

    def is_water(self, at: Hex) -> bool:
        return "water" in self._tags[self.terrain[at]]

    def is_coastal(self, at: Hex) -> bool:
        return not self.is_water(at) and any(map(self.is_water, self.around(at)))

    def tags(self, at: Hex) -> Tags:
        tags = self._tags[self.terrain[at]]
        if self.is_coastal(at):
            tags |= {"coastal"}
        return tags | {"magical"} if at in self._board.magical else tags
