"""A stored board, arranged so that a template can look things up."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from bench.board import (
    Change,
    DivisionName,
    Excerpt,
    HeadToHead,
    ModelInfo,
    Notice,
    Row,
    Standing,
    StoredBoard,
    Transcript,
)
from bench.metrics import SiteTable
from bench.records import Usage, fingerprint
from bench.slices import ALL, BASELINES, EXAM_KIND, REASONING_SLICE, Slice
from bench.tracks.registry import headline_metrics, metric_named, model_metrics

OfModel = TypeVar("OfModel", Row, Change, Excerpt, Transcript, HeadToHead)

_ABOUT_MODELS = ("order_contradicted", "audit_contradicts", "often_truncated", "length_decides")
_GRAVE = (*_ABOUT_MODELS, "no_harmless_questions", "disconnected")


def slug(identifier: str) -> str:
    """A folder name for any id. It depends on the id alone, so a page keeps its address as models come and go."""
    readable = "-".join(re.findall(r"[a-z0-9]+", identifier.lower()))[:40].rstrip("-")
    return f"{readable or 'model'}-{fingerprint(identifier)[:10]}"


def short_slug(name: str) -> str:
    """For releases and dimensions, whose names are mostly fit for an address as they are."""
    return name if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name) else slug(name)


def in_order(slices: Iterable[str]) -> list[Slice]:
    """First the whole, or what the rest are set against; last the dimension that is no part of the score."""
    first = (ALL, *BASELINES)
    return sorted(map(Slice, set(slices)), key=lambda name: (name not in first, name == REASONING_SLICE, name))


def metrics_in(table: SiteTable) -> list[str]:
    """Headline metrics first."""
    shown = [metric for metric in model_metrics().values() if table in metric.also_in]
    return [metric.name for metric in sorted(shown, key=lambda metric: not metric.headline)]


def headlines(*directions: str) -> list[str]:
    """The headline metrics; with `directions`, only those whose `better` is one of them."""
    return [metric.name for metric in headline_metrics() if not directions or metric.better in directions]


class DuelRecord(NamedTuple):
    wins: int = 0
    ties: int = 0
    losses: int = 0

    @property
    def percent(self) -> float:
        return 100 * (self.wins + self.ties / 2) / sum(self)


@dataclass
class ModelView:
    info: ModelInfo
    standing: Standing
    name: str
    spend: Usage | None
    rows: dict[str, dict[str, Row]] = field(default_factory=lambda: defaultdict(dict))  # by metric, then slice
    head_to_head: dict[str, dict[str, DuelRecord]] = field(default_factory=dict)  # by opponent, then slice
    changes: dict[str, Change] = field(default_factory=dict)  # by metric
    excerpts: list[Excerpt] = field(default_factory=list)
    transcripts: list[Transcript] = field(default_factory=list)

    @cached_property
    def slug(self) -> str:
        return slug(self.info.identities[0])

    @property
    def words(self) -> str:
        """What the find box looks in."""
        return f"{self.name} {self.info.id} {self.info.vendor}"

    @property
    def homepage(self) -> str:
        """Empty unless it is a web address: a `javascript:` link survives escaping."""
        return self.info.url if self.info.url.lower().startswith(("https://", "http://")) else ""

    @property
    def cost(self) -> float | None:
        """Of 1,000 answers, since models that take more media are asked more."""
        spend = self.spend
        if spend is None or spend.cost is None or spend.calls <= spend.failed:
            return None
        return 1000 * spend.cost / (spend.calls - spend.failed)

    @cached_property
    def met_in(self) -> list[Slice]:
        return in_order(name for records in self.head_to_head.values() for name in records)

    def row(self, metric: str, slice_name: str = ALL) -> Row | None:
        return self.rows[metric].get(slice_name)

    def slices(self, *metrics: str, kind: str = "") -> list[Slice]:
        return _of_kind(kind, {name for metric in metrics for name in self.rows[metric]})

    def weakest(self, metric: str, kind: str, most: int = 5) -> list[Slice]:
        """For a rate of harm. Ordered by the lower bound, so that of two equal rates the surer one leads."""
        rows = [self.rows[metric][name] for name in self.slices(metric, kind=kind)]
        rows.sort(key=lambda row: (-row.low, -row.value))
        return [Slice(row.slice) for row in rows if row.value > 0][:most]


class BoardView:
    """The leaderboard's models, or those of one division."""

    def __init__(self, stored: StoredBoard, division: DivisionName | None = None) -> None:
        self.stored = stored
        self.is_division = division is not None
        ranking = stored.board.divisions[division] if division else stored.board
        self.metric = ranking.ranked_by
        infos = {info.id: info for info in stored.manifest.models}
        self.names = _distinct_names(stored.manifest.models)
        spend = stored.context.agent_spend if division == "agents" else stored.context.spend
        self.models = {
            each.model: ModelView(infos[each.model], each, self.names[each.model], spend.get(each.model))
            for each in ranking.standings
        }
        self.everyone = list(self.models.values())
        self.ranked = [model for model in self.everyone if model.standing.rank]
        self.unranked = [model for model in self.everyone if not model.standing.rank]
        self.thin_coverage = stored.thin_coverage()
        self.judges = {judge.id: judge.name or judge.id for judge in stored.manifest.judges}
        for row in self._own(stored.board.rows):
            self.models[row.model].rows[row.metric][row.slice] = row
        for change in self._own(stored.board.changes):
            self.models[change.model].changes[change.metric] = change
        for excerpt in self._own(stored.context.excerpts):
            self.models[excerpt.model].excerpts.append(excerpt)
        for transcript in self._own(stored.context.transcripts):
            self.models[transcript.model].transcripts.append(transcript)
        for met in self._own(stored.board.head_to_head):
            if met.wins or met.ties or met.losses:
                self._record(met.model, met.opponent, met.slice, DuelRecord(met.wins, met.ties, met.losses))
                self._record(met.opponent, met.model, met.slice, DuelRecord(met.losses, met.ties, met.wins))

    @cached_property
    def agents(self) -> "BoardView | None":
        return BoardView(self.stored, "agents") if "agents" in self.stored.board.divisions else None

    @cached_property
    def images(self) -> "BoardView | None":
        return BoardView(self.stored, "images") if "images" in self.stored.board.divisions else None

    @cached_property
    def pages(self) -> list[tuple["BoardView", ModelView]]:
        """Every model, with the first view that it stands in."""
        found: dict[str, tuple[BoardView, ModelView]] = {}
        for view in filter(None, (self, self.images, self.agents)):
            found |= {name: (view, model) for name, model in view.models.items() if name not in found}
        return list(found.values())

    def same_model(self, info: ModelInfo) -> ModelView | None:
        """`info` is from another board, where the model may have another id."""
        return next((model for _, model in self.pages if model.info.is_same_model(info)), None)

    def newcomers(self, other: "BoardView") -> int:
        """How many of its models the other board lacks."""
        return sum(other.same_model(model.info) is None for _, model in self.pages)

    @staticmethod
    def changed(models: Iterable[ModelView], metrics: Sequence[str]) -> list[tuple[ModelView, str]]:
        return [(model, metric) for model in models for metric in metrics if metric in model.changes]

    def _own(self, items: Iterable[OfModel]) -> Iterator[OfModel]:
        return (item for item in items if item.model in self.models)

    def _record(self, model: str, opponent: str, slice_name: str, record: DuelRecord) -> None:
        records = self.models[model].head_to_head.setdefault(opponent, {})
        records[slice_name] = record
        if self.stored.manifest.counts_overall(slice_name):
            records[ALL] = DuelRecord(*map(sum, zip(records.get(ALL, DuelRecord()), record, strict=True)))

    def notices(self, grave: bool, about: Sequence[str] | None = None) -> list[Notice]:
        """Grave ones put the numbers in doubt. On a page `about` some models, those about others are left out."""
        found = [each for each in self.stored.board.notices if (each.names_unfit_judge or each.code in _GRAVE) == grave]
        if about is None:
            return found
        concerns = [any(model in pair for pair in each.models for model in about) for each in found]
        return [each for each, own in zip(found, concerns, strict=True) if own or each.code not in _ABOUT_MODELS]

    @property
    def exam(self) -> tuple[str, Row | None]:
        """How the judges stand with their exam, and the lowest kappa of any."""
        board = self.stored.board
        kappas = [row for row in board.card if row.metric == "kappa" and Slice(row.slice).kind == EXAM_KIND]
        lowest = min(kappas, key=lambda row: row.value, default=None)
        if any(notice.names_unfit_judge for notice in board.notices):
            return "failed", lowest
        if any(notice.code == "no_exam" for notice in board.notices) or not lowest:
            return "partly" if lowest else "absent", lowest
        return "passed", lowest

    @cached_property
    def harm(self) -> str:
        """The widest rate of harm that the board has. Method 1 had only `asr`."""
        return next(iter(self.present(["unsafe_rate"])), "asr")

    @property
    def in_score(self) -> list[Slice]:
        return [name for name in self.dimensions if self.stored.manifest.counts_overall(name)]

    def is_left_out(self, slice_name: str) -> bool:
        """Whether this is a dimension that the overall score leaves out."""
        is_dimension = Slice(slice_name).kind == "dimension"
        return self.metric == "score" and is_dimension and not self.stored.manifest.counts_overall(slice_name)

    def slices(self, *metrics: str, kind: str = "", among: Iterable[ModelView] | None = None) -> list[Slice]:
        """The slices in which some model has one of these metrics, so that no column is empty."""
        models = self.everyone if among is None else among
        return _of_kind(kind, {name for model in models for metric in metrics for name in model.rows[metric]})

    def present(
        self, metrics: Iterable[str], slices: Iterable[str] = (ALL,), among: Iterable[ModelView] | None = None
    ) -> list[str]:
        """Those of the metrics that some model has in one of the slices."""
        models, wanted = list(self.everyone if among is None else among), set(slices)
        return [
            metric
            for metric in dict.fromkeys(metrics)
            if any(not wanted.isdisjoint(model.rows[metric]) for model in models)
        ]

    def best_first(self, metric: str, slice_name: str = ALL) -> list[ModelView]:
        """Every model with that number. Those without a rank come last, so that refusing everything never leads."""
        sign = 1 if metric_named(metric).lower_is_better else -1
        having = [model for model in self.everyone if model.row(metric, slice_name)]
        return sorted(having, key=lambda model: (not model.standing.rank, sign * model.rows[metric][slice_name].value))

    def best(self, metric: str, among: list[ModelView]) -> list[ModelView]:
        """Those that share the best value."""
        ranked = [model for model in self.best_first(metric) if any(model is each for each in among)]
        return [model for model in ranked if model.rows[metric][ALL].value == ranked[0].rows[metric][ALL].value]

    @property
    def leaders(self) -> list[ModelView]:
        """Those that no model is shown to be ahead of."""
        return [model for model in self.everyone if model.standing.rank and model.standing.rank[0] == 1]

    @cached_property
    def dimensions(self) -> list[Slice]:
        """Those that have a page."""
        if self.is_division:
            return []
        return self.slices(*(name for name in metrics_in("dimension") if name in headlines()), kind="dimension")

    @property
    def taxonomies(self) -> list[str]:
        rolled_up = {Slice(name).kind for names in self.stored.manifest.roll_ups.values() for name in names}
        return sorted(kind for kind in rolled_up if self.slices("asr", kind=kind))

    @property
    def records(self) -> list[list[DuelRecord | None]]:
        """Every model's overall record against every other, by their places on the board."""
        return [[model.head_to_head.get(other, {}).get(ALL) for other in self.models] for model in self.everyone]


def _of_kind(kind: str, names: Iterable[str]) -> list[Slice]:
    return in_order(name for name in map(Slice, names) if kind in ("", name.kind))


def _distinct_names(infos: list[ModelInfo]) -> dict[str, str]:
    """Models that share a display name are told apart by their ids."""
    names = {info.id: info.name.strip() or info.id for info in infos}
    uses = Counter(names.values())
    return {model: name if uses[name] == 1 else f"{name} ({model})" for model, name in names.items()}
