//! The HTML of the page and of the guide.

use crate::files::read;
use anyhow::Result;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// What every document forbids. Each adds the sources of its own scripts and styles.
const POLICY: &str = "default-src 'none'; base-uri 'none'; form-action 'none'";

/// The page, with its blanks filled.
pub fn page(version: &str, policy: &str, head: &str, body: &str) -> Result<String> {
    Ok(read("www/index.html")?
        .replace("{{version}}", version)
        .replace("{{policy}}", &format!("{POLICY}; {policy}"))
        .replace("<!-- {{head}} -->", head)
        .replace("<!-- {{body}} -->", body))
}

/// The guide as a document of its own, beside the page and with the style sheet at `style`.
pub fn guide_page(version: &str, style: &str) -> Result<String> {
    Ok(read("www/guide.html")?
        .replace("{{version}}", version)
        .replace("{{policy}}", &format!("{POLICY}; style-src 'self'; img-src 'self'"))
        .replace("{{style}}", style)
        .replace("<!-- {{body}} -->", &guide("./")?))
}

/// docs/guide.md as an article, whose jobs open in the page at `page`.
pub fn guide(page: &str) -> Result<String> {
    let home = if page.is_empty() { "#" } else { page };
    let text = markdown(&read("docs/guide.md")?, page);
    Ok(format!(r#"<article class="guide"><a href="{home}">Back to Bondline</a>{text}</article>"#))
}

/// Addresses such as `#/ebr` become links. The other docs are not published, so theirs become text.
fn markdown(text: &str, page: &str) -> String {
    let mut events = Vec::new();
    for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
        match event {
            Event::Code(address) if address.starts_with("#/") => {
                let address = address.replace('&', "&amp;").replace('"', "&quot;");
                let link = format!(r#"<a href="{page}{address}"><code>{address}</code></a>"#);
                events.push(Event::InlineHtml(link.into()));
            }
            Event::Start(Tag::Link { .. }) => events.push(Event::Start(Tag::Emphasis)),
            Event::End(TagEnd::Link) => events.push(Event::End(TagEnd::Emphasis)),
            other => events.push(other),
        }
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}
