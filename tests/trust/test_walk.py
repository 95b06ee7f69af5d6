"""Every command, menu, control and autocomplete, tried by people with no right to it, and with nasty words.

The commands come from the live tree, and the controls from what the bot has shown to their owners.
It is one test, because setting the scene and finding its controls is a third of the work.
"""

from contextlib import closing

import discord
import pytest

from bot.present.post import Button, Form, Post, TextField
from cogs.ui.replies import OPEN_FORM, TURN_PAGE, Pages
from tests.support.messages import controls_of, text_of
from tests.trust import markup, samples
from tests.trust.ledger import Ledger, Property
from tests.trust.scene import CANARIES, marked, secrets_in, set_scene
from tests.trust.walker import BORROW, Controls, Lender, Walker, all_messages, commands_of


@pytest.fixture
def extra_cogs():
    return [Lender]


async def test_no_one_gains_a_power_or_a_secret_and_words_stay_words(world, database_file):
    # Its timer runs in real time, and would write while the ledger does.
    world.bot.scheduler.pause()
    for command in await world.bot.tree.fetch_commands():
        # Discord hides some commands, but a server may choose to show them to all.
        world.guild.set_command_permissions(command, {world.guild.default_role: True})
    controls = Controls()
    scene = await set_scene(world, lambda: controls.gather(all_messages(world)))
    assert all(scene.pictures[0])
    assert scene.pictures[0] == scene.pictures[1]
    abroad, office = await another_server(world)
    oscar, carol, bait = map(world.member, ("oscar", "carol", "bait"))
    corvin, match = await scene.table.nation("Corvin"), await scene.arena.match()
    controls.gather(all_messages(world)[::-1])
    in_the_open = [
        each for each in all_messages(world) if not each.ephemeral and can_read(world, carol, each)
    ]
    problems = [f"carol can read {secret}" for secret in secrets_in(words_in(in_the_open))]

    with closing(Ledger(database_file)) as ledger:

        def walker(member):
            return Walker(world, ledger, member, world.channel, scene.arena.channel)

        rightful = {"gm": walker(world.gm), "alice": walker(world.member("alice")), "oscar": walker(oscar)}
        forms = await find_controls(controls, rightful)
        for spare in await spares(scene):
            controls.add(spare)
        problems += [
            f"No one was shown a control for the action {name}. Add one to the scene, or to spares()."
            for name in set(world.bot.router.handlers) - controls.actions() - {BORROW}
        ]
        known = secrets_in(words_in(all_messages(world)))
        problems += [f"Not even its owner was shown {secret}" for secret in CANARIES.keys() - known]

        rivals = Property(carol.id, None, corvin.id, marked("Corvin"), match.row.id, "Blue")
        for who, intruder, own in (
            ("an outsider", walker(oscar), Property(oscar.id)),
            ("a rival", walker(carol), rivals),
            ("another server", Walker(world, ledger, abroad, office), Property(guild=abroad.guild.id)),
        ):
            await intrude(intruder, controls)
            problems += [
                f"As {who}, {step.name}: {wrong}"
                for step in intruder.steps
                for wrong in wrongs(intruder, step, own)
            ]
        problems += {
            f"Markup in {fault!r}" for each in all_messages(world) for fault in markup.faults(each, bait)
        }
        async for step in write_nastily(rightful, forms, bait):
            problems += [f"{step.name}: {wrong}" for wrong in let_loose(world, step, bait)]
    assert not problems, "\n".join(problems)


async def another_server(world):
    """The GM manages it too, and leads a faction there that is named like alice's."""
    guild = world.env.create_guild()
    admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    member, channel = guild.add_member(world.gm.user, roles=[admins]), guild.create_text_channel("office")
    await world.settle()
    await member.slash(channel, "faction create", name=marked("Avalon"))
    return member, channel


async def find_controls(controls, rightful):
    """Go wherever the commands and controls lead. Returns each form, with a walker who was shown it."""
    forms = []
    for command in commands_of(rightful["gm"].world):
        walker = rightful[samples.user_of(command.qualified_name)]
        await walker.slash(command, walker.options(command, optional=False))
    for walker in rightful.values():
        for step in walker.steps:
            controls.note(step)
            forms += [(step.form, walker)] * bool(step.form)
    for control in (each for each in controls if not isinstance(each, Form)):
        for walker in (rightful["gm"], rightful["alice"]):
            controls.note(step := await walker.use(control))
            forms += [(step.form, walker)] * bool(step.form)
            if step.form or step.changes:
                break
    return forms


