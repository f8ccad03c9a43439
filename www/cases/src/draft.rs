//! A case as it is being typed.

use std::collections::BTreeMap;

use bondline::calculator::{Calculator, Case, Entry};
use bondline::error::Problem;
use bondline::inputs::{Choice, Input, Need};
use bondline::model::{Model, Tests};
use bondline::number::{parse, quoted, significant};
use bondline::units::System;
use bondline::{Error, Result, calculators, typed};
use serde::{Deserialize, Serialize};

use crate::{Basis, Notation, Tools};

/// The most site tests that a case holds.
pub const MAX_TESTS: usize = 200;

/// Texts by input name, each in the unit of that name whatever units are shown. A blank input has
/// no entry.
pub type Texts = BTreeMap<String, String>;

/// A case as it is being typed, right or wrong. A link and a saved case hold exactly this.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    /// The calculator's name.
    pub calculator: String,
    /// A shipped model's name, an [`own_model_key`], or nothing for the default.
    pub model: String,
    /// The inputs.
    pub inputs: Texts,
    /// The design demand, in the unit of the result.
    pub demand: String,
    /// Tests made on the job, which calibrate the model.
    pub tests: Vec<SiteTest>,
    /// The inputs of the option that this one is compared with, if any.
    pub other: Texts,
    /// The name of the input that is swept, or nothing for the usual one.
    pub swept: String,
    /// Where the sweep starts and ends, each blank for the usual value.
    pub span: [String; 2],
    /// The units that are shown.
    pub units: System,
    /// Which strength of the concrete is shown.
    pub basis: Basis,
    /// What was given to the calculator's own tools.
    pub tools: Tools,
}

/// A test made on the job.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SiteTest {
    /// All of its inputs.
    pub inputs: Texts,
    /// What was measured, in the unit of the result. While it is blank the test does not count.
    pub measured: String,
}

/// What a draft calls a user's own model. No shipped model has such a name.
pub fn own_model_key(model: &Model) -> String {
    format!("{}@{}", model.name(), model.checksum())
}

impl Draft {
    /// The calculator's worked example.
    pub fn example(calculator: &'static Calculator) -> Self {
        Self::starting_with(calculator, Texts::new())
    }

    /// A draft with the `given` texts, even blank ones. The example fills in what else a result
    /// needs.
    pub fn starting_with(calculator: &'static Calculator, given: Texts) -> Self {
        let mut least = Self { calculator: calculator.name.into(), ..Self::default() };
        let mut full = least.clone();
        for input in &calculator.inputs {
            let example = input.example.map(|value| Self::text_of(input, value));
            let text = given.get(input.name).cloned().or(example).unwrap_or_default();
            if given.contains_key(input.name) || input.need == Need::Required {
                least.set(input.name, text.clone());
            }
            full.set(input.name, text);
        }
        let needs_more = given.is_empty() || (least.case().is_err() && full.case().is_ok());
        if needs_more { full } else { least }
    }

    /// The text that stands for a value of an input.
    pub fn text_of(input: &Input, value: f64) -> String {
        input
            .choices()
            .get(value as usize)
            .map_or_else(|| significant(value, 12), |choice| choice.name.into())
    }

