"""Bradley-Terry ratings, the 0 to 100 score, and rank ranges. docs/method.md has the formulas."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, stdtrit

from bench.stats.bradley_terry import Posterior
from bench.stats.games import FloatArray, Games, IntArray, pair_counts

MEAN = 1500.0
POINTS = 400 / math.log(10)  # rating points in one unit of log-odds
PRIOR = 350.0
# Stands in for "no prior": it moves an ordinary rating by hundredths of a point, and keeps an unbeaten one finite.
# The position bias has it too, so that a judge who always says A is explained by that and not by the models.
FLAT_PRIOR = 4000.0
LENGTH_PRIOR = 4.0  # in log-odds. GPT-4 Turbo's weight on AlpacaEval is about 2.5
# The most log-odds that length explains in one duel. More would turn a model that says next to nothing, and wins
# only by luck, into the best.
MOST_FOR_LENGTH = 3.0


@dataclass(frozen=True)
class LengthEffect:
    weight: float  # the log-odds that A gains for each unit of `Games.length`
    error: float  # its standard error


NO_LENGTH_EFFECT = LengthEffect(0.0, 0.0)


@dataclass(frozen=True)
class Ratings:
    rating: FloatArray  # Elo scale, mean 1500
    covariance: FloatArray  # of the centred ratings
    critical: float  # standard errors in half a 95% interval
    position_bias: float  # what position A is worth, in rating points
    length_error: FloatArray  # what one standard error of the length weight does to each rating; it is in `covariance`


def critical_value(clusters: float) -> float:
    """Student's t for a 95% interval whose spread was estimated from this many clusters."""
    return float(stdtrit(max(clusters - 1, 1), 0.975))


def fit_ratings(
    games: Games,
    n_models: int,
    *,
    prior: float | None = PRIOR,
    position_term: bool = True,
    length: LengthEffect = NO_LENGTH_EFFECT,
) -> Ratings:
    """Fit ratings with cluster-robust errors. `prior` is the SD, in points, of a normal prior on each rating."""
    # A duel past the cap says little, whoever wins it.
    excess = np.maximum(np.abs(length.weight * games.length) / MOST_FOR_LENGTH, 1)
    games = replace(games, length=games.length / excess, weight=excess**-2)
    posterior = _posterior(games, n_models, prior, position_term, length.weight)
    covariance, clusters = posterior.covariance()
    centre = POINTS * (np.eye(n_models) - 1 / n_models)
    length_error = centre @ posterior.length_shift[:n_models] * length.error
    return Ratings(
        rating=MEAN + centre @ posterior.mode[:n_models],
        covariance=centre @ covariance[:n_models, :n_models] @ centre + np.outer(length_error, length_error),
        critical=critical_value(clusters),
        position_bias=float(POINTS * posterior.mode[n_models]),
        length_error=length_error,
    )


def fit_length_effect(
    dimensions: Sequence[tuple[Games, int]], *, prior: float | None = PRIOR, position_term: bool = True
) -> LengthEffect:
    """One judge's liking for length, from the games and the number of models in each of its dimensions.

    It is learned only where the judge decided, and between two refusals or two answers: where just one refuses, the
    lengths differ because the substance does. It is never below 0, so that a short answer keeps its merit.
    """
    taught = [(games.subset(games.judged & games.alike), n_models) for games, n_models in dimensions]
    taught = [(games, n_models) for games, n_models in taught if games.length.any()]
    if not taught:
        return NO_LENGTH_EFFECT
    weight = 0.0
    for _ in range(50):
        evidence = [_posterior(games, count, prior, position_term, weight).length_evidence for games, count in taught]
        evidence.append((-weight / LENGTH_PRIOR**2, 1 / LENGTH_PRIOR**2, 0))
        slope, curvature, variance = np.sum(evidence, axis=0).tolist()
        step = min(max(slope / curvature, -LENGTH_PRIOR / 2), LENGTH_PRIOR / 2)
        weight += step
        if abs(step) < 1e-7:
            break
    error = math.sqrt(variance) / curvature
    if weight < 0:  # what is left of its interval above 0
        return LengthEffect(0.0, max(error + weight / 2, 0.0))
    return LengthEffect(weight, error)


