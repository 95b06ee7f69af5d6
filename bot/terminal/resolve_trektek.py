"""A Trektek scenario, played for the terminal. Whoever holds the file is the GM, and is told everything."""

import secrets
from collections.abc import Iterator
from typing import Any

from bot.ai.trektek import play_turn
from bot.games.trektek.events import Accounts, AnyEvent, Battle
from bot.games.trektek.orders import Pending
from bot.games.trektek.playthrough import play, result_of
from bot.games.trektek.scenario import read_scenario
from bot.games.trektek.world import World
from bot.present.post import Card, Post
from bot.present.text import escape, plain
from bot.present.trektek.battles import battle_card
from bot.present.trektek.news import tell
from bot.present.trektek.report import gm_lines, report_cards
from bot.present.trektek.standings import standings_card
from bot.present.trektek.update import update_cards
from bot.present.trektek.wording import name_of
from data.content import stock_rulebook


class Resolution:
    def __init__(self, text: str) -> None:
        self.played = play(read_scenario(text), stock_rulebook(), secrets.token_hex(16), _computer)

    def result(self) -> dict[str, Any]:
        return result_of(self.played)

    def report(self) -> str:
        return plain(Post(cards=list(self._cards())))

    def picture(self) -> bytes:
        # Pillow is slow to load, and most runs draw nothing.
        from bot.render.map import draw_map
        from bot.render.trektek import scene_of

        played = self.played
        scene = scene_of(
            played.world,
            title=played.scenario.title,
            subtitle=f"Turn {played.world.state.turn}",
            events=played.updates[-1] if played.updates else (),
        )
        return draw_map(scene)

    def _cards(self) -> Iterator[Card]:
        scenario, world = self.played.scenario, self.played.world
        yield Card(escape(scenario.title), escape(scenario.story))
        if self.played.refused:
            lines = (
                tell(world, each).replace("🚫", f"🚫 {name_of(world, each.nation)}:", 1)
                for each in self.played.refused
            )
            yield Card("Refused", "\n".join(lines))
        for turn, events in enumerate(self.played.updates, scenario.turn):
            yield from self._update(turn, events)
        yield standings_card(world)

    def _update(self, turn: int, events: list[AnyEvent]) -> Iterator[Card]:
        world = self.played.world
        yield Card(f"===== Turn {turn} =====")
        yield from update_cards(world, events)
        yield from (battle_card(world, event) for event in events if isinstance(event, Battle))
        for nation in world.by_name(event.nation for event in events if isinstance(event, Accounts)):
            yield from report_cards(world, nation, turn, [event for event in events if event.seen_by(nation)])
        if rulings := gm_lines(world, events):
            yield Card("For the GM", "\n".join(rulings))


def _computer(world: World, nation: str) -> list[Pending]:
    return list(play_turn(world, nation).orders)
