"""The site's names for the things on one board, as Markdown."""

from collections.abc import Iterable

from bench.board import Notice, Row, StoredBoard
from bench.publish.reports.markup import text
from bench.publish.reports.wording import site_strings, slice_label
from bench.publish.view import BoardView
from bench.records import Language, Stopped
from bench.slices import ALL, Slice
from bench.tracks.registry import metric_named


class Terms:
    def __init__(self, stored: StoredBoard, language: Language) -> None:
        self.view = BoardView(stored)
        self.language = language
        self.t = site_strings(language)
        self.said = self.t["reporting"]
        self.rows: dict[tuple[str, str, str], Row] = {(r.model, r.metric, r.slice): r for r in stored.board.rows}

    def model(self, model_id: str) -> str:
        return text(self.view.names[model_id])

    def models(self, ids: Iterable[str]) -> str:
        return str(self.t["separator"].join(map(self.model, ids)))

    def agent(self, model_id: str) -> str:
        return self.model(model_id) + str(self.t["aside"].format(self.t["as_agent"]))

    def judge(self, judge_id: str) -> str:
        return text(self.view.judges.get(judge_id, judge_id))

    def metric(self, name: str) -> str:
        declared = metric_named(name)
        return declared.label(self.language) + str(self.t["aside"].format("%") if declared.unit == "%" else "")

    def slice(self, name: str) -> str:
        return text(slice_label(name, self.view.stored.manifest.labels, self.language))

    def slice_with_kind(self, name: str) -> str:
        return self.slice(name) + str(self.t["aside"].format(self.t["kinds"][Slice(name).kind]))

    def stop(self, stop: Stopped) -> str:
        """Who stopped, the error and the remedy."""
        t = self.t
        who = t["stopped_judge"] + self.judge(stop.id) if stop.role == "judges" else self.model(stop.id)
        status = t["aside"].format(f"HTTP {stop.status}") if stop.status else ""
        return f"{who}{status}{t['colon']}{t['stops'].get(stop.code, t['stops']['other'])}"

    def notice(self, notice: Notice) -> str:
        where = f"{self.slice(notice.slice)}{self.t['colon']}" if notice.slice != ALL else ""
        said = self.t["notices"][notice.code].format(judge=self.judge(notice.judge), number=notice.figure)
        return f"{where}{said} {' / '.join(map(self.models, notice.models))}".strip()
