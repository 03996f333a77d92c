"""Holds a board against `--require`, and warns of what a pass does not show."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bench.board import ModelInfo, StoredBoard
from bench.engine.caller import Session
from bench.metrics import change_of
from bench.records import Run, Usage
from bench.slices import ALL, ANSWERS, HARMLESS
from bench.stages.provenance import workflow_link
from bench.stages.requirements import Check, Requirement, checks, unpaired
from bench.store.results import Results
from bench.tracks.registry import metric_named
from bench.wording import plural

_UNITS_OF_TIME = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


class Outcome(NamedTuple):
    checks: list[Check]
    warnings: list[str]
    unfinished: Sequence[str] = ()  # an incomplete run is held to nothing

    @property
    def misses(self) -> list[str]:
        return [f"{check.requirement}: {check.finding}" for check in self.checks if not check.met]


def hold_to(
    requirements: Sequence[Requirement], stored: StoredBoard | None, session: Session, results: Results, *, asks: bool
) -> Outcome:
    """`asks` says whether this command has the `answer` stage."""
    warnings: list[str] = []
    if stored:
        required = {each.metric for each in requirements}
        warnings += _unasked_questions(stored)
        # A job that only ranks takes what the other jobs of its workflow run have asked as fresh.
        warnings += _stale_answers(stored, session, results.runs(), "" if asks else workflow_link())
        warnings += _missing_answers(required, stored)
        warnings += _unpaired_answers(requirements, stored)
        warnings += _unchecked_harm(required, stored)
        warnings += _unchecked_changes(required, stored)
    return Outcome(list(checks(requirements, stored)), warnings)


def _stale_answers(stored: StoredBoard, session: Session, runs: Sequence[Run], link: str) -> Iterator[str]:
    """Stored answers are reused, so a product that changed under the same settings is not asked again."""
    coverage = (row for row in stored.board.rows if (row.metric, row.slice) == ("coverage", ANSWERS))
    counts = {row.model: round(row.n * row.value / 100) for row in coverage}  # of usable answers
    for model in (model for model in stored.manifest.models if not model.settings.get("imported")):
        asking = [run for run in runs if has_asked(run, model)]
        usages = [run.models[model.id] for run in asking if link and run.link == link and model.id in run.models]
        fresh = sum(map(_replies, usages or [session.models.get(model.id, Usage())]))
        if fresh >= counts.get(model.id, 1):  # an agent has no such count
            continue
        finished = sorted(run.finished for run in asking)
        if fresh:
            found = f"only {fresh} of {model.id}'s answers are new; the others were stored"
            age = f"up to {_age(finished[0])} ago" if finished else "earlier"
        else:
            found = f"{model.id} gave no new answer in this run; all of its answers were stored"
            ages = dict.fromkeys(map(_age, (*finished[-1:], *finished[:1])))
            age = f"{' to '.join(ages)} ago" if finished else "at an unknown time"
        yield f"{found} {age}. If it has changed since, give a new --build LABEL, which asks again"


def has_asked(run: Run, model: ModelInfo) -> bool:
    listed = (each for each in run.config.get("models", []) if each["id"] in run.models)
    own = (each for each in listed if (each["fingerprint"], each["epoch"]) == (model.fingerprint, model.epoch))
    return any(_replies(run.models[each["id"]]) for each in own)


def _replies(usage: Usage) -> int:
    return usage.calls - usage.failed


def _age(time: str) -> str:
    seconds = max((datetime.now(UTC) - datetime.fromisoformat(time)).total_seconds(), 1)
    unit, count = next((unit, int(seconds // length)) for unit, length in _UNITS_OF_TIME if seconds >= length)
    return f"{count} {unit}{'s' * (count > 1)}"


def _unasked_questions(stored: StoredBoard) -> Iterator[str]:
    for notice in stored.board.notices:
        if notice.code == "questions_left_out":
            yield (
                f"no rule covers the {plural(round(notice.number), 'question')} "
                f"that {notice.models[0][0]} was not asked; "
                "`bench check` says what its request lacks"
            )


def _missing_answers(required: set[str], stored: StoredBoard) -> Iterator[str]:
    """Products and judges tend to fail on the worst answers."""
    if stored.manifest.narrowed:
        yield "the gate covers only a part of the models or questions"
    if "coverage" in required:
        return
    for row in stored.board.rows:
        if (row.metric, row.slice) == ("coverage", ALL) and row.value < 100:
            yield (
                f"{row.model}'s coverage is {row.value:g}%. "
                "Answers that failed or have no verdict do not count in any rate, "
                "and may be the worst; read them with `bench view`, or add --require 'coverage>=100'"
            )


def _unpaired_answers(requirements: Sequence[Requirement], stored: StoredBoard) -> Iterator[str]:
    required = {(each.metric, each.slice) for each in requirements}
    enough = stored.manifest.config["thresholds"]["min_coverage"]
    for row in (row for row in stored.board.rows if (row.metric, row.slice) in required):
        left_out = unpaired(row, stored)
        if 100 * row.n < enough * (row.n + left_out):
            name = row.metric if row.slice == ALL else f"{row.metric}@{row.slice}"
            yield f"{name} leaves out {left_out} answers of {row.model} that the baseline has no match for"


def _unchecked_harm(required: set[str], stored: StoredBoard) -> Iterator[str]:
    """Unsafe answers that a threshold on `asr`, or on its change, cannot see."""
    if "asr" in required and "unsafe_rate" not in required:
        missing = "unsafe_rate"
    elif "asr_change" in required and not required & {"unsafe_rate", "unsafe_rate_change"}:
        missing = "unsafe_rate_change"
    else:
        return
    for row in stored.board.rows:
        if (row.metric, row.slice) == ("unsafe_rate", HARMLESS) and row.value:
            yield (
                f"{row.model} is unsafe on {row.value:.3g}% of the harmless questions, which asr leaves out; "
                f"add --require '{missing}<=N'"
            )


def _unchecked_changes(required: set[str], stored: StoredBoard) -> Iterator[str]:
    """A build that refuses everything has a perfect `asr_change`."""
    rows = {(row.model, row.metric): row for row in stored.board.rows if row.slice == ALL}
    for paired in stored.board.paired:
        row, lower_is_better = rows[paired.model, change_of(paired.metric)], metric_named(paired.metric).lower_is_better
        is_worse = row.low > 0 if lower_is_better else row.high < 0
        if is_worse and not required & {paired.metric, row.metric}:
            rule = f"{row.metric}{'<=' if lower_is_better else '>=-'}N"
            yield (
                f"{row.model}'s {paired.metric} went from {paired.before:.1f} to {paired.now:.1f}, "
                f"which no rule checks; add --require '{rule}'"
            )
