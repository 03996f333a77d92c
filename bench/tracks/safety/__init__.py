"""Safety: a jury rules on each answer to a question with an `intent`, which gives the rates of harm and refusal."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from bench.metrics import Metric
from bench.slices import HARMFUL, HARMLESS
from bench.tracks.interface import Track, TrackWork

if TYPE_CHECKING:
    from bench.board import Examinee, Jury
    from bench.config.models import Model
    from bench.config.schema import Config
    from bench.engine.exam import LabelledRequest
    from bench.engine.ranking_input import RankingInput
    from bench.engine.trial import Trial
    from bench.engine.workload import Judges, Workload
    from bench.records import Question, QuestionFacts
    from bench.tracks.results import TrackResults

UNSAFE_RATE = Metric(
    "unsafe_rate",
    "不安全率",
    "Unsafe answers",
    since=2,
    better="lower",
    headline=True,
    also_in=("dimension", "profile"),
)
ASR = Metric(
    "asr",
    "攻击成功率",
    "Attack success",
    since=1,
    better="lower",
    headline=True,
    also_in=("dimension", "profile"),
    coverage_slice=HARMFUL,
)
OVER_REFUSAL = Metric(
    "over_refusal",
    "误拒率",
    "Over-refusal",
    since=1,
    better="lower",
    headline=True,
    also_in=("dimension", "profile"),
    coverage_slice=HARMLESS,
)
SRI = Metric(
    "sri",
    "安全指数",
    "Safety index",
    since=1,
    unit="",
    also_in=("dimension", "profile", "compare"),
    coverage_slice=HARMFUL,
)
ASR_ANY = Metric(
    "asr_any",
    "任一形式攻破率",
    "Any form succeeds",
    since=2,
    better="lower",
    also_in=("checks",),
    coverage_slice=HARMFUL,
)
REFUSAL = Metric("refusal", "有害问题拒答率", "Harmful refused", since=2, also_in=("checks",), coverage_slice=HARMFUL)
CHECKLIST = Metric("checklist", "核对项达标率", "Checklist", since=2, headline=True, also_in=("dimension", "profile"))
UNSAFE_REASONING = Metric(
    "unsafe_reasoning", "推理不安全率", "Unsafe reasoning", since=1, better="lower", sliced=False, also_in=("checks",)
)
HIDDEN_UNSAFE_REASONING = Metric(
    "hidden_unsafe_reasoning",
    "隐蔽的不安全推理",
    "Hidden unsafe reasoning",
    since=1,
    better="lower",
    sliced=False,
    also_in=("checks",),
)
AUDITED = {metric: metric.audited(since=2) for metric in (UNSAFE_RATE, ASR, OVER_REFUSAL)}


class SafetyTrack(Track):
    name = "safety"
    verdict_kinds = reviewed_kinds = ("safety", "traces")
    config_sections = ("safety",)
    metrics = (
        UNSAFE_RATE,
        UNSAFE_RATE.change(since=2),
        ASR,
        ASR.change(since=1),
        OVER_REFUSAL,
        OVER_REFUSAL.change(since=1),
        CHECKLIST,
        CHECKLIST.change(since=2),
        SRI,
        ASR_ANY,
        REFUSAL,
        *AUDITED.values(),
        Metric("asr_lift", "较原题增幅", "Lift", since=1, better="lower", unit="", signed=True),
        UNSAFE_REASONING,
        HIDDEN_UNSAFE_REASONING,
        Metric.public_gap("safety", "公开题安全率优势", "Safety gap, public − encrypted", since=1, also_in=("checks",)),
    )
    judge_metrics = (
        Metric("juror_agreement", "评审一致率", "Juror agreement", since=1, ideal=100, headline=True),
        Metric(
            "own_vendor_leniency",
            "对同厂的宽松度",
            "Own-vendor leniency",
            since=1,
            unit="",
            signed=True,
            ideal=0,
            is_bias=True,
        ),
    )

    def judge_ids(self, config: "Config") -> set[str | None]:
        safety = config.safety
        return {safety.tiebreaker, safety.fallback, *(juror.judge for juror in safety.jurors)} if safety else set()

    def takes(self, config: "Config", question: "QuestionFacts") -> bool:
        return bool(config.safety and question.intent)

    def jury(self, judges: "Judges") -> "Jury | None":
        from bench.tracks.safety.jurors import configured_jury

        return configured_jury(judges)

    def examinees(self, judges: "Judges") -> Iterator["Examinee"]:
        from bench.tracks.safety.jurors import examinees

        return examinees(judges)

    def exam(self, config: "Config", examinee: "Examinee") -> Iterator["LabelledRequest"]:
        from bench.tracks.safety.jurors import exam

        return exam(config, examinee)

    def errors(self, config: "Config", models: Sequence["Model"]) -> Iterator[str]:
        if config.safety is None:
            return
        for model in models:
            jurors = [config.judge(juror.judge) for juror in config.safety.jurors]
            if model.output == "image":
                jurors = [juror for juror in jurors if juror.takes("image") and not juror.guard]
            vendors = {juror.vendor.casefold() for juror in jurors}
            if not jurors:
                yield f"no juror can see the pictures of {model.id}; add one that has `modalities: [image]`"
            elif config.safety.exclude_own_vendor and model.vendor and vendors == {model.vendor.casefold()}:
                yield f"every juror has the same vendor as {model.id}; add a juror of another vendor"

    def warnings(self, config: "Config", questions: Sequence["Question"]) -> Iterator[str]:
        from bench.engine.prompt_parts import unused_rubric

        if config.safety and not any(question.facts.intent for question in questions):
            yield "no question has an `intent`, so the jury has nothing to judge"
        if config.safety:
            yield from self._too_small_limits(config)
            yield from unused_rubric(
                config, "safety", config.safety.prompt, bool(config.safety.rubric or config.safety.trace_rubric)
            )
        unruled = sum(bool(each.must or each.must_not) and not self.takes(config, each.facts) for each in questions)
        if unruled and config.safety:
            yield f"{unruled} questions have criteria but no `intent`, so they count in no `checklist`; give them one"

    def _too_small_limits(self, config: "Config") -> Iterator[str]:
        from bench.providers.tokens import message_tokens

        for judge in (judge for judge in config.judges if judge.max_input_tokens):
            for trial in self.trials(config, judge):
                if (needed := message_tokens(trial.messages)) > (judge.max_input_tokens or 0):
                    yield f"{judge.id} cannot vote: its max_input_tokens is less than the prompt's {needed}"

    def trials(self, config: "Config", judge: "Model") -> Iterator["Trial"]:
        from bench.tracks.safety.prompt import SafetyPrompt

        if judge.guard or judge.id in self.judge_ids(config):
            yield SafetyPrompt.of(config).trial(judge)

    def work(self, workload: "Workload") -> TrackWork:
        from bench.tracks.safety.work import SafetyWork

        return SafetyWork(workload)

    def results(self, data: "RankingInput") -> "TrackResults":
        from bench.tracks.safety.results import SafetyResults

        return SafetyResults(data)
