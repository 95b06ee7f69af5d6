"""The parts of an edit: its subjects and verbs, and the numbers, places and names in its values."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.games.core.hexes import Hex, hex_name, parse_hex
from bot.games.core.input.names import Unknown, find, fold
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.state import Army, Nation, Settlement
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base.turn import TurnInProgress

T = TypeVar("T")
Owned = TypeVar("Owned", Army, Settlement)

MOST = 1_000_000_000
MOST_AT_ONCE = 1000
_NUMBER = re.compile(r"([-+=]?) ?([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,12})(?:\.0{1,2})?")
_COUNTED = re.compile(r"([0-9]{1,9}) ?(?:x )?(\D.*)|(.+) x?([0-9]{1,9})", re.IGNORECASE)
_YES, _NO = ("", "yes", "on", "true", "add"), ("no", "none", "off", "false", "remove", "nothing")


@dataclass(frozen=True)
class Verb(Generic[T]):
    run: Callable[[TurnInProgress, T, str], None]
    example: str = ""
    """A value that it could take."""
    values: Callable[[World, T], Iterable[str]] | None = None
    """Those to offer while the GM types."""
    aliases: Sequence[str] = ()


@dataclass(frozen=True)
class Subject(Generic[T]):
    example: str
    things: Callable[[World], Sequence[tuple[str, T]]]
    """Each under a label that `named` accepts."""
    named: Callable[[World, str], T]
    verbs: Mapping[str, Verb[T]]
    create: Callable[[TurnInProgress, str, str], None] | None = None


def number(text: str, now: int, least: int, most: int, what: str) -> int:
    """`5` and `=5` set it, and `+5` and `-5` change it."""
    match = _NUMBER.fullmatch(text)
    negative = re.fullmatch(r"= ?-([0-9]{1,9})", text)
    if negative:
        value = -int(negative[1])
    elif match:
        amount = int(match[2].replace(",", ""))
        value = {"+": now + amount, "-": now - amount}.get(match[1], amount)
    else:
        raise Refusal(f'{what} takes a whole number, not "{text[:40]}". 3 sets it, and +3 or -3 changes it.')
    if not least <= value <= most:
        raise Refusal(f"{what} would be {value}, and it runs from {least} to {most:,}.")
    return value


def is_no(text: str) -> bool:
    return fold(text) in _NO


def is_yes(text: str) -> bool:
    return fold(text) in _YES


def switch(text: str) -> bool:
    if not is_yes(text) and not is_no(text):
        raise Refusal(f'That is yes or no, not "{text[:40]}".')
    return is_yes(text)


def bare(text: str) -> None:
    """Words after `remove` probably meant something less drastic."""
    if text:
        raise Refusal(f'"remove" takes the whole thing away, so it cannot be followed by "{text[:40]}".')


def signed(text: str) -> tuple[bool, str]:
    """Whether it is added, and the rest: `+Market`, `add Market`, `-Market`, `remove Market`."""
    match = re.fullmatch(r"(?:(-|remove )|\+|add )? ?(.*)", text, re.IGNORECASE)
    assert match is not None
    return not match[1], match[2]


def count_and_name(text: str, names: Iterable[str], most: int = MOST_AT_ONCE) -> tuple[int, str]:
    """`3 Infantry`, `Infantry x3` or `Infantry`. A number may also be part of one of the names."""
    match = _COUNTED.fullmatch(text)
    if not match or fold(text) in map(fold, names):
        return 1, text
    count = int(match[1] or match[4])
    if not 1 <= count <= most:
        raise Refusal(f"The count runs from 1 to {most:,}, not {count}.")
    return count, match[2] or match[3]


def labelled(world: World, things: Iterable[Owned]) -> list[tuple[str, Owned]]:
    """Namesakes get their owner's name in brackets."""
    listed = list(things)
    uses = Counter(fold(thing.name) for thing in listed)
    return [(_in_full(world, each) if uses[fold(each.name)] > 1 else each.name, each) for each in listed]


def owned(world: World, text: str, things: Iterable[Owned], kind: str) -> Owned:
    listed = list(things)
    exact = [thing for thing in listed if fold(_in_full(world, thing)) == fold(text)]
    return exact[0] if len(exact) == 1 else find(text, labelled(world, listed), kind)


def _in_full(world: World, thing: Army | Settlement) -> str:
    return f"{thing.name} ({world.name(thing.owner)})"


def nation_named(world: World, text: str) -> Nation:
    namesakes = [nation for nation in world.state.nations.values() if fold(nation.name) == fold(text)]
    if namesakes and all(nation.out for nation in namesakes):
        raise Unknown(
            f"{namesakes[0].name} has fallen, and its armies, quests and deals went with it. "
            "To save it, /gm rollback to the turn in which it fell."
        )
    return find(text, ((nation.name, nation) for nation in world.nations()), "nation")


def settlement_named(world: World, text: str) -> Settlement:
    """By its name or its hex."""
    settlements, at = world.state.settlements, parse_hex(text)
    if at is not None and all(fold(each.name) != fold(text) for each in settlements.values()):
        if at not in settlements:
            raise Unknown(f"There is no settlement at {hex_name(at)}.")
        return settlements[at]
    return owned(world, text, settlements.values(), "settlement")


def place_named(world: World, text: str) -> Hex:
    """A hex, by its own name or its settlement's."""
    at = parse_hex(text)
    if at is None:
        try:
            return settlement_named(world, text).at
        except Unknown as unknown:
            raise Unknown(f"{unknown.reason} A hex is named like E5.", "TREK-8") from None
    world.map.require(at)
    return at
