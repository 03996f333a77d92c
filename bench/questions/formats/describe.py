"""How each file was parsed, in words that name columns and count rows but quote no question."""

import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from bench.errors import InputError
from bench.files import decode
from bench.questions.envelope import is_envelope
from bench.questions.formats.containers import PARQUET
from bench.questions.formats.parsed_file import OURS, ParsedFile, sheet_of
from bench.wording import plural

_MAX_SKIPPED_LISTED = 50


def describe_files(parsed_files: list[ParsedFile], skipped: Mapping[Path, str]) -> Iterator[str]:
    for parsed in parsed_files:
        count = len(parsed.rows)
        sealed = sum(is_envelope(row.value) for row in parsed.rows)
        amount = f"{plural(count, 'question')}" + (f", {sealed:,} encrypted" if sealed else "")
        kinds = _saved_as(parsed) if parsed.format == OURS else [parsed.format, *_saved_as(parsed)]
        details = "; ".join([", ".join(kinds), amount, *parsed.notes, *parsed.left_unread()])
        yield f"{parsed.file}: {details}"
    for file, reason in sorted(skipped.items())[:_MAX_SKIPPED_LISTED]:
        yield f"{file}: skipped: {reason}"
    if len(skipped) > _MAX_SKIPPED_LISTED:
        yield f"{len(skipped) - _MAX_SKIPPED_LISTED:,} more files were skipped"


def _saved_as(parsed: ParsedFile) -> list[str]:
    if zipfile.is_zipfile(parsed.file):
        return ["Excel", *dict.fromkeys(f"sheet {sheet_of(row)}" for row in parsed.rows)]
    if parsed.file.suffix.lower() == PARQUET:
        return ["Parquet"]
    words = [parsed.file.suffix[1:].upper()]
    with suppress(InputError):  # it is among the errors
        words.append(decode(parsed.file)[1])
    return words
