"""`warpost demo`: the real bot on a simulated Discord, in a browser or as a script."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from bot.games.core.refusal import Refusal
from bot.hosting.memory import quieten_collector

DEFAULT_OUT = Path("warpost-demo")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-browser", action="store_true", help="print the address, and open nothing")
    parser.add_argument("--script", action="store_true", help="play three turns here in the terminal")
    parser.add_argument("--out", metavar="DIR", type=Path, help=f"where --script saves maps ({DEFAULT_OUT})")


def main(args: argparse.Namespace) -> int:
    if args.out and not args.script:
        raise Refusal("--out is where --script saves its maps. Add --script, or leave --out out.")
    if not find_spec("simcord"):
        raise Refusal(
            "The demo needs the demo extra. In a checkout, run scripts/start or pip install '.[demo]'.\n"
            "From a wheel, put the extra after the file's name: pip install 'warpost-….whl[demo]'."
        )
    # These import simcord, so they wait until it is known to be there.
    from bot.cli.demo.browser import serve
    from bot.cli.demo.script import play

    quieten_collector()
    logging.basicConfig(level=logging.ERROR)
    try:
        if args.script:
            asyncio.run(_until_terminated(lambda: play(args.out or DEFAULT_OUT)))
        else:
            # Being stopped is how the browser demo ends.
            with suppress(asyncio.CancelledError, KeyboardInterrupt):
                asyncio.run(_until_terminated(lambda: serve(open_browser=not args.no_browser)))
    except asyncio.CancelledError:
        return 128 + signal.SIGTERM
    return 0


async def _until_terminated(work: Callable[[], Awaitable[None]]) -> None:
    if sys.platform != "win32" and (task := asyncio.current_task()):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    await work()
