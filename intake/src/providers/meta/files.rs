//! Downloading a WhatsApp file. Its URL lasts five minutes and its id a week, so each try looks the id up again.

use std::time::Duration;

use futures::future::BoxFuture;
use http::{Method, StatusCode};
use reqwest::{RequestBuilder, Response};
use serde_json::Value;
use url::Url;

use super::settings::Meta;
use crate::{
    message::Reason,
    providers::common::{
        capability::{Files, Warning},
        file::{FileBody, FileError, PublicHosts, retry_after},
        file_api::{body_of, json_of, try_credentials_with},
        json::Lenient,
    },
};

impl Files for Meta {
    fn credential_key(&self) -> &'static str {
        "access_token"
    }

    fn open<'a>(
        &'a self,
        media_id: &'a str,
        public: &'a dyn PublicHosts,
    ) -> BoxFuture<'a, Result<FileBody, FileError>> {
        Box::pin(async move {
            let token = self.access_token.as_ref().ok_or(FileError::Final(Reason::Unauthorized))?;
            let (api, authorize) = (&self.api_url, |request: RequestBuilder| request.bearer_auth(token.expose()));
            let found = json_of(unless_refused(api.get(api.url([media_id]), authorize, public).await?).await?).await?;
            let url = found["url"]
                .as_str()
                .and_then(|url| Url::parse(url).ok())
                .ok_or(FileError::Doubtful(Reason::BadUrl))?;
            let response = api.get(url, authorize, public).await?;
            // The token has just been accepted, so a 403 is about the link.
            let is_stale = response.status() == StatusCode::FORBIDDEN;
            match unless_refused(response).await.and_then(FileBody::try_from) {
                Ok(body) => Ok(body.of_size(found["file_size"].positive())),
                Err(FileError::Final(_)) if is_stale => Err(FileError::Doubtful(Reason::Expired)),
                Err(FileError::Final(reason)) => Err(FileError::Doubtful(reason)),
                Err(other) => Err(other),
            }
        })
    }
}

/// The Graph API says by an error's code, and not by its status, whether it will pass or is about the token.
async fn unless_refused(response: Response) -> Result<Response, FileError> {
    let (status, wait) = (response.status(), retry_after(response.headers()));
    if !status.is_client_error() {
        return Ok(response);
    }
    let body = body_of(response).await.unwrap_or_default();
    Err(failure(status, &body["error"], wait))
}

fn failure(status: StatusCode, error: &Value, wait: Option<Duration>) -> FileError {
    const BAD_TOKEN: i64 = 190;
    let code = error["code"].integer().unwrap_or_default();
    let is_outage = matches!(code, 1 | 2 | 131_000 | 131_016 | 133_004);
    let is_rate_limit = matches!(code, 4 | 17 | 32 | 341 | 613 | 80_000..=80_014 | 130_429 | 131_048 | 131_056);
    if is_outage || is_rate_limit || error["is_transient"].is_true() {
        FileError::Temporary(Reason::Unreachable, wait)
    } else if code == BAD_TOKEN || matches!(status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) {
        FileError::Final(Reason::Unauthorized)
    } else {
        FileError::of_status(status, wait)
    }
}

impl Meta {
    pub(super) async fn try_access_token(&self) -> Vec<Warning> {
        let Some(token) = &self.access_token else {
            return vec![Warning::Other(
                "it has no access_token, so on WhatsApp no file is downloaded and no reply is sent".into(),
            )];
        };
        let request = self.api_url.request(Method::GET, self.api_url.url(["0"]));
        let is_refusal = |response| async {
            unless_refused(response).await.is_err_and(|error| error.reason() == Reason::Unauthorized)
        };
        try_credentials_with(request.map(|request| request.bearer_auth(token.expose())), "access_token", is_refusal)
            .await
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_errors_code_says_more_than_its_status() {
        let (passes, refused) = (FileError::temporary(Reason::Unreachable), FileError::Final(Reason::Unauthorized));
        let cases = [
            (400, json!({ "code": 100, "is_transient": true }), passes),
            (400, json!({ "code": 80_007 }), passes),
            (403, json!({ "code": 4 }), passes),
            (429, Value::Null, passes),
            (400, json!({ "code": 190 }), refused),
            (403, json!({ "code": 10 }), refused),
            (400, json!({ "code": 100, "is_transient": false }), FileError::Final(Reason::Rejected)),
            (404, Value::Null, FileError::Final(Reason::Expired)),
        ];
        for (status, error, expected) in cases {
            assert_eq!(failure(StatusCode::from_u16(status).unwrap(), &error, None), expected, "{status} {error}");
        }
    }
}
