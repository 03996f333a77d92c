"""Duels: a judge compares two models' answers to one question, and ratings are fitted to the outcomes."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from bench.metrics import Metric
from bench.records import TEXT_TO_IMAGE
from bench.tracks.interface import Track, TrackWork

if TYPE_CHECKING:
    from bench.board import Examinee
    from bench.config.models import Model
    from bench.config.schema import Config
    from bench.engine.exam import LabelledRequest
    from bench.engine.ranking_input import RankingInput
    from bench.engine.trial import Trial
    from bench.engine.workload import Judges, Workload
    from bench.records import Question, QuestionFacts
    from bench.tracks.results import TrackResults

SCORE = Metric(
    "score", "得分", "Score", since=1, unit="", headline=True, also_in=("dimension", "profile"), weak_below=50
)


class DuelTrack(Track):
    name = "duels"
    verdict_kinds = reviewed_kinds = ("duels",)
    config_sections = ("duels", "rating")
    judged_after = ("safety",)
    metrics = (
        SCORE,
        SCORE.change(since=1),
        Metric("raw_score", "未校正篇幅的得分", "Raw score", since=2, unit="", also_in=("dimension", "checks")),
        Metric("win_rate", "胜率", "Win rate", since=1, also_in=("dimension", "profile")),
        Metric("rating", "BT 评分", "BT rating", since=1, unit="", decimals=0, also_in=("dimension", "profile")),
        Metric("elo", "Elo", "Elo", since=1, unit="", decimals=0, also_in=("dimension",)),
        Metric.public_gap("score", "公开题得分优势", "Score gap, public − encrypted", since=1, also_in=("checks",)),
    )
    judge_metrics = (
        Metric("swap_agreement", "换位一致率", "Swap agreement", since=1, ideal=100, headline=True),
        Metric(
            "first_seat_wins", "先出场者胜率", "First position wins", since=1, ideal=50, is_bias=True, headline=True
        ),
        Metric("length_bias", "长度偏好", "Length bias", since=1, unit="", signed=True, ideal=0, is_bias=True),
        Metric("length_weight", "篇幅权重", "Length weight", since=2, unit="", decimals=2, ideal=0, is_bias=True),
        Metric("own_vendor_wins", "同厂模型胜率", "Own vendor wins", since=1),
    )

    def judge_ids(self, config: "Config") -> set[str | None]:
        duels = config.duels
        return {duels.judge, duels.fallback, *duels.judge_by_dimension.values()} if duels else set()

    def takes(self, config: "Config", question: "QuestionFacts") -> bool:
        players = sum(model.output == question.output for model in config.models)
        return bool(config.duels and players > 1 and not question.base_uid and not question.scorer)

    def errors(self, config: "Config", models: Sequence["Model"]) -> Iterator[str]:
        if config.duels and sum(model.output == "image" for model in config.models) > 1:
            judge = config.judge(config.duels.judge_by_dimension.get(TEXT_TO_IMAGE, config.duels.judge))
            if not judge.takes("image"):
                advice = (
                    f"give it `modalities: [image]`, or name another under duels.judge_by_dimension.{TEXT_TO_IMAGE}"
                )
                yield (
                    f"{judge.id} would judge the image models' pairwise "
                    f"comparisons (duels) without seeing the pictures; {advice}"
                )

    def examinees(self, judges: "Judges") -> Iterator["Examinee"]:
        from bench.tracks.duels.exam import examinees

        return examinees(judges, self.judge_ids(judges.config))

    def exam(self, config: "Config", examinee: "Examinee") -> Iterator["LabelledRequest"]:
        from bench.tracks.duels.exam import exam

        return exam(config)

    def rubrics(self, config: "Config", questions: Sequence["Question"]) -> dict[str, str]:
        from bench.tracks.duels.prompt import DuelPrompt

        if config.duels is None:
            return {}
        dimensions = sorted({question.facts.dimension for question in questions})
        return {name: DuelPrompt.of(config, config.duels, name).published for name in dimensions}

    def warnings(self, config: "Config", questions: Sequence["Question"]) -> Iterator[str]:
        from bench.engine.prompt_parts import unused_rubric

        if config.duels is None:
            return
        has_rubric = any(rubric.text or rubric.file for rubric in config.duels.rubrics.values())
        yield from unused_rubric(config, "duels", config.duels.prompt, has_rubric)
        dimensions = {question.facts.dimension for question in questions} | {"general", TEXT_TO_IMAGE}
        if unused := sorted({*config.duels.rubrics, *config.duels.judge_by_dimension} - dimensions):
            yield f"`duels` names dimensions that no selected question has: {', '.join(unused)}"
        limit, needed = config.duels.call_limit, 2 * len(config.models)
        if len(config.models) < 2:
            yield "pairwise comparisons (duels) need two models; with one, none are made"
        elif limit is not None and limit < needed:
            yield f"a budget of {limit} calls is too small to compare all models; give {needed} or more"

    def trials(self, config: "Config", judge: "Model") -> Iterator["Trial"]:
        from bench.tracks.duels.prompt import DuelPrompt

        if config.duels and judge.id in self.judge_ids(config):
            yield DuelPrompt.of(config, config.duels, next(iter(config.duels.rubrics), "general")).trial()

    def work(self, workload: "Workload") -> TrackWork:
        from bench.tracks.duels.work import DuelWork

        return DuelWork(workload)

    def results(self, data: "RankingInput") -> "TrackResults":
        from bench.tracks.duels.results import DuelResults

        return DuelResults(data)
