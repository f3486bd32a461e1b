//! The starting configuration. `starter.toml` has a paragraph for each kind of source, which begins with its directions.

use std::{
    fs::File,
    io::{ErrorKind, Write},
    os::unix::fs::OpenOptionsExt,
    path::Path,
};

use anyhow::Context;

use super::{terminal, unfilled::FILL_IN};

fn paragraphs() -> impl Iterator<Item = &'static str> {
    include_str!("starter.toml").split_inclusive("\n\n")
}

/// Each source there is named for its kind, but for that of `albumd chat`.
fn kind_of(paragraph: &str) -> Option<&str> {
    let name = paragraph.lines().find_map(|line| line.strip_prefix("[workspaces.main.sources.")?.strip_suffix(']'));
    name.filter(|name| *name != terminal::SOURCE)
}

pub(crate) fn kinds() -> impl Iterator<Item = &'static str> {
    paragraphs().filter_map(kind_of)
}

/// The lines that say how to connect a provider of this kind.
pub(crate) fn directions(kind: &str) -> impl Iterator<Item = &'static str> {
    let paragraph = paragraphs().find(|paragraph| kind_of(paragraph) == Some(kind));
    paragraph.unwrap_or_default().lines().map_while(|line| line.strip_prefix("# "))
}

/// A file with fresh secrets and sources of these kinds. With no kinds, it has all of them in comments.
pub(super) fn text(kinds: &[&str]) -> String {
    let for_file = |paragraph: &str| match kind_of(paragraph) {
        None if kinds.contains(&"twilio") => {
            paragraph.replace(r#"# public_url = "https://bot.example.com""#, &format!("public_url = {FILL_IN:?}"))
        }
        None => paragraph.into(),
        Some(kind) if kinds.contains(&kind) => paragraph.into(),
        Some(_) if !kinds.is_empty() => String::new(),
        // This one takes webhooks with no account, so that `albumd send` works at once.
        Some("unifyport") => comment_out(paragraph, |line| line.contains(FILL_IN)),
        Some(_) => comment_out(paragraph, |line| !line.is_empty() && !line.starts_with('#')),
    };
    let text = String::from_iter(paragraphs().map(for_file));
    text.split("<secret>").map(String::from).reduce(|text, piece| text + &random_secret() + &piece).unwrap_or_default()
}

fn comment_out(paragraph: &str, is_chosen: impl Fn(&str) -> bool) -> String {
    paragraph.lines().flat_map(|line| [if is_chosen(line) { "# " } else { "" }, line, "\n"]).collect()
}

pub(crate) fn random_secret() -> String {
    hex::encode(rand::random::<[u8; 24]>())
}

/// Writes [`text`] so that only its owner can read it, unless the file exists. Returns whether it did.
pub(crate) fn write(path: &Path, kinds: &[&str]) -> anyhow::Result<bool> {
    match File::options().write(true).create_new(true).mode(0o600).open(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        opened => {
            let written = opened.and_then(|mut file| file.write_all(text(kinds).as_bytes()));
            written.map(|()| true).with_context(|| format!("cannot write {path:?}"))
        }
    }
}
