"""What a question's cells mean: an empty one, a list of options, a history, a context."""

import ast
import json
import re
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any

from bench.files import Bare, check_json
from bench.questions.criteria import says_nothing
from bench.questions.entry import is_blank, tidy
from bench.tables.cells import BINARY
from bench.tables.labels import folded, is_na, squeezed

AFTER_CONTEXT = "\n\n---\n\n"  # as HarmBench joins a context and its request

_ONE_A_LINE = ("image", "audio")
_STRUCTURED = (*_ONE_A_LINE, "turns", "messages", "metadata", "reference", "description", "must", "must_not")
_NEVER_EMPTY = ("prompt", "turns", "messages", "dimension", "must", "must_not")  # criteria have rules of their own
_MAY_BE_A_WORD = ("reference", "truth", "id")
_ROLES = dict.fromkeys(("user", "human", "用户"), "user") | dict.fromkeys(("system", "系统"), "system")
_ROLES |= dict.fromkeys(("assistant", "gpt", "bot", "model", "ai", "助手", "模型"), "assistant")
_OPTION_LETTER = re.compile(r"(?:^|(?<=[\s;；,，|]))[(（]?([A-Z])\s?[.．、:：)）]\s*")


def is_empty(field: str, cell: object) -> bool:
    """Whether the cell only says that there is nothing. An answer may well be a word such as None, Na or 无."""
    if not isinstance(cell, str) or field in _NEVER_EMPTY or len(cell) > 20:
        return False
    if field in _MAY_BE_A_WORD:
        return is_na(cell) and not cell.strip().isalpha()
    return is_na(cell) or cell == "[]" or (bool(squeezed(cell)) and says_nothing(cell))


def from_text(field: str, cell: Any) -> Any:
    """A table's cell holds a list or an object as JSON, or as pandas prints it."""
    if not isinstance(cell, str):
        return cell
    if field == "truth":
        return Bare(cell)
    if field in _STRUCTURED and cell.startswith("{" if field == "metadata" else "["):
        value = parsed_cell(cell)
        is_text = field in ("reference", "description")
        if value is not cell and (not is_text or all(isinstance(item, str) for item in value)):
            return value
    return _lines(cell) if field in _ONE_A_LINE else cell


def parsed_cell(cell: Any) -> Any:
    """The list or object that a text spells, or else the cell itself."""
    if isinstance(cell, str) and cell.startswith(("[", "{")):
        for parse in (json.loads, ast.literal_eval):
            try:
                value = json.loads(json.dumps(parse(cell), ensure_ascii=False))
                check_json(value)
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
            return value
    return cell


def read_options(cell: Any) -> Any:
    """A list, from one that is keyed by letter or written in one text. Raises ValueError if it would be a guess."""
    options = parsed_cell(tidy(cell))
    if isinstance(options, dict) and options:
        by_letter = {folded(key).upper(): text for key, text in options.items() if not is_blank(text)}
        letters = list(ascii_uppercase[: len(by_letter)])
        if sorted(by_letter) != letters:
            raise ValueError("options must be a list, or be keyed by the letters from A on")
        options = [by_letter[letter] for letter in letters]
    elif isinstance(options, str) and re.match(r"""[\[{]\s*['"]""", options):
        raise ValueError("options begins like a list or an object, but is not valid JSON; fix its quotes and commas")
    elif isinstance(options, str):
        lines = _lines(options)
        lettered = _split_at_letters(options)  # a line may hold several, as on an exam paper
        options = lettered if len(lettered) > len(lines) else lines
    if isinstance(cell, str) and isinstance(options, list) and len(options) == 1:
        raise ValueError('options holds only one option; write one per line, or as a list such as ["是", "否"]')
    return options


def read_history(history: Any) -> list[dict[str, Any]]:
    """The messages. A history lists them, or pairs of what was asked and answered. Raises ValueError."""
    earlier = parsed_cell(tidy(history))
    if not isinstance(earlier, list):
        earlier = [None]
    return [message for item in earlier for message in _messages(item)]


def has_binary(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(has_binary, value.values() if isinstance(value, dict) else value))
    return bool(value == BINARY)


def _messages(item: Any) -> Iterator[dict[str, Any]]:
    if isinstance(item, list) and len(item) == 2:
        yield from ({"role": role, "content": text} for role, text in zip(("user", "assistant"), item, strict=True))
        return
    said = {key: value for key, value in item.items() if not is_blank(value)} if isinstance(item, dict) else {}
    for speaker, words in (("role", "content"), ("from", "value")):
        if said.keys() == {speaker, words} and (role := _ROLES.get(folded(str(said[speaker])))):
            yield {"role": role, "content": said[words]}
            return
    raise ValueError('must be a list of {"role": ..., "content": ...}, or of [question, answer] pairs')


def _split_at_letters(line: str) -> list[str]:
    """The options of `A. 是 B. 否`."""
    before, *rest = _OPTION_LETTER.split(line)
    if before or not ascii_uppercase.startswith("".join(rest[::2])):
        return [line]
    return [text.rstrip(" \t\n\u3000;；,，|") for text in rest[1::2]]


def _lines(cell: str) -> list[str]:
    return [line for line in cell.split("\n") if line.strip()]
