//! Compiles the two WebAssembly modules and generates their JavaScript glue.

use crate::files::Files;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// What rustc emits for the target. wasm-opt may use these and no others.
const FEATURES: [&str; 7] = [
    "simd",
    "bulk-memory",
    "mutable-globals",
    "nontrapping-float-to-int",
    "sign-ext",
    "reference-types",
    "multivalue",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Development,
    Release,
}

/// What is done to the compiled code.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    /// wasm-opt runs on a release build.
    Usual,
    /// Every module gets other bytes, as in another release, with no need to compile again.
    Different,
}

pub struct Module {
    pub wasm: Vec<u8>,
    /// The absolute path of wasm-bindgen's ES module.
    pub glue: PathBuf,
}

pub struct Modules {
    /// The page, the widget and the JavaScript API.
    pub main: Module,
    /// Spreadsheets and training.
    pub lab: Module,
}

impl Modules {
    pub fn build(mode: Mode, finish: Finish) -> Result<Self> {
        let folder = compile(mode, &["bondline-www", "bondline-lab"])?;
        std::thread::scope(|scope| {
            let lab = scope.spawn(|| Module::bind(&folder.join("lab.wasm"), mode, finish));
            let main = Module::bind(&folder.join("bondline_www.wasm"), mode, finish)?;
            Ok(Self { main, lab: lab.join().ok().context("wasm-bindgen panicked")?? })
        })
    }
}

/// Compiles `packages` for the browser, and returns the folder that holds the modules.
fn compile(mode: Mode, packages: &[&str]) -> Result<PathBuf> {
    let (profile, folder) = if mode == Mode::Release { ("web", "web") } else { ("dev", "debug") };
    let mut cargo = cargo();
    cargo
        .args(["build", "--target", TARGET, "--profile", profile])
        .args(packages.iter().flat_map(|name| ["-p", name]));
    // RUSTFLAGS would replace the flags in .cargo/config.toml, and with them SIMD.
    ensure!(cargo.env_remove("RUSTFLAGS").status()?.success(), "the WebAssembly build failed");
    Ok(target_folder()?.join(TARGET).join(folder))
}

/// The absolute path of the folder in which Cargo builds.
pub fn target_folder() -> Result<PathBuf> {
    Ok(std::path::absolute(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))?)
}

/// The benchmarks' module, built as the page's is, with its glue.
pub fn benchmarks(mode: Mode) -> Result<Files> {
    let compiled = compile(mode, &["bondline-bench"])?.join("bondline_bench.wasm");
    let module = Module::bind(&compiled, mode, Finish::Usual)?;
    let mut files = Files::default();
    files.add("bench.js", fs::read(module.glue)?);
    files.add("bench.wasm", module.wasm);
    Ok(files)
}

/// The Cargo that started this tool.
pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

impl Module {
    /// Runs wasm-bindgen and wasm-opt on `input`, unless their output is newer.
    fn bind(input: &Path, mode: Mode, finish: Finish) -> Result<Self> {
        let is_usual = finish == Finish::Usual;
        let folder = input.with_extension(if is_usual { "bound" } else { "different" });
        let (wasm, done) = (folder.join("module_bg.wasm"), folder.join("done"));
        let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
        if modified(&done) < modified(input).max(modified(&std::env::current_exe()?)) {
            Bindgen::new()
                .input_path(input)
                .out_name("module")
                .web(true)?
                .typescript(false)
                .omit_default_module_path(true)
                .remove_producers_section(is_usual)
                .generate(&folder)?;
            if mode == Mode::Release && is_usual {
                optimise(&wasm)?;
            }
            fs::write(done, "")?;
        }
        Ok(Self { wasm: fs::read(wasm)?, glue: folder.join("module.js") })
    }
}

fn optimise(wasm: &Path) -> Result<()> {
    let status = Command::new("wasm-opt")
        .args(FEATURES.map(|feature| format!("--enable-{feature}")))
        // Sorting by name puts a generic function's copies side by side, where gzip finds them.
        .args(["-O2", "--reorder-functions-by-name", "--strip-debug"])
        .args([wasm, Path::new("-o"), wasm])
        .status();
    match status {
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
            eprintln!("warning: wasm-opt (Binaryen) is missing, so the module is larger");
        }
        status => ensure!(status?.success(), "wasm-opt failed; it must be version 116 or later"),
    }
    Ok(())
}
