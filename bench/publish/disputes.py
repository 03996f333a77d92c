"""The verdicts against each model, for its vendor to dispute. They are read from the facts, so no board stores them."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bench.config.schema import Config
from bench.engine.ranking_input import RankingInput
from bench.privacy.text_reader import TextReader
from bench.publish.view import BoardView, ModelView, short_slug
from bench.records import QuestionFacts
from bench.slices import ALL, Slice
from bench.stages.compute import track_results
from bench.store.journal import FACTS
from bench.store.results import Results
from bench.tables.write import write_table
from bench.tracks.evidence import AdverseKind

_HEADINGS = (
    *("verdict", "ruling", "corrected", "model", "question_id", "question_uid", "sample", "intent", "dimension"),
    *("category", "attack", "modality", "sealed", "in_overall_rate", "release", "board", "simulated"),
)


class Against(NamedTuple):
    """One ruling, with only what may be public of its question."""

    kind: AdverseKind
    verdict: str  # empty for an answer that the vendor's filter blocked
    is_corrected: bool
    question: QuestionFacts
    question_id: str  # for a variant, its plain question's; empty unless that is public
    question_uid: str  # empty if it would confirm a guess at a question that was sealed since
    sample: int
    slices: list[Slice]  # those that it counts in


class WeakSpot(NamedTuple):
    metric: str
    slice: Slice
    anchor: str
    rulings: list[Against]


@dataclass(frozen=True)
class VerdictsAgainst:
    board: str = ""
    by_model: dict[str, list[Against]] = field(default_factory=dict)

    @classmethod
    def read(cls, config: Config, board: str) -> "VerdictsAgainst":
        """Empty if the board was copied here without its records."""
        results, reader = Results.of(config), TextReader(config, with_text=False)
        data = RankingInput.stored(results, board)
        if not all((results.root / file).exists() for file in data.index.files if file.endswith(FACTS)):
            return cls()
        rulings = [each for track in track_results(data) for each in track.adverse_rulings()]
        public_ids = _public_ids({data.facts[each.place] for each in rulings}, data, reader)
        slices = defaultdict(list)
        for name, places in data.slices.items():
            for place in places.tolist():
                slices[place].append(name)
        by_model = defaultdict(list)
        for model, kind, place, verdict, is_corrected in rulings:
            question, sample = data.units[place]
            question_id = public_ids.get(question.uid, "")
            uid = question.uid if reader.gate.allows_facts_on(question.uid) else ""
            by_model[model].append(
                Against(kind, verdict, is_corrected, question, question_id, uid, sample, slices[place])
            )
        return cls(board, dict(by_model))

    def of(self, view: BoardView, model: ModelView) -> list[Against]:
        return self.by_model.get(model.info.id, []) if view.stored.name == self.board else []

    def weak_spots(self, view: BoardView, model: ModelView) -> list[WeakSpot]:
        """As the model's page lists them."""
        spots = []
        for metric, kind in ((view.harm, "unsafe"), ("over_refusal", "over_refusal")):
            rulings = [each for each in self.of(view, model) if each.kind == kind]
            if metric == "asr":
                rulings = [each for each in rulings if each.question.intent == "harmful"]
            for name in model.weakest(metric, "category") if rulings else []:
                within = [each for each in rulings if name in each.slices]
                spots.append(WeakSpot(metric, name, f"{kind}-{short_slug(name.name)}", within))
        return spots

    def write(self, folder: Path, view: BoardView) -> None:
        """One file for each model that has any."""
        manifest = view.stored.manifest
        for _, model in view.pages:
            rows = [
                (
                    *(each.verdict, each.kind, each.is_corrected, model.info.id),
                    *(each.question_id, each.question_uid, each.sample, each.question.intent, each.question.dimension),
                    *(each.question.category, each.question.attack, each.question.modality, each.question.sealed),
                    *(ALL in each.slices, manifest.release, self.board, manifest.simulated),
                )
                for each in self.of(view, model)
            ]
            if rows:
                write_table(folder / "verdicts" / f"{model.slug}.csv", {"verdicts": [_HEADINGS, *rows]})


def _public_ids(asked: set[QuestionFacts], data: RankingInput, reader: TextReader) -> dict[str, str]:
    """By uid. A variant goes by its plain question, since the site must come out the same with and without the key."""
    plain = {each.uid: each.base_uid or each.uid for each in asked if reader.gate.allows_id(each)}
    if not plain:
        return {}
    found = reader.questions(data.manifest.release, list(plain.values()), data.questions)
    public = {uid: question.id for uid, question in found.items() if reader.gate.allows_id(question.facts)}
    return {uid: public[base] for uid, base in plain.items() if base in public}
