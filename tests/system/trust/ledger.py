"""What has changed in a SQLite database since a moment, whose it was, and a way back to that moment."""

import json
import sqlite3
from dataclasses import dataclass

from data.store.tables.matches import COMPUTER

SCRATCH = ("draft", "interaction", "sqlite_sequence", "alembic_version")
BOOKKEEPING = ("outbox", "notice", "private_thread", "rulebook")
"""These follow from the changes that are judged, and what they post is read for secrets."""
POWERS = ("staff", "audit", "server")


class Ledger:
    def __init__(self, file):
        self._db = sqlite3.connect(file)
        self._db.row_factory = sqlite3.Row
        names = self._db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        self._tables = [name for (name,) in names if name not in SCRATCH]
        self._version = None
        self._as_stored = {table: self._rows(table) for table in self._tables}
        self.start = {table: _by_rowid(rows) for table, rows in self._as_stored.items()}
        self._db.executescript(
            "CREATE TEMP TABLE kept AS SELECT * FROM draft; CREATE UNIQUE INDEX once ON kept (token)"
        )

    def close(self):
        self._db.close()

    def seeds(self):
        """Under fog, and in a match that goes on, all are still secret."""
        return [row["seed"] for table in ("snapshot", "match") for row in self.start[table].values()]

    def hand_drafts_to(self, user):
        """As if they had been shown every question and form, and had then lost their rights."""
        with self._db:
            for table in ("draft", "kept"):
                self._db.execute(f"UPDATE {table} SET user_id = ?", [user])

    def undo(self):
        """Put every row back, and return those that differed as `(table, before, after)`."""
        version = self._db.execute("PRAGMA data_version").fetchone()[0]
        if version == self._version:
            return []
        self._version, changes = version, []
        with self._db:
            # Drafts only ever add up, so that a control which has been used works for the next to try it.
            self._db.execute("INSERT OR IGNORE INTO kept SELECT * FROM draft")
            self._db.execute("INSERT OR IGNORE INTO draft SELECT * FROM kept")
            for table in self._tables:
                if (rows := self._rows(table)) == self._as_stored[table]:
                    continue
                was, now = self.start[table], _by_rowid(rows)
                for key in was.keys() | now.keys():
                    if was.get(key) != now.get(key):
                        changes.append((table, dict(was.get(key, {})), now.get(key, {})))
                        self._put_back(table, key, was.get(key), now.get(key, {}))
                self._as_stored[table] = self._rows(table)
        return [change for change in changes if change[0] not in BOOKKEEPING]

    def _put_back(self, table, key, row, changed):
        self._db.execute(f'DELETE FROM "{table}" WHERE rowid = ?', [key])
        if row is None:
            return
        if "revision" in row:
            # The bot's caches rely on a revision never coming round again.
            row["revision"] = max(row["revision"], changed.get("revision", 0)) + 1
        columns, marks = ", ".join(f'"{name}"' for name in row), ", ?" * len(row)
        self._db.execute(f'REPLACE INTO "{table}" (rowid, {columns}) VALUES (?{marks})', [key, *row.values()])

    def _rows(self, table):
        return self._db.execute(f'SELECT rowid, * FROM "{table}"').fetchall()


def _by_rowid(rows):
    return {row[0]: dict(zip(row.keys()[1:], row[1:], strict=True)) for row in rows}


@dataclass
class Property:
    """What someone may change. Everything else is another's, so a new table is protected from the start."""

    user: int | None = None
    guild: int | None = None
    """A server in which they may do anything."""
    nation: str | None = None
    faction: str | None = None
    match: int | None = None
    side: str | None = None

    def trespasses(self, changes):
        made = {(f"{table}_id", after.get("id", 0)) for table, before, after in changes if not before}
        return [
            f"{table}: {part}"
            for table, before, after in changes
            if not any(after.get(column) == id_ for column, id_ in made)
            for part in self._taken(table, before, after)
        ]

    def _taken(self, table, before, after):
        columns = [
            name for name in before | after if before.get(name) != after.get(name) and name != "revision"
        ]
        rows = [row for row in (before, after) if row]
        if not columns or (self.guild and all(row.get("guild_id") == self.guild for row in rows)):
            return []
        if table in ("snapshot", "realm") and before and after and {*columns} <= {"state", "interim"}:
            old, new = (dict(_parts(json.loads(row["state"]))) for row in rows)
            changed = [path for path in old | new if old.get(path) != new.get(path)]
            return [path for path in changed if not self._has_part(path, old.get(path), new.get(path))]
        return (
            [] if all(self._has_row(table, row) for row in rows) else [columns if before and after else rows]
        )

    def _has_row(self, table, row):
        if table in POWERS or row.get("approved"):
            return False
        if table == "immediate_order":
            return json.loads(row["body"])["nation"] == self.nation
        if table == "ply":
            return row["side"] == self.side
        if self.match and self.match == row.get("id" if table == "match" else "match_id"):
            return True
        users = [
            row[column] for column in ("user_id", "author_id", "host_id", "organiser_id") if column in row
        ]
        return (
            self.user in users
            or row.get("nation_id", "") == self.nation
            or {row.get("proposer", ""), row.get("recipient", "")} & {self.faction, str(self.user)}
            or (self.faction and table == "match" and row["host_id"] == COMPUTER)
        )

    def _has_part(self, path, old, new):
        if path[0] in ("realm", "ready", "wars"):
            is_founded = old is None and new is not True and new.get("leader") == str(self.user)
            return (
                is_founded or {self.faction, str(self.user)} & {*path} or (path[0] == "wars" and self.faction)
            )
        owners = [part.get("owner", part.get("sender")) for part in (old, new) if isinstance(part, dict)]
        return self.nation and (path == ("serial",) or self.nation in path or {*owners} == {self.nation})


def _parts(state):
    """A campaign's or a realm's document, cut into pieces that have one owner each."""
    for key, value in (state | state.get("realm", {})).items():
        if key == "lots":
            for id_, lot in value.items():
                yield (key, id_), lot | {"bids": None}
                yield from (((key, id_, bid["nation"]), bid) for bid in lot.get("bids", ()))
        elif key == "factions":
            for name, faction in value.items():
                yield ("realm", name), faction | {"members": None}
                yield from ((("realm", name, user), each) for user, each in faction["members"].items())
        elif key == "ready":
            yield from (((key, name), True) for name in value)
        elif key == "offers":
            yield from (((key, offer["id"]), offer) for offer in value)
        elif key != "realm" and isinstance(value, dict):
            yield from (((key, id_), each) for id_, each in value.items() if each)
        elif key != "realm":
            yield (key,), value
