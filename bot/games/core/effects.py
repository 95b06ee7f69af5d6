"""Effects as data, and the one evaluator that turns them into a value with its breakdown."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

Tags: TypeAlias = frozenset[str]
Amount: TypeAlias = Annotated[int, Meta(ge=-100_000, le=100_000)]
NO_TAGS: Tags = frozenset()


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Something that a GM may write in a file, where an unknown key is an error."""


class Effect(Record, frozen=True, kw_only=True):
    """A change to one stat. Sets apply first, then additions, then multipliers."""

    stat: str
    of: str = ""
    """For a stat that has a value for each of several things, the one that it changes."""
    set: Amount | None = None
    add: Amount = 0
    times: Annotated[float, Meta(ge=0, le=100)] = 1
    per: str = ""
    """A count that `add` is multiplied by."""
    when: tuple[str, ...] = ()
    """Tags that the subject must all have. `not air` asks for a tag's absence."""
    against: tuple[str, ...] = ()
    """Tags of which the other party must have at least one."""
    scope: Literal["bearer", "army", "nation"] = "bearer"
    setting: str = ""
    """The name of the campaign setting that tunes this number, if the rules fix one."""

    def applies(self, tags: Tags, other: Tags) -> bool:
        if self.of and self.of not in other:
            return False
        for tag in self.when:
            if not has(tags, tag):
                return False
        return not self.against or any(has(other, tag) for tag in self.against)


class Modifier(Record, frozen=True, kw_only=True, cache_hash=True):
    """Effects with their source, in force to the end of turn `until`, or for good if that is 0."""

    source: str
    effects: tuple[Effect, ...]
    until: int = 0


class BreakdownLine(Struct, frozen=True, array_like=True, gc=False):
    """One line of a breakdown."""

    source: str
    operation: Literal["set", "add", "times"]
    amount: int | float


class Value(Struct, frozen=True, array_like=True, gc=False):
    total: int
    parts: tuple[BreakdownLine, ...] = ()

    def plus(self, source: str, amount: int) -> "Value":
        if not amount:
            return self
        return Value(self.total + amount, (*self.parts, BreakdownLine(source, "add", amount)))


def has(tags: Tags, condition: str) -> bool:
    return condition[4:] not in tags if condition.startswith("not ") else condition in tags


def scoped(modifiers: Iterable[Modifier], scope: str) -> Iterator[Modifier]:
    """The modifiers, cut down to their effects of one scope."""
    for modifier in modifiers:
        if effects := [effect for effect in modifier.effects if effect.scope == scope]:
            yield Modifier(source=modifier.source, effects=tuple(effects), until=modifier.until)


@lru_cache(maxsize=256)
def _as_written(factor: float) -> tuple[int, int]:
    """1.1 as 11/10: the float is a little more, and would round up."""
    return Fraction(factor).limit_denominator(1_000_000).as_integer_ratio()


class EffectSet:
    """Every effect that bears on one subject."""

    __slots__ = ("_by_stat", "_counts", "_values", "stats")

    def __init__(self, modifiers: Iterable[Modifier], counts: Mapping[str, int] | None = None) -> None:
        self._counts = counts or {}
        self._by_stat: dict[str, list[tuple[str, Effect]]] = {}
        for modifier in modifiers:
            for effect in modifier.effects:
                self._by_stat.setdefault(effect.stat, []).append((modifier.source, effect))
        self.stats = self._by_stat.keys()
        """Those that some effect could change."""
        self._values: dict[object, Value] = {}

    @staticmethod
    def joined(parts: Iterable["EffectSet"], counts: Mapping[str, int]) -> "EffectSet":
        """The same as a set of all their modifiers, in this order."""
        whole = EffectSet((), counts)
        by_stat = whole._by_stat
        for part in parts:
            for stat, effects in part._by_stat.items():
                by_stat[stat] = by_stat[stat] + effects if stat in by_stat else effects
        return whole

    def value(self, stat: str, base: int | Fraction, tags: Tags, against: Tags = NO_TAGS) -> Value:
        """The stat and what changed it from `base`. Fractions round up, once, at the end."""
        if stat not in self._by_stat:
            return Value(math.ceil(base))
        key = (stat, base, tags, against)
        value = self._values.get(key)
        if value is None:
            parts: list[BreakdownLine] = []
            value = self._values[key] = Value(self.total(stat, base, tags, against, parts), tuple(parts))
        return value

    def total(
        self,
        stat: str,
        base: int | Fraction,
        tags: Tags,
        against: Tags = NO_TAGS,
        parts: list[BreakdownLine] | None = None,
    ) -> int:
        """The stat alone. What changed it is added to any `parts`."""
        added, factor = 0, 1.0
        for source, effect in self._by_stat.get(stat, ()):
            if (effect.when or effect.against or effect.of) and not effect.applies(tags, against):
                continue
            if effect.set is not None:
                base = effect.set
            amount = effect.add * self._counts.get(effect.per, 0) if effect.per else effect.add
            added += amount
            factor *= effect.times
            if parts is not None:
                parts += _lines(source, effect, amount)
        if factor == 1:
            return math.ceil(base) + added
        (over, under), (times, per) = base.as_integer_ratio(), _as_written(factor)
        return -(-(over + added * under) * times // (under * per))


def _lines(source: str, effect: Effect, amount: int) -> list[BreakdownLine]:
    lines = [] if effect.set is None else [BreakdownLine(source, "set", effect.set)]
    if amount:
        lines.append(BreakdownLine(source, "add", amount))
    if effect.times != 1:
        lines.append(BreakdownLine(source, "times", effect.times))
    return lines
