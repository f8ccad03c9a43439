//! Where a model's estimates miss the tests.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::histogram::{Bins, histogram};
use super::quantity::{Quantity, cell, short};
use super::{Axis, Figure, Ink, Mark, Plot, Row, Side, Values};
use crate::calculator::Calculator;
use crate::model::{HeldOut, Model, Tests};
use crate::number::{percent, significant};
use crate::numerics::{Metrics, stats};
use crate::tables::counted;
use crate::units::System;

/// The most bands in which errors are given.
const BANDS: usize = 4;
/// The input that every calculator knows as the concrete's strength.
const STRENGTH: &str = "fc_MPa";
const OWN_TESTS: &str = "Its own training tests";

/// One test with a model's estimate of it, both in the result's own unit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    /// The place of the split that held it out.
    pub split: usize,
    /// The test's place in its table.
    pub test: usize,
    /// What was measured.
    pub measured: f64,
    /// The estimate.
    pub estimate: f64,
}

impl Scored {
    /// The held-out tests of all `folds`.
    pub fn of_folds(folds: &[Vec<HeldOut>]) -> Vec<Self> {
        let mut scored = Vec::new();
        for (split, fold) in folds.iter().enumerate() {
            for &HeldOut { row, measured, estimate, .. } in fold {
                scored.push(Self { split, test: row, measured, estimate });
            }
        }
        scored
    }
}

/// One model's estimates of some tests. A test may come several times, once for each split.
pub struct Estimates<'a> {
    /// The model's name in words.
    pub model: &'a str,
    /// What the tests are to the model, such as "Unseen programmes".
    pub basis: &'a str,
    /// The tests with their estimates. There is at least one.
    pub scored: &'a [Scored],
}

/// Measured results beside their estimates, in the reader's units.
struct Pairs {
    measured: Quantity,
    estimates: Vec<f64>,
    /// Each one's place in the table. Random splits repeat some.
    tests: Vec<usize>,
}

