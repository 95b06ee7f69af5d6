"""The Auctioneer (TREK-100 to TREK-102, TREK-136)."""

import math
from fractions import Fraction

from msgspec.structs import replace

from bot.games.core.input.names import spare_name
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.content import LotCard
from bot.games.trektek.model.deals import spoken_for, units_in
from bot.games.trektek.model.events import Sold, StoryEvent
from bot.games.trektek.model.orders import PlaceBid
from bot.games.trektek.model.state import Bid, Lot, Nation
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base import armies
from bot.games.trektek.rules.base.turn import TurnInProgress, require_special
from bot.games.trektek.rules.realm.settlements import check_structure
from bot.games.trektek.rules.story.outcomes import apply_outcome
from bot.games.trektek.rules.trade import selling


def bid_of(world: World, nation: str) -> tuple[Lot, Bid] | None:
    return next(
        ((lot, bid) for lot in world.state.lots.values() for bid in lot.bids if bid.nation == nation), None
    )


def binding_bid(world: World, nation: str) -> tuple[Lot, Bid] | None:
    """The nation's bid while it is held back: until it is outbid or, if sealed, until the update."""
    placed = bid_of(world, nation)
    if placed is None or placed[0].mode == "sealed":
        return placed
    standing = world.standing(placed[0])
    return placed if standing and standing.leader == nation else None


def lowest_bid(world: World, nation: str, lot: Lot) -> int:
    own = next((bid.amount for bid in lot.bids if bid.nation == nation), None)
    standing = None if lot.mode == "sealed" else world.standing(lot)
    return max(lot.card.reserve, 0 if own is None else own + 1, standing.price + 1 if standing else 0)


def check_bid(world: World, nation: Nation, order: PlaceBid, spendable: int) -> Lot:
    """`spendable` is what the nation's other orders leave, counting any bid that this one raises."""
    lot = world.state.lots.get(order.lot)
    if lot is None:
        raise Refusal("That auction has closed.", "TREK-100")
    if lot.seller == nation.id:
        raise Refusal(f"{lot.name} is your own lot. It comes back to you if no one bids.", "TREK-138")
    placed = bid_of(world, nation.id)
    if placed and placed[0] is not lot:
        raise Refusal(
            f"A nation takes part in one auction a turn, and you have bid on {placed[0].name}.", "TREK-100"
        )
    _require_room(world, nation, lot)
    _require_needs(world, nation, lot)
    lowest = lowest_bid(world, nation.id, lot)
    if order.amount < lowest:
        why = (
            "a bid must reach the reserve"
            if lowest == lot.card.reserve
            else "a bid must beat the standing price"
        )
        if placed and order.amount <= placed[1].amount:
            why = f"your bid of {placed[1].amount} can be raised, but not lowered"
        raise Refusal(f"Bid at least {lowest} for {lot.name}: {why}.", "TREK-101")
    if order.amount > spendable:
        raise Refusal(
            f"A bid must be affordable, and your other orders leave you {spendable}. "
            + ("Bid less, or cancel an order." if spendable >= lowest else f"{lot.name} takes {lowest}."),
            "TREK-101",
        )
    return lot


def _require_room(world: World, nation: Nation, lot: Lot) -> None:
    """Auctions close before deals are carried out, so a lot must leave room for their units too."""
    gives, (regulars, heroes) = lot.card.gives, places_taken(world, lot)
    coming = units_in(clause for clause in spoken_for(world.state) if clause.taker == nation.id)
    going = units_in(clause for clause in spoken_for(world.state) if clause.giver == nation.id)
    seats = armies.hero_cap(world, nation) - armies.hero_count(world, nation.id)
    if heroes and heroes + max(0, armies.heroes(world, coming) - armies.heroes(world, going)) > seats:
        promised = ", with those promised to you" if heroes <= seats else ""
        raise Refusal(
            f"You are at your cap of {armies.hero_cap(world, nation)} heroes{promised}. "
            "A larger capital raises it.",
            "TREK-102",
        )
    if regulars:
        more = armies.capped(world, coming) - armies.capped(world, going)
        armies.require_room(world, nation, regulars + max(0, more))
    if any(world.book.units[name].type == "naval" for name in gives.units) and not any(
        world.map.is_coastal(settlement.at) for settlement in world.settlements_of(nation.id)
    ):
        raise Refusal(f"{lot.name} needs a port, and you have no coastal settlement.", "TREK-19")
    if gives.structure:
        check_structure(world, world.state.settlements[nation.capital], gives.structure)
    if gives.quest in (*nation.finished_quests, *(quest.name for quest in nation.quests)):
        raise Refusal(f"You have had the quest {gives.quest} already.", "TREK-108")


