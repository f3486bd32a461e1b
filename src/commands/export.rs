//! `albumd export`.

use std::{
    collections::BTreeSet,
    fs,
    io::{BufWriter, Seek, Write},
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
};

use albumd_proto::v1 as pb;
use anyhow::{Context, ensure};
use clap::{Args, builder::NonEmptyStringValueParser};
use indicatif::ProgressBar;
use prost::Message as _;
use sha2::{Digest, Sha256};

use super::{describe, show::whole_album};
use crate::{
    client::{Client, Remote},
    failure::Exit,
    output::{self, count},
};

/// The file that has a conversation's messages.
const MESSAGES: &str = "messages.jsonl";

#[derive(Args)]
#[command(allow_missing_positional = true)]
pub(crate) struct Export {
    /// albumd's id of the album
    #[arg(required_unless_present = "conversation", conflicts_with_all = ["provider", "account", "conversation"])]
    album: Option<String>,
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The provider, if several have the conversation's id
    #[arg(long)]
    provider: Option<String>,
    /// The account, if several have the conversation's id
    #[arg(long, value_name = "ID")]
    account: Option<String>,
    /// Save this conversation's messages and files, in place of an album
    #[arg(long, value_name = "ID", allow_negative_numbers = true, value_parser = NonEmptyStringValueParser::new())]
    conversation: Option<String>,
    #[command(flatten)]
    remote: Remote,
}

impl Export {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let client = self.remote.connect(file).await?;
        let [provider, account_id, conversation_id] =
            [self.provider, self.account, self.conversation].map(Option::unwrap_or_default);
        match &self.album {
            Some(album) => export_album(client, album, &self.folder).await,
            None => {
                export_conversation(client, pb::Scope { provider, account_id, conversation_id }, &self.folder).await
            }
        }
    }
}

async fn export_album(mut client: Client, album: &str, folder: &Path) -> anyhow::Result<()> {
    let found = whole_album(&mut client, album).await?.ok_or_else(|| client.not_found("no such album"))?;
    let messages = found.album.unwrap_or_default().messages;
    let (mut files, mut captions) = (Files::new(client, folder, messages.len(), bytes_of(&messages))?, 0usize);
    for message in &messages {
        files.save_those_of(message).await?;
        if !message.text.is_empty() {
            fs::write(folder.join(format!("{}.caption.txt", files.number())), &message.text)?;
            captions += 1;
        }
    }
    files.finish(&count(captions, "caption"), &format!("`albumd explain {album}` says why"))
}

async fn export_conversation(mut client: Client, scope: pb::Scope, folder: &Path) -> anyhow::Result<()> {
    // The API gives the newest first, and a conversation may not fit in memory. So its pages wait in a file.
    let (mut spool, mut pages) = (tempfile::tempfile()?, Vec::new());
    let (mut accounts, mut messages, mut bytes) = (BTreeSet::new(), 0, 0);
    let mut request = pb::ListMessagesRequest { scope: Some(scope), page_size: 500, ..Default::default() };
    loop {
        let page = client.albums.list_messages(request.clone()).await?.into_inner();
        let scopes = page.messages.iter().filter_map(|message| message.scope.as_ref());
        accounts.extend(scopes.map(|scope| format!("--provider {} --account {}", scope.provider, scope.account_id)));
        (messages, bytes) = (messages + page.messages.len(), bytes + bytes_of(&page.messages));
        pages.push((spool.stream_position()?, page.encoded_len()));
        spool.write_all(&page.encode_to_vec())?;
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            break;
        }
    }
    if messages == 0 {
        return Err(client.not_found("no such conversation; `albumd list conversations` shows those there are"));
    }
    // One id can stand for different people in different accounts.
    if accounts.len() > 1 {
        let choices = Vec::from_iter(accounts).join(", or ");
        return Err(Exit::Usage.because(format!("several accounts have this conversation: add {choices}")));
    }

    let mut files = Files::new(client, folder, messages, bytes)?;
    let mut lines = BufWriter::new(tempfile::NamedTempFile::new_in(folder)?);
    for (start, length) in pages.into_iter().rev() {
        let mut page = vec![0; length];
        spool.read_exact_at(&mut page, start)?;
        for message in pb::ListMessagesResponse::decode(&*page)?.messages.into_iter().rev() {
            let names = files.save_those_of(&message).await?;
            writeln!(lines, "{}", output::json_line(&with_file_names(message, names)?))?;
        }
    }
    lines.into_inner()?.persist_noclobber(folder.join(MESSAGES))?;
    files.finish(&count(messages, "message"), &format!("{MESSAGES} has the state of each"))
}