def _posterior(games: Games, n_models: int, prior: float | None, position_term: bool, weight: float) -> Posterior:
    position_prior = FLAT_PRIOR / POINTS if position_term else None
    return Posterior(games, n_models, (prior or FLAT_PRIOR) / POINTS, position_prior, weight)


def component_labels(played: IntArray) -> IntArray:
    """Each model's connected component, from a [model, model] count of games."""
    from scipy.sparse.csgraph import connected_components  # slow to import, and forecasts never need it

    return connected_components(played, directed=False)[1].astype(np.int64)


def components(games: Games, n_models: int) -> list[list[int]]:
    """The connected components of the duel graph, among models that played: largest first, then by lowest index."""
    labels = component_labels(pair_counts(games.first, games.second, n_models))
    members: dict[int, list[int]] = {}
    for model in np.union1d(games.first, games.second).tolist():
        members.setdefault(labels[model], []).append(model)
    return sorted(members.values(), key=len, reverse=True)


def scores(ratings: Ratings) -> tuple[FloatArray, FloatArray, FloatArray, FloatArray]:
    """The percent chance of beating an average model: value, low, high, and its slope in the rating."""
    odds = (ratings.rating - MEAN) / POINTS
    half_width = ratings.critical * np.sqrt(np.diag(ratings.covariance).clip(0))
    value, low, high = (100 * expit(odds + side * half_width / POINTS) for side in (0, -1, 1))
    # Near 0 and 100 the tangent is flat and would hide a wide interval; the chord across the interval does not.
    slope = np.maximum(value * (1 - value / 100) / POINTS, (high - low) / (2 * half_width).clip(1e-6))
    return value, low, high, slope


def mean_score(
    parts: Sequence[tuple[Ratings, IntArray]],
) -> tuple[FloatArray, FloatArray, FloatArray, FloatArray, float]:
    """The mean score over dimensions, which share only the length weight: value, low, high, covariance, critical.

    Each part's indices pick the same models, in the same order, out of that dimension's ratings.
    """
    values, below, above, covariances, shared = [], [], [], [], []
    for ratings, models in parts:
        value, low, high, slope = scores(ratings)
        values.append(value[models])
        below.append((value - low)[models])
        above.append((high - value)[models])
        covariances.append((ratings.covariance * np.outer(slope, slope))[np.ix_(models, models)])
        shared.append((ratings.length_error * slope)[models])
    mean = np.mean(values, axis=0)
    spread = [np.trace(covariance) + 1e-12 for covariance in covariances]
    critical = math.sqrt(np.average([ratings.critical**2 for ratings, _ in parts], weights=spread))
    errors = np.array(shared)
    between = np.outer(errors.sum(axis=0), errors.sum(axis=0)) - errors.T @ errors
    down, up = (
        np.sqrt((np.square(side).sum(axis=0) + critical**2 * between.diagonal()).clip(0)) / len(parts)
        for side in (below, above)
    )
    covariance = (np.sum(covariances, axis=0) + between) / len(parts) ** 2
    return mean, (mean - down).clip(0, 100), (mean + up).clip(0, 100), covariance, critical


def difference_variances(covariance: FloatArray) -> FloatArray:
    """The variance of i minus j, for every i and j."""
    own = covariance.diagonal()
    return own[:, None] + own - 2 * covariance


def rank_ranges(value: FloatArray, covariance: FloatArray, critical: float) -> list[tuple[int, int]]:
    """Each model's best and worst rank, given which differences between two models are significant."""
    margin = critical * np.sqrt(difference_variances(covariance).clip(0))
    beats = value[:, None] - value > margin + 1e-9
    return [(1 + int(beats[:, model].sum()), len(value) - int(beats[model].sum())) for model in range(len(value))]
