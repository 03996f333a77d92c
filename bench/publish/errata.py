"""Each time that a published number changed: what changed and why, found by comparing one release's boards."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bench.board import Correction, Row, StoredBoard
from bench.publish.erratum_causes import Cause, causes, ids_now, new_corrections, new_withdrawals
from bench.publish.view import headlines
from bench.records import Withdrawal
from bench.slices import ALL
from bench.store.boards import Boards
from bench.tables.write import write_table

Rank = tuple[int, int] | None

_FIGURES = ("value", "low", "high", "n")


class Changed(NamedTuple):
    """One number on the two boards. None where a board does not have it."""

    model: str  # its id on the later board, if it is there
    metric: str
    slice: str
    before: Row | None
    now: Row | None


@dataclass(frozen=True)
class Erratum:
    board: str
    replaces: str
    release: str
    time: str
    causes: dict[Cause, list[str]]  # each with the names of the models that it is about, if any
    reasons: list[str]  # in the operator's words
    corrections: list[Correction]
    withdrawn: list[Withdrawal]
    count: int  # of the numbers that changed
    headlines: list[Changed]
    ranks: dict[str, tuple[Rank, Rank]]  # those that changed: before and now
    names: dict[str, str]  # by model id


def read_errata(boards: Boards, on_erratum: Callable[[Erratum, list[Changed]], None]) -> list[Erratum]:
    """Newest first. Only `on_erratum` gets every changed number, so that a long history fits in memory."""
    by_release: dict[str, list[str]] = {}
    for name in boards.without_trials:
        by_release.setdefault(boards.release_of(name), []).append(name)
    errata = []
    for names in (names for names in by_release.values() if len(names) > 1):
        # Withdrawing a question again changes its reason, but no number.
        latest = {each.question: each.reason for name in names for each in boards.manifest(name).withdrawn}
        for before, now, reasons in _replacements(boards, names):
            ids = ids_now(before.manifest, now.manifest)
            changed, ranks = list(_changed_rows(before, now, ids)), _changed_ranks(before, now, ids)
            if ranks or any(each.before for each in changed):
                new = new_withdrawals(before.manifest, now.manifest)
                withdrawn = [replace(each, reason=latest[each.question]) for each in new]
                errata.append(_erratum(boards, before, now, reasons, withdrawn, changed, ranks))
                on_erratum(errata[-1], changed)
    return sorted(errata, key=lambda each: each.board, reverse=True)


def write_changes(folder: Path, erratum: Erratum, changed: list[Changed]) -> None:
    heads = ["model", "metric", "slice", *(f"{figure}_{side}" for side in ("before", "now") for figure in _FIGURES)]
    rows = [[*each[:3], *_figures(each.before), *_figures(each.now)] for each in changed]
    (folder / "errata").mkdir(parents=True, exist_ok=True)
    write_table(folder / "errata" / f"{erratum.board}.csv", {"rows": [heads, *rows]})


def write_list(folder: Path, errata: list[Erratum], *, simulated: bool) -> None:
    fields = ("board", "replaces", "release", "time", "causes", "reasons", "corrections", "withdrawn", "count")
    listed = [{field: getattr(erratum, field) for field in fields} for erratum in errata]
    (folder / "errata.json").write_bytes(msgspec.json.encode({"simulated": simulated, "errata": listed}))


def _replacements(boards: Boards, names: list[str]) -> Iterator[tuple[StoredBoard, StoredBoard, list[str]]]:
    """Each fit board after the one before it. A reason may have been given on an unfit board between them."""
    before, reasons = None, []
    for stored in map(boards.read, names):
        if stored.context.reason:
            reasons.append(stored.context.reason)
        if not stored.board.unfit:
            if before:
                yield before, stored, list(dict.fromkeys(reasons))
            before, reasons = stored, []


def _figures(row: Row | None) -> list[float | None]:
    return [getattr(row, figure) if row else None for figure in _FIGURES]


def _changed_rows(before: StoredBoard, now: StoredBoard, ids: dict[str, str]) -> Iterator[Changed]:
    """Without the numbers of a model that has just joined, which nobody saw before."""
    old = {(ids[row.model], row.metric, row.slice): row for row in before.board.rows}
    models = set(ids.values())
    new = {(row.model, row.metric, row.slice): row for row in now.board.rows if row.model in models}
    for key in sorted(old.keys() | new.keys()):
        if _figures(old.get(key)) != _figures(new.get(key)):
            yield Changed(*key, old.get(key), new.get(key))


def _changed_ranks(before: StoredBoard, now: StoredBoard, ids: dict[str, str]) -> dict[str, tuple[Rank, Rank]]:
    new = {model: standing.rank for model, standing in now.board.standings_by_model.items()}
    old = {ids[model]: standing.rank for model, standing in before.board.standings_by_model.items()}
    return {model: (rank, new.get(model)) for model, rank in old.items() if rank != new.get(model)}


def _erratum(
    boards: Boards,
    before: StoredBoard,
    now: StoredBoard,
    reasons: list[str],
    withdrawn: list[Withdrawal],
    changed: list[Changed],
    ranks: dict[str, tuple[Rank, Rank]],
) -> Erratum:
    corrections, ids = new_corrections(boards, before, now), ids_now(before.manifest, now.manifest)
    names = {ids[model.id]: model.name for model in before.manifest.models}
    shown = {now.board.ranked_by, *headlines(), *(each.ranked_by for each in now.board.divisions.values())}
    return Erratum(
        board=now.name,
        replaces=before.name,
        release=now.manifest.release,
        time=now.context.time,
        causes=causes(boards, before, now, corrected=bool(corrections)),
        reasons=reasons,
        corrections=corrections,
        withdrawn=withdrawn,
        count=len(changed),
        headlines=[each for each in changed if each.slice == ALL and each.metric in shown],
        ranks=ranks,
        names=names | {model.id: model.name for model in now.manifest.models},
    )
