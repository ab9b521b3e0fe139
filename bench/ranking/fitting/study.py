"""Usage: study.py SIGNALS models|sizes|groups... Each figure is of repositories that its fit left out."""

import sys
from dataclasses import replace

import numpy as np

from network import Recipe, fit_ensemble, fit_network, sample_rows
from shortlists import HEADING, Shortlist, case_weights, hold_out, read_shortlists, summary_of

FOLDS = 3


class Trees:
    """LambdaMART, on the same sample of rows. It needs LightGBM."""

    def __init__(self, shortlists: list[Shortlist]):
        import lightgbm

        random = np.random.default_rng(1)
        cases = [shortlist for shortlist in shortlists if (shortlist.target >= 0).any()]
        kept = [rows[multiples >= 0] for rows, multiples in (sample_rows(case, random) for case in cases)]
        sizes = [len(rows) for rows in kept]
        data = lightgbm.Dataset(
            np.concatenate([case.values[rows] for case, rows in zip(cases, kept)]),
            np.concatenate([case.target[rows] >= 0 for case, rows in zip(cases, kept)]),
            weight=np.repeat(case_weights(cases), sizes),
            group=sizes,
        )
        settings = dict(objective="lambdarank", num_leaves=15, min_data_in_leaf=100, feature_fraction=0.25, max_bin=31)
        self.booster = lightgbm.train(dict(settings, learning_rate=0.05, num_threads=1, verbose=-1), data, 250)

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
        show("mean of networks", lambda cases: fit_ensemble(cases, groups, names, recipe))
        show("boosted trees", Trees)
    for share in [1 / 8, 1 / 4, 1 / 2] if "sizes" in studies else []:
        show(f"{share:.1%} of the cases", lambda cases: fit_network(part_of(cases, share), groups, names, recipe))
    for gone in dict.fromkeys(groups.values()) if "groups" in studies else []:
        kept = [name for name in names if groups[name] != gone]
        show(f"all but {gone}", lambda cases: fit_network(cases, groups, kept, recipe))


if __name__ == "__main__":
    main(*sys.argv[1:])
