//! All of intake's SQL, behind the methods of [`Store`]. Each method is one whole transaction or read.
//!
//! `tables` holds the statements of each table, and `writes` works out what follows from a change to a message. Every
//! other file holds the transactions of one part of intake.

mod accounts;
mod activity;
mod apply_fact;
mod credentials;
mod downloads;
mod early_claims;
mod erasure;
mod failure_runs;
mod format_1;
mod forwards;
mod gaps;
mod handle;
mod held;
mod held_items;
mod inspect;
mod missed;
mod namesakes;
mod overview;
mod people;
mod pollers;
mod purge;
mod receive;
mod recognition;
mod refusal_tally;
mod relay;
mod removal;
mod removed_files;
mod replies;
mod restores;
mod resync;
mod retention;
mod schema;
mod sent;
mod source_accounts;
mod tables;
#[cfg(test)]
pub(crate) mod tests;
mod unconfigured;
mod upgrade;
mod wake_ups;
mod working_set;
mod writes;

pub(crate) use activity::MANY_FAILURES;
pub(crate) use credentials::{RefusedCredentials, refused_credentials};
pub(crate) use downloads::DOWNLOAD_LEFT_TO_OTHERS;
pub(crate) use early_claims::EarlyClaim;
pub(crate) use format_1::move_format_1_rows;
pub(crate) use gaps::{Beat, ClaimedGap, SourceId, beat, forget_old_gaps, sources_with_due_gaps};
pub(crate) use handle::Store;
pub(crate) use held::HeldLifetime;
pub(crate) use held_items::StoredItem;
pub(crate) use inspect::DeliveryRecords;
pub(crate) use missed::forget_old_outbound;
pub(crate) use overview::{Backlogs, Queue, all_sources, all_workspaces, backlogs, depths, workspaces_with};
pub(crate) use pollers::PollerId;
pub(crate) use purge::purge_workspace;
pub(crate) use receive::{Work, Writer};
pub(crate) use relay::{RelayedBatch, begin_relay};
pub(crate) use removed_files::{forget_old_files, remove_files_of_deleted};
pub(crate) use replies::{forget_old_failed_replies, reply_files_to_check, settle_reply_files};
pub(crate) use restores::{all_stores, notice_own_restore, refill_once, witness_marks_through, witnessed_mark};
pub(crate) use resync::Doubt;
pub(crate) use retention::workspaces_with_old_data;
pub(crate) use schema::SCHEMA;
pub(crate) use tables::{
    ages::Cutoffs,
    deliveries::DeliveryScan,
    forwards::{ClaimedForward, WaitingForward},
    messages::Scan,
    outbox::OutboxEntry,
    refusals::Refusal,
};
pub(crate) use unconfigured::sources_with_removals;
pub(crate) use upgrade::workspaces_to_upgrade;
