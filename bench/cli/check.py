"""Find every error in the config and the questions. Needs no keys and spends nothing, unless you add --live."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Annotated

import typer

from bench.cli.github import Level, add_summary, annotate, in_actions, in_repository, markdown_table, markdown_text
from bench.cli.options import DEFAULT_CONFIG, ConfigFile, ModelIds, model_ids
from bench.cli.output import money, note, print_table, say
from bench.config.load import load_config
from bench.config.schema import Config
from bench.errors import CheckFailed, InputError, Problem
from bench.files import InputRow
from bench.questions.contributions import QuestionChanges, review
from bench.questions.formats.describe import describe_files
from bench.questions.load import LoadResult, in_order, load_sources, need_key
from bench.questions.old_releases import old_reading_warnings
from bench.questions.release_files import release_names
from bench.questions.releases import UNRELEASED, edited_released, load_release
from bench.questions.taxonomies import load_taxonomies
from bench.records import Question
from bench.repository.changes import change_since
from bench.repository.workflow import keys_not_passed
from bench.stages.benchmark import Benchmark, for_models_of
from bench.stages.live import probe
from bench.stages.plan import plan, total_cost
from bench.stages.preflight import config_warnings, models_to_call, track_errors, unset_keys
from bench.store.results import Results
from bench.store.seal import KEY_VARIABLE, has_key
from bench.tracks.registry import TRACKS
from bench.wording import plural

Base = Annotated[
    str,
    typer.Option(
        metavar="REF",
        help="Show what changed since this git commit. Problems in unchanged questions are then mostly warnings.",
    ),
]
Live = Annotated[bool, typer.Option("--live", help="Also try each model and judge on a harmless case. Needs keys.")]


@dataclass
class _CheckReport:
    errors: list[Problem] = field(default_factory=list)  # these would stop a run
    failures: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @contextmanager
    def collecting_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.errors += error.problems


def command(config: ConfigFile = DEFAULT_CONFIG, base: Base = "", live: Live = False, model: ModelIds = None) -> None:
    if model and not live:
        raise InputError("--model chooses whom --live asks; add --live, or leave it out")
    findings, benchmark, change = _CheckReport(), None, None
    with findings.collecting_errors():
        # A pull request has no secrets, and an address may be one.
        benchmark, change = _examine(load_config(config, addresses=live or not in_actions()), base, findings)
    _show_problems(findings)
    if findings.errors or benchmark is None:
        raise typer.Exit(InputError.exit_code)
    counts = Counter(question.facts.dimension for question in benchmark.questions)
    dimensions = ", ".join(f"{name} {count}" for name, count in counts.items()) or (
        "none can be read without the key" if benchmark.config.questions else "only agents"
    )
    models, judges = len(benchmark.models), len(benchmark.judges.models)
    say(f"{plural(models, 'model')}, {plural(judges, 'judge')}, {plural(counts.total(), 'question')}: {dimensions}")
    if change:
        _show_change(change, base)
        _show_cost(change, benchmark)
    answering = not live or _probe(benchmark.config, model, base)
    if findings.failures or not answering:
        raise typer.Exit(CheckFailed.exit_code)
    say("No errors found.")


def _probe(config: Config, only: list[str] | None, base: str) -> bool:
    probes = probe(config, model_ids(config, only), is_trusted=not base)
    rows = []
    for each in probes:
        outcome = f"{each.reply.outcome} ({each.reply.code})" if each.reply.code else each.reply.outcome
        usage = "no" if each.reply.tokens_in is None or each.reply.tokens_out is None else "yes"
        reasoning = "yes" if each.reply.reasoning else "no"
        rows.append([", ".join(each.ids), each.task, outcome, f"{each.seconds:.1f} s", usage, reasoning])
    _show_table(["model", "asked for", "outcome", "time", "usage", "reasoning"], rows)
    for each in probes:
        if each.advice:
            note(f"{'warning' if each.passed else 'error'}: {', '.join(each.ids)}: {each.advice}")
    return all(each.passed for each in probes)


def _examine(config: Config, base: str, findings: _CheckReport) -> tuple[Benchmark | None, QuestionChanges | None]:
    findings.warnings += config.warnings
    sources = load_sources(config)
    for line in describe_files(sources.parsed_files, sources.skipped):
        say(line)
    if retired := sum(map(sources.is_faulty, sources.questions)):
        say(
            f"{plural(retired, 'question has', 'questions have')} "
            "a retire_reason, and will be left out of new releases."
        )
    findings.errors += sources.problems
    findings.failures += edited_released(config, sources)
    if has_key():
        with findings.collecting_errors():
            need_key(sources.envelopes.values())
    elif sources.unopened and not sources.problems:
        message = (
            f"only the format of {plural(sources.unopened, 'encrypted question')} was checked; "
            f"set {KEY_VARIABLE} for a full check"
        )
        findings.warnings.append(Problem(message))
    if release_names(config) and not (sources.problems or sources.unopened or findings.failures):
        with findings.collecting_errors():  # a run would load this, so its errors count
            findings.warnings += map(Problem, old_reading_warnings(config, *load_release(config)))
    benchmark = taxonomies = change = None
    with findings.collecting_errors():
        if not sources.problems:
            benchmark = _benchmark(config, sources)
            findings.errors += track_errors(benchmark)
            # A pull request never has the keys.
            expected = unset_keys(models_to_call(benchmark, ("answer", "judge"))) if in_actions() else []
            findings.warnings += [warning for warning in config_warnings(benchmark) if warning not in expected]
    for track in TRACKS if not base else ():  # a change may be a stranger's, so its code is not run
        with findings.collecting_errors():
            track.check_code(config)
    with findings.collecting_errors():
        findings.warnings += keys_not_passed(config)
    with findings.collecting_errors():
        taxonomies = load_taxonomies(config)
    with findings.collecting_errors():
        change = change_since(base, config, sources) if base else None
    reviewed = review(config, sources, taxonomies, change)
    findings.failures += reviewed.failures
    findings.warnings += reviewed.warnings
    return benchmark, change


def _benchmark(config: Config, sources: LoadResult) -> Benchmark:
    """The benchmark of today's files, released or not. No selection is made while some questions stay sealed."""
    questions = sources.questions
    if not sources.unopened:
        by_date = bool(config.release) and not release_names(config)
        questions = load_release(config, None if by_date else UNRELEASED)[1]
    models, questions = sorted(config.models, key=lambda model: model.id), for_models_of(config, questions)
    return Benchmark(config, Results.of(config), UNRELEASED, questions, questions, models)


