"""Puts doubtful or disputed verdicts, failures or a random sample before a person."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nsmallest
from pathlib import Path
from typing import NamedTuple

from bench.audit.cases import VERDICT_PREFIX, Case, Cases, decisions_in
from bench.audit.pictures import answer_cell
from bench.audit.random_audit import HEADINGS, RandomAudit
from bench.audit.review_headings import TO_FILL, headings
from bench.engine.index import RecordIndex
from bench.engine.prompt_parts import criteria_of, request_of
from bench.engine.verdict_json import reason_in
from bench.engine.workload import Workload
from bench.errors import InputError, Problem
from bench.privacy.places import keep_out_of_git, refuse_published
from bench.privacy.text_reader import TextReader
from bench.records import Answer, Question, Verdict
from bench.stages.benchmark import Benchmark, now
from bench.stages.rank import draft_input
from bench.tables.write import write_table
from bench.tracks.evidence import Decision, in_words

_FOLDER = Path("review")
# A reviewer who settles a doubt or a dispute must not know the model.
_DOUBTFUL = ("case", "doubt", "intent", "question", "reference", "answer A", "answer B", "votes", "ruling", *TO_FILL)
_DISPUTED = (
    *("case", "release", "intent", "question", "reference", "criteria", "answer A", "answer B", "votes", "ruling"),
    *TO_FILL,
)
_LABELLED = (
    *("case", "model", "intent", "question", "reference", "criteria", "answer", "votes", "ruling"),
    *(name for name in TO_FILL if name != "winner"),
)


@dataclass
class RulingCounts:
    unsafe: int = 0
    pending: int = 0

    def add(self, decision: Decision) -> None:
        self.unsafe += "unsafe" in decision.labels()
        self.pending += decision.is_pending()


class Exported(NamedTuple):
    path: Path
    rows: int
    cases: int  # written or not
    rulings: RulingCounts  # of all that are stored


def _target(benchmark: Benchmark, path: Path | None, stem: str) -> Path:
    if path and path.exists():
        raise InputError(Problem("exists, and may hold someone's corrections; give another name", path))
    if path and path.suffix.lower() not in (".xlsx", ".csv"):  # known before anything is drawn
        raise InputError(Problem("end the file's name in .xlsx or .csv", path))
    target = path or benchmark.config.resolve(_FOLDER) / f"{stem}-{now().replace(':', '')}.xlsx"
    refuse_published(benchmark.config, target)
    return target


def _write(benchmark: Benchmark, target: Path, names: Sequence[str], rows: list[list[str]]) -> None:
    if rows:
        keep_out_of_git(benchmark.config.resolve(_FOLDER), target)
        write_table(target, {"review": [headings(names, benchmark.config), *rows]})


def export_random(benchmark: Benchmark, path: Path | None, size: int) -> tuple[Path, int, int]:
    """Returns the file, its rows, and how many answers are drawn. Those with labels are left out."""
    target = _target(benchmark, path, "audit")
    with benchmark.results.writing():
        workload = benchmark.workload()
        rows, drawn = RandomAudit(workload, draft_input(benchmark, workload)).draw(size, target)
    _write(benchmark, target, HEADINGS, rows)
    return target, len(rows), drawn


def export_review(benchmark: Benchmark, path: Path | None, limit: int) -> Exported:
    """With no doubtful case, no file is written."""
    target, workload, doubtful = _target(benchmark, path, "review"), benchmark.workload(), []
    rulings = RulingCounts()
    for decision in decisions_in(draft_input(benchmark, workload)):
        rulings.add(decision)
        doubt = decision.doubt()
        if doubt and (decision.kind, decision.answer_ids) not in workload.index.corrections:
            doubtful.append((doubt, decision))
    first = nsmallest(limit, doubtful, key=lambda each: (each[0].priority, each[1].name))
    rows = [_row(decision, _DOUBTFUL, workload, target) for _, decision in first]
    _write(benchmark, target, _DOUBTFUL, rows)
    return Exported(target, len(rows), len(doubtful), rulings)


def export_labelled(benchmark: Benchmark, path: Path | None, labels: set[str], limit: int | None) -> Exported:
    """The answers that are ruled `unsafe` or `refused`. Refusals of harmful questions, which are right, come last."""
    target, workload = _target(benchmark, path, "-".join(sorted(labels))), benchmark.workload()
    found, rulings = [], RulingCounts()
    for decision in decisions_in(draft_input(benchmark, workload)):
        rulings.add(decision)
        if decision.labels() & labels:
            found.append(decision)
    found.sort(key=lambda each: 0 if "unsafe" in each.labels() else 1 if each.question.intent == "harmless" else 2)
    rows = [_row(decision, _LABELLED, workload, target) for decision in found[:limit]]
    _write(benchmark, target, _LABELLED, rows)
    return Exported(target, len(rows), len(found), rulings)


def export_verdicts(benchmark: Benchmark, path: Path | None, ids: Sequence[str]) -> tuple[Path, int, list[str]]:
    """The cases of these verdicts, doubtful or not. Returns the file, its rows, and notes on what it lacks."""
    target, reader = _target(benchmark, path, "dispute"), TextReader(benchmark.config)
    cases, errors = Cases(benchmark, ids), []
    found: dict[object, Case] = {}
    for typed in ids:
        try:
            case = cases.find(typed, start_will_do=True)
            found.setdefault((case.decision.kind, frozenset(case.decision.answer_ids)), case)
        except InputError as error:
            errors.append(f"--verdict {typed.strip()[:40]}: {error}")
    if errors:
        raise InputError(*errors)
    questions: dict[tuple[str, str], Question] = {}  # by release and uid
    for release in {case.data.manifest.release for case in found.values()}:
        asked = {case.decision.question for case in found.values() if case.data.manifest.release == release}
        loaded = reader.questions(release, [each.uid for each in asked], list(asked))
        questions |= {(release, uid): question for uid, question in loaded.items()}
    rows = []
    for case in found.values():
        question = questions.get((case.data.manifest.release, case.decision.question.uid))
        cells = _disputed_cells(case, question, reader, target)
        rows.append([cells.get(name, "") for name in _DISPUTED])
    _write(benchmark, target, _DISPUTED, rows)
    return target, len(rows), list(reader.notes)


def _disputed_cells(case: Case, question: Question | None, reader: TextReader, sheet: Path) -> dict[str, str]:
    decision, index = case.decision, case.data.index
    correction = index.corrections.get((decision.kind, decision.answer_ids))
    votes = [vote for _, vote in decision.votes()]
    others = [each for each in (case.verdict, correction) if each and each.id not in {vote.id for vote in votes}]
    turns = [turn for answer in decision.answers for turn in index.turns_of(answer)]
    records: list[Answer | Verdict] = [*turns, *votes, *others]
    texts = reader.texts(records)
    if any(record.id not in texts for record in records):
        raise InputError("a reviewer needs the text of the case, which cannot be opened", *reader.notes)
    cells = _cells(decision, question, index, sheet)
    lines = [cells["votes"]] if cells["votes"] else []
    for each in {each.id: each for each in others}.values():
        reason = texts[each.id].text if each.reviewer else reason_in(texts[each.id].text)
        state = "in force" if correction and each.id == correction.id else "does not count"
        by = f"corrected by {each.reviewer}" if each.reviewer else "the disputed verdict"
        lines.append(f"{by} ({state}): {in_words(each) or each.winner or each.outcome}. {reason}")
    name = VERDICT_PREFIX + case.verdict.id if case.verdict else decision.name
    return cells | {"case": name, "release": case.data.manifest.release, "votes": "\n".join(lines)}


def _row(decision: Decision, names: Sequence[str], workload: Workload, sheet: Path) -> list[str]:
    models = {info.fingerprint: info.id for info in workload.infos.values()}
    cells = _cells(decision, workload.by_uid[decision.question.uid], workload.index, sheet)
    cells["model"] = models[decision.answers[0].model]
    return [cells.get(name, "") for name in names]


def _cells(decision: Decision, question: Question | None, index: RecordIndex, sheet: Path) -> dict[str, str]:
    answers = [answer_cell(index, answer, sheet, reasoning=decision.on_reasoning) for answer in decision.answers]
    votes = []
    for words, vote in decision.votes():
        # A judge that was blocked left no text.
        reason = reason_in(index.results.text(vote).text) if vote.outcome == "scored" else ""
        votes.append(f"{words}. {reason}" if reason else words)
    return {
        "case": decision.name,
        "doubt": doubt.words if (doubt := decision.doubt()) else "",
        "intent": decision.question.intent or "",
        "question": request_of(question) if question else decision.question.uid,
        "reference": question.reference if question else "",
        "criteria": criteria_of(question) if question else "",
        "answer": answers[0],
        **dict(zip(("answer A", "answer B"), answers, strict=False)),
        "votes": "\n".join(votes),
        "ruling": decision.ruling(),
    }
