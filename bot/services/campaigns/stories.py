"""Words and pictures for the next update: the GM's story, and the players' (TREK-117)."""

from collections.abc import Sequence

from sqlmodel import col, delete, select, update

from bot.games.core.refusal import Refusal
from bot.present.post import File
from bot.present.trektek.bulletin import Story
from bot.services.caller import Caller
from bot.services.campaigns.campaign import Campaign
from bot.services.campaigns.sitting import Sitting
from bot.services.campaigns.store import Campaigns
from data.store.tables.campaigns import OPENING, PictureRow, StoryRow

MOST_PICTURES = 4
LARGEST_PICTURE = 8 * 1024 * 1024
LARGEST_FLAG = 1024 * 1024
_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpg", b"GIF8": "gif", b"RIFF": "webp"}


def picture_kind(data: bytes) -> str:
    """Its file extension, or nothing if it is no picture."""
    extension = next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), "")
    return "" if extension == "webp" and data[8:12] != b"WEBP" else extension


def picture_row(campaign: Campaign, file: File) -> PictureRow:
    extension = picture_kind(file.data)
    if not extension:
        raise Refusal(f"{file.name} is not a picture. Use a PNG, JPEG, GIF or WebP.")
    return PictureRow(campaign_id=campaign.row.id, extension=extension, data=file.data)


async def add_story(
    sitting: Sitting, nation: str, text: str, files: Sequence[File] = (), link: str = ""
) -> None:
    if not text.strip() and not files:
        raise Refusal("There is nothing in that to add: it needs words or a picture.")
    if len(files) > MOST_PICTURES:
        raise Refusal(f"A story holds at most {MOST_PICTURES} pictures.")
    pictures = [picture_row(sitting, file) for file in files]
    story = StoryRow(snapshot_id=sitting.head, nation_id=nation, text=text.strip(), link=link)
    sitting.session.add(story)
    await sitting.session.flush()
    for picture in pictures:
        picture.story_id = story.id
        sitting.session.add(picture)


async def withdraw(sitting: Sitting, nation: str) -> None:
    mine = (col(StoryRow.snapshot_id) == sitting.head) & (col(StoryRow.nation_id) == nation)
    await sitting.session.exec(delete(StoryRow).where(mine))


async def keep_as_opening(sitting: Sitting) -> None:
    """The GM's story so far has been posted, and only the chronicle tells it again."""
    told = (col(StoryRow.snapshot_id) == sitting.head) & (col(StoryRow.nation_id) == "")
    await sitting.session.exec(update(StoryRow).where(told).values(nation_id=OPENING))


async def hand_in(
    campaigns: Campaigns, caller: Caller, text: str, files: Sequence[File] = (), link: str = ""
) -> str:
    """A nation has one story a turn: a second takes the place of the first."""
    async with campaigns.write(caller) as sitting:
        sitting.require_started()
        sitting.require_open()
        await withdraw(sitting, sitting.nation().id)
        await add_story(sitting, sitting.nation().id, text, files, link)
        return f"📜 Your story goes into the update of turn {sitting.turn}. Hand in another to replace it."


async def narrate(
    campaigns: Campaigns, caller: Caller, text: str, files: Sequence[File] = (), *, afresh: bool = False
) -> tuple[list[Story], int]:
    """Add to the GM's story for the next update. Returns all of it, and the snapshot that it belongs to."""
    async with campaigns.write(caller) as sitting:
        sitting.require_gm()
        sitting.require_live()
        if afresh:
            await withdraw(sitting, "")
        if text or files or not afresh:
            await add_story(sitting, "", text, files)
        return [story for story in await stories_of(sitting, sitting.head) if not story.nation], sitting.head


async def stories_of(campaign: Campaign, snapshot_id: int) -> list[Story]:
    session = campaign.session
    untold = select(StoryRow).where(StoryRow.snapshot_id == snapshot_id, StoryRow.nation_id != OPENING)
    rows = (await session.exec(untold.order_by(col(StoryRow.id)))).all()
    query = select(PictureRow).where(col(PictureRow.story_id).in_([row.id for row in rows]))
    pictures = (await session.exec(query.order_by(col(PictureRow.id)))).all()
    return [
        Story(
            nation=row.nation_id,
            text=row.text,
            link=row.link,
            pictures=[
                File(f"story-{each.id}.{each.extension}", each.data)
                for each in pictures
                if each.story_id == row.id
            ],
        )
        for row in rows
    ]


async def present_turn(campaigns: Campaigns, caller: Caller, *, gm: bool = False) -> int:
    """The snapshot that a story written now would belong to, checked before its author starts typing."""
    async with campaigns.read(caller) as campaign:
        campaign.require_live()
        if gm:
            campaign.require_gm()
        else:
            campaign.nation()
            campaign.require_started()
        return campaign.head
