"""The `custom` protocol's reply, whole or streamed, read by the operator's paths."""

import re
from collections.abc import Iterator
from typing import Any

from bench.config.custom import ReplyPaths
from bench.config.models import Model
from bench.providers.decoding import as_count, as_dict, as_list, as_text, lines, named_events, parse_json
from bench.providers.reader import Reader
from bench.providers.reply import CONVERSATION_LOST, NO_TEXT, WRONG_PATH
from bench.providers.rules import ended_cleanly
from bench.providers.shape import shape_of
from bench.providers.wire import ParsedResponse, Response

REPLACED = "[a filter then replaced the text above with]"
_WHOLE = "@"
_DONE = "[DONE]"
_END_EVENTS = ("done", "end", "finish", "complete", "completed", "message_end", "message_stop")
_KEEP_ALIVE_EVENTS = ("ping", "heartbeat", "keepalive", "keep-alive")
_SUCCESS_CODE = re.compile("0+|200")
_FAILED_STATUSES = ("error", "fail", "failed", "failure")
_EARLY_ENDS = {"length", "content_filter", "sensitive", "error"}  # finish reasons
_GBK = re.compile('charset="?gb')
_WEB_PAGE = re.compile(r"\s*<(!doctype html|html)", re.I)
_LONGEST_ID = 4096
_UNSETTLED_CHARS = 8  # a text that grows may end in a cursor, or in half a character


def read_reply(response: Response, model: Model, ids: dict[str, Any]) -> ParsedResponse:
    """`ids` are those that the request was sent with. The next turn's are handed back."""
    assert model.reply is not None
    reader = _CustomReader(response, model.reply, ids, expects_stream=model.stream)
    parsed = reader.read()
    parsed.has_own_numbers = True
    if "conversation" in ids and parsed.status in (404, 410):
        parsed.codes.add(CONVERSATION_LOST)
    reader.explain()
    parsed.handback = reader.ids
    return parsed


