//! What a person sets for a beam, and which of it belongs together in an explanation.

use crate::calculator::Player;
use crate::calculators::{beam, concrete, frp};
use crate::codes::choices::{self, PRECURED, WET_LAYUP};
use crate::codes::en_1992_1_1_2004::bending::long_term_factor;
use crate::inputs::{Choice, Input, Need};
use crate::units::{
    KilonewtonMetres, KilonewtonsPerMetre, Megapascals, Millimetres, SquareMillimetres, Unit,
};

const STEEL: &str = "Steel";
const FRP: &str = "FRP";
const LOADS: &str = "Span and loads";
const ENDS: &str = "Ends of the FRP";
const FLANGE: &str = "Flange and top steel";

const OPTIONAL: Need = Need::Optional("");

const SYSTEMS: &[Choice] = &[
    PRECURED,
    WET_LAYUP,
    Choice { name: "nsm", label: "In grooves", synonyms: &["groove", "grooves", "grooved"] },
];

const LIVE_LOADS: &[Choice] = &[
    Choice { name: "transient", label: "Transient", synonyms: &[] },
    Choice { name: "sustained", label: "Sustained", synonyms: &["storage"] },
];

const END_WRAPS: &[Choice] = &[
    Choice { name: "no", label: "No", synonyms: &["none"] },
    Choice { name: "yes", label: "Yes", synonyms: &["u"] },
];

pub fn all() -> Vec<Input> {
    let mut choices = choices::for_frp(SYSTEMS);
    // Grooves change the estimate too.
    for input in choices.iter_mut().filter(|input| input.name == "system") {
        input.check_only = false;
        input.help = "Plates from the factory, sheets saturated on site, or strips in grooves.";
    }
    let concrete = vec![concrete::strength(), beam::width(), beam::height(), beam::depth()];
    [
        concrete,
        steel(),
        flange(),
        strengthening(),
        loads(),
        ends(),
        choices,
        vec![long_term_factor()],
    ]
    .concat()
}

pub fn groups() -> Vec<Player> {
    vec![
        Player::group(
            "section",
            "Section",
            &["h_mm", "b_mm", "d_mm", "flange_b_mm", "flange_t_mm", "d_top_mm"],
        ),
        Player::group("steel", "Steel", &["As_mm2", "bars", "bar_mm", "fy_MPa", "As_top_mm2"]),
        Player::group("frp_product", "FRP product", &["tf_mm", "Ef_GPa", "ffu_MPa", "system"]),
        Player::group("frp_layout", "FRP layout", &["bf_mm", "plies"]),
        Player::group(
            "loading",
            "Loading",
            &["dead_kNm", "dead_udl_kN_m", "span_mm", "shear_span_mm", "plate_end_mm"],
        ),
    ]
}

fn length(
    name: &'static str,
    symbol: &'static str,
    label: &'static str,
    limits: [f64; 2],
) -> Input {
    Input::number(name, symbol, label, Millimetres(limits[0]), Millimetres(limits[1]))
}

fn steel() -> Vec<Input> {
    vec![
        beam::tension_steel()
            .help(
                STEEL,
                "The area of all tension bars. Or clear it, and give their count and size.",
            )
            .example(603.0)
            .unless("bars"),
        Input::count("bars", "n_s", "Bars", 100)
            .help(STEEL, "The number of tension bars, in place of their area.")
            .need(OPTIONAL)
            .also(&["number of bars"]),
        length("bar_mm", "Ø", "Bar size", [4.0, 60.0])
            .help(STEEL, "Their diameter. A US bar's number is its diameter in eighths of an inch.")
            .need(OPTIONAL)
            .also(&["db", "bar diameter"]),
        Input::number("fy_MPa", "f_y", "Yield strength", Megapascals(150.0), Megapascals(900.0))
            .help(STEEL, "Characteristic or specified for a design, and measured for a test.")
            .example(500.0)
            .us(Unit::Ksi)
            .also(&["fyk", "yield stress"]),
    ]
}

