"""Calls to one model, within the limits."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from bench.config.model_parts import Price
from bench.config.models import Model
from bench.config.presets import REASONS_PAST_THE_LIMIT
from bench.engine.limits import RunLimits
from bench.providers.bill import Bill
from bench.providers.client import Client, Stop
from bench.providers.keys import missing_keys, public_names
from bench.providers.reply import Reply
from bench.providers.schemas import Schema
from bench.providers.tokens import estimate_tokens, message_tokens, most_tokens, tool_tokens
from bench.records import Message, Role, Stopped, Tool, Usage
from bench.wording import plural

T = TypeVar("T")

# What a model's first call is assumed to write, until a reply shows better.
_FIRST_OUTPUT_TOKENS = 1000
_LONGEST_REPLY_TOKENS = 128_000  # about the most that any vendor lets a model write
_LARGEST_PICTURE_TOKENS = 20_000  # a guess that leaves room above 2048 by 2048 pixels


class Progress:
    """Is told how the work goes. This one says nothing."""

    def expect(self, task: str, calls: int | None) -> None:
        """That many more calls are pending. None if the number depends on the replies."""

    def advance(self, task: str) -> None:
        """One of them has ended."""

    def say(self, message: str) -> None:
        """Never question or answer text: logs may be public."""

    def say_privately(self, message: str) -> None:
        """For what a server said, which stays out of a workflow's log."""


@dataclass
class Session:
    """What the stages of one command share."""

    limits: RunLimits = field(default_factory=RunLimits)
    progress: Progress = field(default_factory=Progress)
    models: dict[str, Usage] = field(default_factory=dict)
    judges: dict[str, Usage] = field(default_factory=dict)
    stopped: dict[str, str] = field(default_factory=dict)
    stopped_judges: dict[str, str] = field(default_factory=dict)
    stops: list[Stopped] = field(default_factory=list)  # those two and the skipped models, as codes
    skipped: set[str] = field(default_factory=set)  # models whose key is unset
    warnings: list[str] = field(default_factory=list)
    needs_fixing: bool = False  # the same command would get no further
    unfinished: list[str] = field(default_factory=list)  # what another run would go on with

    def stop(self, model: Model, stop: Stop) -> None:
        self._stop("models", model, stop)

    def stop_judge(self, judge: Model, stop: Stop) -> None:
        self._stop("judges", judge, stop)

    def skip(self, model: Model) -> None:
        """For a model whose key is unset."""
        self.skipped.add(model.id)
        self.stops.append(Stopped("models", model.id, "missing_key", variables=public_names(missing_keys(model))))
        self.progress.say(f"{model.id} is skipped: {', '.join(missing_keys(model))} is not set")

    def _stop(self, role: Role, model: Model, stop: Stop) -> None:
        stopped, name = (self.stopped, model.id) if role == "models" else (self.stopped_judges, f"judge {model.id}")
        if model.id not in stopped:
            stopped[model.id] = stop.reason
            names = {"missing_key": missing_keys(model), "bad_key": model.key_names}.get(stop.code, [])
            self.stops.append(Stopped(role, model.id, stop.code, stop.status, public_names(names)))
            self.needs_fixing |= not stop.is_transient
            self.progress.say(f"{name} stopped: {stop.reason}")
            if stop.detail:
                self.progress.say_privately(stop.detail)

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)
            self.progress.say(f"warning: {message}")

    def warn_of_loose_cap(self, models: Iterable[Model], currency: str) -> None:
        for warning in loose_cap_warnings(models, currency) if self.limits.max_cost is not None else []:
            self.warn(warning)


def loose_cap_warnings(models: Iterable[Model], currency: str) -> list[str]:
    """How far each model whose replies have no sure limit can take a run past --max-cost."""
    warnings = []
    for model in models:
        longest = _LONGEST_REPLY_TOKENS
        if model.output == "image":
            cause, longest = "has its pictures priced by tokens", _LARGEST_PICTURE_TOKENS
        elif model.output_limit is None:
            cause = "has no max_tokens"
        elif model.provider in REASONS_PAST_THE_LIMIT:
            cause = "may be billed for reasoning on top of its max_tokens"
        else:
            continue
        if model.price and model.price.output:
            most = model.price.of(0, model.concurrency * longest)
            warnings.append(
                f"{model.id} {cause}, so the cost can exceed --max-cost by up to {most:,.2f} {currency}: "
                f"{plural(model.concurrency, 'reply', 'replies')} can be "
                f"under way at once, with up to {longest:,} tokens each."
            )
    return warnings


