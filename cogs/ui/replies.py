"""Answering an interaction, whether or not it has been deferred or answered already."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

import aiohttp
import discord
import msgspec
from discord.app_commands import Choice

from bot.present.common.own_words import reworded, reworded_form
from bot.present.common.paging import is_short, leaves, paginate
from bot.present.common.post import Button, Form, Post, as_post
from bot.services.common.context import subject
from bot.services.common.own_words import wording_off_loop
from bot.services.outbox.destinations import ToUser
from bot.services.outbox.notices import Notice, Reader
from cogs.ui.client import Interaction
from cogs.ui.widgets import to_edit, to_modal, to_send
from data.store.failures import Saved, outage_of, saved_so_far
from data.store.interactions import HandledElsewhere, is_claimed

log = logging.getLogger(__name__)

# Discord waits 3 seconds, and the deferral itself has to travel.
PATIENCE = 2.0
# More bytes than this may take longer to upload than the second that is left.
_QUICK_UPLOAD = 64 * 2**10
# Seconds, enough for the largest file on a slow line. discord.py sleeps out any 429 on an answer.
LONGEST_ANSWER = 120.0
TURN_PAGE = "page"
OPEN_FORM = "form"
# No such channel, message, webhook or interaction; an expired token.
_GONE = (10003, 10008, 10015, 10062, 50027)
_ALREADY_ACKNOWLEDGED = 40060


class Stalled(TimeoutError):
    """Discord took too long over an answer."""


class Pages(msgspec.Struct, frozen=True, tag="Pages"):
    pages: Sequence[Post]


@dataclass
class _Exchange:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Who sees the "thinking" message, if there is one. The next message takes its place and its audience.
    thinking: Literal["private", "public", "unknown"] | None = None
    answered: bool = False
    acknowledged_elsewhere: bool = False
    late_deferral: asyncio.Task[None] | None = None


def _exchange(interaction: Interaction) -> _Exchange:
    exchange: _Exchange = interaction.extras.setdefault("exchange", _Exchange())
    return exchange


def _is_acknowledged(interaction: Interaction) -> bool:
    return interaction.response.is_done() or _exchange(interaction).acknowledged_elsewhere


@contextmanager
def _acknowledging(interaction: Interaction) -> Iterator[None]:
    """Discord takes one first response. If another process gave it, go on only after a change of ours."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
        if saved_so_far() is Saved.NOTHING:
            raise HandledElsewhere from None
        exchange = _exchange(interaction)
        exchange.acknowledged_elsewhere = True
        exchange.thinking = None if _is_on_private_message(interaction) else "unknown"


async def _stop_if_handled_elsewhere(interaction: Interaction) -> None:
    """What another process has just done would be refused here as done already, which must not be said."""
    if saved_so_far() is not Saved.NOTHING:
        return
    try:
        async with interaction.client.services.db.read() as session:
            if await is_claimed(session, interaction.id):
                raise HandledElsewhere
    except Exception as error:
        # The answer may be the very news that the database has failed.
        log.warning("Interaction %s could not be looked up: %s", interaction.id, outage_of(error) or error)


async def reply(
    interaction: Interaction, post: Post | str, *, public: bool = False, replace: bool = False
) -> None:
    """Answer with a post or some markdown. Never call this inside a transaction.

    A long private answer becomes pages, and a long public one several messages. With `replace`, a private
    answer takes the place of the private message whose control was used, if there is one. If Discord fails
    once something has been saved, the answer goes by DM.
    """
    await _stop_if_handled_elsewhere(interaction)
    post, saved = await _in_own_words(as_post(post)), saved_so_far()
    try:
        await _show(interaction, post, public=public, replace=replace)
    except Exception as error:
        if saved is not Saved.SOMETHING or not is_discords_failure(error):
            raise
        log.warning("The answer to interaction %s goes by DM: %s", interaction.id, error)
        await _send_by_dm(interaction, post)


async def _in_own_words(post: Post) -> Post:
    words = await wording_off_loop()
    return post if words.is_stock else await asyncio.to_thread(reworded, post, words.say)


def is_discords_failure(error: BaseException) -> bool:
    """As against a request that the bot got wrong."""
    if isinstance(error, discord.HTTPException):
        return error.status in (401, 429) or error.status >= 500 or error.code in _GONE
    return isinstance(error, aiohttp.ClientError | discord.RateLimited | Stalled)


async def _send_by_dm(interaction: Interaction, post: Post) -> None:
    """Discord shows that the command failed, so its user would give an order that stands a second time."""
    services, user = interaction.client.services, interaction.user.id
    lost = "📨 Discord lost the bot's answer to you, but your request did arrive."
    hint = Post(f"{lost} The answer is in your `/inbox`.", ping_users=[user])
    here = "Here is the answer, without its buttons." if post.rows else "Here is the answer."
    answer = Post(f"{lost} {here}\n{post.text}".strip(), post.embeds, post.files)
    kept = Notice([Reader(user_id=user)], post=msgspec.structs.replace(post, text=f"{lost}\n{post.text}"))
    async with services.db.write() as session:
        dm = ToUser(user, hint, interaction.channel_id)
        services.outbox.enqueue(session, dm, answer, server_id=subject().get("guild"), notice=kept)


