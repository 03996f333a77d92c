"""Why two boards of one release differ, worked out from the boards themselves."""

from collections.abc import Mapping
from typing import Literal

from bench.board import Correction, Manifest, ModelInfo, StoredBoard
from bench.engine.jury import eligible_jury
from bench.engine.ranking_input import RankingInput
from bench.records import Withdrawal
from bench.stages.corrected import corrections_in
from bench.store.boards import Boards
from bench.store.results import Results
from bench.store.withdrawals import is_withdrawn

Cause = Literal[
    "corrected",
    "withdrawn",
    "restored",
    "questions",
    "joined",
    "left",
    "asked_again",
    "judges",
    "settings",
    "method",
    "baseline",
    "audit",
    "more_records",
]


def ids_now(before: Manifest, now: Manifest) -> dict[str, str]:
    """For each earlier id, since a model may have been renamed, or have left its id to another."""
    taken, ids = {model.id for model in now.models}, {}
    for old in before.models:
        gone = f"{old.id}@{old.fingerprint}" if old.id in taken else old.id
        ids[old.id] = next((new.id for new in now.models if new.is_same_model(old)), gone)
    return ids


def new_corrections(boards: Boards, before: StoredBoard, now: StoredBoard) -> list[Correction]:
    earlier = before.context.corrections
    if before.manifest.format == 1 and now.context.corrections:  # its boards did not list theirs
        earlier = corrections_in(RankingInput.stored(Results(boards.root.parent), before.name))
    known = {each.verdict for each in earlier}
    return [each for each in now.context.corrections if each.verdict not in known]


def new_withdrawals(before: Manifest, now: Manifest) -> list[Withdrawal]:
    known = {each.question for each in before.withdrawn}
    return [each for each in now.withdrawn if each.question not in known]


def causes(boards: Boards, before: StoredBoard, now: StoredBoard, *, corrected: bool) -> dict[Cause, list[str]]:
    """Each with the names of the models that it is about, if any."""
    old, new = before.manifest, now.manifest
    ids = ids_now(old, new)
    earlier = {ids[model.id]: model for model in old.models}
    staying = [(earlier[model.id], model) for model in new.models if model.id in earlier]
    same_answers = [(a, b) for a, b in staying if (a.fingerprint, a.epoch) == (b.fingerprint, b.epoch)]
    added = new.inputs.keys() - old.inputs.keys()
    holds: dict[Cause, bool | list[str]] = {
        "corrected": corrected,
        "withdrawn": bool(new_withdrawals(old, new)),
        "restored": bool(new_withdrawals(new, old)),
        "questions": _has_other_questions(boards, before, now) or _differ(old.roll_ups, new.roll_ups),
        "joined": [model.name for model in new.models if model.id not in earlier],
        "left": [model.name for model in old.models if all(model is not a for a, _ in staying)],
        "asked_again": [b.name for a, b in staying if (a, b) not in same_answers],
        "judges": _has_other_judges(old, new, staying),
        "settings": old.method == new.method and old.config != new.config,
        "method": old.method != new.method,
        "baseline": (old.baseline, old.baseline_build) != (new.baseline, new.baseline_build),
        "audit": any("/audits/" in file for file in added),
        "more_records": any(_replies(now, b) > _replies(before, a) for a, b in same_answers),
    }
    found = {cause: names if isinstance(names, list) else [] for cause, names in holds.items() if names}
    if found:
        return found
    return {"more_records" if any("/verdicts/" in file for file in added) else "settings": []}


def _differ(before: Mapping[str, object], now: Mapping[str, object]) -> bool:
    """A key that only one has came or went with its questions or models, and those are the cause."""
    return any(before[key] != now[key] for key in before.keys() & now.keys())


def _has_other_questions(boards: Boards, before: StoredBoard, now: StoredBoard) -> bool:
    """Apart from those that either board has withdrawn."""
    withdrawn = [*before.manifest.withdrawn, *now.manifest.withdrawn]
    old, new = ([q for q in boards.questions(each.name) if not is_withdrawn(q, withdrawn)] for each in (before, now))
    return old != new


def _has_other_judges(before: Manifest, now: Manifest, staying: list[tuple[ModelInfo, ModelInfo]]) -> bool:
    if _differ(before.duel_specs, now.duel_specs) or _differ(before.scorers, now.scorers):
        return True
    return any(_jurors(before, old) != _jurors(now, new) for old, new in staying)


def _jurors(manifest: Manifest, model: ModelInfo) -> object:
    """Those who vote on this model, whatever their ids. Giving the model another vendor can change them."""
    if manifest.jury is None:
        return None
    jury = eligible_jury(manifest.jury, model)
    return [juror and (juror.spec, juror.persona) for juror in (*jury.jurors, jury.tiebreaker)]


def _replies(stored: StoredBoard, model: ModelInfo) -> int:
    spends = (stored.context.spend, stored.context.agent_spend)
    return sum(spend[model.id].calls - spend[model.id].failed for spend in spends if model.id in spend)
