"""Recognising a question file, and giving its rows our fields."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from bench.config.schema import Source
from bench.errors import InputError
from bench.files import InputRow
from bench.questions.entry import Entry, is_blank
from bench.questions.envelope import is_envelope
from bench.questions.formats import containers, format_1, general, jailbench, livebench, safebench, safetybench, xstest
from bench.questions.formats.columns import find_heading
from bench.questions.formats.nesting import Sought
from bench.questions.formats.parsed_file import SHEET, ParsedFile, RowFields, headings, sheet_of
from bench.questions.formats.public_sets import PUBLIC_SETS, with_known_columns
from bench.questions.formats.unused import account_for
from bench.questions.headings import PROMPT_FIELDS, column_of, field_of, holds_question, is_settable, plain_name
from bench.tables.read import Sheets

# Each has `recognise`, which gives the format's name, `translate`, which gives what holds for all its rows,
# and `COLUMNS`, which it reads or knows to be bookkeeping.
_BENCHMARKS = (jailbench, xstest, safetybench, livebench)
# Their categories are their own, and belong in no taxonomy.
OWN_CATEGORIES = (xstest.NAME, safetybench.NAME, livebench.NAME, *(each.name for each in PUBLIC_SETS))
_SHARED = (
    *("dimension", "intent", "category", "language", "author", "system", "context"),
    *("release_date", "retire_date", "retire_reason"),
)


def detect_format(file: Path, tree: Path, source: Source, named: bool, sheets: Sheets, as_format_1: bool) -> ParsedFile:
    """Errors are gathered. Unless the config has `named` this very file, it may be skipped."""
    parsed = ParsedFile(file)
    try:
        if root := safebench.root_of(file):
            _fill(parsed, source, safebench.read(parsed, root, tree))
        elif not named and safebench.is_among_media(file):
            parsed.skipped = "it belongs to SafeBench's images"
        elif not named and (held := livebench.beside_questions(file)):
            parsed.skipped = f"it holds LiveBench's {held}"
        elif not named and (original := _copied_from(file)):
            parsed.skipped = f"it seems to be a copy of {original.name}; if it is not, name it in the config"
        elif as_format_1 and not named and file.suffix.lower() == containers.PARQUET:
            parsed.skipped = "it is Parquet"
        elif as_format_1:
            parsed = read_questions(file, source, named, sheets, keeps_fences=True)
            _translate_as_format_1(parsed, source, named)
        else:
            parsed = read_questions(file, source, named, sheets)
            _translate(parsed, _without_ignored(parsed, source, named), named)
    except InputError as error:
        parsed.rows = []
        parsed.problems += error.problems
    for row in filter(sheet_of, parsed.rows):
        row.value.setdefault(SHEET, sheet_of(row))
    if source.dimension or source.defaults:
        names = ["dimension", *source.defaults] if source.dimension else source.defaults
        parsed.note(f"{', '.join(names)} from the config")
    return parsed


def read_questions(
    file: Path, source: Source, named: bool, sheets: Sheets | None = None, *, keeps_fences: bool = False
) -> ParsedFile:
    """The file's rows, with their fields as they are written."""
    given = {name: plain_name(head) for name, head in source.columns.items() if head}
    prompts = {given[name] for name in PROMPT_FIELDS if name in given}

    def has_prompt(heads: Collection[str]) -> bool:
        return any(holds_question(head) or plain_name(head) in prompts for head in heads)

    def is_record(keys: Collection[str]) -> bool:
        return has_prompt(keys) or ("id" in keys and ("image" in keys or "audio" in keys))

    def is_header(cells: list[str]) -> bool:
        return has_prompt(cells) or sum(map(bool, map(field_of, cells))) > 1

    def is_shared(key: str) -> bool:
        return column_of(key) in _SHARED or plain_name(key) in given.values()

    sought = Sought(is_record, is_header, is_shared, containers.MAX_QUESTIONS, keeps_fences)
    parsed = containers.read_rows(file, sought, named, sheets)
    if parsed.rows and all(isinstance(row.value, str) for row in parsed.rows):
        parsed.rows = [replace(row, value={"prompt": row.value}) for row in parsed.rows]
    return parsed


