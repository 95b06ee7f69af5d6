"""One matter inside a request: who may touch it, and how its thread is kept up to date."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Generic, TypeAlias, TypeVar

import msgspec
from sqlmodel import col, select

from bot.games.core.refusal import Refusal
from bot.present.common.post import Button, Post
from bot.present.common.text import channel_mention
from bot.present.inbox.controls import matter_rows, open_button
from bot.present.inbox.embeds import heading, matter_embed
from bot.present.inbox.kinds import Action, Applicant, Details, Matter, Proposal, Talk
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.gm_notices import disclose_look, is_rival
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.base.treaties import talks_thread
from bot.services.common.caller import Caller
from bot.services.inbox.rights import ReaderRoles, rights_of
from bot.services.outbox.destinations import ToThread
from data.store.batching import add_row
from data.store.tables.campaigns import COUNCIL
from data.store.tables.matters import MatterRow, RemarkRow
from data.store.tables.outbox import ThreadRow

C = TypeVar("C", bound=Campaign)
C_co = TypeVar("C_co", bound=Campaign, covariant=True)
D = TypeVar("D", bound=Details)

RECENT_REMARKS = 6
_SEALED = "That is a rival's matter. Open it from /gm inbox first, which tells everyone."
_details: msgspec.json.Decoder[Details] = msgspec.json.Decoder(Details)


@dataclass(frozen=True)
class MatterControl:
    """Who used a matter's control. With no step, the control never goes stale."""

    caller: Caller
    matter: int
    step: int | None = None


class LoadedMatter(Generic[C_co]):
    """A matter with its campaign. The functions below change it, and need a `LockedCampaign`."""

    def __init__(self, campaign: C_co, row: MatterRow) -> None:
        self.campaign = campaign
        self.row = row

    @property
    def details(self) -> Details:
        return _details.decode(self.row.details)

    @details.setter
    def details(self, details: Details) -> None:
        self.row.details = msgspec.json.encode(details)

    def of(self, kind: type[D]) -> D:
        if not isinstance(details := self.details, kind):
            raise Refusal("That has moved on, so nothing was done. Open it again from your inbox.")
        return details

    @property
    def player(self) -> int | None:
        """A matter is its nation's, so it passes to a substitute."""
        if not self.row.nation_id:
            return self.row.user_id
        seat = self.campaign.seat_of(self.row.nation_id)
        return seat.user_id if seat else None

    @property
    def council(self) -> list[int]:
        return self.campaign.staff_ids(COUNCIL) if isinstance(self.details, Proposal) else []

    @property
    def electors(self) -> list[int]:
        return [user for user in self.council if user not in (self.row.user_id, self.player)]

    @property
    def counted(self) -> list[int]:
        """The electors whose votes decide. An absent player is one only by voting (TREK-128)."""
        details = self.details
        if not isinstance(details, Proposal):
            return []
        silent = self.campaign.absent() - {*details.ayes, *details.noes}
        return [user for user in self.electors if user not in silent]

    @property
    def roles(self) -> ReaderRoles:
        campaign = self.campaign
        owner = campaign.user_id == self.player or campaign.viewer == self.row.nation_id
        return ReaderRoles(campaign.is_gm, owner, campaign.user_id in self.electors)

    @property
    def readable(self) -> bool:
        return self.roles.gm or self.roles.owner or self.campaign.user_id in self.council

    @property
    def sealed(self) -> bool:
        """A GM who plays reads a rival's matter only once all have been told."""
        campaign = self.campaign
        return (
            bool(self.row.nation_id)
            and is_rival(campaign)
            and not self.roles.owner
            and campaign.user_id not in (self.player, *self.council, *self.readers)
        )

    @property
    def readers(self) -> list[int]:
        return [int(user) for user in self.row.readers.split()]

    async def listed(self) -> Matter:
        """The matter as the caller may see it in a list."""
        matter = await self.matter()
        return replace(matter, title="sealed", thread_id=None, sealed=True) if self.sealed else matter

    async def matter(self) -> Matter:
        key = self.row.thread_key
        thread = await self.campaign.session.get(ThreadRow, key) if key else None
        return self.with_link(thread.thread_id if thread else None)

    def with_link(self, thread_id: int | None) -> Matter:
        """What is posted in its own thread needs no link to it, and so no query."""
        row, campaign = self.row, self.campaign
        return Matter(
            campaign.world,
            campaign.head,
            row.id,
            row.step,
            row.turn,
            row.nation_id,
            row.user_id,
            row.title,
            self.details,
            row.players_move,
            row.verdict,
            self.counted,
            thread_id,
        )

    async def shown(self, note: str = "", *, whole: bool = False) -> Post:
        """The matter for the caller alone, with the buttons that are theirs to use."""
        matter, roles = await self.matter(), self.roles
        said = select(RemarkRow.markdown).where(RemarkRow.matter_id == matter.id).order_by(col(RemarkRow.id))
        remarks = list(await self.campaign.session.exec(said))
        *rows, last = matter_rows(matter, rights_of(matter, roles))
        is_cut = len(remarks) > RECENT_REMARKS and not whole
        more = [open_button(matter, "All that was said", "whole")] if is_cut else []
        back = Button("Inbox", "gm-inbox" if roles.gm else "inbox", [matter.snapshot], emoji="📥")
        link = f"-# Its thread: {channel_mention(matter.thread_id)}" if matter.thread_id else ""
        return Post(
            f"{note}\n{link}".strip(),
            [matter_embed(matter, remarks if whole else remarks[-RECENT_REMARKS:])],
            rows=[*rows, [*last, *more, back]],
        )


