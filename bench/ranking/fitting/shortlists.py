"""The saved signals, and the figures of a scorer on them."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np


@dataclass
class Shortlist:
    """One case. Its rows begin with the first pass's leaders, in their order."""

    id: str
    repo: str
    kind: str
    values: np.ndarray
    # What the signals that are not fitted add to each row.
    log_odds: np.ndarray
    # For each row, the number of the faulty item that it hits, or -1.
    target: np.ndarray
    targets: int
    in_faulty_file: np.ndarray


def read_shortlists(folder: str) -> tuple[list[Shortlist], dict[str, str]]:
    """Also gives each feature's group, in the order of the columns."""
    shortlists, groups = [], None
    for path in sorted(Path(folder).glob("*.signals")):
        with path.open("rb") as file:
            heading, values = json.loads(file.readline()), np.frombuffer(file.read(), np.float32)
        groups = groups or heading["groups"]
        if list(heading["groups"]) != list(groups):
            raise SystemExit(f"{folder} mixes the signals of different versions. Gather them in an empty folder.")
        places = heading["places"]
        shortlists.append(
            Shortlist(
                heading["id"],
                heading["repo"],
                heading["kind"],
                values.reshape(len(places), len(groups)),
                np.array([place["logOdds"] for place in places], np.float32),
                np.array([place["target"] for place in places], int),
                heading["targets"],
                np.array([place["file"] in heading["faultyFiles"] for place in places], bool),
            )
        )
    if len({shortlist.repo for shortlist in shortlists}) < 2:
        raise SystemExit(f"{folder} needs the signals of two or more repositories, so that one can be left out.")
    return shortlists, groups


def case_weights(shortlists: list[Shortlist]) -> np.ndarray:
    """A repository counts by the root of its number of cases. The mean is 1."""
    counts = Counter(shortlist.repo for shortlist in shortlists)
    weights = np.array([counts[shortlist.repo] ** -0.5 for shortlist in shortlists], np.float32)
    return weights / weights.mean()


def folds_of(shortlists: list[Shortlist], count: int) -> list[list[str]]:
    """Whole repositories, dealt out so that the folds are of a size."""
    sizes = Counter(shortlist.repo for shortlist in shortlists)
    folds = [[] for _ in range(min(count, len(sizes)))]
    for repo in sorted(sizes, key=lambda repo: (-sizes[repo], repo)):
        min(folds, key=lambda fold: sum(sizes[other] for other in fold)).append(repo)
    return folds


def hold_out(shortlists: list[Shortlist], fit, count: int) -> tuple[list, list[np.ndarray]]:
    """Each fold with the model that `fit` gives without it, and each case's scores by its fold's model."""
    folds = [(repos, fit([case for case in shortlists if case.repo not in repos])) for repos in folds_of(shortlists, count)]
    models = {repo: model for repos, model in folds for repo in repos}
    return folds, [models[case.repo].score(case) for case in shortlists]


def chances_of(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


def figures_of(shortlist: Shortlist, scores: np.ndarray) -> list[float]:
    """The first four of FIGURES."""
    ranked = shortlist.target[np.argsort(-scores, kind="stable")[:100]]
    hits = np.flatnonzero(ranked >= 0)
    rank = hits[0] + 1 if len(hits) else np.inf
    return [1 / rank if rank <= 10 else 0, rank == 1, rank <= 10, len(set(ranked[hits])) / shortlist.targets]


FIGURES = ["MRR", "HIT@1", "HIT@10", "Recall@100", "Prose MRR"]
HEADING = f"{'':24}{'Cases':>6}" + "".join(f"{figure:>12}" for figure in FIGURES)


def means_of(shortlists: list[Shortlist], scores: list[np.ndarray]) -> dict[str, float]:
    """The first four are weighed as in the fit."""
    figures = np.array([figures_of(*pair) for pair in zip(shortlists, scores)])
    prose = figures[[shortlist.kind == "NL" for shortlist in shortlists], 0]
    return dict(zip(FIGURES, [*np.average(figures, 0, case_weights(shortlists)), prose.mean() if len(prose) else np.nan]))


def summary_of(name: str, shortlists: list[Shortlist], scores: list[np.ndarray]) -> str:
    """A line under HEADING."""
    return f"{name:24}{len(shortlists):6}" + "".join(f"{mean:12.3f}" for mean in means_of(shortlists, scores).values())
