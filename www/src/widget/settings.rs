//! Reads and checks the widget's attributes.

use bondline::calculator::Calculator;
use bondline::model::Model;
use bondline::number::{parse, quoted};
use bondline::units::System;
use bondline::{Error, Result, calculators};
use bondline_cases::{Draft, Link, SiteTest, Texts, own_model_key};

use super::panels::{Layout, Panel};
use crate::components::FormOptions;

/// The attributes that are not inputs.
const OPTIONS: [&str; 15] = [
    "calculator",
    "demand",
    "model",
    "model-src",
    "tests",
    "units",
    "lock",
    "hide",
    "panels",
    "sweep",
    "from",
    "to",
    "theme",
    "page",
    "loading",
];

/// What the attributes ask for.
pub struct Settings {
    /// The case that the reader starts from.
    pub start: Draft,
    /// The model in the file that `model-src` names.
    pub own_model: Option<Model>,
    pub theme: &'static str,
    pub layout: Layout,
}

/// An element's attributes, each a name and a value.
pub struct Attributes(pub Vec<(String, String)>);

impl Settings {
    /// `page` is where the full page is unless an attribute says otherwise.
    pub fn read(attributes: &Attributes, model_file: Option<&[u8]>, page: &str) -> Result<Self> {
        let named = calculators::named(attributes.text("calculator")).map_err(at("calculator"))?;
        let own_model = model_file.map(Model::from_bytes).transpose().map_err(at("model-src"))?;
        let calculator = own_model.as_ref().map_or(named, Model::calculator);
        if calculator.name != named.name {
            let message = format!("This model is for {}, not for {}.", calculator.name, named.name);
            return Err(Error::input("model-src", message));
        }
        let start = attributes.draft(calculator, own_model.as_ref())?;
        start.base_model(own_model.as_slice()).map_err(at("model"))?;
        start.model(own_model.as_slice()).map_err(at("tests"))?;
        check_inputs(&start)?;
        start.demand().map_err(|message| Error::input("demand", message))?;
        attributes.one_of("loading", &["lazy", "eager"])?;
        Ok(Self {
            start,
            own_model,
            theme: attributes.one_of("theme", &["auto", "light", "dark"])?,
            layout: attributes.layout(calculator, page)?,
        })
    }

    /// The new starting case, with what the reader has made of the `earlier` one wherever that
    /// still applies.
    pub fn carry_over(&self, earlier: &Draft, edited: &Draft) -> Draft {
        let (start, layout) = (&self.start, &self.layout);
        if earlier.calculator != start.calculator {
            return start.clone();
        }
        let mut draft = Draft { basis: edited.basis, tools: edited.tools.clone(), ..start.clone() };
        for name in layout.calculator.inputs.iter().map(|input| input.name) {
            let [before, now, typed] = [earlier, start, edited].map(|draft| draft.text(name));
            if layout.lets_reader_change(name) && stays(before, now, typed) {
                draft.set(name, typed.into());
            }
        }
        if layout.lets_reader_change("demand")
            && stays(&earlier.demand, &start.demand, &edited.demand)
        {
            draft.demand.clone_from(&edited.demand);
        }
        if (&earlier.swept, &earlier.span) == (&start.swept, &start.span) {
            (draft.swept, draft.span) = (edited.swept.clone(), edited.span.clone());
        }
        draft
    }
}

/// Refuses wrong inputs. A model's extra inputs have no example, so those may wait for the reader.
fn check_inputs(start: &Draft) -> Result<()> {
    let extras = start.calculator().extra_inputs();
    let waits = |name: &str| extras.iter().any(|it| it.name == name) && start.text(name).is_empty();
    // The author wrote SI values, so the message is in those units.
    match start.substance().case() {
        Err(Error::Inputs(problems)) if problems.iter().all(|it| waits(&it.field)) => Ok(()),
        other => other.map(drop),
    }
}

/// Whether what the reader `typed` stays when its attribute goes from `before` to `now`. A host
/// that copies each change back into an attribute must not rewrite the text under the cursor.
fn stays(before: &str, now: &str, typed: &str) -> bool {
    before == now || parse(typed).is_ok_and(|typed| parse(now) == Ok(typed))
}

