//! `bondline-split MODULE FOLDER` writes `main.wasm` and the files of the parts to the folder, and
//! prints as JSON which files each part needs.
//!
//! It is a program of its own, so that the quick development build need not compile the splitter.

use std::collections::BTreeMap;
use std::path::PathBuf;
use wasm_split_cli_support::{Options, transform};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = &paths[..] else {
        return Err("usage: bondline-split MODULE FOLDER".into());
    };
    let (whole, main) = (std::fs::read(module)?, folder.join("main.wasm"));
    let mut options = Options::new(&whole);
    options.output_dir = folder;
    options.main_out_path = &main;
    // The bundler puts its own loaders in the place of those that are written under this name.
    options.link_name = "bondline-parts";
    let needs: BTreeMap<_, _> = transform(options)?.prefetch_map.into_iter().collect();
    println!("{}", serde_json::to_string(&needs)?);
    Ok(())
}
