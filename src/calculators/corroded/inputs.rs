//! What a person sets for a corroded bar.

use super::checks::LONGEST;
use super::laws;
use crate::calculators::{CORROSION, bar, concrete, stirrups};
use crate::codes::choices;
use crate::inputs::{Choice, Input, Need};
use crate::units::{
    Kilonewtons, Megapascals, MicroampsPerSquareCentimetre, Millimetres, Percent, Plain, Unit,
};

const JOINT: &str = "Anchorage or lap";

const SPECIMENS: &[Choice] = &[
    Choice {
        name: "member",
        label: "In a member",
        synonyms: &["beam", "beam end", "beam-end", "slab", "splice"],
    },
    Choice { name: "cube", label: "Cube pull-out", synonyms: &["pullout", "pull-out", "prism"] },
    Choice { name: "cylinder", label: "Cylinder pull-out", synonyms: &[] },
];

const JOINTS: &[Choice] = &[
    Choice { name: "anchorage", label: "Anchorage", synonyms: &["development"] },
    Choice { name: "lap", label: "Lap", synonyms: &["splice", "lap splice"] },
];

const ENDS: &[Choice] = &[
    Choice { name: "straight", label: "Straight", synonyms: &[] },
    Choice { name: "hook", label: "Hook or bend", synonyms: &["hooked", "bend", "bent"] },
];

const BONDS: &[Choice] = &[
    Choice { name: "good", label: "Good", synonyms: &["bottom"] },
    Choice { name: "poor", label: "Poor", synonyms: &["top", "other"] },
];

pub fn all() -> Vec<Input> {
    [bar(), corrosion(), links(), for_trained_models(), joint(), demand()].concat()
}

fn length(
    name: &'static str,
    symbol: &'static str,
    label: &'static str,
    limits: [f64; 2],
) -> Input {
    Input::number(name, symbol, label, Millimetres(limits[0]), Millimetres(limits[1]))
}

fn bar() -> Vec<Input> {
    vec![
        concrete::strength(),
        length("db_mm", "d_b", "Bar diameter", [4.0, 60.0])
            .help("Bar", "Nominal diameter, before corrosion.")
            .example(16.0)
            .also(&["d", "diameter", "phi", "rebar diameter", "steel bar diameter"]),
        length("cover_mm", "c", "Cover", [0.0, 500.0])
            .help("Concrete", "Clear cover from the bar to the nearest face.")
            .example(35.0)
            .also(&["c1", "cb", "bottom cover", "concrete cover", "clear cover"]),
        length("lb_mm", "l_b", "Bond length", [10.0, LONGEST])
            .help(JOINT, "Length of the anchorage or lap that is provided, in sound cover.")
            .example(240.0)
            .also(&["la", "l", "length", "bonded length", "anchorage length", "embedment length"]),
        length("side_cover_mm", "c_s", "Side cover", [0.0, 500.0])
            .help("Concrete", "To the side face, or half the clear gap to the next bar if less.")
            .need(Need::Optional("The side cover is taken as equal to the cover."))
            .also(&["c2", "lateral cover"]),
        bar::surface(),
        Input::number("fy_MPa", "f_y", "Yield strength", Megapascals(150.0), Megapascals(2000.0))
            .help("Bar", "Characteristic or specified, before corrosion. The check needs it.")
            .need(Need::Optional("Yield of the bar is not checked."))
            .example(500.0)
            .us(Unit::Ksi)
            .also(&["yield stress", "bar yield strength", "steel yield strength"]),
        Input::choice("specimen", "Situation", SPECIMENS)
            .help("Bar", "A bar in a real member, or a laboratory pull-out, which reads higher.")
            .also(&["specimen type", "test type"]),
    ]
}

