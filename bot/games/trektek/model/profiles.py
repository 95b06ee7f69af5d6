"""A unit's stats, worked out from its design and every effect that bears on it."""

from fractions import Fraction
from functools import cached_property

from bot.games.core.effects import NO_TAGS, BreakdownLine, EffectSet, Tags, Value
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.state import TIERS, Design

FOURTH_TIER = 4


class Profile:
    """One design under one set of effects and circumstances. Units that are alike share one."""

    def __init__(self, book: Rulebook, design: Design, sheet: EffectSet, circumstances: Tags) -> None:
        self.book = book
        self.design = design
        self.sheet = sheet
        self._chassis = chassis = book.types[design.type]
        card = None if design.owner else book.units.get(design.name)
        self.fixed = card if card and card.cost is not None else None
        """Its entry, if it is a stock unit that nations recruit (TREK-150)."""
        self.tags = self._tags(circumstances)
        self.is_military = "military" in self.tags
        self.is_air = "air" in self.tags
        self.is_naval = design.type == "naval"
        self.is_character = design.type == "character"
        self.walks = "ground" in self.tags and not self.is_air
        # TREK-73: a nation's own design keeps its tier, even as a monster.
        stands_apart = self.is_character or (design.monster and not design.owner)
        self.rank = FOURTH_TIER if stands_apart else TIERS.index(design.tier) + 1
        self.uncapped_hp = max(1, self.stat("hp", chassis.hp + design.hp))
        is_capped = design.type == "aircraft"  # TREK-17
        self.hp = min(self.uncapped_hp, book.number("air.max_hp")) if is_capped else self.uncapped_hp
        self.attacks = max(0, self.stat("attacks", chassis.attacks + design.attacks))
        self.base_offense = chassis.offense + design.offense
        self.base_defense = chassis.defense + design.defense

    def _tags(self, circumstances: Tags) -> Tags:
        design = self.design
        tags = {design.type, design.tier.lower(), *circumstances}
        if design.type in ("troop", "vehicle", "character"):
            tags.add("ground")
        if design.monster:
            tags |= {"monster", "sea_monster"} if design.type == "naval" else {"monster"}
        innate, stats = frozenset(tags), self.sheet.stats
        for flag in ("civilian", "militia", "anti_air"):
            if flag in stats and self.sheet.total(flag, 0, innate) > 0:
                tags.add(flag)
        if design.type == "aircraft" or ("flying" in stats and self.sheet.total("flying", 0, innate) > 0):
            tags.add("air")
        if "civilian" not in tags:
            tags |= {"military", "warship"} if design.type == "naval" else {"military"}
        return frozenset(tags)

    def stat(self, stat: str, base: int = 0, against: Tags = NO_TAGS) -> int:
        return self.sheet.total(stat, base, self.tags, against) if stat in self.sheet.stats else base

    def can(self, flag: str, against: Tags = NO_TAGS) -> bool:
        return flag in self.sheet.stats and self.sheet.total(flag, 0, self.tags, against) > 0

    @cached_property
    def movement(self) -> int:
        base = 1 if self.book.word("units.preset") == "slow" else self._chassis.movement
        return max(1, self.stat("movement", base + self.design.movement))

    def offense(self, against: Tags = NO_TAGS) -> Value:
        return self._combat_stat("offense", self.base_offense, against)

    def defense(self, against: Tags = NO_TAGS) -> Value:
        return self._combat_stat("defense", self.base_defense, against)

    def _combat_stat(self, stat: str, base: int, against: Tags) -> Value:
        value = self.sheet.value(stat, base, self.tags, against) if stat in self.sheet.stats else Value(base)
        return (
            Value(value.total, (BreakdownLine(self.design.name, "add", base), *value.parts))
            if base
            else value
        )

    def damage(self, against: Tags) -> Value:
        value = self.sheet.value("damage", self.book.number("combat.damage"), self.tags, against)
        return Value(max(1, value.total), value.parts)

    @property
    def line(self) -> str:
        """HP/Attacks/Off/Def (TREK-12)."""
        return f"{self.hp}/{self.attacks}/{self.offense().total}/{self.defense().total}"

    @cached_property
    def price(self) -> Value:
        """TREK-16."""
        if self.can("free"):
            source = self.sheet.value("free", 0, self.tags).parts[0].source
            return Value(0, (BreakdownLine(source, "set", 0),))
        parts = [BreakdownLine(name, "add", cost) for name, cost in self._list_price() if cost]
        total = self.sheet.total(
            "price", sum([int(part.amount) for part in parts]), self.tags, NO_TAGS, parts
        )
        return Value(total, tuple(parts)).plus(
            "lowest price", max(0, self.book.number("units.min_price") - total)
        )

    def _list_price(self) -> list[tuple[str, int]]:
        design, book = self.design, self.book
        if self.fixed:
            return [(design.name, self.fixed.cost or 0)]
        listed = [
            (design.type, self._chassis.price),
            *[(name, book.keyword(name).cost) for name in design.keywords],
        ]
        if design.tier != "Basic":
            listed.append((design.tier, book.number(f"units.{design.tier.lower()}_price")))
        return listed

    @cached_property
    def upkeep(self) -> int:
        """TREK-57. Rounded once, after every halving."""
        if self.is_character or not self.price.total:
            return 0
        hundredths = self.price.total * self.book.number("upkeep.percent")
        if self.fixed and self.fixed.upkeep is not None:
            hundredths = 100 * self.fixed.upkeep
        if "upkeep" not in self.sheet.stats:
            return -(-hundredths // 100)
        return max(0, self.sheet.total("upkeep", Fraction(hundredths, 100), self.tags))

    @cached_property
    def needs(self) -> dict[str, int]:
        """The special resources and counters that one unit takes to raise (TREK-81)."""
        if self.fixed:
            return self.fixed.needs
        needs: dict[str, int] = {}
        for name in filter(None, (*self.design.keywords, self.design.trait)):
            for special, count in self.book.keyword(name).needs.items():
                needs[special] = needs.get(special, 0) + count
        return needs

    @cached_property
    def prerequisites(self) -> tuple[str, ...]:
        """What a nation must have, to raise it (TREK-149)."""
        if self.fixed:
            return self.fixed.prerequisites
        names = filter(None, (*self.design.keywords, self.design.trait))
        return tuple(dict.fromkeys(each for name in names for each in self.book.keyword(name).prerequisites))
