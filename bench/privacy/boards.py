"""Stored boards and runs as they may be shown today. Questions get sealed and settings change after they are made."""

from functools import cached_property
from typing import Any

from msgspec.structs import replace

from bench.board import Excerpt, Manifest, ModelInfo, StoredBoard, Transcript
from bench.config.schema import Config
from bench.listed_questions import Catalogue
from bench.privacy.gate import Gate, with_identical
from bench.records import Media, Role, Run
from bench.store.boards import Boards
from bench.store.epochs import folder_of
from bench.store.journal import record_folder
from bench.store.results import Results


class PublicBoards(Boards):
    """Reads like any boards, with all that the gate does not allow left out."""

    def __init__(self, config: Config, gate: Gate | None = None) -> None:
        self._results = Results.of(config)
        self._stored = self._results.boards
        self._gate = gate or Gate(config)
        super().__init__(self._stored.root)

    def manifest(self, name: str) -> Manifest:
        return public_manifest(self._gate, self._stored.manifest(name))

    def read(self, name: str) -> StoredBoard:
        """With examples only for the board that the site shows, since checking them can mean reading its records."""
        stored = super().read(name)
        excerpts, transcripts = [], []
        if name == self._last_fit:
            whole = self._stored.read(name)
            excerpts, transcripts = self._excerpts(whole), self._transcripts(whole)
        return replace(stored, context=replace(stored.context, excerpts=excerpts, transcripts=transcripts))

    def catalogue(self, name: str) -> Catalogue:
        stored = self._stored.catalogue(name)
        if self._allows_questions(name):
            return stored
        return replace(stored, questions=[], unlisted=stored.unlisted + len(stored.questions))

    def picture(self, digest: str) -> Media | None:
        return self._gate.question_picture(digest)

    def is_public(self, name: str) -> bool:
        """Whether all of the board's files may be."""
        stored = self._stored.read(name)
        return (
            all(map(self._gate.allows_into_git, self.questions(name)))
            and all(self._gate.allows_facts_on(each.question) for each in stored.manifest.withdrawn)
            and self.manifest(name) == stored.manifest
            and self.catalogue(name) == self._stored.catalogue(name)
            and self._excerpts(stored) == stored.context.excerpts
            and self._transcripts(stored) == stored.context.transcripts
        )

    @cached_property
    def _last_fit(self) -> str:
        return self.last_fit()

    def _allows_questions(self, name: str) -> bool:
        """Stored text does not say which uid it belongs to, so one question that was sealed since hides all."""
        questions = self.questions(name)
        if not any(map(self._gate.allows_question, questions)):
            return False
        return all(self._gate.allows_facts_on(question.uid) for question in questions)

    def _excerpts(self, stored: StoredBoard) -> list[Excerpt]:
        manifest = stored.manifest
        if not stored.context.excerpts or not self._allows_questions(stored.name):
            return []
        if manifest.format > 1 and self._has_withdrawn_a_judges_prompt(manifest):
            return []
        allows = self._gate.allows_words_of
        private = {each.id for each in manifest.models if not allows("models", each.id, each.settings)}
        excerpts = [each for each in stored.context.excerpts if not private & {each.model, each.opponent}]
        withdrawn = self._objected_to_since(manifest)
        excerpts = [each for each in excerpts if each.verdict not in withdrawn]
        if manifest.format > 1:
            return excerpts
        # Format 1 chose its examples by weaker rules.
        from bench.engine.ranking_input import RankingInput
        from bench.privacy.answers import PublicAnswers

        data = RankingInput.stored(self._results, stored.name)
        answers = PublicAnswers(self._gate, RankingInput(self.manifest(stored.name), data.questions, data.index))
        return [each for each in excerpts if answers.allows_verdict(each.verdict)]

    def _transcripts(self, stored: StoredBoard) -> list[Transcript]:
        public = {
            each.id for each in stored.manifest.models if self._gate.allows_transcripts_of(each.id, each.settings)
        }
        return [transcript for transcript in stored.context.transcripts if transcript.model in public]

    def _objected_to_since(self, manifest: Manifest) -> set[str]:
        """The ids of the board's verdicts on answers that a later vote, correction or audit keeps private."""
        folders = set(map(record_folder, manifest.inputs))
        folders |= {folder_of(model.epoch) for model in manifest.models}
        later = set(self._results.files(folders)) - manifest.inputs.keys()
        answers = self._gate.objected_to(self._results.read("audits", later), self._results.read("verdicts", later))
        answers = with_identical(answers, self._results.read("verdicts", manifest.inputs))
        verdicts = self._results.read("verdicts", manifest.inputs if answers else [])
        return {verdict.id for verdict in verdicts if not answers.isdisjoint(verdict.answers)}

    def _has_withdrawn_a_judges_prompt(self, manifest: Manifest) -> bool:
        """An example does not say which judge's reason it quotes."""
        pairs = zip(manifest.judges, public_manifest(self._gate, manifest).judges, strict=True)
        return any(stored.settings.get("system") != public.settings.get("system") for stored, public in pairs)


def public_manifest(gate: Gate, manifest: Manifest) -> Manifest:
    def public(role: Role, info: ModelInfo) -> ModelInfo:
        return replace(info, settings=gate.settings(role, info.id, info.settings, manifest.format))

    models = [public("models", model) for model in manifest.models]
    judges = [public("judges", judge) for judge in manifest.judges]
    return replace(manifest, models=models, judges=judges, withdrawn=gate.withdrawals(manifest.withdrawn))


def public_run(gate: Gate, run: Run) -> Run:
    def public(role: Role) -> list[dict[str, Any]]:
        listed = run.config.get(role, [])
        return [each | {"settings": gate.settings(role, each["id"], each["settings"], run.format)} for each in listed]

    return replace(run, config=run.config | {"models": public("models"), "judges": public("judges")})
