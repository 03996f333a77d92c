"""A config opened with its questions and its results folder. Commands start from it, and hand stages a Workload."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property

from bench.board import Examinee, Jury, ModelInfo
from bench.config.builds import with_build
from bench.config.load import needs_address
from bench.config.models import Model
from bench.config.schema import Config, Selection
from bench.engine.index import RecordIndex
from bench.engine.owners import Owners
from bench.engine.shards import Shard
from bench.engine.workload import Judges, Workload
from bench.errors import InputError, Problem
from bench.privacy.gate import Gate
from bench.questions.release_files import release_names
from bench.questions.releases import load_release
from bench.questions.select import select, split_kinds
from bench.records import Build, Question, Role, Withdrawal
from bench.store.builds import Builds
from bench.store.epochs import FROZEN, Epochs, folder_of
from bench.store.results import CALIBRATION, MODELS, Results
from bench.store.withdrawals import is_withdrawn, withdrawals
from bench.tracks.registry import TRACKS


def now() -> str:
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"


@dataclass(frozen=True)
class Benchmark:
    """`models` and `questions` are those that this command works on; `all_questions` is the configured selection."""

    config: Config
    results: Results
    release: str
    all_questions: list[Question]
    questions: list[Question]
    models: list[Model]  # sorted by id, so that the order of the config changes nothing
    shard: Shard | None = None
    is_past: bool = False  # another release than the current one was asked for, so its board must not replace that
    selection: Selection = field(default_factory=Selection)
    stored_builds: Sequence[Build] = ()  # these answers stand in for those of their models' present settings
    withdrawn: Sequence[Withdrawal] = ()  # these are not among the questions

    @classmethod
    def open(
        cls,
        config: Config,
        models: Sequence[str] = (),
        selection: Selection | None = None,
        release: str = "",
        shard: Shard | None = None,
    ) -> "Benchmark":
        known = sorted(model.id for model in config.models)
        if unknown := [model_id for model_id in models if model_id not in known]:
            raise InputError(f"--model: no model has the id {', '.join(unknown)}; the config has {', '.join(known)}")
        if unset := [model for model in (*config.models, *config.judges) if model.lacks_address]:
            # The address is part of the key under which answers and verdicts are stored.
            raise InputError(*(Problem(f"{m.id} {needs_address(m.address_variable)}", config.path) for m in unset))
        name, released = load_release(config, release or None)
        results, selection = Results.of(config), selection or Selection()
        asked = for_models_of(config, released)
        withdrawn = withdrawals(results, name, (question.facts for question in asked))
        all_questions = [question for question in asked if not is_withdrawn(question.facts, withdrawn)]
        questions = _chosen_questions(config, all_questions, selection)
        chosen = sorted((each for each in config.models if not models or each.id in models), key=lambda each: each.id)
        later = release_names(config)[-1:] if release and not config.release else []
        is_past = later not in ([], [name])
        return cls(config, results, name, all_questions, questions, chosen, shard, is_past, selection, (), withdrawn)

    @classmethod
    def open_stored(
        cls,
        config: Config,
        models: Sequence[str] = (),
        selection: Selection | None = None,
        release: str = "",
        build: str = "",
    ) -> "Benchmark":
        """For commands that ask no model. Without a label, it has the build that ran last, if that was one."""
        benchmark = cls.open(config, models, selection, release)
        builds = Builds(benchmark.results)
        if label := build.strip():
            ids = (model.id for model in benchmark.models)
            return replace(benchmark, stored_builds=builds.labelled(label, ids, "--build"))
        return replace(benchmark, stored_builds=builds.last(benchmark.release if release else ""))

    def baseline(self, label: str) -> "Benchmark":
        """The same questions and jury, with the answers of an earlier build. It plays no duels."""
        builds = Builds(self.results).labelled(label, (model.id for model in self.models), "--baseline")
        ids = {build.model for build in builds}
        if all(model.build == label for model in self.models if model.id in ids):
            raise InputError(f"--baseline: {label} is the build that is being tested; name an earlier one")
        # Jurors must not take today's system prompt for the one that those answers were given under.
        changed = ids - {build.model for build in builds if self._has_todays_settings(build)}
        models = [each.model_copy(update={"system": ""}) if each.id in changed else each for each in self.config.models]
        config = self.config.model_copy(update={"duels": None, "models": models})
        chosen = sorted((model for model in models if model.id in ids), key=lambda model: model.id)
        return replace(self, config=config, models=chosen, stored_builds=builds)

    def _has_todays_settings(self, build: Build) -> bool:
        relabelled = Owners(with_build(self.config, build.label), self.results)
        return relabelled.fingerprints[build.model] == build.fingerprint

    def record_builds(self, index: RecordIndex) -> None:
        """The caller holds the results folder. A label stands for nothing until there is an answer."""
        infos = (self.infos[model.id] for model in self.models)
        answered = (info for info in infos if index.answers_of(info).has_replied)
        Builds(self.results).record(Build(info.id, info.build, info.fingerprint, info.epoch) for info in answered)

    def workload(self, baseline: "Benchmark | None" = None) -> Workload:
        """With the records that are stored at this moment."""
        earlier = filter(self._has_todays_settings, baseline.stored_builds if baseline else ())
        index = RecordIndex(self.results, self.record_files(), self.epochs.folder_for)
        is_part = len(self.models) < len(self.config.models) or len(self.questions) < len(self.all_questions)
        is_part |= self.config.agents is not None and self.selection != Selection()
        return Workload(
            self.config,
            self.models,
            self.questions,
            self.all_questions,
            self.infos,
            self.judges,
            self.jury,
            index,
            narrowed=is_part or self.is_past,
            shard=self.shard,
            release=self.release,
            selection=self.selection,
            earlier_builds=[self.infos[build.model].of_build(build) for build in earlier],
        )

    @cached_property
    def epochs(self) -> Epochs:
        return Epochs(self.results, self.release)

    @cached_property
    def gate(self) -> Gate:
        return Gate(self.config)

    @cached_property
    def owners(self) -> Owners:
        return Owners(self.config, self.results)

    @cached_property
    def judges(self) -> Judges:
        return Judges(self.config, {judge for track in TRACKS for judge in track.judge_ids(self.config)})

    @cached_property
    def jury(self) -> Jury | None:
        return next(filter(None, (track.jury(self.judges) for track in TRACKS)), None)

    @cached_property
    def examinees(self) -> list[Examinee]:
        return [examinee for track in TRACKS for examinee in track.examinees(self.judges)]

    @cached_property
    def unjudged(self) -> list[Question]:
        """The questions whose answers would be paid for and count in no number."""
        return [each for each in self.questions if not any(track.takes(self.config, each.facts) for track in TRACKS)]

    @cached_property
    def infos(self) -> dict[str, ModelInfo]:
        """Every configured model, by id."""
        infos: dict[str, ModelInfo] = {}
        for model in sorted(self.config.models, key=lambda model: model.id):
            key = self.owners.fingerprints[model.id]
            infos[model.id] = self._info("models", model, key, self.epochs.of(key, frozen=model.frozen))
        for build in (build for build in self.stored_builds if build.model in infos):
            infos[build.model] = infos[build.model].of_build(build)
        return infos

    @property
    def judge_infos(self) -> list[ModelInfo]:
        return [self._info("judges", judge, self.judges.fingerprints[judge.id], "") for judge in self.judges.models]

    @property
    def claims(self) -> list[str]:
        """The parts of the work that a shard keeps to itself. A whole run has none, and keeps the folder."""
        keys = [self.infos[model.id].fingerprint for model in self.models]
        return [f"{key}-{self.shard.index}-{self.shard.count}" for key in keys] if self.shard else []

    def record_files(self) -> list[str]:
        calibrations = [file for file in self.results.files([CALIBRATION]) if "/calibrations/" in file]
        folders = {folder_of(self.infos[model.id].epoch) for model in self.models} if self.stored_builds else set()
        return sorted([*self.results.files({*(folders or self.epochs.folders), FROZEN, MODELS}), *calibrations])

    def refresh(self) -> "Benchmark":
        """Starts an epoch for the chosen models."""
        everyone = len(self.models) == len(self.config.models)
        chosen = () if everyone else tuple(self.infos[model.id].fingerprint for model in self.models)
        self.results.add(self.release, "epochs", self.epochs.next(now(), chosen))
        self.results.finish_files()
        return replace(self)  # without the cached epochs

    def _info(self, role: Role, model: Model, key: str, epoch: str) -> ModelInfo:
        return ModelInfo(
            model.id,
            model.name or model.id,
            key,
            epoch,
            model.vendor,
            model.open_weights,
            model.url,
            self.gate.settings(role, model.id, model.settings),
            ("text", *model.media_kinds),
            model.output,
            model.build,
            model.lacks,
        )


def for_models_of(config: Config, questions: list[Question]) -> list[Question]:
    """Questions that ask for a picture are no part of a benchmark without image models, and the other way round."""
    outputs = {model.output for model in config.models}
    kept = [question for question in questions if question.facts.output in outputs]
    if questions and not kept and config.agents is None:
        advice = "a model with `output: image` is asked the questions with `output: image`, and no others"
        raise InputError(Problem(f"no model would be asked any question: {advice}", config.path))
    return kept


def _chosen_questions(config: Config, questions: list[Question], selection: Selection) -> list[Question]:
    """A selection that names only a track's own cases keeps no question."""
    of_cases, rest = split_kinds(selection, [track.case_slice for track in TRACKS if track.case_slice])
    if of_cases.only and config.agents is None:
        raise InputError(f"--only {of_cases.only[0]} needs `agents: {{}}` in the config")
    return [] if of_cases.only and not rest.only else select(questions, rest, config.seed, config.dimension_names)
