"""Finding a sheet's rows as people keep them: under a title, among other columns, with gaps and totals."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct

from bot.games.core.input.names import fold, listed, tidy
from bot.games.core.input.xlsx import Grid, Unreadable
from bot.games.core.numbers import whole_number
from bot.games.core.refusal import BadFile
from bot.games.trektek.workbook.layout import (
    ARMIES,
    COUNT,
    GUIDE,
    HANDOUT,
    ID,
    LEDGER,
    SHEETS,
    Cells,
    Column,
    Sheet,
    sheet_titled,
)

LONGEST_CELL = 5000
_TOP = 30  # the header is among this many rows that hold anything
_TOTALS = ("total", "totals", "subtotal", "grand total", "sum")
_REMARKS = ("note", "comment", "remark")


class Place(Struct, frozen=True):
    """Where a row is in the file. One that was deleted has no number."""

    sheet: str
    number: int = 0
    columns: dict[str, int] = {}

    def name(self, column: str = "") -> str:
        if column not in self.columns:
            return f"{self.sheet}, row {self.number}" + (f", {column}" if column else "")
        tens, ones = divmod(self.columns[column] - 1, 26)
        return f"{self.sheet}!{chr(64 + tens) if tens else ''}{chr(65 + ones)}{self.number} ({column})"

    def fault(self, column: str, reason: str, rule: str = "") -> BadFile:
        return BadFile(f"{self.name(column)}: {reason}", rule)


class Row(NamedTuple):
    place: Place
    id: str
    cells: Cells
    """Blank ones too, for each column that the sheet has."""


class Read(NamedTuple):
    sheets: dict[str, list[Row]]
    passed_over: list[str]
    """The sheets and columns that mean nothing to the bot."""


def read_sheets(grids: Mapping[str, Grid]) -> Read:
    read = Read({}, [])
    for title, grid in grids.items():
        sheet = sheet_titled(title)
        if sheet is None or (sheet.title != title and sheet.title in grids):
            read.passed_over.extend([] if title in (LEDGER, GUIDE, HANDOUT) else [f"the sheet {title}"])
        elif sheet.title in read.sheets:
            raise BadFile(f"There are two sheets of {sheet.title.lower()}. Rename {title}, or the other one.")
        elif grid:
            read.sheets[sheet.title] = list(_rows(sheet, title, grid, read.passed_over))
    if not read.sheets:
        raise BadFile(f"The workbook has no sheet called {listed(SHEETS, 'or')}. /gm workbook gives one.")
    return read


def _columns(sheet: Sheet) -> list[Column]:
    ids = [Column(ID, "name")] if sheet.has_ids else []
    return [*sheet.columns, *([COUNT] if sheet is ARMIES else []), *ids]


def _heading(text: str) -> str:
    """`Treasury (gold):` is the column Treasury."""
    return fold(re.sub(r"\(.*", "", text[:100])).strip("*: ").removesuffix("s")


def _header(sheet: Sheet, cells: Mapping[int, str]) -> dict[str, list[int]]:
    """The places of each column. Its title comes before any other name for it."""
    headings = {at: _heading(text) for at, text in cells.items()}
    found = {}
    for column in _columns(sheet):
        for name in map(_heading, (column.title, *column.aliases)):
            if places := [at for at, heading in headings.items() if heading == name]:
                plain = [at for at in places if "(" not in cells[at]]
                found[column.title] = plain or places
                break
    return found


def _rows(sheet: Sheet, title: str, grid: Grid, passed_over: list[str]) -> Iterator[Row]:
    top, headings = max(grid[:_TOP], key=lambda row: len(_header(sheet, row[1])))
    found = _header(sheet, headings)
    if missing := [name for name in sheet.key[:2] if name not in found]:
        raise BadFile(f"{title} needs a row that names its columns, with one called {listed(missing)}.")
    for name, places in found.items():
        if len(places) > 1:
            raise Place(title, top, {name: places[1]}).fault(name, "This column is given twice. Rename one.")
    columns = {name: places[0] for name, places in found.items()}
    others = (text for at, text in headings.items() if at not in columns.values())
    passed_over += [
        f"the column {tidy(each)[:40]} in {title}" for each in others if _heading(each) not in _REMARKS
    ]
    kinds = {column.title: column.kind for column in _columns(sheet)}
    for number, texts in grid:
        place, known = (
            Place(title, number, columns),
            {name: texts.get(at, "") for name, at in columns.items()},
        )
        first = next(filter(None, (text for name, text in known.items() if kinds[name] != "derived")), "")
        is_header = all(text == headings[columns[name]] for name, text in known.items())
        if number > top and first and not is_header and not _is_remark(known, texts):
            cells = {name: _text(place, name, kinds[name], text) for name, text in known.items()}
            yield Row(place, cells.pop(ID, ""), _with_count(place, cells))


def _is_remark(known: Cells, texts: Mapping[int, str]) -> bool:
    """A row of totals, or a note across the sheet. Neither has an ID or a hex."""
    text = next(iter(texts.values()))
    if any(known.get(column, "") not in ("", text) for column in (ID, "Hex")):
        return False
    first = fold(text[:100])
    is_note = len(texts) == 1 and first.startswith(("#", "note:", "notes:", "source:"))
    return is_note or first.strip(": ") in _TOTALS


def _text(place: Place, column: str, kind: str, text: str) -> str:
    if isinstance(text, Unreadable):
        raise place.fault(column, text)
    if len(text) > LONGEST_CELL:
        raise place.fault(column, f"A cell has at most {LONGEST_CELL:,} characters.")
    if kind == "list" or column in ("Details", "Gives", "Gets"):
        text = re.sub(r"[,;]? *\r?\n", "; ", text.strip())
    return tidy(text)


def _with_count(place: Place, cells: Cells) -> Cells:
    if written := cells.pop(COUNT.title, ""):
        count = whole_number(written)
        if count is None or count < 0:
            raise place.fault(COUNT.title, f'This takes a whole number, not "{written[:40]}".')
        if re.match(r"[0-9]+ ", units := cells.get("Units", "")) or "," in units:
            return cells  # It is the GM's own sum of the list.
        cells["Units"] = f"{count} {units}" if count and units else ""
    return cells
