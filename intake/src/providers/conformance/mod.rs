//! The suite that every kind must pass. A kind gives its [`Examples`], and [`rows`], [`replies`] and
//! [`addresses`] say what must become of each.
//!
//! All the payloads are written from the providers' documentation. None was captured.

mod addresses;
mod evolution;
mod examples;
mod generic;
mod line;
mod manual;
mod meta;
mod replies;
mod rows;
mod telegram;
mod twilio;
mod unifyport;
mod waha;
mod whatsapp;

use examples::Examples;

use super::KINDS;

/// In the order of [`KINDS`], whose length keeps a new kind from compiling until it is here too.
///
/// A kind that reads several of a provider's formats has examples for each.
const EXAMPLES: [fn() -> Vec<Examples>; KINDS.len()] = [
    evolution::examples,
    generic::examples,
    line::examples,
    meta::examples,
    telegram::examples,
    twilio::examples,
    unifyport::examples,
    waha::examples,
];

/// Each kind's name with its examples.
fn all() -> impl Iterator<Item = (&'static str, Examples)> {
    KINDS.iter().zip(EXAMPLES).flat_map(|(kind, examples)| examples().into_iter().map(|examples| (kind.name, examples)))
}
