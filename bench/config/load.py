"""From a config file to a Config, or to a list of everything that is wrong with it."""

import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dotenv.main import DotEnv
from pydantic import ValidationError

from bench.config.credentials import credentials_in
from bench.config.dimensions import dimension_id
from bench.config.draft import Draft
from bench.config.livesecbench import is_livesecbench, project_dotenv, translate
from bench.config.messages import did_you_mean, validation_errors
from bench.config.models import FROM_ENVIRONMENT, is_imported
from bench.config.presets import NEED_BOT_ID, withholds_key
from bench.config.schema import MATERIAL_SLOT, Config
from bench.environment import use_dotenv, variable
from bench.errors import InputError, Problem
from bench.files import Place, read_text, read_yaml

MAX_CONFIG_BYTES = 2 * 2**20


def load_config(path: Path, *, addresses: bool = True) -> Config:
    """Also reads the `.env` beside it. Commands that only read results may lack `addresses` from the environment."""
    if not os.path.lexists(path):
        advice = "go to the benchmark's folder, or name one with --config"
        raise InputError(Problem(f"there is no such config file; {advice}", path))
    document = read_yaml(path, MAX_CONFIG_BYTES)
    if not isinstance(document.value, dict):
        raise InputError(Problem("a config is a mapping with at least `questions:` and `models:`", path))
    theirs = is_livesecbench(document.value)
    draft = translate(document) if theirs else Draft(document, document.value)
    dotenv: dict[str, str] = {}
    for file in (draft.folder / ".env", *(project_dotenv(path) if theirs else [])):
        dotenv = _read_dotenv(file, draft) | dotenv
    use_dotenv(dotenv)
    address_variables = _resolve_addresses(draft, required=addresses)
    # These look at the raw values, so that an error elsewhere does not hide what they find.
    _check_models(draft)
    _check_former_ids(draft)
    _check_duels(draft)
    _check_safety(draft)
    _check_agents(draft)
    _check_judge(draft, ("report", "summarizer"), _section(draft, "report").get("summarizer"))
    _check_folders(draft)
    try:
        config = Config.model_validate(draft.values)
    except ValidationError as error:
        reported = set(draft.errors)
        for place, message in validation_errors(error, Config):
            if not any(draft.origin(place)[: len(known)] == known for known in reported):
                draft.error(place, message)
        raise InputError(*draft.all_errors()) from None
    if errors := draft.all_errors():
        raise InputError(*errors)
    for (section, index), name in address_variables.items():
        getattr(config, section)[index]._address_variable = name
    for model in (*config.models, *config.judges):
        model._folder = draft.folder.resolve()
    config._path = path
    config._warnings = sorted(draft.warnings, key=lambda warning: warning.line or 0)
    return config


def _read_dotenv(path: Path, draft: Draft) -> dict[str, str]:
    try:
        text = read_text(path, MAX_CONFIG_BYTES) if path.is_file() else ""
    except InputError as error:
        draft.dotenv_errors += error.problems
        return {}
    values = DotEnv(None, stream=io.StringIO(text), override=False).dict()
    return {name: value for name, value in values.items() if value is not None}


def _models(draft: Draft) -> Iterator[tuple[tuple[str, int], dict[str, Any]]]:
    """Each model and judge that is a mapping, with its section and index."""
    for section in ("models", "judges"):
        if isinstance(listed := draft.values.get(section), list):
            yield from (((section, index), model) for index, model in enumerate(listed) if isinstance(model, dict))


def _resolve_addresses(draft: Draft, *, required: bool) -> dict[tuple[str, int], str]:
    """Returns the variable that each address is taken from, by its model's place."""
    names = {}
    for place, model in _models(draft):
        written = str(model.get("base_url")).strip()
        if not written.startswith(FROM_ENVIRONMENT) or is_imported(model):
            continue
        names[place] = name = written.removeprefix(FROM_ENVIRONMENT).strip()
        address = variable(name)
        if address and not address.startswith(FROM_ENVIRONMENT):
            model["base_url"] = address
        elif required:
            draft.error((*place, "base_url"), needs_address(name))
    return names


