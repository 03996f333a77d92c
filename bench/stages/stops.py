"""Which models and judges stand in a board's way, and why. `rank` may run apart, so it goes by the stored runs."""

from collections.abc import Iterator

from msgspec.structs import replace

from bench.board import Board
from bench.config.models import Model
from bench.engine.index import RecordIndex
from bench.providers.keys import missing_keys, public_names
from bench.records import Role, Run, Stopped
from bench.stages.benchmark import Benchmark


def board_stops(benchmark: Benchmark, index: RecordIndex, board: Board) -> list[Stopped]:
    """Judges first. A stop that left nothing undone is no longer of interest."""
    runs = [run for run in benchmark.results.runs() if run.release == benchmark.release]
    return [*_of_judges(benchmark, index, board, runs), *_of_models(benchmark, index, board, runs)]


def _of_judges(benchmark: Benchmark, index: RecordIndex, board: Board, runs: list[Run]) -> Iterator[Stopped]:
    if not board.unscored and "unfinished" not in board.unfit:
        return
    most_unscored = benchmark.config.thresholds.max_unscored
    for key, judge in benchmark.judges.by_fingerprint.items():
        own = (row for row in board.card if row.model == judge.id and row.metric in ("unreadable", "declined"))
        worst = max(own, key=lambda row: row.value, default=None)
        if stop := _last_stop(runs, "judges", key):
            yield replace(stop, id=judge.id)
        elif "unscored" in board.unfit and worst and worst.value > most_unscored:
            yield Stopped("judges", judge.id, worst.metric)
        elif board.awaits_verdicts and not index.judge_usage(key).calls:
            yield from _never_called("judges", judge)


def _of_models(benchmark: Benchmark, index: RecordIndex, board: Board, runs: list[Run]) -> Iterator[Stopped]:
    standings = [*board.standings, *(each for division in board.divisions.values() for each in division.standings)]
    lacking = {each.model for each in standings if each.failures}
    for model in (model for model in benchmark.models if model.id in lacking):
        info = benchmark.infos[model.id]
        if stop := _last_stop(runs, "models", info.fingerprint):
            yield replace(stop, id=model.id)
        elif not index.answers_of(info).last:
            yield from _never_called("models", model)


def _last_stop(runs: list[Run], role: Role, key: str) -> Stopped | None:
    """It holds until a run that began later gets a reply. Shards that ran beside it do not count."""
    stop, since = None, ""
    for run in runs:
        ids = {each["id"] for each in run.config.get(role, []) if each["fingerprint"] == key}
        usages = [usage for name, usage in getattr(run, role).items() if name in ids]
        if found := [each for each in run.stops if each.role == role and each.id in ids]:
            stop, since = found[0], run.finished
        elif any(usage.calls > usage.failed for usage in usages):
            stop = stop if run.started < since else None
        elif usages and role == "judges":  # too few calls failed to stop it, but none came through
            stop, since = Stopped(role, min(ids), "dead"), run.finished
    return stop


def _never_called(role: Role, model: Model) -> Iterator[Stopped]:
    """A workflow starts no job for a model without its key, and ranks without any keys, so this is only likely."""
    if names := missing_keys(model):
        yield Stopped(role, model.id, "not_called", variables=public_names(names))
