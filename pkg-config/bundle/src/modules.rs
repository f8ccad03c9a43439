//! Compiles the WebAssembly modules, splits the main one, and generates their JavaScript glue.

use crate::files::Files;
use crate::parts::Parts;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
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

/// The engine's loops are still vectorised and unrolled, but little is inlined that does not ask to
/// be. Most of the engine runs once for a keystroke, and inlining would only make it larger.
const SPARING: [&str; 3] = [
    "-Cllvm-args=-inlinedefault-threshold=25",
    "-Cllvm-args=-inlinehint-threshold=50",
    "-Cllvm-args=-unroll-runtime=false",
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
    pub parts: Parts,
}

pub struct Modules {
    /// The page, the widget and the JavaScript API.
    pub main: Module,
    /// Spreadsheets and training.
    pub lab: Module,
}

impl Modules {
    pub fn build(mode: Mode, finish: Finish) -> Result<Self> {
        let is_split = mode == Mode::Release;
        let mut selection = vec!["-p", "bondline-www", "-p", "bondline-lab"];
        if is_split {
            selection.extend(["--features", "bondline-www/split"]);
        }
        let folder = compile(mode, &selection)?;
        std::thread::scope(|scope| {
            let lab = scope.spawn(|| Module::bind(&folder.join("lab.wasm"), mode, finish, false));
            let main = Module::bind(&folder.join("bondline_www.wasm"), mode, finish, is_split)?;
            Ok(Self { main, lab: lab.join().ok().context("wasm-bindgen panicked")?? })
        })
    }
}

/// Compiles a `selection` of packages for the browser, and returns the folder that holds the
/// modules.
fn compile(mode: Mode, selection: &[&str]) -> Result<PathBuf> {
    let (profile, folder) = if mode == Mode::Release { ("web", "web") } else { ("dev", "debug") };
    let mut cargo = cargo();
    cargo.args(["build", "--target", TARGET, "--profile", profile]).args(selection);
    if mode == Mode::Release {
        let mut flags = Vec::from(SPARING.map(String::from));
        // A panic names its file, which must not tell where the builder keeps their crates.
        let usual_home = || std::env::home_dir().unwrap_or_default().join(".cargo");
        let home = std::env::var_os("CARGO_HOME").map_or_else(usual_home, PathBuf::from);
        let crates = home.join("registry/src");
        for registry in fs::read_dir(crates).into_iter().flatten().flatten() {
            flags.push(format!("--remap-path-prefix={}=", registry.path().display()));
        }
        cargo.arg("--config").arg(format!("target.{TARGET}.rustflags={flags:?}"));
    }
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
    let compiled = compile(mode, &["-p", "bondline-bench"])?.join("bondline_bench.wasm");
    let module = Module::bind(&compiled, mode, Finish::Usual, false)?;
    let mut files = Files::default();
    files.add("bench.js", fs::read(module.glue)?);
    files.add("bench.wasm", module.wasm);
    Ok(files)
}

/// The Cargo that started this tool.
fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Runs one of the workspace's programs, and returns what it prints. `unoptimised` names the
/// packages that take longer to optimise than that would save.
pub fn run_tool(name: &str, unoptimised: &str, arguments: &[&Path]) -> Result<Vec<u8>> {
    let output = cargo()
        .args(["run", "--quiet", "-p", name, "--config"])
        .arg(format!("profile.dev.package.{unoptimised:?}.opt-level=0"))
        .arg("--")
        .args(arguments)
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "{name} failed");
    Ok(output.stdout)
}

impl Module {
    /// Runs the splitter, wasm-bindgen and wasm-opt on `input`, unless their output is newer.
    fn bind(input: &Path, mode: Mode, finish: Finish, is_split: bool) -> Result<Self> {
        let is_usual = finish == Finish::Usual;
        let folder = input.with_extension(if is_usual { "bound" } else { "different" });
        let (wasm, done) = (folder.join("module_bg.wasm"), folder.join("done"));
        let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
        if modified(&done) < modified(input).max(modified(&std::env::current_exe()?)) {
            Files::default().replace(&folder)?;
            let main = if is_split { split(input, &folder)? } else { input.into() };
            Bindgen::new()
                .input_path(&main)
                .out_name("module")
                .web(true)?
                .typescript(false)
                .keep_lld_exports(is_split)
                .omit_default_module_path(true)
                .remove_producers_section(is_usual)
                .generate(&folder)?;
            if mode == Mode::Release && is_usual {
                for file in fs::read_dir(&folder)? {
                    let path = file?.path();
                    if path.extension() == wasm.extension() && path != main {
                        optimise(&path)?;
                    }
                }
            }
            fs::write(done, "")?;
        }
        let wasm = fs::read(wasm)?;
        let parts = if is_split { Parts::read(&folder, &wasm)? } else { Parts::default() };
        Ok(Self { wasm, glue: folder.join("module.js"), parts })
    }
}

/// Writes the parts of `whole` and their list to `folder`, and returns the path of what is left.
fn split(whole: &Path, folder: &Path) -> Result<PathBuf> {
    fs::write(folder.join("parts.json"), run_tool("bondline-split", "*", &[whole, folder])?)?;
    Ok(folder.join("main.wasm"))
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
