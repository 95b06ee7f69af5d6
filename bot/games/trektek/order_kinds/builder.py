"""Turning names into orders. Typed orders and slash commands share it, so a name means the same in both."""

import re
from typing import Any, Protocol, cast

from msgspec.structs import replace

from bot.games.core.hexes import parse_hex
from bot.games.core.input.names import Ambiguous, find, fold, listed, one_of, tidy
from bot.games.core.refusal import Refusal
from bot.games.trektek.lookup import Lookup
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.state import Army, Nation, Settlement, Stance, Treaty
from bot.games.trektek.model.view import WorldView
from bot.games.trektek.order_kinds.stakes import split_stake
from bot.games.trektek.words.typed import stock_word

_ARTICLE = re.compile(r"^(?:the|an?|another) ", re.IGNORECASE)


class PlanSoFar(Protocol):
    """What a kind of order may know of a `Plan`, which is itself built on the kinds."""

    view: WorldView
    """The world as it stands."""
    world: WorldView
    """The world as the nation's pending orders will leave it."""
    me: Nation

    @property
    def spendable(self) -> int: ...

    @property
    def held(self) -> int: ...


class OrderBuilder:
    """Each method makes one kind of order. Only `after_orders` knows what earlier orders will found."""

    def __init__(self, plan: PlanSoFar) -> None:
        self.plan = plan
        self.before_orders = Lookup(plan.view)
        self.after_orders = Lookup(plan.world)

    def army(self, text: str) -> Army:
        """As it stands now, even if an earlier order disbands it; else a garrison that is being raised."""
        try:
            return self.before_orders.army(text)
        except Refusal:
            return self.after_orders.army(text)

    def recruit(self, design: str, count: int = 1, settlement: str = "", nation: str = "") -> o.Recruit:
        return o.Recruit(
            design=self.before_orders.design(design, nation).id,
            count=count,
            at=self.after_orders.settlement(settlement),
        )

    def retrain(self, design: str, upgrade: str, count: int | None = None, settlement: str = "") -> o.Retrain:
        at, world = self.after_orders.settlement(settlement), self.plan.world
        units = [unit for _, unit in world.units_of(self.plan.me.id)]
        old = self.after_orders.unit(design, units, "your armies")
        if count is None:
            count = (
                sum(army.at == at and unit.design == old.id for army, unit in world.units_of(self.plan.me.id))
                or 1
            )
        return o.Retrain(design=old.id, into=self.before_orders.design(upgrade).id, count=count, at=at)

    def custom(self, words: str, count: int = 0, public: bool = False) -> o.Custom:
        """`count` is the stake, which the words may end with instead."""
        words = tidy(words)
        if not count:
            words, count = split_stake(words, self.plan.view.book.stores())
        return o.Custom(words=words.rstrip(","), stake=count, public=public)

    def found(self, name: str, place: str) -> o.Found:
        return o.Found(name=name, at=self.after_orders.hex(place))

    def found_called(self, kind: str, place: str, name: str) -> o.Found:
        """What the player calls the kind of settlement makes no difference."""
        return self.found(name, place)

    def upgrade(self, settlement: str = "") -> o.Upgrade:
        return o.Upgrade(at=self.after_orders.settlement(settlement))

    def build(self, structure: str, settlement: str = "") -> o.Build:
        return o.Build(
            structure=self.before_orders.entry("structures", structure, "structure"),
            at=self.after_orders.settlement(settlement),
        )

    def build_either(self, structure: str, settlement: str = "") -> o.Build | o.BeginWork:
        """A great work's full name means that work."""
        if fold(_ARTICLE.sub("", structure)) in map(fold, self.plan.view.book.works):
            return self.begin(structure, settlement)
        return self.build(structure, settlement)

    def begin(self, work: str, settlement: str = "") -> o.BeginWork:
        return o.BeginWork(
            work=self._on_offer("works", work, "great work"), at=self.after_orders.settlement(settlement)
        )

    def hurry(self, work: str, settlement: str = "") -> o.HurryWork:
        """A settlement's name stands for the work that it is building."""
        at = self.after_orders.settlement(settlement) if settlement else 0
        sites = [
            (name, o.HurryWork(work=home.building.work, at=home.at))
            for home in self.after_orders.own_settlements()
            if home.building and at in (0, home.at)
            for name in (home.building.work, f"the {home.building.work}", home.name)
        ]
        if not sites:
            raise Refusal(f"You are building no great work{' there' if at else ''}.", "TREK-134")
        if len({order for name, order in sites if fold(name) == fold(work)}) > 1:
            raise Ambiguous(f"You are building more than one {work}. Name its settlement instead.")
        return find(work, sites, "work that you are building")

    def hire(self, company: str, settlement: str = "") -> o.Hire:
        return o.Hire(
            company=self._on_offer("companies", company, "company"),
            at=self.after_orders.settlement(settlement),
        )

    def _on_offer(self, table: str, text: str, kind: str) -> str:
        """An entry of a table that a campaign may lack. A player may put `the` before its name."""
        names = self.plan.view.book.offered(table, self.plan.me.id)
        if not names:
            raise Refusal(f"This campaign has no {kind} on offer.")
        return one_of(text if fold(text) in map(fold, names) else _ARTICLE.sub("", text), names, kind)

    def sell(self, thing: str, reserve: int | str, count: int | None = None) -> o.Sell:
        digits = str(reserve).replace(",", "").removesuffix(" resources")
        if not re.fullmatch(r"[0-9]{1,9}", digits):
            raise Refusal("The reserve is a whole number, as in: sell Full Plate for 30.", "TREK-138")
        view, sale = self.plan.view, o.Sell(reserve=int(digits))
        worn = [item for _, unit in view.units_of(view.me.id) for item in unit.items]
        goods = [
            *((item, replace(sale, item=item)) for item in dict.fromkeys((*view.me.items, *worn))),
            *(
                (name, replace(sale, special=name, amount=1 if count is None else count))
                for name in view.book.special
            ),
        ]
        order = find(thing, goods, "item of yours, or special resource,")
        if order.item and count not in (None, 1):
            raise Refusal("A lot holds one item. Leave out the number.", "TREK-138")
        return order

    def research(self, advancement: str, settlement: str = "", unit: str = "", army: str = "") -> o.Research:
        name, at = (
            self.before_orders.entry("advancements", advancement, "advancement"),
            self.after_orders.settlement(settlement),
        )
        if not army and not unit:
            return o.Research(advancement=name, at=at)
        pupils = self.army(army) if army else self._only_army_with(unit)
        design = self.after_orders.unit(
            unit, self.plan.world.state.armies.get(pupils.id, pupils).units, pupils.name
        )
        return o.Research(advancement=name, at=at, army=pupils.id, design=design.id)

    def _only_army_with(self, unit: str) -> Army:
        armies = self.before_orders.own_armies()
        design = self.before_orders.unit(
            unit, [each for army in armies for each in army.units], "your armies"
        )
        holders = [army for army in armies if any(each.design == design.id for each in army.units)]
        if len(holders) > 1:
            raise Refusal(f"Name the army too: {listed(army.name for army in holders)} have {design.name}.")
        return holders[0]

    def move(self, army: str, place: str, waypoints: str = "", forced: bool = False) -> o.Move:
        stops = re.split(r"\s*,\s*", waypoints) if "," in waypoints else waypoints.split()
        via = tuple(self.after_orders.hex(stop) for stop in stops if stop)
        return o.Move(army=self.army(army).id, to=self.after_orders.hex(place), via=via, forced=forced)

    def attack(self, target: str, army: str, forced: bool = False) -> o.Attack:
        return o.Attack(army=self.army(army).id, forced=forced, **aim_at(self.before_orders.target(target)))

    def bombard(self, target: str, army: str) -> o.Bombard:
        return o.Bombard(army=self.army(army).id, **aim_at(self.before_orders.target(target)))

    def drop(self, army: str, place: str) -> o.Drop:
        return o.Drop(army=self.army(army).id, to=self.after_orders.hex(place))

    def overwatch(self, army: str, stance: str = "intercept") -> o.Overwatch:
        return o.Overwatch(army=self.army(army).id, stance=cast(Stance, stance))

    def hold(self, army: str) -> o.Hold:
        return o.Hold(army=self.army(army).id)

    def flee(self, army: str, flees: bool = True) -> o.Flee:
        return o.Flee(army=self.army(army).id, flees=flees)

    def explore(self, army: str) -> o.Explore:
        return o.Explore(army=self.army(army).id)

    def disband(self, unit: str, army: str, count: int = 1) -> o.Disband:
        source = self.army(army)
        units = [*source.units, *self.plan.world.state.armies.get(source.id, source).units]
        return o.Disband(
            army=source.id, design=self.after_orders.unit(unit, units, source.name).id, count=count
        )

    def bid(self, count: int, lot: str) -> o.PlaceBid:
        return o.PlaceBid(lot=self.before_orders.lot(lot).id, amount=count)

    def give(self, nation: str, thing: str = "", count: int | None = None) -> o.Give | o.Propose:
        """An army or a settlement is offered, since it needs consent (TREK-114)."""
        to = self.before_orders.nation(nation).id
        if count is not None:
            goods = [("resources", ""), *((name, name) for name in self.plan.view.book.special)]
            thing = stock_word(self.plan.view.book.words, thing)
            return o.Give(to=to, amount=count, special=find(thing, goods, "resource") if thing else "")
        gifts: list[tuple[str, o.Give | o.Propose]] = [
            *((item, o.Give(to=to, item=item)) for item in self.plan.view.me.items),
            *self._offers(o.Propose(to=to, treaty="gift")),
        ]
        return find(thing, gifts, "spare item, army or settlement of yours")

    def propose(self, nation: str, treaty: Treaty, terms: str = "", thing: str = "") -> o.Propose:
        order = o.Propose(to=self.before_orders.nation(nation).id, treaty=treaty, terms=terms)
        return find(thing, self._offers(order), "army or settlement of yours") if thing else order

    def _offers(self, order: o.Propose) -> list[tuple[str, o.Propose]]:
        """The offer with each of the nation's armies and settlements as its gift."""
        return [
            *((army.name, replace(order, army=army.id)) for army in self.before_orders.own_armies()),
            *((each.name, replace(order, at=each.at)) for each in self.before_orders.own_settlements()),
        ]

    def war(self, nation: str, holy: bool = False) -> o.War:
        return o.War(on=self.before_orders.nation(nation).id, holy=holy)

    def fight_it_out(self, nation: str, asks: bool = True) -> o.FightItOut:
        return o.FightItOut(on=self.before_orders.nation(nation).id, asks=asks)

    def raze(self, settlement: str) -> o.Raze:
        return o.Raze(at=self.before_orders.settlement(settlement))

    def mission(self, settlement: str, army: str, mission: str) -> o.Spy:
        at = self.before_orders.settlement(settlement, foreign=True)
        return o.Spy(army=self.army(army).id, at=at, mission=cast(o.Mission, mission))

    def split(self, unit: str, army: str, count: int = 1, name: str = "") -> o.Split:
        source = self.before_orders.army(army)
        return o.Split(
            army=source.id,
            design=self.before_orders.unit(unit, source.units, source.name).id,
            count=count,
            name=name,
        )

    def merge(self, army: str, other: str) -> o.Merge:
        return o.Merge(army=self.before_orders.army(army).id, into=self.before_orders.army(other).id)

    def rename(self, army: str, name: str) -> o.Rename:
        return o.Rename(army=self.before_orders.army(army).id, name=name)

    def rename_settlement(self, settlement: str, name: str) -> o.RenameSettlement:
        at = self.after_orders.settlement(settlement)
        if at not in self.plan.view.state.settlements:
            raise Refusal(
                f"{self.plan.world.place(at)} is yours only from the update. Rename it then or, if you are "
                "founding it, cancel that order and give it again with the new name.",
                "TREK-2",
            )
        return o.RenameSettlement(at=at, name=name)

    def rename_either(self, thing: str, name: str) -> o.Rename | o.RenameSettlement:
        """A settlement's full name means the settlement, though its garrison's name begins with it."""
        towns = [each for each in self.after_orders.own_settlements() if fold(each.name) == fold(thing)]
        if towns and any(fold(army.name) == fold(thing) for army in self.before_orders.own_armies()):
            raise Ambiguous(
                f"You have an army and a settlement called {towns[0].name}. "
                f"Write: rename army {towns[0].name}, or rename settlement {towns[0].name}."
            )
        if towns:
            return self.rename_settlement(thing, name)
        if any(army.at == parse_hex(thing) for army in self.before_orders.own_armies()):
            return self.rename(thing, name)
        things: list[Army | Settlement] = [
            *self.before_orders.own_armies(),
            *self.before_orders.own_settlements(),
        ]
        found = find(thing, ((each.name, each) for each in things), "army or settlement of yours")
        if isinstance(found, Army):
            return o.Rename(army=found.id, name=name)
        return o.RenameSettlement(at=found.at, name=name)

    def equip(self, item: str, character: str, wears: bool = True) -> o.Equip:
        return o.Equip(
            item=self.before_orders.item(item),
            character=self.before_orders.character(character).id,
            wears=wears,
        )

    def answer(self, event: str, choice: str) -> o.Answer:
        happening = self.before_orders.happening(event)
        choices = self.plan.view.book.events[happening.event].choices
        index = find(choice, ((each.label, index) for index, each in enumerate(choices)), "choice")
        return o.Answer(happening=happening.id, choice=index)

    def play(self, scene: str, approach: o.Approach) -> o.PlayScene:
        titles = ((each.title, each.title) for each in self.plan.view.me.scenes)
        return o.PlayScene(scene=find(scene, titles, "roleplay that waits"), approach=approach)

    def claim(self, place: str) -> o.Claim:
        return o.Claim(at=self.before_orders.hex(place))


def aim_at(target: Army | Settlement) -> dict[str, Any]:
    """The fields of a `Strike` against this target."""
    return {"foe": target.id} if isinstance(target, Army) else {"at": target.at}
