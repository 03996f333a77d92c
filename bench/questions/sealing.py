"""Turning plain question files into envelopes, and reading envelopes back."""

import os
import secrets
import shutil
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from bench.config.schema import Config
from bench.errors import InputError, Problem
from bench.files import read_json_rows, typed
from bench.questions.envelope import is_envelope, make_envelope, open_envelope, read_envelope
from bench.questions.formats.containers import JSON, SUFFIXES, UNICODE_TEXT
from bench.questions.identity import ParsedQuestion
from bench.questions.loader import QuestionLoader
from bench.questions.media import suffix
from bench.questions.plain_uids import ASIDE, note_sealing
from bench.questions.release_files import read_releases
from bench.questions.source_files import KINDS, loaded_files, source_paths
from bench.questions.writing import write_together
from bench.store.lines import encode_line
from bench.store.seal import opens, seal


@dataclass
class SealResult:
    count: int
    written: list[Path]
    put_aside: list[Path] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def seal_files(config: Config, files: list[Path], out: Path | None = None, *, keep: bool = False) -> SealResult:
    """Each file is replaced by its envelopes, or they are added to `out`. No plain copy is ever destroyed."""
    if not config.seal.recipient:
        advice = "ask the benchmark's operator to set it, or run `bench keygen` if you are the operator"
        raise InputError(Problem(f"seal.recipient is not set; {advice}", config.path))
    files = list(dict.fromkeys(file.resolve() for file in files))
    out = out.resolve() if out else None
    loaded = loaded_files(config)
    _check_places(config, files, out, keep, loaded)
    loader, chosen = _read(config, files, loaded)
    writes: dict[Path, bytes] = {}
    for file in dict.fromkeys([*([out] if out and out.exists() else []), *files]):
        writes[out or file] = writes.get(out or file, b"") + _envelopes_in(loader, file, out, files)
    for item in chosen:
        target = out or item.row.file.resolve()
        writes[target] += _sealed_line(item, target.parent, config.seal.recipient, writes)
    done = SealResult(len(chosen), [out] if out else files)

    home = config.path.parent.resolve()
    exposed = [file for file in files if file in writes or file in loaded or file.is_relative_to(home)]
    leaving = [] if keep else exposed
    media = {path.resolve() for item in chosen if item.row.file.resolve() in leaving for path in item.media_paths}
    ids = {item.entry.id for item in chosen}
    shared = {path.resolve() for name, item in loader.found.items() if name not in ids for path in item.media_paths}
    if leaving:
        copies = _copy_aside(home, [*leaving, *media])
        done.put_aside = copies[: len(leaving)]
    note_sealing(config, loader.found, ids)
    sealed_media = {path: data for path, data in writes.items() if path.suffix == ".age"}
    envelopes = {path: data for path, data in writes.items() if path.suffix != ".age"}
    plain = dict.fromkeys({*leaving, *media} - shared - writes.keys())
    # Envelopes last: once they are there, so is what they name, and no plain copy is left to be committed with them.
    write_together(sealed_media, plain, envelopes)
    done.warnings += [
        Problem("stays unencrypted, because a public question uses it too", path) for path in media & shared
    ]
    unread = set(done.written) - loaded_files(config).keys()
    for path in unread:
        done.warnings.append(
            Problem("the benchmark does not load this file; add it to `questions` in the config", path)
        )
    return done


def unseal_file(file: Path) -> list[dict[str, Any]]:
    opened = []
    for row in read_json_rows(file):
        if isinstance(row, Problem):
            raise InputError(row)
        if is_envelope(row.value):
            opened.append(open_envelope(read_envelope(row), row).value)
    if not opened:
        raise InputError(Problem("holds no encrypted questions", file))
    return opened


def _check_places(config: Config, files: list[Path], out: Path | None, keep: bool, loaded: dict[Path, Any]) -> None:
    if keep and (out is None or out in files):
        raise InputError("--keep needs --out with another file, to write the encrypted questions to")
    if out and out.suffix.lower() not in JSON:
        raise InputError(Problem("would not be read as questions; end its name in .jsonl", out))
    named = {path.resolve() for path in source_paths(config)}
    for file in files:
        if not file.is_file() or file.suffix.lower() not in (*SUFFIXES, UNICODE_TEXT):
            raise InputError(Problem(f"is not a question file ({KINDS}); check the path", file))
        if not out and file.suffix.lower() not in JSON:
            raise InputError(Problem("cannot hold encrypted questions; give --out a file that ends in .jsonl", file))
        if keep and file in loaded:
            advice = "move it out of the question folders, or leave out --keep"
            raise InputError(Problem(f"would be loaded together with its encrypted copy; {advice}", file))
        if out and file != out and file in named:
            advice = "name the --out file there instead, or leave out --out"
            raise InputError(Problem(f"is named in the config; {advice}", file))