fn strengthening() -> Vec<Input> {
    vec![
        frp::modulus().example(165.0),
        frp::ply_thickness().example(1.2),
        length("bf_mm", "b_f", "FRP width", [1.0, 5000.0])
            .help(FRP, "Of all plates or sheets side by side. In grooves, of one strip.")
            .example(150.0)
            .also(&["bp", "bfrp", "plate width", "sheet width"]),
        frp::plies().help(FRP, "The number of layers. In grooves, the number of strips."),
        frp::tensile_strength().need(Need::Required).example(2800.0),
    ]
}

fn loads() -> Vec<Input> {
    let moment = |name, symbol, label| {
        Input::number(name, symbol, label, KilonewtonMetres(0.0), KilonewtonMetres(100_000.0))
    };
    let uniform = |name, symbol, label| {
        Input::number(name, symbol, label, KilonewtonsPerMetre(0.0), KilonewtonsPerMetre(5000.0))
    };
    vec![
        length("span_mm", "L", "Span", [500.0, 60_000.0])
            .help(LOADS, "Of a simply supported beam. With it, the ends of the FRP are checked.")
            .need(OPTIONAL)
            .example(6000.0),
        moment("dead_kNm", "M_G", "Dead moment")
            .help(LOADS, "In service, with the beam's own weight. It acts while the FRP is bonded.")
            .need(OPTIONAL)
            .example(40.0)
            .also(&["MDL"]),
        moment("live_kNm", "M_Q", "Live moment")
            .help(LOADS, "In service, after strengthening.")
            .need(OPTIONAL)
            .example(50.0)
            .also(&["MLL"])
            .for_check(),
        uniform("dead_udl_kN_m", "g", "Uniform dead load")
            .help(LOADS, "In place of the dead moment. Include the beam's own weight.")
            .need(OPTIONAL)
            .also(&["gk"]),
        uniform("live_udl_kN_m", "q", "Uniform live load")
            .help(LOADS, "In place of the live moment.")
            .need(OPTIONAL)
            .also(&["qk"])
            .for_check(),
        Input::choice("live_duration", "Kind of live load", LIVE_LOADS)
            .help(
                LOADS,
                "A sustained load, as in a store, counts in full in the strengthening limit.",
            )
            .for_check(),
        beam::shear_span()
            .help(LOADS, "From a support to the nearest point load. Leave empty if there is none.")
            .need(OPTIONAL),
    ]
}

fn ends() -> Vec<Input> {
    vec![
        length("plate_end_mm", "a_f", "Plate end", [0.0, 30_000.0])
            .help(ENDS, "From a support to the end of the FRP. Left empty, it is 50 mm.")
            .need(OPTIONAL),
        Input::choice("end_wraps", "U-wraps at the ends", END_WRAPS)
            .help(ENDS, "U-wraps over each end stop the cover from peeling off.")
            .example(1.0)
            .for_check(),
    ]
}

fn flange() -> Vec<Input> {
    let (least, most) = (SquareMillimetres(0.0), SquareMillimetres(100_000.0));
    vec![
        length("flange_b_mm", "b_eff", "Flange width", [40.0, 10_000.0])
            .help(FLANGE, "The effective width of a compressed flange, with the web.")
            .need(OPTIONAL),
        length("flange_t_mm", "h_f", "Flange thickness", [10.0, 1000.0])
            .help(FLANGE, "The thickness of that flange.")
            .need(OPTIONAL),
        Input::number("As_top_mm2", "A_s2", "Top steel", least, most)
            .help(FLANGE, "The area of the bars near the compressed face.")
            .need(OPTIONAL)
            .also(&["compression steel"]),
        length("d_top_mm", "d_2", "Depth of top steel", [5.0, 1000.0])
            .help(FLANGE, "From the compressed face to their centres.")
            .need(OPTIONAL),
    ]
}
