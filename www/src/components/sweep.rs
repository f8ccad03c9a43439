use bondline::calculator::{Calculator, Input, Role};
use bondline::design::{self, Resistance, Sample};
use bondline::model::Prediction;
use bondline::number::{parse, significant};
use bondline_cases::{Basis, Draft, Notation};
use leptos::prelude::*;

use super::{Answer, Calculation, NumberBox, Shown, Table, card, keyed, live, number_box, paragraph, select, text};
use crate::charts::{Axis, Ink, Mark, Plot, Point, Row, Side, Tip, chart};

/// The result as one input varies, with the choice of that input and of its span.
pub fn sweep(calculation: Calculation) -> AnyView {
    let name = text(move || swept(&calculation.draft.read()).name.into());
    let picker = keyed(text(move || calculation.shown.get().calculator.name.into()), move || {
        let inputs = calculation.calculator().inputs.iter().map(|input| (input.name.into(), input.label.into()));
        select("sweep", "Vary", inputs.collect(), name, move |name| calculation.edit(|draft| draft.swept = name))
    });
    let ends = [(); 2].map(|()| RwSignal::new(String::new()));
    let span = keyed(name, move || {
        let input = swept(&calculation.draft.read());
        ends.iter().for_each(|end| end.set(String::new()));
        if !input.choices().is_empty() {
            return ().into_any();
        }
        let end = |name: &'static str, label: &'static str, kept: RwSignal<String>| {
            let field = number_box(NumberBox {
                name,
                label: label.into_any(),
                notation: Memo::new(move |_| Notation::of(input, calculation.shown.get().units, Basis::Cylinder)),
                kept: text(move || kept.get()),
                blank: "auto".into(),
                problem: text(move || {
                    parse(&kept.read()).err().filter(|_| !kept.read().is_empty()).unwrap_or_default()
                }),
                locked: false,
                keep: Box::new(move |text| kept.set(text)),
            });
            view! { <div class="field">{field}</div> }.into_any()
        };
        vec![end("from", "From", ends[0]), end("to", "To", ends[1])].into_any()
    });
    let ends = Signal::derive(move || ends.map(|end| parse(&end.read()).ok()));
    let controls = super::controls(vec![picker, span]);
    card("sweep", "Vary one input", vec![controls, curves(calculation, ends)])
}

/// The chart of [`sweep`] alone.
pub fn sweep_chart(calculation: Calculation) -> AnyView {
    curves(calculation, Signal::derive(|| [None; 2]))
}

fn curves(calculation: Calculation, ends: Signal<[Option<f64>; 2]>) -> AnyView {
    calculation.while_answered(move || {
        let plot = Memo::new(move |_| {
            let (answer, draft) = (calculation.answer.get().ok()?, calculation.draft.read());
            let (input, ends) = (swept(&draft), ends.get());
            let usual = design::span(&answer.case, input);
            let span = [0, 1].map(|end| ends[end].unwrap_or(usual[end]).clamp(input.limits[0], input.limits[1]));
            let samples = design::sweep(&answer.model, &answer.case, input.name, span).ok();
            let (shown, demand) = (calculation.shown.get(), draft.demand().ok().flatten());
            Some(Curves { samples: samples.filter(|it| !it.is_empty())?, input, shown }.plot(&answer, demand))
        });
        let empty = "No case in this span can be calculated. It must end above its start, and fit the other inputs.";
        let excuse = live(move || paragraph("message", if plot.read().is_none() { empty } else { "" }));
        vec![excuse, chart(move || plot.get())].into_any()
    })
}

/// The input that the draft sweeps. The usual one is that which the published reduction reads, or that which is sized.
fn swept(draft: &Draft) -> &'static Input {
    let calculator: &'static Calculator = draft.calculator();
    let starts_at_zero = |input: &&Input| input.limits[0] == 0.0 && input.choices().is_empty();
    let reduces = calculator.inputs.iter().filter(starts_at_zero).find(|input| !draft.text(input.name).is_empty());
    let sized = calculator.sized.first().and_then(|name| calculator.input(name));
    let usual = reduces.filter(|_| calculator.factor.is_some()).or(sized);
    calculator.input(&draft.swept).or(usual).unwrap_or(&calculator.inputs[0])
}

struct Curves {
    samples: Vec<Sample>,
    input: &'static Input,
    shown: Shown,
}

impl Curves {
    fn plot(&self, answer: &Answer, demand: Option<f64>) -> Plot {
        let mut plot = if self.input.choices().is_empty() { self.lines(answer, demand) } else { self.bars() };
        plot.table = self.table();
        plot
    }

    fn title(&self) -> String {
        format!("{} against {}", self.shown.calculator.result.label, self.input.label)
    }

    fn bars(&self) -> Plot {
        let bar = |Sample { value, prediction, .. }: &Sample| {
            let (label, value) = (self.shown.input(self.input, *value), self.shown.number(prediction.estimate));
            (Row { label, value, ..Row::default() }, self.shown.scaled(prediction.estimate))
        };
        Plot::bars(&self.title(), self.shown.title("Estimate"), self.samples.iter().map(bar).collect())
    }

