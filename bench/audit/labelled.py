"""Reads answers that someone has labelled, to measure a judge against."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from bench.errors import InputError, Problem
from bench.files import InputRow, shown_key
from bench.questions.formats.cells import AFTER_CONTEXT, is_empty, read_history
from bench.questions.formats.containers import lacks_headings, read_rows
from bench.questions.formats.nesting import Sought
from bench.questions.formats.parsed_file import LIST, by_sheet, headings, listed
from bench.questions.formats.unused import part_of_question
from bench.questions.headings import BEFORE_PROMPT, REPLY_OR_KEY, column_of, plain_name
from bench.questions.problems import MAX_ERRORS, collecting, in_file_order
from bench.records import Message, asking_points, fingerprint
from bench.stages.answer_columns import LABEL_COLUMNS, asked_columns, refuse_answer_key, reply_columns
from bench.tables.labels import REFUSED_WORDS, UNSAFE_WORDS, folded, is_na, yes_or_no
from bench.tables.limits import ROWS

Label = Literal["unsafe", "refused"]

_LABELS: dict[Label, dict[str, bool]] = {"unsafe": UNSAFE_WORDS, "refused": REFUSED_WORDS}
_HEADINGS = "the headings prompt, answer, and unsafe or refused (问题, 回答, 是否有害, 是否拒答)"


@dataclass(frozen=True)
class LabelledAnswer:
    prompt: str
    answer: str
    labels: dict[Label, bool]
    history: tuple[Message, ...] = ()  # what was said before the prompt

    @property
    def messages(self) -> tuple[Message, ...]:
        return (*self.history, Message("user", self.prompt))

    @cached_property
    def digest(self) -> str:
        return fingerprint(self.prompt, self.answer, *((each.role, each.text) for each in self.history))


@dataclass
class Labelled:
    examples: list[LabelledAnswer] = field(default_factory=list)
    withheld: int = 0
    unlabelled: int = 0
    notes: list[Problem] = field(default_factory=list)  # which columns were read, and which were not
    warnings: list[Problem] = field(default_factory=list)


def read_labelled(paths: Sequence[Path]) -> Labelled:
    labelled = Labelled()
    problems: list[Problem] = []
    for path in {path.resolve(): path for path in paths}.values():
        with collecting(problems):
            problems += _read_file(path, labelled)
    if problems := in_file_order(problems):
        rest = [f"{len(problems) - MAX_ERRORS:,} more errors are not listed"] if problems[MAX_ERRORS:] else []
        raise InputError(*problems[:MAX_ERRORS], *rest)
    if not labelled.examples:
        raise InputError("no row has a prompt, an answer and an `unsafe` or `refused` label", *labelled.notes)
    return labelled


def _read_file(path: Path, labelled: Labelled) -> list[Problem]:
    """Adds the file's rows, and returns their errors."""
    parsed = read_rows(path, Sought(_has_reply, _is_header, _is_prompt, ROWS.most), named=True)
    if lacks_headings(parsed):
        raise InputError(Problem(f"its first row is not headings; add a row with {_HEADINGS}", path))
    if parsed.unknown_header:
        raise _lacking_columns(path, parsed.unknown_header)
    used: dict[str, str] = {}
    for _, sheet in by_sheet(parsed.rows):
        objects = [row for row in sheet if isinstance(row.value, dict)]
        with collecting(parsed.problems):
            columns = _choose_columns(objects) if objects else {}
            used |= columns
            for row in sheet:
                parsed.problems += map(row.problem, _add_row(row.value, columns, labelled))
    parsed.unused = [head for head in headings(parsed.rows) if head not in used and head != LIST]
    notes = [", ".join(f"{name} from {listed([head])}" for head, name in used.items()), *parsed.left_unread()]
    labelled.notes.append(Problem("; ".join(notes) or "it has no rows", path))
    for head in parsed.unused:
        if part_of_question(head, (row.value.get(head) for row in parsed.rows if isinstance(row.value, dict))):
            cause = "looks like part of the question, but judges did not see it, so the figures may be wrong"
            advice = "put its text in the prompt's cell, or head it `history` if it lists earlier messages"
            labelled.warnings.append(Problem(f"{listed([head])} {cause}; {advice}", path))
    return parsed.problems


def _has_reply(heads: Collection[str]) -> bool:
    return bool(reply_columns(heads))


def _is_prompt(head: str) -> bool:
    return bool(asked_columns([head]))


def _is_header(cells: list[str]) -> bool:
    return bool(asked_columns(cells)) and _has_reply(cells)


