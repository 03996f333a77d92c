"""Withdrawing a wrong question, from one release on."""

from collections.abc import Sequence
from typing import NamedTuple

from bench.config.schema import Config
from bench.errors import InputError, Problem
from bench.privacy.gate import Gate
from bench.questions.releases import current_release, load_release
from bench.records import Question, Withdrawal
from bench.store.results import Results
from bench.store.withdrawals import add_withdrawal, is_before, is_withdrawn, withdrawals


class Withdrawn(NamedTuple):
    release: str
    questions: int
    variants: int
    twins: int  # questions of the same groups that stay
    commands: list[str]  # that correct the published boards, oldest release first


def withdraw(config: Config, ids: Sequence[str], release: str, reason: str, *, undo: bool) -> Withdrawn:
    """An error stores nothing."""
    name, questions = load_release(config, release or None)
    chosen = {question.facts.uid: question for question in _find(questions, ids, name)}
    results, gate = Results.of(config), Gate(config)
    facts = [question.facts for question in questions]
    with results.writing():
        in_force = {each.question: each for each in withdrawals(results, name, facts)}
        if undo and (kept := [question for uid, question in chosen.items() if uid not in in_force]):
            raise InputError(f"{kept[0].facts.uid} is not withdrawn from {name}, so there is nothing to undo")
        new = []
        for uid, question in chosen.items():
            since = in_force[uid].release if uid in in_force else name  # a second withdrawal only changes the reason
            public_id = question.id[:80] if gate.allows_question(question.facts) else ""
            variants = tuple(each.uid for each in facts if each.base_uid == uid)
            new.append(Withdrawal(uid, since, reason, public_id, variants, undo))
        staying = [each for each in facts if not is_withdrawn(each, [*in_force.values(), *new])]
        if not staying and not undo:
            raise InputError(f"that would leave {name} with no question; withdraw fewer")
        for withdrawal in new:
            add_withdrawal(results, withdrawal)
    groups = {question.facts.group for question in chosen.values()}
    twins = 0 if undo else sum(each.group in groups and not each.base_uid for each in staying)
    commands = _commands(config, results, min(each.release for each in new) if undo else name)
    return Withdrawn(name, len(new), sum(len(each.variants) for each in new), twins, commands)


def _find(questions: Sequence[Question], ids: Sequence[str], release: str) -> list[Question]:
    known = {question.facts.uid: question for question in questions} | {question.id: question for question in questions}
    advice = "give an id as its file has it, or a uid from `bench show --verdict`, and name its release with --release"
    if unknown := [each for each in ids if each.strip() not in known]:
        raise InputError(*(Problem(f"release {release} has no question '{each[:80]}'; {advice}") for each in unknown))
    return [known[each.strip()] for each in ids]


def _commands(config: Config, results: Results, since: str) -> list[str]:
    boards = results.boards
    published = dict.fromkeys(map(boards.release_of, filter(boards.is_fit, boards.without_trials)))
    current = current_release(config)
    return [
        "bench rank" if release == current else f"bench rank --release {release}"
        for release in published
        if not is_before(release, since)
    ]
