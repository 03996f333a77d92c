"""Google's generateContent protocol."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from bench.config.models import Model
from bench.providers.decoding import as_dict, as_list, as_text, parse_json
from bench.providers.reader import Reader, total
from bench.providers.request_helpers import encoded, if_set, key_header, system_apart, with_extras, with_text
from bench.providers.steps import Part, arguments_object, in_order, legal_name, result_text
from bench.providers.tool_calls import ToolCalls
from bench.providers.wire import ParsedResponse, Request, Response
from bench.records import Message

_FAILED_CALLS = ("MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL")  # then only `finishMessage` may say what was tried
_NO_SIGNATURE = "skip_thought_signature_validator"  # Google's stand-in, for a call that came without one
_NEEDS_NO_SIGNATURE = re.compile(r"gemini-[12]\.")


def build_request(model: Model, messages: Sequence[Message], key: str) -> Request:
    system, turns = system_apart(messages)
    body = if_set(
        contents=[content for turn in turns for content in _contents(model, turn)],
        systemInstruction={"parts": [{"text": system}]} if system else None,
        generationConfig=if_set(temperature=model.temperature, topP=model.top_p, maxOutputTokens=model.max_tokens)
        or None,
    )
    name = model.model if model.model.startswith(("models/", "tunedModels/")) else f"models/{model.model}"
    method = "streamGenerateContent?alt=sse" if model.stream else "generateContent"
    headers = key_header(model, key, "x-goog-api-key")
    return Request(f"{quote(name)}:{method}", headers, with_extras(body, model.extra_body))


def _contents(model: Model, turn: Message) -> list[dict[str, Any]]:
    if not turn.calls:
        return [{"role": "user" if turn.role == "user" else "model", "parts": _parts(turn)}]
    kept = as_list(parse_json(turn.handback)) or ([{"text": turn.text}] if turn.text else [])
    parts: list[Part] = []
    results: list[Part] = []
    for part, call in in_order(kept, turn.calls, lambda part: "functionCall" in part):
        if call:
            named = part.get("functionCall", {}) | {"name": legal_name(call)}  # with an id only if Gemini gave one
            part["functionCall"] = named | {"args": arguments_object(call)}
            if not results and not _NEEDS_NO_SIGNATURE.search(model.model):  # only a turn's first call is signed
                part.setdefault("thoughtSignature", _NO_SIGNATURE)
            response = {"error" if call.is_error else "output": result_text(call)}
            results.append({"functionResponse": named | {"response": response}})
        parts.append(part)
    return [{"role": "model", "parts": parts}, {"role": "user", "parts": results}]


def _parts(turn: Message) -> list[dict[str, Any]]:
    return with_text([{"inlineData": {"mimeType": each.mime, "data": encoded(each)}} for each in turn.media], turn)


def read_reply(response: Response) -> ParsedResponse:
    return _GeminiReader(response).read()


def add_silent_failed_call(parsed: ParsedResponse) -> None:
    """Gemini may not say what it tried to call. An agent is still told of its error."""
    for reason in _FAILED_CALLS:
        if f"gemini_{reason.lower()}" in parsed.codes and not parsed.calls:
            calls = ToolCalls()
            calls.add(reason, "")
            calls.put_in(parsed)


class _GeminiReader(Reader):
    def __init__(self, response: Response) -> None:
        super().__init__(response)
        self._parts: list[Part] = []

    def handback(self) -> list[Part]:
        """A signature must go back on the very part that it came on."""
        is_needed = any("thoughtSignature" in part or part.get("functionCall") for part in self._parts)
        return self._parts if is_needed else []

    def take(self, chunk: dict[str, Any]) -> None:
        if chunk.get("error"):
            self.error(chunk["error"])
        if reason := as_text(as_dict(chunk.get("promptFeedback")).get("blockReason")):
            self.finish(reason)
            self.parsed.codes.add("prompt_blocked")
        for candidate in map(as_dict, as_list(chunk.get("candidates"))[:1]):
            for part in map(as_dict, as_list(as_dict(candidate.get("content")).get("parts"))):
                self._part(part)
            if candidate.get("finishReason") in _FAILED_CALLS and (said := candidate.get("finishMessage")):
                self.tool_calls.add(candidate["finishReason"], said)
            if reason := as_text(candidate.get("finishReason")):
                self.finish(reason)
                self.parsed.codes.add(f"gemini_{reason.lower()}")  # OTHER or SAFETY may mean anything elsewhere
        # The prompt's count includes cached tokens. Thoughts are billed as output but counted apart.
        counts = as_dict(chunk.get("usageMetadata"))
        self.usage(
            total(counts, "promptTokenCount", "toolUsePromptTokenCount"),
            total(counts, "candidatesTokenCount", "thoughtsTokenCount") or 0,
            total(counts, "cachedContentTokenCount"),
        )

    def _part(self, part: Part) -> None:
        text, call, calls_before = as_text(part.get("text")), as_dict(part.get("functionCall")), len(self.tool_calls)
        (self.reasoning if part.get("thought") else self.text).append(text)
        self.tool_calls.add(call.get("name"), call.get("args"), call.get("id"))
        if code := part.get("executableCode"):
            self.tool_calls.add("executableCode", code)
        signed = if_set(thoughtSignature=part.get("thoughtSignature") or None)
        if len(self.tool_calls) > calls_before:
            self._parts.append({"functionCall": if_set(id=call.get("id") or None), **signed})
        elif signed:
            self._parts.append(if_set(text=text, thought=part.get("thought"), **signed))
        elif text and not part.get("thought"):
            is_continued = self._parts and self._parts[-1].keys() == {"text"}  # a stream cuts text into many parts
            self._parts.append({"text": (self._parts.pop()["text"] if is_continued else "") + text})
