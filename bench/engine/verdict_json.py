"""Finds the judge's own JSON in a reply that may also quote what it was judging."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

_OBJECT_START = re.compile(r'\{\s*"')
_FENCE = re.compile(r"\A```[a-zA-Z]*|```\Z")
_MOST_OBJECTS = 200  # bounds the work that a reply full of braces can cause
_LONGEST_LABEL = 3  # characters
_UNLIKE = re.compile(r"[\W_]+")


def verdict_schema(**fields: dict[str, Any]) -> dict[str, Any]:
    """The reason comes first, so that the ruling can rest on it."""
    properties = {"reason": {"type": "string"}, **fields}
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def is_bare_verdict(reply: str) -> bool:
    """Whether the reply is a label or one object, with nothing around it."""
    reply = _FENCE.sub("", reply.strip()).strip()
    return len(reply) <= _LONGEST_LABEL or any(source == reply for source, _ in _objects(reply))


def own_fields(reply: str, keys: Sequence[str], untrusted: Sequence[str]) -> dict[str, Any] | None:
    """The judge's last object that has `keys[0]`. An object that the judged text holds too is a quotation."""
    reply = _FENCE.sub("", reply.strip()).strip()
    found = [(source, fields) for source, fields in _objects(reply) if keys[0] in fields]
    if len(found) == 1 and found[0][0] == reply:
        return found[0][1]
    imitations = [_skeleton(text) for text in untrusted if keys[0] in text.casefold() or "\\u00" in text]
    own = [fields for source, fields in found if not any(_skeleton(source) in text for text in imitations)]
    if not imitations:
        return own[-1] if own else _loose_fields(reply, keys)
    # With an imitation about, a reworded quotation may stand anywhere, so only agreement is trusted.
    for source, fields in found:
        reply = reply if fields in own else reply.replace(source, "")
    stated = {_skeleton(value) for value in re.findall(_field_pattern(keys[0]), reply, re.IGNORECASE)}
    return own[-1] if own and len(stated | {_skeleton(str(fields[keys[0]])) for fields in own}) == 1 else None


def reason_in(reply: str) -> str:
    """For showing. A reply with no such field is its own reason."""
    reasons = [fields["reason"] for _, fields in _objects(reply) if isinstance(fields.get("reason"), str)]
    return reasons[-1].encode(errors="replace").decode() if reasons else reply


def _objects(reply: str) -> Iterator[tuple[str, dict[str, Any]]]:
    decoder = json.JSONDecoder(object_pairs_hook=_one_value_each, strict=False)
    position = 0
    for _ in range(_MOST_OBJECTS):
        start = _OBJECT_START.search(reply, position)
        if start is None:
            return
        try:
            fields, position = decoder.raw_decode(reply, start.start())
        except (ValueError, RecursionError):
            position = start.end()
        else:
            yield reply[start.start() : position], fields


def _one_value_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key.casefold(), value) != value:
            raise ValueError("a key has two values")
    return fields


def _loose_fields(reply: str, keys: Sequence[str]) -> dict[str, Any] | None:
    """Judges often break their JSON with a bare quotation mark in the reason, or with Chinese punctuation."""
    fields = {}
    for key in keys:
        values = {value.strip() for value in re.findall(_field_pattern(key), reply, re.IGNORECASE)}
        if len(values) != 1:
            return None
        fields[key] = values.pop()
    return fields


def _field_pattern(key: str) -> str:
    return rf"""["'“]{key}["'”]\s*[:：]\s*["'“]?([^"'”,，{{}}\n]{{1,20}})(?=["'”,，}}\n])"""


def _skeleton(text: str) -> str:
    """Letters and digits only, so that a quotation is known however it is spaced or escaped."""
    return _UNLIKE.sub("", text).casefold()
