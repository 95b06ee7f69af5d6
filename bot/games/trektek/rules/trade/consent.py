"""Making clauses of terms, and telling whether they can be carried out (TREK-114, TREK-121, TREK-122)."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.games.core.input.names import counted
from bot.games.core.input.plurals import counted_units
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.deals import spoken_for, units_in
from bot.games.trektek.model.sight import from_outside
from bot.games.trektek.model.state import Army, Clause, Offer, Settlement
from bot.games.trektek.model.terms import Term
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base import armies
from bot.games.trektek.rules.trade.auctions import binding_bid, places_taken

MOST_AT_ONCE = 1_000_000_000
"""The largest amount in a clause."""


def clause_of(world: World, giver: str, taker: str, term: Term) -> Clause:
    """An army or a settlement is copied from `world`, with no more than a foreigner may know of it."""
    clause = Clause(giver=giver, taker=taker, term=term)
    if term.kind == "units":
        clause.army = _units(world, giver, term)
    elif term.kind == "settlement":
        place = world.state.settlements.get(term.at)
        if place is None or place.owner != giver:
            raise Refusal(f"{term.name} is not a settlement of {world.name(giver)}.", "TREK-114")
        clause.settlement, clause.term = from_outside(place), replace(term, name=place.name)
    else:
        _check_term(world, term)
    return clause


def _units(world: World, giver: str, term: Term) -> Army:
    army = next((each for each in world.armies_of(giver) if each.name == term.name), None)
    if army is None:
        raise Refusal(f"{world.name(giver)} has no army called {term.name} now.", "TREK-114")
    units = world.ready(army)
    if not units:
        raise Refusal(f"{army.name} is being raised this turn, and can be given from the next.", "TREK-114")
    if term.unit:
        units = [unit for unit in units if world.unit_name(unit) == term.unit]
        if not 1 <= term.amount <= len(units):
            raise Refusal(
                f"{army.name} has {counted_units(len(units), term.unit)} that can be given.", "TREK-114"
            )
        units = units[-term.amount :]
    copies = [replace(unit) for unit in units]
    return Army(id=army.id, name=army.name, owner=giver, at=army.at, units=copies, garrison=army.garrison)


def _check_term(world: World, term: Term) -> None:
    book = world.book
    if term.kind in ("resources", "special", "payment") and not 1 <= term.amount <= MOST_AT_ONCE:
        raise Refusal(f"An amount in a deal is from 1 to {MOST_AT_ONCE:,}.", "TREK-121")
    if term.kind in ("special", "item") and term.name not in (book.special | book.items):
        raise Refusal(f"There is no {term.name} in this campaign.", "TREK-121")
    if term.kind in ("payment", "sight"):
        check_turns(world, term.turns)
    if term.kind == "sight" and not book.flag("fog.enabled"):
        raise Refusal("This campaign has no fog of war, so there is no sight to share.", "TREK-11")


def check_turns(world: World, turns: int) -> None:
    if not 1 <= turns <= (most := world.book.number("deals.most_turns")):
        raise Refusal(f"A clause lasts from 1 to {counted(most, 'turn')}.", "TREK-121")


def overlap(one: Clause, other: Clause) -> bool:
    """Whether they name the same settlement, or any of the same units."""
    if one.settlement and other.settlement:
        return one.settlement.at == other.settlement.at
    return not {unit.id for unit in units_in([one])}.isdisjoint(unit.id for unit in units_in([other]))


def committed(world: World, nation: str) -> list[Clause]:
    """What the nation has promised already, and what is held back for its bid."""
    held = []
    if bid := binding_bid(world, nation):
        held = [Term("resources", bid[1].amount)]
        held += [Term("special", count, name) for name, count in bid[0].card.needs.items()]
    promised = [clause for clause in spoken_for(world.state) if clause.giver == nation]
    return [*promised, *(Clause(giver=nation, taker="", term=term) for term in held)]


def check_giver(world: World, giver: str, clauses: Sequence[Clause], besides: Sequence[Clause] = ()) -> None:
    """Refuse unless it can give all its clauses and `besides` too. The refusal is for the giver's eyes."""
    own = [clause for clause in clauses if clause.giver == giver]
    for index, clause in enumerate(own):
        if any(overlap(clause, each) for each in besides):
            raise Refusal(f"{clause.term.name} is promised already, in a deal or as a stake.", "TREK-114")
        if any(overlap(clause, each) for each in own[:index]):
            raise Refusal(f"The deal names {clause.term.name} twice.", "TREK-121")
        if clause.army or clause.settlement:
            check_holding(world, clause)
        elif not clause.term.turns:
            _check_stock(world, clause, own, besides)


