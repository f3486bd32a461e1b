//! Stored rows as clients see them: with signed URLs, and cut to the size of a response.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{self, Conn},
    identity::{DecisionId, MessageId, Scope},
    time::Time,
};
use albumd_proto::{relay::v1 as relay, v1 as pb};

use crate::{
    media,
    rules::Album,
    service::Workspace,
    store::{Filter, decisions, messages},
};

/// The bounds of `Album.messages` and `Job.messages`.
const MOST_MESSAGES: usize = 100;
pub(crate) const MOST_BYTES: usize = 1 << 20;

/// What a response may be filled to. Its first item always fits, and is under 3 MiB by itself.
const RESPONSE_BYTES: usize = 2 << 20;

/// Counts what goes into a response.
pub(crate) struct Room {
    left: usize,
    is_empty: bool,
    /// Something was turned away.
    pub is_full: bool,
}

impl Room {
    pub(crate) fn response() -> Self {
        Self { left: RESPONSE_BYTES, is_empty: true, is_full: false }
    }

    /// Room that even the first item must fit.
    pub(crate) fn strictly(bytes: usize) -> Self {
        Self { left: bytes, is_empty: false, is_full: false }
    }

    /// Whether an item of this size goes in. After one has not, none does.
    pub(crate) fn admits(&mut self, size: usize) -> bool {
        self.is_full |= size > self.left && !self.is_empty;
        (self.left, self.is_empty) = (self.left.saturating_sub(size), false);
        !self.is_full
    }
}

pub(crate) fn message(workspace: &Workspace, child: relay::Child) -> pb::Message {
    let mut message = child.message.unwrap_or_default();
    for file in message.attachments.iter_mut().filter(|file| file.state() == pb::MediaState::Ready) {
        let (url, expires_at) = media::signed_url(&workspace.signer, &workspace.name, &file.id, Time::now());
        (file.url, file.url_expires_at) = (url, Some(expires_at.into()));
    }
    message
}

/// The most bytes that an album takes in a response.
pub(crate) fn album_size(album: &Album) -> usize {
    let ids = [&album.provider_id, &album.scope.provider, &album.scope.account, &album.scope.conversation];
    (album.tally.size as usize).min(MOST_BYTES) + ids.map(String::len).iter().sum::<usize>() + 256
}

/// Albums with their first children.
pub(crate) async fn albums(conn: &mut Conn, workspace: &Workspace, albums: Vec<Album>) -> db::Result<Vec<pb::Album>> {
    let is_small =
        |album: &Album| album.tally.messages <= MOST_MESSAGES as i64 && album.tally.size <= MOST_BYTES as i64;
    let mut children =
        messages::of_albums(conn, albums.iter().filter(|it| is_small(it)).map(|it| it.id).collect()).await?;
    for album in albums.iter().filter(|album| !is_small(album)) {
        let (query, mut room) =
            (messages::in_album(album.id, &Filter::default(), Vec::new(), MOST_MESSAGES), Room::strictly(MOST_BYTES));
        let first = conn.take_while(query, |row: &messages::Listed| room.admits(row.size as usize)).await?;
        children.insert(album.id, first.into_iter().map(|row| row.record.0).collect());
    }
    let show = |album: Album| pb::Album {
        id: album.id.to_string(),
        version: album.version,
        state: album.state().into(),
        flags: album.tally.flags().into_iter().map(Into::into).collect(),
        message_count: album.tally.messages,
        expected_total: album.tally.agreed_total(),
        messages: children.remove(&album.id).into_iter().flatten().map(|child| message(workspace, child)).collect(),
        media: Some(album.tally.media.into()),
        // Arrivals and feed positions are times too.
        created_at: Some(Time(album.arrival).into()),
        updated_at: Some(Time(album.version.max(album.arrival)).into()),
        scope: Some(album.scope.into()),
        provider_album_id: album.provider_id,
    };
    Ok(albums.into_iter().map(show).collect())
}

/// The messages that a decision names.
pub(crate) fn message_ids(decision: &pb::Decision) -> impl Iterator<Item = MessageId> {
    decision.message_ids.iter().filter_map(|id| id.parse().ok())
}

/// Decisions with their first messages as those are now. Together they fit one response.
pub(crate) async fn parts(
    conn: &mut Conn,
    workspace: &Workspace,
    ids: &[DecisionId],
) -> db::Result<HashMap<DecisionId, pb::TurnPart>> {
    let decisions = decisions::load(conn, ids.iter().copied().collect()).await?;
    let first = |decision| message_ids(decision).take(MOST_MESSAGES);
    let briefs = messages::briefs(conn, decisions.values().flat_map(first).collect()).await?;

    let (mut response, mut wanted) = (Room::strictly(RESPONSE_BYTES), BTreeSet::new());
    for decision in ids.iter().filter_map(|id| decisions.get(id)) {
        let mut part = Room::strictly(MOST_BYTES);
        let present = first(decision).filter_map(|id| briefs.get(&id));
        wanted.extend(
            present.take_while(|it| part.admits(it.size as usize) && response.admits(it.size as usize)).map(|it| it.id),
        );
    }
    let mut children = messages::load(conn, wanted).await?;
    let part = |(id, decision): (_, pb::Decision)| {
        let messages =
            message_ids(&decision).filter_map(|id| children.remove(&id)).map(|it| message(workspace, it)).collect();
        (id, pb::TurnPart { decision: Some(decision), messages })
    };
    Ok(decisions.into_iter().map(part).collect())
}

/// Whether a message is inside a scope whose empty fields match everything.
pub(crate) fn is_within(child: &relay::Child, limit: &Scope) -> bool {
    child.message.as_ref().and_then(|message| message.scope.clone()).is_some_and(|scope| limit.contains(&scope.into()))
}
