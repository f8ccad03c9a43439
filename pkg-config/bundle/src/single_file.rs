//! `dist/bondline.html`: the whole page in one file, which works from `file://`.

use crate::esbuild::{self, Format, Script, styles};
use crate::files::{fingerprint, integrity, read};
use crate::html;
use crate::modules::Modules;
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};

pub fn build(modules: &Modules) -> Result<String> {
    let script = Script::new("single-file", Format::Classic).engine(&modules.main).bundle()?;
    let style = styles(&["components", "page"])?;
    let policy = format!(
        "script-src '{}' 'wasm-unsafe-eval'; style-src '{}'; img-src data: blob:; worker-src blob:",
        integrity(script.as_bytes()),
        integrity(style.as_bytes())
    );
    let icon = BASE64_STANDARD.encode(read("www/static/icon.svg")?);
    let head = format!(
        "<link rel=\"icon\" href=\"data:image/svg+xml;base64,{icon}\" />\n<style>{style}</style>"
    );
    let mut body = embedded(modules)?;
    body += &format!("<dialog id=\"guide\" aria-label=\"Guide\">{}</dialog>\n", html::guide("")?);
    body += &format!("<script>{script}</script>");
    html::page(&fingerprint(body.as_bytes()), &policy, &head, &body)
}

/// The other files as Base64. Those of the widget come first, since the package's reads that far.
fn embedded(modules: &Modules) -> Result<String> {
    let mut files = Vec::from_iter(modules.main.parts.files.clone());
    files.extend(esbuild::workers(modules)?.0);
    files.push(("main".into(), modules.main.wasm.clone()));
    files.push(("lab".into(), modules.lab.wasm.clone()));
    let for_widget = modules.main.parts.for_widget();
    files.sort_by_key(|(name, _)| name != "main-worker" && !for_widget.contains(name));
    let mut html = String::new();
    for (name, contents) in files {
        let text = BASE64_STANDARD.encode(contents);
        html += &format!("<script type=\"text/plain\" id=\"file-{name}\">{text}</script>\n");
    }
    Ok(html)
}
