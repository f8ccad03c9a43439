//! What corrosion leaves of the bond, as a factor from 0 to 1: by mass loss, and by the width of the crack.

use crate::calculator::{Formula, Role, Status, Step};
use crate::units::Unit;

/// A function of the results of all the laws of [`laws`].
macro_rules! of_all_laws {
    ($function:literal) => {
        concat!(
            $function,
            "(cabrera, stanish, yuan, lee, chung, bhargava_pullout, bhargava_flexure, kivell, lin_zhao, ma, guo)"
        )
    };
}

pub fn steps() -> Vec<Step> {
    vec![
        Step::new("eta", "corrosion_pct / 100").shown("η", "Mass loss as a fraction", Unit::Plain),
        // With neither input, as in a table of sound bars, the factor is 1.
        Step::new("R", "min(1, laws, crack)").shown("R", "Corrosion factor", Unit::Plain),
        Step::new("lowest", "min(1, laws.least, crack.least)").shown(
            "R_min",
            "Lowest published factor",
            Unit::Plain,
        ),
        Step::new("highest", "min(1, laws.most, crack.most)").shown(
            "R_max",
            "Highest published factor",
            Unit::Plain,
        ),
        // The Model Code's table pairs 0.05, 0.10 and 0.25 mm of penetration with cracks from 0.2, 0.4 and 1 mm.
        Step::new("x", "min(crack_mm / 4, 0.4 * db_mm)").shown(
            "x",
            "Penetration behind the crack",
            Unit::Millimetres,
        ),
        Step::new("loss", "or(eta, 1 - (1 - 2 * x / db_mm)^2)").shown(
            "η_s",
            "Loss of section",
            Unit::Plain,
        ),
        Step::new("yield", "fy_MPa * (1 - loss) * pi * db_mm^2 / 4 / 1000").shown(
            "F_y",
            "Yield force",
            Unit::Kilonewtons,
        ),
    ]
}

pub fn formulas() -> Vec<Formula> {
    [vec![median(), crack()], laws()].concat()
}

fn median() -> Formula {
    Formula {
        name: "laws",
        title: "Factor from mass loss: median of the laws",
        source: "Eleven published laws",
        role: Role::Other,
        remark: "No tests of corroded bars were at hand to check the median on.",
        steps: vec![
            Step::new("least", of_all_laws!("min")).shown("R_m,min", "Lowest law", Unit::Plain),
            Step::new("most", of_all_laws!("max")).shown("R_m,max", "Highest law", Unit::Plain),
            Step::new("Rm", of_all_laws!("median")).shown("R_m", "Median of the laws", Unit::Plain),
        ],
    }
    .with_status(Status::Unchecked)
}

fn laws() -> Vec<Formula> {
    let law = |name, title, symbol, expr| Formula {
        name,
        title,
        source: title,
        role: Role::Other,
        remark: "",
        steps: vec![Step::new("factor", expr).shown(symbol, title, Unit::Plain)],
    };
    let corrected = |law| {
        Formula {
        remark: "The printed form that we had is corrected, so that the factor is 1 at the threshold.",
        ..law
    }.with_status(Status::ConstantsChecked)
    };
    let mut lin_zhao = law(
        "lin_zhao",
        "Lin and Zhao 2016",
        "R_9",
        "min(exp(-delta * (max(eta, 0.015) - 0.015)), 1)",
    );
    lin_zhao.remark = "Without its factor for current density, whose constant was not at hand.";
    lin_zhao.steps.insert(
        0,
        Step::new("delta", "(13.28 - 0.57 * cd) / (43.54 * Kst + 1)").shown(
            "δ",
            "Rate of loss",
            Unit::Plain,
        ),
    );
    vec![
        law("cabrera", "Cabrera 1996", "R_1", "max(1 - 5.6 * eta, 0)"),
        law("stanish", "Stanish et al. 1999", "R_2", "max(1 - 3.5 * eta, 0)"),
        law("yuan", "Yuan et al. 1999", "R_3", "min(max(1 - (10.544 - 1.586 * cd) * eta, 0), 1)"),
        law("lee", "Lee et al. 2002", "R_4", "exp(-5.61 * eta)"),
        law("chung", "Chung et al. 2004", "R_5", "min(2.09 * max(corrosion_pct, 2)^(-1.06), 1)"),
        corrected(law(
            "bhargava_pullout",
            "Bhargava et al. 2008, pull-out",
            "R_6",
            "min(1.192 * exp(-0.117 * corrosion_pct), 1)",
        )),
        corrected(law(
            "bhargava_flexure",
            "Bhargava et al. 2008, flexure",
            "R_7",
            "min(1.346 * exp(-0.198 * corrosion_pct), 1)",
        )),
        corrected(law(
            "kivell",
            "Kivell et al. 2012",
            "R_8",
            "min(exp(-0.076 * (corrosion_pct - 2.4)), 1)",
        )),
        lin_zhao,
        law(
            "ma",
            "Ma et al. 2017",
            "R_10",
            "if(corrosion_pct <= 2.41, 1, 1.68 * corrosion_pct^(-0.59))",
        ),
        law("guo", "Guo 2022", "R_11", "exp(-3 * eta)"),
    ]
}

