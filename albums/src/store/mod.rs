//! All of the albums service's SQL and transactions. No other module knows how anything is stored.
//!
//! [`Database`] is the whole database, and [`Store`] is one workspace in it. Their methods are whole `transactions` and
//! `reads`, which are made of the statements in `tables`.

mod database;
mod due_replies;
mod handle;
mod history;
mod old_formats;
mod pools;
mod purge;
mod reads;
mod schema;
mod tables;
#[cfg(test)]
pub(crate) mod tests;
mod transactions;
mod trust;

pub(crate) use database::Database;
pub(crate) use handle::Store;
pub(crate) use reads::{AlbumLookup, DecisionLookup, FeedPage, MessageList, Page, PageRequest, Payloads, WithCursor};
pub use tables::restores::Restore;
pub(crate) use tables::{
    conversations::ListedConversation,
    filter::{AlbumFilter, Filter},
};
pub use transactions::Unfinished;
pub(crate) use transactions::{Leased, SharedWriter, Writer};
