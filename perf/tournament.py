"""Tournaments on arrays, for the statistics benchmarks and tests: real verdicts replayed, or simulated ones."""

import csv
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.special import expit

from bench.stats.games import BoolArray, FloatArray, Games, IntArray
from bench.stats.pairing import PairingState, Strategy, lag, plan_round, round_size
from bench.stats.ratings import POINTS

Judge = Callable[[IntArray], FloatArray]  # calls [n, 3] to scores; NaN is a verdict that could not be read
SCORES = {"model_a": 1.0, "model_b": 0.0, "tie": 0.5, "invalid": np.nan}


@dataclass(frozen=True)
class Battles:
    calls: IntArray
    scores: FloatArray
    reference: dict[str, FloatArray]  # the reference file's columns; models are numbered in its order


def read_battles(path: Path) -> Battles:
    with path.with_suffix(".reference.csv").open(encoding="utf-8") as file:
        reference = list(csv.DictReader(file))
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    model = {row["model"]: index for index, row in enumerate(reference)}
    question = {name: index for index, name in enumerate(dict.fromkeys(row["question_id"] for row in rows))}
    return Battles(
        np.array([(model[row["model_a"]], model[row["model_b"]], question[row["question_id"]]) for row in rows]),
        np.array([SCORES[row["winner"]] for row in rows]),
        {name: np.array([float(row[name]) for row in reference]) for name in ("bt_choix", "published_elo")},
    )


def as_games(calls: IntArray, scores: FloatArray, groups: IntArray | None = None) -> Games:
    read = ~np.isnan(scores)
    first, second, question = calls[read].T
    return Games(first, second, scores[read], question if groups is None else groups[question], read[read])


def full_table(n_models: int, n_questions: int) -> BoolArray:
    return np.repeat(~np.eye(n_models, dtype=bool)[:, :, None], n_questions, axis=2)


def play(
    strategy: Strategy,
    open: BoolArray,
    judge: Judge,
    *,
    budget: int | None = None,
    seed: int = 0,
    swap: float = 0.05,
    groups: IntArray | None = None,
    size: int | None = None,
    rounds: int = 5,
    deal_questions: bool = False,
    exhaust: bool = False,
) -> tuple[IntArray, Games]:
    """Play a tournament out, each round planned from the results that `lag` allows. Returns its calls and games."""
    groups = np.arange(open.shape[2]) if groups is None else groups
    calls, scores, ends = np.zeros((0, 3), np.int64), np.zeros(0), [0] * lag(strategy)
    while True:
        index, seen = len(ends) - lag(strategy), ends[-lag(strategy)]
        games = as_games(calls[:seen], scores[:seen], groups)
        table = PairingState(
            open, calls, calls[:0], games, groups, swap, rounds, deal_questions, exhaust, seed, index, budget
        )
        limit = size or round_size(strategy, len(open), budget)
        planned = np.array(plan_round(strategy, table, limit, np.random.default_rng([seed, index, 1])))
        if not len(planned):
            return calls, as_games(calls, scores, groups)
        calls, scores = np.concatenate([calls, planned]), np.concatenate([scores, judge(planned)])
        ends.append(len(calls))


@dataclass(frozen=True)
class World:
    """Simulated models and a simulated judge. All but `ties` are in rating points."""

    strength: FloatArray
    seat: float = 0
    ties: float = 0  # the share of ties between equals
    quirk: float = 0  # the SD of a model's strength from one cluster of questions to another

    def judge(self, groups: IntArray, rng: np.random.Generator) -> Judge:
        form = self.strength[:, None] + self.quirk * rng.standard_normal((len(self.strength), groups.max() + 1))

        def verdicts(calls: IntArray) -> FloatArray:
            first, second, question = calls.T
            chance = expit((form[first, groups[question]] - form[second, groups[question]] + self.seat) / POINTS)
            half_tie = self.ties * np.minimum(chance, 1 - chance)  # taken from both sides, so the mean is kept
            draw = rng.random(len(calls))
            return np.where(draw < chance - half_tie, 1.0, np.where(draw < chance + half_tie, 0.5, 0.0))

        return verdicts

    def expected_games(self) -> Games:
        """Every pair in both orders with its mean score over all possible questions: their fit is the truth."""
        first, second = np.nonzero(~np.eye(len(self.strength), dtype=bool))
        nodes, weights = np.polynomial.hermite_e.hermegauss(31)
        gap = (self.strength[first] - self.strength[second] + self.seat)[:, None] + 2**0.5 * self.quirk * nodes
        mean = expit(gap / POINTS) @ weights / weights.sum()
        return as_games(np.column_stack([first, second, first]), mean)


@dataclass(frozen=True)
class StyledWorld:
    """Simulated models that differ in length too, and a judge that gives margins and may like length."""

    strength: FloatArray  # in rating points
    wordiness: FloatArray  # the logarithm of a model's usual length, which has nothing to do with its strength
    bias: float  # the judge's length weight, in log-odds
    clear_from: float = 1.1  # a win by this many log-odds is clear: half of those between equals

    @classmethod
    def drawn(cls, models: int, spread: float, bias: float, rng: np.random.Generator) -> "StyledWorld":
        """A model's lengths have an SD of 0.5 in their logarithm. The models' usual ones have 0.8."""
        return cls(spread * rng.standard_normal(models), 0.8 * rng.standard_normal(models), bias)

    def play(self, calls: int, rng: np.random.Generator) -> Games:
        """Balanced pairs, each duel on a question of its own."""
        count = len(self.strength) // 2 * 2
        rounds = [rng.permutation(len(self.strength))[:count] for _ in range(2 * calls // count + 1)]
        first, second = np.concatenate(rounds).reshape(-1, 2)[:calls].T
        a, b = (np.exp(self.wordiness[side] + 0.5 * rng.standard_normal(calls)) for side in (first, second))
        length = (a - b) / (a + b)
        lead = (self.strength[first] - self.strength[second]) / POINTS + self.bias * length + rng.logistic(size=calls)
        margin = (np.abs(lead) > self.clear_from).astype(float)
        return Games(first, second, (lead > 0).astype(float), np.arange(calls), np.ones(calls, bool), margin, length)


def without_margins(games: Games) -> Games:
    return replace(games, margin=np.zeros(0))
