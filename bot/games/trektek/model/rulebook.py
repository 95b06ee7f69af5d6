"""A campaign's rules as data: its settings and every table of content."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any, cast

import msgspec

from bot.games.core.effects import Record
from bot.games.core.settings import Setting
from bot.games.trektek.model import content

TABLES: dict[str, type[Record]] = {
    "keywords": content.Keyword,
    "traits": content.Keyword,
    "governments": content.Government,
    "doctrines": content.Doctrine,
    "structures": content.Structure,
    "advancements": content.Advancement,
    "items": content.Item,
    "special": content.SpecialResource,
    "units": content.StockUnit,
    "lots": content.LotCard,
    "events": content.EventCard,
    "quests": content.QuestCard,
    "npcs": content.NpcCard,
    "names": content.NameList,
    "works": content.GreatWork,
    "companies": content.Company,
    "terrain": content.Terrain,
    "schools": content.School,
    "counters": content.Counter,
}
"""The tables that a GM may add to, with the kind of entry in each."""
PREREQUISITE_TABLES = ("advancements", "structures", "works")
"""Those whose entries others can require (TREK-149)."""


class Rulebook(Record, frozen=True, kw_only=True):
    settings: dict[str, Setting] = {}
    terrain: dict[str, content.Terrain] = {}
    types: dict[str, content.Chassis] = {}
    slots: dict[str, content.Few] = {}
    keywords: dict[str, content.Keyword] = {}
    traits: dict[str, content.Keyword] = {}
    governments: dict[str, content.Government] = {}
    doctrines: dict[str, content.Doctrine] = {}
    structures: dict[str, content.Structure] = {}
    advancements: dict[str, content.Advancement] = {}
    items: dict[str, content.Item] = {}
    special: dict[str, content.SpecialResource] = {}
    units: dict[str, content.StockUnit] = {}
    lots: dict[str, content.LotCard] = {}
    events: dict[str, content.EventCard] = {}
    quests: dict[str, content.QuestCard] = {}
    npcs: dict[str, content.NpcCard] = {}
    names: dict[str, content.NameList] = {}
    works: dict[str, content.GreatWork] = {}
    companies: dict[str, content.Company] = {}
    schools: dict[str, content.School] = {}
    """The campaign's own, besides the three that every campaign has."""
    counters: dict[str, content.Counter] = {}
    words: dict[str, tuple[str, str]] = {}
    """By the stock word that it replaces, the campaign's own for one and for many."""
    house_rules: tuple[content.HouseRule, ...] = ()
    retired: tuple[str, ...] = ()
    """`table.name` of entries that are no longer offered. They stay, because saved turns name them."""

    def number(self, setting: str) -> int:
        return self.settings[setting].value  # type: ignore[return-value]

    def flag(self, setting: str) -> bool:
        return bool(self.settings[setting].value)

    def word(self, setting: str) -> str:
        return str(self.settings[setting].value)

    def keyword(self, name: str) -> content.Keyword:
        """A keyword or a trait: a design lists both together."""
        return self.keywords.get(name) or self.traits[name]

    def all_schools(self) -> dict[str, content.School]:
        return content.STOCK_SCHOOLS | self.schools

    def starts_on_coast(self, doctrines: Iterable[str]) -> bool:
        return any(self.all_schools()[self.doctrines[name].school].coastal for name in doctrines)

    def open_doctrines(self) -> list[str]:
        """Those on offer whose school has a second to go with them."""
        schools = [self.doctrines[name].school for name in self.offered("doctrines")]
        return [name for name in self.offered("doctrines") if schools.count(self.doctrines[name].school) > 1]

    def is_deep(self, terrain: str) -> bool:
        """Whether ground units cross it only aboard a transport (TREK-20)."""
        return terrain == "ocean" or (terrain in self.terrain and "ocean" in self.terrain[terrain].tags)

    def fixed_units(self, nation: str | None = None) -> list[str]:
        """The stock units that can be recruited, by this nation if one is given (TREK-150)."""
        priced = [name for name, card in self.units.items() if card.cost is not None]
        return [name for name in priced if self.is_recruited(name, nation)]

    def is_recruited(self, unit: str, nation: str | None = None) -> bool:
        card = self.units.get(unit)
        if card is None or card.cost is None or f"units.{unit}" in self.retired:
            return False
        return nation is None or card.nation in ("", nation)

    def stores(self) -> dict[str, content.SpecialResource | content.Counter]:
        """All that a nation can have in `Nation.special`."""
        return {**self.special, **self.counters}

    def table(self, table: str) -> Mapping[str, Any]:
        return cast(Mapping[str, Any], getattr(self, table))

    def offered(self, table: str, nation: str | None = None) -> list[str]:
        """The names in a table that can still be chosen, by this nation if one is given."""
        return [
            name
            for name, entry in self.table(table).items()
            if not (self.retired and f"{table}.{name}" in self.retired)
            and (nation is None or getattr(entry, "nation", "") in ("", nation))
        ]

    def house_rules_in_force(self) -> dict[int, content.HouseRule]:
        """By their numbers, from 1."""
        return {number: rule for number, rule in enumerate(self.house_rules, 1) if rule.text}

    def deck(self, table: str) -> list[str]:
        """The names in a table of lots or events, each as many times as its weight."""
        return [name for name in self.offered(table) for _ in range(self.table(table)[name].weight)]

    def with_entries(self, table: str, entries: Mapping[str, Any]) -> "Rulebook":
        revived = {f"{table}.{name}" for name in entries}
        retired = tuple(name for name in self.retired if name not in revived)
        return msgspec.structs.replace(self, retired=retired, **{table: {**self.table(table), **entries}})

    def with_missing_settings(self, stock: "Rulebook") -> "Rulebook":
        """Each setting that has been added to `stock` since comes with the value that keeps the old rules."""
        added = {
            name: setting
            if setting.before is None
            else msgspec.structs.replace(setting, value=setting.before)
            for name, setting in stock.settings.items()
        }
        return msgspec.structs.replace(self, settings=added | self.settings)

    def encode(self) -> bytes:
        return msgspec.json.encode(self)

    def digest(self) -> str:
        return hashlib.sha256(self.encode()).hexdigest()

    @staticmethod
    def decode(data: bytes) -> "Rulebook":
        return msgspec.json.decode(data, type=Rulebook)
