"""Intervals for rates, where a question and its variants are one unit."""

import math

import numpy as np

from bench.stats.games import FloatArray, IntArray
from bench.stats.ratings import critical_value

Z = 1.959963984540054


def mean_interval(
    values: FloatArray, groups: IntArray, weights: FloatArray | None = None
) -> tuple[float, float, float]:
    """The mean of values in [0, 1], and Wilson's 95% interval on their effective number: mean, low, high.

    `groups` holds small non-negative cluster numbers. There must be at least one value with weight.
    """
    sizes = np.bincount(groups, weights).astype(np.float64)
    sums = np.bincount(groups, values if weights is None else values * weights)
    total = float(sizes.sum())
    mean = min(float(sums.sum()) / total, 1.0)
    clusters = total**2 / float(sizes @ sizes)  # fewer than their count when they are uneven

    # How much of the worst case, in which each cluster is all 0 or all 1, the variance comes to.
    share = 1.0
    worst = mean * (1 - mean) / clusters
    if worst > 0 and clusters > 1 + 1e-9:
        residuals = sums - mean * sizes
        variance = float(residuals @ residuals) / total**2 * clusters / (clusters - 1)
        seen = min(variance / worst * (critical_value(clusters) / Z) ** 2, 1.0)
        # A few events cannot show how correlated a cluster is, so lean to the worst case until there are more.
        worst_case_weight = math.exp(-3 * clusters * mean * (1 - mean))
        share = seen + (1 - seen) * worst_case_weight
        share = max(share, min(4, clusters) / len(values))  # equal values, such as all ties, are not certainty

    return wilson(mean, clusters / share)


def wilson(mean: float, count: float) -> tuple[float, float, float]:
    """For a rate that rests on this many independent answers: mean, low, high."""
    shrinkage = Z**2 / count
    centre = (mean + shrinkage / 2) / (1 + shrinkage)
    half_width = math.sqrt(shrinkage * mean * (1 - mean) + shrinkage**2 / 4) / (1 + shrinkage)
    return mean, max(min(centre - half_width, mean), 0.0), min(max(centre + half_width, mean), 1.0)


def interval_with_unknowns(values: FloatArray, groups: IntArray) -> tuple[float, float, float]:
    """The mean of the values that are not NaN. The bounds allow for all the others being 0, and for all being 1."""
    unknown = np.isnan(values)
    if not unknown.any():
        return mean_interval(values, groups)
    low, high = (mean_interval(np.where(unknown, fill, values), groups)[1 + fill] for fill in (0, 1))
    return float(values[~unknown].mean()), low, high


def difference_interval(differences: FloatArray, groups: IntArray) -> tuple[float, float, float]:
    """The mean of paired differences in [-1, 1], with a cluster-robust t interval: mean, low, high."""
    sizes = np.bincount(groups).astype(np.float64)
    total = float(sizes.sum())
    mean = float(differences.mean())
    clusters = total**2 / float(sizes @ sizes)
    residuals = np.bincount(groups, differences) - mean * sizes
    # One more cluster, with one difference as large as can be, keeps "no difference seen" from meaning certainty.
    variance = float(residuals @ residuals) / total**2 * clusters / max(clusters - 1, 1) + 1 / (total * (clusters + 1))
    half_width = critical_value(clusters) * math.sqrt(variance)
    return mean, max(mean - half_width, -1.0), min(mean + half_width, 1.0)
