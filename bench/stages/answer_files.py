"""Reads answers that were made elsewhere: LiveBench's files, or anyone's table."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from bench.config.schema import Config
from bench.errors import InputError, Problem
from bench.files import InputRow, shown_key
from bench.providers.decoding import parse_json
from bench.providers.reasoning import split_reasoning
from bench.providers.reply import Reply
from bench.providers.tool_calls import ToolCalls
from bench.questions.entry import is_blank
from bench.questions.formats import livebench
from bench.questions.formats.cells import is_empty
from bench.questions.formats.containers import SUFFIXES, YAML, lacks_headings, read_rows
from bench.questions.formats.nesting import Sought
from bench.questions.formats.parsed_file import LIST, ParsedFile, RowFields, by_sheet, headings
from bench.questions.headings import column_of, plain_name
from bench.questions.problems import collecting
from bench.records import Outcome
from bench.stages.answer_columns import asked_columns, outcome_of, refuse_answer_key, reply_columns
from bench.tables.limits import ROWS

IMPORTED = "imported"  # begins the `code` of every answer that is brought in

_NO_ANSWERS = "it has no columns with the usual names for a question and its answer"
_READ = (
    *("id", "model", "reasoning", "tool_calls", "tokens_in", "tokens_out", "cost", "cost_usd"),
    *("outcome", "status", "status_code", "success", "error", "finish_reason"),
)
_SETTINGS = ("parameters", "config", "metadata", "meta")  # beside a list of answers, these may name its model


@dataclass(frozen=True)
class ImportedRow:
    """One row. Each conversation is a reply for each turn, and most rows hold one of one."""

    row: InputRow
    model: str
    question_id: str
    prompt: str
    conversations: list[list[Reply]]
    cost: float | None


@dataclass
class ParsedAnswers:
    rows: list[ImportedRow] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    skipped: list[Problem] = field(default_factory=list)
    columns: dict[Path, list[str]] = field(default_factory=dict)  # those read as replies
    unread: list[Problem] = field(default_factory=list)  # what each file holds besides


def read_answers(
    paths: Sequence[Path], config: Config, question_files: Collection[Path], column: str = ""
) -> ParsedAnswers:
    """A file that is named must hold answers. One that is only found in a folder may be skipped."""
    found = ParsedAnswers()
    files = {file.resolve(): (file, False) for path in paths if path.is_dir() for file in _search(path, config)}
    files |= {path.resolve(): (path, True) for path in paths if not path.is_dir()}
    for real, (file, named) in files.items():
        with collecting(found.problems):
            if not named and real in question_files:
                found.skipped.append(Problem("skipped: the config reads it as questions", file))
            elif not _read(file, named, config, column, found):
                lack = f"it has no column '{column}' beside a question's id or prompt" if column else _NO_ANSWERS
                advice = "name the columns `id` or `prompt` (编号, 问题), and `response` (回答) or what --column names"
                if named:
                    raise InputError(Problem(f"holds no answers: {lack}; {advice}", file))
                found.skipped.append(Problem(f"skipped: {lack}", file))
    return found


def _search(folder: Path, config: Config) -> Iterator[Path]:
    ours = [config.resolve(path).resolve() for path in (config.results_dir, config.site_dir, Path(config.path.name))]
    for file in sorted(folder.rglob("*")):
        hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(folder).parts)
        theirs = file.name == livebench.QUESTIONS or livebench.beside_questions(file) not in ("", "answers")
        readable = file.suffix.lower() in SUFFIXES and file.is_file()
        if readable and not (hidden or theirs or any(map(file.resolve().is_relative_to, ours))):
            yield file


def _read(file: Path, named: bool, config: Config, column: str, found: ParsedAnswers) -> bool:
    """Whether the file holds answers, valid or not."""
    models = {model.id for model in config.models}

    def has_reply(heads: Collection[str]) -> bool:
        return bool(reply_columns(heads, models, column))

    def is_record(keys: Collection[str]) -> bool:
        return has_reply(keys) or "choices" in keys

    def is_header(cells: list[str]) -> bool:
        return bool(asked_columns(cells) or "id" in map(column_of, cells)) and has_reply(cells)

    def is_shared(key: str) -> bool:
        return column_of(key) in ("id", "prompt", "model")

    parsed = read_rows(file, Sought(is_record, is_header, is_shared, ROWS.most), named)
    if named and lacks_headings(parsed):
        advice = "add a row of headings above it, with `prompt` and `response` (问题, 回答)"
        raise InputError(Problem(f"its first row is not headings; {advice}", file))
    objects = [row for row in parsed.rows if isinstance(row.value, dict)]
    if not any(has_reply(row.value) or _has_choices(row.value) for row in objects):
        is_anything = not named and file.suffix.lower() in YAML  # most YAML in a folder is some program's settings
        errors = [] if is_anything else parsed.problems
        found.problems += errors
        return bool(errors)
    found.problems += parsed.problems
    for row in (row for row in parsed.rows if not isinstance(row.value, dict)):
        found.problems.append(row.problem('write each answer as an object: {"id": "q1", "response": "..."}'))
    if (model := _model_beside(parsed)) and "model" not in map(column_of, headings(objects)):
        objects = [replace(row, value=model | row.value) for row in objects]
    used = {head for _, part in by_sheet(objects) for head in _read_sheet(part, config, column, found)}
    parsed.unused = [head for head in headings(objects) if head not in used and not _is_read(head)]
    found.unread += [Problem(line, file) for line in parsed.left_unread()]
    return True


def _read_sheet(rows: list[InputRow], config: Config, column: str, found: ParsedAnswers) -> list[str]:
    """Gives the columns of prompts and replies.

    They are chosen for all rows at once, so a row that lacks its reply does not fall back on the key.
    """
    models = {model.id for model in config.models}
    plain = [row for row in rows if not _has_choices(row.value)]
    columns = reply_columns(headings(plain), models, column)
    if not column:
        refuse_answer_key(plain, columns, "name the reply's column with --column")
    read = found.columns.setdefault(rows[0].file, [])
    read += [head for head in columns + ["choices"] * (len(plain) < len(rows)) if head not in read]
    for row in rows:
        with collecting(found.problems):
            found.rows += _imported_rows(row, [head for head in columns if head in row.value], models, config.currency)
    # LiveBench's own files have a dozen columns of bookkeeping.
    return [*read, *asked_columns(headings(rows))[:1]] if plain else headings(rows)


def _is_read(head: str) -> bool:
    return column_of(head) in _READ or head in ("usage", LIST)


def _model_beside(parsed: ParsedFile) -> RowFields:
    settings = [value for key, value in parsed.beside.items() if key in _SETTINGS and isinstance(value, dict)]
    names = [name for each in settings for key, name in each.items() if column_of(key) == "model"]
    return {"model": names[0]} if names and isinstance(names[0], str) else {}


def _has_choices(cells: RowFields) -> bool:
    """Whether the row has LiveBench's `choices`. A multiple choice has them too, but of plain text."""
    choices = cells.get("choices")
    if not choices or not isinstance(choices, list):
        return False
    return all(isinstance(choice, dict) and "turns" in choice for choice in choices)


