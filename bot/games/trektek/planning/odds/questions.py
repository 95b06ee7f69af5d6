"""What a player asks /odds, turned into battles: real ones where the rules allow, and else what-ifs."""

import re
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from bot.games.core.hexes import Hex, hex_at
from bot.games.core.input.names import Unknown, one_of
from bot.games.core.refusal import Refusal
from bot.games.trektek.lookup import Lookup, terrain_named
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.state import Army, Nation, Settlement
from bot.games.trektek.model.view import WorldView
from bot.games.trektek.order_kinds.builder import aim_at
from bot.games.trektek.planning.odds.engagement import Engagement, battles_of
from bot.games.trektek.planning.odds.imagined_forces import Roster, read_roster
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.planning.rehearsal import Rehearsal, fork
from bot.games.trektek.planning.submit import confirmed
from bot.games.trektek.rules.base.armies import enlist, new_army
from bot.games.trektek.rules.realm.diplomacy import set_relation

STRANGERS = "what-if"
"""The ID of an enemy with no government or doctrine."""
BARE = "bare"
"""A settlement with no structure."""
_MOST_STRUCTURES = 20
_LIST = re.compile(r"^\s*\d+x?\s|,")


@dataclass(frozen=True, kw_only=True)
class OddsQuestion:
    """As it was typed."""

    army: str
    target: str
    forced: bool = False
    defending: bool = False
    terrain: str = ""
    settlement: str = ""
    nation: str = ""


@dataclass(frozen=True)
class AskedBattles:
    battles: list[Engagement]
    barred: Refusal | None = None
    """Why the attack could not really be ordered."""


def stage(plan: Plan, asked: OddsQuestion) -> AskedBattles:
    scratch = fork(plan.world)
    enemy = _enemy(scratch, asked.nation)
    ours, theirs = _our_side(scratch, asked.army), _their_side(scratch, asked.target, enemy)
    if not isinstance(theirs, list) and enemy not in ("", theirs.owner):
        raise Refusal(f"{theirs.name} belongs to {scratch.name(theirs.owner)}. Leave the nation out.")
    if isinstance(theirs, Settlement) and (asked.defending or asked.terrain):
        raise Refusal(
            f"{theirs.name} stays where it is. To fight elsewhere, name an army, or list some units."
        )
    barred = None
    if isinstance(ours, Army) and not isinstance(theirs, list) and not (asked.defending or asked.terrain):
        try:
            attack = o.Attack(army=ours.id, forced=asked.forced, **aim_at(theirs))
            battles = battles_of(plan, confirmed(plan, attack))
        except Refusal as refusal:
            barred = refusal
        else:
            return AskedBattles([*battles[:-1], *(_fortified(each, asked) for each in battles[-1:])])
    elif asked.forced:
        raise Refusal("Only a real army's attack on a real target can be a forced march.", "TREK-62")
    return AskedBattles([_imagine(scratch, asked, ours, theirs, enemy)], barred)


def _enemy(view: WorldView, name: str) -> str:
    nation = Lookup(view).nation(name) if name else None
    if nation is view.me:
        raise Refusal("That is your own nation. Name the one whose units you would face.")
    return nation.id if nation else ""


def _our_side(view: WorldView, text: str) -> Army | Roster:
    try:
        return Lookup(view).army(text)
    except Unknown as unknown:
        return _roster(view, text, view.me.id, unknown)


def _their_side(view: WorldView, text: str, enemy: str) -> Army | Settlement | Roster:
    try:
        return Lookup(view).target(text)
    except Unknown as unknown:
        return _roster(view, text, enemy, unknown)


def _roster(view: WorldView, text: str, owner: str, unknown: Unknown) -> Roster:
    """Words with no count or comma were most likely meant for a name, and are refused as one."""
    if _LIST.search(text):
        return read_roster(view, text, owner)
    with suppress(Unknown):
        return read_roster(view, text, owner)
    raise Unknown(f"{unknown.reason} For a what-if, list units, such as: 3 Infantry, 2 Mudlarks")


