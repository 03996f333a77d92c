"""pydantic's errors in words that say how to fix them. No message repeats a value, since it may be a key."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, get_args, get_origin

from pydantic import AliasChoices, BaseModel, ValidationError

from bench.files import Place, shown_key

_MAPPING = "must be a mapping of `key: value` pairs"
_WORDING = {
    "missing": "is missing; add it",
    "model_type": _MAPPING,
    "dict_type": _MAPPING,
    "list_type": "must be a list, such as [a, b]",
    "string_type": "must be text; put it in quotes",
    "path_type": "must be a path",
    "too_short": "is empty; add at least one",
    "string_too_short": "is empty; fill it in",
    "int_parsing": "must be a whole number, in plain digits",
    "float_parsing": "must be a number, in plain digits with a decimal point",
    "bool_parsing": "must be true or false",
}


def first_few(names: Sequence[str], most: int, between: str = ", ", rest: str = "more") -> str:
    """A list for a message, which counts what it leaves out."""
    return between.join(names[:most]) + (f" and {len(names) - most:,} {rest}" if names[most:] else "")


def spell(place: Place) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{shown_key(step)}" for step in place).removeprefix(".")


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A clause that names the nearest choice, or nothing."""
    close = get_close_matches(word.strip().lower(), list(choices), n=1)
    return f"; did you mean '{close[0]}'?" if close else ""


def validation_errors(error: ValidationError, schema: type[BaseModel]) -> Iterator[tuple[Place, str]]:
    """Each error's place, and a message that reads on from the place's name."""
    for detail in error.errors(include_url=False):
        place = detail["loc"]
        if detail["type"] == "extra_forbidden":
            yield place, _unknown_key(str(place[-1]), _section_at(schema, place[:-1]), schema)
        else:
            yield place, wording(detail)


def wording(detail: Mapping[str, Any]) -> str:
    if detail["input"] is None:
        return "has no value; fill it in or remove it"
    plain = detail["msg"].removeprefix("Value error, ").removeprefix("Input ").removeprefix("String ")
    return _WORDING.get(detail["type"], plain)


def key_names(section: type[BaseModel]) -> dict[str, list[str]]:
    """Each key of a section by its present name, with its old names."""
    names = {}
    for attribute, field in section.model_fields.items():
        alias = field.validation_alias
        name, *old_names = map(str, alias.choices) if isinstance(alias, AliasChoices) else [attribute]
        names[name] = old_names
    return names


def _unknown_key(key: str, section: type[BaseModel], top: type[BaseModel]) -> str:
    known = key_names(section)
    for name, old_names in known.items():
        if key in old_names:  # pydantic took the present name, so this one is left over
            return f"is the old name of `{name}`, which is set too; keep one"
    if key != key.strip():
        return "has a full-width or no-break space beside it; use plain spaces"
    if ":" in key or "：" in key:
        return "needs a plain colon and a space after the key"
    elsewhere = " here, only at the top level (with no indentation)" if key in key_names(top) else ""
    return f"is not a known key{elsewhere}" + (did_you_mean(key, known) or f"; the keys here are {', '.join(known)}")


def _section_at(schema: type[BaseModel], place: Place) -> type[BaseModel]:
    steps = iter(place)
    for step in steps:
        annotation = schema.model_fields[str(step)].annotation
        if any(get_origin(option) in (list, dict) for option in (annotation, *get_args(annotation))):
            next(steps, None)
        schema = next(_schemas_in(annotation))
    return schema


def _schemas_in(annotation: Any) -> Iterator[type[BaseModel]]:
    for argument in get_args(annotation):
        yield from _schemas_in(argument)
    if not get_args(annotation) and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
