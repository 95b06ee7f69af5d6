"""The stock content, as TOML files that a GM could read and change."""

from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

import msgspec

from bot.games.core.input.files import parse_toml
from bot.games.core.manual import Manual
from bot.games.tactics.library import Library
from bot.games.trektek.model.rulebook import Rulebook


def read_tables(folder: str) -> dict[str, Any]:
    """Every TOML file in a folder of this package, merged table by table."""
    tables: dict[str, Any] = {}
    for file in sorted(resources.files(__name__).joinpath(folder).iterdir(), key=lambda path: path.name):
        if file.name.endswith(".toml"):
            for table, entries in parse_toml(file.read_text(encoding="utf-8")).items():
                tables.setdefault(table, {}).update(entries)
    return tables


@cache
def stock_rulebook() -> Rulebook:
    return msgspec.convert(read_tables("trektek"), Rulebook)


@cache
def earlier_stock() -> frozenset[str]:
    """The digest of each entry of Trektek's stock in any release, as `scripts/note-stock` writes them."""
    return frozenset(
        resources.files(__name__).joinpath("earlier_stock.txt").read_text(encoding="utf-8").split()
    )


@cache
def stock_manual(game: str = "trektek") -> Manual:
    file = resources.files(__name__).joinpath(f"manual/{game}.toml")
    return msgspec.convert(parse_toml(file.read_text(encoding="utf-8")), Manual)


@cache
def stock_scenarios() -> Mapping[str, str]:
    """The text of each ready scenario, by its title."""
    folder = resources.files(__name__).joinpath("trektek/scenarios")
    texts = [
        file.read_text(encoding="utf-8") for file in sorted(folder.iterdir(), key=lambda path: path.name)
    ]
    return {parse_toml(text)["title"]: text for text in texts}


@cache
def stock_library(game: str) -> Library:
    """A tactical game's settings, cards, maps, forces and phrases."""
    return msgspec.convert(read_tables(game), Library)
