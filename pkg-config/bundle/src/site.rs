//! `dist/site`: the page for a static host, with its service worker.

use crate::esbuild::{self, Format, Script, styles};
use crate::files::{Files, fingerprint, integrity};
use crate::modules::Modules;
use crate::{html, package};
use anyhow::Result;
use serde_json::{Map, json};

const POLICY: &str = "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
                      img-src 'self' data: blob:; connect-src 'self'; worker-src 'self'; \
                      manifest-src 'self'";

pub fn build(modules: &Modules) -> Result<Files> {
    let mut files = Files::read("www/static")?;
    let main = files.add_hashed("bondline", "wasm", modules.main.wasm.as_slice());
    let lab = files.add_hashed("lab", "wasm", modules.lab.wasm.as_slice());
    let workers = json!({
        "main": files.add_hashed("bondline-worker", "js", esbuild::worker(&modules.main)?),
        "lab": files.add_hashed("lab-worker", "js", esbuild::worker(&modules.lab)?),
    });
    let script = Script::new("site", Format::Classic)
        .engine(&modules.main)
        .setting("MODULE_PATHS", json!({ "main": main, "lab": lab }))
        .setting("WORKER_PATHS", workers)
        .bundle()?;
    let script = files.add_hashed("page", "js", script);
    let style = files.add_hashed("page", "css", styles(&["components", "page"])?);
    let head = format!(
        r#"<link rel="preload" href="{main}" as="fetch" crossorigin />
    <link rel="stylesheet" href="{style}" />
    <link rel="icon" href="icon.svg" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <link rel="manifest" href="manifest.webmanifest" />
    <script defer src="{script}"></script>"#
    );
    add_documents(&mut files, &head, &style)?;

    // What follows is for other sites, and is not kept offline.
    files.add("bondline-widget.js", package::widget(&modules.main, &main, "")?);
    files.0.extend(Files::read("www/embed")?.0);
    files.add("embed.js", Script::new("embed", Format::Module).bundle()?);
    Ok(files)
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
