"""The generator's promises, measured here from the finished map alone."""

import heapq
import os
import subprocess
import sys
from itertools import combinations

import pytest

from bot.games.core.hexes import distance, hex_at, neighbours
from bot.games.core.refusal import Refusal
from bot.games.trektek.setup.mapgen import default_size, generate_map

COST = {".": 1, "d": 1, "f": 2, "h": 2, "s": 2, "m": 3}
CASES = [
    *((f"seed {number}", players, None) for players in (1, 2, 3, 4, 6, 12) for number in range(5)),
    ("many", 25, None),
    ("most", 50, None),
    ("largest", 50, (100, 100)),
    ("roomy", 2, (50, 40)),
    ("wide", 6, (50, 14)),
    ("tall", 6, (16, 44)),
    ("tight", 12, (36, 28)),
]


class Survey:
    def __init__(self, seed, players, size=None):
        self.players = players
        self.size = size or default_size(players)
        self.map = generate_map(seed, players, size)
        self.terrain = {
            hex_at(column, row): character
            for row, line in enumerate(self.map.rows, 1)
            for column, character in enumerate(line, 1)
        }
        self.land = {at: COST[character] for at, character in self.terrain.items() if character in COST}
        self._steps = {}

    def walk(self, start, costs=None):
        if costs is None:
            if start not in self._steps:
                self._steps[start] = self.walk(start, dict.fromkeys(self.land, 1))
            return self._steps[start]
        spent, queue = {}, [(0, start)]
        while queue:
            cost, at = heapq.heappop(queue)
            if at not in spent:
                spent[at] = cost
                for near in neighbours(at):
                    if near in costs and near not in spent:
                        heapq.heappush(queue, (cost + costs[near], near))
        return spent


@pytest.fixture(scope="module", params=CASES, ids=str)
def survey(request):
    return Survey(*request.param)


def test_the_map_has_the_size_asked_for_and_every_terrain(survey):
    assert {(len(line), len(survey.map.rows)) for line in survey.map.rows} == {survey.size}
    assert set(survey.terrain.values()) >= set(".fh-~")
    if survey.players >= 6:
        assert set(survey.terrain.values()) == set(".dfhsm-~")


def test_every_start_is_a_port_on_one_sea(survey):
    sea = survey.walk(hex_at(1, 1), {at: 1 for at in survey.terrain if at not in survey.land})
    assert len(survey.map.starts) == survey.players + 2
    for start in survey.map.starts:
        assert start in survey.land
        assert any(near in sea for near in neighbours(start))


def test_any_first_few_starts_are_well_spread(survey):
    starts = survey.map.starts
    gaps = [min(distance(start, other) for other in starts[:n]) for n, start in enumerate(starts) if n]
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[-1] >= 6


@pytest.mark.rule("TREK-79")
def test_every_start_can_found_three_settlements_on_its_own_ground(survey):
    for start in survey.map.starts:
        rivals = [other for other in survey.map.starts if other != start]
        sites = [
            at
            for at in survey.land
            if 3 <= distance(at, start) <= 4 and all(distance(at, it) > distance(at, start) for it in rivals)
        ]
        assert any(all(distance(*pair) >= 3 for pair in combinations(it, 2)) for it in combinations(sites, 3))


def test_every_start_has_the_same_resources_near_by(survey):
    for start in survey.map.starts:
        distances = sorted(distance(start, at) for at in survey.map.resources)
        assert [steps for steps in distances if steps <= 4] == [1, 3, 3]


def test_every_start_has_similar_land(survey):
    for start in survey.map.starts:
        homeland = [survey.terrain[at] for at, steps in survey.walk(start).items() if 1 <= steps <= 3]
        assert len(homeland) >= 12
        assert 0.45 <= homeland.count(".") / len(homeland) <= 0.65


def test_no_player_of_a_small_game_has_most_of_the_land_to_themselves(survey):
    if survey.players <= 8:
        walks = [survey.walk(start) for start in survey.map.starts[: survey.players]]
        shares = [sum(all(walk[at] <= it.get(at, 999) for it in walks) for at in walk) for walk in walks]
        assert max(shares) <= 2 * min(shares)


def test_every_start_can_march_to_a_player(survey):
    players = survey.map.starts[: max(2, survey.players)]
    for start in survey.map.starts:
        assert survey.walk(start).keys() & set(players) - {start}


def test_features_are_on_land_and_share_no_hex(survey):
    made = survey.map
    on_land = [*made.starts, *made.resources, *made.special_sites, *made.locations, *made.magical]
    assert set(on_land) <= survey.land.keys()
    assert len({*on_land, *made.lairs}) == len(on_land) + len(made.lairs)
    assert len(made.special_sites) == max(6, survey.players)
    assert len(made.locations) >= survey.players
    assert made.magical


def test_lairs_are_remote_on_land_and_at_sea(survey):
    assert {at in survey.land for at in survey.map.lairs} == {True, False}
    assert min(distance(at, start) for at in survey.map.lairs for start in survey.map.starts) >= 4


def test_special_sites_are_contested(survey):
    walks = [survey.walk(start) for start in survey.map.starts[: max(2, survey.players)]]
    for site in survey.map.special_sites:
        nearest, second = sorted(walk[site] for walk in walks if site in walk)[:2]
        assert nearest >= 3
        assert second - nearest <= 2


@pytest.mark.parametrize("seed", "abcdefghij")
def test_three_players_infantry_meet_within_three_turns(seed):
    survey = Survey(seed, 3)
    players = survey.map.starts[:3]
    for start in players:
        march = survey.walk(start, survey.land)
        assert min(march[other] for other in players if other != start and other in march) <= 2 * 3 * 3


@pytest.mark.parametrize("terrain", "dfms")
def test_terrain_clusters(terrain):
    ground = Survey("clusters", 12).terrain
    hexes = [at for at in ground if ground[at] == terrain]
    assert sum(any(ground.get(near) == terrain for near in neighbours(at)) for at in hexes) > 0.8 * len(hexes)


def test_twelve_players_get_forty_by_thirty():
    assert default_size(12) == (40, 30)


def test_a_seed_gives_the_same_map_in_any_process():
    program = "from bot.games.trektek.setup.mapgen import generate_map; print(generate_map('same', 3))"
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.strip() == str(generate_map("same", 3)) != str(generate_map("other", 3))


@pytest.mark.parametrize(
    ("players", "size", "reason"),
    [
        (0, None, "1 to 50 players"),
        (51, None, "1 to 50 players"),
        (3, (101, 40), "12 to 100 hexes"),
        (12, (20, 15), "too cramped.*Try 40 × 30"),
    ],
)
def test_an_impossible_map_is_refused(players, size, reason):
    with pytest.raises(Refusal, match=reason):
        generate_map("seed", players, size)
