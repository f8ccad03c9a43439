//! `dist/site`: the page for a static host, with its service worker.

use crate::esbuild::{self, Format, Script, styles};
use crate::files::{Files, fingerprint, integrity};
use crate::modules::Modules;
use crate::{html, package};
use anyhow::Result;
use serde_json::{Map, json};
use std::collections::{BTreeMap, BTreeSet};

const POLICY: &str = "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
                      img-src 'self' data: blob:; connect-src 'self'; worker-src 'self'; \
                      manifest-src 'self'";

/// The parts that the page needs whatever its link.
const FIRST_PARTS: [&str; 2] = ["page", "ebr"];

pub fn build(modules: &Modules) -> Result<Files> {
    let mut files = Files::read("www/static")?;
    let paths = add_code(&mut files, modules)?;
    let script = Script::new("site", Format::Classic)
        .engine(&modules.main)
        .setting("PATHS", json!(paths))
        .bundle()?;
    let script = files.add_hashed("page", "js", script);
    let style = files.add_hashed("page", "css", styles(&["components", "page"])?);
    let mut head = String::new();
    let first_files =
        BTreeSet::from_iter(FIRST_PARTS.iter().flat_map(|part| modules.main.parts.of(part)));
    for name in first_files.into_iter().map(String::as_str).chain(["main"]) {
        let path = &paths[name];
        head += &format!("<link rel=\"preload\" href=\"{path}\" as=\"fetch\" crossorigin />\n    ");
    }
    head += &format!(
        r#"<link rel="stylesheet" href="{style}" />
    <link rel="icon" href="icon.svg" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <link rel="manifest" href="manifest.webmanifest" />
    <script defer src="{script}"></script>"#
    );
    add_documents(&mut files, &head, &style)?;

    // What follows is for other sites, and is not kept offline.
    let widget = package::widget("site-widget", &modules.main)?
        .setting("PATHS", json!(paths))
        .address("PAGE_URL", "");
    files.add("bondline-widget.js", widget.bundle()?);
    files.0.extend(Files::read("www/embed")?.0);
    files.add("embed.js", Script::new("embed", Format::Module).bundle()?);
    Ok(files)
}

/// Adds the modules, their parts and their workers' scripts, and returns each one's path by name.
fn add_code(files: &mut Files, modules: &Modules) -> Result<BTreeMap<String, String>> {
    let mut paths = BTreeMap::from([
        ("main".into(), files.add_hashed("bondline", "wasm", modules.main.wasm.as_slice())),
        ("lab".into(), files.add_hashed("lab", "wasm", modules.lab.wasm.as_slice())),
    ]);
    for (name, wasm) in &modules.main.parts.files {
        let path = format!("assets/{name}.wasm");
        files.add(&path, wasm.as_slice());
        paths.insert(name.clone(), path);
    }
    for (name, script) in esbuild::workers(modules)?.0 {
        let path = files.add_hashed(&name, "js", script);
        paths.insert(name, path);
    }
    Ok(paths)
}

/// Adds the page, the guide, and the service worker that keeps them and all `files` so far.
fn add_documents(files: &mut Files, head: &str, style: &str) -> Result<()> {
    let mut kept = Map::new();
    for (path, contents) in &files.0 {
        kept.insert(path.clone(), integrity(contents).into());
    }
    kept.insert("./".into(), "".into());
    kept.insert("guide.html".into(), "".into());

    let (page, guide) = (html::page("", POLICY, head, "")?, html::guide_page("", style)?);
    let version = fingerprint(json!([kept, page, guide]).to_string().as_bytes());
    files.add("index.html", html::page(&version, POLICY, head, "")?);
    files.add("guide.html", html::guide_page(&version, style)?);
    let worker = Script::new("service-worker/service-worker", Format::Classic)
        .setting("VERSION", version)
        .setting("FILES", kept);
    files.add("service-worker.js", worker.bundle()?);
    Ok(())
}
