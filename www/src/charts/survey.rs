//! Plots of the Shapley values of many cases.

use bondline::model::Survey;

use super::{Axis, Ink, Mark, Plot, Row, Side, Tip};
use crate::components::{Shown, Table};

/// The most rows that a chart of pairs has.
const PAIRS: usize = 6;

/// How much each input moves the result, on average.
pub fn importance(survey: &Survey, shown: Shown) -> Plot {
    let label = |input: usize| shown.calculator.inputs[input].label.to_owned();
    let bars = survey
        .importance()
        .into_iter()
        .map(|(input, size)| bar(label(input), String::new(), size, shown));
    Plot::bars("How much each input matters", shown.title("Average effect"), bars.collect())
}

/// The pairs of inputs that act together most.
pub fn pairs(survey: &Survey, shown: Shown) -> Plot {
    let label = |input: usize| shown.calculator.inputs[input].label.to_owned();
    let pairs = survey.pairs().into_iter().take(PAIRS);
    let bars = pairs.map(|([a, b], size)| bar(label(a), format!("× {}", label(b)), size, shown));
    Plot::bars("Which inputs act together", shown.title("Average joint effect"), bars.collect())
}

/// Every case's Shapley value in a row for each input, coloured by that input's value.
pub fn beeswarm(survey: &Survey, shown: Shown) -> Plot {
    let inputs: Vec<usize> = survey.importance().into_iter().map(|(input, _)| input).collect();
    let rows = inputs
        .iter()
        .map(|&input| Row { label: shown.calculator.inputs[input].label.into(), ..Row::default() });
    let all: Vec<f64> = survey.shapley.iter().flatten().map(|&value| shown.scaled(value)).collect();
    let x = Axis::around(shown.title("Effect"), &all);
    let mut plot =
        Plot::new("The effect of each input in each case", x, Side::Rows(rows.collect()));
    plot.legend = vec![
        (Ink::Level(0.0), "Low value of the input".into()),
        (Ink::Level(1.0), "High value".into()),
    ];
    plot.table = Table::new(&["Input", "Value", &shown.title("Effect")]);
    let [low, high] = plot.x.span;
    for (row, &index) in inputs.iter().enumerate() {
        let (input, mut crowds) = (&shown.calculator.inputs[index], [0u32; 61]);
        for (case, level) in levels(survey, index).into_iter().enumerate() {
            let (effect, value) =
                (survey.shapley[case][index], shown.input(input, survey.values[case][index]));
            let crowd = &mut crowds
                [((shown.scaled(effect) - low) / (high - low) * 60.0).clamp(0.0, 60.0) as usize];
            *crowd += 1;
            // Neighbours stack to both sides, ever more tightly.
            let offset = 0.42 * f64::from(*crowd / 2) / (f64::from(*crowd / 2) + 2.5);
            let at =
                [shown.scaled(effect), row as f64 + if *crowd % 2 == 0 { offset } else { -offset }];
            plot.marks.push(Mark::Dot(at, Ink::Level(level), 3.0));
            plot.tips.push(Tip(at, format!("{} {value}: {}", input.label, shown.change(effect))));
            plot.table.push([input.label.into(), value, shown.signed(effect)]);
        }
    }
    plot
}

/// One input's Shapley value against its own value.
pub fn dependence(survey: &Survey, shown: Shown, input: usize) -> Plot {
    let effects: Vec<f64> = survey.shapley.iter().map(|row| row[input]).collect();
    scatter(survey, shown, "Effect", input, partner(survey, input), &effects)
}

/// The interaction of one input with its strongest partner against its own value, if it has a partner.
pub fn interaction(survey: &Survey, shown: Shown, input: usize) -> Option<Plot> {
    let other = partner(survey, input)?;
    let effects: Vec<f64> =
        survey.interactions.iter().map(|matrix| 2.0 * matrix[input][other]).collect();
    Some(scatter(survey, shown, "Joint effect", input, Some(other), &effects))
}

fn partner(survey: &Survey, input: usize) -> Option<usize> {
    survey.pairs().iter().find(|(pair, _)| pair.contains(&input)).map(|([a, b], _)| a + b - input)
}

fn scatter(
    survey: &Survey,
    shown: Shown,
    name: &str,
    index: usize,
    other: Option<usize>,
    effects: &[f64],
) -> Plot {
    let input = &shown.calculator.inputs[index];
    let xs: Vec<f64> =
        survey.values.iter().map(|row| shown.scaled_input(input, row[index])).collect();
    let ys: Vec<f64> = effects.iter().map(|&effect| shown.scaled(effect)).collect();
    let (x, y) =
        (Axis::around(shown.input_title(input), &xs), Axis::around(shown.title(name), &ys));
    let mut plot = Plot::new(format!("{name} against {}", input.label), x, Side::Scale(y));
    plot.table = Table::new(&[input.label, &shown.title(name)]);
    let levels = other.map(|other| levels(survey, other));
    if let Some(label) = other.map(|other| shown.calculator.inputs[other].label) {
        plot.legend = vec![
            (Ink::Level(0.0), format!("{label} low")),
            (Ink::Level(1.0), format!("{label} high")),
        ];
    }
    for (case, &effect) in effects.iter().enumerate().filter(|(case, _)| xs[*case].is_finite()) {
        let (at, value) = ([xs[case], ys[case]], shown.input(input, survey.values[case][index]));
        plot.marks.push(Mark::Dot(
            at,
            levels.as_ref().map_or(Ink::Main, |levels| Ink::Level(levels[case])),
            4.0,
        ));
        plot.tips.push(Tip(at, format!("{} {value}: {}", input.label, shown.change(effect))));
        plot.table.push([value, shown.signed(effect)]);
    }
    plot
}

/// Each case's rank in one input, from 0 to 1.
fn levels(survey: &Survey, input: usize) -> Vec<f64> {
    let values: Vec<f64> = survey.values.iter().map(|row| row[input]).collect();
    let sorted = bondline::numerics::stats::sorted(&values);
    let rank = |value: f64| {
        sorted.partition_point(|&it| it < value) + sorted.partition_point(|&it| it <= value)
    };
    values.iter().map(|&value| rank(value) as f64 / (2 * values.len()) as f64).collect()
}

fn bar(label: String, note: String, size: f64, shown: Shown) -> (Row, f64) {
    (Row { label, note, value: shown.number(size) }, shown.scaled(size))
}
