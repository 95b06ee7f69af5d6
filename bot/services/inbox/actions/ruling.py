"""The GM's ruling on a custom action, and the ways in which one ends unrolled (TREK-119)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace
from sqlmodel import col, select

from bot.games.core.refusal import Refusal
from bot.games.trektek.gm import action_suggestions as suggestions
from bot.games.trektek.gm.editing.grammar import nation_named
from bot.games.trektek.gm.effect_notation import parse_outcome
from bot.games.trektek.model.orders import Custom
from bot.games.trektek.model.state import ActionRuling
from bot.games.trektek.rules.story.custom_actions import CERTAIN, action_of
from bot.present.common.post import Form, Post
from bot.present.common.text import bold, escape, user_mention
from bot.present.inbox.actions import Part, Suggested, question_post, ruling_form, scope_form
from bot.present.inbox.controls import open_button
from bot.present.inbox.embeds import heading
from bot.present.inbox.kinds import RULED, Action
from bot.present.trektek.words.custom_actions import ruling_lines
from bot.present.trektek.words.wording import lines
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.gm_notices import is_rival
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.base.store import Campaigns
from bot.services.inbox.actions.following import REFUSED, WITHDRAWN, end_begun, live_actions
from bot.services.inbox.listing import load_matters, settle, speaker
from bot.services.inbox.loaded_matter import (
    LoadedMatter,
    MatterControl,
    changing_matter,
    gm,
    load_matter,
    load_settled,
    log,
    owner,
    post_embed,
    remark,
)
from data.store import snapshots
from data.store.tables.matters import MatterRow

MOST_PRECEDENTS = 3
_MATTERS_SEARCHED = 60
_GONE = "That action is no longer under way, so nothing was done."


async def choose(campaigns: Campaigns, control: MatterControl, needs: int, picks: Sequence[str]) -> Post:
    """The next question, or the ruling itself once `picks` answer them all."""
    async with campaigns.read(control.caller) as campaign:
        loaded = await _to_rule(campaign, control)
        ruling, left = await _picked(loaded, needs, picks)
        if left:
            offers = await _offers(loaded, needs, left[0])
            return question_post(await loaded.matter(), loaded.of(Action), ruling, picks, left[0], offers)
    async with changing_matter(campaigns, control, gm) as locked:
        return await _rule(locked, ruling)


async def written_form(
    campaigns: Campaigns, control: MatterControl, needs: int, picks: Sequence[str]
) -> Form:
    """It begins with what has been picked so far. With no chance chosen, that is an even one."""
    async with campaigns.read(control.caller) as campaign:
        loaded = await _to_rule(campaign, control)
        ruling, _ = await _picked(loaded, needs or campaign.book.number("custom.even_on"), picks)
        return ruling_form(await loaded.matter(), loaded.of(Action), ruling)


async def rule_in_writing(
    campaigns: Campaigns, control: MatterControl, needs: int, outcomes: Mapping[Part, str], told: str
) -> Post:
    async with changing_matter(campaigns, control, gm) as loaded:
        details, book = loaded.of(Action), loaded.campaign.book
        read = {part: parse_outcome(book, outcomes[part]) for part in _parts(details, needs)}
        return await _rule(loaded, replace(_blank(details, needs), told=told, **read))


async def ask_scope(campaigns: Campaigns, control: MatterControl) -> Form:
    async with campaigns.read(control.caller) as campaign:
        loaded = await _to_rule(campaign, control)
        return scope_form(await loaded.matter(), loaded.of(Action))


async def set_scope(campaigns: Campaigns, control: MatterControl, target: str, turns: int) -> Post:
    """The target and the turns of work, which the ruling that follows takes up."""
    async with changing_matter(campaigns, control, gm) as loaded:
        target_id = nation_named(loaded.campaign.world, target).id if target else ""
        if target_id == loaded.row.nation_id:
            raise Refusal("That is the nation whose action it is. Name another, or none.", "TREK-119")
        loaded.details = replace(loaded.of(Action), target=target_id, turns=turns)
        loaded.row.step += 1
        return await loaded.shown("Now say how likely it is.")


async def reconsider(campaigns: Campaigns, control: MatterControl) -> Post:
    """Take a ruling back before it is rolled, so that the action waits again."""
    async with campaigns.write(control.caller) as campaign:
        loaded = await load_settled(campaign, control)
        details = loaded.of(Action)
        if loaded.row.verdict != RULED:
            raise Refusal(
                f"It has no ruling that could still be changed. {loaded.row.verdict}".strip(". ") + "."
            )
        campaign.edit().state.action_rulings.pop(details.action.id, None)
        loaded.details, loaded.row.verdict = replace(details, ruling=None), ""
        loaded.row.step += 1
        log(loaded, f"Took back a ruling. {heading(await loaded.matter())}")
        _disclose_own(loaded, "has taken back the ruling on an action of their own.")
        await remark(loaded, "✍️ **The GM takes the ruling back.**", [loaded.player])
        await post_embed(loaded)
        return await loaded.shown()


async def refuse(campaigns: Campaigns, control: MatterControl, words: str) -> Post:
    async with changing_matter(campaigns, control, gm) as loaded:
        await settle(loaded, REFUSED, lines(words, await _refund(loaded)))
        return await loaded.shown()


async def withdraw(campaigns: Campaigns, control: MatterControl) -> Post:
    async with changing_matter(campaigns, control, owner) as loaded:
        campaign = loaded.campaign
        campaign.require_time_left()
        refund, loaded.row.verdict = await _refund(loaded), WITHDRAWN
        if campaign.user_id != loaded.player:
            log(loaded, f"Withdrew. {heading(await loaded.matter())}")
        await remark(loaded, f"{speaker(loaded)} withdraws this. {refund}", [loaded.player])
        return await loaded.shown()


async def _to_rule(campaign: Campaign, control: MatterControl) -> LoadedMatter[Campaign]:
    loaded = await load_matter(campaign, control, gm)
    campaign.require_open()
    return loaded


def _blank(details: Action, needs: int) -> ActionRuling:
    return ActionRuling(needs=needs, target=details.target, turns=details.turns)


def _parts(details: Action, needs: int) -> list[Part]:
    asked: dict[Part, bool] = {"success": True, "to_target": bool(details.target), "failure": needs > CERTAIN}
    return [part for part, is_asked in asked.items() if is_asked]


async def _picked(
    loaded: LoadedMatter[Campaign], needs: int, picks: Sequence[str]
) -> tuple[ActionRuling, list[Part]]:
    """The ruling so far, and the parts that are still to be chosen."""
    details = loaded.of(Action)
    ruling, parts = _blank(details, needs), _parts(details, needs)
    for part, key in zip(parts, picks, strict=False):
        offers = await _offers(loaded, needs, part)
        if key not in offers:
            raise Refusal("The suggestions have changed since then. Open it again from your inbox.")
        ruling = replace(ruling, **{part: offers[key].outcome})
    return ruling, parts[len(picks) :]


async def _offers(loaded: LoadedMatter[Campaign], needs: int, part: Part) -> dict[str, Suggested]:
    """Those scaled to the stake, then the latest of earlier rulings that the caller may read."""
    campaign, stake = loaded.campaign, loaded.of(Action).action.stake
    scaled = {
        "success": suggestions.successes(campaign.book, stake, needs),
        "to_target": suggestions.harms(campaign.book, stake, needs),
        "failure": suggestions.failures(campaign.book, stake),
    }[part]
    offers = {key: Suggested(outcome) for key, outcome in scaled.items()}
    settled = select(MatterRow).where(MatterRow.campaign_id == campaign.row.id, MatterRow.verdict != "")
    for row in await campaign.session.exec(
        settled.order_by(col(MatterRow.id).desc()).limit(_MATTERS_SEARCHED)
    ):
        earlier = LoadedMatter(campaign, row)
        if isinstance(details := earlier.details, Action) and details.ruling and not earlier.sealed:
            outcome = getattr(details.ruling, part)
            is_new = all(outcome != each.outcome for each in offers.values())
            if is_new and len(offers) < len(scaled) + MOST_PRECEDENTS:
                offers[f"{row.id}.{row.step}"] = Suggested(outcome, row.title)
    return offers


async def _rule(loaded: LoadedMatter[LockedCampaign], ruling: ActionRuling) -> Post:
    campaign, details = loaded.campaign, loaded.of(Action)
    world = campaign.edit()
    if details.action.id not in await live_actions(campaign):
        raise Refusal(_GONE)
    world.state.action_rulings[details.action.id] = ruling
    loaded.details = replace(details, ruling=ruling)
    loaded.row.step += 1
    await settle(loaded, RULED, lines(*ruling_lines(world, ruling)))
    terms = escape(" ".join(ruling_lines(world, ruling, names_target=False)))
    _disclose_own(loaded, f"has ruled on an action of their own. {terms}")
    return await _shown_or_next(loaded)


async def _shown_or_next(ruled: LoadedMatter[LockedCampaign]) -> Post:
    """Going straight on to the next that waits saves the GM a tap for each."""
    for waiting in await load_matters(ruled.campaign, Action):
        if not (waiting.row.verdict or waiting.row.players_move or waiting.sealed):
            matter = await ruled.matter()
            post = await waiting.shown(f"✅ Ruled on {bold(matter.title)}. This one is next.")
            return replace(post, rows=[*post.rows, [open_button(matter, "The last ruling")]])
    return await ruled.shown()


def _disclose_own(loaded: LoadedMatter[LockedCampaign], deed: str) -> None:
    """A GM who plays judges their own nation only in the open."""
    campaign = loaded.campaign
    if is_rival(campaign) and campaign.user_id == loaded.player:
        nation = bold(campaign.world.name(loaded.row.nation_id))
        campaign.announce(f"👁️ {user_mention(campaign.user_id)}, a GM who plays {nation}, {deed}")


async def _refund(loaded: LoadedMatter[LockedCampaign]) -> str:
    """End the action, and say what its nation gets back. Plain text."""
    campaign, nation, action = loaded.campaign, loaded.row.nation_id, loaded.of(Action).action
    campaign.require_open()
    if action.id not in await live_actions(campaign):
        raise Refusal(_GONE)
    if action.began == campaign.turn:
        kept = [
            order
            for _, order in await campaign.filed(nation)
            if not (isinstance(order, Custom) and action_of(nation, action.began, order).id == action.id)
        ]
        await snapshots.save_orders(campaign.session, campaign.head, nation, kept)
        if (seat := campaign.seat_of(nation)) and seat.user_id != campaign.user_id:
            seat.ready_in = 0
        return f"The paid action{' and the stake are' if action.stake else ' is'} free for another order."
    end_begun(campaign, nation, action)
    return f"The stake of {action.stake} is back in the treasury." if action.stake else ""
