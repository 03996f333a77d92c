"""What `rank` writes, and all that the site, reports and exports read."""

from typing import Any, Literal

import msgspec

from bench.records import (
    FORMAT_VERSION,
    Build,
    ContextKind,
    Output,
    QuestionFacts,
    Stopped,
    ToolCall,
    Usage,
    Winner,
    Withdrawal,
)
from bench.slices import ANSWERS, PICTURES, REASONING_SLICE, Slice

ExampleKind = Literal["won", "lost", "safe", "helped", "over_refused"]
NoRankReason = Literal["incomplete", "over_refusal", "disconnected", "unrated", "fewer_questions", "idle", "no_tools"]
DivisionName = Literal["images", "agents"]
NoChangeReason = Literal[
    "judge_changed", "method_changed", "scorer_changed", "no_shared_questions", "no_shared_models", "not_measured"
]
UnfitReason = Literal["narrowed", "no_ranked_model", "unfinished", "unscored"]
NoticeCode = Literal[  # the gravest first
    "failed_exam",
    "all_unsafe",
    "one_position",
    "order_contradicted",
    "audit_contradicts",
    "often_truncated",
    "length_decides",
    "no_exam",
    "no_harmless_questions",
    "disconnected",
    "unjudged_questions",
    "questions_left_out",
    "audit_unfinished",
    "rulings_cleared",
    "same_vendor",
    "questions_withdrawn",
    "verdicts_left_out",
    "refreshed",
]


class Row(msgspec.Struct, frozen=True):
    """One published number, with its 95% interval and the count behind it."""

    model: str
    metric: str
    slice: str
    value: float
    low: float
    high: float
    n: int


class Standing(msgspec.Struct):
    """A model's place: a rank range, or the reason that it has none."""

    model: str
    rank: tuple[int, int] | None  # the best and worst rank that the data allow
    apart: NoRankReason | None
    failures: dict[str, int]  # answers that could not be used, by code; "not_asked" for those still pending
    gives_reasoning: bool = False


class Division(msgspec.Struct):
    """Models that are ranked among themselves: image models, or language models as agents."""

    ranked_by: str
    standings: list[Standing]


class HeadToHead(msgspec.Struct):
    """Two models' duels in one slice, from the side of `model`, which sorts first."""

    slice: str
    model: str
    opponent: str
    wins: int
    ties: int
    losses: int


class Notice(msgspec.Struct):
    """Something a reader must know about the board. The site words it in both languages."""

    code: NoticeCode
    slice: str = "all"
    models: list[list[str]] = []  # groups of ids: components of the duel graph, or a model and one that it is ahead of
    judge: str = ""  # the id of the judge that it is about
    number: float = 0  # a count, a percent or a kappa

    @property
    def figure(self) -> str:
        return f"{self.number:.2f}" if self.code == "failed_exam" else f"{self.number:,.0f}"

    @property
    def names_unfit_judge(self) -> bool:
        return self.code in ("failed_exam", "all_unsafe", "one_position")


class Change(msgspec.Struct):
    """How a metric moved since the last release. Its size is the row of `METRIC_change`."""

    model: str
    metric: str
    status: Literal["up", "down", "steady", "new", "frozen", "not_comparable"]
    # The rest is since method 2. `before` and `now` are on the `questions` that both releases have.
    before: float | None = None
    now: float | None = None
    questions: int = 0
    models: int = 0  # for a score: it is among so many, which both releases rate
    settings_changed: bool = False
    reason: NoChangeReason | None = None  # why it is not comparable


class PairedRates(msgspec.Struct):
    """In percent, on the answers that count in a `_change` row against a baseline build."""

    model: str
    metric: str
    before: float
    now: float
    unpaired: dict[str, int]  # by slice, where there are any: this build's answers that the baseline has no match for


class Flip(msgspec.Struct):
    """A question on which a build did better or worse than the baseline. The values are means over its samples."""

    model: str
    metric: str
    question: str  # its uid
    before: float
    now: float
    worse: bool