impl Estimates<'_> {
    /// The parity plot, the errors as a whole and in bands, and the residuals against each input.
    /// A model that was `trained` on all of `tests` adds its errors on them.
    pub fn figures(&self, tests: &Tests, trained: Option<&Model>, system: System) -> Vec<Figure> {
        let calculator = tests.calculator();
        let pairs = Pairs::new(calculator, self.scored, system);
        let training = trained.map(|model| Pairs {
            measured: Quantity::measured(tests, system),
            estimates: {
                let estimates = model.estimates(&tests.inputs());
                Quantity::of_result(calculator, estimates.into_iter(), system).values
            },
            tests: (0..tests.len()).collect(),
        });
        let inputs: Vec<Quantity> = Quantity::inputs(tests, system)
            .iter()
            .map(|input| input.select(&pairs.tests))
            .collect();

        let mut figures = vec![self.summary(&pairs, training.as_ref())];
        figures.push(Figure::plot("parity", parity(self.model, self.basis, &pairs)));
        if let Some(training) = &training {
            let plot = parity(self.model, OWN_TESTS, training);
            let note = "A model looks better than it is on the tests that it was trained on.";
            figures.push(Figure::plot("parity-training", plot).noted(note));
        }
        figures.push(self.relative_errors(&pairs));
        figures.push(Figure::plot("by-test", self.by_test(&pairs, tests)));
        let strength = inputs.iter().find(|input| input.name == STRENGTH);
        let banded = strength.into_iter().chain([&pairs.measured]);
        figures.extend(banded.map(|quantity| self.bands(&pairs, quantity)));
        figures.extend(inputs.iter().map(|input| self.residuals(&pairs, input)));
        figures
    }

    /// The estimates against the measured results, in a square.
    pub fn parity(&self, calculator: &Calculator, system: System) -> Plot {
        parity(self.model, self.basis, &Pairs::new(calculator, self.scored, system))
    }

    fn titled(&self, what: &str) -> String {
        format!("{what}: {} ({})", self.model, self.basis.to_lowercase())
    }

    fn summary(&self, pairs: &Pairs, training: Option<&Pairs>) -> Figure {
        let mut table = pairs.error_table("Scored on");
        table.push(pairs.error_row(self.basis.into()));
        if let Some(training) = training {
            table.push(training.error_row(OWN_TESTS.into()));
        }
        Figure::table("errors", format!("Errors: {}", self.model), table)
    }

    fn relative_errors(&self, pairs: &Pairs) -> Figure {
        let percentages: Vec<f64> =
            pairs.each().map(|(test, estimate)| 100.0 * (estimate - test) / test).collect();
        let axis = "Estimate less test, % of the test".into();
        let plot = histogram(self.titled("Relative errors"), axis, "Estimates", &percentages);
        let within = |most: f64| {
            let count = percentages.iter().filter(|error| error.abs() <= most).count();
            percent(count as f64 / percentages.len() as f64)
        };
        let (ten, twenty) = (within(10.0), within(20.0));
        Figure::plot("relative-errors", plot)
            .noted(format!("{ten} are within 10 % of the test, and {twenty} within 20 %."))
    }

    fn by_test(&self, pairs: &Pairs, tests: &Tests) -> Plot {
        let Pairs { measured, estimates, tests: rows } = pairs;
        let numbers: Vec<f64> = rows.iter().map(|&row| tests.number(row) as f64).collect();
        let x = Axis::around("Row of the table".into(), &numbers);
        let y = Axis::from_zero(measured.title(), &[&measured.values[..], estimates].concat());
        let mut plot = Plot::new(self.titled("Test by test"), x, Side::Scale(y));
        for (name, ink, values) in
            [("Measured", Ink::Main, &measured.values), ("Estimate", Ink::Down, estimates)]
        {
            plot.legend.push((ink, name.into()));
            plot.add_dots(ink, values.len(), |at| {
                (
                    [numbers[at], values[at]],
                    format!("{}: {}", tests.name(rows[at]), pairs.words(at)),
                )
            });
        }
        plot.table =
            Values::new(&["Row", &measured.titled("Measured"), &measured.titled("Estimate")]);
        for (&number, (test, estimate)) in numbers.iter().zip(pairs.each()) {
            plot.table.push([number, test, estimate].map(cell));
        }
        plot
    }

    /// The errors in bands of `quantity` that hold about as many tests each.
    fn bands(&self, pairs: &Pairs, quantity: &Quantity) -> Figure {
        let name = format!("bands-{}", quantity.name);
        let title = self.titled(&format!("Errors by band of {}", quantity.label.to_lowercase()));
        if !quantity.varies() {
            return Figure::missing(&name, title, "It does not vary among these tests.");
        }
        let (mut bars, mut table) = (Vec::new(), pairs.error_table(&quantity.title()));
        let edges = band_edges(&quantity.present());
        for band in edges.windows(2) {
            let is_last = band[1] == edges[edges.len() - 1];
            let holds = |value: f64| value >= band[0] && (value < band[1] || is_last);
            let rows: Vec<usize> =
                (0..quantity.values.len()).filter(|&row| holds(quantity.values[row])).collect();
            if rows.is_empty() {
                continue;
            }
            let (inside, label) = (pairs.select(&rows), format!("{} to ", significant(band[0], 4)));
            let mape = inside.metrics().mape;
            let row = Row {
                label: label + &quantity.words(band[1]),
                note: counted(inside.count(), "test"),
                value: short(mape),
            };
            table.push(inside.error_row(row.label.clone()));
            bars.push((row, mape));
        }
        let plot = Plot { table, ..Plot::bars(&title, "Mean absolute error, %".into(), bars) };
        Figure::plot(name, plot).noted("The table has the other errors of each band.")
    }

    fn residuals(&self, pairs: &Pairs, input: &Quantity) -> Figure {
        let name = format!("residuals-{}", input.name);
        let title = self.titled(&format!("Residuals against {}", input.label));
        if input.present().is_empty() {
            return Figure::missing(&name, title, "None of the scored tests gives it.");
        }
        let residuals: Vec<f64> = pairs.each().map(|(test, estimate)| test - estimate).collect();
        let heading = pairs.measured.titled("Test less estimate");
        let axis = Axis::around(heading.clone(), &[&residuals[..], &[0.0]].concat());
        let mut plot = input.plot_against(title, axis);
        plot.add_dots(Ink::Main, residuals.len(), |at| {
            let words = format!("{}: {}", input.words(input.values[at]), pairs.words(at));
            (input.point_against(at, residuals[at]), words)
        });
        plot.table = Values::new(&[&input.title(), &heading]);
        for (&value, &residual) in input.values.iter().zip(&residuals) {
            plot.table.push([input.cell(value), cell(residual)]);
        }
        Figure::plot(name, plot).noted("Where a residual is negative, the estimate is too high.")
    }
}

/// The least and the greatest of `values`, and between them round numbers near the quartiles.
fn band_edges(values: &[f64]) -> Vec<f64> {
    let ((low, high), step) = (stats::range(values), Bins::covering(values).width);
    let quantile = |band: usize| stats::quantile(values, band as f64 / BANDS as f64);
    let inner = (1..BANDS).map(|band| (quantile(band) / step).round() * step);
    let mut edges = vec![low];
    edges.extend(inner.filter(|&edge| low < edge && edge < high));
    edges.push(high);
    edges.dedup();
    edges
}

