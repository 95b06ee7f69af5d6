"""The .xlsx file that a GM is given."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bot.games.core.numbers import whole_number
from bot.games.trektek.model.events import Accounts
from bot.games.trektek.workbook.handout import Handout
from bot.games.trektek.workbook.layout import (
    GUIDE,
    HANDOUT,
    ID,
    LEDGER,
    SHEETS,
    Sheet,
    Table,
    cell_text,
)

_STEPS = (
    "Change any cell that is not grey, add rows and delete rows. Then send the file back with /gm workbook.",
    "The bot lists what would change, and waits for Confirm. Only the cells that you changed count, "
    "so an old file undoes no play.",
    "You may sort, filter, use formulas, and add titles, columns and sheets of your own. "
    "Leave ID blank in a new row.",
    "To move a game in, fill in a blank one, and give it to /campaign create with your picture or map.",
    "A campaign's workbook holds every nation's secrets. Keep it from the players.",
)
_TOTALS = {
    "Income": ("income",),
    "Upkeep": ("upkeep",),
    "Spending": ("spending",),
    "Deals": ("deal",),
    "Other": ("between", "windfall"),
}
_NARROWEST, _WIDEST = 12, 60


class LedgerRow(NamedTuple):
    turn: int
    nation: str
    accounts: Accounts


def workbook_file(handout: Handout, tables: Mapping[str, Table], ledger: Sequence[LedgerRow]) -> bytes:
    writer = _Writer()
    for title, sheet in SHEETS.items():
        _write_table(writer, sheet, tables.get(title, {}))
    if handout.campaign:
        _write_ledger(writer, ledger)
    writer.add(GUIDE, ["Sheet", "Column", "What goes in it"], list(_guide()), filtered=False)
    hidden = writer.add(
        HANDOUT, ["The bot's own. Leave it as it is."], [[each] for each in handout.cells()], filtered=False
    )
    hidden.sheet_state = "hidden"
    return writer.saved()


def _write_table(writer: "_Writer", sheet: Sheet, table: Table) -> None:
    def value(kind: str, text: str) -> str | int:
        number = whole_number(text) if kind in ("number", "derived") else None
        return text if number is None else number

    titles = [column.title for column in sheet.columns]
    rows = [[value(each.kind, cells[each.title]) for each in sheet.columns] for cells in table.values()]
    if sheet.has_ids:
        titles, rows = [ID, *titles], [[id_, *row] for id_, row in zip(table, rows, strict=True)]
    grey = {ID, *(column.title for column in sheet.columns if column.kind == "derived")}
    writer.add(sheet.title, titles, rows, grey)


def _write_ledger(writer: "_Writer", ledger: Sequence[LedgerRow]) -> None:
    counters = list(dict.fromkeys(each.name for row in ledger for each in row.accounts.counters))
    rows: list[list[str | int]] = []
    for turn, nation, accounts in ledger:
        totals = (sum(map(accounts.total, kinds)) for kinds in _TOTALS.values())
        held: dict[str, str | int] = {each.name: each.closing for each in accounts.counters}
        closing = (accounts.closing, *(held.get(name, "") for name in counters))
        rows.append([turn, cell_text(nation), accounts.opening, *totals, *closing])
    writer.add(LEDGER, ["Turn", "Nation", "Opening", *_TOTALS, "Closing", *map(cell_text, counters)], rows)


def _guide() -> Iterator[list[str]]:
    yield from (["All", "", step] for step in _STEPS)
    for sheet in SHEETS.values():
        for column in sheet.columns:
            yield [sheet.title, column.title, column.hint or "Only for reading"]
    yield [LEDGER, "", "Each nation's accounts, turn by turn. It is not read back"]


class _Writer:
    def __init__(self) -> None:
        # Importing openpyxl takes a quarter of a second, which most starts can save.
        from openpyxl import Workbook
        from openpyxl.cell import WriteOnlyCell
        from openpyxl.styles import Font, PatternFill
        from openpyxl.utils import get_column_letter

        self._book = Workbook(write_only=True)
        self._new_cell, self._letter = WriteOnlyCell, get_column_letter
        self._grey, self._white = (
            Font(name="Calibri", color="808080"),
            Font(name="Calibri", bold=True, color="FFFFFF"),
        )
        self._fill = PatternFill("solid", fgColor="34495E")

    def add(
        self,
        title: str,
        headings: Sequence[str],
        rows: Sequence[Sequence[str | int]],
        grey: Iterable[str] = (),
        *,
        filtered: bool = True,
    ) -> Any:
        sheet = self._book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for at, heading in enumerate(headings):
            column = sheet.column_dimensions[self._letter(at + 1)]
            longest = max(len(heading) + 3, *(len(str(row[at])) for row in rows[:200]), 0)
            column.width = min(_WIDEST if filtered else 2 * _WIDEST, max(_NARROWEST, longest + 2))
            if heading == "Player":
                column.number_format = "@"  # As a number, a user's ID would lose its last digits.
        if filtered:
            sheet.auto_filter.ref = f"A1:{self._letter(len(headings))}{len(rows) + 1}"
        header = [self._cell(sheet, heading) for heading in headings]
        for cell in header:
            cell.font, cell.fill = self._white, self._fill
        sheet.append(header)
        is_grey = [heading in grey for heading in headings]
        for row in rows:
            sheet.append([self._cell(sheet, value, grey) for value, grey in zip(row, is_grey, strict=True)])
        return sheet

    def _cell(self, sheet: Any, value: str | int, is_grey: bool = False) -> Any:
        if value == "":
            return None
        cell = self._new_cell(sheet, value)
        if isinstance(value, str):
            # Text stays text: as it is saved, as a spreadsheet reads its escapes, and when someone edits it.
            cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)
            cell.data_type = "s"
            if not value[0].isalpha():
                cell.quotePrefix = True
        if is_grey:
            cell.font = self._grey
        return cell

    def saved(self) -> bytes:
        self._book.save(file := io.BytesIO())
        return file.getvalue()
