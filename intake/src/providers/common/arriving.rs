//! A body that comes in chunks. Its inline files are set apart as they come, so that one of any size can be dropped.

use bytes::Bytes;
use sha2::{Digest, Sha256};

use super::{
    file_finder::{FileFinder, InlinePlace, Piece},
    inline::InlineText,
};
use crate::message::MOST_ITEMS;

/// A file's text is kept in blocks of this size, so that it is never copied as it grows.
const BLOCK: usize = 256 << 10;

/// Roughly the memory that even an empty file takes.
const BYTES_FOR_A_FILE: usize = 192;

/// It need not be whole or valid. Past as many files as a batch may have items, the rest leave no trace.
#[derive(Default)]
pub(crate) struct ArrivingBody {
    finder: FileFinder,
    /// Everything but the text of its files.
    text: Vec<u8>,
    files: Vec<ArrivingFile>,
    /// The file whose closing quote has yet to come.
    open: Option<ArrivingFile>,
    /// The bytes of the files that are kept.
    file_bytes: usize,
}

/// A body that has come whole, with its inline files set apart.
pub(crate) struct Arrived {
    /// Each is a delivery of its own, and holds secrets until it has been read. Only a long list has several.
    pub parts: Vec<Bytes>,
    pub files: Vec<InlineText>,
}

struct ArrivingFile {
    /// Where it stood in the body's text.
    at: usize,
    length: usize,
    /// `None` once it has been dropped.
    blocks: Option<Vec<Vec<u8>>>,
}

impl ArrivingBody {
    /// `places` are where the provider puts files, if it has any.
    pub(crate) fn new(places: &'static [InlinePlace]) -> Self {
        Self { finder: FileFinder::new(places), ..Self::default() }
    }

    /// What has come, without its files.
    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    /// The bytes that it keeps in memory.
    pub(crate) fn size(&self) -> usize {
        self.text.len() + self.file_bytes
    }

    /// The memory that it takes beside those, for keeping track of its files.
    pub(crate) fn overhead(&self) -> usize {
        self.files.len() * BYTES_FOR_A_FILE
    }

    pub(crate) fn push(&mut self, chunk: &[u8]) {
        let mut finder = std::mem::take(&mut self.finder);
        finder.split(chunk, |piece| match piece {
            Piece::Text(bytes) => self.text.extend_from_slice(bytes),
            Piece::File(bytes) => {
                let file =
                    self.open.get_or_insert(ArrivingFile { at: self.text.len(), length: 0, blocks: Some(Vec::new()) });
                file.append(bytes);
                self.file_bytes += if file.blocks.is_some() { bytes.len() } else { 0 };
            }
            Piece::EndOfFile => self.close_file(),
        });
        self.finder = finder;
    }

    fn close_file(&mut self) {
        let Some(mut file) = self.open.take() else { return };
        if file.length > 0 && self.files.len() < MOST_ITEMS {
            self.files.push(file);
        } else {
            self.file_bytes -= file.discard();
        }
    }

    /// Drops files, the latest first, until it keeps no more than `size` bytes or has only its text left.
    pub(crate) fn drop_files_beyond(&mut self, size: usize) {
        for file in self.files.iter_mut().chain(&mut self.open).rev() {
            if self.file_bytes == 0 || self.text.len() + self.file_bytes <= size {
                break;
            }
            self.file_bytes -= file.discard();
        }
    }

    /// The names of members cannot be found in such a body until it has been decoded.
    pub(crate) fn is_utf16(&self) -> bool {
        encoding_rs::Encoding::for_bom(&self.text).is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8)
    }

    /// The body with a key in the place of each file, and those files.
    pub(crate) fn finish(mut self) -> (Bytes, Vec<InlineText>) {
        self.close_file();
        if self.files.is_empty() {
            return (self.text.into(), Vec::new());
        }
        let (mut body, mut files, mut copied) = (Vec::new(), Vec::new(), 0);
        for file in self.files {
            let key = file.key();
            body.extend_from_slice(&self.text[copied..file.at]);
            body.extend_from_slice(key.as_bytes());
            copied = file.at;
            files.push(InlineText { key, blocks: file.blocks });
        }
        body.extend_from_slice(&self.text[copied..]);
        (body.into(), files)
    }
}

impl ArrivingFile {
    fn append(&mut self, bytes: &[u8]) {
        self.length += bytes.len();
        let Some(blocks) = &mut self.blocks else { return };
        match blocks.last_mut() {
            Some(block) if block.len() + bytes.len() <= BLOCK => block.extend_from_slice(bytes),
            Some(_) => blocks.push_mut(Vec::with_capacity(BLOCK)).extend_from_slice(bytes),
            None => blocks.push(bytes.to_vec()),
        }
    }

