//! The calculator for beams in bending.

mod checks;
mod estimates;
mod examples;

use bondline::calculator::{Case, Entry};
use bondline::calculators::flexure::FLEXURE;
use bondline::checks::{Assessment, Checker, ModeResult};
use bondline::numerics::Rng;
use bondline::units::System;

/// The worked example with the `changes`, written as in a link. An empty value leaves an input out.
fn try_beam(changes: &str) -> bondline::Result<Case> {
    let example = FLEXURE.inputs.iter().filter_map(|it| Some((it.name, it.example?.into())));
    let changes = changes.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    FLEXURE.case(example.chain(changes.map(|(name, text)| (name, Entry::from(text)))))
}

fn beam(changes: &str) -> Case {
    try_beam(changes).unwrap()
}

/// A computed beam of any size, from lightly to heavily reinforced, with no span and no loads.
fn random_beam(rng: &mut Rng) -> Case {
    let (b, h) = (rng.between(120.0, 1000.0), rng.between(150.0, 1200.0));
    let d = h * rng.between(0.75, 0.95);
    let steel = b * d * libm::exp(rng.between(-6.2, -3.2));
    let products = [[165.0, 1.2, 2800.0], [230.0, 0.167, 3400.0], [73.0, 0.35, 900.0]];
    let [modulus, thickness, strength] = products[rng.below(3)];
    let flange = match rng.below(3) {
        0 => format!("flange_b_mm={} flange_t_mm={}", b * rng.between(1.0, 4.0), 0.15 * h),
        _ => String::new(),
    };
    beam(&format!(
        "span_mm= dead_kNm= live_kNm= fc_MPa={} b_mm={b} h_mm={h} d_mm={d} As_mm2={steel} \
         fy_MPa={} Ef_GPa={modulus} tf_mm={thickness} ffu_MPa={strength} bf_mm={} \
         plies={} {flange}",
        rng.between(15.0, 70.0),
        rng.between(250.0, 600.0),
        b * rng.between(0.1, 1.0),
        1 + rng.below(3),
    ))
}

fn checker() -> Checker {
    Checker::new(&FLEXURE.model(None).unwrap()).unwrap()
}

fn assess(case: &Case, demand: Option<f64>) -> Assessment {
    checker().assess(case, demand, System::Si).unwrap()
}

fn mode<'a>(assessment: &'a Assessment, name: &str) -> &'a ModeResult {
    assessment.modes.iter().find(|it| it.mode.name == name).expect(name)
}

fn value(case: &Case, expression: &str) -> f64 {
    case.evaluate(expression).unwrap().expect(expression)
}

/// Asserts that `actual` is within a `share` of `expected`.
#[track_caller]
fn assert_within(actual: f64, expected: f64, share: f64) {
    assert!((actual - expected).abs() <= share * expected.abs(), "{actual} is not {expected}");
}
