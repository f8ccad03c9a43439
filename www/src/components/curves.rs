//! The plot of a sweep.

use bondline::checks::{Reading, Series};
use bondline::inputs::Input;
use bondline::number::significant;

use crate::charts::{Axis, Ink, Mark, Plot, Point, Row, Side, Tip, Values};
use crate::elements::Shown;

/// The significant digits of the numbers in the table.
const DIGITS: usize = 5;

/// The estimate with its band, the resistance, the demand and the formulas against `input`, with
/// the case's `own` value marked.
pub fn curves(
    series: Series,
    input: &'static Input,
    own: Option<f64>,
    shown: Shown,
) -> Option<Plot> {
    series.readings.first()?;
    let shown = if series.total.is_some() { shown.of_total() } else { shown };
    let curves = Curves { series, input, shown };
    let mut plot = if input.choices().is_empty() { curves.lines(own) } else { curves.bars() };
    plot.table = curves.table();
    Some(plot)
}

struct Curves {
    series: Series,
    input: &'static Input,
    shown: Shown,
}

/// One number of a reading.
type Quantity<'a> = &'a dyn Fn(&Reading) -> Option<f64>;

impl Curves {
    /// What is plotted, in words.
    fn label(&self) -> String {
        match self.series.total {
            Some(total) => total.name[..1].to_ascii_uppercase() + &total.name[1..],
            None => self.shown.calculator.result.label.into(),
        }
    }

    fn title(&self) -> String {
        format!("{} against {}", self.label(), self.input.label)
    }

    fn bars(&self) -> Plot {
        let shown = self.shown;
        let bar = |it: &Reading| {
            let (label, value) = (shown.input(self.input, it.value), shown.number(it.estimate));
            (Row { label, value, ..Row::default() }, shown.scaled(it.estimate))
        };
        let bars = self.series.readings.iter().map(bar).collect();
        Plot::bars(&self.title(), shown.title("Estimate"), bars)
    }

    fn lines(&self, own: Option<f64>) -> Plot {
        let Series { readings, formulas, resistance_label, .. } = &self.series;
        let estimate = self.curve(&|it| Some(it.estimate));
        let resistance = self.curve(&|it| it.resistance);
        let demand = self.curve(&|it| it.demand);
        let [lower, mut upper] = [0, 1].map(|end| self.curve(&|it| Some(it.band?[end])));
        let others: Vec<Vec<Point>> =
            (0..formulas.len()).map(|index| self.curve(&|it| it.formulas[index])).collect();
        let drawn = [&estimate, &upper, &resistance, &demand].into_iter().chain(&others);
        let heights: Vec<f64> = drawn.flatten().map(|[_, y]| *y).collect();
        let y = Axis::from_zero(self.shown.title(&self.label()), &heights);
        let (top, [left, right]) = (y.span[1], [estimate[0][0], estimate[estimate.len() - 1][0]]);
        let x = Axis::around(self.shown.input_title(self.input), &[left, right]);
        let x = if left < right { Axis { span: [left, right], ..x } } else { x };

        let mut plot = Plot::new(self.title(), x, Side::Scale(y));
        let mut add = |marks: Vec<Mark>, ink: Ink, label: &str| {
            if !marks.is_empty() {
                plot.marks.splice(..0, marks);
                plot.legend.push((ink, label.into()));
            }
        };
        let mark = |points: Vec<Point>, make: &dyn Fn(Vec<Point>) -> Mark| {
            if points.is_empty() { Vec::new() } else { vec![make(points)] }
        };
        let line = |points, ink, width| mark(points, &|points| Mark::Line(points, ink, width));
        // From front to back, which is the order of the legend.
        if let Some(place) = readings.iter().position(|it| Some(it.value) == own) {
            let at = estimate[place];
            let stem = Mark::Line(vec![[at[0], 0.0], at], Ink::Text, 1.0);
            add(vec![stem, Mark::Dot(at, Ink::Text, 6.0)], Ink::Text, "This case");
        }
        add(line(estimate.clone(), Ink::Main, 3.0), Ink::Main, "Estimate");
        add(line(resistance, Ink::Design, 3.0), Ink::Design, resistance_label);
        add(mark(demand, &|points| Mark::Dashed(points, Ink::Down)), Ink::Down, "Demand");
        for (index, (formula, curve)) in formulas.iter().zip(others).enumerate() {
            add(line(curve, Ink::Series(index), 1.3), Ink::Series(index), formula.title);
        }
        upper.reverse();
        let band = mark([lower, upper].concat(), &|points| Mark::Area(points, Ink::Band));
        add(band, Ink::Band, self.band_name());
        add(self.outside(&estimate, top), Ink::Shade, "Outside the tested range");
        plot.tips = readings.iter().zip(estimate).map(|(it, at)| Tip(at, self.tip(it))).collect();
        plot
    }

