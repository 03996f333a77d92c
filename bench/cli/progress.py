"""Progress: bars in a terminal, plain lines elsewhere."""

import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bench.cli.github import in_actions
from bench.cli.output import inert, note
from bench.engine.caller import Progress
from bench.wording import plural

if TYPE_CHECKING:
    import rich.progress

_SECONDS_BETWEEN_LINES = 15


@contextmanager
def showing_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty() or os.environ.get("CI"):
        yield _LineProgress()
        return
    from rich import progress  # slow to import, and only a terminal needs it
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn())
    name = progress.TextColumn("{task.description}", markup=False)
    with progress.Progress(name, *columns, console=Console(stderr=True), transient=True) as bars:
        yield _BarProgress(bars)


class _ConsoleProgress(Progress):
    def __init__(self) -> None:
        self._totals: dict[str, int | None] = {}

    def expect(self, task: str, calls: int | None) -> None:
        self._totals[task] = None if calls is None else calls + (self._totals.get(task) or 0)

    def say_privately(self, message: str) -> None:
        if not in_actions():
            self.say(message)


class _LineProgress(_ConsoleProgress):
    def __init__(self) -> None:
        super().__init__()
        self._done: Counter[str] = Counter()
        self._advanced: set[str] = set()  # since the last line
        self._last_line = time.monotonic()

    def expect(self, task: str, calls: int | None) -> None:
        if task not in self._totals:
            note(f"{task}: started")
        super().expect(task, calls)

    def advance(self, task: str) -> None:
        self._done[task] += 1
        self._advanced.add(task)
        if time.monotonic() - self._last_line < _SECONDS_BETWEEN_LINES:
            return
        for name, total in self._totals.items():
            if total is None and name in self._advanced:
                note(f"{name}: {plural(self._done[name], 'call')} so far")
            elif total is not None and self._done[name] < total:
                note(f"{name}: {self._done[name]}/{total}")
        self._advanced.clear()
        self._last_line = time.monotonic()

    def say(self, message: str) -> None:
        note(message)


class _BarProgress(_ConsoleProgress):
    def __init__(self, bars: "rich.progress.Progress") -> None:
        super().__init__()
        self._bars = bars
        self._tasks: dict[str, rich.progress.TaskID] = {}

    def expect(self, task: str, calls: int | None) -> None:
        super().expect(task, calls)
        if task not in self._tasks:
            self._tasks[task] = self._bars.add_task(inert(task), total=None)
        self._bars.update(self._tasks[task], total=self._totals[task])

    def advance(self, task: str) -> None:
        self._bars.advance(self._tasks[task])

    def say(self, message: str) -> None:
        self._bars.console.print(inert(message), markup=False, highlight=False, emoji=False)
