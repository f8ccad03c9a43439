"""The section solvers that the default model of `flexure` calls, on NumPy's arrays.

Their arguments and outputs are those of src/codes/solvers.rs. They solve all rows at once, by the
same method and to the same tolerance.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

# An array with one value for each row, or one number for all of them.
Column = Any

STEEL_MODULUS = 200_000.0
TOLERANCE = 1e-13
MOST_STEPS = 100


def root(low: Column, high: Column, function: Callable[[Column], Column]) -> Column:
    """Where a rising function crosses zero: false position with the rule of Anderson and Björck."""
    older, at_older, newer, at_newer = high, function(high), low, function(low)
    small = TOLERANCE * np.abs(at_newer)
    is_open = np.True_
    for _ in range(MOST_STEPS):
        step = at_newer * (newer - older) / (at_newer - at_older)
        following = np.where(is_open, newer - step, newer)
        at_following = function(following)
        is_open = (np.abs(at_following) > small) & (following != newer)
        if not is_open.any():
            break
        same_side = (at_following > 0) == (at_newer > 0)
        progress = 1 - at_following / at_newer
        at_older = np.where(same_side, at_older * np.where(progress > 0.1, progress, 0.5), at_newer)
        older, newer, at_newer = np.where(same_side, older, newer), following, at_following
    return following


def parabola(*arguments: Column) -> list[Column]:
    """The neutral axis at failure, the concrete's force in kN, and the depth of its line."""
    web, overhang, flange, area, depth, top_area, top_depth = arguments[:7]
    stiffness, frp_depth, initial_strain, limit = arguments[7:11]
    yield_stress, strength, peak, crushing, exponent = arguments[11:]

    def curvature_at(axis: Column) -> Column:
        return np.minimum(crushing / axis, (limit + initial_strain) / (frp_depth - axis))

    def summed(of_zone: Callable[[Column], Column], axis: Column) -> Column:
        whole = (web + overhang) * of_zone(axis)
        if np.any(overhang):
            return whole - overhang * of_zone(np.maximum(axis - flange, 0))
        return whole

    def gap(height: Column, rise: Column, order: int) -> Column:
        left = np.maximum(1 - height / rise, 0)
        is_square = order == 1 and np.all(exponent == 2)
        power = left * left * left if is_square else left ** (exponent + order)
        return (1 - power) / (exponent + order)

    def stressed_area(axis: Column, rise: Column) -> Column:
        return summed(lambda height: height - rise * gap(height, rise, 1), axis)

    def net_compression(axis: Column) -> Column:
        curvature = curvature_at(axis)
        net = strength * stressed_area(axis, peak / curvature)
        for bars, bars_depth in ((area, depth), (top_area, top_depth)):
            if np.any(bars):
                elastic = STEEL_MODULUS * curvature * (bars_depth - axis)
                net = net - bars * np.clip(elastic, -yield_stress, yield_stress)
        return net - stiffness * np.maximum(curvature * (frp_depth - axis) - initial_strain, 0)

    axis = root(1e-7 * frp_depth, frp_depth, net_compression)
    rise = peak / curvature_at(axis)
    stressed = stressed_area(axis, rise)
    moment = summed(lambda h: h * h / 2 - rise * rise * (gap(h, rise, 1) - gap(h, rise, 2)), axis)
    return [axis, strength * stressed / 1000, axis - moment / stressed]


def cracked(*arguments: Column) -> list[Column]:
    """The neutral axis of the cracked, elastic section, and its second moment of area."""
    web, overhang, flange, area, depth, top_area, top_depth = arguments[:7]
    stiffness, frp_depth, _, _, modulus = arguments[7:]
    layers = [
        (area * STEEL_MODULUS / modulus, depth),
        (top_area * STEEL_MODULUS / modulus, top_depth),
        (stiffness / modulus, frp_depth),
    ]
    total, moment = sum(a for a, _ in layers), sum(a * d for a, d in layers)

    def balance(width: Column, area: Column, moment: Column) -> Column:
        return 2 * moment / (area + np.sqrt(area * area + 2 * width * moment))

    in_flange = balance(web + overhang, total, moment)
    in_web = balance(web, total + overhang * flange, moment + overhang * flange * flange / 2)
    axis: Column = np.where(in_flange > flange, in_web, in_flange)
    concrete = ((web + overhang) * axis**3 - overhang * np.maximum(axis - flange, 0) ** 3) / 3
    return [axis, concrete + sum(a * (d - axis) ** 2 for a, d in layers)]


SOLVERS = {
    "parabola": parabola,
    "plain_parabola": parabola,
    "cracked": cracked,
    "plain_cracked": cracked,
}
