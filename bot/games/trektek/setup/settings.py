"""Campaign settings: the named ones, and one for every number in the stock tables."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from bot.games.core.effects import Effect
from bot.games.core.input.names import fold, hint
from bot.games.core.refusal import Refusal
from bot.games.core.settings import Setting, SettingValue, read_value
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.vocabulary import STATS


class SettingPath(NamedTuple):
    """A setting, and the place in the rulebook where its value is kept."""

    setting: Setting
    path: tuple[str | int, ...]


def dials(book: Rulebook) -> dict[str, SettingPath]:
    found = {
        name: SettingPath(setting, ("settings", name, "value")) for name, setting in book.settings.items()
    }
    for name, terrain in book.terrain.items():
        if not book.is_deep(name):
            setting = Setting(
                value=terrain.cost, rule="TREK-9", help=f"Cost to enter {name}", least=1, most=100
            )
            found[f"terrain.{_key(name)}.cost"] = SettingPath(setting, ("terrain", name, "cost"))
    for name, chassis in book.types.items():
        for key, value in msgspec.structs.asdict(chassis).items():
            rule = "TREK-13" if key in ("price", "movement") else "TREK-12"
            least = {"offense": -10, "defense": -10, "hp": 1}.get(key, 0)
            setting = Setting(
                value=value, rule=rule, help=f"Base {key} of the {name} type", least=least, most=100
            )
            found[f"types.{name}.{key}"] = SettingPath(setting, ("types", name, key))
    for name, count in book.slots.items():
        setting = Setting(value=count, rule="TREK-110", help=f"A character's {name} slots", most=10)
        found[f"slots.{name}"] = SettingPath(setting, ("slots", name))
    for table in ("keywords", "governments", "doctrines", "structures", "traits", "advancements"):
        for name, entry in book.table(table).items():
            found.update(_entry_dials(table, name, entry))
    return found


def settings_of(book: Rulebook) -> dict[str, Setting]:
    return {name: dial.setting for name, dial in dials(book).items()}


def _key(name: str) -> str:
    return fold(name).replace(" ", "_").replace(".", "")


def _entry_dials(table: str, name: str, entry: Any) -> Iterator[tuple[str, SettingPath]]:
    prefix = f"{table}.{_key(name)}"
    if hasattr(entry, "cost"):
        least = -1000 if table in ("keywords", "traits") else 0
        setting = Setting(value=entry.cost, rule=entry.rule, help=f"Cost of {name}", least=least)
        yield f"{prefix}.cost", SettingPath(setting, (table, name, "cost"))
    effects: tuple[Effect, ...] = entry.effects
    for index, effect in enumerate(effects):
        if STATS[effect.stat].flag:
            continue
        key = effect.stat
        if sum(other.stat == effect.stat for other in effects) > 1:
            key += "_" + fold(" ".join((*effect.when, *effect.against, effect.per, effect.of))).replace(
                " ", "_"
            )
        # Only the default multiplier is an int, so one that has been tuned to 1.0 can be tuned again.
        multiplies = effect.times != 1 or (isinstance(effect.times, float) and not effect.add)
        operation = "set" if effect.set is not None else "times" if multiplies else "add"
        value = getattr(effect, operation)
        what = f"{effect.of} a turn" if effect.of else STATS[effect.stat].words
        if operation == "times":
            setting = Setting(
                value=float(value), rule=entry.rule, help=f"{name}: multiplier on {what}", most=100
            )
        else:
            setting = Setting(value=value, rule=entry.rule, help=f"{name}: {what}", least=-1000)
        yield (
            effect.setting or f"{prefix}.{key}",
            SettingPath(setting, (table, name, "effects", index, operation)),
        )


def setting_named(book: Rulebook, text: str) -> tuple[str, SettingPath]:
    return _named(dials(book), text)


def _named(known: Mapping[str, SettingPath], text: str) -> tuple[str, SettingPath]:
    if text in known:
        return text, known[text]
    by_fold = {fold(name): name for name in known}
    if name := by_fold.get(wanted := fold(text)) or by_fold.get(f"{wanted}.enabled"):
        return name, known[name]
    akin = [name for name, dial in known.items() if wanted in fold(f"{name} {dial.setting.help}")]
    raise Refusal(f'There is no setting called "{text[:80]}". {hint(text, akin or known)}')


def tuned(book: Rulebook, changes: Mapping[str, SettingValue]) -> Rulebook:
    """The rulebook with these settings changed. A value may be given as the text that a user typed."""
    if not changes:
        return book
    known, tables = dials(book), dict[str, Any]()
    for text, value in changes.items():
        name, dial = _named(known, text)
        if (table := str(dial.path[0])) not in tables:
            tables[table] = msgspec.to_builtins(getattr(book, table))
        place: Any = tables
        for key in dial.path[:-1]:
            place = place[key]
        place[dial.path[-1]] = read_value(name, dial.setting, value)
        if name in book.settings:
            # It is now someone's choice, which taking up new content must leave alone.
            place.pop("before", None)
    changed = msgspec.convert(tables, Rulebook)
    return msgspec.structs.replace(book, **{table: getattr(changed, table) for table in tables})
