"""Stores answers that were made elsewhere, as if the answer stage had requested them. It stores all or nothing."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bench.config.models import Model
from bench.engine.recording import store_reply
from bench.engine.workload import Workload
from bench.errors import InputError, Problem
from bench.files import InputRow
from bench.privacy.text_reader import TextReader
from bench.providers.canned import blocked_if_canned
from bench.providers.reply import Reply
from bench.questions.entry import tidy
from bench.questions.formats.cells import AFTER_CONTEXT
from bench.questions.formats.general import WRITTEN_ID
from bench.questions.load import load_sources
from bench.questions.problems import MAX_ERRORS, in_file_order
from bench.records import CANNED, Answer, Question, Text, asking_points
from bench.stages.answer_files import IMPORTED, ImportedRow, read_answers
from bench.stages.benchmark import Benchmark
from bench.stages.preflight import check_before_spending
from bench.store.seal import KEY_VARIABLE


@dataclass
class Count:
    """Counts of one model's answers."""

    added: int = 0
    failures: int = 0  # added too, but never judged or scored
    known: int = 0
    missing: int = 0  # of the selection, after this import


@dataclass
class Imported:
    counts: dict[str, Count] = field(default_factory=lambda: defaultdict(Count))
    left_out: dict[str, list[InputRow]] = field(default_factory=lambda: defaultdict(list))  # by the reason
    skipped: list[Problem] = field(default_factory=list)
    columns: dict[Path, list[str]] = field(default_factory=dict)  # those read as replies
    unread: list[Problem] = field(default_factory=list)  # what each file holds besides


class _Match(NamedTuple):
    row: InputRow
    model: Model
    question: Question
    replies: list[Reply]
    cost: float | None
    sample: int = 0

    @property
    def failed(self) -> bool:
        return self.replies[-1].outcome == "failed"


def import_answers(benchmark: Benchmark, paths: Sequence[Path], model_id: str = "", column: str = "") -> Imported:
    check_before_spending(benchmark, (), capped=False)
    question_files = {Path(file).resolve() for file in {question.file for question in benchmark.questions}}
    read = read_answers(paths, benchmark.config, question_files, column)
    done, problems = Imported(skipped=read.skipped, columns=read.columns, unread=read.unread), read.problems
    matches = list(_numbered(benchmark, _matched(benchmark, read.rows, model_id, done, problems), problems))
    if not matches and not problems:
        reasons = [
            rows[0].problem(f"nothing to import: every row from here {why}") for why, rows in done.left_out.items()
        ]
        raise InputError(*reasons or [*read.skipped, Problem("there are no answers in these files")])
    with benchmark.results.writing():
        workload = benchmark.workload()
        new = list(_new(workload, matches, done, problems))
        if problems:
            listed = in_file_order(problems)
            rest = f"{len(listed) - MAX_ERRORS:,} more errors are not listed; " if listed[MAX_ERRORS:] else ""
            raise InputError(*listed[:MAX_ERRORS], f"{rest}nothing was imported")
        benchmark.owners.record()
        for match in new:
            _store(workload, match)
            done.counts[match.model.id].added += not match.failed
            done.counts[match.model.id].failures += match.failed
        benchmark.record_builds(workload.index)
    for model in (model for model in benchmark.models if model.id in done.counts):
        answers = workload.answers_of(model)
        done.counts[model.id].missing = sum(
            not ((answer := answers.get(question.facts.uid, sample)) and answer.usable)
            for question in benchmark.questions
            if model.is_asked(question.facts)
            for sample in range(question.facts.samples(benchmark.config.samples))
        )
    return done


