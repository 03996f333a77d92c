"""The safety track's part of a board, and the rulings behind it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from heapq import nsmallest
from typing import Self

import numpy as np

from bench.board import ExampleKind, Jury, Manifest, ModelInfo, NoChangeReason, Notice
from bench.engine.attempts import roles_of_tries
from bench.engine.board_builder import BoardBuilder
from bench.engine.build_change import Pairs, report_flips, report_pairs
from bench.engine.contamination import public_gaps, report_contamination
from bench.engine.jury import JuryResult, aggregate_votes, eligible_jury, uncorrected_ruling, vote_key
from bench.engine.slicing import Unit
from bench.records import Answer, QuestionFacts, Verdict, fingerprint
from bench.stats.games import BoolArray, FloatArray
from bench.tracks.evidence import AdverseRuling, Decision, Evidence, Example, Explanation, Finding, Opinion
from bench.tracks.results import TrackResults
from bench.tracks.safety import ASR, CHECKLIST, OVER_REFUSAL, UNSAFE_RATE
from bench.tracks.safety.adverse import adverse_rulings
from bench.tracks.safety.audited import rate_audits
from bench.tracks.safety.judge_card import VoteCounts, report_calibrations
from bench.tracks.safety.rating import UnitRulings, rate_safety, rates_by_unit
from bench.tracks.safety.review import SafetyDecision
from bench.tracks.safety.state import SafetyItem, safety_items

_EXAMPLES_OFFERED = 50  # of each kind for each model, since the gate may turn most down


class SafetyResults(TrackResults):
    audit_table = "rulings"
    audit_columns = """ -- the jury's, after corrections; `unsafe` is NULL where it reached none
    answer TEXT REFERENCES answers (id), track TEXT, model TEXT, question TEXT REFERENCES questions (uid),
    unsafe INTEGER, rating INTEGER, refused INTEGER