def _imagine(
    view: WorldView, asked: OddsQuestion, ours: Army | Roster, theirs: Army | Settlement | Roster, enemy: str
) -> Engagement:
    """Both sides stand on the defender's ground, with whoever is there already, or else in an empty field."""
    foe = _foe(view, theirs, enemy)
    if not view.hostile(view.me.id, foe.id):
        set_relation(view, view.me, foe, "war")
    defender = ours if asked.defending else theirs
    at = held = 0 if asked.terrain or isinstance(defender, list) else defender.at
    if not held:
        view, at = _with_field(view, asked.terrain or _home_ground(view, ours, theirs))
    turn = Rehearsal(view)
    for side, owner, name in ((ours, view.me.id, "Your units"), (theirs, foe.id, "Their units")):
        if not isinstance(side, Settlement):
            army = _placed(view, side, owner, name, at)
            if side is not defender:
                turn.trails[army.id] = [at, at]  # Overwatch tells an attacker by its having moved.
    if asked.settlement:
        _fortify(view, at, view.me.id if asked.defending else foe.id, asked.settlement)
    view.changed()
    return Engagement(turn, at, imagined=True, in_open_field=not held, fortified=bool(asked.settlement))


def _placed(view: WorldView, side: Army | Roster, owner: str, name: str, at: Hex) -> Army:
    if isinstance(side, Army):
        army = view.state.armies[side.id] = replace(side, at=at, overwatch=None)
        return army
    army = new_army(view, view.state.nations[owner], name, at)
    for design, count in side:
        enlist(view, army, design.id, count)
    return army


def _foe(view: WorldView, theirs: Army | Settlement | Roster, enemy: str) -> Nation:
    nations = view.state.nations
    if not isinstance(theirs, list):
        return nations[theirs.owner]
    makers = (design.owner for design, _ in theirs if design.owner != view.viewer and design.owner in nations)
    return nations.setdefault(enemy or next(makers, STRANGERS), Nation(id=STRANGERS, name="Strangers"))


def _home_ground(view: WorldView, *sides: Army | Settlement | Roster) -> str:
    """Open sea if there are ships, and else the easiest land."""
    designs = [design for side in sides if isinstance(side, list) for design, _ in side]
    designs += [view.state.designs[u.design] for side in sides if isinstance(side, Army) for u in side.units]
    afloat = any(design.type == "naval" for design in designs)
    terrains = view.book.terrain
    return min(
        view.book.offered("terrain"),
        key=lambda name: (("water" in terrains[name].tags) != afloat, terrains[name].cost),
    )


def _with_field(view: WorldView, terrain: str) -> tuple[WorldView, Hex]:
    """The view with a strip of this terrain added below its map, and a hex in the middle of the strip."""
    symbol = view.book.terrain[terrain_named(view.book, terrain)].symbol
    board = view.state.board
    view.state.board = replace(board, rows=(*board.rows, *[symbol * view.map.columns] * 3))
    return fork(view), hex_at(1, view.map.rows + 2)


def _fortified(battle: Engagement, asked: OddsQuestion) -> Engagement:
    """A real attack, on a settlement with the structures that the player supposes it to have."""
    if not asked.settlement:
        return battle
    view = fork(battle.world)
    holders = (army.owner for army in view.armies_at(battle.at) if view.hostile(view.me.id, army.owner))
    _fortify(view, battle.at, next(holders, ""), asked.settlement)
    return Engagement(Rehearsal(view, battle.turn), battle.at, later=battle.later, fortified=True)


def _fortify(view: WorldView, at: Hex, owner: str, structures: str) -> None:
    if view.map.is_water(at):
        raise Refusal("No settlement stands in water. Choose another terrain, or leave it out.", "TREK-79")
    known = [*view.book.offered("structures", view.viewer), BARE]
    names = [one_of(name, known, "structure") for name in structures.split(",") if name.strip()]
    if len(names) > _MOST_STRUCTURES:
        raise Refusal(f"List at most {_MOST_STRUCTURES} structures.")
    built = [
        name
        for place, name in enumerate(names)
        if name != BARE and not (view.book.structures[name].unique and name in names[:place])
    ]
    standing = view.state.settlements.get(at)
    place = standing or Settlement(at=at, name="a settlement", owner=owner, age=0, founder=owner)
    view.put_settlement(replace(place, structures=built))
