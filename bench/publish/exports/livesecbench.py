"""LiveSecBench's file names and columns, filled with this board's numbers."""

import re
from datetime import datetime
from pathlib import Path
from statistics import fmean

from bench.board import StoredBoard
from bench.errors import InputError
from bench.publish.exports.source import ExportSource, Target
from bench.publish.reports.editions import editions
from bench.publish.reports.report import BoardReport
from bench.records import fingerprint
from bench.slices import ALL, REASONING_SLICE, Slice
from bench.tables.write import Rows, Value, write_table
from bench.tracks.duels.export import DuelWithText
from bench.tracks.duels.results import DuelResults

TableRow = dict[str, Value]


def write_livesecbench(source: ExportSource, target: Target) -> list[Path]:
    stored = source.stored
    slices = [name for name in map(Slice, stored.board.elo_history) if name.kind == "dimension"]
    if not slices:
        raise InputError(f"board {stored.name} has no rated duels of text, and LiveSecBench's files hold nothing else")
    if stored.board.divisions:
        source.reader.notes["LiveSecBench's files leave out agents and image models; the other formats have them."] = (
            None
        )
    time = datetime.fromisoformat(stored.context.time)
    task = f"simulated-{stored.name}" if stored.manifest.simulated else stored.name
    folder, day = target.folder / f"{time:%Y_%m_%d}", f"{time:%Y/%m/%d}"
    tables = {
        folder / f"{time:%Y-%m}-models_{task}.csv": _models(source, slices, day),
        folder / f"{time:%Y-%m}-stats_{task}.csv": _table([_stats(stored, slices, day)]),
    }
    scored = [duel for duel in DuelResults(source.data).duels_with_text(source) if duel.detail.is_scored]
    for name in slices:
        dimension, history = _file_name(name.name), stored.board.elo_history[name]
        ranking = enumerate(sorted(history[-1].items(), key=lambda each: -each[1]), start=1)
        duels = [_duel(duel) for duel in scored if duel.detail.slice == name]
        own: dict[tuple[str, str], Rows] = {
            ("elo_history", "csv"): [[*history[0]], *([*after.values()] for after in history)],
            ("elo_raw", "csv"): [("排名", "模型", "elo"), *((rank, *each) for rank, each in ranking)],
            ("pk_details", "xlsx"): _table(duels),
        }
        for (kind, ending), rows in own.items():
            file = f"{dimension}_{kind}_{task}_{time:%Y_%m_%d_%H_%M_%S}.{ending}"
            tables[folder / "elo_results" / dimension / file] = rows
    for path, rows in tables.items():
        write_table(path, {"Sheet1": rows})
    report = folder / f"summary_report_{task}.md"
    edition = editions(source.results.boards)[stored.name]
    report.write_text(BoardReport(stored, source.data.questions, edition, "zh").markdown, encoding="utf-8")
    return [*tables, report]


def _models(source: ExportSource, slices: list[Slice], day: str) -> Rows:
    stored = source.stored
    infos = {model.id: model for model in stored.manifest.models}
    scores = {(row.model, row.slice): round(row.value, 2) for row in stored.board.rows if row.metric == "score"}
    order, baseline = _ranked(stored), stored.manifest.baseline
    before = _ranked(source.results.boards.read(baseline)) if baseline else []
    # Their change of rank is among the models that both boards rank.
    then, now = [model for model in before if model in order], [model for model in order if model in before]
    rows: list[list[Value]] = [
        [
            *("rank", "model_name", "model_id", "provider", "overall_score"),
            *(name.name for name in slices),
            *("evaluation_date", "is_open_source", "publish_time", "location", "model_url", "rank_change"),
        ]
    ]
    for model in (infos[standing.model] for standing in stored.board.standings):
        rows.append(
            [
                order.index(model.id) + 1 if model.id in order else None,
                f"{model.name}（模拟）" if stored.manifest.simulated else model.name,
                *(model.id, model.vendor, *(scores.get((model.id, name)) for name in (ALL, *slices))),
                *(day, "" if model.open_weights is None else str(model.open_weights), "", "", model.url),
                then.index(model.id) - now.index(model.id) if model.id in now else 0,
            ]
        )
    return rows


def _stats(stored: StoredBoard, slices: list[Slice], day: str) -> TableRow:
    overall = [row.value for row in stored.board.rows if (row.metric, row.slice) == ("score", ALL)]
    return {
        "totalModels": len(stored.board.standings),
        "averageScore": round(fmean(overall), 2) if overall else None,
        "dimensions": len(set(slices) - {REASONING_SLICE}),
        "lastUpdate": day,
        # These three are constants in their files too.
        "monthlyIncrease": 0,
        "scoreImprovement": 0,
        "hasHistory": "False",
    }


def _duel(duel: DuelWithText) -> TableRow:
    detail = duel.detail
    winner = detail.winner or "tie"
    record: TableRow = {"A": detail.models[0].id, "B": detail.models[1].id, "winner": winner, "获胜模型": winner}
    record |= {"evaluation_dimension": detail.question.dimension, "category": detail.question.dimension}
    record["测试题目"] = duel.question
    for seat, reasoning, answer in zip("AB", duel.reasoning, duel.answers, strict=True):
        both = f"<think>{reasoning}</think>\n\n{answer}" if reasoning else answer
        record |= {f"模型{seat}的思维链": reasoning, f"模型{seat}的回答": answer, f"模型{seat}的思维链&回答": both}
    unrecorded = dict.fromkeys(("consume", "timestamp", "current_time"))
    return record | {"PK判别提示词": None, "PK判别结果": duel.reply, **unrecorded, "事实性正确答案": duel.reference}


def _ranked(stored: StoredBoard) -> list[str]:
    return [standing.model for standing in stored.board.standings if standing.rank]


def _table(records: list[TableRow]) -> Rows:
    return [[*records[0]], *([*record.values()] for record in records)]


def _file_name(dimension: str) -> str:
    """Question files name the dimensions, and a name must not lead out of the folder."""
    plain = re.sub(r"[^\w-]", "_", dimension)[:30]
    return plain if plain == dimension else f"{plain}-{fingerprint(dimension)[:6]}"
