"""`python -m bot.terminal.noba_balance`: each stock character's share of wins. Exits 1 if one is unfair."""

import argparse
import math
import sys
from collections.abc import Sequence

from bot.ai.tactics.noba_balance import FAIR, measure
from data.content import stock_library

ENDINGS = {"last": "by KO", "capture": "by a capture", "hill": "on the hill", "limit": "at the round limit"}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m bot.terminal.noba_balance", description=__doc__)
    parser.add_argument("--games", type=int, default=2400, metavar="N", help="games to play (2400)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="the same seed plays the same (1)")
    args = parser.parse_args(arguments)
    if args.games < 1:
        parser.error("--games takes a whole number of 1 or more")
    tally = measure(stock_library("noba"), args.games, args.seed)
    print(f"{'Character':12}{'games':>7}{'wins':>8}{'± (95%)':>9}")
    for name, share in tally.shares().items():
        games = tally.played[name]
        print(f"{name:12}{games:7}{share:8.1%}{1.96 * math.sqrt(share * (1 - share) / games):9.1%}")
    endings = ", ".join(f"{count} {ENDINGS.get(how, how)}" for how, count in tally.endings.most_common())
    print(f"{args.games} games of {tally.rounds / args.games:.1f} rounds on average: {endings}.")
    for name in tally.unfair():
        print(f"Out of balance: {name} is not within {FAIR[0]:.0%} to {FAIR[1]:.0%}.", file=sys.stderr)
    return 1 if tally.unfair() or tally.endings["unfinished"] else 0


if __name__ == "__main__":
    sys.exit(main())
