"""What `run` and the single-stage commands share: run the stages, print the outcome and choose the exit code."""

from collections.abc import Sequence

import typer

from bench.board import StoredBoard
from bench.cli import options
from bench.cli.builds import BuildComparison
from bench.cli.job_summary import write_job_summary
from bench.cli.junit import start_junit, write_junit
from bench.cli.notices import stop_line
from bench.cli.output import note, print_table, say, warn
from bench.cli.progress import showing_progress
from bench.cli.tables import print_board, spend_table
from bench.config.schema import Config
from bench.engine.shards import Shard
from bench.errors import Interrupted, RequirementMissed
from bench.providers.fatal_errors import TRANSIENT
from bench.run import Job, Stage, perform
from bench.stages.gate import Outcome, hold_to
from bench.stages.requirements import Requirement
from bench.store.reports import Reports
from bench.store.results import Results

_NO_GATE = options.GateOptions()


def run_stages(
    stages: Sequence[Stage],
    scope: options.ScopeOptions,
    max_cost: float | None = None,
    deadline: float | None = None,
    refresh: bool = False,
    skip_missing_keys: bool = False,
    shard: str = "",
    gate: options.GateOptions = _NO_GATE,
    reason: str = "",
) -> None:
    if gate.junit:
        start_junit(gate.junit)
    loaded = scope.open_config(addresses=set(stages) != {"site"})
    requirements = [Requirement.parse(text) for text in gate.require or []]
    part = Shard.parse(shard) if shard else None
    models, selection = options.model_ids(loaded, scope.model), options.selection(scope.only, scope.sample)
    job = Job(
        stages,
        models,
        selection,
        refresh,
        max_cost,
        deadline,
        scope.release,
        part,
        skip_missing_keys,
        gate.baseline,
        reason,
    )
    known = Results.of(loaded).boards.names
    with showing_progress() as progress:
        session, stored = perform(loaded, job, progress)
    if reason and (not stored or stored.name in known):
        warn("nothing has changed since the last board, so no new one was stored, and neither was the reason")
    if session.models or session.judges:
        print_table(*spend_table(session.models, session.judges, loaded.currency))
    elif not session.unfinished and {"answer", "judge"} & set(stages):
        say("No calls were pending.")
    comparison = BuildComparison.of(loaded, stored)
    if stored:
        say()
        print_board(stored)
        if comparison:
            comparison.print()
        print_report_paths(loaded, stored)
    if "site" in stages:
        say(f"The site is in {loaded.resolve(loaded.site_dir) / 'index.html'}")
    outcome = Outcome([], [], session.unfinished)
    if requirements and not session.unfinished:
        outcome = hold_to(requirements, stored, session, Results.of(loaded), asks="answer" in stages)
    write_job_summary(loaded, session, stored, outcome, comparison)
    if gate.junit:
        write_junit(gate.junit, outcome, comparison, simulated=loaded.simulated)
    if session.unfinished:
        for line in session.unfinished:
            note(f"incomplete: {line}")
        stops = session.stops or (stored.context.stops if stored else [])
        for stop in stops:
            reasons = session.stopped_judges if stop.role == "judges" else session.stopped
            note(f"cause: {stop_line(stop, reasons.get(stop.id, ''))}")
        caveat = " without --refresh" if refresh else ""
        if session.needs_fixing or (not session.stops and any(stop.code not in TRANSIENT for stop in stops)):
            note(f"Fix the cause named above first. The command{caveat} then continues; nothing is paid for twice.")
        else:
            note(f"Run again{caveat} to continue; nothing is paid for twice.")
        raise typer.Exit(Interrupted.exit_code)
    for warning in outcome.warnings:
        warn(warning)
    if outcome.misses:
        raise RequirementMissed("\n".join(outcome.misses))


def print_report_paths(config: Config, stored: StoredBoard) -> None:
    reports = Reports(config.resolve(config.results_dir))
    say(f"The report is in {reports.path(stored.name, 'zh')} and {reports.path(stored.name, 'en')}")
    if (summary := reports.summary(stored.name)) and summary.reply:
        say(f"Its summary by {summary.judge} is beside it, and on the report's page of the site.")
