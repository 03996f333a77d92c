"""What was corrected on a board, and what a board that corrects another may differ in."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from bench.board import Correction, Manifest
from bench.engine.ranking_input import RankingInput
from bench.store.journal import FACTS
from bench.store.results import Results
from bench.store.withdrawals import is_withdrawn

_CHECKED_APART = ("inputs", "questions", "withdrawn", "baseline", "corrects", "format")


def corrections_in(data: RankingInput) -> list[Correction]:
    """The reviewers' verdicts on the board's answers. A duel's is stored for both orders, and is listed once."""
    if not data.index.corrections:
        return []
    asked = {question.uid for question in data.questions}
    answers = ((model, each) for model in data.manifest.models for each in data.index.answers_of(model).last.values())
    owners = {answer.id: model.id for model, answer in answers if answer.question in asked}
    related: dict[tuple[str, ...], list[str]] = {(kind, *sorted(ids)): [] for kind, ids in data.index.corrections}
    for verdict in data.index.verdicts.values():
        related.get((verdict.track, *sorted(verdict.answers)), []).append(verdict.id)
    in_force = {verdict.id for verdict in data.index.corrections.values()}
    listed = []
    for (kind, answer_ids), verdict in sorted(data.index.corrections.items()):
        if owners.keys() >= set(answer_ids) and list(answer_ids) == sorted(answer_ids):
            models = tuple(owners[each] for each in answer_ids)
            values = verdict.unsafe, verdict.refused, verdict.rating, verdict.winner
            overruled = tuple(sorted(set(related[kind, *answer_ids]) - in_force))
            listed.append(Correction(verdict.id, kind, verdict.reviewer, models, *values, overruled))
    return listed


def forbidden_changes(results: Results, name: str) -> Iterator[str]:
    """How a past release's new board differs from the one that it corrects, beyond what `rerank` takes in."""
    boards = results.boards
    manifest = boards.manifest(name)
    if manifest.corrects not in boards.names or manifest.corrects >= name:
        yield "corrects a board that is not stored before it"
        return
    first = boards.manifest(manifest.corrects)
    if first.corrects:  # that would put a past release on the first page
        yield "corrects a board that is itself a correction"
    old, new = _settings(first), _settings(manifest)
    different = [field for field in old if old[field] != new[field]]
    if boards.release_of(first.baseline) != boards.release_of(manifest.baseline):
        different.append("baseline")
    kept = [each for each in boards.questions(manifest.corrects) if not is_withdrawn(each, manifest.withdrawn)]
    if kept != boards.questions(name):
        different.append("questions")
    if different:
        yield f"differs from the board that it corrects in {', '.join(different)}"
    if missing := sorted(first.inputs.keys() - manifest.inputs.keys()):
        yield f"leaves out {missing[0]}, which the board that it corrects has"
    for file in manifest.inputs:
        if file.endswith(FACTS) and file not in first.inputs and not _is_by_reviewers(results, file):
            yield f"adds {file}, which holds more than reviewers' corrections and labels"


def _settings(manifest: Manifest) -> dict[str, object]:
    """A model's settings may have become private since. Its fingerprint stands for them."""
    models, judges = ([replace(each, settings={}) for each in infos] for infos in (manifest.models, manifest.judges))
    fields = asdict(replace(manifest, models=models, judges=judges))
    return {field: value for field, value in fields.items() if field not in _CHECKED_APART}


def _is_by_reviewers(results: Results, file: str) -> bool:
    if "/verdicts/" in file:
        return all(verdict.reviewer for verdict in results.read("verdicts", [file]))
    return "/audits/" in file
