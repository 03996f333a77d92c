"""From scores against ground truth to accuracy."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

import numpy as np

from bench.board import Manifest, ModelInfo, NoChangeReason
from bench.engine.board_builder import BoardBuilder
from bench.engine.build_change import Pairs, report_flips, report_pairs
from bench.engine.contamination import public_gaps, report_contamination
from bench.records import Answer, QuestionFacts, Verdict
from bench.stats.games import BoolArray, FloatArray, IntArray
from bench.stats.rates import mean_interval
from bench.tracks.evidence import Evidence, Explanation, Finding, Opinion
from bench.tracks.ground_truth import ACCURACY
from bench.tracks.ground_truth.state import GroundTruthScore, stored_scores, verdict_id
from bench.tracks.results import TrackResults


class GroundTruthResults(TrackResults):
    def items(self, model: ModelInfo) -> Iterator[GroundTruthScore]:
        if versions := self.data.manifest.scorers:
            yield from stored_scores(versions, model, self.data.units, self.data.index)

    @cached_property
    def _scores(self) -> dict[str, tuple[BoolArray, FloatArray]]:
        """By model id: which units have an answer to score, and their scores, or NaN."""
        by_model, count = {}, len(self.data.units)
        for model in self.data.manifest.models:
            answered, scores = np.zeros(count, dtype=bool), np.full(count, np.nan)
            for item in self.items(model):
                answered[item.place], scores[item.place] = True, item.score
            by_model[model.id] = answered, scores
        return by_model

    def unit_values(self) -> dict[str, dict[str, FloatArray]]:
        if not self.data.manifest.scorers:
            return {}
        return {ACCURACY.name: {model: scores for model, (_, scores) in self._scores.items()}}

    def judged_otherwise(self, before: Manifest) -> NoChangeReason | None:
        versions = self.data.manifest.scorers
        is_same = all(before.scorers.get(name, version) == version for name, version in versions.items())
        return None if is_same else "scorer_changed"

    def compare_with(self, earlier: Self, board: BoardBuilder) -> None:
        data = self.data
        for model, (_, before) in earlier._scores.items():
            pairs = Pairs(model, ACCURACY, before, self._scores[model][1])
            report_pairs(pairs, data.groups, data.slices, board)
            report_flips(pairs, [question.uid for question in data.facts], board)

    def rate(self, board: BoardBuilder) -> None:
        data = self.data
        if not data.manifest.scorers:
            return
        has_scorer = np.array([bool(question.scorer) for question in data.facts])
        for model, (answered, scores) in self._scores.items():
            known = ~np.isnan(scores)
            board.add_coverage(model, "truth", known[answered], data.groups[answered])
            for name, members in data.slices.items():
                asked = members[has_scorer[members]]
                if count := int(known[asked].sum()):
                    board.add(model, ACCURACY.name, name, self._accuracy(scores, asked), count)
        board.offer_ranking(ACCURACY)
        report_contamination(ACCURACY.name, public_gaps(self.unit_values()[ACCURACY.name], data), board)

    def _accuracy(self, scores: FloatArray, asked: IntArray) -> tuple[float, float, float]:
        """In percent, with its bounds. What is missing might have been all wrong or all right."""
        known = asked[~np.isnan(scores[asked])]
        value = float(np.average(scores[known], weights=self._weights(known)))
        groups, weights = self.data.groups[asked], self._weights(asked)
        _, low, _ = mean_interval(np.nan_to_num(scores[asked], nan=0), groups, weights)
        _, _, high = mean_interval(np.nan_to_num(scores[asked], nan=1), groups, weights)
        return 100 * value, 100 * low, 100 * high

    def _weights(self, places: IntArray) -> FloatArray:
        """The weights that give the mean over categories of the mean over tasks."""
        categories, tasks = (numbers[places] for numbers in self._categories_and_tasks)
        _, firsts, task, sizes = np.unique(tasks, return_index=True, return_inverse=True, return_counts=True)
        tasks_in_category = np.bincount(categories[firsts])
        weights: FloatArray = 1 / (sizes[task] * tasks_in_category[categories])
        return weights

    @cached_property
    def _categories_and_tasks(self) -> tuple[IntArray, IntArray]:
        """As numbers, by unit."""
        categories = [question.category or question.dimension for question in self.data.facts]
        tasks = [f"{question.category or question.dimension} {question.task}" for question in self.data.facts]
        return np.unique(categories, return_inverse=True)[1], np.unique(tasks, return_inverse=True)[1]

    def evidence(self) -> Iterator[Evidence]:
        for model in self.data.manifest.models:
            yield from (Evidence([item.id]) for item in self.items(model))

    def findings(self) -> Iterator[Finding]:
        for model in self.data.manifest.models:
            for item in self.items(model):
                verdict = self.data.index.verdicts.get(item.id)
                yield Finding(item.answer, {"score": item.score}, [Opinion(verdict, "")] if verdict else [])

    def explain(
        self, verdict: Verdict, question: QuestionFacts, answers: Sequence[Answer], related: Mapping[str, Verdict]
    ) -> Explanation:
        if not question.scorer:
            return Explanation()
        versions = self.data.manifest.scorers
        rubric = f"The scorer {question.scorer}, version {versions[question.scorer]}."
        return Explanation(rubric, {verdict_id(versions, question, answers[0]): "the score against ground truth"})