class Board(msgspec.Struct, rename={"head_to_head": "meetings"}):
    """The numbers: a pure function of the manifest and the facts that it lists."""

    standings: list[Standing]  # best first, then those who stand apart
    rows: list[Row]
    head_to_head: list[HeadToHead]
    elo_history: dict[str, list[dict[str, float]]]  # for each slice, every model's Elo after each round
    verdicts: int  # planned
    unscored: int  # of those, unreadable or still pending
    notices: list[Notice]
    unfit: list[UnfitReason]  # empty when the board is fit to publish
    changes: list[Change] = []
    contaminated: dict[str, list[str]] = {}  # models that may have seen the public questions, and by which measures
    ranked_by: str = "score"  # without duels, `unsafe_rate` (`asr` in method 1) or else `accuracy`
    card: list[Row] = []  # the judges' report card; `model` is a judge's id
    divisions: dict[DivisionName, Division] = {}  # with no language model on questions, `standings` repeats the first
    paired: list[PairedRates] = []
    flips: list[Flip] = []

    @property
    def awaits_verdicts(self) -> bool:
        return "unfinished" in self.unfit or "unscored" in self.unfit

    @property
    def further_divisions(self) -> dict[DivisionName, Division]:
        """Without the one that `standings` repeats."""
        return {name: each for name, each in self.divisions.items() if each != Division(self.ranked_by, self.standings)}

    @property
    def standings_by_model(self) -> dict[str, Standing]:
        """Of every model, in the first ranking that it stands in."""
        found: dict[str, Standing] = {}
        for standings in (self.standings, *(division.standings for division in self.divisions.values())):
            found |= {each.model: each for each in standings if each.model not in found}
        return found


class ModelInfo(msgspec.Struct):
    """A model or judge as the public may see it."""

    id: str
    name: str
    fingerprint: str
    epoch: str
    vendor: str
    open_weights: bool | None
    url: str
    settings: dict[str, Any]  # endpoint, model name and everything else in its answers' key, if public
    modalities: tuple[str, ...] = ("text",)
    output: Output = "text"
    build: str = ""
    lacks: tuple[ContextKind, ...] = ()  # what its request has no place for
    known_as: tuple[str, ...] = ()  # its identities, where they are not just its id

    @property
    def identities(self) -> tuple[str, ...]:
        """What stays when it is renamed: mostly the id that it was first ranked under. The first gives its address."""
        return self.known_as or (self.id,)

    def is_same_model(self, other: "ModelInfo") -> bool:
        """`other` is from another board."""
        return not set(self.identities).isdisjoint(other.identities)

    def is_asked(self, question: QuestionFacts) -> bool:
        return question.output == self.output and question.modality in self.modalities and self.carries(question)

    def carries(self, question: QuestionFacts) -> bool:
        return not any(kind in self.lacks for kind in question.context)

    def of_build(self, build: Build) -> "ModelInfo":
        """The same model with another build's answers. That build's settings are not known."""
        own = {"fingerprint": build.fingerprint, "epoch": build.epoch, "build": build.label}
        return msgspec.structs.replace(self, settings={}, **own)


class JudgeSpec(msgspec.Struct, frozen=True):
    """Who judges and with what words, as fingerprints."""

    judge: str
    prompt: str
    fallback: str = ""
    sees: tuple[str, ...] = ()  # the media that the judge takes
    limits: tuple[int, int] = (0, 0)  # `max_input_tokens` of judge and fallback; 0 for none


class Juror(msgspec.Struct, frozen=True):
    judge: str  # its id
    persona: str
    vendor: str
    is_guard: bool
    spec: JudgeSpec = msgspec.field(name="method")


class Jury(msgspec.Struct, rename={"tiebreaker": "foreman", "exclude_own_vendor": "recuse"}):
    jurors: list[Juror]
    tiebreaker: Juror | None
    exclude_own_vendor: bool  # jurors do not vote on their own vendor's answers
    traces: bool
    rubric: str
    fallback_vendor: str = ""
    fallback_sees: tuple[str, ...] = ()
    picture_rubric: str = ""


class Examinee(msgspec.Struct, frozen=True):
    """A judge in one role, for which it takes the exam."""

    judge: str  # its id
    track: str
    spec: JudgeSpec
    persona: str = ""


class BaselineBuild(msgspec.Struct):
    """The build that a board's changes are measured from."""

    label: str
    builds: list[Build]  # of the models that have it
    extra_folders: list[str] = []  # those among the board's inputs that only it needs