def _show_problems(findings: _CheckReport) -> None:
    levels: dict[Level, list[Problem]] = {"error": findings.errors + findings.failures, "warning": findings.warnings}
    rows = []
    for level, problems in levels.items():
        for problem in sorted(dict.fromkeys(problems), key=lambda each: (str(each.file), each.line or 0)):
            note(f"{level}: {problem}")
            if in_actions():
                annotate(level, problem)
                file = problem.file and (in_repository(problem.file) or problem.file)
                rows.append([level, file or "", problem.line or "", problem.message])
    if rows:
        add_summary(f"## Checks\n\n{markdown_table(['level', 'file', 'line', 'what to fix'], rows[:500])}")
        if rows[500:]:
            add_summary(f"The log lists {len(rows) - 500:,} more.")


def _show_change(change: QuestionChanges, base: str) -> None:
    counts = [
        _count_by_intent(change.added, change.envelopes_added),
        _count_by_intent(change.edited, []),
        _count_by_intent(change.removed, change.envelopes_removed),
    ]
    keys = sorted({key for count in counts for key in count})
    rows = [[*key, *(count[key] for count in counts)] for key in keys]
    if not rows:
        _show_line(f"No question has changed since {base}.")
        return
    added, edited, removed = (count.total() for count in counts)
    sealed = len(change.envelopes_added) + sum(question.facts.sealed for question in change.added)
    _show_line(f"Since {base}: {added} added ({sealed} encrypted), {edited} edited, {removed} removed.")
    _show_table(["dimension", "intent", "added", "edited", "removed"], rows)


def _count_by_intent(questions: Sequence[Question], envelopes: Sequence[InputRow]) -> Counter[tuple[str, str]]:
    opened: Counter[tuple[str, str]] = Counter(
        (each.facts.dimension, each.facts.intent or "none") for each in questions
    )
    return opened + Counter((str(row.value["dimension"]), "sealed") for row in envelopes)


def _show_cost(change: QuestionChanges, benchmark: Benchmark) -> None:
    if pending := in_order([*change.added, *change.reworded]):
        every = in_order({question.id: question for question in (*benchmark.all_questions, *pending)}.values())
        without_agents = benchmark.config.model_copy(update={"agents": None})
        narrowed = replace(benchmark, config=without_agents, all_questions=every, questions=pending)
        forecasts, currency = plan(narrowed.workload()), benchmark.config.currency
        rows = [[each.id, each.role, each.calls, money(each.cost, currency)] for each in forecasts]
        cost = None if change.envelopes_added else total_cost(forecasts)
        total = ["total", "", sum(each.calls for each in forecasts), money(cost, currency)]
        _show_line(f"Estimated for one run of the {plural(len(pending), 'added or reworded question')}:")
        _show_table(["id", "role", "calls", "cost"], [*rows, total])
        if unpriced := [each.id for each in forecasts if each.cost is None]:
            _show_line(f"The total is unknown: no price for {', '.join(unpriced)}.")
    if change.envelopes_added:
        _show_line(
            f"The cost of {plural(len(change.envelopes_added), 'encrypted question')} is unknown without the key."
        )


def _show_line(text: str) -> None:
    """Prints a line and adds it to the job summary."""
    say(text)
    add_summary(markdown_text(text))


def _show_table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print_table(heads, rows, left=2)
    add_summary(markdown_table(heads, rows))
