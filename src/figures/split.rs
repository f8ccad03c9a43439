//! Whether the two sides of a split could come from one distribution.

use super::data::{columns, summary};
use super::histogram::{Bins, histogram};
use super::quantity::{Quantity, cell, short, spread_evenly};
use super::{Axis, Figure, Ink, Plot, Point, Side, Tip, Values};
use crate::Result;
use crate::learners::Fold;
use crate::learners::diagnostics::{SplitCheck, shuffled_differences};
use crate::model::Tests;
use crate::numerics::stats;
use crate::progress::Progress;
use crate::units::System;

/// The most tests whose split is checked. The checks grow faster than the table.
const MOST_TESTS: usize = 2_000;
const SIDES: [(&str, Ink); 2] = [("Training", Ink::Main), ("Held out", Ink::Down)];

/// The three checks of `fold`: as plots for the measured result, and as a table for every column.
/// It is the first split of the kind that `basis` names.
pub fn figures(
    tests: &Tests,
    fold: &Fold,
    basis: &str,
    seed: u64,
    system: System,
    progress: Progress,
) -> Result<Vec<Figure>> {
    if fold.train.is_empty() || fold.test.is_empty() {
        return Ok(vec![Figure::missing(
            "split",
            "The split",
            "There are too few tests to split.",
        )]);
    }
    let measured = Quantity::measured(tests, system);
    let sides = sides(&measured, fold);
    let check = SplitCheck::of(&sides[0], &sides[1], seed)?;
    let summary_of = |rows: &[usize]| {
        summary(&columns(tests, system).iter().map(|it| it.select(rows)).collect::<Vec<_>>())
    };
    let figures = [
        Figure::plot("split-distributions", distributions(&measured, &sides, &check)),
        Figure::plot("split-densities", densities(&measured, &sides, &check)),
        Figure::plot("split-permutations", permutations(&measured, &sides, &check, seed)),
        Figure::table(
            "split-checks",
            "Checks of every column",
            checks(tests, fold, seed, progress)?,
        ),
        Figure::table("summary-training", "The training side", summary_of(&fold.train)),
        Figure::table("summary-held-out", "The held-out side", summary_of(&fold.test)),
    ];
    let mut note = format!(
        "The first split ({}), with seed {seed}. A p below 0.05 means that its sides differ more \
         than chance explains.",
        basis.to_lowercase()
    );
    if tests.len() > MOST_TESTS {
        note += " The checks use an even sample of the tests.";
    }
    Ok(figures.map(|figure| figure.noted(&note)).into())
}

/// The three checks of each column that varies and has no gaps.
pub fn checks(tests: &Tests, fold: &Fold, seed: u64, progress: Progress) -> Result<Values> {
    let mut table =
        Values::new(&["Quantity", "Kolmogorov-Smirnov", "p", "Kullback-Leibler", "Permutation p"]);
    let quantities = columns(tests, System::Si);
    for (done, quantity) in quantities.iter().enumerate() {
        progress.step(done, quantities.len())?;
        if quantity.varies() && !quantity.has_gaps() {
            let [training, held_out] = sides(quantity, fold);
            let check = SplitCheck::of(&training, &held_out, seed)?;
            let numbers =
                [check.ks_statistic, check.ks_p, check.kl_divergence, check.permutation_p];
            let mut row = vec![quantity.name.to_owned()];
            row.extend(numbers.map(|number| format!("{number:.3}")));
            table.push(row);
        }
    }
    Ok(table)
}

/// The training and the held-out values, each sorted.
fn sides(quantity: &Quantity, fold: &Fold) -> [Vec<f64>; 2] {
    let every = quantity.values.len().div_ceil(MOST_TESTS).max(1);
    [&fold.train, &fold.test].map(|rows| {
        let values: Vec<f64> =
            rows.iter().step_by(every).map(|&row| quantity.values[row]).collect();
        stats::sorted(&values)
    })
}

