import pytest

from bot.games.core.hexes import distance, hex_at, hex_name, neighbours, parse_hex, within

rule = pytest.mark.rule


@rule("TREK-8")
@pytest.mark.parametrize(("centre", "touching"), [("D4", "C4 C5 D3 D5 E4 E5"), ("C4", "B3 B4 C3 C5 D3 D4")])
def test_even_columns_sit_half_a_hex_lower(centre, touching):
    assert " ".join(map(hex_name, sorted(neighbours(parse_hex(centre))))) == touching


@rule("TREK-8")
@pytest.mark.parametrize(("name", "column"), [("A7", 1), ("Z7", 26), ("AA7", 27), ("AZ7", 52), ("BA7", 53)])
def test_columns_run_on_from_z_to_aa(name, column):
    assert parse_hex(name) == parse_hex(f" {name.lower()} ") == hex_at(column, 7)
    assert hex_name(hex_at(column, 7)) == name


@pytest.mark.parametrize("text", ["", "7", "A", "7A", "AAA1", "A1000", "A-1", "É1"])
def test_other_text_names_no_hex(text):
    assert parse_hex(text) is None


@pytest.mark.parametrize("centre", ["A1", "D4", "E5", "H7"])
def test_distance_and_discs_agree_with_walking_from_hex_to_hex(centre):
    board = {hex_at(column, row) for column in range(1, 9) for row in range(1, 8)}
    start = parse_hex(centre)
    reached = {start}
    for radius in range(8):
        assert list(within(start, radius, 8, 7)) == sorted(reached)
        assert {at for at in board if distance(start, at) <= radius} == reached
        reached |= {near for at in reached for near in neighbours(at)} & board
