//! What a person sets for a corroded bar. Tables of tests write 0 for stirrups that are not there.

use crate::calculators::concrete;
use crate::inputs::{Choice, Input, Need};
use crate::units::{Megapascals, MicroampsPerSquareCentimetre, Millimetres, Percent, Plain, Unit};

const SURFACES: &[Choice] = &[
    Choice { name: "ribbed", label: "Ribbed", synonyms: &["deformed", "rib"] },
    Choice { name: "plain", label: "Plain", synonyms: &["smooth", "round"] },
];

const STIRRUPS: &[Choice] = &[
    Choice { name: "no", label: "No", synonyms: &["n", "none", "false", "0", "without"] },
    Choice { name: "yes", label: "Yes", synonyms: &["y", "true", "1", "with"] },
];

const SPECIMENS: &[Choice] = &[
    Choice {
        name: "member",
        label: "In a member",
        synonyms: &["beam", "beam end", "beam-end", "slab", "splice"],
    },
    Choice { name: "cube", label: "Cube pull-out", synonyms: &["pullout", "pull-out", "prism"] },
    Choice { name: "cylinder", label: "Cylinder pull-out", synonyms: &[] },
];

pub fn all() -> Vec<Input> {
    [bar(), corrosion(), stirrups(), for_trained_models()].concat()
}

fn bar() -> Vec<Input> {
    vec![
        concrete::strength(),
        Input::number("db_mm", "d_b", "Bar diameter", Millimetres(4.0), Millimetres(60.0))
            .help("Bar", "Nominal diameter, before corrosion.")
            .example(16.0)
            .also(&["d", "diameter", "phi", "rebar diameter", "steel bar diameter"]),
        Input::number("cover_mm", "c", "Cover", Millimetres(5.0), Millimetres(500.0))
            .help("Concrete", "Clear cover from the bar to the nearest face.")
            .example(35.0)
            .also(&["c1", "cb", "bottom cover", "concrete cover", "clear cover"]),
        Input::number("lb_mm", "l_b", "Bond length", Millimetres(10.0), Millimetres(5000.0))
            .help("Bar", "Length of the straight anchorage or lap.")
            .example(240.0)
            .also(&["la", "l", "length", "bonded length", "anchorage length", "embedment length"]),
        Input::number("side_cover_mm", "c_s", "Side cover", Millimetres(5.0), Millimetres(500.0))
            .help("Concrete", "Clear cover to the side face, or half the clear gap to the next bar if that is less.")
            .need(Need::Optional("The side cover is taken as equal to the cover."))
            .also(&["c2", "lateral cover"]),
        Input::choice("surface", "Bar surface", SURFACES)
            .help("Bar", "Plain bars, common in old structures, have far less bond.")
            .also(&["BT", "bar type", "rebar type"]),
        Input::number("fy_MPa", "f_y", "Yield strength", Megapascals(150.0), Megapascals(2000.0))
            .help("Bar", "With it, the result also gives the yield force of the corroded section.")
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
        Input::number("corrosion_pct", "X", "Mass loss", Percent(0.0), Percent(80.0))
            .help("Corrosion", "Steel lost along the bond length; 0 for a sound bar. Enter this, the crack, or both.")
            .need(Need::Optional(""))
            .example(5.0)
            .also(&["CL", "eta", "η", "corrosion", "corrosion level", "corrosion degree", "weight loss"]),
        Input::number("crack_mm", "w", "Crack width", Millimetres(0.0), Millimetres(10.0))
            .help("Corrosion", "Mean width, at the surface, of the crack that runs along the bar.")
            .need(Need::Optional(""))
            .also(&["wavg", "wcr", "crack", "corrosion crack width", "mean corrosion crack width"]),
    ]
}

fn stirrups() -> Vec<Input> {
    vec![
        Input::choice("stirrups", "Stirrups", STIRRUPS)
            .help("Stirrups", "Whether sound stirrups enclose the bar along its bond length.")
            .need(Need::Optional("Stirrups are only counted if their diameter is given."))
            .also(&["links"]),
        Input::number(
            "stirrup_db_mm",
            "d_st",
            "Stirrup diameter",
            Millimetres(0.0),
            Millimetres(25.0),
        )
        .help("Stirrups", "What is left of it after corrosion. A stirrup has two legs.")
        .need(Need::Optional(""))
        .also(&["link diameter"]),
        Input::number(
            "stirrup_spacing_mm",
            "s_st",
            "Stirrup spacing",
            Millimetres(0.0),
            Millimetres(1000.0),
        )
        .help("Stirrups", "Centre to centre, along the bar.")
        .need(Need::Optional(""))
        .also(&["link spacing"]),
        Input::count("bars", "n_b", "Bars in a stirrup", 20)
            .help("Stirrups", "The anchored bars that share one stirrup.")
            .need(Need::Optional(""))
            .also(&["n", "number of bars", "number of steel bars"]),
    ]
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
