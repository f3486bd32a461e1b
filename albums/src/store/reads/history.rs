//! Reading everything that has followed from one message.

use albumd_platform::{db::Result, identity::MessageId};
use albumd_proto::v1 as pb;

use crate::{
    rules::{albums::Album, jobs::Job, messages::Message},
    store::{
        handle::Store,
        tables::{albums, decisions, jobs, messages},
    },
};

pub(crate) struct MessageHistory {
    pub message: Message,
    pub album: Option<Album>,
    /// The decision that covers it.
    pub decision: Option<pb::Decision>,
    /// Each consumer's job for that decision.
    pub jobs: Vec<Job>,
}

impl Store {
    pub(crate) async fn message_history(&self, id: MessageId) -> Result<Option<MessageHistory>> {
        let workspace = self.workspace();
        let conn = &mut self.db.snapshot().await?;
        let Some(message) = messages::get(conn, workspace, id).await? else { return Ok(None) };
        let album = match message.content.album_id.parse() {
            Ok(album) => albums::get(conn, workspace, album).await?,
            Err(_) => None,
        };

        // A decision is named after its earliest live message. Any other child has to be looked for.
        let mut decision = decisions::load_one(conn, id.decision()).await?;
        if let (None, Some(album)) = (&decision, &album) {
            let of_album = decisions::of_album(conn, album, 0, |_| true).await?;
            decision = of_album.into_iter().find(|decision| decision.message_ids.contains(&message.content.id));
        }

        let decision_ids = decision.iter().filter_map(|decision| decision.id.parse().ok()).collect();
        let jobs = jobs::of_decisions(conn, workspace, decision_ids).await?;
        Ok(Some(MessageHistory { message, album, decision, jobs }))
    }
}
