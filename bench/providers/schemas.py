"""How each protocol asks a server to hold its reply to a JSON Schema."""

import re
from typing import Any

from bench.config.models import Model
from bench.config.presets import TAKES_LIST_LENGTHS
from bench.providers.decoding import as_dict
from bench.providers.request_helpers import with_extras
from bench.providers.wire import ParsedResponse

Schema = dict[str, Any]

_NAMES_THE_SCHEMA = re.compile(
    r"response_?format|text\.format|json[_ ]?(schema|mode)|output_(config|format)|structured output", re.I
)


def with_schema(body: dict[str, Any], model: Model, schema: Schema) -> dict[str, Any]:
    """A format that the operator wrote in `extra_body` stands."""
    if "response_format" in model.extra_body or "format" in as_dict(model.extra_body.get("text")):
        return body
    if model.provider not in TAKES_LIST_LENGTHS:
        schema = _without_list_lengths(schema)
    fields: dict[str, dict[str, Any]] = {
        "openai": {
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "verdict", "strict": True, "schema": schema},
            }
        },
        "responses": {"text": {"format": {"type": "json_schema", "name": "verdict", "strict": True, "schema": schema}}},
        "anthropic": {"output_config": {"format": {"type": "json_schema", "schema": schema}}},
        "gemini": {"generationConfig": {"responseMimeType": "application/json", "responseJsonSchema": schema}},
        "cohere": {"response_format": {"type": "json_object", "json_schema": schema}},
    }
    return with_extras(fields[model.protocol], body)


def _without_list_lengths(schema: Schema) -> Schema:
    """What is left of a verdict's schema is the part of JSON Schema that every vendor takes."""
    kept = {key: value for key, value in schema.items() if key not in ("minItems", "maxItems")}
    if "properties" in kept:
        kept["properties"] = {name: _without_list_lengths(each) for name, each in kept["properties"].items()}
    return kept


def refuses_schema(parsed: ParsedResponse) -> bool:
    said = " ".join([parsed.message, *parsed.codes])
    return parsed.status in (400, 422) and _NAMES_THE_SCHEMA.search(said) is not None
