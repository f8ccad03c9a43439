use bondline::calculator::Calculator;
use bondline::inputs::Input;
use bondline::units::{System, Unit};

/// Writes a calculator's numbers in the units that the user chose.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shown {
    /// The calculator.
    pub calculator: &'static Calculator,
    /// The units.
    pub units: System,
}

impl Shown {
    /// The unit in which results are shown.
    pub fn unit(self) -> Unit {
        self.calculator.result.unit.in_system(self.units)
    }

    /// A result in the shown unit.
    pub fn scaled(self, value: f64) -> f64 {
        self.calculator.result.unit.convert(value, self.unit()).unwrap_or(value)
    }

    /// A result as a bare number: `26.4`.
    pub fn number(self, value: f64) -> String {
        fixed(self.scaled(value))
    }

    /// A result with its unit: `26.4 kN`.
    pub fn amount(self, value: f64) -> String {
        self.with_unit(&self.number(value))
    }

    /// A resistance as a bare number, rounded down so that what is shown is safe.
    pub fn safe_number(self, value: f64) -> String {
        let scale = 10f64.powi(decimals(self.scaled(value)));
        fixed((self.scaled(value) * scale + 1e-9).floor() / scale)
    }

    /// A resistance with its unit, rounded down.
    pub fn safe_amount(self, value: f64) -> String {
        self.with_unit(&self.safe_number(value))
    }

    /// A change of the result as a bare number: `+1.25`.
    pub fn signed(self, value: f64) -> String {
        let size = self.scaled(value).abs();
        let places = decimals(size).min(if self.scaled(1.0) < 0.1 { 3 } else { 2 });
        format!("{}{size:.*}", if value < 0.0 { '−' } else { '+' }, places as usize)
    }

    /// A change of the result with its unit: `+1.25 kN`.
    pub fn change(self, value: f64) -> String {
        self.with_unit(&self.signed(value))
    }

    /// The heading of a column or axis of results: `Estimate, kN`.
    pub fn title(self, name: &str) -> String {
        format!("{name}, {}", self.unit().symbol())
    }

    /// Any other quantity, with its unit.
    pub fn quantity(self, value: f64, unit: Unit) -> String {
        let shown = unit.in_system(self.units);
        format!("{}\u{a0}{}", fixed(unit.convert(value, shown).unwrap_or(value)), shown.symbol())
            .trim_end()
            .into()
    }

    /// Any other resistance, with its unit, rounded down.
    pub fn safe_quantity(self, value: f64, unit: Unit) -> String {
        let shown = unit.in_system(self.units);
        let number = bondline::rounding::down(unit.convert(value, shown).unwrap_or(value));
        format!("{number}\u{a0}{}", shown.symbol()).trim_end().into()
    }

    /// An input's value with its unit, or the label of its choice.
    pub fn input(self, input: &Input, value: f64) -> String {
        let choice = input.choices().get(value as usize).filter(|_| !value.is_nan());
        choice.map_or_else(
            || input.show(value, self.units).replace(' ', "\u{a0}"),
            |choice| choice.label.into(),
        )
    }

    /// An input's value in the shown unit.
    pub fn scaled_input(self, input: &Input, value: f64) -> f64 {
        input.unit.convert(value, input.unit_in(self.units)).unwrap_or(value)
    }

    /// The heading of a column or axis of an input: `Bond length, mm`.
    pub fn input_title(self, input: &Input) -> String {
        format!("{}, {}", input.label, input.unit_in(self.units).symbol())
            .trim_end_matches([',', ' '])
            .into()
    }

    fn with_unit(self, number: &str) -> String {
        format!("{number}\u{a0}{}", self.unit().symbol())
    }
}

/// The decimals that give three digits.
fn decimals(value: f64) -> i32 {
    if value == 0.0 { 0 } else { (2.0 - libm::log10(value.abs()).floor()).clamp(0.0, 6.0) as i32 }
}

fn fixed(value: f64) -> String {
    format!("{value:.*}", decimals(value) as usize)
}
