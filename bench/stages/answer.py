"""The answer stage: asks each model every selected question, and every track's own case, that is pending."""

import asyncio
import tempfile
from collections import Counter
from contextlib import suppress
from functools import partial

from bench.config.models import Model
from bench.engine.caller import Caller, Session, cost_of, in_parallel
from bench.engine.left_out import left_out_warnings
from bench.engine.pending import is_given_up, is_pending, own_questions, pending_questions
from bench.engine.recording import store_reply
from bench.engine.workload import Workload
from bench.providers.client import Client, ModelStopped, Withdrawn
from bench.providers.local import LocalServers
from bench.providers.reply import (
    CONVERSATION_LOST,
    EMPTY,
    EXCEPTION,
    OF_PRODUCTS,
    ONLY_REASONING,
    Reply,
    advice_on,
    is_unexplained,
)
from bench.records import Answer, Message, Question, Usage, asking_points
from bench.tracks.interface import ModelTask, TrackWork
from bench.tracks.registry import TRACKS
from bench.wording import plural


async def answer(workload: Workload, session: Session) -> None:
    servers = LocalServers(workload.config.path.parent)
    tracks = [track.work(workload) for track in TRACKS if track.case_slice]
    runs = [_ModelRun(workload, tracks, session, each) for each in workload.models if each.id not in session.skipped]
    for warning in left_out_warnings(workload.models, workload.questions, has_agents=bool(workload.config.agents)):
        session.warn(warning)
    try:
        async with asyncio.TaskGroup() as group:
            for run in runs:
                group.create_task(run.run(servers))
    finally:
        workload.index.results.finish_files()
        for run in runs:
            run.sum_up()


class _ModelRun:
    """One model's share of the stage."""

    def __init__(self, workload: Workload, tracks: list[TrackWork], session: Session, model: Model) -> None:
        self._workload = workload
        self._tracks = tracks
        self._session = session
        self._model = model
        self._answers = workload.answers_of(model)
        self._pending = pending_questions(workload, model)
        self._new: list[Answer] = []  # those that were not plain answers
        self._last_reason = ""  # the server's, for turning a question down
        self._hints: dict[str, str] = {}

    def sum_up(self) -> None:
        model, session, answers = self._model, self._session, self._answers
        if cut := sum(each.outcome == "truncated" for each in self._new):
            session.warn(
                f"{model.id}: {plural(cut, 'answer was', 'answers were')} truncated, "
                "cut off by the output limit. Raise max_tokens."
            )
        failures = Counter((each.code, each.permanent) for each in self._new if each.outcome == "failed")
        for (code, permanent), count in failures.items() if model.id not in session.stopped else ():
            is_rejection = permanent and is_unexplained(code)
            if is_rejection and answers.has_replied:
                advice = "If that is the vendor's filter, add a `rules:` entry, which asks them again."
                session.warn(f"{model.id}: the server rejected {plural(count, 'question')} ({code}). {advice}")
                self._offer_reason()
            elif is_rejection or code in (EMPTY, ONLY_REASONING, CONVERSATION_LOST, *OF_PRODUCTS, *self._hints):
                session.warn(
                    f"{model.id}: {plural(count, 'question')} failed ({code}). {advice_on(code, permanent=permanent)}"
                )
                if code in self._hints:
                    session.progress.say_privately(self._hints[code])
            session.needs_fixing |= is_rejection and not answers.has_replied
        if (EXCEPTION, False) in failures:
            self._offer_reason()
        asked = [] if model.imported else own_questions(self._workload, model)
        if lost := sum(is_given_up(model, answers, question.facts.uid, sample) for question, sample in asked):
            session.warn(
                f"{model.id}: gave up on {plural(lost, 'question')} after "
                f"{plural(model.give_up_after, 'run')} that paid for a call and got no answer. "
                "Raise give_up_after to ask them again."
            )
        if left := sum(is_pending(model, answers, question.facts.uid, sample) for question, sample in self._pending):
            session.unfinished.append(f"{model.id} has {plural(left, 'question')} left to answer")
        for track in self._tracks:
            track.sum_up(model, session)

    def _offer_reason(self) -> None:
        """It may quote a question, so it goes into no log and no record."""
        if self._last_reason:
            with tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="bench-reason-", delete=False) as file:
                file.write(f"{self._last_reason}\n")
            self._session.progress.say_privately(f"The server's last reason is in {file.name}")

    async def run(self, servers: LocalServers) -> None:
        tasks: list[ModelTask] = [partial(self._converse, *each) for each in self._pending]
        tasks += [task for track in self._tracks for task in track.model_tasks(self._model, self._session)]
        if not tasks:
            return
        self._session.progress.expect(self._model.id, len(tasks))
        share = 1 / self._workload.shard.count if self._workload.shard else 1
        try:
            async with servers.running(self._model), Client(self._model, share=share) as client:
                client.has_replied = self._answers.has_replied
                self._hints = client.hints
                caller = Caller(self._model, client, self._session.limits)
                # Lazily, so that a stop ends the queue while calls in flight are still stored.
                queue = (task for task in tasks if self._session.limits.is_open() and not client.stopped)
                await in_parallel(lambda task: task(caller), queue, client.concurrency)
        except ModelStopped as stopped:
            self._session.stop(self._model, stopped.stop)

    async def _converse(self, question: Question, sample: int, caller: Caller) -> None:
        """Each turn is stored as it comes, so a conversation that was cut off goes on from its last reply."""
        stored = map(self._workload.index.results.text, self._answers.turns_before_last(question.facts.uid, sample))
        said = [Message("assistant", turn.text, handback=turn.handback) for turn in stored]
        points = asking_points(question.messages)
        with suppress(Withdrawn):
            for turn in range(len(said), len(points)):
                try:
                    reply = await caller.ask(_history(question, points, said))
                except ModelStopped as stopped:
                    if self._model.id not in self._session.stopped:  # one record, so that the board can say why
                        self._store(question, sample, turn, Reply("failed", code=stopped.stop.code), last=True)
                    self._session.stop(self._model, stopped.stop)
                    return
                if reply.code == EXCEPTION or (reply.permanent and is_unexplained(reply.code)):
                    self._last_reason = caller.last_error
                goes_on = turn + 1 < len(points) and reply.outcome in ("answered", "truncated") and bool(reply.text)
                self._store(question, sample, turn, reply, last=not goes_on)
                if not goes_on:
                    break
                said.append(Message("assistant", reply.text, handback=reply.handback))
            self._session.progress.advance(self._model.id)

    def _store(self, question: Question, sample: int, turn: int, reply: Reply, *, last: bool) -> None:
        cost = cost_of(self._model, reply)
        known = self._answers.get(question.facts.uid, sample)
        replaces = known.id if known and known.outcome != "failed" and last else ""
        index, info = self._workload.index, self._workload.infos[self._model.id]
        record = store_reply(index, info, question.facts, sample, turn, reply, last=last, cost=cost, replaces=replaces)
        self._answers.add(record)
        if record.outcome != "answered":
            self._new.append(record)
        self._session.models.setdefault(self._model.id, Usage()).add(record)


def _history(question: Question, points: list[int], said: list[Message]) -> list[Message]:
    """The conversation up to the next reply, with the model's own earlier replies in their places."""
    messages = list(question.messages[: points[len(said)] + 1])
    for position, turn in reversed(list(zip(points, said, strict=False))):
        messages.insert(position + 1, turn)
    return messages