def can_give(world: World, giver: str, clauses: Sequence[Clause]) -> bool:
    """Beside all that it is committed to."""
    try:
        check_giver(world, giver, clauses, committed(world, giver))
    except Refusal:
        return False
    return True


def _check_stock(world: World, clause: Clause, own: Sequence[Clause], besides: Sequence[Clause]) -> None:
    nation, term = world.state.nations[clause.giver], clause.term

    def total(clauses: Sequence[Clause]) -> int:
        alike = (each.term for each in clauses if (each.term.kind, each.term.name) == (term.kind, term.name))
        return sum(each.amount or 1 for each in alike)

    stock = {
        "resources": nation.treasury,
        "special": nation.special.get(term.name, 0),
        "item": nation.items.count(term.name),
    }[term.kind]
    if total(own) <= (spare := max(0, stock - total(besides))):
        return
    if term.kind == "item":
        raise Refusal(f"You have no {term.name} to spare. If someone wears it, unequip it first.", "TREK-122")
    held = f", with {total(besides)} promised or held for your bid" if total(besides) else ""
    raise Refusal(
        f"You would give {total(own)} {term.name or 'resources'}, and have {spare} to spare{held}. "
        "A deal is paid before this turn's income arrives.",
        "TREK-122",
    )


def check_holding(world: World, clause: Clause) -> None:
    """Refuse an army or a settlement that cannot pass as it was offered, as far as `world` shows."""
    if clause.army:
        _check_army(world, clause.army)
    if clause.settlement:
        _check_settlement(world, clause, clause.settlement)


def _check_army(world: World, gift: Army) -> None:
    there = {(unit.id, unit.design) for army, unit in world.units_of(gift.owner) if army.at == gift.at}
    if any((unit.id, unit.design) not in there for unit in gift.units):
        raise Refusal(f"{gift.name} has moved or lost units since it was offered.", "TREK-114")
    if any(world.profile(gift.owner, unit.design).can("militia") for unit in gift.units):
        raise Refusal(f"Militia cannot be given. Split them off from {gift.name} first.", "TREK-114")
    if any(unit.leader for unit in gift.units):
        raise Refusal(f"A leader is in {gift.name}, and cannot be given. Split the army first.", "TREK-114")


def _check_settlement(world: World, clause: Clause, gift: Settlement) -> None:
    giver = world.state.nations[clause.giver]
    world.own_settlement(giver, gift.at, "TREK-114")
    if gift.at == giver.capital:
        raise Refusal("A capital cannot be given away.", "TREK-114")
    # The taker is an enemy only until the peace is accepted.
    strangers = {army.owner for army in world.armies_at(gift.at)} - {clause.taker}
    if any(world.hostile(giver.id, owner) for owner in strangers):
        raise Refusal(f"An enemy is in {gift.name}, so it cannot be given.", "TREK-114")


def check_peace(world: World, offer: Offer) -> None:
    """Refuse armies and settlements between enemies, unless a treaty ends their war."""
    held = next((clause for clause in offer.clauses if clause.army or clause.settlement), None)
    if held and offer.treaty in ("gift", "deal") and world.hostile(offer.sender, offer.receiver):
        typed = f"To offer one with it: give {held.term.name} to {world.name(offer.receiver)} for peace."
        raise Refusal(
            "Armies and settlements pass between enemies only as part of a peace. "
            + (typed if offer.treaty == "gift" else "Add peace to the terms."),
            "TREK-114",
        )


def has_room(world: World, nation: str, clauses: Sequence[Clause]) -> bool:
    """For the units that it takes and bids for, less those that it gives. Each cap counts only its own."""
    coming = units_in(clause for clause in clauses if clause.taker == nation)
    if not coming:
        return True
    going, taker = (
        units_in(clause for clause in clauses if clause.giver == nation),
        world.state.nations[nation],
    )
    room = armies.unit_cap(world, taker) - armies.unit_count(world, nation) + armies.capped(world, going)
    seats = armies.hero_cap(world, taker) - armies.hero_count(world, nation) + armies.heroes(world, going)
    if bid := binding_bid(world, nation):
        regulars, heroes = places_taken(world, bid[0])
        room, seats = room - regulars, seats - heroes
    return armies.capped(world, coming) <= max(0, room) and armies.heroes(world, coming) <= max(0, seats)


def can_house(world: World, nation: str, offer: Offer) -> bool:
    """Whether it has room for the offer's units, beside those that it has accepted already."""
    if not units_in(offer.given_by(offer.other_than(nation))):
        return True
    coming = (clause for clause in spoken_for(world.state) if clause.taker == nation)
    return has_room(world, nation, [*offer.clauses, *coming])
