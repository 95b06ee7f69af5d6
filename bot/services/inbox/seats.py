"""Covering for a player: the GM acts for their nation, or hands it to someone else or to the computer."""

from msgspec.structs import replace

from bot.games.core.refusal import Refusal
from bot.games.trektek.gm.editing.grammar import nation_named
from bot.games.trektek.model.content import Temperament
from bot.games.trektek.model.state import Nation
from bot.present.common.post import Post
from bot.present.common.text import bold, escape, user_mention
from bot.present.inbox.kinds import Applicant
from bot.present.trektek.orders.receipts import orders_post
from bot.present.trektek.words.controls import my_turn, stop_acting
from bot.present.trektek.words.wording import lines
from bot.services.campaigns.base.deadlines import close_if_all_ready
from bot.services.campaigns.base.gm_notices import is_rival
from bot.services.campaigns.base.lobby import refresh_lobby
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.base.votes import clear_ballot
from bot.services.campaigns.players.nations import require_unseated
from bot.services.campaigns.players.orders import pending_orders_of
from bot.services.campaigns.turns.lifecycle import play_computers
from bot.services.common.caller import Caller
from bot.services.common.off_lock import on_thread, repeatable
from bot.services.inbox.access import AccessChange, evict, evict_from_rivals
from bot.services.inbox.listing import load_matters
from bot.services.inbox.loaded_matter import post_embed
from data.store.tables.campaigns import GM, LOBBY


@repeatable
async def act_as(campaigns: Campaigns, caller: Caller, name: str = "") -> Post:
    """With no name, or that of their own nation, the GM is themself again."""
    async with campaigns.write(caller) as campaign:
        campaign.require_gm()
        me = next(each for each in campaign.staff if (each.user_id, each.role) == (caller.user_id, GM))
        nation, before = nation_named(campaign.world, name) if name else None, campaign.acting_for
        if nation is None or (campaign.seat and campaign.seat.nation_id == nation.id):
            if not before:
                raise Refusal("You are acting for no other nation. Name one with /gm act-as to start.")
            me.acting_for = ""
            campaign.log(f"Stopped acting for {campaign.world.name(before)}", audience=[before])
            return Post(f"You no longer act for {bold(campaign.world.name(before))}.")
        campaign.require_live()
        me.acting_for = nation.id
        if before != nation.id:
            _disclose(campaign, nation)
        text = lines(
            f"🎭 **You now act for** {bold(nation.name)}. "
            "Every player's command and button of yours is theirs, "
            "and you see only what they see, until you stop here or with `/gm act-as` alone.",
            "These are the computer's orders. Cancel any, or give your own." if nation.temperament else "",
        )
        pending_orders = await pending_orders_of(campaign)
    post = await on_thread(caller.user_id, lambda: orders_post(pending_orders))
    rows = [row for row in post.rows if my_turn(campaign.head) not in row]
    return replace(post, text=text, rows=[*rows, [my_turn(campaign.head), stop_acting(campaign.head)]])


def _disclose(campaign: LockedCampaign, nation: Nation) -> None:
    campaign.log(f"Began acting for {nation.name}", audience=[nation.id])
    campaign.whisper(
        nation.id, f"🎭 The GM is acting for {bold(nation.name)}. You will be told of each order."
    )
    if campaign.seat and is_rival(campaign):
        own = campaign.world.name(campaign.seat.nation_id)
        campaign.log(f"Looked at the secrets of {nation.name}, while playing {own}")
        campaign.announce(
            f"👁️ {user_mention(campaign.user_id)}, a GM who plays {bold(own)}, is acting for another nation, "
            f"and can see the secrets of {escape(nation.name)}."
        )


@repeatable
async def substitute(
    campaigns: Campaigns, caller: Caller, name: str, user_id: int | None, temperament: Temperament | None
) -> AccessChange:
    async with campaigns.write(caller) as campaign:
        campaign.require_gm()
        if (user_id is None) == (temperament is None):
            raise Refusal("Choose either a member or a temperament for the computer.")
        nation = nation_named(campaign.edit(), name)
        if user_id is not None:
            require_unseated(campaign, user_id)
        elif nation.temperament == temperament:
            raise Refusal(f"The computer plays {nation.name} that way already.")
        done = AccessChange(campaign.row.guild_id)
        text = await pass_nation(campaign, nation.id, user_id, temperament, done)
        if temperament and campaign.row.status != LOBBY:
            await play_computers(campaign, [nation.id])
            campaign.custom_changed = True
            close_if_all_ready(campaign)
        await refresh_lobby(campaign)
        then = "The orders so far stand." if user_id else "`/gm act-as` shows its orders, and overrides them."
        done.answer = Post(f"{text} {then}")
        return done


async def pass_nation(
    campaign: LockedCampaign,
    nation_id: str,
    user_id: int | None,
    temperament: Temperament | None,
    done: AccessChange,
) -> str:
    """To a member, to the computer, or with neither to no one. Returns what all are told."""
    world, old = campaign.edit(), campaign.seat_of(nation_id)
    nation = world.state.nations[nation_id]
    for seat in [seat for seat in campaign.seats if seat is old or seat.user_id == user_id]:
        campaign.seats.remove(seat)
        await campaign.session.delete(seat)
        if seat is not old and not world.state.nations[seat.nation_id].out:
            done.evictions += await evict(campaign, seat.user_id, keeps_own=False)
    await campaign.session.flush()
    nation.temperament, nation.away = temperament, False
    world.changed()
    if old:
        done.roles.append((old.user_id, campaign.row.player_role_id, False))
        done.evictions += await evict(campaign, old.user_id, keeps_own=False)
    if user_id is not None:
        await _seat(campaign, user_id, nation)
        done.evictions += await evict_from_rivals(campaign, user_id)
        done.roles.append((user_id, campaign.row.player_role_id, True))
    heir = user_mention(user_id) if user_id else f"the computer ({temperament})" if temperament else "no one"
    text = f"🔁 {bold(nation.name)} passes {f'from {user_mention(old.user_id)} ' if old else ''}to {heir}."
    told = [user for user in (old.user_id if old else None, user_id) if user]
    campaign.announce(Post(text, rows=[[my_turn(campaign.head)]] if user_id else [], ping_users=told))
    campaign.log(f"Handed {nation.name} to {'a new player' if user_id else heir}")
    return text


async def _seat(campaign: LockedCampaign, user_id: int, nation: Nation) -> None:
    campaign.seat_user(user_id, nation.id)
    await clear_ballot(campaign, nation.id)
    for member in campaign.staff:
        if (member.user_id, member.acting_for) == (user_id, nation.id):
            member.acting_for = ""
    for loaded in await load_matters(campaign):
        if isinstance(loaded.details, Applicant) and loaded.row.user_id == user_id:
            loaded.row.verdict = f"Given {nation.name}"
            await post_embed(loaded)
        elif loaded.row.nation_id == nation.id:
            await post_embed(loaded)
