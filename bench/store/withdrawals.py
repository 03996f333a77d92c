"""The questions that were withdrawn as wrong."""

from collections.abc import Iterable

from msgspec.structs import replace

from bench.records import QuestionFacts, Withdrawal
from bench.store.results import Results

_FOLDER = "errata"


def add_withdrawal(results: Results, withdrawal: Withdrawal) -> None:
    """The caller holds the results folder."""
    results.add(_FOLDER, "withdrawals", withdrawal)


def withdrawals(results: Results, release: str, questions: Iterable[QuestionFacts]) -> list[Withdrawal]:
    """Those in force in this release that concern one of these questions."""
    last = {each.question: each for each in _stored(results)}
    uids = {uid for question in questions for uid in (question.uid, question.base_uid)} if last else set()
    in_force = (each for each in last.values() if not each.undone and not is_before(release, each.release))
    return sorted((each for each in in_force if each.question in uids), key=lambda each: each.question)


def with_latest_reasons(results: Results, withdrawn: Iterable[Withdrawal]) -> list[Withdrawal]:
    reasons = {each.question: each.reason for each in _stored(results) if not each.undone}
    return [replace(each, reason=reasons.get(each.question, each.reason)) for each in withdrawn]


def is_withdrawn(question: QuestionFacts, withdrawn: Iterable[Withdrawal]) -> bool:
    return any(each.covers(question) for each in withdrawn)


def is_before(release: str, other: str) -> bool:
    """Releases are named by their dates, and what ran with no release comes before them all."""
    return (release[:1].isdigit(), release) < (other[:1].isdigit(), other)


def _stored(results: Results) -> Iterable[Withdrawal]:
    return results.read("withdrawals", results.files([_FOLDER]))
