//! `dist/bondline.html`: the whole page in one file, which works from `file://`.

use crate::files::{fingerprint, integrity};
use crate::modules::Modules;
use crate::sources::{self, enclosed, read, scripts, styles};
use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

pub fn build(modules: &Modules) -> Result<String> {
    let code = scripts(&["load", "serve", "channel", "boot", "single-file"])?;
    let script = enclosed(
        &[modules.main.bindings("bindings"), modules.lab.bindings("labBindings"), code].concat(),
    );
    ensure!(
        !script.contains("</script"),
        "a script that holds `</script` cannot be written into a page"
    );
    // A browser hashes inline text after it has turned line ends into line feeds.
    let (script, style) =
        (script.replace('\r', ""), styles(&["components", "page"])?.replace('\r', ""));
    let policy = format!(
        "script-src '{}' 'wasm-unsafe-eval'; style-src '{}'; img-src data: blob:; worker-src blob:",
        integrity(script.as_bytes()),
        integrity(style.as_bytes())
    );
    let icon = BASE64_STANDARD.encode(read("www/static/icon.svg")?);
    let head = format!(
        "<link rel=\"icon\" href=\"data:image/svg+xml;base64,{icon}\" />\n<style>{style}</style>"
    );
    let mut body = String::new();
    for (name, module) in [("main", &modules.main), ("lab", &modules.lab)] {
        let text = BASE64_STANDARD.encode(&module.wasm);
        body += &format!("<script type=\"text/plain\" id=\"{name}-module\">{text}</script>\n");
    }
    body += &format!("<script>{script}</script>");
    sources::page(&fingerprint(body.as_bytes()), &policy, &head, &body)
}
