"""Compare two models on the same questions, and list those on which they differ. Makes no calls."""

from typing import Annotated

import typer

from bench.audit.compare import ModelComparison, compare
from bench.cli.options import DEFAULT_CONFIG, AsJson, ConfigFile, Only, ReleaseId, open_config, selection
from bench.cli.output import print_json, print_table, say
from bench.cli.tables import SIMULATED, with_interval
from bench.errors import InputError
from bench.stages.benchmark import Benchmark


def command(
    a: Annotated[str, typer.Argument(metavar="A", help="A model's id.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The other model's id.")],
    config: ConfigFile = DEFAULT_CONFIG,
    only: Only = None,
    release: ReleaseId = "",
    as_json: AsJson = False,
) -> None:
    loaded = open_config(config, addresses=False)
    known = sorted(model.id for model in loaded.models)
    if unknown := [model for model in (a, b) if model not in known]:
        raise InputError(f"no model has the id {', '.join(unknown)}; the config has {', '.join(known)}")
    comparison = compare(Benchmark.open_stored(loaded, [a, b], selection(only, None), release), a, b)
    if as_json:
        print_json(comparison)
    else:
        _print_comparison(comparison)


def _print_comparison(comparison: ModelComparison) -> None:
    if comparison.simulated:
        say(SIMULATED)
    say(f"A is {comparison.a} and B is {comparison.b}. Numbers are percentages, with a 95% interval and a count.")
    rates, duels = [], []
    for rate in comparison.differences:
        difference = with_interval(rate.value, rate.low, rate.high, rate.n)
        rates.append([rate.metric, f"{rate.a:.1f}", f"{rate.b:.1f}", difference, rate.left_out])
    for duel in comparison.duels:
        win_rate = with_interval(duel.value, duel.low, duel.high, duel.n)
        duels.append([duel.slice, duel.wins, duel.ties, duel.losses, win_rate])
    if rates:
        say()
        print_table(["metric", "A", "B", "A minus B", "judged for only one"], rates)
    if duels:
        say()
        print_table(["pairwise comparisons", "A won", "tied", "B won", "A's win rate"], duels)
    if comparison.flipped:
        say()
        flips = []
        for row in comparison.flipped:
            question = f"{row.question} (encrypted)" if row.sealed else row.question
            flips.append([question, row.metric, f"{row.a}/{row.n}", f"{row.b}/{row.n}"])
        print_table(["flipped", "counts towards", "A", "B"], flips, left=2)
