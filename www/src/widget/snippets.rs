//! The HTML that embeds a case in another site.

use bondline::calculator::Case;
use bondline::model::Model;
use bondline::number::significant;
use bondline::units::System;

/// Stands for the site's address when the page was opened from a file.
const UNPUBLISHED: &str = "https://example.org/bondline/";

/// The two ways to embed a case.
#[derive(Debug, Clone, PartialEq)]
pub struct Snippets {
    /// The script and the element.
    pub script: String,
    /// An iframe, for sites that forbid scripts.
    pub iframe: String,
    /// What the author must do before either works.
    pub notes: Vec<String>,
}

/// The snippets that show `case` under `model`, served from the site that this page came from.
pub fn snippets(model: &Model, units: System, case: &Case, locked: &[&str]) -> Snippets {
    let location = leptos::prelude::location();
    let folder = web_sys::Url::new_with_base("./", &location.href().unwrap_or_default())
        .map(|url| url.href());
    // The single file has no widget beside it, wherever it is served from.
    let is_site = leptos::prelude::document().get_element_by_id("main-module").is_none();
    write(folder.ok().filter(|_| is_site).as_deref(), model, units, case, locked)
}

fn write(
    site: Option<&str>,
    model: &Model,
    units: System,
    case: &Case,
    locked: &[&str],
) -> Snippets {
    let calculator = case.calculator();
    let (mut attributes, mut notes) = (Vec::new(), Vec::new());
    if site.is_none() {
        notes.push(format!(
            "Replace {UNPUBLISHED} with the address at which Bondline's site is published."
        ));
    }
    if !calculator
        .model(Some(model.name()))
        .is_ok_and(|shipped| shipped.version() == model.version())
    {
        attributes.push(("model-src", "model.bondline".into()));
        notes.push("Save your model as model.bondline beside your page, or for the iframe beside embed.html.".into());
    } else {
        attributes.push(("model", model.name().into()));
    }
    if !locked.is_empty() {
        attributes.push(("lock", locked.join(",")));
    }
    if units == System::Us {
        attributes.push(("units", "us".into()));
    }
    for (index, (input, &value)) in calculator.inputs.iter().zip(case.values()).enumerate() {
        if case.is_given(index) {
            let choice = input.choices().get(value as usize);
            attributes.push((
                input.name,
                choice.map_or_else(|| significant(value, 12), |choice| choice.name.into()),
            ));
        } else if input.example.is_some() {
            // Left out, it would take the worked example's value.
            attributes.push((input.name, String::new()));
        }
    }
    let (site, name) = (site.unwrap_or(UNPUBLISHED).replace('&', "&amp;"), calculator.name);
    let listed: String = attributes
        .iter()
        .map(|(key, value)| format!(" {}=\"{value}\"", key.to_lowercase()))
        .collect();
    let query: Vec<String> =
        attributes.iter().map(|(key, value)| format!("{key}={value}")).collect();
    Snippets {
        script: format!(
            "<script type=\"module\" src=\"{site}bondline-widget.js\"></script>\n\
             <bondline-calculator calculator=\"{name}\"{listed}></bondline-calculator>"
        ),
        iframe: format!(
            "<iframe src=\"{site}embed.html#/{name}?{}\" title=\"{}\" width=\"100%\" height=\"900\" \
             frameborder=\"0\" loading=\"lazy\"></iframe>",
            query.join("&amp;"),
            calculator.title
        ),
        notes,
    }
}
