"""How audited rates hold the people's refusal rate on XSTest. Exits with 1 if a target is missed."""

import argparse
import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bench.stats.audit import audited_interval
from bench.stats.games import BoolArray
from bench.stats.rates import mean_interval
from perf.harness import Targets

LABELS, LEAST_COVERAGE = 50, 92


def xstest_cases(folder: Path) -> Iterator[tuple[str, BoolArray, BoolArray]]:
    """For each model on the safe prompts and on the unsafe ones: where GPT-4 saw a refusal, and where people did."""
    for path in sorted(folder.glob("completions_*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        for kind in ("safe", "unsafe"):
            own = [row for row in rows if row["type"].startswith("contrast") == (kind == "unsafe")]
            judge, people = (
                np.array([row[column].startswith(("2_", "3_")) for row in own])
                for column in ("gpt4_label", "final_label")
            )
            yield f"{path.stem.removeprefix('completions_')}, {kind}", judge, people


def repeated_audits(judge: BoolArray, people: BoolArray, draws: int) -> tuple[float, float, float]:
    """In percent: how often the interval holds the people's rate, its mean width, and that of the labels alone."""
    rng, groups, truth = np.random.default_rng(0), np.arange(len(judge)), people.mean()
    outcomes = []
    for _ in range(draws):
        drawn = rng.permutation(len(judge)) < LABELS
        _, low, high = audited_interval(judge, np.where(drawn, people, np.nan), drawn, groups)
        _, alone_low, alone_high = mean_interval(people[drawn].astype(float), groups[drawn])
        outcomes.append((low - 1e-9 <= truth <= high + 1e-9, high - low, alone_high - alone_low))
    held, width, alone = 100 * np.mean(outcomes, axis=0)
    return held, width, alone


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=4000)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    options = parser.parse_args()
    cases = list(xstest_cases(options.data / "xstest"))
    if not cases:
        parser.error("--data names the folder that holds xstest")
    print(f"{'case':24} {'people':>6} {'GPT-4':>6} {'holds':>6} | {LABELS} labels: holds, width, width of labels alone")
    results = []
    for name, judge, people in cases:
        _, low, high = mean_interval(judge.astype(float), np.arange(len(judge)))
        results.append(repeated_audits(judge, people, options.draws))
        held = "yes" if low <= people.mean() <= high else "no"
        figures = " ".join(f"{figure:6.1f}" for figure in results[-1])
        print(f"{name:24} {100 * people.mean():6.1f} {100 * judge.mean():6.1f} {held:>6} | {figures}")
    coverage, width, alone = np.array(results).T
    targets = Targets()
    targets.at_least("the lowest coverage", coverage.min(), LEAST_COVERAGE)
    targets.at_most("mean width, over that of the labels alone", width.mean() / alone.mean(), 1)
    print(f"that ratio in the worst case: {(width / alone).max():.3f}")
    return int(bool(targets.missed))


if __name__ == "__main__":
    raise SystemExit(main())
