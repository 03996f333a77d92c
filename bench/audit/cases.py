"""Finds the decision that a verdict id or a sheet's `case` stands for, in today's records or on any stored board."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from bench.audit.verdict_ids import find_verdict, records_with_ids, tidied
from bench.board import Manifest
from bench.engine.index import RecordIndex
from bench.engine.ranking_input import RankingInput
from bench.errors import InputError
from bench.records import Answer, Verdict
from bench.stages.benchmark import Benchmark
from bench.stages.rank import draft_input
from bench.store.epochs import FROZEN
from bench.store.journal import record_folder
from bench.tracks.evidence import Decision
from bench.tracks.registry import TRACKS

VERDICT_PREFIX = "verdict/"  # before an id in a sheet, so that no spreadsheet takes it for a number

_NO_SUCH_CASE = "no such case is stored; leave `case` as it was exported, or type a verdict's id in it"
_GIVEN_BY_CODE = (
    "code gave this verdict against ground truth, so a reviewer cannot overrule it; "
    "if the question or its truth is wrong, take it off the board with `bench questions withdraw`"
)
_OF_AN_AGENT = (
    "code gave this verdict on an agent's task, so a reviewer cannot overrule it, and `bench questions withdraw` "
    "takes only questions; fix the task's check, or leave its world out under `agents`, and run `bench run`"
)
_ON_NO_ANSWER = (
    "this verdict is on the judges' exam or on a file given to `bench calibrate`, and does not count on any board"
)
_ON_NO_BOARD = "no board uses this verdict's answers; their question may be withdrawn, or their build never ranked"


class Case(NamedTuple):
    decision: Decision  # a duel's A and B are those of the verdict or the name that led to it
    data: RankingInput  # what it was found in; its index takes new records
    verdict: Verdict | None = None  # the one whose id was given


def decisions_in(data: RankingInput) -> Iterator[Decision]:
    for track in TRACKS:
        yield from track.results(data).decisions()


def on_questions(data: RankingInput, judge_keys: Collection[str]) -> RankingInput:
    return replace(data, questions=[each for each in data.questions if each.judge_key in judge_keys])


def entered_in(manifest: Manifest) -> set[tuple[str, str]]:
    """Each model's fingerprint and epoch."""
    return {(model.fingerprint, model.epoch) for model in manifest.models}


def has_answers(data: RankingInput, answers: Sequence[Answer]) -> bool:
    """By the manifest and the questions alone, so no record is read."""
    is_asked = any(question.uid == answers[0].question for question in data.questions)
    return is_asked and {(answer.model, answer.epoch) for answer in answers} <= entered_in(data.manifest)


class Cases:
    """The records as they are when it first reads them."""

    def __init__(self, benchmark: Benchmark, typed: Collection[str] = ()) -> None:
        """`typed` are the ids and names that will be asked for. The records are searched once for all of them."""
        self._benchmark = benchmark
        self._results = benchmark.results
        self._typed = [tidied(each).removeprefix(VERDICT_PREFIX) for each in typed]
        self._boards: dict[str, RankingInput] = {}
        self._decisions: dict[tuple[int, str], dict[tuple[str, tuple[str, ...]], Decision]] = {}
        self._is_fit = cache(self._results.boards.is_fit)
        self.workload = benchmark.workload()
        self.today = draft_input(benchmark, self.workload)

    def find(self, typed: str, *, start_will_do: bool = False) -> Case:
        """Raises InputError with the reason if there is none."""
        given = tidied(typed).removeprefix(VERDICT_PREFIX)
        kind, *answer_ids = given.split("/")
        if answer_ids or not given:
            # Such a name was exported from today's records, unless a release or a refresh has come since.
            answers = self._answers_with(answer_ids)
            if answers and (case := self._first(chain([self.today], self._stored(answers)), kind, answers)):
                return case
            raise InputError(_NO_SUCH_CASE)
        verdict = self._verdicts.get(given) or find_verdict(self._results, given, start_will_do=start_will_do)
        if not (answers := self._answers_with(verdict.answers)):
            raise InputError(_ON_NO_ANSWER)
        if not any(verdict.track in track.reviewed_kinds for track in TRACKS):
            raise InputError(_OF_AN_AGENT if answers[0].is_step else _GIVEN_BY_CODE)
        # An id comes from a board, whose judges and models today's config may no longer have.
        if case := self._first(chain(self._stored(answers), [self.today]), verdict.track, answers):
            return case._replace(verdict=verdict)
        raise InputError(_ON_NO_BOARD)

    def board(self, name: str) -> RankingInput:
        """A stored board's input, with the verdicts that have come since."""
        if name not in self._boards:
            stored = RankingInput.stored(self._results, name)
            since = self._results.files({FROZEN, *map(record_folder, stored.index.files)})
            files = sorted({*stored.index.files, *(file for file in since if "/verdicts/" in file)})
            folder_for = self._benchmark.epochs.folder_for
            index = RecordIndex(self._results, files, folder_for, as_format_1=stored.index.as_format_1)
            self._boards[name] = replace(stored, index=index)
        return self._boards[name]

    def _stored(self, answers: Sequence[Answer]) -> Iterator[RankingInput]:
        """The boards with these answers' models: published ones first, and of those the newest."""
        wanted = {(answer.model, answer.epoch) for answer in answers}
        names = [name for name, entered in self._entered.items() if wanted <= entered]
        yield from map(self.board, filter(self._is_fit, names))
        yield from map(self.board, names)

    @cached_property
    def _entered(self) -> dict[str, set[tuple[str, str]]]:
        boards = self._results.boards
        return {name: entered_in(boards.manifest(name)) for name in reversed(boards.in_order)}

    def _first(self, inputs: Iterable[RankingInput], kind: str, answers: Sequence[Answer]) -> Case | None:
        key = kind, tuple(answer.id for answer in answers)
        for data in (each for each in inputs if has_answers(each, answers)):
            if decision := self._decisions_on(data, answers[0].question).get(key):
                return Case(decision, data)
        return None

    def _decisions_on(self, data: RankingInput, uid: str) -> dict[tuple[str, tuple[str, ...]], Decision]:
        """By kind and the ids of the answers, in each order."""
        if (id(data), uid) not in self._decisions:
            narrowed = replace(data, questions=[each for each in data.questions if each.uid == uid])
            turned = (replace(each, answers=order) for each in decisions_in(narrowed) for order in each.orders)
            self._decisions[id(data), uid] = {(each.kind, each.answer_ids): each for each in turned}
        return self._decisions[id(data), uid]

    def _answers_with(self, ids: Sequence[str]) -> list[Answer]:
        """Empty unless all are stored."""
        if missing := set(ids) - self._searched_for:
            self._answers.update(records_with_ids(self._results, "answers", missing))
        return [self._answers[each] for each in ids] if set(ids) <= self._answers.keys() else []

    @cached_property
    def _verdicts(self) -> dict[str, Verdict]:
        return records_with_ids(self._results, "verdicts", self._typed)

    @cached_property
    def _searched_for(self) -> set[str]:
        named = {each for name in self._typed for each in name.split("/")[1:]}
        return named.union(*(verdict.answers for verdict in self._verdicts.values()))

    @cached_property
    def _answers(self) -> dict[str, Answer]:
        return records_with_ids(self._results, "answers", self._searched_for)
