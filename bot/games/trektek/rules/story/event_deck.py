"""Which events may be drawn: those that suit the nation, are new to it and have rested (TREK-139)."""

from bot.games.core.effects import has
from bot.games.trektek.model.content import EventCard
from bot.games.trektek.model.state import Nation, Settlement
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.story.objectives import meets


def local_deck(world: World, nation: Nation, settlement: Settlement) -> list[str]:
    """Each name as many times as its weight. A nation that has had them all begins on them again."""
    names = [
        name
        for name, card in _in_season(world).items()
        if not (card.world or card.crisis) and _can_befall(world, name, nation, settlement)
    ]
    if not world.book.flag("events.repeat"):
        names = _rested(world, _longest_ago(world, names, nation.had_events))
    return _weighted(world, names)


def world_deck(world: World) -> list[str]:
    """A world event's conditions need only hold of one nation."""
    names = [
        name
        for name, card in _in_season(world).items()
        if card.world and any(meets(world, nation, card.requires) for nation in world.nations())
    ]
    if not world.book.flag("events.repeat"):
        names = _longest_ago(world, names, _last_seen(world))
    return _weighted(world, names)


def crisis_deck(world: World, nations: list[Nation]) -> list[str]:
    """Those that could befall the first nation's capital, and are under way nowhere."""
    running = {each.event for nation in world.nations() for each in nation.happenings}
    names = [
        name
        for name, card in _in_season(world).items()
        if card.crisis
        and name not in running
        and _can_befall(world, name, nations[0], world.state.settlements[nations[0].capital])
    ]
    if not world.book.flag("events.repeat"):
        had = {name for nation in nations for name in nation.had_events}
        names = _rested(world, [name for name in names if name not in had or world.book.events[name].recurs])
    return _weighted(world, names)


def suits(world: World, card: EventCard, settlement: Settlement) -> bool:
    if not card.when:
        return True
    tags = world.settlement_tags(settlement)
    return all(has(tags, condition) for condition in card.when)


def _in_season(world: World) -> dict[str, EventCard]:
    cards = ((name, world.book.events[name]) for name in world.book.offered("events"))
    return {name: card for name, card in cards if card.weight and card.from_turn <= world.state.turn}


def _can_befall(world: World, name: str, nation: Nation, settlement: Settlement) -> bool:
    card = world.book.events[name]
    return (
        name not in [happening.event for happening in nation.happenings]
        and suits(world, card, settlement)
        and meets(world, nation, card.requires)
    )


def _last_seen(world: World) -> dict[str, int]:
    seen: dict[str, int] = {}
    for nation in world.state.nations.values():
        for name, turn in nation.had_events.items():
            if turn >= seen.get(name, 0):
                seen[name] = turn
    return seen


def _rested(world: World, names: list[str]) -> list[str]:
    lately = world.state.turn - world.book.number("events.rest_turns")
    return _longest_ago(world, names, {name: at for name, at in _last_seen(world).items() if at >= lately})


def _longest_ago(world: World, names: list[str], seen: dict[str, int]) -> list[str]:
    """Those that are unseen or meant to recur, or failing any, those seen longest ago."""
    if unseen := [name for name in names if name not in seen or world.book.events[name].recurs]:
        return unseen
    earliest = min((seen[name] for name in names), default=0)
    return [name for name in names if seen[name] == earliest]


def _weighted(world: World, names: list[str]) -> list[str]:
    return [name for name in names for _ in range(world.book.events[name].weight)]
