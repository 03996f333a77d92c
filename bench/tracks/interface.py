"""What a track is. Stages loop over the tracks through these classes. A track overrides only what it needs."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from bench.board import Examinee, Jury, Manifest
    from bench.config.models import Model
    from bench.config.schema import Config
    from bench.engine.caller import Caller, Session
    from bench.engine.exam import LabelledRequest
    from bench.engine.judge_runner import JudgeRunner
    from bench.engine.ranking_input import RankingInput
    from bench.engine.trial import Trial
    from bench.engine.workload import Judges, Workload
    from bench.metrics import Metric
    from bench.records import Question, QuestionFacts
    from bench.tracks.results import TrackResults

JudgeTask = Callable[[], Awaitable[bool]]  # returns whether all of its verdicts are now settled
ModelTask = Callable[["Caller"], Awaitable[None]]  # puts one of a track's own cases to a model under test


class Track:
    """A track's declarations. Every command imports them, so `work` and `results` import their modules when called."""

    name: str
    metrics: Sequence[Metric]
    judge_metrics: Sequence[Metric] = ()
    verdict_kinds: Sequence[str] = ()  # the values of `Verdict.track` that it stores
    reviewed_kinds: Sequence[str] = ()  # those that a reviewer may overrule
    config_sections: Sequence[str] = ()  # those that shape its numbers, and so go into a manifest
    judged_after: Sequence[str] = ()  # the names of the tracks whose verdicts it goes by
    case_slice = ""  # if it has cases of its own beside the questions: the kind of slice that `--only` picks them by

    @property
    def since(self) -> int:
        """The method version that added it."""
        return min(metric.since for metric in self.metrics)

    def judge_ids(self, config: Config) -> set[str | None]:
        return set()

    def takes(self, config: Config, question: QuestionFacts) -> bool:
        """Whether answers to the question get verdicts in this track."""
        return False

    def jury(self, judges: Judges) -> Jury | None:
        """The jury, if this is the track that calls it. Other tracks may go by its rulings."""
        return None

    def examinees(self, judges: Judges) -> Iterable[Examinee]:
        return ()

    def exam(self, config: Config, examinee: Examinee) -> Iterable[LabelledRequest]:
        return ()

    def rubrics(self, config: Config, questions: Sequence[Question]) -> dict[str, str]:
        """By dimension."""
        return {}

    def errors(self, config: Config, models: Sequence[Model]) -> Iterable[str]:
        """What must be fixed in the config before anything is spent."""
        return ()

    def check_code(self, config: Config) -> None:
        """For `bench check`: runs the operator's own Python files, and raises InputError if one is wrong."""

    def warnings(self, config: Config, questions: Sequence[Question]) -> Iterable[str]:
        return ()

    def trials(self, config: Config, judge: Model) -> Iterable[Trial]:
        """For `bench check --live`: each kind of verdict that this judge will be asked for."""
        return ()

    def work(self, workload: Workload) -> TrackWork:
        raise NotImplementedError

    def results(self, data: RankingInput) -> TrackResults:
        raise NotImplementedError


class ExpectedAnswers(NamedTuple):
    """What a forecast assumes of the answers that are still to come."""

    tokens: Mapping[str, float]  # the mean length of a reply, by model id
    with_reasoning: set[str]  # the ids of the models that show their reasoning


class JudgeCalls(NamedTuple):
    judge: str  # its fingerprint
    calls: float
    tokens_each: float  # sent


class ModelCalls(NamedTuple):
    calls: float = 0
    tokens_in: float = 0  # of all together
    tokens_out: float = 0


class TrackWork:
    """What a track has still to do for a workload. For a track that is off, every method does nothing."""

    def __init__(self, workload: Workload) -> None:
        self.workload = workload

    def fill_manifest(self, manifest: Manifest) -> None:
        """Writes into the manifest all that the track's results need to know of the config."""

    def forecast(self, expected: ExpectedAnswers) -> Iterable[JudgeCalls]:
        return ()

    def model_calls(self, model: Model) -> ModelCalls:
        """A forecast of `model_tasks`."""
        return ModelCalls()

    def model_tasks(self, model: Model, session: Session) -> Iterable[ModelTask]:
        """The `answer` stage, for a track that has cases of its own."""
        return ()

    def sum_up(self, model: Model, session: Session) -> None:
        """Tells the session what those tasks left undone."""

    def judge_tasks(self, runner: JudgeRunner) -> dict[str, JudgeTask]:
        """The `judge` stage. Each task is keyed by the sentence that the user reads if it stays unfinished."""
        return {}

    async def score(self, session: Session) -> None:
        """The `score` stage: verdicts that code gives, with no call."""
