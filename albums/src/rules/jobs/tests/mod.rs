//! The rules of jobs, of turns and of their order.

mod fixture;
mod late_changes;
mod operator;
mod order;
mod replies;
mod reports;
mod rotation;
mod sending;
mod staleness;
mod status;
