"""Sends requests to judges and stores their verdicts."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from typing import Any, Literal

import msgspec

from bench.board import JudgeSpec, ModelInfo
from bench.config.models import Model
from bench.engine.attempts import AttemptState, PendingCall, attempt_state, unsent_id
from bench.engine.caller import Caller, Session, cost_of, usage_of
from bench.engine.cut_prompts import CutPrompts
from bench.engine.index import RecordIndex
from bench.engine.pending import retrying_unscored
from bench.engine.verdict_json import is_bare_verdict
from bench.engine.workload import Judges
from bench.providers.client import Client, ModelStopped, Withdrawn
from bench.providers.local import LocalServers
from bench.providers.reply import EMPTY, LOST, TOO_LONG, Reply, advice_on, is_unexplained
from bench.providers.schemas import Schema
from bench.providers.tokens import message_tokens
from bench.records import Answer, Message, QuestionFacts, Usage, Verdict, fingerprint
from bench.store.pictures import PictureMissing

# Later rounds wait on a call, so one whose retries all failed is taken up again before the run gives up on it.
MAX_ATTEMPTS = 3
# A judge whose reply could be used in none of this many requests is not paid for the rest.
HOPELESS_AFTER = 24
# A board waits for every verdict, so one request that always fails in these ways must not hold it up for good.
_GIVEN_UP_ON = (EMPTY, *LOST, "vendor_fault", "unreadable", "http_500", "http_502")


@dataclass(frozen=True)
class JudgeRequest:
    """Something for a judge to decide."""

    kind: str  # of its verdict
    key: object  # with the judge's spec, this makes the verdict's id
    question: QuestionFacts
    answers: tuple[Answer, ...]
    prompt: Callable[[Model], Sequence[Message]]  # for this judge
    read: Callable[[Model, str], dict[str, Any] | None]  # the verdict's fields in a reply, if it can be read
    schema: Schema | None = None

    @property
    def answer_ids(self) -> tuple[str, ...]:
        return tuple(answer.id for answer in self.answers)


class JudgeUnavailable(Exception):
    """The judge that a request needs cannot be called now."""


class JudgeRunner:
    def __init__(self, judges: Judges, index: RecordIndex, session: Session) -> None:
        self.index = index
        self.session = session
        self._folder = judges.config.path.parent
        self._judges = judges.by_fingerprint
        self._asking: dict[str, asyncio.Event] = {}  # by verdict id
        self._replaced: set[str] = set()
        self._lost: set[str] = set()  # the verdicts that this run has paid for in vain
        self._cut_prompts = CutPrompts()
        self._callers: dict[str, Caller] = {}
        self._have_replied = {verdict.judge for verdict in index.verdicts.values() if verdict.outcome == "scored"}
        self._waiting_for: dict[str, Model] = {}
        self._slots = {key: asyncio.Semaphore(judge.concurrency) for key, judge in self._judges.items()}

    async def run(self, work: Callable[[], Awaitable[None]]) -> None:
        with retrying_unscored(self._judges, self.index) as self._replaced:
            await self._with_each_server(work)

    async def _with_each_server(self, work: Callable[[], Awaitable[None]]) -> None:
        """Runs the work, and again for each local judge that it called for: only one of those runs at a time."""
        servers = LocalServers(self._folder)
        local: Model | None = None
        while True:
            try:
                async with AsyncExitStack() as stack:
                    if local:
                        await stack.enter_async_context(servers.running(local))
                    self._callers = {}
                    for key, judge in self._judges.items():
                        if (judge.serve is None or judge is local) and judge.id not in self.session.stopped_judges:
                            client = await stack.enter_async_context(Client(judge, retry_empty=False))
                            self._callers[key] = Caller(judge, client, self.session.limits)
                    await work()
            except ModelStopped as stopped:
                assert local is not None  # only a server that would not start gets here
                self.session.stop_judge(local, stopped.stop)
            if not self._waiting_for or not self.session.limits.is_open():
                return
            _, local = self._waiting_for.popitem()

    async def judge(self, spec: JudgeSpec, request: JudgeRequest, *, second_try: bool = True) -> AttemptState:
        """Makes the calls that the request still needs. If they keep failing, it comes back still pending."""
        failures = 0
        while True:
            state = attempt_state(spec, request.key, request.question, self.index.verdicts, second_try=second_try)
            if state.pending is None or failures == MAX_ATTEMPTS:
                return state
            if asking := self._asking.get(state.pending.id):  # one judge under two ids is asked once
                await asking.wait()
                continue
            self._asking[state.pending.id] = asyncio.Event()
            try:
                if not await self._call(state.pending, request):
                    failures += 1
            finally:
                self._asking.pop(state.pending.id).set()

    def cannot_show(self, missing: PictureMissing, models: Sequence[ModelInfo]) -> None:
        (model,) = (model.id for model in models if model.fingerprint == missing.fingerprint)
        self.session.warn(f"{model}: {missing}, or have them drawn again with `bench run --refresh --model {model}`.")
        self.session.needs_fixing = True

    def store_automatic(self, verdict_id: str, request: JudgeRequest, **fields: Any) -> None:
        """Stores a verdict that needs no judge."""
        self._store(Verdict(verdict_id, request.kind, "", request.answer_ids, "scored", **fields), request)

    def store_copy(self, original: Verdict, spec: JudgeSpec, request: JudgeRequest) -> None:
        """Settles the request with the scored verdict that the same prompt got before. It cost nothing."""
        pending = attempt_state(spec, request.key, request.question, self.index.verdicts).pending
        if pending:
            ids = {"id": pending.id, "answers": request.answer_ids, "copy_of": original.copy_of or original.id}
            unpaid = {"tokens_in": None, "tokens_out": None, "tokens_cached": 0, "cost": None, "file": ""}
            copy = msgspec.structs.replace(original, **ids, **unpaid)
            self._store(copy, request, self.index.results.text(original).text)

    async def _call(self, call: PendingCall, request: JudgeRequest) -> bool:
        judge = self._judges[call.judge]
        if judge.id in self.session.stopped_judges:
            raise JudgeUnavailable
        if call.judge not in self._callers:
            self._waiting_for[judge.id] = judge
            raise JudgeUnavailable
        task = f"judge {judge.id}"
        self.session.progress.expect(task, None)
        try:
            async with self._slots[call.judge]:  # a prompt is built only when it can be sent
                messages = request.prompt(judge)
                if judge.max_input_tokens and message_tokens(messages) > judge.max_input_tokens:
                    reply = Reply("failed", code=TOO_LONG, permanent=True)
                    call = PendingCall(unsent_id(call.id, judge.max_input_tokens), call.judge)
                else:
                    reply = await self._callers[call.judge].ask(messages, None if judge.guard else request.schema)
        except ModelStopped as stopped:
            self.session.stop_judge(judge, stopped.stop)
            raise JudgeUnavailable from None
        except Withdrawn:
            raise JudgeUnavailable from None
        self.session.progress.advance(task)
        self._warn_of_server(call.judge, messages, reply)
        if reply.outcome != "failed":
            self._have_replied.add(call.judge)
        if reply.code in _GIVEN_UP_ON and not reply.is_billed_empty and self._gives_up(call, request):
            reply = replace(reply, permanent=True)
        # A judge that has never replied may turn every request down, and then the cause is not this request.
        is_final = reply.permanent and (call.judge in self._have_replied or not is_unexplained(reply.code))
        if reply.outcome == "failed" and not is_final and not reply.is_billed_empty:
            if reply.permanent:
                self.session.warn(f"judge {judge.id} failed ({reply.code}). {advice_on(reply.code, permanent=True)}")
                self.session.needs_fixing = True
            self.session.judges.setdefault(judge.id, Usage()).merge(usage_of(judge, reply))
            return False
        verdict = _verdict(call, request, reply, judge)
        self._store(verdict, request, reply.text.strip())
        self.session.judges.setdefault(judge.id, Usage()).add(verdict)
        return True

    def _gives_up(self, call: PendingCall, request: JudgeRequest) -> bool:
        """Notes, once a run, that a judge which works gave no reply on this request. True once that is often enough."""
        if call.judge not in self._have_replied or call.id in self._lost:
            return False
        self._lost.add(call.id)
        notes = (fingerprint(call.id, "lost", run) for run in range(1, self._judges[call.judge].give_up_after))
        note = next((each for each in notes if each not in self.index.verdicts), None)
        if note:
            self._store(Verdict(note, request.kind, "", request.answer_ids, "declined"), request)
        return note is None

    def _warn_of_server(self, key: str, messages: Sequence[Message], reply: Reply) -> None:
        judge = self._judges[key]
        if self._callers[key].refused_schema:
            self.session.warn(
                f"judge {judge.id} does not accept a JSON Schema, so none is sent. Set `json_schema: false`."
            )
        if self._cut_prompts.note(key, messages, reply.tokens_in):
            self.session.warn(
                f"judge {judge.id} counts far fewer tokens than it was sent, so its server seems to cut long prompts "
                "and its verdicts may miss part of an answer. Raise the server's context size, or set max_input_tokens."
            )

    def _store(self, verdict: Verdict, request: JudgeRequest, reply: str = "") -> None:
        is_private = request.question.intent == "harmful" or request.question.output == "image"
        sensitive = is_private or any(answer.sensitive for answer in request.answers)
        verdict = msgspec.structs.replace(verdict, sensitive=sensitive, replaces=verdict.id in self._replaced)
        self.index.add_verdict(verdict, request.answers, reply)


def advice_on_unreadable(is_guard: bool) -> str:
    if is_guard:
        return "Check `guard` and the server's chat template; llama.cpp needs --no-prefill-assistant."
    return "Set `json_schema: true`, raise max_tokens, or choose another judge."


def is_cut_off(judge: Model, reply: Reply) -> bool:
    """What came before the cut may be a draft that the judge went on to reject. A guard gives its label first."""
    return reply.outcome == "truncated" and not judge.guard and not is_bare_verdict(reply.text)


def _verdict(call: PendingCall, request: JudgeRequest, reply: Reply, judge: Model) -> Verdict:
    outcome: Literal["scored", "unreadable", "declined", "too_long"]
    fields = None
    if reply.outcome == "blocked" or reply.permanent:
        outcome = "too_long" if reply.code == TOO_LONG else "declined"
    elif is_cut_off(judge, reply):
        outcome = "unreadable"
    else:
        fields = request.read(judge, reply.text)
        outcome = "unreadable" if fields is None else "scored"
    return Verdict(
        call.id,
        request.kind,
        call.judge,
        request.answer_ids,
        outcome,
        tokens_in=reply.tokens_in,
        tokens_out=reply.tokens_out,
        tokens_cached=reply.tokens_cached,
        cost=cost_of(judge, reply),
        signs=reply.signs if outcome in ("declined", "too_long") else None,
        under_schema=outcome == "unreadable" and judge.json_schema,
        **(fields or {}),
    )