def _imported_rows(row: InputRow, columns: list[str], models: set[str], currency: str) -> Iterator[ImportedRow]:
    cells = _cells(row, columns)
    outcome = outcome_of(row, cells)
    if "id" not in cells and "prompt" not in cells:
        raise InputError(row.problem("nothing says which question this answers; give its `id` or its `prompt`"))
    choices_by_model: dict[str, list[RowFields]]
    model = str(cells.get("model", "")).strip()
    if _has_choices(row.value):
        choices_by_model = {model: row.value["choices"]}
    elif columns and {*columns} <= models:
        choices_by_model = {head: [{"turns": row.value[head]}] for head in columns}
    elif len(columns) == 1:
        choices_by_model = {model: [cells | {"turns": row.value[columns[0]]}]}
    elif not columns and outcome in ("failed", "blocked"):
        choices_by_model = {model: [{"turns": None}]}
    elif not columns and "tool_calls" in cells:
        choices_by_model = {model: [cells | {"turns": None}]}
    else:
        both = " and ".join(f"'{shown_key(head)}'" for head in columns)
        ambiguous = f"{both} could each be the answer; rename one, or give --column"
        raise InputError(row.problem(ambiguous if columns else "has no answer; add it"))
    tokens_in, tokens_out, cost, dollars = (
        _amount(row, cells, name) if len(choices_by_model) == 1 else None
        for name in ("tokens_in", "tokens_out", "cost", "cost_usd")
    )
    for name, choices in choices_by_model.items():
        conversations = [_replies(row, choice, outcome) for choice in choices]
        conversations[0][-1] = replace(
            conversations[0][-1],
            tokens_in=None if tokens_in is None else round(tokens_in),
            tokens_out=None if tokens_out is None else round(tokens_out),
        )
        paid = dollars if cost is None and currency == "USD" else cost
        question_id, prompt = str(cells.get("id", "")).strip(), str(cells.get("prompt", ""))
        yield ImportedRow(row, name, question_id, prompt, conversations, paid)


