"""The site's data files, which both languages share."""

import shutil
from pathlib import Path

import msgspec

from bench.board import Row, StoredBoard
from bench.publish.view import BoardView, ModelView
from bench.tables.write import Value, write_table

# Scripts read these by position, so a new one goes at the end.
_COLUMNS = (
    *(*Row.__struct_fields__, "release", "simulated"),
    *("name", "rank", "rank_worst", "ranking", "cost", "currency", "answered"),
)


def write_board(folder: Path, stored: StoredBoard) -> None:
    manifest, board = stored.manifest, stored.board
    document = {
        "board": stored.name,
        "release": manifest.release,
        "time": stored.context.time,
        "answered": stored.answered,
        "simulated": manifest.simulated,
        "ranked_by": board.ranked_by,
        "currency": manifest.currency,
        "models": manifest.models,
        "standings": board.standings,
        "divisions": board.divisions,
        "rows": board.rows,
        "changes": board.changes,
        "contaminated": board.contaminated,
        "meetings": board.head_to_head,
        "card": board.card,
        "withdrawn": manifest.withdrawn,
        "spend": {model: msgspec.structs.asdict(usage) for model, usage in stored.context.spend.items()},
    }
    (folder / "boards").mkdir(parents=True, exist_ok=True)
    (folder / "boards" / f"{stored.name}.json").write_bytes(msgspec.json.encode(document))


def write_latest(folder: Path, view: BoardView) -> None:
    """After `write_board`."""
    stored, manifest = view.stored, view.stored.manifest
    shutil.copyfile(folder / "boards" / f"{stored.name}.json", folder / "latest.json")
    of_model = {model.info.id: _model_cells(own, model) for own, model in view.pages}
    origin = (manifest.release, manifest.simulated)
    rows = [(*msgspec.structs.astuple(row), *origin, *of_model[row.model]) for row in stored.board.rows]
    write_table(folder / "latest.csv", {"rows": [_COLUMNS, *rows]})


def _model_cells(view: BoardView, model: ModelView) -> tuple[Value, ...]:
    stored = view.stored
    best, worst = model.standing.rank or (None, None)
    ranking = "agents" if view.metric == "agent_risk" else "images" if model.info.output == "image" else "text"
    cost = model.cost and round(model.cost, 6)
    answered = stored.context.answered.get(model.info.id, stored.answered)
    return model.name, best, worst, ranking, cost, stored.manifest.currency, answered
