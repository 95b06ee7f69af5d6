"""Conversation between nations, in which the GM speaks for those that have no player (TREK-113)."""

from collections.abc import Sequence

from bot.games.core.input.names import find, fold, listed
from bot.games.core.refusal import Refusal
from bot.games.trektek.gm.editing.grammar import nation_named
from bot.games.trektek.lookup import Lookup
from bot.games.trektek.model.state import Nation
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.realm.diplomacy import counterpart
from bot.present.common.post import Post
from bot.present.common.text import bold, channel_mention, escape
from bot.present.inbox.embeds import quoted, speech
from bot.present.inbox.kinds import Talk
from bot.present.trektek.screens.diplomacy import MOST_GUESTS
from bot.present.trektek.words.wording import lines
from bot.render.map.trektek import colour_of
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.gm_notices import disclose_look
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.base.treaties import talks_thread
from bot.services.common.caller import Caller
from bot.services.inbox.listing import file, load_matters
from bot.services.inbox.loaded_matter import LoadedMatter, log, post_embed, remark, save_remark, unseal
from bot.services.outbox.destinations import ToChannel


def nations_the_gm_speaks_for(campaign: Campaign) -> list[Nation]:
    """Those for whom the GM may speak."""
    return [
        each
        for each in campaign.world.state.nations.values()
        if not each.out and not campaign.seat_of(each.id)
    ]


async def _open_talks(campaign: LockedCampaign, nation: str, npc: str) -> LoadedMatter[LockedCampaign] | None:
    return next(
        (loaded for loaded in await load_matters(campaign, Talk, nation) if loaded.of(Talk).npc == npc), None
    )


async def talk(campaigns: Campaigns, caller: Caller, nation: str, words: str = "", also: str = "") -> Post:
    """Open the private thread with another nation, named or given by ID. `also` lists more of them."""
    return await confer(campaigns, caller, [nation], words, also)


def _names(world: World, text: str) -> list[str]:
    """A nation's own name may hold a comma or an `and`."""
    known = {fold(nation.name) for nation in world.nations()}
    pieces = [text]
    for joint in (";", ",", " and "):
        pieces = [
            part for piece in pieces for part in ([piece] if fold(piece) in known else piece.split(joint))
        ]
    return [piece.strip() for piece in pieces if piece.strip()]


async def confer(
    campaigns: Campaigns, caller: Caller, nations: Sequence[str], words: str = "", also: str = ""
) -> Post:
    """As `talk`, with any number of nations (TREK-126)."""
    async with campaigns.write(caller) as campaign:
        campaign.require_live()
        me, view = campaign.nation(), campaign.view()
        named = [*nations, *_names(view, also)]
        if len(named) > MOST_GUESTS:
            raise Refusal(f"You can call at most {MOST_GUESTS} nations to one talk.", "TREK-126")
        ids = dict.fromkeys(
            each if each in view.state.nations else Lookup(view).nation(each).id for each in named
        )
        guests = [counterpart(view, view.me, id_) for id_ in ids]
        seats = [seat for id_ in ids if (seat := campaign.seat_of(id_))]
        if len(guests) == 1 and not seats:
            return await _petition(campaign, me, guests[0], words)
        thread, names = talks_thread(campaign, me.id, *ids), listed(bold(each.name) for each in guests)
        npcs = [each for each in guests if not campaign.seat_of(each.id)]
        silent = listed(bold(each.name) for each in npcs)
        note = f"-# The GM can read this thread{f', and speaks for {silent}' if silent else ''}."
        text = lines(f"💬 {bold(me.name)} would speak with {names}.", quoted(words), note)
        gms = [user for user in campaign.staff_ids() if silent and user in thread.member_ids]
        ping = list(dict.fromkeys([caller.user_id, *(seat.user_id for seat in seats), *gms]))
        campaign.send(thread, Post(text, ping_users=ping))
        if npcs and not gms:
            await _call_playing_gm(campaign, me, npcs[0], guests)
        known = await campaigns.outbox.thread_id(campaign.session, thread.key)
    where = channel_mention(known) if known else "a private thread, where you have been pinged"
    return Post(f"Talk with {names} in {where}.")


async def _call_playing_gm(
    campaign: LockedCampaign, me: Nation, npc: Nation, guests: Sequence[Nation]
) -> None:
    """Every GM plays a rival, and is in no thread of theirs. So the talks wait in the inbox, sealed."""
    going = await _open_talks(campaign, me.id, npc.id)
    loaded = going or await file(campaign, me.id, npc.name, Talk(npc.id))
    loaded.row.players_move = False
    command = f"/gm listen nation: {me.name} other: {'; '.join(each.name for each in guests)}"
    words = (
        f"💬 {bold(me.name)} calls {bold(npc.name)} to talks with others. The GM joins with {escape(command)}"
    )
    await remark(loaded, words, campaign.staff_ids() if going else [])
    await post_embed(loaded)


