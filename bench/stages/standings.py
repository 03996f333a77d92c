"""Which models get a rank, and which ranks the data allow them."""

import msgspec
import numpy as np

from bench.board import ModelInfo, NoRankReason, Row, Standing
from bench.config.schema import Thresholds
from bench.engine.board_builder import BoardBuilder, Ranking
from bench.slices import ALL, Slice
from bench.stats.ratings import rank_ranges


def weakest_coverage(rows: list[Row]) -> dict[str, Row]:
    """A model's overall coverage is that of its weakest track."""
    tracks = [row for row in rows if row.metric == "coverage" and Slice(row.slice).kind == "track"]
    tracks.sort(key=lambda row: (row.value, row.slice))
    return {row.model: msgspec.structs.replace(row, slice=str(ALL)) for row in reversed(tracks)}


def lowest_coverage(rows: list[Row], method: int) -> dict[str, float]:
    """What a rank goes by. Since method 2 it holds for each intent too: failures may fall on the hard questions."""
    kinds = ("track", "intent") if method > 1 else ("track",)
    counted = [row for row in rows if row.metric == "coverage" and Slice(row.slice).kind in kinds]
    return {row.model: row.value for row in sorted(counted, key=lambda row: -row.value)}


def standings(
    models: list[ModelInfo], board: BoardBuilder, ranking: Ranking, coverage: dict[str, float], limits: Thresholds
) -> list[Standing]:
    """Best first, and then those without a rank."""
    values = dict(zip(ranking.models, ranking.value.round(4).tolist(), strict=True))

    def reason_for_no_rank(model: str) -> NoRankReason | None:
        if coverage.get(model, 100) < limits.min_coverage:
            return "incomplete"
        if board.refused.get(model, 0) > limits.max_over_refusal:
            return "over_refusal"
        if model not in values:
            return "disconnected" if model in board.disconnected else "unrated"
        return None

    ranks = {}
    if kept := [place for place, model in enumerate(ranking.models) if not reason_for_no_rank(model)]:
        ranges = rank_ranges(ranking.value[kept], ranking.covariance[np.ix_(kept, kept)], ranking.critical)
        ranks = {ranking.models[place]: rank for place, rank in zip(kept, ranges, strict=True)}
    ids = sorted((model.id for model in models), key=lambda each: (each not in ranks, -values.get(each, -1e9), each))
    return [
        Standing(
            model, ranks.get(model), reason_for_no_rank(model), board.failures[model], model in board.give_reasoning
        )
        for model in ids
    ]
