//! Downloading a file. Its URL redirects to a short-lived link on another host, so each try starts from the first.

use albumd_platform::secret::Secret;
use futures::future::BoxFuture;
use http::{Method, StatusCode};
use reqwest::RequestBuilder;
use url::Url;

use super::settings::Twilio;
use crate::{
    message::Reason,
    providers::common::{
        capability::{Files, Warning},
        file::{FileBody, FileError, PublicHosts},
        file_api::{refuses_credentials, try_credentials},
    },
};

impl Files for Twilio {
    fn credential_key(&self) -> &'static str {
        "secrets"
    }

    fn open<'a>(&'a self, url: &'a str, public: &'a dyn PublicHosts) -> BoxFuture<'a, Result<FileBody, FileError>> {
        Box::pin(async move {
            let url = Url::parse(url).map_err(|_| FileError::Final(Reason::BadUrl))?;
            let is_ours = self.api_url.serves(&url);
            // During a rotation, only one of the secrets is the account's.
            for token in self.secrets.iter() {
                let authorize = |request| if is_ours { self.authorize(request, token) } else { request };
                let response = self.api_url.get(url.clone(), authorize, public).await?;
                if is_ours && refuses_credentials(&response) && response.url().origin() == url.origin() {
                    continue;
                }
                // A new file can be missing for a few seconds, and a link can run out before it is followed.
                return match response.status() {
                    StatusCode::NOT_FOUND | StatusCode::FORBIDDEN => Err(FileError::Doubtful(Reason::Expired)),
                    _ => response.try_into(),
                };
            }
            Err(FileError::Final(Reason::Unauthorized))
        })
    }
}

impl Twilio {
    pub(super) fn authorize(&self, request: RequestBuilder, token: &Secret) -> RequestBuilder {
        request.basic_auth(self.account_sid.trim(), Some(token.expose()))
    }

    pub(super) async fn try_auth_token(&self) -> Vec<Warning> {
        let [message, file] = ["MM", "ME"].map(|prefix| format!("{prefix}{:032}", 0));
        let url =
            self.api_url.url(["2010-04-01", "Accounts", self.account_sid.trim(), "Messages", &message, "Media", &file]);
        let mut warnings = Vec::new();
        for token in self.secrets.iter() {
            let request = self.api_url.request(Method::GET, url.clone()).map(|request| self.authorize(request, token));
            warnings = try_credentials(request, "account_sid and secrets").await;
            if warnings.is_empty() {
                break;
            }
        }
        warnings
    }
}
