//! What all calls to a source's `api_url` need.

use bytes::{Bytes, BytesMut};
use url::Url;

/// An http URL with `path` appended. Each part is escaped, so none can leave `base`.
pub(crate) fn url_under<'a>(base: &Url, path: impl IntoIterator<Item = &'a str>) -> Url {
    let mut url = base.clone();
    url.path_segments_mut().expect("an http URL has a path").pop_if_empty().extend(path);
    url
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
