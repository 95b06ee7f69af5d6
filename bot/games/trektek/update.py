"""The update: every nation's orders, resolved at once (TREK-4)."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress

from bot.games.core.dice import Dice, SeededDice
from bot.games.core.hexes import Hex, distance, hex_name
from bot.games.core.refusal import Refusal
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.events import Accounts, AnyEvent
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.sight import look_around
from bot.games.trektek.model.state import Nation, State
from bot.games.trektek.model.world import World
from bot.games.trektek.order_kinds.declaration import Step
from bot.games.trektek.order_kinds.table import execute, structs_at
from bot.games.trektek.rules.base.armies import is_garrison
from bot.games.trektek.rules.base.raiders import plan_raids
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.realm.counters import collect_counters, counter_accounts
from bot.games.trektek.rules.realm.diplomacy import open_hostilities
from bot.games.trektek.rules.realm.economy import collect_income, pay_upkeep
from bot.games.trektek.rules.realm.morale import roll_morale
from bot.games.trektek.rules.realm.settlements import advance_undertakings
from bot.games.trektek.rules.realm.spies import run_missions
from bot.games.trektek.rules.realm.works import advance_works
from bot.games.trektek.rules.story.custom_actions import run_custom_actions
from bot.games.trektek.rules.story.gm_reminders import flag_rulings
from bot.games.trektek.rules.story.outcomes import expire_modifiers
from bot.games.trektek.rules.story.quests import run_quests
from bot.games.trektek.rules.story.random_events import run_random_events
from bot.games.trektek.rules.story.roleplays import run_roleplays
from bot.games.trektek.rules.story.victory import check_victory
from bot.games.trektek.rules.trade.auctions import close_auctions, open_lots, open_own_lots
from bot.games.trektek.rules.trade.deals import (
    expire_deals,
    keep_promises,
    make_payments,
    withdraw_stale_offers,
)
from bot.games.trektek.rules.trade.transfers import deliver_goods
from bot.games.trektek.rules.trade.wagers import lodge_stakes, settle_wagers
from bot.games.trektek.rules.war.aftermath import end_of_turn, lose_the_overrun
from bot.games.trektek.rules.war.army_orders import check_strike
from bot.games.trektek.rules.war.conquest import advance_sieges
from bot.games.trektek.rules.war.held_battles import end_held_battles, fight_or_hold
from bot.games.trektek.rules.war.movement import march_armies


def resolve_turn(
    state: State, orders: Mapping[str, Sequence[o.Pending]], dice: Dice, book: Rulebook
) -> tuple[State, list[AnyEvent]]:
    """The next state and what happened on the way. `state` is left as it was."""
    world, events = resolve_world(state, orders, dice, book)
    return world.state, events


def resolve_world(
    state: State, orders: Mapping[str, Sequence[o.Pending]], dice: Dice, book: Rulebook
) -> tuple[World, list[AnyEvent]]:
    """The same, as a world that still has the profiles that the update worked out."""
    turn = TurnInProgress(World(state.copy(), book), dice, orders)
    _put_in_order(turn.world)
    for step in UPDATE:
        step(turn)
        turn.changed()
    _tell_of_relieved_garrisons(turn, state)
    return turn.world, turn.events


def run_free_actions(turn: TurnInProgress) -> None:
    """Each kind runs for every nation before the next, so that no nation's name puts it ahead."""
    _run(turn, structs_at(Step.DISBANDING))
    lodge_stakes(turn)
    keep_promises(turn)
    settle_wagers(turn)
    for struct in structs_at(Step.FREE_ACTIONS):
        _run(turn, [struct])
    claims = [(nation.id, order.at) for nation, order in turn.given(o.Claim)]
    _run(turn, structs_at(Step.CLAIMS), outbid=_lost_claims(turn, claims, 1))
    _declare_wars(turn)


def _declare_wars(turn: TurnInProgress) -> None:
    at_peace = {(nation.id, order.on) for nation, order in turn.given(o.War) if order.on not in nation.at_war}
    for nation, order in turn.given(*structs_at(Step.DECLARATIONS)):
        # When two declare on each other, the second is no mistake.
        enemy = order.on if isinstance(order, o.War) and not order.holy else ""
        if enemy in nation.at_war and (nation.id, enemy) in at_peace:
            continue
        with turn.attempt(nation.id, order.text):
            execute(turn, nation, order)
    for nation, enemy in list(_wars_by_attack(turn)):
        open_hostilities(turn, nation, enemy)


def _wars_by_attack(turn: TurnInProgress) -> Iterator[tuple[Nation, str]]:
    """TREK-114. An attack that will be refused at step 4, where that is reported, starts no war (TREK-5)."""
    for nation, strike in turn.given(o.Strike):
        if strike.declares_on not in ("", *nation.at_war):
            with suppress(Refusal):
                yield nation, check_strike(turn.known_world(nation.id), nation, strike)[1]


