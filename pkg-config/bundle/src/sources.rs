//! Reads and joins the scripts, styles and HTML in `www/`.

use crate::files::Files;
use anyhow::{Context, Result};

/// What every document forbids. Each adds the sources of its own scripts and styles.
pub const POLICY: &str = "default-src 'none'; base-uri 'none'; form-action 'none'";

pub fn read(path: &str) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {path}"))
}

/// The named files of `www/js`, one after the other.
pub fn scripts(names: &[&str]) -> Result<String> {
    names.iter().map(|name| read(&format!("www/js/{name}.js"))).collect()
}

/// `code` in a scope of its own.
pub fn enclosed(code: &str) -> String {
    format!("(() => {{\n\"use strict\";\n{code}}})();\n")
}

/// Every style sheet in the named folders of `www/styles`, in the order of their names.
pub fn styles(folders: &[&str]) -> Result<String> {
    let mut css = Vec::new();
    for folder in folders {
        let sheets = Files::read(&format!("www/styles/{folder}"))?.0;
        css.extend(
            sheets
                .into_iter()
                .filter(|(name, _)| name.ends_with(".css"))
                .flat_map(|(_, sheet)| sheet),
        );
    }
    Ok(String::from_utf8(css)?)
}

/// The page's HTML, with its blanks filled.
pub fn page(version: &str, policy: &str, head: &str, body: &str) -> Result<String> {
    Ok(read("www/index.html")?
        .replace("{{version}}", version)
        .replace("{{policy}}", &format!("{POLICY}; {policy}"))
        .replace("<!-- {{head}} -->", head)
        .replace("<!-- {{body}} -->", body))
}
