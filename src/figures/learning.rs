//! What a learner did with its training data: its losses, its equations and its features.

use super::quantity::{cell, short, spread_evenly};
use super::{Axis, Figure, Ink, Mark, Plot, Point, Row, Side, Tip, Values};
use crate::Result;
use crate::learners::mggp::ParetoFront;
use crate::learners::{Dataset, Fitted, Fold, Learner, Selection, Verdict, select_features};
use crate::model::{Recipe, Tests};
use crate::number::percent;
use crate::progress::Progress;

/// The figures of a recipe's own making: the steps of feature selection if it selects, a network's
/// loss on both sides of `fold`, the Pareto front of equations, or the relevance of each feature.
/// They show the recipe's settings as they stand, before any tuning.
pub fn figures(
    recipe: &Recipe,
    tests: &Tests,
    fold: &Fold,
    progress: Progress,
) -> Result<Vec<Figure>> {
    let (features, mut data, fold) = recipe.dataset(tests, fold)?;
    let mut names: Vec<&str> = features.iter().map(String::as_str).collect();
    let (learner, seed, rmse) = (&recipe.learner, recipe.seed, rmse_title(recipe, tests));
    let mut figures = Vec::new();
    let mut progress = progress;
    if recipe.select {
        let selection = select_features(&data, learner, seed, progress.part(0, 2))?;
        figures.push(importances(&selection, &names));
        figures.push(elimination(&selection, &names, &rmse));
        names = selection.kept.iter().map(|&kept| names[kept]).collect();
        data.x = data.x.select_columns(&selection.kept);
        progress = progress.part(1, 2);
    }
    learner.admit(&data)?;
    let can_hold_out = fold.train.len() > 1 && !fold.test.is_empty();
    match learner {
        Learner::Dnn(dnn) if can_hold_out => {
            figures.push(losses(&dnn.losses(&data, &fold, seed, progress)?, &rmse))
        }
        Learner::Mlp(mlp) if can_hold_out => {
            figures.push(losses(&mlp.losses(&data, &fold, seed, progress)?, &rmse))
        }
        Learner::Mggp(_) | Learner::ExactGp(_) => match learner.fit(&data, seed, progress)? {
            Fitted::ParetoFront(front) => {
                figures.extend([pareto_front(&front, &names, &rmse), genes(&front, &names, &data)])
            }
            Fitted::KernelSum(sum) => figures.push(relevance(&sum.relevance(), &names)),
            _ => {}
        },
        _ => {}
    }
    Ok(figures)
}

/// What a learner's own error is measured in.
fn rmse_title(recipe: &Recipe, tests: &Tests) -> String {
    match (&recipe.mechanics, tests.calculator().result.unit.symbol()) {
        (Some(_), _) => "RMSE of ln(test / mechanics)".into(),
        (None, "") => "RMSE".into(),
        (None, unit) => format!("RMSE, {unit}"),
    }
}

fn losses(losses: &[[f64; 2]], rmse: &str) -> Figure {
    let x = Axis::from_zero("Epoch".into(), &[losses.len() as f64]);
    let y = Axis::from_zero(rmse.into(), losses.as_flattened());
    let mut plot = Plot::new("The network's loss by epoch", x, Side::Scale(y));
    for (side, (name, ink)) in [("Training", Ink::Main), ("Held out", Ink::Down)].iter().enumerate()
    {
        let points = (1..).zip(losses).map(|(epoch, loss)| [f64::from(epoch), loss[side]]);
        plot.add_line(points.collect(), *ink, name);
    }
    plot.table =
        Values::new(&["Epoch", &format!("Training: {rmse}"), &format!("Held out: {rmse}")]);
    for (epoch, &[training, held_out]) in (1..).zip(losses) {
        plot.table.push([f64::from(epoch), training, held_out].map(cell));
    }
    for at in spread_evenly(losses.len(), 200) {
        let [training, held_out] = losses[at].map(short);
        let words = format!("Epoch {}: training {training}, held out {held_out}", at + 1);
        plot.tips.push(Tip([(at + 1) as f64, losses[at][1]], words));
    }
    Figure::plot("loss", plot).noted("The network was trained anew on the first split.")
}

