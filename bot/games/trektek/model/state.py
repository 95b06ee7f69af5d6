"""A campaign's state: base facts only, saved whole with each turn.

Nations, armies and designs are known by permanent IDs, settlements by their hex, and rulebook entries by
their names. A nation numbers its own armies and designs, so IDs do not depend on who acted first (TREK-3).
"""

from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from bot.games.core.effects import Effect, Modifier, Record
from bot.games.core.hexes import Hex
from bot.games.trektek.model.content import Count, Few, LotCard, Outcome, Positive, Temperament, UnitType
from bot.games.trektek.model.terms import Term

Tier: TypeAlias = Literal["Basic", "Elite", "Legendary"]
Stance: TypeAlias = Literal["intercept", "support", "fire"]
Treaty: TypeAlias = Literal["peace", "alliance"]
OfferKind: TypeAlias = Literal["peace", "alliance", "gift", "deal"]
Ground: TypeAlias = Literal["open", "rough", "water", "settlement"]
Relation: TypeAlias = Literal["war", "peace", "alliance"]

TIERS: tuple[Tier, ...] = ("Basic", "Elite", "Legendary")
BANDITS = "bandits"
UNEXPLORED = "?"


class Fact(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Defaults are not saved, so a default is part of the format and never changes.

    Saved data holds no cycle, so the garbage collector need not walk it.
    """


MOST_COLOUR_GROUPS = 12
LONGEST_SHIFT = 6
Shift: TypeAlias = Annotated[int, Meta(ge=-LONGEST_SHIFT, le=LONGEST_SHIFT)]


class ColourGroup(Fact, kw_only=True):
    colour: Annotated[str, Meta(pattern=r"\A#[0-9a-f]{6}\Z")]
    terrain: str


class Backdrop(Fact, kw_only=True):
    """How the GM's own picture lies under the hexes, which it spans. The campaign keeps its bytes."""

    east: Shift = 0
    south: Shift = 0
    """How far the grid is shifted, in quarters of a hex's radius."""
    groups: Annotated[list[ColourGroup], Meta(max_length=MOST_COLOUR_GROUPS)] = []
    """What its colours were read as. There are none if a scenario painted the terrain."""
    dealt_for: Annotated[int, Meta(ge=0, le=200)] = 0
    """The number of nations that the starts and resources were dealt for, or 0 if a scenario placed any."""


class HexMap(Fact, kw_only=True):
    rows: tuple[str, ...]
    resources: dict[Hex, str] = {}
    """A special resource's name, or "" for the plain kind."""
    magical: dict[Hex, int] = {}
    locations: dict[Hex, str] = {}
    """The one-off quest that each unique location still holds."""
    starts: list[Hex] = []
    backdrop: Backdrop | None = None
    regions: dict[str, tuple[Hex, ...]] = {}
    """By name, each with its hexes in order. A hex is in one at most (TREK-145)."""


class Design(Fact, kw_only=True):
    id: str
    name: str
    owner: str
    """Empty for a stock unit."""
    type: UnitType
    monster: bool = False
    tier: Tier = "Basic"
    parent: str = ""
    keywords: tuple[str, ...] = ()
    """Keywords and traits that are paid for."""
    trait: str = ""
    """The trait that a Legendary design gets as its option (TREK-22)."""
    hp: int = 0
    """This and the next four are added to the type's."""
    attacks: int = 0
    offense: int = 0
    defense: int = 0
    movement: int = 0
    effects: tuple[Effect, ...] = ()


class Training(Record, frozen=True, kw_only=True, cache_hash=True):
    """An advancement on a unit, and the settlement that it is tied to (TREK-87)."""

    name: str
    origin: Hex


class Unit(Fact, kw_only=True):
    id: int
    """Lower is older."""
    design: str
    wounds: int = 0
    arrived: int = 0
    """The turn in which it was recruited or given; it moves from the next."""
    name: str = ""
    leader: bool = False
    items: tuple[str, ...] = ()
    advancements: tuple[Training, ...] = ()
    serves_until: int = 0
    """A mercenary's last turn."""
    stranded: int = 0
    """Updates in a row ended outside the fuel radius."""


class March(Fact, kw_only=True):
    """A standing order (TREK-64), toward a hex or after an army."""

    to: Hex
    via: tuple[Hex, ...] = ()
    foe: str = ""
    attack: bool = False
    forced: bool = False
    text: str = ""
    """The order as it was given, to report it by if it fails in a later turn."""


class Army(Fact, kw_only=True):
    id: str
    name: str
    owner: str
    at: Hex
    units: list[Unit] = []
    garrison: Hex = 0
    """The settlement whose recruits it takes while it stands there."""
    march: March | None = None
    overwatch: Stance | None = None
    flees: bool = False
    lair: bool = False
    """A wild army that guards its hex instead of raiding."""


class Construction(Record, frozen=True, kw_only=True):
    """A great work under way (TREK-133). It is frozen because nations' memories share it."""

    work: str
    turns_left: int
    """Counting the coming update."""
    paid: int


class Undertaking(Record, frozen=True, kw_only=True):
    """A structure or an advancement that is paid for and takes more turns (TREK-149)."""

    table: Literal["structures", "advancements"]
    name: str
    turns_left: int
    """Counting the coming update."""
    pupils: tuple[int, ...] = ()
    """The IDs of the units that learn it, unless it is a decree."""


class Settlement(Fact, kw_only=True):
    at: Hex
    name: str
    owner: str
    age: int
    """Lower is older."""
    founder: str
    level: int = 1
    structures: list[str] = []
    decrees: list[str] = []
    happiness: int = 0
    order: int = 0
    siege: int = 0
    subjected: bool = False
    faith: str = ""
    """The Theocracy that has converted it."""
    given: int = 0
    """The turn in which its owner got it as a gift, for as long as it counts toward no victory."""
    works: tuple[str, ...] = ()
    building: Construction | None = None
    under_way: tuple[Undertaking, ...] = ()
    modifiers: list[Modifier] = []


class CrisisShare(Fact, kw_only=True):
    """One nation's part in a crisis, and all that it may know of the others' (TREK-142)."""

    nations: int
    goal: int
    until: int
    partners: list[str] = []
    """Those of the other nations that it has met."""
    raised: int = 0
    """By them all."""
    given: int = 0


class OpenEvent(Fact, kw_only=True):
    """An event that still waits for an answer, or grows worse."""

    id: str
    event: str
    at: Hex
    began: int
    stage: int = 0
    clue: bool = False
    scale: int = 1
    """The nation's when it began (TREK-140)."""
    crisis: CrisisShare | None = None


class Telling(Fact, kw_only=True):
    """What sets one deal of a quest apart from every other (TREK-141)."""

    names: dict[str, str] = {}
    scale: int = 1
    percent: int = 100
    """Of the resources on the card."""
    bonus: str = ""
    """A special resource that the last step adds."""


class Quest(Fact, kw_only=True):
    name: str
    step: int = 0
    baseline: int = 0
    """The count of the objective's deed when the step began."""
    telling: Telling | None = None


class CustomAction(Fact, kw_only=True):
    """An action in a player's own words, which is paid for and still to be rolled (TREK-118)."""

    id: str
    words: str
    stake: Count = 0
    public: bool = False
    began: int
    worked: Few = 0
    """The updates that have passed with a ruling on it."""

    @property
    def title(self) -> str:
        return title_of(self.words)


def title_of(words: str) -> str:
    """The start of a custom action's words, for lists."""
    return words if len(words) <= 80 else words[:79].rsplit(" ", 1)[0] + "…"


class ActionRuling(Fact, kw_only=True):
    """What the GM has decided of a custom action (TREK-119)."""

    needs: Annotated[int, Meta(ge=1, le=10)]
    """The lowest d10 that succeeds."""
    success: Outcome = Outcome()
    failure: Outcome = Outcome()
    target: str = ""
    to_target: Outcome = Outcome()
    """What success does to the target."""
    turns: Positive = 1
    told: str = ""
    """What the player reads if it succeeds, and not before."""


class Scene(Fact, kw_only=True):
    """A routine roleplay that waits for its player's choice (TREK-130)."""

    title: str
    """Its quest and its objective, which no other of the nation's has."""
    text: str
    reward: Outcome
    """What the objective has paid already."""
    began: int


class Memory(Fact, kw_only=True):
    """What a nation has seen under fog of war (TREK-11)."""

    explored: list[Hex] = []
    settlements: dict[Hex, Settlement] = {}
    locations: dict[Hex, str] = {}
    contacts: list[str] = []
    capitals: dict[str, Hex] = {}
    """Where each nation's capital was last seen."""


class Nation(Fact, kw_only=True):
    id: str
    name: str
    kind: Literal["player", "npc", "native", "wild"] = "player"
    """Wild factions are bandits, monsters and invaders, at war with every nation."""
    temperament: Temperament | None = None
    """Set while the computer gives its orders."""
    away: bool = False
    """Its player has left it with the caretaker, and keeps their seat."""
    reserved: bool = False
    """It is kept for a player whom the GM has named, so no one can take it from the lobby."""
    card: str = ""
    government: str = ""
    doctrines: tuple[str, ...] = ()
    capital: Hex = 0
    treasury: int = 0
    catch_up: int = 0
    """What it was given for joining late, and gets again if a rollback founds it anew."""
    special: dict[str, int] = {}
    """Its special resources and its counters."""
    items: list[str] = []
    """Those that no character wears."""
    at_war: list[str] = []
    allies: list[str] = []
    holy_war: list[str] = []
    betrayed_by: dict[str, int] = {}
    """The turn in which each nation last broke its word to this one (TREK-124)."""
    gm_negotiates: bool = False
    """The computer gives its orders, but leaves its offers to the GM (TREK-125)."""
    modifiers: list[Modifier] = []
    priority: list[str] = []
    """Armies whose upkeep is paid first."""
    fief: Hex = 0
    sheltered_until: int = 0
    heir_due: int = 0
    happenings: list[OpenEvent] = []
    had_events: dict[str, int] = {}
    """The turn in which it last had each random event (TREK-139)."""
    actions: list[CustomAction] = []
    quests: list[Quest] = []
    finished_quests: list[str] = []
    scenes: list[Scene] = []
    deeds: dict[str, int] = {}
    glory: int = 0
    """Points won in a season's finale (TREK-131)."""
    memory: Memory = msgspec.field(default_factory=Memory)
    banner: int = 0
    """Its number among the nations, which gives it an emblem and a first colour."""
    colour: int | None = None
    lore: dict[str, str] = {}
    serial: int = 0
    out: bool = False

    def new_id(self, kind: str) -> str:
        self.serial += 1
        return f"{self.id}{kind}{self.serial}"

    def credit(self, deed: str, count: int = 1) -> None:
        self.deeds[deed] = self.deeds.get(deed, 0) + count


class Bid(Fact, kw_only=True):
    nation: str
    amount: int


class Lot(Fact, kw_only=True):
    id: str
    name: str
    card: LotCard
    mode: str = "proxy"
    """The `auction.mode` under which it was opened."""
    bids: list[Bid] = []
    """One for each bidder, earliest first."""
    seller: str = ""
    """The nation whose own lot it is (TREK-138)."""


class Clause(Fact, kw_only=True):
    """One thing that passes from one nation to another."""

    giver: str
    taker: str
    term: Term
    army: Army | None = None
    """This and the settlement are copies of what is given, as both sides were shown it (TREK-114)."""
    settlement: Settlement | None = None
    arrears: int = 0
    """What the giver of a payment fell short by at the last update (TREK-123)."""


class Offer(Fact, kw_only=True):
    """A treaty, a gift that needs consent, or any other deal, as it is put to its receiver."""

    id: str
    sender: str
    receiver: str
    treaty: OfferKind
    terms: str = ""
    armies: list[Army] = []
    """Earlier saves hold gifts here and in `settlements`. They become clauses as they are read."""
    settlements: list[Settlement] = []
    text: str = ""
    """The order as it was given, to report it by if its one gift fails."""
    clauses: list[Clause] = []
    turns: int = 0
    """For how many updates the treaty binds both sides, which makes it a pact."""
    until: int = 0
    """The pact's last turn, if that was named. Then `turns` runs down while the offer waits."""
    made: int = 0
    """The turn in which it was offered."""
    game: str = ""
    """The tactical game of a challenge. Only its loser gives what the clauses name (TREK-152)."""

    @property
    def parties(self) -> set[str]:
        return {self.sender, self.receiver}

    @property
    def transfers(self) -> list[Clause]:
        """What changes hands once, at the update after it is accepted."""
        return [clause for clause in self.clauses if not clause.term.turns]

    def given_by(self, nation: str) -> list[Clause]:
        return [clause for clause in self.clauses if clause.giver == nation]

    def other_than(self, nation: str) -> str:
        return self.receiver if nation == self.sender else self.sender

    def __post_init__(self) -> None:
        for army in self.armies:
            term = Term("units", name=army.name)
            self.clauses.append(Clause(giver=army.owner, taker=self.receiver, term=term, army=army))
        for place in self.settlements:
            term = Term("settlement", name=place.name, at=place.at)
            self.clauses.append(Clause(giver=place.owner, taker=self.receiver, term=term, settlement=place))
        self.armies, self.settlements = [], []


class Deal(Fact, kw_only=True):
    """An accepted offer, for as long as any of it holds."""

    offer: Offer
    signed: int
    """The turn in which it was accepted. That turn's update is its first."""
    former: Relation = "peace"
    """How the two stood before it."""
    lapses: bool = False
    """Its alliance ends with it."""


class Wager(Fact, kw_only=True):
    """An accepted challenge, until its stakes have been paid or given back (TREK-152, TREK-153)."""

    offer: Offer
    until: int
    """The last turn for its match."""
    lodged: bool = False
    """Its `goods` have left their owners."""
    winner: str | None = None
    """None until the match has ended, and empty if no one won it."""
    paid: bool = False
    """Its clauses are now only those armies and settlements that have still to pass."""

    @property
    def id(self) -> str:
        """Without the offer's serial number, which may differ when a turn is played again."""
        return f"{self.offer.sender}-{self.offer.id.rpartition('-')[2]}"

    @property
    def nations(self) -> tuple[str, str]:
        return self.offer.sender, self.offer.receiver

    @property
    def is_decided(self) -> bool:
        return self.winner is not None

    @property
    def goods(self) -> list[Clause]:
        """The staked resources, special resources and items."""
        return [each for each in self.offer.transfers if not (each.army or each.settlement)]

    @property
    def holdings(self) -> list[Clause]:
        """The staked armies and settlements, which stay with their owners meanwhile."""
        return [each for each in self.offer.transfers if each.army or each.settlement]


class Rank(Fact, kw_only=True):
    """Units that are alike in a held battle, with their numbers as it began."""

    name: str
    units: Annotated[tuple[int, ...], Meta(min_length=1)]
    hp: Positive
    """What each had left."""
    attacks: Count
    movement: Positive
    long_range: bool = False
    hero: bool = False
    chances: tuple[Annotated[int, Meta(ge=1, le=100)], ...]
    """For each of the enemy's ranks, the percentage of attacks that wound it."""
    damage: tuple[Positive, ...]


class HeldBattle(Fact, kw_only=True):
    """A battle that its two players fight out as a match, between two updates (TREK-154)."""

    id: str
    at: Hex
    nations: tuple[str, str]
    ranks: tuple[tuple[Rank, ...], tuple[Rank, ...]]
    ground: Ground
    wounds: dict[int, Positive] | None = None
    """What each unit has taken in the match. None until that has a result."""

    @property
    def is_decided(self) -> bool:
        return self.wounds is not None

    def other_than(self, nation: str) -> str:
        return self.nations[self.nations[0] == nation]

    def has(self, unit: int) -> bool:
        return any(unit in rank.units for side in self.ranks for rank in side)


Contest: TypeAlias = Wager | HeldBattle
"""What a campaign needs a tactical match for."""


class Vote(Fact, kw_only=True):
    """A vote to end the campaign (TREK-132)."""

    began: int
    ballots: dict[str, bool] = {}
    """By nation: whether it would end it."""


class State(Fact, kw_only=True):
    """The saved facts of one turn, secrets included. It is plain data, and knows nothing of the rulebook.

    To look things up in it use a `StateIndex`, and for any stat a `World`.
    """

    board: HexMap
    turn: int = 1
    nations: dict[str, Nation] = {}
    designs: dict[str, Design] = {}
    armies: dict[str, Army] = {}
    settlements: dict[Hex, Settlement] = {}
    lots: dict[str, Lot] = {}
    offers: list[Offer] = []
    promised: list[Offer] = []
    """Accepted offers whose gifts change hands at this turn's update."""
    deals: list[Deal] = []
    wagers: list[Wager] = []
    fight_requests: list[tuple[str, str]] = []
    """Each nation that asks to fight out its next battle with another, and that other."""
    held_battles: list[HeldBattle] = []
    action_rulings: dict[str, ActionRuling] = {}
    """By the ID of the action, which may still be among this turn's orders. No view holds them."""
    merged: dict[str, str] = {}
    """Where this turn's merged armies went, so that merging does not shake off an attack."""
    serial: int = 0
    tellings: dict[str, list[Telling]] = {}
    """Every deal of each quest so far."""
    first_banner: int = 0
    """New nations are numbered from here, past any that a rollback took out, so no ID is used twice."""
    workbook_rows: dict[str, str] = {}
    """Digests of the rows that workbooks have changed, so that a file sent again does not repeat itself."""
    favourites: list[str] = []
    """In a finale, the nations that had the best score as the turn opened (TREK-131)."""
    vote: Vote | None = None
    winners: list[str] | None = None
    """None while the campaign goes on."""

    @property
    def contests(self) -> list[Contest]:
        return [*self.wagers, *self.held_battles]

    def next_number(self) -> int:
        self.serial += 1
        return self.serial

    def encode(self) -> bytes:
        return msgspec.json.encode(self)

    def copy(self) -> "State":
        return State.decode(self.encode())

    @staticmethod
    def decode(data: bytes) -> "State":
        return _DECODER.decode(data)


_DECODER = msgspec.json.Decoder(State)
