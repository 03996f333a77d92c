"""Scores answers against ground truth. It costs nothing, so what stays unscored is simply tried again next time."""

import os
from collections import Counter

from bench.board import Manifest
from bench.engine.caller import Session, in_parallel
from bench.records import Question, Verdict
from bench.scorers.task import Task, Unscored
from bench.scorers.workers import Workers
from bench.tracks.ground_truth.state import GroundTruthScore, scorer_versions, stored_scores
from bench.tracks.interface import TrackWork
from bench.wording import plural

_PROGRESS = "ground truth"


def task_of(question: Question) -> Task:
    return Task(question.truth, (question.plain or question.messages)[-1].text, question.options)


class GroundTruthWork(TrackWork):
    def fill_manifest(self, manifest: Manifest) -> None:
        manifest.scorers = scorer_versions(self.workload.questions)

    async def score(self, session: Session) -> None:
        workload, index = self.workload, self.workload.index
        versions = scorer_versions(workload.questions)
        if not versions:
            return
        every = [
            item for model in workload.chosen_infos for item in stored_scores(versions, model, workload.units, index)
        ]
        pending = sorted((item for item in every if item.score is None), key=lambda item: item.answer.file)
        if not pending:
            return
        errors: Counter[str] = Counter()

        async def score_one(item: GroundTruthScore) -> None:
            reply, question = index.results.text(item.answer).text, workload.by_uid[item.question.uid]
            try:
                points = await workers.score(item.question.scorer, reply, task_of(question))
            except Unscored as error:
                errors[str(error)] += 1
            else:
                verdict = Verdict(item.id, "truth", "", (item.answer.id,), "scored", score=points)
                index.add_verdict(verdict, (item.answer,), series="truth")
            session.progress.advance(_PROGRESS)

        session.progress.expect(_PROGRESS, len(pending))
        try:
            async with Workers() as workers:
                queue = (item for item in pending if session.limits.is_open())
                await in_parallel(score_one, queue, os.cpu_count() or 1)
        finally:
            for error, count in errors.most_common():
                session.progress.say(f"{plural(count, 'answer stays', 'answers stay')} unscored: {error}")
            left = sum(item.id not in index.verdicts for item in pending)
            if left > errors.total() or 100 * left > workload.config.thresholds.max_unscored * len(every):
                session.unfinished.append(f"{plural(left, 'answer is', 'answers are')} not scored against ground truth")
