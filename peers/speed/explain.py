"""One exact explanation by a large bare learner."""

from peers import data, learners, models
from peers.engine import Json
from peers.markdown import figure
from peers.speed.timing import Section, Sides, Times, lead, medians, timed

FOREST = {"name": "forest", "trees": 500, "features": 1.0, "min_leaf": 1}
# The members have their own libraries' default sizes.
STACK = {
    "forest": {"trees": 100, "features": 1.0},
    "xgb": {"trees": 100, "max_depth": 6},
    "lgbm": {"trees": 100, "max_leaves": 31, "min_leaf": 20},
    "gbrt": {"trees": 100, "max_depth": 3, "min_leaf": 1},
    "adaboost": {"trees": 50, "max_depth": 3},
    "meta": {"trees": 200, "depth": 4},
}
GP = {"name": "gpr-exact", "kernel": "exponential", "ard": True}
DNN = {
    "name": "dnn",
    "hidden": [42, 65, 37, 18],
    "epochs": 200,
    "patience": 0,
    "batch": 32,
    "learning_rate": 0.001,
}


WORKLOADS = {
    "gpr-exact": "ARD exponential Gaussian process, 6 players",
    "forest": "500 full-depth trees, 6 players",
    "stack": "Five ensembles of 50 to 100 trees under 200 oblivious trees of depth 4, 12 players. "
    "The two sides' stacks are trained apart",
    "dnn": "ReLU layers of 42, 65, 37 and 18 units, 9 players",
}


def compare(sides: Sides, learner: Json, players: int, rounds: int) -> tuple[Times, float]:
    """The median times, and the largest difference between our values and shap's."""
    tests = data.load(players)
    background, name = tests.background(), learner["name"]
    for side in sides:
        side.fit(learner, tests)
    weights = sides.native.ask("weights")
    if name == "forest":
        peer = models.tree_explainer(weights, background)
    else:
        peer = models.exact_explainer(models.rebuild(weights), background)

    first = tests.cases(1 if name == "stack" else 5, seed=0)
    theirs = peer(first)
    difference = max(models.agreement(side.explain(background, first), theirs) for side in sides)

    peers = {"shap": peer}
    if name != "forest":
        # shap over the libraries' own models is its best form for the stack, and else a second one.
        over_library = models.exact_explainer(learners.fit(learner, tests).predict, background)
        peers["shap" if name == "stack" else "library"] = over_library

    def one_round(seed: int) -> Times:
        case = tests.cases(1, seed)
        times = {key: timed(explainer, case)[1] for key, explainer in peers.items()}
        for key, side in sides._asdict().items():
            side.explain(background, case)
            times[key] = side.ms
        return times

    for side in sides:
        side.explain(background, tests.cases(20, seed=1))
    one_round(2)
    return medians([one_round(3 + seed) for seed in range(rounds)]), difference


def measure(sides: Sides) -> Section:
    stack = sides.native.defaults()["stack"]
    stack |= {member: stack[member] | changes for member, changes in STACK.items()}
    results = {
        "gpr-exact": compare(sides, GP, players=6, rounds=41),
        "forest": compare(sides, FOREST, players=6, rounds=41),
        "stack": compare(sides, stack, players=12, rounds=5),
        "dnn": compare(sides, DNN, players=9, rounds=41),
    }
    rows = []
    for name, (times, difference) in results.items():
        figures = [figure(times[side]) for side in ("shap", "browser", "native")]
        leads = [lead(times["shap"], times[side]) for side in ("browser", "native")]
        rows.append([f"`{name}`", WORKLOADS[name], *figures, *leads, f"{difference:.0e}"])
    process, network = (figure(results[name][0]["library"]) for name in ("gpr-exact", "dnn"))
    return Section(
        "One explanation by a large learner",
        ["Learner", "Workload", "shap, ms", "Browser, ms", "Native, ms"]
        + ["Browser's lead", "Native lead", "Largest difference, kN"],
        rows,
        "The learners are trained on the 855 shear tests, with no mechanics; players beyond six "
        "are computed from the inputs. Every side explains against the same 100 background rows, "
        "and gets new cases in each round. The difference is that of the base or a value from "
        "shap's over Bondline's own weights.\n\n"
        "shap runs natively: `TreeExplainer` for the forest, and otherwise `ExactExplainer` over "
        "NumPy, in chunks that stay in the cache. Both sides run the network in 32 bits, and merge "
        "the Gaussian process's repeated tests. Only Bondline takes that process's kernels in 32 "
        "bits, and predicts a mixture once when two background rows give it. For the stack, shap "
        "is timed on scikit-learn, xgboost, lightgbm and catboost at the same settings. Over "
        f"scikit-learn's own predictors, shap takes {process} ms for the Gaussian process and "
        f"{network} ms for the network.",
    )
