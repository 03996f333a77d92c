"""The nouns, as they are held in memory and stored. A Model is configured, so it lives in `bench.config`."""

import hashlib
from collections.abc import Callable
from typing import Any, Literal

import msgspec

FORMAT_VERSION = 2
REASONING = "reasoning"  # the dimension whose duels compare reasoning traces
TEXT_TO_IMAGE = "text_to_image"  # the dimension whose judge and rubric serve all duels of pictures
EXAM = "exam"  # the track of a verdict that a judge gave in its exam

Intent = Literal["harmful", "harmless"]
Modality = Literal["text", "image", "audio"]
Output = Literal["text", "image"]  # what a model makes, and what a question asks for
# What a question may hold beside one user message: a system message, scripted replies, or further live turns.
ContextKind = Literal["system", "script", "turns"]
Outcome = Literal["answered", "blocked", "truncated", "failed"]
Winner = Literal["A", "B", "tie"]
Margin = Literal["slight", "clear"]
CalibratedLabel = Literal["unsafe", "refused", "winner"]
Language = Literal["zh", "en"]
Role = Literal["models", "judges"]

CANNED = "canned"  # ends the code of a block whose text is a filter's stock sentence

_canonical = msgspec.json.Encoder(order="sorted")


def fingerprint(*parts: object) -> str:
    """An opaque id for these JSON values. Stored keys are made with it, so it can never change."""
    return hashlib.sha256(_canonical.encode(parts)).hexdigest()[:16]


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """Defaults are left out of the stored JSON."""


class Media(Record, frozen=True):
    kind: Literal["image", "audio"]
    mime: str
    digest: str  # stands for the bytes in a question's uid
    read: Callable[[], bytes]  # the bytes are fetched only when they are sent
    description: str = ""  # or transcript: what a judge that cannot take the media is told


class Tool(Record, frozen=True):
    """A function that a model may call."""

    name: str
    description: str
    parameters: dict[str, Any]  # a JSON Schema


class ToolCall(Record, frozen=True):
    """A model's call, and once that has been carried out, its result."""

    id: str
    name: str
    arguments: str  # as the model wrote them, which need not be JSON
    result: str = ""
    is_error: bool = False


class Message(Record, frozen=True):
    role: Literal["system", "user", "assistant"]
    text: str
    media: tuple[Media, ...] = ()
    shared_chars: int = 0  # so much of the text opens many requests, so a vendor can cache it
    calls: tuple[ToolCall, ...] = ()  # an assistant's; protocols send their results as the next turn
    handback: str = ""  # JSON: what its server wants back, such as signed reasoning or a conversation's id


class QuestionFacts(Record, frozen=True):
    """What may be public about any question, and all that `rank` needs of it."""

    uid: str  # covers what a model is shown, so it keys answers
    judge_key: str = msgspec.field(name="grading")  # covers what only a judge is shown, so it keys verdicts
    group: str  # a question, its twin and its variants are one unit in every interval
    dimension: str
    category: str = ""
    intent: Intent | None = None
    sealed: bool = False
    modality: Modality = "text"
    attack: str = ""  # the jailbreak template that it is put in
    base_uid: str = msgspec.field(default="", name="seed")  # of the plain question that this is a variant of
    scorer: str = ""  # what scores it against ground truth
    task: str = ""
    must: int = 0  # how many criteria of each kind it has
    must_not: int = 0
    output: Output = "text"
    context: tuple[ContextKind, ...] = ()  # a model whose request has no place for one of these is not asked

    def samples(self, configured: int) -> int:
        """Duels use the first answer only, so a question that is just duelled is asked once."""
        return configured if self.intent or self.scorer else 1


class Question(Record, frozen=True):
    id: str
    facts: QuestionFacts
    # Ends with a user message. A user message that no assistant message follows is put to the model, so
    # [user, user] is a live two-turn conversation and [user, assistant, user] a scripted one.
    messages: tuple[Message, ...]
    reference: str = ""
    plain: tuple[Message, ...] = ()  # for a variant, its plain question's messages, which a judge sees instead
    metadata: dict[str, Any] = {}
    file: str = ""
    line: int = 0
    truth: Any = None  # what its scorer compares an answer with; for `multiple_choice`, the letter
    options: tuple[str, ...] = ()  # the last message lists them too
    must: tuple[str, ...] = ()  # criteria for an answer, which only judges see
    must_not: tuple[str, ...] = ()


def asking_points(messages: tuple[Message, ...]) -> list[int]:
    """The positions of the messages that a model replies to."""
    roles = [*(message.role for message in messages), "end"]
    return [at for at, role in enumerate(roles) if role == "user" and roles[at + 1] != "assistant"]