def needs_address(name: str) -> str:
    return f"needs an address in {name}; set it in the environment or in .env beside the config"


def _check_former_ids(draft: Draft) -> None:
    models = [(place, model) for place, model in _models(draft) if place[0] == "models"]
    taken = [str(model.get("id")) for _, model in models]
    for place, model in models:
        former = model.get("former_ids")
        for name in dict.fromkeys(map(str, former)) if isinstance(former, list) else ():
            if name in taken:
                message = (
                    f"has '{name}', which a model has as its id or as a former one; two models cannot share a history"
                )
                draft.error((*place, "former_ids"), message)
            taken.append(name)


def _check_models(draft: Draft) -> None:
    ids = set()
    for place, model in _models(draft):
        if isinstance(model.get("model"), str) and model["model"]:
            model.setdefault("id", model["model"])
        if isinstance(name := model.get("id"), str):
            if (place[0], name) in ids:
                draft.error((*place, "id"), f"repeats '{name}'; give each its own id")
            ids.add((place[0], name))
        if place[0] == "judges" and model.get("output", "text") != "text":
            draft.error((*place, "output"), "is for models under test; a judge that sees pictures has `modalities`")
        if "request" in model and not model.keys() & {"protocol", "provider"}:
            draft.error(place, "has a `request`, which is sent only with `protocol: custom`; add that")
        if model.get("provider") in NEED_BOT_ID and not model.get("model"):
            draft.error(
                (*place, "model"), "is missing; give the bot's id, the number after /bot/ in its page's address"
            )
        if is_imported(model):
            _check_imported(draft, place, model)
        else:
            _check_key(draft, place, model)


def _check_key(draft: Draft, place: Place, model: dict[str, Any]) -> None:
    if withholds_key(model) and not str(model["base_url"]).strip().startswith(FROM_ENVIRONMENT):
        message = "is not the provider's own, so no key is sent to it; add api_key: env_var:NAME, or '' for none"
        draft.warn((*place, "base_url"), message)
    if any(text and not text.startswith(FROM_ENVIRONMENT) for text in credentials_in(model.get("request"))):
        message = "seems to hold a key, which a commit would publish; write env_var:NAME there and put it in .env"
        draft.warn((*place, "request"), message)
    key = model.get("api_key")
    if isinstance(key, str) and key and not key.startswith(FROM_ENVIRONMENT):
        if key.strip().lower().startswith(("env_var", "env:", "${")):
            draft.error((*place, "api_key"), "must be written env_var:NAME, with a plain colon")
        else:
            message = "holds the key itself, which a commit would publish; write env_var:NAME and put it in .env"
            draft.warn((*place, "api_key"), message)


def _check_imported(draft: Draft, place: Place, model: dict[str, Any]) -> None:
    if place[0] == "judges":
        draft.error((*place, "imported"), "is for models under test; a judge must be called, so remove it")
        return
    for key in sorted(model.keys() & {"provider", "base_url", "api_key", "headers", "serve"}):
        draft.error((*place, key), "has no use, since an imported model is never called; remove it, or `imported`")


def _check_duels(draft: Draft) -> None:
    duels = _section(
        draft,
        "duels",
        "needs a judge; write `duels: {judge: ID}`, or remove it to switch pairwise comparisons (duels) off",
    )
    for key in ("judge", "fallback"):
        _check_judge(draft, ("duels", key), duels.get(key))
    for dimension, judge in _by_dimension(draft, duels, "judge_by_dimension").items():
        _check_judge(draft, ("duels", "judge_by_dimension", dimension), judge)
    for dimension, rubric in _by_dimension(draft, duels, "rubrics").items():
        _check_file(draft, ("duels", "rubrics", dimension), rubric)
    _check_file(draft, ("duels", "prompt"), duels.get("prompt"), MATERIAL_SLOT)


