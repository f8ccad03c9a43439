//! The fracture energy from the load-deflection curve of a notched beam, as RILEM TC 50-FMC defines
//! it.

use std::sync::LazyLock;

use serde::Serialize;

use super::inputs;
use crate::calculator::{Calculator, Case, Rule, Severity};
use crate::inputs::{Input, Need};
use crate::number::significant;
use crate::units::Kilograms;
use crate::{Error, Result};

/// In m/s².
const GRAVITY: f64 = 9.81;
/// The density, in kg/m³, of a beam that was not weighed.
const DENSITY: f64 = 2400.0;
/// The share of the peak load below which a curve has run to its end.
const TAIL: f64 = 0.05;
/// Plain concrete lies well within these energies, in N/m.
const PLAUSIBLE: [f64; 2] = [15.0, 1000.0];

/// The inputs of [`BeamTest`].
pub static BEAM: LazyLock<Calculator> = LazyLock::new(|| {
    let [depth, width, span, notch] = inputs::beam("Beam");
    let mass = Input::number("mass_kg", "m", "Mass", Kilograms(0.0), Kilograms(100_000.0)).help(
        "Beam",
        "Of the beam between its supports, plus twice any loose loading gear. 0 if the weight was \
         compensated.",
    );
    Calculator {
        name: "beam",
        inputs: vec![
            depth,
            width,
            notch,
            span.need(Need::Optional("")),
            mass.need(Need::Optional("")),
        ],
        rules: vec![
            super::NOTCH_FITS,
            Rule::new(
                Severity::Error,
                "span_mm",
                "not(given(span_mm) | given(mass_kg))",
                "The beam's own weight does work too. Enter the span or the mass, or a mass of 0 \
                 to leave it out.",
            ),
        ],
        ..Calculator::default()
    }
});

/// What a beam's curve gives.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct BeamTest {
    /// The fracture energy in N/m: the sum of the next two.
    #[serde(rename = "GF_N_m")]
    pub energy: f64,
    /// The work of the load over the ligament's area, in N/m.
    #[serde(rename = "from_load_N_m")]
    pub from_load: f64,
    /// The work of the beam's weight over the ligament's area, in N/m.
    #[serde(rename = "from_weight_N_m")]
    pub from_weight: f64,
    /// The mass that was used, in kg.
    #[serde(rename = "mass_kg")]
    pub mass: f64,
    /// The greatest load, in N.
    #[serde(rename = "peak_load_N")]
    pub peak_load: f64,
    /// The deflection from the first point to the last, in mm.
    #[serde(rename = "end_deflection_mm")]
    pub end_deflection: f64,
    /// Reasons for caution.
    pub warnings: Vec<String>,
    /// What was assumed.
    pub notes: Vec<String>,
    /// The curve as it was used: positive, and from a deflection of 0.
    #[serde(skip)]
    pub curve: Vec<[f64; 2]>,
}

impl BeamTest {
    /// Evaluates points of deflection in mm and load in N, in the order of their recording, for a
    /// case of [`BEAM`].
    pub fn new(points: &[[f64; 2]], beam: &Case) -> Result<Self> {
        if *beam.calculator() != *BEAM {
            return Err(Error::refused("A load-deflection curve needs the sizes of its beam."));
        }
        let mut notes = Vec::new();
        let curve = upright(points, &mut notes)?;
        let size = |name: &str| beam.get(name).unwrap_or_default();
        let mass = beam.get("mass_kg").unwrap_or_else(|| {
            let mass = DENSITY * 1e-9 * size("depth_mm") * size("width_mm") * size("span_mm");
            notes.push(format!(
                "The mass between the supports is taken as {} kg, at {DENSITY} kg/m³.",
                significant(mass, 4)
            ));
            mass
        });
        let per_area = 1000.0 / (size("width_mm") * (size("depth_mm") - size("notch_mm")));
        let [end_deflection, _] = curve[curve.len() - 1];
        let (from_load, from_weight) =
            (super::area(&curve) * per_area, mass * GRAVITY * end_deflection * per_area);
        if !(from_load > 0.0 && (from_load + from_weight).is_finite()) {
            return Err(Error::refused(
                "The curve encloses no area. Check its two columns and the order of its rows.",
            ));
        }
        let (energy, peak_load) =
            (from_load + from_weight, curve.iter().fold(0.0, |peak, [_, load]| load.max(peak)));
        let warnings = warnings(&curve, peak_load, energy);
        Ok(Self {
            energy,
            from_load,
            from_weight,
            mass,
            peak_load,
            end_deflection,
            warnings,
            notes,
            curve,
        })
    }
}

/// The curve with positive values, whichever sign the machine gave them, and from a deflection of
/// 0.
fn upright(points: &[[f64; 2]], notes: &mut Vec<String>) -> Result<Vec<[f64; 2]>> {
    let [[start, _], _, .., [end, _]] = *points else {
        return Err(Error::refused("A load-deflection curve needs at least three points."));
    };
    if let Some(at) = points.iter().position(|point| !point.iter().all(|value| value.is_finite())) {
        return Err(Error::refused(format!(
            "Point {} of the curve is not a finite number.",
            at + 1
        )));
    }
    let extreme = points
        .iter()
        .map(|[_, load]| *load)
        .max_by(|a, b| a.abs().total_cmp(&b.abs()))
        .unwrap_or_default();
    if end < start || extreme < 0.0 {
        notes
            .push("Falling deflections or negative loads are taken with the opposite sign.".into());
    }
    let signs = [(end - start).signum(), extreme.signum()];
    Ok(points
        .iter()
        .map(|[deflection, load]| [signs[0] * (deflection - start), signs[1] * load])
        .collect())
}

fn warnings(curve: &[[f64; 2]], peak: f64, energy: f64) -> Vec<String> {
    let ([_, first], [travel, last]) = (curve[0], curve[curve.len() - 1]);
    let percent = |load: f64| significant(100.0 * load / peak, 2);
    let backwards: f64 = curve.windows(2).map(|pair| (pair[0][0] - pair[1][0]).max(0.0)).sum();
    let summit =
        curve.iter().find(|[_, load]| *load == peak).map_or(0.0, |[deflection, _]| *deflection);
    let checks = [
        (last > TAIL * peak).then(|| {
            format!(
                "The curve ends at {} % of its peak. Its tail is missing, so the energy is too \
                 low.",
                percent(last)
            )
        }),
        (first > 4.0 * TAIL * peak).then(|| {
            format!(
                "The curve starts at {} % of its peak, so some work is missing.",
                percent(first)
            )
        }),
        (summit > travel / 2.0).then(|| {
            "The peak comes late. Check that the failure was stable and the rows are in order."
                .into()
        }),
        (backwards > travel).then(|| {
            "The deflection often runs backwards. Check that the rows are in the order of \
             recording."
                .into()
        }),
        (!(PLAUSIBLE[0]..=PLAUSIBLE[1]).contains(&energy)).then(|| {
            "The energy is unusual for plain concrete. Check the units of load and deflection."
                .into()
        }),
    ];
    checks.into_iter().flatten().collect()
}
