//! `dist/package`: the npm package, with the headless API and the widget.

use crate::esbuild::{self, Format, Script, styles};
use crate::files::{Files, read};
use crate::modules::{Module, cargo};
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::process::Stdio;

pub fn build(main: &Module, single_file: &str) -> Result<Files> {
    let mut files = Files::read("pkg-config/npm")?;
    files.0.remove("element.json");
    let mut manifest: Value = serde_json::from_str(&read("pkg-config/npm/package.json")?)?;
    manifest["version"] = env!("CARGO_PKG_VERSION").into();
    files.add("package.json", format!("{manifest:#}\n"));
    let api = Script::new("api", Format::Module).engine(main);
    files.add("bondline.js", api.address("MODULE_URL", "bondline.wasm").bundle()?);
    files.add("bondline-widget.js", widget(main, "bondline.wasm", "bondline.html")?);
    files.add("bondline.wasm", main.wasm.as_slice());
    files.add("bondline.html", single_file);
    for path in ["LICENSE-APACHE", "LICENSE-MIT", "docs/javascript.md", "docs/widget.md"] {
        files.add(path.trim_start_matches("docs/"), read(path)?);
    }
    for (path, contents) in declarations()? {
        files.add(&path, contents);
    }
    Ok(files)
}

/// The widget's script, which finds the module and the full page at these paths from itself.
pub fn widget(main: &Module, module_path: &str, page_path: &str) -> Result<String> {
    Script::new("element", Format::Module)
        .engine(main)
        .address("MODULE_URL", module_path)
        .address("PAGE_URL", page_path)
        .setting("STYLES", styles(&["components", "widget"])?)
        .setting("WORKER_SCRIPTS", json!({ "main": esbuild::worker(main)? }))
        .bundle()
}

/// Asks the engine for its types, in a program of its own so that this tool is not rebuilt with it.
fn declarations() -> Result<BTreeMap<String, String>> {
    let output = cargo()
        .args([
            "run",
            "--quiet",
            "-p",
            "bondline-declarations",
            "--config",
            "profile.dev.package.bondline.opt-level=0",
        ])
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "the TypeScript types could not be generated");
    Ok(serde_json::from_slice(&output.stdout)?)
}
