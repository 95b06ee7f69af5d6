"""Faults that players of other bots have met, looked for along real matches of each tactical game."""

from fractions import Fraction
from functools import cache
from itertools import islice, pairwise, product

import pytest

from bot.ai.tactics.selfplay import deal, plies
from bot.games.core.dice import SeededDice
from bot.games.core.refusal import Refusal
from bot.games.tactics.game import GAMES, game_named
from data.content import stock_library
from tests.support.conformance import no_die

every_game = pytest.mark.parametrize("name", GAMES)
LAST_ROUND = {"nsa": "battle.round_limit", "noba": "match.round_limit", "battleball": "win.rounds"}


def lowest(sides):
    return 1


@cache
def played(name):
    """The first moves of a match between computers."""
    game, dice = game_named(name), SeededDice("known faults")
    return list(islice(plies(game, deal(game, stock_library(name), dice), dice), 150))


def turns(name):
    """Each position in which a side has its turn, with that side and the move that it made."""
    game = game_named(name)
    for before, ply in pairwise(played(name)):
        if game.pending(before.state)[0].kind == "turn":
            yield before.state, ply.side, ply.move


@every_game
def test_a_battle_in_which_no_one_fights_ends_at_its_last_round(name):
    game, dice = game_named(name), SeededDice("idle")
    setup = deal(game, stock_library(name), dice, changes={LAST_ROUND[name]: 5})
    state, _ = game.setup(setup, lambda sides: dice.roll(sides, "setup"))
    for _ in range(200):
        if waiting := game.pending(state):
            state, _ = game.apply(state, waiting[0].side, waiting[0].default, lowest)
    assert game.outcome(state)
    assert game.board(state).round == 5


def leftovers(name, state):
    if name == "nsa":
        return [piece.id for piece in state.pieces.values() if piece.moved or piece.acted]
    if name == "noba":
        marked = [each.id for each in state.living() if each.done or each.shield or each.safe]
        return [
            *marked,
            *filter(None, (state.moved, state.acted, state.disengaged, state.stack, state.asking)),
        ]
    marked = [figure.id for figure in state.playing(state.to_act) if figure.acted or figure.carried]
    return [*marked, *filter(None, (state.actions_used, state.handed_off, state.official_walked))]


@every_game
def test_no_flag_is_left_over_from_the_last_turn(name):
    """In N.O.B.A. the characters take turns, and it is a round that clears them."""
    stage = (lambda state: state.round) if name == "noba" else (lambda state: (state.round, state.to_act))
    states = [state for state, _, _ in turns(name)]
    changes = [(old, new) for old, new in pairwise(states) if stage(old) != stage(new)]
    assert sum(bool(leftovers(name, old)) for old, _ in changes) >= 3
    assert [leftovers(name, new) for _, new in changes] == [[]] * len(changes)


@every_game
def test_a_move_that_is_sound_but_for_one_thing_is_refused_for_that_thing(name):
    game = game_named(name)

    def reason(state, side, move):
        with pytest.raises(Refusal) as refusal:
            game.apply(state, side, move, no_die)
        return refusal.value.reason

    moves = [(state, side, move) for state, side, move in turns(name) if game.piece_of(state, move)]
    assert len(moves) >= 20
    for state, side, move in moves:
        board = game.board(state)
        other = next(each for each in board.sides if each != side)
        theirs = next(piece.id for piece in board.pieces if piece.side == other and piece.at)
        order = move.partition(" ")[2]
        assert other in reason(state, side, f"{theirs} {order}")
        assert "Z99" in reason(state, side, f"Z99 {order}").upper()
        assert f"{side}'s turn" in reason(state, other, game.end_turn)
        assert "over" in reason(game.apply(state, other, game.resign, lowest)[0], side, move)


def attacks_offered(game, view, side, path=()):
    for option in game.legal(view, side, path).options:
        if not option.move and len(path) < 2 and "move" not in option.key:
            yield from attacks_offered(game, view, side, (*path, option.key))
        elif option.move.split()[1:2] == ["attack"] and option.chance is not None:
            yield option


def fought(game, state, side, move, faces):
    """The attack's events, with no one answering it. Dice past `faces` show 1."""
    left = iter(faces)
    state, events = game.apply(state, side, move, lambda sides: next(left, 1))
    while (waiting := game.pending(state)) and waiting[0].kind == "react":
        state, more = game.apply(state, waiting[0].side, waiting[0].default, lambda sides: next(left, 1))
        events = [*events, *more]
    return events


def deciding_dice(name, events):
    if name == "noba":
        rolls = next(event.rolls for event in events if event.kind.startswith("attack_"))
        return [roll.sides for roll in rolls for _ in roll.faces]
    return [20, 20] if name == "nsa" else [6, 6, 6]


def lands(events):
    kinds = {event.kind for event in events}
    return bool(kinds & {"wounded", "attack_hit", "attack_tied", "tackled", "shot"}) and "dodged" not in kinds


@every_game
def test_the_odds_on_a_button_are_those_of_every_throw_of_the_real_fight(name):
    game, checked = game_named(name), set()
    for state, side, made in turns(name):
        offered = attacks_offered(game, game.view(state, side), side) if " attack " in made else ()
        for option in offered:
            dice = deciding_dice(name, fought(game, state, side, option.move, ()))
            if option.chance in checked or len(checked) == 4 or len(dice) > 3:
                continue
            throws = list(product(*(range(1, sides + 1) for sides in dice)))
            hits = sum(lands(fought(game, state, side, option.move, faces)) for faces in throws)
            assert option.chance == pytest.approx(Fraction(hits, len(throws))), option.move
            checked.add(option.chance)
    assert len(checked) >= 3
