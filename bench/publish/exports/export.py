"""Chooses the board, the formats and the place, and has each format written."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bench.board import StoredBoard
from bench.config.schema import Config
from bench.drafts import drafts_in
from bench.errors import BenchError, InputError, Problem
from bench.git import git_or_nothing
from bench.privacy.gate import Gate
from bench.privacy.places import keep_out_of_git, refuse_published
from bench.privacy.text_reader import TextReader
from bench.publish.exports.livebench import write_livebench
from bench.publish.exports.livesecbench import write_livesecbench
from bench.publish.exports.sheets import write_csv, write_parquet, write_workbook
from bench.publish.exports.source import ExportSource, Target
from bench.publish.exports.sqlite import write_audit
from bench.questions.formats.livebench import QUESTIONS
from bench.store.results import Results
from bench.tables.saving import put_in_place


class Format(NamedTuple):
    write: Callable[[ExportSource, Target], list[Path]]
    endings: tuple[str, ...] = ()  # by which `--out` names its file; a format with none takes a folder
    by_default: bool = False
    holds_answers: bool = False  # one row for each


FORMATS = {
    "csv": Format(write_csv, (".csv",), by_default=True, holds_answers=True),
    "xlsx": Format(write_workbook, (".xlsx",), by_default=True, holds_answers=True),
    "parquet": Format(write_parquet, (".parquet",), holds_answers=True),
    "sqlite": Format(write_audit, (".sqlite", ".sqlite3", ".db"), by_default=True),
    "livesecbench": Format(write_livesecbench),
    "livebench": Format(write_livebench),
}


@dataclass(frozen=True)
class Exported:
    paths: list[Path]
    simulated: bool
    notes: list[str]


def export(
    config: Config, formats: Sequence[str], out: Path | None, board: str, *, with_text: bool, only_answers: bool = False
) -> Exported:
    chosen, is_file = _formats(formats, out)
    if only_answers:
        if (formats or is_file) and not all(each.holds_answers for each in chosen):
            raise InputError("--answers writes a table; choose from xlsx, csv and parquet")
        chosen = [each for each in chosen if each.holds_answers]
    results = Results.of(config)
    stored = results.boards.read(results.boards.find(board))
    exports = config.resolve(Path("exports"))
    if out is None:
        # A copy that is to be shared never lies among files with text.
        target = Target(exports / (stored.name + ("" if with_text else "-no-text")))
    else:
        refuse_published(config, out)
        target = Target(out.parent, out) if is_file else Target(out)
    keep_out_of_git(exports, target.folder)
    if not with_text:
        _refuse_trial(config, results, stored)
    source = ExportSource(results, stored, TextReader(config, with_text=with_text), only_answers)
    paths = _write(chosen, source, target)
    notes = [*source.reader.notes]
    if source.reader.opened_any:
        notes.append("These files hold unencrypted text, unsafe answers included; --no-text makes a copy to share.")
    if not board.strip() and (later := results.boards.latest_name) != stored.name:
        notes.append(f"This is the last board of a whole run. `--board {later}` exports the one that was ranked last.")
    if stored.board.unfit:
        notes.append(f"Board {stored.name} is not ready to publish: {', '.join(stored.board.unfit)}.")
    return Exported(paths, stored.manifest.simulated, notes)


def _write(formats: list[Format], source: ExportSource, target: Target) -> list[Path]:
    """No file is replaced until all are written, so a failure leaves the last export as it was."""
    try:
        with drafts_in(target.folder) as folder:
            drafts = _write_drafts(formats, source, target, folder)
            for path in drafts.values():
                if path.suffix == ".jsonl" and path.exists() and (path.parents[1] / QUESTIONS).exists():
                    message = "is among LiveBench's own files, and would be replaced; give another --out"
                    raise InputError(Problem(message, path))
            for draft, path in drafts.items():
                put_in_place(draft, path)
    except OSError as error:
        if error.filename and not Path(error.filename).resolve().is_relative_to(target.folder.resolve()):
            raise  # about a record that was being read
        raise OSError(error.errno, error.strerror, str(target.file or target.folder)) from None
    return list(drafts.values())


def _write_drafts(formats: list[Format], source: ExportSource, target: Target, folder: Path) -> dict[Path, Path]:
    """Each draft, with the place that it is meant for."""
    stand_in = Target(folder, folder / target.file.name if target.file else None)
    try:
        drafts = [path for each in formats for path in each.write(source, stand_in)]
    except BenchError as error:  # the user knows nothing of drafts
        if str(folder) not in str(error):
            raise
        raise type(error)(str(error).replace(str(folder), str(target.folder))) from None
    return {draft: target.folder / draft.relative_to(folder) for draft in drafts}


def _refuse_trial(config: Config, results: Results, stored: StoredBoard) -> None:
    """A copy to share holds the facts of every answer. Those that git has are public already."""
    gate = Gate(config)
    committed = git_or_nothing(results.root, "ls-files", "-z", "records").split("\0")
    answers = results.read("answers", stored.manifest.inputs.keys() - committed)
    if not all(gate.allows_facts_on(answer.question) for answer in answers):
        raise InputError(f"board {stored.name} uses questions that have been encrypted since; run `bench seal` first")


def _formats(given: Sequence[str], out: Path | None) -> tuple[list[Format], bool]:
    """And whether `out` names a file."""
    names = list(dict.fromkeys(name.strip().lower() for name in given))
    if unknown := [name for name in names if name not in FORMATS]:
        raise InputError(f"--format: there is no format '{unknown[0]}'; choose from {', '.join(FORMATS)}")
    ending = out.suffix.lower() if out and not out.is_dir() else ""
    if implied := [name for name, each in FORMATS.items() if ending in each.endings]:
        if names not in ([], implied):
            raise InputError(Problem(f"can hold only the format {implied[0]}; give a folder, or that format", out))
        return [FORMATS[implied[0]]], True
    if out and out.is_file():
        raise InputError(
            Problem("is a file; give a folder, or a name that ends in .csv, .xlsx, .parquet or .sqlite", out)
        )
    return [FORMATS[name] for name in names] or [each for each in FORMATS.values() if each.by_default], False
