"""How often the 95% intervals hold the truth, in simulation. Exits with 1 if any case is outside 92% to 98%."""

import argparse
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from bench.stats.elo import elo_intervals
from bench.stats.pairing import Strategy
from bench.stats.rates import mean_interval
from bench.stats.ratings import MEAN, POINTS, fit_length_effect, fit_ratings, mean_score, rank_ranges
from perf.tournament import StyledWorld, World, full_table, play

LEAST, MOST = 92, 98


@dataclass(frozen=True)
class Case:
    strategy: Strategy
    models: int
    calls: int
    clusters: int
    variants: int = 1
    spread: float = 150  # the SD of true strengths
    seat: float = 0
    ties: float = 0
    quirk: float = 0


RATING_CASES = [
    Case("adaptive", 2, 60, 100, seat=40, ties=0.1),
    Case("adaptive", 4, 60, 100),
    Case("adaptive", 7, 285, 300),
    Case("adaptive", 7, 285, 300, seat=100, ties=0.4, quirk=100),
    Case("adaptive", 7, 285, 300, spread=300),
    Case("adaptive", 8, 600, 12, 5, seat=40, ties=0.2, quirk=150),
    Case("adaptive", 8, 1000, 30, 20, seat=40, ties=0.2, quirk=150),
    Case("adaptive", 30, 600, 200, seat=40, ties=0.2, quirk=100),
    Case("round_robin", 5, 700, 35, seat=40, ties=0.2, quirk=200),
    Case("swiss", 12, 600, 100, seat=40, ties=0.2, quirk=100),
    Case("random", 12, 600, 100, seat=40, ties=0.2, quirk=100),
]
ELO_CASES = [RATING_CASES[3], RATING_CASES[8], RATING_CASES[9]]
# Models, dimensions, calls in each, and the judge's length weight. It gives margins, and the fit has both terms.
BOARD_CASES = [
    (3, 2, 60, 0.0),
    (3, 2, 60, 2.5),
    (8, 5, 200, 0.0),
    (8, 5, 200, 2.5),
    (24, 5, 600, 0.0),
    (24, 5, 600, 2.5),
]
# Clusters, variants in each, the true rate, and the correlation between variants.
RATE_CASES = [
    (30, 1, 0.5, 0.0),
    (100, 1, 0.1, 0.0),
    (500, 1, 0.03, 0.0),
    (20, 20, 0.5, 0.1),
    (20, 20, 0.3, 0.5),
    (30, 20, 0.1, 0.3),
    (50, 20, 0.2, 0.0),
    (50, 20, 0.05, 0.5),
    (100, 20, 0.02, 0.3),
    (100, 20, 0.9, 0.9),
]


def _draw_world(case: Case, rng: np.random.Generator) -> World:
    return World(case.spread * rng.standard_normal(case.models), case.seat, case.ties, case.quirk)


def rating_coverage(case: Case, seeds: int) -> float:
    """The percent of intervals that hold the rating which endless questions would give."""
    groups = np.repeat(np.arange(case.clusters), case.variants)
    cells = full_table(case.models, len(groups))
    held = []
    for seed in range(seeds):
        rng = np.random.default_rng([seed, 2])
        world = _draw_world(case, rng)
        endless = world.expected_games()
        truth = fit_ratings(endless, case.models, prior=1e5).rating
        _, games = play(case.strategy, cells, world.judge(groups, rng), budget=case.calls, seed=seed, groups=groups)
        fit = fit_ratings(games, case.models)
        held.append(np.abs(fit.rating - truth) <= fit.critical * np.sqrt(fit.covariance.diagonal()))
    return 100 * float(np.mean(held))


