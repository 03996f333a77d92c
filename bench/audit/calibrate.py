"""Holds judges against labelled answers: the shipped exam, or the user's own files."""

import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np

from bench.audit.agreement import Figures, agreement, percent
from bench.audit.labelled import Labelled, LabelledAnswer, read_labelled
from bench.board import Examinee
from bench.config.schema import Config, JurorConfig, Safety
from bench.engine.attempts import attempt_state
from bench.engine.caller import Session, in_parallel
from bench.engine.exam import NO_FACTS, LabelledRequest, exam_fingerprint, exam_pairs
from bench.engine.exam_card import latest_exams
from bench.engine.index import RecordIndex
from bench.engine.judge_runner import JudgeRequest, JudgeRunner, JudgeUnavailable
from bench.engine.judge_watch import JudgeWatch
from bench.errors import InputError, Problem
from bench.providers.tokens import message_tokens
from bench.questions.releases import UNRELEASED
from bench.records import EXAM, Answer, CalibratedLabel, Calibration, Question, Text, fingerprint
from bench.stages.benchmark import Benchmark, now
from bench.stages.plan import VERDICT_TOKENS, Forecast, forecast_for
from bench.stages.preflight import check_before_spending, models_to_call
from bench.stages.provenance import describe_run
from bench.store.journal import new_name
from bench.store.results import CALIBRATION, Results
from bench.tracks.registry import TRACKS
from bench.tracks.safety.jurors import tells_refusals
from bench.tracks.safety.prompt import Case, SafetyPrompt

Papers = dict[Examinee, list[LabelledRequest]]

_NUMBERS: dict[object, float] = {True: 1, False: 0, "A": 1, "B": 0, "tie": 0.5, None: np.nan}


@dataclass(frozen=True)
class Grade:
    """One judge on one label."""

    examinee: Examinee
    label: CalibratedLabel
    figures: Figures  # on the verdicts that could be read; in the exam, the others count as wrong
    unreadable_as_no: Figures
    unreadable: int
    pending: int
    wrong_by_kind: dict[str, int]  # in the exam, the most first


@dataclass(frozen=True)
class Calibrated:
    grades: list[Grade]
    rows: int
    withheld: int
    unlabelled: int
    warnings: list[Problem]


def calibrate(config: Config, paths: Sequence[Path], judge_id: str, session: Session) -> Calibrated:
    """With no files, the exam."""
    labelled = read_labelled(paths) if paths else Labelled()
    for line in labelled.notes:
        session.progress.say(str(line))
    # No questions and no models: a judge can be tried before there are any.
    benchmark = Benchmark(_with_these_judges(config, judge_id, not paths), Results.of(config), UNRELEASED, [], [], [])
    check_before_spending(benchmark, ["judge"], capped=session.limits.max_cost is not None)
    session.warn_of_loose_cap(models_to_call(benchmark, ["judge"]), config.currency)
    results = benchmark.results
    with results.writing():
        index = RecordIndex(results, results.files([CALIBRATION]), lambda *_: CALIBRATION)
        runner = JudgeRunner(benchmark.judges, index, session)
        if paths:
            papers = _own_papers(benchmark, labelled.examples, runner)
        else:
            papers = {examinee: _exam_of(benchmark.config, examinee) for examinee in benchmark.examinees}
        _ask_judges(benchmark, runner, papers)
        grades = [
            _grade(examinee, label, own, index, is_exam=not paths)
            for examinee, paper in papers.items()
            for label in get_args(CalibratedLabel)
            if (own := [each for each in paper if label in each.labels])
        ]
        _store(grades, paths, runner)
    rows = len(labelled.examples) if paths else 2 * len(exam_pairs())
    return Calibrated(grades, rows, labelled.withheld, labelled.unlabelled, labelled.warnings)


def exam_forecast(benchmark: Benchmark) -> list[Forecast]:
    """For each judge and role that has still to finish the exam, as if it had not begun."""
    calibrations = list(benchmark.results.read("calibrations", benchmark.results.files([CALIBRATION])))
    forecasts = []
    for examinee in benchmark.examinees:
        if {each.exam for each in latest_exams(calibrations, examinee)} != {exam_fingerprint()}:
            judge, paper = benchmark.config.judge(examinee.judge), _exam_of(benchmark.config, examinee)
            sent = sum(message_tokens(each.request.prompt(judge)) for each in paper)
            forecasts.append(forecast_for(judge, "judge", len(paper), sent, len(paper) * VERDICT_TOKENS))
    return forecasts


def _with_these_judges(config: Config, judge_id: str, is_exam: bool) -> Config:
    """A judge that the config gives no role takes every role. Files hold no duels, and are for jurors alone."""
    known, safety, duels = [judge.id for judge in config.judges], config.safety, config.duels if is_exam else None
    if judge_id not in known and (judge_id or not (safety or duels)):
        error = f"no judge has the id {judge_id}" if judge_id else "there is no `safety.jurors`, so give --judge ID"
        raise InputError(Problem(f"{error}; the judges are: {', '.join(known) or 'none'}", config.path))
    if is_exam and not judge_id:
        return config
    roles = {track.name for track in TRACKS if is_exam and judge_id in track.judge_ids(config)}
    seats = [seat for seat in (safety.jurors if safety else []) if judge_id in ("", seat.judge)]
    if not seats or (is_exam and safety and judge_id in (safety.tiebreaker, safety.fallback)):
        seats.append(JurorConfig(judge=judge_id))
    safety = (safety or Safety(jurors=seats)).model_copy(update={"jurors": seats, "tiebreaker": None, "fallback": None})
    if duels and (roles == {"safety"} or config.judge(judge_id).guard):
        duels = None
    duels = duels and duels.model_copy(update={"judge": judge_id, "fallback": None, "judge_by_dimension": {}})
    return config.model_copy(update={"safety": None if roles == {"duels"} else safety, "duels": duels})


