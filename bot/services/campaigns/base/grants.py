"""Handing a nation an outcome, good or bad, and marking an objective of its quest."""

import asyncio

from bot.games.core.hexes import Hex
from bot.games.core.input.names import find, fold, tidy
from bot.games.core.refusal import Refusal
from bot.games.trektek.gm.editing.grammar import nation_named, owned
from bot.games.trektek.gm.effect_notation import OUTCOME_EXAMPLE, parse_outcome
from bot.games.trektek.model.content import Outcome
from bot.games.trektek.model.events import StoryEvent
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.state import Nation, Quest
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.story.objectives import step_of
from bot.games.trektek.rules.story.outcomes import apply_outcome
from bot.games.trektek.rules.story.quests import complete_step
from bot.present.common.text import bold, escape, plain
from bot.present.trektek.reports.news import outcome_text, tell
from bot.present.trektek.words.wording import lines
from bot.services.campaigns.base.gm_notices import because, intervening, note_secret_shown, offered_world
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.base.store import Campaigns
from bot.services.common.caller import Caller
from bot.services.common.off_lock import repeatable
from bot.services.common.own_words import wording_off_loop

EVERYONE = "all"
FROM_THE_GM = "From the GM"
_SHORTFALL = "-# Less than was asked: caps, slots, the treasury or a setting allowed no more."


def quest_named(nation: Nation, text: str) -> Quest:
    if not nation.quests:
        raise Refusal(f"{nation.name} is on no quest.", "TREK-106")
    return find(text, ((quest.name, quest) for quest in nation.quests), f"quest of {nation.name}")


def read_outcome(book: Rulebook, text: str) -> Outcome:
    outcome = parse_outcome(book, text)
    if outcome == Outcome():
        raise Refusal(f"That gives nothing. For example: {OUTCOME_EXAMPLE}")
    return outcome


def grant(
    campaign: LockedCampaign, nation_id: str, outcome: Outcome, source: str, reason: str = "", at: Hex = 0
) -> Outcome:
    """Apply it at once, log it and tell the nation. Returns the part that really happened.

    Call it inside `gm_notices.rechecking`, so that the nation also hears of any orders that it breaks.
    """
    with campaign.between_updates(told=True) as turn:
        nation = _in_play(turn.world, nation_id)
        home = turn.world.own_settlement(nation, at, "TREK-79") if at else None
        real = apply_outcome(turn, nation, outcome, source, home, first_turn=campaign.turn)
        tale = StoryEvent(
            audience=(nation_id,), kind="grant", title=source, nation=nation_id, at=at, outcome=real
        )
        turn.events.insert(0, tale)
    if real != outcome:
        note_secret_shown(campaign, f"what {nation.name} has, to make it a grant", nation_id)
    where = f" at {home.name}" if home else ""
    gain = plain(outcome_text(campaign.world, real)) or "Nothing."
    campaign.log(f"Granted {nation.name}{where} ({source}): {gain}", reason, [nation_id])
    told = [tell(campaign.world, event) for event in turn.events if event.seen_by(nation_id)]
    campaign.whisper(nation_id, lines(*told, f"📍 {escape(home.name)}" if home else "") + because(reason))
    return real


def mark_objective(campaign: LockedCampaign, nation_id: str, quest_name: str, reason: str = "") -> StoryEvent:
    """Complete the quest's present step (TREK-106). Its roleplay is for the caller to open."""
    with campaign.between_updates(told=True) as turn:
        nation = _in_play(turn.world, nation_id)
        quest = quest_named(nation, quest_name)
        title = step_of(turn.world, quest).title
        complete_step(turn, nation, quest)
    campaign.log(f"Marked an objective of {nation.name}: {quest.name}, {title}", reason, [nation_id])
    told = [tell(campaign.world, event) for event in turn.events if event.seen_by(nation_id)]
    campaign.whisper(nation_id, lines(*told) + because(reason))
    return next(event for event in turn.events if isinstance(event, StoryEvent) and event.kind == "objective")


@repeatable
async def give(
    campaigns: Campaigns,
    caller: Caller,
    nation: str,
    outcome: str,
    at: str = "",
    title: str = "",
    reason: str = "",
) -> str:
    async with intervening(campaigns, caller) as campaign:
        world, wanted = campaign.world, read_outcome(campaign.book, outcome)
        nations, home = receivers(world, offered_world(campaign), nation, at)
        results, source = [], tidy(title) or FROM_THE_GM
        campaign.edit()
        await wording_off_loop()  # Or the first whisper would look through the world's names on the loop.
        for each in nations:
            results.append((each, grant(campaign, each.id, wanted, source, reason, home)))
            await asyncio.sleep(0)  # Sixty grants at a stretch would hold up every other command.
        return lines(
            *(f"🎁 {bold(each.name)}: {outcome_text(world, real) or 'Nothing.'}" for each, real in results),
            _SHORTFALL if any(real != wanted for _, real in results) else "",
        )


def receivers(world: World, known: World, nation: str, at: str) -> tuple[list[Nation], Hex]:
    """Whom a grant is for, and its settlement or else 0. `known` is the world as the GM may see it."""
    everyone = fold(nation) == EVERYONE and all(fold(each.name) != EVERYONE for each in world.nations())
    if everyone and at:
        raise Refusal("A grant to all goes to each capital. Leave out the settlement.")
    nations = world.nations() if everyone else [nation_named(world, nation)]
    if not nations:
        raise Refusal("There is no nation yet.")
    own = known.settlements_of(nations[0].id)
    return nations, owned(known, at, own, f"settlement of {nations[0].name}").at if at else 0


def _in_play(world: World, nation_id: str) -> Nation:
    nation = world.state.nations.get(nation_id)
    if nation is None or nation.out or nation.kind == "wild":
        raise Refusal("That nation is out of the game.", "TREK-78")
    return nation
