"""A weighted sum of the features, corrected by one layer of rectified units, and its fit."""

from dataclasses import dataclass, replace

import numpy as np

from directions import GIVEN_WEIGHTS, LEAST_WEIGHTS, direction_of
from shortlists import Shortlist, case_weights, chances_of

# The first pass's best wrong answers are always seen. A fresh sample stands in for the rest.
CLOSE_RIVALS, ROWS = 40, 80
BATCH, LEAST_STEPS = 32, 200
NETWORKS = 2
# A feature that is nearly always 0 is scaled as if it spread this much, which bounds its weight.
LEAST_SPREAD = 0.05


@dataclass(frozen=True)
class Recipe:
    units: int = 32
    epochs: int = 10
    rate: float = 0.004
    # How hard the scaled weights of the sum are pulled towards `expectation`, and those of the units towards 0.
    shrinkage: float = 70
    unit_shrinkage: float = 15
    expectation: float = 0.015
    # The share of the units that each case goes without.
    dropout: float = 0.3
    # The aims, each the logarithm of a chance under a softmax: every faulty method, some one of them, some faulty file.
    every_method: float = 0.5
    some_method: float = 0.5
    some_file: float = 0.2
    # The share of the cases that are shown as if the workspace had no history.
    without_history: float = 0.2


@dataclass
class Network:
    """Its weights apply to the features as they are, unscaled."""

    columns: np.ndarray
    linear: np.ndarray
    weights: np.ndarray
    biases: np.ndarray
    worths: np.ndarray

    def score(self, shortlist: Shortlist) -> np.ndarray:
        values = shortlist.values[:, self.columns]
        units = np.maximum(values @ self.weights + self.biases, 0)
        return values @ self.linear + units @ self.worths + shortlist.log_odds


