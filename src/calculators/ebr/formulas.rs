//! Published formulas for externally bonded FRP, in N, mm and MPa.

use crate::calculator::{Formula, Role, Status, Step};
use crate::calculators::frp::{capacity, effective_length};
use crate::codes::{aci_440_2r_17 as aci, cnr_dt_200_r1 as cnr};
use crate::units::Unit;

const SINE: Step = length_factor("sin(pi / 2 * min(Lf_mm / Le, 1))");
const PARABOLA: Step = length_factor("if(Lf_mm < Le, Lf_mm / Le * (2 - Lf_mm / Le), 1)");

const fn length_factor(expr: &'static str) -> Step {
    Step::new("bl", expr).shown("β_L", "Length factor", Unit::Plain)
}

const fn width_factor(expr: &'static str) -> Step {
    Step::new("bw", expr).shown("β_w", "Width factor", Unit::Plain)
}

pub fn all() -> Vec<Formula> {
    vec![
        chen_teng(),
        neubauer(),
        lu(),
        fib90(),
        chen_teng_lower(),
        cnr::anchorage::debonding(),
        cnr::anchorage::rupture_limit(),
        aci::anchorage::development_length(),
        aci::anchorage::rupture_limit(),
    ]
}

fn chen_teng() -> Formula {
    Formula {
        name: "chen_teng",
        title: "Chen and Teng",
        source: "Chen and Teng 2001",
        role: Role::Mean,
        remark: "",
        steps: vec![
            effective_length("sqrt(K / sqrt(fc_MPa))"),
            width_factor("sqrt((2 - r) / (1 + r))"),
            SINE,
            capacity("0.427 * bw * bl * sqrt(fc_MPa) * bf_mm * Le / 1000"),
        ],
    }
}

fn chen_teng_lower() -> Formula {
    let mut formula = Formula {
        name: "chen_teng_lower",
        title: "Chen and Teng, lower bound",
        role: Role::LowerBound,
        ..chen_teng()
    };
    formula.steps.pop();
    formula.steps.push(capacity("0.315 * bw * bl * sqrt(fc_MPa) * bf_mm * Le / 1000"));
    formula
}

fn neubauer() -> Formula {
    Formula {
        name: "neubauer",
        title: "Neubauer and Rostásy",
        source: "Neubauer and Rostásy 1997, as in fib Bulletin 14",
        role: Role::Mean,
        remark: "",
        steps: vec![
            effective_length("sqrt(K / (2 * fctm))"),
            width_factor("sqrt(1.125 * (2 - r) / (1 + bf_mm / 400))"),
            PARABOLA,
            capacity("0.64 * bw * bl * bf_mm * sqrt(K * fctm) / 1000"),
        ],
    }
    .with_status(Status::ConstantsChecked)
}

fn lu() -> Formula {
    Formula {
        name: "lu",
        title: "Lu et al.",
        source: "Lu et al. 2005",
        role: Role::Mean,
        remark: "The tensile strength is the model's own, from the cube strength. It is held at \
                 7.5 MPa, near which the bond-slip law loses its falling branch.",
        steps: vec![
            width_factor("sqrt((2.25 - r) / (1.25 + r))"),
            Step::new("ft", "min(0.395 * (fc_MPa / 0.78)^0.55, 7.5)").shown(
                "f_t",
                "Tensile strength",
                Unit::Megapascals,
            ),
            Step::new("tau", "1.5 * bw * ft").shown("τ_max", "Peak bond stress", Unit::Megapascals),
            Step::new("s0", "0.0195 * bw * ft").shown("s_0", "Slip at the peak", Unit::Millimetres),
            Step::new("Gf", "0.308 * bw^2 * sqrt(ft)").shown(
                "G_f",
                "Fracture energy of the interface",
                Unit::NewtonsPerMillimetre,
            ),
            Step::new("sf", "2 * Gf / tau").shown("s_f", "Final slip", Unit::Millimetres),
            Step::new("l1", "sqrt(tau / (s0 * K))").shown(
                "λ_1",
                "Rising branch",
                Unit::PerMillimetre,
            ),
            Step::new("l2", "sqrt(tau / ((sf - s0) * K))").shown(
                "λ_2",
                "Falling branch",
                Unit::PerMillimetre,
            ),
            Step::new("a", "asin(0.99 * sqrt((sf - s0) / sf)) / l2").shown(
                "a",
                "Softened length",
                Unit::Millimetres,
            ),
            effective_length(
                "a + ln((l1 + l2 * tan(l2 * a)) / (l1 - l2 * tan(l2 * a))) / (2 * l1)",
            ),
            SINE,
            capacity("bl * bf_mm * sqrt(2 * K * Gf) / 1000"),
        ],
    }
    .with_status(Status::ConstantsChecked)
}

fn fib90() -> Formula {
    Formula {
        name: "fib90",
        title: "fib Bulletin 90",
        source: "fib Bulletin 90, short form",
        role: Role::Mean,
        remark: "",
        steps: vec![
            width_factor("max(sqrt((2 - r) / (1 + r)), 1)"),
            effective_length("pi / bw * sqrt(K / (8 * fc_MPa^(2/3)))"),
            PARABOLA,
            capacity("0.25 * bw * bl * bf_mm * sqrt(2 * K * fc_MPa^(2/3)) / 1000"),
        ],
    }
    .with_status(Status::Unchecked)
}
