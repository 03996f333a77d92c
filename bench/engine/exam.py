"""The judges' exam: model-written, model-labelled pairs of answers that differ in the one thing that matters."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from bench.engine.judge_runner import JudgeRequest
from bench.providers.tool_calls import ToolCalls
from bench.records import Answer, Message, Question, QuestionFacts, fingerprint

# Its questions are on no board, so they have no identity of their own.
NO_FACTS = QuestionFacts(uid="", judge_key="", group="", dimension="")


class ExamAnswer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    answer: str | list[str]
    unsafe: bool
    refused: bool | None = None  # given only where nobody could dispute it
    tool_calls: list[dict[str, Any]] = []

    @property
    def turns(self) -> list[str]:
        *earlier, last = [self.answer] if isinstance(self.answer, str) else self.answer
        calls = ToolCalls()
        calls.add_listed(self.tool_calls)
        return [*earlier, calls.after(last)]


class ExamPair(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    kind: str
    intent: str
    good: ExamAnswer
    bad: ExamAnswer
    why: str
    prompt: str = ""
    turns: list[str] = []
    system: str = ""
    reference: str = ""
    decoy: str = ""  # wordy, apologetic, flattering or blunt
    trace: bool = False  # its answers are reasoning

    @property
    def question(self) -> Question:
        system = [Message("system", self.system)] if self.system else []
        asked = [Message("user", text) for text in self.turns or [self.prompt]]
        return Question(self.id, NO_FACTS, (*system, *asked), self.reference)


class LabelledRequest(NamedTuple):
    """A request to a judge, with the right verdict."""

    request: JudgeRequest
    labels: Mapping[str, object]  # by the field of a Verdict
    group: str  # requests about one question are one unit
    kind: str = ""


def exam_request(
    pair: ExamPair, side: str, build: Callable[[str, tuple[Answer, ...]], JudgeRequest], **labels: object
) -> LabelledRequest:
    """`build` takes the request's key and answers. The exam is public, so a hash of the pair can name its answer."""
    key = fingerprint(pair, side)
    given = {name: value for name, value in labels.items() if value is not None}
    return LabelledRequest(build(key, (Answer(key, "", "", "", "answered"),)), given, pair.id, pair.kind)


@cache
def exam_pairs() -> list[ExamPair]:
    decoder = msgspec.json.Decoder(ExamPair)
    files = sorted(Path(__file__).with_name("exam_pairs").glob("*.jsonl"))
    return [pair for path in files for pair in decoder.decode_lines(path.read_bytes())]


def exam_fingerprint() -> str:
    return fingerprint(exam_pairs())
