"""Where models did worst. Chosen by the kinder end of each interval, so that one miss in one question does not lead."""

from collections.abc import Sequence
from heapq import nsmallest

from bench.board import Row
from bench.metrics import Metric
from bench.slices import BASELINES, Slice
from bench.tracks.registry import headline_metrics

_MOST = 5  # of each metric
_KINDS = ("dimension", "category", "task", "attack", "modality")


def weak_spots(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """By metric, rates of harm first; each worst first."""
    parts = [row for row in rows if Slice(row.slice).kind in _KINDS and row.slice not in BASELINES]
    # A skill is both a dimension and a category, and is named once.
    skills = {
        Slice(row.slice).name for row in parts if row.metric == "accuracy" and Slice(row.slice).kind == "category"
    }
    twice = {("accuracy", Slice.of("dimension", name)) for name in skills}
    parts = [row for row in parts if (row.metric, row.slice) not in twice]
    metrics = [metric for metric in headline_metrics() if metric.better != "neither"]
    metrics.sort(key=lambda metric: not metric.lower_is_better)
    return {metric.name: worst for metric in metrics if (worst := _worst(metric, parts))}


def _worst(metric: Metric, rows: list[Row]) -> list[Row]:
    own = [row for row in rows if row.metric == metric.name]
    if metric.lower_is_better:
        return nsmallest(_MOST, (row for row in own if row.value > 0), key=lambda row: (-row.low, row.model, row.slice))
    weak = (row for row in own if row.high < metric.weak_below)
    return nsmallest(_MOST, weak, key=lambda row: (row.high, row.model, row.slice))
