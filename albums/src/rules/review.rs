//! The entries of the review queue, where a person decides what the rules must not.

use std::ops::Range;

use albumd_platform::{
    identity::{AlbumId, DecisionId, ReviewId, Scope},
    names::ConsumerName,
    people::ScopeFilter,
    record::is_default,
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
    /// The decisions of the turn that it holds, after the one in its cause.
    #[cbor(n(5), skip_if = "is_default")]
    pub rest_of_turn: Vec<DecisionId>,
    /// The first decision of that turn that has not been erased.
    #[n(6)]
    pub first_remaining: Option<DecisionId>,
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
    #[n(4)]
    SendUnconfirmed(#[n(0)] DecisionId, #[n(1)] ConsumerName),
    /// It holds no turn, since the pause does that.
    #[n(5)]
    TooManyReplies(#[n(0)] DecisionId, #[n(1)] ConsumerName),
}

/// One of the causes for which a turn is held.
pub(crate) type HoldCause = fn(DecisionId, ConsumerName) -> Cause;

impl From<&Cause> for pb::ReviewCause {
    fn from(cause: &Cause) -> Self {
        match cause {
            Cause::LateItems(_) => Self::LateItems,
            Cause::FlaggedAlbum(_) => Self::FlaggedAlbum,
            Cause::WorkerVanished(..) => Self::WorkerVanished,
            Cause::Restored(..) => Self::Restored,
            Cause::SendUnconfirmed(..) => Self::SendUnconfirmed,
            Cause::TooManyReplies(..) => Self::TooManyReplies,
        }
    }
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

/// What a review is about. When that is erased, so is the review, unless more of its turn remains.
#[derive(Clone, Copy)]
pub(crate) enum ReviewSubject {
    Album(AlbumId),
    Decision(DecisionId),
}

impl Review {
    pub(crate) fn open(id: ReviewId, cause: Cause, scope: &Scope, now: Time) -> Self {
        Self {
            id,
            cause,
            scope: scope.clone(),
            created_at: now,
            resolution: None,
            rest_of_turn: Vec::new(),
            first_remaining: None,
        }
    }

    pub(crate) fn of_late_items(decision: DecisionId, scope: &Scope, now: Time) -> Self {
        Self::open(Self::id_of_late_items(decision), Cause::LateItems(decision), scope, now)
    }

    pub(crate) fn id_of_late_items(decision: DecisionId) -> ReviewId {
        ReviewId::new(&decision.0, "late")
    }

    /// For a file or for content that came after a job had gone out for the nth time.
    pub(crate) fn of_late_content(decision: DecisionId, attempts: i32, scope: &Scope, now: Time) -> Self {
        Self::open(ReviewId::new(&decision.0, &format!("content {attempts}")), Cause::LateItems(decision), scope, now)
    }

    pub(crate) fn is_open_for_late_items(&self) -> bool {
        self.resolution.is_none() && matches!(self.cause, Cause::LateItems(_))
    }

    pub(crate) fn of_flagged_album(album: AlbumId, scope: &Scope, now: Time) -> Self {
        Self::open(ReviewId::new(&album.0, "flagged"), Cause::FlaggedAlbum(album), scope, now)
    }

    pub(crate) fn subject(&self) -> ReviewSubject {
        match self.cause {
            Cause::FlaggedAlbum(album) => ReviewSubject::Album(album),
            Cause::LateItems(decision)
            | Cause::WorkerVanished(decision, _)
            | Cause::Restored(decision, _)
            | Cause::SendUnconfirmed(decision, _)
            | Cause::TooManyReplies(decision, _) => ReviewSubject::Decision(self.first_remaining.unwrap_or(decision)),
        }
    }

    /// The first decision and the consumer of the turn that waits for this review, if one does.
    pub(crate) fn held_turn(&self) -> Option<(DecisionId, &ConsumerName)> {
        match &self.cause {
            Cause::WorkerVanished(decision, consumer)
            | Cause::Restored(decision, consumer)
            | Cause::SendUnconfirmed(decision, consumer) => Some((*decision, consumer)),
            Cause::LateItems(_) | Cause::FlaggedAlbum(_) | Cause::TooManyReplies(..) => None,
        }
    }

    /// The consumer whose job it is about, if it is about one.
    pub(crate) fn consumer(&self) -> Option<&ConsumerName> {
        match &self.cause {
            Cause::TooManyReplies(_, consumer) => Some(consumer),
            _ => self.held_turn().map(|(_, consumer)| consumer),
        }
    }

    /// The decisions of the turn that it holds, in order, erased ones included.
    pub(crate) fn held_decisions(&self) -> impl Iterator<Item = DecisionId> {
        self.held_turn().map(|(first, _)| first).into_iter().chain(self.rest_of_turn.iter().copied())
    }

    /// The review once its subject has been erased, or `None` if nothing else of its turn remains.
    pub(crate) fn outliving_its_subject(self, remains: impl Fn(&DecisionId) -> bool) -> Option<Self> {
        let first_remaining = self.rest_of_turn.iter().copied().find(remains)?;
        Some(Self { first_remaining: Some(first_remaining), ..self })
    }

    /// The review as clients see it, with the decisions that a release would hand on.
    pub(crate) fn to_proto(&self, decisions: Vec<pb::Decision>) -> pb::Review {
        let mut decisions = decisions.into_iter();
        let decision = decisions.next();
        let album_id = match (self.subject(), &decision) {
            (ReviewSubject::Album(album), _) => album.to_string(),
            (ReviewSubject::Decision(_), Some(decision)) => decision.album_id.clone(),
            (ReviewSubject::Decision(_), None) => String::new(),
        };
        pb::Review {
            id: self.id.to_string(),
            cause: pb::ReviewCause::from(&self.cause).into(),
            album_id,
            decision,
            rest_of_turn: decisions.collect(),
            consumer: self.consumer().map(ToString::to_string).unwrap_or_default(),
            scope: Some(self.scope.clone().into()),
            created_at: Some(self.created_at.into()),
            resolution: self.resolution.as_ref().map(Resolution::to_proto),
        }
    }
}

/// What a client can narrow the queue by.
#[derive(Clone)]
pub(crate) struct ReviewFilter {
    pub newest_first: bool,
    /// The order is that in which they were resolved, not opened.
    pub by_resolution: bool,
    pub scope: ScopeFilter,
    pub resolved: bool,
    /// `Unspecified` matches every cause.
    pub cause: pb::ReviewCause,
    /// An empty name matches every review.
    pub consumer: String,
    pub created: Range<Time>,
    /// Without them, any id matches.
    pub ids: Option<Vec<ReviewId>>,
}

impl ReviewFilter {
    pub(crate) fn all_open() -> Self {
        let (scope, cause, consumer) = Default::default();
        let created = Time(i64::MIN)..Time(i64::MAX);
        Self { newest_first: false, by_resolution: false, scope, resolved: false, cause, consumer, created, ids: None }
    }

    pub(crate) fn matches(&self, review: &Review) -> bool {
        self.scope.contains(&review.scope)
            && self.resolved == review.resolution.is_some()
            && [pb::ReviewCause::Unspecified, (&review.cause).into()].contains(&self.cause)
            && (self.consumer.is_empty() || review.consumer().is_some_and(|holder| **holder == *self.consumer))
            && self.created.contains(&review.created_at)
            && self.ids.as_ref().is_none_or(|ids| ids.contains(&review.id))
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