def places_taken(world: World, lot: Lot) -> tuple[int, int]:
    """Under its winner's cap on units, and under that on heroes."""
    units = lot.card.gives.units
    heroes = sum(count for name, count in units.items() if world.book.units[name].type == "character")
    return 0 if lot.card.gives.turns else sum(units.values()) - heroes, heroes


def _require_needs(world: World, nation: Nation, lot: Lot) -> None:
    require_special(world.book, nation, lot.name, lot.card.needs)
    terms = [clause.term for clause in spoken_for(world.state) if clause.giver == nation.id]
    for name, count in lot.card.needs.items():
        promised = sum(term.amount for term in terms if (term.kind, term.name) == ("special", name))
        if promised and nation.special[name] - promised < count:
            raise Refusal(
                f"{lot.name} needs {count} {name}, and you have promised {promised} of your "
                f"{nation.special[name]}.",
                "TREK-122",
            )


def place_bid(lot: Lot, nation: Nation, amount: int) -> None:
    lot.bids = [*(bid for bid in lot.bids if bid.nation != nation.id), Bid(nation=nation.id, amount=amount)]


def close_auctions(turn: TurnInProgress) -> None:
    for lot in turn.state.lots.values():
        bidders = len(lot.bids)
        lot.bids = [bid for bid in lot.bids if not turn.state.nations[bid.nation].out]
        sold = Sold(lot=lot.name, bidders=bidders, seller=lot.seller)
        # Only a change by the GM can leave a leader unable to pay; the lot then goes to the next bidder.
        while not sold.winner and (standing := turn.world.standing(lot)):
            winner = turn.state.nations[standing.leader]
            with turn.attempt(winner.id, f"bid on {lot.name}"):
                turn.pay(winner, f"Auction: {lot.name}", standing.price, needs=lot.card.needs)
                sold = replace(sold, winner=winner.id, price=standing.price)
                winner.credit("lots_won")
                prize = apply_outcome(turn, winner, lot.card.gives, lot.name)
                turn.events.append(
                    StoryEvent(
                        audience=(winner.id,), kind="prize", title=lot.name, nation=winner.id, outcome=prize
                    )
                )
            lot.bids = [bid for bid in lot.bids if bid.nation != winner.id]
        turn.events.append(sold)
        for bid in lot.bids if sold.winner else ():
            turn.tell("nation", "lot_lost", bid.nation, other=sold.winner, thing=lot.name, count=sold.price)
        if lot.seller:
            selling.settle_with_seller(turn, lot, sold)
    turn.state.lots = {}


def add_lot(world: World, name: str, card: LotCard) -> Lot:
    lots = world.state.lots
    number = 1 + max((int(id_.rpartition("-")[2]) for id_ in lots), default=0)
    name = spare_name(name, (other.name for other in lots.values()))
    lot = Lot(id=f"{world.state.turn}-{number}", name=name, card=card, mode=world.book.word("auction.mode"))
    lots[lot.id] = lot
    return lot


def _bidders(world: World) -> int:
    return sum(nation.kind != "native" for nation in world.nations())


def lot_count(world: World) -> int:
    """How many lots the Auctioneer draws for this turn (TREK-136)."""
    book = world.book
    fewest, late = book.number("auction.lots"), book.number("auction.late_turn")
    first, last = book.number("auction.lots_percent"), book.number("auction.late_percent")
    percent = first + (last - first) * Fraction(min(world.state.turn - 1, late - 1), max(1, late - 1))
    return max(fewest, math.ceil(_bidders(world) * percent / 100)) if fewest else 0


def _in_season(card: LotCard, turn: int, bidders: int) -> bool:
    return card.from_turn <= turn <= (card.until_turn or turn) and card.from_nations <= bidders


def open_lots(turn: TurnInProgress) -> None:
    """Draw the coming turn's lots. A hero who already serves someone is not for sale."""
    book, bidders = turn.book, _bidders(turn.world)
    serving = {
        unit.design
        for army in turn.state.armies.values()
        for unit in army.units
        if turn.world.is_character(unit)
    }
    deck = [
        name
        for name in book.deck("lots")
        if _in_season(book.lots[name], turn.state.turn, bidders)
        and not any(f"stock:{unit}" in serving for unit in book.lots[name].gives.units)
    ]
    for _ in range(lot_count(turn.world)):
        if not deck:
            return
        name = turn.draw(deck, "lots")
        deck = [other for other in deck if other != name]
        add_lot(turn.world, name, book.lots[name])


def open_own_lots(turn: TurnInProgress) -> None:
    """Offer what the nations have handed in, or return it if there is to be no sale (TREK-138)."""
    for seller, order in turn.consigned:
        lot = add_lot(turn.world, selling.goods_name(order), selling.card_of(order))
        lot.seller = seller
        if turn.state.winners is not None:
            selling.give_back(turn.state, turn.state.lots.pop(lot.id))
