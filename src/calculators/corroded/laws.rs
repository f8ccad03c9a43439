//! What a loss of mass leaves of the bond, from 0 to 1, by eleven published laws.

use crate::calculator::{Formula, Role, Status, Step};
use crate::inputs::Choice;
use crate::units::Unit::Plain;

/// The values of the input `law`. Each but the first names a formula.
pub const CHOICES: &[Choice] = &[
    choice("median", "Median of the eleven"),
    choice("cabrera", "Cabrera 1996"),
    choice("stanish", "Stanish et al. 1999"),
    choice("yuan", "Yuan et al. 1999"),
    choice("lee", "Lee et al. 2002"),
    choice("chung", "Chung et al. 2004"),
    choice("bhargava_pullout", "Bhargava et al. 2008, pull-out"),
    choice("bhargava_flexure", "Bhargava et al. 2008, flexure"),
    choice("kivell", "Kivell et al. 2012"),
    choice("lin_zhao", "Lin and Zhao 2016"),
    choice("ma", "Ma et al. 2017"),
    choice("guo", "Guo 2022"),
];

/// The result of the law that is chosen.
const CHOSEN: &str = "if(law.cabrera, cabrera, if(law.stanish, stanish, if(law.yuan, yuan, \
     if(law.lee, lee, if(law.chung, chung, if(law.bhargava_pullout, bhargava_pullout, \
     if(law.bhargava_flexure, bhargava_flexure, if(law.kivell, kivell, \
     if(law.lin_zhao, lin_zhao, if(law.ma, ma, guo))))))))))";

/// A function of the results of all the laws.
macro_rules! of_all_laws {
    ($function:literal) => {
        concat!(
            $function,
            "(cabrera, stanish, yuan, lee, chung, bhargava_pullout, bhargava_flexure, kivell, \
             lin_zhao, ma, guo)"
        )
    };
}

const fn choice(name: &'static str, label: &'static str) -> Choice {
    Choice { name, label, synonyms: &[] }
}

pub fn formulas() -> Vec<Formula> {
    vec![
        factor(),
        law("cabrera", "R_1", "max(1 - 5.6 * eta, 0)"),
        law("stanish", "R_2", "max(1 - 3.5 * eta, 0)"),
        law("yuan", "R_3", "min(max(1 - (10.544 - 1.586 * cd) * eta, 0), 1)"),
        law("lee", "R_4", "exp(-5.61 * eta)"),
        law("chung", "R_5", "min(2.09 * max(X, 2)^(-1.06), 1)"),
        corrected(law("bhargava_pullout", "R_6", "min(1.192 * exp(-0.117 * X), 1)")),
        corrected(law("bhargava_flexure", "R_7", "min(1.346 * exp(-0.198 * X), 1)")),
        corrected(law("kivell", "R_8", "min(exp(-0.076 * (X - 2.4)), 1)")),
        lin_and_zhao(),
        law("ma", "R_10", "if(X <= 2.41, 1, 1.68 * X^(-0.59))"),
        law("guo", "R_11", "exp(-3 * eta)"),
    ]
}

fn factor() -> Formula {
    Formula {
        name: "laws",
        title: "Factor from mass loss",
        source: "Eleven published laws",
        role: Role::Other,
        remark: "Their median, unless one is chosen. No tests of corroded bars were at hand to \
                 check them on.",
        steps: vec![
            Step::new("least", of_all_laws!("min")).shown("R_m,min", "Lowest law", Plain),
            Step::new("most", of_all_laws!("max")).shown("R_m,max", "Highest law", Plain),
            Step::new("middle", of_all_laws!("median")).shown("R_med", "Median of the laws", Plain),
            Step::new("chosen", CHOSEN).shown("R_law", "The chosen law", Plain),
            // Three laws reach zero, and an estimate must be positive.
            Step::new("Rm", "if(law.median, middle, max(chosen, 0.000001))").shown(
                "R_m",
                "Factor from mass loss",
                Plain,
            ),
        ],
    }
    .with_status(Status::Unchecked)
}

fn law(name: &'static str, symbol: &'static str, expr: &'static str) -> Formula {
    let title = CHOICES.iter().find(|choice| choice.name == name).map_or(name, |it| it.label);
    Formula {
        name,
        title,
        source: title,
        role: Role::Other,
        remark: "",
        steps: vec![Step::new("factor", expr).shown(symbol, title, Plain)],
    }
}

fn corrected(law: Formula) -> Formula {
    let remark = "The printed form is corrected, so that the factor is 1 at the threshold.";
    Formula { remark, ..law }.with_status(Status::ConstantsChecked)
}

fn lin_and_zhao() -> Formula {
    let rate = Step::new("delta", "(13.28 - 0.57 * cd) / (43.54 * Kst + 1)");
    let mut law = law("lin_zhao", "R_9", "min(exp(-delta * (max(eta, 0.015) - 0.015)), 1)");
    law.steps.insert(0, rate.shown("δ", "Rate of loss", Plain));
    law.remark = "Without its factor for current density, whose constant was not at hand.";
    law
}
