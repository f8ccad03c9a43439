"""Times explanations, training and batches beside the peers, one thread each, and writes target/bench.json.

With sections' names as arguments (explain, train, batch), it runs only those and keeps the other results.
"""

import json
import platform
import re
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import TypeVar

import numpy as np
import pandas as pd
from woodelf import WoodelfExplainer

from peers import data, engine, learners, markdown, models, trees
from peers.engine import RESULTS, Engine, Json

T = TypeVar("T")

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


def timed(job: Callable[..., T], *arguments: object) -> tuple[T, float]:
    start = perf_counter()
    return job(*arguments), 1000 * (perf_counter() - start)


def medians(rounds: list[dict[str, float]]) -> dict[str, float]:
    return {key: median(times[key] for times in rounds) for key in rounds[0]}


def explain_one(ours: dict[str, Engine], learner: Json, players: int, rounds: int) -> Json:
    tests = data.load(players)
    background, name = tests.background(), learner["name"]
    for side in ours.values():
        side.fit(learner, tests)
    weights = ours["native_ms"].ask("weights")
    if name == "forest":
        peer = models.tree_explainer(weights, background)
    else:
        peer = models.exact_explainer(models.rebuild(weights), background)

    first = tests.cases(1 if name == "stack" else 5, seed=0)
    theirs = peer(first)
    difference = max(
        models.agreement(side.explain(background, first), theirs) for side in ours.values()
    )

    peers = {"peer_ms": peer}
    if name != "forest":
        # shap over the libraries' own models. For the stack that is its best form, and otherwise a second figure.
        library = learners.fit(learner, tests)
        peers["peer_ms" if name == "stack" else "library_ms"] = models.exact_explainer(
            library.predict, background
        )

    def one_round(seed: int) -> dict[str, float]:
        case = tests.cases(1, seed)
        times = {key: timed(explainer, case)[1] for key, explainer in peers.items()}
        for key, side in ours.items():
            side.explain(background, case)
            times[key] = side.ms
        return times

    for side in ours.values():
        side.explain(background, tests.cases(20, seed=1))
    one_round(2)
    return medians([one_round(3 + seed) for seed in range(rounds)]) | {
        "largest_difference": difference
    }


def explain(ours: dict[str, Engine]) -> Json:
    stack = ours["native_ms"].defaults()["stack"]
    stack |= {member: stack[member] | changes for member, changes in STACK.items()}
    return {
        "gpr-exact": explain_one(ours, GP, players=6, rounds=41),
        "forest": explain_one(ours, FOREST, players=6, rounds=41),
        "stack": explain_one(ours, stack, players=12, rounds=5),
        "dnn": explain_one(ours, DNN, players=9, rounds=41),
    }


def train(ours: dict[str, Engine]) -> Json:
    tests, defaults = data.load(), ours["native_ms"].defaults()

    def one_round(name: str, seed: int) -> dict[str, float]:
        times = {"peer_ms": timed(learners.fit, defaults[name], tests, seed)[1]}
        for key, side in ours.items():
            side.fit(defaults[name], tests, seed)
            times[key] = side.ms
        return times

    rounds = {"gpr-exact": 3, "forest": 9, "gbrt": 9, "xgb": 9, "lgbm": 9, "catboost": 5}
    return {
        name: medians([one_round(name, seed) for seed in range(count)])
        for name, count in rounds.items()
    }


def batch(ours: dict[str, Engine]) -> Json:
    tests, native = data.load(), ours["native_ms"]
    background = tests.background()
    native.fit(FOREST, tests)
    weights = native.ask("weights")
    woodelf = WoodelfExplainer(
        trees.forest(weights["TreeSum"]), pd.DataFrame(background, columns=data.INPUTS)
    )
    shap, few = models.tree_explainer(weights, background), tests.cases(50, seed=0)
    shap(few[:1])
    shap_each = timed(shap, few)[1] / len(few)

    def of_size(count: int) -> Json:
        cases = tests.cases(count, seed=count)
        theirs, ms = timed(
            lambda: woodelf.shap_values(pd.DataFrame(cases, columns=data.INPUTS), verbose=False)
        )
        result = {"woodelf_ms": ms, "shap_ms": shap_each * count}
        for key, job in (("native_ms", "explain"), ("together_ms", "explain_many")):
            models.agreement(native.explain(background, cases, job)[:, 1:], np.asarray(theirs))
            result[key] = native.ms
        return result

    return {str(count): of_size(count) for count in (1_000, 10_000)}


def machine(browser: Engine, native: Engine) -> Json:
    cpus = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpus.read_text()) if cpus.exists() else None
    return {
        "processor": named[1] if named else platform.processor(),
        "system": native.platform,
        "browser": browser.platform,
        "peers": markdown.versions(),
    }


def main() -> None:
    sections = {section.__name__: section for section in (explain, train, batch)}
    results = json.loads(RESULTS.read_text()) if sys.argv[1:] and RESULTS.exists() else {}
    with engine.start(engine.BROWSER) as browser, engine.start(engine.NATIVE) as native:
        results["machine"] = machine(browser, native)
        for name in sys.argv[1:] or sections:
            results[name] = sections[name]({"wasm_ms": browser, "native_ms": native})
            print(name, json.dumps(results[name], indent=2), file=sys.stderr)
    RESULTS.write_text(json.dumps(results, indent=2) + "\n")


if __name__ == "__main__":
    main()