Right: TypeAlias = Callable[[LoadedMatter[Campaign]], None]


def gm(loaded: LoadedMatter[Campaign]) -> None:
    loaded.campaign.require_gm()


def owner(loaded: LoadedMatter[Campaign]) -> None:
    if not loaded.roles.owner:
        raise Refusal("Only the player whose matter it is can do that.")


def reader(loaded: LoadedMatter[Campaign]) -> None:
    if not loaded.readable:
        raise Refusal("That is between another player and the GM.")


def elector(loaded: LoadedMatter[Campaign]) -> None:
    if loaded.campaign.user_id not in loaded.council:
        raise Refusal("Only a member of the Council can do that. /council members lists them.", "TREK-116")
    if not loaded.roles.elector:
        raise Refusal("This proposal is your own, so it is for the rest of the Council to judge.", "TREK-116")


def drafter(loaded: LoadedMatter[Campaign]) -> None:
    if not loaded.campaign.is_gm:
        elector(loaded)


async def load_matter(
    campaign: C, matter_control: MatterControl, right: Right, *, to_read: bool = False
) -> LoadedMatter[C]:
    row = await campaign.session.get(MatterRow, matter_control.matter)
    if row is None or row.campaign_id != campaign.row.id:
        raise Refusal("That matter is gone.")
    loaded = LoadedMatter(campaign, row)
    right(loaded)
    if loaded.sealed and not to_read:
        raise Refusal(_SEALED)
    if row.verdict and not to_read:
        raise Refusal(f"That is settled already. {row.verdict}.")
    if matter_control.step not in (None, row.step):
        raise Refusal(
            "That has changed since this message, so nothing was done. Open it again from your inbox."
        )
    return loaded


async def load_settled(campaign: C, matter_control: MatterControl) -> LoadedMatter[C]:
    """For what a GM can do with a matter after its verdict."""
    loaded = await load_matter(campaign, matter_control, gm, to_read=True)
    if loaded.sealed:
        raise Refusal(_SEALED)
    return loaded


@asynccontextmanager
async def changing_matter(
    campaigns: Campaigns, matter_control: MatterControl, right: Right
) -> AsyncIterator[LoadedMatter[LockedCampaign]]:
    """A transaction on an open matter, after which its embed in the thread shows what has changed."""
    async with campaigns.write(matter_control.caller) as campaign:
        loaded = await load_matter(campaign, matter_control, right)
        yield loaded
        await post_embed(loaded)


def require_nation(loaded: LoadedMatter[Campaign]) -> str:
    nation = loaded.campaign.world.state.nations.get(loaded.row.nation_id)
    if nation is None or nation.out:
        raise Refusal("That nation is out of the game, so this can only be closed.", "TREK-78")
    return nation.id


async def unseal(loaded: LoadedMatter[LockedCampaign]) -> None:
    """Tell everyone that the caller, a GM who plays, reads this matter, and let them into its thread."""
    if loaded.sealed:
        matter = await loaded.matter()
        await disclose_look(
            loaded.campaign, f"a matter of {matter.nation_name} ({matter.details.noun.lower()})"
        )
        await post_embed(loaded, joiners=[loaded.campaign.user_id])


