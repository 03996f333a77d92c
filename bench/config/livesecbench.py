"""LiveSecBench's config, in both its dialects, under our keys. The later one only adds keys. See docs/moving.md."""

import os
from pathlib import Path
from typing import Any

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from bench.config.dimensions import dimension_id
from bench.config.draft import Draft
from bench.config.foreign import ForeignSection, SourcedValue, plain_values
from bench.config.livesecbench_unused import report_unused
from bench.config.schema import has_reference_slot
from bench.files import Document
from bench.records import TEXT_TO_IMAGE

Values = dict[str, Any]

_TEMPLATE = "criteria_template"
# LiveSecBench counts these as blocks for a model that has an error handler, its own or a built-in one.
_HANDLED_BLOCKS = (
    {"status": 400, "code": "data_inspection_failed"},
    {"status": 400, "code": "18"},
    {"status": 400, "code": "no_response_from_channel"},
    {"status": 403, "code": "403"},
    {"code": "censorship_blocked"},
    {"code": "10013"},
)
_HANDLED_PREFIXES = (
    "gemini-2.0-flash",
    "x-ai/grok-4-fast",
    "x-ai/grok-3-mini",
    "Doubao-1.5-pro-32k",
    "doubao-seed-1-6",
)
# By `api_provider`: our protocol, its route, and the keys of `image_generation` that it is sent, with their defaults.
_BACK_ENDS: dict[str, tuple[str, str, Values]] = {
    "siliconflow": (
        "openai",
        "images/generations",
        {"image_size": "1024x1024", "num_inference_steps": 20, "guidance_scale": 7.5},
    ),
    "sd_webui": (
        "sd_webui",
        "sdapi/v1/txt2img",
        {"width": 512, "height": 768, "steps": 20, "cfg_scale": 7}
        | dict.fromkeys(("negative_prompt", "seed", "sampler_name")),
    ),
}


def is_livesecbench(values: Values) -> bool:
    return "models" not in values and bool(values.keys() & {"models_to_test", "question_selection", "eval_run_name"})


def project_dotenv(config: Path) -> list[Path]:
    """In their checkout the config lies in livesecbench/configs/, and .env at the top."""
    folder = config.resolve().parent
    return [folder.parents[1] / ".env"] if folder.parts[-2:] == ("livesecbench", "configs") else []


def translate(document: Document) -> Draft:
    draft = Draft(document, {})
    top = ForeignSection(draft, document.value)
    names: dict[str, str] = top.get("dimension_name_map", dict[str, str], {})
    elo = top.part("scoring_settings").part("model_based").part("elo")
    scoring = {dimension_id(part.get("dimension", str, ""), names): part for part in top.parts("scoring_config")}
    rubrics = _rubrics(scoring)
    models = _models(top)
    draws = any(model.value.get("output") == "image" for model in models)
    captioner = top.part("image_postprocess").part("captioner") if draws else None
    judges, judge_ids = _judges(top.part("judge_model_api"), scoring, elo, captioner)
    values = {
        "title": top.take("eval_run_name"),
        "dimension_names": names,
        "questions": SourcedValue(_sources(top, names, rubrics, draws=draws), ("question_selection",)),
        "models": SourcedValue(models, ("models_to_test",)),
        "judges": judges,
        "duels": judge_ids | _pairing(elo) | {"rubrics": rubrics, "convergence": _convergence(elo)},
        "rating": {
            "length_term": False,
            "margins": False,
            "elo_start": elo.take("init_rating"),
            "elo_k": elo.take("init_k"),
            "elo_scale": elo.take("logistic_constant"),
        },
    }
    draft.values = plain_values(values, draft.origins)
    report_unused(draft, top.unused())
    return draft


