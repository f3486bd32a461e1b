//! Asking the API for a file that did not come with its message.

use albumd_platform::server::STALL;
use futures::future::BoxFuture;
use http::{Method, StatusCode};
use reqwest::RequestBuilder;
use serde_json::json;
use tokio::time::timeout;

use super::settings::Evolution;
use crate::{
    message::Reason,
    providers::common::{
        capability::{Files, Warning},
        file::{FileBody, FileError, PublicHosts, request_file, retry_after},
        file_api::{refuses_credentials, try_credentials},
        file_finder::InlinePlace,
        inline::file_in_answer,
    },
};

/// Where the file is in the API's answer.
const FILE: &[InlinePlace] = &[InlinePlace::Base64(&["base64"])];

impl Files for Evolution {
    fn credential_key(&self) -> &'static str {
        "api_key"
    }

    /// `name` is a JSON list of the instance and the message's id.
    fn open<'a>(&'a self, name: &'a str, _: &'a dyn PublicHosts) -> BoxFuture<'a, Result<FileBody, FileError>> {
        Box::pin(async move {
            let [instance, id]: [String; 2] =
                serde_json::from_str(name).map_err(|_| FileError::Final(Reason::BadUrl))?;
            let request = self.request(Method::POST, &["chat", "getBase64FromMediaMessage", &instance])?;
            let response = request_file(request.json(&json!({ "message": { "key": { "id": id } } }))).await?;
            match response.status() {
                StatusCode::OK | StatusCode::CREATED => match timeout(STALL, file_in_answer(response, FILE)).await {
                    // An answer with no file in it is a proxy's page, since Evolution itself would have failed.
                    Ok(read) => read.map_err(|error| FileError::temporary(error.reason())),
                    Err(_) => Err(FileError::temporary(Reason::CutOff)),
                },
                _ if refuses_credentials(&response) => Err(FileError::Final(Reason::Unauthorized)),
                // Every failure is a 400, even one that will pass.
                StatusCode::BAD_REQUEST => Err(FileError::temporary(Reason::Rejected)),
                status => Err(FileError::of_status(status, retry_after(response.headers()))),
            }
        })
    }
}

impl Evolution {
    fn request(&self, method: Method, path: &[&str]) -> Result<RequestBuilder, FileError> {
        let request = self.api_url.request(method, self.api_url.url(path.iter().copied()))?;
        Ok(request.header("apikey", self.api_key.expose()))
    }

    /// On a path that names an instance, Evolution looks for that before it looks at the key.
    pub(super) async fn try_api_key(&self) -> Vec<Warning> {
        try_credentials(self.request(Method::GET, &["instance", "fetchInstances"]), "api_key").await
    }
}
