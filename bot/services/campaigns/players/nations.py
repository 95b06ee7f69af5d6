"""Joining a campaign, and a nation's names, colours and lore (TREK-6)."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import msgspec
from sqlmodel import col, delete, select

from bot.games.core.input.names import find, fold, hint, new_name, one_of
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.sight import look_around
from bot.games.trektek.model.state import Nation
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.realm.items import characters_of
from bot.games.trektek.rules.realm.settlements import rename
from bot.games.trektek.setup.founding import found_nation
from bot.games.trektek.setup.late_sites import late_start
from bot.present.common.post import File, Post
from bot.present.common.text import escape, user_mention
from bot.present.trektek.sheets.nations import foreign_embeds, nation_embeds
from bot.present.trektek.words.controls import my_turn, profile_buttons
from bot.render.common.heraldry import COLOURS
from bot.render.map.trektek import colour_of
from bot.services.campaigns.base import odds, uploads
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.lobby import refresh_lobby, vacant_nations
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.base.votes import clear_ballot
from bot.services.common.caller import Caller
from bot.services.common.off_lock import on_thread
from data.store.tables.campaigns import LOBBY, PictureRow

AIMS = ("policy", "strengths", "weaknesses", "goal")


class Application(msgspec.Struct, frozen=True, tag="Application"):
    """The nation that someone wants to play."""

    name: str
    government: str = ""
    doctrines: Sequence[str] = ()


@dataclass(frozen=True)
class Joined:
    snapshot: int
    role_id: int | None
    nation: Nation


class TooLate(Refusal):
    """The campaign has started, so it is for the GM to admit a newcomer."""


def spelled_out(book: Rulebook, application: Application) -> Application:
    """With the rulebook's own names for the government and the doctrines."""
    doctrines = [one_of(each, book.offered("doctrines"), "doctrine") for each in application.doctrines]
    return Application(
        application.name, one_of(application.government, book.offered("governments"), "government"), doctrines
    )


def require_unseated(campaign: Campaign, user_id: int) -> None:
    seat = next((seat for seat in campaign.seats if seat.user_id == user_id), None)
    if seat and not campaign.world.state.nations[seat.nation_id].out:
        who = "You play" if user_id == campaign.user_id else "That member plays"
        raise Refusal(f"{who} {campaign.world.name(seat.nation_id)} already, and a player has one nation.")


async def seat_nation(campaign: LockedCampaign, user_id: int, application: Application) -> Nation:
    """Seat a user at the vacant nation of that name, or else found theirs."""
    require_unseated(campaign, user_id)
    nation = next(
        (each for each in vacant_nations(campaign) if fold(each.name) == fold(application.name)), None
    )
    if nation is None and not application.government:
        raise Refusal(
            f"{application.name} is not free to be taken. Choose another, or found a nation with /join."
        )
    if nation is None:
        wanted = spelled_out(campaign.book, application)
        with campaign.between_updates() as turn:
            at = 0 if campaign.row.status == LOBBY else late_start(turn.world, wanted.doctrines)
            nation = found_nation(turn, wanted.name, wanted.government, wanted.doctrines, at=at)
    elif nation.away:
        nation = campaign.edit().state.nations[nation.id]
        nation.away = False
    for fallen in [seat for seat in campaign.seats if seat.user_id == user_id]:
        campaign.seats.remove(fallen)
        await campaign.session.delete(fallen)
        await campaign.session.flush()
    campaign.seat_user(user_id, nation.id)
    await clear_ballot(campaign, nation.id)
    await refresh_lobby(campaign)
    return nation


async def join(campaigns: Campaigns, caller: Caller, application: Application) -> Joined:
    async with campaigns.write(caller) as campaign:
        campaign.require_live()
        require_unseated(campaign, caller.user_id)
        if campaign.row.status != LOBBY:
            raise TooLate(f"{campaign.row.name} has started. Ask the GM to let you in.")
        nation = await seat_nation(campaign, caller.user_id, application)
        campaign.announce(
            f"🚩 {user_mention(caller.user_id)} raises the banner of **{escape(nation.name)}**."
        )
        return Joined(campaign.head, campaign.row.player_role_id, nation)


