"""Compares every learner's error with its peer's, and the fast Shapley paths with shap.

It writes docs/peers.md. With names as arguments (learners, or shapley), it runs only those
and keeps the other results.
"""

import json
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold, ShuffleSplit

from peers import data, engine, learners, markdown, models
from peers.data import Data, Indices
from peers.engine import Engine, Json

RESULTS = Path("target/peers.json")

# Our RMSE may be this many times the peer's.
LIMIT = 1.05

# What is compared besides a learner's defaults, or in their place where the peer cannot follow.
VARIANTS: dict[str, list[Json]] = {
    "linear": [{}, {"squares": False}],
    "svr": [
        {"kernel": "rbf", "gamma": 4.0},
        {"kernel": "linear", "gamma": 1.0},
        {"kernel": "sigmoid", "gamma": 0.02},
    ],
    "gpr-exact": [{"kernel": "exponential", "ard": True}, {"kernel": "matern52", "ard": False}],
    "mlp": [{"weight_decay": 0.3}],
    "dnn": [{"epochs": 200, "patience": 0, "dropout": 0.0, "weight_decay": 0.0}],
}

# These errors move by more than the limit with the seed alone, so each fold is trained repeatedly.
SEEDS = {"stack": 3, "mlp": 3}

# The learners whose explanations are compared, with their number of players.
EXPLAINED = [
    *[(name, 6) for name in ("tree", "forest", "bagging", "gbrt", "xgb", "lgbm", "catboost")],
    *[("adaboost", 6), ("adaboost", 9), ("stack", 6), ("stack", 9)],
    *[("svr", 6), ("gpr-exact", 6), ("mlp", 6), ("dnn", 9)],
]

Folds = list[tuple[Indices, Indices]]


def errors(ours: Engine, learner: Json, tests: Data, folds: Folds) -> tuple[float, float]:
    """Our RMSE and the peer's, pooled over the folds."""
    misses = []
    for (fold, (train, test)), repeat in product(
        enumerate(folds), range(SEEDS.get(learner["name"], 1))
    ):
        seed = fold + 100 * repeat
        ours.fit(learner, tests.select(train), seed)
        peer = learners.fit(learner, tests.select(train), seed)
        misses.append(
            np.array([ours.predict(tests.x[test]), peer.predict(tests.x[test])]) - tests.y[test]
        )
    own, theirs = np.sqrt((np.hstack(misses) ** 2).mean(axis=1))
    return float(own), float(theirs)


def accuracy(ours: Engine, name: str) -> Iterator[list[str]]:
    tests, defaults = data.load(), ours.defaults()
    splitters = [
        GroupKFold(8, shuffle=True, random_state=seed).split(tests.x, groups=tests.groups)
        for seed in (0, 1)
    ]
    unseen = [fold for folds in splitters for fold in folds]
    random = list(ShuffleSplit(10, test_size=0.3, random_state=0).split(tests.x))
    for changes in VARIANTS.get(name, [{}]):
        pairs = [errors(ours, defaults[name] | changes, tests, folds) for folds in (unseen, random)]
        label = " ".join(
            [f"`{name}`", ", ".join(f"{key} = {value}".lower() for key, value in changes.items())]
        )
        met = "yes" if all(own <= LIMIT * theirs for own, theirs in pairs) else "**no**"
        row = [
            label.strip(),
            learners.PEERS[name][0],
            *(f"{rmse:.2f}" for pair in pairs for rmse in pair),
            met,
        ]
        print(*row, sep="\t", file=sys.stderr)
        yield row


def explanations(ours: Engine) -> Iterator[list[object]]:
    for name, players in EXPLAINED:
        tests = data.load(players)
        # Real tests share values with the background, and moved ones share none.
        background, cases = tests.background(), np.vstack([tests.x[::400], tests.cases(2, seed=1)])
        ours.fit({"name": name}, tests)
        theirs = models.exact_explainer(models.rebuild(ours.ask("weights")), background)(cases)
        yield [
            f"`{name}`",
            players,
            f"{models.agreement(ours.explain(background, cases), theirs):.0e}",
        ]


def main() -> None:
    names = [*learners.PEERS, "shapley"]
    results = json.loads(RESULTS.read_text()) if sys.argv[1:] and RESULTS.exists() else {}
    with engine.start(engine.NATIVE) as ours:
        alone = ", ".join(f"`{name}`" for name in ours.defaults() if name not in learners.PEERS)
        for name in sys.argv[1:] or names:
            results[name] = list(explanations(ours) if name == "shapley" else accuracy(ours, name))
            RESULTS.write_text(json.dumps(results))
    rows = [row for name in learners.PEERS for row in results.get(name, [])]
    if all(name in results for name in names):
        write(rows, alone, results["shapley"])
    if any(row[-1] != "yes" for row in rows):
        sys.exit("Some learners are more than 5 % behind their peers.")


def write(errors: list[list[str]], alone: str, differences: list[list[object]]) -> None:
    columns = [
        "Learner",
        "Peer",
        "Unseen: ours",
        "Unseen: peer",
        "Random: ours",
        "Random: peer",
        "Within 5 %",
    ]
    blocks = [
        "# Comparison with other libraries",
        "`make peers` trains each learner beside its peer, and checks the Shapley values against "
        "shap. It reads `ebr-855.csv` from the folder named by `BONDLINE_DATA`, and writes this "
        f"page. The peers are {markdown.versions()}.",
        "## Errors",
        "The table gives the RMSE in kN on the 855 shear tests, with the six inputs as features "
        "and the load as the target. Both sides get the same folds and settings, which are "
        "Bondline's defaults unless the row names others. *Unseen* pools two rounds of eight "
        "folds of whole programmes. *Random* pools ten random 70/30 splits. These figures check "
        "the implementations: the shipped models use mechanics, and their cards give their "
        "errors.",
        markdown.table(columns, errors),
        "The errors of `stack` and `mlp` move by more than 5 % with the seed alone, so their rows"
        f" pool three seeds. These libraries have no counterpart to {alone}. The peer of `mlp` "
        "minimises the same loss by L-BFGS. CatBoost runs with ordered boosting and no bootstrap,"
        " and LightGBM with one row allowed in a bin.",
        "## Shapley values",
        "Each model is trained by Bondline and rebuilt from its weights in NumPy and "
        "scikit-learn. shap's `ExactExplainer` then explains five cases against the same 100 "
        "background rows. Players beyond six are computed from the inputs. `dnn` and the kernels "
        "of `gpr-exact` work in 32 bits, and the others in 64.",
        markdown.table(
            ["Learner", "Players", "Largest difference in the base or a value, kN"], differences
        ),
    ]
    markdown.write("peers.md", "make peers", blocks)


if __name__ == "__main__":
    main()
