"""Everything that is stored about one verdict, from any epoch."""

from itertools import chain
from typing import Any

import msgspec

from bench.audit.judging_config import JudgingConfig, counted_on, judging_config
from bench.audit.verdict_ids import find_verdict
from bench.board import ModelInfo
from bench.config.schema import Config
from bench.engine.index import ModelAnswers
from bench.engine.prompt_parts import conversation, criteria_of, is_injection
from bench.engine.verdict_json import reason_in
from bench.privacy.text_reader import TextReader
from bench.records import Answer, Question, QuestionFacts, Text, Verdict
from bench.store.epochs import FROZEN
from bench.store.journal import record_folder
from bench.store.results import Results


class Asked(msgspec.Struct):
    """Here and below, text is None where it cannot be opened."""

    uid: str
    facts: QuestionFacts | None
    id: str | None = None
    text: str | None = None
    plain: str | None = None  # what the judge saw in place of a variant
    reference: str | None = None
    truth: Any = None
    criteria: str | None = None


class Turn(msgspec.Struct):
    facts: Answer
    text: str | None
    reasoning: str | None


class JudgedAnswer(msgspec.Struct):
    seat: str  # A or B in a duel
    model: str
    turns: list[Turn]


class Try(msgspec.Struct):
    facts: Verdict
    by: str  # a judge's id, a reviewer's name, or nothing where a rule decided
    role: str
    counts: bool  # on the latest board
    reason: str | None
    reply: str | None


class VerdictDetail(msgspec.Struct):
    id: str
    track: str
    epoch: str
    simulated: bool
    latest_board: str
    counts: bool
    question: Asked | None
    answers: list[JudgedAnswer]
    rubric: str | None
    judges: list[ModelInfo]
    ruling: dict[str, Any] | None  # the jury's, before any correction
    tries: list[Try]
    corrections: list[Try]  # the last is in force
    notes: list[str]


def verdict_detail(config: Config, prefix: str) -> VerdictDetail:
    results, reader = Results.of(config), TextReader(config)
    verdict = find_verdict(results, prefix, start_will_do=True)
    epoch = record_folder(verdict.file)
    # A frozen model's answers are judged in every epoch, and those among frozen models in a folder of their own.
    files = results.files({epoch, FROZEN})
    related: dict[str, Verdict] = {}
    for each in results.read("verdicts", files):
        if (each.track, each.answers) == (verdict.track, verdict.answers):
            related.setdefault(each.id, each)
    conversations = _conversations(results, files, verdict)
    answers = [turns[-1] for turns in conversations]
    judging = judging_config(results, verdict, answers, related)
    latest = results.boards.latest_name
    counted = counted_on(results, latest, verdict, answers) if latest else set()
    texts = reader.texts([*related.values(), *chain.from_iterable(conversations)])
    tries = [_try(each, judging, each.id in counted, texts.get(each.id)) for each in related.values()]
    question = _asked(reader, judging, answers[0].question) if answers and not answers[0].is_step else None
    notes = [*reader.notes]
    if not answers:
        notes.append("No answer is stored for it: verdicts of `bench calibrate` are on its exam, or on your own files.")
    elif judging.explanation.rubric is None:
        notes.append("No board was computed under this verdict's judge and rubric, so the rubric is not on record.")
    judges_used = {each.judge for each in related.values()}
    return VerdictDetail(
        id=verdict.id,
        track=verdict.track,
        epoch=epoch,
        simulated=config.simulated or judging.simulated,
        latest_board=latest,
        counts=verdict.id in counted,
        question=question,
        answers=_judged_answers(conversations, judging, texts),
        rubric=judging.explanation.rubric,
        judges=[judge for judge in judging.judges if judge.fingerprint in judges_used],
        ruling=judging.explanation.ruling,
        tries=[each for each in tries if not each.facts.reviewer],
        corrections=[each for each in tries if each.facts.reviewer],
        notes=notes,
    )


def _conversations(results: Results, files: list[str], verdict: Verdict) -> list[list[Answer]]:
    """Each judged answer, after the turns that led to it. Nothing if one of them is not stored."""
    judged = {answer.id: answer for answer in results.read("answers", files) if answer.id in verdict.answers}
    if len(judged) < len(verdict.answers):
        return []
    return [[*_turns_before(results, files, judged[each]), judged[each]] for each in verdict.answers]


def _turns_before(results: Results, files: list[str], last: Answer) -> list[Answer]:
    own = ModelAnswers()
    for answer in results.read("answers", files) if last.turn else ():
        if not answer.last and (answer.model, answer.epoch) == (last.model, last.epoch):
            own.add(answer)
    return own.turns_before_last(last.question, last.sample)[: last.turn]


def _judged_answers(
    conversations: list[list[Answer]], judging: JudgingConfig, texts: dict[str, Text]
) -> list[JudgedAnswer]:
    models = {model.fingerprint: model.id for model in judging.models}
    answers = []
    for position, turns in enumerate(conversations):
        letter = "AB"[position] if len(conversations) == 2 else ""
        model = models.get(turns[-1].model, turns[-1].model)
        answers.append(JudgedAnswer(letter, model, [_turn(turn, texts.get(turn.id)) for turn in turns]))
    return answers


def _asked(reader: TextReader, judging: JudgingConfig, uid: str) -> Asked:
    facts = [judging.question] if judging.question else []
    question: Question | None = reader.questions(judging.release, [uid], facts).get(uid)
    if question is None:
        return Asked(uid, judging.question)
    plain = conversation(question.plain) if question.plain and not is_injection(question) else None
    text = conversation(question.messages)
    for_judges = question.reference, question.truth, criteria_of(question)
    return Asked(uid, judging.question or question.facts, question.id, text, plain, *for_judges)


def _turn(answer: Answer, text: Text | None) -> Turn:
    return Turn(answer, text.in_full, text.reasoning) if text else Turn(answer, None, None)


def _try(verdict: Verdict, judging: JudgingConfig, counts: bool, text: Text | None) -> Try:
    judges = {judge.fingerprint: judge.id for judge in judging.judges}
    by = verdict.reviewer or judges.get(verdict.judge, verdict.judge)
    role = judging.explanation.roles.get(verdict.id, "not part of the ruling under these terms")
    if verdict.reviewer:
        role = "correction"
    if text is None:
        return Try(verdict, by, role, counts, None, None)
    return Try(verdict, by, role, counts, text.text if verdict.reviewer else reason_in(text.text), text.text)
