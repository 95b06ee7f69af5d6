import os
import random
import re
import subprocess
import sys
from contextlib import suppress

import msgspec
import pytest

from bot.games.core.dice import SeededDice
from bot.games.core.hexes import column_and_row, distance
from bot.games.core.refusal import Refusal
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.events import Accounts, Battle, Marched, News, decode_events, encode_events
from bot.games.trektek.model.many_views import ManyViewsWorld
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.sight import sees_with
from bot.games.trektek.model.state import Settlement, State
from bot.games.trektek.model.view import view_of
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.planning.submit import OrderTaker, confirmed, submit
from bot.games.trektek.update import resolve_turn
from tests.support import ROOT
from tests.support.trektek.positions import rule
from tests.support.trektek.random_campaigns import KINDS, any_order, campaign, copy_of, digest, hand_in

SEEDS = range(int(os.environ.get("TREKTEK_SEEDS", "4")))
"""Odd seeds are played under fog. Raise the number for a longer search."""
DISCREET = [kind for kind in KINDS if kind not in (o.Reply, o.PlaceBid, o.Equip)]
"""An alliance, a bid or a spyglass may rightly bring a secret to light."""


@pytest.fixture(params=SEEDS)
def seed(request):
    return request.param


def rounds_of(seed):
    return campaign(seed, fog=seed % 2 == 1)


def resolved(seed, state, pending, book):
    state, events = resolve_turn(state, pending, SeededDice(str(seed)), book)
    return state.encode(), events


def test_the_campaigns_use_every_kind_of_order_and_are_eventful():
    rounds = [each for seed in SEEDS for each in rounds_of(seed)]
    given = {
        type(order) for each in rounds for order in (*each.dealings, *(order for _, order in each.given))
    }
    news = {event.kind for each in rounds for event in each.events if isinstance(event, News)}
    assert given == set(KINDS)
    assert news >= {"captured", "deserted", "revolt", "gift", "founded", "civilians_lost"}


@rule("TREK-3")
def test_who_orders_first_never_changes_the_update(seed):
    chance = random.Random(seed)
    for each in rounds_of(seed):
        queues = {
            id_: iter([order for by, order in each.given if by == id_]) for id_ in each.opened.state.nations
        }
        turns = chance.sample([id_ for id_, _ in each.given], len(each.given))
        world, pending = hand_in(each.opened, [(id_, next(queues[id_])) for id_ in turns])
        assert resolved(seed, world.state, pending, world.book) == (each.after.state.encode(), each.events)


@rule("TREK-5")
def test_treasuries_reconcile_and_never_go_below_zero(seed):
    for each in rounds_of(seed):
        books = {event.nation: event for event in each.events if isinstance(event, Accounts)}
        for nation in each.opened.nations():
            balance = books[nation.id].opening
            assert balance == nation.treasury
            for line in books[nation.id].lines:
                balance += line.amount
                assert balance >= 0
            assert balance == books[nation.id].closing == each.after.state.nations[nation.id].treasury


def test_a_plan_leaves_the_world_that_its_view_shares_alone(seed):
    for each in rounds_of(seed):
        world = copy_of(each.closed)
        for nation, orders in each.pending.items():
            view = view_of(world, nation)
            Plan(view, orders).forecast()
            assert view.state == view_of(each.closed, nation).state
        assert world.state.encode() == each.closed.state.encode()


def test_a_view_made_from_the_last_is_the_same_as_one_made_afresh(seed):
    def facts(view):
        units = [
            (each.tags, each.line, each.upkeep) for army in view.armies() for each in view.profiles(army)
        ]
        return view.state.encode(), view.knowledge, view.territory(), units

    chance, world = random.Random(seed), ManyViewsWorld(copy_of(rounds_of(seed)[-1].opened))
    at_once, taken = [kind for kind in KINDS if issubclass(kind, o.AtOnce)] + [o.Reply] * 3, 0
    for nation in chance.choices(world.nations(), k=40):
        taker = OrderTaker(world, nation.id)
        for _ in range(3):
            assert facts(taker.view) == facts(view_of(copy_of(world), nation.id))
            with suppress(Refusal):
                taker.take(any_order(chance, taker.view, at_once))
                taken += 1
    assert taken > 15


