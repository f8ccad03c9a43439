//! What a crack along the bar leaves of the bond, from 0 to 1, after Model Code 2010's table.

use crate::calculator::{Formula, Role, Status, Step};
use crate::units::Unit::Plain;

/// A figure of the table: for ribbed and plain bars without stirrups, then for both with them.
macro_rules! tabled {
    ($ribbed:literal $plain:literal, $linked:literal $both:literal) => {
        concat!(
            concat!("if(links, if(surface.plain, ", $both, ", ", $linked, "), "),
            concat!("if(surface.plain, ", $plain, ", ", $ribbed, "))")
        )
    };
}

pub fn formula() -> Formula {
    Formula {
        name: "crack",
        title: "Factor from crack width",
        source: "fib Model Code 2010, table of residual bond",
        role: Role::Other,
        remark: "The table gives a range of bond for each of three ranges of width. Across each, \
                 the factor falls from the upper figure to the lower; where two disagree, the \
                 lower holds. Beyond 2 mm the last fall is continued.",
        steps: [table(), falls(), factors()].concat(),
    }
    .with_status(Status::Unchecked)
}

fn step(name: &'static str, symbol: &'static str, label: &'static str, expr: &'static str) -> Step {
    Step::new(name, expr).shown(symbol, label, Plain)
}

fn table() -> Vec<Step> {
    vec![
        step("upper1", "u_1", "Upper figure, 0.2 to 0.4 mm", tabled!(0.7 0.9, 1.0 1.0)),
        step("lower1", "l_1", "Lower figure, 0.2 to 0.4 mm", tabled!(0.5 0.7, 0.95 0.95)),
        step("upper2", "u_2", "Upper figure, 0.4 to 0.8 mm", tabled!(0.5 0.6, 0.8 1.0)),
        step("lower2", "l_2", "Lower figure, 0.4 to 0.8 mm", tabled!(0.4 0.5, 0.7 0.95)),
        step("upper3", "u_3", "Upper figure, 1 to 2 mm", tabled!(0.4 0.4, 0.75 1.0)),
        step("lower3", "l_3", "Lower figure, 1 to 2 mm", tabled!(0.25 0.3, 0.6 0.9)),
        step("at4", "R_0.4", "Factor at 0.4 mm", "min(lower1, upper2)"),
        step("at10", "R_1.0", "Factor at 1 mm", "min(lower2, upper3)"),
    ]
}

fn falls() -> Vec<Step> {
    vec![
        step("hairline", "h", "Share of the first 0.2 mm", "min(crack_mm / 0.2, 1)"),
        step(
            "narrow",
            "Δ_1",
            "Loss up to 0.4 mm",
            "(1 - upper1) * hairline + (upper1 - at4) * median(0, (crack_mm - 0.2) / 0.2, 1)",
        ),
        step(
            "middle",
            "Δ_2",
            "Loss from 0.4 to 1 mm",
            "(at4 - lower2) * median(0, (crack_mm - 0.4) / 0.4, 1) \
             + (lower2 - at10) * median(0, (crack_mm - 0.8) / 0.2, 1)",
        ),
        step("wide", "Δ_3", "Loss from 1 to 2 mm", "(at10 - lower3) * median(0, crack_mm - 1, 1)"),
    ]
}

fn factors() -> Vec<Step> {
    vec![
        step(
            "least",
            "R_w,min",
            "Lowest figure",
            "min(Rw, if(crack_mm > 0.8, lower3, \
             if(crack_mm > 0.4, lower2, 1 - (1 - lower1) * hairline)))",
        ),
        step(
            "most",
            "R_w,max",
            "Highest figure",
            "max(Rw, if(crack_mm >= 1, upper3, \
             if(crack_mm > 0.4, upper2, if(crack_mm >= 0.2, upper1, 1))))",
        ),
        step(
            "Rw",
            "R_w",
            "Factor from crack width",
            "(1 - narrow - middle - wide) * (lower3 / at10)^max(crack_mm - 2, 0)",
        ),
    ]
}
