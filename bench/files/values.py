"""What the YAML and JSON readers share: unquoted values, the nesting limit, and advice on typos."""

import re
from typing import Any

MAX_DEPTH = 32
TOO_DEEP = f"values are nested more than {MAX_DEPTH} deep; flatten them"

Place = tuple[str | int, ...]  # the keys and indexes that lead to a value

_NUMBER = re.compile(r"[-+]?(?:(0|[1-9][0-9]{0,30})|(?:[0-9]+\.[0-9]*|\.[0-9]+|[0-9]+(?=[eE]))(?:[eE][-+]?[0-9]+)?)")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TYPOS = {
    r"^ *```": "remove the Markdown fence",
    r"^ *//|^ *#.*\Z": "remove the comment",
    r"^ *\t *[-\w]": "indent with spaces, not tabs",
    r"^ *[\xa0\u3000]|:[\xa0\u3000]": "replace the full-width or no-break space with a plain one",
    r"^[- ]*\w+：": "replace the full-width colon with ': '",
    r'， *"?[a-z_]+"?:': "replace the full-width comma with ', '",
    r", *[]}][, ]*$": "remove the comma before the closing bracket",
}


class Bare(str):
    """A value written without quotes. It stays as it was typed (`no`, `1.10`, `007`) until a schema wants otherwise."""


def typed(value: Any) -> Any:
    """Turns bare values into numbers and booleans, for free-form parts that no schema describes."""
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    if not isinstance(value, Bare):
        return value
    if number := _NUMBER.fullmatch(value):
        return int(value) if number[1] else float(value)
    return _BOOLEANS.get(value.lower(), str(value))


def shown_key(key: object) -> str:
    """A key, for a message. After a typo such as `api_key:sk-1` it holds a value, which is left out."""
    word = re.match(r"\s*\w{0,40}", str(key))
    return word[0] + ("" if word[0] == str(key) else "…") if word else "…"


def advice_on(text: str, otherwise: str) -> str:
    """How to fix the first common typo that the text shows."""
    return next((advice for typo, advice in _TYPOS.items() if re.search(typo, text, re.M)), otherwise)
