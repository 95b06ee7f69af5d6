"""A picture as a GM saved it, turned into the one JPEG that a campaign keeps."""

import io
import math
import threading

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from bot.games.core.refusal import BadFile
from bot.render.map.picture.tiled_jpeg import save_tiled

LARGEST_UPLOAD = 25 * 2**20
MOST_PIXELS = {"PNG": 52_000_000, "JPEG": 52_000_000, "WEBP": 17_000_000}
"""A small file can unpack to more than there is memory for, and a WebP takes four times the others' room."""
SHORTEST_SIDE = 64
NARROWEST = 10
"""The most that one side may be of the other."""
LONGEST_SIDE = 2048
LARGEST_KEPT = 2_500_000
"""Bytes. It leaves most of what Discord carries to the rest of an export."""

_SEA = "#4f8cb8"
"""What shows where a picture is transparent, as it often is round land that was cut out."""
_STRIP = 128
_FORMATS = "Save it as a PNG, JPEG or WebP."
_one_at_a_time = threading.Lock()


def kept_copy(upload: bytes) -> bytes:
    """Upright, of a set size, and with no metadata. An animation gives its first frame."""
    try:
        with _one_at_a_time, Image.open(io.BytesIO(upload), formats=list(MOST_PIXELS)) as picture:
            _check_size(picture)
            upright = _upright(picture)
    except UnidentifiedImageError:
        raise BadFile(
            f"That map is not a picture that the bot can read. {_FORMATS} "
            "A Worldographer, Text Mapper or CSV file is uploaded as scenario: instead."
        ) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning, MemoryError):
        raise _too_large("PNG") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise BadFile(f"That picture is damaged, cut short or too large to open. {_FORMATS}") from None
    scale = LONGEST_SIDE / max(upright.size)
    kept = upright.resize(
        (round(upright.width * scale), round(upright.height * scale)), Image.Resampling.BICUBIC
    )
    kept.info.clear()
    for quality in (85, 65, 40, 20):
        if len(copy := save_tiled(kept, quality)) <= LARGEST_KEPT:
            break
    return copy


def is_kept_copy(data: bytes) -> bool:
    """Whether a picture in an export is one that `kept_copy` could have made."""
    try:
        with Image.open(io.BytesIO(data), formats=["JPEG"]) as picture:
            fits = min(picture.size) >= SHORTEST_SIDE and max(picture.size) <= LONGEST_SIDE
            return fits and len(data) <= 2 * LARGEST_KEPT and picture.load() is not None
    except (OSError, ValueError, Image.DecompressionBombError, Image.DecompressionBombWarning):
        return False


def _check_size(picture: Image.Image) -> None:
    kind = picture.format if picture.format in MOST_PIXELS else "JPEG"  # A phone's JPEG opens as an MPO.
    size = f"That picture is {picture.width:,} × {picture.height:,} pixels."
    if picture.width * picture.height > MOST_PIXELS[kind]:
        raise _too_large(kind, size)
    if min(picture.size) < SHORTEST_SIDE:
        raise BadFile(f"{size} A map needs at least {SHORTEST_SIDE} each way.")
    if max(picture.size) > NARROWEST * min(picture.size):
        raise BadFile(f"{size} One side of a map may be at most {NARROWEST} times the other.")


def _too_large(kind: str, size: str = "That picture is too large.") -> BadFile:
    return BadFile(
        f"{size} The limit is {MOST_PIXELS[kind] // 1_000_000} million pixels. Scale it down: "
        f"the bot keeps only {LONGEST_SIDE:,} along its longer side."
    )


def _upright(picture: Image.Image) -> Image.Image:
    """It is flattened and reduced in strips, so that there is never a second copy of its full size."""
    longest = max(picture.size)
    picture.draft(None, (picture.width * LONGEST_SIDE // longest, picture.height * LONGEST_SIDE // longest))
    factor = max(1, round(max(picture.size) / LONGEST_SIDE - 0.25))
    flat = Image.new("RGB", (math.ceil(picture.width / factor), math.ceil(picture.height / factor)))
    for top in range(0, picture.height, _STRIP * factor):
        strip = picture.crop((0, top, picture.width, min(picture.height, top + _STRIP * factor)))
        flat.paste(_flattened(strip).reduce(factor), (0, top // factor))
    flat.getexif()[ExifTags.Base.Orientation] = picture.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(flat, in_place=True)
    return flat


def _flattened(strip: Image.Image) -> Image.Image:
    if strip.mode.startswith("I"):
        # Converting 16 bits of grey would clip them, and leave all but the darkest white.
        return strip.point(lambda value: value / 257).convert("L").convert("RGB")
    if not strip.has_transparency_data:
        return strip.convert("RGB")
    flat, clear = Image.new("RGB", strip.size, _SEA), strip.convert("RGBA")
    flat.paste(clear, mask=clear)
    return flat
