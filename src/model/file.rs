//! The model file: `BONDLINE`, a version, a description in JSON, weights in postcard, and a CRC-32
//! of all before it.

use super::description::{Description, Evidence};
use super::estimator::Estimator;
use crate::calculator::shipped::DESCRIPTION;
use crate::error::intact;
use crate::learners::Fitted;
use crate::{Error, Result};

const MAGIC: &[u8; 8] = b"BONDLINE";
/// Format 2 adds the inputs that no test gave, and scatter that depends on the case.
const LATEST_FORMAT: u16 = 2;
const MAX_BYTES: usize = 50_000_000;
pub(super) const MAX_FEATURES: usize = 64;

/// A file whose checksum is right, before its weights are read.
struct Contents<'a> {
    description: Description,
    weights: &'a [u8],
    checksum: u32,
}

/// Opens a model file, and checks it whole.
pub(super) fn read(bytes: &[u8]) -> Result<Estimator> {
    let Contents { description, weights, checksum } = open(bytes)?;
    let fitted = Fitted::from_bytes(weights)?;
    let width = description.features.len();
    intact((1..=MAX_FEATURES).contains(&width), "it has no features or too many")?;
    intact(description.ranges.len() <= MAX_FEATURES, "it has too many ranges")?;
    let scatter = description.scatter.as_ref();
    intact(scatter.is_none_or(|scatter| scatter.is_sound()), "its scatter is impossible")?;
    fitted.regressor().check(width)?;
    let estimator = Estimator::new(description, Some(fitted), checksum)?;
    estimator.background()?;
    Ok(estimator)
}

/// What a list of models says of one.
#[derive(serde::Deserialize)]
pub(super) struct Heading {
    pub title: String,
    pub evidence: Evidence,
}

/// The fields that come before the features in a shipped model's file. The rest need not be there.
pub(super) fn heading(bytes: &[u8]) -> Option<Heading> {
    const FEATURES: &[u8] = br#","features":"#;
    let end = bytes.windows(FEATURES.len()).position(|window| window == FEATURES)?;
    serde_json::from_slice(&[&bytes[DESCRIPTION..end], b"}"].concat()).ok()
}

/// The description in a shipped model's file, whose weights need not be there.
pub(super) fn description(bytes: &[u8]) -> Result<Description> {
    Ok(split(bytes)?.0)
}

pub(super) fn write(description: &Description, fitted: &Fitted) -> Result<Vec<u8>> {
    let mut bytes = body(description, fitted)?;
    bytes.extend(crate::numerics::CRC32.checksum(&bytes).to_le_bytes());
    within_limit(&bytes)?;
    Ok(bytes)
}

/// The checksum that a model's file will have.
pub(super) fn checksum(description: &Description, fitted: &Fitted) -> Result<u32> {
    Ok(crate::numerics::CRC32.checksum(&body(description, fitted)?))
}

/// All of a file before its checksum. A model that came in format 1 is written as it came, since
/// stored cases name it by its checksum.
fn body(description: &Description, fitted: &Fitted) -> Result<Vec<u8>> {
    let failed = |cause: &dyn std::fmt::Display| {
        Error::refused(format!("The model cannot be saved: {cause}."))
    };
    let format = if description.untested.is_some() { LATEST_FORMAT } else { 1 };
    let json = serde_json::to_vec(description).map_err(|cause| failed(&cause))?;
    let length = json.len() as u32;
    let head = [MAGIC, &format.to_le_bytes()[..], &length.to_le_bytes(), &json].concat();
    postcard::to_extend(fitted, head).map_err(|cause| failed(&cause))
}

fn within_limit(bytes: &[u8]) -> Result<()> {
    if bytes.len() <= MAX_BYTES {
        return Ok(());
    }
    Err(Error::refused(format!("A model file is limited to {} MB.", MAX_BYTES / 1_000_000)))
}

fn open(bytes: &[u8]) -> Result<Contents<'_>> {
    within_limit(bytes)?;
    intact(bytes.starts_with(MAGIC), "it does not begin like a Bondline model")?;
    let (body, checksum) = bytes.split_last_chunk().ok_or_else(short)?;
    let checksum = u32::from_le_bytes(*checksum);
    intact(
        crate::numerics::CRC32.checksum(body) == checksum,
        "its checksum is wrong, so it was cut short or altered",
    )?;
    let (description, weights) = split(body)?;
    Ok(Contents { description, weights, checksum })
}

/// The description at the start of a file, and what follows it.
fn split(body: &[u8]) -> Result<(Description, &[u8])> {
    let rest = body.strip_prefix(MAGIC).ok_or_else(short)?;
    let (format, rest) = rest.split_first_chunk().ok_or_else(short)?;
    let format = u16::from_le_bytes(*format);
    if !(1..=LATEST_FORMAT).contains(&format) {
        return Err(Error::refused(format!(
            "The model file has format version {format}, and this release reads up to version \
             {LATEST_FORMAT}. Update Bondline."
        )));
    }
    let (length, rest) = rest.split_first_chunk().ok_or_else(short)?;
    let (json, weights) =
        rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or_else(short)?;
    let description = serde_json::from_slice(json)
        .map_err(|cause| Error::Damaged(format!("its description is wrong ({cause})")))?;
    Ok((description, weights))
}

fn short() -> Error {
    Error::Damaged("it is cut short".into())
}
