"""One turn's chapter, from the events that its reader may know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup
from msgspec.structs import replace

from bot.games.core.names import listed
from bot.games.trektek.events import AnyEvent, Battle, Marched, News, Sold, Tale
from bot.games.trektek.world import World
from bot.present.chronicle import prose
from bot.present.trektek.battles import verdict
from bot.present.trektek.news import headlines, tell
from bot.present.trektek.report import concerns, report_cards
from bot.present.trektek.wording import plain_name, tally

_TITLES = {
    "victory": "The triumph of {nation}",
    "out": "The end of {nation}",
    "razed": "The burning of {place}",
    "captured": "The fall of {place}",
    "holy_war": "A Holy War on {other}",
    "war": "{nation} makes war on {other}",
    "peace": "Peace between {nation} and {other}",
    "alliance": "The alliance of {nation} and {other}",
    "leader_slain": "The death of {thing}",
    "battle": "The battle of {place}",
    "world": "{thing}",
    "revolt": "Revolt in {place}",
    "besieged": "The siege of {place}",
    "founded": "The founding of {place}",
    "contact": "{nation} meets {other}",
    "event": "{thing}",
    "upgraded": "The rise of {place}",
}
"""A chapter is named for the first of these that happened in it."""


@dataclass(frozen=True)
class Story:
    nation: str
    """The name of its author's nation. Empty for the GM's."""
    text: str
    pictures: Sequence[int] = ()


@dataclass(frozen=True)
class Host:
    """One nation's part in a battle."""

    nation: str
    name: str
    units: str
    fielded: int
    lost: int
    won: bool


@dataclass(frozen=True)
class Fight:
    verdict: Markup
    hosts: Sequence[Host]

    @property
    def lost(self) -> int:
        return sum(host.lost for host in self.hosts)


@dataclass(frozen=True)
class Report:
    nation: str
    sections: Sequence[tuple[Markup, Sequence[Markup]]]


@dataclass(frozen=True)
class Chapter:
    turn: int
    date: str
    title: str
    stories: Sequence[Story]
    news: Sequence[Markup]
    fights: Sequence[Fight]
    """The bloodiest first."""
    tales: Sequence[Sequence[Markup]]
    reports: Sequence[Report]


def chapter_of(
    world: World, events: Sequence[AnyEvent], stories: Sequence[Story], date: str, reporting: Sequence[str]
) -> Chapter:
    """`world` is the one after the update, and `reporting` the nations whose own reports may be read."""
    turn = world.state.turn - 1
    # What was told between updates is left out of the next one, and belongs in its chapter all the same.
    events = [replace(event, told=False) if isinstance(event, Tale) else event for event in events]
    news = headlines(world, (event for event in events if not isinstance(event, Battle | Marched)))
    news += [tell(world, event) for event in events if isinstance(event, Sold) and event.winner]
    fights = (_fight(world, event) for event in events if isinstance(event, Battle))
    tales = [
        event
        for event in events
        if isinstance(event, Tale) and event.text and event.kind in ("world", "event", "worse", "answer")
    ]
    return Chapter(
        turn=turn,
        date=date,
        title=_title(world, events),
        stories=stories,
        news=[prose.line(each) for each in news],
        fights=sorted(fights, key=lambda fight: -fight.lost),
        tales=[prose.lines(tell(world, each)) for each in sorted(tales, key=lambda it: it.kind != "world")],
        reports=[_report(world, nation, turn, events) for nation in reporting],
    )


def _title(world: World, events: Sequence[AnyEvent]) -> str:
    found = dict(reversed(list(_occasions(world, events))))
    kind = next((kind for kind in _TITLES if kind in found), "")
    if kind == "victory":
        winners = (each.nation for each in events if isinstance(each, News) and each.kind == kind)
        found[kind] = {"nation": listed(plain_name(world, nation) for nation in winners)}
    return _TITLES[kind].format_map(found[kind]) if kind else "A quiet turn"


def _occasions(world: World, events: Sequence[AnyEvent]) -> Iterator[tuple[str, dict[str, str]]]:
    battles = [
        event for event in events if isinstance(event, Battle) and any(f.slain for f in event.fighters)
    ]
    if battles:
        yield "battle", {"place": max(battles, key=lambda it: sum(f.slain for f in it.fighters)).place}
    for event in events:
        if isinstance(event, Tale):
            yield event.kind, {"thing": event.title}
        elif isinstance(event, News):
            names = {"nation": plain_name(world, event.nation), "other": plain_name(world, event.other)}
            yield event.kind, names | {"place": event.place, "thing": event.thing}


def _fight(world: World, battle: Battle) -> Fight:
    hosts = []
    for nation in dict.fromkeys(fighter.nation for fighter in battle.fighters):
        ranks = [fighter for fighter in battle.fighters if fighter.nation == nation]
        names = [fighter.name for fighter in ranks]
        lost, won = sum(fighter.slain for fighter in ranks), nation in battle.winners
        hosts.append(Host(nation, plain_name(world, nation), tally(names, names), len(ranks), lost, won))
    return Fight(prose.line(verdict(world, battle)), sorted(hosts, key=lambda host: not host.won))


def _report(world: World, nation: str, turn: int, events: Sequence[AnyEvent]) -> Report:
    """The nation's own business. What it only witnessed is in the chapter already."""
    sections = []
    for card in report_cards(world, nation, turn, [event for event in events if concerns(event, nation)]):
        parts = [(card.title, card.body), *((field.name, field.value) for field in card.fields)]
        sections += [(prose.line(title), prose.lines(body)) for title, body in parts if body]
    return Report(plain_name(world, nation), sections)
