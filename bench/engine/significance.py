"""A difference between two measurements of one model, and whether it is more than noise."""

from dataclasses import dataclass

from scipy.special import ndtri


@dataclass(frozen=True)
class Difference:
    value: float
    half_width: float  # of its 95% interval
    count: int
    base: float = 0  # what `value` is measured from
    questions: int = 0  # that both measurements are on
    models: int = 0  # for a score, those that it is among

    @property
    def with_bounds(self) -> tuple[float, float, float]:
        return self.value, self.value - self.half_width, self.value + self.half_width

    def is_beyond_noise(self, comparisons: int) -> bool:
        """The margin grows with the number of models, or one in twenty would move every month."""
        return bool(abs(self.value) > self.half_width * ndtri(1 - 0.025 / comparisons) / ndtri(0.975))
