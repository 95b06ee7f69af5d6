"""The effects that entries of the rulebook bring to a nation, a settlement or a unit, each found once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import TypeAlias

from bot.games.core.effects import EffectSet, Modifier, scoped
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.state import Design, Nation, Settlement, Training, Unit

Source: TypeAlias = tuple[str, str]
"""A table of the rulebook and a name in it, or "design" and an ID."""
Share: TypeAlias = tuple[Source, tuple[Modifier, ...]]
"""What one source gives to others. It counts once, however many units bear it."""
Kind: TypeAlias = tuple[str, tuple[str, ...], tuple[Training, ...]]
"""A unit's design, items and advancements. An army has many units, and few kinds."""

kind_of: Callable[[Unit], Kind] = attrgetter("design", "items", "advancements")


@dataclass(eq=False, slots=True)
class Gear:
    """The effects of one kind of unit."""

    design: Design
    own: EffectSet
    """What its design does for it."""
    carried: EffectSet
    """What its items and advancements do for it."""
    to_army: list[Share]
    to_nation: list[Share]


def pooled(shares: Iterable[Share]) -> list[Modifier]:
    return [modifier for _, modifiers in sorted(dict(shares).items()) for modifier in modifiers]


class EffectSources:
    """All that it keeps depends only on the rulebook and on designs, so any of their worlds may share it."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._entries: dict[tuple[Source, str], list[Modifier]] = {}
        self._buildings: dict[object, list[Modifier]] = {}
        self._gears: dict[object, Gear] = {}
        """By a design's identity, which no other can take while it is held here."""

    def of_nation(self, nation: Nation) -> list[Modifier]:
        """Without what its settlements and units add."""
        sources = [("governments", nation.government)] if nation.government else []
        sources += [("doctrines", name) for name in nation.doctrines]
        sources += [
            ("counters" if name in self._book.counters else "special", name)
            for name, count in sorted(nation.special.items())
            if count > 0
        ]
        return [*self._gather(sources, ""), *nation.modifiers]

    def of_settlement(self, settlement: Settlement, scope: str) -> list[Modifier]:
        key = (scope, tuple(settlement.structures), tuple(settlement.decrees), settlement.works)
        built = self._buildings.get(key)
        if built is None:
            sources = [("structures", name) for name in settlement.structures]
            sources += [("advancements", name) for name in settlement.decrees]
            sources += [("works", name) for name in settlement.works]
            built = self._buildings[key] = self._gather(sources, scope)
        return [*built, *scoped(settlement.modifiers, scope)] if settlement.modifiers else built

    def of_design(self, design: Design, scope: str) -> list[Modifier]:
        names = (*design.keywords, design.trait) if design.trait else design.keywords
        keywords = self._book.keywords
        found = self._gather([("keywords" if name in keywords else "traits", name) for name in names], scope)
        if design.effects:
            found += scoped([Modifier(source=design.name, effects=design.effects)], scope)
        return found

    def of_unit(
        self, design: Design, items: tuple[str, ...] = (), learned: tuple[Training, ...] = ()
    ) -> Gear:
        """Units that learned the same things in different settlements get the same."""
        gear = self._gears.get(key := (id(design), items, learned))
        if gear is None:
            names = tuple([each.name for each in learned])
            if (gear := self._gears.get(alike := (id(design), items, names))) is None:
                gear = self._equipped(design, items, names) if items or names else self._bare(design)
            self._gears[key] = self._gears[alike] = gear
        return gear

    def _bare(self, design: Design) -> Gear:
        to_army, to_nation = (
            [(("design", design.id), tuple(found))] if (found := self.of_design(design, scope)) else []
            for scope in ("army", "nation")
        )
        return Gear(design, EffectSet(self.of_design(design, "bearer")), EffectSet(()), to_army, to_nation)

    def _equipped(self, design: Design, items: tuple[str, ...], learned: tuple[str, ...]) -> Gear:
        bare = self.of_unit(design)
        kit = [*[("items", name) for name in items], *[("advancements", name) for name in learned]]
        to_army, to_nation = (
            [(source, tuple(found)) for source in kit if (found := self._entry(source, scope))]
            for scope in ("army", "nation")
        )
        carried = EffectSet(self._gather(kit, "bearer"))
        return Gear(design, bare.own, carried, bare.to_army + to_army, bare.to_nation + to_nation)

    def _gather(self, sources: Iterable[Source], scope: str) -> list[Modifier]:
        return [modifier for source in sources for modifier in self._entry(source, scope)]

    def _entry(self, source: Source, scope: str) -> list[Modifier]:
        """Its effects of one scope, or of every scope if that is empty."""
        found = self._entries.get((source, scope))
        if found is None:
            table, name = source
            whole = [Modifier(source=name, effects=self._book.table(table)[name].effects)]
            found = self._entries[source, scope] = list(scoped(whole, scope)) if scope else whole
        return found
