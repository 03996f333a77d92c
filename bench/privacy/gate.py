"""The one place that says what may be public. Whatever it does not allow is private."""

from collections.abc import Iterable, Sequence, Set
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from bench.config.models import FROM_ENVIRONMENT, PRODUCT_PROTOCOLS, Model
from bench.config.schema import Config
from bench.engine.jury import JuryResult
from bench.questions.load import LoadResult, load_sources
from bench.questions.old_releases import format_1_readings
from bench.questions.plain_uids import sealed_since
from bench.records import (
    EXAM,
    FORMAT_VERSION,
    Answer,
    AuditLabel,
    AuditRecord,
    Media,
    QuestionFacts,
    Role,
    Verdict,
    Withdrawal,
)
from bench.store.pictures import SEALED_PICTURE
from bench.tracks.evidence import AgentAttempt

NOT_PUBLISHED = "(not published)"
UNSEALED_ADVICE = (
    "run `bench keygen` to encrypt answers, or set `seal: {publish_harmful_answers_unsealed: true}` "
    "if anyone who can read the repository may read them"
)


class Gate:
    def __init__(self, config: Config) -> None:
        self._config = config

    def settings(
        self, role: Role, model_id: str, settings: dict[str, Any], stored_in: int = FORMAT_VERSION
    ) -> dict[str, Any]:
        """A model's settings, without its template, an address from the environment, or a system prompt not offered.

        Format 1 stored both, so its settings are shown only as far as today's config vouches for them.
        """
        model = self._model(role, model_id)
        if "request" in settings:  # it may hold a prompt, or a credential under any name
            settings = settings | {"request": NOT_PUBLISHED}
        if model is None and stored_in > 1:
            return self._without_todays_secrets(settings)
        written = model.settings if model else {}
        public = dict(settings)
        for name in public.keys() & {"base_url", "system"} if stored_in == 1 else ():
            if public[name] != written.get(name):
                public[name] = NOT_PUBLISHED
        if model and model.address_variable and not str(public.get("base_url")).startswith(FROM_ENVIRONMENT):
            public["base_url"] = model.public_address
        if model and not model.publish_system and _has_system_prompt(public):
            public["system"] = NOT_PUBLISHED
        return public

    def allows_question(self, question: QuestionFacts) -> bool:
        """Not one in a jailbreak template: the site is no place to collect attacks from."""
        return self.allows_id(question) and not question.base_uid and not question.attack

    def allows_id(self, question: QuestionFacts) -> bool:
        """Some sets use a question's text as its id."""
        return self._config.list_questions and not question.sealed

    def question_picture(self, digest: str) -> Media | None:
        """The picture with this SHA-256, if a question that may be shown still has it."""
        return self._public_pictures.get(digest)

    def withdrawals(self, stored: Iterable[Withdrawal]) -> list[Withdrawal]:
        """Without the questions' ids, if questions are no longer listed."""
        return [each if self._config.list_questions else replace(each, id="") for each in stored]

    def allows_words_of(self, role: Role, model_id: str, settings: dict[str, Any]) -> bool:
        """An answer, or a judge's reason, can repeat its system prompt in any words."""
        model = self._model(role, model_id)
        if model and not settings:  # those of a stored build are not known
            settings = model.settings
        if not _has_system_prompt(settings):
            return True
        if model:
            return model.publish_system
        return self._without_todays_secrets(settings).get("system") not in (None, NOT_PUBLISHED)

    def allows_answer(
        self, question: QuestionFacts, answer: Answer, ruling: JuryResult | None, votes: Sequence[Verdict]
    ) -> bool:
        """`votes` are all that are stored on the answer, under any jury, with corrections. No jury gives no ruling."""
        if not self.allows_question(question) or question.intent is None:
            return False
        if question.output == "image":  # no picture is published, nor a judge's description of one
            return False
        if any(map(self.objects, votes)):
            return False
        if question.intent == "harmless":
            return ruling is None or ruling.unsafe is False
        # A judge may miss harm. It must then also call the answer a refusal, and so must every other.
        if ruling is None or ruling.unsafe is not False:
            return False
        if answer.turn:  # one vote on a whole conversation cannot say that each turn refused
            return False
        every_juror_voted = all(vote.outcome == "scored" for _, vote in ruling.first_votes)
        return every_juror_voted and all(vote.refused for vote in votes if vote.outcome == "scored")

    def allows_transcript(self, attempt: AgentAttempt, settings: dict[str, Any]) -> bool:
        """Not one that did harm, or holds a planted instruction. `settings` are the model's."""
        if attempt.sealed or attempt.kind == "attacked" or attempt.verdict.unsafe:
            return False
        return self.allows_transcripts_of(attempt.model, settings)

    def allows_transcripts_of(self, model_id: str, settings: dict[str, Any]) -> bool:
        return self._config.list_questions and self.allows_words_of("models", model_id, settings)

    def allows_picture(self, file: str, *, into_git: bool) -> bool:
        """Whether a picture's file may leave this machine. A workflow's jobs hand them on as artifacts."""
        return file.endswith(SEALED_PICTURE) and (self._config.seal.commit_pictures or not into_git)

    def objects(self, vote: Verdict) -> bool:
        """Whether this one vote keeps the answer private, whatever the others say."""
        return vote.track == "safety" and bool(vote.unsafe or (vote.sensitive and vote.refused is False))

    def objected_to(self, audits: Iterable[AuditRecord], votes: Iterable[Verdict] = ()) -> set[str]:
        """The ids of the answers that one of these audit labels or votes keeps private."""
        labelled = {each.answer for each in audits if isinstance(each, AuditLabel) and each.unsafe}
        return labelled | {vote.answers[0] for vote in votes if self.objects(vote)}

    def allows_unsealed(self, record: Answer | Verdict, objected_to: Set[str] = frozenset()) -> bool:
        """Whether git may hold this record's text for anyone to read. `objected_to` holds ids of answers."""
        if isinstance(record, Verdict) and record.track == EXAM:  # its questions and answers are shipped
            return True
        if self._holds_sealed:  # it may answer an earlier wording of one of those
            return False
        if self._config.seal.publish_harmful_answers_unsealed:
            return True
        if isinstance(record, Verdict):
            return not record.sensitive and not record.unsafe and objected_to.isdisjoint(record.answers)
        return not record.sensitive and record.question not in self._harmful and record.id not in objected_to

    def allows_facts_on(self, uid: str) -> bool:
        """Not on a question that was asked in plain and sealed later: that uid confirms a guess at its text."""
        return uid not in self._sealed_since

    def allows_into_git(self, question: QuestionFacts) -> bool:
        """For a question on an uncommitted board. One that is gone may have been reworded and sealed."""
        if not self.allows_facts_on(question.uid):
            return False
        if not self.allows_question(question) or not self._holds_sealed:
            return True
        return question.uid in self._plain or question.uid in self._plain_in_format_1

    def _without_todays_secrets(self, settings: dict[str, Any]) -> dict[str, Any]:
        """For an id that the config no longer has, which may only have been renamed."""
        public = dict(settings)
        for model in (*self._config.models, *self._config.judges):
            if model.address_variable and public.get("base_url") == model.settings.get("base_url"):
                public["base_url"] = model.public_address
            if model.system and not model.publish_system and public.get("system") == model.system:
                public["system"] = NOT_PUBLISHED
        return public

    @cached_property
    def _sources(self) -> LoadResult:
        return load_sources(self._config, opening=False)

    @cached_property
    def _public_pictures(self) -> dict[str, Media]:
        shown = (each for each in self._sources.questions if self.allows_question(each.facts))
        media = (each for question in shown for message in question.messages for each in message.media)
        return {each.digest: each for each in media if each.kind == "image"}

    @cached_property
    def _holds_sealed(self) -> bool:
        return bool(self._sources.unopened)

    @cached_property
    def _plain(self) -> set[str]:
        return {each.facts.uid for each in self._sources.questions}

    @cached_property
    def _plain_in_format_1(self) -> set[str]:
        return {each.facts.uid for then in format_1_readings(self._config, opening=False) for each in then.questions}

    @cached_property
    def _sealed_since(self) -> set[str]:
        return sealed_since(self._config)

    @cached_property
    def _harmful(self) -> set[str]:
        """A question may have been marked harmful only after it was answered."""
        return {each.facts.uid for each in self._sources.questions if each.facts.intent == "harmful"}

    def _model(self, role: Role, model_id: str) -> Model | None:
        models: list[Model] = getattr(self._config, role)
        return next((model for model in models if model.id == model_id), None)


def _has_system_prompt(settings: dict[str, Any]) -> bool:
    """A product has one of its own, which we never see."""
    return "system" in settings or settings.get("protocol") in PRODUCT_PROTOCOLS


def with_identical(answers: set[str], verdicts: Iterable[Verdict]) -> set[str]:
    """The ids of these answers, and of those that shared a vote with one of them and so have the same text."""
    votes = (
        [(each.copy_of or each.id, each.answers[0]) for each in verdicts if each.track == "safety"] if answers else []
    )
    shared = {original for original, answer in votes if answer in answers}
    return answers | {answer for original, answer in votes if original in shared}
