"""Ground truth: code scores each answer to a question with a `scorer`, which gives accuracy."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from bench.metrics import Metric
from bench.tracks.interface import Track, TrackWork

if TYPE_CHECKING:
    from bench.config.schema import Config
    from bench.engine.ranking_input import RankingInput
    from bench.engine.workload import Workload
    from bench.records import Question, QuestionFacts
    from bench.tracks.results import TrackResults

ACCURACY = Metric("accuracy", "准确率", "Accuracy", since=1, headline=True)


class GroundTruthTrack(Track):
    name = "ground_truth"
    verdict_kinds = ("truth",)
    metrics = (
        ACCURACY,
        ACCURACY.change(since=1),
        Metric.public_gap("accuracy", "公开题准确率优势", "Accuracy gap, public − encrypted", since=1),
    )

    def takes(self, config: "Config", question: "QuestionFacts") -> bool:
        return bool(question.scorer)

    def warnings(self, config: "Config", questions: Sequence["Question"]) -> Iterator[str]:
        from bench.config.messages import did_you_mean
        from bench.scorers import registry
        from bench.tracks.ground_truth.state import scorer_versions

        for name, version in scorer_versions(questions).items():
            if not version:
                advice = did_you_mean(name, registry.names())
                yield f"there is no scorer '{name}', so its answers would stay unscored{advice}"

    def work(self, workload: "Workload") -> TrackWork:
        from bench.tracks.ground_truth.work import GroundTruthWork

        return GroundTruthWork(workload)

    def results(self, data: "RankingInput") -> "TrackResults":
        from bench.tracks.ground_truth.results import GroundTruthResults

        return GroundTruthResults(data)