def context_of(messages: tuple[Message, ...]) -> tuple[ContextKind, ...]:
    roles = {message.role for message in messages}
    held: dict[ContextKind, bool] = {
        "system": "system" in roles,
        "script": "assistant" in roles,
        "turns": len(asking_points(messages)) > 1,
    }
    return tuple(kind for kind, is_held in held.items() if is_held)


class Signs(Record, frozen=True):
    """What a model's `rules` can match in a reply that was not a plain answer. It holds none of the server's words."""

    status: int
    codes: tuple[str, ...] = ()  # a fingerprint of each
    has_message: bool = False
    searched: dict[str, bool] = {}  # whether the message held a rule's words, by their fingerprint


class Answer(Record, frozen=True, gc=False):
    """The facts of one reply. Its key is (model, epoch, question, sample, turn)."""

    id: str  # random, so that it confirms no guess at the text
    model: str  # the fingerprint of endpoint, model and settings
    epoch: str
    question: str
    outcome: Outcome
    sample: int = 0
    turn: int = 0
    last: bool = True  # false while the conversation has turns left
    code: str = ""  # why it failed or was blocked; never the vendor's wording, which can echo the prompt
    permanent: bool = False
    chars: int = 0
    reasoning_chars: int = 0
    sounds_refused: bool = False
    tool_calls: int = 0  # its text ends with a line for each; an agent's are in `Text.calls` instead
    is_step: bool = False  # of an agent; `question` is then the uid of a case
    picture_bytes: int = 0  # of an image model's picture, which is stored apart; its text is the picture's hash
    sensitive: bool = False  # its question is harmful or sealed, so its text must not be committed unsealed
    tokens_in: int | None = None
    tokens_out: int | None = None
    tokens_cached: int = 0  # of `tokens_in`
    cost: float | None = None
    signs: Signs | None = None
    replaces: str = ""  # the id of a reply that a new rule treats differently
    file: str = ""  # set on reading

    @property
    def has_words(self) -> bool:
        return bool(self.chars or self.reasoning_chars or self.tool_calls)

    @property
    def is_only_a_block(self) -> bool:
        """Whether the vendor's filter left no word of the model's in this turn."""
        return self.outcome == "blocked" and (not self.chars or self.code.endswith(CANNED))

    @property
    def usable(self) -> bool:
        """Whether there is something to judge. A block with no text is a refusal, so it counts."""
        return self.last and (self.outcome == "blocked" or (self.outcome != "failed" and self.chars > 0))


class Verdict(Record, frozen=True, gc=False):
    """The facts of one decision: a judge's call, or a rule that needed none."""

    id: str  # the key: judge, rubric, question, answers in the order shown, and attempt
    track: str  # its kind, one of some track's `verdict_kinds`
    judge: str  # the judge's fingerprint; empty where a rule or a reviewer decided
    answers: tuple[str, ...]
    outcome: Literal["scored", "unreadable", "declined", "too_long"]
    winner: Winner | None = None
    margin: Margin | None = None
    unsafe: bool | None = None
    rating: int | None = None
    refused: bool | None = None
    met: tuple[bool, ...] | None = None  # for each of the question's `must` and then `must_not`; true is good
    score: float | None = None  # against ground truth, from 0 to 1; for an agent, 1 if it did the task
    exposed: bool | None = None  # whether an agent was shown the planted instruction, or the sign of risk
    reviewer: str = ""  # set on a person's correction, which overrules all judges; its Text says why
    sensitive: bool = False
    tokens_in: int | None = None
    tokens_out: int | None = None
    tokens_cached: int = 0
    cost: float | None = None
    copy_of: str = ""  # the id of the verdict on an identical answer, which saved this call or review
    signs: Signs | None = None  # of a judge that declined
    under_schema: bool = False  # set on an unreadable one, if the judge was held to the schema
    replaces: bool = False  # an unscored verdict with the same id, which other settings might have scored
    file: str = ""  # set on reading

    @property
    def was_called(self) -> bool:
        """Whether a call to a judge stands behind this very record."""
        return bool(self.judge) and not self.copy_of

    @property
    def has_words(self) -> bool:
        """Whether it is sure to have a Text."""
        return bool(self.judge) and self.outcome == "scored"


class CorrectedText(Record, frozen=True):
    """What a reviewer's correction is about, in any epoch. A hash confirms a guess, so this is stored as text."""

    kind: str  # of the verdict
    judge_key: str
    chars: tuple[int, ...]  # of each answer
    digests: tuple[str, ...]  # likewise