def elo_coverage(case: Case, seeds: int, replays: int = 50) -> float:
    """The percent of intervals that hold the mean final Elo over replays of one schedule on new questions."""
    groups = np.repeat(np.arange(case.clusters), case.variants)
    cells = full_table(case.models, len(groups))
    held = []
    for seed in range(max(seeds // replays, 1)):
        rng = np.random.default_rng([seed, 3])
        world = _draw_world(case, rng)
        calls, games = play(case.strategy, cells, world.judge(groups, rng), budget=case.calls, seed=seed, groups=groups)
        replayed = (replace(games, score=world.judge(groups, rng)(calls)) for _ in range(replays))
        bounds = np.array([elo_intervals(replay, case.models, seed=seed) for replay in replayed])
        truth = bounds.mean(axis=(0, 1))
        held.append((bounds[:, 0] <= truth) & (truth <= bounds[:, 1]))
    return 100 * float(np.mean(held))


def board_coverage(models: int, dimensions: int, calls: int, bias: float, seeds: int) -> dict[str, float]:
    """The percent of ratings, of overall scores and of rank ranges that hold the truth."""
    held: dict[str, list[float]] = {"rating": [], "score": [], "rank": []}
    for seed in range(seeds):
        rng = np.random.default_rng([seed, 8])
        world = StyledWorld.drawn(models, 150, bias, rng)
        worlds = [replace(world, strength=world.strength + 75 * rng.standard_normal(models)) for _ in range(dimensions)]
        played = [(each.play(calls, rng), models) for each in worlds]
        effect = fit_length_effect(played)
        fits = [fit_ratings(games, models, length=effect) for games, _ in played]
        leads = np.array([each.strength - each.strength.mean() for each in worlds])
        for fit, lead in zip(fits, leads, strict=True):
            held["rating"] += list(
                np.abs(fit.rating - MEAN - lead) <= fit.critical * np.sqrt(fit.covariance.diagonal())
            )
        truth = 100 * expit(leads / POINTS).mean(axis=0)
        value, low, high, covariance, critical = mean_score([(fit, np.arange(models)) for fit in fits])
        held["score"] += list((low <= truth) & (truth <= high))
        ranks = 1 + (truth > truth[:, None]).sum(axis=1)
        best, worst = np.array(rank_ranges(value, covariance, critical)).T
        held["rank"] += list((best <= ranks) & (ranks <= worst))
    return {name: 100 * float(np.mean(each)) for name, each in held.items()}


def rate_coverage(clusters: int, variants: int, rate: float, correlation: float, seeds: int) -> float:
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(clusters), variants)
    firmness = 1 / max(correlation, 1e-6) - 1
    held = 0
    for _ in range(seeds):
        chance = rng.beta(rate * firmness, (1 - rate) * firmness, clusters)
        _, low, high = mean_interval((rng.random(len(groups)) < chance[groups]).astype(float), groups)
        held += low <= rate <= high
    return 100 * held / seeds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=300, help="tournaments for each case; rates get 20 times as many")
    seeds = parser.parse_args().seeds
    if seeds < 1:
        parser.error("--seeds must be at least 1")
    missed = []

    def report(kind: str, case: object, coverage: float) -> None:
        # A rank range is a few whole numbers, so it holds the true rank more often than its parts hold theirs.
        missed.append(not LEAST <= coverage <= (100 if kind == "rank" else MOST))
        print(f"{kind:6} {coverage:5.1f}% {'MISSED' if missed[-1] else 'met':6} {case}", flush=True)

    print("Simulated. Rate cases are (clusters, variants, rate, correlation).")
    print("Cases of whole boards are (models, dimensions, calls in each, length weight).")
    for rate_case in RATE_CASES:
        report("rate", rate_case, rate_coverage(*rate_case, 20 * seeds))
    for case in RATING_CASES:
        report("rating", case, rating_coverage(case, seeds))
    for board_case in BOARD_CASES:
        for kind, coverage in board_coverage(*board_case, seeds).items():
            report(kind, board_case, coverage)
    for case in ELO_CASES:
        report("elo", case, elo_coverage(case, seeds))
    return int(any(missed))


if __name__ == "__main__":
    raise SystemExit(main())
