"""From a file of questions, answers or labels to its rows, with their fields as they are written."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from bench.errors import InputError, Problem
from bench.files import InputRow, JsonLocator, read_json_rows, read_yaml
from bench.questions.formats.nesting import Sought, Unpacker
from bench.questions.formats.parsed_file import ParsedFile
from bench.questions.problems import MAX_ERRORS, collecting
from bench.tables.read import Sheets, first_row, read_table

JSON = (".jsonl", ".json", ".ndjson")
YAML = (".yaml", ".yml")
PARQUET = ".parquet"
TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".et")  # the last two only to say how to save them
SUFFIXES = (*JSON, *YAML, PARQUET, *TABLES)
UNICODE_TEXT = ".txt"  # Excel's table of that name. Most such files are notes, so one is read only if it is named
MAX_QUESTIONS = 200_000
MAX_YAML_BYTES = 8 * 2**20

_SENTENCE = re.compile(r"[，。？！?!]|[\u4e00-\u9fff]{12}|( \S+){5}| \w+\.$")
_FENCE = re.compile(r"```+\w*")  # of Markdown, around a table that was copied from a chat

Rows = Iterator[InputRow | Problem]


def read_rows(file: Path, sought: Sought, named: bool, sheets: Sheets | None = None) -> ParsedFile:
    """`named` says that the user named this very file, so it must hold what is sought."""
    parsed, suffix = ParsedFile(file), file.suffix.lower()
    sheets, unpacker = sheets or Sheets(), Unpacker(sought, parsed)
    with collecting(parsed.problems):
        if suffix in JSON:
            rows = _json(file, unpacker, named)
        elif suffix in YAML:
            rows = _yaml(file, unpacker, named)
        elif suffix == PARQUET:
            rows = _parquet(file, unpacker)
        else:
            rows = _table(parsed, sought, sheets)
            rows = rows if sought.keeps_fences else _without_fence(rows)
        gather(parsed, rows, sought.most_rows)
        if sheets.only and not any(map(sheets.wants, sheets.names)):
            parsed.rows.clear()
            parsed.problems.clear()
            there = f"its sheets are {', '.join(sheets.names[:20])}" if sheets.names else "it is not a workbook"
            raise InputError(Problem(f"`sheet` in the config names '{sheets.only}', but {there}", file))
    if parsed.rows and sheets.headless:
        parsed.unread_sheets = sheets.headless
    return parsed


def gather(parsed: ParsedFile, rows: Iterable[InputRow | Problem], most: int = MAX_QUESTIONS) -> None:
    for row in rows:
        if isinstance(row, Problem):
            parsed.problems.append(row)
        else:
            parsed.rows.append(row)
        if len(parsed.problems) >= MAX_ERRORS:
            raise InputError(Problem(f"reading stopped after {MAX_ERRORS} errors", parsed.file))
        if len(parsed.rows) > most:
            parsed.rows.clear()
            raise InputError(Problem(f"has more than the limit of {most:,} rows; split it", parsed.file))


def lacks_headings(parsed: ParsedFile) -> bool:
    """Whether it is a table that begins with a record, and not with headings that we do not know."""
    return any(map(_SENTENCE.search, parsed.unknown_header))


def _table(parsed: ParsedFile, sought: Sought, sheets: Sheets) -> Rows:
    headed = False

    def is_header(cells: list[str]) -> bool:
        nonlocal headed
        found = sought.is_header(cells)
        headed |= found
        return found

    for row in read_table(parsed.file, is_header=is_header, sheets=sheets):
        if not headed:
            break
        yield row
    if not headed:
        parsed.unknown_header = first_row(parsed.file, sheets)


def _without_fence(rows: Rows) -> Rows:
    """The fence that opens a table passes for a title. The one that closes it must not pass for a row."""
    fence = None
    for row in rows:
        if fence:
            yield fence.problem(
                "a Markdown fence has rows below it; delete it, and anything that is not part of the table"
            )
        fence = row if isinstance(row, InputRow) and _FENCE.fullmatch("".join(row.value.values())) else None
        if not fence:
            yield row


def _json(file: Path, unpacker: Unpacker, named: bool) -> Rows:
    rows, locator = read_json_rows(file), JsonLocator(file)
    start = list(islice(rows, 2))
    for row in chain(start, rows):
        if isinstance(row, Problem):
            yield row
            continue
        is_whole = len(start) == 1 and isinstance(row.value, dict)
        found = unpacker.of_file(row.value, named) if is_whole else unpacker.of_row(row.value)
        lines = locator.lines(row, [place for place, _ in found])
        yield from (InputRow(value, file, lines[place]) for place, value in found)


def _yaml(file: Path, unpacker: Unpacker, named: bool) -> Rows:
    document = read_yaml(file, MAX_YAML_BYTES)
    if isinstance(document.value, str):
        raise InputError(Problem("is one piece of text; begin each item with '- '", file))
    if isinstance(document.value, dict):
        found = unpacker.of_file(document.value, named)
    else:
        items = enumerate(document.value or [])
        found = [((at, *place), value) for at, item in items for place, value in unpacker.of_row(item)]
    return (InputRow(value, file, document.problem(place, "").line or 1) for place, value in found)


def _parquet(file: Path, unpacker: Unpacker) -> Rows:
    from bench.tables.parquet import read_parquet

    for row in read_parquet(file):
        yield from (replace(row, value=value) for _, value in unpacker.of_row(row.value))
