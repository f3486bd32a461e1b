//! The signed URLs behind which files are served.

use albumd_platform::time::Time;

use super::signer::Signer;

const PURPOSE: &str = "media";
const HOUR: i64 = 3600;

/// The signed part of a file's URL. It holds plain texts, because a request's are verified before they are parsed.
pub(crate) struct MediaPath<'a> {
    pub workspace: &'a str,
    pub attachment: &'a str,
    pub is_thumbnail: bool,
    /// When it stops working, in seconds since the Unix epoch.
    pub expires: i64,
}

impl<'a> MediaPath<'a> {
    /// A path that stays the same for an hour, so that browsers can cache it, and works for over an hour after that.
    pub(crate) fn issued_at(now: Time, workspace: &'a str, attachment: &'a str) -> Self {
        Self { workspace, attachment, is_thumbnail: false, expires: (now.seconds() / HOUR + 2) * HOUR + 300 }
    }

    pub(crate) fn expires_at(&self) -> Time {
        Time::from_seconds(self.expires)
    }

    pub(crate) fn to_signed_url(&self, signer: &Signer) -> String {
        let path = self.unsigned();
        format!("{path}&signature={}", signer.sign(PURPOSE, &path))
    }

    pub(crate) fn has_signature(&self, signature: &str, signer: &Signer) -> bool {
        signer.verify(PURPOSE, &self.unsigned(), signature)
    }

    fn unsigned(&self) -> String {
        let variant = if self.is_thumbnail { "/thumbnail" } else { "" };
        format!("/media/{}/{}{variant}?expires={}", self.workspace, self.attachment, self.expires)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_is_stable_within_the_hour_and_lasts_an_hour_beyond() {
        let signer = Signer::new(&["secret"].into()).unwrap();
        let path = |seconds| MediaPath::issued_at(Time::from_seconds(seconds), "acme", "id");
        assert_eq!(path(HOUR).to_signed_url(&signer), path(2 * HOUR - 1).to_signed_url(&signer));
        assert_eq!(path(HOUR).expires_at(), path(2 * HOUR - 1).expires_at());
        assert!(path(2 * HOUR - 1).expires_at().seconds() > 3 * HOUR);
    }
}
