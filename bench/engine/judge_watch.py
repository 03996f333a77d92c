"""Stops a judge whose verdicts can never be read. Stored ones count, so the next run does not pay to learn it."""

from collections import Counter
from collections.abc import Callable
from functools import cache

from bench.board import JudgeSpec
from bench.config.schema import Config
from bench.engine.caller import Session
from bench.engine.judge_runner import HOPELESS_AFTER, advice_on_unreadable
from bench.records import Verdict


class JudgeWatch:
    def __init__(self, session: Session, config: Config, ever_readable: Callable[[], set[JudgeSpec]] = set) -> None:
        """`ever_readable` looks through all stored verdicts, and is called only before a stop."""
        self._session = session
        self._config = config
        self._ever_readable = cache(ever_readable)
        self._unreadable: Counter[JudgeSpec] = Counter()
        self._readable: set[JudgeSpec] = set()

    def note(self, spec: JudgeSpec, verdict: Verdict | None) -> None:
        if verdict and verdict.outcome == "scored":
            self._readable.add(spec)
        elif verdict and verdict.outcome == "unreadable":
            self._unreadable[spec] += 1

    def stops(self, judge_id: str, spec: JudgeSpec, role: str = "juror") -> bool:
        if spec in self._readable or self._unreadable[spec] < HOPELESS_AFTER or spec in self._ever_readable():
            return False
        self._session.needs_fixing = True
        self._session.warn(
            f"{role} {judge_id} is stopped: its first {HOPELESS_AFTER} votes were all unreadable. "
            f"{advice_on_unreadable(bool(self._config.judge(judge_id).guard))} "
            "`bench check --live` shows what it replies. "
            "If you fix its server, give it another name under `model`, so that it votes again."
        )
        return True