def sample_rows(shortlist: Shortlist, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """ROWS rows, and the logarithm of how many each stands for."""
    faulty = np.flatnonzero(shortlist.target >= 0)[: CLOSE_RIVALS // 2]
    rivals = np.flatnonzero(shortlist.target < 0)
    sure = np.concatenate([faulty, rivals[:CLOSE_RIVALS]])
    far = rivals[CLOSE_RIVALS:]
    drawn = random.permutation(far)[: ROWS - len(sure)]
    rows, multiples = np.zeros(ROWS, int), np.full(ROWS, -1e4, np.float32)
    rows[: len(sure) + len(drawn)] = np.concatenate([sure, drawn])
    multiples[: len(sure)] = 0
    multiples[len(sure) : len(sure) + len(drawn)] = np.log(max(len(far), 1) / max(len(drawn), 1))
    return rows, multiples


def truth_of(drawn: list[tuple[Shortlist, np.ndarray, np.ndarray]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each case's sample: what is added to each row's score, whether it is faulty, and whether its file is."""
    given = np.stack([case.log_odds[rows] + multiples for case, rows, multiples in drawn])
    is_faulty = np.stack([case.target[rows] >= 0 for case, rows, _ in drawn]) & (given > -1e3)
    return given, is_faulty, np.stack([case.in_faulty_file[rows] for case, rows, _ in drawn])


def slopes_of(scores: np.ndarray, is_faulty: np.ndarray, in_faulty_file: np.ndarray, recipe: Recipe) -> np.ndarray:
    """Of the loss, by each row's score."""
    chances = chances_of(scores)
    among = lambda kept: chances_of(np.where(kept, scores, -np.inf))
    return (
        recipe.every_method * (chances - is_faulty / is_faulty.sum(1, keepdims=True, dtype=np.float32))
        + recipe.some_method * (chances - among(is_faulty))
        + recipe.some_file * (chances - among(in_faulty_file | is_faulty))
    )


def fit_network(shortlists: list[Shortlist], groups: dict[str, str], names: list[str], recipe: Recipe, seed: int = 1) -> Network:
    """Adam, with the weights kept to their directions and least values."""
    random = np.random.default_rng(seed)
    cases = [shortlist for shortlist in shortlists if (shortlist.target >= 0).any()]
    importance = case_weights(cases)
    columns = np.array([list(groups).index(name) for name in names])
    seen = np.concatenate([case.values[sample_rows(case, random)[0][::4]][:, columns] for case in cases])
    means, spreads = seen.mean(0), np.maximum(seen.std(0), np.float32(LEAST_SPREAD))
    directions = np.array([direction_of(name) for name in names], np.float32)
    bounds = np.array([LEAST_WEIGHTS.get(name, 0) for name in names], np.float32) * spreads
    expected = np.where(bounds != 0, bounds, directions * np.float32(recipe.expectation))
    # The units do not see evidence that has a least weight, so they cannot take that back.
    is_open = np.array([[name not in LEAST_WEIGHTS | GIVEN_WEIGHTS] for name in names])
    is_history = np.array([groups[name] == "history" or name == "hasHistory" for name in names])

    normal = lambda scale, *shape: random.normal(0, scale, shape).astype(np.float32)
    parts = [expected.copy(), normal(0.03, len(names), recipe.units) * is_open, normal(0.1, recipe.units), normal(0.05, recipe.units)]
    linear, weights, biases, worths = parts
    sides = np.sign(worths)
    momenta, squares = ([np.zeros_like(part) for part in parts] for _ in range(2))
    epochs = max(recipe.epochs, LEAST_STEPS * BATCH // len(cases))
    order = np.concatenate([random.permutation(len(cases)) for _ in range(epochs)])
    batches = np.array_split(order, max(1, len(order) // BATCH))
    for step, batch in enumerate(batches, 1):
        drawn = [(cases[index], *sample_rows(cases[index], random)) for index in batch]
        values = np.stack([case.values[rows] for case, rows, _ in drawn]).take(columns, 2)
        values[np.ix_(random.random(len(batch)) < recipe.without_history, range(ROWS), is_history)] = 0
        flat = values.reshape(-1, len(names))
        flat -= means
        flat /= spreads
        kept = (random.random((len(batch), 1, recipe.units)) >= recipe.dropout) / np.float32(1 - recipe.dropout)
        inputs = flat @ weights + biases
        gates = ((inputs > 0).reshape(len(batch), ROWS, recipe.units) * kept).reshape(inputs.shape)
        units = inputs * gates
        given, is_faulty, in_faulty_file = truth_of(drawn)
        scores = (flat @ linear + units @ worths).reshape(given.shape) + given
        slopes = (slopes_of(scores, is_faulty, in_faulty_file, recipe) * importance[batch, None]).ravel() / len(batch)
        into_units = gates * slopes[:, None] * worths
        pull, unit_pull = recipe.shrinkage / len(cases), recipe.unit_shrinkage / len(cases)
        gradients = [
            slopes @ flat + pull * (linear - expected),
            (flat.T @ into_units + unit_pull * weights) * is_open,
            into_units.sum(0),
            slopes @ units + unit_pull * worths,
        ]
        rate = recipe.rate * min(1, 2 * (1 - step / (len(batches) + 1)))
        for part, gradient, momentum, square in zip(parts, gradients, momenta, squares):
            momentum += 0.1 * (gradient - momentum)
            square += 0.01 * (gradient**2 - square)
            part -= rate * momentum / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
        np.copyto(linear, bounds, where=(linear - bounds) * directions < 0)
        # The units keep to the directions too, so that more evidence never lowers a score.
        worths[worths * sides < 0] = 0
        weights[weights * directions[:, None] * sides < 0] = 0
    unscaled = weights / spreads[:, None]
    own = np.array([GIVEN_WEIGHTS.get(name, weight) for name, weight in zip(names, linear / spreads)], np.float32)
    return Network(columns, own, unscaled, biases - means @ unscaled, worths)


def fit_ensemble(shortlists: list[Shortlist], groups: dict[str, str], names: list[str], recipe: Recipe) -> Network:
    """The mean of a few networks and a plain sum, which is one network. The sum carries over best to other kinds of project."""
    recipes = [recipe] * NETWORKS + [replace(recipe, units=0)]
    fits = [fit_network(shortlists, groups, names, own, seed) for seed, own in enumerate(recipes)]
    return Network(
        fits[0].columns,
        np.mean([fit.linear for fit in fits], 0),
        np.hstack([fit.weights for fit in fits]),
        np.hstack([fit.biases for fit in fits]),
        np.hstack([fit.worths for fit in fits]) / len(fits),
    )
