//! What a provider can carry, and the calls that a reply then takes.

use bytesize::ByteSize;

use super::{members, split::TextLimit};
use crate::{
    message::{NotSent, Piece, ReplyFile},
    providers::common::{
        reply_files::NEEDS_PUBLIC_URL,
        sending::{Draft, Unfit},
    },
};

/// Providers do not say which megabyte they mean, so this is the smaller.
pub(crate) const MB: u64 = 1_000_000;

pub(crate) const JPEG_OR_PNG: &[&str] = &["image/jpeg", "image/png"];
pub(crate) const MP4: &[&str] = &["video/mp4"];
pub(crate) const ANY: &[&str] = &["*"];

/// The types that WhatsApp plays as audio.
pub(crate) const AUDIO: &[&str] = &["audio/aac", "audio/amr", "audio/mp4", "audio/mpeg", "audio/ogg"];

/// For a gateway that states no limits. They follow those of WhatsApp.
pub(crate) const GATEWAY_FILES: &[FileRule] = &[
    FileRule("image", JPEG_OR_PNG, 16 * MB),
    FileRule("video", MP4, 16 * MB),
    FileRule("audio", AUDIO, 16 * MB),
    FileRule("document", ANY, 100 * MB),
];

pub(crate) struct Limits {
    pub text: TextLimit,
    /// The first that takes a file says how it is sent.
    pub files: &'static [FileRule],
    /// The members that `provider_json` may not have. A dot leads into an object.
    pub reserved: &'static [&'static str],
}

/// The provider's name for a way to send a file, the MIME types that it takes, and the most bytes.
///
/// A type may end in `*`.
pub(crate) struct FileRule(pub &'static str, pub &'static [&'static str], pub u64);

impl Limits {
    /// The files, and then the pieces of the text.
    pub(crate) fn pieces(&self, draft: Draft<'_>) -> Result<Vec<Piece>, Unfit> {
        members::check(draft.provider_json, self.reserved).map_err(|cause| Unfit::Field("provider_json", cause))?;
        for (file, number) in draft.files.iter().zip(1..) {
            self.rule_for(file).map_err(|cause| Unfit::Field("files", format!("file {number}: {cause}")))?;
        }
        let texts = self.text.split(draft.text).into_iter().map(|text| Piece::Text(text.into()));
        Ok(draft.files.iter().cloned().map(Piece::File).chain(texts).collect())
    }

    /// The provider's name for the way in which this file is sent.
    pub(crate) fn kind_of(&self, file: &ReplyFile) -> Result<&'static str, NotSent> {
        self.rule_for(file).map_err(NotSent::ForGood)
    }

    /// Whether the piece is a file that is sent as one of `kinds`.
    pub(crate) fn sends_as(&self, piece: &Piece, kinds: &[&str]) -> bool {
        matches!(piece, Piece::File(file) if self.rule_for(file).is_ok_and(|kind| kinds.contains(&kind)))
    }

    fn rule_for(&self, ReplyFile { mime_type, stored, .. }: &ReplyFile) -> Result<&'static str, String> {
        let matches = |taken: &&str| taken.strip_suffix('*').map_or(taken == mime_type, |it| mime_type.starts_with(it));
        let rules = self.files.iter().filter(|FileRule(_, types, _)| types.iter().any(matches));
        if let Some(FileRule(kind, ..)) = rules.clone().find(|FileRule(.., largest)| stored.size <= *largest) {
            return Ok(kind);
        }
        Err(match rules.map(|FileRule(.., largest)| ByteSize(*largest).display().si()).next_back() {
            Some(largest) => format!("it has {} bytes, and the provider takes {largest} of {mime_type}", stored.size),
            None => {
                let taken = Vec::from_iter(self.files.iter().flat_map(|FileRule(_, types, _)| *types).copied());
                format!("it is {mime_type}, and can be sent here only as {}", taken.join(", "))
            }
        })
    }
}

/// A call for each piece.
pub(crate) fn alone(pieces: Vec<Piece>) -> Vec<Vec<Piece>> {
    grouped(pieces, |_| false)
}

/// The fewest calls that keep the order, if `can_share` says which two or more pieces one call can carry.
pub(crate) fn grouped(pieces: Vec<Piece>, can_share: impl Fn(&[Piece]) -> bool) -> Vec<Vec<Piece>> {
    let (mut calls, mut rest) = (Vec::new(), &pieces[..]);
    while !rest.is_empty() {
        let count = (2..=rest.len()).take_while(|count| can_share(&rest[..*count])).last().unwrap_or(1);
        calls.push(rest[..count].to_vec());
        rest = &rest[count..];
    }
    calls
}

/// For a provider that takes files by URL only.
pub(crate) fn require_file_urls(draft: Draft<'_>) -> Result<(), Unfit> {
    match draft.files.is_empty() || draft.public_url.is_some() {
        true => Ok(()),
        false => Err(Unfit::CannotReply(NEEDS_PUBLIC_URL.into())),
    }
}