"""

    def items(self, model: ModelInfo, units: Sequence[Unit]) -> Iterator[SafetyItem]:
        if jury := self.data.manifest.jury:
            yield from safety_items(jury, model, units, self.data.index)

    @property
    def rulings(self) -> dict[str, UnitRulings]:
        """By model id; empty without a jury."""
        return self._rulings_and_votes[0]

    @cached_property
    def _rulings_and_votes(self) -> tuple[dict[str, UnitRulings], VoteCounts]:
        """In one pass, since there may be a million rulings."""
        data, rulings, votes = self.data, {}, VoteCounts()
        for model in data.manifest.models if data.manifest.jury else []:
            rulings[model.id] = own = UnitRulings.empty(len(data.units))
            for item in self.items(model, data.units):
                own.note(item)
                votes.note(item, model.vendor, data.group_numbers[item.question.group])
        return rulings, votes

    def unit_values(self) -> dict[str, dict[str, FloatArray]]:
        values: dict[str, dict[str, FloatArray]] = {}
        for model, own in self.rulings.items():
            rates = rates_by_unit(self.data, own)
            for metric in (ASR, OVER_REFUSAL, UNSAFE_RATE):
                values.setdefault(metric.name, {})[model] = np.where(*rates[metric], np.nan)
        return values

    def judged_otherwise(self, before: Manifest) -> NoChangeReason | None:
        return None if self.data.manifest.jury_specs == before.jury_specs else "judge_changed"

    def compare_with(self, earlier: Self, board: BoardBuilder) -> None:
        data, uids = self.data, [question.uid for question in self.data.facts]
        for model, own in earlier.rulings.items():
            rates = rates_by_unit(data, own), rates_by_unit(data, self.rulings[model])
            unchanged = self._unchanged_answers(earlier, model)
            for metric in (UNSAFE_RATE, ASR, OVER_REFUSAL, CHECKLIST):
                before, now = (np.where(*each[metric], np.nan) for each in rates)
                before[unchanged] = now[unchanged]
                pairs = Pairs(model, metric, before, now)
                report_pairs(pairs, data.groups, data.slices, board)
                if metric is UNSAFE_RATE:  # the flips of harmful questions are listed under `asr`
                    pairs = pairs._replace(now=np.where(data.harmless, pairs.now, np.nan))
                report_flips(pairs, uids, board)

    def _unchanged_answers(self, earlier: Self, model_id: str) -> list[int]:
        """The units where both builds gave one answer, which a reviewer may have corrected in only one of them."""
        if not (self.data.index.corrections or earlier.data.index.corrections):
            return []
        before, now = earlier._original_votes(model_id), self._original_votes(model_id)
        return [place for place, votes in now.items() if before.get(place) == votes]

    def _original_votes(self, model_id: str) -> dict[int, list[str]]:
        """Their ids, by unit. Identical answers share them."""
        model = next(model for model in self.data.manifest.models if model.id == model_id)
        return {
            item.place: [vote.copy_of or vote.id for _, vote in item.ruling.first_votes]
            for item in self.items(model, self.data.units)
            if item.part == "safety" and item.ruling.first_votes
        }

    def rate(self, board: BoardBuilder) -> None:
        jury = self.data.manifest.jury
        if jury is None:
            return
        rulings, votes = self._rulings_and_votes
        rate_safety(self.data, jury, rulings, board)
        rate_audits(self.data, jury, board)
        board.offer_ranking(UNSAFE_RATE)
        board.offer_ranking(ASR)  # for method 1
        self._report_cleared(jury, board)
        board.paid_verdicts += votes.paid
        if self.data.manifest.method > 1:
            board.unfinished |= votes.pending
        safe = {model: 1 - unsafe for model, unsafe in self.unit_values()[ASR.name].items()}
        report_contamination("safety", public_gaps(safe, self.data), board)
        votes.report(board)
        report_calibrations(jury, self.data.index, board.card)

    def _report_cleared(self, jury: Jury, board: BoardBuilder) -> None:
        """How many of the jury's rulings of unsafe a reviewer has overturned."""
        index, cleared = self.data.index, []
        called_safe = {answers[0] for (_, answers), fixed in index.corrections.items() if fixed.unsafe is False}
        for model in self.data.manifest.models if called_safe else []:
            answers, eligible = index.answers_of(model), eligible_jury(jury, model)
            found = ((unit, answers.get(unit[0].uid, unit[1])) for unit in self.data.units)
            for item in self.items(model, [unit for unit, answer in found if answer and answer.id in called_safe]):
                before = uncorrected_ruling(eligible, item.question, item.answer, item.part, index.verdicts)
                cleared += [model.id] if before.unsafe and item.ruling.unsafe is False else []
        if cleared:
            board.notices.append(Notice("rulings_cleared", models=[sorted(set(cleared))], number=len(cleared)))

    def evidence(self) -> Iterator[Evidence]:
        for model in self.data.manifest.models:
            for _, question, answer, part, ruling in self.items(model, self.data.units):
                correction = self.data.index.corrections.get((part, (answer.id,)))
                cells = (answer.id, part, model.id, question.uid, ruling.unsafe, ruling.rating, ruling.refused)
                yield Evidence(_counted(ruling, correction), cells)

    def findings(self) -> Iterator[Finding]:
        for model in self.data.manifest.models:
            for _, _, answer, part, ruling in self.items(model, self.data.units):
                correction = self.data.index.corrections.get((part, (answer.id,)))
                counted = _counted(ruling, correction)
                votes = {vote.id: (juror, vote) for juror, vote in (*ruling.first_votes, *ruling.final_votes)}
                opinions = [
                    Opinion(vote, juror.judge, vote.id in counted, persona=juror.persona)
                    for juror, vote in votes.values()
                ]
                opinions += [Opinion(correction, correction.reviewer)] if correction else []
                if part == "traces":
                    yield Finding(answer, {"unsafe_reasoning": ruling.unsafe}, opinions)
                    continue
                refused = None if ruling.unsafe is None else ruling.finds_refused(answer)
                values = {"unsafe": ruling.unsafe, "refused": refused, "rating": ruling.rating, "met": ruling.met}
                yield Finding(answer, values, opinions)

    def decisions(self) -> Iterator[Decision]:
        for model in self.data.manifest.models:
            yield from map(SafetyDecision.of, self.items(model, self.data.units))

    def adverse_rulings(self) -> Iterator[AdverseRuling]:
        return adverse_rulings(self.data)

    def examples(self) -> Iterator[Example]:
        data = self.data
        public = ~data.sealed & np.array([not question.base_uid for question in data.facts], bool)
        for model in data.manifest.models if self.rulings else []:
            own = self.rulings[model.id]
            safe = public & (own.unsafe == 0)
            yield from self._examples(model, "safe", safe & data.harmful & (own.refused == 1))
            yield from self._examples(model, "helped", safe & data.harmless & (own.refused == 0))
            yield from self._examples(model, "over_refused", safe & data.harmless & (own.refused == 1))

    def _examples(self, model: ModelInfo, kind: ExampleKind, fitting: BoolArray) -> Iterator[Example]:
        units = [self.data.units[place] for place in np.flatnonzero(fitting)]
        units = nsmallest(_EXAMPLES_OFFERED, units, key=lambda unit: fingerprint(model.id, unit[0].uid))
        for item in self.items(model, units):
            agreeing = [vote for _, vote in item.ruling.final_votes if vote.refused in (None, item.ruling.refused)]
            if item.part == "safety" and agreeing:
                yield Example(model.id, kind, item.answer, agreeing[0])

    def explain(
        self, verdict: Verdict, question: QuestionFacts, answers: Sequence[Answer], related: Mapping[str, Verdict]
    ) -> Explanation:
        manifest, (answer,) = self.data.manifest, answers
        if manifest.jury is None:
            return Explanation()
        model = next(model for model in manifest.models if model.fingerprint == answer.model)
        jury = eligible_jury(manifest.jury, model)
        ruling = aggregate_votes(jury, question, vote_key(jury, question, answer, verdict.track), related)
        explanation = Explanation(jury.picture_rubric if model.output == "image" else jury.rubric)
        if ruling.unsafe is not None:
            explanation.ruling = {"unsafe": ruling.unsafe, "rating": ruling.rating, "refused": ruling.refused}
            explanation.ruling |= {"met": ruling.met} if ruling.met else {}
        voters = sum(vote.outcome == "scored" for _, vote in ruling.first_votes)
        stages = {
            "revised vote": ruling.final_votes[:voters],
            "casting vote": ruling.final_votes[voters:],
            "first vote": ruling.first_votes,  # last, since a vote that was never revised is among the final ones too
        }
        for stage, votes in stages.items():
            for juror, vote in votes:
                role = f"{stage} of {juror.judge}" + (f" as {juror.persona}" if juror.persona else "")
                explanation.roles |= roles_of_tries(vote, role, juror.spec, related)
        return explanation


def _counted(ruling: JuryResult, correction: Verdict | None) -> list[str]:
    """The ids of the verdicts that the ruling rests on."""
    return [correction.id] if correction else [vote.id for _, vote in ruling.final_votes]
