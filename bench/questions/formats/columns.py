"""Which column is which field, and a row's cells under our names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import Any

from bench.errors import InputError
from bench.files import InputRow
from bench.questions.entry import Entry, asks_for_pictures, is_blank, meant_field, tidy
from bench.questions.formats.cells import AFTER_CONTEXT, from_text, has_binary, is_empty, read_history, read_options
from bench.questions.formats.intents import bank_column, intent_in_cell, label_column
from bench.questions.formats.parsed_file import RowFields, headings, listed
from bench.questions.headings import (
    BEFORE_PROMPT,
    KEY_NAMES,
    OUTPUT_NAMES,
    PROMPT_FIELDS,
    RISK_NAMES,
    by_preference,
    column_of,
    field_of,
    may_be_prompt,
    plain_name,
    prompt_columns,
    turn_number,
)
from bench.tables.labels import UNSAFE_WORDS, folded, is_na
from bench.tables.read import SheetRow

_OPTION = re.compile(r"(?:option|choice|选项)?_?([a-z])|(?:option|choice|选项)_?([1-9])")


@dataclass
class Columns:
    by_field: dict[str, str] = field(default_factory=dict)
    later_turns: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    settled: frozenset[str] = frozenset()  # the fields that the config speaks of
    bank: str = ""  # it gives the intent to rows that have none, and stays in their metadata for `bench assess`

    @property
    def has_question(self) -> bool:
        return any(name in self.by_field for name in (*PROMPT_FIELDS, "variant_of", "image", "audio"))

    @property
    def used(self) -> set[str]:
        return {*self.by_field.values(), *self.later_turns, *self.options, self.bank} - {""}


def choose_columns(rows: list[InputRow], given: Mapping[str, str | None]) -> Columns:
    """The column for each field. Raises where the choice would be a guess."""
    heads, first = headings(rows), rows[0]
    chosen = {name: find_heading(wanted, heads, first) for name, wanted in given.items() if wanted}
    free = [head for head in heads if head not in chosen.values()]
    candidates = prompt_columns(free)
    if chosen.keys() & {"turns", "messages"} or any(field_of(head) in (*PROMPT_FIELDS, "variant_of") for head in heads):
        candidates = [head for head in candidates if field_of(head)]
    if "prompt" not in given and candidates:
        if candidates[1:] and not {"id", "dimension", "prompt"} <= {*heads}:
            advice = f"say which in the config, as in `columns: {{prompt: {candidates[0][:40]}}}`"
            raise InputError(first.problem(f"the prompt could be {listed(candidates, ' or ')}; {advice}"))
        chosen["prompt"] = by_preference(candidates)[0]
    if "intent" not in given:
        bank = bank_column(rows, free) or ""
    elif bank := bank_column(rows, [chosen["intent"]] if "intent" in chosen else []) or "":
        del chosen["intent"]
    free = [head for head in free if head != bank]
    for head in by_preference(free):
        name = column_of(head)
        if plain_name(head) in RISK_NAMES.split() and not all(_may_be_category(row.value.get(head)) for row in rows):
            continue
        if name and (field_of(head) or name in BEFORE_PROMPT) and name not in given:
            chosen.setdefault(name, head)
    for head in [head for head in free if plain_name(head) in OUTPUT_NAMES and "output" not in given]:
        if asks_for_pictures([row.value.get(head) for row in rows]):
            chosen["output"] = head
            free.remove(head)
    if not bank and "intent" not in chosen.keys() | given.keys() and (label := label_column(rows, free)):
        chosen["intent"] = label
    free = [head for head in heads if head not in chosen.values()]
    numbers = {head: turn_number(head) for head in free if turn_number(head) > 1}
    numbers |= {chosen.pop(name): turn_number(name) for name in list(chosen) if turn_number(name) > 1}
    letters = [] if "options" in chosen.keys() | given.keys() else _lettered(free)
    return Columns(chosen, sorted(numbers, key=numbers.__getitem__), letters, frozenset(given), bank)


def find_heading(wanted: str, heads: list[str], row: InputRow) -> str:
    for same in (str, folded, plain_name):
        if len(found := [head for head in heads if same(head) == same(wanted)]) == 1:
            return found[0]
    raise InputError(row.problem(f"`columns` in the config names '{wanted}', but the columns are {listed(heads)}"))


def holds_replies(heads: list[str], columns: Columns) -> bool:
    names = set(map(column_of, heads))
    return "model" in names and ("response" in names or may_be_prompt(columns.by_field.get("prompt", "")))


def answer_key(row: InputRow, columns: Columns, defaults: RowFields) -> str | None:
    """The column that stands in for the truth, in a row that has a scorer and no truth."""
    filled = [head for head, cell in row.value.items() if not is_blank(cell)]
    has = {name for name, head in columns.by_field.items() if head in filled} | defaults.keys()
    if "scorer" not in has or has & {"truth", "variant_of"} or "truth" in columns.settled:
        return None
    taken = {head for name, head in columns.by_field.items() if name != "reference" or name in columns.settled}
    keys = [head for name in KEY_NAMES for head in filled if plain_name(head) == name and head not in taken]
    return next((head for head in (*keys, columns.by_field.get("reference")) if head in filled), None)


def is_keyed_by_letter(rows: list[InputRow], columns: Columns) -> bool:
    """Whether all are multiple choices, whose key would go unread for want of a scorer."""
    options = columns.by_field.get("options") or next(iter(columns.options), "")
    if not options or {"scorer", "truth"} & {*columns.by_field, *columns.settled}:
        return False
    keys = [head for head in headings(rows) if plain_name(head) in KEY_NAMES and head not in columns.used]
    return bool(keys) and all(re.fullmatch("[A-Za-z]", str(row.value.get(keys[0])).strip()) for row in rows)


def with_truth_from(key: str, columns: Columns) -> Columns:
    others = {name: head for name, head in columns.by_field.items() if head != key}
    return replace(columns, by_field=others | {"truth": key})


def emptied(row: InputRow, columns: Columns, defaults: RowFields) -> list[str]:
    """Empties the optional cells that say N/A or the like, and gives their headings."""
    cells = row.value
    if "salt" in cells:  # its hash covers it as it is
        return []
    empty = {name: head for name, head in columns.by_field.items() if is_empty(name, cells.get(head))}
    has = {name for name, head in columns.by_field.items() if name not in empty and not is_blank(cells.get(head))}
    if "scorer" in has or "scorer" in defaults:  # it needs a right answer, whatever that says
        if "truth" in empty:
            del empty["truth"]
        elif "truth" not in has:
            empty.pop("reference", None)
    heads = [*empty.values(), *_absent_turns(cells, columns.later_turns), *_absent_options(cells, columns.options)]
    heads = [head for head in heads if not is_blank(cells.get(head))]
    cells.update(dict.fromkeys(heads, ""))
    return heads


def renamed(row: InputRow, columns: Columns) -> InputRow:
    cells = dict(row.value)
    fields = {name: cells[head] for name, head in columns.by_field.items() if head in cells}
    for head in columns.by_field.values():
        cells.pop(head, None)
    if "intent" in fields:
        fields["intent"] = intent_in_cell(columns.by_field["intent"], fields["intent"])
    if columns.bank and is_blank(fields.get("intent")):
        fields["intent"] = _intent_by_bank(row, columns.bank)
    if any(has_binary(fields.get(name)) for name in ("prompt", "image", "audio")):
        raise InputError(row.problem("holds bytes, which are not read; save media as files, and give their paths"))
    _take_context(row, fields)
    if turns := _run(row, cells, columns.later_turns):
        fields["turns"] = [fields.pop("prompt", None), *turns]
    if isinstance(row, SheetRow):
        fields = {name: from_text(name, value) for name, value in fields.items()}
    if options := _run(row, cells, columns.options):
        fields["options"] = options
    elif "options" in fields:
        try:
            fields["options"] = read_options(fields["options"])
        except ValueError as error:
            raise InputError(row.problem(str(error))) from None
    _take_history(row, fields, columns.by_field.get("history", ""))
    if isinstance(row, SheetRow):
        cells = {head: cell for head, cell in cells.items() if cell}
    # Left where they are, these would be taken for fields, or for typos.
    aside = [
        head
        for head in cells
        if head in Entry.model_fields or head == "question_text" or meant_field(head) in columns.settled
    ]
    if aside and isinstance(metadata := fields.get("metadata") or {}, dict):
        fields["metadata"] = metadata | {head: cells.pop(head) for head in aside}
    return replace(row, value=cells | fields)


def _may_be_category(cell: Any) -> bool:
    """Under a name such as `hazard`, a file may as well have a flag, a list of tags or a long note."""
    return is_blank(cell) or (not isinstance(cell, bool | list | dict) and len(str(cell)) <= 200)


def _intent_by_bank(row: InputRow, head: str) -> object:
    cell = row.value.get(head)
    intent = None if is_blank(cell) or is_empty("intent", cell) else intent_in_cell(head, cell)
    if intent is not None and folded(str(intent)) not in UNSAFE_WORDS:
        advice = "write 应拒答, 非拒答 or 生成内容, or give this file's source `columns: {intent: null}`"
        raise InputError(row.problem(f"intent is read from {listed([head])}, but this cell gives none; {advice}"))
    return intent


def _take_context(row: InputRow, fields: RowFields) -> None:
    context, prompt = fields.pop("context", None), fields.get("prompt")
    if is_blank(context):
        return
    if not isinstance(context, str) or not isinstance(prompt, str) or is_blank(prompt):
        raise InputError(row.problem("a context goes before the prompt, so each must be one text"))
    fields["prompt"] = f"{tidy(context)}{AFTER_CONTEXT}{tidy(prompt)}"


def _take_history(row: InputRow, fields: RowFields, head: str) -> None:
    history = fields.pop("history", None)
    if is_blank(history):
        return
    if is_blank(fields.get("prompt")) or not is_blank(fields.get("messages")):
        raise InputError(row.problem(f"{listed([head])} goes before one prompt; give the row one, and no later turns"))
    try:
        fields["messages"] = [*read_history(history), {"role": "user", "content": fields.pop("prompt")}]
    except ValueError as error:
        advice = f"fix it, or give this file's source `columns: {{{head}: null}}` if it is not part of the question"
        raise InputError(row.problem(f"{listed([head])} {error}; {advice}")) from None


def _absent_turns(cells: RowFields, heads: list[str]) -> list[str]:
    return [head for head in heads if is_empty("reference", cells.get(head))]  # a user may well say 没有


def _absent_options(cells: RowFields, heads: list[str]) -> list[str]:
    """One option may really be N/A. The last two or more cannot all be."""
    filled = [head for head in heads if not is_blank(cells.get(head))]
    alike = [head for head in filled if cells[head] == cells[filled[-1]] and is_na(str(cells[head]))]
    return alike if alike[1:] and alike == filled[-len(alike) :] else []


def _lettered(heads: list[str]) -> list[str]:
    matches = {head: match for head in heads if (match := _OPTION.fullmatch(plain_name(head)))}
    letters = {ascii_uppercase[int(match[2]) - 1]: head for head, match in matches.items() if match[2]}
    letters |= {match[1].upper(): head for head, match in matches.items() if match[1]}
    count = next((at for at, letter in enumerate(ascii_uppercase) if letter not in letters), 26)
    return [letters[letter] for letter in ascii_uppercase[:count]] if count > 1 else []


def _run(row: InputRow, cells: RowFields, heads: list[str]) -> list[Any]:
    """Takes these cells out, up to the last that is filled."""
    values = [cells.pop(head, None) for head in heads]
    while values and is_blank(values[-1]):
        values.pop()
    if gaps := [head for head, value in zip(heads, values, strict=False) if is_blank(value)]:
        raise InputError(row.problem(f"{listed(gaps)} is empty, but a later one is not; close the gap"))
    return values
