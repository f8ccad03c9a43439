//! Quantities with units as types, and conversion between units of one dimension.

/// What a unit measures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Dimension {
    Length,
    Stress,
    Force,
    Energy,
    Ratio,
    Mass,
    Density,
    Time,
    CurrentDensity,
    Area,
    SecondMoment,
    Moment,
    Angle,
    Curvature,
}

/// The family of units that a person works in.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum System {
    /// Millimetres, megapascals and kilonewtons.
    #[default]
    Si,
    /// Inches, psi and kips.
    Us,
}

/// A number whose type says its unit.
pub trait Quantity: Copy {
    /// The unit of every value of this type.
    const UNIT: Unit;

    /// The bare number.
    fn value(self) -> f64;
}

/// The cylinder strength of concrete over its cube strength.
pub const CUBE_FACTOR: f64 = 0.8;

const INCH: f64 = 25.4;
const POUND: f64 = 4.448_221_615_260_5;
const POUND_MASS: f64 = 0.453_592_37;
const CUBIC_FOOT: f64 = 1728.0 * INCH * INCH * INCH;

macro_rules! units {
    ($($name:ident: $dimension:ident, $symbol:literal, $size:expr, $us:ident;)*) => {
        /// A unit, as a value.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Unit {
            $(#[doc = concat!("`", $symbol, "`")] $name,)*
        }

        impl Unit {
            /// Every unit.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its dimension, symbol, size in newtons and millimetres, and US counterpart.
            const fn facts(self) -> (Dimension, &'static str, f64, Self) {
                match self {
                    $(Self::$name => (Dimension::$dimension, $symbol, $size, Self::$us),)*
                }
            }
        }

        $(
            #[doc = concat!("A quantity in [`Unit::", stringify!($name), "`].")]
            #[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
            pub struct $name(pub f64);

            impl Quantity for $name {
                const UNIT: Unit = Unit::$name;

                fn value(self) -> f64 {
                    self.0
                }
            }
        )*
    };
}

