"""The small turns of phrase that every Trektek embed shares."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

from bot.games.core.effects import BreakdownLine
from bot.games.core.hexes import Hex, hex_name
from bot.games.core.input.names import listed
from bot.games.core.input.plurals import counted_units
from bot.games.core.numbers import signed
from bot.games.trektek.model.events import AnyEvent
from bot.games.trektek.model.state import BANDITS, Army, Nation
from bot.games.trektek.model.view import WorldView, under_fog
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.plan import Plan
from bot.present.common.post import EmbedField
from bot.present.common.text import bold, escape

# One colour for each kind of embed, so that a reader who scrolls can tell them apart unread.
NEWS = 0x3B82F6
WAR = 0xD7263D
MONEY = 0xE0A526
STORY = 0x8B5CF6
REALM = 0x2E9E6B
WARNING = 0xF97316
PLAIN = 0x667085

MOODS = {"good": "🌟", "bad": "🌩️", "mixed": "🎭"}


def plain_name(world: World, nation: str) -> str:
    """A view leaves out wild factions with no army in sight, and those are named from their IDs.

    Any other that is missing was taken away by a rollback.
    """
    known = world.state.nations.get(nation)
    if known:
        return known.name
    is_wild = nation == BANDITS or nation.startswith("wild:")
    return nation.removeprefix("wild:").title() if is_wild or not nation else "a nation that is gone"


def name_of(world: World, nation: str) -> str:
    return escape(plain_name(world, nation))


def bold_names(world: World, nations: Iterable[str]) -> str:
    return listed(bold(plain_name(world, nation)) for nation in dict.fromkeys(nations))


def few_names(world: World, nations: Iterable[str], most: int = 3) -> str:
    """As `bold_names`, but past `most` the others are counted."""
    names = [bold(plain_name(world, nation)) for nation in dict.fromkeys(nations)]
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} others"])


def located(place: str, at: Hex) -> str:
    """`Camelot (B2)`, or `B2` for open country. Plain text."""
    return hex_name(at) if place in ("", hex_name(at)) else f"{place} ({hex_name(at)})"


def in_region(world: World, event: AnyEvent, at: Hex) -> str:
    """` in Greenwood`, as markdown, unless fog hides that from any who may read of the event (TREK-145)."""
    region = world.map.region(at)
    if region and under_fog(world) and not isinstance(world, WorldView):
        nations = world.state.nations
        readers = [nations[each] for each in event.audience or () if each in nations]
        if event.audience is None or any(
            reader.kind != "wild" and at not in reader.memory.explored for reader in readers
        ):
            return ""
    return region and f" in {escape(region)}"


def number(amount: int) -> str:
    return str(amount).replace("-", "−")


def tally(names: Iterable[str], alone: Iterable[str] = ()) -> str:
    """`3 Infantry, Arthur`. Those in `alone` are proper names, which take no 1. Plain text."""
    proper = set(alone)
    counts = sorted(Counter(names).items(), key=lambda entry: entry[0] in proper)
    return ", ".join(
        name if count == 1 and name in proper else counted_units(count, name) for name, count in counts
    )


def breakdown(parts: Iterable[BreakdownLine]) -> str:
    """`Walls +1, forced march -1`, escaped."""
    return ", ".join(f"{escape(part.source)} {_operation(part)}" for part in parts)


def _operation(part: BreakdownLine) -> str:
    if part.operation == "add":
        return signed(part.amount)
    return f"×{part.amount:g}" if part.operation == "times" else f"sets it to {part.amount:g}"


def pick(phrasings: Sequence[str], *key: object) -> str:
    """The same key always gets the same phrasing, so a report reads the same when it is opened again."""
    return phrasings[zlib.crc32(repr(key).encode()) % len(phrasings)]


def sentence(text: str) -> str:
    """The text with a capital and a full stop."""
    text = text.strip()
    return text and text[0].upper() + text[1:] + ("" if text[-1] in ".!?…" else ".")


def lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))


def sections(*titled: tuple[str, Iterable[str]]) -> list[EmbedField]:
    """A field for each title that has any lines."""
    return [EmbedField(title, text) for title, texts in titled if (text := lines(*texts))]


def relation(plan: Plan, other: Nation) -> str:
    me = plan.view.me
    if other.id in plan.wars_ordered:
        return "War ordered"
    return "At war" if other.id in me.at_war else "Allied" if other.id in me.allies else "At peace"


def contracts(army: Army) -> list[str]:
    """How long its mercenaries stay."""
    ends = Counter(unit.serves_until for unit in army.units if unit.serves_until)
    return [f"{count} hired through turn {until}" for until, count in sorted(ends.items())]