impl Attributes {
    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim())
    }

    fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    /// Which of `words` an attribute is. Without it, the first.
    fn one_of(&self, name: &str, words: &[&'static str]) -> Result<&'static str> {
        self.get(name).map_or(Ok(words[0]), |text| among(name, text, words))
    }

    /// Those of `words` that an attribute lists.
    fn some_of(&self, name: &str, words: &[&'static str]) -> Result<Vec<&'static str>> {
        let listed = self.text(name).split(|letter: char| letter == ',' || letter.is_whitespace());
        listed.filter(|word| !word.is_empty()).map(|word| among(name, word, words)).collect()
    }

    fn draft(&self, calculator: &'static Calculator, own_model: Option<&Model>) -> Result<Draft> {
        let inputs = input_names(calculator);
        let mut given = Texts::new();
        for (name, value) in self.0.iter().filter(|(name, _)| !OPTIONS.contains(&name.as_str())) {
            let input = among(name, name, &[&inputs[..], &OPTIONS].concat())?;
            given.insert(input.into(), value.trim().into());
        }
        if !calculator.takes_demand() && !self.text("demand").is_empty() {
            return Err(Error::input("demand", format!("{} takes no demand.", calculator.name)));
        }
        let swept = self.get("sweep").map(|name| among("sweep", name, &inputs)).transpose()?;
        let is_us = self.one_of("units", &["si", "us"])? == "us";
        Ok(Draft {
            model: own_model.map_or_else(|| self.text("model").into(), own_model_key),
            demand: self.text("demand").into(),
            tests: self.site_tests(calculator, own_model)?,
            swept: swept.unwrap_or_default().into(),
            span: [self.number("from")?, self.number("to")?],
            units: if is_us { System::Us } else { System::Si },
            ..Draft::starting_with(calculator, given)
        })
    }

    /// The text of an attribute that is a number, or blank.
    fn number(&self, name: &str) -> Result<String> {
        let text = self.text(name);
        match parse(text) {
            Err(message) if !text.is_empty() => Err(Error::input(name, message)),
            _ => Ok(text.into()),
        }
    }

    /// The site tests, which are written as in a link. None may be passed over.
    fn site_tests(&self, calculator: &Calculator, own: Option<&Model>) -> Result<Vec<SiteTest>> {
        let text = self.text("tests");
        // A link keeps extra inputs only where it names a user's own model.
        let model = own.map(|model| format!("&model=@{}", model.checksum())).unwrap_or_default();
        let link = format!("#/{}?{text}{model}", calculator.name);
        let link = Link::parse(&link).map_err(at("tests"))?;
        let stray = text.split('&').find(|part| !part.is_empty() && !names_a_test(part));
        if let Some(part) = stray.map(quoted).or(link.ignored.first().cloned()) {
            let message = format!("{part} is no part of a test, such as t1.fc_MPa=38.");
            return Err(Error::input("tests", message));
        }
        if link.draft.tests.iter().any(|test| test.measured.trim().is_empty()) {
            let message = format!("Each test needs its result, as t1.{}.", calculator.result.name);
            return Err(Error::input("tests", message));
        }
        Ok(link.draft.tests)
    }

    fn layout(&self, calculator: &'static Calculator, page: &str) -> Result<Layout> {
        let fields = [input_names(calculator), vec!["demand"]].concat();
        let mut offered = Panel::ALL.to_vec();
        offered.retain(|panel| panel.suits(calculator));
        let names: Vec<&str> = offered.iter().map(|panel| panel.name()).collect();
        let chosen = self.some_of("panels", &names)?;
        offered.retain(|panel| chosen.contains(&panel.name()));
        Ok(Layout {
            calculator,
            form: FormOptions {
                locked: self.some_of("lock", &fields)?,
                hidden: self.some_of("hide", &fields)?,
            },
            panels: if self.get("panels").is_some() { offered } else { Panel::USUAL.into() },
            page: self.get("page").map_or(Ok(page.into()), web_address)?,
        })
    }
}

/// Whether one parameter of a link, such as `t2.Lf_mm=250`, belongs to a site test.
pub fn names_a_test(parameter: &str) -> bool {
    let number = parameter.strip_prefix(['t', 'T']).and_then(|rest| rest.split_once('.'));
    number.is_some_and(|(number, _)| number.parse::<usize>().is_ok())
}

fn input_names(calculator: &Calculator) -> Vec<&'static str> {
    calculator.inputs.iter().map(|input| input.name).collect()
}

fn among(attribute: &str, text: &str, words: &[&'static str]) -> Result<&'static str> {
    let found = words.iter().find(|word| word.eq_ignore_ascii_case(text)).copied();
    found.ok_or_else(|| {
        Error::input(attribute, format!("{} is not one of: {}.", quoted(text), words.join(", ")))
    })
}

/// `address` in full and without a fragment, if it is that of a page.
fn web_address(address: &str) -> Result<String> {
    let base = leptos::prelude::document().base_uri().ok().flatten().unwrap_or_default();
    let url = web_sys::Url::new_with_base(address, &base).ok();
    let url = url.filter(|url| ["http:", "https:", "file:"].contains(&url.protocol().as_str()));
    let url = url.ok_or_else(|| {
        Error::input("page", format!("{} is not the address of a page.", quoted(address)))
    })?;
    url.set_hash("");
    Ok(url.href())
}

/// Lays an error at an attribute.
fn at(attribute: &str) -> impl Fn(Error) -> Error {
    move |error| Error::input(attribute, error.to_string())
}
