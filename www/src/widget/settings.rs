//! Reads and checks the widget's attributes.

use bondline::calculator::Calculator;
use bondline::model::Model;
use bondline::number::{parse, quoted};
use bondline::units::System;
use bondline::{Error, Result, calculators};
use bondline_cases::{Draft, Texts, own_model_key};

use crate::components::FormOptions;

/// The attributes that are not inputs.
const OPTIONS: [&str; 10] = [
    "calculator",
    "model",
    "model-src",
    "units",
    "lock",
    "hide",
    "panels",
    "theme",
    "page",
    "loading",
];
/// Every panel, in the order in which they stand.
pub const PANELS: [&str; 7] =
    ["inputs", "sketch", "result", "explanation", "sweep", "formulas", "working"];
const USUAL_PANELS: &str = "inputs result explanation";

/// What the attributes ask for.
pub struct Settings {
    /// The case that the reader starts from.
    pub start: Draft,
    /// The model in the file that `model-src` names.
    pub own_model: Option<Model>,
    pub theme: &'static str,
    pub layout: Layout,
}

/// The settings that cannot change without building the view again.
#[derive(Clone, PartialEq)]
pub struct Layout {
    pub calculator: &'static Calculator,
    pub form: FormOptions,
    pub panels: Vec<&'static str>,
    /// The address of the full page.
    pub page: String,
}

impl Settings {
    /// `page` is where the full page is unless an attribute says otherwise.
    pub fn read(
        attributes: &[(String, String)],
        model_file: Option<&[u8]>,
        page: &str,
    ) -> Result<Self> {
        let get = |name: &str| {
            attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim())
        };
        let option = |name: &str, words: &[&'static str]| {
            get(name).map_or(Ok(words[0]), |it| one_of(name, it, words))
        };
        let calculator =
            calculators::named(get("calculator").unwrap_or_default()).map_err(at("calculator"))?;
        let inputs: Vec<&str> = calculator.inputs.iter().map(|input| input.name).collect();
        let own_model = model_file.map(Model::from_bytes).transpose().map_err(at("model-src"))?;

        let mut given = Texts::new();
        for (name, value) in attributes.iter().filter(|(name, _)| !OPTIONS.contains(&name.as_str()))
        {
            given.insert(
                one_of(name, name, &[&inputs[..], &OPTIONS].concat())?.into(),
                value.trim().into(),
            );
        }
        let start = Draft {
            model: own_model
                .as_ref()
                .map_or_else(|| get("model").unwrap_or_default().into(), own_model_key),
            units: if option("units", &["si", "us"])? == "us" { System::Us } else { System::Si },
            ..Draft::starting_with(calculator, given)
        };
        match own_model.as_ref().map(Model::calculator) {
            Some(other) if other != calculator => {
                let message =
                    format!("This model is for {}, not for {}.", other.name, calculator.name);
                return Err(Error::input("model-src", message));
            }
            _ => start.model(own_model.as_slice()).map_err(at("model"))?,
        };
        // The author wrote SI values, so the message is in those units.
        start.substance().case()?;
        option("loading", &["lazy", "eager"])?;

        let some_of = |name: &str,
                       usual: &str,
                       words: &[&'static str]|
         -> Result<Vec<&'static str>> {
            let listed = get(name).unwrap_or(usual).split(|c: char| c == ',' || c.is_whitespace());
            listed.filter(|word| !word.is_empty()).map(|word| one_of(name, word, words)).collect()
        };
        let layout = Layout {
            calculator,
            form: FormOptions {
                locked: some_of("lock", "", &inputs)?,
                hidden: some_of("hide", "", &inputs)?,
            },
            panels: some_of("panels", USUAL_PANELS, &PANELS)?,
            page: get("page").map_or(Ok(page.into()), web_address)?,
        };
        Ok(Self { start, own_model, theme: option("theme", &["auto", "light", "dark"])?, layout })
    }

    /// The new starting case, with what the reader has made of the `earlier` one wherever that still applies.
    pub fn carry_over(&self, earlier: &Draft, edited: &Draft) -> Draft {
        let Layout { calculator, form, panels, .. } = &self.layout;
        if earlier.calculator != self.start.calculator {
            return self.start.clone();
        }
        let mut draft =
            Draft { basis: edited.basis, swept: edited.swept.clone(), ..self.start.clone() };
        for name in calculator.inputs.iter().map(|input| input.name) {
            let is_open = panels.contains(&"inputs")
                && !form.locked.contains(&name)
                && !form.hidden.contains(&name);
            // A host that copies each change back into an attribute must not rewrite the text under the cursor.
            let is_echo = parse(edited.text(name))
                .is_ok_and(|typed| parse(self.start.text(name)) == Ok(typed));
            if is_open && (is_echo || earlier.text(name) == self.start.text(name)) {
                draft.set(name, edited.text(name).into());
            }
        }
        draft
    }
}

fn one_of(attribute: &str, text: &str, words: &[&'static str]) -> Result<&'static str> {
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
