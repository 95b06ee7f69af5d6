"""Splitting a post into messages that Discord accepts, with none of its text lost."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.present.common.post import Button, Embed, EmbedField, File, Menu, Post, Row
from bot.present.common.text import length, role_mention, user_mention

TEXT = 2000
TITLE = 256
BODY = 4096
FIELD_VALUE = 1024
FIELDS = 25
# Discord allows 2,048, but this leaves room in one embed for a full title and body.
FOOTER = 1024
ALL_EMBEDS = 6000
EMBEDS = 10
FILES = 10
FILE_BYTES = 10 * 2**20
ROWS = 5
BUTTONS = 5
OPTIONS = 25

_SHORT = 10_000
_FENCE = "```"


def is_short(post: Post) -> bool:
    """Whether paging it takes less time than handing it to a thread would."""
    fields = (each.value for embed in post.embeds for each in embed.fields)
    return sum(map(len, (post.text, *(embed.body for embed in post.embeds), *fields))) < _SHORT


def paginate(post: Post) -> list[Post]:
    """Messages to be sent one after another, with the controls on the last."""
    pages = _content_pages(post)
    first, *others = _row_groups(post, ROWS)
    return [*pages[:-1], replace(pages[-1], rows=first), *(Post(rows=rows) for rows in others)]


def leaves(post: Post) -> list[Post]:
    """Pages to be shown one at a time. If there are several, each has the controls and a row to spare."""
    if len(pages := paginate(post)) == 1:
        return pages
    pages = _content_pages(post)
    groups = _row_groups(post, ROWS - 1)
    return [
        replace(pages[min(number, len(pages) - 1)], rows=groups[min(number, len(groups) - 1)])
        for number in range(max(len(pages), len(groups)))
    ]


def split_text(text: str, longest: int) -> list[str]:
    """Pieces that end at a line's end if they can, else between words. Code blocks are reopened."""
    pieces = []
    room = longest - (len(_FENCE) + 1 if _FENCE in text else 0)
    while length(text) > longest:
        piece, text = _cut(text, room)
        if piece.count(_FENCE) % 2:
            piece, text = f"{piece}\n{_FENCE}", f"{_FENCE}\n{text}"
        pieces.append(piece)
    return [piece for piece in (*pieces, text) if piece.strip()]


def embed_size(embed: Embed) -> int:
    return length(embed.title + embed.body + embed.footer + "".join(f.name + f.value for f in embed.fields))


def _cut(text: str, room: int) -> tuple[str, str]:
    head = text[:room].encode("utf-16-le", "replace")[: 2 * room].decode("utf-16-le", "ignore")
    for gap in "\n ":
        # A cut within a reopened fence would make no progress.
        if (at := text.rfind(gap, 0, len(head) + 1)) > len(_FENCE) + 1:
            return text[:at], text[at + 1 :]
    splits_an_escape = (len(head) - len(head.rstrip("\\"))) % 2
    at = len(head) - splits_an_escape
    return text[:at], text[at:]


def _content_pages(post: Post) -> list[Post]:
    mentions = [*map(role_mention, post.ping_roles), *map(user_mention, post.ping_users)]
    unsaid = " ".join(mention for mention in dict.fromkeys(mentions) if mention not in post.text)
    pages = [
        Post(
            text,
            ping_users=[user for user in dict.fromkeys(post.ping_users) if user_mention(user) in text],
            ping_roles=[role for role in dict.fromkeys(post.ping_roles) if role_mention(role) in text],
        )
        for text in split_text(f"{unsaid}\n{post.text}" if unsaid else post.text, TEXT)
    ] or [Post()]
    shown = {name for embed in post.embeds for name in (embed.image, embed.thumbnail)}
    for whole in post.embeds:
        for embed in _split_embed(whole):
            _place(
                pages, [embed], [file for file in post.files if file.name in (embed.image, embed.thumbnail)]
            )
    for file in post.files:
        if file.name not in shown:
            _place(pages, [], [file])
    return pages


def _place(pages: list[Post], embeds: Sequence[Embed], files: Sequence[File]) -> None:
    last = pages[-1]
    fuller = replace(
        last,
        embeds=[*last.embeds, *embeds],
        files=[*last.files, *(file for file in files if file not in last.files)],
    )
    fits = (
        len(fuller.embeds) <= EMBEDS
        and sum(map(embed_size, fuller.embeds)) <= ALL_EMBEDS
        and len(fuller.files) <= FILES
        and (not files or sum(len(file.data) for file in fuller.files) <= FILE_BYTES)
    )
    if fits or last == Post():
        pages[-1] = fuller
    else:
        pages.append(Post(embeds=embeds, files=files))


def _split_embed(embed: Embed) -> list[Embed]:
    if length(embed.title) > TITLE:
        embed = replace(embed, title="", body=f"{embed.title}\n{embed.body}")
    if length(embed.footer) > FOOTER:
        embed = replace(embed, footer="", fields=[*embed.fields, EmbedField("", embed.footer)])
    parts = [Embed(body=body, colour=embed.colour) for body in split_text(embed.body, BODY) or [""]]
    parts[0] = replace(parts[0], title=embed.title, thumbnail=embed.thumbnail)
    for whole in embed.fields:
        for field in _split_field(whole):
            fuller = replace(parts[-1], fields=[*parts[-1].fields, field])
            if len(fuller.fields) <= FIELDS and embed_size(fuller) + length(embed.footer) <= ALL_EMBEDS:
                parts[-1] = fuller
            else:
                parts.append(Embed(fields=[field], colour=embed.colour))
    parts[-1] = replace(parts[-1], image=embed.image, footer=embed.footer)
    return [part for part in parts if embed_size(part) or part.image or part.thumbnail]


def _split_field(field: EmbedField) -> Iterator[EmbedField]:
    # Discord refuses an empty name or value, and a zero-width space is not empty.
    blank = "\u200b"
    if length(field.name) > TITLE:
        field = replace(field, name="", value=f"{field.name}\n{field.value}")
    for number, value in enumerate(split_text(field.value, FIELD_VALUE) or [blank]):
        yield EmbedField(field.name if field.name.strip() and not number else blank, value, field.inline)


def _row_groups(post: Post, most: int) -> list[list[Row]]:
    rows = [fitted for row in post.rows for fitted in _split_row(row)]
    return [rows[at : at + most] for at in range(0, len(rows), most)] or [[]]


def _split_row(row: Row) -> Iterator[Row]:
    buttons: list[Button] = []
    for control in row:
        if buttons and (isinstance(control, Menu) or len(buttons) == BUTTONS):
            yield buttons
            buttons = []
        if isinstance(control, Menu):
            yield from ([menu] for menu in _split_menu(control))
        else:
            buttons.append(control)
    if buttons:
        yield buttons


def _split_menu(menu: Menu) -> Iterator[Menu]:
    """Into even parts, so that none is left with a stray option or two."""
    total = len(menu.options)
    parts = math.ceil(total / OPTIONS)
    for part in range(parts):
        at = total * part // parts
        options = menu.options[at : total * (part + 1) // parts]
        span = f" ({at + 1}–{at + len(options)})" if parts > 1 else ""
        yield replace(
            menu,
            placeholder=menu.placeholder + span,
            options=options,
            min_values=min(menu.min_values, len(options)),
            max_values=min(menu.max_values, len(options)),
        )
