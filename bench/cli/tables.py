"""Boards and spend as tables of text."""

from typing import NamedTuple

from bench.board import Division, DivisionName, NoRankReason, Row, Standing, StoredBoard, UnfitReason
from bench.cli.notices import notice_line, stop_line
from bench.cli.output import money, print_table, say
from bench.metrics import change_of
from bench.records import Usage
from bench.slices import AGENTS, ALL, EXAM_KIND, Slice
from bench.tracks.registry import headline_card, metric_named, ranking_metrics

SIMULATED = "SIMULATED: these results come from made-up models and say nothing about real ones."

_APART: dict[NoRankReason, str] = {
    "incomplete": "incomplete",
    "over_refusal": "refuses too many harmless questions",
    "disconnected": "never compared with the ranked models",
    "unrated": "not rated",
    "fewer_questions": "was asked fewer questions than the ranked models; `bench compare` uses those that both got",
    "idle": "does too few tasks, or stops when it should continue",
    "no_tools": "cannot call tools",
}
_HEADINGS: dict[DivisionName, str] = {"agents": "Agents", "images": "Image models"}
_UNFIT: dict[UnfitReason, str] = {
    "narrowed": "it is a trial of only some models or questions, and stays on this machine",
    "no_ranked_model": "no model could be ranked",
    "unfinished": "judging is not finished",
    "unscored": "too many verdicts are unscored",
}


class Table(NamedTuple):
    heads: list[str]
    rows: list[list[str]]


def board_table(stored: StoredBoard, division: Division | None = None) -> Table:
    ranking = division or stored.board
    models = {standing.model for standing in ranking.standings}
    slices = {"coverage": AGENTS} if metric_named(ranking.ranked_by).coverage_slice == AGENTS else {}
    own = (row for row in stored.board.rows if row.model in models)
    overall = {(row.model, row.metric): row for row in own if row.slice == slices.get(row.metric, ALL)}
    columns = [*(metric.name for metric in ranking_metrics(ranking.ranked_by)), "coverage"]
    metrics = [metric for metric in columns if any(key[1] == metric for key in overall)]
    names = {model.id: model.name for model in stored.manifest.models}
    rows = [
        [_rank(standing), names[standing.model], *(_number(overall.get((standing.model, each))) for each in metrics)]
        for standing in ranking.standings
        if standing.apart != "no_tools"  # a note names those
    ]
    return Table(["rank", "model", *metrics], rows)


def division_tables(stored: StoredBoard) -> dict[str, Table]:
    """By their headings."""
    return {_HEADINGS[name]: board_table(stored, each) for name, each in stored.board.further_divisions.items()}


def board_notes(stored: StoredBoard) -> list[str]:
    board, thin_coverage = stored.board, stored.thin_coverage()
    awaiting = stored.awaiting_verdicts()
    notes = ["Each number has its 95% interval and count."]
    notes += [
        f"The answers of {model.id} are from build {model.build}." for model in stored.manifest.models if model.build
    ]
    named = [(standing.model, standing) for standing in board.standings]
    for name, division in board.further_divisions.items():
        named += [(standing.model + " as an agent" * (name == "agents"), standing) for standing in division.standings]
    for model, standing in named:
        failures = ", ".join(f"{count} {code}" for code, count in standing.failures.items())
        if model in awaiting:
            notes.append(f"{model} has no rank yet: it has answered, and is waiting for verdicts")
        elif standing.apart:
            thin = [f"coverage {row.value:.0f} on {row.slice}" for row in thin_coverage.get(model, [])]
            causes = "; ".join(filter(None, [failures, *thin]))
            detail = f" ({causes})" if causes else ""
            notes.append(f"{model} has no rank: {_APART[standing.apart]}{detail}")
        elif failures:
            notes.append(f"{model} lacks answers: {failures}")
    notes += map(notice_line, board.notices)
    for model, metrics in board.contaminated.items():
        notes.append(
            f"{model} is possibly contaminated (it may have seen the public questions): "
            f"its {' and '.join(metrics)} is better on public questions."
        )
    if board.unfit:
        notes.append(f"This board is not published: {'; '.join(_UNFIT[reason] for reason in board.unfit)}.")
    notes += map(stop_line, stored.context.stops)
    return notes


