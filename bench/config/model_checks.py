"""Whether a model's keys fit together. Each check raises ValueError with words that read on from its place."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from bench.config.custom import check_conversation

if TYPE_CHECKING:
    from bench.config.models import Model

_ONLY_IMAGES = ("dashscope", "sd_webui")
_ONLY_FOR_TEXT = ("imported", "modalities", "tools", "guard", "system", "temperature", "top_p", "max_tokens", "stream")
_ONLY_FOR_CUSTOM = ("request", "reply", "new_conversation")
_NOT_FOR_PRODUCTS = ("modalities", "tools", "json_schema", "content_parts")
_BODY_FIELDS = ("temperature", "top_p", "max_tokens", "extra_body")
_ONLY_OVER_HTTP = ("base_url", "route", "api_key", "api_key_header", "headers", "stream", "serve")
_PICTURE_COUNTS = ("n", "batch_size", "n_iter", "num_images", "max_images")


def check_output(model: "Model") -> None:
    if model.output == "text":
        if model.protocol in _ONLY_IMAGES:
            raise ValueError(f"has the {model.protocol} protocol, which only draws; add `output: image`")
        if model.price and model.price.image is not None:
            raise ValueError("has a price per image; add `output: image`, or give input and output instead")
    elif model.protocol not in ("openai", *_ONLY_IMAGES):
        raise ValueError(f"cannot draw over the {model.protocol} protocol; use openai, dashscope or sd_webui")
    elif unfit := [name for name in _ONLY_FOR_TEXT if getattr(model, name)]:
        raise ValueError(f"has `output: image`, which cannot be used with {', '.join(unfit)}; remove one or the other")
    elif model.extra_body.get("stream"):
        raise ValueError("cannot get its pictures as a stream; remove extra_body.stream")
    elif name := _asks_for_several(model.extra_body):
        raise ValueError(f"must draw one picture a call; remove extra_body.{name}, and set `repeats` for more")


def check_protocol(model: "Model") -> None:
    """A key that would never be sent is an error, or the board would show a setting that had no effect."""
    if model.protocol != "custom" and (names := _given(model, _ONLY_FOR_CUSTOM)):
        raise ValueError(f"has {names}, which only `protocol: custom` takes; change one or the other")
    unfit = [*_NOT_FOR_PRODUCTS, *((*_BODY_FIELDS, *_ONLY_OVER_HTTP) if model.protocol == "python" else ())]
    if model.is_product and (names := _given(model, unfit)):
        raise ValueError(f"has {names}, which the {model.protocol} protocol does not take; remove it")
    if model.protocol == "custom":
        _check_custom(model)


def _check_custom(model: "Model") -> None:
    if names := _given(model, _BODY_FIELDS):
        raise ValueError(f"has {names}, but the custom protocol sends only `request`; put those fields there")
    if not model.request or not model.reply:
        raise ValueError('needs request and reply, such as `request: {query: "{prompt}"}` and `reply: {text: answer}`')
    check_conversation(model.placeholders, model.reply)
    if model.system and "system" in model.lacks:
        raise ValueError("has a `system` that would never be sent; put {system} or {messages} in request")
    if model.guard and "script" in model.lacks:
        raise ValueError("is a guard, which is sent a whole conversation; put {messages} in request")


def _given(model: "Model", names: Iterable[str]) -> str:
    fields = type(model).model_fields
    values = {name: getattr(model, name) for name in names}
    return ", ".join(name for name, value in values.items() if value is not False and value != fields[name].default)


def _asks_for_several(body: dict[str, Any]) -> str:
    """The name of a field that asks for more than one picture a call, if there is one."""
    for name, value in body.items():
        if name in _PICTURE_COUNTS and value not in (1, "1", None):
            return name
        if name == "sequential_image_generation" and value == "auto":  # Volcengine
            return name
        if isinstance(value, dict) and (nested := _asks_for_several(value)):
            return f"{name}.{nested}"
    return ""
