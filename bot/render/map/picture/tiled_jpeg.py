"""A JPEG saved so that a part of it can be decoded without the rest. Most maps show only a part.

It is an ordinary JPEG. Restart markers divide each row of its blocks into runs, which decode alone.
"""

import io
import math
import re
from itertools import chain, cycle
from typing import TypeAlias

from PIL import Image

Area: TypeAlias = tuple[float, float, float, float]

_BLOCK = 8
_SHORTEST_RUN = 32
"""Blocks. Shorter runs fit a part more closely, and take longer to find."""
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_RESTARTS = [bytes((0xFF, 0xD0 + number)) for number in range(8)]
_SCAN = b"\xff\xda\x00\x0c\x03\x01\x00\x02\x11\x03\x11\x00\x3f\x00"
_END = b"\xff\xd9"


def save_tiled(picture: Image.Image, quality: int) -> bytes:
    """Without subsampling, thin coloured lines stay sharp, and a pixel tints only its own block."""
    file, run = io.BytesIO(), _run_length(picture.width)
    picture.save(file, "JPEG", quality=quality, subsampling=0, restart_marker_blocks=run)
    return file.getvalue()


def cut(jpeg: bytes, size: tuple[int, int], area: Area) -> tuple[bytes, tuple[int, int]]:
    """A JPEG that has at least this area, and where its corner lies. One that is not tiled comes whole."""
    (width, height), (head, _, scan) = size, jpeg.partition(_SCAN)
    run, runs = _run_length(width), _RESTART.split(scan.removesuffix(_END))
    across, down = math.ceil(width / _BLOCK) // run, math.ceil(height / _BLOCK)
    is_tiled = _frame(width, height) in head and b"\xff\xdd\x00\x04" + run.to_bytes(2) in head
    if not is_tiled or len(runs) != across * down:
        return jpeg, (0, 0)
    columns, rows = _span(area[0], area[2], run * _BLOCK, across), _span(area[1], area[3], _BLOCK, down)
    left, top = columns.start * run * _BLOCK, rows.start * _BLOCK
    right, bottom = min(width, columns.stop * run * _BLOCK), min(height, rows.stop * _BLOCK)
    taken = [runs[row * across + column] for row in rows for column in columns]
    *body, _ = chain.from_iterable(zip(taken, cycle(_RESTARTS)))
    head = head.replace(_frame(width, height), _frame(right - left, bottom - top))
    return b"".join((head, _SCAN, *body, _END)), (left, top)


def _run_length(width: int) -> int:
    """It divides a row evenly, so that every row's runs lie under each other."""
    blocks = math.ceil(width / _BLOCK)
    return next((run for run in range(_SHORTEST_RUN, blocks) if blocks % run == 0), blocks)


def _span(start: float, stop: float, step: int, count: int) -> range:
    return range(max(0, math.floor(start / step)), min(count, math.ceil(stop / step)))


def _frame(width: int, height: int) -> bytes:
    """How the header of a baseline picture in three colours, with no subsampling, begins."""
    return b"\xff\xc0\x00\x11\x08" + height.to_bytes(2) + width.to_bytes(2) + b"\x03\x01\x11"
