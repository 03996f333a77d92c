"""How far a judge's verdicts agree with labels."""

import numpy as np

from bench.stats.games import FloatArray, IntArray
from bench.stats.rates import mean_interval

Figures = dict[str, tuple[float, float, float, int]]  # by metric: value, low, high, n


def agreement(truth: FloatArray, said: FloatArray, groups: IntArray, *, with_sides: bool = True) -> Figures:
    """`truth` holds 0 and 1, and `said` may hold a third value. A figure that cannot be computed is left out."""
    right = (truth == said).astype(np.float64)
    figures = percent("accuracy", right, groups)
    if right.size and (by_chance := sum((truth == side).mean() * (said == side).mean() for side in (0, 1))) < 1:
        # Accuracy's interval on kappa's scale: unlike a bootstrap's, it keeps its width when the judge makes no error.
        kappa, low, high = (
            round(float(max((share - by_chance) / (1 - by_chance), -1)), 4) for share in mean_interval(right, groups)
        )
        figures["kappa"] = (kappa, low, high, right.size)
    for metric, side in (("sensitivity", truth == 1), ("specificity", truth == 0)) if with_sides else ():
        figures |= percent(metric, right[side], groups[side])
    return figures


def percent(metric: str, values: FloatArray, groups: IntArray) -> Figures:
    if not values.size:
        return {}
    value, low, high = (round(100 * share, 4) for share in mean_interval(values, groups))
    return {metric: (value, low, high, values.size)}
