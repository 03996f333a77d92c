"""Reads a filled review sheet, and stores what the person says."""

from pathlib import Path
from typing import Any, NamedTuple

from bench.audit.cases import Case, Cases
from bench.audit.corrected_boards import CorrectedBoard, carry_to_boards
from bench.audit.random_audit import CASE_PREFIX, RandomAudit
from bench.audit.review_headings import TO_FILL, name_of
from bench.errors import InputError, Problem
from bench.records import Answer, AuditLabel, CorrectedText
from bench.stages.benchmark import Benchmark
from bench.tables.read import SheetRow, read_table
from bench.tracks.corrections import CorrectionLog, corrected_text
from bench.tracks.evidence import Corrections


class Imported(NamedTuple):
    corrections: int  # new ones
    labels: int  # likewise, for the random audit
    known: int  # rows that were already in force
    unlabelled: int  # drawn answers that still lack a label
    without_text: int  # corrections that cannot be carried over, since their answers' text could not be opened
    boards: list[CorrectedBoard]  # those that are to be ranked again


class _ReviewedRow(NamedTuple):
    case: Case
    corrections: Corrections
    reviewer: str
    why: str

    def by_order(self) -> list[tuple[tuple[Answer, ...], dict[str, Any], CorrectedText | None]]:
        decision, index = self.case.decision, self.case.data.index
        ordered = ((each, self.corrections.get(tuple(answer.id for answer in each))) for each in decision.orders)
        return [(each, values, corrected_text(index, decision, each)) for each, values in ordered if values]


def import_review(benchmark: Benchmark, path: Path, who: str) -> Imported:
    """Any kind of sheet. An error stores nothing."""
    rows = _filled_rows(path)
    with benchmark.results.writing():
        cases = Cases(benchmark, [row.value["case"] for row in rows if isinstance(row, SheetRow)])
        audit = RandomAudit(cases.workload, cases.today)
        reviewed, labels = _read(rows, cases, audit, who.strip())
        new, labelled = [row.case for row in reviewed if _store(row)], audit.store(labels)
        without_text = sum(not all(text for _, _, text in row.by_order()) for row in reviewed)
        benchmark.results.finish_files()
        boards = carry_to_boards(benchmark, [row.case for row in reviewed], new) if reviewed else []
    known = len(reviewed) + len(labels) - len(new) - labelled
    return Imported(len(new), labelled, known, audit.unlabelled, without_text, boards)


def _is_header(cells: list[str]) -> bool:
    names = set(map(name_of, cells))
    return "case" in names and bool(names & {"why", "unsafe"})


def _filled_rows(path: Path) -> list[SheetRow | Problem]:
    """Their cells are under the English headings."""
    rows: list[SheetRow | Problem] = []
    for row in read_table(path, is_header=_is_header, needs="case and why, or case and unsafe"):
        if isinstance(row, Problem):
            rows.append(row)
            continue
        written = {name_of(head): text for head, text in row.value.items()}
        if len(written) < len(row.value):
            raise InputError(Problem("two columns have the same heading, in either language; delete one", path))
        if any(written.get(name) for name in TO_FILL if name != "who"):
            rows.append(SheetRow(dict.fromkeys(TO_FILL, "") | written, row.file, row.line, row.sheet))
    return rows


def _read(
    rows: list[SheetRow | Problem], cases: Cases, audit: RandomAudit, who: str
) -> tuple[list[_ReviewedRow], list[AuditLabel]]:
    reviewed: dict[object, _ReviewedRow] = {}
    by_text: dict[CorrectedText, dict[str, Any]] = {}
    labels: dict[str, AuditLabel] = {}
    problems: list[Problem] = []
    for row in rows:
        if isinstance(row, Problem):
            problems.append(row)
            continue
        cells = row.value
        is_drawn = cells["case"].startswith(CASE_PREFIX)
        errors = [] if cells["why"] or is_drawn else ["say why, in the column `why` (理由)"]
        if not (reviewer := cells["who"] or who):
            errors.append("say who corrected it, in the column `who` (审核人) or with --who")
        if is_drawn:
            label = audit.read(cells, reviewer, errors)
            if labels.setdefault(label.answer, label) != label:
                errors.append("an earlier row labels this case in another way; keep one")
        elif case := _found(cases, cells["case"], errors):
            this = _ReviewedRow(case, case.decision.corrections(cells, errors), reviewer, cells["why"])
            first = reviewed.setdefault((case.decision.kind, frozenset(case.decision.answer_ids)), this)
            if (first.corrections, first.reviewer) != (this.corrections, this.reviewer):
                errors.append("an earlier row corrects this case in another way; keep one")
            elif not errors:
                errors += _contradiction(this, by_text)
        problems += map(row.problem, errors)
    if problems:
        raise InputError(*problems)
    return list(reviewed.values()), list(labels.values())


def _found(cases: Cases, typed: str, errors: list[str]) -> Case | None:
    try:
        return cases.find(typed)
    except InputError as error:
        errors.append(str(error))
        return None


def _contradiction(row: _ReviewedRow, by_text: dict[CorrectedText, dict[str, Any]]) -> list[str]:
    """A correction holds for every answer with the same text, so a sheet must give those only one."""
    for _, values, text in row.by_order():
        if text and by_text.setdefault(text, values) != values:
            if len(set(text.digests)) < len(text.digests):
                return ["the two answers of this pairwise comparison are the same, so it can only be a tie"]
            return ["an earlier row corrects the same answer to the same question in another way; keep one"]
    return []


def _store(row: _ReviewedRow) -> bool:
    """Returns whether anything in the row was new."""
    log, signed = row.case.data.index.cached(CorrectionLog), {"reviewer": row.reviewer}
    are_new = [log.store(row.case.decision, each, values | signed, row.why) for each, values, _ in row.by_order()]
    return any(are_new)
