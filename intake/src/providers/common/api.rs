//! Calls to a source's `api_url`, which is the operator's own and so is trusted.

use std::{sync::OnceLock, time::Duration};

use albumd_platform::secret::Secret;
use anyhow::anyhow;
use bytes::{Bytes, BytesMut};
use reqwest::{Client, Method, Proxy, RequestBuilder};
use url::Url;

use super::capability::SourceError;

/// The HTTP client of one source. It is built on first use, since loading root certificates takes a while.
#[derive(Default)]
pub(crate) struct Api(OnceLock<reqwest::Result<Client>>);

impl Api {
    pub(crate) fn validate(base: &Url, proxy: Option<&Secret>) -> Result<(), SourceError> {
        expect_http("api_url", base)?;
        let is_proxy = |url: Url| matches!(url.scheme(), "http" | "https" | "socks5" | "socks5h");
        match proxy.is_none_or(|proxy| proxy.expose().parse().is_ok_and(is_proxy)) {
            true => Ok(()),
            false => Err(SourceError::Key("proxy", "expected an http, https, socks5 or socks5h URL".into())),
        }
    }

    /// A request to `base` with `path` appended.
    pub(crate) fn request<'a>(
        &self,
        method: Method,
        base: &Url,
        proxy: Option<&Secret>,
        path: impl IntoIterator<Item = &'a str>,
    ) -> anyhow::Result<RequestBuilder> {
        let client = self.0.get_or_init(|| {
            let builder = Client::builder().no_proxy().referer(false).connect_timeout(Duration::from_secs(10));
            match proxy {
                Some(proxy) => builder.proxy(Proxy::all(proxy.expose())?).build(),
                None => builder.build(),
            }
        });
        let client = client.as_ref().map_err(|error| anyhow!("cannot make an HTTP client: {error:?}"))?;
        Ok(client.request(method, url_under(base, path)))
    }
}

/// An http URL with `path` appended. Each part is escaped, so none can leave `base`.
pub(crate) fn url_under<'a>(base: &Url, path: impl IntoIterator<Item = &'a str>) -> Url {
    let mut url = base.clone();
    url.path_segments_mut().expect("an http URL has a path").pop_if_empty().extend(path);
    url
}

pub(crate) fn expect_http(key: &'static str, url: &Url) -> Result<(), SourceError> {
    match url.scheme() {
        "http" | "https" => Ok(()),
        _ => Err(SourceError::Key(key, "expected a URL that begins with http:// or https://".into())),
    }
}

/// Reads the answer to one of intake's own requests.
pub(crate) async fn read_answer(mut response: reqwest::Response, limit: usize) -> anyhow::Result<Bytes> {
    let mut bytes = BytesMut::new();
    while let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? {
        anyhow::ensure!(bytes.len() + chunk.len() <= limit, "the answer is larger than {limit} bytes");
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes.freeze())
}
