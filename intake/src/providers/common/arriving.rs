//! A body that comes in chunks. Its inline files are set apart as they come, so that one of any size can be dropped.

use bytes::Bytes;
use sha2::{Digest, Sha256};

use super::inline::{InlineMember, InlineText, closing_quote};
use crate::message::MOST_ITEMS;

/// How much is looked at in one go, which bounds what is copied in vain for each file.
const STEP: usize = 4 << 10;

/// How far the opening of a file's member may reach back into an earlier step.
const LONGEST_OPENING: usize = 512;

/// A file's text is kept in blocks of this size, so that it is never copied as it grows.
const BLOCK: usize = 256 << 10;

/// Roughly the memory that even an empty file takes.
const BYTES_FOR_A_FILE: usize = 192;

/// It need not be whole or valid. Past as many files as a batch may have items, the rest leave no trace.
#[derive(Default)]
pub(crate) struct ArrivingBody {
    member: Option<&'static InlineMember>,
    /// Everything but the text of its files.
    text: Vec<u8>,
    files: Vec<ArrivingFile>,
    /// The file whose closing quote has yet to come.
    open: Option<ArrivingFile>,
    /// Where in `text` the search for the next file begins.
    searched: usize,
    /// The bytes of the files that are kept.
    file_bytes: usize,
}

struct ArrivingFile {
    /// Where it stood in the body's text.
    at: usize,
    length: usize,
    /// `None` once it has been dropped.
    blocks: Option<Vec<Vec<u8>>>,
    is_escaped: bool,
}

impl ArrivingBody {
    /// `member` is the one that holds files, if the provider has any.
    pub(crate) fn new(member: Option<&'static InlineMember>) -> Self {
        Self { member, ..Self::default() }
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
        let Some(member) = self.member else { return self.text.extend_from_slice(chunk) };
        for mut step in chunk.chunks(STEP) {
            while !step.is_empty() {
                let used = match self.open.take() {
                    Some(file) => self.push_to_file(file, step),
                    None => self.push_to_text(member, step),
                };
                step = &step[used..];
            }
        }
    }

    /// Takes bytes up to the start of a file, and returns how many.
    fn push_to_text(&mut self, member: &InlineMember, bytes: &[u8]) -> usize {
        let before = self.text.len();
        self.text.extend_from_slice(bytes);
        let from = self.searched.max(before.saturating_sub(LONGEST_OPENING));
        let Some(at) = member.next_text(&self.text, from).filter(|_| !self.is_utf16()) else { return bytes.len() };
        self.text.truncate(at);
        self.searched = at;
        self.open = Some(ArrivingFile { at, length: 0, blocks: Some(Vec::new()), is_escaped: false });
        at - before
    }

    /// Takes bytes up to the end of a file, and returns how many.
    fn push_to_file(&mut self, mut file: ArrivingFile, bytes: &[u8]) -> usize {
        let end = closing_quote(bytes, &mut file.is_escaped);
        let bytes = &bytes[..end.unwrap_or(bytes.len())];
        file.append(bytes);
        self.file_bytes += if file.blocks.is_some() { bytes.len() } else { 0 };
        match end {
            Some(_) => self.close(file),
            None => self.open = Some(file),
        }
        bytes.len()
    }

    fn close(&mut self, mut file: ArrivingFile) {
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
        if let Some(file) = self.open.take() {
            self.close(file);
        }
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

    static DATA: InlineMember = InlineMember::named("data");

    /// The body and the text of each file, if it comes in chunks of this size and may keep `size` bytes.
    fn cut(body: &str, chunk_size: usize, size: usize) -> (Bytes, Vec<Option<String>>) {
        let mut arriving = ArrivingBody::new(Some(&DATA));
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
    fn only_a_members_own_text_is_cut_out_wherever_chunks_end_and_even_if_the_body_breaks_off() {
        let body = r#"{"data": {"text": "\"data\": \"kept\"", "a": {"data":""}, "b": {"data" : "Y\"Q\\"},
            "url": "data:image/png;base64,Yw", "data": "Yg"#;
        let files = [r#"Y\"Q\\"#, "Yw", "Yg"];
        let rest = files.iter().fold(body.to_owned(), |rest, file| rest.replace(file, &key(file)));
        for chunk_size in 1..=body.len() {
            let expected = (rest.clone().into(), files.map(|file| Some(file.into())).into());
            assert_eq!(cut(body, chunk_size, usize::MAX), expected);
        }
    }

    #[test]
    fn a_file_that_does_not_fit_is_dropped_and_costs_no_other() {
        let (fits, too_large) = ("A".repeat(2 * BLOCK + 1), "B".repeat(2 * BLOCK));
        let body = format!(r#"[{{"data": "{fits}"}}, {{"data": "{too_large}"}}, {{"data": "YQ"}}]"#);
        let (rest, files) = cut(&body, 5000, 3 * BLOCK);
        assert!(files == [Some(fits.clone()), None, Some("YQ".into())]);
        let keys: serde_json::Value = serde_json::from_slice(&rest).unwrap();
        assert_eq!([&keys[0]["data"], &keys[2]["data"]], [&key(&fits), &key("YQ")]);
    }
}
