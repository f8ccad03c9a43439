//! The share of a beam's bending strength that corrosion of its tension bars has left.

mod sketch;

use std::sync::LazyLock;

use super::{bar, beam, concrete};
use crate::calculator::Severity::{Error, Note, Warning};
use crate::calculator::{
    Calculator, Checks, Formula, Job, Mode, Output, Role, Rule, Source, Step, shipped,
};
use crate::inputs::{Choice, Input, Need};
use crate::units::{KilonewtonMetres, Unit};

const ANCHORAGES: &[Choice] = &[
    Choice { name: "straight", label: "Straight", synonyms: &["none"] },
    Choice { name: "hooked", label: "Hooked", synonyms: &["hook", "bent"] },
];

/// The `residual` calculator.
pub static RESIDUAL: LazyLock<Calculator> = LazyLock::new(|| Calculator {
    name: "residual",
    title: "Corroded beams",
    summary: "The share of a beam's bending strength that is left when its tension bars corrode.",
    job: Job::Corrosion,
    inputs: inputs(),
    result: Output::new("ratio", "M_c/M_0", "Share of strength left", Unit::Plain, "trend")
        .also(&["residual ratio", "residual capacity", "residual strength"]),
    steps: steps(),
    formulas: vec![area_loss()],
    rules: vec![
        beam::DEPTH_RULE,
        Rule::new(
            Error,
            "As_mm2",
            "As_mm2 > 0.15 * b_mm * or(h_mm, d_mm)",
            "This much steel does not fit in the section. Check its area and the section's size.",
        ),
        Rule::new(
            Error,
            "sound_kNm",
            "given(design_moment_kNm) & not(given(sound_kNm))",
            "Enter the sound moment, which the design moment is set against.",
        ),
        Rule::new(
            Note,
            "model",
            "1",
            "Nearly all the tests behind the shipped models were accelerated, and most were small \
             beams. Natural corrosion may differ. Use this to rank members and to plan a survey: \
             it gives no OK.",
        ),
        Rule::new(
            Warning,
            "corrosion_pct",
            "corrosion_pct > 30",
            "Few tests lost over 30 %. Most kept more strength than steel: do not count on that.",
        ),
    ],
    details: vec![
        moment("moment_kNm", "M_c", "Moment that is left", "estimate * sound_kNm"),
        Output::new(
            "area_ratio",
            "A_c/A_0",
            "Share left by the rule of area loss",
            Unit::Plain,
            "area",
        ),
    ],
    cap: Some("1"),
    // A slightly corroded beam can be stronger than its control.
    tests_may_exceed_cap: true,
    onset: Some("onset"),
    ranged: vec![("corrosion_pct", &["loss"]), ("shear_span_mm", &["span"])],
    checks: checks(),
    features: vec!["ln(span)"],
    default_model: "gpr",
    advice: "It falls steadily with the loss of mass, and its scatter grows with it. Nearly all \
             its tests were corroded quickly in a laboratory, so natural pitting may do more harm.",
    site_test: "Enter each corroded beam's peak moment over that of a sound one like it.",
    shipped: vec![
        shipped!("residual", "gpr"),
        shipped!("residual", "forest"),
        shipped!("residual", "stack"),
    ],
    sketch: Some(sketch::draw),
    ..Calculator::default()
});

