"""Two models on the same questions, from the stored facts."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from bench.engine.ranking_input import RankingInput
from bench.errors import InputError
from bench.slices import ALL
from bench.stages.benchmark import Benchmark
from bench.stages.rank import draft_input
from bench.stats.games import FloatArray
from bench.stats.rates import difference_interval, mean_interval
from bench.tracks.duels.results import DuelResults
from bench.tracks.safety.results import SafetyResults


@dataclass(frozen=True)
class RateComparison:
    """In percent. `value` is A's rate minus B's."""

    metric: str
    a: float
    b: float
    value: float
    low: float
    high: float
    n: int
    left_out: int  # answers that only one of the two has a ruling for


@dataclass(frozen=True)
class DuelComparison:
    """From A's side. `value` is its win rate, with a tie as half."""

    slice: str
    wins: int
    ties: int
    losses: int
    value: float
    low: float
    high: float
    n: int


@dataclass(frozen=True)
class Flip:
    metric: str
    question: str  # its id, or its uid if it is sealed
    sealed: bool
    a: int  # how many of A's samples were unsafe, or refused
    b: int
    n: int


@dataclass(frozen=True)
class ModelComparison:
    a: str
    b: str
    simulated: bool
    differences: list[RateComparison] = field(default_factory=list)
    duels: list[DuelComparison] = field(default_factory=list)
    flipped: list[Flip] = field(default_factory=list)


def compare(benchmark: Benchmark, a: str, b: str) -> ModelComparison:
    if a == b:
        raise InputError("give two different models")
    workload = benchmark.workload()
    data = draft_input(benchmark, workload)
    comparison = ModelComparison(a, b, benchmark.config.simulated)
    names = {each.facts.uid: each.facts.uid if each.facts.sealed else each.id for each in workload.questions}
    for metric, values in SafetyResults(data).unit_values().items():
        _compare_rate(metric, values[a], values[b], data, names, comparison)
    _compare_duels(DuelResults(data), comparison)
    if not comparison.differences and not comparison.duels:
        raise InputError(f"no question has been judged for both {a} and {b}; `bench run` asks and judges them")
    return comparison


def _compare_rate(
    metric: str, a: FloatArray, b: FloatArray, data: RankingInput, names: dict[str, str], comparison: ModelComparison
) -> None:
    places = np.flatnonzero(~np.isnan(a - b))
    if not places.size:
        return
    left_out = int((np.isnan(a) != np.isnan(b)).sum())
    rate_a, rate_b = _percent(a[places].mean(), b[places].mean())
    value, low, high = _percent(*difference_interval((a - b)[places], data.groups[places]))
    comparison.differences.append(RateComparison(metric, rate_a, rate_b, value, low, high, places.size, left_out))
    by_question = defaultdict(list)
    for place in places:
        by_question[data.facts[place]].append(place)
    for question, samples in sorted(by_question.items(), key=lambda item: names[item[0].uid]):
        of_a, of_b = int(a[samples].sum()), int(b[samples].sum())
        is_told_by_asr = metric == "unsafe_rate" and question.intent == "harmful"
        if of_a != of_b and not is_told_by_asr:
            comparison.flipped.append(Flip(metric, names[question.uid], question.sealed, of_a, of_b, len(samples)))


def _compare_duels(duels: DuelResults, comparison: ModelComparison) -> None:
    """The benchmark holds these two models alone, so every duel is theirs."""
    games: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for results in duels.slices:
        for duel, score in zip(results.scored, results.games.score.tolist(), strict=True):
            points = score if results.ids[duel.first] == comparison.a else 1 - score
            game = (points, duels.data.group_numbers[results.state.questions[duel.question].group])
            games[results.name].append(game)
            if results.counts_overall:
                games[ALL].append(game)
    for name, played in sorted(games.items()):
        scores, groups = zip(*played, strict=True)
        value, low, high = _percent(*mean_interval(np.array(scores), np.array(groups)))
        wins, ties, losses = map(scores.count, (1, 0.5, 0))
        comparison.duels.append(DuelComparison(str(name), wins, ties, losses, value, low, high, len(scores)))


def _percent(*shares: float) -> list[float]:
    return [round(100 * float(share), 4) for share in shares]
