"""Usage: study.py SIGNALS models|sizes|groups... Each figure is of repositories that its fit left out."""

import sys
from dataclasses import replace

import numpy as np

from network import Recipe, fit_ensemble, fit_network, sample_rows, slopes_of, truth_of
from shortlists import HEADING, Shortlist, case_weights, chances_of, hold_out, read_shortlists, summary_of

FOLDS = 3


class Trees:
    """Boosted trees with the network's aims, on one sample of the rows. It needs LightGBM."""

    def __init__(self, shortlists: list[Shortlist]):
        import lightgbm

        random = np.random.default_rng(1)
        cases = [shortlist for shortlist in shortlists if (shortlist.target >= 0).any()]
        drawn = [(case, *sample_rows(case, random)) for case in cases]
        given, is_faulty, in_faulty_file = truth_of(drawn)
        importance = case_weights(cases)[:, None]

        def objective(sums: np.ndarray, _) -> tuple[np.ndarray, np.ndarray]:
            scores = sums.reshape(given.shape) + given
            slopes, chances = slopes_of(scores, is_faulty, in_faulty_file, Recipe()), chances_of(scores)
            return (slopes * importance).ravel(), (chances * (1 - chances) * importance).ravel()

        shape = dict(num_leaves=8, min_sum_hessian_in_leaf=5, lambda_l2=20, feature_fraction=0.15, max_bin=31)
        settings = dict(shape, objective=objective, learning_rate=0.06, num_threads=1, verbose=-1)
        self.booster = lightgbm.train(settings, lightgbm.Dataset(np.concatenate([case.values[rows] for case, rows, _ in drawn])), 250)

    def score(self, shortlist: Shortlist) -> np.ndarray:
        return self.booster.predict(shortlist.values, num_threads=1) + shortlist.log_odds


def main(signals: str, *studies: str) -> None:
    shortlists, groups = read_shortlists(signals)
    names, recipe = list(groups), Recipe()

    def show(name: str, fit) -> None:
        print(summary_of(name, shortlists, hold_out(shortlists, fit, FOLDS)[1]), flush=True)

    def part_of(cases: list[Shortlist], share: float) -> list[Shortlist]:
        return [cases[index] for index in np.random.default_rng(1).permutation(len(cases))[: int(len(cases) * share)]]

    print(HEADING)
    show("one network", lambda cases: fit_network(cases, groups, names, recipe))
    if "models" in studies:
        show("weighted sum", lambda cases: fit_network(cases, groups, names, replace(recipe, units=0)))
        show("two networks and a sum", lambda cases: fit_ensemble(cases, groups, names, recipe))
        show("boosted trees", Trees)
    for share in [1 / 8, 1 / 4, 1 / 2] if "sizes" in studies else []:
        show(f"{share:.1%} of the cases", lambda cases: fit_network(part_of(cases, share), groups, names, recipe))
    for gone in dict.fromkeys(groups.values()) if "groups" in studies else []:
        kept = [name for name in names if groups[name] != gone]
        show(f"all but {gone}", lambda cases: fit_network(cases, groups, kept, recipe))


if __name__ == "__main__":
    main(*sys.argv[1:])