class _QuestionFinder:
    """Finds a row's question by its id, or else by its text."""

    def __init__(self, benchmark: Benchmark) -> None:
        questions = benchmark.questions
        self._by_number: dict[str, list[str]] = defaultdict(list)
        if any(WRITTEN_ID in question.metadata for question in questions):
            for question in load_sources(benchmark.config).questions:  # unselected ones too make a number ambiguous
                self._by_number[str(question.metadata.get(WRITTEN_ID, question.id))].append(question.id)
        self._by_id = {name: question for question in questions for name in (question.facts.uid, question.id)}
        self._by_text: dict[str, dict[str, Question]] = defaultdict(dict)
        self._by_request: dict[str, dict[str, Question]] = defaultdict(dict)  # without the context before it
        for question in questions:
            texts = [question.messages[point].text for point in asking_points(question.messages)]
            if question.options:
                texts.append(texts[-1].rpartition(f"\nA. {question.options[0]}")[0])
            for text in texts:
                if AFTER_CONTEXT in text:
                    self._by_request[tidy(text.rpartition(AFTER_CONTEXT)[2])][question.id] = question
                self._by_text[tidy(text)][question.id] = question

    def find(self, imported: ImportedRow) -> Question | None:
        text = tidy(imported.prompt)
        alike = self._by_text.get(text, {}) | self._by_request.get(text, {}) if text else {}
        number = imported.question_id.removesuffix(".0")
        if question := self._by_id.get(imported.question_id) or self._by_id.get(number):
            if imported.prompt and question.id not in alike:
                message = (
                    "the question with this id has a different text; fix the id or the prompt, or remove one column"
                )
                raise InputError(imported.row.problem(message))
            return question
        numbered = self._by_number.get(number, [])
        if imported.prompt:  # the number may only count rows, so the text comes first
            alike = {name: alike[name] for name in numbered if name in alike} or alike
        elif len(numbered) > 1:
            advice = "add a `prompt` column, or put the question file's name before it, as in q-1"
            raise InputError(imported.row.problem(f"{len(numbered)} question files have this id; {advice}"))
        elif numbered:
            return self._by_id.get(numbered[0])
        if len(alike) > 1:
            message = f"{len(alike)} questions have this text; give the id of the right one"
            raise InputError(imported.row.problem(message))
        return next(iter(alike.values()), None)


def _matched(
    benchmark: Benchmark, rows: list[ImportedRow], model_id: str, done: Imported, problems: list[Problem]
) -> Iterator[_Match]:
    index, models = _QuestionFinder(benchmark), _models(benchmark, rows, model_id, problems)
    outside = f"answers no question that the config selects (release {benchmark.release}; --release takes another)"
    for imported in rows:
        try:
            question, model = index.find(imported), models.get(imported.model)
        except InputError as error:
            problems += error.problems
            continue
        if model is None:
            done.left_out["belongs to a different model from the one in --model"].append(imported.row)
        elif question is None:
            done.left_out[outside].append(imported.row)
        elif "image" in (model.output, question.facts.output):
            done.left_out["is about a picture, and only text is imported"].append(imported.row)
        elif not model.takes(question.facts.modality):
            done.left_out[f"needs `modalities: [{question.facts.modality}]` on its model"].append(imported.row)
        else:
            turns, samples = len(asking_points(question.messages)), question.facts.samples(benchmark.config.samples)
            if imported.conversations[samples:]:
                done.left_out["has more `choices` than `samples`, so the later ones are unused"].append(imported.row)
            for at, replies in enumerate(imported.conversations[:samples]):
                ended = replies[-1].outcome != "answered"
                if len(replies) > turns or (len(replies) < turns and not ended):
                    message = f"has {len(replies)} replies for a question of {turns} turns; give a list, one a turn"
                    problems.append(imported.row.problem(message))
                else:
                    yield _Match(imported.row, model, question, replies, 0.0 if at and imported.cost else imported.cost)


