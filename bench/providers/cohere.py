"""Cohere's v2 chat protocol."""

from collections.abc import Sequence
from typing import Any

from bench.config.models import Model
from bench.providers import openai
from bench.providers.decoding import as_count, as_dict, as_list, as_text
from bench.providers.reader import Reader
from bench.providers.request_helpers import if_set, key_header, with_extras
from bench.providers.wire import ParsedResponse, Request, Response
from bench.records import Message


def build_request(model: Model, messages: Sequence[Message], key: str) -> Request:
    body = if_set(
        model=model.model,
        messages=openai.turns(model, messages),
        max_tokens=model.max_tokens,
        temperature=model.temperature,
        p=model.top_p,
        stream=model.stream,
    )
    return Request("chat", key_header(model, key), with_extras(body, model.extra_body))


def read_reply(response: Response) -> ParsedResponse:
    return _CohereReader(response).read()


class _CohereReader(Reader):
    def take(self, chunk: dict[str, Any]) -> None:
        reply = as_dict(chunk.get("delta")) or chunk  # a stream's event holds a piece of a reply
        if reply.get("error") or isinstance(reply.get("message"), str):
            self.error(reply.get("error") or reply)
        message = as_dict(reply.get("message"))
        content = message.get("content")
        for block in as_list(content) or [content]:
            self.block(block)
        self.reasoning.append(as_text(message.get("tool_plan")))
        self.tool_calls.add_listed(message.get("tool_calls"), streamed="delta" in chunk, index=chunk.get("index"))
        self.finish(reply.get("finish_reason"))
        cached = as_count(as_dict(reply.get("usage")).get("cached_tokens"))
        for kind in ("tokens", "billed_units"):  # the second leaves out Cohere's own preamble, which is free
            counts = as_dict(as_dict(reply.get("usage")).get(kind))
            self.usage(as_count(counts.get("input_tokens")), as_count(counts.get("output_tokens")), cached)