def test_a_nations_armies_are_found_as_others_come_and_go(seed):
    chance, world = random.Random(seed), copy_of(rounds_of(seed)[0].opened)
    armies, away = world.state.armies, []
    for _ in range(100):
        for _ in range(chance.randint(1, 3)):
            if away and (not armies or chance.random() < 0.6):
                army = away.pop(chance.randrange(len(away)))
                armies[army.id] = army
            else:
                away.append(armies.pop(chance.choice(list(armies))))
        for nation in world.state.nations:
            assert world.armies_of(nation) == [army for army in armies.values() if army.owner == nation]


def test_every_update_leaves_a_sound_position(seed):
    for each in rounds_of(seed):
        world, state = each.after, each.after.state
        units = [unit.id for army in world.armies() for unit in army.units]
        assert len(units) == len(set(units))
        assert all(army.units and not state.nations[army.owner].out for army in world.armies())
        for nation in world.nations():
            names = [army.name for army in world.armies_of(nation.id)]
            assert len(names) == len(set(names))
            assert state.settlements[nation.capital].owner == nation.id
            assert all(world.hostile(enemy, nation.id) for enemy in nation.at_war)
            assert min(nation.special.values(), default=0) >= 0


def test_saving_and_loading_change_nothing_and_the_update_leaves_its_input_alone(seed):
    book = Rulebook.decode(rounds_of(seed)[0].closed.book.encode())
    assert book == rounds_of(seed)[0].closed.book
    for each in rounds_of(seed):
        saved = each.closed.state.encode()
        state = State.decode(saved)
        pending = {
            id_: [o.decode_order(o.encode_order(order)) for order in orders]
            for id_, orders in each.pending.items()
        }
        assert resolved(seed, state, pending, book) == (each.after.state.encode(), each.events)
        assert (state, state.encode(), pending) == (each.closed.state, saved, each.pending)
        assert each.after.state.copy() == each.after.state
        assert decode_events(encode_events(each.events)) == each.events


@rule("TREK-5")
def test_a_refused_order_changes_nothing(seed):
    chance, each, refusals = random.Random(seed), rounds_of(seed)[1], 0
    world = copy_of(each.closed)
    for nation in world.nations():
        plan = Plan(view_of(world, nation.id), each.pending.get(nation.id, []))
        for _ in range(25):
            order, before = any_order(chance, plan.view), (world.state.encode(), plan.world.state.encode())
            try:
                if isinstance(order, o.AtOnce):
                    plan = submit(world, nation.id, plan.orders, order).plan
                else:
                    plan.add(order)
            except Refusal:
                refusals += 1
                assert (world.state.encode(), plan.world.state.encode()) == before
    assert refusals > 20


def test_the_update_is_the_same_under_any_hash_seed():
    code = "from tests.support.trektek import random_campaigns as r; print(r.digest(r.campaign(1, fog=True)))"
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        root = ROOT
        printed = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=root, text=True)
        assert printed.strip() == digest(rounds_of(1))


def change_secrets(chance, world, viewer):
    """What no foreigner sees, fog or no fog."""
    friends = {viewer, *world.state.nations[viewer].allies}
    for nation in world.nations():
        if nation.id != viewer:
            nation.treasury, nation.items, nation.quests, nation.happenings = (
                chance.randint(0, 999),
                [],
                [],
                [],
            )
    for army in world.armies():
        if army.owner != viewer:
            army.march, army.overwatch, army.flees = None, "support", not army.flees
    for settlement in world.state.settlements.values():
        if settlement.owner not in friends:
            settlement.structures, settlement.decrees, settlement.happiness = ["Walls"], ["Tithe"], 5
    for lot in world.state.lots.values():
        standing = world.standing(lot)
        for bid in lot.bids:
            if bid.nation != viewer and (lot.mode == "sealed" or bid.amount > standing.price):
                bid.amount += 50


