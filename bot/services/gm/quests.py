"""Quests that the GM gives, places, marks and drops (TREK-106, TREK-108)."""

from collections.abc import Mapping
from typing import TypeAlias

from bot.games.core.hexes import hex_name
from bot.games.core.refusal import Refusal
from bot.games.trektek.editing.words import nation_named, one_of, place_named
from bot.games.trektek.improvising import quest_card, with_entry
from bot.games.trektek.outcomes import start_quest
from bot.present.text import escape
from bot.present.trektek.news import tell
from bot.present.trektek.wording import bold
from bot.services.caller import Caller
from bot.services.campaigns.sitting import Sitting
from bot.services.campaigns.store import Campaigns
from bot.services.gm.edits import reshaping
from bot.services.gm.grants import mark_objective, quest_named
from bot.services.gm.telling import because, intervening, relay

Wanted: TypeAlias = str | Mapping[str, str]
"""A quest's name in the table, or the fields of the form for a new one."""
_SEES = "a nation's quests"


async def _entry(sitting: Sitting, quest: Wanted, *, placed: bool) -> str:
    if isinstance(quest, str):
        return one_of(quest, sitting.book.offered("quests"), "quest")
    card = quest_card(sitting.book, quest, placed=placed)
    book, name = with_entry(sitting.book, "quests", quest["name"], card)
    await sitting.set_rulebook(book)
    return name


async def give(campaigns: Campaigns, caller: Caller, nation: str, quest: Wanted, reason: str = "") -> str:
    async with intervening(campaigns, caller, _SEES) as sitting:
        name = await _entry(sitting, quest, placed=False)
        with sitting.between_updates() as turn:
            taker = nation_named(turn.world, nation)
            if not start_quest(turn, taker, name):
                raise Refusal(f"{taker.name} has had the quest {name} already.", "TREK-108")
        sitting.log(f"Gave {taker.name} the quest {name}", reason, [taker.id])
        first = f"First objective: {bold(sitting.book.quests[name].steps[0].title)}"
        relay(sitting, turn.events, {taker.id: first}, reason)
        return f"🗺️ {bold(taker.name)} has the quest {bold(name)}. {first}"


async def place(campaigns: Campaigns, caller: Caller, at: str, quest: Wanted, reason: str = "") -> str:
    async with intervening(campaigns, caller, "the unique locations") as sitting:
        name = await _entry(sitting, quest, placed=True)
        with reshaping(sitting, reason) as (turn, _):
            site, locations = place_named(turn.world, at), turn.state.board.locations
            if site in locations:
                raise Refusal(
                    f"{hex_name(site)} holds {locations[site]} already. "
                    f"To clear it: /gm edit hex {hex_name(site)} location none"
                )
            locations[site] = name
        return f"🗺️ {bold(name)} waits at {hex_name(site)} for the first army to explore it."


async def mark(campaigns: Campaigns, caller: Caller, nation: str, quest: str, reason: str = "") -> str:
    async with intervening(campaigns, caller, _SEES) as sitting:
        sitting.require_started()
        tale = mark_objective(sitting, nation_named(sitting.world, nation).id, quest, reason)
        return tell(sitting.world, tale)


async def drop(campaigns: Campaigns, caller: Caller, nation: str, quest: str, reason: str = "") -> str:
    """The nation keeps the rewards that it has earned, and may be given the quest again."""
    async with intervening(campaigns, caller, _SEES) as sitting:
        holder = nation_named(sitting.edit(), nation)
        holder.quests.remove(dropped := quest_named(holder, quest))
        sitting.log(f"Took the quest {dropped.name} from {holder.name}", reason, [holder.id])
        sitting.whisper(holder.id, f"🗺️ The GM has closed your quest {bold(dropped.name)}.{because(reason)}")
        return f"{escape(holder.name)} is no longer on {bold(dropped.name)}."
