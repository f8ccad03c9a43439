//! Bundles the scripts in `www/js` and the style sheets in `www/styles`, with esbuild.

use crate::files::Files;
use crate::modules::{Module, Modules, target_folder};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

/// The oldest browsers that Bondline supports, as docs/publishing.md lists them.
const BROWSERS: &str = "--target=chrome105,edge105,firefox121,safari16.4";

/// How a bundled script is loaded.
#[derive(Clone, Copy)]
pub enum Format {
    /// By a plain `<script>` or as a worker, both of which work from `file://`.
    Classic,
    /// As an ES module.
    Module,
}

/// One script, with what its imports from `@built` stand for. `www/js/built.d.ts` gives the types.
pub struct Script {
    command: Command,
    settings: String,
    /// The module from which the engine imports the function that loads each of its parts.
    loaders: String,
}

impl Script {
    /// The script that starts at `www/js/ENTRY.js`.
    pub fn new(entry: &str, format: Format) -> Self {
        let mut command = esbuild(Path::new(&format!("www/js/{entry}.js")));
        command.args(match format {
            Format::Classic => ["--format=iife", r#"--banner:js="use strict";"#].as_slice(),
            Format::Module => &["--format=esm"],
        });
        Self { command, settings: String::new(), loaders: String::new() }
    }

    /// Makes `@built/engine` the glue of `module`, and tells the script of its parts.
    pub fn engine(mut self, module: &Module) -> Self {
        self.command.arg(format!("--alias:@built/engine={}", module.glue.display()));
        self.loaders = "import { loader } from '@www/parts.js';\n".into();
        for part in module.parts.needs.keys() {
            self.loaders += &format!("export const __wasm_split_load_{part} = loader('{part}');\n");
        }
        self.setting("PART_FILES", json!(module.parts.needs))
    }

    /// Adds a constant to `@built/settings`.
    pub fn setting(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.settings += &format!("export const {name} = {};\n", value.into());
        self
    }

    /// Adds the address of a file beside the script, in the form that bundlers know as one to copy.
    pub fn address(mut self, name: &str, path: &str) -> Self {
        self.settings += &format!("export const {name} = {};\n", address(path));
        self
    }

    /// Adds an object of such addresses, by name.
    pub fn addresses(mut self, name: &str, paths: &BTreeMap<&str, String>) -> Self {
        self.settings += &format!("export const {name} = {{");
        for (key, path) in paths {
            self.settings += &format!("{key:?}: {},", address(path));
        }
        self.settings += "};\n";
        self
    }

    pub fn bundle(mut self) -> Result<String> {
        for (name, file, code) in [
            ("@built/settings", "built-settings.js", self.settings),
            ("bondline-parts", "built-loaders.js", self.loaders),
        ] {
            let path = target_folder()?.join(file);
            fs::write(&path, code)?;
            self.command.arg(format!("--alias:{name}={}", path.display()));
        }
        self.command.arg("--alias:@www=./www/js");
        output(self.command)
    }
}

fn address(path: &str) -> String {
    format!("new URL('./{path}', import.meta.url)")
}

/// The scripts of the two workers, by name.
pub fn workers(modules: &Modules) -> Result<Files> {
    let mut scripts = Files::default();
    for (name, module) in [("main-worker", &modules.main), ("lab-worker", &modules.lab)] {
        scripts.add(name, Script::new(name, Format::Classic).engine(module).bundle()?);
    }
    Ok(scripts)
}

/// Every style sheet in the named folders of `www/styles`, in the order of their names.
pub fn styles(folders: &[&str]) -> Result<String> {
    let mut imports = String::new();
    for folder in folders {
        let folder = format!("www/styles/{folder}");
        for name in Files::read(&folder)?.0.keys().filter(|name| name.ends_with(".css")) {
            imports += &format!("@import {:?};\n", std::path::absolute(&folder)?.join(name));
        }
    }
    let entry = target_folder()?.join("built-styles.css");
    fs::write(&entry, imports)?;
    output(esbuild(&entry))
}

fn esbuild(entry: &Path) -> Command {
    let mut command = Command::new("esbuild");
    command.arg(entry).args(["--bundle", "--minify", "--log-level=warning", BROWSERS]);
    // wasm-bindgen's glue lists a module once for each function that is imported from it.
    command.arg("--log-override:duplicate-object-key=silent");
    command
}

fn output(mut command: Command) -> Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .context("cannot start esbuild; pkg-config/with-toolchain installs it")?;
    ensure!(output.status.success(), "esbuild failed");
    Ok(String::from_utf8(output.stdout)?)
}
