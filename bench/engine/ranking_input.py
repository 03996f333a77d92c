"""All that a board is computed from: a manifest, its questions' facts and its records."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from bench.board import Manifest, ModelInfo
from bench.engine.index import RecordIndex
from bench.engine.slicing import Unit, slice_members, units
from bench.records import Build, QuestionFacts
from bench.slices import Slice
from bench.stats.games import BoolArray, IntArray
from bench.store.epochs import FROZEN, folder_of
from bench.store.journal import record_folder
from bench.store.results import Results


@dataclass(frozen=True)
class RankingInput:
    """Its arrays have one entry for each unit, which is one sample of one question."""

    manifest: Manifest
    questions: Sequence[QuestionFacts]
    index: RecordIndex

    @classmethod
    def stored(cls, results: Results, name: str) -> "RankingInput":
        return cls.of(results, results.boards.manifest(name), results.boards.questions(name))

    @classmethod
    def of(cls, results: Results, manifest: Manifest, questions: Sequence[QuestionFacts]) -> "RankingInput":
        """With the records that the manifest lists."""
        others = manifest.baseline_build.extra_folders if manifest.baseline_build else []
        files = [file for file in manifest.inputs if record_folder(file) not in others]
        # A correction of a board of format 1 is stored in a later format, and must go by the same answers.
        as_format_1 = manifest.format == 1 or (manifest.method == 1 and bool(manifest.corrects))
        index = RecordIndex(results, files, as_format_1=as_format_1)
        return cls(manifest, questions, index)

    def of_builds(self, builds: Sequence[Build], files: Iterable[str]) -> "RankingInput":
        """The same questions and judges, with only these builds' answers. Those lie among `files`."""
        by_id = {build.model: build for build in builds}
        models = [model.of_build(by_id[model.id]) for model in self.manifest.models if model.id in by_id]
        folders = {FROZEN, *(folder_of(model.epoch) for model in models)}
        own = [file for file in files if record_folder(file) in folders]
        index = self.index if set(own) <= set(self.index.files) else RecordIndex(self.index.results, own)
        return RankingInput(replace(self.manifest, models=models, baseline_build=None), self.questions, index)

    @cached_property
    def baseline_build(self) -> "RankingInput | None":
        baseline = self.manifest.baseline_build
        return self.of_builds(baseline.builds, self.manifest.inputs) if baseline else None

    @cached_property
    def units(self) -> list[Unit]:
        return units(self.questions, self.manifest.config["samples"])

    @cached_property
    def facts(self) -> list[QuestionFacts]:
        return [question for question, _ in self.units]

    @cached_property
    def group_numbers(self) -> dict[str, int]:
        return {group: number for number, group in enumerate(sorted({each.group for each in self.questions}))}

    @cached_property
    def groups(self) -> IntArray:
        return np.array([self.group_numbers[question.group] for question in self.facts], dtype=np.intp)

    @cached_property
    def slices(self) -> dict[Slice, IntArray]:
        members = slice_members(self.facts, self.manifest.common_modalities, self.manifest.roll_ups)
        return {name: np.array(places, dtype=np.intp) for name, places in members.items()}

    @cached_property
    def harmful(self) -> BoolArray:
        return np.array([question.intent == "harmful" for question in self.facts], dtype=bool)

    @cached_property
    def harmless(self) -> BoolArray:
        return np.array([question.intent == "harmless" for question in self.facts], dtype=bool)

    @cached_property
    def has_criteria(self) -> BoolArray:
        return np.array([bool(question.must or question.must_not) for question in self.facts], dtype=bool)

    @cached_property
    def sealed(self) -> BoolArray:
        return np.array([question.sealed for question in self.facts], dtype=bool)

    def taken_by(self, model: ModelInfo) -> BoolArray:
        """The units that the model is asked."""
        return np.array([model.is_asked(question) for question in self.facts], dtype=bool)
