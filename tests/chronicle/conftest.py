import pytest

from bot.present.chronicle.book import Picture
from bot.services.chronicle import fitting


@pytest.fixture
def maps_as_drawn(monkeypatch):
    """Maps go into the page as the PNGs that they were drawn as, which is quicker and hides no pixel."""
    monkeypatch.setattr(fitting, "map_plate", lambda png, grade: Picture(png, 1, 1))
