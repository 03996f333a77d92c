"""How large a table may be. A small workbook can name a far cell, or one long text many times."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from bench.errors import InputError, Problem
from bench.files import MAX_BYTES


class Limit(NamedTuple):
    most: int
    what: str
    advice: str

    def error(self, path: Path) -> InputError:
        return InputError(Problem(f"is over the limit of {self.most:,} {self.what}; {self.advice}", path))


_COPY_VALUES = "paste only the values into a new workbook"

# These two are Excel's own.
ROWS = Limit(2**20, "rows", "delete the unused rows below the table, or split it")
COLUMNS = Limit(2**14, "columns in a row", "delete the unused columns, or put each record in a row of its own")

CELLS = Limit(5_000_000, "cells", "delete the unused rows and columns, or split it")
CHARACTERS = Limit(MAX_BYTES, "characters", "split it")
UNPACKED_BYTES = Limit(2 * MAX_BYTES, "bytes when unpacked", "split it")
SHEETS = Limit(1_000, "sheets", "delete some, or split it")
TEXTS = Limit(2_000_000, "different texts", "split it")
FORMATTING = Limit(500_000, "styles, merges, links and other pieces of formatting", _COPY_VALUES)
RICH_TEXT = Limit(5_000_000, "pieces of formatting inside cells", _COPY_VALUES)
TAG_BYTES = Limit(2**20, "bytes in one XML tag", _COPY_VALUES)


class LimitCounter:
    """Counts over a whole file, and refuses it as soon as a limit is passed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._counts: Counter[Limit] = Counter()

    def add(self, limit: Limit, amount: int) -> None:
        self._counts[limit] += amount
        self.check(limit, self._counts[limit])

    def check(self, limit: Limit, amount: int) -> None:
        if amount > limit.most:
            raise limit.error(self.path)