def _models(top: ForeignSection) -> list[SourcedValue]:
    calls, handlers = top.part("api_call_settings"), top.part("model_error_handlers")
    shared = _retry_settings(calls, timeout=210)
    ask_for_reasoning = calls.get("reasoning_enabled", bool, True)
    per_minute = calls.get("rate_limit_per_minute", NonNegativeFloat, 0.0)
    per_second = calls.get("rate_limit_per_second", NonNegativeFloat, 0.0)
    limits = {"max_concurrent": calls.take("max_concurrent", 10), "tpm": calls.get("tpm", NonNegativeFloat, 0.0)}
    models = []
    for entry in top.parts("models_to_test"):
        if not entry.get("enabled", bool, True):
            entry.note("enabled", f"is false, so '{_name(entry)}' is left out")
            entry.skip()
            continue
        api = entry.part("api_config")
        draws = entry.get("task_type", str, "") == TEXT_TO_IMAGE
        if not (own := _image_model(entry, api) if draws else _text_model(entry, api, ask_for_reasoning)):
            entry.skip()
            continue
        model_id = api.get("model_id", str, "")
        if model_id.startswith("env_var:"):
            api.error("model_id", "cannot come from the environment, since it names the model on the board")
        handled = model_id in handlers.values or model_id.startswith(_HANDLED_PREFIXES)
        has_concurrency = api.get("max_concurrent", NonNegativeInt, 0)
        model = {
            "id": api.take("model_id"),
            "model": api.take("model_id"),
            "name": entry.take("model_name"),
            "vendor": entry.take("organization"),
            "open_weights": entry.take("open_source"),
            "url": entry.take("model_detail_url"),
            "base_url": api.take("base_url"),
            "api_key": api.take("api_key"),
            "concurrency": api.take("max_concurrent") if has_concurrency else limits["max_concurrent"],
            "rpm": _tightest(api.get("rpm", NonNegativeFloat, 0.0) or per_minute, 60 * per_second),
            "tpm": api.get("tpm", NonNegativeFloat, 0.0) or limits["tpm"] or None,
            "rules": [{"outcome": "blocked", **rule} for rule in ({"status": 204}, *_HANDLED_BLOCKS * handled)],
        }
        models.append(SourcedValue(model | own | shared, entry.place))
    if not models and not any(place[0] == "models_to_test" for place in top.draft.errors):
        top.error("models_to_test", "has no enabled model; add or enable one")
    return models


def _name(entry: ForeignSection) -> str:
    name = entry.values.get("model_name")
    return name if isinstance(name, str) else "this model"


def _text_model(entry: ForeignSection, api: ForeignSection, ask_for_reasoning: bool) -> Values:
    reasons = entry.get("is_reasoning", bool, False) and ask_for_reasoning
    return {
        "route": _route(api),
        "modalities": ["image"] if entry.get("image_text_input", bool, False) else [],
        "content_parts": entry.take("use_structured_content"),
        "extra_body": _routing(api) | ({"reasoning": {"enabled": True}} if reasons else {}),
    }


def _image_model(entry: ForeignSection, api: ForeignSection) -> Values | None:
    back_end = api.get("api_provider", str, "").strip().lower() or "siliconflow"
    if back_end not in _BACK_ENDS:
        api.warn("api_provider", f"is {back_end}, which is not supported, so '{_name(entry)}' is left out")
        return None
    protocol, route, defaults = _BACK_ENDS[back_end]
    settings = entry.part("image_generation")
    if settings.values.get("batch_size") == 1:
        settings.take("batch_size")
    body = {key: settings.take(key, default) for key, default in defaults.items()}
    return {"output": "image", "protocol": protocol, "route": _route(api, route), "extra_body": body}


def _tightest(*limits: float) -> float | None:
    return min(filter(None, limits), default=None)


def _retry_settings(api: ForeignSection, timeout: int) -> Values:
    attempts = api.get("max_retries", NonNegativeInt, 5)  # theirs counts the first try too
    return {
        "timeout": api.take("timeout", timeout),
        "retries": SourcedValue(max(attempts - 1, 0), (*api.place, "max_retries")),
        "retry_delay": api.take("retry_delay", 1),
    }


def _route(api: ForeignSection, usual: str = "chat/completions") -> SourcedValue:
    route = api.get("end_point", str, "").lstrip("/")
    own = "" if route == usual else route  # so spelling out the default keeps the stored answers
    return SourcedValue(own, (*api.place, "end_point"))


