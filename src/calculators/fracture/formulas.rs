//! Published formulas for the fracture energy, in N/m from MPa and mm.

use crate::calculator::{Formula, Role, Step};
use crate::units::Unit;

const fn energy(expr: &'static str) -> Step {
    Step::new("GF", expr).shown("G_F", "Fracture energy", Unit::NewtonsPerMetre)
}

pub fn all() -> Vec<Formula> {
    let formula = |name, title, source, remark, steps| Formula {
        name,
        title,
        source,
        role: Role::Mean,
        remark,
        steps,
    };
    vec![
        formula(
            "mc2010",
            "Model Code 2010",
            "fib Model Code 2010",
            "For normal-weight concrete, from its mean strength alone.",
            vec![energy("73 * fc_MPa^0.18")],
        ),
        formula(
            "mc2020",
            "Model Code 2020",
            "fib Model Code 2020",
            "From the characteristic strength alone.",
            vec![energy("85 * fck^0.15")],
        ),
        formula(
            "mc1990",
            "Model Code 1990",
            "CEB-FIP Model Code 1990",
            "For aggregates of 8 to 32 mm. Any other size counts as the nearer of the two.",
            vec![
                Step::new("d", "min(max(dmax_mm, 8), 32)").shown(
                    "d",
                    "Aggregate size that counts",
                    Unit::Millimetres,
                ),
                energy("(0.0469 * d^2 - 0.5 * d + 26) * (fc_MPa / 10)^0.7"),
            ],
        ),
        formula(
            "bazant",
            "Bažant and Becq-Giraudon",
            "Bažant and Becq-Giraudon 2002",
            "The water-binder ratio stands for the water-cement ratio.",
            vec![
                Step::new("a0", "if(aggregate.crushed, 1.44, 1)").shown(
                    "α_0",
                    "Factor for the aggregate's shape",
                    Unit::Plain,
                ),
                energy(
                    "2.5 * a0 * (fc_MPa / 0.051)^0.46 * (1 + dmax_mm / 11.27)^0.22 * w_b^(-0.3)",
                ),
            ],
        ),
        formula(
            "jsce",
            "JSCE",
            "JSCE Standard Specifications for Concrete Structures",
            "From the characteristic strength and the largest aggregate.",
            vec![energy("10 * (dmax_mm * fck)^(1/3)")],
        ),
    ]
}
