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
    /// It is void if its workspace's name is deleted at any later time than this.
    #[serde(default)]
    pub as_of: Time,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_of_the_last_release_is_older_than_any_deletion() {
        let signer = Signer::new(&["secret"].into()).unwrap();
        let token = signer.seal(PURPOSE, ("acme", Scope::default(), true, Time(7)));
        let grant = Grant::from_token(&token, &signer).unwrap();
        assert_eq!((grant.expires_at, grant.as_of), (Time(7), Time::default()));
    }
}
