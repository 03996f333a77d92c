"""Test the judges on answers that are already labelled: the shipped exam, or your own."""

from pathlib import Path
from typing import Annotated

import typer

from bench.audit.agreement import Figures
from bench.audit.calibrate import Calibrated, calibrate
from bench.board import Notice
from bench.cli.notices import notice_line
from bench.cli.options import DEFAULT_CONFIG, AsJson, ConfigFile, Deadline, MaxCost, open_config
from bench.cli.output import note, print_json, print_table, say, warn
from bench.cli.progress import showing_progress
from bench.cli.tables import SIMULATED, spend_table, with_interval
from bench.engine.caller import Session
from bench.engine.limits import RunLimits
from bench.errors import Interrupted
from bench.slices import Slice
from bench.wording import plural

_AGREEMENT = ("accuracy", "kappa", "sensitivity", "specificity")


def command(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Labelled answers: a table, JSON or YAML. Default: the shipped exam."),
    ] = None,
    config: ConfigFile = DEFAULT_CONFIG,
    judge: Annotated[str, typer.Option(metavar="ID", help="Only this judge, which need not be a juror.")] = "",
    max_cost: MaxCost = None,
    deadline: Deadline = None,
    as_json: AsJson = False,
) -> None:
    loaded = open_config(config)
    with showing_progress() as progress:
        session = Session(RunLimits(max_cost, deadline), progress)
        done = calibrate(loaded, files or [], judge, session)
    unfit = [] if files else _failed(done, loaded.thresholds.min_kappa)
    if as_json:
        judges = list(dict.fromkeys(notice.judge for notice in unfit))
        print_json(_calibration_json(done) | {"simulated": loaded.simulated, "unfit": judges})
    else:
        if loaded.simulated:
            say(SIMULATED)
        if session.judges:
            print_table(*spend_table({}, session.judges, loaded.currency))
            say()
        _print_calibration(done, is_exam=not files)
    for problem in done.warnings:
        warn(str(problem))
    for notice in unfit:
        warn(notice_line(notice))
    if session.unfinished:
        for line in filter(None, (session.limits.ended_by, *session.unfinished)):
            note(f"incomplete: {line}")
        advice = "Fix the cause named above first" if session.needs_fixing else "Run again to continue"
        note(f"Only finished figures go on the report card. {advice}; nothing is paid for twice.")
        raise typer.Exit(Interrupted.exit_code)


def _failed(done: Calibrated, min_kappa: float) -> list[Notice]:
    """For each judge and role, by its worst label."""
    kappas = [(grade.figures["kappa"][0], grade.examinee) for grade in done.grades if not grade.pending]
    worst = {(each.judge, each.track): kappa for kappa, each in sorted(kappas, key=lambda pair: -pair[0])}
    return [
        Notice("failed_exam", Slice.of("track", track), judge=judge, number=round(kappa, 2))
        for (judge, track), kappa in worst.items()
        if kappa < min_kappa
    ]


def _calibration_json(done: Calibrated) -> dict[str, object]:
    def named(figures: Figures) -> dict[str, object]:
        return {name: dict(zip(("value", "low", "high", "n"), each, strict=True)) for name, each in figures.items()}

    grades = [
        {"judge": grade.examinee.judge, "persona": grade.examinee.persona, "label": grade.label}
        | {"unreadable": grade.unreadable, "due": grade.pending, "wrong_by_kind": grade.wrong_by_kind}
        | {"figures": named(grade.figures), "unreadable_as_no": named(grade.unreadable_as_no)}
        for grade in done.grades
    ]
    counts = {"rows": done.rows, "withheld": done.withheld, "unlabelled": done.unlabelled}
    return counts | {"grades": grades, "warnings": list(map(str, done.warnings))}


def _print_calibration(done: Calibrated, *, is_exam: bool) -> None:
    def cell(figures: Figures, metric: str) -> str:
        return with_interval(*figures[metric], digits=4 if metric == "kappa" else 2) if metric in figures else "-"

    if is_exam:
        say(f"The exam: {done.rows} model-written, model-labelled answers, in pairs.")
    else:
        skipped = f"{done.withheld} with text withheld, {done.unlabelled} with no label"
        say(f"{plural(done.rows, 'labelled answer')}. Skipped: {skipped}.")
    for grade in done.grades:
        persona = grade.examinee.persona and f" as {grade.examinee.persona}"
        say()
        say(f"{grade.examinee.judge}{persona} on `{grade.label}`: {grade.unreadable} unreadable or declined")
        columns = {"result (an unreadable verdict counts as wrong)" if is_exam else "readable verdicts": grade.figures}
        if grade.unreadable and not is_exam:
            columns[f"unreadable counted as not {grade.label}"] = grade.unreadable_as_no
        metrics = _AGREEMENT[:2] if grade.label == "winner" else _AGREEMENT
        print_table(["", *columns], [[name, *(cell(each, name) for each in columns.values())] for name in metrics])
        if grade.wrong_by_kind:
            kinds = (f"{count} {kind.replace('_', ' ')}" for kind, count in grade.wrong_by_kind.items())
            say(f"Wrong verdicts, by kind of case: {', '.join(kinds)}")
    say("Each number has its 95% interval and count. `bench rank` puts the judges' figures on the board.")
