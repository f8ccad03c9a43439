//! The bond of a sound bar after Model Code 2010, in N, mm and MPa.

use crate::calculator::{Formula, Role, Status, Step};
use crate::units::Unit;

pub fn steps() -> Vec<Step> {
    vec![
        Step::new("side", "or(side_cover_mm, cover_mm)").shown(
            "c_2",
            "Side cover",
            Unit::Millimetres,
        ),
        Step::new("cd", "min(cover_mm, side) / db_mm").shown(
            "c/d",
            "Least cover over diameter",
            Unit::Plain,
        ),
        Step::new("ld", "lb_mm / db_mm").shown("l/d", "Bond length over diameter", Unit::Plain),
        Step::new("area", "pi * db_mm * lb_mm").shown(
            "A_b",
            "Bonded surface",
            Unit::SquareMillimetres,
        ),
        // The Model Code's equations hold up to these two limits, and more cover is not counted.
        Step::new("cmin", "min(cover_mm, side, 3.5 * db_mm)").shown(
            "c_min",
            "Least cover that counts",
            Unit::Millimetres,
        ),
        Step::new("cmax", "min(max(cover_mm, side), 5 * cmin)").shown(
            "c_max",
            "Greatest cover that counts",
            Unit::Millimetres,
        ),
        Step::new("links", "or(stirrups, stirrup_db_mm > 0) & not(stirrup_spacing_mm > lb_mm)")
            .shown("j", "Stirrups: 1 with, 0 without", Unit::Plain),
        Step::new("dst", "if(stirrup_db_mm > 0, stirrup_db_mm, 6)").shown(
            "d_s",
            "Stirrup diameter",
            Unit::Millimetres,
        ),
        Step::new("sst", "if(stirrup_spacing_mm > 0, stirrup_spacing_mm, 300)").shown(
            "s",
            "Stirrup spacing",
            Unit::Millimetres,
        ),
        Step::new("nb", "or(bars, 2)").shown("n", "Bars in a stirrup", Unit::Plain),
        Step::new("Ast", "links * 2 * pi * dst^2 / 4").shown(
            "A_st",
            "Area of both legs",
            Unit::SquareMillimetres,
        ),
        Step::new("Kst", "Ast / (nb * db_mm * sst)").shown(
            "K_st",
            "Confinement index",
            Unit::Plain,
        ),
        Step::new("Ktr", "min(Kst, 0.05)").shown("K_tr", "Confinement that counts", Unit::Plain),
        Step::new("km", "if(nb <= 2, 12, 6)").shown(
            "k_m",
            "Efficiency of the stirrups",
            Unit::Plain,
        ),
        Step::new("eta2", "if(bond.poor, 0.7, 1)").shown(
            "η_2",
            "Factor for the bond conditions",
            Unit::Plain,
        ),
        Step::new("size", "(fc_MPa / 25)^0.25 * (25 / db_mm)^0.2").shown(
            "k",
            "Strength and size factor",
            Unit::Plain,
        ),
    ]
}

pub fn formulas() -> Vec<Formula> {
    vec![corroded(), local(), anchorage()]
}

fn corroded() -> Formula {
    Formula {
        name: "mc2010",
        title: "Model Code 2010 times the corrosion factor",
        source: "fib Model Code 2010, and the published corrosion laws",
        role: Role::Mean,
        remark: "The local bond strength, which a long anchorage does not reach along its whole \
                 length. The corrosion factor has not been checked against tests.",
        steps: vec![Step::new("tau", "R * local").shown("τ_u", "Bond strength", Unit::Megapascals)],
    }
    .with_status(Status::Unchecked)
}

fn local() -> Formula {
    Formula {
        name: "local",
        title: "Sound bar: local bond strength",
        source: "fib Model Code 2010, equation 6.1-5",
        role: Role::Other,
        remark: "The lower of pull-out and splitting. The stirrups' efficiency and the value for \
                 plain bars are unchecked.",
        steps: vec![
            Step::new(
                "pullout",
                "if(surface.plain, 0.3, 2.5) * if(bond.poor, 0.5, 1) * sqrt(fc_MPa)",
            )
            .shown("τ_p", "Pull-out", Unit::Megapascals),
            Step::new(
                "splitting",
                "eta2 * 6.5 * size * ((cmin / db_mm)^0.33 * (cmax / cmin)^0.1 + km * Ktr)",
            )
            .shown("τ_s", "Splitting", Unit::Megapascals),
            Step::new("tau", "min(pullout, splitting)").shown(
                "τ_b",
                "Local bond strength",
                Unit::Megapascals,
            ),
        ],
    }
}

fn anchorage() -> Formula {
    Formula {
        name: "sound",
        title: "Sound ribbed bar: mean bond along the anchorage",
        source: "fib Model Code 2010, equation 6.1-19",
        role: Role::Other,
        remark: "The bar stress that the length anchors, spread over its surface. A bond shorter \
                 than four diameters has the stress of that length. The stirrups' efficiency is \
                 unchecked, and poor bond takes the factor of equation 6.1-5.",
        steps: vec![
            Step::new("length", "max(ld, 4)").shown(
                "λ",
                "Length that counts, in diameters",
                Unit::Plain,
            ),
            Step::new(
                "stress",
                "eta2 * 54 * size * length^0.55 \
                 * ((cmin / db_mm)^0.25 * (cmax / cmin)^0.1 + km * Ktr)",
            )
            .shown("f_stm", "Bar stress that it anchors", Unit::Megapascals),
            Step::new("tau", "stress / (4 * length)").shown(
                "τ_m",
                "Mean bond stress",
                Unit::Megapascals,
            ),
        ],
    }
}
