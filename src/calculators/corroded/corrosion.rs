//! What corrosion leaves of the bond, as a factor from 0 to 1: by mass loss, and by the width of the crack.

use crate::calculator::{Formula, Role, Status, Step};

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
        Step::new("eta", "η", "Mass loss as a fraction", "", "corrosion_pct / 100"),
        // With neither input, as in a table of sound bars, the factor is 1.
        Step::new("R", "R", "Corrosion factor", "", "min(1, laws, crack)"),
        Step::new(
            "lowest",
            "R_min",
            "Lowest published factor",
            "",
            "min(1, laws.least, crack.least)",
        ),
        Step::new(
            "highest",
            "R_max",
            "Highest published factor",
            "",
            "min(1, laws.most, crack.most)",
        ),
        // The Model Code's table pairs 0.05, 0.10 and 0.25 mm of penetration with cracks from 0.2, 0.4 and 1 mm.
        Step::new("x", "x", "Penetration behind the crack", "mm", "min(crack_mm / 4, 0.4 * db_mm)"),
        Step::new("loss", "η_s", "Loss of section", "", "or(eta, 1 - (1 - 2 * x / db_mm)^2)"),
        Step::new(
            "yield",
            "F_y",
            "Yield force",
            "kN",
            "fy_MPa * (1 - loss) * pi * db_mm^2 / 4 / 1000",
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
        status: Status::Unchecked,
        role: Role::Other,
        remark: "No tests of corroded bars were at hand to check the median on.",
        steps: vec![
            Step::new("least", "R_m,min", "Lowest law", "", of_all_laws!("min")),
            Step::new("most", "R_m,max", "Highest law", "", of_all_laws!("max")),
            Step::new("Rm", "R_m", "Median of the laws", "", of_all_laws!("median")),
        ],
    }
}

fn laws() -> Vec<Formula> {
    let law = |name, title, symbol, expr| Formula {
        name,
        title,
        source: title,
        status: Status::Checked,
        role: Role::Other,
        remark: "",
        steps: vec![Step::new("factor", symbol, title, "", expr)],
    };
    let corrected = |law| Formula {
        status: Status::ConstantsChecked,
        remark: "The printed form that we had is corrected, so that the factor is 1 at the threshold.",
        ..law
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
        Step::new("delta", "δ", "Rate of loss", "", "(13.28 - 0.57 * cd) / (43.54 * Kst + 1)"),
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
            $symbol,
            $label,
            "",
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
    };
}

fn crack() -> Formula {
    Formula {
        name: "crack",
        title: "Factor from crack width",
        source: "fib Model Code 2010, table of residual bond",
        status: Status::Unchecked,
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
            Step::new("at4", "R_0.4", "Factor at 0.4 mm", "", "min(lower1, upper2)"),
            Step::new("at10", "R_1.0", "Factor at 1 mm", "", "min(lower2, upper3)"),
            Step::new("hairline", "h", "Share of the first 0.2 mm", "", "min(crack_mm / 0.2, 1)"),
            Step::new(
                "narrow",
                "Δ_1",
                "Loss up to 0.4 mm",
                "",
                "(1 - upper1) * hairline + (upper1 - at4) * median(0, (crack_mm - 0.2) / 0.2, 1)",
            ),
            Step::new(
                "middle",
                "Δ_2",
                "Loss from 0.4 to 1 mm",
                "",
                "(at4 - lower2) * median(0, (crack_mm - 0.4) / 0.4, 1) \
                 + (lower2 - at10) * median(0, (crack_mm - 0.8) / 0.2, 1)",
            ),
            Step::new(
                "wide",
                "Δ_3",
                "Loss from 1 to 2 mm",
                "",
                "(at10 - lower3) * median(0, crack_mm - 1, 1)",
            ),
            Step::new(
                "least",
                "R_w,min",
                "Lowest figure",
                "",
                "min(Rw, if(crack_mm > 0.8, lower3, if(crack_mm > 0.4, lower2, 1 - (1 - lower1) * hairline)))",
            ),
            Step::new(
                "most",
                "R_w,max",
                "Highest figure",
                "",
                "max(Rw, if(crack_mm >= 1, upper3, if(crack_mm > 0.4, upper2, if(crack_mm >= 0.2, upper1, 1))))",
            ),
            Step::new(
                "Rw",
                "R_w",
                "Factor from crack width",
                "",
                "(1 - narrow - middle - wide) * (lower3 / at10)^max(crack_mm - 2, 0)",
            ),
        ],
    }
}
