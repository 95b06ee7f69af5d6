"""What a nation can order. Orders are data, and name things by permanent ID."""

from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from bot.games.core.hexes import Hex
from bot.games.trektek.model.content import UnitType
from bot.games.trektek.model.state import OfferKind, Stance
from bot.games.trektek.model.terms import Term

Approach: TypeAlias = Literal["carefully", "boldly", "recklessly"]
Mission: TypeAlias = Literal["spy", "sabotage", "incite", "convert"]


class Order(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="order"):
    text: str = ""
    """The order as it was given, or in the notation."""


class Recruit(Order, frozen=True, kw_only=True, tag="recruit"):
    design: str
    count: int
    at: Hex


class Retrain(Order, frozen=True, kw_only=True, tag="retrain"):
    design: str
    into: str
    count: int
    at: Hex


class Found(Order, frozen=True, kw_only=True, tag="found"):
    name: str
    at: Hex


class Upgrade(Order, frozen=True, kw_only=True, tag="upgrade"):
    at: Hex


class Build(Order, frozen=True, kw_only=True, tag="build"):
    structure: str
    at: Hex


class Research(Order, frozen=True, kw_only=True, tag="research"):
    """A decree, or with `army` and `design` an advancement for those units."""

    advancement: str
    at: Hex
    army: str = ""
    design: str = ""


class BeginWork(Order, frozen=True, kw_only=True, tag="begin_work"):
    work: str
    at: Hex


class HurryWork(Order, frozen=True, kw_only=True, tag="hurry_work"):
    work: str
    at: Hex


class Hire(Order, frozen=True, kw_only=True, tag="hire"):
    company: str
    at: Hex


class Sell(Order, frozen=True, kw_only=True, tag="sell"):
    """An item, or an amount of a special resource."""

    reserve: int
    item: str = ""
    special: str = ""
    amount: int = 0


class Spy(Order, frozen=True, kw_only=True, tag="spy"):
    army: str
    at: Hex
    mission: Mission


class Custom(Order, frozen=True, kw_only=True, tag="custom"):
    """Anything, in the player's own words, for the GM to rule on."""

    words: str
    stake: int = 0
    public: bool = False


class Answer(Order, frozen=True, kw_only=True, tag="answer"):
    happening: str
    choice: int


class PlayScene(Order, frozen=True, kw_only=True, tag="playscene"):
    """The choice for a routine roleplay, which is named by its title."""

    scene: str
    approach: Approach


class Disband(Order, frozen=True, kw_only=True, tag="disband"):
    army: str
    design: str
    count: int


class Raze(Order, frozen=True, kw_only=True, tag="raze"):
    at: Hex


class Give(Order, frozen=True, kw_only=True, tag="give"):
    """One of: resources, an amount of a special resource, or an item.

    Saved turns may also name an army or a settlement, which the update offers as `Propose` does.
    """

    to: str
    amount: int = 0
    special: str = ""
    item: str = ""
    army: str = ""
    at: Hex = 0


class War(Order, frozen=True, kw_only=True, tag="war"):
    on: str
    holy: bool = False


class Claim(Order, frozen=True, kw_only=True, tag="claim"):
    """Feudalism's extra hex."""

    at: Hex


class Explore(Order, frozen=True, kw_only=True, tag="explore"):
    army: str


class Flee(Order, frozen=True, kw_only=True, tag="flee"):
    army: str
    flees: bool = True


class ArmyOrder(Order, frozen=True, kw_only=True):
    """What an army does with its turn. A later one takes the place of an earlier."""

    army: str


class Move(ArmyOrder, frozen=True, kw_only=True, tag="move"):
    to: Hex
    via: tuple[Hex, ...] = ()
    forced: bool = False


class Strike(ArmyOrder, frozen=True, kw_only=True):
    """An order against the army `foe`, or else the settlement `at`."""

    foe: str = ""
    at: Hex = 0
    declares_on: str = ""
    """The nation on which the player has agreed to declare war, if that is needed (TREK-114)."""


class Attack(Strike, frozen=True, kw_only=True, tag="attack"):
    forced: bool = False


class Bombard(Strike, frozen=True, kw_only=True, tag="bombard"):
    pass