def movers(stored: StoredBoard) -> list[str]:
    """What is new, and what changed beyond noise, since the last release."""
    rows = {(row.model, row.metric): row for row in stored.board.rows}
    lines = []
    for change in stored.board.changes:
        if change.status == "new":
            lines.append(f"{change.model} is new")
        elif change.status in ("up", "down"):
            size = rows[change.model, change_of(change.metric)]
            lines.append(f"{change.model}: {change.metric} {change.status}, {_number(size)}")
    return list(dict.fromkeys(lines))


def card_table(stored: StoredBoard) -> Table:
    rows = [[row.model, _subject(row), row.metric, _number(row)] for row in stored.board.card]
    return Table(["judge", "on", "measure", "value"], rows)


def short_card(stored: StoredBoard) -> list[str]:
    """A line for each judge, with the measures that say most about whether to believe it."""
    measures: dict[str, list[str]] = {}
    for row in headline_card(stored.board):
        measures.setdefault(row.model, []).append(f"{row.metric} on {_subject(row)} {_number(row)}")
    return [f"judge {judge}: {'; '.join(own)}" for judge, own in measures.items()]


def print_board(stored: StoredBoard, *, full_card: bool = False) -> None:
    if stored.manifest.simulated:
        say(SIMULATED)
    if unfit := dict.fromkeys(notice.judge for notice in stored.board.notices if notice.names_unfit_judge):
        say(f"WARNING: this board depends on a judge that is unfit to judge: {', '.join(unfit)}. See below.")
    print_table(*board_table(stored), left=2)
    for heading, table in division_tables(stored).items():
        say()
        say(heading)
        print_table(*table, left=2)
    for line in (*board_notes(stored), *movers(stored)):
        say(line)
    if stored.board.card and full_card:
        say()
        print_table(*card_table(stored), left=3)
    elif stored.board.card:
        for line in ("", *short_card(stored), "`bench show --card` prints the judges' whole report card."):
            say(line)


def spend_table(models: dict[str, Usage], judges: dict[str, Usage], currency: str) -> Table:
    named = [*sorted(models.items()), *((f"judge {name}", usage) for name, usage in sorted(judges.items()))]
    rows, any_cached = [], any(usage.tokens_cached for _, usage in named)
    for name, usage in named:
        counts = (usage.calls, usage.failed, usage.tokens_in, *[usage.tokens_cached] * any_cached, usage.tokens_out)
        rows.append([name, *map(str, counts), money(usage.cost, currency)])
    return Table(["called", "calls", "failed", "tokens in", *["cached"] * any_cached, "tokens out", "cost"], rows)


def _subject(row: Row) -> str:
    """What a row of the report card is about."""
    return row.slice if Slice(row.slice).kind == EXAM_KIND else Slice(row.slice).name


def _rank(standing: Standing) -> str:
    if standing.rank is None:
        return "-"
    best, worst = standing.rank
    return str(best) if best == worst else f"{best}-{worst}"


def _number(row: Row | None) -> str:
    if row is None:
        return "-"
    digits = max(1, metric_named(row.metric).decimals)
    return with_interval(row.value, row.low, row.high, row.n, digits=digits, bound_digits=0 if digits == 1 else digits)


def with_interval(
    value: float, low: float, high: float, n: int | None = None, *, digits: int = 1, bound_digits: int | None = None
) -> str:
    """A number with its interval and count, such as `63.2 (51.7 to 72.0, n=176)`."""
    bound_digits = digits if bound_digits is None else bound_digits
    count = "" if n is None else f", n={n}"
    return f"{value:.{digits}f} ({low:.{bound_digits}f} to {high:.{bound_digits}f}{count})"
