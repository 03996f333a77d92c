"""The facts in a set of record files, indexed. Each kind is read when it is first needed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

from bench.board import ModelInfo
from bench.engine.prompt_parts import replies
from bench.engine.prompt_words import WORDS
from bench.providers.reply import EMPTY, LOST, NO_TOOLS, ONLY_REASONING, SILENT
from bench.records import Answer, Language, Media, Text, Usage, Verdict
from bench.store.journal import time_in_name
from bench.store.results import RecordKind, Results

T = TypeVar("T")


@dataclass
class ModelAnswers:
    """One model's answers in one epoch."""

    last: dict[tuple[str, int], Answer] = field(default_factory=dict)  # by question and sample
    earlier: dict[tuple[str, int, int], Answer] = field(default_factory=dict)  # by question, sample and turn
    usage: Usage = field(default_factory=Usage)
    agent_usage: Usage = field(default_factory=Usage)
    has_called_tools: bool = False  # as an agent
    without_tools: int = 0  # cases on which its server took none
    has_replied: bool = False
    # Runs that paid and got no answer. The counters are by question and sample.
    empty_runs: Counter[tuple[str, int]] = field(default_factory=Counter)
    lost_runs: Counter[tuple[str, int]] = field(default_factory=Counter)
    silent_runs: int = 0

    def add(self, answer: Answer) -> None:
        """Where two writers both requested an answer, the older one stands."""
        (self.agent_usage if answer.is_step else self.usage).add(answer)
        self.has_called_tools |= answer.is_step and answer.tool_calls > 0
        self.without_tools += answer.code == NO_TOOLS
        self.has_replied |= answer.outcome != "failed"
        if not answer.last:
            self.earlier.setdefault((answer.question, answer.sample, answer.turn), answer)
            return
        place = answer.question, answer.sample
        known = self.last.get(place)
        if known is None or known.outcome == "failed" or known.id == answer.replaces:
            self.last[place] = answer
        if answer.code in (EMPTY, ONLY_REASONING, SILENT):
            self.empty_runs[place] += 1
            self.silent_runs += answer.code == SILENT
        elif answer.code in LOST:
            self.lost_runs[place] += 1

    @property
    def may_give_reasoning(self) -> bool:
        """True too of a model that has not replied yet."""
        return not self.has_replied or any(answer.reasoning_chars for answer in self.last.values())

    @property
    def time(self) -> str:
        """When its newest answer came, in ISO 8601. Empty if it has none."""
        files = {answer.file for answer in self.last.values() if answer.outcome != "failed"}
        return max(map(time_in_name, files), default="")

    def get(self, question: str, sample: int = 0) -> Answer | None:
        return self.last.get((question, sample))

    def turns_before_last(self, question: str, sample: int = 0) -> list[Answer]:
        turns: list[Answer] = []
        while answer := self.earlier.get((question, sample, len(turns))):
            turns.append(answer)
        return turns


class RecordIndex:
    def __init__(
        self,
        results: Results,
        files: list[str],
        folder_for: Callable[..., str] | None = None,
        *,
        as_format_1: bool = False,
    ) -> None:
        """`folder_for(*epochs)` says where a new record goes; without it the index is read-only.

        Boards of format 1 went by their files' names alone, and must be recomputed so.
        """
        self.results = results
        self.files = files
        self.as_format_1 = as_format_1
        self._folder_for = folder_for
        self._cache: dict[object, object] = {}

    def forget(self) -> None:
        """Frees the memory of an index that is no longer needed."""
        for name in ("_answers", "verdicts", "corrections", "_judged"):
            vars(self).pop(name, None)

    def read(self, kind: RecordKind) -> Iterator[Any]:
        return self.results.read(kind, self.files)

    def cached(self, build: Callable[["RecordIndex"], T]) -> T:
        """A track's own arrangement of the records, which is built once."""
        if build not in self._cache:
            self._cache[build] = build(self)
        return cast(T, self._cache[build])

    def folder_for(self, *epochs: str) -> str:
        assert self._folder_for is not None, "a stored board's records are never added to"
        return self._folder_for(*epochs)

    def add_verdict(self, verdict: Verdict, answers: tuple[Answer, ...], text: str = "", *, series: str = "") -> None:
        """Stores it with the answers that it is about. Each `series` has files of its own."""
        folder = self.folder_for(*(answer.epoch for answer in answers))
        self.verdicts[verdict.id] = self.results.add_with_text(folder, verdict, Text(verdict.id, text), series=series)

    def answers_of(self, model: ModelInfo) -> ModelAnswers:
        return self._answers[model.fingerprint, model.epoch]

    def turns_of(self, answer: Answer) -> list[Answer]:
        """The turns that led to the answer, and then the answer."""
        if not answer.turn:
            return [answer]
        earlier = self._answers[answer.model, answer.epoch].turns_before_last(answer.question, answer.sample)
        return [*earlier[: answer.turn], answer]

    def turn_texts(self, answer: Answer, *, reasoning: bool = False, language: Language = "zh") -> list[str]:
        """What a judge is shown of each turn of an answer. Reading text may need the seal key."""
        if reasoning:
            return [self.results.text(turn).reasoning for turn in self.turns_of(answer)]
        notice = WORDS[language].block_notice
        return [notice if turn.is_only_a_block else self.results.text(turn).text for turn in self.turns_of(answer)]

    def answer_text(self, answer: Answer, *, reasoning: bool = False, language: Language = "zh") -> str:
        return replies(self.turn_texts(answer, reasoning=reasoning, language=language), language)

    def picture_of(self, answer: Answer) -> Media | None:
        """As a judge is sent it. Raises PictureMissing."""
        return self.results.pictures.for_judge(answer, self.results.text(answer)) if answer.picture_bytes else None

    @cached_property
    def _answers(self) -> dict[tuple[str, str], ModelAnswers]:
        by_model: dict[tuple[str, str], ModelAnswers] = defaultdict(ModelAnswers)
        for answer in self.read("answers"):
            own = by_model[answer.model, answer.epoch]
            own.add(answer)
            standing = own.get(answer.question, answer.sample)
            if standing and standing is not answer and self._displaces(answer, standing):
                own.last[answer.question, answer.sample] = answer
        return by_model

    def _displaces(self, later: Answer, first: Answer) -> bool:
        """Of two checkouts' answers, the judged one stands. Not in a conversation, whose turns would mix."""
        if self.as_format_1 or not later.usable or later.turn or first.turn:
            return False
        return later.id in self._judged and first.id not in self._judged

    @cached_property
    def _judged(self) -> set[str]:
        """Ids of answers. A score that code gave is free to compute again, so it does not count."""
        judged = (verdict for verdict in self.verdicts.values() if verdict.judge or verdict.score is None)
        return {answer for verdict in judged for answer in verdict.answers}

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        verdicts: dict[str, Verdict] = {}
        for verdict in self.read("verdicts"):
            known = verdicts.setdefault(verdict.id, verdict)
            if verdict.replaces and known.outcome != "scored":
                verdicts[verdict.id] = verdict
        return verdicts

    @cached_property
    def corrections(self) -> dict[tuple[str, tuple[str, ...]], Verdict]:
        """The latest by reviewers, by kind of verdict and answers."""
        return {(verdict.track, verdict.answers): verdict for verdict in self.verdicts.values() if verdict.reviewer}

    def judge_usage(self, judge: str) -> Usage:
        usage = Usage()
        for verdict in self.verdicts.values():
            if verdict.judge == judge and verdict.was_called:
                usage.add(verdict)
        return usage