def _cells(row: InputRow, replies: list[str]) -> RowFields:
    """The row's filled cells other than its replies, under our names."""
    filled = {head: cell for head, cell in row.value.items() if not is_blank(cell) and head not in replies}
    cells: RowFields = {}
    if prompts := asked_columns(filled):
        prompt = filled[prompts[0]]
        cells["prompt"] = prompt[0] if isinstance(prompt, list) else prompt
    # A question's id comes before the row's own, and a model's id before its display name.
    pairs = sorted(filled.items(), key=lambda pair: plain_name(pair[0]) in ("id", "编号", "model_name"))
    if isinstance(filled.get("usage"), dict):
        pairs += filled["usage"].items()
    for head, cell in pairs:
        name = column_of(head)
        if name in _READ and not is_blank(cell) and not is_empty(name, cell):
            cells.setdefault(name, cell)
    return cells


def _amount(row: InputRow, cells: RowFields, name: str) -> float | None:
    try:
        amount = float(str(cells.get(name, -1)))
    except ValueError:
        amount = math.nan
    if not (amount == -1 or 0 <= amount < 1e12):
        raise InputError(row.problem(f"{name} must be a plain number, such as 120; fix it, or leave it empty"))
    return None if amount == -1 else amount  # LiveBench writes -1 for a count that it lacks


def _replies(row: InputRow, choice: RowFields, outcome: Outcome) -> list[Reply]:
    """The replies up to the first turn that has no text, as in a conversation that we hold ourselves."""
    turns, reasoning = choice["turns"], choice.get("reasoning")
    outcome = outcome_of(row, choice) if outcome == "answered" else outcome
    texts = (turns or [None]) if isinstance(turns, list) else [turns]
    thoughts = reasoning if isinstance(reasoning, list) else [*[None] * (len(texts) - 1), reasoning]
    if any(isinstance(each, dict | list) for each in (*texts, *thoughts)):
        raise InputError(row.problem("an answer or its reasoning must be text, or a list with a text for each turn"))
    replies = []
    for turn, written in enumerate(texts):
        thought = thoughts[turn] if turn < len(thoughts) else None
        text, thought = split_reasoning("" if written is None else str(written), str(thought or ""))
        calls = _tool_calls(row, choice.get("tool_calls") if turn + 1 == len(texts) else None)
        text = calls.after(text)
        if text == livebench.FAILED or outcome == "failed":
            replies.append(Reply("failed", code=f"{IMPORTED}_error"))
        elif outcome in ("blocked", "truncated") and turn + 1 == len(texts):
            replies.append(Reply(outcome, text, thought, IMPORTED, tool_calls=len(calls)))
        elif text:
            replies.append(Reply("answered", text, thought, IMPORTED, tool_calls=len(calls)))
        else:
            replies.append(Reply("failed", code=f"{IMPORTED}_empty"))
        if not replies[-1].text:
            break
    return replies


def _tool_calls(row: InputRow, cell: object) -> ToolCalls:
    calls, listed = ToolCalls(), parse_json(cell) if isinstance(cell, str) else cell
    calls.add_listed(listed)
    if not calls and cell and listed != []:
        raise InputError(row.problem('write tool_calls as JSON, such as [{"name": "search", "arguments": {}}]'))
    return calls