    /// Returns how many bytes that frees.
    fn discard(&mut self) -> usize {
        self.blocks.take().map_or(0, |_| self.length)
    }

    /// A hash of its length and its text. Stored messages know their files by it, so it must never change.
    fn key(&self) -> String {
        let length = Sha256::new_with_prefix((self.length as u64).to_be_bytes());
        hex::encode(&self.blocks.iter().flatten().fold(length, Digest::chain_update).finalize()[..16])
    }
}

#[cfg(test)]
mod tests {
    use albumd_platform::identity::digest;

    use super::*;

    const PLACES: &[InlinePlace] = &[InlinePlace::Base64(&["files", "data"]), InlinePlace::DataUrl(&["files", "url"])];

    /// The body and the text of each file, if it comes in chunks of this size and may keep `size` bytes.
    fn cut(body: &str, chunk_size: usize, size: usize) -> (Bytes, Vec<Option<String>>) {
        let mut arriving = ArrivingBody::new(PLACES);
        for chunk in body.as_bytes().chunks(chunk_size) {
            arriving.push(chunk);
            arriving.drop_files_beyond(size);
            assert!(arriving.size() <= size.max(arriving.text().len()));
        }
        let (rest, files) = arriving.finish();
        let text = |file: InlineText| Some(String::from_utf8(file.blocks?.concat()).unwrap());
        (rest, files.into_iter().map(text).collect())
    }

    fn key(text: &str) -> String {
        hex::encode(digest::<16>(&[text.as_bytes()]))
    }

    #[test]
    fn only_the_text_at_a_place_is_cut_out_wherever_chunks_end_and_even_if_the_body_breaks_off() {
        let body = r#"{"data": "kept", "other": {"files": {"data": "kept"}, "data": "kept", "url": "data:,kept"},
            "files": [{"text": "\"data\": \"kept\" \ud83d", "size": NaN, "inner": {"data": "kept"}, "data" : "Y\"Q\\"},
            {"data": ""}, {"data": ["kept"]}, {"data": null, "name": "kept"}, {"url": "https://kept/a,b"}, "kept",
            {"url": "data:kept"}, {"url": "data:image\/png;base64,Yw"}, {"d\u0061ta": "Y\x"}, {"data": "Yg"#;
        let files = [r#"Y\"Q\\"#, "Yw", r"Y\x", "Yg"];
        let rest = files.iter().fold(body.to_owned(), |rest, file| rest.replace(file, &key(file)));
        for chunk_size in 1..=body.len() {
            let expected = (rest.clone().into(), files.map(|file| Some(file.into())).into());
            assert_eq!(cut(body, chunk_size, usize::MAX), expected);
        }
    }

    #[test]
    fn the_start_of_a_file_is_never_taken_for_a_name() {
        let body = r#"{"files": {"data": "data:,YQ", : "kept"}}"#;
        for chunk_size in 1..=body.len() {
            assert_eq!(cut(body, chunk_size, usize::MAX).1, [Some("data:,YQ".into())]);
        }
    }

    #[test]
    fn a_body_with_too_many_faults_loses_no_more_files_and_cannot_pass_for_json() {
        let body = format!(r#"{{"files": [{{"data": "{}"}}, {{"data": "kept"}}]}}"#, r"\x".repeat(1001));
        let (rest, files) = cut(&body, body.len(), usize::MAX);
        assert!(rest.ends_with(br#"{"data": "kept"}]}"#) && rest.contains(&b'\n') && files.len() == 1);
        assert_eq!(cut(&body, 1, usize::MAX), (rest, files));
    }

    #[test]
    fn a_file_that_does_not_fit_is_dropped_and_costs_no_other() {
        let (fits, too_large) = ("A".repeat(2 * BLOCK + 1), "B".repeat(2 * BLOCK));
        let body = format!(r#"{{"files": [{{"data": "{fits}"}}, {{"data": "{too_large}"}}, {{"data": "YQ"}}]}}"#);
        let (rest, files) = cut(&body, 5000, 3 * BLOCK);
        assert!(files == [Some(fits.clone()), None, Some("YQ".into())]);
        let keys: serde_json::Value = serde_json::from_slice(&rest).unwrap();
        assert_eq!([&keys["files"][0]["data"], &keys["files"][2]["data"]], [&key(&fits), &key("YQ")]);
    }
}
