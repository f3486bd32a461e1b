//! Finding the decisions that a client names.

use albumd_platform::{
    db::{self, Conn},
    identity::{DecisionId, MessageId, Scope},
    names::WorkspaceName,
    people::ScopeFilter,
};
use albumd_proto::v1 as pb;

use super::albums::visible_album;
use crate::{
    error::Error,
    rules::{
        albums::{Album, message_ids},
        jobs::Conflict,
        jobs::JobSubject,
        messages::Message,
    },
    store::tables::{albums, decisions, messages},
};

/// How a client names a decision.
#[derive(Clone, Copy)]
pub(crate) enum DecisionLookup {
    Id(DecisionId),
    Covering(MessageId),
}

/// A decision, with the conversation and the thread in which its jobs belong.
pub(in crate::store) struct PlacedDecision {
    pub id: DecisionId,
    pub decision: pb::Decision,
    pub scope: Scope,
    pub thread_id: String,
}

pub(in crate::store) async fn placed_decision(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    visible: &ScopeFilter,
    lookup: DecisionLookup,
) -> Result<PlacedDecision, Error> {
    const NOT_FOUND: Error = Error::NotFound("decision");
    let decision = match lookup {
        DecisionLookup::Id(id) => decisions::load_one(conn, id).await?.ok_or(NOT_FOUND)?,
        DecisionLookup::Covering(id) => {
            let decision = decision_of_visible_message(conn, workspace, visible, id).await?;
            decision.ok_or_else(|| {
                Error::Conflict(
                    Conflict::NoDecision,
                    "no decision covers the message; `albumd explain` says why".into(),
                )
            })?
        }
    };
    // These reads check the workspace, which that of the decision did not.
    let place = match (decision.album_id.parse(), message_ids(&decision).next()) {
        (Ok(album), _) => albums::get(conn, workspace, album).await?.map(|album| (album.scope, album.thread_id)),
        (Err(_), Some(id)) => {
            messages::get(conn, workspace, id).await?.map(|message| (message.scope(), message.content.thread_id))
        }
        (Err(_), None) => None,
    };
    let (scope, thread_id) = place.filter(|(scope, _)| visible.contains(scope)).ok_or(NOT_FOUND)?;
    Ok(PlacedDecision { id: decision.id.parse().map_err(|_| NOT_FOUND)?, decision, scope, thread_id })
}

/// The decisions whose jobs are a subject's.
pub(super) async fn decisions_on(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    visible: &ScopeFilter,
    subject: JobSubject,
) -> Result<Vec<DecisionId>, Error> {
    let found = match subject {
        JobSubject::Decision(id) => return Ok(vec![id]),
        JobSubject::Message(id) => Vec::from_iter(decision_of_visible_message(conn, workspace, visible, id).await?),
        JobSubject::Album(id) => {
            let album = visible_album(conn, workspace, visible, id).await?.ok_or(Error::NotFound("album"))?;
            decisions::of_album(conn, &album, 0, |_| true).await?
        }
    };
    Ok(found.iter().filter_map(|decision| decision.id.parse().ok()).collect())
}

async fn decision_of_visible_message(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    visible: &ScopeFilter,
    id: MessageId,
) -> Result<Option<pb::Decision>, Error> {
    let message = messages::get(conn, workspace, id).await?;
    let message = message.filter(|message| visible.contains(&message.scope())).ok_or(Error::NotFound("message"))?;
    let album = album_of(conn, workspace, &message).await?;
    Ok(decision_covering(conn, id, album.as_ref()).await?)
}

pub(super) async fn album_of(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    message: &Message,
) -> db::Result<Option<Album>> {
    match message.content.album_id.parse() {
        Ok(album) => albums::get(conn, workspace, album).await,
        Err(_) => Ok(None),
    }
}

/// A decision is named after its earliest live message. Any other child has to be looked for in its `album`.
pub(super) async fn decision_covering(
    conn: &mut Conn,
    id: MessageId,
    album: Option<&Album>,
) -> db::Result<Option<pb::Decision>> {
    match (decisions::load_one(conn, id.decision()).await?, album) {
        (None, Some(album)) => {
            let of_album = decisions::of_album(conn, album, 0, |_| true).await?;
            Ok(of_album.into_iter().find(|decision| message_ids(decision).any(|covered| covered == id)))
        }
        (named_after_it, _) => Ok(named_after_it),
    }
}
