//! The DAfStb guideline on strengthening with bonded reinforcement: carbon strips in grooves.
//!
//! These read `fc_MPa`, `Ef_GPa`, `tf_mm`, `bf_mm`, `Lb_mm`, `edge_mm` and `fibre`, and the step
//! `round`.

use crate::calculator::{Code, Formula, Mode, Role, Status, Step};
use crate::inputs::{Input, Need};
use crate::units::{Megapascals, Plain, Unit};

/// The guideline. Its source does not show the edition.
pub static CODE: Code = Code { name: "dafstb", title: "DAfStb guideline, edition unconfirmed" };

/// What to say when the edge distance is left out.
pub const NEEDS_EDGE: &str = "Enter the edge distance, which the check needs.";

/// The constants that a product's approval gives. The defaults are those of one published example.
pub fn inputs() -> Vec<Input> {
    const GROUP: &str = "Adhesive system, for the design value";
    const STRENGTH: &str = "Characteristic strength, from the system's approval.";
    const LONG_TERM: &str = "The factor for sustained load. From the system's approval.";
    let strength = |name, symbol, label, [least, most]: [f64; 2]| {
        Input::number(name, symbol, label, Megapascals(least), Megapascals(most))
    };
    let factor = |name, symbol, label, [least, most]: [f64; 2]| {
        Input::number(name, symbol, label, Plain(least), Plain(most))
    };
    let inputs = [
        strength("fGt_MPa", "f_Gt", "Adhesive in tension", [5.0, 80.0])
            .help(GROUP, STRENGTH)
            .need(Need::Default(30.0))
            .also(&["fGtk"]),
        strength("fGc_MPa", "f_Gc", "Adhesive, compression", [20.0, 200.0])
            .help(GROUP, STRENGTH)
            .need(Need::Default(90.0))
            .also(&["fGck"]),
        factor("ksys", "k_sys", "Adhesive factor", [0.1, 1.0])
            .help(GROUP, "Scales the adhesive's shear strength. From the system's approval.")
            .need(Need::Default(0.8)),
        factor("kbck", "k_bck", "Concrete factor", [1.0, 8.0])
            .help(GROUP, "The concrete's bond strength over √fcm, in MPa. From the approval.")
            .need(Need::Default(4.5)),
        factor("alpha_G", "α_G", "Adhesive, long term", [0.1, 1.0])
            .help(GROUP, LONG_TERM)
            .need(Need::Default(0.5)),
        factor("alpha_c", "α_c", "Concrete, long term", [0.1, 1.0])
            .help(GROUP, LONG_TERM)
            .need(Need::Default(0.85)),
    ];
    inputs.map(Input::for_check).into()
}

/// The formulas that [`modes`] read: `dafstb` and `dafstb_short`.
pub fn formulas() -> Vec<Formula> {
    vec![long_bond(), short_bond()]
}

fn long_bond() -> Formula {
    Formula {
        name: "dafstb",
        title: "DAfStb",
        source: "DAfStb guideline on strengthening with bonded reinforcement",
        role: Role::Design,
        remark: "For strips with a bond longer than 115 mm; checked on a published example.",
        steps: vec![
            Step::new(
                "tG",
                "ksys * sqrt((2 * fGt_MPa - 2 * sqrt(fGt_MPa^2 + fGc_MPa * fGt_MPa) + fGc_MPa) \
                 * fGt_MPa)",
            )
            .shown("τ_bGk", "Bond strength of the adhesive", Unit::Megapascals),
            Step::new("tc", "kbck * sqrt(fc_MPa)").shown(
                "τ_bck",
                "Bond strength of the concrete",
                Unit::Megapascals,
            ),
            Step::new("gamma", "1.3").shown("γ_BE", "Partial factor for bond", Unit::Plain),
            Step::new("td", "min(alpha_G * tG, alpha_c * tc) / gamma").shown(
                "τ_bd",
                "Design bond strength",
                Unit::Megapascals,
            ),
            Step::new("ar", "if(not(round), min(edge_mm, 150))")
                .shown("a", "Edge distance that counts", Unit::Millimetres)
                .restriction(Status::Unchecked),
            Step::new(
                "P",
                "if(Lb_mm > 115, 0.95 * bf_mm * td * ar^0.25 \
                 * (26.2 + 0.065 * tanh(ar / 70) * (Lb_mm - 115)) / 1000)",
            )
            .shown("P_d", "Design bond force", Unit::Kilonewtons),
        ],
    }
}

fn short_bond() -> Formula {
    Formula {
        name: "dafstb_short",
        title: "DAfStb, short bonds",
        remark: "For bonds up to 115 mm. No example was at hand to check it on, so it gives no \
                 design value.",
        steps: vec![
            Step::new(
                "P",
                "if(Lb_mm <= 115, 0.95 * bf_mm * dafstb.td * dafstb.ar^0.25 \
                 * Lb_mm * (0.4 - 0.0015 * Lb_mm) / 1000)",
            )
            .shown("P_d", "Bond force", Unit::Kilonewtons)
            .status(Status::Unchecked),
        ],
        ..long_bond()
    }
}

/// The bond of a strip. Its scope is that of the published tests, as the guideline's own is not
/// known here.
pub fn modes() -> Vec<Mode> {
    let bond = |resistance| {
        Mode::new("debonding", "Bond in the groove", CODE.source())
            .strength(resistance)
            .needs("edge_mm", NEEDS_EDGE)
            .not_verified(
                "db_mm",
                "round",
                "No checked rule gives a round bar a design value. Use a strip, or enter at least \
                 four site tests of this bar.",
            )
            .not_verified(
                "Ef_GPa",
                "Ef_GPa < 125 | (given(fibre) & not(fibre.carbon))",
                "DAfStb's rule is for carbon strips, of 125 GPa or more.",
            )
            .not_verified(
                "bf_mm",
                "not(round) & (tf_mm < 1 | tf_mm > bf_mm | bf_mm < 10 | bf_mm > 40)",
                "DAfStb's rule is used for strips on edge that are at least 1 mm thick, and 10 to \
                 40 mm wide. Choose such a strip.",
            )
    };
    let short = bond("dafstb_short").when("Lb_mm <= 115").not_verified(
        "Lb_mm",
        "1",
        "DAfStb's rule for bonds up to 115 mm is unchecked. Use a longer bond.",
    );
    vec![bond("dafstb").when("Lb_mm > 115"), short]
}