fn inputs() -> Vec<Input> {
    let describing = [concrete::strength(), beam::width(), beam::height(), beam::depth()];
    let optional = |input: Input| Input { example: None, ..input.need(Need::Optional("")) };
    let (least, most) = (KilonewtonMetres(0.01), KilonewtonMetres(1e5));
    let mut inputs = vec![
        bar::mass_loss()
            .help(bar::CORROSION, "Mean loss of the tension bars, where the moment is greatest.")
            .example(10.0),
        Input::number("sound_kNm", "M_0", "Sound moment", least, most)
            .help(beam::GROUP, "The bending strength without corrosion.")
            .need(Need::Optional(""))
            .example(180.0)
            .for_check(),
        beam::shear_span().need(Need::Optional("The shear span is taken as 500 mm or more.")),
    ];
    let for_other_models = describing.into_iter().chain([
        beam::tension_steel(),
        bar::surface(),
        Input::choice("anchorage", "Ends of the bars", ANCHORAGES)
            .help("", "Whether the tension bars end in hooks."),
        bar::stirrups().help("", "Whether stirrups enclose the tension bars."),
    ]);
    let group = "For the forest, the stack and your own models";
    inputs.extend(for_other_models.map(|input| Input { group, ..optional(input) }));
    inputs.push(
        Input::number("design_moment_kNm", "M_Ed", "Design moment", least, most)
            .help("Demand", "The factored moment that the beam must carry.")
            .need(Need::Optional(""))
            .also(&["demand_kNm"])
            .for_check(),
    );
    inputs
}

fn steps() -> Vec<Step> {
    vec![
        // A loss below the least that was tested is not outside the tests: none is known exactly.
        Step::new("loss", "max(corrosion_pct, 1)").shown("X", "Mass loss, from 1 %", Unit::Percent),
        Step::new("eta", "corrosion_pct / 100").shown("η", "Mass loss as a fraction", Unit::Plain),
        Step::new("trend", "sqrt(1 - eta)").shown("k_η", "Steady loss", Unit::Plain),
        Step::new("onset", "1 - exp(-corrosion_pct / 3)").shown(
            "k_0",
            "Share of the early loss, from cracking and lost bond, that has set in",
            Unit::Plain,
        ),
        Step::new("span", "min(500, shear_span_mm)").shown(
            "a",
            "Shear span, up to 500 mm",
            Unit::Millimetres,
        ),
        Step::new("share", "if(demand <= 1.5, demand)").shown("m", "Share entered", Unit::Plain),
        Step::new("needed", "max(or(design_moment_kNm / sound_kNm, share), share)").shown(
            "m_Ed",
            "Share of the sound strength that is needed",
            Unit::Plain,
        ),
    ]
}

fn area_loss() -> Formula {
    Formula {
        name: "area",
        title: "Rule of area loss",
        source: "Common practice",
        role: Role::Mean,
        remark: "Strength in proportion to the steel that is left. Three quarters of the tests \
                 fell below it.",
        steps: vec![Step::new("ratio", "1 - eta").shown("M_c/M_0", "Share left", Unit::Plain)],
    }
}

fn moment(
    name: &'static str,
    symbol: &'static str,
    label: &'static str,
    expr: &'static str,
) -> Output {
    Output::new(name, symbol, label, Unit::KilonewtonMetres, expr)
}

/// The demand is the share of the sound strength that the beam needs. It can fail, and never pass.
fn checks() -> Checks {
    let strength = Mode::new("estimate", "Strength that is left", Source::Other("The estimate"))
        .cap("estimate")
        .not_verified(
            "model",
            "1",
            "No code covers a corroded beam, and nearly all the tests were accelerated. Measure \
             the bars, and assess the section and its anchorages with what is left.",
        );
    Checks {
        demand: "needed",
        demand_label: "Share of the sound strength needed",
        demand_inputs: vec!["design_moment_kNm"],
        modes: vec![Mode { demand: Some("needed"), ..strength }],
        rules: vec![Rule::new(
            Warning,
            "demand",
            "given(demand) & not(given(share))",
            "The demand is not checked: it must be a share of the sound strength, such as 0.7. \
             Enter a moment as the design moment (design_moment_kNm).",
        )],
        details: vec![moment(
            "characteristic_kNm",
            "M_c,k",
            "Moment that 5 % of tests fall below",
            "characteristic * sound_kNm",
        )],
        leading: vec!["moment_kNm", "characteristic_kNm"],
        not_checked: &["Shear, anchorage, ductility, deflection, and further corrosion."],
        ..Checks::default()
    }
}
