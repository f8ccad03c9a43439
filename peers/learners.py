"""The peer of each of Bondline's learners, with the same settings."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor, kernels
from sklearn.linear_model import LinearRegression
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures, StandardScaler
from sklearn.svm import SVR

from peers import ensembles
from peers.data import INPUTS, Data
from peers.engine import Json

# Both sides stop at the same number of steps, converged or not.
warnings.filterwarnings("ignore", category=ConvergenceWarning)

SMOOTHNESS = {"exponential": 0.5, "matern32": 1.5, "matern52": 2.5, "squared-exponential": np.inf}


def scaled(model: Any, scaler: Callable[[], Any] = StandardScaler) -> Any:
    return TransformedTargetRegressor(make_pipeline(scaler(), model), transformer=scaler())


def linear(s: Json, _seed: int) -> Any:
    terms = PolynomialFeatures(
        2 if s["interactions"] else 1, interaction_only=not s["squares"], include_bias=False
    )
    return make_pipeline(StandardScaler(), terms, LinearRegression())


def svr(s: Json, _seed: int) -> Any:
    return scaled(
        SVR(kernel=s["kernel"], C=s["cost"], epsilon=s["epsilon"], gamma=s["gamma"]), MinMaxScaler
    )


def gaussian_process(s: Json, _seed: int) -> Any:
    start = np.full(len(INPUTS) if s["ard"] else 1, np.sqrt(len(INPUTS)))
    shape = kernels.Matern(start, (1e-2, 1e4), SMOOTHNESS[s["kernel"]])
    return scaled(
        GaussianProcessRegressor(kernels.ConstantKernel() * shape + kernels.WhiteKernel(0.05))
    )


def mlp(s: Json, seed: int) -> Any:
    """L-BFGS minimises the same loss as Levenberg-Marquardt, with ten steps for each of ours."""
    settings = {
        "alpha": s["weight_decay"],
        "max_iter": 10 * s["epochs"],
        "tol": 1e-7,
        "random_state": seed,
    }
    return scaled(
        MLPRegressor(hidden_layer_sizes=[s["units"]], activation="tanh", solver="lbfgs", **settings)
    )


def dnn(s: Json, seed: int) -> Any:
    """scikit-learn has no dropout and stops early by other rules, so neither side uses them."""
    settings = {
        "batch_size": s["batch"],
        "learning_rate_init": s["learning_rate"],
        "random_state": seed,
    }
    epochs = {"max_iter": s["epochs"], "n_iter_no_change": s["epochs"]}
    return scaled(MLPRegressor(hidden_layer_sizes=s["hidden"], alpha=0.0, **settings, **epochs))


# For each learner, the peer's library and how to set it up. None has genetic programming.
PEERS: dict[str, tuple[str, Callable[[Json, int], Any]]] = {
    "tree": ("scikit-learn", ensembles.tree),
    "forest": ("scikit-learn", ensembles.forest),
    "bagging": ("scikit-learn", ensembles.bagging),
    "gbrt": ("scikit-learn", ensembles.gbrt),
    "xgb": ("xgboost", ensembles.xgb),
    "lgbm": ("lightgbm", ensembles.lgbm),
    "adaboost": ("scikit-learn", ensembles.adaboost),
    "catboost": ("catboost", ensembles.catboost),
    "stack": ("all four", ensembles.Stack),
    "linear": ("scikit-learn", linear),
    "svr": ("scikit-learn", svr),
    "gpr-exact": ("scikit-learn", gaussian_process),
    "mlp": ("scikit-learn", mlp),
    "dnn": ("scikit-learn", dnn),
}


def fit(learner: Json, data: Data, seed: int = 0) -> Any:
    """The peer of `learner`, trained."""
    peer = PEERS[learner["name"]][1](learner, seed)
    return peer.fit(data) if isinstance(peer, ensembles.Stack) else peer.fit(data.x, data.y)
