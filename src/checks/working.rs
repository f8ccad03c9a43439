//! The working of a whole answer: every number that decides, from the inputs to the verdict.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::footing::{Footing, footings};
use super::{Assessment, Checker, Closing, ModeResult};
use crate::calculator::{Case, Context, Job, Source, Term, Worked, Worksheet};
use crate::expr::Math;
use crate::model::Model;
use crate::units::{System, Unit};

/// The lines that lead to an estimate, to the tests' design value or to one mode's verdict. They
/// may name lines of earlier parts.
#[derive(Debug, Clone)]
pub struct Part {
    /// What it finds.
    pub title: String,
    /// Where its rule or its tests come from.
    pub source: String,
    /// Its lines, in order.
    pub lines: Vec<Worked>,
    /// How it ends, if it is a mode's.
    pub comparison: Option<Comparison>,
}

/// A mode's demand set against its resistance.
#[derive(Debug, Clone)]
pub struct Comparison {
    /// The symbol of the demand.
    pub demand: Math,
    /// The symbol of the resistance.
    pub resistance: Math,
    /// Their values, and the verdict.
    pub result: ModeResult,
}

/// One answer's working as it is being written.
struct Writer<'a> {
    checker: &'a Checker,
    case: &'a Case,
    assessment: &'a Assessment,
    sheet: Worksheet,
    has_estimate: bool,
}

impl Checker {
    /// The whole working of the `assessment` that it gave for `case`. A joint's begins with its
    /// estimate; elsewhere the estimate stands beside the check, and comes last.
    pub fn working(&self, case: &Case, assessment: &Assessment) -> Vec<Part> {
        let mut writer = Writer::new(self, case, assessment);
        let mut parts = Vec::new();
        if case.calculator().job == Job::Joint {
            parts.push(writer.estimate());
        }
        parts.extend(assessment.modes.iter().map(|result| writer.mode(result)));
        if !writer.has_estimate {
            parts.push(writer.estimate());
        }
        parts
    }

    /// The end of the governing mode's working or, without one, of the estimate's.
    pub fn closing_working(&self, case: &Case, assessment: &Assessment) -> Closing {
        let mut writer = Writer::new(self, case, assessment);
        let part = match assessment.governing() {
            Some(result) => writer.mode(result),
            None => writer.estimate(),
        };
        Closing::of(part, case, assessment.context.demand)
    }
}

impl<'a> Writer<'a> {
    fn new(checker: &'a Checker, case: &'a Case, assessment: &'a Assessment) -> Self {
        let sheet = Worksheet::new(case, &assessment.context);
        Self { checker, case, assessment, sheet, has_estimate: false }
    }

    /// The chosen model's estimate for the case as it was entered.
    fn estimate(&mut self) -> Part {
        let model = self.checker.model();
        let own =
            Context { estimate: Some(self.assessment.prediction.estimate), ..Context::default() };
        self.sheet.turn_to(self.case, &own);
        self.write_estimate(model, self.case, None);
        self.has_estimate = true;
        Part {
            title: format!("Estimate: {}", model.title()),
            source: model.citation(),
            lines: self.sheet.take_lines(),
            comparison: None,
        }
    }

    fn mode(&mut self, result: &ModeResult) -> Part {
        let (calculator, mode) = (self.case.calculator(), result.mode);
        let tests = (mode.source == Source::Tests).then(|| self.write_design_value()).flatten();
        self.sheet.turn_to(self.case, &self.assessment.context);
        let [demand, resistance] = calculator.sides_of(mode);
        let resistance = self.sheet.write(Term::new("R_d", "Resistance", result.unit), resistance);
        let demand = self.sheet.write(Term::new("E_d", "Demand", result.unit), demand);
        Part {
            title: mode.label.into(),
            source: format!("{}. {}", mode.source, tests.unwrap_or_default()).trim_end().into(),
            lines: self.sheet.take_lines(),
            comparison: Some(Comparison { demand, resistance, result: result.clone() }),
        }
    }

    /// Writes the tests' design value as estimate × fractile factor, and cites its model.
    fn write_design_value(&mut self) -> Option<String> {
        let (model, Footing { context, judged, .. }) = self.lowest_footing()?;
        let calculator = self.case.calculator();
        let stand_in = judged.as_ref().map_or(self.case, |judged| &judged.case);
        self.sheet.turn_to(stand_in, &context);
        for input in &calculator.inputs {
            let tested =
                stand_in.get(input.name).filter(|&it| Some(it) != self.case.get(input.name));
            if let Some(value) = tested {
                let label = format!("{}, as tested", input.label);
                let symbol = Term::subscripted(input.symbol, "t");
                self.sheet.state(input.name, Term::new(&symbol, &label, input.unit), value);
            }
        }
        if !self.sheet.has_line("estimate") {
            let count = judged.as_ref().map(|judged| judged.count).filter(|&count| count != 1.0);
            self.write_estimate(model, stand_in, count);
        }
        let fractile = factor("k_d", "Fractile factor");
        self.sheet.state("factor.fractile", fractile, context.design? / context.estimate?);
        let design = calculator.context_term("design");
        self.sheet.derive("design", design, "estimate * factor.fractile");
        Some(format!("{}: {}", model.title(), model.citation()))
    }

    /// Of the models that the check consults, the one whose tests give the lowest design value.
    fn lowest_footing(&self) -> Option<(&'a Model, Footing)> {
        let cases = std::slice::from_ref(self.case);
        let mut found = Vec::new();
        for model in self.checker.consulted() {
            let footing =
                footings(model, cases, &model.predict_all(cases), System::Si).pop()?.ok()?;
            found.extend(footing.context.design.map(|design| (design, model, footing)));
        }
        let (_, model, footing) = found.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((model, footing))
    }

    /// Writes an estimate as mechanics × factors, for `count` of `case` side by side.
    fn write_estimate(&mut self, model: &Model, case: &Case, count: Option<f64>) {
        let (calculator, Ok(factors)) = (case.calculator(), model.factors(case)) else { return };
        let mut product = Vec::new();
        let expressions = [
            (factors.mechanics, calculator.result_term("mech", "Estimate from mechanics")),
            (factors.reduction, factor("k_r", "Published reduction")),
        ];
        for (text, term) in expressions {
            product.extend(text.map(|text| self.sheet.name_for(term, text)));
        }
        if let Some(value) = factors.learned {
            let term = match factors.mechanics {
                Some(_) => factor("k_learn", "Learned factor"),
                None => calculator.result_term("learn", "Learned value"),
            };
            self.sheet.state("factor.learned", term, value);
            product.push("factor.learned".into());
        }
        let mut text = calculator.capped(&product.join(" * "));
        let after_the_cap = [
            ("factor.site", factor("k_site", "Factor from the site's tests"), factors.site),
            ("factor.count", factor("n_b", "Tested widths side by side"), count),
        ];
        for (name, term, value) in after_the_cap {
            if let Some(value) = value {
                self.sheet.state(name, term, value);
                text += &format!(" * {name}");
            }
        }
        self.sheet.derive("estimate", calculator.context_term("estimate"), &text);
    }
}

fn factor(symbol: &str, label: &str) -> Term {
    Term::new(symbol, label, Unit::Plain)
}

impl Serialize for Part {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("title", &self.title)?;
        map.serialize_entry("source", &self.source)?;
        map.serialize_entry("lines", &self.lines)?;
        map.serialize_entry("check", &self.comparison.as_ref().map(|it| &it.result))?;
        map.end()
    }
}
