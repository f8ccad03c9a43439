"""Bondline's compiled expressions, run on NumPy's arrays. An absent value is NaN."""

import struct
import warnings
from collections.abc import Callable
from functools import reduce

import numpy as np

from peers.engine import Json
from peers.solvers import SOLVERS, Column


def folded(combine: Callable[[Column, Column], Column]) -> Callable[..., Column]:
    return lambda *columns: reduce(combine, columns)


def choose(condition: Column, then: Column, otherwise: Column = np.nan) -> Column:
    if np.ndim(condition) == 0:
        return then if condition > 0 else otherwise
    return np.where(condition > 0, then, otherwise)


def median(*columns: Column) -> Column:
    present = [column for column in columns if not np.isnan(column).all()]
    stacked = np.array(np.broadcast_arrays(*present or [np.nan]))
    with warnings.catch_warnings(action="ignore"):  # A row may have no value at all.
        return (np.nanmedian if np.isnan(stacked).any() else np.median)(stacked, axis=0)


OPERATORS: dict[str, Callable[..., Column]] = {
    "Add": folded(np.add),
    "Subtract": folded(np.subtract),
    "Multiply": folded(np.multiply),
    "Divide": folded(np.divide),
    "Power": lambda a, b: a**b,
    "Negate": np.negative,
    "Less": lambda a, b: (a < b) * 1.0,
    "LessOrEqual": lambda a, b: (a <= b) * 1.0,
    "Greater": lambda a, b: (a > b) * 1.0,
    "GreaterOrEqual": lambda a, b: (a >= b) * 1.0,
    "Equal": lambda a, b: (a == b) * 1.0,
    "And": folded(lambda a, b: ((a > 0) & (b > 0)) * 1.0),
    "Either": folded(lambda a, b: ((a > 0) | (b > 0)) * 1.0),
    "Sqrt": np.sqrt,
    "Ln": np.log,
    "Exp": np.exp,
    "Sin": np.sin,
    "Tan": np.tan,
    "Asin": np.arcsin,
    "Tanh": np.tanh,
    "Min": folded(lambda a, b: choose(b < a, b, a)),
    "Max": folded(lambda a, b: choose(b > a, b, a)),
    "Median": median,
    "If": choose,
    "Or": lambda a, b: choose(np.isnan(a), b, a),
    "Given": lambda a: ~np.isnan(a) * 1.0,
    "Not": lambda a: ~(a > 0) * 1.0,
}


def inputs_read(program: Json) -> set[int]:
    return {node["Input"] for node in program["nodes"] if "Input" in node}


def runner(program: Json) -> Callable[[list[Column]], list[Column]]:
    """A function from a column for each input to a column for each output."""
    steps = [step(node) for node in program["nodes"]]

    def run(inputs: list[Column]) -> list[Column]:
        values: list[Column] = []
        with np.errstate(all="ignore"):
            for each in steps:
                values += each(inputs, values)
        return [values[slot] for slot in program["outputs"]]

    return run


def step(node: Json) -> Callable[[list[Column], list[Column]], list[Column]]:
    """What a node adds to the values, given the inputs and the values so far."""
    [(kind, content)] = node.items()
    if kind == "Input":
        return lambda inputs, _: [inputs[content]]
    if kind == "Constant":
        constant = [np.float64(struct.unpack("d", struct.pack("Q", content))[0])]
        return lambda *_: constant
    if kind == "Solved":
        return lambda *_: []
    what, slots = content
    if kind == "Solve":
        return lambda _, values: SOLVERS[what["name"]](*(values[slot] for slot in slots))
    return lambda _, values: [OPERATORS[what](*(values[slot] for slot in slots))]
