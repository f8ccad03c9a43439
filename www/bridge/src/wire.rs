//! The engine's error in a form that can cross to the page.

use bondline::error::{Error, Problem};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) enum Failure {
    Inputs(Vec<(String, String)>),
    Damaged(String),
    Refused(String),
    Cancelled,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Inputs(problems) => {
                Self::Inputs(problems.into_iter().map(|p| (p.field, p.message)).collect())
            }
            Error::Damaged(cause) => Self::Damaged(cause),
            Error::Cancelled => Self::Cancelled,
            other => Self::Refused(other.to_string()),
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Inputs(pairs) => Self::Inputs(
                pairs.into_iter().map(|(field, message)| Problem { field, message }).collect(),
            ),
            Failure::Damaged(cause) => Self::Damaged(cause),
            Failure::Refused(message) => Self::Refused(message),
            Failure::Cancelled => Self::Cancelled,
        }
    }
}

/// The error for a message that could not be packed or unpacked.
pub(crate) fn garbled(cause: postcard::Error) -> Error {
    Error::refused(format!("The page and its worker could not exchange a message: {cause}."))
}
