"""Asks one model, within its limits, until there is a reply to record."""

import asyncio
import json
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NoReturn, Self

from tenacity import AsyncRetrying, retry_if_result

from bench.config.models import Model
from bench.providers import (
    anthropic,
    cohere,
    custom,
    dashscope,
    gemini,
    openai,
    openai_images,
    responses,
    sd_webui,
    template,
)
from bench.providers.adaptive_limiter import AdaptiveLimiter, Ticket
from bench.providers.bill import Bill, Meter, unmetered
from bench.providers.decoding import fix_unicode
from bench.providers.fatal_errors import ModelStopped, Stop, stop_for
from bench.providers.function import Function
from bench.providers.keys import Keys, UnusableKey, missing_keys
from bench.providers.listing import listed_names, offer
from bench.providers.outcomes import reply_from
from bench.providers.pictures import with_picture
from bench.providers.rate_limiter import LONGEST_WAIT, RateLimiter, asked_wait
from bench.providers.reply import (
    CONVERSATION_LOST,
    LOST,
    NO_TOOLS,
    NOT_CARRIED,
    PICTURE_LOST,
    RATE_LIMITED,
    SILENT,
    TOO_LONG,
    WRONG_PATH,
    Reply,
    advice_on,
    is_unexplained,
)
from bench.providers.request_helpers import key_header
from bench.providers.retries import Attempt, Retries, with_all_usage
from bench.providers.schemas import Schema, refuses_schema, with_schema
from bench.providers.tokens import message_tokens, tool_tokens
from bench.providers.tools import with_tools
from bench.providers.transport import Connection, NoResponse
from bench.providers.wire import ParsedResponse, Request, Response, WireProtocol
from bench.records import Message, Tool

__all__ = ["Client", "ModelStopped", "Stop", "Withdrawn", "always"]

PROTOCOLS: dict[str, WireProtocol] = {
    "openai": openai,
    "responses": responses,
    "anthropic": anthropic,
    "gemini": gemini,
    "cohere": cohere,
}
IMAGE_PROTOCOLS: dict[str, WireProtocol] = {"openai": openai_images, "dashscope": dashscope, "sd_webui": sd_webui}

MOST_BYTES = 4 << 20
MOST_BULKY_BYTES = 32 << 20  # for a picture in base64, and for a stream, which wraps each token in some 300 bytes
_USUAL_TOKENS_OUT = 1000
_LONGEST_REASON = 500
_SIGNED_ADDRESS = re.compile(r"https?://[^\s?]*\?\S*")
_DATED_AZURE = "If this address has only Azure's dated API, set `route: chat/completions?api-version=2024-10-21`."
POLL_SECONDS = 0.1  # seconds between looks, during a wait, at whether the call should still be made


class Withdrawn(Exception):
    """The call was no longer wanted when its turn came."""


def always() -> bool:
    return True


@dataclass(frozen=True)
class _ClientCall:
    messages: Sequence[Message]
    wanted: Callable[[], bool]
    meter: Meter
    schema: Schema | None
    tools: Sequence[Tool]


