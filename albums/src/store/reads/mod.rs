//! Everything that only reads. A read whose parts must agree with each other takes them from one snapshot.
//!
//! An argument called `visible` is the scope that the caller may see. Whatever is outside it is not found.

mod albums;
mod feed;
mod history;
mod jobs;
mod messages;
mod overview;
mod page;
mod reviews;

pub(crate) use albums::AlbumLookup;
pub(super) use albums::with_children;
pub(crate) use jobs::Payloads;
pub(crate) use messages::MessageList;
pub(crate) use page::{Page, PageRequest, WithCursor};
pub(super) use reviews::decision_of_review;
