//! Downloading a WhatsApp file. Its URL lasts five minutes and its id a week, so each try looks the id up again.

use futures::future::BoxFuture;
use http::{Method, StatusCode};
use reqwest::{RequestBuilder, Response};
use serde_json::Value;
use url::Url;

use super::settings::Meta;
use crate::{
    message::Reason,
    providers::common::{
        capability::Files,
        file::{FileBody, FileError, PublicHosts},
        file_api::{body_of, json_of, try_credentials},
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
            let found = lookup_in(api.get(api.url([media_id]), authorize, public).await?).await?;
            let url = found["url"]
                .as_str()
                .and_then(|url| Url::parse(url).ok())
                .ok_or(FileError::Doubtful(Reason::BadUrl))?;
            let response = api.get(url, authorize, public).await?;
            if response.status() == StatusCode::UNAUTHORIZED {
                return Err(FileError::Doubtful(Reason::Unauthorized));
            }
            match FileBody::try_from(response) {
                Ok(body) => Ok(body.of_size(found["file_size"].positive())),
                Err(FileError::Final(reason)) => Err(FileError::Doubtful(reason)),
                Err(other) => Err(other),
            }
        })
    }
}

/// The Graph API says by an error's code, and not by its status, that a token is wrong or has expired.
async fn lookup_in(response: Response) -> Result<Value, FileError> {
    const BAD_TOKEN: i64 = 190;
    if response.status() != StatusCode::BAD_REQUEST {
        return json_of(response).await;
    }
    let is_about_the_token =
        body_of(response).await.is_ok_and(|body| body["error"]["code"].integer() == Some(BAD_TOKEN));
    Err(FileError::Final(if is_about_the_token { Reason::Unauthorized } else { Reason::Rejected }))
}

impl Meta {
    pub(super) async fn try_access_token(&self) -> Vec<String> {
        let Some(token) = &self.access_token else {
            return vec!["it has no access_token, so no WhatsApp file is downloaded".into()];
        };
        let request = self.api_url.request(Method::GET, self.api_url.url(["0"]));
        try_credentials(request.map(|request| request.bearer_auth(token.expose())), "access_token").await
    }
}