def run_paid_actions(turn: TurnInProgress) -> None:
    spacing = turn.book.number("found.spacing")
    outbid = _lost_claims(turn, _contested_sites(turn, spacing), spacing)
    _run(turn, structs_at(Step.PAID_ACTIONS), outbid)
    run_missions(turn)


def move_armies(turn: TurnInProgress) -> None:
    for nation, order in turn.given(*structs_at(Step.ARMY_ORDERS)):
        with turn.attempt(nation.id, order.text), turn.known_to(turn.known_world(nation.id)):
            execute(turn, nation, order)
    _run(turn, structs_at(Step.EXPLORING))
    plan_raids(turn.world)
    march_armies(turn)
    lose_the_overrun(turn)


def run_events(turn: TurnInProgress) -> None:
    deliver_goods(turn)
    make_payments(turn)
    end_of_turn(turn)
    expire_modifiers(turn)
    turn.changed()
    run_custom_actions(turn)
    run_random_events(turn)
    run_quests(turn)
    run_roleplays(turn)


def open_next_turn(turn: TurnInProgress) -> None:
    state = turn.state
    for one, other in look_around(turn.world):
        turn.tell("involved", "contact", one, other=other)
    flag_rulings(turn)
    check_victory(turn)
    for id_, opening in turn.opening.items():
        nation = state.nations[id_]
        nation.priority = [army for army in nation.priority if army in state.armies]
        lines = tuple(turn.ledgers[id_])
        turn.events.append(
            Accounts(
                audience=(id_,),
                nation=id_,
                opening=opening,
                lines=lines,
                closing=nation.treasury,
                counters=counter_accounts(turn, nation),
            )
        )
    _put_in_order(turn.world)
    state.turn += 1
    state.merged = {}
    expire_deals(turn)
    withdraw_stale_offers(turn)
    if state.winners is None:
        open_lots(turn)
    open_own_lots(turn)


UPDATE = (
    end_held_battles,
    close_auctions,
    run_free_actions,
    run_paid_actions,
    move_armies,
    fight_or_hold,
    advance_sieges,
    advance_works,
    advance_undertakings,
    collect_income,
    collect_counters,
    pay_upkeep,
    roll_morale,
    run_events,
    open_next_turn,
)


def _tell_of_relieved_garrisons(turn: TurnInProgress, before: State) -> None:
    """A garrison gives up its name to the next one, and its player would look for it in vain."""
    for army in turn.state.armies.values():
        old = before.armies.get(army.id)
        if old and old.name != army.name and old.owner == army.owner:
            for home in before.settlements.values():
                if home.owner == old.owner and is_garrison(old, home):
                    turn.tell("nation", "relieved", army.owner, at=home.at, thing=army.name)


def _put_in_order(world: World) -> None:
    """Splits and designs enter the state as they are ordered, which must make no difference (TREK-3)."""
    state = world.state
    state.armies = {army.id: army for army in world.armies()}
    state.designs = dict(sorted(state.designs.items(), key=lambda entry: (len(entry[0]), entry[0])))


def _run(
    turn: TurnInProgress, structs: Sequence[type[o.Pending]], outbid: Collection[tuple[str, Hex]] = ()
) -> None:
    for nation, order in turn.given(*structs):
        with turn.attempt(nation.id, order.text):
            if isinstance(order, o.Found | o.Claim) and (nation.id, order.at) in outbid:
                raise Refusal(
                    f"Another nation claimed the land at {hex_name(order.at)} too, and won the die.", "TREK-3"
                )
            execute(turn, nation, order)


def _contested_sites(turn: TurnInProgress, spacing: int) -> list[tuple[str, Hex]]:
    """The sites that rival founders would each settle if they acted alone."""
    wanted = [(nation.id, order.at) for nation, order in turn.given(o.Found)]
    rivals = {
        nation for nation, at in wanted if any(n != nation and distance(at, h) < spacing for n, h in wanted)
    }
    sites = []
    for nation in turn.world.by_name(rivals):
        alone = TurnInProgress(
            World(turn.state.copy(), turn.book), SeededDice(), {nation: turn.orders[nation]}
        )
        _run(alone, structs_at(Step.PAID_ACTIONS))
        sites += [(nation, at) for at in alone.state.settlements if at not in turn.state.settlements]
    return sites


def _lost_claims(turn: TurnInProgress, claims: list[tuple[str, Hex]], spacing: int) -> set[tuple[str, Hex]]:
    """Settle claims to land that lie too close together, with one die for each dispute (TREK-3)."""
    lost: set[tuple[str, Hex]] = set()
    open_claims = sorted(claims, key=lambda claim: claim[1])
    while open_claims:
        dispute = [claim for claim in open_claims if distance(claim[1], open_claims[0][1]) < spacing]
        where = hex_name(dispute[0][1])
        winner = turn.decide((nation for nation, _ in dispute), f"land/{where}", "the disputed land")
        site = next(at for nation, at in dispute if nation == winner)
        settled = [claim for claim in open_claims if distance(claim[1], site) < spacing]
        lost |= {claim for claim in settled if claim[0] != winner}
        open_claims = [claim for claim in open_claims if claim not in settled]
    return lost
