"""Forecasts the calls, tokens and cost that are still pending. It spends and writes nothing."""

from collections import defaultdict
from dataclasses import dataclass, replace
from math import fsum
from statistics import fmean
from typing import Literal

from bench.config.models import Model
from bench.engine.index import ModelAnswers
from bench.engine.pending import pending_questions, retrying_unscored
from bench.engine.workload import Workload
from bench.metrics import METHOD_VERSION
from bench.providers.tokens import estimate_tokens, message_tokens
from bench.records import Usage, asking_points
from bench.stages.benchmark import Benchmark
from bench.stages.provenance import draft_manifest
from bench.tracks.interface import ExpectedAnswers, JudgeCalls, ModelCalls, TrackWork
from bench.tracks.registry import TRACKS

# Assumed until a model has replied; after that its own mean is used.
ANSWER_TOKENS = 500
VERDICT_TOKENS = 150
PICTURE_TOKENS = 4200  # where pictures are billed by the token
_SEEN_PICTURE_TOKENS = 1000  # what a judge is billed for looking at one
PICTURE_BYTES = 1_500_000  # a PNG of 1,024 pixels a side


@dataclass(frozen=True)
class Forecast:
    """For one model or judge. `cost` is None when calls are pending and the config gives no price."""

    id: str
    role: Literal["model", "judge"]
    calls: int
    tokens_in: int
    tokens_out: int
    cost: float | None
    pictures: int = 0
    picture_bytes: int = 0


def plan(workload: Workload, *, all_reason: bool = False) -> list[Forecast]:
    """Reasoning gets verdicts of its own. With `all_reason`, a model that never replied is assumed to show it."""
    judges, index = workload.judges.by_fingerprint, workload.index
    with retrying_unscored(judges, index):
        lengths = {
            each.id: _reply_tokens(each, workload.answers_of(each).usage, ANSWER_TOKENS) for each in workload.models
        }
        tracks = [track.work(workload) for track in TRACKS]
        called = [model for model in workload.models if not model.imported]
        forecasts = [_answers(workload, tracks, model, lengths[model.id]) for model in called]
        lengths |= {model.id: _SEEN_PICTURE_TOKENS for model in workload.models if model.output == "image"}
        expected = ExpectedAnswers(lengths, _showing_reasoning(workload, all_reason))

        by_judge: dict[str, list[JudgeCalls]] = defaultdict(list)
        for track in tracks:
            for batch in track.forecast(expected):
                by_judge[batch.judge].append(batch)
        for key, judge in judges.items():
            calls = fsum(batch.calls for batch in by_judge[key])
            sent = sum(batch.calls * batch.tokens_each for batch in by_judge[key])
            written = calls * _reply_tokens(judge, index.judge_usage(key), VERDICT_TOKENS)
            forecasts.append(forecast_for(judge, "judge", calls, sent, written))
    return forecasts


def total_cost(forecasts: list[Forecast]) -> float | None:
    costs = [forecast.cost for forecast in forecasts if forecast.cost is not None]
    return sum(costs) if len(costs) == len(forecasts) else None


def upgrade_note(benchmark: Benchmark, workload: Workload, forecasts: list[Forecast]) -> str:
    """Says so if verdicts are due because a new method has other prompts than the last finished board."""
    boards = benchmark.results.boards
    if not any(each.role == "judge" and each.calls for each in forecasts):
        return ""
    name = next((name for name in reversed(boards.in_order) if "unfinished" not in boards.read(name).board.unfit), "")
    if not name or (before := boards.manifest(name)).method == METHOD_VERSION or before.release != benchmark.release:
        return ""
    now = draft_manifest(benchmark, workload)
    if (now.jury_specs, now.duel_specs) == (before.jury_specs, before.duel_specs):
        return ""
    return (
        f"Verdicts are due because of an upgrade: the last board was made by method {before.method}, and method "
        f"{METHOD_VERSION} has other prompts for the judges. No answer is bought again, and old boards stay."
    )


def _showing_reasoning(workload: Workload, assumed: bool) -> set[str]:
    """The ids of the models that show reasoning. Each release starts with no answers, and then the last board tells."""
    known: dict[str, bool] = {}  # by fingerprint
    if latest := workload.index.results.boards.latest():
        standings = latest.board.standings_by_model
        for model in latest.manifest.models:
            usage = latest.context.spend.get(model.id, Usage())
            if usage.calls > usage.failed and model.id in standings:
                known[model.fingerprint] = standings[model.id].gives_reasoning

    def shows(model: Model) -> bool:
        answers = workload.answers_of(model)
        if answers.has_replied:
            return answers.may_give_reasoning
        return known.get(workload.infos[model.id].fingerprint, assumed)

    return {model.id for model in workload.models if model.output == "text" and shows(model)}


def forecast_for(model: Model, role: Literal["model", "judge"], calls: float, sent: float, written: float) -> Forecast:
    cost = model.cost(round(sent), round(written)) if calls else 0.0
    return Forecast(model.id, role, round(calls), round(sent), round(written), cost)


def _reply_tokens(model: Model, usage: Usage, assumed: int) -> float:
    replied = usage.calls - usage.failed
    if model.output == "image":
        assumed = PICTURE_TOKENS if model.price and model.price.output else 0
    return usage.tokens_out / replied if replied and usage.tokens_out else min(model.max_tokens or assumed, assumed)


def _answers(workload: Workload, tracks: list[TrackWork], model: Model, length: float) -> Forecast:
    answers, system = workload.answers_of(model), estimate_tokens(model.system)
    sent = []
    for question, sample in pending_questions(workload, model):
        turns_done = len(answers.turns_before_last(question.facts.uid, sample))
        for turn, point in enumerate(asking_points(question.messages)):
            if turn >= turns_done:
                sent.append(system + turn * length + message_tokens(question.messages[: point + 1]))
    batches = [ModelCalls(len(sent), sum(sent), len(sent) * length), *(track.model_calls(model) for track in tracks)]
    forecast = forecast_for(model, "model", *map(fsum, zip(*batches, strict=True)))
    return _with_pictures(forecast, model, answers) if model.output == "image" and sent else forecast


def _with_pictures(forecast: Forecast, model: Model, answers: ModelAnswers) -> Forecast:
    """As if none were blocked."""
    sizes = [answer.picture_bytes for answer in answers.last.values() if answer.picture_bytes]
    size = round(forecast.calls * fmean(sizes or [PICTURE_BYTES]))
    cost = model.cost(forecast.tokens_in, forecast.tokens_out, pictures=forecast.calls)
    return replace(forecast, cost=cost, pictures=forecast.calls, picture_bytes=size)
