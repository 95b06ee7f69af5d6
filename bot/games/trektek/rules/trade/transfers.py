"""Handing things from nation to nation: all of a set of clauses, or none (TREK-114, TREK-122).

It knows nothing of offers, so it serves whatever has a set of clauses to carry out.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.games.core.refusal import Refusal
from bot.games.trektek.model.events import AccountLine
from bot.games.trektek.model.state import Army, Clause, Nation, Settlement
from bot.games.trektek.model.view import WorldView
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base import armies
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.realm.diplomacy import counterpart
from bot.games.trektek.rules.trade.consent import check_giver, has_room
from bot.games.trektek.rules.war.conquest import hand_over
from bot.games.trektek.rules.war.movement import scout


class Failure(NamedTuple):
    giver: str
    refusal: Refusal
    """For the giver's eyes."""


def exchange(turn: TurnInProgress, clauses: Sequence[Clause], label: str) -> Failure | None:
    """Carry out every clause, or else none. `label`, as in `Deal with`, comes before a name in the accounts.

    On a view, the other side is taken to keep its word.
    """
    if failure := failure_of(turn.world, clauses):
        return failure
    for clause in clauses:
        taker = turn.state.nations[clause.taker]
        if clause.settlement:
            _hand_over(turn, taker, clause.settlement)
        elif clause.army:
            _enrol(turn, taker, clause.army, is_part=bool(clause.term.unit))
        else:
            _send(turn, clause, label)
    return None


def failure_of(world: World, clauses: Sequence[Clause]) -> Failure | None:
    for giver, taker in dict.fromkeys((clause.giver, clause.taker) for clause in clauses):
        try:
            if world.knows(giver):
                counterpart(world, world.state.nations[giver], taker)
                check_giver(world, giver, clauses)
            if world.knows(taker) and not has_room(world, taker, clauses):
                raise Refusal(f"{world.name(taker)} has no room under its cap for the units.", "TREK-114")
        except Refusal as refusal:
            return Failure(giver, refusal.without_frames())
    return None


def _hand_over(turn: TurnInProgress, taker: Nation, gift: Settlement) -> None:
    if turn.world.knows(gift.owner):
        settlement = turn.state.settlements[gift.at]
        hand_over(turn, settlement, taker.id)
        settlement.given = turn.state.turn
    else:
        # The taker may not see the settlement, so its plan counts on it as it was offered.
        bare = replace(gift, siege=0, structures=[], decrees=[], modifiers=[])
        turn.world.put_settlement(replace(bare, owner=taker.id, given=turn.state.turn))
        turn.changed()


def _enrol(turn: TurnInProgress, taker: Nation, gift: Army, *, is_part: bool) -> None:
    """Take the units out of whichever of the giver's armies they are in now, and make them a new one."""
    world, units = turn.world, gift.units
    if world.knows(gift.owner):
        ids = {unit.id for unit in units}
        units = [unit for _, unit in world.units_of(gift.owner) if unit.id in ids]
    sources = [army for army in world.armies_of(gift.owner) if army.at == gift.at]
    if not world.knows(gift.owner):  # A plan shares foreign armies with its view.
        sources = [replace(army) for army in sources]
        world.state.armies.update({army.id: army for army in sources})
    for army in sources:
        armies.remove_units(world, army, units)
    arrivals = (replace(unit, arrived=turn.state.turn) for unit in units)
    given = armies.new_army(world, taker, "" if gift.garrison or is_part else gift.name, gift.at, arrivals)
    turn.state.merged |= {army.id: given.id for army in sources if not army.units}
    turn.changed(gift.owner, taker.id)
    if not isinstance(world, WorldView):
        scout(turn, {given.id: [given.at]})


def take_goods(turn: TurnInProgress, clause: Clause, label: str) -> None:
    """Take resources, a special resource or an item from a giver that has them."""
    giver, term = turn.state.nations[clause.giver], clause.term
    if turn.world.knows(giver.id):
        if term.kind == "item":
            giver.items.remove(term.name)
        elif term.kind == "special":
            giver.special[term.name] -= term.amount
            turn.changed(giver.id)
        else:
            turn.enter(
                giver, AccountLine("spending", f"{label} {turn.world.name(clause.taker)}", -term.amount)
            )


def _send(turn: TurnInProgress, clause: Clause, label: str) -> None:
    take_goods(turn, clause, label)
    line = AccountLine("deal", f"{label} {turn.world.name(clause.giver)}", clause.term.amount)
    turn.in_transit.append((clause, line))


def deliver_goods(turn: TurnInProgress) -> None:
    """Goods arrive after upkeep. Those sent to a nation that has fallen meanwhile come back."""
    nations = turn.state.nations
    for clause, line in turn.in_transit:
        taker, term, label = nations[clause.taker], clause.term, line.label
        if taker.out:
            turn.tell("nation", "goods_returned", clause.giver, other=taker.id, thing=term.words)
            taker, label = nations[clause.giver], f"Returned from {taker.name}"
        if term.kind == "item":
            taker.items.append(term.name)
        elif term.kind == "special":
            taker.special[term.name] = taker.special.get(term.name, 0) + term.amount
        else:
            turn.enter(taker, replace(line, label=label))
