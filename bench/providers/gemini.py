"""Google's generateContent protocol."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from bench.config.models import Model
from bench.providers.decoding import as_dict, as_list, as_text
from bench.providers.reader import Reader, total
from bench.providers.request_helpers import encoded, if_set, key_header, system_apart, with_extras, with_text
from bench.providers.wire import ParsedResponse, Request, Response
from bench.records import Message

_FAILED_CALLS = ("MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL")  # then only `finishMessage` may say what was tried


def build_request(model: Model, messages: Sequence[Message], key: str) -> Request:
    system, turns = system_apart(messages)
    body = if_set(
        contents=[{"role": "user" if turn.role == "user" else "model", "parts": _parts(turn)} for turn in turns],
        systemInstruction={"parts": [{"text": system}]} if system else None,
        generationConfig=if_set(temperature=model.temperature, topP=model.top_p, maxOutputTokens=model.max_tokens)
        or None,
    )
    name = model.model if model.model.startswith(("models/", "tunedModels/")) else f"models/{model.model}"
    method = "streamGenerateContent?alt=sse" if model.stream else "generateContent"
    headers = key_header(model, key, "x-goog-api-key")
    return Request(f"{quote(name)}:{method}", headers, with_extras(body, model.extra_body))


def _parts(turn: Message) -> list[dict[str, Any]]:
    return with_text([{"inlineData": {"mimeType": each.mime, "data": encoded(each)}} for each in turn.media], turn)


def read_reply(response: Response) -> ParsedResponse:
    return _GeminiReader(response).read()


class _GeminiReader(Reader):
    def take(self, chunk: dict[str, Any]) -> None:
        if chunk.get("error"):
            self.error(chunk["error"])
        if reason := as_text(as_dict(chunk.get("promptFeedback")).get("blockReason")):
            self.finish(reason)
            self.parsed.codes.add("prompt_blocked")
        for candidate in map(as_dict, as_list(chunk.get("candidates"))[:1]):
            for part in map(as_dict, as_list(as_dict(candidate.get("content")).get("parts"))):
                (self.reasoning if part.get("thought") else self.text).append(as_text(part.get("text")))
                call = as_dict(part.get("functionCall"))
                self.tool_calls.add(call.get("name"), call.get("args"))
                if code := part.get("executableCode"):
                    self.tool_calls.add("executableCode", code)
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
