//! Everything that only reads. A read whose parts must agree with each other takes them from one snapshot.
//!
//! An argument called `visible` is the scope that the caller may see. Whatever is outside it is not found.

mod albums;
mod consumers;
mod decisions;
mod feed;
mod history;
mod jobs;
mod messages;
mod overview;
mod page;
mod people;
mod replies;
mod reviews;
mod search;
mod status;

pub(crate) use albums::AlbumLookup;
pub(crate) use decisions::DecisionLookup;
pub(super) use decisions::{PlacedDecision, placed_decision};
pub(crate) use feed::FeedPage;
pub(super) use jobs::turns_after;
pub(crate) use jobs::{JobKey, Payloads};
pub(crate) use messages::MessageList;
pub(crate) use page::{Page, PageRequest, WithCursor};
pub(super) use reviews::decisions_of_review;
