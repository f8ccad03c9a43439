//! What shuffling each input costs a model.

use super::quantity::{Quantity, short};
use super::{Figure, Plot, Row, Values};
use crate::learners::Dataset;
use crate::learners::diagnostics::{permutation_importance, variance_inflation};
use crate::model::{Model, Tests};
use crate::numerics::{Columns, stats};
use crate::units::System;

/// How often each input is shuffled.
const SHUFFLES: usize = 10;

/// The permutation importance of the inputs that vary and have no gaps.
pub struct Shuffled {
    inputs: Vec<Quantity>,
    /// Those inputs as columns, with the measured results.
    data: Dataset,
    /// The rise in RMSE for each of them.
    rises: Quantity,
}

impl Shuffled {
    /// Shuffles each input of `tests` in turn.
    pub fn of(tests: &Tests, model: &Model, seed: u64, system: System) -> Self {
        let (calculator, all) = (tests.calculator(), tests.inputs());
        let mut inputs = Quantity::inputs(tests, system);
        inputs.retain(|input| input.varies() && !input.has_gaps());
        let places: Vec<usize> =
            inputs.iter().filter_map(|it| calculator.position(it.name)).collect();
        let data = Dataset::new(all.select_columns(&places), tests.measured().to_vec());
        let predict = |shuffled: &Columns| {
            let mut all = all.clone();
            for (column, &place) in places.iter().enumerate() {
                all.column_mut(place).copy_from_slice(shuffled.column(column));
            }
            model.estimates(&all)
        };
        let rises = permutation_importance(predict, &data, SHUFFLES, seed);
        Self { inputs, data, rises: Quantity::of_result(calculator, rises.into_iter(), system) }
    }

    /// Each input's rise, beside its variance inflation and its correlation with the result.
    pub fn table(&self) -> Values {
        let rise = self.rises.titled("Rise in RMSE");
        let mut table =
            Values::new(&["Input", &rise, "Variance inflation", "Correlation with the result"]);
        let inflation = variance_inflation(&self.data.x);
        for (at, input) in self.inputs.iter().enumerate() {
            let correlation = stats::correlation(self.data.x.column(at), &self.data.y);
            let (rise, inflation) = (short(self.rises.values[at]), short(inflation[at]));
            table.push([input.name.into(), rise, inflation, format!("{correlation:.2}")]);
        }
        table
    }

    /// The rises as bars, the greatest first.
    pub fn figure(&self) -> Figure {
        const TITLE: &str = "Permutation importance";
        let mut bars = Vec::new();
        for (input, &rise) in self.inputs.iter().zip(&self.rises.values) {
            if rise.is_finite() {
                bars.push((Row { value: short(rise), ..Row::named(input.label) }, rise));
            }
        }
        if bars.is_empty() {
            let why = "No complete input varies, or the model does not apply to every test.";
            return Figure::missing("permutation-importance", TITLE, why);
        }
        bars.sort_by(|a, b| b.1.total_cmp(&a.1));
        let plot = Plot::bars(TITLE, self.rises.titled("Rise in RMSE"), bars);
        Figure::plot("permutation-importance", plot)
            .noted("What shuffling an input costs the model, on all tests of the table.")
    }
}
