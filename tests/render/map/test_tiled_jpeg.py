import io
from random import Random

import pytest
from PIL import Image

from bot.render.map.picture.tiled_jpeg import cut, save_tiled
from tests.support.trektek.map_pictures import saved


def noise(size):
    return Image.frombytes("RGB", size, Random(1).randbytes(3 * size[0] * size[1]))


def opened(jpeg):
    return Image.open(io.BytesIO(jpeg)).convert("RGB")


# A row of blocks that divides evenly, one that ends in half a block, and one of a prime length.
@pytest.mark.parametrize("size", [(1024, 200), (764, 93), (533, 120)])
@pytest.mark.parametrize("quality", [85, 20])
def test_a_part_holds_its_area_and_has_the_pixels_of_the_whole(size, quality):
    jpeg, (width, height) = save_tiled(noise(size), quality), size
    whole = opened(jpeg)
    for area in ((-9, -9, 5, 5), (300.5, 17.5, 520, 60), (width - 3, height - 3, width + 9, height + 9)):
        data, (left, top) = cut(jpeg, size, area)
        part = opened(data)
        right, bottom = left + part.width, top + part.height
        assert part.tobytes() == whole.crop((left, top, right, bottom)).tobytes()
        assert left <= max(0, area[0]) < min(width, area[2]) <= right <= width
        assert top <= max(0, area[1]) < min(height, area[3]) <= bottom <= height
        assert len(data) < len(jpeg) * 0.6


@pytest.mark.parametrize(
    "options",
    [
        {"subsampling": 0},
        {"subsampling": 0, "restart_marker_blocks": 5},
        {"subsampling": 2, "restart_marker_blocks": 32},
        {"subsampling": 0, "restart_marker_blocks": 32, "progressive": True},
    ],
)
def test_any_other_jpeg_comes_whole(options):
    jpeg = saved(noise((512, 64)), "JPEG", **options)
    assert cut(jpeg, (512, 64), (300, 20, 400, 40)) == (jpeg, (0, 0))
