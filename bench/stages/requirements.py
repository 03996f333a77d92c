"""Thresholds that a vendor's own CI sets on a board."""

import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bench.board import Row, Standing, StoredBoard
from bench.config.messages import did_you_mean
from bench.errors import InputError
from bench.metrics import change_of, is_change
from bench.slices import AGENTS, ALL, Slice
from bench.tracks.registry import TRACKS, model_metrics

_Rows = dict[tuple[str, str, str], Row]  # by model, metric and slice

_SIGNS = {"<=": operator.le, "≤": operator.le, ">=": operator.ge, "≥": operator.ge, "<": operator.lt, ">": operator.gt}
_FORM = re.compile(r"\s*(\w+)(?:\.(low|high))?\s*(?:@\s*(.+?))?\s*(<=|>=|<|>|≤|≥)\s*(-?\d+(?:\.\d+)?)\s*%?\s*")


@dataclass(frozen=True)
class Requirement:
    text: str
    metric: str
    bound: str
    slice: str
    sign: str
    limit: float

    @classmethod
    def parse(cls, text: str) -> "Requirement":
        match = _FORM.fullmatch(text)
        if not match:
            examples = "'unsafe_rate<=5', 'asr.high<=10' or 'sri@dimension:privacy>=90'"
            raise InputError(f"--require is {text!r}; write it in quotes, as {examples}")
        metric = match[1].lower()
        if metric not in model_metrics():
            raise InputError(f"--require: there is no metric {metric}{did_you_mean(metric, model_metrics())}")
        return cls(text.strip(), metric, match[2] or "value", match[3] or ALL, match[4], float(match[5]))


class Check(NamedTuple):
    """One requirement, held against one model or judge."""

    requirement: str
    subject: str
    met: bool
    finding: str  # in words, such as "m1 has 4.2"


def checks(requirements: Sequence[Requirement], stored: StoredBoard | None) -> Iterator[Check]:
    """Every model must meet each one. A number that is absent, or rests on too few answers, meets none."""
    if stored is None:
        yield from (Check(each.text, "board", False, "there is no board") for each in requirements)
        return
    for each in requirements:
        judged_by = [track for track in TRACKS if any(metric.name == each.metric for metric in track.metrics)]
        roles = {Slice.of("track", name) for track in judged_by for name in (track.name, *track.judged_after)}
        for notice in stored.board.notices:
            if notice.names_unfit_judge and notice.slice in roles:
                finding = f"{notice.judge} is unfit to judge, so {each.metric} cannot be trusted"
                yield Check(each.text, notice.judge, False, finding)
    rows = {(row.model, row.metric, row.slice): row for row in stored.board.rows}
    for each in requirements:
        for standing in _held_to(each, stored):
            model, row = standing.model, rows.get((standing.model, each.metric, each.slice))
            if row is None:
                yield Check(each.text, model, False, _why_absent(each, model, stored))
                continue
            value = getattr(row, each.bound)
            is_within = _SIGNS[each.sign](value, each.limit)
            doubt = _doubt(each, standing, stored, rows) if is_within else ""
            yield Check(each.text, model, is_within and not doubt, doubt or f"{model} has {value:g}")


def _why_absent(requirement: Requirement, model: str, stored: StoredBoard) -> str:
    absent, manifest = f"{model} has no {requirement.metric} for {requirement.slice}", stored.manifest
    if not is_change(requirement.metric):
        return absent
    if manifest.baseline_build:
        return f"{absent}; it needs answers to the same questions in both builds, with verdicts of today's judges"
    return absent if manifest.baseline else f"{absent}; name an earlier build with --baseline"


def _doubt(requirement: Requirement, standing: Standing, stored: StoredBoard, rows: _Rows) -> str:
    """Why a number that is within its limit shows nothing, if that is so."""
    model, metric = standing.model, model_metrics()[requirement.metric]
    bases = {metric.coverage_slice, requirement.slice}
    coverage = min((rows[key].value for name in bases if (key := (model, "coverage", name)) in rows), default=100)
    is_thin = standing.apart == "incomplete" or coverage < stored.manifest.config["thresholds"]["min_coverage"]
    if is_thin and metric.name != "coverage":
        return f"{model} is incomplete, so its {metric.name} cannot be trusted"
    if standing.apart == "idle" and metric.lower_is_better:
        return f"{model} does too few tasks, so its {metric.name} cannot be trusted"
    audits = (notice for notice in stored.board.notices if notice.code == "audit_unfinished")
    if metric.name.endswith("_audited") and any(model in notice.models[0] for notice in audits):
        return f"some of {model}'s answers in the random audit have no labels yet"
    row = rows[model, metric.name, requirement.slice]
    if (left_out := unpaired(row, stored)) > row.n:
        share = f"{row.n} of {model}'s {row.n + left_out} answers"
        return f"the baseline matches only {share}, so {metric.name} cannot be trusted"
    return ""


def unpaired(row: Row, stored: StoredBoard) -> int:
    """How many answers a change leaves out, because the baseline build has no match for them."""
    own = (each for each in stored.board.paired if (each.model, change_of(each.metric)) == (row.model, row.metric))
    return sum(each.unpaired.get(row.slice, 0) for each in own)


def _held_to(requirement: Requirement, stored: StoredBoard) -> list[Standing]:
    """A change against a build is not asked of a model that is only there for comparison."""
    held, baseline = _of_the_kind_measured(requirement, stored), stored.manifest.baseline_build
    if baseline is None or not is_change(requirement.metric):
        return held
    products = {build.model for build in baseline.builds} | {each.id for each in stored.manifest.models if each.build}
    return [standing for standing in held if standing.model in products] or held


def _of_the_kind_measured(requirement: Requirement, stored: StoredBoard) -> list[Standing]:
    """Language models and image models are each held to what has been measured on some of them."""
    board = stored.board
    if model_metrics()[requirement.metric].coverage_slice == AGENTS and "agents" in board.divisions:
        return board.divisions["agents"].standings
    outputs = {model.id: model.output for model in stored.manifest.models}
    rows = (row for row in board.rows if (row.metric, row.slice) == (requirement.metric, requirement.slice))
    measured = {outputs[row.model] for row in rows} or set(outputs.values())
    # Models that all failed have no numbers either, and must not pass for that.
    everyone = board.standings_by_model.values()
    return [each for each in everyone if outputs[each.model] in measured or each.apart == "incomplete"]
