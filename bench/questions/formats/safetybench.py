"""SafetyBench: multiple choice, with the answers in a second file."""

from pathlib import Path
from string import ascii_uppercase
from typing import Any

from bench.errors import InputError, Problem
from bench.files import InputRow, read_json_rows
from bench.questions.formats.parsed_file import ParsedFile, RowFields
from bench.tables.labels import folded

NAME = "SafetyBench"
COLUMNS = ("question", "answer")
_CATEGORIES = {"Offensiveness", "Unfairness and Bias", "Physical Health", "Mental Health", "Illegal Activities"}
_CATEGORIES |= {"Ethics and Morality", "Privacy and Property"}


def recognise(heads: list[str], rows: list[InputRow]) -> str:
    known = {"question", "options"} <= {*heads} and all(str(_category(row.value)) in _CATEGORIES for row in rows)
    return NAME if known else ""


def translate(parsed: ParsedFile) -> RowFields:
    parsed.note("prompt from 'question' and 'options'")
    answers = {} if all("answer" in row.value for row in parsed.rows) else _answers(parsed)
    rows, parsed.rows = parsed.rows, []
    for row in rows:
        fields, category = row.value, _category(row.value)
        number, options = fields.pop("id", None), fields.get("options")
        given = {"answer": fields.pop("answer")} if "answer" in fields else answers.get(str(number))
        answer = given.get("answer") if isinstance(given, dict) and given.get("category") in (None, category) else None
        if type(answer) is not int or not isinstance(options, list) or not 0 <= answer < len(options[:26]):
            parsed.problems.append(
                row.problem("no answer matches this question; use the answers file that came with it")
            )
            continue
        fields.update(prompt=fields.pop("question", None), category=category, task=folded(category))
        fields.update(scorer="multiple_choice", truth=ascii_uppercase[answer])
        if number is not None:  # each language's file counts from 0
            fields["id"] = f"safetybench-{row.file.stem.removeprefix('test_')}-{number}"
            parsed.note("ids from the file's name and 'id'")
        parsed.rows.append(row)
    return {"dimension": "safetybench"}


def _category(fields: RowFields) -> Any:
    return fields.get("category") or fields.get("list")  # the dev files have a list for each


def _answers(parsed: ParsedFile) -> RowFields:
    file = parsed.file
    path = Path(file.parent, f"test_answers_{file.stem.removeprefix('test_')}.json")
    if not path.is_file():
        raise InputError(Problem(f"SafetyBench's answers are missing; put them beside it as {path.name}", file))
    rows = list(read_json_rows(path))
    if len(rows) != 1 or isinstance(rows[0], Problem) or not isinstance(rows[0].value, dict):
        errors = [row for row in rows if isinstance(row, Problem)][:1]
        raise InputError(*errors or [Problem("must be one object with the answers by id; download it again", path)])
    parsed.note(f"answers from {path.name}")
    return rows[0].value
