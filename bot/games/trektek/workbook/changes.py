"""A change to one row, reading its cells, and blaming a refusal on the cell that caused it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.games.core.dice import Dice
from bot.games.core.input.names import fold, tidy
from bot.games.core.numbers import whole_number
from bot.games.core.refusal import BadFile, Refusal
from bot.games.trektek.gm.editing.grammar import is_no, nation_named
from bot.games.trektek.model.events import AnyEvent
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.state import Nation
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.workbook.layout import Cells, Sheet
from bot.games.trektek.workbook.reading import Place

MOST_FAULTS = 10


class CellFault(BadFile):
    """A refusal that names its cell already."""


@dataclass
class Change:
    sheet: Sheet
    place: Place
    id: str
    """Empty until a new row's subject has been made."""
    now: Cells
    """The row as it stands in the game. Empty for a new one."""
    wanted: Cells | None
    """The cells that change, or None if the row goes."""
    is_whole: bool = False
    """The GM had the row before them, so what a cell leaves out is meant to go."""

    @property
    def cells(self) -> Cells:
        return self.wanted or {}

    def text(self, column: str) -> str:
        """As it is to be, whether or not it changes."""
        return self.cells.get(column, self.now.get(column, ""))

    def fault(self, column: str, reason: str, rule: str = "") -> CellFault:
        deleted = f"{self.sheet.title}, deleting {self.sheet.label(self.now)}"
        return CellFault(f"{deleted if self.wanted is None else self.place.name(column)}: {reason}", rule)

    @contextmanager
    def cell(self, column: str) -> Iterator[str]:
        """Its text, with any refusal blamed on it."""
        try:
            yield self.text(column)
        except CellFault:
            raise
        except Refusal as refusal:
            raise self.fault(column, refusal.reason, refusal.rule) from None

    def set(self, column: str, run: Callable[[str], object]) -> None:
        """Call `run` with the cell's text, if it changes."""
        if column in self.cells:
            with self.cell(column) as text:
                run(text)


@dataclass
class Editing:
    """A world that a workbook is changing. After a refusal, discard it."""

    turn: TurnInProgress
    former_names: dict[str, str] = field(default_factory=dict)
    """The IDs of renamed nations by their old names, folded, which the other sheets may still use."""
    former_designs: dict[str, dict[str, str]] = field(default_factory=dict)
    """By nation, the new names of its renamed designs, likewise."""
    uncrowned: dict[str, str] = field(default_factory=dict)
    """The names of new nations' leaders, until an army takes them."""

    @classmethod
    def of(cls, world: World, dice: Dice) -> "Editing":
        return cls(TurnInProgress(world, dice, {}))

    @property
    def world(self) -> World:
        return self.turn.world

    def reopen(self, book: Rulebook) -> None:
        """A world keeps what it has worked out from its rulebook and designs, so it cannot outlast them."""
        events: list[AnyEvent] = self.turn.events
        self.turn = TurnInProgress(World(self.turn.state, book), self.turn.dice, {})
        self.turn.events = events

    def nation(self, text: str) -> Nation:
        if not text:
            raise Refusal("This is blank. Name a nation.")
        if (
            all(fold(each.name) != fold(text) for each in self.world.nations())
            and fold(text) in self.former_names
        ):
            return self.turn.state.nations[self.former_names[fold(text)]]
        return nation_named(self.world, text)

    def each(self, changes: Iterable[Change], run: Callable[["Editing", Change], None]) -> None:
        """Try them all, and refuse with the first few faults."""
        faults = []
        for change in changes:
            try:
                with change.cell(""):
                    run(self, change)
            except Refusal as refusal:
                faults.append(str(refusal))
            if len(faults) == MOST_FAULTS:
                break
        self.turn.changed()
        if faults:
            raise BadFile("\n".join(faults))


def added(changes: Sequence[Change]) -> list[Change]:
    return [change for change in changes if not change.now]


def kept(changes: Sequence[Change]) -> list[Change]:
    """Those that are added too."""
    return [change for change in changes if change.wanted is not None]


def deleted(changes: Sequence[Change]) -> list[Change]:
    return [change for change in changes if change.wanted is None]


def exactly(text: str, blank: int | None = None) -> str:
    """A cell's number as an edit takes it. In an edit, `-3` would subtract."""
    number = whole_number(text) if text else blank
    if number is None:
        raise Refusal(f'This takes a whole number, not "{text[:40]}".' if text else "This needs a number.")
    return f"={number}"


def items_in(text: str, names: Iterable[str] = ()) -> list[str]:
    """The parts of a list. Any of the `names` may hold a comma."""
    if is_no(text) or text == "-":
        return []
    for name in sorted((name for name in names if {",", ";"} & set(name)), key=len, reverse=True):
        text = text.replace(tidy(name), tidy(name).replace(",", "\0").replace(";", "\1"))
    parts = (part.replace("\0", ",").replace("\1", ";").strip() for part in re.split("[,;]", text))
    return [part for part in parts if part]


def difference(have: Iterable[str], wanted: Iterable[str]) -> list[str]:
    """`-Market` and `+Walls`, for the edits that turn one list into the other."""
    old, new = Counter(have), Counter(wanted)
    return [
        *(f"-{name}" for name in (old - new).elements()),
        *(f"+{name}" for name in (new - old).elements()),
    ]