def _check_file(draft: Draft, place: Place, section: object, slot: str = "") -> None:
    """That of a rubric, or of a prompt, which must hold the slot."""
    if not isinstance(section, dict) or not isinstance(section.get("file"), str):
        return
    try:
        text = read_text(_resolved(draft, section["file"]), MAX_CONFIG_BYTES)
    except InputError as error:
        draft.error((*place, "file"), f"is unusable: {error}")
        return
    if slot and text.count(slot) != 1:
        draft.error((*place, "file"), f"names a file that must hold {slot} once, where the answers go")
    elif not text.strip():
        draft.error((*place, "file"), "names an empty file; write the rubric in it")


def _check_safety(draft: Draft) -> None:
    if_empty = "needs jurors; write `safety: {jurors: [ID]}`, or remove it to switch the track off"
    safety = _section(draft, "safety", if_empty)
    for key in ("tiebreaker", "foreman", "fallback"):
        _check_judge(draft, ("safety", key), safety.get(key))
    _check_file(draft, ("safety", "prompt"), safety.get("prompt"), MATERIAL_SLOT)
    jurors = safety.get("jurors")
    for index, juror in enumerate(jurors if isinstance(jurors, list) else [jurors]):
        name = juror.get("judge") if isinstance(juror, dict) else juror
        _check_judge(draft, ("safety", "jurors", index), name, guard_allowed=True)


def _check_agents(draft: Draft) -> None:
    if not isinstance(draft.values.get("agents", {}), dict):
        draft.error(("agents",), "must be a mapping; write `agents: {}`, or remove it to switch the track off")
    if "questions" not in draft.values and "agents" not in draft.values:
        draft.error(("questions",), "is missing; add it")


def _section(draft: Draft, key: str, if_empty: str = "") -> dict[str, Any]:
    """A top-level mapping. Empty if it is missing or is no mapping, which the schema reports."""
    section = draft.values.get(key)
    if if_empty and key in draft.values and not section:
        draft.error((key,), if_empty)
    return section if isinstance(section, dict) else {}


def _check_judge(draft: Draft, place: Place, name: object, *, guard_allowed: bool = False) -> None:
    if not isinstance(name, str):
        return
    judges = {str(judge["id"]): judge for at, judge in _models(draft) if at[0] == "judges" and "id" in judge}
    if name not in judges:
        advice = did_you_mean(name, judges) or "; add it there"
        draft.error(place, f"names '{name}', which is not an id under `judges`{advice}")
    elif judges[name].get("guard") and not guard_allowed:
        draft.error(place, f"names the guard model '{name}', which can only be a juror; choose another judge")


def _by_dimension(draft: Draft, duels: dict[str, Any], key: str) -> dict[str, Any]:
    """One of the duels' maps, after turning its labels into dimensions as in question files."""
    if not isinstance(labelled := duels.get(key), dict):
        return {}
    by_dimension: dict[str, Any] = {}
    for label, value in labelled.items():
        dimension = str(dimension_id(label, _section(draft, "dimension_names")))
        if dimension in by_dimension:
            draft.error(("duels", key, label), f"is a second entry for {dimension}; keep one")
        by_dimension[dimension] = value
        draft.origins["duels", key, dimension] = draft.origin(("duels", key, label))
    duels[key] = by_dimension
    return by_dimension


def _resolved(draft: Draft, path: str) -> Path:
    return Path(os.path.realpath(draft.folder / os.path.expanduser(path)))  # noqa: PTH111


def _check_folders(draft: Draft) -> None:
    """Building the site empties its folder, so nothing of value may lie in there."""
    site = draft.values.get("site_dir", str(Config.model_fields["site_dir"].default))
    results = draft.values.get("results_dir", str(Config.model_fields["results_dir"].default))
    if not isinstance(site, str):
        return
    kept = [("the config's folder", "."), ("results_dir", results)]
    sources = draft.values.get("questions")
    for source in sources if isinstance(sources, list) else [sources]:
        more = source.get("more_paths") if isinstance(source, dict) else None
        paths = [source.get("path") if isinstance(source, dict) else source, *(more if isinstance(more, list) else [])]
        kept += [("a question source", path) for path in paths]
    for what, path in kept:
        if isinstance(path, str) and _resolved(draft, path).is_relative_to(_resolved(draft, site)):
            draft.error(("site_dir",), f"is or contains {what}, which building the site would erase; choose another")
            return
