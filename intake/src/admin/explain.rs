//! Intake's half of a message's story.

use albumd_platform::{
    identity::{AlbumId, DeliveryId, MessageId},
    names::SourceName,
    position::Position,
    time::Time,
};
use albumd_proto::v1 as pb;

use super::{held::describe_forward, open::Admin};
use crate::{
    message::{Hold, Message},
    store::{DeliveryRecords, Scan},
};

/// What intake knows of one message.
pub struct Story {
    /// `Message.id`.
    pub id: MessageId,
    /// Absent if it was erased, was only in held deliveries, or is an edit or deletion that waits for its original.
    pub message: Option<pb::Message>,
    /// It was erased or has expired.
    pub erased: bool,
    /// It is no message, but the header of an album.
    pub is_album_header: bool,
    /// The deliveries that mention it and are still kept, oldest first.
    pub deliveries: Vec<Event>,
    /// It has a change that the albums service has not committed yet.
    pub in_outbox: bool,
    /// Why the albums service refused it for good.
    pub refused: Option<String>,
    /// Its files that are still to come.
    pub pending_files: Vec<FileStory>,
}

/// One delivery's part in a story.
pub struct Event {
    /// For `albumd held`.
    pub delivery: DeliveryId,
    /// The source that received it.
    pub source: SourceName,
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

impl Admin {
    /// The story of each message that `id` names: albumd's or a provider's id, of a message or of an album.
    pub async fn explain(&self, id: &str) -> anyhow::Result<Vec<Story>> {
        let id = id.trim();
        let mut found = Vec::new();
        if let Ok(own) = id.parse::<MessageId>() {
            let story = self.story(own).await?;
            if story.message.is_some() || story.erased || !story.deliveries.is_empty() {
                return Ok(vec![story]);
            }
            found = self.children_of(AlbumId(own.0)).await?;
        }
        if found.is_empty() {
            found = self.store.find_by_provider_id(id).await?;
        }
        found.sort_unstable();
        let mut stories = Vec::new();
        for (_, id) in found {
            stories.push(self.story(id).await?);
        }
        // A header that has not come is only a place for the album's children to be listed in.
        stories.retain(|story| !story.is_album_header || !story.deliveries.is_empty());
        Ok(stories)
    }

    /// The story of a delivery, if it is still kept.
    pub async fn explain_delivery(&self, id: DeliveryId) -> anyhow::Result<Option<DeliveryStory>> {
        Ok(self.store.delivery_records(id).await?.map(|(records, _)| DeliveryStory {
            events: events(&records, None),
            messages: records.delivery.messages().collect(),
        }))
    }

    /// The arrival and the id of each message in an album.
    async fn children_of(&self, album: AlbumId) -> anyhow::Result<Vec<(Position, MessageId)>> {
        let (mut scan, mut found) = (Scan::conversation_of(album), Vec::new());
        while let Some(rows) = self.store.scan(&mut scan).await? {
            let children = rows.iter().filter(|row| row.message().and_then(Message::album_id) == Some(album));
            found.extend(children.map(|row| (row.arrival, row.id)));
        }
        Ok(found)
    }

    async fn story(&self, id: MessageId) -> anyhow::Result<Story> {
        let records = self.store.message_records(id).await?;
        let message = records.row.as_ref().and_then(|row| row.message());
        let pending_files = records.downloads.iter().map(|download| FileStory {
            attachment: download.id.to_string(),
            failures: download.failures,
            next_try: download.object.is_none().then_some(download.due_at),
        });
        Ok(Story {
            id,
            message: message.and_then(Message::view).and_then(|view| view.message),
            erased: records.row.is_some() && message.is_none(),
            is_album_header: message.is_some_and(|message| message.header.is_some()),
            deliveries: records.deliveries.iter().flat_map(|delivery| events(delivery, Some(id))).collect(),
            in_outbox: records.is_in_outbox,
            refused: records.refusal.map(|refusal| refusal.cause),
            pending_files: pending_files.collect(),
        })
    }
}

/// An event for each item of a delivery, or only for those that are about `message`.
fn events(DeliveryRecords { id, delivery, forward }: &DeliveryRecords, message: Option<MessageId>) -> Vec<Event> {
    let forward = match &delivery.hold {
        Some(hold @ Hold::NotForwarded(_)) => Some(format!("held: {hold}")),
        _ => forward.as_ref().map(describe_forward),
    };
    let items = delivery.items.iter().filter(|item| message.is_none() || item.message == message);
    Vec::from_iter(items.map(|item| Event {
        delivery: *id,
        source: delivery.source.clone(),
        at: delivery.received_at,
        effect: item.effect.to_string(),
        forward: forward.clone(),
    }))
}