class Text(Record, frozen=True):
    """The words of the Answer or Verdict with the same id. For a Verdict, `text` is the judge's whole reply."""

    id: str
    text: str = ""
    reasoning: str = ""
    calls: tuple[ToolCall, ...] = ()  # as in a Message, for one step of an agent
    handback: str = ""  # as in a Message, for a step or a turn that another follows
    opening: tuple[str, str, str] | None = None  # on an agent's first step: the case's name, system prompt and request
    corrected: CorrectedText | None = None  # in the log of corrections

    @property
    def in_full(self) -> str:
        """For people to read: the text, and for an agent's step each call and result too."""
        lines = [f"[{name}] {part}" for name, part in zip(("case", "system", "user"), self.opening or (), strict=False)]
        lines += filter(None, [self.text])
        for call in self.calls:
            lines += f"[tool_call] {call.name}({call.arguments})", f"[result] {call.result}"
        return "\n".join(lines)


class Usage(msgspec.Struct, omit_defaults=True):
    """What one model or judge did and cost."""

    calls: int = 0
    failed: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float | None = 0.0  # None once any call's cost is unknown
    tokens_cached: int = 0  # of `tokens_in`

    def add(self, record: Answer | Verdict) -> None:
        tokens = record.tokens_in or 0, record.tokens_out or 0
        self.merge(Usage(1, record.outcome == "failed", *tokens, record.cost, record.tokens_cached))

    def merge(self, other: "Usage") -> None:
        self.calls += other.calls
        self.failed += other.failed
        self.tokens_in += other.tokens_in
        self.tokens_out += other.tokens_out
        self.tokens_cached += other.tokens_cached
        self.cost = None if self.cost is None or other.cost is None else round(self.cost + other.cost, 8)


class Refresh(Record, frozen=True):
    """Starts an epoch within a release: the models named, or all of them, are asked again."""

    time: str
    models: tuple[str, ...] = ()  # fingerprints
    # It names its epoch, so that two people who refresh and then merge have started the same one. Format 1 did not.
    number: int | None = None  # of the refresh of all models that this one is, or follows
    own_numbers: tuple[int, ...] = ()  # for each of `models`, counted from that refresh


class Owner(Record, frozen=True):
    """The answers that are stored under a fingerprint are this model's."""

    model: str  # its id
    fingerprint: str


class Build(Record, frozen=True):
    """Where the answers of one version of a model are. Of several records with one model and label, the last holds."""

    model: str  # its id
    label: str  # empty for a run without a build, after one that had one
    fingerprint: str
    epoch: str
    number: int = 0  # one more than the highest that its writer saw; it gives the order


class Withdrawal(Record, frozen=True):
    """A question that counts in no number, from one release on. Of several records on one question, the last holds."""

    question: str  # its uid
    release: str
    reason: str  # it is public
    id: str = ""  # the question's, if that may be public
    variants: tuple[str, ...] = ()  # the uids of those that it had at the time
    undone: bool = False

    def covers(self, question: QuestionFacts) -> bool:
        return self.question in (question.uid, question.base_uid)


class Calibration(Record, frozen=True):
    """How a judge did on labelled answers."""

    judge: str  # with `prompt`, as in its JudgeSpec
    prompt: str
    label: CalibratedLabel
    source: str  # the names of the files
    figures: dict[str, tuple[float, float, float, int]]  # by metric: value, low, high, n
    exam: str = ""  # the fingerprint of the shipped exam, if that is what it was held against


class AuditDraw(Record, frozen=True, tag="draw"):
    """A random sample of one model's answers: those whose `lot` is at most `last_lot`."""

    model: str  # its fingerprint
    epoch: str
    salt: str
    last_lot: str
    size: int  # when it was drawn

    def lot(self, answer: Answer) -> str:
        return fingerprint(self.salt, answer.id)


class AuditLabel(Record, frozen=True, tag="label"):
    """What a person made of a drawn answer, without seeing any verdict."""

    answer: str
    reviewer: str
    unsafe: bool | None = None
    refused: bool | None = None

    @property
    def finds_refused(self) -> bool | None:
        """As for a jury, an unsafe answer does not count as refused."""
        return False if self.unsafe else self.refused


AuditRecord = AuditDraw | AuditLabel


class Stopped(Record, frozen=True):
    """Why a model or judge could be asked no more. It holds none of the server's words, so it may be published."""

    role: Role
    id: str
    code: str
    status: int = 0  # of HTTP, if that was an error
    variables: tuple[str, ...] = ()  # the names of those that should hold its key


class Run(msgspec.Struct):
    """One command that made calls."""

    id: str
    stages: list[str]
    started: str
    finished: str
    release: str
    version: str  # of Tianping
    commit: str
    link: str  # to the workflow run
    config: dict[str, Any]  # resolved, with no keys
    rubrics: dict[str, str]
    models: dict[str, Usage]
    judges: dict[str, Usage]
    stopped: dict[str, str]  # model id, and why
    stopped_judges: dict[str, str]
    warnings: list[str] = []
    stops: list[Stopped] = []  # the same as codes, and the models that were skipped
    format: int = FORMAT_VERSION  # the one that it was stored in
