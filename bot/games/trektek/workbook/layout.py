"""The sheets of a workbook and their columns. The titles are a public format: add, and change nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from bot.games.core.input.names import fold, tidy
from bot.games.core.numbers import whole_number

Cells: TypeAlias = dict[str, str]
"""A row's text, by its columns' titles."""
Table: TypeAlias = dict[str, Cells]
"""A sheet's rows, by the IDs of what they stand for."""
Tables: TypeAlias = dict[str, Table]

ID = "ID"


def cell_text(text: str) -> str:
    """As a cell gives it back. XML cannot hold the last two code points of the first plane."""
    return tidy(text).replace("\ufffe", "").replace("\uffff", "")


@dataclass(frozen=True)
class Column:
    title: str
    kind: Literal["name", "choice", "number", "list", "text", "derived"]
    """A `choice` names something that exists. A `derived` column is only for reading."""
    hint: str = ""
    aliases: Sequence[str] = ()

    def meaning(self, text: str) -> object:
        """The same for two ways of writing one thing."""
        if self.kind in ("number", "derived") and (number := whole_number(text)) is not None:
            return number
        if self.kind == "list":
            return sorted(filter(None, map(fold, re.split("[,;]", text))))
        return fold(text) if self.kind == "choice" else tidy(text)


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: Sequence[Column]
    key: Sequence[str]
    """The columns that tell its rows apart."""
    aliases: Sequence[str] = ()
    has_ids: bool = True
    """Its key can change, so each row carries an ID too."""

    def column(self, title: str) -> Column:
        return next(column for column in self.columns if column.title == title)

    def key_of(self, cells: Cells) -> tuple[str, ...]:
        return tuple(fold(cells.get(title, "")) for title in self.key)

    def label(self, cells: Cells) -> str:
        """What a row is called in a message."""
        titles = dict.fromkeys((self.columns[0].title, *self.key))
        return ", ".join(filter(None, (cells.get(title) for title in titles)))[:100]


_OWNER = Column(
    "Nation", "choice", "Whose it is. Left blank in a new row, it is as above", ("owner", "faction")
)
_PLACE = ("at", "place", "location")

NATIONS = Sheet(
    "Nations",
    (
        Column("Nation", "name", "Its name", ("name", "country", "faction", "realm")),
        Column(
            "Player",
            "choice",
            "A Discord username or user ID, or: computer (warlike). Left blank, anyone may ask for it",
            ("username", "discord", "played by"),
        ),
        Column("Treasury", "number", "Such as: 250", ("resources", "gold", "money")),
        Column("Government", "choice", "Such as: Monarchy"),
        Column("Doctrines", "list", "Two of one school, such as: Hold The Line, Ration Hoarding"),
        Column("Capital", "choice", "One of its settlements. Left blank, the first"),
        Column("Leader", "name", "The ruler's name", ("ruler",)),
        Column("Items", "list", "Those that no one wears"),
        Column("At war with", "list", "Nations. Writing it on one side is enough", ("at war", "enemies")),
        Column("Allies", "list", "Nations. Writing it on one side is enough", ("allied with",)),
    ),
    ("Nation",),
    ("players", "nations and players", "factions"),
)
SETTLEMENTS = Sheet(
    "Settlements",
    (
        Column("Settlement", "name", "Its name", ("name", "town", "city")),
        _OWNER,
        Column("Hex", "choice", "Such as: E5. With another hex, it is founded anew there", _PLACE),
        Column("Level", "number", "Left blank in a new row, 1"),
        Column("Structures", "list", "Such as: Market, Walls", ("buildings",)),
        Column("Decrees", "list", "Advancements and technologies", ("technologies",)),
        Column("Great works", "list", "Those that are finished", ("works",)),
        Column("Happiness", "number", "Such as: 2"),
        Column("Order", "number", "Such as: -1"),
        Column("Siege", "number", "How far its besiegers have come"),
    ),
    ("Hex",),
    ("towns", "cities"),
    has_ids=False,
)
DESIGNS = Sheet(
    "Designs",
    (
        Column("Design", "name", "Its name. Every nation has Infantry without a row", ("name", "unit")),
        _OWNER,
        Column("Type", "choice", "troop, vehicle, aircraft or naval, or such as: monster vehicle"),
        Column("Keywords", "list", "Such as: Light, Ranged"),
        Column("Upgrade of", "choice", "For an Elite or Legendary design, in place of Type and Keywords"),
        Column(
            "Upgrade", "list", "+1 HP, or +1 Attack, or trait NAME, or such as: add Light, +1 Off, +1 Def"
        ),
        Column("Tier", "derived"),
        Column("Stat line", "derived", "HP/Attacks/Off/Def"),
        Column("Price", "derived"),
    ),
    ("Nation", "Design"),
)
COUNT = Column("Count", "number", aliases=("number", "quantity", "qty"))
"""Armies may have this column too, with a row for each kind of unit."""
ARMIES = Sheet(
    "Armies",
    (
        Column("Army", "name", "Its name. Rows with one name are one army", ("name",)),
        Column("Nation", "choice", "Whose it is, or such as: wild Orcs", _OWNER.aliases),
        Column("Hex", "choice", "Such as E5, or a settlement's name", _PLACE),
        Column("Units", "list", "Such as: 3 Infantry, Arthur (Leader)", ("design",)),
    ),
    ("Nation", "Army"),
)
COUNTERS = Sheet(
    "Counters",
    (
        _OWNER,
        Column("Counter", "choice", "A counter or a special resource", ("name", "resource")),
        Column("Value", "number", "How much the nation has", ("amount", "count")),
    ),
    ("Nation", "Counter"),
)
DEALS = Sheet(
    "Deals",
    (
        Column("Nation", "choice", "One side", ("from",)),
        Column("With", "choice", "The other side", ("to", "other")),
        Column("Gives", "text", "Such as: 10 a turn until turn 20; sight for 5 turns"),
        Column("Gets", "text", "The same, from the other side"),
        Column("Treaty", "text", "Such as: peace until turn 20", ("pact",)),
        Column("Terms", "text", "Written terms, which the bot does not enforce"),
    ),
    ("Nation", "With", "Gives", "Gets", "Treaty", "Terms"),
    ("treaties",),
)
SETTING = Sheet(
    "Setting",
    (
        Column(
            "Kind", "choice", "campaign, setting, word, or a kind that /gm content takes, such as counter"
        ),
        Column("Name", "choice", "Such as: turn, fog.enabled, resources, Science"),
        Column("Details", "text", "Such as: 14, on, credits, +2 a turn; from 0 to 100", ("value",)),
        Column("Meaning", "derived"),
    ),
    ("Kind", "Name"),
    has_ids=False,
)
SHEETS = {sheet.title: sheet for sheet in (NATIONS, SETTLEMENTS, DESIGNS, ARMIES, COUNTERS, DEALS, SETTING)}
LEDGER, GUIDE, HANDOUT = "Ledger", "Guide", "Warpost"
"""The other sheets. The last is hidden, and holds the rows as they were handed out."""


def sheet_titled(title: str) -> Sheet | None:
    name = fold(title).removesuffix("s")
    names = ((each, sheet) for sheet in SHEETS.values() for each in (sheet.title, *sheet.aliases))
    return next((sheet for each, sheet in names if fold(each).removesuffix("s") == name), None)