fn parity(model: &str, basis: &str, pairs: &Pairs) -> Plot {
    let Pairs { measured, estimates, .. } = pairs;
    let all = [&measured.values[..], estimates].concat();
    let x = Axis::from_zero(measured.titled("Measured"), &all);
    let y = Axis { title: measured.titled("Estimate"), span: x.span };
    let (end, table) = (x.span[1], Values::new(&[&x.title, &y.title]));
    let title = format!("Estimates against tests: {model} ({})", basis.to_lowercase());
    let mut plot = Plot { table, ..Plot::new(title, x, Side::Square(y)) };
    plot.marks = vec![
        Mark::Area(vec![[0.0; 2], [end, end / 1.2], [end; 2], [0.8 * end, end]], Ink::Shade),
        Mark::Dashed(vec![[end, end / 1.2], [0.0; 2], [0.8 * end, end]], Ink::Muted),
        Mark::Line(vec![[0.0; 2], [end; 2]], Ink::Muted, 1.0),
    ];
    plot.legend = vec![
        (Ink::Main, counted(estimates.len(), "estimate")),
        (Ink::Shade, "Test within ±20 % of the estimate".into()),
        (Ink::Muted, "Above the line, the estimate is too high".into()),
    ];
    plot.add_dots(Ink::Main, estimates.len(), |at| {
        ([measured.values[at], estimates[at]], pairs.words(at))
    });
    for (test, estimate) in pairs.each() {
        plot.table.push([cell(test), cell(estimate)]);
    }
    plot
}

/// The mean of test over estimate, and its coefficient of variation. Both are NaN unless every
/// estimate is above zero.
pub fn ratio_scatter(pairs: impl Iterator<Item = (f64, f64)>) -> [f64; 2] {
    let ratio = |(test, estimate)| if estimate > 0.0 { test / estimate } else { f64::NAN };
    let ratios: Vec<f64> = pairs.map(ratio).collect();
    [stats::mean(&ratios), stats::sd(&ratios) / stats::mean(&ratios)]
}

/// `errors` without R and R² if the `measured` results do not vary, since they then mean nothing.
pub(crate) fn shown(errors: Metrics, measured: &[f64]) -> Metrics {
    let undefined = Metrics { r: f64::NAN, r2: f64::NAN, ..errors };
    if stats::is_constant(measured) { undefined } else { errors }
}

/// The number of different places among `tests`.
pub(crate) fn different(tests: impl Iterator<Item = usize>) -> usize {
    tests.collect::<BTreeSet<_>>().len()
}

impl Pairs {
    fn new(calculator: &Calculator, scored: &[Scored], system: System) -> Self {
        let estimates = scored.iter().map(|scored| scored.estimate);
        Self {
            measured: Quantity::of_result(calculator, scored.iter().map(|it| it.measured), system),
            estimates: Quantity::of_result(calculator, estimates, system).values,
            tests: scored.iter().map(|scored| scored.test).collect(),
        }
    }

    fn each(&self) -> impl Iterator<Item = (f64, f64)> {
        self.measured.values.iter().copied().zip(self.estimates.iter().copied())
    }

    fn select(&self, rows: &[usize]) -> Self {
        let estimates = rows.iter().map(|&row| self.estimates[row]).collect();
        let tests = rows.iter().map(|&row| self.tests[row]).collect();
        Self { measured: self.measured.select(rows), estimates, tests }
    }

    /// The number of different tests.
    fn count(&self) -> usize {
        different(self.tests.iter().copied())
    }

    fn words(&self, at: usize) -> String {
        let [test, estimate] =
            [self.measured.values[at], self.estimates[at]].map(|value| self.measured.words(value));
        format!("Measured {test}, estimate {estimate}")
    }

    fn metrics(&self) -> Metrics {
        shown(Metrics::of(&self.measured.values, &self.estimates), &self.measured.values)
    }

    /// The headings of [`error_row`](Self::error_row).
    fn error_table(&self, first: &str) -> Values {
        Values::new(&[
            first,
            "Tests",
            &self.measured.titled("RMSE"),
            &self.measured.titled("MAE"),
            "MAPE, %",
            "R",
            "R²",
            "Share within 20 %",
            "Mean of test / estimate",
            "Its coefficient of variation",
        ])
    }

    fn error_row(&self, label: String) -> Vec<String> {
        let Metrics { rmse, mae, mape, r, r2, a20 } = self.metrics();
        let [mean, variation] = ratio_scatter(self.each());
        let mut row = vec![label, self.count().to_string()];
        row.extend([rmse, mae, mape, r, r2, a20, mean, variation].map(short));
        row
    }
}
