//! Plots of the Shapley values of many cases.

use super::quantity::{Quantity, cell, short};
use super::{Axis, Figure, Ink, Plot, Row, Side, Values};
use crate::calculator::{Calculator, Player};
use crate::model::ExplainedCases;
use crate::numerics::stats;
use crate::units::System;

/// The most rows that a chart of pairs has.
const PAIRS: usize = 6;
/// The number of stretches of a beeswarm's axis within which dots make room for each other.
const STRETCHES: usize = 60;

/// Explained cases, and how they are shown.
#[derive(Clone, Copy)]
pub struct Effects<'a> {
    /// The cases.
    pub cases: &'a ExplainedCases,
    /// Their calculator.
    pub calculator: &'a Calculator,
    /// The reader's units.
    pub system: System,
}

impl<'a> Effects<'a> {
    /// All of these plots, with a dependence plot for each input that has an effect.
    pub fn figures(self) -> Vec<Figure> {
        let ranked = self.cases.importance();
        if ranked.is_empty() {
            return vec![Figure::missing("shapley", "Shapley values", "No input has an effect.")];
        }
        let mut figures = vec![
            Figure::plot("shapley-importance", self.importance()),
            Figure::plot("shapley-beeswarm", self.beeswarm()),
        ];
        if !self.cases.pairs().is_empty() {
            figures.push(Figure::plot("shapley-pairs", self.pairs()));
        }
        for (input, _) in ranked {
            let name = format!("shapley-dependence-{}", self.player(input).name);
            figures.push(Figure::plot(name, self.dependence(input)));
        }
        let note = format!("Exact Shapley values of {} cases.", self.cases.weights.len());
        figures.into_iter().map(|figure| figure.noted(&note)).collect()
    }

    /// How much each input moves the result, on average.
    pub fn importance(self) -> Plot {
        let ranked = self.cases.importance().into_iter();
        let sizes = ranked.map(|(input, size)| (Row::named(self.player(input).label), size));
        self.bars("How much each input matters", "Average effect", sizes.collect())
    }

    /// The pairs of inputs that act together most.
    pub fn pairs(self) -> Plot {
        let mut sizes = Vec::new();
        for (pair, size) in self.cases.pairs().into_iter().take(PAIRS) {
            let [first, second] = pair.map(|input| self.player(input).label);
            sizes.push((Row { note: format!("× {second}"), ..Row::named(first) }, size));
        }
        self.bars("Which inputs act together", "Average joint effect", sizes)
    }

    /// Every case's Shapley value in a row for each input, coloured by that input's value.
    pub fn beeswarm(self) -> Plot {
        let inputs: Vec<usize> = self.cases.importance().iter().map(|&(input, _)| input).collect();
        let rows = inputs.iter().map(|&input| Row::named(self.player(input).label)).collect();
        let all = self.results(self.cases.shapley.iter().flatten().copied());
        let x = Axis::around(all.titled("Effect"), &all.values);
        let mut plot = Plot::new("The effect of each input in each case", x, Side::Rows(rows));
        plot.legend = vec![
            (Ink::Level(0.0), "Low value of the input".into()),
            (Ink::Level(1.0), "High value".into()),
        ];
        plot.table = Values::new(&["Input", "Value", &all.titled("Effect")]);
        let [low, high] = plot.x.span;
        for (row, &index) in inputs.iter().enumerate() {
            let (input, effects) = (self.input(index), self.shapley(index));
            let mut crowds = [0; STRETCHES + 1];
            for (case, level) in levels(&input).into_iter().enumerate() {
                let (value, effect) = (input.values[case], effects.values[case]);
                let stretch = ((effect - low) / (high - low) * STRETCHES as f64) as usize;
                let crowd = &mut crowds[stretch.min(STRETCHES)];
                *crowd += 1;
                let at = [effect, row as f64 + offset_in_crowd(*crowd)];
                plot.add_dot(at, Ink::Level(level), 3.0, reading(&input, &effects, case));
                plot.table.push([input.title(), input.cell(value), cell(effect)]);
            }
        }
        plot
    }

