"""The one function behind each order. A receipt and the update both call it, so they cannot disagree."""

from collections.abc import Callable
from typing import Any

from bot.games.trektek import (
    conquest,
    diplomacy,
    gifts,
    happenings,
    manoeuvres,
    orders,
    quests,
    recruiting,
    settlements,
    spies,
)
from bot.games.trektek.state import Nation
from bot.games.trektek.turn import Turn

# Each checks everything before it changes anything, so a refusal costs nothing (TREK-5).
_RUNNERS: dict[type, Callable[[Turn, Nation, Any], None]] = {
    orders.Recruit: recruiting.recruit,
    orders.Retrain: recruiting.retrain,
    orders.Disband: recruiting.disband,
    orders.Found: settlements.found,
    orders.Upgrade: settlements.upgrade,
    orders.Build: settlements.build,
    orders.Research: settlements.research,
    orders.Claim: settlements.claim,
    orders.Raze: conquest.raze,
    orders.Spy: spies.send,
    orders.Answer: happenings.answer,
    orders.Explore: quests.explore,
    orders.Give: gifts.give,
    orders.War: diplomacy.declare_war,
    orders.Move: manoeuvres.move,
    orders.Attack: manoeuvres.attack,
    orders.Bombard: manoeuvres.bombard,
    orders.Drop: manoeuvres.drop,
    orders.Overwatch: manoeuvres.overwatch,
    orders.Hold: manoeuvres.hold,
    orders.Flee: manoeuvres.flee,
}


def execute(turn: Turn, nation: Nation, order: orders.Pending) -> None:
    _RUNNERS[type(order)](turn, nation, order)
