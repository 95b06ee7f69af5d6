"""What happened, as data. Reports, pictures and dice checks are all made from these.

An event holds the names that things had at the time, and its audience is fixed when it is made.
"""

from collections.abc import Iterable
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from bot.games.core.effects import BreakdownLine, Value
from bot.games.core.hexes import Hex
from bot.games.trektek.model.content import Outcome

Audience: TypeAlias = tuple[str, ...] | None
"""Nation IDs; None is everyone, and an empty tuple is the GM alone."""

NewsKind: TypeAlias = Literal[
    "war",
    "holy_war",
    "peace",
    "alliance",
    "alliance_left",
    "offer",
    "offer_declined",
    "offer_lapsed",
    "offer_expired",
    "gift",
    "gift_accepted",
    "gift_failed",
    "offer_withdrawn",
    "deal",
    "delivered",
    "deal_void",
    "deal_fell",
    "goods_returned",
    "war_resumed",
    "paid",
    "arrears",
    "defaulted",
    "pact_broken",
    "deal_ended",
    "pact_ended",
    "alliance_ended",
    "wager",
    "wager_won",
    "wager_off",
    "stake_owed",
    "stake_gone",
    "fight_asked",
    "fight_agreed",
    "fight_withdrawn",
    "battle_held",
    "disbanded",
    "razed",
    "claimed",
    "recruited",
    "retrained",
    "founded",
    "upgraded",
    "built",
    "researched",
    "begun",
    "work_begun",
    "work_hurried",
    "work_halted",
    "work_finished",
    "work_captured",
    "work_razed",
    "race_joined",
    "race_won",
    "race_lost",
    "hired",
    "consigned",
    "lot_returned",
    "lot_lost",
    "spied",
    "sabotaged",
    "incited",
    "converted",
    "mission_failed",
    "spy_caught",
    "marching",
    "halted",
    "relieved",
    "lapsed",
    "civilians_lost",
    "drowned",
    "stranded",
    "crashed",
    "looted",
    "bombed",
    "leader_slain",
    "hero_slain",
    "heir",
    "besieged",
    "siege_lifted",
    "captured",
    "new_capital",
    "advancement_lost",
    "out",
    "yield",
    "unpaid",
    "deserted",
    "contract_ended",
    "happiness",
    "order",
    "revolt",
    "quest_finished",
    "contact",
    "ruling",
    "victory",
]


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="event"):
    audience: Audience = None

    def seen_by(self, nation: str | None) -> bool:
        """Whether this nation may know of it; None stands for an onlooker."""
        return self.audience is None or nation in self.audience


class News(Event, frozen=True, kw_only=True, tag="news"):
    """A plain fact: `nation` did something to `count` of `thing` at `place`, perhaps involving `other`."""

    kind: NewsKind
    nation: str = ""
    other: str = ""
    at: Hex = 0
    place: str = ""
    thing: str = ""
    count: int = 0
    of: int = 0


class Refused(Event, frozen=True, kw_only=True, tag="refused"):
    nation: str
    text: str
    rule: str
    reason: str


class Rolled(Event, frozen=True, kw_only=True, tag="rolled"):
    """A die outside combat."""

    purpose: str
    sides: int
    face: int
    modifiers: tuple[BreakdownLine, ...] = ()
    needs: int = 0
    stream: str = ""
    """Its name in the record of dice."""


class Marched(Event, frozen=True, kw_only=True, tag="marched"):
    nation: str
    army: str
    path: tuple[Hex, ...]
    """From the hex that it left."""
    how: Literal["march", "transfer", "drop", "intercept", "flee"] = "march"
    forced: int = 0


class Fighter(Struct, frozen=True, array_like=True, gc=False):
    nation: str
    army: str
    name: str
    slain: bool = False


class Matchup(Struct, frozen=True, array_like=True, gc=False):
    """The numbers behind an attack, shared by every like attack in a battle."""

    offense: Value
    defense: Value
    damage: Value
    needs: int
    """The lowest face that hits."""
    saves_on: int
    """The lowest face that saves, or 0."""


class Blow(Struct, frozen=True, array_like=True, gc=False):
    """One attack. The first three fields are positions in the battle's lists."""

    attacker: int
    target: int
    matchup: int
    roll: int
    save: int
    result: Literal["miss", "saved", "wound", "kill"]


class Phase(Struct, frozen=True, array_like=True, gc=False):
    kind: Literal["volley", "melee", "interceptors"]
    round: int
    blows: tuple[Blow, ...]


class Battle(Event, frozen=True, kw_only=True, tag="battle"):
    at: Hex
    place: str
    fighters: tuple[Fighter, ...]
    matchups: tuple[Matchup, ...]
    phases: tuple[Phase, ...]
    """Empty if it was fought out as a match (TREK-154)."""
    winners: tuple[str, ...] = ()
    """The nations left holding the hex, if their enemies there are all dead."""
    fired_from: tuple[Hex, ...] = ()


class Sold(Event, frozen=True, kw_only=True, tag="sold"):
    lot: str
    winner: str = ""
    price: int = 0
    bidders: int = 0
    seller: str = ""


class AccountLine(Struct, frozen=True, array_like=True, gc=False):
    kind: Literal["between", "spending", "income", "upkeep", "windfall", "deal"]
    label: str
    amount: int


class CounterAccount(Struct, frozen=True, array_like=True, gc=False):
    """One counter over one update. Events, prizes and its bounds make up the rest of the change."""

    name: str
    opening: int
    spent: int
    income: int
    closing: int


class Accounts(Event, frozen=True, kw_only=True, tag="accounts"):
    """A nation's treasury over one update: `opening` and the lines add up to `closing`."""

    nation: str
    opening: int
    lines: tuple[AccountLine, ...]
    closing: int
    counters: tuple[CounterAccount, ...] = ()

    def total(self, kind: str) -> int:
        return sum(line.amount for line in self.lines if line.kind == kind)


class StoryEvent(Event, frozen=True, kw_only=True, tag="tale"):
    """A random event, a quest or a prize, in its own words, with what came of it."""

    kind: Literal[
        "event",
        "world",
        "crisis",
        "clue",
        "worse",
        "answer",
        "result",
        "quest",
        "objective",
        "prize",
        "correction",
        "grant",
    ]
    title: str
    text: str = ""
    nation: str = ""
    at: Hex = 0
    mood: str = "mixed"
    outcome: Outcome = Outcome()
    """What really came of it, which may be less than its card says."""
    scene: str = ""
    told: bool = False
    """Its audience heard it as it happened, between updates, so the next one does not repeat it."""


class ActionReport(Event, frozen=True, kw_only=True, tag="action"):
    """How a custom action stands, or what one has done to its target. A public one has no outcome."""

    result: Literal["waiting", "working", "success", "failure", "befell", "traced"]
    """The last two are told to the target, which is then the `nation`."""
    nation: str
    other: str = ""
    """The target, or for the target the author, if that is known."""
    action: str = ""
    words: str = ""
    outcome: Outcome = Outcome()
    to_target: Outcome = Outcome()
    told: str = ""
    turns_left: int = 0


AnyEvent: TypeAlias = News | Refused | Rolled | Marched | Battle | Sold | Accounts | StoryEvent | ActionReport

_DECODER = msgspec.json.Decoder(list[AnyEvent])


def decode_events(data: bytes) -> list[AnyEvent]:
    return _DECODER.decode(data)


def encode_events(events: Iterable[AnyEvent]) -> bytes:
    return msgspec.json.encode(list(events))