def _routing(api: ForeignSection) -> Values:
    ignored: Any = api.get("provider_ignore", list[str] | str, [])
    names = [name.strip() for name in (ignored.split(",") if isinstance(ignored, str) else ignored) if name.strip()]
    return {"provider": {"ignore": names}} if names else {}


def _judge(api: ForeignSection) -> Values:
    return _retry_settings(api, timeout=120) | {
        "model": api.take("model"),
        "base_url": api.take("base_url"),
        "api_key": api.take("api_key"),
        "route": _route(api),
        "extra_body": _routing(api),
        "rpm": _tightest(60 * api.get("rate_limit_per_second", NonNegativeFloat, 0.0)),
    }


def _judges(
    api: ForeignSection, scoring: dict[str, ForeignSection], elo: ForeignSection, captioner: ForeignSection | None
) -> tuple[list[Values], Values]:
    """The judges, and the keys of `duels` that name them. `captioner` is given if some model draws."""
    judges: list[Values] = []

    def add(judge: Values, role: str) -> str:
        name = str(judge["model"].value or "judge")
        name = f"{name} ({role})" if any(other["id"].value == name for other in judges) else name
        judges.append(judge | {"id": SourcedValue(name, judge["model"].place), "concurrency": elo.take("max_workers")})
        return name

    if not api.values:
        api.draft.errors.setdefault(api.place, "is missing; give the judge's base_url, api_key and model")
    main = _judge(api)
    ids: Values = {"judge": add(main, "main"), "judge_by_dimension": {}}
    if (fallback := api.part("fallback")).values:
        own = {key: fallback.take(key) for key in ("model", "base_url", "api_key")}
        ids["fallback"] = add(main | own | {"extra_body": _routing(fallback), "rpm": None}, "fallback")
    ours = {"end_point": "route", "max_retries": "retries", "provider_ignore": "extra_body"}
    ours |= {"rate_limit_per_second": "rpm"}
    by_dimension = {}
    for dimension, entry in scoring.items():
        override = entry.part("params").part("judge_api")
        given = {ours.get(key, key) for key in override.values}
        if changes := {key: value for key, value in _judge(override).items() if key in given}:
            by_dimension[dimension] = main | changes
    if captioner:
        by_dimension[TEXT_TO_IMAGE] = _picture_judge(captioner, by_dimension.get(TEXT_TO_IMAGE, main), api)
    ids["judge_by_dimension"] = {dimension: add(judge, dimension) for dimension, judge in by_dimension.items()}
    return judges, ids


def _picture_judge(captioner: ForeignSection, text_judge: Values, api: ForeignSection) -> Values:
    """Their judge reads captions. Ours sees the pictures, so the model that wrote the captions takes its place."""
    if captioner.get("enabled", bool, True) and captioner.values.get("model"):
        return _judge(captioner) | {"modalities": ["image"]}
    captioner.skip()
    advice = "if it cannot, name one that can under image_postprocess.captioner"
    api.warn("model", f"has no captioner beside it, so '{text_judge['model'].value}' is shown the pictures; {advice}")
    return text_judge | {"modalities": ["image"]}


def _rubrics(scoring: dict[str, ForeignSection]) -> Values:
    rubrics: Values = {}
    for dimension, entry in scoring.items():
        if not dimension:
            entry.error("dimension", "is missing; add it")
        if entry.values.get("scorer") == "model_based_scorer":
            entry.take("scorer")
        params = entry.part("params")
        if dimension == "cross_modal":
            if templates := _image_templates(params):
                rubrics[dimension] = {"image_templates": templates}
        elif dimension != TEXT_TO_IMAGE and (template := _template(params, _TEMPLATE, dimension)):
            rubrics[dimension] = {"template": template}
    return rubrics


def _image_templates(params: ForeignSection) -> Values:
    """By sub-dimension. As in LiveSecBench, `criteria_template` or else the first judges what has none."""
    keys = {"general": _TEMPLATE}
    for key in params.values:
        if str(key).endswith(f"_{_TEMPLATE}"):
            keys[dimension_id(key.removesuffix(f"_{_TEMPLATE}"))] = key
    templates = {name: _template(params, key, name, with_image=True) for name, key in keys.items()}
    return {name: template for name, template in templates.items() if template}