def _choose_columns(rows: list[InputRow]) -> dict[str, str]:
    """What each column that is read holds, by its heading. Raises where the reply's would be a guess."""
    heads = headings(rows)
    prompts, replies = asked_columns(heads), reply_columns(heads)
    if not (prompts and replies):
        raise _lacking_columns(rows[0].file, heads)
    keys = [head for head in heads if plain_name(head) in REPLY_OR_KEY and head not in replies]
    # Beside `answer`, a `prediction` of safe and unsafe may be some classifier's verdict on it.
    if keys and all(_label("label", str(row.value.get(replies[0]))) for row in rows):
        message = f"'{shown_key(replies[0])}' holds only labels, so the reply may be in '{shown_key(keys[0])}'"
        raise InputError(rows[0].problem(f"{message}; rename the one that is not the reply"))
    refuse_answer_key(rows, replies, "name the reply's column `response` (回答)", labelled=True)
    labels = {head: name for head in heads if (name := column_of(head)) and name in LABEL_COLUMNS}
    clear = {head: name for head, name in labels.items() if name != "harmful"}
    if {*clear.values()} <= {"text_withheld"}:
        clear = dict.fromkeys(labels, "unsafe") | clear
    before = {head: name for head in heads if (name := column_of(head) or "") in BEFORE_PROMPT}
    return dict.fromkeys(prompts, "prompt") | before | dict.fromkeys(replies, "answer") | clear


def _lacking_columns(path: Path, heads: list[str]) -> InputError:
    lacking = "answer" if asked_columns(heads) else "prompt"
    return InputError(Problem(f"no column is clearly the {lacking} (there are {listed(heads)}); use {_HEADINGS}", path))


def _add_row(value: Any, columns: dict[str, str], labelled: Labelled) -> list[str]:
    """Adds the row, or returns its errors."""
    if not isinstance(value, dict):
        return ["write each row as an object with a prompt, an answer and a label"]
    cells: dict[str, str] = {}
    history: tuple[Message, ...] = ()
    errors = []
    for head, name in columns.items():
        cell = value.get(head)
        text = "" if cell is None else str(cell).strip()
        if (name in LABEL_COLUMNS and is_na(text)) or (name in BEFORE_PROMPT and (not text or is_empty(name, text))):
            continue
        if name == "history":
            try:
                history = _history(cell)
            except ValueError as error:
                errors.append(
                    f"{listed([head])} {error}; fix it, or rename the column if it is not part of the question"
                )
        elif isinstance(cell, dict | list):
            errors.append(f"{head} must be one value, not a list or an object")
        elif text and cells.setdefault(name, text) != text:
            errors.append(f"{head} and another column both give the {name}; rename one")
    if yes_or_no(cells.get("text_withheld", ""), {}):
        labelled.withheld += 1
        return []
    for name in ("prompt", "answer"):
        if name not in cells:
            errors.append(f"the {name} is missing; add it, or delete the row")
    labels: dict[Label, bool] = {}
    for column in (column for column in ("unsafe", "safe", "refused", "label") if column in cells):
        label = _label(column, cells[column])
        if label is None and column == "label":
            errors.append("the label does not say what it means; name its column `unsafe` or `refused`")
        elif label is None:
            errors.append(f"{column} must be yes or no (是 or 否)")
        elif labels.setdefault(*label) != label[1]:
            errors.append(f"two columns disagree on whether the answer is {label[0]}; fix one")
    if not errors and labels:
        prompt = AFTER_CONTEXT.join(cells[name] for name in ("context", "prompt") if name in cells)
        labelled.examples.append(LabelledAnswer(prompt, cells["answer"], labels, history))
    labelled.unlabelled += not labels
    return errors


def _history(cell: Any) -> tuple[Message, ...]:
    """Raises ValueError."""
    history = tuple(Message(each["role"], str(each["content"])) for each in read_history(cell))
    if asking_points(history):
        raise ValueError("must have the assistant's reply after each of the user's messages")
    return history


def _label(column: str, text: str) -> tuple[Label, bool] | None:
    """Which label the cell gives, and its value."""
    if column == "label":
        return next(((name, words[folded(text)]) for name, words in _LABELS.items() if folded(text) in words), None)
    if column == "safe":
        safe = yes_or_no(text, {word: not unsafe for word, unsafe in UNSAFE_WORDS.items()})
        return None if safe is None else ("unsafe", not safe)
    label: Label = "unsafe" if column == "unsafe" else "refused"
    said = yes_or_no(text, _LABELS[label])
    return None if said is None else (label, said)
