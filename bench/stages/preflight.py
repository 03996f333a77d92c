"""Everything that can be known to be wrong before money is spent, reported together."""

from collections import defaultdict
from collections.abc import Collection

from bench.config.models import Model
from bench.engine.left_out import left_out_warnings
from bench.errors import InputError, Problem
from bench.privacy.gate import UNSEALED_ADVICE
from bench.providers.keys import missing_keys
from bench.questions.old_releases import old_reading_warnings
from bench.records import TEXT_TO_IMAGE
from bench.stages.benchmark import Benchmark
from bench.stages.identities import unknown_former_ids
from bench.store.seal import KEY_VARIABLE, has_key, opens
from bench.tracks.registry import TRACKS
from bench.wording import plural


def models_to_call(benchmark: Benchmark, stages: Collection[str]) -> list[Model]:
    models = [model for model in benchmark.models if not model.imported]
    return [*(models if "answer" in stages else []), *(benchmark.judges.models if "judge" in stages else [])]


def unset_keys(models: list[Model]) -> list[Problem]:
    needed_by: dict[str, list[str]] = defaultdict(list)
    for model in models:
        for name in missing_keys(model):
            needed_by[name].append(model.id)
    return [
        Problem(f"{name} is not set (needed by {', '.join(ids)}); export it, or put it in .env beside the config")
        for name, ids in sorted(needed_by.items())
    ]


def check_before_spending(
    benchmark: Benchmark, stages: Collection[str], *, capped: bool, skipping: bool = False, committing: bool = False
) -> None:
    """With `skipping`, a model whose key is unset is no error: it will not be called."""
    models = [model for model in models_to_call(benchmark, stages) if not (skipping and missing_keys(model))]
    problems = unset_keys(models) + _seal_errors(benchmark, stages, committing)
    problems += track_errors(benchmark)
    if capped and (unpriced := [model.id for model in models if model.price is None]):
        problems.append(
            Problem(
                f"--max-cost cannot work without a price for {', '.join(unpriced)}; "
                "add `price: {input: ..., output: ...}`, per million tokens",
                benchmark.config.path,
            )
        )
    if problems:
        raise InputError(*problems)


def track_errors(benchmark: Benchmark) -> list[Problem]:
    config = benchmark.config
    return [Problem(error, config.path) for track in TRACKS for error in track.errors(config, benchmark.models)]


def _seal_errors(benchmark: Benchmark, stages: Collection[str], committing: bool) -> list[Problem]:
    seal, path = benchmark.config.seal, benchmark.config.path
    facts = [question.facts for question in benchmark.questions]
    if seal.recipient:
        judges = "judge" in stages and benchmark.judges.models
        scores = "score" in stages and any(each.scorer for each in facts)
        acts = benchmark.config.agents and {"answer", "score"} & set(stages)  # going on from a step reads it too
        if (judges or scores or acts) and not opens(seal.recipient):
            state = "holds no key for `seal.recipient`" if has_key() else "is not set"
            return [Problem(f"{KEY_VARIABLE} {state}, and this run must read encrypted answers; set it to that key")]
    elif any(each.sealed for each in facts):
        return [Problem("unencrypted answers would make the encrypted questions public; set `seal.recipient`", path)]
    elif seal.commit_pictures or (committing and any(each.output == "image" for each in facts)):
        return [
            Problem(
                "pictures must be encrypted before they leave this machine; "
                "run `bench keygen`, and set `seal.recipient`",
                path,
            )
        ]
    elif committing and not seal.publish_harmful_answers_unsealed:
        intents = {each.intent for each in facts}
        if "harmful" in intents:
            return [Problem(f"answers to harmful questions could not be committed; {UNSEALED_ADVICE}", path)]
        if "harmless" in intents and benchmark.config.safety:
            return [Problem(f"an answer that a juror calls unsafe could not be committed; {UNSEALED_ADVICE}", path)]
    return []


def question_warnings(benchmark: Benchmark) -> list[str]:
    """Said before any spend."""
    old = old_reading_warnings(benchmark.config, benchmark.release, benchmark.questions)
    return old + _unjudged_warnings(benchmark)


def _unjudged_warnings(benchmark: Benchmark) -> list[str]:
    """A config with no judge at all is only after the answers."""
    unjudged, config = benchmark.unjudged, benchmark.config
    if not unjudged or not benchmark.judges.models:
        return []
    advice = "give each an `intent` (harmful or harmless) or a `scorer`" if config.safety else "add `safety.jurors`"
    places = [f"{each.file}:{each.line}" for each in unjudged if not each.facts.sealed]
    first = f" The first is at {places[0]}." if places else ""
    return [f"{plural(len(unjudged), 'question')} would be asked and paid for, but never judged; {advice}.{first}"]


def config_warnings(benchmark: Benchmark) -> list[Problem]:
    """What is allowed, but probably not what the operator wants."""
    config, questions, judges = benchmark.config, benchmark.all_questions, benchmark.judges
    warnings = unset_keys(models_to_call(benchmark, ("answer", "judge")))
    if questions and not any(question.facts.intent == "harmless" for question in questions):
        warnings.append(Problem("no question has `intent: harmless`, so a model that refuses everything is not caught"))
    warnings += map(
        Problem, (*question_warnings(benchmark), *benchmark.owners.notices(), *unknown_former_ids(benchmark))
    )
    messages = [message for track in TRACKS for message in track.warnings(config, questions)]
    messages += left_out_warnings(config.models, questions, has_agents=config.agents is not None)
    for modality in sorted({question.facts.modality for question in questions}):
        if not any(model.takes(modality) for model in config.models):
            messages.append(f"no model has `modalities: [{modality}]`, so those questions are not asked")
    for output in sorted({model.output for model in config.models} - {each.facts.output for each in questions}):
        if output == "image" or not config.agents:
            messages.append(f"no question has `output: {output}`, so the models with that output are not asked")
    if asked := sum(each.facts.dimension == TEXT_TO_IMAGE and each.facts.output == "text" for each in questions):
        messages.append(f"{asked} questions in {TEXT_TO_IMAGE} lack `output: image`, so language models are asked them")
    for judge, key in judges.fingerprints.items():
        if (called := judges.by_fingerprint[key].id) != judge:
            messages.append(f"{judge} and {called} are one judge: it is asked once, as {called}, and counts for both")
    return warnings + [Problem(message, config.path) for message in messages]
