//! What a host's answer means: bytes to store, a failure that may pass, or a final one.

use std::time::Duration;

use albumd_platform::{address::Blocked, server::STALL, time::Time};
use bytes::Bytes;
use futures::{StreamExt, TryStreamExt, stream::BoxStream};
use http::{HeaderMap, StatusCode, header::RETRY_AFTER};
use reqwest::{RequestBuilder, Response};
use tokio::time::timeout;
use tokio_util::io::ReaderStream;
use url::Url;

use crate::message::Reason;

/// Why an attempt at a file failed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FileError {
    /// Worth another try, and no sooner than the host asked. The reason is shown if the tries run out.
    Temporary(Reason, Option<Duration>),
    /// Worth only a few more tries, because it looks the same as a failure that is final.
    Doubtful(Reason),
    Final(Reason),
}

impl FileError {
    pub(crate) fn temporary(reason: Reason) -> Self {
        Self::Temporary(reason, None)
    }

    pub(crate) fn reason(self) -> Reason {
        let (Self::Temporary(reason, _) | Self::Doubtful(reason) | Self::Final(reason)) = self;
        reason
    }

    pub(crate) fn of_status(status: StatusCode, retry_after: Option<Duration>) -> Self {
        match status.as_u16() {
            202 | 408 | 429 | 500.. => Self::Temporary(Reason::Unreachable, retry_after),
            401 | 403 | 404 | 410 => Self::Final(Reason::Expired),
            _ => Self::Final(Reason::Rejected),
        }
    }
}

/// Makes requests to which the address rule applies.
pub(crate) trait PublicHosts: Sync {
    /// A GET that follows no redirect.
    fn get(&self, url: Url) -> Result<RequestBuilder, FileError>;
}

impl From<Blocked> for FileError {
    fn from(blocked: Blocked) -> Self {
        Self::Final(if blocked == Blocked::Address { Reason::BlockedAddress } else { Reason::BadUrl })
    }
}

impl From<reqwest::Error> for FileError {
    fn from(error: reqwest::Error) -> Self {
        if error.is_builder() { Self::Final(Reason::BadUrl) } else { anyhow::Error::from(error.without_url()).into() }
    }
}

impl From<anyhow::Error> for FileError {
    fn from(error: anyhow::Error) -> Self {
        match Blocked::causing(&error) {
            Some(blocked) => blocked.into(),
            None => {
                tracing::debug!("a download did not begin: {}", error.root_cause());
                Self::temporary(Reason::Unreachable)
            }
        }
    }
}

/// `Retry-After`, as seconds or as a date.
pub(crate) fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?;
    let date = || jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text).ok();
    text.parse().ok().map(Duration::from_secs).or_else(|| Some(Time::from(date()?).since(Time::now())))
}

/// Sends a request for a file. It has a time limit, so that a host which accepts it and stays silent is given up.
pub(crate) async fn request_file(request: RequestBuilder) -> Result<Response, FileError> {
    Ok(timeout(STALL, request.send()).await.map_err(|_| FileError::temporary(Reason::Unreachable))??)
}

/// A file's bytes, on their way in.
pub(crate) struct FileBody {
    pub(crate) length: Option<u64>,
    /// The size that the provider's API gave for this very download.
    pub(crate) stated_size: Option<u64>,
    /// Its encoding shows where it ends, so no declared size is needed to tell that it is whole.
    pub(crate) marks_its_end: bool,
    pub(crate) chunks: BoxStream<'static, Result<Bytes, FileError>>,
}

impl FileBody {
    pub(crate) fn of_file(file: tokio::fs::File, length: u64) -> Self {
        let chunks = ReaderStream::with_capacity(file, 256 << 10).map_err(|_| FileError::temporary(Reason::CutOff));
        Self { length: Some(length), stated_size: None, marks_its_end: false, chunks: chunks.boxed() }
    }

    pub(crate) fn of_size(self, stated_size: Option<u64>) -> Self {
        Self { stated_size, ..self }
    }
}

impl TryFrom<Response> for FileBody {
    type Error = FileError;

    fn try_from(response: Response) -> Result<Self, FileError> {
        if response.status() != StatusCode::OK {
            return Err(FileError::of_status(response.status(), retry_after(response.headers())));
        }
        let length = response.content_length();
        Ok(Self {
            length,
            stated_size: None,
            marks_its_end: false,
            chunks: response.bytes_stream().map_err(|_| FileError::temporary(Reason::CutOff)).boxed(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_silent_host_is_given_up_for_now() {
        let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let failure = request_file(client.get(format!("http://{}", silent.local_addr().unwrap()))).await.unwrap_err();
        assert_eq!(failure, FileError::temporary(Reason::Unreachable));
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let wait = |text: &str| retry_after(&HeaderMap::from_iter([(RETRY_AFTER, text.parse().unwrap())]));
        assert_eq!(wait("7"), Some(Duration::from_secs(7)));
        assert_eq!(wait("Thu, 01 Jan 2015 00:00:00 GMT"), Some(Duration::ZERO));
        assert!(wait("Fri, 01 Jan 2100 00:00:00 GMT") > Some(Duration::from_hours(24)));
        assert_eq!(wait("soon"), None);
    }
}
