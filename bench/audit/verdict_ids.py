"""Finds stored verdicts and answers by their ids, as people type those and as spreadsheets change them."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Any

from bench.errors import InputError
from bench.records import Verdict
from bench.store.journal import FACTS, record_folder
from bench.store.results import CORRECTIONS, RecordKind, Results

_MOST_LISTED = 5
_ID = "[0-9a-f]{16}"
_NUMBER = re.compile(r"[0-9]{1,16}(\.[0-9]{1,16})?(e\+?[0-9]{1,3})?")
_ID_LIKE_A_NUMBER = '(?=[0-9e]{16}")[0-9]+(?:e[0-9]+)?'
_FEWEST_DIGITS_SHOWN, _MOST_DIGITS_KEPT = 6, 15  # by Excel


def tidied(typed: str) -> str:
    """Without regard to case or width, and without spaces, invisible characters or the quotes around it."""
    plain = unicodedata.normalize("NFKC", typed).casefold()
    return "".join(each for each in plain if each.isprintable() and not each.isspace()).strip("'\"`“”‘’")


def records_with_ids(results: Results, kind: RecordKind, ids: Collection[str]) -> dict[str, Any]:
    """By id, without those that are not stored. It ends as soon as it has them all."""
    found: dict[str, Any] = {}
    missing = {each for each in ids if re.fullmatch(_ID, each)}
    for file, stored in _stored_ids(results, kind, _ID) if missing else ():
        if here := missing.intersection(stored):
            found |= {record.id: record for record in results.read(kind, [file]) if record.id in here}
            missing -= here
        if not missing:
            break
    return found


def find_verdict(results: Results, typed: str, *, start_will_do: bool) -> Verdict:
    """Raises unless exactly one verdict can be meant."""
    given = tidied(typed)
    is_hex = bool(re.fullmatch("[0-9a-f]{1,16}", given))
    if not is_hex and not _NUMBER.fullmatch(given):
        raise InputError("an id has 16 characters, 0-9 and a-f" + ("; give it or its start" if start_will_do else ""))
    ids = []
    if is_hex and (start_will_do or len(given) == 16):
        ids = _first_few(_matching(results, f"{given}[0-9a-f]*"))
    if not ids and _NUMBER.fullmatch(given):
        ids = _first_few(each for each in _matching(results, _ID_LIKE_A_NUMBER) if _is_shown_as(each, given))
        if len(ids) > 1 or not (ids or is_hex):
            advice = "format the cell as text, and type the id again"
            raise InputError(f"{given} is an id that a spreadsheet has turned into a number; {advice}")
    if not ids:
        if len(given) == 16:
            advice = "check that it comes from this board, and that your copy is up to date"
            raise InputError(f"no verdict in {results.root} has the id {given}; {advice}")
        wording = "an id that starts with" if start_will_do else "the id"
        raise InputError(f"no verdict in {results.root} has {wording} {given}; an id has 16 characters")
    if len(ids) > 1:
        raise InputError(f"several ids start with {given}, such as {', '.join(ids)}; give more of it")
    verdict: Verdict = records_with_ids(results, "verdicts", ids)[ids[0]]
    return verdict


def _is_shown_as(stored: str, number: str) -> bool:
    """Whether a spreadsheet that took the id for a number may have saved it as this one."""
    if len(stored.partition("e")[2].lstrip("0")) > 3:
        return False
    shown = Decimal(number)
    digits = len(shown.as_tuple().digits) if re.search("[.e]", number) else _MOST_DIGITS_KEPT
    last_place = shown.adjusted() + 1 - min(max(digits, _FEWEST_DIGITS_SHOWN), _MOST_DIGITS_KEPT)
    return abs(Decimal(stored) - shown) < Decimal(10) ** last_place


def _first_few(ids: Iterator[str]) -> list[str]:
    found: dict[str, None] = {}
    for each in ids:
        found[each] = None
        if len(found) == _MOST_LISTED:
            break
    return list(found)


def _matching(results: Results, pattern: str) -> Iterator[str]:
    return (each for _, stored in _stored_ids(results, "verdicts", pattern) for each in stored)


def _stored_ids(results: Results, kind: RecordKind, pattern: str) -> Iterator[tuple[str, list[str]]]:
    """Each file with its ids that match. A year of records is searched as text, and none is decoded."""
    search = re.compile(f'"id":"({pattern})"')
    for path in sorted(results.root.glob(f"records/*/{kind}/[!.]*{FACTS}*"), reverse=True):
        file = path.relative_to(results.root).as_posix()
        if record_folder(file) != CORRECTIONS:  # it holds only copies
            yield file, search.findall(path.read_text(encoding="latin-1"))
