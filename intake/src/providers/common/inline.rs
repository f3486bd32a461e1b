//! Files that come as Base64 inside JSON. They are found and decoded without parsing it, so memory stays bounded.

use std::sync::OnceLock;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use bytes::{Bytes, BytesMut};
use futures::{
    Stream, StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use regex::bytes::Regex;

use super::file::{FileBody, FileError};
use crate::message::Reason;

/// How far into an API's answer its file must begin.
const LONGEST_PREAMBLE: usize = 1 << 20;

/// The length of JSON's longest escape.
const LONGEST_ESCAPE: usize = 6;

const NOT_BASE64: FileError = FileError::Final(Reason::BadEncoding);

/// The name of the JSON member whose text is a file. The content of a `url` that begins with `data:` is one too.
pub(crate) struct InlineMember {
    name: &'static str,
    opening: OnceLock<Regex>,
}

/// The text of one file, as it stood between the quotes.
pub(crate) struct InlineText {
    /// What stands in the body in its place.
    pub key: String,
    /// `None` if it was too large to be kept.
    pub blocks: Option<Vec<Vec<u8>>>,
}

impl InlineMember {
    pub(crate) const fn named(name: &'static str) -> Self {
        Self { name, opening: OnceLock::new() }
    }

    /// Where the text of the next such member begins. Inside a string its quotes would be escaped, and not match.
    pub(super) fn next_text(&self, json: &[u8], from: usize) -> Option<usize> {
        let pattern = || {
            Regex::new(&format!(r#"(?-u)"{}"\s*:\s*"|"url"\s*:\s*"data:[^",]{{0,200}},"#, self.name))
                .expect("the name is a plain word")
        };
        Some(self.opening.get_or_init(pattern).find_at(json, from)?.end())
    }

    /// The file in an API's answer, decoded as it arrives.
    pub(crate) async fn read_from(&self, response: reqwest::Response) -> Result<FileBody, FileError> {
        let mut chunks = response.bytes_stream().map_err(|_| FileError::temporary(Reason::CutOff));
        let mut preamble = BytesMut::new();
        while preamble.len() <= LONGEST_PREAMBLE
            && let Some(chunk) = chunks.try_next().await?
        {
            preamble.extend_from_slice(&chunk);
            if let Some(start) = self.next_text(&preamble, 0) {
                let chunks = decoded(stream::iter([Ok(preamble.freeze().slice(start..))]).chain(chunks));
                return Ok(FileBody { length: None, stated_size: None, marks_its_end: true, chunks });
            }
        }
        Err(FileError::Doubtful(Reason::Rejected))
    }
}

impl InlineText {
    pub(crate) fn into_body(self) -> FileBody {
        let text = match self.blocks {
            Some(blocks) => Vec::from_iter(blocks.into_iter().chain([b"\"".into()]).map(|block| Ok(block.into()))),
            None => vec![Err(FileError::Final(Reason::TooLarge))],
        };
        let chunks = decoded(stream::iter(text));
        FileBody { length: None, stated_size: None, marks_its_end: true, chunks }
    }
}

/// `is_escaped` says whether the next byte follows a backslash, both before and after `text`.
pub(super) fn closing_quote(text: &[u8], is_escaped: &mut bool) -> Option<usize> {
    if !*is_escaped && !text.contains(&b'"') && text.last() != Some(&b'\\') {
        return None;
    }
    text.iter().position(|byte| {
        let closes = *byte == b'"' && !*is_escaped;
        *is_escaped = *byte == b'\\' && !*is_escaped;
        closes
    })
}

/// Decodes the rest of a JSON string, up to its closing quote.
fn decoded(
    text: impl Stream<Item = Result<Bytes, FileError>> + Send + Unpin + 'static,
) -> BoxStream<'static, Result<Bytes, FileError>> {
    stream::try_unfold((text, Decoder::default()), async |(mut text, mut decoder)| {
        if decoder.has_ended {
            return Ok(None);
        }
        let chunk = text.try_next().await?.ok_or(FileError::temporary(Reason::CutOff))?;
        Ok(Some((decoder.push(&chunk)?.into(), (text, decoder))))
    })
    .boxed()
}

/// It takes either alphabet, any padding and line breaks, and the prefix of a `data:` URL.
#[derive(Default)]
struct Decoder {
    /// Text that may be the start of an escape.
    escaped: Vec<u8>,
    /// Symbols that have yet to be decoded.
    symbols: Vec<u8>,
    has_begun: bool,
    has_ended: bool,
}

impl Decoder {
    fn push(&mut self, chunk: &[u8]) -> Result<Vec<u8>, FileError> {
        self.escaped.extend_from_slice(chunk);
        let end = closing_quote(&self.escaped, &mut false);
        self.has_ended = end.is_some();
        let tail = self.escaped.len().saturating_sub(LONGEST_ESCAPE);
        let last_escape = self.escaped[tail..].iter().rposition(|byte| *byte == b'\\').map(|at| tail + at);
        let whole = end.or(last_escape).unwrap_or(self.escaped.len());

        let quoted = [b"\"", &self.escaped[..whole], b"\""].concat();
        self.escaped.drain(..whole);
        let text: String = serde_json::from_slice(&quoted).map_err(|_| NOT_BASE64)?;
        let prefix = text.split_once(',').filter(|(prefix, _)| !self.has_begun && prefix.starts_with("data:"));
        self.has_begun = true;
        let symbols = prefix.map_or(&*text, |(_, symbols)| symbols).bytes();
        self.symbols.extend(symbols.filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').map(
            |byte| match byte {
                b'-' => b'+',
                b'_' => b'/',
                other => other,
            },
        ));

        let usable = if self.has_ended { self.symbols.len() } else { self.symbols.len() / 4 * 4 };
        STANDARD_NO_PAD.decode(self.symbols.drain(..usable)).map_err(|_| NOT_BASE64)
    }
}

#[cfg(test)]
mod tests {
    use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
    use futures::FutureExt;
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    fn decode(text: &str, chunk_size: usize) -> Result<Vec<u8>, FileError> {
        let chunks = Vec::from_iter(text.as_bytes().chunks(chunk_size).map(|chunk| Ok(Bytes::copy_from_slice(chunk))));
        decoded(stream::iter(chunks)).try_collect::<Vec<_>>().now_or_never().unwrap().map(|chunks| chunks.concat())
    }

    #[test]
    fn text_that_is_no_base64_or_has_no_end_is_an_error() {
        assert_eq!(decode(r#"data:image/png;base64,YQ==","#, 100), Ok(b"a".to_vec()));
        assert_eq!(decode(r#"not base64!""#, 100), Err(NOT_BASE64));
        assert_eq!(decode("YWJj", 100), Err(FileError::temporary(Reason::CutOff)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_spelling_gives_the_same_bytes_wherever_its_chunks_end(bytes in vec(any::<u8>(), 0..100), chunk_size in 1..20usize) {
            let plain = STANDARD.encode(&bytes);
            let escaped = plain.replace('/', r"\/").replace('+', r"\u002B").replace('=', r"\u003d").replace('A', r"A\r\n");
            for text in [plain, escaped, URL_SAFE_NO_PAD.encode(&bytes)] {
                prop_assert_eq!(&decode(&format!(r#"{text}", "more": 1}}"#), chunk_size).unwrap(), &bytes);
            }
        }
    }
}
