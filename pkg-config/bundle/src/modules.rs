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

pub struct Module {
    pub wasm: Vec<u8>,
    glue: String,
}

pub struct Modules {
    /// The page, the widget and the JavaScript API.
    pub main: Module,
    /// Spreadsheets and training.
    pub lab: Module,
}

impl Modules {
    pub fn build(mode: Mode) -> Result<Self> {
        let folder = compile(mode, &["bondline-www", "bondline-lab"])?;
        std::thread::scope(|scope| {
            let lab = scope.spawn(|| Module::bind(&folder.join("lab.wasm"), mode));
            let main = Module::bind(&folder.join("bondline_www.wasm"), mode)?;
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
    Ok(std::env::var_os("CARGO_TARGET_DIR")
        .map_or("target".into(), PathBuf::from)
        .join(TARGET)
        .join(folder))
}

/// The benchmarks' module, built as the page's is, with its glue as an ES module.
pub fn benchmarks(mode: Mode) -> Result<Files> {
    let module =
        Module::bind(&compile(mode, &["bondline-bench"])?.join("bondline_bench.wasm"), mode)?;
    let mut files = Files::default();
    files.add("bench.js", module.bindings("bindings") + "export default bindings();\n");
    files.add("bench.wasm", module.wasm);
    Ok(files)
}

/// The Cargo that started this tool.
pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

impl Module {
    /// Runs wasm-bindgen and wasm-opt on `input`, unless their output is newer.
    fn bind(input: &Path, mode: Mode) -> Result<Self> {
        let folder = input.with_extension("bound");
        let (wasm, done) = (folder.join("module_bg.wasm"), folder.join("done"));
        let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
        if modified(&done) < modified(input).max(modified(&std::env::current_exe()?)) {
            Bindgen::new()
                .input_path(input)
                .out_name("module")
                .no_modules(true)?
                .typescript(false)
                .omit_default_module_path(true)
                .remove_producers_section(true)
                .generate(&folder)?;
            if mode == Mode::Release {
                optimise(&wasm)?;
            }
            fs::write(done, "")?;
        }
        Ok(Self { wasm: fs::read(wasm)?, glue: fs::read_to_string(folder.join("module.js"))? })
    }

    /// The glue as a function called `name`, which gives a fresh set of the module's exports.
    pub fn bindings(&self, name: &str) -> String {
        format!("function {name}() {{\n{}\nreturn wasm_bindgen;\n}}\n", self.glue)
    }
}

fn optimise(wasm: &Path) -> Result<()> {
    let status = Command::new("wasm-opt")
        .args(FEATURES.map(|feature| format!("--enable-{feature}")))
        // Sorting by name puts the copies of a generic function side by side, where gzip finds them.
        .args(["-O2", "--reorder-functions-by-name", "--strip-debug"])
        .args([wasm, Path::new("-o"), wasm])
        .status();
    match status {
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
            eprintln!(
                "warning: wasm-opt (Binaryen) is not installed, so the module is larger than it need be"
            );
        }
        status => ensure!(status?.success(), "wasm-opt failed; it must be version 116 or later"),
    }
    Ok(())
}
