//! The model file: `BONDLINE`, a version, a description in JSON, weights in postcard, and a CRC-32 of all before it.

use super::{Description, Model};
use crate::error::intact;
use crate::learners::Fitted;
use crate::{Error, Result};

const MAGIC: &[u8; 8] = b"BONDLINE";
const VERSION: u16 = 1;
const MAX_BYTES: usize = 50_000_000;
pub(super) const MAX_FEATURES: usize = 64;

impl Model {
    /// Opens a model file. One that was cut short or altered is an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (description, weights, checksum) = open(bytes)?;
        let fitted: Fitted = postcard::from_bytes(weights)
            .map_err(|_| Error::Damaged("its weights cannot be read".into()))?;
        intact(
            (1..=MAX_FEATURES).contains(&description.features.len()),
            "it has no features or too many",
        )?;
        intact(description.ranges.len() <= MAX_FEATURES, "it has too many ranges")?;
        intact(
            description.scatter.is_none_or(|scatter| scatter.is_sound()),
            "its scatter is impossible",
        )?;
        fitted.regressor().check(description.features.len())?;
        let model = Self::assemble(description, Some(fitted), checksum)?;
        model.background()?;
        Ok(model)
    }

    /// The model file of a trained model.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let fitted = self
            .0
            .fitted
            .as_ref()
            .ok_or_else(|| Error::refused("A formula has no weights to save."))?;
        let bytes = write(&self.0.description, fitted)?;
        within_limit(&bytes)?;
        Ok(bytes)
    }

    /// A trained model, with the version that its file will have.
    pub(super) fn sealed(description: Description, fitted: Fitted) -> Result<Self> {
        let bytes = write(&description, &fitted)?;
        let checksum = crc32fast::hash(&bytes[..bytes.len() - 4]);
        Self::assemble(description, Some(fitted), checksum)
    }
}

/// The description in a model file, without the cost of reading its weights.
pub(super) fn description(bytes: &[u8]) -> Result<Description> {
    Ok(open(bytes)?.0)
}

fn write(description: &Description, fitted: &Fitted) -> Result<Vec<u8>> {
    let failed = |cause: &dyn std::fmt::Display| {
        Error::refused(format!("The model cannot be saved: {cause}."))
    };
    let json = serde_json::to_vec(description).map_err(|cause| failed(&cause))?;
    let head =
        [MAGIC, &VERSION.to_le_bytes()[..], &(json.len() as u32).to_le_bytes(), &json].concat();
    let mut bytes = postcard::to_extend(fitted, head).map_err(|cause| failed(&cause))?;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(bytes)
}

fn within_limit(bytes: &[u8]) -> Result<()> {
    match bytes.len() {
        0..=MAX_BYTES => Ok(()),
        _ => {
            Err(Error::refused(format!("A model file is limited to {} MB.", MAX_BYTES / 1_000_000)))
        }
    }
}

fn open(bytes: &[u8]) -> Result<(Description, &[u8], u32)> {
    within_limit(bytes)?;
    let rest = bytes
        .strip_prefix(MAGIC)
        .ok_or_else(|| Error::Damaged("it does not begin like a Bondline model".into()))?;
    let short = || Error::Damaged("it is cut short".into());
    let (rest, checksum) = rest.split_last_chunk().ok_or_else(short)?;
    let checksum = u32::from_le_bytes(*checksum);
    intact(
        crc32fast::hash(&bytes[..bytes.len() - 4]) == checksum,
        "its checksum is wrong, so it was cut short or altered",
    )?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(short)?;
    let version = u16::from_le_bytes(*version);
    if version != VERSION {
        return Err(Error::refused(format!(
            "The model file has format version {version}, and this release reads version {VERSION}. Update Bondline."
        )));
    }
    let (length, rest) = rest.split_first_chunk().ok_or_else(short)?;
    let (json, weights) =
        rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or_else(short)?;
    let description = serde_json::from_slice(json)
        .map_err(|cause| Error::Damaged(format!("its description is wrong ({cause})")))?;
    Ok((description, weights, checksum))
}