def cost_of(model: Model, reply: Reply) -> float | None:
    """Unknown without a price or without usage, except that a request turned away empty-handed costs nothing."""
    if model.output == "image" and reply.outcome == "blocked" and not reply.picture:
        return model.cost(0, 0)
    turned_away = reply.outcome in ("blocked", "failed") and not reply.text and reply.tokens_in is None
    if turned_away and not reply.pictures_billed:
        return model.cost(0, 0)
    return model.cost(reply.tokens_in, reply.tokens_out, reply.tokens_cached, reply.pictures_billed)


def usage_of(model: Model, reply: Reply) -> Usage:
    """Of a call that leaves no answer or verdict."""
    tokens = reply.tokens_in or 0, reply.tokens_out or 0
    return Usage(1, int(reply.outcome == "failed"), *tokens, cost_of(model, reply), reply.tokens_cached)


class Caller:
    def __init__(self, model: Model, client: Client, limits: RunLimits) -> None:
        self._model = model
        self._client = client
        self._limits = limits
        self._first_call = asyncio.Lock()
        self._highest_cost = model.price.image if model.price and model.price.is_by_picture_only else None

    @property
    def refused_schema(self) -> bool:
        return self._client.refused_schema

    @property
    def last_error(self) -> str:
        return self._client.last_error

    async def ask(self, messages: Sequence[Message], schema: Schema | None = None, tools: Sequence[Tool] = ()) -> Reply:
        """Raises Withdrawn once the run's limits are reached, and ModelStopped once the model is stopped."""
        price, wanted = self._model.price, self._limits.is_open
        if self._limits.max_cost is None or price is None or not price.of(1, 1, pictures=1):
            return await self._client.ask(messages, wanted=wanted, schema=schema, tools=tools)
        billed = list(messages)
        billed += [Message("system", str(extra)) for extra in (self._model.system, schema) if extra]
        meter = partial(self._paying, message_tokens(billed) + tool_tokens(tools), most_tokens(billed, tools), price)
        return await self._client.ask(messages, wanted=wanted, schema=schema, tools=tools, meter=meter)

    @asynccontextmanager
    async def _paying(self, likely_in: int, most_in: int, price: Price) -> AsyncIterator[Bill]:
        """Holds room under the cap for one request, and charges it however it ends."""
        async with AsyncExitStack() as stack:
            if self._highest_cost is None:  # one request goes alone, to learn what this server bills
                await stack.enter_async_context(self._first_call)
                if self._highest_cost is not None:
                    await stack.aclose()
            room = self._room_for(likely_in, most_in, price)
            await stack.enter_async_context(self._limits.reserving(room))
            bill = Bill()
            try:
                yield bill
            finally:
                cost = self._cost(bill, likely_in, price, room)
                self._limits.spent += cost
                if cost:
                    self._highest_cost = max(self._highest_cost or 0, cost)

    def _room_for(self, likely_in: int, most_in: int, price: Price) -> float:
        """With an output limit, the most that the request can cost. Without one, only a guess."""
        if limit := self._model.output_limit:
            return max(price.of(most_in, limit, pictures=1), self._highest_cost or 0)
        if self._highest_cost is None:
            return price.of(likely_in, _FIRST_OUTPUT_TOKENS, pictures=1)
        return max(price.of(likely_in, 0), self._highest_cost)

    def _cost(self, bill: Bill, likely_in: int, price: Price, room: float) -> float:
        if bill.tokens_in is not None and bill.tokens_out is not None:
            return price.of(bill.tokens_in, bill.tokens_out, bill.tokens_cached, bill.pictures)
        if not bill.may_be_charged:
            return 0.0
        if self._model.output == "image":
            return room * bill.pictures
        # No usage is not no cost. A request that timed out may have run to its limit.
        if self._model.output_limit:
            return room
        if bill.text is None:
            return max(room, price.of(likely_in, _FIRST_OUTPUT_TOKENS))
        return price.of(likely_in, estimate_tokens(bill.text))


async def in_parallel(work: Callable[[T], Awaitable[None]], items: Iterable[T], workers: int) -> None:
    """Takes the items one by one, so that a long queue costs no memory."""
    queue = iter(items)

    async def worker() -> None:
        for item in queue:
            await work(item)

    async with asyncio.TaskGroup() as group:
        for _ in range(workers):
            group.create_task(worker())
