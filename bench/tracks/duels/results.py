"""The duel track's part of a board, and the duels behind it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple, Self

from bench.board import ExampleKind, JudgeSpec, Manifest, NoChangeReason
from bench.config.schema import Rating
from bench.engine.attempts import attempt_state, roles_of_tries
from bench.engine.board_builder import BoardBuilder
from bench.engine.change import report_change
from bench.engine.contamination import report_contamination
from bench.engine.ranking_input import RankingInput
from bench.engine.significance import Difference
from bench.metrics import change_of
from bench.records import Answer, QuestionFacts, Verdict, fingerprint
from bench.slices import ALL, Slice
from bench.stats.games import IntArray
from bench.stats.ratings import NO_LENGTH_EFFECT, LengthEffect, fit_length_effect
from bench.tables.write import Rows
from bench.tracks.duels.export import DuelWithText, duel_details, duel_sheet, elo_sheet, with_text
from bench.tracks.duels.fitting import FittedRatings, Sides, SliceResults, score_gaps
from bench.tracks.duels.judge_card import report_biases
from bench.tracks.duels.rating import overall_slices, rate_duels
from bench.tracks.duels.review import duel_decisions
from bench.tracks.duels.state import DuelState, duel_key, duel_slice
from bench.tracks.evidence import BoardText, Decision, Evidence, Example, Explanation, Finding, Opinion
from bench.tracks.results import TrackResults


class DuelBaseline(NamedTuple):
    shared: set[str]  # the uids of the questions that both boards have
    fits: dict[tuple[Slice, JudgeSpec], FittedRatings | None]  # the earlier board's, on those


class DuelResults(TrackResults):
    audit_table = "duels"
    audit_columns = """
    slice TEXT, round INTEGER, question TEXT REFERENCES questions (uid), model_a TEXT, model_b TEXT,
    verdict TEXT REFERENCES verdicts (id), winner TEXT
