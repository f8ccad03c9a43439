"""Bondline's trained models in vectorised NumPy, and shap's explanations of them."""

import math
from collections.abc import Callable

import numpy as np
import shap

from peers import trees
from peers.data import Array, Predict
from peers.engine import Json

# For each case, the base followed by the Shapley values.
Explain = Callable[[Array], Array]


def in_chunks(predict: Predict, rows: int) -> Predict:
    """NumPy is fastest while its intermediate arrays stay in the cache."""
    return lambda x: np.concatenate(
        [predict(x[first : first + rows]) for first in range(0, len(x), rows)]
    )


def kernel_sum(stored: Json) -> Predict:
    scales, weights = np.array(stored["length_scales"]), np.array(stored["weights"])
    centres = np.reshape(stored["centres"], (len(scales), -1))
    # One matrix product gives every squared distance: |x|² - 2 x·c + |c|².
    expanded = np.vstack([-2 * centres, np.ones(len(weights)), (centres**2).sum(axis=0)])
    exponential = {"Exponential": True, "SquaredExponential": False}[stored["kernel"]]

    def predict(x: Array) -> Array:
        x = x / scales
        k = np.column_stack([x, (x**2).sum(axis=1), np.ones(len(x))]) @ expanded
        if exponential:
            np.sqrt(np.abs(k, out=k), out=k)
        k *= -1.0 if exponential else -0.5
        return np.asarray(stored["bias"] + np.exp(k, out=k) @ weights)

    return in_chunks(predict, 128)


def tanh_network(stored: Json) -> Predict:
    slopes = np.reshape(stored["slopes"], (-1, len(stored["weights"])))
    return lambda x: stored["bias"] + np.tanh(x @ slopes + stored["offsets"]) @ stored["weights"]


def relu_network(stored: Json) -> Predict:
    origins, factors = (
        np.array([scale[key] for scale in stored["features"]]) for key in ("origin", "factor")
    )
    layers = []
    for layer in stored["layers"]:
        tiles, width = np.shape(layer["biases"])
        weights = np.hstack(list(np.reshape(layer["weights"], (tiles, -1, width))))[
            :, : layer["units"]
        ]
        layers.append(
            (
                weights.astype(np.float32),
                np.ravel(layer["biases"])[: layer["units"]].astype(np.float32),
            )
        )

    def predict(x: Array) -> Array:
        h = ((x - origins) * factors).astype(np.float32)
        for number, (weights, biases) in enumerate(layers):
            h = (np.maximum(h, 0, out=h) if number else h) @ weights
            h += biases
        return np.asarray(
            stored["target"]["origin"] + h[:, 0].astype(np.float64) / stored["target"]["factor"]
        )

    return in_chunks(predict, 1024)


def polynomial(stored: Json) -> Predict:
    def predict(x: Array) -> Array:
        total = np.zeros(len(x))
        for term in stored["terms"]:
            total += math.prod((x[:, at] for at in term["features"]), start=term["coefficient"])
        return total

    return predict


def programme_process(stored: Json) -> Predict:
    mean, sd, low, high = (
        np.array([axis[key] for axis in stored["axes"]]) for key in ("mean", "sd", "low", "high")
    )
    smooth, slopes = kernel_sum(stored["smooth"]), np.array(stored["slopes"])

    def predict(x: Array) -> Array:
        inside = (np.clip(x, low, high) - mean) / sd
        beyond = (x - mean) / sd - inside
        fade = np.exp(np.einsum("ij,ij->i", beyond, beyond) * (-0.5 / stored["fade"] ** 2))
        return np.asarray((smooth(inside) + inside @ slopes) * fade)

    return predict


KINDS: dict[str, Callable[[Json], Predict]] = {
    "TreeSum": trees.tree_sum,
    "TreeMedian": trees.tree_median,
    "Stacked": trees.stacked,
    "KernelSum": kernel_sum,
    "Polynomial": polynomial,
    "ProgrammeGp": programme_process,
    "TanhNetwork": tanh_network,
    "ReluNetwork": relu_network,
}


def rebuild(weights: Json) -> Predict:
    [(kind, stored)] = weights.items()
    return KINDS[kind](stored)


def exact_explainer(predict: Predict, background: Array) -> Explain:
    explainer = shap.explainers.Exact(
        predict, shap.maskers.Independent(background, max_samples=len(background))
    )

    def explain(cases: Array) -> Array:
        explanation = explainer(cases, silent=True)
        return np.column_stack([explanation.base_values, explanation.values])

    return explain


def tree_explainer(weights: Json, background: Array) -> Explain:
    explainer = shap.TreeExplainer(
        trees.forest(weights["TreeSum"]), background, feature_perturbation="interventional"
    )
    base = np.ravel(explainer.expected_value)
    return lambda cases: np.column_stack(
        [base.repeat(len(cases)), explainer.shap_values(cases, check_additivity=False)]
    )


def agreement(ours: Array, theirs: Array) -> float:
    """The largest difference in kN. It must be within what 32-bit arithmetic explains."""
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-4)
    return float(np.abs(ours - theirs).max())
