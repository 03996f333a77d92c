from dataclasses import replace

import numpy as np
import pytest

from bench.stats.ratings import NO_LENGTH_EFFECT, fit_length_effect, fit_ratings, mean_score
from perf.duel_terms import Alpaca
from perf.tournament import StyledWorld, without_margins


def played(bias, calls=6000, seed=0):
    rng = np.random.default_rng(seed)
    world = StyledWorld.drawn(8, 150, bias, rng)
    return world, world.play(calls, rng)


@pytest.mark.parametrize("seed", range(3))
def test_the_length_term_finds_the_bias_and_restores_the_ratings(seed):
    world, games = played(2.5, seed=seed)
    effect = fit_length_effect([(games, 8)])
    assert effect.weight == pytest.approx(2.5, abs=3 * effect.error) and effect.error < 0.15
    truth = world.strength - world.strength.mean() + 1500
    assert (
        np.abs(fit_ratings(games, 8, length=effect).rating - truth).max()
        < 45
        < np.abs(fit_ratings(games, 8).rating - truth).max()
    )


def test_it_is_never_negative_and_learns_only_from_like_answers_that_a_judge_compared():
    assert fit_length_effect([(played(-2)[1], 8)]) == NO_LENGTH_EFFECT
    games = played(2.5)[1]
    never = np.zeros(len(games.score), bool)
    for untaught in (replace(games, judged=never), replace(games, alike=never)):
        assert fit_length_effect([(untaught, 8)]) == NO_LENGTH_EFFECT


def test_dimensions_pool_their_evidence_and_share_its_error():
    dimensions = [(played(2.5, 300, seed)[1], 8) for seed in range(4)]
    assert fit_length_effect(dimensions).error < 0.65 * fit_length_effect(dimensions[:1]).error
    fit = fit_ratings(*dimensions[0], length=fit_length_effect(dimensions[:1]))
    apart = replace(fit, length_error=0 * fit.length_error)
    shared, independent = (mean_score([(each, np.arange(8))] * 4)[3].diagonal() for each in (fit, apart))
    assert (shared > independent).all()


@pytest.mark.parametrize("margin", ["true", "always clear", "always slight", "at random", "on half"])
def test_margins_do_not_change_what_a_rating_means(margin):
    games = played(0, 30000)[1]
    coin = np.random.default_rng(1).integers(2, size=30000).astype(float)
    margins = {
        "true": games.margin,
        "always clear": np.ones(30000),
        "always slight": np.zeros(30000),
        "at random": coin,
        "on half": np.where(coin, games.margin, np.nan),
    }
    plain, fit = fit_ratings(without_margins(games), 8), fit_ratings(replace(games, margin=margins[margin]), 8)
    assert fit.rating == pytest.approx(plain.rating, abs=1 if "always" in margin else 8)
    assert fit.rating.std() == pytest.approx(plain.rating.std(), rel=0.01)
    if margin == "true":
        assert fit.covariance.trace() < 0.9 * plain.covariance.trace()


def test_on_alpaca_eval_the_gap_between_brief_and_wordy_runs_is_halved(shared_data):
    alpaca = Alpaca.read(shared_data / "battles_alpaca_eval" / "verdicts.csv.gz")
    weight, before, after = alpaca.gaps(alpaca.games)
    assert weight == pytest.approx(2.6, abs=0.1) and (np.abs(after) < before / 2).all()