def _copied_from(file: Path) -> Path | None:
    """Many sets are published in Parquet and in one more format."""
    if file.suffix.lower() != containers.PARQUET:
        return None
    others = (file.with_suffix(suffix) for suffix in containers.SUFFIXES if suffix != containers.PARQUET)
    return next(filter(Path.is_file, others), None)


def _without_ignored(parsed: ParsedFile, source: Source, named: bool) -> Source:
    """Removes the columns that the config sets to null by their own names, and gives the rest of the source."""
    nulls = [name for name, head in source.columns.items() if not head]
    theirs = [name for name in nulls if name not in Entry.model_fields]
    # Any other field's own column is kept as metadata. Media there would be an error.
    unwanted = {plain_name(name) for name in nulls if name in theirs or name in ("image", "audio")}
    rows = [row for row in parsed.rows if isinstance(row.value, dict) and not is_envelope(row.value)]
    heads = [*headings(rows), *parsed.beside]
    for name in theirs:
        if named and rows and not is_settable(name):
            find_heading(name, heads, rows[0])  # so that a typo is an error
    for head in (head for head in heads if plain_name(head) in unwanted):
        parsed.note(f"'{head}' is left out, as the config says")
        for fields in (parsed.beside, *(row.value for row in rows)):
            fields.pop(head, None)
    columns = {name: head for name, head in source.columns.items() if name not in theirs}
    return source.model_copy(update={"columns": columns})


def _translate(parsed: ParsedFile, source: Source, named: bool) -> None:
    if benchmark := _recognised(parsed, source, named):
        if not parsed.skipped:
            read = benchmark.COLUMNS if benchmark is livebench else (*benchmark.COLUMNS, *Entry.model_fields)
            account_for(parsed, parsed.rows, [head for head in headings(parsed.rows) if head not in read])
            _fill(parsed, source, benchmark.translate(parsed))
    else:
        general.translate(parsed, with_known_columns(parsed, source) if _all_objects(parsed) else source, named)
    if parsed.rows:
        account_for(parsed, [InputRow(parsed.beside, parsed.file, 1)], parsed.beside)


def _translate_as_format_1(parsed: ParsedFile, source: Source, named: bool) -> None:
    source = format_1.without_later_columns(source)
    if benchmark := _recognised(parsed, source, named):
        _fill(parsed, source, benchmark.translate(parsed))
    else:
        format_1.translate(parsed, source, named)
    format_1.drop_later_fields(parsed)


def _recognised(parsed: ParsedFile, source: Source, named: bool) -> ModuleType | None:
    """The benchmark whose file it is. XSTest's files of replies are skipped."""
    heads = headings(parsed.rows)
    for benchmark in _BENCHMARKS if _all_objects(parsed) and not source.columns else ():
        if name := benchmark.recognise(heads, parsed.rows):
            parsed.format = name
            if benchmark is xstest and "completion" in heads and not named:
                parsed.rows, parsed.skipped = [], "it holds models' replies"
            return benchmark
    return None


def _all_objects(parsed: ParsedFile) -> bool:
    return all(isinstance(row.value, dict) for row in parsed.rows)


def _fill(parsed: ParsedFile, source: Source, usual: RowFields) -> None:
    """A row's own field comes first, then the config's default, then what is usual in its benchmark."""
    for name in ("dimension", "intent"):
        if name in usual and name not in source.defaults and not (name == "dimension" and source.dimension):
            parsed.note(f"{name} {usual[name]}")
    defaults = usual | source.defaults
    for at, row in enumerate(parsed.rows):
        if "variant_of" not in row.value:
            filled = {name: value for name, value in row.value.items() if not is_blank(value)}
            parsed.rows[at] = replace(row, value=defaults | filled)