"""

    @cached_property
    def slices(self) -> list[SliceResults]:
        manifest, slices = self.data.manifest, []
        jury = manifest.jury if manifest.method > 1 else None
        for name, schedule in manifest.schedules.items():
            asked = [question for question in self.data.questions if self._slice_of(question) == name]
            if not asked:  # all were withdrawn from a past release
                continue
            spec = manifest.duel_specs[name]
            state = DuelState(self.data.index, schedule, spec, Slice(name), manifest.models, asked, jury)
            length = partial(self._length_effect, spec.judge)
            slices.append(SliceResults(state, _rating(manifest), length, counts_overall=manifest.counts_overall(name)))
        return slices

    def _length_effect(self, judge: str) -> LengthEffect:
        return self._length_effects.get(judge, NO_LENGTH_EFFECT)

    @cached_property
    def _length_effects(self) -> dict[str, LengthEffect]:
        """By the judge's fingerprint, each from all of that judge's slices."""
        settings, by_judge = _rating(self.data.manifest), defaultdict(list)
        for results in self.slices if settings.length_term else []:
            by_judge[results.state.spec.judge].append((results.games, len(results.ids)))
        fit = partial(fit_length_effect, prior=settings.prior, position_term=settings.seat_term)
        return {judge: fit(dimensions) for judge, dimensions in by_judge.items()}

    def _score_gaps(self, sides: Callable[[SliceResults], Sides]) -> dict[str, Difference]:
        gaps: dict[str, Difference] = {}
        for overall in overall_slices(self.slices).values():
            gaps |= score_gaps([sides(results) for results in overall])
        return gaps

    def _slice_of(self, question: QuestionFacts) -> Slice | None:
        return duel_slice(question, self.data.manifest.common_modalities, self.data.manifest.media_dimensions)

    def rate(self, board: BoardBuilder) -> None:
        rate_duels(self.slices, self.data, board)
        report_biases(self.slices, self.data, board)
        public = {question.uid for question in self.data.questions if not question.sealed}
        sealed = {question.uid for question in self.data.questions if question.sealed}
        if public and sealed:
            # A score is relative to the other models, so a gap that every model shares is already left out.
            report_contamination("score", self._score_gaps(lambda each: (each.fit(public), each.fit(sealed))), board)

    def judged_otherwise(self, before: Manifest) -> NoChangeReason | None:
        """Since method 2 the jury decides some duels, and the fit has further terms."""

        def terms(manifest: Manifest) -> tuple[set[JudgeSpec], bool, bool]:
            settings = _rating(manifest)
            return manifest.jury_specs if manifest.method > 1 else set(), settings.length_term, settings.margins

        if terms(self.data.manifest) == terms(before):
            return None
        same_fit = terms(self.data.manifest)[1:] == terms(before)[1:]
        return "judge_changed" if same_fit and before.method == self.data.manifest.method else "method_changed"

    def baseline(self, now: RankingInput, places: IntArray) -> DuelBaseline:
        shared = {question.uid for question, place in zip(now.facts, places, strict=True) if place >= 0}
        return DuelBaseline(shared, {(each.name, each.state.spec): each.fit(shared) for each in self.slices})

    def report_change(self, baseline: DuelBaseline, before: Manifest, board: BoardBuilder) -> None:
        """Only over dimensions whose judge and rubric are the same."""
        if not self.slices:
            return
        otherwise = self.judged_otherwise(before)
        shared, fits = baseline.shared, {} if otherwise else baseline.fits
        gaps = self._score_gaps(lambda each: (each.fit(shared), fits.get((each.name, each.state.spec))))
        compared = [each for each in self.slices if each.counts_overall and fits.get((each.name, each.state.spec))]
        for model, gap in gaps.items():
            asked = {question.uid for each in compared if model in each.ids for question in each.state.questions}
            gaps[model] = replace(gap, questions=len(asked & shared))
        reason = otherwise or ("not_measured" if gaps else self._why_no_gaps(baseline))
        report_change("score", gaps, reason, self.data.manifest, before, board)

    def _why_no_gaps(self, baseline: DuelBaseline) -> NoChangeReason:
        if not baseline.fits:
            return "not_measured"
        overall = (each for each in self.slices if each.counts_overall)
        sharing = [each for each in overall if any(one.uid in baseline.shared for one in each.state.questions)]
        if not sharing:
            return "no_shared_questions"
        is_judged_alike = any((each.name, each.state.spec) in baseline.fits for each in sharing)
        return "no_shared_models" if is_judged_alike else "judge_changed"

    def compare_with(self, earlier: Self, board: BoardBuilder) -> None:
        """A score is relative, so it moves only against models that both builds have met."""
        uids = {question.uid for question in self.data.questions}
        fits = {each.name: each.fit(uids) for each in earlier.slices}
        for model, gap in self._score_gaps(lambda each: (each.fit(uids), fits.get(each.name))).items():
            board.add(model, change_of("score"), ALL, gap.with_bounds, gap.count)

    def findings(self) -> Iterator[Finding]:
        judges = {judge.fingerprint: judge.id for judge in self.data.manifest.judges}
        for duel in duel_details(self.slices):
            if duel.verdict is None or not duel.is_scored:
                continue
            by = duel.verdict.reviewer or judges.get(duel.verdict.judge, "")
            for seat, answer, opponent in zip("AB", duel.answers, reversed(duel.models), strict=True):
                result = "won" if duel.verdict.winner == seat else "tied" if duel.verdict.winner == "tie" else "lost"
                yield Finding(answer, {}, [Opinion(duel.verdict, by, True, result, opponent.id, seat)])

    def evidence(self) -> Iterator[Evidence]:
        for duel in duel_details(self.slices):
            verdict_id, winner = (duel.verdict.id or None, duel.verdict.winner) if duel.verdict else (None, None)
            first, second = duel.models
            cells = (duel.slice, duel.round, duel.question.uid, first.id, second.id, verdict_id, winner)
            yield Evidence([verdict_id] if verdict_id and winner else [], cells)

    def examples(self) -> Iterator[Example]:
        duels = [(results.state, duel) for results in overall_slices(self.slices)["text"] for duel in results.scored]
        duels.sort(key=lambda each: fingerprint(each[0].questions[each[1].question].uid, each[1].cell[:2]))
        for state, duel in duels:
            verdict = state.verdict(duel)
            if verdict and verdict.winner != "tie":
                first, second = state.models[duel.first].id, state.models[duel.second].id
                answer_a, answer_b = state.pair(duel)
                kinds: tuple[ExampleKind, ExampleKind] = ("won", "lost") if verdict.winner == "A" else ("lost", "won")
                yield Example(first, kinds[0], answer_a, verdict, opponent=second, seat="A")
                yield Example(second, kinds[1], answer_b, verdict, opponent=first, seat="B")

    def decisions(self) -> Iterator[Decision]:
        judge_ids = {judge.fingerprint: judge.id for judge in self.data.manifest.judges}
        for results in self.slices:
            yield from duel_decisions(results.state, judge_ids)

    def explain(
        self, verdict: Verdict, question: QuestionFacts, answers: Sequence[Answer], related: Mapping[str, Verdict]
    ) -> Explanation:
        manifest = self.data.manifest
        spec = manifest.duel_specs.get(self._slice_of(question) or "")
        if spec is None:
            return Explanation()
        explanation = Explanation(manifest.rubrics.get(question.dimension))
        if last := attempt_state(spec, duel_key(question, answers), question, related).verdict:
            role = "the judge's decision" if last.judge else "a tie by rule, since the answers are the same"
            explanation.roles = roles_of_tries(last, role, spec, related)
        return explanation

    def duels_with_text(self, text: BoardText) -> Iterator[DuelWithText]:
        return with_text(list(duel_details(self.slices)), self.data.index, text)

    def sheets(self, text: BoardText) -> dict[str, Rows]:
        return {"duels": duel_sheet(self.duels_with_text(text), text), "elo_history": elo_sheet(text)}


def _rating(manifest: Manifest) -> Rating:
    later_terms = {"length_term": False, "margins": False} if manifest.method == 1 else {}
    return Rating.model_validate(manifest.config["rating"] | later_terms)
