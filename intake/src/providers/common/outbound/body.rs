//! Bodies that hold files. Each file streams from the media store, and each body states its length.

use albumd_platform::media::{self, MediaStore};
use base64::{Engine, engine::general_purpose::STANDARD};
use bytes::Bytes;
use futures::{
    StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use reqwest::{
    Body,
    multipart::{Form, Part},
};
use serde_json::Value;

use super::request::{Request, UNREADABLE};
use crate::message::{NotSent, ReplyFile};

type Chunks = BoxStream<'static, media::Result<Bytes>>;

async fn open(media: &MediaStore, file: &ReplyFile) -> Result<Chunks, NotSent> {
    media.read(&file.stored.object, 0..file.stored.size).await.map_err(unreadable)
}

fn unreadable(error: media::Error) -> NotSent {
    if matches!(error, media::Error::NotFound { .. }) {
        return NotSent::ForGood("a file of the reply is no longer stored".into());
    }
    tracing::warn!("{UNREADABLE}: {error}");
    NotSent::ForNow(UNREADABLE.into())
}

/// A multipart form with a field for each member of the object `members`, and then each of the named files.
pub(crate) async fn form_with(
    members: &Value,
    files: Vec<(String, &ReplyFile)>,
    media: &MediaStore,
) -> Result<Form, NotSent> {
    let mut form = Form::new();
    for (name, value) in members.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        form = form.text(name.clone(), value.as_str().map_or_else(|| value.to_string(), Into::into));
    }
    for (name, file) in files {
        let part = Part::stream_with_length(Body::wrap_stream(open(media, file).await?), file.stored.size);
        let part = part.file_name(file.safe_name()).mime_str(&file.mime_type);
        form = form.part(name, part.map_err(|_| NotSent::ForGood("a file's MIME type is not valid".into()))?);
    }
    Ok(form)
}

/// JSON in which some strings are files in Base64.
pub(crate) struct JsonWithFiles<'a> {
    media: &'a MediaStore,
    files: Vec<&'a ReplyFile>,
    /// It is random, so no text of a reply has it.
    placeholder: String,
}

impl<'a> JsonWithFiles<'a> {
    pub(crate) fn new(media: &'a MediaStore) -> Self {
        Self { media, files: Vec::new(), placeholder: format!("{:032x}", rand::random::<u128>()) }
    }

    /// The string that stands for a file. Files must be added in the order in which the JSON has them.
    pub(crate) fn add(&mut self, file: &'a ReplyFile) -> String {
        self.files.push(file);
        self.placeholder.clone()
    }

    /// Gives a request `json` as its body.
    pub(crate) async fn attach(&self, json: &Value, request: Request) -> Result<Request, NotSent> {
        if self.files.is_empty() {
            return Ok(request.json(json));
        }
        let (length, chunks) = self.open(json).await?;
        let body = Body::wrap_stream(chunks);
        Ok(request.with(|it| it.header(CONTENT_TYPE, "application/json").header(CONTENT_LENGTH, length).body(body)))
    }

    /// Shows `see` the bytes that [`Self::attach`] sends, as a signature needs.
    pub(crate) async fn read(&self, json: &Value, mut see: impl FnMut(&[u8])) -> Result<(), NotSent> {
        let (_, mut chunks) = self.open(json).await?;
        while let Some(chunk) = chunks.try_next().await.map_err(unreadable)? {
            see(&chunk);
        }
        Ok(())
    }

    async fn open(&self, json: &Value) -> Result<(u64, Chunks), NotSent> {
        let (text, mut length, mut streams) = (json.to_string(), 0, Vec::new());
        for (index, between) in text.split(&self.placeholder).enumerate() {
            length += between.len() as u64;
            streams.push(stream::iter([Ok(Bytes::from(between.to_owned()))]).boxed());
            if let Some(file) = self.files.get(index) {
                length += file.stored.size.div_ceil(3) * 4;
                streams.push(in_base64(open(self.media, file).await?, file.stored.size));
            }
        }
        Ok((length, stream::iter(streams).flatten().boxed()))
    }
}

/// Only the last of the `size` bytes may be padded, so up to two wait for the next chunk.
fn in_base64(chunks: Chunks, size: u64) -> Chunks {
    let (mut waiting, mut seen) = (Vec::new(), 0);
    let encode = move |chunk: Bytes| {
        seen += chunk.len() as u64;
        waiting.extend_from_slice(&chunk);
        let ready = if seen < size { waiting.len() / 3 * 3 } else { waiting.len() };
        STANDARD.encode(waiting.drain(..ready)).into()
    };
    chunks.map_ok(encode).boxed()
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn base64_is_the_same_however_the_bytes_come(chunks in vec(vec(any::<u8>(), 0..8), 0..8)) {
            let whole = chunks.concat();
            let chunks = stream::iter(chunks).map(|chunk| Ok(chunk.into())).boxed();
            let encoded = in_base64(chunks, whole.len() as u64).try_collect::<Vec<_>>().now_or_never().unwrap();
            prop_assert_eq!(encoded.unwrap().concat(), STANDARD.encode(whole).into_bytes());
        }
    }
}
