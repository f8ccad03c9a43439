//! Estimates of what a test would give: one section analysis at mean strengths, with a published
//! strain at which the FRP debonds from a crack.

use crate::calculator::{Formula, Role, Status, Step};
use crate::codes::bending::{self, PARABOLA, PLAIN_PARABOLA};
use crate::codes::{
    aci_318_19, aci_440_2r_17 as aci, cnr_dt_200_r1 as cnr, en_1992_1_1_2004 as en,
};
use crate::units::Unit::{KilonewtonMetres, Plain};

const MEAN_MATERIALS: [Step; 6] = [
    bending::yield_stress("f_y", "fy_MPa"),
    bending::concrete_strength("f_cm", "fc_MPa"),
    bending::peak_strain("0.002"),
    bending::crushing_strain("0.0035"),
    bending::exponent("2"),
    en::bending::MODULUS,
];

pub fn all() -> Vec<Formula> {
    vec![
        said_wu(),
        aci_mean(),
        plain(),
        cnr::bending::resistance(),
        en::bending::existing(),
        aci::bending::resistance(),
        aci::bending::crushing(),
        aci_318_19::bending::existing(),
        cnr::bending::bond_length(),
        aci::anchorage::development_length(),
    ]
}

fn said_wu() -> Formula {
    Formula {
        name: "said_wu",
        title: "Said and Wu",
        source: "Said and Wu 2008",
        role: Role::Mean,
        remark: "Strips in grooves take ACI's 0.7 of the rupture strain.",
        steps: estimate(bonded("0.23 * fc_MPa^0.2 / K^0.35").status(Status::Unchecked), "efu"),
    }
}

fn aci_mean() -> Formula {
    Formula {
        name: "aci_mean",
        title: "ACI 440.2R, without factors",
        source: aci::CODE.title,
        role: Role::Mean,
        remark: "The guide's limits on the FRP's strain, at mean strengths.",
        steps: estimate(bonded("0.41 * sqrt(fc_MPa / K)"), "0.9 * efu"),
    }
}

fn plain() -> Formula {
    Formula {
        name: "plain",
        title: "The beam without FRP",
        source: "Strain compatibility",
        role: Role::Other,
        remark: "At mean strengths, with steel that does not harden.",
        steps: [&MEAN_MATERIALS[..], &bending::plain(PLAIN_PARABOLA)].concat(),
    }
}

const fn bonded(expr: &'static str) -> Step {
    Step::new("e_bonded", expr).shown("ε_IC", "Strain at debonding from a crack", Plain)
}

/// A beam that loses its FRP early goes on to fail as it would have without it.
fn estimate(debonding: Step, rupture: &'static str) -> Vec<Step> {
    let limit = bending::frp_limit("if(system.nsm, groove_share * efu, e_bonded)", rupture);
    let peak = Step::new("Mu", "max(M, plain)").shown("M_u", "Peak moment", KilonewtonMetres);
    [&MEAN_MATERIALS[..], &[debonding], &limit, &bending::strengthened(PARABOLA), &[peak]].concat()
}
