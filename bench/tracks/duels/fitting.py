"""One slice's scored duels, and ratings fitted to any part of them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bench.config.schema import Rating
from bench.engine.significance import Difference
from bench.stats.games import BoolArray, Games, IntArray
from bench.stats.ratings import MEAN, NO_LENGTH_EFFECT, LengthEffect, Ratings, components, fit_ratings, mean_score
from bench.tracks.duels.state import DuelState, as_games


@dataclass(frozen=True)
class FittedRatings:
    """The largest component of a duel graph. Two components share no scale, so only this one is rated."""

    ids: list[str]
    games: Games  # with models numbered as in `ids`
    kept: BoolArray  # which of the slice's games those are
    ratings: Ratings

    @cached_property
    def games_played(self) -> dict[str, int]:
        counts = np.bincount(np.concatenate([self.games.first, self.games.second]))
        return dict(zip(self.ids, counts.tolist(), strict=True))

    def among(self, ids: Sequence[str]) -> tuple[Ratings, IntArray]:
        """Centred on these models alone, so that others coming or going moves nobody."""
        places = [self.ids.index(model_id) for model_id in ids]
        centre = np.eye(len(places)) - 1 / len(places)
        covariance = centre @ self.ratings.covariance[np.ix_(places, places)] @ centre
        rating, length_error = MEAN + centre @ self.ratings.rating[places], centre @ self.ratings.length_error[places]
        centred = replace(self.ratings, rating=rating, covariance=covariance, length_error=length_error)
        return centred, np.arange(len(places))


class SliceResults:
    def __init__(
        self, state: DuelState, settings: Rating, length: Callable[[], LengthEffect], *, counts_overall: bool
    ) -> None:
        """`length` is called only for a fit, since it is learned from other slices too."""
        self.length = length
        self.state = state
        self.name = state.slice
        self.ids = [model.id for model in state.models]
        self.settings = settings
        self.counts_overall = counts_overall
        # Winning a dispute must not cost a model its coverage, and with that its rank.
        played = state.played_rounds(state.tournaments)
        self.rounds = [[duel for duel in duels if not state.is_reopened(duel)] for duels in played]
        self.planned = [duel for duels in self.rounds for duel in duels]
        self.scored, games, round_numbers = [], [], []
        for number, duels in enumerate(self.rounds):
            for duel in duels:
                if game := state.game(duel):
                    self.scored.append(duel)
                    games.append(game)
                    round_numbers.append(number)
        # Both have one entry for each scored duel.
        self.games = as_games(games) if settings.margins else replace(as_games(games), margin=np.zeros(0))
        self.round_numbers = np.array(round_numbers, dtype=np.intp)

    @cached_property
    def fitted(self) -> FittedRatings | None:
        """On all of the slice's questions."""
        return self.fit()

    @cached_property
    def raw(self) -> FittedRatings | None:
        """The same without the length term."""
        if self.fitted is None or self.length() == NO_LENGTH_EFFECT:
            return self.fitted
        return replace(self.fitted, ratings=self._ratings(self.fitted.games, len(self.fitted.ids), NO_LENGTH_EFFECT))

    def fit(self, questions: Collection[str] | None = None) -> FittedRatings | None:
        asked = (self.state.questions[duel.question].uid for duel in self.scored)
        kept = np.array([questions is None or uid in questions for uid in asked], dtype=bool)
        parts = components(self.games.subset(kept), len(self.ids))
        # Ties between identical answers must not stand in for a judge that never spoke.
        if not parts or (not self.games.judged.any() and len(self.scored) < len(self.planned)):
            return None
        largest = parts[0]
        kept &= np.isin(self.games.first, largest)
        games = self.games.subset(kept)
        games = replace(
            games, first=np.searchsorted(largest, games.first), second=np.searchsorted(largest, games.second)
        )
        ratings = self._ratings(games, len(largest), self.length())
        return FittedRatings([self.ids[model] for model in largest], games, kept, ratings)

    def _ratings(self, games: Games, count: int, length: LengthEffect) -> Ratings:
        if length == NO_LENGTH_EFFECT:
            games = replace(games, length=np.zeros(0))  # which is quicker
        settings = self.settings
        return fit_ratings(games, count, prior=settings.prior, position_term=settings.seat_term, length=length)


def rated_in_all(fits: Sequence[FittedRatings]) -> list[str]:
    return sorted(set.intersection(*(set(fit.ids) for fit in fits))) if fits else []


Sides = tuple[FittedRatings | None, FittedRatings | None]


def score_gaps(sides: Sequence[Sides]) -> dict[str, Difference]:
    """The first side's score minus the second's, over the dimensions and among the models that both sides rate."""
    firsts = [first for first, second in sides if first and second]
    seconds = [second for first, second in sides if first and second]
    ids = rated_in_all([*firsts, *seconds])
    if len(ids) < 2:
        return {}
    value, _, _, covariance, critical = mean_score([fit.among(ids) for fit in firsts])
    base, _, _, base_covariance, base_critical = mean_score([fit.among(ids) for fit in seconds])
    half_width = np.sqrt(critical**2 * covariance.diagonal() + base_critical**2 * base_covariance.diagonal())
    gaps = {}
    for place, model in enumerate(ids):
        games = sum(fit.games_played[model] for fit in (*firsts, *seconds))
        gaps[model] = Difference(value[place] - base[place], half_width[place], games, base[place], models=len(ids))
    return gaps