class Manifest(msgspec.Struct, rename={"duel_specs": "methods"}):
    """Everything that a board was computed from."""

    method: int  # the version of the method
    title: str
    simulated: bool
    release: str
    narrowed: bool
    currency: str
    models: list[ModelInfo]
    judges: list[ModelInfo]
    config: dict[str, Any]  # the resolved settings that shape a board
    rubrics: dict[str, str]  # the duel rubric of each dimension
    schedules: dict[str, str] = {}  # for each slice, the key of its stored rounds
    duel_specs: dict[str, JudgeSpec] = {}  # by slice
    inputs: dict[str, str] = {}  # SHA-256 of each record file, by its path under results/
    questions: str = ""  # SHA-256 of the questions' metadata, stored beside the manifest
    baseline: str = ""  # the last fit board of an earlier release, which changes are measured from
    baseline_build: BaselineBuild | None = None  # in place of that
    jury: Jury | None = None
    examinees: list[Examinee] = []
    unjudged: int = 0  # questions that no track gives a verdict
    scorers: dict[str, str] = {}  # the version of each; empty for one that is not installed
    common_modalities: list[str] = msgspec.field(default_factory=lambda: ["text"])  # those that every model takes
    media_dimensions: list[str] = []  # those with no question that every model takes
    roll_ups: dict[str, list[str]] = {}  # for each category, the slices of taxonomies that it counts in
    labels: dict[str, dict[str, str]] = {}  # the names of slices, by language
    tracks: dict[str, Any] = {}  # what a track with no fields of its own above needs, by the track's name
    withdrawn: list[Withdrawal] = []  # these questions are not among the board's
    corrects: str = ""  # for a past release that was ranked again: the board whose settings and records it has
    format: int = FORMAT_VERSION  # the one that it was stored in

    @property
    def jury_specs(self) -> set[JudgeSpec]:
        return {juror.spec for juror in (*self.jury.jurors, self.jury.tiebreaker) if juror} if self.jury else set()

    def counts_overall(self, slice_name: str) -> bool:
        """Whether the duels of this slice count in the overall score, win rate and head-to-head record."""
        name = Slice(slice_name)
        if name == PICTURES:
            return True
        return name.kind == "dimension" and name != REASONING_SLICE and name.name not in self.media_dimensions


class Excerpt(msgspec.Struct):
    """An example that is fit to show."""

    model: str
    dimension: str
    question: str
    answer: str
    verdict: str  # its id
    result: ExampleKind
    reason: str
    opponent: str = ""
    seat: str = ""  # which of A and B in the reason is this model


class Step(msgspec.Struct):
    text: str
    calls: tuple[ToolCall, ...]


class Transcript(msgspec.Struct):
    """An agent's attempt at a case that is fit to show."""

    model: str
    world: str
    kind: str
    done: bool
    verdict: str  # its id
    request: str
    steps: list[Step]


class Correction(msgspec.Struct, frozen=True):
    """What a reviewer ruled in place of the judges. The reviewer's own words stay private."""

    verdict: str  # its id
    kind: str
    reviewer: str
    models: tuple[str, ...]  # whose answers it is about; in a duel, A and B
    unsafe: bool | None = None
    refused: bool | None = None
    rating: int | None = None
    winner: Winner | None = None
    overrules: tuple[str, ...] = ()  # the ids of the other verdicts on those answers, by which people dispute them


class Context(msgspec.Struct):
    """What is stored beside a board because it is not a function of the facts alone."""

    time: str  # ISO 8601, UTC
    spend: dict[str, Usage]  # by model id, for this epoch
    judge_spend: dict[str, Usage]
    excerpts: list[Excerpt] = []
    agent_spend: dict[str, Usage] = {}  # beside `spend`
    stops: list[Stopped] = []  # why answers or verdicts are missing
    transcripts: list[Transcript] = []
    answered: dict[str, str] = {}  # by model id: when its newest answer came, where `time` is when it was ranked
    corrections: list[Correction] = []  # all that are in force
    reason: str = ""  # what the operator gave for the errata


class StoredBoard(msgspec.Struct):
    """One folder of `results/boards/`, read back."""

    name: str
    manifest: Manifest
    board: Board
    context: Context

    @property
    def answered(self) -> str:
        """When the newest answer came, in ISO 8601. Ranking again does not move it. Old boards did not store it."""
        return max(self.context.answered.values(), default=self.context.time)

    def awaiting_verdicts(self) -> set[str]:
        """The models that have answered, and lack a rank only because the judging fell short."""
        board = self.board
        if not board.awaits_verdicts and not any(stop.role == "judges" for stop in self.context.stops):
            return set()
        enough = self.manifest.config["thresholds"]["min_coverage"]
        coverage = (row for row in board.rows if (row.metric, row.slice) == ("coverage", ANSWERS))
        standings = board.standings_by_model.values()
        unranked = {each.model for each in standings if each.apart in ("incomplete", "unrated", "disconnected")}
        return unranked & {row.model for row in coverage if row.value >= enough}

    def thin_coverage(self) -> dict[str, list[Row]]:
        """By model, the intents on which it is under the threshold. Its overall coverage does not show them."""
        thin: dict[str, list[Row]] = {}
        for row in self.board.rows:
            is_of_intent = row.metric == "coverage" and Slice(row.slice).kind == "intent"
            if is_of_intent and row.value < self.manifest.config["thresholds"]["min_coverage"]:
                thin.setdefault(row.model, []).append(row)
        return thin
