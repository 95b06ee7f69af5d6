"""Joining a campaign that has started: an application, which the GM admits or declines."""

from bot.games.core.input.names import fold, new_name
from bot.games.core.refusal import Refusal
from bot.games.trektek.setup.founding import check_doctrines
from bot.present.common.post import Form, Post
from bot.present.common.text import bold, escape, user_mention
from bot.present.inbox.forms import NEW_START, admit_form
from bot.present.inbox.kinds import Applicant, Matter
from bot.present.trektek.words.controls import my_turn, profile_buttons
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.lobby import vacant_nations
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.players.nations import Application, require_unseated, seat_nation, spelled_out
from bot.services.common.caller import Caller
from bot.services.common.directory import Directory
from bot.services.inbox.access import AccessChange, evict_from_rivals
from bot.services.inbox.listing import file, load_matters
from bot.services.inbox.loaded_matter import (
    LoadedMatter,
    MatterControl,
    changing_matter,
    gm,
    load_matter,
    post_embed,
    remark,
)

LARGEST_GRANT = 100_000


def _checked(campaign: Campaign, application: Application) -> Applicant:
    """Whether the map has room is left to the GM, who can make some or offer a vacant nation."""
    for nation in vacant_nations(campaign):
        if fold(nation.name) == fold(application.name):
            return Applicant(nation.name)
    if not application.government:
        raise Refusal(f"{application.name} has a player now. /join asks for a nation of your own.")
    wanted = spelled_out(campaign.book, application)
    check_doctrines(campaign.book, wanted.doctrines)
    taken = ["Bandits", *(nation.name for nation in campaign.world.state.nations.values())]
    return Applicant(new_name(wanted.name, "nation", taken), wanted.government, tuple(wanted.doctrines))


async def apply(campaigns: Campaigns, caller: Caller, application: Application) -> Post:
    """A second application takes the place of the first."""
    async with campaigns.write(caller) as campaign:
        campaign.require_started()
        require_unseated(campaign, caller.user_id)
        applicant = _checked(campaign, application)
        mine = (
            loaded
            for loaded in await load_matters(campaign, Applicant)
            if loaded.row.user_id == caller.user_id
        )
        if (loaded := next(mine, None)) is None:
            loaded = await file(campaign, "", applicant.name, applicant)
        elif loaded.details != applicant:
            loaded.details, loaded.row.title = applicant, applicant.name
            loaded.row.step += 1
            await post_embed(loaded)
        return await loaded.shown(
            f"{escape(campaign.row.name)} has started, so the GM is asked to let you in. "
            "`/inbox` will show the answer."
        )


async def ask_for_seat(campaigns: Campaigns, caller: Caller, nation_id: str) -> Post:
    async with campaigns.read(caller) as campaign:
        nation = campaign.world.state.nations.get(nation_id)
        if nation is None or nation.out:
            raise Refusal("That nation is out of the game. /join asks for one of your own.", "TREK-78")
    return await apply(campaigns, caller, Application(nation.name))


def usual_grant(campaign: Campaign, name: str) -> int:
    """A nation that the caretaker has been playing has nothing to catch up (TREK-129)."""
    if any(nation.name == name and nation.away for nation in vacant_nations(campaign)):
        return 0
    return min(LARGEST_GRANT, campaign.book.number("latecomers.grant") * (campaign.turn - 1))


def terms_form(loaded: LoadedMatter[Campaign], matter: Matter) -> Form:
    applicant, vacant = loaded.of(Applicant), [nation.name for nation in vacant_nations(loaded.campaign)]
    return admit_form(
        matter,
        vacant,
        NEW_START if applicant.government else applicant.name,
        usual_grant(loaded.campaign, applicant.name),
    )


def _read_grant(text: str) -> int:
    if not text.isdecimal() or int(text) > LARGEST_GRANT:
        raise Refusal(f"The catch-up grant is a whole number from 0 to {LARGEST_GRANT:,}.")
    return int(text)


async def admit(
    campaigns: Campaigns,
    directory: Directory,
    matter_control: MatterControl,
    place: str = "",
    grant: str | None = None,
) -> AccessChange:
    """As they asked and with the usual grant, unless the GM gives other terms."""
    async with campaigns.read(matter_control.caller) as before:
        asker = (await load_matter(before, matter_control, gm)).row.user_id
    if await directory.departed(before.row.guild_id, [asker]):
        raise Refusal("They have left the server. Decline it, or admit them once they are back.")
    async with changing_matter(campaigns, matter_control, gm) as loaded:
        campaign, applicant, user = loaded.campaign, loaded.of(Applicant), loaded.row.user_id
        campaign.require_open()
        amount = usual_grant(campaign, place or applicant.name) if grant is None else _read_grant(grant)
        if place == NEW_START and not applicant.government:
            raise Refusal(
                "They asked for a vacant nation, and have chosen no government. They can with /join."
            )
        wanted = Application(applicant.name, applicant.government, applicant.doctrines)
        wanted = wanted if place in ("", NEW_START) else Application(place)
        if not wanted.government and wanted.name not in (nation.name for nation in vacant_nations(campaign)):
            raise Refusal(f"{wanted.name} is no longer vacant.")
        nation = await seat_nation(campaign, user, wanted)
        nation = campaign.edit().state.nations[nation.id]
        nation.catch_up = amount
        nation.treasury += amount
        extra = f", with {amount} resources to catch up" if amount else ""
        loaded.row.verdict = f"Admitted as {nation.name}{extra}"
        campaign.log(f"Admitted a late joiner as {nation.name}{extra}")
        text = f"🚩 {user_mention(user)} joins the campaign, and leads {bold(nation.name)}{extra}."
        campaign.announce(
            Post(text, rows=[[my_turn(campaign.head), *profile_buttons(campaign.head)]], ping_users=[user])
        )
        await remark(loaded, text)
        evictions = await evict_from_rivals(campaign, user)
        return AccessChange(
            campaign.row.guild_id,
            await loaded.shown(),
            [(user, campaign.row.player_role_id, True)],
            evictions,
        )