async def before_joining(campaigns: Campaigns, caller: Caller) -> Rulebook:
    """The rulebook to choose from, for a caller who could join."""
    async with campaigns.read(caller) as campaign:
        campaign.require_live()
        require_unseated(campaign, caller.user_id)
        return campaign.book


async def set_profile(
    campaigns: Campaigns, caller: Caller, fields: Mapping[str, str], flag: File | None = None
) -> None:
    """Names and the colour stay as they are where a field is empty. Lore and aims are cleared by that."""
    flags = await uploads.check(campaigns, caller, [flag] if flag else [])
    async with campaigns.write(caller) as campaign:
        world = campaign.edit()
        nation = campaign.nation()
        if fields.get("capital") and not nation.out:
            rename(world, world.state.settlements[nation.capital], fields["capital"])
            look_around(world)
        for _, unit in characters_of(world, nation.id):
            if unit.leader and fields.get("leader"):
                others = (other.name for _, other in characters_of(world, nation.id) if other is not unit)
                unit.name = new_name(fields["leader"], "leader", others)
        if fields.get("colour"):
            nation.colour = _colour(world, nation, fields["colour"])
        written = {topic: fields[topic] for topic in ("lore", *AIMS) if topic in fields}
        news = [
            f"**{t.title()}:** {escape(x)}"
            for t, x in written.items()
            if t in AIMS and x and x != nation.lore.get(t)
        ]
        nation.lore = {topic: text for topic, text in (nation.lore | written).items() if text}
        if news:
            title = (
                f"📋 **{escape(nation.name)}** has set down its aims. "
                "`/gm grant` and `/gm quest` can make them real."
            )
            if set(campaign.rival_gms()) - {caller.user_id}:
                news = ["-# A GM plays, so they are not shown here. Read them with `/gm act-as`."]
            campaign.tell_gms("\n".join([title, *news]))
        if flags:
            old = (col(PictureRow.campaign_id) == campaign.row.id) & (col(PictureRow.flag_of) == nation.id)
            picture = await uploads.store(campaign.session, campaign.row.id, caller.user_id, flags[0])
            picture.flag_of = nation.id
            await campaign.session.exec(delete(PictureRow).where(old))
            campaign.session.add(picture)
            await uploads.drop_unused(campaign)


def _colour(world: World, nation: Nation, text: str) -> int:
    named = {fold(name): value for name, value in COLOURS.items()}
    code = re.fullmatch(r"#?([0-9a-f]{6})", named.get(fold(text), text.strip()).lower())
    if code is None:
        raise Refusal(
            f'"{text[:40]}" is not a colour. Give a name, or a code such as #2a6fdb. {hint(text, COLOURS)}'
        )
    colour = int(code[1], 16)
    for other in world.nations():
        if other is not nation and colour_of(other) == colour:
            raise Refusal(f"{other.name} flies that colour. Choose another.")
    return colour


async def sheet(campaigns: Campaigns, caller: Caller, name: str = "") -> Post:
    """The caller's own sheet, or what they may know of another nation."""
    async with campaigns.read(caller) as campaign:
        nations = [each for each in campaign.world.state.nations.values() if each.kind != "wild"]
        nation = find(name, ((each.name, each) for each in nations), "nation") if name else campaign.nation()
        own = nation.id == campaign.viewer
        plan = await campaign.plan(nation.id) if own or campaign.sees_all else None
        query = select(PictureRow).where(
            PictureRow.campaign_id == campaign.row.id, PictureRow.flag_of == nation.id
        )
        flags = [
            File(
                f"flag.{row.extension}",
                await uploads.bytes_of(campaign.session, row.campaign_id, row.digest),
                f"The flag of {nation.name}",
            )
            for row in await campaign.session.exec(query)
        ]
        war_ordered = bool(not plan and campaign.viewer) and nation.id in (await campaign.plan()).wars_ordered
    if plan:
        embeds = await on_thread(
            caller.user_id, partial(nation_embeds, plan, await odds.of_coming_turn(plan))
        )
    else:
        embeds = foreign_embeds(campaign.view(), nation.id, war_ordered=war_ordered)
    embeds[0] = msgspec.structs.replace(
        embeds[0], colour=colour_of(nation), thumbnail=flags[0].name if flags else ""
    )
    rows = [[my_turn(campaign.head), *profile_buttons(campaign.head)]] if own else []
    return Post(embeds=embeds, files=flags, rows=rows)
