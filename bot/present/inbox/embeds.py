"""One matter as an embed, and many as a list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.games.core.input.names import counted, listed
from bot.games.trektek.gm.inventions import Invention, entry_of, lacking
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.words.stock import verbatim
from bot.present.common.post import Button, Embed, EmbedField, Post, Row
from bot.present.common.text import bold, channel_mention, clip, escape, user_mention
from bot.present.inbox.controls import open_menu, quick_buttons
from bot.present.inbox.kinds import RULED, Action, Applicant, Claim, Dispute, Matter, Proposal, Roleplay, Talk
from bot.present.trektek.words.custom_actions import ruling_lines, terms
from bot.present.trektek.words.effects import describe_entry
from bot.present.trektek.words.wording import PLAIN, STORY, lines, plain_name, sections

WITH_BUTTONS = 4
"""A message has five rows, and the last is kept for the menu."""


def quoted(text: str) -> str:
    return verbatim("\n".join(f"> {escape(line)}" for line in text.splitlines()))


def heading(matter: Matter) -> str:
    """Plain text."""
    nation = f" ({matter.nation_name})" if matter.nation_name and not matter.sealed else ""
    return f"{matter.details.noun}{nation}: {verbatim(matter.title)}"


def matter_embed(matter: Matter, remarks: Sequence[str] = ()) -> Embed:
    fields = list(_draft(matter, matter.details)) if isinstance(matter.details, Proposal) else []
    standing = matter.verdict or f"Waits for {matter.waits_for}"
    return Embed(
        f"{matter.details.emoji} {escape(heading(matter))}",
        _body(matter),
        [*fields, *sections(("So far", remarks))],
        PLAIN if matter.verdict else STORY,
        footer=f"{standing} · since turn {matter.turn}" if not matter.verdict else standing,
    )


def _body(matter: Matter) -> str:
    match details := matter.details:
        case Action():
            return _action(matter, details)
        case Claim():
            return lines(escape(details.task), quoted(details.words))
        case Roleplay():
            paid = details.reward and f"\nEarned already: {details.reward}"
            note = "-# Play it out at your own pace: no update waits for it. It may end well or badly."
            return lines(escape(details.scene) or "The objective is met. The GM sets the scene.", paid, note)
        case Talk():
            return f"{bold(matter.nation_name)} and {bold(matter.title)}, for whom the GM speaks."
        case Dispute():
            return quoted(details.about) or "The player asks the GM to look at this."
        case Applicant():
            wish = (
                f"found {bold(details.name)}: {escape(listed([details.government, *details.doctrines]))}"
                if details.government
                else f"take over {bold(details.name)}"
            )
            rate = matter.world.book.number("latecomers.grant")
            grant = f"The usual catch-up grant is {rate} resources for each turn missed."
            if any(nation.name == details.name and nation.away for nation in matter.world.nations()):
                grant = "The caretaker has been playing it, so it usually gets no catch-up grant."
            return lines(f"{user_mention(matter.user_id)} asks to {wish}.", "" if matter.verdict else grant)
        case Proposal():
            invention = details.invention
            origin = f", starting from {bold(invention.base)}" if invention.base else ""
            return lines(f"A new {invention.kind}{origin}.", quoted(invention.idea))


def _action(matter: Matter, details: Action) -> str:
    asked = lines(quoted(details.action.words), f"-# {terms(details.action)}")
    if details.ruling:
        when = "-# An update will roll it." if matter.verdict == RULED else ""
        return lines(asked, *map(escape, ruling_lines(matter.world, details.ruling)), when)
    aim = f"Aimed at {bold(plain_name(matter.world, details.target))}." if details.target else ""
    return lines(asked, aim, f"It takes {details.turns} turns of work." if details.turns > 1 else "")


def described(book: Rulebook, invention: Invention) -> str:
    """What it would cost and do, in the words that /rules would use. Markdown."""
    trial = book.with_entries(invention.table, {invention.name: entry_of(invention)})
    words = describe_entry(trial, invention.table, invention.name)
    return escape(words if invention.cost is not None else words.removeprefix("Costs 0.").strip())


def _draft(matter: Matter, proposal: Proposal) -> Iterator[EmbedField]:
    missing = "" if matter.verdict else lacking(proposal.invention)
    words = lines(described(matter.world.book, proposal.invention), missing and f"*It needs {missing}.*")
    yield from sections(("The draft", [words]))
    if not matter.electors:
        yield from sections(
            ("The Council", [] if matter.verdict else ["No one can vote, so the GM decides alone."])
        )
        return
    silent = [user for user in matter.electors if user not in (*proposal.ayes, *proposal.noes)]
    sides = {"For": proposal.ayes, "Against": proposal.noes, "Not voted": silent}
    votes = [
        f"{side}: {', '.join(map(user_mention, voters))}"
        for side, users in sides.items()
        if (voters := [user for user in users if user in matter.electors])
    ]
    yield EmbedField("The Council", lines(advice_words(matter), *votes))


def advice_words(matter: Matter) -> str:
    words = {"for": "is for it", "against": "is against it", "split": "is evenly split"}.get(matter.advice)
    return f"**The Council {words}.**" if words else ""


def speech(name: str, colour: int, text: str) -> Embed:
    return Embed(escape(name), verbatim(escape(text)), colour=colour)


def _line(matter: Matter) -> str:
    standing = matter.verdict or f"Waits for {matter.waits_for}, since turn {matter.turn}"
    link = f" · {channel_mention(matter.thread_id)}" if matter.thread_id else ""
    name, details = bold(heading(matter)), matter.details
    if isinstance(details, Action) and not matter.sealed:
        # It can be ruled on from the list, so the list has enough of it to go by.
        standing = f"{terms(details.action)} · {standing}"
        name = bold(heading(replace(matter, title=clip(details.action.words, 300))))
    if isinstance(details, Applicant):
        name += f", for {user_mention(matter.user_id)}"
    return f"{details.emoji} {name}\n-# {escape(standing)}{link}"


def list_post(title: str, matters: Sequence[Matter], empty: str, buttons: Sequence[Button] = ()) -> Post:
    body = lines(*map(_line, matters)) or empty
    menus = [open_menu(matters, [heading(each) for each in matters])] if matters else []
    return Post(embeds=[Embed(title, body, colour=STORY)], rows=[menus, buttons])


def inbox_post(chores: Sequence[tuple[str, Button]], matters: Sequence[Matter]) -> Post:
    """`chores` are what waits besides matters, each a line of markdown and the button that does it."""
    entries = [(words, [button]) for words, button in chores]
    entries += [(_line(matter), quick_buttons(matter)) for matter in matters]
    if not entries:
        return Post(embeds=[Embed("📥 Inbox", "Nothing waits for you.", colour=PLAIN)])
    rows: list[Row] = [
        [Button(clip(f"{number}. {each.label}", 80), each.action, each.args, each.style) for each in buttons]
        for number, (_, buttons) in enumerate(entries[:WITH_BUTTONS], 1)
    ]
    if len(entries) > WITH_BUTTONS:
        labels = [f"{number}. {heading(each)}" for number, each in enumerate(matters, len(chores) + 1)]
        rows.append([open_menu(matters, labels)])
    body = lines(*(f"`{number}` {words}" for number, (words, _) in enumerate(entries, 1)))
    return Post(embeds=[Embed(f"📥 Inbox: {counted(len(entries), 'thing')}", body, colour=STORY)], rows=rows)
