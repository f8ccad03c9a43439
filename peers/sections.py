"""Solves seeded random beams with fib's structuralcodes, and writes them as computed test values.

The beams are to EN 1992-1-1:2004 with the defaults of `flexure`, and have carbon FRP. The peer
gives the concrete's law, the cracked section and both resistances. Only the FRP's limiting strain,
which it does not know, is worked out here.
"""

import csv
import math
import random
from pathlib import Path

from shapely import Polygon, box
from structuralcodes.geometry import CompoundGeometry, SurfaceGeometry, add_reinforcement
from structuralcodes.materials.basic import ElasticMaterial, ElasticPlasticMaterial
from structuralcodes.materials.concrete import ConcreteEC2_2004
from structuralcodes.sections import BeamSection, calculate_elastic_cracked_properties

OUTPUT = Path("tests/samples/sections-computed.csv")
BEAMS = 60

Beam = dict[str, float]


def random_beam(rng: random.Random) -> Beam:
    """A beam by the names of the calculator's inputs. Half are T beams, half have top steel."""
    width, height = rng.randrange(150, 600, 10), rng.randrange(250, 1000, 10)
    depth = height - rng.randrange(35, 70)
    steel = round(width * depth * math.exp(rng.uniform(math.log(0.003), math.log(0.035))))
    fy = rng.randrange(300, 560, 10)
    beam: Beam = {
        "fc_MPa": rng.randrange(20, 90),
        "b_mm": width,
        "h_mm": height,
        "d_mm": depth,
        "As_mm2": steel,
        "fy_MPa": fy,
        "Ef_GPa": rng.randrange(150, 250, 5),
        "tf_mm": rng.choice([0.111, 0.167, 0.33, 1.2, 1.4]),
        "bf_mm": round(width * rng.uniform(0.2, 1)),
        "ffu_MPa": rng.randrange(900, 3500, 100),
        "dead_kNm": round(rng.uniform(0, 0.4) * steel * fy * depth / 1e6, 1),
    }
    if rng.random() < 0.5:
        beam["flange_b_mm"] = round(width * rng.uniform(1.2, 4))
        beam["flange_t_mm"] = round(height * rng.uniform(0.08, 0.25))
    if rng.random() < 0.5:
        beam["As_top_mm2"] = round(steel * rng.uniform(0.1, 0.6))
        beam["d_top_mm"] = rng.randrange(35, 60)
    return beam


def outline(beam: Beam) -> Polygon:
    """The concrete, with its top at the origin."""
    web = box(-beam["b_mm"] / 2, -beam["h_mm"], beam["b_mm"] / 2, 0)
    if "flange_b_mm" not in beam:
        return web
    half = beam["flange_b_mm"] / 2
    return web.union(box(-half, -beam["flange_t_mm"], half, 0))


def with_layer(
    geometry: SurfaceGeometry | CompoundGeometry, area: float, depth: float, material: object
) -> CompoundGeometry:
    return add_reinforcement(geometry, (0, -depth), math.sqrt(4 * area / math.pi), material)


def frp_limit(beam: Beam, concrete: ConcreteEC2_2004) -> float:
    """The lower of CNR's strains for debonding from a crack and for rupture."""
    modulus, ratio = 1000 * beam["Ef_GPa"], max(beam["bf_mm"] / beam["b_mm"], 0.25)
    width_factor = max(math.sqrt((2 - ratio) / (1 + ratio)), 1)
    energy = width_factor * 0.10 * math.sqrt(concrete.fcm * concrete.fctm)
    debonding = math.sqrt(2 * modulus * energy / beam["tf_mm"]) / 1.5
    return min(debonding, 0.85 * beam["ffu_MPa"] / 1.1) / modulus


def resistance(geometry: CompoundGeometry) -> float:
    calculator = BeamSection(geometry).section_calculator
    return abs(calculator.calculate_bending_strength(tol=1e-3).m_y) / 1e6


def solve(beam: Beam) -> Beam:
    concrete = ConcreteEC2_2004(fck=beam["fc_MPa"] - 8, alpha_cc=0.85, gamma_c=1.5)
    steel = ElasticPlasticMaterial(E=200_000, fy=beam["fy_MPa"] / 1.15, density=7850, eps_su=1)
    plain = with_layer(
        SurfaceGeometry(outline(beam), concrete), beam["As_mm2"], beam["d_mm"], steel
    )
    if "As_top_mm2" in beam:
        plain = with_layer(plain, beam["As_top_mm2"], beam["d_top_mm"], steel)

    stiff = ElasticMaterial(E=concrete.Ecm, density=2400)
    elastic = CompoundGeometry(
        [SurfaceGeometry(outline(beam), stiff, concrete=True), *plain.point_geometries]
    )
    cracked = calculate_elastic_cracked_properties(BeamSection(elastic))
    initial = 1e6 * beam["dead_kNm"] * (beam["h_mm"] + cracked.cz) / cracked.e_iyy_c

    frp = ElasticMaterial(
        E=1000 * beam["Ef_GPa"],
        density=1600,
        ultimate_strain=frp_limit(beam, concrete),
        initial_strain=-initial,
    )
    strengthened = with_layer(plain, beam["tf_mm"] * beam["bf_mm"], beam["h_mm"], frp)
    results = {
        "initial_strain": initial,
        "existing": resistance(plain),
        "strengthened": resistance(strengthened),
    }
    return {name: float(f"{value:.6g}") for name, value in results.items()}


def main() -> None:
    rng = random.Random(1)
    beams = [random_beam(rng) for _ in range(BEAMS)]
    rows = [beam | solve(beam) for beam in beams]
    fullest = max(rows, key=len)
    with OUTPUT.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(fullest), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
