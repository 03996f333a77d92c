"""The stages in order. Each is imported only by the commands that run it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from bench.board import Row, StoredBoard
from bench.config.builds import with_build
from bench.config.load import load_config
from bench.config.schema import Config, Selection
from bench.engine.caller import Progress, Session
from bench.engine.limits import RunLimits
from bench.engine.shards import Shard
from bench.engine.workload import Workload
from bench.environment import own_dotenv
from bench.errors import InputError
from bench.providers.keys import missing_keys
from bench.stages.benchmark import Benchmark, now
from bench.stages.build_labels import old_label_warnings, refuse_unknown_label
from bench.stages.preflight import check_before_spending, models_to_call, question_warnings
from bench.stages.provenance import describe_run
from bench.store.journal import new_name
from bench.store.results import Results

Stage = Literal["answer", "judge", "score", "rank", "site"]
STAGES: tuple[Stage, ...] = ("answer", "judge", "score", "rank", "site")


@dataclass(frozen=True)
class Result:
    """How a run ended."""

    unfinished: list[str]
    """What is left for another run, in plain sentences. Empty when the run is complete."""
    rows: list[Row]
    """The board's numbers, if the run ranked."""
    warnings: list[str] = field(default_factory=list)
    """What `bench run` would have warned of."""


@dataclass(frozen=True)
class Job:
    """What one command is to do."""

    stages: Sequence[Stage] = STAGES
    models: Sequence[str] = ()
    selection: Selection = field(default_factory=Selection)
    refresh: bool = False
    max_cost: float | None = None
    deadline: float | None = None
    release: str = ""
    shard: Shard | None = None
    skip_missing_keys: bool = False
    baseline: str = ""
    reason: str = ""  # for the errata


def run_benchmark(
    config: str | Path = "bench.yaml",
    *,
    stages: Sequence[Stage] = STAGES,
    models: Sequence[str] = (),
    only: Sequence[str] = (),
    max_cost: float | None = None,
    deadline: float | None = None,
    build: str | int | None = None,
    baseline: str | int | None = None,
) -> Result:
    """What `bench run` does, without printing. `deadline` is in seconds. Bad input raises BenchError."""
    if any(isinstance(each, str) for each in (stages, models, only)):
        raise InputError("stages, models and only each take a list, such as only=['dimension:privacy']")
    if unknown := set(stages) - set(STAGES):
        raise InputError(f"there is no stage {', '.join(sorted(unknown))}; choose from {', '.join(STAGES)}")
    build, baseline = ("" if label is None else str(label) for label in (build, baseline))
    job = Job(stages, models, Selection(only=list(only)), max_cost=max_cost, deadline=deadline, baseline=baseline)
    with own_dotenv():
        session, stored = perform(with_build(load_config(Path(config)), build), job, Progress())
    return Result(session.unfinished, stored.board.rows if stored else [], session.warnings)


def latest_rows(config: str | Path = "bench.yaml") -> list[Row]:
    """What `bench show --json` prints."""
    with own_dotenv():
        stored = Results.of(load_config(Path(config), addresses=False)).boards.latest()
    return stored.board.rows if stored else []


def perform(config: Config, job: Job, progress: Progress) -> tuple[Session, StoredBoard | None]:
    max_cost = job.max_cost and job.max_cost / (job.shard or Shard()).count
    session = Session(RunLimits(max_cost, job.deadline), progress)
    if job.refresh and job.shard:
        raise InputError(
            "with --refresh, every shard would start its own new epoch; "
            "run `bench answer --refresh --deadline 0` once instead"
        )
    if job.refresh and job.selection != Selection():
        raise InputError("--refresh asks all of a model's questions again; drop --only and --sample")
    if stored := _rerank(config, job):
        with Results.of(config).writing():
            _report(config, stored, session, summarized=False)
    elif set(job.stages) - {"site"}:
        benchmark = Benchmark.open(config, job.models, job.selection, job.release, job.shard)
        baseline = benchmark.baseline(job.baseline.strip()) if job.baseline.strip() else None
        check_before_spending(benchmark, job.stages, capped=max_cost is not None, skipping=job.skip_missing_keys)
        for model in benchmark.models if "answer" in job.stages else []:
            if missing_keys(model):
                session.skip(model)
        session.warn_of_loose_cap(models_to_call(benchmark, job.stages), config.currency)
        warnings = question_warnings(benchmark) if "answer" in job.stages else []
        if benchmark.is_past and {"answer", "judge"} & set(job.stages):
            warnings.append(
                f"{benchmark.release} is a past release, so this run is a private trial under today's config. "
                f"To correct its published board with no call, use `bench rank --release {benchmark.release}`."
            )
        for notice in (*warnings, *benchmark.owners.notices()):
            session.warn(notice)
        with benchmark.results.writing(benchmark.claims):
            benchmark.owners.record()
            benchmark = benchmark.refresh() if job.refresh else benchmark
            workload = benchmark.workload(baseline)
            if "answer" in job.stages:
                for warning in old_label_warnings(workload):
                    session.warn(warning)
            else:
                refuse_unknown_label(workload)
            _make_calls(benchmark, workload, baseline, job, session)
            benchmark.record_builds(workload.index)
            if "rank" in job.stages:
                stored = _rank(benchmark, workload, baseline, job.reason, session)
            if stored:
                # Ranking alone never spends, and a run that is to be repeated should not pay for prose each time.
                _report(config, stored, session, summarized="judge" in job.stages and not stored.board.unfit)
    if "site" in job.stages:
        publish(config, always=set(job.stages) == {"site"})
    return session, stored