fn pareto_front(front: &ParetoFront, names: &[&str], rmse: &str) -> Figure {
    let equations = front.equations();
    let (nodes, errors): (Vec<f64>, Vec<f64>) =
        equations.iter().map(|equation| (equation.complexity() as f64, equation.rmse())).unzip();
    let x = Axis::from_zero("Complexity, nodes".into(), &nodes);
    let y = Axis::around(format!("Training {rmse}"), &errors);
    let table = Values::new(&[&x.title, &y.title, "Equation"]);
    let mut plot = Plot { table, ..Plot::new("The Pareto front of equations", x, Side::Scale(y)) };
    let points: Vec<Point> = nodes.into_iter().zip(errors).map(Into::into).collect();
    plot.marks.push(Mark::Line(points.clone(), Ink::Muted, 1.0));
    for (equation, [nodes, error]) in equations.iter().zip(points) {
        plot.add_dot([nodes, error], Ink::Main, 4.0, format!("{nodes} nodes: {}", short(error)));
        plot.table.push([cell(nodes), cell(error), equation.text(names)]);
    }
    Figure::plot("pareto-front", plot)
        .noted("The table holds each equation. The last one predicts.")
}

fn genes(front: &ParetoFront, names: &[&str], data: &Dataset) -> Figure {
    const TITLE: &str = "What each gene contributes";
    let spreads = front.gene_spreads(names, &data.x);
    if spreads.is_empty() {
        return Figure::missing("genes", TITLE, "The best equation is a constant.");
    }
    let total: f64 = spreads.iter().map(|(_, spread)| spread).sum();
    let mut bars = Vec::new();
    for (number, (text, spread)) in (1..).zip(spreads) {
        bars.push(share_bar(format!("Gene {number}"), text, spread / total));
    }
    Figure::plot("genes", Plot::bars(TITLE, "Share of the terms' spread, %".into(), bars))
        .noted("A term's spread is its standard deviation over the tests.")
}

fn relevance(shares: &[f64], names: &[&str]) -> Figure {
    let bar = |(name, &share): (&&str, &f64)| share_bar(name.to_string(), String::new(), share);
    let bars = names.iter().zip(shares).map(bar).collect();
    Figure::plot("relevance", Plot::bars("The relevance of each feature", "Share, %".into(), bars))
        .noted("A feature's relevance is its spread over its length scale.")
}

fn importances(selection: &Selection, names: &[&str]) -> Figure {
    let mut bars = Vec::new();
    for (feature, verdict) in selection.verdicts.iter().enumerate() {
        let outcome = match *verdict {
            Verdict::Kept => "kept".into(),
            Verdict::Redundant { with, .. } => format!("dropped: repeats {}", names[with]),
            Verdict::Unimportant => "dropped: hardly used".into(),
            Verdict::Eliminated => "dropped: not missed".into(),
        };
        bars.push(share_bar(names[feature].into(), outcome, selection.importances[feature]));
    }
    bars.sort_by(|a, b| b.1.total_cmp(&a.1));
    let plot = Plot::bars("Feature selection: a forest's ranking", "Importance, %".into(), bars);
    Figure::plot("selection-importance", plot)
}

fn elimination(selection: &Selection, names: &[&str], rmse: &str) -> Figure {
    let at_first = selection.kept.len() + selection.eliminated.len();
    let steps = selection.eliminated.iter().map(|&feature| format!("Without {}", names[feature]));
    let labels = std::iter::once("After the forest's ranking".to_owned()).chain(steps);
    let mut points = Vec::new();
    for (step, (label, &error)) in labels.zip(&selection.errors).enumerate() {
        let note = crate::tables::counted(at_first - step, "feature");
        points.push((Row { label, note, value: short(error) }, error));
    }
    let title = "Feature selection: backward elimination";
    Figure::plot("selection-steps", Plot::path(title, format!("Held-out {rmse}"), points))
        .noted("It stops where dropping any further feature would raise the error.")
}

fn share_bar(label: String, note: String, share: f64) -> (Row, f64) {
    (Row { label, note, value: percent(share).replace(" %", "") }, 100.0 * share)
}