def change_the_unseen(chance, world, viewer, sight):
    state, me = world.state, world.state.nations[viewer]
    hidden = [at for at in world.map.terrain if at not in sight]
    for army in world.armies():
        if army.at not in sight:
            army.at, army.name, army.units = chance.choice(hidden), "Ghosts", army.units[:1]
    rows = [list(row) for row in state.board.rows]
    for at in set(hidden).difference(me.memory.explored):
        column, row = column_and_row(at)
        rows[row - 1][column - 1] = chance.choice(".m~")
        state.board.resources[at], state.board.magical[at] = "", 3
    state.board.rows = tuple(map("".join, rows))
    state.board.locations = {at: quest for at, quest in state.board.locations.items() if at in sight}
    for settlement in state.settlements.values():
        if settlement.at not in sight:
            settlement.name, settlement.siege = "Renamed", 2
    # Any nearer, a settlement would move the nation's own border (TREK-10).
    homes = [each.at for each in state.settlements.values() if world.friendly(viewer, each.owner)]
    remote = [
        at for at in hidden if at not in state.settlements and all(distance(at, home) > 4 for home in homes)
    ]
    for stranger, at in zip(world.nations(), chance.sample(remote, min(3, len(remote))), strict=False):
        if viewer not in sees_with(world, stranger.id):
            order = world.morale(stranger.id)[1]  # Anarchists are told who is in disorder (TREK-94).
            state.settlements[at] = Settlement(
                at=at, name="New", owner=stranger.id, age=0, founder=stranger.id, order=order
            )


def all_that_is_shown(seed, world, viewer, pending):
    chance, view = random.Random(seed), view_of(world, viewer)
    plan = Plan(view, pending)
    shown = [view.state.encode(), view.knowledge, plan.forecast()]
    for _ in range(15):
        try:
            order = confirmed(plan, any_order(chance, plan.view, DISCREET))
            plan = submit(world, viewer, plan.orders, order).plan
        except Refusal as refusal:
            shown.append(str(refusal))
    routes = [plan.itinerary(army) for army in plan.world.armies_of(viewer)]
    steps = [(step.order, step.cost, step.actions, str(step.refusal)) for step in plan.steps]
    return shown, steps, [each and (each.route, len(each.legs)) for each in routes]


@rule("TREK-11")
def test_what_a_nation_cannot_see_never_changes_what_it_is_shown(seed):
    chance = random.Random(seed)
    for each in rounds_of(seed)[1::2]:
        for nation in each.closed.nations():
            other, sight = copy_of(each.closed), view_of(each.closed, nation.id).knowledge.sight
            change_secrets(chance, other, nation.id)
            if sight is not None:
                change_the_unseen(chance, other, nation.id, sight)
            pending = each.pending.get(nation.id, [])
            assert other.state != each.closed.state
            assert all_that_is_shown(seed, copy_of(other), nation.id, pending) == all_that_is_shown(
                seed, copy_of(each.closed), nation.id, pending
            )


@rule("TREK-11")
@pytest.mark.parametrize("seed", SEEDS[1::2])
def test_under_fog_no_event_names_a_place_that_the_nation_has_not_seen(seed):
    for each in rounds_of(seed):
        towns = {
            town.name for world in (each.closed, each.after) for town in world.state.settlements.values()
        }
        for nation in each.after.nations():
            views = [view_of(world, nation.id) for world in (each.closed, each.after)]
            known = {town.name for view in views for town in view.state.settlements.values()}
            explored = set(nation.memory.explored)
            for event in (event for event in each.events if event.seen_by(nation.id)):
                kind = event.kind if isinstance(event, News) else ""
                # An army that is seen shows its name, and what is seen razed is not remembered.
                text = re.sub(r"\w+ Garrison", "", msgspec.json.encode(event).decode())
                assert kind == "razed" or towns.intersection(re.findall(r"\w+", text)) <= known, event
                hexes = {
                    getattr(event, "at", 0),
                    *getattr(event, "path", ()),
                    *getattr(event, "fired_from", ()),
                }
                # The nation itself chose the hex that it marches to, or is halted before.
                assert kind in ("marching", "halted") or hexes - {0} <= explored, event
                assert not isinstance(event, Battle | Marched) or event.audience is not None
