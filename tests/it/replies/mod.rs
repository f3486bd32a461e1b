//! Replies, from a worker's call to what the customer sees, on every kind of source.
//!
//! A test opens one deployment, and plays each of its rows in many chats at once.

mod answers;
mod content;
mod doubts;
mod receipts;
mod refusals;
mod removal;
mod rows;
mod turns;
