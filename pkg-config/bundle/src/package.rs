//! `dist/package`: the npm package, with the headless API and the widget.

use crate::esbuild::{self, Format, Script, styles};
use crate::files::{Files, fingerprint, read};
use crate::modules::{Module, Modules, run_tool};
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use std::collections::BTreeMap;

pub fn build(modules: &Modules, single_file: &str) -> Result<Files> {
    let main = &modules.main;
    let mut files = Files::read("pkg-config/npm")?;
    files.0.remove("element.json");
    let mut manifest: Value = serde_json::from_str(&read("pkg-config/npm/package.json")?)?;
    manifest["version"] = env!("CARGO_PKG_VERSION").into();
    files.add("package.json", format!("{manifest:#}\n"));
    files.add("bondline.js", api(main)?);
    let widget = widget("package-widget", main)?
        .address("MODULE_URL", "bondline.wasm")
        .address("PAGE_URL", "bondline.html")
        .addresses("PART_URLS", &add_parts(&mut files, modules)?);
    files.add("bondline-widget.js", widget.bundle()?);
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

/// Adds what the widget loads on demand, and returns the path of each file by its name.
fn add_parts<'a>(files: &mut Files, modules: &'a Modules) -> Result<BTreeMap<&'a str, String>> {
    let parts = &modules.main.parts;
    let mut paths = BTreeMap::new();
    for name in parts.for_widget() {
        let path = format!("parts/{name}.wasm");
        files.add(&path, parts.files[name].as_slice());
        paths.insert(name.as_str(), path);
    }
    let worker = &esbuild::workers(modules)?.0["main-worker"];
    let path = format!("parts/main-worker-{}.js", fingerprint(worker));
    files.add(&path, worker.as_slice());
    paths.insert("main-worker", path);
    Ok(paths)
}

/// The API answers at once with any model, given only `bondline.wasm`. So it carries the extras.
fn api(main: &Module) -> Result<String> {
    let mut extras = serde_json::Map::new();
    for name in main.parts.of("extras") {
        extras.insert(name.clone(), BASE64_STANDARD.encode(&main.parts.files[name]).into());
    }
    Script::new("api", Format::Module)
        .engine(main)
        .address("MODULE_URL", "bondline.wasm")
        .setting("EXTRAS", extras)
        .bundle()
}

/// The widget's script that starts at `entry`. It has yet to be told where its files are.
pub fn widget(entry: &str, main: &Module) -> Result<Script> {
    Ok(Script::new(entry, Format::Module)
        .engine(main)
        .setting("STYLES", styles(&["components", "widget"])?))
}

/// Asks the engine for its types, in a program of its own so that this tool is not rebuilt with it.
fn declarations() -> Result<BTreeMap<String, String>> {
    Ok(serde_json::from_slice(&run_tool("bondline-declarations", "bondline", &[])?)?)
}
