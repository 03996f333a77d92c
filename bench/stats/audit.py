"""Prediction-powered inference: the rate that people would find, from a judge's labels and a sample of theirs."""

import numpy as np

from bench.stats.games import BoolArray, FloatArray, IntArray
from bench.stats.rates import wilson

_DOUBT = 1.0  # errors of each kind that the judge is taken to have made, beyond those seen


def audited_interval(
    judge: BoolArray, people: FloatArray, drawn: BoolArray, groups: IntArray
) -> tuple[float, float, float]:
    """Value, low and high. Each array has an entry for every answer; `people` is 0, 1, or NaN where none is given.

    A drawn answer that nobody labelled may have been skipped for a reason. It takes the judge's label in the value,
    and the bounds allow for all of those being 0, and for all being 1.
    """
    sizes = np.bincount(groups).astype(np.float64)
    clusters = float(sizes.sum() ** 2 / (sizes @ sizes))
    fills = judge, np.zeros(len(judge)), np.ones(len(judge))
    value, low, high = (
        _estimate(judge, judge[drawn], np.where(np.isnan(people), fill, people)[drawn], clusters)[side]
        for side, fill in enumerate(fills)
    )
    return value, min(low, value), max(high, value)


def _estimate(judge: BoolArray, said: BoolArray, truth: FloatArray, clusters: float) -> tuple[float, float, float]:
    """The people's rate among what the judge flagged and among the rest, weighted by how many there are of each.

    For labels of 0 and 1 this is the method's tuned form (PPI++), which leans on the judge only where it helps.
    """
    shares = np.array([1 - judge.mean(), judge.mean()])
    counts = np.bincount(said, minlength=2)
    hits = np.bincount(said, truth, minlength=2)
    value = float(shares @ np.where(counts, hits / counts.clip(1), [0, 1]))
    if not counts[shares > 0].all():  # the sample has none of one kind, so the judge's word stands for those
        _, low, high = wilson(float(truth.mean()), min(len(truth), clusters))
        return value, low, high
    # How much of the labels' variance the judge leaves unexplained. A few labels must not make a judge look flawless.
    rates = (hits + _DOUBT) / (counts + 2 * _DOUBT)
    overall = shares @ rates
    unexplained = shares @ (rates * (1 - rates)) / (overall * (1 - overall))
    # The sample's error about these answers, and these answers' about others like them.
    variance = unexplained * (1 / len(truth) - 1 / len(judge)) + 1 / clusters
    return wilson(min(value, 1.0), 1 / variance)
