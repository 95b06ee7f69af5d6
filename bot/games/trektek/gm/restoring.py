"""An earlier state made ready to be played again, with the players who have joined since."""

from collections.abc import Collection, Iterator
from contextlib import suppress

import msgspec

from bot.games.core.hexes import Hex
from bot.games.core.input.names import spare_name
from bot.games.core.refusal import Refusal
from bot.games.trektek.gm.editing.hexes import check_clearing
from bot.games.trektek.model.sight import look_around
from bot.games.trektek.model.state import Nation, Vote
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base.designs import designs_of
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.realm.items import characters_of
from bot.games.trektek.rules.realm.settlements import settle
from bot.games.trektek.rules.story.quests import deal_quest_line
from bot.games.trektek.rules.story.voting import closes_after
from bot.games.trektek.setup.founding import add_nation, endow, free_starts
from bot.games.trektek.setup.late_sites import add_home_resources
from bot.games.trektek.setup.start_sites import choose_starts


def carry_over(turn: TurnInProgress, present: World, seated: Collection[str]) -> list[Nation]:
    """Change the earlier world in `turn` so that every seat has its nation. Returns those founded again.

    A nation keeps its ID and banner, so its seat, flag, log entries and approved content stay its own.
    """
    state, later = turn.state, present.state
    everyone = [*state.nations.values(), *later.nations.values()]
    unused = max(state.first_banner, later.first_banner, *(nation.banner + 1 for nation in everyone), 0)
    for nation in state.nations.values():
        if nation.id in later.nations:
            nation.temperament = later.nations[nation.id].temperament
            nation.gm_negotiates = later.nations[nation.id].gm_negotiates
            nation.away = later.nations[nation.id].away
            nation.lore = dict(later.nations[nation.id].lore)
    joiners = [later.nations[id_] for id_ in seated if id_ not in state.nations]
    founded = [_found_again(turn, present, each) for each in sorted(joiners, key=lambda each: each.banner)]
    state.first_banner = unused
    state.vote = later.vote and _still_open(later.vote, turn.world)
    turn.changed()
    look_around(turn.world)
    return founded


def _still_open(vote: Vote, world: World) -> Vote:
    """A vote is among today's players. It begins afresh only if an undo would take it past its last turn."""
    state = world.state
    ballots = {nation: to_end for nation, to_end in vote.ballots.items() if nation in state.nations}
    return Vote(
        began=vote.began if state.turn <= closes_after(world.book, vote) else state.turn, ballots=ballots
    )


def _found_again(turn: TurnInProgress, present: World, later: Nation) -> Nation:
    world = turn.world
    at = _site(world, present, later)
    if at not in turn.state.board.starts:
        add_home_resources(world, at)
    turn.state.first_banner = later.banner
    name = spare_name(later.name, (other.name for other in turn.state.nations.values()))
    nation = add_nation(world, name, later.government, later.doctrines)
    nation.kind, nation.temperament, nation.card = later.kind, later.temperament, later.card
    nation.away = later.away
    nation.colour, nation.lore, nation.serial = later.colour, dict(later.lore), later.serial
    for design in designs_of(present, later.id):
        turn.state.designs[design.id] = msgspec.structs.replace(design)
    settle(world, nation, present.place(later.capital) if later.capital else later.name, at)
    leaders = (unit.name for _, unit in characters_of(present, later.id) if unit.leader)
    endow(turn, nation, next(leaders, ""))
    nation.catch_up = later.catch_up
    nation.treasury += later.catch_up
    deal_quest_line(turn, nation)
    return nation


def _site(world: World, present: World, nation: Nation) -> Hex:
    def candidates() -> Iterator[Hex]:
        founded = [each for each in present.state.settlements.values() if each.founder == nation.id]
        yield from (each.at for each in sorted(founded, key=lambda each: each.age)[:1])
        yield from free_starts(world)
        yield from choose_starts(world, 8)

    for at in candidates():
        with suppress(Refusal):
            check_clearing(world, at)
            return at
    raise Refusal(f"That turn's map has no room for {nation.name}, which joined later. Choose a later turn.")
