//! `dist/site`: the page for a static host, with its service worker.

use crate::files::{Files, fingerprint, integrity};
use crate::modules::{Module, Modules};
use crate::package;
use crate::sources::{self, enclosed, scripts, styles};
use anyhow::Result;
use serde_json::{Map, Value, json};

const POLICY: &str = "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data: blob:; \
                      connect-src 'self'; worker-src 'self'; manifest-src 'self'";

pub fn build(modules: &Modules) -> Result<Files> {
    let mut files = Files::read("www/static")?;
    let assets = json!({
        "main": add_module(&mut files, "bondline", &modules.main)?,
        "lab": add_module(&mut files, "lab", &modules.lab)?,
    });
    let code = scripts(&["load", "channel", "boot", "offline", "site"])?;
    let code = format!("const ASSETS = {assets};\n{}{code}", modules.main.bindings("bindings"));
    let script = files.add_hashed("page", "js", enclosed(&code));
    let style = files.add_hashed("page", "css", styles(&["components", "page"])?);
    let module = &assets["main"]["module"];
    let head = format!(
        r#"<link rel="preload" href={module} as="fetch" crossorigin />
    <link rel="stylesheet" href="{style}" />
    <link rel="icon" href="icon.svg" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <link rel="manifest" href="manifest.webmanifest" />
    <script defer src="{script}"></script>"#
    );

    let mut kept: Map<_, _> =
        files.0.iter().map(|(path, file)| (path.clone(), integrity(file).into())).collect();
    kept.insert("./".into(), "".into());
    let kept = Value::from(kept);
    let version =
        fingerprint(format!("{kept}{}", sources::page("", POLICY, &head, "")?).as_bytes());
    files.add("index.html", sources::page(&version, POLICY, &head, "")?);
    let worker = scripts(&["service-worker/service-worker"])?;
    files.add(
        "service-worker.js",
        format!("const VERSION = \"{version}\";\nconst FILES = {kept:#};\n{worker}"),
    );

    // What follows is for other sites, and is not kept offline.
    files.add(
        "bondline-widget.js",
        package::widget(&modules.main, module.as_str().unwrap_or_default(), "")?,
    );
    files.0.extend(Files::read("www/embed")?.0);
    files.add("embed.js", scripts(&["embed"])?);
    Ok(files)
}

/// Adds a module and the script of its worker, and returns their paths.
fn add_module(files: &mut Files, name: &str, module: &Module) -> Result<Value> {
    let worker =
        format!("{}{}serve(bindings());\n", module.bindings("bindings"), scripts(&["serve"])?);
    Ok(json!({
        "module": files.add_hashed(name, "wasm", module.wasm.as_slice()),
        "worker": files.add_hashed(&format!("{name}-worker"), "js", worker),
    }))
}
