//! Softening curves for nonlinear analysis: the stress across a crack against its opening.

use std::fmt::Write;
use std::sync::LazyLock;

use super::{MODULUS, formulas, shown};
use crate::calculator::{Calculator, Case, Rule, Severity};
use crate::calculators::concrete;
use crate::inputs::{Input, Need};
use crate::number::significant;
use crate::units::{Gigapascals, Megapascals, NewtonsPerMetre, System, Unit};
use crate::{Error, Result};

/// The straight pieces that stand for Hordijk's curve.
const PIECES: usize = 30;
/// Hordijk's second constant. The first is 3.
const DECAY: f64 = 6.93;
/// The opening at which Hordijk's curve ends, over GF/ft.
const HORDIJK_END: f64 = 5.136;

/// The inputs of [`Softening`]: each property, or a strength from which Model Code 2010 gives it.
pub static SOFTENING: LazyLock<Calculator> = LazyLock::new(|| {
    let from_strength = Need::Optional("Taken from the concrete strength, by Model Code 2010.");
    Calculator {
        name: "softening",
        inputs: vec![
            concrete::strength().need(Need::Optional("")),
            Input::number(
                "GF_N_m",
                "G_F",
                "Fracture energy",
                NewtonsPerMetre(5.0),
                NewtonsPerMetre(50_000.0),
            )
            .help("Concrete", "The area under the curve.")
            .need(from_strength),
            Input::number(
                "fctm_MPa",
                "f_ctm",
                "Tensile strength",
                Megapascals(0.2),
                Megapascals(30.0),
            )
            .help("Concrete", "The stress at which the crack starts to open.")
            .need(from_strength),
            Input::number("Ec_GPa", "E_c", "Elastic modulus", Gigapascals(2.0), Gigapascals(100.0))
                .help(
                    "Concrete",
                    "It only changes the characteristic length and the largest element.",
                )
                .need(from_strength),
        ],
        steps: vec![concrete::FCK, concrete::FCTM, MODULUS],
        formulas: formulas::all(),
        rules: vec![Rule::new(
            Severity::Error,
            "fc_MPa",
            "not(given(fc_MPa) | given(GF_N_m * fctm_MPa * Ec_GPa))",
            "Enter the concrete strength, or all of the fracture energy, the tensile strength and \
             the modulus.",
        )],
        ..Calculator::default()
    }
});

/// The shape of a softening curve.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Law {
    /// Hordijk's exponential curve.
    #[default]
    Hordijk,
    /// The bilinear curve of Model Code 2010.
    Bilinear,
    /// A straight line.
    Linear,
}

/// The properties of a concrete in tension.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Softening {
    energy: f64,
    strength: f64,
    modulus: f64,
}

impl Law {
    /// Every law.
    pub const ALL: [Self; 3] = [Self::Hordijk, Self::Bilinear, Self::Linear];

    /// Its public name.
    pub const fn name(self) -> &'static str {
        ["hordijk", "bilinear", "linear"][self as usize]
    }

    /// The law with this public name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|law| law.name() == name)
    }

    /// Its name in words.
    pub const fn title(self) -> &'static str {
        ["Hordijk", "Bilinear", "Linear"][self as usize]
    }

    /// Points of opening over GF/ft and stress over ft. The area under the lines between them is 1.
    fn shape(self) -> Vec<[f64; 2]> {
        match self {
            Self::Linear => vec![[0.0, 1.0], [2.0, 0.0]],
            Self::Bilinear => vec![[0.0, 1.0], [1.0, 0.2], [5.0, 0.0]],
            Self::Hordijk => {
                let stress = |x: f64| {
                    (1.0 + 27.0 * x * x * x) * libm::exp(-DECAY * x) - 28.0 * x * libm::exp(-DECAY)
                };
                // The points crowd where the curve bends most.
                let point = |index: usize| {
                    let share = index as f64 / PIECES as f64;
                    let x = share * (0.25 + 0.75 * share);
                    [x, if index == PIECES { 0.0 } else { stress(x) }]
                };
                let points: Vec<[f64; 2]> = (0..=PIECES).map(point).collect();
                // Chords enclose a little more than the curve, so the end is set by their own area.
                let area = super::area(&points);
                points.into_iter().map(|[x, stress]| [x / area, stress]).collect()
            }
        }
    }

    /// The steepest fall of stress with opening, over ft²/GF.
    fn steepest(self) -> f64 {
        match self {
            Self::Hordijk => (DECAY + 28.0 * libm::exp(-DECAY)) / HORDIJK_END,
            Self::Bilinear => 0.8,
            Self::Linear => 0.5,
        }
    }
}

