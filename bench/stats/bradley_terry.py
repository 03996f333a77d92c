"""The Bradley-Terry posterior, in log-odds, with terms for position, length and margin. See docs/method.md."""

from functools import cached_property

import numpy as np
from scipy.special import expit, log_expit

from bench.stats.games import FloatArray, Games

# The chance that a win is clear is expit(base + slope × the winner's log-odds). Both are fitted, so margins that
# say nothing are ignored, and only wins set the scale. These are the mean and SD of their priors.
_BASE_PRIOR = 0.0, 4.0
_SLOPE_PRIOR = 0.5, 0.3


class Posterior:
    """Its parameters are each model's strength, the position's worth, and the margins' base and slope.

    Games that agree in models, positions and length share a row of the design. A row has up to three terms of the
    likelihood: whether A wins, whether a win by A is clear, and whether a win by B is clear.
    """

    def __init__(
        self, games: Games, n_models: int, prior: float, position_prior: float | None, length_weight: float
    ) -> None:
        """The priors are SDs; None leaves the position out. `length_weight` is taken as known."""
        self._games, self._length_weight = games, length_weight
        self._has_position = np.logical_and(games.judged, position_prior is not None)
        codes = (games.first * n_models + games.second) * 2 + self._has_position
        if games.length.any():
            self._row = examples = np.arange(len(codes))
        else:
            _, examples, self._row = np.unique(codes, return_index=True, return_inverse=True)
        unit = np.eye(n_models)
        pairs = unit[games.first[examples]] - unit[games.second[examples]]
        self._design = np.column_stack([pairs, self._has_position[examples]])
        self._length = games.length[examples]

        # By term and game, and then by term and row.
        has_margin = ~np.isnan(games.margin)
        self._counts = np.array([np.ones(len(codes)), has_margin & (games.score == 1), has_margin & (games.score == 0)])
        self._counts *= games.weight
        self._outcomes = np.array([games.score, *[np.nan_to_num(games.margin)] * 2]) * self._counts
        self._trials, self._successes = (
            np.array([np.bincount(self._row, term, len(examples)) for term in by_game])
            for by_game in (self._counts, self._outcomes)
        )

        spreads = [*[prior] * n_models, position_prior or 1.0, _BASE_PRIOR[1], _SLOPE_PRIOR[1]]
        self._precision = np.array(spreads) ** -2.0
        self._prior_mean = np.array([*[0.0] * (n_models + 1), _BASE_PRIOR[0], _SLOPE_PRIOR[0]])
        self.mode = self._maximise()

    @cached_property
    def length_shift(self) -> FloatArray:
        """How the mode moves with the length weight."""
        return -self._bread @ self._gradient(self.mode, self._weights(self.mode) * self._length_slopes)

    @property
    def length_evidence(self) -> tuple[float, float, float]:
        """The log posterior's slope and curvature in the length weight, all else refitted, and the slope's variance."""
        residuals = self._successes - self._trials * expit(self._logits(self.mode))
        weighted = self._weights(self.mode) * self._length_slopes
        curvature = (weighted * self._length_slopes).sum() + self._gradient(self.mode, weighted) @ self.length_shift
        variance = max(curvature - self._precision @ self.length_shift**2, 0)
        return float((residuals * self._length_slopes).sum()), float(curvature), float(variance)

    def covariance(self) -> tuple[FloatArray, int]:
        """A cluster-robust sandwich, and the number of clusters."""
        scores = self._cluster_scores()
        clusters = max(len(scores), 1)
        weights = self._weights(self.mode)
        # Residuals alone claim certainty after all wins, all ties or one cluster. So add one average cluster as the
        # model expects it, and one coin toss for each fitted parameter.
        unseen = weights / clusters
        spread = ((self._design @ self._bread[:-2, :-2]) * self._design).sum(axis=1)
        unseen[0] += weights[0] * spread / 4
        observed = scores.T @ scores * clusters / max(clusters - 1, 1)
        return self._bread @ (observed + self._curvature(self.mode, unseen)) @ self._bread, clusters

    def _maximise(self) -> FloatArray:
        """Fisher scoring, which without margins is Newton's method."""
        at = self._prior_mean.copy()
        for _ in range(200):
            residuals = self._successes - self._trials * expit(self._logits(at))
            slope = self._gradient(at, residuals) - self._precision * (at - self._prior_mean)
            step = np.linalg.solve(self._curvature(at, self._weights(at)), slope)
            height = self._log_density(at)
            while np.abs(step).max() > 1e-5 and self._log_density(at + step) < height:
                step /= 2
            at += step
            if np.abs(step).max() < 1e-8:
                break
        return at

    def _log_density(self, at: FloatArray) -> float:
        logits = self._logits(at)
        likelihood = self._successes * log_expit(logits) + (self._trials - self._successes) * log_expit(-logits)
        return float(likelihood.sum() - self._precision @ (at - self._prior_mean) ** 2 / 2)

    def _odds(self, at: FloatArray) -> FloatArray:
        """That A wins, by row."""
        return np.asarray(self._design @ at[:-2] + self._length_weight * self._length)

    def _logits(self, at: FloatArray) -> FloatArray:
        odds, (base, slope) = self._odds(at), at[-2:]
        return np.array([odds, base + slope * odds, base - slope * odds])

    def _weights(self, at: FloatArray) -> FloatArray:
        chance = expit(self._logits(at))
        return np.asarray(self._trials * chance * (1 - chance))

    @staticmethod
    def _steepness(at: FloatArray) -> FloatArray:
        """How each term's logit moves with the odds."""
        return np.array([1, at[-1], -at[-1]])

    @property
    def _length_slopes(self) -> FloatArray:
        return np.outer(self._steepness(self.mode), self._length)

    def _gradient(self, at: FloatArray, amounts: FloatArray) -> FloatArray:
        """The sum, over terms and rows, of the amount times the logit's gradient."""
        for_margins = [amounts[1:].sum(), (amounts[1] - amounts[2]) @ self._odds(at)]
        return np.concatenate([self._design.T @ (self._steepness(at) @ amounts), for_margins])

    def _curvature(self, at: FloatArray, weights: FloatArray) -> FloatArray:
        """The weighted sum of each logit's gradient times itself, and the prior's precision."""
        curvature = np.zeros((len(at), len(at)))
        curvature[:-2, :-2] = (self._design.T * (self._steepness(at) ** 2 @ weights)) @ self._design
        by_base, by_slope = np.array([[0], [1], [1]]), np.outer([0, 1, -1], self._odds(at))
        curvature[-2:] = [self._gradient(at, weights * by_base), self._gradient(at, weights * by_slope)]
        curvature[:, -2:] = curvature[-2:].T
        return np.asarray(curvature + np.diag(self._precision))

    @cached_property
    def _bread(self) -> FloatArray:
        return np.linalg.inv(self._curvature(self.mode, self._weights(self.mode))).astype(np.float64)

    def _cluster_scores(self) -> FloatArray:
        """Each cluster's share of the likelihood's gradient: [cluster, parameter]."""
        games = self._games
        residuals = self._outcomes - self._counts * expit(self._logits(self.mode))[:, self._row]
        in_odds = self._steepness(self.mode) @ residuals
        names, cluster = np.unique(games.group, return_inverse=True)
        scores = np.zeros((len(names), len(self.mode)))
        if len(names):
            np.add.at(scores, (cluster, games.first), in_odds)
            np.subtract.at(scores, (cluster, games.second), in_odds)
            scores[:, -3] = np.bincount(cluster, in_odds * self._has_position)
            scores[:, -2] = np.bincount(cluster, residuals[1] + residuals[2])
            scores[:, -1] = np.bincount(cluster, (residuals[1] - residuals[2]) * self._odds(self.mode)[self._row])
        return scores
