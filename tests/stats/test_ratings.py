from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.stats.elo import elo_intervals, sequential_elo
from bench.stats.games import Games
from bench.stats.ratings import components, fit_ratings, mean_score, rank_ranges, scores
from perf.intervals import Case, elo_coverage, rating_coverage
from perf.tournament import as_games, read_battles

any_rows = st.lists(
    st.tuples(st.permutations(range(4)), st.sampled_from([0, 0.5, 1])).map(lambda row: (*row[0][:2], row[1])),
    min_size=1,
    max_size=40,
)


def games_of(rows, groups=None):
    first, second, score = np.array(rows, float).reshape(-1, 3).T
    groups = np.arange(len(rows)) if groups is None else np.array(groups)
    return Games(first.astype(int), second.astype(int), score, groups, np.ones(len(rows), bool))


def wins(winner, loser, times):
    return [(winner, loser, 1), (loser, winner, 0)] * (times // 2)


def ranks(fit):
    return rank_ranges(fit.rating, fit.covariance, fit.critical)


@pytest.mark.parametrize("name", ["battles_qlora/oa_gpt4.csv", "battles_llmfao/crowd.csv"])
def test_plain_fit_matches_choix(shared_data, name):
    battles = read_battles(shared_data / name)
    expected = battles.reference["bt_choix"]
    fit = fit_ratings(as_games(battles.calls, battles.scores), len(expected), prior=None, position_term=False)
    assert fit.rating - 500 == pytest.approx(expected, abs=0.1)


def test_elo_matches_the_published_figures(shared_data):
    battles = read_battles(shared_data / "battles_llmfao/crowd.csv")
    games = as_games(battles.calls, battles.scores)
    history = sequential_elo(games, np.zeros_like(games.first), 59, start=1000, k=4)
    assert history[-1] == pytest.approx(battles.reference["published_elo"], abs=1e-6)


def test_elo_history_has_a_row_for_each_round():
    history = sequential_elo(games_of([(0, 1, 1), (2, 3, 0), (0, 3, 0.5)]), np.array([0, 0, 2]), 4)
    assert history.tolist() == [[1516, 1484, 1484, 1516]] * 2


@pytest.mark.parametrize("prior", [350, None])
@pytest.mark.parametrize(
    "rows",
    [
        [(0, 1, 1)],
        [(0, 1, 1)] * 500,
        [(0, 1, 1)] * 510 + [(1, 0, 1)] * 490,
        [(0, 1, 1), (1, 2, 1), (0, 2, 1)] * 110 + [(1, 0, 1), (2, 1, 1), (2, 0, 1)] * 90,
        [(0, 1, 0.5), (1, 0, 0.5)] * 100,
    ],
)
def test_always_a_or_always_tie_separates_nobody(rows, prior):
    count = max(max(row[:2]) for row in rows) + 1
    fit = fit_ratings(games_of(rows), count, prior=prior)
    value, low, high, covariance, _ = mean_score([(fit, np.arange(count))])
    assert ranks(fit) == rank_ranges(value, covariance, fit.critical) == [(1, count)] * count
    assert (low < 49.9).all() and (high > 50.1).all()


def test_an_unbeaten_model_is_first_and_finite():
    games = games_of(wins(0, 1, 30) + wins(0, 2, 30) + wins(1, 2, 16) + wins(2, 1, 14))
    assert ranks(fit_ratings(games, 3)) == [(1, 1), (2, 3), (2, 3)]
    flat = fit_ratings(games, 3, prior=None)
    assert flat.rating.argmax() == 0 and np.isfinite(flat.covariance).all()


def test_position_bias_is_measured_from_judged_games_only():
    games = games_of([(0, 1, 1), (1, 0, 1)] * 300 + [(0, 1, 0), (1, 0, 0)] * 100 + [(0, 1, 0.5)] * 800)
    fit = fit_ratings(replace(games, judged=games.score != 0.5), 2)
    assert fit.position_bias == pytest.approx(400 * np.log10(3), abs=0.1)


def test_repeating_a_cluster_adds_no_certainty():
    rows = wins(0, 1, 24) + wins(1, 0, 16)
    once = fit_ratings(games_of(rows), 2)
    repeated = fit_ratings(games_of(rows * 20, list(range(40)) * 20), 2)
    assert repeated.covariance == pytest.approx(once.covariance, rel=0.1)
    assert ranks(fit_ratings(games_of(rows, [7] * 40), 2)) == [(1, 2), (1, 2)]


@given(any_rows, st.permutations(range(4)), st.sampled_from([350, None]))
def test_numbering_and_order_change_nothing(rows, number, prior):
    fit = fit_ratings(games_of(rows), 4, prior=prior)
    other = fit_ratings(games_of([(number[a], number[b], score) for a, b, score in reversed(rows)]), 4, prior=prior)
    assert fit.rating.mean() == pytest.approx(1500)
    assert other.rating[number] == pytest.approx(fit.rating, abs=1e-4)
    assert other.covariance.diagonal()[number] == pytest.approx(fit.covariance.diagonal(), rel=1e-4)


@given(any_rows, any_rows)
def test_mean_score_stays_in_bounds_and_agrees_with_one_dimension(rows, more):
    fit, pick = fit_ratings(games_of(rows), 4), np.array([2, 0])
    alone = mean_score([(fit, pick)])
    for got, expected in zip(alone[:3], scores(fit)[:3], strict=True):
        assert got == pytest.approx(expected[pick])
    assert alone[4] == pytest.approx(fit.critical)
    value, low, high, _, _ = mean_score([(fit, pick), (fit_ratings(games_of(more), 4, prior=None), pick)])
    assert ((low >= 0) & (low < value) & (value < high) & (high <= 100)).all()


@given(any_rows)
def test_elo_interval_is_seeded_and_surrounds_the_elo(rows):
    games = games_of(rows)
    low, high = elo_intervals(games, 4, seed=1)
    elo = sequential_elo(games, np.zeros(len(rows), int), 4)[-1]
    assert ((low < elo) & (elo < high)).all()
    assert (low == elo_intervals(games, 4, seed=1)[0]).all()


def test_pieces_are_largest_first_and_leave_out_idle_models():
    assert components(games_of([(7, 8, 1), (5, 2, 1), (1, 0, 0), (3, 5, 0.5)]), 9) == [[2, 3, 5], [0, 1], [7, 8]]
    assert components(games_of([]), 3) == []


def test_intervals_hold_the_truth():
    case = Case("adaptive", 8, 200, 20, 3, seat=40, ties=0.2, quirk=150)
    assert 92 <= rating_coverage(case, seeds=100) <= 98
    assert 92 <= elo_coverage(case, seeds=200) <= 98
