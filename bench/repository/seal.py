"""Makes uncommitted results fit for git. Each step leaves a sound folder, so it may be cut short and run again."""

import shutil
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

import msgspec

from bench.config.schema import Config
from bench.errors import CheckFailed, InputError
from bench.repository.outgoing import Outgoing
from bench.store.journal import FACTS
from bench.store.lines import whole_lines, write_whole
from bench.store.results import Results
from bench.store.texts import PLAIN, write_sealed

SET_ASIDE = ".set-aside"  # git ignores it


@dataclass(frozen=True)
class Sealed:
    files: int
    boards: int  # removed
    fact_files: int  # that held records on questions sealed since


class _Links(msgspec.Struct):
    """What any record has of these."""

    id: str = ""
    answers: list[str] = []
    tournament: str = ""
    question: str = ""


def seal_uncommitted(config: Config, results: Results) -> Sealed:
    with results.writing():
        outgoing = Outgoing(config, results)
        plain = [file for file in outgoing.untracked if file.endswith(PLAIN) and results.recipient]
        runs = outgoing.private_runs()
        facts = _without_sealed_questions(outgoing)
        boards = _stale_boards(outgoing, {*plain, *runs, *facts})
        if not (results.recipient or runs or facts or boards):
            raise InputError("there is no `seal.recipient` to encrypt with; `bench keygen` makes one")
        for name in reversed(boards):
            _remove(results.boards.root / name)
        reports = [file for file in outgoing.untracked if file.startswith("reports/")]
        for name in {file.split("/")[1] for file in reports if outgoing.is_stray(file)}:
            _remove(results.root / "reports" / name)
        for run in runs.values():
            results.add_run(run)
        for file in plain:
            lines = whole_lines((results.root / file).read_bytes()).partition(b"\n")[2]
            write_sealed(results.root / file.removesuffix(PLAIN), [lines], results.recipient)
            (results.root / file).unlink()
        for file, kept in facts.items():
            write_whole(results.root / SET_ASIDE / file, (results.root / file).read_bytes())
            write_whole(results.root / file, kept)
        pictures = results.pictures.seal_plain()
    return Sealed(len(plain) + pictures, len(boards), len(facts))


def _without_sealed_questions(outgoing: Outgoing) -> dict[str, bytes]:
    """The new content of each file that changes. Answers and tournaments come last, since the rest is known by them."""
    results, sources = outgoing.results, outgoing.on_sealed_questions()
    private = set().union(*sources.values())
    files = [file for file in outgoing.untracked if file.startswith("records/") and file.endswith(FACTS) and private]
    changed = {}
    for file in sorted(files, key=lambda file: file in sources):
        first, *lines = (results.root / file).read_bytes().splitlines(keepends=True)
        kept = []
        for line in lines:
            links = msgspec.json.decode(line, type=_Links)
            if private.isdisjoint([links.id, links.tournament, links.question, *links.answers]):
                kept.append(line)
        if len(kept) < len(lines):
            changed[file] = b"".join([first, *kept])
    return changed


def _stale_boards(outgoing: Outgoing, changing: set[str]) -> list[str]:
    """The first board that is private or lists a file that is to change, and all that follow it."""
    boards, private = outgoing.results.boards, outgoing.private_boards()

    def stands(name: str) -> bool:
        return name not in private and changing.isdisjoint([*boards.manifest(name).inputs, *boards.beside(name)])

    trials = [name for name in boards.names if boards.is_private(name)]
    stale = list(dropwhile(stands, (name for name in boards.names if name not in trials)))
    stale = sorted([*stale, *(name for name in trials if not stands(name) or name > min(stale, default=name))])
    if committed := [name for name in stale if name not in outgoing.boards]:
        raise CheckFailed(f"{boards.root / committed[0]}: is committed without its records; take it out of git")
    return stale


def _remove(folder: Path) -> None:
    """The folder is gone in one step, however long its files take."""
    hidden = folder.with_name(".removed")
    shutil.rmtree(hidden, ignore_errors=True)
    folder.rename(hidden)
    shutil.rmtree(hidden)