async def _show(interaction: Interaction, post: Post, *, public: bool, replace: bool) -> None:
    if public:
        for page in paginate(post):
            await _put(interaction, page, public=True, replace=False)
        return
    pages = leaves(post) if is_short(post) else await asyncio.to_thread(leaves, post)
    token = ""
    if len(pages) > 1:
        token = await interaction.client.services.button_store.put(interaction.user.id, Pages(pages))
    await _put(interaction, _with_arrows(pages, 0, token), public=False, replace=replace)


async def turn_page(interaction: Interaction, token: str, number: str) -> None:
    draft = await interaction.client.services.button_store.get(token, interaction.user.id, Pages)
    page = _with_arrows(draft.pages, int(number) % len(draft.pages), token)
    await _put(interaction, page, public=False, replace=True)


async def show_form(interaction: Interaction, form: Form) -> None:
    """Open a form. Where Discord allows none (after a defer or another form), offer a button for it."""
    await _stop_if_handled_elsewhere(interaction)
    exchange, form = _exchange(interaction), reworded_form(form, (await wording_off_loop()).say)
    async with exchange.lock:
        if not _is_acknowledged(interaction) and interaction.type != discord.InteractionType.modal_submit:
            with _acknowledging(interaction):
                modal = to_modal(form)
                interaction.client.open_forms[interaction.user.id, modal.custom_id] = form
                await interaction.response.send_modal(modal)
                exchange.answered = True
                return
    token = await interaction.client.services.button_store.put(interaction.user.id, form)
    button = Button(form.title, OPEN_FORM, [token], "primary")
    await reply(interaction, Post("Your form is ready.", rows=[[button]]))


async def open_form(interaction: Interaction, token: str) -> None:
    await show_form(
        interaction, await interaction.client.services.button_store.get(token, interaction.user.id, Form)
    )


async def show_choices(interaction: Interaction, choices: Sequence[Choice[str]]) -> None:
    with _acknowledging(interaction):
        await interaction.response.autocomplete(choices)


async def defer(interaction: Interaction, *, public: bool = False) -> None:
    """Tell Discord that the answer will take a while. Does nothing if it has been told anything.

    Call it before making a channel, role or thread: of two processes with nothing saved, only one returns.
    """
    exchange = _exchange(interaction)
    async with exchange.lock:
        if _is_acknowledged(interaction):
            return
        with _acknowledging(interaction):
            if _is_on_private_message(interaction) and not public:
                # Only this kind of deferral leaves the clicked message open to being replaced.
                await interaction.response.defer(thinking=False)
            else:
                await interaction.response.defer(thinking=True, ephemeral=not public)
                exchange.thinking = "public" if public else "private"


def defer_when_slow(interaction: Interaction) -> None:
    """Defer privately if the current task is still working on its answer when patience runs out."""

    def start() -> None:
        _exchange(interaction).late_deferral = asyncio.create_task(_defer_if_possible(interaction))

    timer = asyncio.get_running_loop().call_later(PATIENCE, start)
    if task := asyncio.current_task():
        task.add_done_callback(lambda _: timer.cancel())


async def _defer_if_possible(interaction: Interaction) -> None:
    try:
        await defer(interaction)
    except (discord.HTTPException, OSError) as error:
        log.warning("Interaction %s could not be deferred: %s", interaction.id, error)


async def _put(interaction: Interaction, page: Post, *, public: bool, replace: bool) -> None:
    try:
        async with asyncio.timeout(LONGEST_ANSWER):
            if sum(len(file.data) for file in page.files) > _QUICK_UPLOAD:
                await defer(interaction, public=public)
            await _put_now(interaction, page, public=public, replace=replace)
    except TimeoutError as error:
        raise Stalled("Discord took too long over the answer.") from error


async def _put_now(interaction: Interaction, page: Post, *, public: bool, replace: bool) -> None:
    exchange, response = _exchange(interaction), interaction.response
    replace = replace and _is_on_private_message(interaction)
    async with exchange.lock:
        deferred_elsewhere = response.type == discord.InteractionResponseType.deferred_channel_message
        if deferred_elsewhere and not exchange.thinking and not exchange.answered:
            exchange.thinking = "unknown"
        original_is_clicked = response.type in (
            discord.InteractionResponseType.deferred_message_update,
            discord.InteractionResponseType.message_update,
        )
        if not _is_acknowledged(interaction):
            with _acknowledging(interaction):
                if replace:
                    await response.edit_message(**to_edit(page))
                else:
                    await response.send_message(**to_send(page), ephemeral=not public)
                exchange.answered = True
                return
        if exchange.thinking == ("public" if public else "private") or (replace and original_is_clicked):
            await interaction.edit_original_response(**to_edit(page))
        else:
            if exchange.thinking:
                # Until the thinking message is filled, a follow-up would take on its audience.
                await interaction.edit_original_response(content="Done." if public else "Answered privately.")
                exchange.thinking, exchange.answered = None, True
            await interaction.followup.send(**to_send(page), ephemeral=not public)
        exchange.thinking, exchange.answered = None, True


def _is_on_private_message(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def _with_arrows(pages: Sequence[Post], number: int, token: str) -> Post:
    if len(pages) == 1:
        return pages[0]
    arrows = [
        Button("Previous", TURN_PAGE, [token, number - 1], disabled=number == 0),
        Button(f"{number + 1} / {len(pages)}", TURN_PAGE, [token, number], disabled=True),
        Button("Next", TURN_PAGE, [token, number + 1], disabled=number == len(pages) - 1),
    ]
    return msgspec.structs.replace(pages[number], rows=[*pages[number].rows, arrows])
