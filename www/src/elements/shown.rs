//! Numbers and words in the reader's units.

use bondline::calculator::Calculator;
use bondline::checks::ModeResult;
use bondline::inputs::Input;
use bondline::number::significant;
use bondline::rounding;
use bondline::units::{System, Unit};
use bondline_cases::Notation;

/// Writes a calculator's numbers in the units that the user chose.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shown {
    /// The calculator.
    pub calculator: &'static Calculator,
    /// The units.
    pub units: System,
    /// The unit in which results are given to it.
    result_unit: Unit,
}

impl Shown {
    /// Writes the results of `calculator` in `units`.
    pub const fn new(calculator: &'static Calculator, units: System) -> Self {
        Self { calculator, units, result_unit: calculator.result.unit }
    }

    /// Writes the calculator's total in place of its result, if it has one.
    pub fn of_total(self) -> Self {
        let total = self.calculator.total.as_ref();
        Self { result_unit: total.map_or(self.result_unit, |total| total.unit), ..self }
    }

    /// The unit in which results are shown.
    pub fn unit(self) -> Unit {
        self.result_unit.in_system(self.units)
    }

    /// A result in the shown unit.
    pub fn scaled(self, value: f64) -> f64 {
        self.result_unit.convert(value, self.unit()).unwrap_or(value)
    }

    /// A result as a bare number: `26.4`.
    pub fn number(self, value: f64) -> String {
        rounding::nearest(self.scaled(value))
    }

    /// A result with its unit: `26.4 kN`.
    pub fn amount(self, value: f64) -> String {
        self.with_unit(&self.number(value))
    }

    /// A resistance as a bare number, rounded down so that what is shown is safe.
    pub fn safe_number(self, value: f64) -> String {
        rounding::down(self.scaled(value))
    }

    /// A resistance with its unit, rounded down.
    pub fn safe_amount(self, value: f64) -> String {
        self.with_unit(&self.safe_number(value))
    }

    /// A change of the result as a bare number: `+1.25`.
    pub fn signed(self, value: f64) -> String {
        let size = self.scaled(value).abs();
        let places = rounding::decimals(size).min(if self.scaled(1.0) < 0.1 { 3 } else { 2 });
        format!("{}{size:.places$}", if value < 0.0 { '−' } else { '+' })
    }

    /// A change of the result with its unit: `+1.25 kN`.
    pub fn change(self, value: f64) -> String {
        self.with_unit(&self.signed(value))
    }

    /// The heading of a column or axis of results: `Estimate, kN`.
    pub fn title(self, name: &str) -> String {
        format!("{name}, {}", self.unit().symbol()).trim_end_matches([',', ' ']).into()
    }

    /// Any other quantity, with its unit.
    pub fn quantity(self, value: f64, unit: Unit) -> String {
        self.rounded(value, unit, rounding::nearest)
    }

    /// Any other resistance or limit, with its unit and rounded down.
    pub fn safe_quantity(self, value: f64, unit: Unit) -> String {
        self.rounded(value, unit, rounding::down)
    }

    /// A demand or a measured result with its unit, in all the digits that were typed.
    pub fn demand(self, value: f64) -> String {
        as_typed(value, self.result_unit, self.unit())
    }

    /// A mode's demand and resistance, with digits enough to read as its verdict does.
    pub fn sides(self, result: &ModeResult) -> [String; 2] {
        let larger = result.demand.into_iter().chain(result.resistance).fold(0.0, f64::max);
        let unit = self.units.unit_of(larger, result.unit);
        let scaled = |value: f64| result.unit.convert(value, unit).unwrap_or(value);
        let is_typed = result.mode.demand.is_none();
        let (demand, resistance) = (result.demand.map(scaled), result.resistance.map(scaled));
        let demand_digits = result.demand.map(|value| match is_typed {
            true => as_typed(value, result.unit, unit),
            false => joined(&rounding::demand_beside(scaled(value), resistance), unit),
        });
        let resistance_digits = resistance
            .map(|value| joined(&rounding::down_beside(value, demand.unwrap_or(0.0)), unit));
        [demand_digits, resistance_digits].map(|side| side.unwrap_or("–".into()))
    }

    /// A text that was declared in SI, with its quantities in the shown units.
    pub fn words(self, text: &str) -> String {
        self.units.reword(text)
    }

    /// An input's value with its unit, or the label of its choice.
    pub fn input(self, input: &Input, value: f64) -> String {
        let choice = input.choices().get(value as usize).filter(|_| !value.is_nan());
        choice.map_or_else(
            || input.show(value, self.units).replace(' ', "\u{a0}"),
            |choice| choice.label.into(),
        )
    }

    /// Like [`input`](Self::input), in all the digits that were typed.
    pub fn typed_input(self, input: &Input, value: f64) -> String {
        match input.choices() {
            [] => as_typed(value, input.unit, input.unit_in(self.units)),
            _ => self.input(input, value),
        }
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

    fn rounded(self, value: f64, own: Unit, round: fn(f64) -> String) -> String {
        let unit = self.units.unit_of(value, own);
        joined(&round(own.convert(value, unit).unwrap_or(value)), unit)
    }

    fn with_unit(self, number: &str) -> String {
        joined(number, self.unit())
    }
}

/// A `value` that is held in `own`, in `unit`: as it was typed if that can be told.
fn as_typed(value: f64, own: Unit, unit: Unit) -> String {
    joined(&Notation::new(own, unit).show(&significant(value, 12)), unit)
}

/// A number and its unit, which no line break parts.
pub fn joined(number: &str, unit: Unit) -> String {
    format!("{number}\u{a0}{}", unit.symbol()).trim_end().into()
}
