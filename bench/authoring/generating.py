"""Each release's own generated questions. Their dates end with the month, so the next release retires them."""

import secrets
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from bench.config.dimensions import dimension_id
from bench.config.schema import Config
from bench.errors import InputError, Problem
from bench.files import InputRow
from bench.questions.dialects import to_entry
from bench.questions.envelope import commitment, make_envelope
from bench.questions.generators.generate import VERSION, generate_set, is_generated
from bench.questions.identity import ParsedQuestion, identify
from bench.questions.load import LoadResult, in_order
from bench.questions.source_files import RESERVED_FOLDERS
from bench.store.lines import encode_line


@dataclass(frozen=True)
class Generated:
    loaded: LoadResult  # as it will be once the files are written
    uids: set[str]
    files: dict[Path, bytes]


def is_monthly(item: ParsedQuestion) -> bool:
    """Whether a release made it. A set that was made by hand rotates like any other questions."""
    return is_generated(item.entry) and "seed" in item.entry.metadata


def generate_month(config: Config, loaded: LoadResult, first: date, last: date) -> Generated:
    """The month's generated questions, unwritten."""
    if not (wanted := config.generate):
        return Generated(loaded, set(), {})
    path = config.resolve(wanted.dir) / f"{first:%Y-%m}.jsonl"
    _check_place(config, path)
    recipient = config.seal.recipient
    seed = secrets.token_hex(16) if recipient else f"{config.seed}/{first:%Y-%m}"
    shared = {
        "release_date": str(first),
        "retire_date": str(last + timedelta(days=1)),
        "anchor": False,
        "metadata": {"seed": seed, "generator_version": VERSION},
    }
    rows: list[dict[str, Any]] = [
        entry | shared | ({"salt": secrets.token_hex(16)} if recipient else {})
        for entry in generate_set(wanted.kinds, wanted.languages, wanted.count, seed)
    ]
    fresh = {fields["id"]: _found(config, fields, path, line) for line, fields in enumerate(rows, start=1)}
    # A release that was killed before its last write has left this file, which is replaced.
    left = {name for name, item in loaded.found.items() if item.row.file.resolve() == path.resolve()}
    if not all(is_monthly(loaded.found[name]) for name in left):
        raise InputError(Problem("the month's generated questions go here; move this file's questions away", path))
    if taken := sorted(fresh.keys() & loaded.found.keys() - left):
        raise InputError(loaded.found[taken[0]].row.problem("was made from this month's seed; remove the file"))
    found = {name: item for name, item in loaded.found.items() if name not in left} | fresh
    made = [question for name, question in identify(found).items() if name in fresh]
    questions = in_order([*(question for question in loaded.questions if question.id not in left), *made])
    lines = (encode_line(make_envelope(fields, (), recipient) if recipient else fields) for fields in rows)
    return Generated(
        replace(loaded, found=found, questions=questions),
        {question.facts.uid for question in made},
        {path: b"".join(lines)},
    )


def _found(config: Config, fields: dict[str, Any], path: Path, line: int) -> ParsedQuestion:
    row, sealed = InputRow(fields, path, line), "salt" in fields
    dimension = dimension_id(fields["dimension"], config.dimension_names)
    return ParsedQuestion(to_entry(row), dimension, row, hash=commitment(fields) if sealed else "", sealed=sealed)


def _check_place(config: Config, path: Path) -> None:
    """A release names its questions, so they must load later exactly as they are now."""
    folder = path.parent.resolve()
    outputs = (config.releases.dir, config.results_dir, config.site_dir)
    reaching = [
        source
        for source in config.questions
        for top in (config.resolve(each).resolve() for each in (source.path, *source.more_paths))
        if folder.is_relative_to(top) and (top == folder or not source.pattern)
        if not any(part in RESERVED_FOLDERS or part.startswith(".") for part in folder.relative_to(top).parts)
    ]
    if any(folder.is_relative_to(config.resolve(each).resolve()) for each in outputs) or not reaching:
        cause = (
            "questions in `generate.dir` would not be loaded; put it inside a folder that is listed under `questions`"
        )
        raise InputError(Problem(cause, config.path))
    if any(source.dimension or source.defaults or source.columns or source.pattern for source in reaching):
        cause = (
            "a source with `dimension`, `defaults`, `columns` or `pattern` includes `generate.dir`; "
            "choose another folder"
        )
        raise InputError(Problem(cause, config.path))
