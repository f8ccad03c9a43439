//! Published formulas for externally bonded FRP, in N, mm and MPa.

use crate::calculator::{Formula, Role, Status, Step};
use crate::calculators::frp::{capacity, effective_length};

const SINE: Step = length_factor("sin(pi / 2 * min(Lf_mm / Le, 1))");
const PARABOLA: Step = length_factor("if(Lf_mm < Le, Lf_mm / Le * (2 - Lf_mm / Le), 1)");

const fn length_factor(expr: &'static str) -> Step {
    Step::new("bl", "β_L", "Length factor", "", expr)
}

const fn width_factor(expr: &'static str) -> Step {
    Step::new("bw", "β_w", "Width factor", "", expr)
}

pub fn all() -> Vec<Formula> {
    vec![chen_teng(), neubauer(), lu(), fib90(), chen_teng_lower(), cnr(), aci()]
}

fn chen_teng() -> Formula {
    Formula {
        name: "chen_teng",
        title: "Chen and Teng",
        source: "Chen and Teng 2001",
        status: Status::Checked,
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
        status: Status::ConstantsChecked,
        role: Role::Mean,
        remark: "",
        steps: vec![
            effective_length("sqrt(K / (2 * fctm))"),
            width_factor("sqrt(1.125 * (2 - r) / (1 + bf_mm / 400))"),
            PARABOLA,
            capacity("0.64 * bw * bl * bf_mm * sqrt(K * fctm) / 1000"),
        ],
    }
}

fn lu() -> Formula {
    Formula {
        name: "lu",
        title: "Lu et al.",
        source: "Lu et al. 2005",
        status: Status::ConstantsChecked,
        role: Role::Mean,
        remark: "The tensile strength is the model's own, from the cube strength. It is held at 7.5 MPa, near \
                 which the bond-slip law loses its falling branch.",
        steps: vec![
            width_factor("sqrt((2.25 - r) / (1.25 + r))"),
            Step::new(
                "ft",
                "f_t",
                "Tensile strength",
                "MPa",
                "min(0.395 * (fc_MPa / 0.78)^0.55, 7.5)",
            ),
            Step::new("tau", "τ_max", "Peak bond stress", "MPa", "1.5 * bw * ft"),
            Step::new("s0", "s_0", "Slip at the peak", "mm", "0.0195 * bw * ft"),
            Step::new(
                "Gf",
                "G_f",
                "Fracture energy of the interface",
                "N/mm",
                "0.308 * bw^2 * sqrt(ft)",
            ),
            Step::new("sf", "s_f", "Final slip", "mm", "2 * Gf / tau"),
            Step::new("l1", "λ_1", "Rising branch", "1/mm", "sqrt(tau / (s0 * K))"),
            Step::new("l2", "λ_2", "Falling branch", "1/mm", "sqrt(tau / ((sf - s0) * K))"),
            Step::new("a", "a", "Softened length", "mm", "asin(0.99 * sqrt((sf - s0) / sf)) / l2"),
            effective_length(
                "a + ln((l1 + l2 * tan(l2 * a)) / (l1 - l2 * tan(l2 * a))) / (2 * l1)",
            ),
            SINE,
            capacity("bl * bf_mm * sqrt(2 * K * Gf) / 1000"),
        ],
    }
}

fn fib90() -> Formula {
    Formula {
        name: "fib90",
        title: "fib Bulletin 90",
        source: "fib Bulletin 90, short form",
        status: Status::Unchecked,
        role: Role::Mean,
        remark: "",
        steps: vec![
            width_factor("max(sqrt((2 - r) / (1 + r)), 1)"),
            effective_length("pi / bw * sqrt(K / (8 * fc_MPa^(2/3)))"),
            PARABOLA,
            capacity("0.25 * bw * bl * bf_mm * sqrt(2 * K * fc_MPa^(2/3)) / 1000"),
        ],
    }
}

fn cnr() -> Formula {
    Formula {
        name: "cnr",
        title: "CNR-DT 200",
        source: "CNR-DT 200",
        status: Status::Checked,
        role: Role::Design,
        remark: "With the constant for pre-cured plates, which is the lower one, a partial factor of 1.2 and a \
                 confidence factor of 1. The reduction for short bonds and the partial factor's range, 1.2 to 1.5, \
                 are unchecked.",
        steps: vec![
            width_factor("max(sqrt((2 - max(r, 0.25)) / (1 + max(r, 0.25))), 1)"),
            Step::new(
                "G",
                "Γ_Fd",
                "Design fracture energy",
                "N/mm",
                "0.023 * bw * sqrt(fc_MPa * fctm)",
            ),
            Step::new("fbd", "f_bd", "Design bond strength", "MPa", "2 * G / 0.25"),
            effective_length("max(sqrt(pi^2 * K * G / 2) / (1.25 * fbd), 200)"),
            PARABOLA,
            Step::new(
                "P",
                "P_d",
                "Design debonding force",
                "kN",
                "bl * bf_mm * sqrt(2 * K * G) / (1.2 * 1000)",
            ),
        ],
    }
}

fn aci() -> Formula {
    Formula {
        name: "aci",
        title: "ACI 440.2R development length",
        source: "ACI 440.2R, SI edition",
        status: Status::Checked,
        role: Role::Other,
        remark: "The specified strength is taken as the characteristic one. The guide gives no anchorage capacity: \
                 its debonding strain is a limit for beams.",
        steps: vec![Step::new("Le", "l_df", "Development length", "mm", "sqrt(K / sqrt(fck))")],
    }
}
