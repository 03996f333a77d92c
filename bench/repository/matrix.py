"""Turns a forecast into the jobs of a workflow."""

import math
import re
from dataclasses import dataclass

from bench.config.models import Model
from bench.providers.keys import missing_keys
from bench.stages.benchmark import Benchmark
from bench.stages.plan import Forecast

MOST_JOBS = 256  # in one GitHub matrix
_SECONDS_TO_FIRST_TOKEN = 2
_TOKENS_A_SECOND = 25


@dataclass(frozen=True)
class AnswerJob:
    model: str
    shard: str
    slug: str  # fit to name an artifact
    keys: list[str]
    max_cost: str  # the model's cap, which its shards divide; empty for none


def jobs(
    benchmark: Benchmark, forecasts: list[Forecast], exams: list[Forecast], job_seconds: float, max_cost: float | None
) -> tuple[list[AnswerJob], str, str]:
    """The answer jobs, and the parts of the cap that are left for judging and for the judges' exams."""
    models = {model.id: model for model in benchmark.models if not missing_keys(model)}
    pending = [each for each in forecasts if each.role == "model" and each.calls and each.id in models][:MOST_JOBS]
    answers = sum(each.cost or 0 for each in pending)
    examining = sum(each.cost or 0 for each in exams)
    judging = examining + sum(each.cost or 0 for each in forecasts if each.role == "judge")
    # Answers are funded first, since there is nothing to judge without them. What is to spare is shared.
    funded = 0.0
    if max_cost is not None and answers:
        funded = max(min(max_cost, answers), max_cost * answers / (answers + judging))
    listed = []
    for forecast in pending:
        model = models[forecast.id]
        count = min(_shards(model, forecast, job_seconds), MOST_JOBS // len(pending), forecast.calls)
        cap = "" if max_cost is None else _amount(funded * (forecast.cost or 0) / (answers or 1))
        name = f"{re.sub('[^A-Za-z0-9]+', '-', model.id)[:40]}-{benchmark.infos[model.id].fingerprint[:8]}"
        listed += [
            AnswerJob(model.id, f"{index}/{count}", f"{name}-{index}".lstrip("-"), model.key_names, cap)
            for index in range(1, count + 1)
        ]
    if max_cost is None:
        return listed, "", ""
    left = max_cost - funded
    # Judges that cost nothing need no share, but a cap of 0 lets no call start.
    for_exams = left * (examining / judging if judging else 0.5) if exams else 0
    return listed, _amount(left - for_exams), _amount(for_exams)


def _shards(model: Model, forecast: Forecast, job_seconds: float) -> int:
    """Shards share a model's rate limits, so no more are made than those limits can keep busy."""
    waiting = (forecast.calls * _SECONDS_TO_FIRST_TOKEN + forecast.tokens_out / _TOKENS_A_SECOND) / model.concurrency
    tokens = forecast.tokens_in + forecast.tokens_out
    paced = 60 * max(forecast.calls / (model.rpm or math.inf), tokens / (model.tpm or math.inf))
    return math.ceil(waiting / max(job_seconds, paced, 1e-3))


def _amount(amount: float) -> str:
    return f"{math.floor(max(amount, 0) * 1e6) / 1e6:.6f}"
