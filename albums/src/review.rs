//! The review queue's entries.

use albumd_platform::{
    identity::{AlbumId, DecisionId, ReviewId, Scope},
    time::Time,
};
use albumd_proto::v1 as pb;
use serde::{Deserialize, Serialize};

use crate::{jobs::Job, rules::Album};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Review {
    pub id: ReviewId,
    pub cause: Cause,
    pub scope: Scope,
    pub created_at: Time,
    pub resolution: Option<Resolution>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Cause {
    LateItems(DecisionId),
    FlaggedAlbum(AlbumId),
    WorkerVanished(DecisionId, String),
    Restored(DecisionId, String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Resolution {
    /// Who got the job. `None` is a dismissal.
    pub released_to: Option<String>,
    pub note: String,
    pub at: Time,
}

impl Review {
    pub(crate) fn of_late_items(decision: DecisionId, scope: &Scope, now: Time) -> Self {
        Self::open(ReviewId::new(&decision.0, "late"), Cause::LateItems(decision), scope, now)
    }

    pub(crate) fn of_flags(album: &Album, now: Time) -> Self {
        Self::open(ReviewId::new(&album.id.0, "flagged"), Cause::FlaggedAlbum(album.id), &album.scope, now)
    }

    /// `cause` is [`Cause::WorkerVanished`] or [`Cause::Restored`].
    pub(crate) fn of_job(job: &Job, cause: fn(DecisionId, String) -> Cause, now: Time) -> Self {
        Self::open(job.review_id(), cause(job.decision, job.consumer.clone()), &job.scope, now)
    }

    fn open(id: ReviewId, cause: Cause, scope: &Scope, now: Time) -> Self {
        Self { id, cause, scope: scope.clone(), created_at: now, resolution: None }
    }

    /// The id of the album or decision that it is about.
    pub(crate) fn subject(&self) -> [u8; 16] {
        match &self.cause {
            Cause::FlaggedAlbum(album) => album.0,
            Cause::LateItems(decision) | Cause::WorkerVanished(decision, _) | Cause::Restored(decision, _) => {
                decision.0
            }
        }
    }

    /// Whose job it holds.
    pub(crate) fn consumer(&self) -> Option<&str> {
        match &self.cause {
            Cause::WorkerVanished(_, consumer) | Cause::Restored(_, consumer) => Some(consumer),
            Cause::LateItems(_) | Cause::FlaggedAlbum(_) => None,
        }
    }

    pub(crate) fn show(self, decision: Option<pb::Decision>) -> pb::Review {
        let of_decision = || decision.as_ref().map(|it| it.album_id.clone()).unwrap_or_default();
        let (cause, album_id) = match &self.cause {
            Cause::LateItems(_) => (pb::ReviewCause::LateItems, of_decision()),
            Cause::FlaggedAlbum(album) => (pb::ReviewCause::FlaggedAlbum, album.to_string()),
            Cause::WorkerVanished(..) => (pb::ReviewCause::WorkerVanished, of_decision()),
            Cause::Restored(..) => (pb::ReviewCause::Restored, of_decision()),
        };
        pb::Review {
            id: self.id.to_string(),
            cause: cause.into(),
            album_id,
            decision,
            consumer: self.consumer().unwrap_or_default().into(),
            scope: Some(self.scope.into()),
            created_at: Some(self.created_at.into()),
            resolution: self.resolution.map(|Resolution { released_to, note, at }| pb::Resolution {
                action: if released_to.is_some() { pb::ReviewAction::Release } else { pb::ReviewAction::Dismiss }
                    .into(),
                note,
                consumer: released_to.unwrap_or_default(),
                resolved_at: Some(at.into()),
            }),
        }
    }
}