    /// One input's Shapley value against its own value.
    pub fn dependence(self, input: usize) -> Plot {
        self.scatter("Effect", input, &self.shapley(input))
    }

    /// The interaction of one input with its strongest partner against its own value, if it has
    /// one.
    pub fn interaction(self, input: usize) -> Option<Plot> {
        let other = self.partner(input)?;
        let joint = self.cases.interactions.iter().map(|matrix| 2.0 * matrix[input][other]);
        Some(self.scatter("Joint effect", input, &self.results(joint)))
    }

    fn player(self, index: usize) -> &'a Player {
        &self.calculator.players()[index]
    }

    /// The values of a player's input or, for a group, of its first.
    fn input(self, index: usize) -> Quantity {
        let place = self.player(index).places(self.calculator)[0];
        let values = self.cases.values.iter().map(|case| case[place]);
        Quantity::of_input(&self.calculator.inputs[place], values, self.system)
    }

    fn shapley(self, input: usize) -> Quantity {
        self.results(self.cases.shapley.iter().map(|case| case[input]))
    }

    fn results(self, values: impl Iterator<Item = f64>) -> Quantity {
        Quantity::of_result(self.calculator, values, self.system)
    }

    fn partner(self, input: usize) -> Option<usize> {
        let (pair, _) = self.cases.pairs().into_iter().find(|(pair, _)| pair.contains(&input))?;
        pair.into_iter().find(|&other| other != input)
    }

    fn bars(self, title: &str, axis: &str, sizes: Vec<(Row, f64)>) -> Plot {
        let shown = self.results(sizes.iter().map(|&(_, size)| size));
        let bar = |((row, _), &size): ((Row, f64), &f64)| (Row { value: short(size), ..row }, size);
        Plot::bars(
            title,
            shown.titled(axis),
            sizes.into_iter().zip(&shown.values).map(bar).collect(),
        )
    }

    /// `effects` against an input, coloured by its strongest partner.
    fn scatter(self, name: &str, index: usize, effects: &Quantity) -> Plot {
        let input = self.input(index);
        let axis = Axis::around(effects.titled(name), &effects.values);
        let mut plot = input.plot_against(format!("{name} against {}", input.label), axis);
        plot.table = Values::new(&[&input.title(), &effects.titled(name)]);
        let mut inks = vec![Ink::Main; effects.values.len()];
        if let Some(partner) = self.partner(index).map(|partner| self.input(partner)) {
            inks = levels(&partner).into_iter().map(Ink::Level).collect();
            plot.legend = vec![
                (Ink::Level(0.0), format!("{} low", partner.label)),
                (Ink::Level(1.0), format!("{} high", partner.label)),
            ];
        }
        for (case, &effect) in effects.values.iter().enumerate() {
            if input.values[case].is_finite() {
                let words = reading(&input, effects, case);
                plot.add_dot(input.point_against(case, effect), inks[case], 4.0, words);
                plot.table.push([input.cell(input.values[case]), cell(effect)]);
            }
        }
        plot
    }
}

fn reading(input: &Quantity, effects: &Quantity, case: usize) -> String {
    let (value, effect) = (input.words(input.values[case]), effects.values[case]);
    let sign = if effect < 0.0 { '−' } else { '+' };
    format!("{} {value}: {sign}{}", input.label, effects.words(effect.abs()))
}

/// Neighbours stack to both sides of their row, ever more tightly.
fn offset_in_crowd(place: u32) -> f64 {
    let layer = f64::from(place / 2);
    let offset = 0.42 * layer / (layer + 2.5);
    if place.is_multiple_of(2) { offset } else { -offset }
}

/// Each case's rank in one input, from 0 to 1.
fn levels(input: &Quantity) -> Vec<f64> {
    let sorted = stats::sorted(&input.values);
    let rank = |value: f64| {
        sorted.partition_point(|&it| it < value) + sorted.partition_point(|&it| it <= value)
    };
    input.values.iter().map(|&value| rank(value) as f64 / (2 * sorted.len()) as f64).collect()
}