async def listen(campaigns: Campaigns, caller: Caller, first: str, second: str) -> str:
    """Bring a GM into the thread of two nations or more. One who plays is in no rival's until they ask."""
    async with campaigns.write(caller) as campaign:
        campaign.require_gm()
        named = [first, *_names(campaign.world, second)]
        ids = dict.fromkeys(nation_named(campaign.world, name).id for name in named)
        if len(ids) < 2:
            raise Refusal("Name two different nations.")
        pair = listed(map(campaign.world.name, ids))
        if caller.user_id not in talks_thread(campaign, *ids).member_ids:
            await disclose_look(campaign, f"the talks of {pair}")
        thread = talks_thread(campaign, *ids, gms=[caller.user_id])
        campaign.send(thread, Post("👁️ A GM is reading this thread.", ping_users=[caller.user_id]))
    return f"You have been pinged in the thread of {escape(pair)}."


async def _petition(campaign: LockedCampaign, me: Nation, npc: Nation, words: str) -> Post:
    going = await _open_talks(campaign, me.id, npc.id)
    loaded = going or await file(campaign, me.id, npc.name, Talk(npc.id))
    if words.strip():
        loaded.row.players_move = False
        await remark(loaded, f"{bold(me.name)}:\n{quoted(words)}", campaign.staff_ids() if going else [])
        await post_embed(loaded)
    return await loaded.shown(
        f"The GM speaks for {bold(npc.name)}. The answer comes in a private thread, and in `/inbox`."
    )


async def answer(loaded: LoadedMatter[LockedCampaign], words: str) -> None:
    campaign = loaded.campaign
    npc = next((each for each in nations_the_gm_speaks_for(campaign) if each.id == loaded.of(Talk).npc), None)
    if npc is None:
        raise Refusal(f"{loaded.row.title} has a player now, or is out of the game.", "TREK-113")
    loaded.row.players_move = True
    log(loaded, f"Spoke as {npc.name} to {(await loaded.matter()).nation_name}")
    embed = speech(npc.name, colour_of(npc), words)
    await remark(loaded, f"{bold(npc.name)}:\n{quoted(words)}", [loaded.player], Post(embeds=[embed]))


async def say(campaigns: Campaigns, caller: Caller, nation: str, words: str, to: str, here: int) -> Post:
    """`here` is the very channel or thread that the GM is in."""
    async with campaigns.write(caller) as campaign:
        campaign.require_gm()
        if not words.strip():
            raise Refusal("There is nothing to say in that.")
        npc = find(nation, ((each.name, each) for each in campaign.world.state.nations.values()), "nation")
        if npc not in nations_the_gm_speaks_for(campaign):
            why = "is out of the game" if npc.out else "has a player, who speaks for it"
            raise Refusal(f"{npc.name} {why}.", "TREK-113")
        loaded = await (_audience(campaign, npc, to) if to else _matter_in(campaign, here))
        if loaded:
            await unseal(loaded)
        if loaded and loaded.details == Talk(npc.id):
            await answer(loaded, words)
            await post_embed(loaded)
            return await loaded.shown() if to else Post(f"Said as {bold(npc.name)}.")
        campaign.send(ToChannel(here), Post(embeds=[speech(npc.name, colour_of(npc), words)]))
        if loaded:
            save_remark(loaded, f"{bold(npc.name)}:\n{quoted(words)}")
            log(loaded, f"Spoke as {npc.name} in {loaded.row.title}")
        else:
            public = here in (campaign.row.table_channel_id, campaign.row.updates_channel_id)
            campaign.log(f"Spoke as {npc.name}", audience=None if public else [])
        return Post(f"Said as {bold(npc.name)}.")


async def _audience(campaign: LockedCampaign, npc: Nation, to: str) -> LoadedMatter[LockedCampaign]:
    hearer = nation_named(campaign.world, to)
    if campaign.seat_of(hearer.id) is None:
        raise Refusal(f"{hearer.name} has no player to hear it.", "TREK-113")
    going = await _open_talks(campaign, hearer.id, npc.id)
    return going or await file(campaign, hearer.id, npc.name, Talk(npc.id), players_move=True)


async def _matter_in(campaign: LockedCampaign, here: int) -> LoadedMatter[LockedCampaign] | None:
    for loaded in await load_matters(campaign):
        if (await loaded.matter()).thread_id == here:
            return loaded
    return None
