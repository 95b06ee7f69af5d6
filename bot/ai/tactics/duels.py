"""One computer player against another, in pairs of games that differ only in who has which side."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.ai.tactics import random_move
from bot.ai.tactics.levels import LEVELS
from bot.ai.tactics.selfplay import MOST_MOVES, deal
from bot.games.core.dice import SeededDice
from bot.games.tactics.game import AnyGame
from bot.games.tactics.library import Library

RANDOM = "random"
Z_95 = 1.96


@dataclass
class Score:
    """The first player's. Times are CPU seconds spent on choosing its moves."""

    games: int = 0
    wins: int = 0
    draws: int = 0
    """With any game that did not finish."""
    moves: int = 0
    seconds: float = 0
    longest: float = 0

    @property
    def share(self) -> float:
        return self.wins / self.games

    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%, which unlike the usual one has a width after a clean sweep."""
        games, square = self.games, Z_95**2
        middle = (self.wins + square / 2) / (games + square)
        half = Z_95 * math.sqrt(self.wins * (1 - self.share) + square / 4) / (games + square)
        return max(0, middle - half), min(1, middle + half)


def duel(game: AnyGame, library: Library, player: str, rival: str, *, pairs: int, seed: int) -> Score:
    """Each is a level or `RANDOM`. The modes take turns, and the map and forces are drawn."""
    score, modes = Score(), list(game.modes)
    for number in range(2 * pairs):
        pair, seat = divmod(number, 2)
        dice = SeededDice(f"duel/{seed}/{pair}")
        setup = deal(game, library, dice, modes[pair % len(modes)])
        own, die = setup.sides[seat].name, partial(dice.roll, stream="match")
        players = {side.name: _player(player if side.name == own else rival, dice) for side in setup.sides}
        state, _ = game.setup(setup, die)
        for _ply in range(MOST_MOVES):
            if not (waiting := game.pending(state)):
                break
            side, started = waiting[0].side, time.process_time()
            move = players[side](game, game.view(state, side), side)
            if side == own:
                took = time.process_time() - started
                score.moves += 1
                score.seconds += took
                score.longest = max(score.longest, took)
            state, _ = game.apply(state, side, move, die)
        outcome = game.outcome(state)
        winner = outcome.winner if outcome else None
        score.games += 1
        score.wins += winner == own
        score.draws += winner is None
    return score


def _player(name: str, dice: SeededDice) -> Callable[[AnyGame, Any, str], str]:
    return partial(random_move, dice=dice) if name == RANDOM else LEVELS[name].move
