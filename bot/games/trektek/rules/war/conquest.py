"""Sieges, and what follows when a settlement changes hands or is razed (TREK-77, TREK-78)."""

from collections.abc import Container

from bot.games.core.refusal import Refusal
from bot.games.trektek.model.deals import summary
from bot.games.trektek.model.orders import Raze
from bot.games.trektek.model.sight import from_outside
from bot.games.trektek.model.state import Army, Nation, Settlement
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base import raiders
from bot.games.trektek.rules.base.armies import dismiss_garrison, remove_units
from bot.games.trektek.rules.base.turn import TurnInProgress


def siege_needed(world: World, settlement: Settlement) -> int:
    base = world.book.number("siege.points_per_level") * settlement.level
    return max(1, world.local(settlement, "siege_needed", base).total)


def siege_points(world: World, besiegers: list[Army], forced: Container[str]) -> int:
    """What one update adds. The armies in `forced` have made a forced march in it, and add nothing."""
    rested = (army for army in besiegers if army.id not in forced)
    return sum(max(0, profile.stat("siege", 1)) for army in rested for profile in world.besieging(army))


def captors(world: World, settlement: Settlement, besiegers: list[Army], forced: Container[str]) -> list[str]:
    """The nations with a claim to the settlement, if it falls to this update's siege points."""
    able = [army.owner for army in besiegers if _can_capture(world, army)]
    points = settlement.siege + siege_points(world, besiegers, forced)
    return able if able and points >= siege_needed(world, settlement) else []


def advance_sieges(turn: TurnInProgress) -> None:
    world, stacks = turn.world, turn.world.stacks()
    fallen: list[tuple[Settlement, str]] = []
    for at, settlement in sorted(turn.state.settlements.items()):
        besiegers = world.besiegers(settlement, stacks.get(at, []))
        if not besiegers:
            if settlement.siege:
                turn.tell("witnesses", "siege_lifted", settlement.owner, at=at)
            settlement.siege = 0
            continue
        claimants = captors(world, settlement, besiegers, turn.forced)
        settlement.siege += siege_points(world, besiegers, turn.forced)
        if claimants:
            fallen.append((settlement, turn.decide(claimants, f"siege/{at}", settlement.name)))
        else:
            turn.tell(
                "witnesses",
                "besieged",
                besiegers[0].owner,
                other=settlement.owner,
                at=at,
                count=settlement.siege,
                of=siege_needed(world, settlement),
            )
    # Every capture comes before any nation falls: two nations may take each other's last settlement.
    heirs = {settlement.owner: captor for settlement, captor in fallen}
    for settlement, captor in fallen:
        _capture(turn, settlement, turn.state.nations[captor])
    for loser in world.by_name(heirs):
        after_loss(turn, turn.state.nations[loser], turn.state.nations[heirs[loser]])


def _can_capture(world: World, army: Army) -> bool:
    """Wild factions besiege but never capture (TREK-60)."""
    return world.state.nations[army.owner].kind != "wild" and any(
        profile.is_military and "ground" in profile.tags for profile in world.profiles(army)
    )


def _capture(turn: TurnInProgress, settlement: Settlement, captor: Nation) -> None:
    loser = turn.state.nations[settlement.owner]
    turn.tell("witnesses", "captured", captor.id, other=loser.id, at=settlement.at)
    for work in _wonders(turn.world, settlement):
        turn.tell("witnesses", "work_captured", captor.id, other=loser.id, at=settlement.at, thing=work)
    hand_over(turn, settlement, captor.id)
    settlement.subjected = settlement.subjected or loser.kind == "native"  # TREK-112
    if loser.id in captor.holy_war:
        settlement.faith = captor.id  # TREK-99
        turn.changed()
    captor.credit("captures")


def _wonders(world: World, settlement: Settlement) -> list[str]:
    """Its great works that are one of a kind, whose fate is news (TREK-135)."""
    return [work for work in settlement.works if world.book.works[work].one_per == "world"]


