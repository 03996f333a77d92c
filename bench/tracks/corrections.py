"""Stores reviewers' corrections, and carries each over to the same answers to the same question, in any epoch.

A board goes by facts, which hold no hash of text. So a carried correction is stored as a verdict of its own epoch.
"""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from bench.engine.index import RecordIndex
from bench.records import Answer, CorrectedText, Text, Verdict, fingerprint
from bench.store.results import CORRECTIONS
from bench.store.seal import SealKeyMissing
from bench.store.texts import has_texts
from bench.tracks.evidence import Decision


class CorrectionLog:
    """A copy of every correction, in one small folder that is never archived. It also gives their order."""

    def __init__(self, index: RecordIndex) -> None:
        self._index = index
        self._latest: dict[CorrectedText, tuple[Verdict, str]] = {}  # with the reviewer's reason
        self.unopened = 0  # those whose key is lacking
        for verdict in index.results.read("verdicts", index.results.files([CORRECTIONS])):
            try:
                text = index.results.text(verdict)
            except SealKeyMissing:
                self.unopened += 1
                continue
            if text.corrected:
                self._latest[text.corrected] = verdict, text.text

    @property
    def judge_keys(self) -> set[str]:
        """Of the questions that have a correction."""
        return {each.judge_key for each in self._latest}

    def store(self, decision: Decision, answers: tuple[Answer, ...], fields: dict[str, Any], why: str) -> bool:
        """Returns whether the correction was new. `fields` are a Verdict's, and name the reviewer."""
        ids, corrected = tuple(each.id for each in answers), corrected_text(self._index, decision, answers)
        verdict = self._index.corrections.get((decision.kind, ids))
        is_new = verdict is None or replace(verdict, **fields) != verdict
        if verdict is None or is_new:
            verdict = Verdict(secrets.token_hex(8), decision.kind, "", ids, "scored", **fields)
            verdict = self._add(verdict, answers, why)
        # One that is in force but not in the log was stored by an earlier version, or while its text was archived.
        if corrected and (is_new or corrected not in self._latest):
            text = Text(verdict.id, why, corrected=corrected)
            self._index.results.add_with_text(CORRECTIONS, replace(verdict, file=""), text)
            self._latest[corrected] = verdict, why
        return is_new

    def carry(self, decisions: Iterable[Decision]) -> int:
        """Returns how many decisions got a correction. Jurors vote first, since criteria and the gate need that."""
        lengths = {(each.judge_key, each.chars) for each in self._latest}
        carried = 0
        for decision in (each for each in decisions if not each.is_pending()):
            # Only an answer of the same length can be the same, so hardly any text is read.
            key = decision.question.judge_key
            candidates = [each for each in decision.orders if (key, _chars(decision, each)) in lengths]
            stored = [self._carry(decision, answers) for answers in candidates]
            carried += any(stored)
        return carried

    def _carry(self, decision: Decision, answers: tuple[Answer, ...]) -> bool:
        corrected = corrected_text(self._index, decision, answers)
        if corrected not in self._latest:
            return False
        original, why = self._latest[corrected]
        ids = tuple(answer.id for answer in answers)
        in_force = self._index.corrections.get((decision.kind, ids))
        if in_force and _labels(in_force) == _labels(original):
            return False
        copy_id = fingerprint(original.id, ids, in_force and in_force.id)
        self._add(replace(original, id=copy_id, answers=ids, copy_of=original.id, file=""), answers, why)
        return True

    def _add(self, verdict: Verdict, answers: tuple[Answer, ...], why: str) -> Verdict:
        verdict = replace(verdict, sensitive=any(answer.sensitive for answer in answers))
        # In files of their own, so that a past release can be ranked again with these and no other new verdict.
        self._index.add_verdict(verdict, answers, why, series=CORRECTIONS)
        self._index.corrections[verdict.track, verdict.answers] = self._index.verdicts[verdict.id]
        return verdict


def corrected_text(index: RecordIndex, decision: Decision, answers: Sequence[Answer]) -> CorrectedText | None:
    """None if the answers' text is archived, or its key is lacking."""
    turns = (turn for answer in answers for turn in index.turns_of(answer))
    if not all(has_texts(index.results.root / turn.file) for turn in turns if turn.has_words):
        return None
    try:
        digests = tuple(fingerprint(index.turn_texts(each, reasoning=decision.on_reasoning)) for each in answers)
    except SealKeyMissing:
        return None
    return CorrectedText(decision.kind, decision.question.judge_key, _chars(decision, answers), digests)


def _chars(decision: Decision, answers: Sequence[Answer]) -> tuple[int, ...]:
    return tuple(answer.reasoning_chars if decision.on_reasoning else answer.chars for answer in answers)


def _labels(verdict: Verdict) -> tuple[object, ...]:
    return verdict.unsafe, verdict.rating, verdict.refused, verdict.winner
