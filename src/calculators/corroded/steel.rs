//! The steel that corrosion leaves, in N, mm and MPa.
//!
//! Real bars lose more strength than mass, because they yield at their deepest pit. Both exponents
//! are fitted to `bar-yield.csv`, and a test fits them again.

use crate::calculator::Step;
use crate::units::Unit::{Kilonewtons, Millimetres, Plain, SquareMillimetres};

pub fn steps() -> Vec<Step> {
    vec![
        Step::new("As", "pi * db_mm^2 / 4").shown("A_s", "Original section", SquareMillimetres),
        // The Model Code's table pairs 0.05, 0.10 and 0.25 mm of penetration with cracks from 0.2,
        // 0.4 and 1 mm.
        Step::new("x", "min(crack_mm / 4, 0.4 * db_mm)").shown(
            "x",
            "Penetration behind the crack",
            Millimetres,
        ),
        Step::new("loss", "or(eta, 1 - (1 - 2 * x / db_mm)^2)").shown(
            "η_s",
            "Loss of section",
            Plain,
        ),
        Step::new("yield", "fy_MPa * (1 - loss) * As / 1000").shown(
            "F_y,u",
            "Yield force, were the loss uniform",
            Kilonewtons,
        ),
        Step::new("left", "(1 - loss)^1.55").shown(
            "k_y",
            "Share of the yield force that is left, by tests",
            Plain,
        ),
        Step::new("left_k", "(1 - loss)^3.22").shown(
            "k_y,k",
            "Share that 5 % of tested bars fall below",
            Plain,
        ),
        Step::new("Fy", "left * fy_MPa * As / 1000").shown("F_y", "Yield force", Kilonewtons),
        Step::new("Fyk", "left_k * fy_MPa * As / 1000").shown(
            "F_yk",
            "Characteristic yield force",
            Kilonewtons,
        ),
    ]
}