    /// Its calculator, or the first if there is none of that name. Once a user's own model that it
    /// names has been opened, that model's extra inputs are part of it.
    pub fn calculator(&self) -> &'static Calculator {
        let declared =
            calculators::named(&self.calculator).unwrap_or_else(|_| calculators::all()[0]);
        let checksum = self.model.rsplit_once('@').map(|(_, checksum)| checksum);
        checksum.map_or(declared, |checksum| declared.as_model_has_it(checksum))
    }

    /// The text of the input called `name`.
    pub fn text(&self, name: &str) -> &str {
        self.inputs.get(name).map_or("", String::as_str)
    }

    /// Sets the text of the input called `name`.
    pub fn set(&mut self, name: &str, text: String) {
        if text.is_empty() {
            self.inputs.remove(name);
        } else {
            self.inputs.insert(name.into(), text);
        }
    }

    /// The value that `text` stands for in the input called `name`, if it is one.
    pub(crate) fn value_of(&self, name: &str, text: &str) -> Option<f64> {
        let input = self.calculator().input(name)?;
        input.read(text, input.unit).ok()?
    }

    /// What is chosen for the input called `name`, if it has such a choice.
    pub fn choice(&self, name: &str) -> Option<&'static Choice> {
        self.choice_for(name, self.text(name))
    }

    /// The choice that `text` stands for in the input called `name`. A blank is the first.
    pub fn choice_for(&self, name: &str, text: &str) -> Option<&'static Choice> {
        let input = self.calculator().input(name)?;
        let place = input.read(text, input.unit).ok()?.unwrap_or_default();
        input.choices().get(place as usize)
    }

    /// Whether it names a model that the user trained.
    pub fn has_own_model(&self) -> bool {
        self.model.contains('@')
    }

    /// How an input is typed.
    pub fn notation(&self, input: &Input) -> Notation {
        Notation::of(input, self.units, self.basis)
    }

    /// How the demand and measured results are typed.
    pub fn result_notation(&self) -> Notation {
        let unit = self.calculator().result.unit;
        Notation::new(unit, unit.in_system(self.units))
    }

    /// Its inputs as a checked case.
    pub fn case(&self) -> Result<Case> {
        self.case_of(&self.inputs)
    }

    /// Other inputs as a checked case. Errors speak in the units that are shown.
    pub fn case_of(&self, texts: &Texts) -> Result<Case> {
        let calculator = self.calculator();
        let text =
            |index: usize| texts.get(calculator.inputs[index].name).map_or("", String::as_str);
        calculator.case_from(|index| {
            let (input, unit) =
                (&calculator.inputs[index], calculator.inputs[index].unit_in(self.units));
            let refused =
                parse(text(index)).ok().filter(|&value| input.accept(value, input.unit).is_err());
            match refused
                .filter(|_| unit != input.unit)
                .and_then(|value| input.unit.convert(value, unit))
            {
                Some(value) => Entry::Measure(value, unit),
                None => Entry::Text(text(index), None),
            }
        })
    }

    /// An error, with each input under the name that the form gives it.
    pub fn in_words(&self, error: &Error) -> String {
        let Error::Inputs(problems) = error else { return error.to_string() };
        let sentence = |Problem { field, message }: &Problem| match self.calculator().input(field) {
            Some(Input { label, .. }) if !message.starts_with(label) => {
                format!("{label}: {message}")
            }
            _ => message.clone(),
        };
        problems.iter().map(sentence).collect::<Vec<_>>().join(" ")
    }

    /// The demand, if one is given, or what is wrong with it.
    pub fn demand(&self) -> Result<Option<f64>, String> {
        match typed::value(&self.demand, self.calculator().result.unit) {
            _ if self.demand.trim().is_empty() || !self.calculator().takes_demand() => Ok(None),
            Ok(demand) if demand <= 0.0 => Err("The demand must be more than zero.".into()),
            Ok(demand) if demand > 1e6 => Err("The demand is too large. Check its unit.".into()),
            demand => demand.map(Some),
        }
    }

    /// The site tests that have a measured value. A wrong one is an error, never passed over.
    pub fn site_tests(&self) -> Result<Tests> {
        let mut tests = Tests::new(self.calculator());
        for (index, test) in
            self.tests.iter().enumerate().filter(|(_, test)| !test.measured.trim().is_empty())
        {
            let unit = self.calculator().result.unit;
            let measured = typed::value(&test.measured, unit).map_err(Error::Refused);
            measured
                .and_then(|measured| {
                    tests.push_numbered(index + 1, self.case_of(&test.inputs)?, measured, "")
                })
                .map_err(|cause| Error::refused(format!("Site test {}: {cause}", index + 1)))?;
        }
        Ok(tests)
    }

    /// The model that it names, from the shipped ones and the user's `own`, before any site tests.
    pub fn base_model(&self, own: &[Model]) -> Result<Model> {
        let Some((name, _)) = self.model.rsplit_once('@') else {
            return self
                .calculator()
                .model(Some(self.model.as_str()).filter(|name| !name.is_empty()));
        };
        let named = |model: &&Model| {
            model.calculator() == self.calculator() && own_model_key(model) == self.model
        };
        own.iter().find(named).cloned().ok_or_else(|| {
            Error::refused(format!(
                "This case uses the model {}, which is not on this device. Load its file, or \
                 choose another method.",
                quoted(name)
            ))
        })
    }

    /// The model that answers: the one that it names, calibrated on its site tests.
    pub fn model(&self, own: &[Model]) -> Result<Model> {
        let (model, tests) = (self.base_model(own)?, self.site_tests()?);
        if tests.is_empty() { Ok(model) } else { model.calibrated(&tests) }
    }

    /// This draft without what only changes how it is shown.
    pub fn substance(&self) -> Self {
        Self {
            swept: String::new(),
            span: Default::default(),
            units: System::Si,
            basis: Basis::Cylinder,
            ..self.clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bondline::calculators::ebr::EBR;

    #[test]
    fn every_example_is_the_calculators_own() {
        for calculator in calculators::all() {
            assert_eq!(Draft::example(calculator).case().unwrap(), calculator.example());
        }
    }

    #[test]
    fn errors_speak_in_the_units_that_are_shown() {
        let mut draft = Draft { units: System::Us, ..Draft::example(&EBR) };
        draft.set("tf_mm", draft.notation(EBR.input("tf_mm").unwrap()).keep("1.2"));
        let message = draft.case().unwrap_err().to_string();
        assert!(
            message.contains("0.7874 in") && message.contains("Did you mean 1.2 mm?"),
            "{message}"
        );
    }

    #[test]
    fn a_missing_model_or_a_wrong_site_test_is_an_error() {
        let example = Draft::example(&EBR);
        let missing = Draft { model: "mine@12345678".into(), ..example.clone() };
        assert!(missing.model(&[]).unwrap_err().to_string().contains("not on this device"));
        let tests = ["", "abc"]
            .map(|measured| SiteTest { inputs: example.inputs.clone(), measured: measured.into() });
        let wrong = Draft { tests: tests.into(), ..example };
        assert!(wrong.model(&[]).unwrap_err().to_string().starts_with("Site test 2"));
    }
}
