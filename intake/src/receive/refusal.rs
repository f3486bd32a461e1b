//! Why a webhook is not acknowledged.

use axum::http::StatusCode;

#[derive(Debug, PartialEq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Refusal {
    #[error("the signature or secret is missing or wrong")]
    Forged,
    #[error("{0}")]
    #[strum(serialize = "forged")]
    Implausible(String),
    #[error("{0}")]
    Stale(String),
    /// The limit, in bytes.
    #[error("the body is larger than {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("the body did not arrive whole")]
    Incomplete,
    #[error("too much is arriving at this workspace at once")]
    Crowded,
    /// The text is for the log alone.
    #[error("it cannot be stored at present")]
    Unavailable(String),
}

impl Refusal {
    pub(super) fn status(&self) -> StatusCode {
        match self {
            Self::Forged | Self::Implausible(_) | Self::Stale(_) => StatusCode::UNAUTHORIZED,
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Incomplete => StatusCode::REQUEST_TIMEOUT,
            Self::Crowded | Self::Unavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}
