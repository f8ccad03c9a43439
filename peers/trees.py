"""Bondline's trained trees as scikit-learn's, so that a peer can explain the very same model."""

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor
from sklearn.tree._tree import NODE_DTYPE, Tree

from peers.data import Array, Predict
from peers.engine import Json


def estimators(
    stored: Json, scale: float = 1.0, offset: float = 0.0
) -> list[DecisionTreeRegressor]:
    """Each tree of a stored ensemble, whose leaves are `offset + scale * steps`."""
    shape, width = np.array(stored["shape"]), len(stored["cuts"])
    splits = np.flatnonzero(shape)
    count = len(shape) - 2 * len(splits)
    left, threshold, value = (
        np.full(len(shape), -1),
        np.full(len(shape), -2.0),
        np.zeros(len(shape)),
    )
    left[splits] = count + 2 * np.arange(len(splits))
    threshold[splits] = [
        stored["cuts"][f - 1][cut]
        for f, cut in zip(shape[splits], stored["thresholds"], strict=True)
    ]
    value[shape == 0] = (
        offset + scale * np.array(stored["leaves"], dtype=np.uint8).view("<i2").ravel()
    )

    def estimator(root: int) -> DecisionTreeRegressor:
        levels = [np.array([root])]
        while (children := left[levels[-1]][left[levels[-1]] >= 0]).size:
            levels.append(np.column_stack([children, children + 1]).ravel())
        own = np.concatenate(levels)
        forks = left[own] >= 0
        nodes = np.zeros(len(own), dtype=NODE_DTYPE)
        nodes["left_child"] = np.where(forks, np.searchsorted(own, left[own]), -1)
        nodes["right_child"] = np.where(forks, nodes["left_child"] + 1, -1)
        nodes["feature"], nodes["threshold"] = np.where(forks, shape[own] - 1, -2), threshold[own]
        nodes["n_node_samples"] = nodes["weighted_n_node_samples"] = 1
        tree = DecisionTreeRegressor()
        tree.n_features_in_, tree.n_outputs_, tree.tree_ = (
            width,
            1,
            Tree(width, np.ones(1, dtype=np.intp), 1),
        )
        state = {"max_depth": len(levels) - 1, "node_count": len(own), "nodes": nodes}
        tree.tree_.__setstate__({**state, "values": value[own].reshape(-1, 1, 1)})
        return tree

    return [estimator(root) for root in range(count)]


def forest(stored: Json) -> RandomForestRegressor:
    """A sum of trees, as the forest that has the same mean."""
    count = len(stored["leaves"]) - len(stored["thresholds"])
    model = RandomForestRegressor(count)
    model.estimators_ = estimators(stored, count * stored["scale"]["step"], stored["scale"]["base"])
    model.n_features_in_, model.n_outputs_ = len(stored["cuts"]), 1
    return model


def scaled(stored: Json, steps: Array) -> Array:
    return np.asarray(stored["scale"]["base"] + stored["scale"]["step"] * steps)


def tree_sum(stored: Json) -> Predict:
    trees = estimators(stored)

    def predict(x: Array) -> Array:
        rows = x.astype(np.float32, order="C")
        return scaled(
            stored, sum((tree.predict(rows, check_input=False) for tree in trees), np.zeros(len(x)))
        )

    return predict


def tree_median(stored: Json) -> Predict:
    trees, weights = estimators(stored["ensemble"]), np.array(stored["weights"])

    def predict(x: Array) -> Array:
        leaves = np.column_stack([tree.predict(x) for tree in trees])
        median = np.quantile(leaves, 0.5, axis=1, weights=weights, method="inverted_cdf")
        return scaled(stored["ensemble"], median)

    return predict


def oblivious(stored: Json) -> Predict:
    depth = stored["depth"]
    tables = np.array(stored["tables"])
    leaves = (tables[:, 0] + 256 * tables[:, 1] - 2**15).reshape(len(stored["splits"]) // depth, -1)

    def predict(x: Array) -> Array:
        steps, columns = np.zeros(len(x)), x.T.copy()
        for tree, values in enumerate(leaves):
            leaf = np.zeros(len(x), dtype=np.uint8)
            for split in stored["splits"][tree * depth : (tree + 1) * depth]:
                leaf += leaf + (
                    columns[split["feature"]] > stored["cuts"][split["feature"]][split["cut"]]
                )
            steps += values[leaf]
        return scaled(stored, steps)

    return predict


def stacked(stored: Json) -> Predict:
    members = [*map(tree_sum, stored["members"]["sums"]), tree_median(stored["members"]["median"])]
    meta = oblivious(stored["meta"])
    return lambda x: meta(np.column_stack([member(x) for member in members]))