    fn curve(&self, quantity: Quantity) -> Vec<Point> {
        let point = |it: &Reading| {
            Some([self.shown.scaled_input(self.input, it.value), self.shown.scaled(quantity(it)?)])
        };
        self.series.readings.iter().filter_map(point).collect()
    }

    /// A shade over each run of readings that lie outside the model's data.
    fn outside(&self, points: &[Point], top: f64) -> Vec<Mark> {
        let edge = |at: usize| {
            f64::midpoint(points[at.saturating_sub(1)][0], points[at.min(points.len() - 1)][0])
        };
        let (mut shades, mut start) = (Vec::new(), 0);
        for run in self.series.readings.chunk_by(|a, b| a.outside == b.outside) {
            let end = start + run.len();
            if run[0].outside {
                shades.push(Mark::Bar([edge(start), 0.0], [edge(end), top], Ink::Shade));
            }
            start = end;
        }
        shades
    }

    fn band_name(&self) -> &'static str {
        if self.series.readings[0].is_tested { "90 % of tests" } else { "Published range" }
    }

    fn tip(&self, reading: &Reading) -> String {
        let shown = self.shown;
        let value = shown.input(self.input, reading.value);
        let mut words = format!("{value}: {}", shown.amount(reading.estimate));
        if let Some([low, high]) = reading.band {
            words += &format!(" ({} to {})", shown.number(low), shown.number(high));
        }
        if let Some(resistance) = reading.resistance {
            words += &format!(", design {}", shown.safe_number(resistance));
        }
        words + if reading.outside { ", outside the tested range" } else { "" }
    }

    /// A column of numbers for each curve, and for each edge of the band.
    fn table(&self) -> Values {
        let (shown, input, readings) = (self.shown, self.input, &self.series.readings);
        let mut table = Values { head: Vec::new(), rows: vec![Vec::new(); readings.len()] };
        let mut column = |heading: String, cell: &dyn Fn(&Reading) -> Option<String>| {
            if readings.iter().any(|it| cell(it).is_some()) {
                table.head.push(heading);
                for (row, reading) in table.rows.iter_mut().zip(readings) {
                    row.push(cell(reading).unwrap_or_default());
                }
            }
        };
        column(shown.input_title(input), &|it| match input.choices() {
            [] => Some(significant(shown.scaled_input(input, it.value), DIGITS)),
            _ => Some(shown.input(input, it.value)),
        });
        let mut numbers = |name: &str, quantity: Quantity| {
            column(shown.title(name), &|it| Some(significant(shown.scaled(quantity(it)?), DIGITS)));
        };
        numbers("Estimate", &|it| Some(it.estimate));
        for (end, edge) in ["from", "to"].into_iter().enumerate() {
            numbers(&format!("{} {edge}", self.band_name()), &|it| Some(it.band?[end]));
        }
        numbers(self.series.resistance_label, &|it| it.resistance);
        numbers("Demand", &|it| it.demand);
        for (index, formula) in self.series.formulas.iter().enumerate() {
            numbers(formula.title, &|it| it.formulas[index]);
        }
        column("Tested range".into(), &|it| it.outside.then(|| "outside".into()));
        table
    }
}
