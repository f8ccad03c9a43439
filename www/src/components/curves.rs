//! The plot of a sweep.

use bondline::calculator::Role;
use bondline::checks::{Assessment, Sample};
use bondline::inputs::Input;
use bondline::model::Prediction;
use bondline::number::significant;

use super::Answer;
use crate::charts::{Axis, Ink, Mark, Plot, Point, Row, Side, Tip, Values};
use crate::elements::Shown;

/// The estimate with its band, the design resistance and the formulas against `input`, with
/// `answer` marked.
pub fn curves(
    samples: Vec<Sample>,
    input: &'static Input,
    answer: &Answer,
    demand: Option<f64>,
    shown: Shown,
) -> Option<Plot> {
    (!samples.is_empty()).then(|| Curves { samples, input, shown }.plot(answer, demand))
}

struct Curves {
    samples: Vec<Sample>,
    input: &'static Input,
    shown: Shown,
}

impl Curves {
    fn plot(&self, answer: &Answer, demand: Option<f64>) -> Plot {
        let mut plot =
            if self.input.choices().is_empty() { self.lines(answer, demand) } else { self.bars() };
        plot.table = self.table();
        plot
    }

    fn title(&self) -> String {
        format!("{} against {}", self.shown.calculator.result.label, self.input.label)
    }

    fn bars(&self) -> Plot {
        let bar = |Sample { value, assessment: Assessment { prediction, .. }, .. }: &Sample| {
            let (label, value) =
                (self.shown.input(self.input, *value), self.shown.number(prediction.estimate));
            (Row { label, value, ..Row::default() }, self.shown.scaled(prediction.estimate))
        };
        Plot::bars(
            &self.title(),
            self.shown.title("Estimate"),
            self.samples.iter().map(bar).collect(),
        )
    }

    fn lines(&self, answer: &Answer, demand: Option<f64>) -> Plot {
        let (shown, estimate) =
            (self.shown, self.curve(&|at| Some(self.samples[at].assessment.prediction.estimate)));
        let [lower, mut upper] = [0, 1]
            .map(|end| self.curve(&|at| Some(band(&self.samples[at].assessment.prediction)?[end])));
        let formulas = self.formulas(answer);
        let drawn = [&estimate, &upper]
            .into_iter()
            .chain(formulas.iter().map(|(_, curve)| curve))
            .flatten();
        let heights: Vec<f64> =
            drawn.map(|[_, y]| *y).chain(demand.map(|demand| shown.scaled(demand))).collect();
        let y = Axis::from_zero(shown.title(shown.calculator.result.label), &heights);
        let (top, [left, right]) = (y.span[1], [estimate[0][0], estimate[estimate.len() - 1][0]]);
        let x = Axis::around(shown.input_title(self.input), &[left, right]);
        let x = if left < right { Axis { span: [left, right], ..x } } else { x };
        let mut plot = Plot::new(self.title(), x, Side::Scale(y));
        let mut add = |marks: Vec<Mark>, ink: Ink, label: &str, shows: bool| {
            if shows {
                plot.marks.splice(..0, marks);
                plot.legend.push((ink, label.into()));
            }
        };
        // From front to back, which is the order of the legend.
        let own =
            answer.case.get(self.input.name).map(|value| shown.scaled_input(self.input, value));
        if let Some(x) = own.filter(|x| (left..=right).contains(x)) {
            let at = [x, shown.scaled(answer.assessment.prediction.estimate)];
            add(
                vec![Mark::Line(vec![[x, 0.0], at], Ink::Text, 1.0), Mark::Dot(at, Ink::Text, 6.0)],
                Ink::Text,
                "This case",
                true,
            );
        }
        add(vec![Mark::Line(estimate.clone(), Ink::Main, 3.0)], Ink::Main, "Estimate", true);
        let design = self.curve(&|at| self.samples[at].assessment.resistance);
        add(
            vec![Mark::Line(design.clone(), Ink::Design, 3.0)],
            Ink::Design,
            "Design resistance",
            !design.is_empty(),
        );
        let level = [left, right].map(|x| [x, shown.scaled(demand.unwrap_or(0.0))]);
        add(vec![Mark::Dashed(level.into(), Ink::Down)], Ink::Down, "Demand", demand.is_some());
        for (index, (title, curve)) in formulas.into_iter().enumerate() {
            add(vec![Mark::Line(curve, Ink::Series(index), 1.3)], Ink::Series(index), title, true);
        }
        upper.reverse();
        let has_band = !lower.is_empty();
        add(
            vec![Mark::Area([lower, upper].concat(), Ink::Band)],
            Ink::Band,
            self.band_name(),
            has_band,
        );
        let shades = self.outside(&estimate, top);
        add(shades.clone(), Ink::Shade, "Outside the tested range", !shades.is_empty());
        plot.tips = self
            .samples
            .iter()
            .zip(estimate)
            .map(|(sample, at)| Tip(at, self.reading(sample)))
            .collect();
        plot
    }

