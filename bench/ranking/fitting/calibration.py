"""The line from the leader's log-odds under a softmax to those of its being right. `chances.ts` applies it."""

import numpy as np

from shortlists import Shortlist, case_weights, chances_of

# The ranking keeps the rest of the chance for the methods beyond its shortlist.
CHANCE_OF_SHORTLIST = 0.94
OFFSETS, SLOPES = np.arange(-1, 1, 0.01), np.arange(0.5, 1.5, 0.01)


def leaders_of(shortlists: list[Shortlist], scores: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Each leader's log-odds, and whether it is right."""
    chances = np.clip([chances_of(own).max() for own in scores], 1e-4, 1 - 1e-4)
    return np.log(chances / (1 - chances)), np.array([case.target[own.argmax()] >= 0 for case, own in zip(shortlists, scores)])


def calibrated(log_odds: np.ndarray, offset, slope) -> np.ndarray:
    return CHANCE_OF_SHORTLIST / (1 + np.exp(-offset - slope * log_odds))


def fit_calibration(shortlists: list[Shortlist], held_out_scores: list[np.ndarray]) -> dict[str, float]:
    log_odds, is_right = leaders_of(shortlists, held_out_scores)
    weights = case_weights(shortlists)
    chances = (calibrated(log_odds, offset, SLOPES[:, None]) for offset in OFFSETS)
    likelihoods = np.array([np.log(np.where(is_right, own, 1 - own)) @ weights for own in chances])
    offset, slope = np.unravel_index(likelihoods.argmax(), likelihoods.shape)
    return {"offset": round(OFFSETS[offset], 2), "slope": round(SLOPES[slope], 2)}


def fifths_of(shortlists: list[Shortlist], scores: list[np.ndarray], calibrations: dict[str, dict]) -> str:
    """The leaders' scores against how often they are right, each by the calibration of its repository."""
    log_odds, is_right = leaders_of(shortlists, scores)
    chances = np.array([calibrated(own, **calibrations[case.repo]) for case, own in zip(shortlists, log_odds)])
    return ", ".join(f"{chances[fifth].mean():.3f}/{is_right[fifth].mean():.3f}" for fifth in np.array_split(chances.argsort(), 5))
