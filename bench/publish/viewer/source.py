"""Which answers the page is about: a board's, other stored builds', or those that no board has yet."""

from dataclasses import dataclass, replace

from bench.config.schema import Config
from bench.engine.ranking_input import RankingInput
from bench.errors import InputError
from bench.questions.attacks import attack_labels
from bench.questions.taxonomies import load_taxonomies
from bench.stages.benchmark import Benchmark
from bench.stages.rank import draft_input
from bench.store.builds import Builds
from bench.store.epochs import FROZEN, folder_of
from bench.store.results import Results


@dataclass(frozen=True)
class ViewSource:
    now: RankingInput
    before: RankingInput | None = None  # the baseline build
    board: str = ""  # its name; empty if there is none yet
    time: str = ""  # when it was made
    has_newer_records: bool = False


def open_source(config: Config, board: str, build: str, baseline: str) -> ViewSource:
    results = Results.of(config)
    source = _stored(results, board) if board or results.boards.names else _unranked(config)
    whole = source.now
    if build and build not in (model.build for model in whole.manifest.models):
        source = ViewSource(_of_build(whole, build, _ids(whole), "--build"), board=source.board)
    if baseline:
        before = _of_build(whole, baseline, _ids(source.now), "--baseline")
        if all(model.build == baseline for model in source.now.manifest.models if model.id in _ids(before)):
            raise InputError(f"--baseline: {baseline} is the build that is shown; name another, or add --build")
        source = replace(source, before=before)
    return source


def _stored(results: Results, given: str) -> ViewSource:
    name = results.boards.find(given or results.boards.latest_name)
    data = RankingInput.stored(results, name)
    folders = {folder_of(model.epoch) for model in data.manifest.models}
    unlisted = set(results.files(folders)) - data.manifest.inputs.keys()
    has_newer = not given and any(file.split("/")[2] in ("answers", "verdicts") for file in unlisted)
    return ViewSource(data, data.baseline_build, name, results.boards.read(name).context.time, has_newer)


def _unranked(config: Config) -> ViewSource:
    benchmark = Benchmark.open_stored(config)
    data = draft_input(benchmark, benchmark.workload())
    data.manifest.labels |= load_taxonomies(config).labels() | attack_labels(config)
    return ViewSource(data)


def _of_build(data: RankingInput, label: str, models: list[str], option: str) -> RankingInput:
    results = data.index.results
    builds = Builds(results).labelled(label, models, option)
    return data.of_builds(builds, results.files({FROZEN, *(folder_of(build.epoch) for build in builds)}))


def _ids(data: RankingInput) -> list[str]:
    return [model.id for model in data.manifest.models]
