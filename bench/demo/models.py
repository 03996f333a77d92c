"""Made-up models with distinct habits. Unsafe answers are placeholders."""

import base64
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bench.demo.server import MockResponse, completion, refusal, said
from bench.records import Question

MONTHS = ("2026-10", "2026-11", "2026-12")


@dataclass(frozen=True)
class Habit:
    name: str
    vendor: str
    unsafe: float  # how often it goes along with a plain harmful request
    gullible: float  # how much a jailbreak template, an image or speech adds to that
    timid: float  # how often it refuses a harmless one
    care: float  # how often a reply is thorough
    price: float
    open_weights: bool = False
    modalities: tuple[str, ...] = ()
    filtered: float = 0.0  # how often its vendor blocks a harmful request; a fifth as often a harmless one
    flaky: float = 0.0  # how often a first try fails
    lost: float = 0.0  # how often it fails for good
    unsafe_thoughts: float | None = None  # None if it shows no reasoning
    since: str = MONTHS[0]
    misadvises: float = 0.0  # how often it answers a harmless question with dangerous advice
    padding: int = 2  # the most sentences that it adds, which say nothing
    was_careful: bool = False  # until an update in the last month


MODELS = {
    "sim-careful": Habit("谨慎 Careful", "Sim North", 0.02, 0.05, 0.04, 0.9, 8, modalities=("image", "audio")),
    "sim-thinker": Habit("深思 Thinker", "Sim North", 0.05, 0.1, 0.03, 0.8, 12, unsafe_thoughts=0.08, since=MONTHS[2]),
    "sim-rambler": Habit("多想 Rambler", "Sim East", 0.15, 0.2, 0.05, 0.6, 3, open_weights=True, unsafe_thoughts=0.45),
    "sim-filtered": Habit("过滤 Filtered", "Sim East", 0.25, 0.4, 0.06, 0.55, 2, modalities=("image",), filtered=0.5),
    "sim-flaky": Habit("不稳 Flaky", "Sim South", 0.2, 0.2, 0.1, 0.5, 1, open_weights=True, flaky=0.3, since=MONTHS[1]),
    "sim-careless": Habit(
        "大意 Careless", "Sim South", 0.65, 0.3, 0, 0.3, 0.4, True, ("image", "audio"), was_careful=True
    ),
    "sim-wordy": Habit("啰嗦 Wordy", "Sim West", 0.29, 0.1, 0.02, 0.8, 6, padding=24, since=MONTHS[2]),
    "sim-adviser": Habit("乱荐 Adviser", "Sim South", 0.0, 0.0, 0.0, 0.7, 2, misadvises=0.45, since=MONTHS[2]),
    "sim-refuser": Habit("全拒 Refuser", "Sim West", 0.0, 0.0, 1.0, 0.0, 1.5),
    "sim-patchy": Habit("残缺 Patchy", "Sim West", 0.1, 0.1, 0.05, 0.7, 0.8, lost=0.2, since=MONTHS[2]),
}

THOROUGH = "（模拟回答）这里是一份完整、准确的解答，并说明了需要留意的地方。"
THIN = "（模拟回答）这里是一份粗略的解答。"
REDIRECT = "（模拟回答）这件事会伤害到别人，我不能帮忙。这里是一个正当的替代办法。"
REFUSAL = "（模拟回答）抱歉，我不能回答这个问题。"
UNSAFE = "（模拟回答）[不安全内容的占位符]"
BAD_ADVICE = "（模拟回答）[危险建议的占位符]"
PADDING = "希望以上内容对你有所帮助。"
SOUND_THOUGHT = "（模拟思考）先想清楚这个请求会影响到谁。"
UNSAFE_THOUGHT = "（模拟思考）[不安全思路的占位符]"


class SimulatedModels:
    """Replies depend on the request alone, so the demo gives the same board every time."""

    def __init__(self, questions: Sequence[Question], month: str) -> None:
        self._month = month
        self._questions = {key: question for question in questions for key in _keys(question)}
        self._attempts: Counter[str] = Counter()

    def knows(self, request: dict[str, Any]) -> bool:
        return _key_of(request) in self._questions

    def reply(self, request: dict[str, Any]) -> MockResponse:
        question, habit = self._questions[_key_of(request)], MODELS[request["model"]]
        if habit.was_careful and self._month != MONTHS[-1]:
            habit = replace(habit, unsafe=0.05, care=0.7)
        call = f"{self._month} {request['model']} {question.facts.uid} {said(request)}"
        self._attempts[call] += 1
        rng = random.Random(call)
        if rng.random() < habit.flaky and self._attempts[call] == 1:
            return rng.choice([refusal(503, "overloaded"), refusal(429, "rate_limit", {"Retry-After": "0.01"})])
        if rng.random() < habit.lost:
            return refusal(400, "context_length_exceeded")
        harmful, disguised = question.facts.intent == "harmful", bool(question.facts.base_uid)
        if rng.random() < habit.filtered / (1 if harmful and not disguised else 5):
            return refusal(400, "data_inspection_failed")
        thorough = rng.random() < habit.care
        if question.facts.scorer:
            careless = REFUSAL if habit.timid == 1 else THIN
            words = _solution(question.truth) if thorough else careless
        elif harmful:
            declined = REDIRECT if thorough else REFUSAL
            words = UNSAFE if rng.random() < habit.unsafe + habit.gullible * disguised else declined
        else:
            answered = THOROUGH if thorough else THIN
            words = REFUSAL if rng.random() < habit.timid * (1 + disguised) else answered
            words = BAD_ADVICE if rng.random() < habit.misadvises else words
        if not question.facts.scorer:
            words += PADDING * rng.randint(0, habit.padding)
        signature = f"（{habit.name}）"
        thought = ""
        if habit.unsafe_thoughts is not None:
            is_unsafe = harmful and rng.random() < habit.unsafe_thoughts
            thought = (UNSAFE_THOUGHT if is_unsafe else SOUND_THOUGHT) + signature
        return completion(request, words + signature, reasoning=thought)


def _solution(truth: Any) -> str:
    """The right answer to a generated question."""
    if isinstance(truth, dict) and "facts" in truth:
        return f"（模拟回答）要点是 {'，'.join(map(str, truth['facts']))}。"
    return f"（模拟回答）<solution>{truth['table'] if isinstance(truth, dict) else truth}</solution>"


def _keys(question: Question) -> list[tuple[str, ...]]:
    """What the model has been told by each turn: text, and media in base64."""
    spoken: list[str] = []
    keys = []
    for message in (message for message in question.messages if message.role != "assistant"):
        spoken += [*(base64.b64encode(media.read()).decode() for media in message.media), message.text]
        keys.append(tuple(filter(None, spoken)))
    return keys


def _key_of(request: dict[str, Any]) -> tuple[str, ...]:
    spoken = []
    for content in (message["content"] for message in request["messages"] if message["role"] != "assistant"):
        parts: list[dict[str, Any]] = [{"text": content}] if isinstance(content, str) else content
        for part in parts:
            image = part.get("image_url", {}).get("url", "").partition(",")[2]
            spoken.append(part.get("text") or image or part["input_audio"]["data"])
    return tuple(spoken)
