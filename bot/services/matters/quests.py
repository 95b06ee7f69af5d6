"""Claims of objectives, and the roleplays that follow them (TREK-106, TREK-107)."""

from collections.abc import Sequence

from bot.games.core.dice import SeededDice
from bot.games.core.dice_notation import parse_dice, roll_terms
from bot.games.core.names import find
from bot.games.core.refusal import Refusal
from bot.games.trektek.events import AnyEvent, Tale
from bot.games.trektek.objectives import step_of
from bot.present.matters.cards import quoted
from bot.present.matters.kinds import Claim, Roleplay
from bot.present.post import Post
from bot.present.rolls import roll_post
from bot.present.text import escape
from bot.present.trektek.effects import describe_objective
from bot.present.trektek.news import outcome_text
from bot.present.trektek.wording import lines
from bot.services.caller import Caller
from bot.services.campaigns.sitting import Sitting, new_seed
from bot.services.campaigns.store import Campaigns
from bot.services.gm import grants
from bot.services.gm.telling import rechecking
from bot.services.matters.case import Ticket, gm, log, remark, require_nation, working
from bot.services.matters.docket import cases, file
from data.store import snapshots


async def claim(campaigns: Campaigns, caller: Caller, which: str | int, words: str = "") -> Post:
    """`which` is the quest's name, or its place in the rulebook."""
    async with campaigns.write(caller) as sitting:
        sitting.require_started()
        nation = sitting.nation()
        held = [(quest.name, quest) for quest in nation.quests]
        if isinstance(which, int):
            held = [pair for pair in held if list(sitting.book.quests).index(pair[0]) == which]
        if not held or nation.out:
            raise Refusal("You have no such quest under way. /quest list shows yours.", "TREK-106")
        quest = held[0][1] if isinstance(which, int) else find(which, held, "quest")
        step = step_of(sitting.world, quest)
        if step.objective.measure != "gm":
            raise Refusal(
                f"{quest.name} needs no claim. The update sees for itself when you meet its objective: "
                f"{describe_objective(step.objective)}.",
                "TREK-106",
            )
        for case in await cases(sitting, Claim, nation.id):
            if (case.of(Claim).quest, case.of(Claim).step) == (quest.name, quest.step):
                return await case.shown("You have claimed this already.")
        details = Claim(quest.name, quest.step, step.text, words.strip())
        case = await file(sitting, nation.id, f"{quest.name}: {step.title}", details)
        return await case.shown("Your claim is with the GM.")


async def grant_claim(campaigns: Campaigns, ticket: Ticket) -> Post:
    """The claim becomes its roleplay, in the same thread."""
    async with working(campaigns, ticket, gm) as case:
        sitting, claimed, nation = case.campaign, case.of(Claim), require_nation(case)
        quests = sitting.world.state.nations[nation].quests
        if not any((quest.name, quest.step) == (claimed.quest, claimed.step) for quest in quests):
            raise Refusal("That objective is no longer the nation's present one, so refuse this claim.")
        async with rechecking(sitting):
            tale = grants.mark_objective(sitting, nation, claimed.quest)
        case.details, case.row.snapshot_id = _roleplay(sitting, tale), sitting.head
        case.row.step += 1
        granted = "🏅 **The claim is granted.**"
        await remark(case, granted, post=Post(lines(granted, quoted(tale.scene))))
        return await case.shown()


async def open_roleplays(sitting: Sitting, events: Sequence[AnyEvent]) -> None:
    """Runs as an update is published, so that no roleplay can delay one."""
    for tale in _objectives(events) if sitting.world.state.winners is None else ():
        if sitting.seat_of(tale.nation) is None:
            continue
        # A claim that was granted during the turn is among the update's events, and has had its roleplay.
        resolved = (await snapshots.snapshot(sitting.session, sitting.head)).parent_id
        settled = await cases(sitting, Roleplay, tale.nation, settled=True)
        had = [
            *await cases(sitting, Roleplay, tale.nation),
            *(c for c in settled if c.row.snapshot_id == resolved),
        ]
        if all(case.row.title != tale.title for case in had):
            await file(sitting, tale.nation, tale.title, _roleplay(sitting, tale))


def _objectives(events: Sequence[AnyEvent]) -> list[Tale]:
    return [event for event in events if isinstance(event, Tale) and event.kind == "objective"]


def _roleplay(sitting: Sitting, tale: Tale) -> Roleplay:
    return Roleplay(tale.scene, outcome_text(sitting.world, tale.outcome))


async def roll(campaigns: Campaigns, ticket: Ticket, dice: str, reason: str = "") -> Post:
    async with working(campaigns, ticket, gm) as case:
        case.of(Roleplay)
        rolls = roll_terms(parse_dice(dice), SeededDice(new_seed()), "roleplay")
        case.row.step += 1
        log(case, f"Rolled {dice} in {case.row.title}: {sum(each.value for each in rolls)}", reason)
        await remark(case, roll_post(case.campaign.user_id, rolls, reason).text)
        return await case.shown()


async def grant_outcome(campaigns: Campaigns, ticket: Ticket, text: str, reason: str = "") -> Post:
    async with working(campaigns, ticket, gm) as case:
        case.of(Roleplay)
        sitting, nation = case.campaign, require_nation(case)
        async with rechecking(sitting):
            real = grants.grant(
                sitting, nation, grants.read_outcome(sitting.book, text), case.row.title, reason
            )
        case.row.step += 1
        came = outcome_text(sitting.world, real) or f"{escape(text)}, which came to nothing"
        await remark(case, lines(f"✨ {came}", quoted(reason)))
        return await case.shown()