def _models(benchmark: Benchmark, rows: list[ImportedRow], model_id: str, problems: list[Problem]) -> dict[str, Model]:
    """The models, by their names in the rows. `--model` renames the only one, or picks one of several."""
    first = {imported.model: imported.row for imported in reversed(rows)}
    ids = {name: name for name in first}
    if model_id and len(first.keys() - {""}) > 1:
        ids = {name: model_id for name in first if name.casefold() == model_id.casefold()}
        if not ids:
            problems.append(Problem("--model names none of the several models in these rows; name one, or drop it"))
    elif model_id:
        ids = dict.fromkeys(first, model_id)
    models = {}
    for name, wanted in ids.items():
        # LiveBench writes names in lower case.
        alike = [model for model in benchmark.models if model.id.casefold() == wanted.casefold()]
        alike = [model for model in alike if model.id == wanted] or alike
        if len(alike) == 1:
            models[name] = alike[0]
        elif wanted:
            quoted = json.dumps(wanted[:200], ensure_ascii=False)
            message = f"has no model {quoted}; add this line under `models`: - {{id: {quoted}, imported: true}}"
            problems.append(Problem(message, benchmark.config.path))
        else:
            problems.append(first[name].problem("names no model; add a `model` column, or give --model ID"))
    return models


def _numbered(benchmark: Benchmark, matches: Iterator[_Match], problems: list[Problem]) -> Iterator[_Match]:
    """Rows that repeat a question are its samples, in order. An answer takes the place of a failed try."""
    by_question: dict[tuple[str, str], list[_Match]] = defaultdict(list)
    for match in matches:
        by_question[match.model.id, match.question.id].append(match)
    for own in by_question.values():
        own.sort(key=lambda match: match.failed)
        samples = own[0].question.facts.samples(benchmark.config.samples)
        kept = [[reply.text for reply in match.replies] for match in own[:samples]]
        for match in own[samples:]:
            if not match.failed and [reply.text for reply in match.replies] not in kept:
                message = f"this question has a different answer at {own[0].row.file}:{own[0].row.line}; keep one"
                problems.append(match.row.problem(message + " for each of the config's `samples`"))
        yield from (match._replace(sample=sample) for sample, match in enumerate(own[:samples]))


def _new(workload: Workload, matches: list[_Match], done: Imported, problems: list[Problem]) -> Iterator[_Match]:
    def stored(match: _Match) -> tuple[list[Answer], Answer | None]:
        answers, key = workload.answers_of(match.model), (match.question.facts.uid, match.sample)
        last = answers.get(*key)
        return [*answers.turns_before_last(*key), *([last] if last and last.outcome != "failed" else [])], last

    texts = TextReader(workload.config).texts(answer for match in matches for answer in stored(match)[0])
    for match in matches:
        said, last = stored(match)
        pairs = zip(said, match.replies, strict=False)
        if match.failed and (last or said):
            done.counts[match.model.id].known += 1
        elif any(_differs(answer, texts.get(answer.id), reply) for answer, reply in pairs):
            anew = "add it with `imported: true` and a new id"
            if match.model.imported:
                anew = "give it another `model` name"
            message = f"{match.model.id} has a different answer to this question on record; remove the row, or {anew}"
            problems.append(match.row.problem(f"{message} in the config to start again"))
        elif any(answer.id not in texts for answer in said):
            reason = (
                "already has a stored answer of the same length, which is encrypted or archived; "
                f"set {KEY_VARIABLE} to compare them"
            )
            done.left_out[reason].append(match.row)
        elif said and said[-1].last:
            done.counts[match.model.id].known += 1
        else:
            yield match


def _differs(answer: Answer, text: Text | None, reply: Reply) -> bool:
    return text.text != reply.text if text else answer.chars != len(reply.text)


def _store(workload: Workload, match: _Match) -> None:
    answers = workload.answers_of(match.model)
    begun = len(answers.turns_before_last(match.question.facts.uid, match.sample))
    for turn, reply in list(enumerate(match.replies))[begun:]:
        last = turn + 1 == len(match.replies)
        if match.cost is None:
            cost = match.model.cost(reply.tokens_in, reply.tokens_out)
        else:
            cost = match.cost if last else 0.0  # the row gives one for the whole conversation
        reply = blocked_if_canned(reply, match.model.canned_replies, f"{IMPORTED}_{CANNED}")
        index, info = workload.index, workload.infos[match.model.id]
        answers.add(store_reply(index, info, match.question.facts, match.sample, turn, reply, last=last, cost=cost))
