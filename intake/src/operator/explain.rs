//! Intake's half of a message's story.

use albumd_platform::{
    db::{self, Conn},
    identity::{AlbumId, DeliveryId, MessageId},
    time::Time,
};
use albumd_proto::v1 as pb;

use super::{Operator, around, held::describe_forward};
use crate::{
    child::Child,
    delivery::{Delivery, Hold},
    service::Workspace,
    store::{children::Walk, deliveries, downloads, forwards, outbox},
};

/// What intake knows of one message.
pub struct Story {
    /// `Message.id`.
    pub id: MessageId,
    /// Absent if it was erased, was only in held deliveries, or is an edit or deletion that waits for its original.
    pub message: Option<pb::Message>,
    /// It was erased or has expired.
    pub erased: bool,
    /// The deliveries that mention it and are still kept, oldest first.
    pub deliveries: Vec<Event>,
    /// It has a change that albums has not committed yet.
    pub in_outbox: bool,
    /// Why albums refused it for good.
    pub refused: Option<String>,
    /// Its files that are still to come.
    pub pending_files: Vec<FileStory>,
}

/// One delivery's part in a story.
pub struct Event {
    /// For `albumd held`.
    pub delivery: DeliveryId,
    /// The source that received it.
    pub source: String,
    /// When.
    pub at: Time,
    /// What it was to this message, in words.
    pub effect: String,
    /// Why the bot at `forward_url` has not taken it, if it should have.
    pub forward: Option<String>,
}

/// What became of one delivery, which need not hold any message.
pub struct DeliveryStory {
    /// One for each of its items.
    pub events: Vec<Event>,
    /// The messages that it is about.
    pub messages: Vec<MessageId>,
}

/// A download that has not ended.
pub struct FileStory {
    /// `Attachment.id`.
    pub attachment: String,
    /// How many tries have failed.
    pub failures: i64,
    /// When the next try is due. Absent while one runs.
    pub next_try: Option<Time>,
}

impl Operator {
    /// The story of each message that `id` names: albumd's or a provider's id, of a message or of an album.
    ///
    /// A provider's id is unique only in its conversation, so finding one reads all of the workspace's messages.
    pub async fn explain(&self, id: &str) -> anyhow::Result<Vec<Story>> {
        let id = id.trim();
        let mut found = Vec::new();
        if let Ok(own) = id.parse::<MessageId>() {
            let story = self.story(own).await?;
            if story.message.is_some() || story.erased || !story.deliveries.is_empty() {
                return Ok(vec![story]);
            }
            let album = AlbumId(own.0);
            found = self.search(around(album), |child| child.album_id() == Some(album)).await?;
        }
        if found.is_empty() {
            found =
                self.search(Walk::ALL, |child| child.provider_id == id || child.album.as_deref() == Some(id)).await?;
        }
        let mut stories = Vec::new();
        for id in found {
            stories.push(self.story(id).await?);
        }
        Ok(stories)
    }

    /// The story of a delivery, if it is still kept.
    pub async fn explain_delivery(&self, id: DeliveryId) -> anyhow::Result<Option<DeliveryStory>> {
        let mut conn = self.workspace.db.snapshot().await?;
        let Some((delivery, _)) = deliveries::with_body(&mut conn, &self.workspace.name, id).await? else {
            return Ok(None);
        };
        let events = events(&mut conn, id, &delivery, None).await?;
        Ok(Some(DeliveryStory { events, messages: delivery.children().collect() }))
    }

    /// The ids of the children that are `wanted`, in order of arrival.
    async fn search(&self, mut walk: Walk, wanted: impl Fn(&Child) -> bool) -> anyhow::Result<Vec<MessageId>> {
        let mut found = Vec::new();
        while let Some(rows) = self.next(&mut walk).await? {
            found.extend(rows.iter().filter(|row| row.child().is_some_and(&wanted)).map(|row| (row.arrival, row.id)));
        }
        found.sort_unstable();
        Ok(found.into_iter().map(|(_, id)| id).collect())
    }

    async fn story(&self, id: MessageId) -> anyhow::Result<Story> {
        let Workspace { db, name, .. } = &*self.workspace;
        let mut conn = db.snapshot().await?;
        let row = Walk::ids(id..=id).next(&mut conn, name).await?.and_then(|mut rows| rows.pop());
        let child = row.as_ref().and_then(|row| row.child());

        let mut deliveries = Vec::new();
        for row in deliveries::mentioning(&mut conn, vec![id]).await? {
            deliveries.extend(events(&mut conn, row.id, &row.record.0, Some(id)).await?);
        }
        let files = child.map(Child::attachments).unwrap_or_default().iter().map(|file| file.id).collect();
        let pending_files = downloads::load(&mut conn, files).await?.into_values().map(|row| FileStory {
            attachment: row.id.to_string(),
            failures: row.failures,
            next_try: row.object.is_none().then_some(row.due_at),
        });
        let in_outbox = match &row {
            Some(row) => outbox::holds(&mut conn, name, &row.source, id).await?,
            None => false,
        };
        Ok(Story {
            id,
            message: child.and_then(Child::view).and_then(|view| view.message),
            erased: row.is_some() && child.is_none(),
            deliveries,
            in_outbox,
            refused: outbox::parked(&mut conn, name)
                .await?
                .into_iter()
                .find(|it| it.child_id == id)
                .map(|it| it.cause.0),
            pending_files: pending_files.collect(),
        })
    }
}

/// An event for each item of a delivery, or only for those that are about `message`.
async fn events(
    conn: &mut Conn,
    id: DeliveryId,
    delivery: &Delivery,
    message: Option<MessageId>,
) -> db::Result<Vec<Event>> {
    let forward = match &delivery.hold {
        Some(hold @ Hold::NotForwarded(_)) => Some(format!("held: {hold}")),
        _ => forwards::waiting(conn, id).await?.as_ref().map(describe_forward),
    };
    let items = delivery.items.iter().filter(|item| message.is_none() || item.child == message);
    Ok(Vec::from_iter(items.map(|item| Event {
        delivery: id,
        source: delivery.source.clone(),
        at: delivery.received_at,
        effect: item.effect.to_string(),
        forward: forward.clone(),
    })))
}
