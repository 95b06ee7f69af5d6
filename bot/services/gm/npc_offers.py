"""Offers to a computer nation that the GM answers for (TREK-125).

They are facts of the state and not matters. An update that is run again gives the GM's answers again.
"""

from typing import NamedTuple

from bot.games.core.refusal import Refusal
from bot.games.trektek.gm.editing.grammar import nation_named
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.state import Offer
from bot.games.trektek.planning.deal_notation import mirrored, read_deal
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.rules.trade.offers import waiting_for_gm
from bot.present.common.post import Button, Form, Post
from bot.present.common.text import bold, escape
from bot.present.trektek.screens.deal_builder import typing_form
from bot.present.trektek.words.offers import gm_offer_button, offer_words
from bot.services.campaigns.base import computer
from bot.services.campaigns.base.gm_notices import disclose_look, intervening
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.players.order_checks import Request, TakenOrder, work_out
from bot.services.campaigns.players.orders import make_known
from bot.services.common.caller import Caller
from bot.services.common.off_lock import repeatable


class Verdict(NamedTuple):
    verb: str
    """`accept`, `decline`, `computer` or `counter`."""
    give: str = ""
    get: str = ""


async def _offer(campaign: LockedCampaign, offer_id: str) -> Offer:
    campaign.require_gm()
    offer = next((each for each in waiting_for_gm(campaign.world.state) if each.id == offer_id), None)
    if offer is None:
        raise Refusal("That offer no longer waits for you.", "TREK-125")
    await disclose_look(campaign, f"an offer to {campaign.world.name(offer.receiver)}")
    return offer


async def show(campaigns: Campaigns, caller: Caller, offer_id: str) -> Post:
    async with campaigns.write(caller) as campaign:
        offer = await _offer(campaign, offer_id)
    npc = campaign.world.state.nations[offer.receiver]
    verbs = {
        "Accept": "accept",
        "Counter": "counter",
        "Decline": "decline",
        "Let the computer decide": "computer",
    }
    buttons = [gm_offer_button(label, campaign.head, offer.id, verb) for label, verb in verbs.items()]
    means = (
        f"-# You answer for {escape(npc.name)}, which is {npc.temperament} and has {npc.treasury} resources."
    )
    return Post(f"{offer_words(campaign.world, offer)}\n{means}", rows=[buttons])


async def counter_form(campaigns: Campaigns, caller: Caller, offer_id: str) -> Form:
    async with campaigns.write(caller) as campaign:
        offer = await _offer(campaign, offer_id)
    title = f"Counter as {campaign.world.name(offer.receiver)}"
    return typing_form(title, "npc-offer", [campaign.head, offer.id, "counter"], mirrored(offer))


@repeatable
async def answer(campaigns: Campaigns, caller: Caller, offer_id: str, verdict: Verdict) -> Post:
    async with campaigns.write(caller) as campaign:
        offer = await _offer(campaign, offer_id)
        campaign.require_time_left()
        words = await _answer(campaign, offer, verdict)
    return Post(words, rows=[[Button("Inbox", "gm-inbox", [campaign.head], emoji="📥")]])


async def _answer(campaign: LockedCampaign, offer: Offer, verdict: Verdict) -> str:
    npc = offer.receiver
    pending = [each.order for each in await campaign.filed(npc)]
    batch = await campaign.off_lock(
        work_out, Request(npc, pending, campaign.head, [(offer, verdict)], _order, True, "")
    )
    (taken,) = batch.outcomes
    if isinstance(taken, Refusal):
        raise taken
    assert isinstance(taken, TakenOrder), "a request that is sure is asked no question"
    assert batch.state, "an answer takes effect at once"
    campaign.adopt(batch.state)
    await make_known(campaign, taken, None)
    act = f"For {campaign.world.name(npc)}: {taken.accepted.order.text}"
    campaign.log(act, audience=offer.parties)
    return f"✅ {escape(act)}"


def _order(plan: Plan, given: tuple[Offer, Verdict]) -> o.AnyOrder:
    offer, verdict = given
    if verdict.verb == "counter":
        return read_deal(plan.view, offer.sender, verdict.give, verdict.get, offer.id).order
    if verdict.verb == "computer":
        return computer.choice(plan.view, offer)
    return o.Reply(offer=offer.id, accepts=verdict.verb == "accept")


@repeatable
async def set_negotiator(campaigns: Campaigns, caller: Caller, name: str, *, is_gm: bool) -> str:
    async with intervening(campaigns, caller) as campaign:
        nation = nation_named(campaign.edit(), name)
        if nation.temperament is None:
            raise Refusal(f"The computer does not play {nation.name}. /gm substitute can hand it over.")
        if not is_gm and (
            count := sum(offer.receiver == nation.id for offer in waiting_for_gm(campaign.world.state))
        ):
            raise Refusal(f"Answer the offers to {nation.name} first: /gm inbox has {count}.", "TREK-125")
        nation.gm_negotiates = is_gm
        campaign.log(f"Left the offers of {nation.name} to {'the GM' if is_gm else 'the computer'}", "", [])
    if is_gm:
        return f"📥 Players' offers to {bold(nation.name)} now wait in `/gm inbox`, and it makes none itself."
    return f"🤖 {bold(nation.name)} answers and makes its own offers."
