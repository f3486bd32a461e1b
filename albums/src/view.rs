//! Stored values as clients see them, with signed URLs for their files.

use albumd_platform::{current::Current, names::WorkspaceName, thumbnail, time::Time};
use albumd_proto::v1 as pb;

use crate::{
    rules::{
        albums::{AlbumWithChildren, DecisionWithMessages},
        feed::Cursor,
        messages::{Message, media_type},
    },
    signing::{self, MediaPath, Signer},
};

/// Shows the values of one workspace.
pub(crate) struct View {
    workspace: WorkspaceName,
    signer: Current<Signer>,
}

impl View {
    pub(crate) fn new(workspace: WorkspaceName, signer: Current<Signer>) -> Self {
        Self { workspace, signer }
    }

    pub(crate) fn cursor(&self, cursor: Cursor) -> String {
        signing::pack_cursor(&self.workspace, cursor)
    }

    pub(crate) fn message(&self, message: Message) -> pb::Message {
        let mut content = pb::Message { arrival: message.arrival.0, ..message.content };
        for file in content.attachments.iter_mut().filter(|file| file.state() == pb::MediaState::Ready) {
            let path = MediaPath::issued_at(Time::now(), &self.workspace, &file.id);
            file.url = path.to_signed_url(&self.signer.get());
            file.url_expires_at = Some(path.expires_at().into());
            if thumbnail::is_offered_for(&media_type(file), file.size as u64) {
                file.thumbnail_url = MediaPath { is_thumbnail: true, ..path }.to_signed_url(&self.signer.get());
            }
        }
        content
    }

    pub(crate) fn messages(&self, messages: Vec<Message>) -> Vec<pb::Message> {
        messages.into_iter().map(|message| self.message(message)).collect()
    }

    pub(crate) fn album(&self, AlbumWithChildren { album, children }: AlbumWithChildren) -> pb::Album {
        pb::Album {
            id: album.id.to_string(),
            version: album.version.0,
            state: album.state().into(),
            flags: album.tally.flags().into_iter().map(Into::into).collect(),
            message_count: album.tally.messages,
            expected_total: album.tally.agreed_total(),
            messages: self.messages(children),
            media: Some(album.tally.media.into()),
            created_at: Some(album.created_at.into()),
            updated_at: Some(album.updated_at.into()),
            scope: Some(album.scope.into()),
            provider_album_id: album.provider_id,
        }
    }

    pub(crate) fn turn_part(&self, DecisionWithMessages { decision, messages }: DecisionWithMessages) -> pb::TurnPart {
        pb::TurnPart { decision: Some(decision), messages: self.messages(messages) }
    }
}
