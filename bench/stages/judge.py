"""The judge stage: every track at once, but for those that wait for another's verdicts."""

import asyncio

from bench.engine.caller import Session
from bench.engine.judge_runner import JudgeRunner
from bench.engine.workload import Workload
from bench.store.seal import KEY_VARIABLE
from bench.tracks.corrections import CorrectionLog
from bench.tracks.interface import JudgeTask, Track
from bench.tracks.registry import TRACKS


async def judge(workload: Workload, session: Session) -> None:
    runner = JudgeRunner(workload.judges, workload.index, session)
    if unopened := workload.index.cached(CorrectionLog).unopened:
        session.warn(
            f"{unopened} corrections cannot be carried over to identical answers: {KEY_VARIABLE} lacks their key."
        )
    unsettled = {track.name: track.work(workload).judge_tasks(runner) for track in TRACKS}

    async def settle(tasks: dict[str, JudgeTask], name: str) -> None:
        if await tasks[name]():
            del tasks[name]

    async def settle_track(track: Track, ended: dict[str, asyncio.Event]) -> None:
        for earlier in track.judged_after:
            await ended[earlier].wait()
        async with asyncio.TaskGroup() as group:
            for name in list(unsettled[track.name]):
                group.create_task(settle(unsettled[track.name], name))
        ended[track.name].set()

    async def settle_all() -> None:
        ended = {name: asyncio.Event() for name in unsettled}
        async with asyncio.TaskGroup() as group:
            for track in TRACKS:
                group.create_task(settle_track(track, ended))

    try:
        await runner.run(settle_all)
    finally:
        workload.index.results.finish_files()
        session.unfinished += [name for tasks in unsettled.values() for name in tasks]