/// Each saved file has its name as `path`, in place of the signed URLs, which are secrets and expire.
fn with_file_names(mut message: pb::Message, names: Vec<Option<String>>) -> anyhow::Result<serde_json::Value> {
    for file in &mut message.attachments {
        (file.url, file.thumbnail_url, file.url_expires_at) = Default::default();
    }
    let mut json = albumd_proto::to_json(&message).map_err(anyhow::Error::from_boxed)?;
    for (position, name) in names.into_iter().enumerate().filter(|(_, name)| name.is_some()) {
        json["attachments"][position]["path"] = name.into();
    }
    Ok(json)
}

fn bytes_of(messages: &[pb::Message]) -> u64 {
    messages.iter().flat_map(|message| &message.attachments).map(|file| file.size as u64).sum()
}

/// Saves the files of one message after another, under the messages' numbers.
struct Files<'a> {
    client: Client,
    folder: &'a Path,
    progress: ProgressBar,
    digits: usize,
    messages: usize,
    saved: usize,
    missing: usize,
}

impl<'a> Files<'a> {
    fn new(client: Client, folder: &'a Path, messages: usize, bytes: u64) -> anyhow::Result<Self> {
        super::backup::empty_folder(folder)?;
        let progress = output::progress(bytes, "{bar:40} {bytes} of {total_bytes}")?;
        let digits = messages.to_string().len().max(2);
        Ok(Self { client, folder, progress, digits, messages: 0, saved: 0, missing: 0 })
    }

    /// Of the latest message.
    fn number(&self) -> String {
        format!("{:01$}", self.messages, self.digits)
    }

    /// Gives the name of each file, unless albumd does not have it.
    async fn save_those_of(&mut self, message: &pb::Message) -> anyhow::Result<Vec<Option<String>>> {
        self.messages += 1;
        let (number, mut names) = (self.number(), Vec::new());
        for (position, file) in message.attachments.iter().enumerate() {
            let name = (file.state() == pb::MediaState::Ready).then(|| file_name(&number, position, file));
            if let Some(name) = &name {
                save(&mut self.client, file, &self.folder.join(name), &self.progress).await?;
                self.saved += 1;
            } else {
                self.progress.suspend(|| output::note(format_args!("Message {number}: {}", describe::file(file))));
                self.missing += 1;
            }
            names.push(name);
        }
        Ok(names)
    }

    /// `rest` is what else has been saved, and `advice` is for when a file is missing.
    fn finish(self, rest: &str, advice: &str) -> anyhow::Result<()> {
        drop(self.progress);
        output::line(format_args!("Saved {} and {rest} to {}.", count(self.saved, "file"), self.folder.display()))?;
        ensure!(self.missing == 0, "could not save {}; {advice}", count(self.missing, "file"));
        Ok(())
    }
}

/// It begins with numbers of ours, so that no two collide and none is hidden, an option or a way out of the folder.
pub(super) fn file_name(number: &str, position: usize, file: &pb::Attachment) -> String {
    let extension = file.mime_type.split(['/', ';', '+']).nth(1).filter(|subtype| subtype.len() <= 8).unwrap_or("bin");
    let name = if file.file_name.is_empty() { format!("{}.{extension}", file.kind) } else { file.file_name.clone() };
    let name = Vec::from_iter(name.chars().filter(|character| !output::is_unsafe(*character)));
    // The end of a long name is the part to keep, since it says the type.
    let end = String::from_iter(&name[name.len().saturating_sub(56)..]);
    sanitize_filename::sanitize(format!("{number}-{}-{end}", position + 1))
}

async fn save(client: &mut Client, file: &pb::Attachment, path: &Path, progress: &ProgressBar) -> anyhow::Result<()> {
    let mut chunks =
        client.albums.read_media(pb::ReadMediaRequest { attachment_id: file.id.clone() }).await?.into_inner();
    let (mut partial, mut hash) = (tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?, Sha256::new());
    while let Some(pb::ReadMediaResponse { chunk }) = chunks.message().await? {
        partial.write_all(&chunk).with_context(|| format!("cannot write {path:?}"))?;
        hash.update(&chunk);
        progress.inc(chunk.len() as u64);
    }
    ensure!(
        hex::encode(hash.finalize()) == file.sha256,
        "the bytes of attachment {} are not those that were stored",
        file.id
    );
    partial.persist_noclobber(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_senders_name_picks_no_path() {
        let name = |given: &str| {
            let file = pb::Attachment {
                file_name: given.into(),
                kind: "image".into(),
                mime_type: "image/png".into(),
                ..Default::default()
            };
            file_name("07", 0, &file)
        };
        assert_eq!(name("../../.profile"), "07-1-.....profile");
        assert_eq!(name("a\x1b\u{202e}\\b.pdf"), "07-1-ab.pdf");
        assert_eq!(name(""), "07-1-image.png");
        assert!(name(&format!("{}.pdf", "😀".repeat(300))).ends_with("😀.pdf"));
    }
}
