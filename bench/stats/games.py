"""Finished duels, as arrays."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

IntArray = NDArray[np.int64]
FloatArray = NDArray[np.float64]
BoolArray = NDArray[np.bool_]


@dataclass(frozen=True)
class Games:
    """One entry a game, in the order played."""

    first: IntArray  # the model in position A
    second: IntArray
    score: FloatArray  # 1 first won, 0 second won, 0.5 tie
    group: IntArray  # the question's cluster
    judged: BoolArray  # False where a rule or a person decided, which says nothing about the judge's biases
    # These may be left out, and then say nothing.
    margin: FloatArray = field(default_factory=lambda: np.zeros(0))  # 1 clear, 0 slight, NaN not given
    length: FloatArray = field(default_factory=lambda: np.zeros(0))  # (a - b) / (a + b), or 0 where it has no part
    alike: BoolArray = field(default_factory=lambda: np.zeros(0, bool))  # False if one refuses and the other does not
    weight: FloatArray = field(default_factory=lambda: np.zeros(0))  # in the fit; usually 1

    def __post_init__(self) -> None:
        for name, nothing in (("margin", np.nan), ("length", 0.0), ("alike", True), ("weight", 1.0)):
            if not len(getattr(self, name)):
                object.__setattr__(self, name, np.full(len(self.score), nothing))

    def plain(self) -> "Games":
        """Who won, and no more."""
        return Games(self.first, self.second, self.score, self.group, self.judged)

    def subset(self, kept: BoolArray | IntArray) -> "Games":
        return Games(**{name: column[kept] for name, column in vars(self).items()})


def count_pairs(rows: IntArray, columns: IntArray, shape: tuple[int, int]) -> IntArray:
    """How often each (row, column) occurs."""
    return np.bincount((rows * shape[1] + columns).astype(np.int64), minlength=shape[0] * shape[1]).reshape(shape)


def pair_counts(first: IntArray, second: IntArray, n_models: int) -> IntArray:
    """How often each pair occurs, in either order."""
    ordered = count_pairs(first, second, (n_models, n_models))
    return ordered + ordered.T
