//! The bond of a sound bar after Model Code 2010, in N, mm and MPa, for good bond conditions.

use crate::calculator::{Formula, Role, Status, Step};

pub fn steps() -> Vec<Step> {
    vec![
        Step::new("side", "c_2", "Side cover", "mm", "or(side_cover_mm, cover_mm)"),
        Step::new("cd", "c/d", "Least cover over diameter", "", "min(cover_mm, side) / db_mm"),
        Step::new("ld", "l/d", "Bond length over diameter", "", "lb_mm / db_mm"),
        Step::new("area", "A_b", "Bonded surface", "mm²", "pi * db_mm * lb_mm"),
        // The Model Code's equations hold up to these two limits, and more cover is not counted.
        Step::new(
            "cmin",
            "c_min",
            "Least cover that counts",
            "mm",
            "min(cover_mm, side, 3.5 * db_mm)",
        ),
        Step::new(
            "cmax",
            "c_max",
            "Greatest cover that counts",
            "mm",
            "min(max(cover_mm, side), 5 * cmin)",
        ),
        Step::new(
            "links",
            "j",
            "Stirrups: 1 with, 0 without",
            "",
            "or(stirrups, stirrup_db_mm > 0)",
        ),
        Step::new(
            "dst",
            "d_s",
            "Stirrup diameter",
            "mm",
            "if(stirrup_db_mm > 0, stirrup_db_mm, 6)",
        ),
        Step::new(
            "sst",
            "s",
            "Stirrup spacing",
            "mm",
            "if(stirrup_spacing_mm > 0, stirrup_spacing_mm, 300)",
        ),
        Step::new("nb", "n", "Bars in a stirrup", "", "or(bars, 2)"),
        Step::new("Ast", "A_st", "Area of both legs", "mm²", "links * 2 * pi * dst^2 / 4"),
        Step::new("Kst", "K_st", "Confinement index", "", "Ast / (nb * db_mm * sst)"),
        Step::new("Ktr", "K_tr", "Confinement that counts", "", "min(Kst, 0.05)"),
        Step::new("km", "k_m", "Efficiency of the stirrups", "", "if(nb <= 2, 12, 6)"),
        Step::new(
            "size",
            "k",
            "Strength and size factor",
            "",
            "(fc_MPa / 25)^0.25 * (25 / db_mm)^0.2",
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
        status: Status::Unchecked,
        role: Role::Mean,
        remark: "The local bond strength, which a long anchorage does not reach along its whole length. The \
                 corrosion factor has not been checked against tests.",
        steps: vec![Step::new("tau", "τ_u", "Bond strength", "MPa", "R * local")],
    }
}

fn local() -> Formula {
    Formula {
        name: "local",
        title: "Sound bar: local bond strength",
        source: "fib Model Code 2010, equation 6.1-5",
        status: Status::Checked,
        role: Role::Other,
        remark: "The lower of pull-out and splitting, in good bond conditions. The stirrups' efficiency and the \
                 value for plain bars are unchecked.",
        steps: vec![
            Step::new(
                "pullout",
                "τ_p",
                "Pull-out",
                "MPa",
                "if(surface.plain, 0.3, 2.5) * sqrt(fc_MPa)",
            ),
            Step::new(
                "splitting",
                "τ_s",
                "Splitting",
                "MPa",
                "6.5 * size * ((cmin / db_mm)^0.33 * (cmax / cmin)^0.1 + km * Ktr)",
            ),
            Step::new("tau", "τ_b", "Local bond strength", "MPa", "min(pullout, splitting)"),
        ],
    }
}

fn anchorage() -> Formula {
    Formula {
        name: "sound",
        title: "Sound ribbed bar: mean bond along the anchorage",
        source: "fib Model Code 2010, equation 6.1-19",
        status: Status::Checked,
        role: Role::Other,
        remark: "The bar stress that the length anchors, spread over its surface. A bond shorter than four \
                 diameters has the stress of that length. The stirrups' efficiency is unchecked.",
        steps: vec![
            Step::new("length", "λ", "Length that counts, in diameters", "", "max(ld, 4)"),
            Step::new(
                "stress",
                "f_stm",
                "Bar stress that it anchors",
                "MPa",
                "54 * size * length^0.55 * ((cmin / db_mm)^0.25 * (cmax / cmin)^0.1 + km * Ktr)",
            ),
            Step::new("tau", "τ_m", "Mean bond stress", "MPa", "stress / (4 * length)"),
        ],
    }
}