async def thread_of(loaded: LoadedMatter[LockedCampaign], joiners: Sequence[int] = ()) -> ToThread:
    campaign, row, details = loaded.campaign, loaded.row, loaded.details
    gms = [user for user in campaign.staff_ids() if not row.nation_id or user in (*loaded.readers, *joiners)]
    if isinstance(details, Talk) and {row.nation_id, details.npc} <= campaign.world.state.nations.keys():
        return talks_thread(campaign, row.nation_id, details.npc, gms=gms)
    # A GM who plays is let in one matter at a time, so then each action has a thread of its own.
    if isinstance(details, Action) and not campaign.rival_gms():
        name = f"Custom actions ({loaded.with_link(None).nation_name})"
        return campaign.thread(f"actions:{row.nation_id}", name, [row.nation_id], gms)
    key = f"{'council' if isinstance(details, Proposal) else 'matter'}:{row.id}"
    others = [row.user_id] if isinstance(details, Applicant) else loaded.council
    return campaign.thread(key, heading(loaded.with_link(None)), [row.nation_id], [*others, *gms])


async def post_embed(
    loaded: LoadedMatter[LockedCampaign], ping: Sequence[int | None] = (), joiners: Sequence[int] = ()
) -> None:
    """Revise the thread's embed. New readers get a new one, since revising would let the old back in."""
    await loaded.campaign.outbox.revise_all(loaded.campaign.session, await send_embed(loaded, ping, joiners))


async def send_embed(
    loaded: LoadedMatter[LockedCampaign], ping: Sequence[int | None] = (), joiners: Sequence[int] = ()
) -> dict[str, Post]:
    """As `post_embed`, but a revision is returned under its key, to be made together with others."""
    campaign, row, thread = loaded.campaign, loaded.row, await thread_of(loaded, joiners)
    matter, key = loaded.with_link(None), f"matter:{row.id}"
    post = Post(
        embeds=[matter_embed(matter)],
        rows=matter_rows(matter, rights_of(matter, ReaderRoles())),
        ping_users=_call(loaded, thread, ping),
    )
    readers = " ".join(map(str, sorted(thread.member_ids)))
    if (row.thread_key, row.readers) == (thread.key, readers):
        return {key: post}
    row.thread_key, row.readers = thread.key, readers
    campaign.send(thread, post, key)
    return {}


def save_remark(loaded: LoadedMatter[LockedCampaign], markdown: str) -> None:
    add_row(loaded.campaign.session, RemarkRow, matter_id=loaded.row.id, markdown=markdown)


async def remark(
    loaded: LoadedMatter[LockedCampaign],
    markdown: str,
    ping: Sequence[int | None] = (),
    post: Post | None = None,
) -> None:
    """Say something in the thread, as `post` if one is given, and keep it with the matter."""
    save_remark(loaded, markdown)
    thread = await thread_of(loaded)
    sent = msgspec.structs.replace(post or Post(markdown), ping_users=_call(loaded, thread, ping))
    loaded.campaign.send(thread, sent)


def log(loaded: LoadedMatter[LockedCampaign], act: str, reason: str = "") -> None:
    loaded.campaign.log(act, reason, audience=filter(None, [loaded.row.nation_id]))


def _call(loaded: LoadedMatter[LockedCampaign], thread: ToThread, users: Sequence[int | None]) -> list[int]:
    """Whom to ping in the thread. A ping would let a GM who plays into it, so they are called at the desk."""
    campaign = loaded.campaign
    quiet = {seat.user_id for seat in campaign.seats if seat.notices == "off"} - set(campaign.staff_ids())
    called = [
        user for user in dict.fromkeys(users) if user and user not in quiet and user != campaign.user_id
    ]
    unheard = set(called) - set(thread.member_ids) and set(campaign.staff_ids()).isdisjoint(thread.member_ids)
    if unheard and not campaign.publishing:
        inbox = Button("Inbox", "gm-inbox", [campaign.head], emoji="📥")
        campaign.tell_gms(Post("📥 A rival's matter waits for you.", rows=[[inbox]]), ping=True)
    return [user for user in called if user in thread.member_ids]
