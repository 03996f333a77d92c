"""The job summary: the gate, the board, what moved, failures and spend."""

from collections import defaultdict

from bench.board import StoredBoard
from bench.cli.builds import BuildComparison
from bench.cli.github import add_summary, markdown_table, markdown_text
from bench.cli.tables import SIMULATED, board_notes, board_table, card_table, division_tables, movers, spend_table
from bench.config.schema import Config
from bench.engine.caller import Session
from bench.records import Run, Usage
from bench.stages.gate import Outcome
from bench.stages.provenance import workflow_link
from bench.store.results import Results


def write_job_summary(
    config: Config, session: Session, stored: StoredBoard | None, gate: Outcome, comparison: BuildComparison | None
) -> None:
    """Writes the summary: of the whole workflow run in the step that ranks, of failures only in the others."""
    link = workflow_link()
    runs = [run for run in Results.of(config).runs() if run.link == link] if link and stored else []
    sources: list[Run | Session] = [*runs] or [session]
    stops, warnings = [], []
    for source in sources:
        stopped = (*source.stopped.items(), *source.stopped_judges.items())
        stops += [f"{name} stopped: {reason}" for name, reason in stopped]
        warnings += source.warnings
    failures = [*dict.fromkeys([*stops, *warnings, *session.warnings]), *session.unfinished]
    if stored is None:
        add_summary("\n\n".join([*_gate_sections(gate), _list(failures)]))
        return
    models: dict[str, Usage] = defaultdict(Usage)
    judges: dict[str, Usage] = defaultdict(Usage)
    for source in sources:
        for totals, usages in ((models, source.models), (judges, source.judges)):
            for name, usage in usages.items():
                totals[name].merge(usage)
    unmoved = (
        "Nothing changed by more than chance can explain."
        if stored.manifest.baseline
        else "There is no earlier release to compare with."
    )
    sections = [
        SIMULATED if stored.manifest.simulated else "",
        *_gate_sections(gate),
        *(_build_sections(comparison) if comparison else []),
        f"## Board {markdown_text(stored.manifest.release)}",
        markdown_table(*board_table(stored)),
        *(f"### {heading}\n\n{markdown_table(*table)}" for heading, table in division_tables(stored).items()),
        _list(board_notes(stored)),
        "" if comparison else f"## What changed\n\n{_list(movers(stored)) or unmoved}",
        f"## The judges\n\n{markdown_table(*card_table(stored))}" if stored.board.card else "",
        "## Failures",
        _list(failures) or "No model or judge was stopped.",
        "## Spend",
        markdown_table(*spend_table(models, judges, config.currency)) if models or judges else "No calls were made.",
    ]
    add_summary("\n\n".join(filter(None, sections)))


def _gate_sections(gate: Outcome) -> list[str]:
    if not gate.checks:
        return []
    rows = [["met" if check.met else "MISSED", check.requirement, check.finding] for check in gate.checks]
    heading = "## The gate failed" if gate.misses else "## The gate passed"
    return [heading, markdown_table(["outcome", "rule", "finding"], rows), _list(gate.warnings)]


def _build_sections(comparison: BuildComparison) -> list[str]:
    changes = markdown_table(*comparison.changes) if comparison.changes.rows else ""
    flips = markdown_table(*comparison.first_flips) if comparison.flips.rows else ""
    heading, summary = markdown_text(comparison.heading), markdown_text(comparison.summary)
    return [f"## {heading}", changes, summary, flips]


def _list(lines: list[str]) -> str:
    return "\n".join(f"- {markdown_text(line)}" for line in lines)
