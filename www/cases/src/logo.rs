//! The picture in a project's title block.

use base64::prelude::{BASE64_STANDARD, Engine};
use bondline::Error;
use serde::{Deserialize, Serialize};

const PREFIX: &str = "data:image/png;base64,";
const MAX_CHARACTERS: usize = 700_000;

/// A PNG picture inside its own address, so that showing it asks nothing of any server.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Logo(String);

impl Logo {
    /// What an `<img>` takes as its `src`.
    pub fn data_url(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Logo {
    type Error = Error;

    fn try_from(data_url: String) -> Result<Self, Error> {
        if data_url.len() > MAX_CHARACTERS {
            return Err(Error::refused("The logo is too large."));
        }
        match data_url.strip_prefix(PREFIX) {
            Some(picture) if BASE64_STANDARD.decode(picture).is_ok() => Ok(Self(data_url)),
            _ => Err(Error::refused("The logo is no PNG picture.")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_logo_is_never_an_address_elsewhere() {
        let read = |text: &str| serde_json::from_value::<Logo>(text.into());
        assert!(read("data:image/png;base64,iVBORw0KGgo=").is_ok());
        assert!(read("logo.png").is_err());
        assert!(read("data:image/png;base64,\"><b>").is_err());
    }
}