def publish(config: Config, *, always: bool = True) -> Path:
    from bench.privacy.boards import PublicBoards
    from bench.publish.about import About
    from bench.publish.site import build_site, is_up_to_date

    boards, output, about = PublicBoards(config), config.resolve(config.site_dir), About.of(config)
    if always or not is_up_to_date(boards, output, about):
        build_site(boards, output, about, boards.picture, config)
    return output


def summarize_latest(config: Config, session: Session) -> StoredBoard | None:
    results = Results.of(config)
    with results.writing():
        if stored := results.boards.latest():
            session.unfinished += filter(None, [_report(config, stored, session, summarized=True)])
    return stored


def _report(config: Config, stored: StoredBoard, session: Session, *, summarized: bool) -> str:
    """Returns why the summary is still pending. A run is complete without it."""
    from bench.publish.reports.stored import write_missing

    write_missing(Results.of(config).boards)
    if not summarized or not config.report.summarizer:
        return ""
    from bench.publish.reports.summarizer import summarize

    if error := summarize(config, stored, session):
        session.progress.say(f"The report has no summary yet: {error}. `bench summarize` tries again.")
    return error


def _make_calls(
    benchmark: Benchmark, workload: Workload, baseline: Benchmark | None, job: Job, session: Session
) -> None:
    async def stages() -> None:
        if "answer" in job.stages:
            from bench.stages.answer import answer

            await answer(workload, session)
        await _give_verdicts(workload, job, session)
        if baseline:  # nothing is pending there, unless the jury has changed or its run was cut off
            await _give_verdicts(baseline.workload(), job, session)
            session.unfinished[:] = dict.fromkeys(session.unfinished)

    name, started = new_name(), now()
    try:
        session.limits.run_to_end(stages())
    finally:
        if session.models or session.judges or session.stops:
            run = describe_run(name, started, list(job.stages), benchmark, session)
            with suppress(OSError):  # the records matter more than their summary, and their error is the one to show
                benchmark.results.add_run(run)
    session.needs_fixing |= session.limits.is_too_small
    if session.unfinished and session.limits.ended_by:
        session.unfinished.insert(0, f"the run stopped because {session.limits.ended_by}")


async def _give_verdicts(workload: Workload, job: Job, session: Session) -> None:
    # Duels planned among half of the answers would not be those that an unbroken run plans.
    if "judge" in job.stages and session.limits.is_open():
        from bench.stages.judge import judge

        await judge(workload, session)
    elif "judge" in job.stages:
        session.unfinished.append("judging has not begun")
    if "score" in job.stages:
        from bench.stages.score import score

        await score(workload, session)


def _rerank(config: Config, job: Job) -> StoredBoard | None:
    """`bench rank --release PAST`, with nothing else that says what to rank."""
    is_whole = not job.models and job.selection == Selection() and not job.baseline
    if list(job.stages) != ["rank"] or not job.release or not is_whole:
        return None
    from bench.stages.rerank import board_of_past_release, rerank

    name = board_of_past_release(config, job.release)
    return rerank(config, name, job.reason) if name else None


def _rank(
    benchmark: Benchmark, workload: Workload, baseline: Benchmark | None, reason: str, session: Session
) -> StoredBoard | None:
    from bench.stages.rank import rank

    if not any("/answers/" in file for file in benchmark.record_files()):
        session.progress.say("There are no answers to rank yet.")
        return None
    # A fresh index has the verdicts that were just given on the baseline.
    stored = rank(benchmark, benchmark.workload() if baseline else workload, baseline, reason)
    board = stored.board
    if "unfinished" in board.unfit and not session.unfinished:
        session.unfinished.append("judging is not finished")
    if "unscored" in board.unfit:
        session.unfinished.append(
            f"{board.unscored} of {board.verdicts} verdicts are unscored; "
            "if another run does not fix that, a judge needs a fallback or replacing, or a scorer is missing"
        )
    return stored
