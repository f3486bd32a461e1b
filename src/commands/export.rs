//! `albumd export`.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use albumd_proto::v1 as pb;
use anyhow::{Context, ensure};
use clap::Args;
use indicatif::ProgressBar;
use sha2::{Digest, Sha256};

use super::{describe, show::whole_album};
use crate::{
    client::{Client, Remote},
    output::{self, count},
};

#[derive(Args)]
pub(crate) struct Export {
    /// albumd's id of the album
    album: String,
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    remote: Remote,
}

impl Export {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let (mut client, folder) = (self.remote.connect(file).await?, &self.folder);
        let messages = whole_album(&mut client, &self.album).await?.album.unwrap_or_default().messages;
        super::backup::empty_folder(folder)?;

        let bytes = messages.iter().flat_map(|message| &message.attachments).map(|file| file.size as u64).sum();
        let progress = output::progress(bytes, "{bar:40} {bytes} of {total_bytes}")?;
        let (width, mut saved, mut captions, mut missing) =
            (messages.len().to_string().len().max(2), 0usize, 0usize, 0usize);
        for (message, number) in messages.iter().zip(1..) {
            let number = format!("{number:0width$}");
            if !message.text.is_empty() {
                fs::write(folder.join(format!("{number}.caption.txt")), &message.text)?;
                captions += 1;
            }
            for (position, file) in message.attachments.iter().enumerate() {
                if file.state() == pb::MediaState::Ready {
                    save(&mut client, file, &folder.join(file_name(&number, position, file)), &progress).await?;
                    saved += 1;
                } else {
                    progress.suspend(|| output::note(format_args!("Message {number}: {}", describe::file(file))));
                    missing += 1;
                }
            }
        }
        drop(progress);
        output::line(format_args!(
            "Saved {} and {} to {}.",
            count(saved, "file"),
            count(captions, "caption"),
            folder.display()
        ))?;
        ensure!(missing == 0, "could not save {}; `albumd explain {}` says why", count(missing, "file"), self.album);
        Ok(())
    }
}

/// It begins with numbers of ours, so that no two collide and none is hidden, an option or a way out of the folder.
fn file_name(number: &str, position: usize, file: &pb::Attachment) -> String {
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
