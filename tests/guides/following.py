"""Follows a guide as its reader would: each shell block in a real shell, in an empty folder.

    with following("run-a-leaderboard", tmp_path) as follow:
        check, run = blocks(follow.page, "sh")
        follow(check)
        assert "error" in follow(run, code=3)

Leaving the `with` fails if a shell block was not run. A block that cannot run here says why on the line before it:

    <!-- not run: it needs a GitHub account -->
"""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
GUIDES = ("run-a-leaderboard", "test-your-product", "writing-questions", "check-a-board")
SHELLS = "sh|bash|shell|console"
_BLOCK = re.compile(r"(?m)(^ *<!-- not run: \S.* -->\n+)?^( *)```(\w*)\n((?s:.*?))^\2```")


def _fenced(page):
    for mark, indent, kind, body in _BLOCK.findall(page.read_text(encoding="utf-8")):
        yield kind, re.sub(f"(?m)^{indent}", "", body), bool(mark)


def blocks(page, kind=r"\w*"):
    """The page's blocks of one kind, in order, without those marked as not run."""
    return [body for found, body, marked in _fenced(page) if re.fullmatch(kind, found) and not marked]


def example(page):
    """What a translation must keep: every block and whether it is marked, but not the comments in it."""
    return [
        (kind, re.sub(r"(?m)(^| +)# .*", "", body) if kind in ("sh", "yaml") else body, marked)
        for kind, body, marked in _fenced(page)
    ]


class Follower:
    def __init__(self, page, folder):
        self.page = page
        self.folder = folder
        self.environment = {
            "OPENBLAS_NUM_THREADS": "1",
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT),
            "BROWSER": "true",
            "HOME": str(folder),
        }
        self.unrun = blocks(page, SHELLS)

    def __call__(self, commands, code=0, *, replacing=None, typed=""):
        """Runs one or more blocks in `self.folder`, and returns what they printed.

        `replacing` maps what a reader would replace, such as an address, to its stand-in. `typed` answers prompts.
        """
        self.unrun = [block for block in self.unrun if block not in commands]
        for written, stand_in in (replacing or {}).items():
            assert written in commands, written
            commands = commands.replace(written, str(stand_in))
        ended = subprocess.run(
            ["sh", "-ec", commands], cwd=self.folder, env=self.environment, input=typed, capture_output=True, text=True
        )
        assert ended.returncode == code, ended.stdout + ended.stderr
        return ended.stdout + ended.stderr


@contextmanager
def following(guide, folder):
    follow = Follower(ROOT / "docs" / f"{guide}.md", folder)
    yield follow
    assert not follow.unrun, "run these blocks, or put `<!-- not run: WHY -->` before them"
