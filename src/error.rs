//! The one error type of the engine.

/// Why something was refused. Every message is a sentence for the person at the keyboard.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One or more inputs of a case are wrong.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join(" "))]
    Inputs(Vec<Problem>),
    /// A model file cannot be trusted.
    #[error("The model file is damaged: {0}.")]
    Damaged(String),
    /// The request, table or setting cannot be used as it stands.
    #[error("{0}")]
    Refused(String),
    /// In a browser, the model's weights or its learner's code have yet to arrive.
    #[error("The model is still loading.")]
    NotLoaded,
    /// The [`Progress`](crate::progress::Progress) asked to stop.
    #[error("Cancelled.")]
    Cancelled,
}

/// What is wrong with one input.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, thiserror::Error)]
#[error("{field}: {message}")]
pub struct Problem {
    /// The input's public name, such as `fc_MPa`.
    pub field: String,
    /// The cause, and the likely mend where there is one.
    pub message: String,
}

/// The engine's result type.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// A [`Refused`](Self::Refused) error.
    pub fn refused(message: impl Into<String>) -> Self {
        Self::Refused(message.into())
    }

    /// An error in a single input.
    pub fn input(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self::Inputs(vec![Problem { field: field.into(), message: message.into() }])
    }
}

/// Fails with [`Error::Damaged`] unless something that a model file promises holds.
pub(crate) fn intact(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Damaged(otherwise.into())) }
}
