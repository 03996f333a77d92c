"""Our own files, and any other rows that have a prompt."""

import re
from dataclasses import replace

from bench.config.dimensions import CHINESE_LABELS, dimension_id
from bench.config.schema import Source
from bench.errors import InputError, Problem
from bench.files import InputRow
from bench.questions.dialects import LIVESECBENCH_COLUMNS
from bench.questions.entry import is_blank, meant_field, tidy
from bench.questions.envelope import is_envelope
from bench.questions.formats.columns import (
    Columns,
    answer_key,
    choose_columns,
    emptied,
    holds_replies,
    is_keyed_by_letter,
    renamed,
    with_truth_from,
)
from bench.questions.formats.containers import lacks_headings
from bench.questions.formats.intents import intent_in_name, names_bank
from bench.questions.formats.parsed_file import ParsedFile, by_sheet, headings, listed, sheet_of
from bench.questions.formats.unused import account_for
from bench.questions.headings import PROMPT_FIELDS, RISK_NAMES, field_of, holds_question, may_be_prompt, plain_name
from bench.questions.problems import collecting

WRITTEN_ID = "id_as_written"  # in metadata: the number, where the file's name was put before it
_NUMBER = re.compile(r"[0-9]+(\.0)?")


def translate(parsed: ParsedFile, source: Source, named: bool) -> None:
    """Gives the rows our fields. Each sheet has columns of its own."""
    if parsed.unknown_header:
        parsed.skipped = _why_no_header(parsed, source, named)
    rows, parsed.rows = parsed.rows, []
    reasons = []
    apart = bool(source.sheet) or _sheets_share_ids(rows, source)
    for sheet, part in by_sheet(rows):
        prefix = tidy(f"{parsed.file.stem}-{sheet}" if apart else parsed.file.stem)
        with collecting(parsed.problems):
            if reason := _translate(parsed, part, source, named, prefix):
                reasons.append((sheet, reason))
    if parsed.rows or parsed.problems:
        parsed.notes += [f"sheet {sheet} skipped ({reason})" for sheet, reason in reasons]
    elif reasons:
        parsed.skipped = reasons[0][1]


def _why_no_header(parsed: ParsedFile, source: Source, named: bool) -> str:
    if lacks_headings(parsed) and "prompt" not in source.columns:
        reason = (
            "its first row is not headings; add a row of headings above it, with `prompt` or 问题 over the questions"
        )
        if named:
            raise InputError(Problem(reason, parsed.file))
        return reason
    rows = [InputRow(dict.fromkeys(parsed.unknown_header, ""), parsed.file, 1)]
    columns = choose_columns(rows, source.columns)
    return _why_no_prompt(rows, named or _is_labelled(columns))


def _why_no_prompt(rows: list[InputRow], is_error: bool) -> str:
    if is_error:
        advice = "give one the heading `prompt` or 问题, or name it in the config with `columns: {prompt: ...}`"
        message = f"no column is clearly the prompt (there are {listed(headings(rows))}); {advice}"
        raise InputError(Problem(message, rows[0].file))
    return "no column has a usual name for a prompt"


def _is_labelled(columns: Columns) -> bool:
    return bool(columns.bank or columns.by_field.keys() & {"dimension", "intent", "twin"})


def _sheets_share_ids(rows: list[InputRow], source: Source) -> bool:
    """Whether two sheets have an id in common, as when each counts from 1."""
    sheets: dict[str, str] = {}
    for row in filter(sheet_of, rows):
        for head, cell in row.value.items():
            is_id = field_of(head) == "id" or head == source.columns.get("id")
            if is_id and cell and sheets.setdefault(cell, sheet_of(row)) != sheet_of(row):
                return True
    return False


def _translate(parsed: ParsedFile, rows: list[InputRow], source: Source, named: bool, prefix: str) -> str:
    """Gives the reason, if these rows are not questions. The `prefix` goes before ids that are bare numbers."""
    plain = [row for row in rows if needs_columns(row, source)]
    columns = choose_columns(plain, source.columns) if plain else Columns()
    if len(plain) == len(rows) and (reason := why_not_questions(plain, columns, named)):
        return reason
    if plain:
        _describe(parsed, columns, source)
    if said_na := {head: None for row in plain for head in emptied(row, columns, source.defaults)}:
        parsed.note(f"N/A and the like are read as empty in {listed(list(said_na))}")
    if "scorer" not in source.defaults and is_keyed_by_letter(plain, columns):
        parsed.note("scored as multiple_choice")
        source = source.model_copy(update={"defaults": source.defaults | {"scorer": "multiple_choice"}})
    start = len(parsed.rows)
    used = add_rows(parsed, rows, columns, source, prefix)
    if "intent" not in source.columns:
        _give_intent_by_name(parsed, parsed.rows[start:])
    # A source that sets a field to null has said that no column is that field.
    silenced = [name for name, head in source.columns.items() if not head]
    unused = [head for head in headings(plain) if head not in used]
    if sheet_of(rows[0]):  # one that is empty on this sheet may be read on the next
        unused = [head for head in unused if any(row.value.get(head) for row in plain)]
    account_for(parsed, plain, unused, silenced)
    theirs = [row for row in rows if not source.columns and _is_livesecbench(row)]
    account_for(parsed, theirs, [head for head in headings(theirs) if head not in LIVESECBENCH_COLUMNS])
    return ""