impl Softening {
    /// The properties in a case of [`SOFTENING`].
    pub fn new(case: &Case) -> Result<Self> {
        let value = |expr: &str| {
            case.evaluate(expr)?
                .ok_or_else(|| Error::refused("A property of the concrete is missing."))
        };
        Ok(Self {
            energy: value("or(GF_N_m, mc2010) / 1000")?,
            strength: value("or(fctm_MPa, fctm)")?,
            modulus: value("or(1000 * Ec_GPa, Ec)")?,
        })
    }

    /// The fracture energy.
    pub fn energy(&self) -> NewtonsPerMetre {
        NewtonsPerMetre(1000.0 * self.energy)
    }

    /// The tensile strength.
    pub fn strength(&self) -> Megapascals {
        Megapascals(self.strength)
    }

    /// The elastic modulus.
    pub fn modulus(&self) -> Gigapascals {
        Gigapascals(self.modulus / 1000.0)
    }

    /// Hillerborg's characteristic length, E GF/ft², in mm.
    pub fn characteristic_length(&self) -> f64 {
        self.modulus * self.energy / (self.strength * self.strength)
    }

    /// The longest crack band, in mm, in which `law` does not snap back.
    pub fn largest_element(&self, law: Law) -> f64 {
        self.characteristic_length() / law.steepest()
    }

    /// Points of crack opening in mm and stress in MPa. The area under the lines between them is
    /// the fracture energy.
    pub fn curve(&self, law: Law) -> Vec<[f64; 2]> {
        let opening = self.energy / self.strength;
        law.shape().into_iter().map(|[x, stress]| [x * opening, stress * self.strength]).collect()
    }

    /// The curve as texts under a header, in the units of `system`.
    pub fn table(&self, law: Law, system: System) -> Vec<Vec<String>> {
        let [length, stress] = units(system).map(Unit::symbol);
        let header = [format!("opening_{length}"), format!("stress_{stress}")];
        std::iter::once(header).chain(self.printed(law, system)).map(Vec::from).collect()
    }

    /// The [`table`](Self::table) as CSV.
    pub fn csv(&self, law: Law, system: System) -> String {
        self.table(law, system).iter().map(|row| row.join(",") + "\n").collect()
    }

    /// The curve as keyword lines for Abaqus's concrete damaged plasticity, in the units of
    /// `system`.
    pub fn abaqus(&self, law: Law, system: System) -> String {
        let [length, stress] = units(system).map(Unit::symbol);
        let mut text = format!(
            "** {} softening for a fracture energy of {}\n** Stress in {stress}, then crack \
             opening in {length}. Keep elements shorter than {}.\n*CONCRETE TENSION STIFFENING, \
             TYPE=DISPLACEMENT\n",
            law.title(),
            shown(Unit::NewtonsPerMetre, self.energy().0, system),
            shown(Unit::Millimetres, self.largest_element(law), system),
        );
        self.printed(law, system)
            .for_each(|[opening, stress]| _ = writeln!(text, "{stress}, {opening}"));
        text
    }

    fn printed(&self, law: Law, system: System) -> impl Iterator<Item = [String; 2]> {
        let (own, shown) = (units(System::Si), units(system));
        let print = move |value: f64, axis: usize| {
            significant(own[axis].convert(value, shown[axis]).unwrap_or(value), 6)
        };
        self.curve(law)
            .into_iter()
            .map(move |[opening, stress]| [print(opening, 0), print(stress, 1)])
    }
}

/// The units of opening and stress.
fn units(system: System) -> [Unit; 2] {
    [Unit::Millimetres, Unit::Megapascals].map(|unit| unit.in_system(system))
}
