"""The peer of each tree learner, with the same settings."""

from typing import Any

import numpy as np
from catboost import CatBoostRegressor
from lightgbm import LGBMRegressor
from sklearn import ensemble
from sklearn.model_selection import GroupKFold
from sklearn.tree import DecisionTreeRegressor
from xgboost import XGBRegressor

from peers.data import Array, Data
from peers.engine import Json

# Bondline's max_leaves when the number of leaves is not limited.
UNLIMITED = 20_000


def growth(s: Json) -> Json:
    leaves = s.get("max_leaves", UNLIMITED)
    return {
        "max_depth": s["max_depth"],
        "min_samples_leaf": s["min_leaf"],
        "max_leaf_nodes": leaves if leaves < UNLIMITED else None,
    }


def boosting(s: Json, seed: int) -> Json:
    return {"n_estimators": s["trees"], "learning_rate": s["learning_rate"], "random_state": seed}


def tree(s: Json, seed: int) -> Any:
    return DecisionTreeRegressor(random_state=seed, **growth(s))


def forest(s: Json, seed: int) -> Any:
    return ensemble.RandomForestRegressor(
        s["trees"], max_features=s["features"], random_state=seed, **growth(s)
    )


def bagging(s: Json, seed: int) -> Any:
    return ensemble.BaggingRegressor(tree(s, seed), s["trees"], random_state=seed)


def gbrt(s: Json, seed: int) -> Any:
    return ensemble.GradientBoostingRegressor(
        subsample=s["subsample"], **boosting(s, seed), **growth(s)
    )


def histogram_boosting(s: Json, seed: int) -> Any:
    return ensemble.HistGradientBoostingRegressor(
        max_iter=s["trees"],
        learning_rate=s["learning_rate"],
        early_stopping=False,
        random_state=seed,
        **growth(s),
    )


def adaboost(s: Json, seed: int) -> Any:
    return ensemble.AdaBoostRegressor(tree(s, seed), **boosting(s, seed))


def xgb(s: Json, seed: int) -> Any:
    return XGBRegressor(
        max_depth=s["max_depth"],
        min_child_weight=s["min_leaf"],
        reg_lambda=s["l2"],
        gamma=s["min_gain"],
        subsample=s["subsample"],
        colsample_bynode=s["features"],
        n_jobs=1,
        **boosting(s, seed),
    )


def lgbm(s: Json, seed: int) -> Any:
    return LGBMRegressor(
        num_leaves=s["max_leaves"],
        max_depth=s["max_depth"],
        min_child_samples=s["min_leaf"],
        reg_lambda=s["l2"],
        subsample=s["subsample"],
        subsample_freq=int(s["subsample"] < 1),
        feature_fraction_bynode=s["features"],
        min_data_in_bin=1,
        force_col_wise=True,
        n_jobs=1,
        verbose=-1,
        **boosting(s, seed),
    )


def catboost(s: Json, seed: int) -> Any:
    return CatBoostRegressor(
        depth=s["depth"],
        l2_leaf_reg=s["l2"],
        random_strength=s.get("random_strength", 1.0),
        boosting_type="Ordered",
        bootstrap_type="No",
        thread_count=1,
        verbose=False,
        allow_writing_files=False,
        **boosting(s, seed),
    )


class Stack:
    """Five ensembles under CatBoost, which learns from their predictions for unseen programmes."""

    def __init__(self, s: Json, seed: int) -> None:
        self.members = [
            make(s[make.__name__], seed) for make in (forest, xgb, lgbm, gbrt, adaboost)
        ]
        self.meta, self.folds = catboost(s["meta"], seed), s["folds"]

    def fit(self, data: Data) -> "Stack":
        unseen = np.zeros((len(data.y), len(self.members)))
        for train, test in GroupKFold(self.folds).split(data.x, groups=data.groups):
            unseen[test] = self._fit_members(data.select(train))._outputs(data.x[test])
        self.meta.fit(unseen, data.y)
        return self._fit_members(data)

    def predict(self, x: Array) -> Array:
        return np.asarray(self.meta.predict(self._outputs(x), thread_count=1))

    def _fit_members(self, data: Data) -> "Stack":
        for member in self.members:
            member.fit(data.x, data.y)
        return self

    def _outputs(self, x: Array) -> Array:
        return np.column_stack([member.predict(x) for member in self.members])
