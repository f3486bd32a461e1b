//! Asking the API for a file that did not come with its message.

use albumd_platform::server::STALL;
use futures::future::BoxFuture;
use http::{Method, StatusCode};
use reqwest::RequestBuilder;
use serde_json::json;
use tokio::time::timeout;

use super::settings::{BASE64, Evolution};
use crate::{
    message::Reason,
    providers::common::{
        capability::Files,
        file::{FileBody, FileError, PublicHosts, request_file, retry_after},
        file_api::{refuses_credentials, try_credentials},
    },
};

impl Files for Evolution {
    fn credential_key(&self) -> &'static str {
        "api_key"
    }

    /// `name` is a JSON list of the instance and the message's id.
    fn open<'a>(&'a self, name: &'a str, _: &'a dyn PublicHosts) -> BoxFuture<'a, Result<FileBody, FileError>> {
        Box::pin(async move {
            let [instance, id]: [String; 2] =
                serde_json::from_str(name).map_err(|_| FileError::Final(Reason::BadUrl))?;
            let response = request_file(self.request(&instance, &id)?).await?;
            match response.status() {
                StatusCode::OK | StatusCode::CREATED => timeout(STALL, BASE64.read_from(response))
                    .await
                    .map_err(|_| FileError::temporary(Reason::CutOff))?,
                _ if refuses_credentials(&response) => Err(FileError::Final(Reason::Unauthorized)),
                // Every failure is a 400, even one that will pass.
                StatusCode::BAD_REQUEST => Err(FileError::Doubtful(Reason::Rejected)),
                status => Err(FileError::of_status(status, retry_after(response.headers()))),
            }
        })
    }
}

impl Evolution {
    fn request(&self, instance: &str, id: &str) -> Result<RequestBuilder, FileError> {
        let request =
            self.api_url.request(Method::POST, self.api_url.url(["chat", "getBase64FromMediaMessage", instance]))?;
        Ok(request.header("apikey", self.api_key.expose()).json(&json!({ "message": { "key": { "id": id } } })))
    }

    pub(super) async fn try_api_key(&self) -> Vec<String> {
        try_credentials(self.request("albumd-check", "0"), "api_key").await
    }
}
