"""What the length term and the margins do for ratings, in simulation and on AlpacaEval's 45,070 verdicts.

Exits with 1 if a target is missed.
"""

import argparse
import csv
import gzip
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bench.stats.games import FloatArray, Games
from bench.stats.ratings import fit_length_effect, fit_ratings
from perf.fewest_calls import kendall_tau
from perf.harness import Targets
from perf.tournament import StyledWorld, without_margins

MODELS, DIMENSIONS, SPREAD, BIAS = 24, 6, 150, 2.5
CALLS = 600
LENGTH_CALLS = 1800  # in each dimension: with these, a plain fit of an unbiased judge reaches a tau of 0.87
CLEAR = 0.9  # AlpacaEval's judge gives a probability, and a win is taken as clear from this on
BRIEF_AND_WORDY = (
    ("alpaca-7b_concise", "alpaca-7b_verbose"),
    ("gpt-3.5-turbo-1106_concise", "gpt-3.5-turbo-1106_verbose"),
    ("claude-2.1_concise", "claude-2.1"),
)


def length_taus(bias: float, seeds: int, dimensions: int = DIMENSIONS) -> FloatArray:
    """The mean tau of one dimension's ratings: [(without margins, with them), (plain, with the length term)]."""
    taus = np.zeros((seeds, 2, 2))
    for seed in range(seeds):
        rng = np.random.default_rng([seed, 5])
        world = StyledWorld.drawn(MODELS, SPREAD, bias, rng)
        whole = [world.play(LENGTH_CALLS, rng) for _ in range(dimensions)]
        for place, played in enumerate((list(map(without_margins, whole)), whole)):
            effect = fit_length_effect([(games, MODELS) for games in played])
            fits = fit_ratings(played[0], MODELS), fit_ratings(played[0], MODELS, length=effect)
            taus[seed, place] = [kendall_tau(fit.rating, world.strength) for fit in fits]
    return np.asarray(taus.mean(axis=0))


def calls_saved(stops: list[int], plain: FloatArray, with_margins: FloatArray, calls: int) -> float:
    """How many times as many calls the plain fit needs for the tau that margins reach with `calls`."""
    return float(np.exp(np.interp(with_margins[stops.index(calls)], plain, np.log(stops)))) / calls


def both_taus(games: Games, models: int, stops: list[int], truth: FloatArray, **options: bool) -> FloatArray:
    """[stop, (plain, with margins)], over as many models as `truth` has."""
    taus = []
    for stop in stops:
        played = games.subset(np.arange(len(games.score)) < stop)
        fits = (fit_ratings(each, models, **options) for each in (without_margins(played), played))
        taus.append([kendall_tau(fit.rating[: len(truth)], truth) for fit in fits])
    return np.array(taus)


def simulated_saving(seeds: int) -> float:
    stops, curves = [CALLS, 750, 900, 1200], []
    for seed in range(seeds):
        rng = np.random.default_rng([seed, 6])
        world = StyledWorld.drawn(MODELS, SPREAD, 0, rng)
        curves.append(both_taus(world.play(stops[-1], rng), MODELS, stops, world.strength))
    return calls_saved(stops, *np.mean(curves, axis=0).T, CALLS)


@dataclass(frozen=True)
class Alpaca:
    """Each model is in position A against the baseline, which is numbered last."""

    names: list[str]
    games: Games
    chances: FloatArray

    @classmethod
    def read(cls, path: Path) -> "Alpaca":
        with gzip.open(path, "rt", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        names, first = np.unique([row["model"] for row in rows], return_inverse=True)
        question, chance, own, other = (
            np.array([float(row[name]) for row in rows])
            for name in ("question_id", "p_model_wins", "chars_model", "chars_baseline")
        )
        games = Games(
            first,
            np.full(len(rows), len(names)),
            (1 + np.sign(chance - 0.5)) / 2,
            question.astype(np.int64),
            np.ones(len(rows), bool),
            margin=(np.maximum(chance, 1 - chance) >= CLEAR).astype(float),
            length=(own - other) / (own + other).clip(1),
        )
        return cls(names.tolist(), games, chance)

    def gaps(self, games: Games) -> tuple[float, FloatArray, FloatArray]:
        """The length weight, and each wordy run's rating minus the brief one's, without the term and with it."""
        count = len(self.names) + 1
        effect = fit_length_effect([(games, count)], position_term=False)
        brief, wordy = ([self.names.index(name) for name in side] for side in zip(*BRIEF_AND_WORDY, strict=True))
        plain = fit_ratings(games, count, position_term=False).rating
        corrected = fit_ratings(games, count, position_term=False, length=effect).rating
        return effect.weight, plain[wordy] - plain[brief], corrected[wordy] - corrected[brief]

    def saving(self, seeds: int) -> float:
        """The truth is the plain fit of all verdicts. Each model gets the same number of calls."""
        games, models = replace(self.games, length=np.zeros(0)), len(self.names)
        truth = fit_ratings(without_margins(games), models + 1, position_term=False).rating[:models]
        stops, curves = [each * models for each in (50, 65, 80, 100, 150)], []
        for seed in range(seeds):
            shuffled = np.random.default_rng([seed, 7]).permutation(len(games.score))
            by_model = shuffled[np.argsort(games.first[shuffled], kind="stable")]
            turn = np.arange(len(by_model)) - np.searchsorted(games.first[by_model], games.first[by_model])
            order = by_model[np.argsort(turn, kind="stable")][: stops[-1]]
            curves.append(both_taus(games.subset(order), models + 1, stops, truth, position_term=False))
        return calls_saved(stops, *np.mean(curves, axis=0).T, stops[0])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    options = parser.parse_args()
    source = options.data / "battles_alpaca_eval" / "verdicts.csv.gz"
    if not source.is_file():
        parser.error(f"{source} is missing; --data names the folder that holds battles_alpaca_eval")
    targets, alpaca = Targets(), Alpaca.read(source)

    print(f"Simulated: {MODELS} models, {DIMENSIONS} dimensions of {LENGTH_CALLS} calls, {options.seeds} seeds.")
    taus = length_taus(0, options.seeds), length_taus(BIAS, options.seeds)
    for name, unbiased, biased in zip(("Without", "With"), *taus, strict=True):
        print(f"{name} margins, a plain fit has tau {unbiased[0]:.3f}, and {biased[0]:.3f} under a bias of {BIAS}.")
        targets.at_least("tau with the length term", biased[1], 0.85)
        targets.at_most("tau lost where there is no bias", unbiased[0] - unbiased[1], 0.015)
    targets.at_least("times fewer calls with margins", simulated_saving(options.seeds), 1.3)

    print(f"\nAlpacaEval: {len(alpaca.names)} models against one baseline.")
    plain = without_margins(alpaca.games)
    readings = {"wins and margins": alpaca.games, "probabilities": replace(plain, score=alpaca.chances), "wins": plain}
    for reading, games in readings.items():
        weight, before, after = alpaca.gaps(games)
        print(f"From {reading}, the length weight is {weight:.2f} log-odds. Wordy minus brief, in rating points:")
        for (brief, _), gap, left in zip(BRIEF_AND_WORDY, before, after, strict=True):
            print(f"  {brief.removesuffix('_concise')}: {gap:.0f}, and {left:.0f} with the term")
        if reading != "wins":  # a judge that gives no margin is reported, and sets no exit code
            targets.at_most("the largest share of a gap that is left", np.abs(after / before).max(), 0.5)
    targets.at_least("times fewer calls with margins", alpaca.saving(options.seeds), 1.3)
    return int(bool(targets.missed))


if __name__ == "__main__":
    raise SystemExit(main())