fn corrosion() -> Vec<Input> {
    vec![
        bar::mass_loss()
            .help(CORROSION, "Steel lost along the bond; 0 for a sound bar. One measure is enough.")
            .need(Need::Optional(""))
            .example(5.0),
        length("crack_mm", "w", "Crack width", [0.0, 10.0])
            .help(CORROSION, "Mean width, at the surface, of the crack that runs along the bar.")
            .need(Need::Optional(""))
            .also(&["wavg", "wcr", "crack", "corrosion crack width", "mean corrosion crack width"]),
        length("remaining_db_mm", "d_r", "Remaining diameter", [2.0, 60.0])
            .help(CORROSION, "Measured on the cleaned bar, where it is thinnest.")
            .need(Need::Optional(""))
            .also(&["remaining_mm", "residual diameter", "measured diameter"]),
        Input::choice("law", "Corrosion law", laws::CHOICES)
            .help(CORROSION, "What a loss of mass leaves of the bond."),
    ]
}

fn links() -> Vec<Input> {
    vec![
        bar::stirrups()
            .help(stirrups::GROUP, "Whether sound stirrups enclose the bar along its bond length.")
            .need(Need::Optional("Stirrups are only counted if their diameter is given.")),
        stirrups::diameter(),
        stirrups::spacing(),
        Input::count("bars", "n_b", "Bars in a stirrup", 20)
            .help(stirrups::GROUP, "The anchored bars that share one stirrup.")
            .need(Need::Optional(""))
            .also(&["n", "number of bars", "number of steel bars"]),
    ]
}

fn joint() -> Vec<Input> {
    vec![
        Input::choice("joint", "Joint", JOINTS)
            .help(JOINT, "The end of a bar, or a lap of two.")
            .for_check(),
        Input::choice("end", "End", ENDS).help(JOINT, "The shape of the bar's end.").for_check(),
        Input::choice("bond", "Bond conditions", BONDS)
            .help(JOINT, "Poor where over 300 mm of fresh concrete was cast below the bar."),
        Input::number("lapped_pct", "ρ_1", "Share lapped", Percent(1.0), Percent(100.0))
            .help(JOINT, "The share of the bars that are lapped at one section.")
            .need(Need::Optional(""))
            .for_check(),
        Input { group: JOINT, ..choices::standard() },
    ]
}

fn demand() -> Vec<Input> {
    let force = (Kilonewtons(0.1), Kilonewtons(5000.0));
    let stress = (Megapascals(5.0), Megapascals(2000.0));
    [
        Input::number("bar_force_kN", "F_Ed", "Design bar force", force.0, force.1)
            .help("Demand", "The factored tension in one bar.")
            .also(&["bar force", "design force", "demand_kN", "NEd"]),
        Input::number("bar_stress_MPa", "σ_sd", "Design bar stress", stress.0, stress.1)
            .help("Demand", "In place of the force: the stress on the original section.")
            .us(Unit::Ksi)
            .also(&["bar stress", "design stress"]),
    ]
    .map(|input| input.need(Need::Optional("")).for_check())
    .into()
}

fn for_trained_models() -> Vec<Input> {
    const GROUP: &str = "For models trained on your tests";
    let current = MicroampsPerSquareCentimetre;
    [
        Input::number("w_c", "w/c", "Water-cement ratio", Plain(0.15), Plain(1.2))
            .help(GROUP, "By mass.")
            .also(&["w/b", "water-to-cement ratio", "water cement ratio"]),
        Input::number(
            "recycled_aggregate_pct",
            "r_a",
            "Recycled aggregate",
            Percent(0.0),
            Percent(100.0),
        )
        .help(GROUP, "Share of the coarse aggregate that is recycled concrete.")
        .also(&["RCA", "replacement ratio"]),
        Input::number("current_uA_cm2", "i", "Current density", current(0.0), current(1e6))
            .help(GROUP, "The current that drove the corrosion in a laboratory.")
            .also(&["icorr", "corrosion current density"]),
        Input::number(
            "stirrup_fy_MPa",
            "f_yt",
            "Stirrup yield strength",
            Megapascals(0.0),
            Megapascals(2000.0),
        )
        .help(GROUP, "0 where there are no stirrups.")
        .us(Unit::Ksi),
    ]
    .map(|input| input.need(Need::Optional("")))
    .into()
}
