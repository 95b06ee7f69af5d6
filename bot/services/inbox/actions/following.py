"""Keeping one matter for each custom action that is under way.

The orders and the state say which actions there are, and the state holds the rulings that the update goes
by. Matters follow from those, so a cancelled order, an update and a rollback are all the same case.
"""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace
from sqlmodel import col, or_, select

from bot.games.trektek.model.events import AnyEvent
from bot.games.trektek.model.state import ActionRuling, CustomAction, title_of
from bot.games.trektek.rules.story.custom_actions import call_off, under_way
from bot.present.common.post import Post
from bot.present.inbox.kinds import RULED, Action
from bot.present.trektek.words.custom_actions import rolled_actions
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.inbox.listing import file_all
from bot.services.inbox.loaded_matter import LoadedMatter, remark, send_embed
from data.store import snapshots
from data.store.tables.matters import MatterRow

CALLED_OFF = "Called off"
WITHDRAWN, REFUSED = "Withdrawn", "Refused"
SET_ASIDE = "Set aside by a rollback"
_RESULTS = {"success": "Succeeded", "failure": "Failed"}


class _Rulings(msgspec.Struct):
    """As much of a saved state as is quick to read."""

    action_rulings: dict[str, ActionRuling] = {}


async def live_actions(campaign: Campaign) -> dict[str, tuple[str, CustomAction]]:
    """By ID, each with its nation."""
    orders = await snapshots.custom_orders(campaign.session, campaign.head)
    return {action.id: (nation, action) for nation, action in under_way(campaign.world.state, orders)}


async def called_off(campaign: Campaign) -> set[str]:
    """The IDs of the actions that were withdrawn or refused."""
    query = select(MatterRow).where(
        MatterRow.campaign_id == campaign.row.id, col(MatterRow.verdict).in_((WITHDRAWN, REFUSED))
    )
    details = [LoadedMatter(campaign, row).details for row in await campaign.session.exec(query)]
    return {each.action.id for each in details if isinstance(each, Action)}


async def follow_actions(
    campaign: LockedCampaign, events: Sequence[AnyEvent] = (), ending: str = CALLED_OFF
) -> None:
    """Call it while the turn is open. `ending` is the verdict on an action that is gone unrolled."""
    live, rolled = await live_actions(campaign), {each.action: each for each in rolled_actions(events)}
    titles = {*(action.title for _, action in live.values()), *(title_of(e.words) for e in rolled.values())}
    query = select(MatterRow).where(
        MatterRow.campaign_id == campaign.row.id,
        or_(col(MatterRow.verdict).in_(("", RULED)), col(MatterRow.title).in_(titles)),
    )
    cards: dict[str, Post] = {}
    for row in (await campaign.session.exec(query.order_by(col(MatterRow.id)))).all():
        loaded = LoadedMatter(campaign, row)
        if not isinstance(details := loaded.details, Action):
            continue
        before = row.verdict, row.details
        if live.pop(details.action.id, None):
            if row.verdict in (WITHDRAWN, REFUSED) and details.action.began < campaign.turn:
                end_begun(campaign, row.nation_id, details.action)  # A rollback has brought it back.
            else:
                await _keep_open(loaded, details)
        elif report := rolled.get(details.action.id):
            row.verdict = _RESULTS[report.result]
            if not campaign.publishing:  # A rollback may have left a playing with another ruling.
                loaded.details = replace(details, ruling=await _as_rolled(campaign, report.action))
        elif row.verdict in ("", RULED):
            row.verdict = ending
        if (row.verdict, row.details) != before:
            row.step += 1
            cards |= await send_embed(loaded)
    await campaign.outbox.revise_all(campaign.session, cards)
    rulings = campaign.world.state.action_rulings
    new = [(nation, each.title, Action(each, ruling=rulings.get(each.id))) for nation, each in live.values()]
    await file_all(campaign, new)


async def _as_rolled(campaign: LockedCampaign, action: str) -> ActionRuling | None:
    """The ruling that the last update went by."""
    head = await snapshots.snapshot(campaign.session, campaign.head)
    saved = await snapshots.state_of(campaign.session, head.parent_id or head.id)
    return msgspec.json.decode(saved, type=_Rulings).action_rulings.get(action)


def end_begun(campaign: LockedCampaign, nation: str, action: CustomAction) -> None:
    """End an action that an earlier update began, and return its stake."""
    with campaign.between_updates() as turn:
        call_off(turn, turn.state.nations[nation], action.id)
    campaign.intervened = True


async def _keep_open(loaded: LoadedMatter[LockedCampaign], details: Action) -> None:
    """The very same action keeps the GM's last word on it, whichever a rollback has left in the state."""
    campaign, id_, ruling = loaded.campaign, details.action.id, details.ruling
    if ruling != campaign.world.state.action_rulings.get(id_):
        rulings = campaign.edit().state.action_rulings
        if ruling:
            rulings[id_] = ruling
        else:
            del rulings[id_]
    was_settled, loaded.row.verdict = bool(loaded.row.verdict), RULED if ruling else ""
    if was_settled and not ruling:
        loaded.row.players_move = False
        await remark(loaded, "✍️ **This waits for a ruling again.**", campaign.staff_ids())