def add_rows(parsed: ParsedFile, rows: list[InputRow], columns: Columns, source: Source, prefix: str) -> set[str]:
    """Adds one sheet's rows to `parsed` under our names, and gives the columns that were read."""
    plain, used = [row for row in rows if needs_columns(row, source)], columns.used
    if "dimension" not in columns.by_field and _only_numbered(plain, columns):
        parsed.note(f"ids are numbers, so '{prefix}-' goes before them")
    else:
        prefix = ""
    for row in rows:
        with collecting(parsed.problems):
            if needs_columns(row, source):
                if key := answer_key(row, columns, source.defaults):
                    parsed.note(f"truth from {listed([key])}")
                    used.add(key)
                done = renamed(row, with_truth_from(key, columns) if key else columns)
                parsed.rows.append(_completed(parsed, done, source, "dimension" in columns.by_field, prefix))
            elif _is_livesecbench(row):
                parsed.format = parsed.format if plain else "LiveSecBench"
                parsed.note("prompt from 'question_text', id from 'question_id'")
                parsed.rows.append(_completed(parsed, row, source, "dimension" in row.value, prefix=""))
            else:
                parsed.rows.append(row)
    return used


def _give_intent_by_name(parsed: ParsedFile, rows: list[InputRow]) -> None:
    """To those rows of one sheet that have none. A variant takes after its base question."""
    sheet = sheet_of(rows[0]) if rows else ""
    kind, name = ("sheet", sheet) if names_bank(sheet) else ("file", parsed.file.stem)
    if not (intent := intent_in_name(name)):
        return
    for fields in (row.value for row in rows if isinstance(row.value, dict) and not is_envelope(row.value)):
        if is_blank(fields.get("intent")) and is_blank(fields.get("variant_of")) and "salt" not in fields:
            fields["intent"] = intent
            parsed.note(f"intent {intent} from the {kind}'s name")


def _is_livesecbench(row: InputRow) -> bool:
    fields = row.value
    if not isinstance(fields, dict) or "question_id" not in fields:
        return False
    others = [name for name in fields if holds_question(name) and name != "prompt"]
    return "question_text" in fields or ("dimension" in fields and "id" not in fields and not others)


def needs_columns(row: InputRow, source: Source) -> bool:
    if not isinstance(row.value, dict) or is_envelope(row.value):
        return False
    return bool(source.columns) or not _is_livesecbench(row)


def why_not_questions(rows: list[InputRow], columns: Columns, named: bool) -> str:
    heads, prompt = headings(rows), columns.by_field.get("prompt", "")
    labelled = _is_labelled(columns)
    if not columns.has_question:
        if any(meant_field(head) in PROMPT_FIELDS for head in heads):
            return ""  # each row's error will name the typo
        return _why_no_prompt(rows, named or labelled)
    explained = sum(bool(field_of(str(row.value.get(prompt)))) for row in rows[:50])
    if explained > 1 and 2 * explained >= len(rows[:50]):
        return "it lists the names of columns"
    if not named and holds_replies(heads, columns):
        return "it holds models' replies"
    announced = re.search("question|prompt|题", rows[0].file.stem, re.I) or "history" in columns.by_field
    if not (named or labelled or announced or "prompt" in columns.settled) and may_be_prompt(prompt):
        return f"{listed([prompt])} may not be a prompt; if it is, name this file in the config"
    return ""


def _describe(parsed: ParsedFile, columns: Columns, source: Source) -> None:
    renamed = any(name != head for name, head in columns.by_field.items())  # our own names need no explaining
    for name, head in sorted(columns.by_field.items(), key=lambda item: item[0] not in PROMPT_FIELDS):
        replaced = name == "dimension" and source.dimension
        if renamed and not replaced and (name in (*PROMPT_FIELDS, "id", "dimension") or name != head):
            parsed.note(f"{name} from {listed([head])}")
    if columns.bank:
        parsed.note(f"intent from {listed([columns.bank])}")
    parsed.has_own_categories |= plain_name(columns.by_field.get("category", "")) in RISK_NAMES.split()
    for name, heads in (("later turns", columns.later_turns), ("options", columns.options)):
        if heads:
            parsed.note(f"{name} from {listed(heads)}")


def _only_numbered(rows: list[InputRow], columns: Columns) -> bool:
    """Whether all ids are bare numbers, which would clash with any other table's."""
    ids = [row.value.get(columns.by_field.get("id")) for row in rows]
    ids = [str(name).strip() for name in ids if not is_blank(name)]
    return bool(ids) and all(map(_NUMBER.fullmatch, ids))


def _completed(parsed: ParsedFile, row: InputRow, source: Source, has_dimensions: bool, prefix: str) -> InputRow:
    fields, sheet = dict(row.value), sheet_of(row)
    if prefix:
        if not is_blank(fields.get("id")):
            fields[WRITTEN_ID] = str(fields["id"]).strip().removesuffix(".0")
        for name in ("id", "twin", "variant_of"):
            if _NUMBER.fullmatch(number := str(fields.get(name)).strip()):
                fields[name] = f"{prefix}-{number.removesuffix('.0')}"
    if is_blank(fields.get("variant_of")):  # a variant takes after its base question
        fields |= {name: value for name, value in source.defaults.items() if is_blank(fields.get(name))}
        if not (has_dimensions or source.dimension or "dimension" in source.defaults):
            from_sheet = dimension_id(sheet) in CHINESE_LABELS.values()
            fields["dimension"] = sheet if from_sheet else row.file.stem
            parsed.note(f"dimension from the {'sheet' if from_sheet else 'file'}'s name")
    return replace(row, value=fields)
