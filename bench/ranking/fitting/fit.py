"""Usage: fit.py scorer|first-pass SIGNALS SHIPPED_FOLDER HELD_OUT_FOLDER [--force]"""

import json
import sys
from pathlib import Path

import numpy as np

from calibration import fifths_of, fit_calibration
from network import Network, Recipe, fit_ensemble, fit_network
from shortlists import HEADING, Shortlist, hold_out, means_of, read_shortlists, summary_of

FOLDS = 5
# The first pass's job is to lose no faulty method.
FIRST_PASS = Recipe(units=0, shrinkage=40, expectation=0.1, every_method=1, some_method=0, some_file=0)


def rounded(values) -> list[float]:
    return [round(float(value), 4) for value in values]


def plain_data(network: Network, names: list[str]) -> dict:
    units = zip(rounded(network.biases), rounded(network.worths), map(rounded, network.weights.T))
    return {
        "linear": dict(zip(names, rounded(network.linear))),
        "units": [{"bias": bias, "worth": worth, "weights": weights} for bias, worth, weights in units],
    }


def network_of(data: dict, features: list[str]) -> Network:
    """A feature that is no longer measured counts as 0. The first pass is saved as its `linear` alone."""
    linear, units = data.get("linear", data), data.get("units", [])
    kept = [name in features for name in linear]
    column = lambda key: np.array([unit[key] for unit in units], np.float32)
    return Network(
        np.array([features.index(name) for name in linear if name in features]),
        np.array(list(linear.values()), np.float32)[kept],
        column("weights").reshape(len(units), len(linear)).T[kept],
        column("bias"),
        column("worth"),
    )


def present_scores(shortlists: list[Shortlist], features: list[str], shipped: Path, held_out: Path) -> list[np.ndarray]:
    unseen = network_of(json.loads(shipped.read_text()), features)
    folds = json.loads(held_out.read_text())
    networks = {repo: network_of(fold["fitted"], features) for fold in folds for repo in fold["repos"]}
    return [networks.get(case.repo, unseen).score(case) for case in shortlists]


def main(part: str, signals: str, shipped_folder: str, held_out_folder: str, *flags: str) -> None:
    shortlists, groups = read_shortlists(signals)
    shipped, held_out = Path(shipped_folder, f"{part}.json"), Path(held_out_folder, f"{part}.json")
    if part == "scorer":
        names, aim = list(groups), "MRR"
        fit = lambda cases: fit_ensemble(cases, groups, names, Recipe())
        data_of = lambda network: plain_data(network, names)
    else:
        # It runs over every method, so it keeps to the features that it has, which are a look-up each.
        names, aim = list(json.loads(shipped.read_text())), "Recall@100"
        fit = lambda cases: fit_network(cases, groups, names, FIRST_PASS)
        data_of = lambda network: plain_data(network, names)["linear"]
    folds, scores = hold_out(shortlists, fit, FOLDS)
    present = present_scores(shortlists, list(groups), shipped, held_out)
    print(HEADING, summary_of("present", shortlists, present), summary_of("new", shortlists, scores), sep="\n")
    if means_of(shortlists, scores)[aim] < means_of(shortlists, present)[aim] and "--force" not in flags:
        raise SystemExit(f"The new {aim} is lower, so nothing was written. Gather more cases, or give --force.")
    whole, parts = data_of(fit(shortlists)), [{"repos": repos, "fitted": data_of(network)} for repos, network in folds]
    if part == "scorer":
        whole["calibration"] = fit_calibration(shortlists, scores)
        for fold in parts:
            others = [pair for pair in zip(shortlists, scores) if pair[0].repo not in fold["repos"]]
            fold["fitted"]["calibration"] = fit_calibration(*zip(*others))
        calibrations = {repo: fold["fitted"]["calibration"] for fold in parts for repo in fold["repos"]}
        print("The leader's score/how often it is right, by fifths:", fifths_of(shortlists, scores, calibrations))
    shipped.write_text(json.dumps(whole))
    held_out.write_text(json.dumps(parts))


if __name__ == "__main__":
    main(*sys.argv[1:])
