"""Finds questions that say nearly the same, without comparing every pair."""

import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from opencc import OpenCC
from rapidfuzz.distance import Indel

from bench.records import Question

# Lengths are in units: a Chinese character, a Latin word or a number.
MIN_SIMILARITY = 0.8
MIN_FUZZY_LENGTH = 12  # below it one unit makes another question: 唐朝的首都, 宋朝的首都
MAX_DIFFERENCE = 40  # units added plus removed, so that two questions about one long passage stay two

_SKETCH = 64
_VOTES = 400
_CANDIDATES = 10
_WORD = re.compile("[a-z]+|[0-9]+")
_UNASSIGNED = range(0x40000, 0xE0000)


def near_duplicates(
    questions: Sequence[Question], must_differ: Callable[[Question, Question], bool] = lambda *_: True
) -> Iterator[tuple[Question, Question]]:
    """Each question that repeats an earlier one, with that one. Twins and groups are meant to be alike."""
    # A variant is meant to be like its base question, and variants in one template share most of their words.
    questions = [question for question in questions if not question.facts.base_uid]
    copies: dict[object, list[Question]] = defaultdict(list)
    texts = [_units(question) for question in questions]
    holders: dict[tuple[str, int], list[int]] = defaultdict(list)
    for place, (question, text) in enumerate(zip(questions, texts, strict=True)):
        # The same words about another picture are another question.
        media = " ".join(each.digest for message in question.messages for each in message.media)
        # Exact copies are put in one group on loading, so the group does not excuse them.
        same = copies[(media, *((each.role, each.text) for each in question.messages))]
        if first := next((each for each in same if must_differ(question, each)), None):
            yield question, first
            continue
        same.append(question)
        lists = [holders[media, piece] for piece in _sketch(text)]
        others = (other for other in _likeliest(lists) if questions[other].facts.group != question.facts.group)
        others = (other for other in others if must_differ(question, questions[other]))
        for _, other in zip(range(_CANDIDATES), others, strict=False):
            if _alike(text, texts[other]):
                yield question, questions[other]
                break
        for holder in lists:
            holder.append(place)


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


class _Folding(dict[int, str]):
    """A table for `str.translate` that drops width, case, script and punctuation. It fills as it is used."""

    def __missing__(self, code: int) -> str:
        plain = unicodedata.normalize("NFKC", chr(code)).casefold()
        if unicodedata.category(chr(code)) == "Cf":  # invisible, so it does not part two words
            self[code] = ""
        else:
            self[code] = "".join(_simplifier().convert(each) if each.isalnum() else " " for each in plain)
        return self[code]


_FOLDING = _Folding()


def _units(question: Question) -> str:
    """What the user says, one character a unit."""
    said = " ".join(message.text for message in question.messages if message.role == "user")
    units = _WORD.sub(lambda word: _stand_in(word[0]), said.translate(_FOLDING)).replace(" ", "")
    return units or said


@cache
def _stand_in(word: str) -> str:
    return chr(_UNASSIGNED[zlib.crc32(word.encode()) % len(_UNASSIGNED)])


def _sketch(text: str) -> list[int]:
    """The least hashes of its runs of three units. Texts that are alike share most of them."""
    codes = np.frombuffer(f"\0{text}\0".encode("utf-32-le"), np.uint32).astype(np.uint64)
    runs = codes[:-2] << np.uint64(42) | codes[1:-1] << np.uint64(21) | codes[2:]
    mixed = (runs ^ runs >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15)
    least = list(dict.fromkeys(np.sort(mixed)[:_SKETCH].tolist()))
    return least or [0]


def _likeliest(holders: list[list[int]]) -> list[int]:
    """Earlier texts, by how many runs they share. Rare runs vote first, so stock phrases cost no time."""
    votes: list[int] = []
    for holder in sorted(holders, key=len):
        votes += holder[-_VOTES:]
        if len(votes) >= _VOTES:
            break
    return [place for place, _ in Counter(votes).most_common()]


def _alike(one: str, other: str) -> bool:
    if min(len(one), len(other)) < MIN_FUZZY_LENGTH:
        return one == other
    allowed = min(MAX_DIFFERENCE, int((len(one) + len(other)) * (1 - MIN_SIMILARITY) + 1e-9))
    return Indel.distance(one, other, score_cutoff=allowed) <= allowed