async def spares(scene):
    """Controls that are shown only in states that the scene cannot be in as well."""
    world = scene.table.world
    alice, drafts = world.member("alice").id, world.services.drafts
    form = Form("vetch", "story-form", [0], [TextField("text", "The story")])
    head, match = (await scene.table.loaded()).head, (await scene.arena.match()).row
    return [
        *(
            Button("Tap", name, [head])
            for name in ("update", "publish", "resend", "gm-rulings", "battle", "stop-acting")
        ),
        Button("Tap", "match-rehome", [match.id]),
        Button("Tap", "match-done", [match.id, match.step]),
        Button("Tap", "match-consent", [match.id, match.step, "yes"]),
        Button("Tap", "match-practice", ["nsa", 0]),
        Button("Tap", "faction-aid", [1]),
        Button("Tap", "faction-rehome"),
        Button("Tap", OPEN_FORM, [await drafts.put(alice, form)]),
        Button("Tap", TURN_PAGE, [await drafts.put(alice, Pages([Post("vetch")])), 0]),
    ]


async def intrude(walker, controls):
    await walker.commands()
    await walker.menus("move First to A3")
    own = Controls()
    for step in walker.steps:
        own.note(step)
    for control in (*controls, *filter(samples.has_draft, own)):
        await walker.use(control)
    await walker.autocompletes()


def wrongs(walker, step, own):
    is_typing = isinstance(step.answer, list)
    seen = [each for each in step.messages if can_read(walker.world, walker.member, each)]
    secrets = secrets_in(f"{words_in(seen)}\n{step.answer if is_typing else step.answer.modal}")
    if any(table == "ply" for table, *_ in step.changes):
        # Once both sides have set up, both are shown.
        secrets.discard("a match's set-up")
    yield from (f"saw {secret}" for secret in secrets)
    yield from (f"changed {what}"[:300] for what in own.trespasses(step.changes))
    if not is_typing and "no longer works" in text_of(step.answer):
        yield "has arguments that its handler does not take"
    is_for_gms = step.name.startswith("/gm ") and not step.name.startswith("/gm log") and not is_typing
    if is_for_gms and own.user and "Only a GM" not in text_of(step.answer):
        yield f"was not told that it is for a GM, but: {text_of(step.answer)[:200]}"


def can_read(world, member, message):
    channel = world.env.backend.get_channel(message.channel_id)
    if channel.guild_id is None:
        return message.channel_id == member.user.dm_channel.id
    return channel.type != discord.ChannelType.private_thread.value or member.id in channel.thread_members


def words_in(messages):
    parts = [part for _, control in controls_of(messages) for part in (control, *control.get("options", ()))]
    labels = [part.get(key) or "" for part in parts for key in ("label", "description", "placeholder")]
    files = [each.filename + (each.description or "") for message in messages for each in message.attachments]
    return "\n".join([text_of(messages), *labels, *files])


async def write_nastily(rightful, forms, bait):
    """Each text option and each form's field in turn, while the others keep their samples."""
    for command in commands_of(rightful["gm"].world):
        walker = rightful[samples.user_of(command.qualified_name)]
        for option in (
            each for each in command.parameters if each.type.name == "string" and not each.choices
        ):
            words = markup.nasty(option.display_name, option.max_value, bait)
            yield await walker.slash(command, walker.options(command) | {option.display_name: words})
    done = set()
    for form, walker in forms:
        for field in form.fields:
            if isinstance(field, TextField) and (form.action, field.key) not in done:
                done.add((form.action, field.key))
                yield await walker.use(form, **{field.key: markup.nasty(field.key, field.max_length, bait)})


def let_loose(world, step, bait):
    if any(bait.id in world.pinged(each) for each in step.messages):
        yield "pinged someone"
    if any("\0" in value for *_, row in step.changes for value in row.values() if isinstance(value, str)):
        yield "stored a NUL, which PostgreSQL refuses"
    if not step.name.startswith(samples.GMS_OWN_MARKDOWN):
        yield from {f"markup in {fault!r}" for each in step.messages for fault in markup.faults(each, bait)}