// Within a dimension, the likelier slips come first.
units! {
    Millimetres: Length, "mm", 1.0, Inches;
    Metres: Length, "m", 1000.0, Feet;
    Inches: Length, "in", INCH, Inches;
    Centimetres: Length, "cm", 10.0, Inches;
    Micrometres: Length, "µm", 0.001, Inches;
    Feet: Length, "ft", 12.0 * INCH, Feet;
    Mils: Length, "mil", INCH / 1000.0, Mils;
    Megapascals: Stress, "MPa", 1.0, Psi;
    Gigapascals: Stress, "GPa", 1000.0, Ksi;
    Psi: Stress, "psi", POUND / (INCH * INCH), Psi;
    Ksi: Stress, "ksi", 1000.0 * POUND / (INCH * INCH), Ksi;
    Kilopascals: Stress, "kPa", 0.001, Psi;
    Pascals: Stress, "Pa", 1e-6, Psi;
    Msi: Stress, "Msi", 1e6 * POUND / (INCH * INCH), Msi;
    KilogramsPerSquareCentimetre: Stress, "kgf/cm²", 0.098_066_5, Psi;
    Kilonewtons: Force, "kN", 1000.0, Kips;
    Newtons: Force, "N", 1.0, Pounds;
    Kips: Force, "kip", 1000.0 * POUND, Kips;
    Pounds: Force, "lbf", POUND, Pounds;
    Meganewtons: Force, "MN", 1e6, Kips;
    NewtonsPerMetre: Energy, "N/m", 0.001, PoundsPerInch;
    NewtonsPerMillimetre: Energy, "N/mm", 1.0, PoundsPerInch;
    PoundsPerInch: Energy, "lbf/in", POUND / INCH, PoundsPerInch;
    KilonewtonsPerMetre: Energy, "kN/m", 1.0, KipsPerFoot;
    KipsPerFoot: Energy, "kip/ft", 1000.0 * POUND / (12.0 * INCH), KipsPerFoot;
    SquareMillimetres: Area, "mm²", 1.0, SquareInches;
    SquareCentimetres: Area, "cm²", 100.0, SquareInches;
    SquareInches: Area, "in²", INCH * INCH, SquareInches;
    QuarticMillimetres: SecondMoment, "mm⁴", 1.0, QuarticInches;
    QuarticInches: SecondMoment, "in⁴", INCH * INCH * INCH * INCH, QuarticInches;
    KilonewtonMetres: Moment, "kN·m", 1e6, KipFeet;
    NewtonMillimetres: Moment, "N·mm", 1.0, KipInches;
    NewtonMetres: Moment, "N·m", 1000.0, KipFeet;
    KipFeet: Moment, "kip·ft", 12_000.0 * POUND * INCH, KipFeet;
    KipInches: Moment, "kip·in", 1000.0 * POUND * INCH, KipInches;
    PoundFeet: Moment, "lbf·ft", 12.0 * POUND * INCH, PoundFeet;
    PoundInches: Moment, "lbf·in", POUND * INCH, PoundInches;
    MeganewtonMetres: Moment, "MN·m", 1e9, KipFeet;
    Degrees: Angle, "°", 1.0, Degrees;
    Radians: Angle, "rad", 180.0 / std::f64::consts::PI, Radians;
    PerMillimetre: Curvature, "1/mm", 1.0, PerInch;
    PerInch: Curvature, "1/in", 1.0 / INCH, PerInch;
    Plain: Ratio, "", 1.0, Plain;
    Percent: Ratio, "%", 0.01, Percent;
    Kilograms: Mass, "kg", 1.0, PoundsMass;
    PoundsMass: Mass, "lbm", POUND_MASS, PoundsMass;
    KilogramsPerCubicMetre: Density, "kg/m³", 1e-9, PoundsPerCubicFoot;
    PoundsPerCubicFoot: Density, "lbm/ft³", POUND_MASS / CUBIC_FOOT, PoundsPerCubicFoot;
    Days: Time, "d", 1.0, Days;
    MicroampsPerSquareCentimetre: CurrentDensity, "µA/cm²", 1.0, MicroampsPerSquareCentimetre;
    MilliampsPerSquareCentimetre: CurrentDensity, "mA/cm²", 1000.0, MilliampsPerSquareCentimetre;
}

impl Unit {
    /// What it measures.
    pub const fn dimension(self) -> Dimension {
        self.facts().0
    }

    /// Its symbol, which is empty for a plain number.
    pub const fn symbol(self) -> &'static str {
        self.facts().1
    }

    /// The unit that `system` uses in its place.
    pub const fn in_system(self, system: System) -> Self {
        match system {
            System::Si => self,
            System::Us => self.facts().3,
        }
    }

    /// `value`, given in this unit, in the unit `to`; `None` if the two measure different things.
    pub fn convert(self, value: f64, to: Self) -> Option<f64> {
        if self == to {
            return Some(value);
        }
        (self.dimension() == to.dimension()).then(|| value * self.facts().2 / to.facts().2)
    }

    /// `value` to four significant digits, with this unit's symbol.
    pub fn show(self, value: f64) -> String {
        format!("{} {}", crate::number::significant(value, 4), self.symbol()).trim_end().into()
    }
}

impl serde::Serialize for Unit {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.symbol())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conversions_follow_the_definitions_of_inch_and_pound() {
        assert_eq!(Unit::Inches.convert(2.0, Unit::Millimetres), Some(50.8));
        assert!((Unit::Ksi.convert(1.0, Unit::Megapascals).unwrap() - 6.894_757_293).abs() < 1e-9);
        assert!(
            (Unit::PoundsPerInch.convert(1.0, Unit::NewtonsPerMetre).unwrap() - 175.126_835).abs()
                < 1e-6
        );
        assert_eq!(Unit::Kilonewtons.convert(1.0, Unit::Megapascals), None);
    }

    #[test]
    fn a_system_keeps_the_dimension() {
        assert!(
            Unit::ALL.iter().all(|unit| unit.in_system(System::Us).dimension() == unit.dimension())
        );
    }
}
