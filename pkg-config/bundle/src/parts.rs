//! The files that the splitter cuts off the main module, to be loaded on demand.

use crate::files::{fingerprint, read};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use wasm_encoder::CustomSection;

/// The splitter makes a module for each set of parts that share some code, and most are tiny. Those
/// with fewer bytes than this travel together, in the file [`SCRAPS`].
const SCRAP_BYTES: usize = 2500;
/// An empty module that every part needs. Each of its sections of this name holds a whole module.
const SCRAPS: &str = "scraps";

#[derive(Default)]
pub struct Parts {
    /// The names of the files that each part needs. Parts share some.
    pub needs: BTreeMap<String, Vec<String>>,
    /// The files, by names that change with their bytes and with the main module's.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Parts {
    /// The names of the files of one part.
    pub fn of(&self, part: &str) -> &[String] {
        self.needs.get(part).map_or(&[], Vec::as_slice)
    }

    /// What the widget may load on demand, other than the lab and the workers' scripts.
    pub fn for_widget(&self) -> BTreeSet<&String> {
        let parts =
            self.needs.iter().filter(|(part, _)| !["page", "views"].contains(&part.as_str()));
        parts.flat_map(|(_, files)| files).collect()
    }

    /// The parts that the splitter wrote to `folder`, for the main module `main`.
    pub fn read(folder: &Path, main: &[u8]) -> Result<Self> {
        let listed = read(&folder.join("parts.json").to_string_lossy())?;
        let listed: BTreeMap<String, Vec<String>> = serde_json::from_str(&listed)?;
        let mut parts = Self::default();
        let mut scraps = wasm_encoder::Module::new();
        let mut file_of = BTreeMap::new();
        for name in listed.values().flatten().collect::<BTreeSet<_>>() {
            let contents = fs::read(folder.join(format!("{name}.wasm")))?;
            if contents.len() < SCRAP_BYTES && !name.starts_with("split_") {
                scraps.section(&CustomSection { name: SCRAPS.into(), data: contents.into() });
            } else {
                file_of.insert(name, parts.add(name.trim_start_matches("split_"), contents, main));
            }
        }
        let scraps = parts.add(SCRAPS, scraps.finish(), main);
        for (part, names) in &listed {
            let own = names.iter().filter_map(|name| file_of.get(name));
            parts.needs.insert(part.clone(), own.chain([&scraps]).cloned().collect());
        }
        Ok(parts)
    }

    /// Adds a file, and returns its name.
    fn add(&mut self, stem: &str, contents: Vec<u8>, main: &[u8]) -> String {
        let name = format!("{stem}-{}", fingerprint(&[main, &contents].concat()));
        self.files.insert(name.clone(), contents);
        name
    }
}
