"""One explanation by each shipped model, through the JavaScript API."""

from collections.abc import Callable

import numpy as np
import shap

from peers import expressions, models
from peers.data import Array
from peers.engine import Engine, Json
from peers.markdown import figure
from peers.solvers import Column
from peers.speed.timing import Section, Sides, Times, lead, medians, timed

ROUNDS = 15
CASES_IN_A_ROUND = 10
# The largest difference from shap, as a share of the estimate. Networks work in 32 bits.
TOLERANCE = 1e-5


def estimator(function: Json) -> Callable[[list[Column]], Column]:
    """The estimate in NumPy, from a column for each input."""
    run = expressions.runner(function["program"])
    learner = models.rebuild(function["learner"]) if function["learner"] else None

    def estimate(inputs: list[Column]) -> Column:
        *features, onset, _untested, scale, cap = run(inputs)
        if learner:
            learned = onset * learner(np.column_stack(np.broadcast_arrays(*features)))
            scale = scale * (np.exp(learned) if function["corrects_mechanics"] else learned)
        return np.fmin(scale, cap)

    return estimate


class Peer:
    """shap's exact explainer over a shipped model.

    shap has neither a weighted background nor groups of inputs. So it is given the worth of a
    coalition as a function of who is in it, and NumPy evaluates all coalitions and rows at once.
    """

    def __init__(self, shipped: Json) -> None:
        inputs = shipped["inputs"]
        self.example = np.array([each["example"] for each in inputs], dtype=float)
        self.background = np.array([each["background"] for each in inputs], dtype=float)
        self.weights = np.array(shipped["weights"])
        self.estimate = estimator(shipped["function"])
        # Inputs that the model does not read, or that are the same everywhere, are left out.
        read = expressions.inputs_read(shipped["function"]["program"])
        given = ~np.isnan(self.example)
        self.varied = given & [each["is_continuous"] for each in inputs]
        is_same = np.isclose(self.background, self.example[:, None], 0, 0, equal_nan=True)
        differs = self.varied | ~is_same.all(axis=1)
        place_of = {each["name"]: place for place, each in enumerate(inputs)}
        self.players: dict[str, list[int]] = {}
        for name, members in shipped["players"].items():
            places = [place_of[member] for member in members]
            if playing := [place for place in places if place in read and differs[place]]:
                self.players[name] = playing
        self.varied &= np.isin(np.arange(len(inputs)), sum(self.players.values(), []))
        self.case = self.example
        nobody = shap.maskers.Independent(np.zeros((1, len(self.players))))
        self.explainer = shap.explainers.Exact(self.worth, nobody)

    def cases(self, count: int, seed: int) -> Array:
        """The worked example, with every number that plays lowered by up to 3 %."""
        factors = np.random.default_rng(seed).uniform(0.97, 1, (count, len(self.example)))
        return self.example * np.where(self.varied, factors, 1)

    def worth(self, coalitions: Array) -> Array:
        inputs: list[Column] = list(self.case)
        for plays, places in zip(coalitions.T > 0, self.players.values(), strict=True):
            for place in places:
                mixed = np.where(plays[:, None], self.case[place], self.background[place])
                inputs[place] = mixed.ravel()
        return np.asarray(self.estimate(inputs).reshape(len(coalitions), -1) @ self.weights)

    def explain(self, cases: Array) -> list[dict[str, float]]:
        explanations = []
        for self.case in cases:
            found = self.explainer(np.ones((1, len(self.players))), silent=True)
            values = dict(zip(self.players, found.values[0], strict=True))
            explanations.append(values | {"base": found.base_values[0]})
        return explanations


def explain_by_api(browser: Engine, names: Json, inputs: list[Json], cases: Array) -> list[Json]:
    def as_typed(case: Array) -> Json:
        return {
            each["name"]: each["choices"][int(value)] if each["choices"] else value
            for each, value in zip(inputs, case, strict=True)
            if not np.isnan(value)
        }

    return list(browser.ask("api", cases=[as_typed(case) for case in cases], **names))


def compare(sides: Sides, calculator: str, model: str) -> list[str]:
    names = {"calculator": calculator, "model": model}
    shipped = sides.native.ask("function", **names)
    peer, differences = Peer(shipped), []

    def one_round(seed: int, count: int = CASES_IN_A_ROUND) -> Times:
        cases = peer.cases(count, seed)
        ours = explain_by_api(sides.browser, names, shipped["inputs"], cases)
        theirs, shap_ms = timed(peer.explain, cases[:CASES_IN_A_ROUND])
        for result, expected in zip(ours, theirs, strict=False):
            values = result["shapley"] | {"base": result["base"]}
            gaps = [abs(values.get(key, 0) - expected.get(key, 0)) for key in values | expected]
            differences.append(np.max(gaps) / result["estimate"])
        return {"shap": shap_ms / len(theirs), "browser": sides.browser.ms / count}

    one_round(seed=0, count=300)  # Both sides compile their hot code meanwhile.
    times = medians([one_round(1 + seed) for seed in range(ROUNDS)])
    difference = np.max(differences)
    assert difference <= TOLERANCE, f"{calculator}/{model} differs from shap by {difference}"
    return [
        f"`{calculator}/{model}`",
        str(len(peer.players)),
        *map(figure, (times["shap"], times["browser"])),
        lead(times["shap"], times["browser"]),
        f"{difference:.0e}",
    ]


def measure(sides: Sides) -> Section:
    rows = []
    for calculator, (default, *others) in sides.native.ask("shipped").items():
        for model in [default, *others] if calculator == "ebr" else [default]:
            rows.append(compare(sides, calculator, model))
    return Section(
        "One explanation by a shipped model",
        ["Model", "Players", "shap, ms", "JavaScript API, ms", "Lead", "Largest difference"],
        rows,
        "Each calculator's default, and every trained `ebr` model. Bondline's time is that of one "
        "call of the npm package's `explain` in the browser, which also reads the inputs, finds "
        "the interval and runs the check. shap's `ExactExplainer` runs natively over the same "
        "function in vectorised NumPy, with the same players and weighted background, and gives "
        "the Shapley values alone. Its trees are scikit-learn's, rebuilt from Bondline's weights. "
        "The cases are the worked example with its numbers moved by up to 3 %, and are new in each "
        "round. Every value is compared, and the difference is a share of the estimate.",
    )
