"""The 855 shear tests, and cases drawn from them."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Predict = Callable[[Array], Array]

INPUTS = ["fc_MPa", "Ef_GPa", "tf_mm", "bf_mm", "Lf_mm", "bc_mm"]


@dataclass(frozen=True)
class Data:
    """Features, targets, and the number of each row's programme."""

    x: Array
    y: Array
    groups: Indices

    def select(self, rows: Indices) -> "Data":
        return Data(self.x[rows], self.y[rows], self.groups[rows])

    def cases(self, count: int, seed: int) -> Array:
        """Rows with every value moved by up to 5 %, so that no player can be skipped."""
        rng = np.random.default_rng(seed)
        rows = self.x[rng.integers(len(self.x), size=count)]
        return single(rows * rng.uniform(0.95, 1.05, rows.shape))

    def background(self) -> Array:
        return self.x[np.random.default_rng(0).choice(len(self.x), 100, replace=False)]


def single(values: Array) -> Array:
    """The values at 32 bits, which is all that the peers' trees read."""
    return values.astype(np.float32).astype(np.float64)


def load(width: int = 6) -> Data:
    """The tests. Features beyond the six inputs are computed from them, and count as inputs."""
    path = Path(os.environ.get("BONDLINE_DATA", "")) / "ebr-855.csv"
    if not path.is_file():
        sys.exit("Set BONDLINE_DATA to the folder that holds ebr-855.csv.")
    table = pd.read_csv(path)
    fc, ef, tf, bf, lf, bc = inputs = table[INPUTS].to_numpy(dtype=np.float64).T
    computed = [
        ef * tf,
        bf / bc,
        lf / np.sqrt(1000 * ef * tf / np.sqrt(fc)),
        bf * lf,
        bf * tf,
        lf / bf,
    ]
    x = np.column_stack([*inputs, *computed][:width])
    return Data(
        single(x), table["Pu_kN"].to_numpy(dtype=np.float64), pd.factorize(table["programme"])[0]
    )