fn distributions(measured: &Quantity, sides: &[Vec<f64>; 2], check: &SplitCheck) -> Plot {
    let title = format!(
        "Cumulative distributions: Kolmogorov-Smirnov {:.3}, {}",
        check.ks_statistic,
        chance(check.ks_p)
    );
    let mut values = stats::sorted(&sides.concat());
    values.dedup();
    let shares = Axis { title: "Share of tests up to this value".into(), span: [0.0, 1.0] };
    let mut plot = Plot::new(title, Axis::around(measured.title(), &values), Side::Scale(shares));
    let share = |side: &[f64], value: f64| {
        side.partition_point(|&other| other <= value) as f64 / side.len() as f64
    };
    for (side, (name, ink)) in sides.iter().zip(SIDES) {
        let mut steps: Vec<Point> = Vec::new();
        for (below, &value) in side.iter().enumerate() {
            steps.extend([below, below + 1].map(|count| [value, count as f64 / side.len() as f64]));
        }
        plot.add_line(steps, ink, name);
    }
    plot.table = Values::new(&[&measured.title(), "Share of training", "Share of held out"]);
    for &value in &values {
        plot.table.push([value, share(&sides[0], value), share(&sides[1], value)].map(cell));
    }
    for value in spread_evenly(values.len(), 100).map(|at| values[at]) {
        let [training, held_out] = [share(&sides[0], value), share(&sides[1], value)];
        let up_to = measured.words(value);
        let words = format!("Up to {up_to}: training {training:.2}, held out {held_out:.2}");
        plot.tips.push(Tip([value, training], words));
    }
    plot
}

fn densities(measured: &Quantity, sides: &[Vec<f64>; 2], check: &SplitCheck) -> Plot {
    let title = format!("Densities: Kullback-Leibler divergence {:.4}", check.kl_divergence);
    let bins = Bins::covering(&sides.concat());
    let densities = sides.each_ref().map(|side| -> Vec<f64> {
        bins.counts(side).iter().map(|count| count / side.len() as f64 / bins.width).collect()
    });
    let axis_title = match measured.unit.symbol() {
        "" => "Density".into(),
        symbol => format!("Density, per {symbol}"),
    };
    let side = Side::Scale(Axis::from_zero(axis_title, &densities.concat()));
    let mut plot = Plot::new(title, bins.axis(measured.title()), side);
    for (densities, (name, ink)) in densities.iter().zip(SIDES) {
        let tops = densities.iter().enumerate();
        let steps = tops.flat_map(|(bin, &density)| bins.edges(bin).map(|edge| [edge, density]));
        plot.add_line(steps.collect(), ink, name);
    }
    let [from, to] = ["From", "To"].map(|end| measured.titled(end));
    plot.table = Values::new(&[&from, &to, "Density of training", "Density of held out"]);
    for (bin, (&training, &held_out)) in densities[0].iter().zip(&densities[1]).enumerate() {
        let [from, to] = bins.edges(bin);
        let words = format!("Training {}, held out {}", short(training), short(held_out));
        plot.tips.push(Tip([from.midpoint(to), training], words));
        plot.table.push([from, to, training, held_out].map(cell));
    }
    plot
}

fn permutations(measured: &Quantity, sides: &[Vec<f64>; 2], check: &SplitCheck, seed: u64) -> Plot {
    let [training, held_out] = sides;
    let observed = stats::mean(held_out) - stats::mean(training);
    let differences = shuffled_differences(training, held_out, seed);
    let title = format!("Permutation test of the means: {}", chance(check.permutation_p));
    let axis = measured.titled("Held-out mean less training mean");
    let mut plot = histogram(title, axis, "Random splits", &differences);
    if !(plot.x.span[0]..=plot.x.span[1]).contains(&observed) {
        plot.x = Axis::around(plot.x.title, &[plot.x.span[0], plot.x.span[1], observed]);
    }
    let full_height = vec![[observed, 0.0], [observed, differences.len() as f64]];
    plot.add_line(full_height, Ink::Down, &format!("This split: {}", measured.words(observed)));
    plot
}

fn chance(p: f64) -> String {
    if p < 0.001 { "p below 0.001".into() } else { format!("p = {p:.3}") }
}
