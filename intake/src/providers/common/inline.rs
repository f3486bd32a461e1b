//! Decoding files that come as Base64 inside JSON, a piece at a time, so that memory stays bounded.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use bytes::Bytes;
use futures::{Stream, StreamExt, TryStreamExt, stream};

use super::{
    file::{FileBody, FileError},
    file_finder::{FileFinder, InlinePlace, Piece},
};
use crate::message::Reason;

/// How far into an API's answer its file must begin.
const LONGEST_PREAMBLE: usize = 1 << 20;

/// The length of JSON's longest escape.
const LONGEST_ESCAPE: usize = 6;

const NOT_BASE64: FileError = FileError::Final(Reason::BadEncoding);

/// The text of one file, as it stood between the quotes.
pub(crate) struct InlineText {
    /// What stands in the body in its place.
    pub key: String,
    /// `None` if it was too large to be kept.
    pub blocks: Option<Vec<Vec<u8>>>,
}

impl InlineText {
    pub(crate) fn into_body(self) -> FileBody {
        decoded(stream::iter(match self.blocks {
            Some(blocks) => Vec::from_iter(blocks.into_iter().map(Ok)),
            None => vec![Err(FileError::Final(Reason::TooLarge))],
        }))
    }
}

/// The first file at one of these places in an API's answer, decoded as it arrives.
pub(crate) async fn file_in_answer(
    response: reqwest::Response,
    places: &'static [InlinePlace],
) -> Result<FileBody, FileError> {
    file_in(response.bytes_stream().map_err(|_| FileError::temporary(Reason::CutOff)).boxed(), places).await
}

async fn file_in(
    chunks: impl Stream<Item = Result<Bytes, FileError>> + Send + Unpin + 'static,
    places: &'static [InlinePlace],
) -> Result<FileBody, FileError> {
    let mut answer = Answer { chunks, finder: FileFinder::new(places), preamble: Some(0), has_ended: false };
    let first = answer.more_text().await?;
    let rest = stream::try_unfold(answer, async |mut answer| match answer.has_ended {
        true => Ok(None),
        false => Ok(Some((answer.more_text().await?, answer))),
    });
    Ok(decoded(stream::iter([Ok(first)]).chain(rest)))
}

struct Answer<S> {
    chunks: S,
    finder: FileFinder,
    /// How many bytes have come, until the file begins.
    preamble: Option<usize>,
    has_ended: bool,
}

impl<S: Stream<Item = Result<Bytes, FileError>> + Unpin> Answer<S> {
    /// The file's text in the next chunk that reaches into it.
    async fn more_text(&mut self) -> Result<Vec<u8>, FileError> {
        while self.preamble <= Some(LONGEST_PREAMBLE)
            && let Some(chunk) = self.chunks.try_next().await?
        {
            let mut text = None::<Vec<u8>>;
            self.finder.split(&chunk, |piece| match piece {
                Piece::File(bytes) if !self.has_ended => text.get_or_insert_default().extend_from_slice(bytes),
                Piece::EndOfFile => self.has_ended = true,
                _ => {}
            });
            self.preamble = self.preamble.filter(|_| text.is_none()).map(|bytes| bytes + chunk.len());
            if let Some(text) = text {
                return Ok(text);
            }
        }
        Err(self.preamble.map_or(FileError::temporary(Reason::CutOff), |_| FileError::Doubtful(Reason::Rejected)))
    }
}

/// Decodes what stood between the quotes of a JSON string.
fn decoded(text: impl Stream<Item = Result<Vec<u8>, FileError>> + Send + 'static) -> FileBody {
    let mut decoder = Decoder::default();
    let pieces = text.map_ok(|piece| (piece, false)).chain(stream::iter([Ok((Vec::new(), true))]));
    let chunks = pieces.map(move |piece| piece.and_then(|(text, is_last)| decoder.push(&text, is_last))).boxed();
    FileBody { length: None, stated_size: None, marks_its_end: true, chunks }
}

/// It takes either alphabet, any padding and line breaks, and the prefix of a `data:` URL.
#[derive(Default)]
struct Decoder {
    /// Text that may be the start of an escape.
    escaped: Vec<u8>,
    /// Symbols that have yet to be decoded.
    symbols: Vec<u8>,
    has_begun: bool,
}

impl Decoder {
    fn push(&mut self, chunk: &[u8], is_last: bool) -> Result<Bytes, FileError> {
        self.escaped.extend_from_slice(chunk);
        let tail = self.escaped.len().saturating_sub(LONGEST_ESCAPE);
        let last_escape = self.escaped[tail..].iter().rposition(|byte| *byte == b'\\').map(|at| tail + at);
        let whole = last_escape.filter(|_| !is_last).unwrap_or(self.escaped.len());

        let quoted = [b"\"", &self.escaped[..whole], b"\""].concat();
        self.escaped.drain(..whole);
        let text: String = serde_json::from_slice(&quoted).map_err(|_| NOT_BASE64)?;
        let prefix = text.split_once(',').filter(|(prefix, _)| !self.has_begun && prefix.starts_with("data:"));
        self.has_begun |= !text.is_empty();
        let symbols = prefix.map_or(&*text, |(_, symbols)| symbols).bytes();
        self.symbols.extend(symbols.filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').map(
            |byte| match byte {
                b'-' => b'+',
                b'_' => b'/',
                other => other,
            },
        ));

        let usable = if is_last { self.symbols.len() } else { self.symbols.len() / 4 * 4 };
        STANDARD_NO_PAD.decode(self.symbols.drain(..usable)).map(Bytes::from).map_err(|_| NOT_BASE64)
    }
}

#[cfg(test)]
mod tests {
    use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
    use futures::FutureExt;
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    /// The file in an answer that goes on like this after the file's opening quote.
    fn decode(text: &str, chunk_size: usize) -> Result<Vec<u8>, FileError> {
        file_of(&format!(r#"{{"other": {{"file": "AAAA"}}, "file": "{text}"#), chunk_size)
    }

    fn file_of(answer: &str, chunk_size: usize) -> Result<Vec<u8>, FileError> {
        let chunks =
            Vec::from_iter(answer.as_bytes().chunks(chunk_size).map(|chunk| Ok(Bytes::copy_from_slice(chunk))));
        let file = file_in(stream::iter(chunks), &[InlinePlace::Base64(&["file"])]).now_or_never().unwrap()?;
        file.chunks.try_collect::<Vec<_>>().now_or_never().unwrap().map(|chunks| chunks.concat())
    }

    #[test]
    fn an_answer_whose_file_is_missing_or_comes_too_late_is_given_up() {
        let late = format!(r#"{{"text": "{}", "file": "YQ"}}"#, " ".repeat(2 * LONGEST_PREAMBLE));
        for answer in [r#"{"file": null}"#, "<html>", &late] {
            assert_eq!(file_of(answer, 10_000), Err(FileError::Doubtful(Reason::Rejected)));
        }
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
