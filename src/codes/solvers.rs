//! The section solvers, as steps see them.
//!
//! They read the shared steps `overhang`, `hf`, `As`, `As_top`, `d_top`, `EA` and `df`. The rest
//! comes from the formula that asks: `ebi` and `efd` for the FRP, `fyd` for the steel, and `fcd`,
//! `Ec`, `ec2`, `ecu` and `n` for the concrete.

use crate::expr::Solver;
use crate::sections::{Bars, Concrete, Frp, Outline, Section};

/// The arguments that [`read_section`] takes, and then those of the materials.
macro_rules! arguments {
    (plain; $($material:literal),*) => {
        arguments!("0", "d_mm", "0", "1"; $($material),*)
    };
    (strengthened; $($material:literal),*) => {
        arguments!("EA", "df", "ebi", "efd"; $($material),*)
    };
    ($($frp:literal),*; $($material:literal),*) => {
        &["b_mm", "overhang", "hf", "As", "d_mm", "As_top", "d_top", $($frp,)* $($material),*]
    };
}

/// Each solver is there twice: for the beam as it was, and with its FRP.
pub static ALL: [Solver; 7] = [
    at_failure("plain_parabola", arguments!(plain; "fyd", "fcd", "ec2", "ecu", "n"), parabola),
    at_failure("parabola", arguments!(strengthened; "fyd", "fcd", "ec2", "ecu", "n"), parabola),
    at_failure("plain_block", arguments!(plain; "fyd", "fcd"), block_of_aci_318),
    at_failure("block", arguments!(strengthened; "fyd", "fcd", "ec2"), block_of_aci_440),
    at_failure("crushing_block", arguments!(strengthened; "fyd", "fcd"), block_of_aci_318),
    elastic("plain_cracked", arguments!(plain; "Ec")),
    elastic("cracked", arguments!("EA", "df", "0", "1"; "Ec")),
];

const fn at_failure(
    name: &'static str,
    arguments: &'static [&'static str],
    solve: fn(&[f64], &mut [f64]),
) -> Solver {
    let outputs = &["axis", "force", "depth"];
    Solver { name, method: "found so that the forces balance", arguments, outputs, solve }
}

const fn elastic(name: &'static str, arguments: &'static [&'static str]) -> Solver {
    let outputs = &["axis", "inertia"];
    Solver { name, method: "of the cracked, elastic section", arguments, outputs, solve: cracked }
}

fn parabola(arguments: &[f64], out: &mut [f64]) {
    if let Some((section, &[fy, strength, peak, crushing, exponent])) = read_section(arguments) {
        fail(&section, Concrete::Parabola { strength, peak, crushing, exponent }, fy, out);
    }
}

fn block_of_aci_318(arguments: &[f64], out: &mut [f64]) {
    if let Some((section, &[fy, strength])) = read_section(arguments) {
        fail(&section, Concrete::Aci318 { strength }, fy, out);
    }
}

fn block_of_aci_440(arguments: &[f64], out: &mut [f64]) {
    if let Some((section, &[fy, strength, peak])) = read_section(arguments) {
        fail(&section, Concrete::Aci440 { strength, peak }, fy, out);
    }
}

fn fail(section: &Section, concrete: Concrete, yield_stress: f64, out: &mut [f64]) {
    let state = section.ultimate(&concrete, yield_stress);
    out.copy_from_slice(&[state.axis, state.concrete.force / 1000.0, state.concrete.depth]);
}

fn cracked(arguments: &[f64], out: &mut [f64]) {
    if let Some((section, &[modulus])) = read_section(arguments) {
        let state = section.cracked(modulus);
        out.copy_from_slice(&[state.axis, state.inertia]);
    }
}

/// The section and the arguments that follow it, unless any is absent.
fn read_section(arguments: &[f64]) -> Option<(Section, &[f64])> {
    if arguments.iter().any(|value| value.is_nan()) {
        return None;
    }
    let (&[web, overhang, flange], rest) = arguments.split_first_chunk()?;
    let (&[area, depth], rest) = rest.split_first_chunk()?;
    let bottom = Bars { area, depth };
    let (&[area, depth], rest) = rest.split_first_chunk()?;
    let top = Bars { area, depth };
    let (&[stiffness, depth, initial_strain, limit], rest) = rest.split_first_chunk()?;
    let frp = Frp { stiffness, depth, initial_strain, limit };
    Some((Section { outline: Outline { web, overhang, flange }, bottom, top, frp }, rest))
}
