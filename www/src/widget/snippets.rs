//! The HTML that embeds a case in another site.

use bondline::calculator::{Calculator, Case};
use bondline::model::Model;
use bondline::number::significant;
use bondline::units::System;
use bondline::{Error, Result};
use bondline_cases::Draft;

use super::heights::Heights;
use super::settings::names_a_test;

/// Stands for the site's address when the page was opened from a file.
const UNPUBLISHED: &str = "https://example.org/bondline/";
const MODEL_FILE: &str = "model.bondline";
/// The width in pixels from which the widget has two columns, as its style sheet sets it.
const TWO_COLUMNS: usize = 720;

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

/// The snippets that show `draft` with its demand and site tests, served from the site that this
/// page came from. `model` is the one that the draft names, and the reader cannot change `locked`.
pub fn snippets(draft: &Draft, model: &Model, locked: &[&str]) -> Result<Snippets> {
    let (case, site) = (draft.case()?, published_site());
    let heights = Heights::of(&case, &model.predict(&case)?);
    let mut notes = Vec::new();
    if site.is_none() {
        notes.push(format!(
            "Replace {UNPUBLISHED} with the address at which Bondline's site is published."
        ));
    }
    let mut attributes = Vec::new();
    if draft.has_own_model() {
        attributes.push(("model-src", MODEL_FILE.into()));
        notes.push(format!(
            "Save your model as {MODEL_FILE} beside your page, or for the iframe beside embed.html."
        ));
    } else {
        attributes.push(("model", model.name().into()));
    }
    attributes.extend(input_attributes(&case));
    attributes.extend(other_attributes(draft, locked)?);
    let site = site.as_deref().unwrap_or(UNPUBLISHED);
    Ok(Snippets {
        script: script(site, draft, &attributes),
        iframe: iframe(site, case.calculator(), &attributes, heights),
        notes,
    })
}

/// The folder of this page, unless it is the single file, which has no widget beside it.
fn published_site() -> Option<String> {
    let page = leptos::prelude::location().href().ok()?;
    let folder = web_sys::Url::new_with_base("./", &page).ok()?.href();
    leptos::prelude::document().get_element_by_id("main-module").is_none().then_some(folder)
}

fn input_attributes(case: &Case) -> Vec<(&'static str, String)> {
    let mut attributes = Vec::new();
    for (index, input) in case.calculator().inputs.iter().enumerate() {
        if case.is_given(index) {
            attributes.push((input.name, Draft::text_of(input, case.values()[index])));
        } else if input.example.is_some() {
            // Left out, it would take the worked example's value.
            attributes.push((input.name, String::new()));
        }
    }
    attributes
}

fn other_attributes(draft: &Draft, locked: &[&str]) -> Result<Vec<(&'static str, String)>> {
    let demand = draft.demand().map_err(|message| Error::input("demand", message))?;
    let mut attributes = vec![
        ("demand", demand.map(|demand| significant(demand, 12)).unwrap_or_default()),
        ("units", if draft.units == System::Us { "us" } else { "" }.into()),
        ("lock", locked.join(" ")),
        ("tests", site_tests(draft)?),
    ];
    attributes.retain(|(_, value)| !value.is_empty());
    Ok(attributes)
}

/// The site tests that count, as a link writes them.
fn site_tests(draft: &Draft) -> Result<String> {
    draft.site_tests()?;
    let mut counted = draft.clone();
    counted.tests.retain(|test| !test.measured.trim().is_empty());
    let link = counted.link("");
    Ok(link.split('&').filter(|part| names_a_test(part)).collect::<Vec<_>>().join("&"))
}

fn script(site: &str, draft: &Draft, attributes: &[(&str, String)]) -> String {
    let Calculator { name, title, .. } = draft.calculator();
    let (link, site) = (escaped(&format!("{site}{}", draft.link(""))), escaped(site));
    let mut listed = String::new();
    for (key, value) in attributes {
        listed += &format!(" {}=\"{}\"", key.to_lowercase(), escaped(value));
    }
    format!(
        "<script type=\"module\" src=\"{site}bondline-widget.js\"></script>\n\
         <bondline-calculator calculator=\"{name}\"{listed}>\n  \
         <p>{title}: <a href=\"{link}\">open this calculation in Bondline</a>.</p>\n\
         </bondline-calculator>"
    )
}

/// A frame cannot follow its content without a script. So it has one height for two columns and
/// one for a single column, which also holds where a site strips styles.
fn iframe(
    site: &str,
    Calculator { name, title, .. }: &Calculator,
    attributes: &[(&str, String)],
    Heights { wide, narrow }: Heights,
) -> String {
    let parameter = |(key, value): &(&str, String)| {
        format!("{key}={}", String::from(js_sys::encode_uri_component(value)))
    };
    let query: Vec<String> = attributes.iter().map(parameter).collect();
    let address = escaped(&format!("{site}embed.html#/{name}?{}", query.join("&")));
    let height = format!("clamp({wide}px, ({TWO_COLUMNS}px - 100cqw) * 9999, {narrow}px)");
    format!(
        "<div style=\"container-type: inline-size\">\n  \
         <iframe src=\"{address}\" title=\"{title}\" width=\"100%\" height=\"{narrow}\" \
         style=\"border: 0; height: {height}\" loading=\"lazy\"></iframe>\n\
         </div>"
    )
}

/// Text that is safe in an attribute.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;")
}
