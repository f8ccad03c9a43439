//! A beam or slab strip in bending, strengthened with FRP on its tension face.

mod checks;
mod drawings;
mod ends;
mod formulas;
mod inputs;
mod joint;
mod layouts;
mod section;
mod sketch;

use std::sync::LazyLock;

use super::frp;
use crate::calculator::{Calculator, Job, Output, Rule, Severity, Step, shipped};
use crate::codes::{aci_440_2r_17 as aci, solvers};
use crate::units::Unit::{KilonewtonMetres, Plain};

/// The `flexure` calculator.
pub static FLEXURE: LazyLock<Calculator> = LazyLock::new(|| Calculator {
    name: "flexure",
    title: "Bending",
    summary: "The bending strength of a beam or slab with FRP plates, sheets or strips in grooves.",
    job: Job::Member,
    inputs: inputs::all(),
    groups: inputs::groups(),
    result: Output::new("Mu_kNm", "M_u", "Peak moment", KilonewtonMetres, "said_wu").also(&[
        "M",
        "Mmax",
        "Mtest",
        "Mexp",
        "moment",
        "ultimate moment",
        "failure moment",
    ]),
    steps: [&section::STEPS[..], &[aci::bending::GROOVE_SHARE, SHARE], &checks::steps()].concat(),
    solvers: solvers::ALL.iter().chain(&joint::SOLVERS).collect(),
    formulas: formulas::all(),
    rules: [section::errors(), remarks()].concat(),
    details: vec![Output::new(
        "plain_kNm",
        "M_u,0",
        "Mean strength without FRP",
        KilonewtonMetres,
        "plain",
    )],
    // In every test the FRP carried at least 15 % of the moment.
    onset: Some("if(system.nsm, 0, min(share / 0.15, 1))"),
    scatter_stays: true,
    untested: Some("system.nsm"),
    ranged: ranged(),
    checks: checks::all(),
    presets: frp::PRESETS.into(),
    features: vec!["share", "ln(K)", "r", "ln(fc_MPa)", "ln(h_mm)"],
    default_model: "gpr",
    advice: "It shows what tests of such beams carried, in which the ends of the FRP held. The \
             standard gives the resistance, whichever method is chosen.",
    site_test: "Enter the moment at which each strengthened beam failed in bending.",
    shipped: vec![
        shipped!("flexure", "gpr"),
        shipped!("flexure", "forest"),
        shipped!("flexure", "stack"),
        shipped!("flexure", "dnn"),
    ],
    sketch: Some(sketch::draw),
    ..Calculator::default()
});

const SHARE: Step = Step::new("share", "said_wu.Mf / said_wu.M").shown(
    "s_f",
    "The FRP's share of the moment",
    Plain,
);

fn remarks() -> Vec<Rule> {
    vec![
        Rule::new(
            Severity::Warning,
            "As_mm2",
            "said_wu.crushes & not(system.nsm)",
            "In a test, the concrete may crush first. The tested beams all debonded or ruptured.",
        ),
        Rule::new(
            Severity::Note,
            "bf_mm",
            "share < 0.15 & not(system.nsm)",
            "The FRP carries less of the moment than in any test, so the learned correction fades.",
        ),
        Rule::new(
            Severity::Note,
            "dead_kNm",
            "not(given(dead))",
            "With no dead moment, the beam is taken as unloaded while the FRP is bonded.",
        ),
        Rule::new(
            Severity::Note,
            "d_top_mm",
            "As_top > 0 & not(given(d_top_mm))",
            "The top steel is taken to have the same cover as the tension steel.",
        ),
    ]
}

/// The section analysis takes care of sizes, so the tests' ranges are mostly those of ratios.
fn ranged() -> Vec<(&'static str, &'static [&'static str])> {
    let by_ratios: [(&str, &[&str]); 3] =
        [("As_mm2", &["rho"]), ("tf_mm", &["K"]), ("bf_mm", &["r"])];
    let unranged = [
        "b_mm",
        "d_mm",
        "bars",
        "bar_mm",
        "plies",
        "system",
        "flange_b_mm",
        "flange_t_mm",
        "As_top_mm2",
        "d_top_mm",
    ];
    by_ratios.into_iter().chain(unranged.map(|name| (name, &[][..]))).collect()
}
