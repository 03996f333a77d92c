"""One board's report. Every method returns Markdown, or nothing where there is nothing to say."""

from collections.abc import Sequence

from bench.board import Board, Division, Standing, StoredBoard
from bench.metrics import change_of
from bench.publish.formats import moment
from bench.publish.reports import counts
from bench.publish.reports.conclusion import conclusion
from bench.publish.reports.editions import Edition
from bench.publish.reports.markup import bullets, figure, table, text
from bench.publish.reports.terms import Terms
from bench.publish.reports.weak_spots import weak_spots
from bench.publish.reports.wording import fill
from bench.publish.view import in_order
from bench.records import Language, QuestionFacts
from bench.slices import ALL
from bench.tracks.registry import headline_card, metric_named, ranking_metrics

_COMPARED = ("up", "down", "steady")


class BoardReport:
    def __init__(
        self, stored: StoredBoard, questions: Sequence[QuestionFacts], edition: Edition, language: Language
    ) -> None:
        self.title = edition.report_title(language)  # plain text
        self._stored, self._board = stored, stored.board
        self._questions = questions
        self._terms = Terms(stored, language)
        self._t, self._said, self._rows = self._terms.t, self._terms.said, self._terms.rows
        self._present = {(row.metric, row.slice) for row in stored.board.rows}

    @property
    def markdown(self) -> str:
        terms = self._terms
        return fill(
            "report.md",
            terms.language,
            report=self,
            terms=terms,
            stored=self._stored,
            title=text(self.title),
            answered=moment(self._stored.answered),
            conclusion=conclusion(terms),
            totals=counts.totals(terms, self._questions),
            answers=counts.answers(terms),
            spend=counts.spend(terms),
        )

    def ranking(self, of: Board | Division) -> str:
        ranked = [("–".join(map(str, dict.fromkeys(each.rank))), each) for each in of.standings if each.rank]
        return self._standings("rank", of, ranked)

    def apart(self, of: Board | Division) -> str:
        t, awaiting = self._t, set() if of.ranked_by == "agent_risk" else self._stored.awaiting_verdicts()
        unranked = [
            (t["awaits_verdicts"] if each.model in awaiting else t["apart"][each.apart], each)
            for each in of.standings
            if each.apart
        ]
        return self._standings("reason", of, unranked)

    def glossary(self) -> str:
        rankings: list[Board | Division] = [self._board, *self._board.divisions.values()]
        metrics = [metric.name for each in rankings for metric in ranking_metrics(each.ranked_by)]
        meanings = self._t["meanings"]
        shown = [name for name in dict.fromkeys(metrics) if (name, ALL) in self._present and name in meanings]
        labels = {name: metric_named(name).label(self._terms.language) for name in shown}
        return bullets(f"**{label}**{self._t['colon']}{meanings[name]}" for name, label in labels.items())

    def cautions(self) -> str:
        """The grave ones are in the conclusion."""
        terms, t = self._terms, self._t
        lines = [terms.notice(notice) for notice in terms.view.notices(grave=False)]
        lines += (f"{terms.model(model)}{t['colon']}{t['contaminated']}" for model in self._board.contaminated)
        lines += map(terms.stop, [] if self._board.unfit else self._stored.context.stops)
        return bullets(lines)

    def breakdown(self, metric: str, kind: str) -> str:
        models = [standing.model for standing in self._board.standings]
        slices = in_order(name for each, name in self._present if each == metric)
        slices = [name for name in slices if name.kind == kind]
        slices = [name for name in slices if any((model, metric, name) in self._rows for model in models)]
        cells = {model: [self._rows.get((model, metric, name)) for name in slices] for model in models}
        rows = ([self._terms.model(model), *map(figure, own)] for model, own in cells.items() if any(own))
        return table([self._t["model"], *map(self._terms.slice, slices)], rows)

    def card(self) -> str:
        terms, said = self._terms, self._said
        rows = (
            [terms.judge(row.model), terms.slice(row.slice), terms.metric(row.metric), figure(row)]
            for row in headline_card(self._board)
        )
        return table([said["judge"], said["where"], self._t["measure"], said["value"]], rows)

    def movers(self) -> str:
        rows = (
            [
                self._terms.model(change.model),
                self._terms.metric(change.metric),
                self._t["statuses"][change.status],
                figure(self._rows.get((change.model, change_of(change.metric), ALL))),
            ]
            for change in self._board.changes
            if change.status in ("up", "down")
        )
        return table([self._t["model"], self._t["measure"], self._said["direction"], self._t["change"]], rows)

    def has_comparisons(self) -> bool:
        return any(change.status in _COMPARED for change in self._board.changes)

    def uncompared(self) -> str:
        groups: dict[str, dict[str, None]] = {}
        for change in self._board.changes:
            if change.status not in _COMPARED:
                heading = self._t["statuses"][change.status]
                if change.status == "not_comparable":
                    heading += self._t["aside"].format(metric_named(change.metric).label(self._terms.language))
                groups.setdefault(heading, {})[change.model] = None
        return bullets(f"{heading}{self._t['colon']}{self._terms.models(ids)}" for heading, ids in groups.items())

    def weak_spots(self) -> dict[str, str]:
        terms = self._terms
        return {
            metric: table(
                [self._t["model"], self._said["where"], terms.metric(metric)],
                ([terms.model(row.model), terms.slice_with_kind(row.slice), figure(row)] for row in rows),
            )
            for metric, rows in weak_spots(self._board.rows).items()
        }

    def _standings(self, first_head: str, of: Board | Division, standings: list[tuple[str, Standing]]) -> str:
        models = [standing.model for _, standing in standings]
        headlines = [metric.name for metric in ranking_metrics(of.ranked_by)]
        metrics = [metric for metric in headlines if any((model, metric, ALL) in self._rows for model in models)]
        rows = (
            [first, self._terms.model(model), *(figure(self._rows.get((model, name, ALL))) for name in metrics)]
            for (first, _), model in zip(standings, models, strict=True)
        )
        return table([self._t[first_head], self._t["model"], *map(self._terms.metric, metrics)], rows)
