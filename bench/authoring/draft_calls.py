"""Who may be called for a draft, and calls that are kept so that none is paid for twice."""

import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from bench.config.models import Model
from bench.config.schema import Config
from bench.engine.caller import Caller, Session, cost_of, in_parallel
from bench.errors import InputError, Interrupted, Problem
from bench.providers.client import Client, ModelStopped, Withdrawn
from bench.providers.local import LocalServers
from bench.providers.reply import EMPTY, ONLY_REASONING
from bench.records import Message, Usage, fingerprint
from bench.stages.preflight import unset_keys
from bench.store.lines import write_whole

T = TypeVar("T")

KEPT = ".drafts"  # hidden, so no source's search enters it
_ATTEMPTS = 2


@dataclass(frozen=True)
class DraftOptions:
    drafter: str
    pairs: int = 10
    categories: Sequence[str] = ()
    news: Path | None = None
    judges: Sequence[str] = ()
    out: Path | None = None
    allow_tested_model: bool = False
    kind: str | None = None


def choose_models(config: Config, options: DraftOptions, *, capped: bool) -> tuple[Model, list[Model]]:
    """The drafter and its judges, or every reason not to start."""
    able = {judge.id: judge for judge in config.judges if not judge.guard}
    jurors = [juror.judge for juror in config.safety.jurors if juror.judge in able] if config.safety else []
    names = list(dict.fromkeys(options.judges or jurors or ([config.duels.judge] if config.duels else [])))
    if not names:
        raise InputError("no juror or duel judge can score the drafts; name one with --judge")
    everyone = dict.fromkeys([options.drafter, *names])
    if unknown := [name for name in everyone if name not in able]:
        advice = f"choose from {', '.join(able)}" if able else "add one"
        raise InputError(*(f"'{name}' is not a chat model under `judges`; {advice}" for name in unknown))
    called = [able[name] for name in everyone]
    problems = unset_keys(called)
    for model in called:
        if capped and model.price is None:
            problems.append(Problem(f"--max-cost cannot work without a price for {model.id}; add one", config.path))
        same = [each.id for each in config.models if _served(each) == _served(model)]
        if same and not options.allow_tested_model:
            advice = "choose another, or use it anyway with --allow-tested-model"
            problems.append(
                Problem(
                    f"{model.id} is {same[0]}, a model under test, "
                    f"and would help to make its own test questions; {advice}"
                )
            )
    if problems:
        raise InputError(*problems)
    return able[options.drafter], [able[name] for name in names]


def _served(model: Model) -> object:
    """One server often answers under several paths, such as with and without /v1."""
    address = urlsplit(model.base_url)
    host = "localhost" if address.hostname in ("127.0.0.1", "::1") else address.hostname
    return host, address.port or (443 if address.scheme == "https" else 80), model.model.casefold()


class Calls:
    def __init__(self, config: Config, session: Session, request: object) -> None:
        """The same `request` finds the replies of a run that did not finish."""
        self._home = config.path.parent
        self._currency = config.currency
        self._session = session
        self.folder: Path = self._home / KEPT / fingerprint(request)
        self._caller: Caller
        self._model: Model
        self._unfinished = ""
        write_whole(self._home / KEPT / ".gitignore", b"*\n")

    async def each(self, model: Model, work: Callable[[T], Awaitable[None]], items: Sequence[T]) -> None:
        """Inside `work`, `ask` goes to this model. Raises Interrupted unless all of it was done."""

        async def attempt(item: T) -> None:
            with suppress(Withdrawn):
                await work(item)
                done.append(item)

        async def run_all() -> None:
            async with LocalServers(self._home).running(model), Client(model, retry_empty=False) as client:
                self._model, self._caller = model, Caller(model, client, self._session.limits)
                await in_parallel(attempt, items, model.concurrency)

        done: list[T] = []
        self._session.warn_of_loose_cap([model], self._currency)
        try:
            if items:
                await self._session.limits.run(run_all())
        except ModelStopped as stopped:
            self._unfinished = f"{model.id} stopped: {stopped.stop.reason}"
        if len(done) < len(items):
            raise self.interruption(self._session.limits.ended_by or self._unfinished)

    async def ask(self, key: object, prompt: str, read: Callable[[str], T | None]) -> T | None:
        """The parsed reply. None if it cannot be read, even when asked again."""
        for attempt in range(_ATTEMPTS):
            file = self.folder / f"{fingerprint(self._model.settings, key, attempt)}.json"
            if not file.exists():
                write_whole(file, json.dumps(await self._call(prompt)).encode())
            if (value := read(json.loads(file.read_bytes()))) is not None:
                return value
        return None

    def interruption(self, cause: str) -> Interrupted:
        return Interrupted(f"{cause}\nthe replies so far are in {self.folder}; run the same command again to continue")

    def finish(self, name: str) -> None:
        """Puts the replies aside, so that the same command drafts afresh."""
        if self.folder.exists():
            stamp = fingerprint(self.folder.stat().st_mtime_ns)[:8]
            self.folder = self.folder.rename(self.folder.with_name(f"{name}-{stamp}"))

    async def _call(self, prompt: str) -> str:
        model, session = self._model, self._session
        session.progress.expect(model.id, None)
        try:
            reply = await self._caller.ask([Message("user", prompt)])
        except ModelStopped as stopped:  # caught here, so that calls in flight still arrive
            self._unfinished = f"{model.id} stopped: {stopped.stop.reason}"
            raise Withdrawn from None
        session.progress.advance(model.id)
        failed = reply.outcome == "failed" and reply.code not in (EMPTY, ONLY_REASONING)
        spent = Usage(1, failed, reply.tokens_in or 0, reply.tokens_out or 0, cost_of(model, reply))
        session.judges.setdefault(model.id, Usage()).merge(spent)
        if failed:
            self._unfinished = self._unfinished or f"a call to {model.id} failed ({reply.code})"
            raise Withdrawn
        return reply.text
