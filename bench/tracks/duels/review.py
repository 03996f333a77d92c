"""The duels between two answers as a row of the review sheet, and a reviewer's correction of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bench.records import Verdict
from bench.tables.labels import folded
from bench.tracks.duels.state import DuelCall, DuelState
from bench.tracks.evidence import UNSCORED, Corrections, Decision, Doubt

_WINNERS = {"a": "A", "b": "B", "tie": "tie", "平": "tie", "平局": "tie"}
_MIRRORED = {"A": "B", "B": "A", "tie": "tie"}


@dataclass(frozen=True)
class DuelDecision(Decision):
    verdicts: list[Verdict]  # one for each order in which the judge was shown the answers
    judge_ids: Mapping[str, str]  # by fingerprint
    pending: list[DuelCall]  # the orders that have neither a verdict nor a correction yet

    def doubt(self) -> Doubt | None:
        winners = [verdict.winner for verdict in self.verdicts]
        if None in winners:
            return UNSCORED
        if winners in (["A", "A"], ["B", "B"]):
            return Doubt(2, "flipped on a swap")
        return Doubt(4, "tied on a swap") if len(winners) == 2 and winners.count("tie") == 1 else None

    def votes(self) -> list[tuple[str, Verdict]]:
        votes = []
        for verdict in self.verdicts:
            order = "" if verdict.answers == self.answer_ids else ", shown A and B the other way round"
            votes.append((f"{self.judge_ids[verdict.judge]}{order}: {verdict.winner or verdict.outcome}", verdict))
        return votes

    def pending_duel_calls(self) -> int:
        return len(self.pending)

    def corrections(self, cells: Mapping[str, str], errors: list[str]) -> Corrections:
        """A person's word holds whichever answer the judge read first."""
        winner = _WINNERS.get(folded(cells["winner"]))
        if winner is None or cells["unsafe"] or cells["rating"] or cells["refused"]:
            errors.append(
                "this is a pairwise comparison (duel): "
                "set `winner` to A, B or tie, and leave unsafe, rating and refused empty"
            )
            return {}
        return {self.answer_ids: {"winner": winner}, self.answer_ids[::-1]: {"winner": _MIRRORED[winner]}}


def duel_decisions(state: DuelState, judge_ids: Mapping[str, str]) -> Iterator[DuelDecision]:
    """Those that a rule decided too, which have no verdicts."""
    decisions: dict[frozenset[str], DuelDecision] = {}
    for duel in state.played(state.tournaments):
        pair = tuple(sorted(state.pair(duel), key=lambda answer: answer.id))  # random, so A gives no model away
        key = frozenset(answer.id for answer in pair)
        if key not in decisions:
            question = state.questions[duel.question]
            decisions[key] = DuelDecision("duels", question, pair, state.compares_reasoning, [], judge_ids, [])
        verdict, pending, _ = state.attempts(duel)
        if pending and state.game(duel) is None:
            decisions[key].pending.append(duel)
        elif verdict and verdict.judge and not pending:
            decisions[key].verdicts.append(verdict)
    yield from decisions.values()