/// A figure of the Model Code's table: for ribbed and plain bars without stirrups, then for both with them.
macro_rules! tabled {
    ($name:literal, $symbol:literal, $label:literal, $ribbed:literal $plain:literal, $linked:literal $both:literal) => {
        Step::new(
            $name,
            concat!(
                "if(links, if(surface.plain, ",
                $both,
                ", ",
                $linked,
                "), if(surface.plain, ",
                $plain,
                ", ",
                $ribbed,
                "))"
            ),
        )
        .shown($symbol, $label, Unit::Plain)
    };
}

fn crack() -> Formula {
    Formula {
        name: "crack",
        title: "Factor from crack width",
        source: "fib Model Code 2010, table of residual bond",
        role: Role::Other,
        remark: "The table gives a range of bond for each of three ranges of width. Across each, the factor falls \
                 from the upper figure to the lower; where two disagree, the lower holds. Beyond 2 mm the last fall \
                 is continued.",
        steps: vec![
            tabled!("upper1", "u_1", "Upper figure, 0.2 to 0.4 mm", 0.7 0.9, 1.0 1.0),
            tabled!("lower1", "l_1", "Lower figure, 0.2 to 0.4 mm", 0.5 0.7, 0.95 0.95),
            tabled!("upper2", "u_2", "Upper figure, 0.4 to 0.8 mm", 0.5 0.6, 0.8 1.0),
            tabled!("lower2", "l_2", "Lower figure, 0.4 to 0.8 mm", 0.4 0.5, 0.7 0.95),
            tabled!("upper3", "u_3", "Upper figure, 1 to 2 mm", 0.4 0.4, 0.75 1.0),
            tabled!("lower3", "l_3", "Lower figure, 1 to 2 mm", 0.25 0.3, 0.6 0.9),
            Step::new("at4", "min(lower1, upper2)").shown("R_0.4", "Factor at 0.4 mm", Unit::Plain),
            Step::new("at10", "min(lower2, upper3)").shown("R_1.0", "Factor at 1 mm", Unit::Plain),
            Step::new("hairline", "min(crack_mm / 0.2, 1)").shown("h", "Share of the first 0.2 mm", Unit::Plain),
            Step::new("narrow", "(1 - upper1) * hairline + (upper1 - at4) * median(0, (crack_mm - 0.2) / 0.2, 1)").shown("Δ_1", "Loss up to 0.4 mm", Unit::Plain),
            Step::new("middle", "(at4 - lower2) * median(0, (crack_mm - 0.4) / 0.4, 1) \
                 + (lower2 - at10) * median(0, (crack_mm - 0.8) / 0.2, 1)").shown("Δ_2", "Loss from 0.4 to 1 mm", Unit::Plain),
            Step::new("wide", "(at10 - lower3) * median(0, crack_mm - 1, 1)").shown("Δ_3", "Loss from 1 to 2 mm", Unit::Plain),
            Step::new("least", "min(Rw, if(crack_mm > 0.8, lower3, if(crack_mm > 0.4, lower2, 1 - (1 - lower1) * hairline)))").shown("R_w,min", "Lowest figure", Unit::Plain),
            Step::new("most", "max(Rw, if(crack_mm >= 1, upper3, if(crack_mm > 0.4, upper2, if(crack_mm >= 0.2, upper1, 1))))").shown("R_w,max", "Highest figure", Unit::Plain),
            Step::new("Rw", "(1 - narrow - middle - wide) * (lower3 / at10)^max(crack_mm - 2, 0)").shown("R_w", "Factor from crack width", Unit::Plain),
        ],
    }.with_status(Status::Unchecked)
}
