"""One update in progress: the world, the dice, the events so far, and what lasts only until it ends."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal, TypeVar

from bot.games.core.dice import Dice
from bot.games.core.effects import Value
from bot.games.core.hexes import Hex, hex_name
from bot.games.core.input.names import counted
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.events import AccountLine, AnyEvent, Audience, News, NewsKind, Refused, Rolled
from bot.games.trektek.model.orders import Answer, Bombard, Drop, Order, Pending, Sell, Spy
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.sight import HexViewers
from bot.games.trektek.model.state import Clause, Nation
from bot.games.trektek.model.view import view_of
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base.routes import ArmyMovement

T = TypeVar("T")
OrderT = TypeVar("OrderT", bound=Order)


class TurnInProgress:
    """A `World` while its update runs, with the orders, the dice, the events so far and the money spent.

    The rules change the world through it. It is never saved: only its `State` and its events outlast it.
    """

    def __init__(self, world: World, dice: Dice, orders: Mapping[str, Sequence[Pending]]) -> None:
        self.world = world
        self.state = world.state
        self.book = world.book
        self.dice = dice
        self.orders = orders
        self.events: list[AnyEvent] = []
        self.opening = {nation.id: nation.treasury for nation in world.nations()}
        self.ledgers: dict[str, list[AccountLine]] = {nation: [] for nation in self.opening}
        self.opening_stores = {id_: dict(self.state.nations[id_].special) for id_ in self.opening}
        self.stores_spent: Counter[tuple[str, str]] = Counter()
        self.counter_income: Counter[tuple[str, str]] = Counter()
        """This and the last are by nation and name."""
        self.held: dict[str, int] = {}
        """Bids held back while the auctions are open."""
        self.actions_used: dict[str, int] = {}
        self.upgraded: set[Hex] = set()
        self.hurried: set[Hex] = set()
        self.consigned: list[tuple[str, Sell]] = []
        """Goods that the Auctioneer holds for the next turn's sale (TREK-138)."""
        self.in_transit: list[tuple[Clause, AccountLine]] = []
        """Goods that arrive after upkeep, too late to be used this turn, with their line in the accounts."""
        self.declared: dict[tuple[str, str], str] = {}
        """Who has declared war on whom in this turn's orders, and whether a War or a Holy War."""
        self.missions: list[tuple[Nation, Spy]] = []
        self.answers: dict[str, Answer] = {}
        self.explorers: list[str] = []
        self.busy: set[str] = set()
        """Armies that move or act this turn, and so cannot stand overwatch (TREK-67)."""
        self.bombardments: dict[str, Bombard] = {}
        self.drops: dict[str, Drop] = {}
        self.paces: dict[str, ArmyMovement] = {}
        """Those with which orders were checked, kept because they have found their routes already."""
        self.trails: dict[str, list[Hex]] = {}
        """Where each army that moved has been, from its first hex."""
        self.transfers: set[str] = set()
        """Armies that have gone from settlement to settlement, with no path to intercept (TREK-63)."""
        self.weary: dict[str, Value] = {}
        """Armies' passing penalties to Off and Def."""
        self.forced: set[str] = set()
        """Armies that have made a forced march, and so add nothing to a siege (TREK-77)."""
        self.overrun: set[str] = set()
        """Armies of civilians that an enemy has marched through (TREK-65)."""
        self.fought: set[int] = set()
        self.landings: set[str] = set()
        """Armies that have attacked out of water (TREK-20)."""
        self._lookouts: HexViewers | None = None
        self._views: dict[str, World] = {}

    def changed(self, *nations: str) -> None:
        self.world.changed(*nations)
        self._lookouts = None
        self._views.clear()

    def admit(self, nation: Nation) -> None:
        """Open the books of a nation founded since this turn began."""
        self.opening.setdefault(nation.id, nation.treasury)
        self.ledgers.setdefault(nation.id, [])

    def given(self, *kinds: type[OrderT]) -> Iterator[tuple[Nation, OrderT]]:
        """The orders of these kinds: nations by name, each in its listed order."""
        for nation in self.world.nations():
            for order in self.orders.get(nation.id, ()):
                if isinstance(order, kinds):
                    yield nation, order

    @contextmanager
    def attempt(self, nation: str, text: str) -> Iterator[None]:
        """Run an order; if it is refused, report it and go on (TREK-5)."""
        try:
            yield
        except Refusal as refusal:
            self.events.append(
                Refused(
                    audience=(nation,), nation=nation, text=text, rule=refusal.rule, reason=refusal.reason
                )
            )

    def known_world(self, nation: str) -> World:
        """What a nation goes by when it finds a path or a target: under fog, its view (TREK-11)."""
        if not self.book.flag("fog.enabled") or self.state.nations[nation].kind == "wild":
            return self.world
        if nation not in self._views:
            self._views[nation] = view_of(self.world, nation)
        return self._views[nation]

    @contextmanager
    def known_to(self, view: World) -> Iterator[None]:
        """Check orders against a nation's view, which shares its own armies with the world.

        A refusal then cannot tell it of anything unseen (TREK-11).
        """
        world, self.world = self.world, view
        try:
            yield
        finally:
            self.world = world

    # Who is told

    def witnesses(self, at: Hex, *involved: str) -> Audience:
        """Everyone, or under fog the nations involved and those that see the hex."""
        if not self.book.flag("fog.enabled"):
            return None
        self._lookouts = self._lookouts or HexViewers(self.world)
        return tuple(sorted(self._lookouts.seeing(at).union(involved) & self.opening.keys()))

    def sees(self, nation: str, at: Hex) -> bool:
        """Wild factions are moved by the rules, and fog hides nothing from them."""
        seers = self.witnesses(at)
        return seers is None or nation in seers or self.state.nations[nation].kind == "wild"

    def tell(
        self,
        who: Literal["everyone", "witnesses", "involved", "nation"],
        kind: NewsKind,
        nation: str,
        *,
        other: str = "",
        at: Hex = 0,
        thing: str = "",
        count: int = 0,
        of: int = 0,
    ) -> None:
        audience: Audience = None
        if who == "witnesses":
            audience = self.witnesses(at, nation, other)
        elif who != "everyone":
            audience = (nation, other) if who == "involved" and other else (nation,)
        # A march may be bound for a hex whose settlement the nation has not seen.
        place = hex_name(at) if kind in ("marching", "halted") else self.world.place(at) if at else ""
        self.events.append(
            News(
                audience=audience,
                kind=kind,
                nation=nation,
                other=other,
                at=at,
                place=place,
                thing=thing,
                count=count,
                of=of,
            )
        )

    # Dice

    def d10(self, stream: str) -> int:
        return self.dice.roll(10, f"{self.state.turn}/{stream}")

    def check(
        self, nation: str, stream: str, purpose: str, needs: int = 0, bonus: Value | None = None
    ) -> int:
        """A d10 that the nation is shown. Returns the face, without the bonus."""
        face = self.d10(stream)
        parts = bonus.parts if bonus else ()
        self.events.append(
            Rolled(
                audience=(nation,),
                purpose=purpose,
                sides=10,
                face=face,
                modifiers=parts,
                needs=needs,
                stream=f"{self.state.turn}/{stream}",
            )
        )
        return face

    def draw(self, cards: Sequence[T], stream: str) -> T:
        return self.dice.draw(cards, f"{self.state.turn}/draw/{stream}")

    def decide(self, claimants: Iterable[str], stream: str, prize: str) -> str:
        """One die settles a contested claim, with a face for each nation in order of name (TREK-3)."""
        nations = self.world.by_name(claimants)
        if len(nations) == 1:
            return nations[0]
        stream = f"{self.state.turn}/claim/{stream}"
        face = self.dice.roll(len(nations), stream)
        purpose = f"Who gets {prize}"
        self.events.append(
            Rolled(audience=tuple(nations), purpose=purpose, sides=len(nations), face=face, stream=stream)
        )
        return nations[face - 1]

    # Money and actions

    def spendable(self, nation: Nation) -> int:
        return nation.treasury - self.held.get(nation.id, 0)

    def actions_left(self, nation: Nation) -> int:
        allowed = self.world.national(nation.id, "paid_actions", self.book.number("turn.paid_actions")).total
        return max(0, allowed - self.actions_used.get(nation.id, 0))

    def enter(self, nation: Nation, line: AccountLine) -> None:
        """The only way in which a treasury changes during an update."""
        if line.amount:
            nation.treasury += line.amount
            self.ledgers[nation.id].append(line)

    def pay(
        self,
        nation: Nation,
        label: str,
        cost: int,
        *,
        actions: int = 0,
        needs: Mapping[str, int] | None = None,
    ) -> None:
        """Spend actions, resources and special resources, all or nothing. Call it after every other check."""
        left = self.actions_left(nation)
        if actions > left:
            raise Refusal(
                f"{label} takes {counted(actions, 'paid action')}, and you have {left} left this turn."
                + (
                    " Order fewer, or cancel another order."
                    if actions > 1 and left
                    else " Cancel an order first."
                ),
                "TREK-1",
            )
        if cost > self.spendable(nation):
            held = self.held.get(nation.id, 0)
            raise Refusal(
                f"{label} costs {cost}, and you have {self.spendable(nation)} left to spend"
                + (f", with {held} held back for your bid." if held else ".")
                + " This turn's income arrives too late to pay for it.",
                "TREK-5",
            )
        require_special(self.book, nation, label, needs or {})
        for special, count in (needs or {}).items():
            nation.special[special] -= count
            self.stores_spent[nation.id, special] += count
        self.actions_used[nation.id] = self.actions_used.get(nation.id, 0) + actions
        self.enter(nation, AccountLine("spending", label, -cost))
        if needs:
            self.world.changed(nation.id)


def to_spare(book: Rulebook, nation: Nation, name: str) -> int:
    """How much of a special resource or a counter can be spent. No cost takes a counter past its bound."""
    kept = max(0, book.counters[name].least) if name in book.counters else 0
    return max(0, nation.special.get(name, 0) - kept)


def require_special(book: Rulebook, nation: Nation, label: str, needs: Mapping[str, int]) -> None:
    for name, count in needs.items():
        if (spare := to_spare(book, nation, name)) < count:
            lack = f"{label} needs {count} {name}, and you have {spare} to spare."
            if name in book.counters:
                raise Refusal(f"{lack} This turn's {name} arrives too late to pay for it.", "TREK-148")
            raise Refusal(f"{lack} Hold a hex that yields {name}, or trade for it.", "TREK-81")


def require_tradable(book: Rulebook, name: str) -> None:
    if name in book.counters:
        raise Refusal(f"{name} is a counter, which cannot be given or sold.", "TREK-148")
