"""A GM who also plays: what they are kept from, and when everyone is told."""

from bot.games.trektek.model.events import News
from tests.support.server.messages import buttons_of, text_of
from tests.support.trektek.campaigns import THREE_REALMS, Table
from tests.support.trektek.gm import public, with_playing_gm
from tests.support.trektek.matters import in_thread


def looks(table):
    return public(table).count("has looked at")


async def test_a_rivals_matter_is_sealed_until_it_is_opened_and_all_are_told_once(world):
    table = await with_playing_gm(world)
    await table.slash("bob", "council propose", kind="trait", name="Ambush", idea="Against Avalon")
    thread = table.thread("Proposal")
    assert in_thread(table, thread, "gm", "bob") == ["bob"]
    assert world.gm.id not in [user for post in thread.history() for user in world.pinged(post)]
    assert "A rival's matter waits" in text_of(table.thread("GM desk").history())
    inbox = await table.slash("gm", "gm inbox")
    assert "Ambush" not in text_of(inbox) + await table.say("gm", "council list")
    assert (buttons_of(inbox), looks(table)) == (["1. Open, and tell all", "Notices"], 0)
    assert "Ambush" not in await table.say("gm", "inbox")

    assert "Against Avalon" in text_of(await table.tap("gm", inbox, "Open"))
    assert in_thread(table, thread, "gm") == ["gm"]
    await table.update()
    await table.tap("gm", await table.slash("gm", "gm inbox"), "Open")
    assert looks(table) == 1


async def test_rivals_talk_alone_until_the_gm_listens(world):
    table = await with_playing_gm(world, THREE_REALMS)
    await table.slash("bob", "diplomacy talk", nation="Corvin", message="Down with Avalon")
    thread = table.thread("Brack and Corvin")
    assert in_thread(table, thread, "gm", "bob", "carol") == ["bob", "carol"]
    await table.slash("gm", "gm listen", nation="Corvin", other="Brack")
    assert (in_thread(table, thread, "gm"), looks(table)) == (["gm"], 1)


async def test_a_rivals_aims_stay_off_the_desk(world):
    table = await with_playing_gm(world)
    form = await table.tap("bob", await table.slash("bob", "nation"), "Aims")
    await world.fill(world.member("bob"), form, goal="Burn Camelot")
    assert "Burn Camelot" not in text_of(table.thread("GM desk").history())


async def test_only_acts_that_show_a_secret_are_announced(world):
    table = await with_playing_gm(world, THREE_REALMS)
    harmless = [
        ("grant", {"nation": "Brack", "outcome": "+5 resources"}),
        ("grant", {"nation": "Brack", "outcome": "three wishes"}),
        ("edit", {"text": "hex E5 terrain forest"}),
        ("edit", {"text": "army Nonesuch move E5"}),
        ("event start", {"name": "Boiler Day", "at": "Brackholm"}),
        ("quest give", {"nation": "Brack", "quest": "The Swarming"}),
        ("quest place", {"at": "E5", "quest": "The Swarming"}),
        ("quest mark", {"nation": "Avalon", "quest": "None"}),
        ("npc add", {"name": "Lull"}),
    ]
    for command, options in harmless:
        await table.slash("gm", f"gm {command}", **options)
        assert looks(table) == 0, command
    revealing = [
        ("edit", {"text": "treasury Brack +1"}),
        ("grant", {"nation": "Brack", "outcome": "-900 resources"}),
        ("quest mark", {"nation": "Brack", "quest": "None"}),
    ]
    for count, (command, options) in enumerate(revealing, 1):
        for _ in range(2):
            await table.slash("gm", f"gm {command}", **options)
        assert looks(table) == count, command


async def test_all_are_told_when_a_gm_takes_a_nation_in_mid_campaign(table):
    await table.slash("gm", "gm substitute", nation="Avalon", member=table.world.gm)
    assert "a GM, now plays **Avalon**" in public(table)


async def test_rulings_to_apply_by_hand_wait_behind_a_button(world):
    table = await with_playing_gm(world)
    async with world.services.campaigns.write((await table.loaded()).row.id) as campaign:
        campaign.note([News(audience=(), kind="ruling", nation="n2", thing="Horses bolt")])
    await table.update()
    desk = table.thread("GM desk").history()
    assert "Horses" not in text_of(desk)
    assert ("Horses" in text_of(await table.tap("gm", desk, "Read them")), looks(table)) == (True, 1)


async def test_a_gm_who_plays_is_not_shown_whose_secret_action_waits(world):
    table = await with_playing_gm(world)
    await table.slash("bob", "orders custom", text="Poison the wells")
    inbox = await table.slash("gm", "gm inbox")
    assert "Action: sealed" in text_of(inbox)
    assert "Brack" not in f"{text_of(inbox)} {buttons_of(inbox)} {text_of(table.thread('GM desk').history())}"


async def test_talks_of_several_with_an_npc_reach_a_gm_who_plays(world):
    dun = '\n[nations.Dun]\ntemperament = "peaceful"\nsettlements = { Dunholm = { at = "M7" } }\n'
    table = await Table(world).create(THREE_REALMS + dun, {"gm": "Avalon", "bob": "Brack", "carol": "Corvin"})
    await table.slash("bob", "diplomacy talk", nation="Corvin", also="Dun", message="A league?")
    opened = await table.tap("gm", await table.slash("gm", "gm inbox"), "Open, and tell all")
    assert "/gm listen nation: Brack other: Corvin; Dun" in text_of(opened)
    await table.slash("gm", "gm listen", nation="Brack", other="Corvin; Dun")
    assert in_thread(table, table.thread("Brack, Corvin and Dun"), "gm") == ["gm"]
