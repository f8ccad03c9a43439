//! The calculator for externally bonded FRP.

mod accuracy;
mod checks;
mod formulas;
mod inputs;
mod sense;
mod sizing;

use bondline::calculator::{Case, Entry};
use bondline::calculators::ebr::EBR;
use bondline::model::{Model, Prediction};
use bondline::numerics::Rng;

/// The worked example without its tensile strength, and with some inputs changed.
pub fn joint(changes: &[(&str, f64)]) -> Case {
    let example = EBR.inputs.iter().filter_map(|input| Some((input.name, input.example?)));
    let example = example.filter(|(name, _)| *name != "ffu_MPa");
    EBR.case(example.chain(changes.iter().copied())).unwrap()
}

/// A valid case from anywhere within the limits, without a tensile strength. One in eight values is
/// at a limit.
pub fn any_joint(rng: &mut Rng) -> Case {
    loop {
        let draw = |[low, high]: [f64; 2]| {
            low * libm::pow(high / low, rng.between(-0.07, 1.07).clamp(0.0, 1.0))
        };
        let values: Vec<f64> = EBR.inputs.iter().map(|input| input.limits).map(draw).collect();
        let entry = |index: usize| match EBR.inputs[index].name {
            "ffu_MPa" => Entry::Blank,
            _ if EBR.inputs[index].check_only => Entry::Blank,
            "plies" => Entry::Number(values[index].sqrt().floor()),
            _ => Entry::Number(values[index]),
        };
        if let Ok(case) = EBR.case_from(entry) {
            return case;
        }
    }
}

pub fn model(name: &str) -> Model {
    EBR.model(Some(name)).unwrap()
}

fn predict(case: &Case) -> Prediction {
    model("gpr").predict(case).unwrap()
}