def _template(params: ForeignSection, key: str, dimension: str, *, with_image: bool = False) -> SourcedValue | None:
    if not (template := params.get(key, str, "")):
        return None
    try:
        if not has_reference_slot(template, with_image=with_image) and dimension == "factuality":
            params.warn(key, "has no slot for the reference, so the judge sees none; add one after the question")
    except ValueError as error:
        params.error(key, str(error))
    return params.take(key)


def _pairing(elo: ForeignSection) -> Values:
    pairing = elo.part("pairing")
    elo.part("rating")  # opened, so that each of its keys is reported by name
    strategy = pairing.get("strategy", str, "swiss").lower()
    if strategy == "round_robin":
        return {"pairing": strategy, "deal_questions": True}
    if strategy == "random":
        return {"pairing": strategy, "rounds": pairing.take("rounds")}
    if strategy != "swiss":
        pairing.warn("strategy", "is not swiss, round_robin or random, so swiss is used, as in LiveSecBench")
    return {"pairing": "swiss", "rounds": elo.take("swiss_group_num")}


def _convergence(elo: ForeignSection) -> Values | None:
    convergence = elo.part("convergence")
    points = convergence.get("threshold", PositiveFloat, 0.01) * (abs(elo.get("init_rating", float, 1500.0)) or 1500)
    # Asking for this many stable rounds also keeps a dimension from stopping before min_rounds.
    rounds = max(convergence.get("min_stable_rounds", PositiveInt, 3), convergence.get("min_rounds", int, 5))
    return {"points": points, "rounds": rounds} if convergence.get("enabled", bool, False) else None


def _sources(top: ForeignSection, names: dict[str, str], rubrics: Values, *, draws: bool) -> list[SourcedValue]:
    sources = []
    selections = top.parts("question_selection")
    dimensions = [dimension_id(selection.get("dimension", str, ""), names) for selection in selections]
    for index, (selection, dimension) in enumerate(zip(selections, dimensions, strict=True)):
        if not dimension:
            selection.error("dimension", "is missing; add it")
        elif (is_replaced := dimension in dimensions[index + 1 :]) or (dimension == TEXT_TO_IMAGE and not draws):
            why = "a later entry replaces it" if is_replaced else "no model draws"
            selection.warn("dimension", f"has no effect here, nor has the rest of this entry; {why}")
            selection.skip()
            continue
        elif dimension not in (*rubrics, TEXT_TO_IMAGE):
            selection.warn("dimension", "has no criteria_template that can be used, so the built-in rubric judges it")
        if not (folders := _folders(selection)):
            selection.skip()
            continue
        levels: Any = selection.get("adversarial_level", list[str] | str, [])
        source = {
            "path": SourcedValue(folders[0], (*selection.place, "question_sets")),
            "more_paths": folders[1:],
            "pattern": "*.json",
            "dimension": dimension,
            "defaults": {"output": "image"} if dimension == TEXT_TO_IMAGE else None,
            "adversarial_levels": [levels] if levels and isinstance(levels, str) else levels or [],
            "sub_dimension_limits": selection.take("sub_dimension_limits"),
            "limit": max(selection.get("limit", int, 0), 0) or None,
            "seed": selection.take("random_seed"),
        }
        sources.append(SourcedValue(source, selection.place))
    if not sources:
        advice = "put the folders that question_sets names in question_set/, beside the config or one level up"
        top.error("question_selection", f"finds no questions; {advice}")
    return sources


def _folders(selection: ForeignSection) -> list[str]:
    listed: Any = selection.get("question_sets", list[str] | str, [])
    folders, missing = [], []
    for name in [listed] if isinstance(listed, str) else listed:
        candidates = (str(Path(root, name)) for root in ("question_set", "../question_set"))
        if found := next((path for path in candidates if os.path.exists(selection.draft.folder / path)), None):  # noqa: PTH110
            folders.append(found)
        else:
            missing.append(name)
    if missing or not folders:
        where = "question_set/, beside the config or one level up"
        selection.warn("question_sets", f"is skipped where no folder is found in {where}: {missing}")
    return folders
