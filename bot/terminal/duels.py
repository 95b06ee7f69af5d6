"""`python -m bot.terminal.duels`: how often each level of computer player wins. Exits 1 on a miss."""

import argparse
import sys
from collections.abc import Sequence
from typing import NamedTuple

from bot.ai.tactics.duels import RANDOM, Score, duel
from bot.games.tactics.game import GAMES, game_named
from data.content import stock_library


class Target(NamedTuple):
    player: str
    rival: str
    percent: int
    """Of the games, the least that the player must win."""


TARGETS = (Target("hard", RANDOM, 95), Target("hard", "normal", 60), Target("normal", "easy", 55))


def _row(name: str, target: Target, score: Score) -> str:
    low, high = score.interval()
    return (
        f"{name:12}{f'{target.player} v {target.rival}':15}{f'{score.wins}/{score.games}':>8}{score.draws:7}"
        f"{score.share:7.0%}{f'{low:.0%} to {high:.0%}':>14}{target.percent:7}%"
        f"{1000 * score.seconds / score.moves:9.1f}{1000 * score.longest:12.0f}"
    )


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m bot.terminal.duels", description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--rival", choices=[each.rival for each in TARGETS], help="only the duel against it")
    parser.add_argument("--games", type=int, default=60, metavar="N", help="games in each duel (60)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="the same seed plays the same (1)")
    args = parser.parse_args(arguments)
    if args.games < 2 or args.games % 2:
        parser.error("--games takes an even number of 2 or more, as each is played from both sides")
    print(
        f"{'game':12}{'duel':15}{'wins':>8}{'draws':>7}{'share':>7}{'95% interval':>14}{'needs':>8}"
        f"{'mean ms':>9}{'longest ms':>12}"
    )
    misses = []
    for name in [args.game] if args.game else GAMES:
        game, library = game_named(name), stock_library(name)
        for target in (each for each in TARGETS if args.rival in (None, each.rival)):
            score = duel(game, library, target.player, target.rival, pairs=args.games // 2, seed=args.seed)
            print(_row(name, target, score), flush=True)
            if 100 * score.wins < target.percent * score.games:
                misses.append(f"in {name}, {target.player} beat {target.rival} in under {target.percent}%.")
    for miss in misses:
        print(f"Missed: {miss}", file=sys.stderr)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