    /// The points of a quantity, given by the place of each sample.
    fn curve(&self, value: &dyn Fn(usize) -> Option<f64>) -> Vec<Point> {
        let x = |at: usize| self.shown.scaled_input(self.input, self.samples[at].value);
        (0..self.samples.len())
            .filter_map(|at| Some([x(at), self.shown.scaled(value(at)?)]))
            .collect()
    }

    fn formulas(&self, answer: &Answer) -> Vec<(&'static str, Vec<Point>)> {
        let values: Vec<_> = self.samples.iter().map(|sample| sample.case.formulas()).collect();
        (self.shown.calculator.formulas.iter().enumerate())
            .filter(|(_, formula)| {
                formula.role == Role::Mean && formula.name != answer.model.name()
            })
            .map(|(index, formula)| (formula.title, self.curve(&|at| values[at][index].value)))
            .filter(|(_, curve)| !curve.is_empty())
            .collect()
    }

    /// A shade over each run of samples that lie outside the model's data.
    fn outside(&self, points: &[Point], top: f64) -> Vec<Mark> {
        let edge = |at: usize| {
            f64::midpoint(points[at.saturating_sub(1)][0], points[at.min(points.len() - 1)][0])
        };
        let mut start = 0;
        let runs = self
            .samples
            .chunk_by(|a, b| a.assessment.prediction.outside == b.assessment.prediction.outside)
            .filter_map(|run| {
                start += run.len();
                run[0].assessment.prediction.outside.then(|| {
                    Mark::Bar([edge(start - run.len()), 0.0], [edge(start), top], Ink::Shade)
                })
            });
        runs.collect()
    }

    fn band_name(&self) -> &'static str {
        if self.samples[0].assessment.prediction.lower90.is_some() {
            "90 % of tests"
        } else {
            "Published range"
        }
    }

    /// The band and the design resistance in words, each empty if there is none.
    fn bounds(&self, assessment: &Assessment) -> [String; 2] {
        let band = band(&assessment.prediction).map(|[low, high]| {
            format!("{} to {}", self.shown.number(low), self.shown.number(high))
        });
        [band, assessment.resistance.map(|it| self.shown.safe_number(it))]
            .map(Option::unwrap_or_default)
    }

    fn reading(
        &self,
        Sample { value, assessment: assessment @ Assessment { prediction, .. }, .. }: &Sample,
    ) -> String {
        let [band, design] = self.bounds(assessment);
        let mut words = format!(
            "{}: {}",
            self.shown.input(self.input, *value),
            self.shown.amount(prediction.estimate)
        );
        words.extend((!band.is_empty()).then(|| format!(" ({band})")));
        words.extend((!design.is_empty()).then(|| format!(", design {design}")));
        words + if prediction.outside { ", outside the tested range" } else { "" }
    }

    fn table(&self) -> Values {
        let (shown, input) = (self.shown, self.input);
        let [estimate, band, design] =
            ["Estimate", self.band_name(), "Design"].map(|name| shown.title(name));
        let mut table =
            Values::new(&[&shown.input_title(input), &estimate, &band, &design, "Tested range"]);
        for Sample { value, assessment: assessment @ Assessment { prediction, .. }, .. } in
            &self.samples
        {
            let number = input
                .choices()
                .is_empty()
                .then(|| significant(shown.scaled_input(input, *value), 4));
            let ([band, design], range) =
                (self.bounds(assessment), if prediction.outside { "outside" } else { "" });
            let value = number.unwrap_or_else(|| shown.input(input, *value));
            table.push([value, shown.number(prediction.estimate), band, design, range.into()]);
        }
        for column in (2..table.head.len()).rev() {
            if table.rows.iter().all(|row| row[column].is_empty()) {
                table
                    .rows
                    .iter_mut()
                    .chain([&mut table.head])
                    .for_each(|row| _ = row.remove(column));
            }
        }
        table
    }
}

fn band(prediction: &Prediction) -> Option<[f64; 2]> {
    prediction.lower90.zip(prediction.upper90).map(Into::into).or(prediction.spread)
}
