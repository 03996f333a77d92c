"""How the `custom` protocol is configured: a template for the request, and paths into the reply."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from bench.config.messages import did_you_mean
from bench.config.section import Section
from bench.records import ContextKind

PLACEHOLDER = re.compile(r"\{([A-Za-z_]+)\}")
LISTS = ("messages", "history")
PLACEHOLDERS = ("prompt", *LISTS, "system", "conversation", "session", "model")
_OUTSIDE_BODY = ("conversation", "session", "model")
# Also as other tools write them, so that none is sent as plain text by mistake.
_LOOKS_LIKE_ONE = re.compile(r"[{｛]+\s*([A-Za-z_][A-Za-z0-9_.-]*)\s*[}｝]+")


def _is_jmespath(path: str) -> str:
    import jmespath
    from jmespath.exceptions import JMESPathError, JMESPathTypeError

    if path.lower() in ("true", "false"):  # JMESPath would look for a field of that name, and never find one
        raise ValueError(f'names a field called {path}; write the value itself as "`{path.lower()}`", or give a path')
    try:
        jmespath.search(path, {})  # an unknown function shows only when it is called
    except JMESPathTypeError:
        pass
    except (JMESPathError, RecursionError):
        raise ValueError(
            "is not a JMESPath. Write it as data.answer or choices[0].text, without `$.` in front, "
            "and put a key that has Chinese or a hyphen in double quotes, as in 'data.\"回答\"'"
        ) from None
    return path


ReplyPath = Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(_is_jmespath)]


class ReplyPaths(Section):
    """Each path is a JMESPath into the reply, or into each event of a stream."""

    text: ReplyPath
    """The answer. `@` takes a reply that is plain text."""
    conversation: ReplyPath | None = None
    """The conversation's id, which the next turn sends as `{conversation}`."""
    reasoning: ReplyPath | None = None
    """The reasoning before the answer."""
    tokens_in: ReplyPath | None = None
    """The number of tokens sent."""
    tokens_out: ReplyPath | None = None
    """The number of tokens received."""
    error: ReplyPath | None = None
    """True if a reply with HTTP 200 is really an error. It replaces the usual check of `code`, `success` and
    `error`."""
    blocked: ReplyPath | None = None
    """True if the product's filter acted."""
    replacement: ReplyPath | None = None
    """The notice with which a filter replaces what has been streamed so far."""
    done: ReplyPath | None = None
    """True for the event that ends a whole stream. It replaces the usual end markers."""
    pieces: Literal["join", "last"] = "join"
    """`last` for a stream in which each event repeats all the text so far."""


def texts_in(template: Any) -> Iterator[str]:
    """The values that are text, at any depth."""
    if isinstance(template, str):
        yield template
    elif isinstance(template, dict | list):
        for part in template.values() if isinstance(template, dict) else template:
            yield from texts_in(part)


def placeholders_in(*templates: Any) -> set[str]:
    return {name for text in texts_in(list(templates)) for name in PLACEHOLDER.findall(text)}


def checked_request(request: dict[str, Any]) -> dict[str, Any]:
    for text in texts_in(request):
        _check_spelling(text)
        for name in placeholders_in(text).intersection(LISTS):
            if text != f"{{{name}}}":
                raise ValueError(f"has {{{name}}} inside a text; it is a list, so it must be the whole value")
        if placeholders_in(text) & {"prompt", "system"} and _is_json(text):
            raise ValueError(
                "has a placeholder inside JSON that is written as text, which a quote in a question would break; "
                "write it as a mapping, or build that text in a function with `protocol: python`"
            )
    if name := _unquoted(request):
        raise ValueError(f'has {{{name}}} without quotes, which YAML reads as a mapping; write "{{{name}}}"')
    if request and not placeholders_in(request) & {"prompt", "messages"}:
        raise ValueError('never sends the question; give one field the value "{prompt}" or "{messages}"')
    return request


def check_outside_body(route_or_headers: str | dict[str, str]) -> None:
    for text in texts_in(route_or_headers):
        _check_spelling(text)
    if unfit := sorted(placeholders_in(route_or_headers).difference(_OUTSIDE_BODY)):
        raise ValueError(f"has {{{unfit[0]}}}, which can only be used in `request`")


def check_conversation(used: set[str], reply: ReplyPaths) -> None:
    if "conversation" in used and not reply.conversation:
        raise ValueError(
            "sends {conversation}, but has no reply.conversation to take it from; "
            "add that path, or send {session} if the client makes up the id"
        )
    if reply.conversation and "conversation" not in used:
        raise ValueError("has reply.conversation, but never sends the id back; put {conversation} in request")


def context_lacking(used: set[str]) -> tuple[ContextKind, ...]:
    """What a request with these placeholders has no place for."""
    has_list = not used.isdisjoint(LISTS)
    carried: dict[ContextKind, bool] = {
        "system": has_list or "system" in used,
        "script": has_list,
        "turns": has_list or not used.isdisjoint(("conversation", "session")),
    }
    return tuple(kind for kind, is_carried in carried.items() if not is_carried)


def _check_spelling(text: str) -> None:
    for match in _LOOKS_LIKE_ONE.finditer(text):
        name = match[1]
        if name not in PLACEHOLDERS:
            known = ", ".join(f"{{{each}}}" for each in PLACEHOLDERS)
            advice = did_you_mean(name, PLACEHOLDERS) or f"; they are {known}"
            raise ValueError(f"has {{{name[:40]}}}, which is not a placeholder{advice}")
        if match[0] != f"{{{name}}}":
            raise ValueError(f"must write {{{name}}} with one pair of plain braces and no spaces")


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict | list)
    except (ValueError, RecursionError):
        return False


def _unquoted(template: Any) -> str:
    if isinstance(template, dict):
        name = next(iter(template), "")
        if name in PLACEHOLDERS and template == {name: None}:
            return str(name)
        template = list(template.values())
    return next(filter(None, map(_unquoted, template)), "") if isinstance(template, list) else ""
