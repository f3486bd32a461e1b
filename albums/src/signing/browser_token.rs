//! Browser tokens. Each carries what it allows, so none is stored.

use albumd_platform::{identity::Scope, names::WorkspaceName, time::Time};
use serde::{Deserialize, Serialize};

use super::signer::Signer;

const PURPOSE: &str = "browser token";

/// What a browser token allows.
#[derive(Serialize, Deserialize)]
pub(crate) struct Grant {
    pub workspace: WorkspaceName,
    /// All that its bearer may see. Empty fields match everything.
    pub scope: Scope,
    /// Its bearer may also resolve reviews and requeue jobs.
    pub work_queues: bool,
    pub expires_at: Time,
}

impl Grant {
    pub(crate) fn to_token(&self, signer: &Signer) -> String {
        signer.seal(PURPOSE, self)
    }

    /// The grant of a genuine token, whether or not it has expired.
    pub(crate) fn from_token(token: &str, signer: &Signer) -> Option<Self> {
        signer.unseal(PURPOSE, token)
    }
}
