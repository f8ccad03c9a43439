//! The inputs with which an engineer chooses a standard and says how the FRP is used.

use crate::calculator::{Status, Step};
use crate::inputs::{Choice, Input, Need};
use crate::units::{Megapascals, Plain, Unit};

/// The heading of these inputs in a form.
pub const GROUP: &str = "Standard";
/// The heading of those that most jobs leave as they are.
pub const FACTORS: &str = "Fibre, factors and substrate";

/// The condition that the Eurocode is chosen.
pub const EUROCODE: &str = "standard.eurocode";
/// The condition that ACI is chosen.
pub const ACI: &str = "standard.aci";

const STANDARDS: &[Choice] = &[
    Choice { name: "eurocode", label: "Eurocode", synonyms: &["ec2", "en", "cnr", "dafstb"] },
    Choice { name: "aci", label: "ACI", synonyms: &["aci 440", "aci440", "aci 318", "aci318"] },
];

const EXPOSURES: &[Choice] = &[
    Choice { name: "exterior", label: "Exterior", synonyms: &["external", "outdoor", "outside"] },
    Choice { name: "interior", label: "Interior", synonyms: &["internal", "indoor", "inside"] },
    Choice { name: "aggressive", label: "Aggressive", synonyms: &[] },
];

const FIBRES: &[Choice] = &[
    Choice { name: "carbon", label: "Carbon", synonyms: &["cfrp"] },
    Choice { name: "glass", label: "Glass", synonyms: &["gfrp"] },
    Choice { name: "aramid", label: "Aramid", synonyms: &["afrp"] },
    Choice { name: "basalt", label: "Basalt", synonyms: &["bfrp"] },
];

/// A plate or strip from the factory.
pub const PRECURED: Choice = Choice {
    name: "precured",
    label: "Pre-cured",
    synonyms: &["pultruded", "plate", "laminate", "strip"],
};

/// A sheet that is saturated with resin on site.
pub const WET_LAYUP: Choice = Choice {
    name: "wet_layup",
    label: "Wet lay-up",
    synonyms: &["wet layup", "wet-layup", "wet", "sheet", "fabric"],
};

/// `standard`.
pub fn standard() -> Input {
    Input::choice("standard", "Standard", STANDARDS)
        .help(GROUP, "The rules of the check. Each of its modes names the code and edition.")
        .also(&["design code"])
        .for_check()
}

/// `exposure`.
pub fn exposure() -> Input {
    Input::choice("exposure", "Exposure", EXPOSURES)
        .help(GROUP, "Where the FRP is. It sets the environmental factor on its strength.")
        .also(&["environment"])
        .for_check()
}

/// `system`, with the `systems` that a calculator covers, the default first.
pub fn system(systems: &'static [Choice]) -> Input {
    Input::choice("system", "System", systems)
        .help(GROUP, "Whether the FRP comes cured from the factory, or is saturated on site.")
        .also(&["FRP system"])
        .for_check()
}

/// `fibre`.
pub fn fibre() -> Input {
    Input::choice("fibre", "Fibre", FIBRES)
        .help(FACTORS, "It sets the environmental factor. Basalt is taken as glass.")
        .need(Need::Optional("The fibre is taken as carbon from 140 GPa, and else as glass."))
        .also(&["fiber", "fibre type", "fiber type"])
        .for_check()
}

/// `gamma_fd`.
pub fn gamma_fd() -> Input {
    Input::number("gamma_fd", "γ_f,d", "Debonding factor", Plain(1.2), Plain(1.5))
        .help(FACTORS, "CNR's partial factor for debonding. The default is its safe end.")
        .need(Need::Default(1.5))
        .for_check()
}

/// `FC`.
pub fn confidence_factor() -> Input {
    Input::number("FC", "FC", "Confidence factor", Plain(1.0), Plain(2.0))
        .help(FACTORS, "CNR's factor for how well the existing concrete is known; 1 if fully.")
        .need(Need::Default(1.0))
        .for_check()
}

/// `pulloff_MPa`.
pub fn pulloff() -> Input {
    Input::number("pulloff_MPa", "f_h", "Pull-off strength", Megapascals(0.05), Megapascals(10.0))
        .help(FACTORS, "The substrate's strength in pull-off tests on the prepared surface.")
        .need(Need::Optional("The substrate's pull-off strength is not checked."))
        .also(&["pull-off", "pull off", "pulloff", "pull-off test", "adhesion"])
        .for_check()
}

/// All of them, for FRP that is installed as one of `systems`.
pub fn for_frp(systems: &'static [Choice]) -> Vec<Input> {
    let factors = [fibre(), gamma_fd(), confidence_factor(), pulloff()];
    [standard(), exposure(), system(systems)].into_iter().chain(factors).collect()
}

/// The shared steps that the codes for FRP read: `carbon` and `environment`. They read `Ef_GPa`,
/// `fibre` and `exposure`.
pub const FRP_STEPS: [Step; 2] = [
    Step::new("carbon", "if(given(fibre), fibre.carbon, Ef_GPa >= 140)").shown(
        "carbon",
        "Fibre: 1 for carbon, else 0",
        Unit::Plain,
    ),
    // ACI 440.2R-17, Table 9.4. One source gives CNR the same table.
    Step::new(
        "environment",
        "if(carbon, if(exposure.interior, 0.95, 0.85), \
         if(fibre.aramid, if(exposure.interior, 0.85, if(exposure.exterior, 0.75, 0.7)), \
         if(exposure.interior, 0.75, if(exposure.exterior, 0.65, 0.5))))",
    )
    .shown("C_E", "Environmental factor", Unit::Plain)
    .restriction(Status::Checked),
];

/// The condition that FRP `laid` wet pairs a laminate's thickness with the fibres' modulus.
/// No sheet has 0.7 mm of fibres, and no wet laminate has their modulus.
macro_rules! mixed_where {
    ($laid:literal) => {
        concat!(
            $laid,
            " & tf_mm > 0.7 & (Ef_GPa > 150 | ((fibre.glass | fibre.basalt) & Ef_GPa > 55))"
        )
    };
}
pub(crate) use mixed_where;

/// The condition that a wet lay-up pairs a laminate's thickness with the fibres' modulus.
pub const MIXED_LAYUP: &str = mixed_where!("system.wet_layup");

/// What to say when [`MIXED_LAYUP`] holds.
pub const MIXED_LAYUP_QUERY: &str = "Is this the cured laminate's thickness with the dry fibres' \
     modulus? That overstates the stiffness several times. Take the thickness, modulus and \
     strength all of the fibres, or all of the laminate.";
