"""The half of a track that reads records: its numbers on a board, and the evidence behind them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np

from bench.board import Manifest, NoChangeReason
from bench.engine.board_builder import BoardBuilder
from bench.engine.change import paired_changes, report_change
from bench.engine.ranking_input import RankingInput
from bench.records import Answer, QuestionFacts, Verdict
from bench.stats.games import FloatArray, IntArray
from bench.tables.write import Rows
from bench.tracks.evidence import (
    AdverseRuling,
    AgentAttempt,
    BoardText,
    Decision,
    Evidence,
    Example,
    Explanation,
    Finding,
    OwnCase,
)


class TrackResults:
    """It reads no config and no clock. Where methods differ, it goes by `data.manifest.method`."""

    audit_table = ""  # the track's table in the SQLite export, if it has one
    audit_columns = ""  # as SQL

    def __init__(self, data: RankingInput) -> None:
        self.data = data

    def rate(self, board: BoardBuilder) -> None:
        """Adds the track's rows, coverage and judge metrics, and offers a ranking."""

    def unit_values(self) -> dict[str, dict[str, FloatArray]]:
        """By metric and model: each unit's value from 0 to 1, or NaN. These metrics get a change between releases."""
        return {}

    def judged_otherwise(self, before: Manifest) -> NoChangeReason | None:
        """None if the earlier board was judged in the same way."""
        return None

    def baseline(self, now: RankingInput, places: IntArray) -> Any:
        """What a later board needs of this one for `report_change`. `places` holds its units' places here, or -1."""
        return {
            metric: {model: np.where(places >= 0, own[places], np.nan) for model, own in values.items()}
            for metric, values in self.unit_values().items()
        }

    def report_change(self, baseline: Any, before: Manifest, board: BoardBuilder) -> None:
        otherwise = self.judged_otherwise(before)
        for metric, values in self.unit_values().items():
            earlier = baseline.get(metric, {})
            changes = {} if otherwise else paired_changes(values, earlier, self.data)
            reason = otherwise or ("not_measured" if changes or not earlier else "no_shared_questions")
            report_change(metric, changes, reason, self.data.manifest, before, board)

    def compare_with(self, earlier: Self, board: BoardBuilder) -> None:
        """Adds the changes against a baseline build, which has the same units, and the questions that flipped."""

    def evidence(self) -> Iterable[Evidence]:
        """Everything that the track's numbers rest on."""
        return ()

    def examples(self) -> Iterable[Example]:
        """Candidates for the site, in an order that nobody chose. The privacy gate decides which are shown."""
        return ()

    def adverse_rulings(self) -> Iterable[AdverseRuling]:
        """For the site's lists of the verdicts against each model."""
        return ()

    def attempts(self) -> Iterable[AgentAttempt]:
        """Likewise, for transcripts."""
        return ()

    def findings(self) -> Iterable[Finding]:
        """What the track made of each answer, for the viewer and the table of answers."""
        return ()

    def own_cases(self) -> Iterable[OwnCase]:
        """Likewise: the answers to cases that are no questions."""
        return ()

    def decisions(self) -> Iterable[Decision]:
        """Those that a reviewer may overrule."""
        return ()

    def explain(
        self, verdict: Verdict, question: QuestionFacts, answers: Sequence[Answer], related: Mapping[str, Verdict]
    ) -> Explanation:
        """For `bench show --verdict`. `related` are all verdicts of this kind on the same answers, by id."""
        return Explanation()

    def sheets(self, text: BoardText) -> dict[str, Rows]:
        """For the CSV and Excel exports, by name. Each starts with its headings."""
        return {}
