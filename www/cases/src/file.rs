//! The project file: JSON with a format name, a version, the content and a CRC-32 of that content
//! without layout. Version 2 only adds to version 1, so both are read alike.

use base64::prelude::{BASE64_STANDARD, Engine};
use bondline::model::Model;
use bondline::{Error, Result, calculators};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{MAX_TESTS, Project, SavedCase, own_model_key};

const FORMAT: &str = "bondline-project";
const VERSION: u64 = 2;
/// The most cases in a project.
pub const MAX_CASES: usize = 2000;
/// The largest project file that is read.
const MAX_FILE_BYTES: usize = 80_000_000;

/// A project with its cases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProjectFile {
    /// The project.
    pub project: Project,
    /// Its cases.
    pub cases: Vec<SavedCase>,
    /// The files of the own models that its cases name, in Base64.
    #[serde(default)]
    models: Vec<String>,
}

impl ProjectFile {
    /// A project with its cases, and no models.
    pub fn new(project: Project, cases: Vec<SavedCase>) -> Self {
        Self { project, cases, models: Vec::new() }
    }

    /// This file with those of the user's `own` models that its cases name.
    pub fn with_models(self, own: &[Model]) -> Self {
        let is_named = |model: &&Model| {
            let key = own_model_key(model);
            self.cases.iter().any(|case| case.draft.model == key)
        };
        let files = own.iter().filter(is_named).filter_map(|model| model.to_bytes().ok());
        Self { models: files.map(|bytes| BASE64_STANDARD.encode(bytes)).collect(), ..self }
    }

    /// The models that it carries.
    pub fn models(&self) -> Result<Vec<Model>> {
        let open = |text: &String| {
            let bytes = BASE64_STANDARD.decode(text).map_err(|_| damaged("a model is garbled"))?;
            Model::from_bytes(&bytes)
        };
        self.models.iter().map(open).collect()
    }

    /// The file's text.
    pub fn write(&self) -> String {
        let text = serde_json::to_string(self).unwrap_or_default();
        let content: Value = serde_json::from_str(&text).unwrap_or_default();
        let checksum = checksum(&content.to_string());
        let file = json!({
            "format": FORMAT, "version": VERSION, "checksum": checksum, "content": content
        });
        format!("{file:#}\n")
    }

    /// Refuses a file of `bytes` that is past the limit, before anything is read.
    pub fn admit(bytes: usize) -> Result<()> {
        match bytes {
            0..=MAX_FILE_BYTES => Ok(()),
            _ => Err(Error::refused(format!(
                "A project file is limited to {} MB.",
                MAX_FILE_BYTES / 1_000_000
            ))),
        }
    }

    /// Reads a file's text. One that was cut short or altered is an error.
    pub fn read(text: &str) -> Result<Self> {
        Self::admit(text.len())?;
        if !text.contains(FORMAT) {
            return Err(Error::refused("This is not a Bondline project file."));
        }
        let file: Value =
            serde_json::from_str(text).map_err(|_| damaged("it was cut short or altered"))?;
        match file["version"].as_u64().filter(|_| file["format"] == FORMAT) {
            Some(1..=VERSION) => {}
            Some(version) => {
                return Err(Error::refused(format!(
                    "The project file has format version {version}, and this release reads up to \
                     version {VERSION}. Update Bondline."
                )));
            }
            None => return Err(damaged("it does not name its format and version")),
        }
        let content = file["content"].to_string();
        if file["checksum"] != checksum(&content) {
            return Err(damaged("its checksum is wrong, so it was altered"));
        }
        let file: Self =
            serde_json::from_str(&content).map_err(|cause| damaged(&cause.to_string()))?;
        if file.cases.len() > MAX_CASES
            || file.cases.iter().any(|case| case.draft.tests.len() > MAX_TESTS)
        {
            return Err(Error::refused(format!(
                "A project file is limited to {MAX_CASES} cases of {MAX_TESTS} site tests each."
            )));
        }
        file.cases
            .iter()
            .try_for_each(|case| calculators::named(&case.draft.calculator).map(drop))?;
        Ok(file)
    }
}

fn damaged(cause: &str) -> Error {
    Error::refused(format!("The project file is damaged: {cause}."))
}

fn checksum(content: &str) -> String {
    format!("{:08x}", bondline::numerics::CRC32.checksum(content.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use bondline::numerics::Rng;

    const SAMPLE: &str = include_str!("../samples/version-1.bondline.json");

    #[test]
    fn the_stored_sample_of_version_1_opens_and_survives_a_round_trip() {
        let file = ProjectFile::read(SAMPLE).unwrap();
        assert_eq!(
            (&*file.project.name, &*file.cases[0].name),
            ("Car park deck", "Strip at grid B")
        );
        let plate = calculators::ebr::EBR.example().with("ffu_MPa", "");
        assert_eq!(file.cases[0].draft.case(), plate);
        assert_eq!(ProjectFile::read(&file.write().replace('\n', "\r\n")), Ok(file));
    }

    #[test]
    fn a_file_carries_the_own_models_that_its_cases_name() {
        let bytes = include_bytes!("../../../tests/samples/models-v1/linear.bondline");
        let own = [Model::from_bytes(bytes).unwrap()];
        let mut file = ProjectFile::read(SAMPLE).unwrap();
        assert!(file.clone().with_models(&own).models.is_empty());
        file.cases[0].draft.model = own_model_key(&own[0]);
        let received = ProjectFile::read(&file.with_models(&own).write()).unwrap();
        assert!(received.cases[0].draft.model(&received.models().unwrap()).is_ok());
    }

    #[test]
    fn a_damaged_file_is_an_error_or_unchanged() {
        let (original, mut rng) = (ProjectFile::read(SAMPLE).unwrap(), Rng::new(7));
        for _ in 0..3000 {
            let (mut bytes, at) = (SAMPLE.as_bytes().to_vec(), rng.below(SAMPLE.len()));
            match rng.below(4) {
                0 => bytes.truncate(at),
                1 => bytes[at] = rng.below(256) as u8,
                2 => _ = bytes.remove(at),
                _ => bytes.insert(at, rng.below(128) as u8),
            }
            assert!(
                ProjectFile::read(&String::from_utf8_lossy(&bytes))
                    .ok()
                    .is_none_or(|file| file == original)
            );
        }
    }

    #[test]
    fn each_refusal_names_its_cause() {
        let mut crowded = ProjectFile::read(SAMPLE).unwrap();
        crowded.cases = vec![crowded.cases[0].clone(); MAX_CASES + 1];
        for (text, cause) in [
            (" ".repeat(MAX_FILE_BYTES + 1), "limited to 80 MB"),
            (crowded.write(), "limited to 2000 cases"),
            ("a,b\n1,2".into(), "not a Bondline project"),
            (SAMPLE.replacen("\"version\": 1", "\"version\": 3", 1), "Update Bondline"),
            (SAMPLE.replace("300", "900"), "checksum"),
            (format!("[\"{FORMAT}\",{}", "[".repeat(100_000)), "damaged"),
        ] {
            assert!(ProjectFile::read(&text).unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}