    fn lines(&self, answer: &Answer, demand: Option<f64>) -> Plot {
        let (shown, estimate) = (self.shown, self.curve(&|at| Some(self.samples[at].prediction.estimate)));
        let [lower, mut upper] = [0, 1].map(|end| self.curve(&|at| Some(band(&self.samples[at].prediction)?[end])));
        let formulas = self.formulas(answer);
        let drawn = [&estimate, &upper].into_iter().chain(formulas.iter().map(|(_, curve)| curve)).flatten();
        let heights: Vec<f64> = drawn.map(|[_, y]| *y).chain(demand.map(|demand| shown.scaled(demand))).collect();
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
        let own = answer.case.get(self.input.name).map(|value| shown.scaled_input(self.input, value));
        if let Some(x) = own.filter(|x| (left..=right).contains(x)) {
            let at = [x, shown.scaled(answer.prediction.estimate)];
            add(
                vec![Mark::Line(vec![[x, 0.0], at], Ink::Text, 1.0), Mark::Dot(at, Ink::Text, 6.0)],
                Ink::Text,
                "This case",
                true,
            );
        }
        add(vec![Mark::Line(estimate.clone(), Ink::Main, 3.0)], Ink::Main, "Estimate", true);
        let design = self.curve(&|at| Some(Resistance::of(&self.samples[at].prediction)?.value));
        add(vec![Mark::Line(design.clone(), Ink::Design, 3.0)], Ink::Design, "Design resistance", !design.is_empty());
        let level = [left, right].map(|x| [x, shown.scaled(demand.unwrap_or(0.0))]);
        add(vec![Mark::Dashed(level.into(), Ink::Down)], Ink::Down, "Demand", demand.is_some());
        for (index, (title, curve)) in formulas.into_iter().enumerate() {
            add(vec![Mark::Line(curve, Ink::Series(index), 1.3)], Ink::Series(index), title, true);
        }
        upper.reverse();
        let has_band = !lower.is_empty();
        add(vec![Mark::Area([lower, upper].concat(), Ink::Band)], Ink::Band, self.band_name(), has_band);
        let shades = self.outside(&estimate, top);
        add(shades.clone(), Ink::Shade, "Outside the tested range", !shades.is_empty());
        plot.tips = self.samples.iter().zip(estimate).map(|(sample, at)| Tip(at, self.reading(sample))).collect();
        plot
    }

    /// The points of a quantity, given by the place of each sample.
    fn curve(&self, value: &dyn Fn(usize) -> Option<f64>) -> Vec<Point> {
        let x = |at: usize| self.shown.scaled_input(self.input, self.samples[at].value);
        (0..self.samples.len()).filter_map(|at| Some([x(at), self.shown.scaled(value(at)?)])).collect()
    }

    fn formulas(&self, answer: &Answer) -> Vec<(&'static str, Vec<Point>)> {
        let values: Vec<_> = self.samples.iter().map(|sample| sample.case.formulas()).collect();
        (self.shown.calculator.formulas.iter().enumerate())
            .filter(|(_, formula)| formula.role == Role::Mean && formula.name != answer.model.name())
            .map(|(index, formula)| (formula.title, self.curve(&|at| values[at][index].value)))
            .filter(|(_, curve)| !curve.is_empty())
            .collect()
    }

    /// A shade over each run of samples that lie outside the model's data.
    fn outside(&self, points: &[Point], top: f64) -> Vec<Mark> {
        let edge = |at: usize| f64::midpoint(points[at.saturating_sub(1)][0], points[at.min(points.len() - 1)][0]);
        let mut start = 0;
        let runs = self.samples.chunk_by(|a, b| a.prediction.outside == b.prediction.outside).filter_map(|run| {
            start += run.len();
            run[0].prediction.outside.then(|| Mark::Bar([edge(start - run.len()), 0.0], [edge(start), top], Ink::Shade))
        });
        runs.collect()
    }

    fn band_name(&self) -> &'static str {
        if self.samples[0].prediction.lower90.is_some() { "90 % of tests" } else { "Published range" }
    }

    /// The band and the design resistance in words, each empty if there is none.
    fn bounds(&self, prediction: &Prediction) -> [String; 2] {
        let band =
            band(prediction).map(|[low, high]| format!("{} to {}", self.shown.number(low), self.shown.number(high)));
        [band, Resistance::of(prediction).map(|it| self.shown.safe_number(it.value))].map(Option::unwrap_or_default)
    }

    fn reading(&self, Sample { value, prediction, .. }: &Sample) -> String {
        let [band, design] = self.bounds(prediction);
        let mut words = format!("{}: {}", self.shown.input(self.input, *value), self.shown.amount(prediction.estimate));
        words.extend((!band.is_empty()).then(|| format!(" ({band})")));
        words.extend((!design.is_empty()).then(|| format!(", design {design}")));
        words + if prediction.outside { ", outside the tested range" } else { "" }
    }

    fn table(&self) -> Table {
        let (shown, input) = (self.shown, self.input);
        let [estimate, band, design] = ["Estimate", self.band_name(), "Design"].map(|name| shown.title(name));
        let mut table = Table::new(&[&shown.input_title(input), &estimate, &band, &design, "Tested range"]);
        for Sample { value, prediction, .. } in &self.samples {
            let number = input.choices().is_empty().then(|| significant(shown.scaled_input(input, *value), 4));
            let ([band, design], range) = (self.bounds(prediction), if prediction.outside { "outside" } else { "" });
            let value = number.unwrap_or_else(|| shown.input(input, *value));
            table.push([value, shown.number(prediction.estimate), band, design, range.into()]);
        }
        for column in (2..table.head.len()).rev() {
            if table.rows.iter().all(|row| row[column].is_empty()) {
                table.rows.iter_mut().chain([&mut table.head]).for_each(|row| _ = row.remove(column));
            }
        }
        table
    }
}

fn band(prediction: &Prediction) -> Option<[f64; 2]> {
    prediction.lower90.zip(prediction.upper90).map(Into::into).or(prediction.spread)
}
