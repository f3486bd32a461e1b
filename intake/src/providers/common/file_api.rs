//! Fetching files from a provider's API, so that its credentials go nowhere else.

use std::time::Duration;

use albumd_platform::address::AddressRule;
use http::{Method, StatusCode, header::LOCATION};
use reqwest::{RequestBuilder, Response};
use serde::Deserialize;
use serde_json::Value;
use tokio::time::timeout;
use url::Url;

use super::{
    api::{read_answer, url_under},
    capability::{SourceError, Warning},
    file::{FileError, PublicHosts, request_file, retry_after},
    http_clients::{HttpClients, Manner},
    json,
};
use crate::message::Reason;

const MOST_REDIRECTS: usize = 5;
const LARGEST_ANSWER: usize = 1 << 20;
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);
const CHECK_TIMEOUT: Duration = Duration::from_secs(10);

/// What follows when a provider refuses a source's credentials.
pub(crate) const REFUSAL_MEANS: &str = "so no file is downloaded and no reply is sent";

pub(crate) const NOT_PUBLIC: &str = "api_url leads to an address that is not public, nor in media.allow_networks";

/// A source's `api_url`.
#[derive(Deserialize)]
#[serde(from = "Url")]
pub(crate) struct FileApi {
    base: Url,
    pub http: HttpClients,
}

impl From<Url> for FileApi {
    fn from(base: Url) -> Self {
        Self { base, http: HttpClients::default() }
    }
}

impl FileApi {
    pub(crate) fn at(url: &'static str) -> Self {
        Url::parse(url).expect("the URL is valid").into()
    }

    pub(crate) fn set_up(&mut self, rule: Option<&AddressRule>) -> Result<(), SourceError> {
        self.http = HttpClients::for_url("api_url", self.base.as_str(), rule)?;
        Ok(())
    }

    pub(crate) fn serves(&self, url: &Url) -> bool {
        url.origin() == self.base.origin()
    }

    /// The API's URL with `path` appended.
    pub(crate) fn url<'a>(&self, path: impl IntoIterator<Item = &'a str>) -> Url {
        url_under(&self.base, path)
    }

    /// The URL for the calls that a provider has on another host than its `official` one. Any other URL takes them all.
    pub(crate) fn sibling(&self, official: &str, other: &str) -> Url {
        let mut url = self.base.clone();
        if url.host_str() == Some(official) {
            url.set_host(Some(other)).expect("the host is valid");
        }
        url
    }

    /// A request to one of the API's own URLs, which follows no redirect.
    pub(crate) fn request(&self, method: Method, url: Url) -> Result<RequestBuilder, FileError> {
        Ok(self.http.request(Manner::WithoutRedirects, method, url)?)
    }

    /// Gets a URL, and follows its redirects.
    ///
    /// `authorize` adds the credentials, which stay with the URL's own origin. Outside the API the address rule applies.
    pub(crate) async fn get(
        &self,
        mut url: Url,
        authorize: impl Fn(RequestBuilder) -> RequestBuilder,
        public: &dyn PublicHosts,
    ) -> Result<Response, FileError> {
        let (origin, mut has_left) = (url.origin(), false);
        for _ in 0..=MOST_REDIRECTS {
            has_left |= url.origin() != origin;
            let request = match !has_left && self.serves(&url) {
                true => self.request(Method::GET, url.clone())?,
                false => public.get(url.clone())?,
            };
            let response = request_file(if has_left { request } else { authorize(request) }).await?;
            let Some(location) = response.headers().get(LOCATION).filter(|_| response.status().is_redirection()) else {
                return Ok(response);
            };
            let next = location.to_str().ok().and_then(|location| url.join(location).ok());
            url = next.ok_or(FileError::Final(Reason::BadUrl))?;
        }
        Err(FileError::Final(Reason::Rejected))
    }
}

pub(crate) fn refuses_credentials(response: &Response) -> bool {
    matches!(response.status(), StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN)
}

/// The JSON in an API's answer to a question about a file.
pub(crate) async fn json_of(response: Response) -> Result<Value, FileError> {
    match response.status() {
        StatusCode::OK => {}
        _ if refuses_credentials(&response) => return Err(FileError::Final(Reason::Unauthorized)),
        status => return Err(FileError::of_status(status, retry_after(response.headers()))),
    }
    body_of(response).await
}

/// The JSON in an answer of any status.
pub(crate) async fn body_of(response: Response) -> Result<Value, FileError> {
    let no_answer = FileError::temporary(Reason::Unreachable);
    let body = timeout(ANSWER_TIMEOUT, read_answer(response, LARGEST_ANSWER)).await.map_err(|_| no_answer)??;
    json::parse(&body).map_err(|_| no_answer)
}

/// Makes a request that changes nothing, and warns if the API is out of reach or refuses the credentials in `key`.
pub(crate) async fn try_credentials(request: Result<RequestBuilder, FileError>, key: &str) -> Vec<Warning> {
    try_credentials_with(request, key, |response| std::future::ready(refuses_credentials(&response))).await
}

/// As [`try_credentials`], for an API whose status does not say whether an answer is a refusal.
pub(crate) async fn try_credentials_with<F: Future<Output = bool>>(
    request: Result<RequestBuilder, FileError>,
    key: &str,
    is_refusal: impl FnOnce(Response) -> F,
) -> Vec<Warning> {
    let answer = async { request_file(request?.timeout(CHECK_TIMEOUT)).await };
    Vec::from_iter(match answer.await {
        Ok(response) if response.status().is_server_error() => {
            Some(Warning::NoAnswer(format!("api_url answers {}", response.status())))
        }
        Ok(response) => {
            is_refusal(response).await.then(|| Warning::Refused(format!("api_url refuses {key}, {REFUSAL_MEANS}")))
        }
        Err(FileError::Final(Reason::BlockedAddress)) => Some(Warning::NoAnswer(NOT_PUBLIC.into())),
        Err(FileError::Final(_)) => Some(Warning::Refused(format!("{key} cannot be sent in a header"))),
        Err(_) => Some(Warning::NoAnswer("cannot reach api_url".into())),
    })
}
