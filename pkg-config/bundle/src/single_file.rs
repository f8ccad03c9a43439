//! `dist/bondline.html`: the whole page in one file, which works from `file://`.

use crate::esbuild::{self, Format, Script, styles};
use crate::files::{fingerprint, integrity, read};
use crate::html;
use crate::modules::Modules;
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

pub fn build(modules: &Modules) -> Result<String> {
    let workers =
        json!({ "main": esbuild::worker(&modules.main)?, "lab": esbuild::worker(&modules.lab)? });
    let script = Script::new("single-file", Format::Classic)
        .engine(&modules.main)
        .setting("WORKER_SCRIPTS", workers)
        .bundle()?;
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
    let guide = html::guide("")?;
    let mut body = format!("<dialog id=\"guide\" aria-label=\"Guide\">{guide}</dialog>\n");
    for (name, module) in [("main", &modules.main), ("lab", &modules.lab)] {
        let text = BASE64_STANDARD.encode(&module.wasm);
        body += &format!("<script type=\"text/plain\" id=\"{name}-module\">{text}</script>\n");
    }
    body += &format!("<script>{script}</script>");
    html::page(&fingerprint(body.as_bytes()), &policy, &head, &body)
}
