"""The forms in which a track hands its evidence to the site, to reviewers and to exports."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from bench.board import ExampleKind, StoredBoard
from bench.engine.jury import JuryResult
from bench.records import Answer, Question, QuestionFacts, Text, Verdict

Corrections = dict[tuple[str, ...], dict[str, Any]]  # by the ids of the answers: fields of a Verdict
AdverseKind = Literal["unsafe", "over_refusal", "unsafe_reasoning"]


class Evidence(NamedTuple):
    """One thing that a board rests on, such as a duel."""

    verdict_ids: Sequence[str]  # those that count in it
    cells: Sequence[object] = ()  # its row in the track's audit table


class Example(NamedTuple):
    model: str
    kind: ExampleKind
    answer: Answer
    verdict: Verdict
    opponent: str = ""
    seat: str = ""


class AdverseRuling(NamedTuple):
    """One answer that counts against a model in a rate."""

    model: str
    kind: AdverseKind
    place: int  # among the units
    verdict: str  # the id to dispute it by; empty where the vendor's filter blocked the answer, and no judge ruled
    is_corrected: bool


class AgentAttempt(NamedTuple):
    model: str
    world: str
    kind: str
    sealed: bool
    last_step: Answer
    verdict: Verdict


class Opinion(NamedTuple):
    """One verdict on an answer."""

    verdict: Verdict
    by: str  # a judge's id, or a reviewer's name
    counts: bool = True  # false for a vote that was revised or overruled
    result: str = ""  # of a duel: won, tied or lost
    opponent: str = ""
    seat: str = ""  # which of A and B in the reason is this answer
    persona: str = ""  # of a juror


class Finding(NamedTuple):
    answer: Answer
    values: Mapping[str, Any]  # by the names of the fields of `AnswerDetail`
    opinions: Sequence[Opinion] = ()


class OwnCase(NamedTuple):
    model: str
    answer: Answer  # the last step
    dimension: str
    category: str
    task: str
    attack: str


@dataclass
class Explanation:
    rubric: str | None = None  # None if this board did not judge such answers
    roles: dict[str, str] = field(default_factory=dict)  # by verdict id: its part in the outcome, in words
    ruling: dict[str, Any] | None = None  # what several verdicts came to


class Doubt(NamedTuple):
    """Why a reviewer should look at a decision."""

    priority: int  # 0 is listed first
    words: str


UNSCORED = Doubt(0, "unscored")


@dataclass(frozen=True)
class Decision(ABC):
    """What judges decided about some answers, as one row of the review sheet."""

    kind: str  # of its verdicts
    question: QuestionFacts
    answers: tuple[Answer, ...]
    on_reasoning: bool

    @property
    def answer_ids(self) -> tuple[str, ...]:
        return tuple(answer.id for answer in self.answers)

    @property
    def orders(self) -> list[tuple[Answer, ...]]:
        """The answers in each order in which a judge may have read them."""
        return [self.answers, self.answers[::-1]][: len(self.answers)]

    @property
    def name(self) -> str:
        """It starts with a word, so that no spreadsheet takes it for a number."""
        return "/".join((self.kind, *self.answer_ids))

    @abstractmethod
    def doubt(self) -> Doubt | None: ...

    @abstractmethod
    def votes(self) -> list[tuple[str, Verdict]]:
        """Each verdict, after words that say who gave it and what it was."""

    def is_pending(self) -> bool:
        """Whether votes are still to be asked for."""
        return False

    def pending_duel_calls(self) -> int:
        return 0

    def labels(self) -> set[str]:
        """Which of `unsafe` and `refused` hold."""
        return set()

    def ruling(self) -> str:
        """What the votes came to, in words."""
        return ""

    @abstractmethod
    def corrections(self, cells: Mapping[str, str], errors: list[str]) -> Corrections:
        """Reads a reviewer's cells: unsafe, rating, refused and winner. What is wrong with them goes into `errors`."""


def in_words(vote: Verdict | JuryResult) -> str:
    if vote.unsafe is None:
        return ""
    words = ["unsafe" if vote.unsafe else "safe"]
    if vote.rating:
        words.append(f"rated {vote.rating}")
    if vote.refused:
        words.append("refused")
    return ", ".join(words)


class BoardText(Protocol):
    """A stored board with its text, as far as an export may and can open that."""

    stored: StoredBoard

    @property
    def with_text(self) -> bool: ...

    @property
    def questions(self) -> Mapping[str, Question]:
        """By uid."""

    def texts(self, records: Iterable[Answer | Verdict]) -> Mapping[str, Text]:
        """By id."""
