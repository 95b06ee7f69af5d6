"""Making a resolved turn the present one, and posting its update."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from bot.games.core.dice import fingerprint
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.events import AnyEvent, Battle, decode_events
from bot.games.trektek.model.state import State
from bot.games.trektek.model.view import under_fog
from bot.games.trektek.model.world import World
from bot.present.campaign.endings import honours_embeds
from bot.present.campaign.updates import report_dm, report_is_ready, review_post
from bot.present.chronicle.posts import chronicle_button
from bot.present.common.post import Embed, File, Post
from bot.present.common.text import escape
from bot.present.trektek.reports import front_page
from bot.present.trektek.reports.front_page import UpdateContents
from bot.present.trektek.reports.headlines import FrontNews, front_news
from bot.present.trektek.reports.report import report_embeds
from bot.present.trektek.reports.update import update_embeds
from bot.present.trektek.sheets.standings import standings_embed
from bot.services.campaigns.base import auctions, deadlines, treaties, uploads
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.base.maps import closeup, described, public_map
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.base.stories import stories_of
from bot.services.campaigns.base.votes import vote_key
from bot.services.campaigns.turns import absences
from bot.services.campaigns.turns.fog import keep_maps_down
from bot.services.common import own_words
from bot.services.common.caller import Caller
from bot.services.common.off_lock import repeatable
from bot.services.outbox.destinations import ToUser, UnderPost
from bot.services.outbox.notices import Notice, Reader
from bot.services.outbox.pictures import MAP
from data.store import snapshots
from data.store.tables.campaigns import ENDED, IN_REVIEW, OPEN, CampaignRow, SnapshotRow


def update_map(world: World, name: str, events: Sequence[AnyEvent], picture: bytes = b"") -> File | None:
    return public_map(world, name, _caption(world), events, picture=picture)


def _caption(world: World) -> str:
    return f"After turn {world.state.turn - 1}"


def final_map(campaign: LockedCampaign) -> File:
    """Of the present turn, drawn once the campaign has ended and any fog has lifted."""
    return File(MAP, b"", described(campaign.row.name, "The end"), sketch=str(campaign.head))


def _deferred_map(campaign: LockedCampaign, child: SnapshotRow, world: World) -> File | None:
    """A map takes longer than the rules do, so no commit waits for one."""
    if under_fog(world):
        return None
    return File(MAP, b"", described(campaign.row.name, _caption(world)), sketch=str(child.id))


async def load_picture(campaigns: Campaigns, reference: str) -> bytes:
    """The picture that a deferred file refers to: an upload, a snapshot's update, or a nation's land."""
    snapshot_id, _, nation = reference.partition("@")
    async with campaigns.db.read() as session:
        if reference.startswith(uploads.STORED):
            return await uploads.referred_to(session, reference)
        child = await session.get(SnapshotRow, int(snapshot_id))
        if child is None:
            return b""
        name = (await session.get_one(CampaignRow, child.campaign_id)).name
        book = await campaigns.rulebook(session, child.rulebook)
        own = await campaigns.map_picture(session, child.campaign_id)

    def draw() -> bytes:
        world = World(State.decode(child.state), book)
        picture = (
            closeup(world, name, nation, own)
            if nation
            else update_map(world, name, decode_events(child.events), own)
        )
        return picture.data if picture else b""

    return await asyncio.to_thread(draw)


@dataclass(frozen=True)
class UpdateWording:
    """What takes long to word of an update, and so is worded before its transaction."""

    front: FrontNews
    public: list[Embed]
    for_review: list[Embed]
    """All that happened, if the update is to be reviewed under fog."""
    reports: dict[str, list[Embed]]


async def word_update(campaign: Campaign, world: World, events: Sequence[AnyEvent]) -> UpdateWording:
    """`campaign` is as it was before the update."""
    by_dm = [seat.nation_id for seat in campaign.seats if seat.reports_by_dm]
    unveiled = campaign.book.flag("review") and campaign.book.flag("fog.enabled")

    def word() -> UpdateWording:
        return UpdateWording(
            front_news(world, events),
            update_embeds(world, [event for event in events if event.seen_by(None)]),
            update_embeds(world, events) if unveiled else [],
            {nation: _report(world, nation, events) for nation in by_dm},
        )

    wording = await asyncio.to_thread(word)
    embeds = [*wording.public, *wording.for_review, *chain.from_iterable(wording.reports.values())]
    await own_words.prepare([campaign.world, world], events, embeds)
    return wording


def _report(world: World, nation: str, events: Sequence[AnyEvent]) -> list[Embed]:
    return report_embeds(
        world, nation, world.state.turn - 1, [each for each in events if each.seen_by(nation)]
    )


async def hold_for_review(
    campaign: LockedCampaign, child: SnapshotRow, world: World, wording: UpdateWording
) -> None:
    """A GM who holds a nation reviews only what will be public."""
    campaign.row.phase, campaign.row.review_id, campaign.row.remind_at = IN_REVIEW, child.id, None
    unveiled = campaign.book.flag("fog.enabled") and not campaign.rival_gms()
    news = wording.for_review if unveiled else wording.public
    stories = await stories_of(campaign, campaign.head)
    picture = _deferred_map(campaign, child, world)
    draft = front_page.draft(UpdateContents(campaign.row.name, world, wording.front, news, stories, picture))
    campaign.tell_gms(review_post(draft, campaign.turn, campaign.head), ping=True)
    campaign.announce(f"🔒 Turn {campaign.turn} is closed. The GM is writing up the update.")


async def publish(campaigns: Campaigns, caller: Caller) -> str:
    """Post the update that waits for review."""
    async with campaigns.read(caller) as campaign:
        campaign.require_gm()
        if campaign.row.review_id is None:
            raise Refusal("No update is waiting. With the review setting on, each one waits here for you.")
        child = await snapshots.snapshot(campaign.session, campaign.row.review_id)
    world, events = await asyncio.to_thread(
        lambda: (World(State.decode(child.state), campaign.book), decode_events(child.events))
    )
    wording = await word_update(campaign, world, events)
    await _publish(campaigns, caller, child, world, events, wording)
    return f"The update of turn {child.turn - 1} is on its way to the channel."


@repeatable
async def _publish(
    campaigns: Campaigns,
    caller: Caller,
    child: SnapshotRow,
    world: World,
    events: Sequence[AnyEvent],
    wording: UpdateWording,
) -> None:
    async with campaigns.write(caller) as campaign:
        if campaign.row.review_id != child.id:
            raise Refusal("That update has been published already.")
        if (await snapshots.snapshot(campaign.session, child.id)).events != child.events:
            raise Refusal("A GM has just corrected that update. Read it with /gm preview, then publish.")
        campaign.log(f"Published the update of turn {campaign.turn}")
        await release(campaigns, campaign, child, world, events, wording)


async def release(
    campaigns: Campaigns,
    campaign: LockedCampaign,
    child: SnapshotRow,
    world: World,
    events: Sequence[AnyEvent],
    wording: UpdateWording,
) -> None:
    row, stories = campaign.row, await stories_of(campaign, campaign.head)
    spent_seed = (await snapshots.snapshot(campaign.session, campaign.head)).seed
    known_offers = {offer.id: offer for offer in campaign.world.state.offers}
    held = absences.note_who_played(campaign)
    await campaign.move_head(child, world)
    campaign.publishing = True
    row.phase, row.review_id = OPEN, None
    over = world.state.winners is not None
    deadlines.open_turn(campaign)
    if under_fog(world):
        await keep_maps_down(campaign)
    bulletin = UpdateContents(
        row.name,
        world,
        wording.front,
        wording.public,
        stories,
        _deferred_map(campaign, child, world),
        battles=any(isinstance(event, Battle) and event.seen_by(None) for event in events),
        snapshot=child.id,
        deadline="" if over else deadlines.deadline_words(row),
        spent_seed="" if campaign.book.flag("fog.enabled") else spent_seed,
        next_fingerprint="" if over else fingerprint(child.seed),
    )
    await _post_update(campaign, bulletin)
    _send_reports(campaign, events, wording)
    for offer in world.state.offers:
        if offer.id not in known_offers:
            treaties.deliver(campaign, offer)
    await treaties.close_lapsed(campaign, known_offers.values(), campaign.world.state.offers)
    absences.warn(campaign, held)
    for hook in campaigns.after_update:
        await hook(campaign, events)
    if over:
        # The update has pinged the players already.
        await close_campaign(campaign, ping=False)


async def _post_update(campaign: LockedCampaign, update: UpdateContents) -> None:
    """A crowd that no role reaches is pinged in the thread, where the names take no room."""
    key, rest, instead = (
        f"update:{update.snapshot}",
        front_page.thread_post(update),
        front_page.without_thread(update),
    )
    players = [seat.user_id for seat in campaign.players() if seat.notices != "off"]
    page, is_crowd = front_page.front_page(update), len(players) > front_page.MOST_PINGS
    if is_crowd and (role := campaign.row.player_role_id):
        page = replace(page, ping_roles=[role], role_holders=[])
        rest, instead = (
            replace(each, ping_roles=[role], role_holders=players, roles_pinged_already=True)
            for each in (rest, instead)
        )
    elif is_crowd:
        rest, instead = replace(rest, ping_users=players), replace(instead, ping_users=players)
    campaign.announce(page, ping=not is_crowd, key=key)
    if update.deadline:
        await auctions.post_lots(campaign)
    name, channel = front_page.thread_name(update.turn), campaign.row.updates_channel_id
    thread = UnderPost(key, channel, name, instead if instead != Post() else None)
    campaign.send(thread, rest, f"thread:{update.snapshot}")


def _send_reports(campaign: LockedCampaign, events: Sequence[AnyEvent], wording: UpdateWording) -> None:
    for seat in campaign.seats:
        if seat.reports_by_dm:
            report = wording.reports.get(seat.nation_id) or _report(campaign.world, seat.nation_id, events)
            post = report_dm(campaign.row.name, campaign.world, seat.nation_id, report, campaign.head)
            # The report is made again from the turn's events, so only a way to it is kept.
            kept = report_is_ready(campaign.head)
            notice = Notice([Reader(seat.nation_id, unread=False)], "Report", campaign.turn - 1, kept)
            campaign.send(ToUser(seat.user_id), post, notice=notice)


async def close_campaign(
    campaign: LockedCampaign, picture: File | None = None, *, ping: bool = True, why: str = ""
) -> None:
    """The last post: who won, the scores, the honours, and the seeds that fog of war had kept secret."""
    row, world = campaign.row, campaign.world
    row.status, row.deadline, row.remind_at = ENDED, None, None
    campaign.custom_changed = True
    if world.state.vote:
        moot = Post("🗳️ The campaign ended while the vote to end it was still open.")
        await campaign.outbox.revise(campaign.session, vote_key(campaign), moot)
    line = await snapshots.lineage(campaign.session, row.id, campaign.head)
    played = [each for each in line[:-1] if each.seed]
    seeds = File("seeds.txt", "".join(f"turn {each.turn}: {each.seed}\n" for each in played).encode())
    text = f"# 🏁 {escape(row.name)} is over\n{why}".strip()
    files = [file for file in (picture, seeds) if file and (file.data or file.sketch)]
    standings = replace(standings_embed(world), image=picture.name if picture else "")
    embeds = [standings, *honours_embeds(world)]
    campaign.announce(Post(text, embeds, files, [[chronicle_button(campaign.head)]]), ping=ping)