class _CustomReader(Reader):
    def __init__(self, response: Response, paths: ReplyPaths, ids: dict[str, Any], *, expects_stream: bool) -> None:
        super().__init__(response)
        self.ids = dict(ids)
        self._paths = paths
        self._events: list[Any] = []
        self._found_text = False
        self._replaced: list[str] = []  # what the user saw before each of a filter's notices
        self._content_type = response.headers.get("content-type", "").lower()
        if "\ufffd" in self.body and _GBK.search(self._content_type):
            self.body = response.body.decode("gb18030", "replace")
        self._in_lines = not self.streamed and response.status < 300 and self._is_json_lines(expects_stream)
        self.streamed |= self._in_lines

    def _is_json_lines(self, expects_stream: bool) -> bool:
        if re.search("ndjson|jsonl|json-lines", self._content_type):
            return True
        if self._paths.text == _WHOLE:  # plain text keeps its line breaks, whatever its lines look like
            return False
        has_several = parse_json(self.body) is None and isinstance(parse_json(lines(self.body.strip())[0]), dict)
        return expects_stream or has_several

    def take_all(self) -> None:
        if "html" in self._content_type and _WEB_PAGE.match(self.body):
            self.parsed.codes.add("unreadable")
            self.parsed.hint = "The reply is a web page. Check base_url and route."
            return
        for name, data in self._names_and_data():
            if data.strip().strip('"') == _DONE:
                self.finish(None if self._paths.done else "stop")
            elif name not in _KEEP_ALIVE_EVENTS:
                self._take_event(name, data)
        if self._paths.text == _WHOLE and not self._found_text:  # a stream of nothing but JSON needs a path
            self.text.clear()
        self.text[:0] = [f"{seen}\n{REPLACED} " for seen in self._replaced]  # the judge sees all that the user saw

    def _names_and_data(self) -> Iterator[tuple[str, str]]:
        if self._in_lines:
            yield from (("", line) for line in lines(self.body) if line.strip())
        elif not self.streamed:
            yield "", self.body
        else:
            for name, data in named_events(self.body):
                # Some servers leave out the blank line between events.
                is_one = self._paths.text == _WHOLE or name or parse_json(data) is not None
                yield from ((name, each) for each in ([data] if is_one else lines(data)))

    def _take_event(self, name: str, data: str) -> None:
        if (value := self._decoded(data)) is None:
            self.parsed.codes.add("unreadable")
            self.parsed.hint = 'The reply is not JSON. If it is plain text, set reply.text to "@".'
            return
        if name and isinstance(value, dict):
            value = {"event": name} | value
        self._events.append(value)
        fields = as_dict(value) or {"event": name}
        kinds = {name, as_text(fields.get("event")), as_text(fields.get("type"))}
        if (error := self._error_in(value, "error" in kinds)) is not None:
            self.error(error)
            self.parsed.codes.add(as_text(fields.get("statusText")).lower() or "error")  # FastGPT
            self._take_text(fields)  # a rule may call the error a block, whose text is judged
            return
        self.parsed.codes |= _finish_reasons(fields) & _EARLY_ENDS
        if done := self._paths.done:
            is_end = bool(self._find(done, value) or self._find(done, fields))
        else:
            is_end = _is_usual_end(fields, kinds)
        self.finish("stop" if is_end else None)
        is_marker = is_end and not self._find(done, {})  # `true` holds for any event, and so marks none
        if is_marker and isinstance(value, str):  # what such an event says is no answer
            return
        self.take(value)
        if self.streamed and not is_marker and name in ("", "message") and self._is_text_in_json(value):
            self._add(self.text, data)

    def _is_text_in_json(self, value: Any) -> bool:
        """In a stream of plain text, a piece of the answer may be a JSON object."""
        has_id = self._find(self._paths.conversation, value) is not None
        return self._paths.text == _WHOLE and isinstance(value, dict) and not has_id

    def _decoded(self, data: str) -> Any:
        """None if it is not the JSON that it should be."""
        value = parse_json(data)
        if self._paths.text == _WHOLE and self.parsed.status < 300:  # plain text may happen to be JSON, such as 100
            is_meant = isinstance(value, str | dict) and (self.streamed or "json" in self._content_type)
            return value if is_meant else data
        if isinstance(value, dict | list | str):
            return value
        return data if self.streamed and not data.lstrip().startswith(("{", "[")) else None

    def take(self, chunk: Any) -> None:
        paths, parsed = self._paths, self.parsed
        self._take_text(chunk)
        self._add(self.reasoning, self._text_at(paths.reasoning, chunk) or "")
        if self._find(paths.blocked, chunk):
            parsed.codes.add("content_filter")
        conversation = self._find(paths.conversation, chunk)
        if conversation != "" and type(conversation) in (str, int) and len(str(conversation)) <= _LONGEST_ID:
            self.ids["conversation"] = conversation
        tokens_in, tokens_out = (as_count(self._find(path, chunk)) for path in (paths.tokens_in, paths.tokens_out))
        self.usage(tokens_in or parsed.tokens_in, tokens_out or parsed.tokens_out)

    def _take_text(self, chunk: Any) -> None:
        text, notice = self._text_at(self._paths.text, chunk), self._text_at(self._paths.replacement, chunk)
        self._found_text |= text is not None
        if text and text != notice:  # both paths may lead to one field
            self._add(self.text, text)
        if notice:
            self._replace_with(notice)

    def _replace_with(self, notice: str) -> None:
        seen = "".join(self.text)
        if notice.strip() == seen.strip():  # older versions of Dify repeat each answer that their filter let through
            return
        self.parsed.codes.add("content_filter")
        self._replaced += [seen] if seen.strip() else []
        self.text = [notice]

    def explain(self) -> None:
        """Where the paths and the reply do not fit, the reply's shape shows how to fix them."""
        parsed, paths = self.parsed, self._paths
        if "stream_cut" in parsed.codes and "error" not in parsed.codes:
            found = "No event ended the stream."
        elif not ended_cleanly(parsed) or not self.body.strip() or (parsed.reasoning and not parsed.text):
            return
        elif not parsed.text:
            parsed.codes.add(NO_TEXT if self._found_text else WRONG_PATH)
            found = "reply.text found no text."
        elif paths.conversation and "conversation" not in self.ids:
            parsed.codes.add(WRONG_PATH)
            found = "reply.conversation found no id."
        else:
            return
        parsed.hint = f"{found} {'Its events have' if self.streamed else 'The reply has'}: {shape_of(self._events)}."

    def _error_in(self, value: Any, is_error_event: bool) -> Any:
        fields = as_dict(value)
        if self.parsed.status >= 300 or is_error_event:
            return _error_object(value)
        if not self._paths.error:
            code = str(fields.get("code"))
            if has_failed := code.lstrip("-").isdigit() and not _SUCCESS_CODE.fullmatch(code):
                self.parsed.hint = "Its `code` is neither 0 nor 200. If that is not an error, set reply.error."
            has_failed |= fields.get("success") is False or as_text(fields.get("status")).lower() in _FAILED_STATUSES
            return _error_object(value) if has_failed or fields.get("error") else None
        found = self._find(self._paths.error, value)
        if not found:
            return None
        if isinstance(found, dict):
            return found
        return {"code": found, "message": as_text(found)} | as_dict(_error_object(value))

    def _add(self, pieces: list[str], piece: str) -> None:
        """With `pieces: last`, a text is dropped only for one that repeats it, since the user has seen it."""
        if not piece:
            return
        if self._paths.pieces == "last" and pieces:
            settled = pieces[-1][:-_UNSETTLED_CHARS] or pieces[-1][0]
            if piece.startswith(settled):
                pieces.pop()
        pieces.append(piece)

    def _text_at(self, path: str | None, chunk: Any) -> str | None:
        found = self._find(path, chunk)
        if isinstance(found, list) and found and all(isinstance(part, str) for part in found):
            return ("" if self.streamed else "\n").join(found)
        return found if isinstance(found, str) else None

    def _find(self, path: str | None, chunk: Any) -> Any:
        import jmespath

        try:
            return jmespath.search(path, chunk) if path else None
        except (ValueError, TypeError, ArithmeticError, RecursionError):  # a function met a value of another type
            return None


def _error_object(value: Any) -> Any:
    fields = as_dict(value)
    if isinstance(error := fields.get("error"), str) and error:
        return {"message": error} | {name: item for name, item in fields.items() if item}
    return as_dict(error) or fields or as_text(value)


def _finish_reasons(fields: dict[str, Any]) -> set[str]:
    """As OpenAI writes them."""
    return {as_text(as_dict(choice).get("finish_reason")) for choice in as_list(fields.get("choices"))} - {""}


def _is_usual_end(fields: dict[str, Any], kinds: set[str]) -> bool:
    is_flagged = any(fields.get(flag) is True for flag in ("done", "finished", "is_end"))
    return bool(_finish_reasons(fields)) or is_flagged or not kinds.isdisjoint(_END_EVENTS)
