//! Builds the site, the single file and the npm package into `dist/`, and serves the site.

mod esbuild;
mod files;
mod html;
mod modules;
mod package;
mod parts;
mod server;
mod single_file;
mod site;

use anyhow::{Context, Result, bail};
use modules::{Finish, Mode, Modules};
use std::path::Path;

const USAGE: &str = "\
Usage: cargo bundle [--dev] [--site]
       cargo bundle next [--dev]
       cargo bundle bench [--dev]
       cargo bundle serve [PORT]

  --dev   Build quickly, without link-time optimisation or wasm-opt
  --site  Write dist/site only
  next    Write another build of the site to target/next-site, for the tests of updates
  bench   Write the benchmarks' module to target/bench-wasm
  serve   Serve dist/site on loopback, at port 8080 or any free one unless PORT is given";

fn main() -> Result<()> {
    let manifest =
        std::env::var_os("CARGO_MANIFEST_DIR").context("start this tool with `cargo bundle`")?;
    std::env::set_current_dir(Path::new(&manifest).join("../.."))?;
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["serve"] => server::serve("dist/site", None),
        ["serve", port] => server::serve("dist/site", Some(port.parse()?)),
        ["next"] => next_site(Mode::Release),
        ["next", "--dev"] => next_site(Mode::Development),
        ["bench"] => modules::benchmarks(Mode::Release)?.replace("target/bench-wasm"),
        ["bench", "--dev"] => modules::benchmarks(Mode::Development)?.replace("target/bench-wasm"),
        ref flags if flags.iter().all(|flag| ["--dev", "--site"].contains(flag)) => build(
            if flags.contains(&"--dev") { Mode::Development } else { Mode::Release },
            flags.contains(&"--site"),
        ),
        _ => bail!("unknown arguments\n\n{USAGE}"),
    }
}

fn next_site(mode: Mode) -> Result<()> {
    site::build(&Modules::build(mode, Finish::Different)?)?.replace("target/next-site")
}

fn build(mode: Mode, site_only: bool) -> Result<()> {
    let modules = Modules::build(mode, Finish::Usual)?;
    site::build(&modules)?.replace("dist/site")?;
    if !site_only {
        let single_file = single_file::build(&modules)?;
        package::build(&modules, &single_file)?.replace("dist/package")?;
        std::fs::write("dist/bondline.html", single_file)?;
    }
    println!(
        "Wrote {}",
        if site_only { "dist/site" } else { "dist/site, dist/bondline.html and dist/package" }
    );
    Ok(())
}