def hand_over(turn: TurnInProgress, settlement: Settlement, owner: str | None) -> None:
    """Take a settlement from its owner, with all that was tied to it. With no new owner it is gone."""
    former = turn.state.nations[settlement.owner]
    lost = set(settlement.decrees)
    for army in (army for army in turn.state.armies.values() if turn.world.knows(army.owner)):
        if army.garrison == settlement.at:
            dismiss_garrison(turn.world, army)
        for unit in (unit for unit in army.units if unit.advancements):
            lost |= {known.name for known in unit.advancements if known.origin == settlement.at}
            unit.advancements = tuple(known for known in unit.advancements if known.origin != settlement.at)
    lost |= {each.name for each in settlement.under_way if each.table == "advancements"}
    settlement.under_way = tuple(each for each in settlement.under_way if each.table == "structures")
    for name in sorted(lost):
        turn.tell("nation", "advancement_lost", former.id, at=settlement.at, thing=name)
    former.happenings = [each for each in former.happenings if each.crisis or each.at != settlement.at]
    settlement.decrees, settlement.siege, settlement.given = [], 0, 0
    if owner is None:
        turn.world.remove_settlement(settlement.at)
    else:
        settlement.owner = owner
        turn.world.put_settlement(settlement)
    # A nation knows what became of its own settlement, though it may no longer see the hex (TREK-11).
    if former.memory.settlements.pop(settlement.at, None) and owner:
        former.memory.settlements[settlement.at] = from_outside(settlement)
    turn.changed(former.id, settlement.owner)


def after_loss(turn: TurnInProgress, nation: Nation, heir: Nation | None = None) -> None:
    """Find the nation a new capital if it needs one, or put it out of the game."""
    left = turn.world.settlements_of(nation.id)
    if not left:
        _fall(turn, nation, heir)
        turn.changed()
    elif all(settlement.at != nation.capital for settlement in left):
        nation.capital = min(left, key=lambda settlement: (-settlement.level, settlement.age)).at
        nation.sheltered_until = 0
        turn.tell("witnesses", "new_capital", nation.id, at=nation.capital)
        turn.changed(nation.id)


def _fall(turn: TurnInProgress, nation: Nation, heir: Nation | None) -> None:
    """Its units turn bandit, its characters retire, and whoever took its last settlement gets its items."""
    world, state = turn.world, turn.state
    for army in world.armies_of(nation.id):
        characters = [unit for unit in army.units if world.is_character(unit)]
        nation.items += [item for unit in characters for item in unit.items]
        remove_units(world, army, characters)
        if army.units:
            raiders.turn_bandit(world, army, list(army.units))
    if heir is not None:
        heir.items += nation.items
        for item in nation.items:
            turn.tell("nation", "looted", heir.id, other=nation.id, thing=item)
    nation.out, nation.capital, nation.fief = True, 0, 0
    nation.items, nation.quests = [], []
    for other in state.nations.values():
        other.at_war, other.allies, other.holy_war = (
            [] if other is nation else [id_ for id_ in relation if id_ != nation.id]
            for relation in (other.at_war, other.allies, other.holy_war)
        )
    turn.tell("everyone", "out", nation.id)
    _end_dealings(turn, nation.id)


def _end_dealings(turn: TurnInProgress, fallen: str) -> None:
    state = turn.state
    agreed = {offer.id: offer for offer in (*state.promised, *(deal.offer for deal in state.deals))}
    for offer in (offer for offer in agreed.values() if fallen in offer.parties):
        turn.tell("nation", "deal_fell", offer.other_than(fallen), other=fallen, thing=summary(offer))
    state.offers = [offer for offer in state.offers if fallen not in offer.parties]
    state.promised = [offer for offer in state.promised if fallen not in offer.parties]
    state.deals = [deal for deal in state.deals if fallen not in deal.offer.parties]


def raze(turn: TurnInProgress, nation: Nation, order: Raze) -> None:
    settlement = turn.world.own_settlement(nation, order.at, "TREK-78")
    if order.at == nation.capital:
        raise Refusal(f"{settlement.name} is your capital, and cannot be razed.", "TREK-78")
    staked = (clause.settlement for wager in turn.state.wagers for clause in wager.holdings)
    if any(place and place.at == order.at and place.owner == nation.id for place in staked):
        raise Refusal(f"{settlement.name} is at stake in a match, and cannot be razed.", "TREK-152")
    turn.tell("witnesses", "razed", nation.id, at=order.at)
    for work in _wonders(turn.world, settlement):
        turn.tell("witnesses", "work_razed", nation.id, at=order.at, thing=work)
    hand_over(turn, settlement, None)
