//! The entries of the review queue, where a person decides what the rules must not.

use albumd_platform::{
    identity::{AlbumId, DecisionId, ReviewId, Scope},
    names::ConsumerName,
    time::Time,
};
use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Review {
    #[n(0)]
    pub id: ReviewId,
    #[n(1)]
    pub cause: Cause,
    #[n(2)]
    pub scope: Scope,
    #[n(3)]
    pub created_at: Time,
    #[n(4)]
    pub resolution: Option<Resolution>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) enum Cause {
    #[n(0)]
    LateItems(#[n(0)] DecisionId),
    #[n(1)]
    FlaggedAlbum(#[n(0)] AlbumId),
    #[n(2)]
    WorkerVanished(#[n(0)] DecisionId, #[n(1)] ConsumerName),
    #[n(3)]
    Restored(#[n(0)] DecisionId, #[n(1)] ConsumerName),
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Resolution {
    /// The consumer that got the job, or `None` if the review was dismissed.
    #[n(0)]
    pub released_to: Option<ConsumerName>,
    #[n(1)]
    pub note: String,
    #[n(2)]
    pub at: Time,
}

/// What a review is about. When that is erased, so is the review.
#[derive(Clone, Copy)]
pub(crate) enum ReviewSubject {
    Album(AlbumId),
    Decision(DecisionId),
}

impl Review {
    pub(crate) fn open(id: ReviewId, cause: Cause, scope: &Scope, now: Time) -> Self {
        Self { id, cause, scope: scope.clone(), created_at: now, resolution: None }
    }

    pub(crate) fn of_late_items(decision: DecisionId, scope: &Scope, now: Time) -> Self {
        Self::open(ReviewId::new(&decision.0, "late"), Cause::LateItems(decision), scope, now)
    }

    pub(crate) fn of_flagged_album(album: AlbumId, scope: &Scope, now: Time) -> Self {
        Self::open(ReviewId::new(&album.0, "flagged"), Cause::FlaggedAlbum(album), scope, now)
    }

    pub(crate) fn subject(&self) -> ReviewSubject {
        match self.cause {
            Cause::FlaggedAlbum(album) => ReviewSubject::Album(album),
            Cause::LateItems(decision) | Cause::WorkerVanished(decision, _) | Cause::Restored(decision, _) => {
                ReviewSubject::Decision(decision)
            }
        }
    }

    /// The decision and the consumer of the job that waits for this review, if one does.
    pub(crate) fn held_job(&self) -> Option<(DecisionId, &ConsumerName)> {
        match &self.cause {
            Cause::WorkerVanished(decision, consumer) | Cause::Restored(decision, consumer) => {
                Some((*decision, consumer))
            }
            Cause::LateItems(_) | Cause::FlaggedAlbum(_) => None,
        }
    }

    /// Closes the review because the job that it held has been completed after all.
    pub(crate) fn close_as_completed(&mut self, now: Time) {
        let note = "The worker came back and completed the job.".into();
        self.resolution = Some(Resolution { released_to: None, note, at: now });
    }

    /// The review as clients see it, with the decision that a release would hand on.
    pub(crate) fn to_proto(&self, decision: Option<pb::Decision>) -> pb::Review {
        let cause = match self.cause {
            Cause::LateItems(_) => pb::ReviewCause::LateItems,
            Cause::FlaggedAlbum(_) => pb::ReviewCause::FlaggedAlbum,
            Cause::WorkerVanished(..) => pb::ReviewCause::WorkerVanished,
            Cause::Restored(..) => pb::ReviewCause::Restored,
        };
        let album_id = match (self.subject(), &decision) {
            (ReviewSubject::Album(album), _) => album.to_string(),
            (ReviewSubject::Decision(_), Some(decision)) => decision.album_id.clone(),
            (ReviewSubject::Decision(_), None) => String::new(),
        };
        pb::Review {
            id: self.id.to_string(),
            cause: cause.into(),
            album_id,
            decision,
            consumer: self.held_job().map(|(_, consumer)| consumer.to_string()).unwrap_or_default(),
            scope: Some(self.scope.clone().into()),
            created_at: Some(self.created_at.into()),
            resolution: self.resolution.as_ref().map(Resolution::to_proto),
        }
    }
}

impl Resolution {
    fn to_proto(&self) -> pb::Resolution {
        let action = if self.released_to.is_some() { pb::ReviewAction::Release } else { pb::ReviewAction::Dismiss };
        pb::Resolution {
            action: action.into(),
            note: self.note.clone(),
            consumer: self.released_to.as_deref().unwrap_or_default().into(),
            resolved_at: Some(self.at.into()),
        }
    }
}