class Client:
    def __init__(
        self, model: Model, *, share: float = 1.0, retry_empty: bool = True, wait_out_rate_limit: bool = True
    ) -> None:
        """`share` is this process's part of the rate limits. An empty reply is billed, so judges count it as a try.

        `wait_out_rate_limit` is for a rate limit that names no wait.
        """
        self._retry_empty = retry_empty
        self._retries = Retries(model, retry_empty=retry_empty, wait_out_rate_limit=wait_out_rate_limit)
        self.model = model
        self.concurrency = model.concurrency
        self.stopped: Stop | None = None
        self.has_replied = False  # the caller sets it if the model did so in an earlier run
        self.refused_schema = False
        self.last_error = ""  # the server's words, without secrets. They may quote a question
        self.hints: dict[str, str] = {}  # the latest for each kind of failure, such as a reply's shape
        self._function = Function(model)
        self._rate_limiter = RateLimiter(model.rpm and model.rpm * share, model.tpm and model.tpm * share)
        self._adaptive_limiter = AdaptiveLimiter(self.concurrency)
        self._one_ended = asyncio.Event()
        self._gets_through = False  # some request has, since the last 429
        self._slots = asyncio.Semaphore(self.concurrency)
        self._next_to_send = asyncio.Lock()
        self._idle: list[Connection] = []
        self._explaining = asyncio.Lock()
        self._explained = False
        self._successes = 0
        self._failures_in_a_row = 0
        try:
            self._keys = Keys(model)
        except UnusableKey as error:
            self.stopped = Stop("missing_key" if missing_keys(model) else "bad_key", str(error))

    @property
    def _protocol(self) -> WireProtocol:
        return (IMAGE_PROTOCOLS if self.model.output == "image" else PROTOCOLS)[self.model.protocol]

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        while self._idle:
            await self._idle.pop().close()

    async def ask(
        self,
        messages: Sequence[Message],
        *,
        wanted: Callable[[], bool] = always,
        meter: Meter = unmetered,
        schema: Schema | None = None,
        tools: Sequence[Tool] = (),
    ) -> Reply:
        """Raises ModelStopped or Withdrawn instead of sending. `wanted` is also asked during waits.

        Each try runs inside `meter`. The `schema` is sent if the model has `json_schema`.
        """
        call = _ClientCall(
            self._with_system_prompt(messages), wanted, meter, schema if self.model.json_schema else None, tools
        )
        if self.model.protocol == "custom" and not template.carries(self.model, call.messages):
            return Reply("failed", code=NOT_CARRIED, permanent=True)
        try:
            self._check(always)
            # The slot is kept between attempts, so that a struggling server gets fewer requests, not the whole queue.
            async with self._slots:
                successes_before = self._successes
                reply = await self._ask_with_retries(call)
                self._watch_health(reply, successes_before)
                return reply
        except ModelStopped as stopped:
            raise ModelStopped(await self._with_names(stopped.stop)) from None

    def _with_system_prompt(self, messages: Sequence[Message]) -> Sequence[Message]:
        system = self.model.system
        if not system:
            return messages
        if messages and messages[0].role == "system":
            system, messages = f"{system}\n\n{messages[0].text}", messages[1:]
        return [Message(role="system", text=system), *messages]

    async def _ask_with_retries(self, call: _ClientCall) -> Reply:
        attempts: list[Attempt] = []
        started = time.monotonic()

        async def attempt_once() -> Attempt:
            async with call.meter() as bill:
                attempts.append(await self._attempt(call, bill))
            return attempts[-1]

        try:
            await AsyncRetrying(
                retry=retry_if_result(lambda last: last.retryable),
                stop=lambda _: self._retries.should_stop(attempts, started),
                wait=lambda _: self._retries.wait_after(attempts),
                sleep=partial(self._sleep, wanted=call.wanted),
                retry_error_callback=lambda _: None,
            )(attempt_once)
        except Withdrawn:
            # What was billed must reach the records.
            if not any(each.reply.tokens_in or each.reply.code in LOST for each in attempts):
                raise
        return with_all_usage(attempts)

    async def _attempt(self, call: _ClientCall, bill: Bill) -> Attempt:
        reserved = 0
        if self.model.tpm:
            reserved = message_tokens(call.messages) + tool_tokens(call.tools)
            reserved += min(self.model.max_tokens or _USUAL_TOKENS_OUT, _USUAL_TOKENS_OUT)
        ticket = await self._wait_to_send(reserved, call.wanted)
        rejected = False
        try:
            response, parsed = await self._exchange(call, bill)
            attempt = Attempt(reply := self._reply(parsed, call))
            if parsed.hint:
                self.hints[reply.code] = self._clean(parsed.hint)
            rejected = attempt.retryable and (parsed.status == 429 or reply.code == "rate_limit")
        except NoResponse as error:
            bill.may_be_charged = error.was_sent
            if error.code in ("bad_address", "bad_environment"):
                self._stop(stop_for(error.code))
            was_drawn = self.model.output == "image" and error.code == "timeout"  # it may have been, and billed
            return Attempt(Reply("failed", code=PICTURE_LOST if was_drawn else error.code))
        finally:
            self._adaptive_limiter.end(ticket, time.monotonic(), rejected=rejected and not self._retries.probe_gap())
            self._one_ended.set()

        if self._retries.probe_gap() and not rejected:  # it was a quota, so the limit that was inferred is wrong
            self._adaptive_limiter.lift()
            self._rate_limiter.resume()
        all_rejected = rejected and not self._gets_through and not self._adaptive_limiter.in_flight
        self._gets_through = not rejected
        if reply.tokens_in is not None and reply.tokens_out is not None:
            self._rate_limiter.correct(reply.tokens_in + reply.tokens_out - reserved)
        waits = [wait for wait in (asked_wait(response.headers), parsed.wait) if wait is not None]
        self._retries.note_response(rate_limited=rejected and not waits)
        if not attempt.retryable:
            return attempt
        if not waits:
            return Attempt(reply, rate_limited=rejected)
        if (wait := max(waits)) > LONGEST_WAIT:
            self._stop(stop_for("long_wait"))
        if all_rejected:  # while other requests get through, the wait is for this one alone
            self._rate_limiter.pause(wait)
        return Attempt(reply, wait)

    async def _wait_to_send(self, tokens: int, wanted: Callable[[], bool]) -> Ticket:
        async with self._next_to_send:
            while (delay := max(self._rate_limiter.delay(), self._adaptive_limiter.delay(time.monotonic()))) > 0:
                self._check(wanted)
                self._one_ended.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(delay, POLL_SECONDS)):
                        await self._one_ended.wait()
            self._check(wanted)
            self._rate_limiter.reserve(tokens)
            self._rate_limiter.pause(self._retries.probe_gap())
            return self._adaptive_limiter.send(time.monotonic())

    async def _exchange(self, call: _ClientCall, bill: Bill) -> tuple[Response, ParsedResponse]:
        schema = None if self.refused_schema else call.schema
        bill.may_be_charged = True
        response, parsed = await self._fetch(call, schema)
        if self.model.output == "image":
            headers = key_header(self.model, self._keys.api_key) | self._keys.headers
            parsed = await with_picture(parsed, self.model, headers)
            parsed.message = _SIGNED_ADDRESS.sub("[address]", parsed.message)
        if parsed.message or response.status >= 400:
            said = parsed.message or " ".join(sorted(parsed.codes - {"error", "unreadable"}))
            self.last_error = " ".join(self._clean(said).split())[:_LONGEST_REASON]
        if schema and refuses_schema(parsed):  # a preset cannot know which of a vendor's models take one
            self.refused_schema = True
            return await self._exchange(call, bill)
        bill.fill_in(parsed)
        return response, parsed

    async def _fetch(self, call: _ClientCall, schema: Schema | None) -> tuple[Response, ParsedResponse]:
        model, key = self.model, self._keys.api_key
        if model.protocol == "python":
            try:
                return Response(200, {}, b""), await self._function.call(call.messages)
            except ModelStopped as stopped:
                self._stop(stopped.stop)
        if model.protocol == "custom":
            ids = template.conversation_ids(model, call.messages)
            response = await self._send(template.build_request(model, call.messages, key, ids))
            return response, custom.read_reply(response, model, ids)
        request = self._protocol.build_request(model, call.messages, key)
        body = with_schema(request.body, model, schema) if schema else request.body
        body = with_tools(body, model.protocol, call.tools) if call.tools else body
        response = await self._send(Request(model.route or request.route, request.headers, body))
        return response, self._protocol.read_reply(response)

    async def _send(self, request: Request) -> Response:
        model, body = self.model, request.body
        is_bulky = model.stream or body.get("stream") or model.output == "image" or model.is_product
        connection = self._idle.pop() if self._idle else Connection(model.base_url)
        try:
            return await connection.send(
                "POST",
                f"{model.api_root}/{request.route.lstrip('/')}" if request.route else model.api_root,
                request.headers | self._keys.headers,
                json.dumps(body, ensure_ascii=False, default=str).encode(errors="replace"),
                timeout=model.timeout,
                limit=MOST_BULKY_BYTES if is_bulky else MOST_BYTES,
            )
        finally:
            self._idle.append(connection)

    def _reply(self, parsed: ParsedResponse, call: _ClientCall) -> Reply:
        try:
            return reply_from(parsed, self.model, call.messages, self._clean, had_tools=bool(call.tools))
        except ModelStopped as stopped:
            self._stop(replace(stopped.stop, status=parsed.status if parsed.status >= 300 else 0))

    def _clean(self, text: str) -> str:
        return self._keys.scrub(fix_unicode(text))

    def _watch_health(self, reply: Reply, successes_before: int) -> None:
        """Stops a model whose endpoint is dead, or turns every request down in words that no rule knows."""
        if reply.outcome != "failed":
            self._successes += 1
            self._failures_in_a_row = 0
            return
        if reply.code == WRONG_PATH and not self._successes and not self.has_replied:
            self._stop(Stop(WRONG_PATH, advice_on(WRONG_PATH), self.hints[WRONG_PATH]))
        is_silent = reply.is_billed_empty
        if is_silent and (self._successes or self.has_replied or not self._retry_empty):
            return  # the cause is this question; a judge's silence is counted as an unreadable verdict
        if reply.permanent:
            explained = reply.code in (
                TOO_LONG,
                NO_TOOLS,
                CONVERSATION_LOST,
                "invalid_prompt",
            ) or reply.code.startswith("rule_")
            if explained or self._successes:
                return
        elif self._successes != successes_before:
            return
        self._failures_in_a_row += 1
        if self._failures_in_a_row >= max(self.concurrency, 5):
            calls = f"{self._failures_in_a_row} calls in a row failed; the last error was `{reply.code}`."
            self._stop(replace(_stop_after(reply, calls), detail=self.hints.get(reply.code, "")))

    async def _with_names(self, stop: Stop) -> Stop:
        """An endpoint that lists its models, and not this one, has the right address."""
        async with self._explaining:
            if not self._explained and not self.model.is_product and stop.code in ("unknown_model", "not_found"):
                self._explained = True
                request = self._protocol.build_request(self.model, [], self._keys.api_key)
                names = await listed_names(self.model, request.headers | self._keys.headers)
                if names and (stop.code == "unknown_model" or self.model.model not in names):
                    detail = self._clean(offer(self.model.model, names))
                    self.stopped = replace(stop_for("unknown_model"), detail=detail, status=stop.status)
                if self.stopped and self.model.is_azure_resource and self.model.protocol != "responses":
                    self.stopped = replace(self.stopped, reason=f"{self.stopped.reason} {_DATED_AZURE}")
                if self.stopped and self.stopped.code == "unknown_model":
                    reason = f"'{self.model.model}' is an unknown model. {self.stopped.reason}"
                    self.stopped = replace(self.stopped, reason=reason)
        return self.stopped or stop

    def _stop(self, stop: Stop) -> NoReturn:
        self.stopped = self.stopped or stop
        raise ModelStopped(self.stopped) from None

    def _check(self, wanted: Callable[[], bool]) -> None:
        if self.stopped:
            raise ModelStopped(self.stopped)
        if not wanted():
            raise Withdrawn

    async def _sleep(self, seconds: float, wanted: Callable[[], bool]) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._check(wanted)
            await asyncio.sleep(min(left, POLL_SECONDS))


def _stop_after(last: Reply, calls: str) -> Stop:
    """The stop for a model whose every call fails like the last."""
    status = int(last.code.removeprefix("http_")) if is_unexplained(last.code) else 0
    if last.permanent:
        return Stop("rejected", f"{calls} {advice_on(last.code, permanent=True)}", status=status)
    code = "rate_limited" if last.code in RATE_LIMITED else "dead"
    return Stop(SILENT if last.is_billed_empty else code, f"{calls} {advice_on(last.code)}", status=status)
