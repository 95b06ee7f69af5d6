"""Dice that players can check.

Every die belongs to a stream, named for what it is for, such as `3/combat/E4`. Streams are independent,
so mending one order leaves every other battle as it was.
"""

import hashlib
import hmac
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from bot.games.core.refusal import BadFile

T = TypeVar("T")


def fingerprint(seed: str) -> str:
    """What is posted before a turn, to prove afterwards that the seed was not changed."""
    return hashlib.sha256(seed.encode()).hexdigest()


def face_of(seed: str, stream: str, index: int, sides: int) -> int:
    """Die number `index` (from 0) of a stream. The remainder's bias is below 2 ** -200."""
    signer = _keyed(seed).copy()
    signer.update(f"{stream}:{index}".encode())
    return int.from_bytes(signer.digest()) % sides + 1


@lru_cache(maxsize=16)
def _keyed(seed: str) -> hmac.HMAC:
    return hmac.new(seed.encode(), digestmod="sha256")


class Dice(ABC):
    """A source of rolls and draws. `record` keeps each stream's `(sides, face)` pairs in order."""

    def __init__(self, seed: str = "") -> None:
        self._seed = seed
        self.record: dict[str, list[tuple[int, int]]] = {}

    @abstractmethod
    def _face(self, stream: str, index: int, sides: int) -> int: ...

    def roll(self, sides: int, stream: str) -> int:
        """A die that a GM would roll on the table."""
        rolled = self.record.setdefault(stream, [])
        face = self._face(stream, len(rolled), sides)
        rolled.append((sides, face))
        return face

    def draw(self, cards: Sequence[T], stream: str) -> T:
        """A card from a shuffled table. Draws always follow the seed, even when the dice are scripted."""
        drawn = self.record.setdefault(stream, [])
        face = face_of(self._seed, stream, len(drawn), len(cards))
        drawn.append((len(cards), face))
        return cards[face - 1]


class SeededDice(Dice):
    def _face(self, stream: str, index: int, sides: int) -> int:
        return face_of(self._seed, stream, index, sides)


class FixedDice(Dice):
    """Every die shows one face, or its highest if it has fewer."""

    def __init__(self, face: int, seed: str = "") -> None:
        super().__init__(seed)
        self._fixed = face

    def _face(self, stream: str, index: int, sides: int) -> int:
        return min(self._fixed, sides)


class ListedDice(Dice):
    """Faces that were rolled at a table, spent in the order in which the rules ask for them."""

    def __init__(self, faces: Sequence[int], seed: str = "") -> None:
        super().__init__(seed)
        self._faces = faces
        self.used = 0

    def _face(self, stream: str, index: int, sides: int) -> int:
        if self.used == len(self._faces):
            raise BadFile(f"dice: the {self.used} listed are too few. The next is a d{sides} for {stream}.")
        face = self._faces[self.used]
        self.used += 1
        if not 1 <= face <= sides:
            raise BadFile(f"dice: number {self.used} is {face}, but the die for {stream} is a d{sides}.")
        return face
