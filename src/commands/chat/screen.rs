//! Printing a chat, and saving the files that the bot sends.

use std::{fs, io, os::unix::fs::PermissionsExt, path::PathBuf};

use albumd_proto::v1 as pb;
use anyhow::Context;
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::Value;

use super::input::Said;
use crate::{
    commands::{
        export,
        gateway::{Event, Reply, ReplyFile},
    },
    failure,
    output::{self, line, note},
};

pub(super) struct Screen {
    conversation: String,
    is_json: bool,
    /// albumd repeats the event for as long as the bot types.
    has_shown_typing: bool,
    replies: usize,
    /// It is made for the first file, and stays after the chat.
    folder: Option<PathBuf>,
}

impl Screen {
    pub(super) fn new(conversation: &str, is_json: bool) -> Self {
        Self { conversation: conversation.into(), is_json, has_shown_typing: false, replies: 0, folder: None }
    }

    /// A person has just seen their own text, but not which photos it named.
    pub(super) fn show_own(&mut self, Said { text, photos }: &Said, is_piped: bool) -> io::Result<()> {
        self.has_shown_typing = false;
        if self.is_json || (!is_piped && photos.is_empty()) {
            return Ok(());
        }
        let photos = String::from_iter(photos.iter().map(|photo| format!("[{}] ", photo.name)));
        line(format!("You: {photos}{text}").trim_end())
    }

    /// What is meant for an earlier chat is dropped.
    pub(super) fn show(&mut self, event: Event) -> anyhow::Result<()> {
        match event {
            Event::Typing { conversation_id } if conversation_id == self.conversation && !self.has_shown_typing => {
                self.has_shown_typing = true;
                note("(The bot is typing.)");
                Ok(())
            }
            Event::Reply(reply) if reply.conversation_id == self.conversation => self.show_reply(reply),
            _ => Ok(()),
        }
    }

    fn show_reply(&mut self, Reply { conversation_id, text, attachments, mut others }: Reply) -> anyhow::Result<()> {
        self.replies += 1;
        let mut files = Vec::new();
        for (position, file) in attachments.iter().enumerate() {
            let path = match self.save(position, file).context("cannot save a file of the reply") {
                Err(error) if !self.is_json => {
                    note(format_args!("({})", failure::causes(&error)));
                    continue;
                }
                saved => saved?,
            };
            let mut shown = serde_json::to_value(file)?;
            shown["path"] = path.to_string_lossy().into();
            files.push(shown);
            if !self.is_json {
                line(format_args!("Bot: [{}] {}", file.mime_type, path.display()))?;
            }
        }
        if self.is_json {
            others.insert("conversation_id".into(), conversation_id.into());
            others.insert("text".into(), text.into());
            others.insert("attachments".into(), files.into());
            return Ok(output::json(&Value::Object(others))?);
        }
        // Further lines are indented, so that none can pass for the customer's or for a note.
        for (number, text) in text.lines().enumerate() {
            line(format_args!("{}{text}", if number == 0 { "Bot: " } else { "     " }))?;
        }
        Ok(())
    }

    fn save(&mut self, position: usize, file: &ReplyFile) -> anyhow::Result<PathBuf> {
        let folder = match &self.folder {
            Some(folder) => folder,
            None => {
                let private = fs::Permissions::from_mode(0o700);
                self.folder
                    .insert(tempfile::Builder::new().prefix("albumd-chat-").permissions(private).tempdir()?.keep())
            }
        };
        let [kind, mime_type, file_name] = [&file.kind, &file.mime_type, &file.file_name].map(String::clone);
        let attachment = pb::Attachment { kind, mime_type, file_name, ..Default::default() };
        let path = folder.join(export::file_name(&self.replies.to_string(), position, &attachment));
        fs::write(&path, STANDARD.decode(&file.data)?)?;
        Ok(path)
    }
}
