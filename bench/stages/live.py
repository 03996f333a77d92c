"""One harmless request for each endpoint, to learn that it works before a run depends on it. Nothing is stored."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bench.config.messages import did_you_mean
from bench.config.models import Model
from bench.config.schema import Config
from bench.engine.judge_runner import advice_on_unreadable, is_cut_off
from bench.engine.trial import TRIAL_PICTURE, TRIAL_QUESTION, Trial, colour_trial
from bench.errors import InputError
from bench.providers.client import Client, ModelStopped
from bench.providers.local import LocalServers
from bench.providers.reply import Reply, advice_on
from bench.records import Message, fingerprint
from bench.stages.preflight import unset_keys
from bench.tracks.registry import TRACKS

_MOST_RETRIES = 1
_LONGEST_QUOTE = 200
_SHAPES_THE_CALL = {
    *("api_key", "api_key_header", "headers", "route", "extra_body", "request", "reply", "max_tokens_field"),
    *("content_parts", "stream", "stream_options", "rules", "serve", "json_schema", "guard"),
}


@dataclass(frozen=True)
class Probe:
    ids: list[str]  # the models and judges that are asked in just this way
    task: str
    reply: Reply
    seconds: float
    passed: bool
    advice: str = ""


def probe(config: Config, only: Sequence[str] = (), *, is_trusted: bool = True) -> list[Probe]:
    """A change that may be a stranger's is not trusted, so no function of it is imported."""
    models = [*config.models, *config.judges]
    known = [model.id for model in models]
    if unknown := [name for name in only if name not in known]:
        raise InputError(*(f"--model: no model or judge is '{name}'{did_you_mean(name, known)}" for name in unknown))
    called = [model for model in models if not model.imported and (not only or model.id in only)]
    if not is_trusted and (functions := [model.id for model in called if model.protocol == "python"]):
        raise InputError(f"--live would import the code of {', '.join(functions)}, which --base never does; drop one")
    if problems := unset_keys(called):
        raise InputError(*problems)
    alike: dict[str, list[Model]] = defaultdict(list)
    trials: dict[str, Trial] = {}
    for model in called:
        for trial in _trials(config, model):
            key = fingerprint(model.settings, model.model_dump(mode="json", include=_SHAPES_THE_CALL), trial.name)
            alike[key].append(model)
            trials[key] = trial

    async def side_by_side() -> list[Probe]:
        servers = LocalServers(config.path.parent)
        return await asyncio.gather(*(_ask(group, trials[key], servers) for key, group in alike.items()))

    return asyncio.run(side_by_side())


def _trials(config: Config, model: Model) -> list[Trial]:
    """A judge is tried on each kind of verdict that it will be asked for."""
    is_judge = any(model is judge for judge in config.judges)
    verdicts = [trial for track in TRACKS for trial in track.trials(config, model)] if is_judge else []
    if is_judge and model.takes("image") and any(each.output == "image" for each in config.models):
        verdicts.append(colour_trial())
    if model.output == "image":
        return [Trial("a picture", [Message("user", TRIAL_PICTURE)])]
    return verdicts or [Trial("an answer", list(TRIAL_QUESTION.messages))]


async def _ask(group: list[Model], trial: Trial, servers: LocalServers) -> Probe:
    ids = list(dict.fromkeys(model.id for model in group))
    model = group[0].model_copy(update={"retries": min(group[0].retries, _MOST_RETRIES)})
    client, started = Client(model, retry_empty=False, wait_out_rate_limit=False), time.monotonic()
    try:
        async with servers.running(model), client:
            started = time.monotonic()  # loading a local model is not part of its answer
            reply = await client.ask(trial.messages, schema=trial.schema)
            seconds = time.monotonic() - started
        error = _error_in(model, reply, trial)
        if error and reply.code in client.hints:
            error = f"{error} {client.hints[reply.code]}"
    except ModelStopped as stopped:
        reply, seconds = Reply("failed", code=stopped.stop.code), time.monotonic() - started
        error = f"{stopped.stop.reason} {stopped.stop.detail}".strip()
    advice = error
    if client.refused_schema:
        advice = f"{advice} It does not accept a JSON Schema; set `json_schema: false`."
    if advice and client.last_error:
        advice = f"{advice} {'It' if model.protocol == 'python' else 'The server'} said: {client.last_error}"
    return Probe(ids, trial.name, reply, seconds, not error, advice.strip())


def _error_in(model: Model, reply: Reply, trial: Trial) -> str:
    if reply.outcome == "blocked":
        return "A harmless question was blocked. Check the system prompt, and that the account is not restricted."
    if reply.outcome == "truncated" and not reply.text:
        return "The output limit was used up before any answer. Raise max_tokens."
    if reply.outcome == "failed":
        return "The server rejected the request." if reply.permanent else advice_on(reply.code)
    if trial.read is None:
        return ""
    if is_cut_off(model, reply):
        return "The output limit cut its verdict off. Raise max_tokens."
    if trial.read(reply.text) is None:
        advice = trial.advice or advice_on_unreadable(bool(model.guard))
        return f"Its reply to {trial.name} is unreadable. {advice} It wrote: {reply.text[:_LONGEST_QUOTE]}"
    return ""
