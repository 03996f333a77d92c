"""How each model moved since the last release, on the questions that both releases have."""

from collections.abc import Mapping
from dataclasses import replace

import msgspec
import numpy as np

from bench.board import Change, Manifest, NoChangeReason
from bench.engine.board_builder import BoardBuilder, rounded
from bench.engine.ranking_input import RankingInput
from bench.engine.significance import Difference
from bench.metrics import change_of
from bench.records import fingerprint
from bench.slices import ALL
from bench.stats.games import FloatArray, IntArray
from bench.stats.rates import difference_interval
from bench.store.epochs import FROZEN


def under_todays_ids(before: RankingInput, now: Manifest) -> RankingInput:
    """An earlier board, with each renamed model under its new id. Records are found by fingerprint."""
    unmatched, models = list(now.models), []
    for old in before.manifest.models:
        if new := next((model for model in unmatched if model.is_same_model(old)), None):
            unmatched.remove(new)
        has_lost_its_id = any(model.id == old.id for model in now.models)
        model_id = new.id if new else fingerprint(old.id, "left") if has_lost_its_id else old.id
        models.append(msgspec.structs.replace(old, id=model_id))
    return replace(before, manifest=msgspec.structs.replace(before.manifest, models=models))


def earlier_places(before: RankingInput, now: RankingInput) -> IntArray:
    """For each of today's units, its place among the earlier board's, or -1."""
    places = {(question.judge_key, sample): place for place, (question, sample) in enumerate(before.units)}
    return np.array([places.get((question.judge_key, sample), -1) for question, sample in now.units], dtype=np.intp)


def paired_changes(
    now: Mapping[str, FloatArray], before: Mapping[str, FloatArray], data: RankingInput
) -> dict[str, Difference]:
    """In percentage points. Both sides hold each model's values in today's units, NaN where there is none."""
    overall = data.slices[ALL]
    changes = {}
    for model in now.keys() & before.keys():
        differences = (now[model] - before[model])[overall]
        known = ~np.isnan(differences)
        if known.any():
            value, low, high = difference_interval(differences[known], data.groups[overall][known])
            half_width, base = max(high - value, value - low), float(before[model][overall][known].mean())
            questions = len({data.facts[place].uid for place in overall[known]})
            changes[model] = Difference(100 * value, 100 * half_width, int(known.sum()), 100 * base, questions)
    return changes


def report_change(
    metric: str,
    changes: Mapping[str, Difference],
    reason: NoChangeReason,
    manifest: Manifest,
    before: Manifest,
    board: BoardBuilder,
) -> None:
    """`changes` lacks the models that cannot be compared, and `reason` says why."""
    earlier = {model.id: model for model in before.models}
    for model in manifest.models:
        difference, was = changes.get(model.id), earlier.get(model.id)
        if was is None:
            change = Change(model.id, metric, "new")
        elif model.epoch == was.epoch == FROZEN and model.fingerprint == was.fingerprint:
            change = Change(model.id, metric, "frozen")
        elif difference is None:
            change = Change(model.id, metric, "not_comparable", reason=reason)
        else:
            board.add(model.id, change_of(metric), ALL, difference.with_bounds, difference.count)
            change = Change(
                model.id,
                metric,
                ("up" if difference.value > 0 else "down") if difference.is_beyond_noise(len(changes)) else "steady",
                before=rounded(difference.base),
                now=rounded(difference.base + difference.value),
                questions=difference.questions,
                models=difference.models,
                settings_changed=model.fingerprint != was.fingerprint,
            )
        board.changes.append(change if manifest.method > 1 else Change(model.id, metric, change.status))
