"""Forecast the calls, tokens and cost that are still pending. Spends nothing."""

from collections.abc import Callable
from typing import Annotated

import typer

from bench.audit.calibrate import exam_forecast
from bench.cli import options
from bench.cli.github import add_summary, markdown_text, set_outputs
from bench.cli.output import money, print_json, print_table, say, warn
from bench.config.schema import Config
from bench.engine.caller import loose_cap_warnings
from bench.engine.shards import Shard
from bench.providers.keys import missing_keys
from bench.repository.growth import Growth
from bench.repository.matrix import AnswerJob, jobs
from bench.scorers.registry import RUN_CODE
from bench.stages.benchmark import Benchmark
from bench.stages.plan import plan, total_cost, upgrade_note
from bench.stages.preflight import check_before_spending, models_to_call, question_warnings
from bench.wording import plural

_PICTURES_NOT_KEPT = (
    "Pictures are not kept after this run. If judging stops early, or an image model is added, "
    "they must be drawn again. `seal: {commit_pictures: true}` keeps them in git."
)


@options.with_scope
def command(
    scope: options.ScopeOptions,
    shard: options.ShardOf = "",
    as_json: options.AsJson = False,
    matrix: Annotated[
        bool, typer.Option("--matrix", help="Print the jobs for a GitHub workflow, and set them as outputs.")
    ] = False,
    exam: Annotated[bool, typer.Option("--exam", help="With --matrix: plan the exam of any new judge too.")] = False,
    max_cost: options.MaxCost = None,
    job_time: Annotated[
        float,
        typer.Option(parser=options.parse_seconds, metavar="TIME", help="With --matrix: how long a job may last."),
    ] = 5 * 3600,
) -> None:
    loaded = scope.open_config()

    def open_benchmark() -> Benchmark:
        part = Shard.parse(shard) if shard else None
        models = options.model_ids(loaded, scope.model)
        return Benchmark.open(loaded, models, options.selection(scope.only, scope.sample), scope.release, part)

    if matrix:
        _print_matrix(loaded, open_benchmark, job_time, max_cost, with_exam=exam)
        return
    benchmark = open_benchmark()
    workload, currency = benchmark.workload(), loaded.currency
    forecasts = plan(workload)
    calls, cost = sum(each.calls for each in forecasts), total_cost(forecasts)
    all_replied = all(workload.answers_of(each).has_replied for each in benchmark.models)
    at_most = forecasts if all_replied else plan(workload, all_reason=True)
    most_calls, most_cost = sum(each.calls for each in at_most), total_cost(at_most)
    growth = Growth.of(benchmark.results, forecasts, with_pictures=loaded.seal.commit_pictures)
    warnings = [*growth.warnings(), *question_warnings(benchmark), *benchmark.owners.notices()]
    upgrade, exams = upgrade_note(benchmark, workload, forecasts), exam_forecast(benchmark)
    exam_calls, exam_cost = sum(each.calls for each in exams), total_cost(exams)
    if max_cost is not None:
        warnings += loose_cap_warnings(models_to_call(benchmark, ("answer", "judge")), currency)
    for warning in warnings:
        warn(warning)
    if as_json:
        totals = {"calls": calls, "cost": cost, "currency": currency, "forecasts": forecasts, "git": growth}
        further = {"with_reasoning": (most_calls, most_cost), "exam": (exam_calls, exam_cost)}
        priced = {name: {"calls": count, "cost": price} for name, (count, price) in further.items()}
        print_json(totals | priced | {"upgrade": upgrade})
        return
    rows = []
    for each in forecasts:
        rows.append([each.id, each.role, each.calls, each.tokens_in, each.tokens_out, money(each.cost, currency)])
    tokens = sum(each.tokens_in for each in forecasts), sum(each.tokens_out for each in forecasts)
    total = ["total", "", calls, *tokens, money(cost, currency)]
    print_table(["id", "role", "calls", "tokens in", "tokens out", "cost"], [*rows, total], left=2)
    if cost is None:
        say(f"The total is unknown: no price for {', '.join(each.id for each in forecasts if each.cost is None)}.")
    if most_calls > calls:
        say(
            "If the models that have not replied yet show their reasoning, "
            f"judging it adds {plural(most_calls - calls, 'call')}: "
            f"{most_calls} in all. {_cost_sentence(most_cost, currency)}"
        )
    if upgrade:
        say(upgrade)
    if exams:
        say(
            f"{', '.join(dict.fromkeys(each.id for each in exams))} should take the judges' exam. `bench calibrate` "
            f"gives it, in {plural(exam_calls, 'further call')}. {_cost_sentence(exam_cost, currency)}"
        )
    if pictures := sum(each.pictures for each in forecasts):
        size, place = sum(each.picture_bytes for each in forecasts), "in" if loaded.seal.commit_pictures else "out of"
        say(f"{plural(pictures, 'picture')} will take about {size / 1e6:.1f} MB, {place} git.")
    say(f"Git will grow by about {growth.added_bytes / 1e6:.1f} MB; results hold {growth.stored_bytes / 1e6:.1f} MB.")
    say("Tokens are estimates. Reply lengths are assumed until a model has replied, and reasoning can multiply them.")


def _cost_sentence(cost: float | None, currency: str) -> str:
    return "The cost is unknown." if cost is None else f"That costs {money(cost, currency)}."


def _print_matrix(
    config: Config, open_benchmark: Callable[[], Benchmark], job_time: float, max_cost: float | None, *, with_exam: bool
) -> None:
    for model in (*config.models, *config.judges):
        if names := missing_keys(model):
            warn(skipped := f"{model.id} is skipped: {', '.join(names)} is not set")
            add_summary(markdown_text(skipped))
    ready = not all(missing_keys(model) for model in config.models)
    pending: list[AnswerJob] = []
    scorers: set[str] = set()
    judge_cap, exam_cap, judge_keys, exams = "", "", [], []
    if ready:
        benchmark = open_benchmark()
        capped = max_cost is not None
        check_before_spending(benchmark, ("answer", "judge", "score"), capped=capped, skipping=True, committing=True)
        workload = benchmark.workload()
        forecasts, exams = plan(workload), exam_forecast(benchmark) if with_exam else []
        growth = Growth.of(benchmark.results, forecasts, with_pictures=config.seal.commit_pictures)
        warnings = [*growth.warnings(), *question_warnings(benchmark)]
        if any(each.pictures for each in forecasts) and not config.seal.commit_pictures:
            warnings.append(_PICTURES_NOT_KEPT)
        for warning in filter(None, [*warnings, upgrade_note(benchmark, workload, forecasts)]):
            warn(warning)
            add_summary(markdown_text(warning))
        pending, judge_cap, exam_cap = jobs(benchmark, forecasts, exams, job_time, max_cost)
        scorers = {question.facts.scorer for question in benchmark.questions} - {""}
        judge_keys = sorted({name for judge in models_to_call(benchmark, ["judge"]) for name in judge.key_names})
    outputs = {
        "matrix": {"include": pending},
        "due": bool(pending),
        "ready": ready,
        "judge_keys": judge_keys,
        "judge_max_cost": judge_cap,
        "exam": bool(exams),
        "exam_max_cost": exam_cap,
        "scoring": bool(scorers or (ready and config.agents)),
        "runs_code": bool(scorers & RUN_CODE),
        "needs_math": "symbolic_math" in scorers,
        "results_dir": str(config.resolve(config.results_dir)),
        "site_dir": str(config.resolve(config.site_dir)),
    }
    set_outputs(outputs)
    print_json(outputs)