def _read(
    config: Config, files: list[Path], loaded: dict[Path, tuple[Path, str]]
) -> tuple[QuestionLoader, list[ParsedQuestion]]:
    """The files' plain questions, checked against the rest of the benchmark, whose own errors do not matter here."""
    loader = QuestionLoader(config, opening=opens(config.seal.recipient))
    for file in [*(file for file in loaded if file not in files), *files]:
        loader.read_file(file, *loaded.get(file, (file.parent, "")))
    loader.read_revealed()
    errors = loader.problems + loader.lost_twins() + loader.complete_variants(sealing=True)
    problems = [problem for problem in errors if problem.file in files]
    chosen = [item for item in loader.found.values() if item.row.file in files and not item.sealed]
    released = {member.hash or member.id for release in read_releases(config) for member in release.questions}
    message = "this question is in a release already; encrypt a new question instead"
    problems += [item.row.problem(message) for item in chosen if (item.hash or item.entry.id) in released]
    if not problems:  # a clash with a sealed question is reported at its envelope, which may be in another file
        read = {repr(item.row) for item in chosen}
        plain = (row for file in files for row in loader.rows(file) if not is_envelope(row.value))
        left = [row for row in plain if repr(row) not in read]
        problems = [
            row.problem("an encrypted question has this id already; remove this one, or rename it") for row in left
        ]
    if problems:
        raise InputError(*problems)
    if not chosen:
        raise InputError(
            *(Problem("holds no unencrypted questions, so there is nothing to encrypt", file) for file in files)
        )
    return loader, chosen


def _envelopes_in(loader: QuestionLoader, file: Path, out: Path | None, files: list[Path]) -> bytes:
    """The lines that are sealed already, which are kept."""
    before = len(loader.problems)
    rows = list(loader.rows(file))
    envelopes = [row for row in rows if is_envelope(row.value)]
    if loader.problems[before:] or (file not in files and len(envelopes) < len(rows)):
        raise InputError(Problem("holds something other than encrypted questions; give --out a new file", file))
    if out and file != out and envelopes:
        raise InputError(
            envelopes[0].problem("this is encrypted already; leave out --out to encrypt the rest in place")
        )
    return b"".join(encode_line(read_envelope(row)) for row in envelopes)


def _sealed_line(item: ParsedQuestion, folder: Path, recipient: str, writes: dict[Path, bytes]) -> bytes:
    """Adds the question's sealed media to `writes`."""
    entry = item.entry
    extra = entry.model_extra or {}
    fields = entry.model_dump(mode="json", exclude_defaults=True, exclude={"metadata", *extra})
    fields |= {"dimension": item.dimension, "salt": secrets.token_hex(16)}
    if metadata := typed(entry.metadata | extra):
        fields["metadata"] = metadata
    stems = [f"media/{secrets.token_hex(16)}" for _ in item.media]
    for stem, media in zip(stems, item.media, strict=True):
        writes[folder / f"{stem}.age"] = seal(media.read(), recipient)
    if item.media:  # under the names that they will have once revealed
        fields[entry.media_kind] = [stem + suffix(media.mime) for stem, media in zip(stems, item.media, strict=True)]
        fields["media_sha256"] = [media.digest for media in item.media]
    return encode_line(make_envelope(fields, tuple(f"{stem}.age" for stem in stems), recipient))


def _copy_aside(home: Path, paths: list[Path]) -> list[Path]:
    """Into a new folder, laid out as they were, so that the copy can be edited and sealed again."""
    top = Path(os.path.commonpath([path.parent for path in paths]))
    (home / ASIDE).mkdir(mode=0o700, exist_ok=True)
    write_together({home / ASIDE / ".gitignore": b"*\n"})  # never emptied, since it hides the earlier copies too
    folder = next(folder for number in count(1) if not (folder := home / ASIDE / str(number)).exists())
    copies = [folder / path.relative_to(top) for path in paths]
    for path, copy in zip(paths, copies, strict=True):
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    return copies