class Drop(ArmyOrder, frozen=True, kw_only=True, tag="drop"):
    to: Hex


class Overwatch(ArmyOrder, frozen=True, kw_only=True, tag="overwatch"):
    stance: Stance = "intercept"


class Hold(ArmyOrder, frozen=True, kw_only=True, tag="hold"):
    """Ends a standing order or overwatch."""


class AtOnce(Order, frozen=True, kw_only=True):
    """An order that takes effect when it is given (TREK-2)."""


class PlaceBid(AtOnce, frozen=True, kw_only=True, tag="placebid"):
    lot: str
    amount: int


class Split(AtOnce, frozen=True, kw_only=True, tag="split"):
    army: str
    design: str
    count: int
    name: str = ""


class Merge(AtOnce, frozen=True, kw_only=True, tag="merge"):
    army: str
    into: str


class Rename(AtOnce, frozen=True, kw_only=True, tag="rename"):
    army: str
    name: str


class RenameSettlement(AtOnce, frozen=True, kw_only=True, tag="rename_settlement"):
    at: Hex
    name: str


class Prioritise(AtOnce, frozen=True, kw_only=True, tag="prioritise"):
    armies: tuple[str, ...]


class Equip(AtOnce, frozen=True, kw_only=True, tag="equip"):
    item: str
    character: int
    wears: bool = True


class NewDesign(AtOnce, frozen=True, kw_only=True, tag="newdesign"):
    name: str
    type: UnitType
    keywords: tuple[str, ...] = ()
    monster: bool = False


class UpgradeDesign(AtOnce, frozen=True, kw_only=True, tag="upgradedesign"):
    """One of TREK-22's options: `add` or `remove` with the points, `gain`, or `trait`."""

    name: str
    parent: str
    add: str = ""
    remove: str = ""
    offense: int = 0
    defense: int = 0
    gain: Literal["", "hp", "attack"] = ""
    trait: str = ""


class Propose(AtOnce, frozen=True, kw_only=True, tag="propose"):
    """A treaty, a gift that needs consent, or any other deal.

    The `army`, or the settlement `at`, is a gift that joins those on offer already.
    """

    to: str
    treaty: OfferKind
    terms: str = ""
    army: str = ""
    at: Hex = 0
    give: tuple[Term, ...] = ()
    get: tuple[Term, ...] = ()
    turns: int = 0
    until: int = 0
    """The treaty's last turn, if that was named in place of its `turns`."""
    offer: str = ""
    """The other side's, which this one counters."""
    game: str = ""
    """With a tactical game it is a challenge, and what each side gives is its stake."""


class FightItOut(AtOnce, frozen=True, kw_only=True, tag="fight_it_out"):
    """Asks to play the next battle with this nation as a match, or takes that back."""

    on: str
    asks: bool = True


class Reply(AtOnce, frozen=True, kw_only=True, tag="reply"):
    offer: str
    accepts: bool


class Leave(AtOnce, frozen=True, kw_only=True, tag="leave"):
    ally: str


class Renounce(AtOnce, frozen=True, kw_only=True, tag="renounce"):
    """Ends a deal, which is known by the ID of its offer."""

    deal: str


Paid: TypeAlias = (
    Recruit | Retrain | Found | Upgrade | Build | Research | Spy | BeginWork | HurryWork | Hire | Custom
)
Manoeuvre: TypeAlias = Move | Attack | Bombard | Drop | Overwatch | Hold
Pending: TypeAlias = (
    Paid | Manoeuvre | Answer | PlayScene | Disband | Raze | Give | Sell | War | Claim | Explore | Flee
)
Immediate: TypeAlias = (
    PlaceBid
    | Split
    | Merge
    | Rename
    | RenameSettlement
    | Prioritise
    | Equip
    | NewDesign
    | UpgradeDesign
    | Propose
    | Reply
    | Leave
    | Renounce
    | FightItOut
)
AnyOrder: TypeAlias = Pending | Immediate

_DECODER: msgspec.json.Decoder[Pending] = msgspec.json.Decoder(Pending)


def decode_order(data: str | bytes) -> Pending:
    return _DECODER.decode(data)


def encode_order(order: Pending) -> str:
    return msgspec.json.encode(order).decode()
