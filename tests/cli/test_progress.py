import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from bench.cli import progress


@pytest.mark.parametrize("concurrency", [1, 8])
def test_a_log_counts_a_judges_calls_and_gives_no_total_that_is_not_known(world, monkeypatch, concurrency):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", 0)
    world.set_up(judges=[world.model("judge", concurrency=concurrency)])
    assert "m1: 11/12\n" in world.bench("answer").exited(0).err
    log = world.bench("judge").exited(0).err
    counts = re.findall(r"^judge judge: (\d+) calls? so far$", log, re.MULTILINE)
    assert counts and list(map(int, counts)) == list(range(1, len(world.calls("judge")) + 1))
    assert not re.search(r"judge judge: \d+/", log)


def test_a_terminal_shows_a_total_for_the_models_and_none_for_the_judge(world, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    world.set_up()
    shown = b""
    for stage in ("answer", "judge"):
        ours, theirs = pty.openpty()
        command = [sys.executable, "-m", "bench", stage, "--config", world.save()]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=theirs) as process:
            os.close(theirs)
            with suppress(OSError):  # how Linux says that the other end has closed
                while chunk := os.read(ours, 4096):
                    shown += chunk
        os.close(ours)
        assert process.returncode == 0
    assert b"12/12" in shown
    assert f"{len(world.calls('judge'))}/?".encode() in shown