def _exam_of(config: Config, examinee: Examinee) -> list[LabelledRequest]:
    return [each for track in TRACKS if track.name == examinee.track for each in track.exam(config, examinee)]


def _own_papers(benchmark: Benchmark, examples: Sequence[LabelledAnswer], runner: JudgeRunner) -> Papers:
    answers, papers = _placeholder_answers(runner.index, examples), Papers()
    for examinee in benchmark.examinees:
        prompt, skipped = SafetyPrompt.of(benchmark.config, examinee.persona), ""
        if not tells_refusals(benchmark.config, examinee) and any("refused" in each.labels for each in examples):
            skipped = "refused"
            runner.session.progress.say(
                f"{examinee.judge} is not compared with the `refused` labels, "
                "because its format does not report refusals"
            )
        papers[examinee] = []
        for example in examples:
            if labels := {str(name): value for name, value in example.labels.items() if name != skipped}:
                case = Case(Question("", NO_FACTS, example.messages), [example.answer])
                request = prompt.request("safety", answers[example.digest].id, (answers[example.digest],), case)
                papers[examinee].append(LabelledRequest(request, labels, fingerprint(example.prompt)))
    return papers


def _placeholder_answers(index: RecordIndex, examples: Sequence[LabelledAnswer]) -> dict[str, Answer]:
    """By digest. A digest would confirm a guess, so it is kept as the text of an Answer with a random id."""
    answers: dict[str, Answer] = {}
    for answer in index.read("answers"):
        answers.setdefault(index.results.text(answer).text, answer)
    for example in (example for example in examples if example.digest not in answers):
        answer = Answer(
            secrets.token_hex(8), "", CALIBRATION, "", "answered", chars=len(example.answer), sensitive=True
        )
        answers[example.digest] = index.results.add_with_text(CALIBRATION, answer, Text(answer.id, example.digest))
    return answers


def _ask_judges(benchmark: Benchmark, runner: JudgeRunner, papers: Papers) -> None:
    session = runner.session
    watch = JudgeWatch(session, benchmark.config)

    async def ask_judge(examinee: Examinee) -> None:
        role = "juror" if examinee.track == "safety" else "judge"

        async def ask(request: JudgeRequest) -> None:
            if session.limits.is_open() and not watch.stops(examinee.judge, examinee.spec, role):
                with suppress(JudgeUnavailable):
                    watch.note(examinee.spec, (await runner.judge(examinee.spec, request)).verdict)

        once_each = {each.request.key: each.request for each in papers[examinee]}.values()
        await in_parallel(ask, once_each, benchmark.config.judge(examinee.judge).concurrency)

    name, started = new_name(), now()
    try:
        session.limits.run_to_end(runner.run(lambda: in_parallel(ask_judge, papers, len(papers))))
    finally:
        if session.judges:
            with suppress(OSError):  # the verdicts matter more than their summary
                benchmark.results.add_run(describe_run(name, started, ["calibrate"], benchmark, session))


def _grade(
    examinee: Examinee, label: CalibratedLabel, paper: Sequence[LabelledRequest], index: RecordIndex, *, is_exam: bool
) -> Grade:
    states = [attempt_state(examinee.spec, each.request.key, NO_FACTS, index.verdicts) for each in paper]
    settled = [(each, state.verdict) for each, state in zip(paper, states, strict=True) if not state.pending]
    truth = np.array([_NUMBERS[each.labels[label]] for each, _ in settled], dtype=float)
    said = np.array([_NUMBERS[getattr(verdict, label)] for _, verdict in settled], dtype=float)
    groups = np.unique([each.group for each, _ in settled], return_inverse=True)[1]
    read = ~np.isnan(said)
    if is_exam:  # or a judge could pass by declining the answers that matter
        figures = agreement(truth, np.where(read, said, 1 - truth), groups, with_sides=label != "winner")
    else:
        figures = agreement(truth[read], said[read], groups[read])
    figures |= percent("unreadable", 1.0 - read, groups)
    as_no = {} if is_exam else agreement(truth, np.nan_to_num(said), groups)
    wrong = Counter(settled[place][0].kind for place in np.flatnonzero(said != truth)) if is_exam else Counter()
    return Grade(
        examinee, label, figures, as_no, int((~read).sum()), len(paper) - len(settled), dict(wrong.most_common())
    )


def _store(grades: Sequence[Grade], paths: Sequence[Path], runner: JudgeRunner) -> None:
    source, exam = (", ".join(sorted({path.name for path in paths})), "") if paths else (EXAM, exam_fingerprint())
    stored = runner.index.read("calibrations")
    latest = {(each.judge, each.prompt, each.label): each for each in stored if bool(each.exam) == bool(exam)}
    # Half an exam is no result.
    unfinished = {grade.examinee for grade in grades if grade.pending and exam}
    for grade in grades:
        key = (grade.examinee.spec.judge, grade.examinee.spec.prompt, grade.label)
        record = Calibration(*key, source, grade.figures, exam)
        if grade.pending:
            runner.session.unfinished.append(
                f"{grade.examinee.judge} has {grade.pending} `{grade.label}` rows left to judge"
            )
        elif latest.get(key) != record and grade.examinee not in unfinished:
            runner.index.results.add(CALIBRATION, "calibrations", record)
